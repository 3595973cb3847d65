"""The puzzles that `tools.nyout.mine` found. Reading them needs no table."""

import json
import zlib
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from folkwidgets.games.nyout.position_code import position_in
from folkwidgets.rules.nyout import NyoutState

FILE = Path(__file__).with_name("puzzles.json")
FORMAT = 1
IDEAS = ("capture", "tie", "safety", "shortcut", "rival")
GRADES = (1, 2, 3)
LEAST_GAP = 0.02


class Puzzle(NamedTuple):
    id: str
    """The position's code, so no later mining can give it another meaning."""
    idea: str
    grade: int
    worths: dict[str, float]
    """The mover's chance to win after each move, the best first."""

    @property
    def state(self) -> NyoutState:
        return position_in(self.id)

    @property
    def best(self) -> str:
        return next(iter(self.worths))


def as_text(puzzles: Iterable[Puzzle]) -> str:
    rows = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    return f'{{"format":{FORMAT},"puzzles":[\n{rows}\n]}}\n'


@cache
def read(path: Path = FILE) -> dict[str, Puzzle]:
    """By id, in an order that mixes the ideas."""
    found = json.loads(path.read_text(encoding="utf-8"))
    if found["format"] != FORMAT:
        raise ValueError(f"{path} has format {found['format']}, and this version reads format {FORMAT}.")
    rows = sorted(found["puzzles"], key=lambda row: zlib.crc32(row[0].encode()))
    return {row[0]: Puzzle(*row) for row in rows}


def of_the_day(day: date) -> Puzzle:
    """None comes twice until all have come once."""
    puzzles = list(read().values())
    return puzzles[day.toordinal() % len(puzzles)]


def group(idea: str | None, grade: int | None) -> list[Puzzle]:
    """None stands for any."""
    return [puzzle for puzzle in read().values() if idea in (None, puzzle.idea) and grade in (None, puzzle.grade)]
