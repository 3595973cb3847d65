"""Which lines of numbers were worked out from others. A line is a row, a column, or one group's rows."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from folkwidgets.tallies.roles import PASSED, TOTAL
from folkwidgets.words import _

Numbers = Sequence[float]

MOST_LINES = 250
"""With more, there are too many groups whatever their roles."""


class Finding(NamedTuple):
    role: str
    why: str
    sure: bool
    """Whether a real group would hardly have thrown this."""


def summed(lines: Sequence[Numbers]) -> list[float]:
    return [sum(each) for each in zip(*lines, strict=True)]


def numbers_rows(line: Numbers) -> bool:
    """1, 2, 3 and so on, perhaps starting again for each group."""
    steps = list(pairwise(line[:100]))  # A long column is given with its middle left out.
    rising = sum(later == earlier + 1 for earlier, later in steps)
    return (
        bool(steps) and line[0] in (0, 1) and rising > len(steps) / 2 and all(b in (a + 1, line[0]) for a, b in steps)
    )


def runs_on(line: Numbers, source: Numbers) -> bool:
    """Whether it is the running total of the source."""
    return any(source[1:]) and any(source[:-1]) and all(a == b for a, b in zip(line, accumulate(source), strict=True))


def _shares(line: Numbers, source: Numbers) -> bool:
    whole = sum(source)
    if whole <= 0 or sum(map(bool, source)) < 2 or line == source:
        return False
    return any(
        all(abs(share - scale * part / whole) <= slack for share, part in zip(line, source, strict=True))
        for scale, slack in ((100, 0.51), (1, 0.0051))
    )


def _telling(line: Numbers) -> bool:
    return sum(map(bool, line)) >= 3 and sum(line) >= 20


def findings(lines: Sequence[Numbers]) -> Iterator[tuple[int, Finding]]:
    """The lines that the others explain, by their place."""
    if not 2 <= len(lines) <= MOST_LINES:
        return
    plain: list[int] = []
    since: list[Numbers] = []
    for n, line in enumerate(lines):
        if not any(line):
            continue
        before = [lines[each] for each in plain]
        whole = [summed(before)] if len(before) > 1 else []
        sources = [*before[-3:], *whole]
        if list(line) in whole or (len(since) > 1 and list(line) == summed(since)):
            since = []
            last = not any(sum(later) > 0 and not _shares(later, line) for later in lines[n + 1 :])
            yield n, Finding(TOTAL, _("it adds up the others"), _telling(line) and (last or min(line) >= 5))
        elif any(runs_on(line, source) for source in sources):
            yield n, Finding(PASSED, _("a running total"), _telling(line))
        elif any(_shares(line, source) for source in sources):
            # Two groups of 100 throws or so can come this near to each other.
            sure = any(each % 1 for each in line) or (_telling(line) and all(sum(each) < 70 for each in before))
            yield n, Finding(PASSED, _("the shares of other counts"), sure)
        else:
            plain.append(n)
            since.append(line)
    if len(plain) > 2:
        running = summed([lines[each] for each in plain])
        for n in plain[:-1]:
            if [2 * each for each in lines[n]] == running:
                yield n, Finding(TOTAL, _("it adds up the others"), n == plain[0] and _telling(lines[n]))
                return
        last_line = lines[plain[-1]]
        if (
            [len(plain) * each for each in last_line] == running
            and last_line != lines[plain[0]]
            and _telling(last_line)
        ):
            yield plain[-1], Finding(PASSED, _("it is the mean of the others"), False)
    elif len(plain) == 2 and lines[plain[0]] == lines[plain[1]]:
        yield plain[1], Finding(TOTAL, _("it repeats the other counts"), False)
