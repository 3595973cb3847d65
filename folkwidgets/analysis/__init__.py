"""Exact odds, simulation and computer players. It returns data."""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.analysis.best import action_chances, best_action, win_chances
    from folkwidgets.analysis.distribution import Distribution
    from folkwidgets.analysis.odds import bones, dice, sticks
    from folkwidgets.analysis.players import Strategy, player
    from folkwidgets.analysis.reviewing import review
    from folkwidgets.analysis.tournaments import tournament
    from folkwidgets.analysis.whole_games import play_out
    from folkwidgets.games.chouette.odds import chouette_points, sirop
    from folkwidgets.games.nyout.danger import dangers, hit_chance
    from folkwidgets.games.nyout.journey import journey
    from folkwidgets.games.osselets.best import fewest_tosses
    from folkwidgets.games.osselets.odds import ladder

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
    "Distribution": "analysis.distribution",
    "bones": "analysis.odds",
    "dice": "analysis.odds",
    "sticks": "analysis.odds",
    "chouette_points": "games.chouette.odds",
    "sirop": "games.chouette.odds",
    "dangers": "games.nyout.danger",
    "hit_chance": "games.nyout.danger",
    "journey": "games.nyout.journey",
    "ladder": "games.osselets.odds",
    "tournament": "analysis.tournaments",
    "action_chances": "analysis.best",
    "best_action": "analysis.best",
    "fewest_tosses": "games.osselets.best",
    "win_chances": "analysis.best",
    "Strategy": "analysis.players",
    "play_out": "analysis.whole_games",
    "player": "analysis.players",
    "review": "analysis.reviewing",
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy.exports(__name__, _HOMES)
