"""A host carries a canvas's messages and runs long work: `jupyter` unless another is chosen."""

from importlib import import_module
from typing import TYPE_CHECKING, Literal, Protocol

if TYPE_CHECKING:
    from folkwidgets.widgets.background import Job

_name: str | None = None


class Host(Protocol):
    """What each module of this package defines."""

    HAS_THREADS: bool
    HAS_SERVER: bool
    Base: type
    Input: type
    """A second base, for a widget whose `value` goes to `interact`."""

    def run(self, job: "Job[object]") -> None: ...


def use(name: Literal["jupyter", "plain"]) -> None:
    """Call it before the first widget is imported, since the host gives widgets their base class."""
    global _name
    if _name not in (None, name):
        raise RuntimeError(f"The {_name} host is already in use. Choose the host before importing any widget.")
    import_module(f"{__name__}.{name}")
    _name = name


def host() -> Host:
    if _name is None:
        use("jupyter")
    return import_module(f"{__name__}.{_name}")
