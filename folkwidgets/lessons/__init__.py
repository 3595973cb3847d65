"""The lessons, and the parts to write another from. docs/notebooks/own-lesson.md shows how."""

from folkwidgets.lessons.desk import Desk
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.parts.asking import Choice, Exercise, Prediction, Question, Writing
from folkwidgets.lessons.parts.counting import Entry, Pool
from folkwidgets.lessons.parts.throwing import Simulation, Throwing
from folkwidgets.tallies.recordings import Outcome, Recording

__all__ = [
    "Choice",
    "Desk",
    "Entry",
    "Exercise",
    "Lesson",
    "Outcome",
    "Pool",
    "Prediction",
    "Question",
    "Recording",
    "Simulation",
    "Throwing",
    "Writing",
]
