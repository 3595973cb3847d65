"""Runs a teacher's own function for a simulation. It may do anything, so its time and its outcomes are bounded."""

import math
import random
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real
from pathlib import Path
from time import monotonic
from types import FrameType
from typing import Any, TypeAlias

from folkwidgets.words import _, number

Trial: TypeAlias = Callable[[random.Random], object]
Result: TypeAlias = bool | int | float | Fraction | str

MOST_OUTCOMES = 40
THIN_TAIL = 0.02
LONGEST_LABEL = 60
SECONDS = 3.0
"""For one press of a button, or one reload."""


class _OutOfTime(BaseException):
    """Not an Exception, so that the function's own `except Exception` lets it through."""


class Trials:
    """One run's results so far. Each trial has its own seed, so a reload brings the same ones."""

    def __init__(self, trial: Trial, seed: str) -> None:
        self._trial, self._first_seed = trial, random.Random(seed).getrandbits(63)
        self._results: list[Result] = []
        self._seen: set[Result] = set()
        self._all_whole = True
        self._asked = 0
        self.fault = ""
        """Why there are no results. Those before an error would be a biased sample, so they go too."""

    def first(self, count: int) -> list[Result]:
        """Fewer, if the time ran out."""
        if count > self._asked and not self.fault:
            self._asked = count
            self._run(count)
        return [] if self.fault else self._results[:count]

    def _run(self, count: int) -> None:
        rng, deadline = random.Random(0), monotonic() + SECONDS
        tracer = _stopping_at(deadline)
        try:
            while len(self._results) < count and not self.fault and monotonic() < deadline:
                rng.seed(self._first_seed + len(self._results))
                before = sys.gettrace()
                sys.settrace(tracer)
                try:
                    result = self._trial(rng)
                finally:
                    sys.settrace(before)
                self._add(result)
        except _OutOfTime:
            pass
        except (Exception, SystemExit) as error:
            self.fault = _("The simulation’s function raised an error: {error}", error=described(error))

    def _add(self, given: object) -> None:
        if (result := _plain(given)) is None:
            self.fault = _(
                "The simulation’s function must return a number, a short text, True or False. It returned {value}.",
                value=repr(given)[:LONGEST_LABEL],
            )
            return
        self._results.append(result)
        self._seen.add(result)
        self._all_whole &= isinstance(result, int)
        if len(self._seen) > MOST_OUTCOMES and not self._all_whole:
            self.fault = _(
                "The simulation’s function gave more than {most} different results. Round them, or group them.",
                most=MOST_OUTCOMES,
            )


@lru_cache(maxsize=16)
def trials(trial: Trial, seed: str, _language: str) -> Trials:
    """A function may word its results in the language in use."""
    return Trials(trial, seed)


def described(error: BaseException) -> str:
    """With the last line of the function's own file that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {str(error)[:200]}{place}"


def _stopping_at(deadline: float) -> Callable[[FrameType, str, object], Any]:
    """A trace function, since Windows has no alarm signal and a browser has no threads."""

    def on_line(_frame: FrameType, _event: str, _argument: object) -> Any:
        if monotonic() > deadline:
            raise _OutOfTime
        return on_line

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        return None if frame.f_globals.get("__name__") == "random" else on_line

    return on_call


def _plain(value: object) -> Result | None:
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        value = value.item()  # type: ignore[attr-defined]
    if isinstance(value, tuple | list) and all(isinstance(each, str | Real) for each in value):
        value = "-".join(map(str, value))
    if isinstance(value, str):
        return value if 0 < len(value) <= LONGEST_LABEL else None
    if isinstance(value, bool):
        return value
    if isinstance(value, Integral | Fraction):
        return value if abs(int(value)) < 10**15 else None  # type: ignore[return-value]
    # 0.1 + 0.2 and 0.3 are one outcome.
    return float(f"{value:.12g}") if isinstance(value, float) and math.isfinite(value) else None


def tallied(results: list[Result]) -> list[tuple[str, int]]:
    """Each outcome's label and count, in order. A whole number that never came, between two that did, has its 0."""
    counts = Counter(results)
    if counts and all(isinstance(each, bool) for each in results):
        return [(_("Yes"), counts[True]), (_("No"), counts[False])]
    whole = [each for each in counts if isinstance(each, int)]
    if whole and len(whole) == len(counts) and max(whole) - min(whole) < MOST_OUTCOMES:
        step = math.gcd(*(each - whole[0] for each in whole)) or 1
        return [(number(each), counts[each]) for each in range(min(whole), max(whole) + 1, step)]
    if len(whole) == len(counts) > MOST_OUTCOMES:
        return _grouped({each: counts[each] for each in whole})
    ordered = sorted(counts, key=_order)
    return [(_label(each), counts[each]) for each in ordered]


def _grouped(counts: dict[int, int]) -> list[tuple[str, int]]:
    """Too many whole numbers for a bar each. A waiting time's thin tail shares one bar; others go in equal ranges."""
    low, high = min(counts), max(counts)
    last = low + MOST_OUTCOMES - 1
    tail = sum(count for each, count in counts.items() if each >= last)
    if tail <= THIN_TAIL * sum(counts.values()):
        return [*((number(each), counts.get(each, 0)) for each in range(low, last)), (f"≥ {number(last)}", tail)]
    width = (high - low) // MOST_OUTCOMES + 1
    ranges = Counter[int]()
    for each, count in counts.items():
        ranges[each - (each - low) % width] += count
    return [(f"{number(start)} … {number(start + width - 1)}", ranges[start]) for start in range(low, high + 1, width)]


def _order(result: Result) -> tuple[bool, Any]:
    """Numbers, then texts, with "2 heads" before "10 heads"."""
    if isinstance(result, str):
        return True, re.sub(r"\d+", lambda digits: digits[0].zfill(LONGEST_LABEL), result)
    return False, result


def _label(result: Result) -> str:
    if isinstance(result, float):
        return number(result, len(f"{result:.12f}".rstrip("0").partition(".")[2]))
    return number(result) if isinstance(result, int) else str(result)
