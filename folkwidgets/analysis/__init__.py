"""Exact odds, simulation and computer players. It returns data."""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.analysis.best import action_chances, best_action, win_chances
    from folkwidgets.analysis.chouette_odds import chouette_points, sirop
    from folkwidgets.analysis.danger import dangers, hit_chance
    from folkwidgets.analysis.distribution import Distribution
    from folkwidgets.analysis.nyout_journey import journey
    from folkwidgets.analysis.odds import bones, dice, sticks
    from folkwidgets.analysis.osselets_best import fewest_tosses
    from folkwidgets.analysis.osselets_odds import ladder
    from folkwidgets.analysis.players import Strategy, player
    from folkwidgets.analysis.playing import play_out
    from folkwidgets.analysis.reviewing import review
    from folkwidgets.analysis.tournaments import tournament

__all__ = [
    "Distribution",
    "Strategy",
    "action_chances",
    "best_action",
    "bones",
    "chouette_points",
    "dangers",
    "dice",
    "fewest_tosses",
    "hit_chance",
    "journey",
    "ladder",
    "play_out",
    "player",
    "review",
    "sirop",
    "sticks",
    "tournament",
    "win_chances",
]

# Loaded on first use, so that a game's page pays only for what it needs.
_HOMES = {
    "Distribution": "distribution",
    "bones": "odds",
    "dice": "odds",
    "sticks": "odds",
    "chouette_points": "chouette_odds",
    "sirop": "chouette_odds",
    "dangers": "danger",
    "hit_chance": "danger",
    "journey": "nyout_journey",
    "ladder": "osselets_odds",
    "tournament": "tournaments",
    "action_chances": "best",
    "best_action": "best",
    "fewest_tosses": "osselets_best",
    "win_chances": "best",
    "Strategy": "players",
    "play_out": "playing",
    "player": "players",
    "review": "reviewing",
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy.exports(__name__, _HOMES)
