"""A module for each command, with `summary()`, `add_options(parser)` and `run(options)`.

All are imported to build the help, so each leaves its heavy imports until `run`.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from folkwidgets.words import _


class Refusal(Exception):
    """Something that the user can put right, said in one line."""


def add_lessons_option(parser: argparse.ArgumentParser) -> None:
    where = _("the folder of your own lessons; by default, lessons/ in the data folder")
    parser.add_argument("--lessons", type=Path, metavar="DIR", help=where)


def say_left_out(lessons: Iterable[Exception]) -> None:
    for error in lessons:
        print(_("A lesson is left out. {why}", why=error), file=sys.stderr, flush=True)
