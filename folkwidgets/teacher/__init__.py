"""The teacher's side of a room: the console, and the projector. Each notebook is one call."""

from collections.abc import Callable

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit, this_visit
from folkwidgets.teacher.console_view import Console
from folkwidgets.teacher.projector_view import Projector
from folkwidgets.widgets.note import Note
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _

__all__ = ["console", "projector"]


def console() -> Widget:
    """The teacher's controls for a room. Outside the teacher's page, a note that says how to get there.

    >>> page = console()
    """
    return _for_the_teacher(Console)


def projector() -> Widget:
    """A room's code and results, in large type. Outside the teacher's page, a note as for `console`.

    >>> page = projector()
    """
    return _for_the_teacher(Projector)


def _for_the_teacher(view: Callable[[Store, Visit], Widget]) -> Widget:
    if (visit := this_visit()) is None:
        how = _(
            "To teach a class, double-click “Teach a class”, "
            "or start Folkwidgets with --lan and follow the teacher’s link."
        )
        return Note(how)
    if not visit.teacher:
        return Note(_("This page is for the teacher."))
    try:
        return view(Store(checked=True), visit)
    except Refused as problem:
        return Note(str(problem))
