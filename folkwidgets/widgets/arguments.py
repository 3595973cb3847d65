"""Refuses an argument that a widget does not have, which traitlets would let through with a hidden warning."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import traitlets

from folkwidgets.rules.options import BadOption

OF_IPYWIDGETS = ("layout", "tabbable", "tooltip")
"""Taken everywhere, so that one program runs on any host. Colab's ipywidgets has only the first, and the site none."""
_PLUMBING = ("comm", "keys", "log")


class UnknownArgument(BadOption, TypeError):
    """A TypeError, as for any function, and a ValueError, as for any other bad argument of ours."""


def _named(widget: object) -> list[str]:
    """The arguments that a widget's class spells out."""
    _self, *parameters = inspect.signature(type(widget).__init__).parameters.values()
    return [each.name for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]


@contextmanager
def beside_options(widget: object) -> Iterator[None]:
    """A game takes whatever it does not know for an option of the rules, whose refusal lists only the options."""
    try:
        yield
    except BadOption as error:
        if error.name != "options":
            raise
        others = ", ".join([*_named(widget), *OF_IPYWIDGETS])
        raise UnknownArgument(error.name, f"{error} {type(widget).__name__} also has {others}.") from None


def checked_traits(widget: traitlets.HasTraits, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the arguments that this host can set."""
    settable = [name for name, trait in widget.traits().items() if not trait.read_only]
    for name in given:
        if name not in (*settable, *OF_IPYWIDGETS, "model_id"):
            ours = [each for each in settable if each[0] != "_" and each not in (*_PLUMBING, *OF_IPYWIDGETS)]
            known = ", ".join(dict.fromkeys([*_named(widget), *ours, *OF_IPYWIDGETS]))
            raise UnknownArgument(name, f"{type(widget).__name__} has no argument {name!r}. It has {known}.")
    return {name: value for name, value in given.items() if name not in OF_IPYWIDGETS or name in settable}
