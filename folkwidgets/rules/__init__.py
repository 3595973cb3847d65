"""What is legal and what follows, in each of the three games. No randomness, no clock, no words for the screen."""

from folkwidgets.rules import chouette, nyout, osselets
from folkwidgets.rules.core import CHANCE, HAND, TABLE, IllegalAction, State
from folkwidgets.rules.simple import SimpleGame

__all__ = ["CHANCE", "HAND", "TABLE", "IllegalAction", "SimpleGame", "State", "chouette", "nyout", "osselets"]
