"""The solved tables that the site carries: those that each game's `solved_ahead.solve()` uses."""

from importlib.util import find_spec

from folkwidgets.analysis import table_cache
from folkwidgets.game_list import games
from folkwidgets.settings import data_folder


def solved() -> dict[str, bytes]:
    """Each by its path in the data folder."""
    with table_cache.noting() as used:
        for game in games():
            if find_spec(f"{game.package}.solved_ahead"):
                game.load(".solved_ahead:solve")()
    return {file.relative_to(data_folder()).as_posix(): file.read_bytes() for file in sorted(used)}
