"""Which puzzles this browser has tried and solved, and so which to offer next."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.games.nyout.puzzles.collection import Puzzle
from folkwidgets.widgets.progress import Progress


class Results:
    def __init__(self, progress: Progress) -> None:
        """Make one for each use, since another tab can change the record."""
        self._progress = progress
        self._section = progress.get("puzzles")

    def _entry(self, puzzle: Puzzle) -> dict[str, Any]:
        entry = self._section.get(puzzle.id)
        return entry if isinstance(entry, dict) else {}

    def tried(self, puzzle: Puzzle) -> bool:
        return bool(self._entry(puzzle))

    def solved(self, puzzle: Puzzle) -> bool:
        return self._entry(puzzle).get("solved") is True

    def at_first_try(self, puzzle: Puzzle) -> bool:
        return self.solved(puzzle) and self._entry(puzzle).get("first") is True

    def note(self, puzzle: Puzzle, right: bool) -> None:
        """A solved puzzle stays as it was solved."""
        if not self.solved(puzzle):
            self._section[puzzle.id] = {"solved": True, "first": not self.tried(puzzle)} if right else {"solved": False}
            self._progress.put("puzzles", self._section)

    def next_of(self, puzzles: Sequence[Puzzle], current: Puzzle | None) -> Puzzle:
        """New ones come first, the easiest of them before the rest. Then come missed ones, and then solved ones."""
        after = puzzles.index(current) + 1 if current in puzzles else 0
        others = [puzzle for puzzle in (*puzzles[after:], *puzzles[:after]) if puzzle != current] or puzzles
        return min(others, key=lambda each: (self.solved(each), self.tried(each), not self.tried(each) and each.grade))
