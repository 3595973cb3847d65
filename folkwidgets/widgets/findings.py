"""Nyout's findings, which are in its game's folder. Released notebooks and examples import from here."""

from folkwidgets import lazy

__getattr__, __dir__ = lazy.exports(__name__, dict.fromkeys(["Finding", "Puzzle"], "games.nyout.findings"))
