"""Exact odds, simulation and computer players. It returns data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from folkwidgets.analysis.best import action_chances, best_action, win_chances
    from folkwidgets.analysis.osselets_best import fewest_tosses
    from folkwidgets.analysis.players import Strategy, player
    from folkwidgets.analysis.playing import play_out

__all__ = ["Strategy", "action_chances", "best_action", "fewest_tosses", "play_out", "player", "win_chances"]

# Loaded on first use, so that a game's page pays only for what it needs.
_HOMES = {
    "action_chances": "best",
    "best_action": "best",
    "fewest_tosses": "osselets_best",
    "win_chances": "best",
    "Strategy": "players",
    "play_out": "playing",
    "player": "players",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
