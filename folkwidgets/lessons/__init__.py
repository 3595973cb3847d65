"""The lessons, and the parts to write another from. docs/notebooks/own-lesson.md shows how."""

from typing import TYPE_CHECKING

from folkwidgets import lazy

if TYPE_CHECKING:
    from folkwidgets.lessons.borrowing import parts_of
    from folkwidgets.lessons.desk import Desk
    from folkwidgets.lessons.lesson import Lesson
    from folkwidgets.lessons.parts.asking import Exercise, Prediction, Writing
    from folkwidgets.lessons.parts.choice import Choice
    from folkwidgets.lessons.parts.counting import Entry, Pool
    from folkwidgets.lessons.parts.picture import Picture
    from folkwidgets.lessons.parts.question import Question
    from folkwidgets.lessons.parts.throwing import Simulation, Throwing
    from folkwidgets.tallies.recordings import Outcome, Recording

__all__ = [
    "Choice",
    "Desk",
    "Entry",
    "Exercise",
    "Lesson",
    "Outcome",
    "Picture",
    "Pool",
    "Prediction",
    "Question",
    "Recording",
    "Simulation",
    "Throwing",
    "Writing",
    "parts_of",
]

__getattr__, __dir__ = lazy.exports(
    __name__,
    {
        "Desk": "lessons.desk",
        "parts_of": "lessons.borrowing",
        "Lesson": "lessons.lesson",
        "Choice": "lessons.parts.choice",
        "Picture": "lessons.parts.picture",
        "Question": "lessons.parts.question",
        **dict.fromkeys(["Exercise", "Prediction", "Writing"], "lessons.parts.asking"),
        **dict.fromkeys(["Entry", "Pool"], "lessons.parts.counting"),
        **dict.fromkeys(["Simulation", "Throwing"], "lessons.parts.throwing"),
        **dict.fromkeys(["Outcome", "Recording"], "tallies.recordings"),
    },
)
