"""One game on several devices. The page `table.ipynb` shows `seat()`."""

from collections.abc import Callable

from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import SharedTable
from folkwidgets.classroom.visit import Visit, this_visit
from folkwidgets.games.chouette.shared import SharedChouette
from folkwidgets.play import saves
from folkwidgets.play.openings import game_of
from folkwidgets.widgets.note import Note
from folkwidgets.widgets.old_canvas import Canvas
from folkwidgets.widgets.shared.games import SharedNyout, SharedOsselets
from folkwidgets.words import _


def seat(visit: Visit | None = None) -> Canvas:
    """This device's view of the table that the server has seated it at."""
    visit = visit or this_visit()
    if visit is None or visit.table is None:
        return Note(_("To play on several devices, open a game in Folkwidgets and choose “Several devices”."))
    table = SharedTable(Store(), visit.table)
    games: dict[str, Callable[[SharedTable, Visit], Canvas]] = {
        "nyout": SharedNyout,
        "chouette": SharedChouette,
        "osselets": SharedOsselets,
    }
    return games[game_of(saves.read(table.opening).match.state)](table, visit)
