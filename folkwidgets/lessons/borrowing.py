"""How a teacher's copy of a lesson reaches what cannot be written out: by a part's key, which never changes."""

from typing import Any

from folkwidgets.lessons import builtin


def parts_of(lesson: int | str) -> dict[str, Any]:
    """The parts of a lesson that comes with Folkwidgets, by their keys, to use in a lesson of your own.

    >>> from dataclasses import replace
    >>> tree = replace(parts_of(2)["tree"], prompt="Grow the tree with your neighbour.")
    >>> tree.key
    'tree'
    """
    return {part.key: part for part in builtin.find(lesson).parts}
