"""The words with which the home page shows what a browser remembers. static/home_progress.js adds the figures."""

from collections.abc import Mapping
from typing import Any

from folkwidgets.analysis.players import LEVELS
from folkwidgets.app.pages import Page
from folkwidgets.game_list import games
from folkwidgets.words import _
from folkwidgets.words.seats import kind_names


def _heads_lessons(cell: Mapping[str, Any]) -> bool:
    """The results stand above this cell."""
    return bool(cell["metadata"].get("folkwidgets", {}).get("lessons"))


def progress_words(page: Page) -> dict[str, Any] | None:
    """None for any other page, and in a room."""
    if page.room or page.layout != "home" or not any(map(_heads_lessons, page.notebook.get("cells", ()))):
        return None
    return {
        "games": {game.name: game.title for game in games()},
        "levels": {level: kind_names()[level] for level in LEVELS},
        "go_on": _("Go on with your game"),
        "heading": _("Your games so far"),
        "against": _("Against"),
        "won": _("Games won"),
        "played": _("Games played"),
        "best_run": _("Best run"),
        "run": _("Tosses: {tosses} (stages: {stages}; {pace})"),
        "paces": {"normal": _("Normal"), "slow": _("A child's pace"), "untimed": _("No clock")},
        "puzzles": _("Puzzles solved"),
        "where": _("Only this browser keeps these."),
        "clear": _("Clear them"),
        "sure": _("Clear your results, best runs, solved puzzles and unfinished games? This cannot be undone."),
        "yes": _("Yes, clear them"),
        "no": _("Keep them"),
    }
