"""Nyout's board, which is in its game's folder. Released notebooks and examples import from here."""

from folkwidgets import lazy

__getattr__, __dir__ = lazy.exports(__name__, dict.fromkeys(["centre", "draw_board"], "games.nyout.board_drawing"))
