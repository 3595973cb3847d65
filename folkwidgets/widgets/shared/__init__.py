"""One game on several devices. The page `table.ipynb` shows `seat()`."""

from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import SharedTable
from folkwidgets.classroom.visit import Visit, this_visit
from folkwidgets.widgets.note import Note
from folkwidgets.widgets.shared.widget import TableWidget
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _


def seat(visit: Visit | None = None) -> Widget:
    """This device's view of the table that the server has seated it at."""
    visit = visit or this_visit()
    if visit is None or visit.table is None:
        return Note(_("To play on several devices, open a game in Folkwidgets and choose “Several devices”."))
    return TableWidget(SharedTable(Store(), visit.table), visit)
