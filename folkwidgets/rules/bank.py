"""The throws that a Nyout player holds. N13 sets no limit on them, and a game keeps every state that it has been in."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat, starmap
from typing import Any

FEW = 32
"""Up to this many throws are a plain tuple."""


class Bank(Sequence[int]):
    """Reads and compares as the sorted tuple of its throws, but holds only how many there are of each."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[int, int]) -> None:
        self._counts = tuple((throw, count) for throw, count in sorted(counts.items()) if count)

    def __len__(self) -> int:
        return sum(count for _, count in self._counts)

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(starmap(repeat, self._counts))

    def __getitem__(self, index: Any) -> Any:
        found = range(len(self))[index]
        return self._at(found) if isinstance(found, int) else tuple(map(self._at, found))

    def _at(self, index: int) -> int:
        for throw, count in self._counts:
            if (index := index - count) < 0:
                return throw
        raise IndexError(index)

    def __eq__(self, other: object) -> bool:
        return self._counts == other._counts if isinstance(other, Bank) else tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"Bank({dict(self._counts)})"


def counted(throws: Sequence[int]) -> dict[int, int]:
    """How many there are of each throw, the lowest first."""
    return dict(throws._counts) if isinstance(throws, Bank) else Counter(throws)


def distinct(throws: Sequence[int]) -> Mapping[int, object]:
    return dict.fromkeys(throws) if type(throws) is tuple else counted(throws)


def with_throw(throws: Sequence[int], throw: int) -> Sequence[int]:
    return tuple(sorted((*throws, throw))) if len(throws) < FEW else _changed(throws, throw, 1)


def without_throw(throws: Sequence[int], throw: int) -> Sequence[int]:
    if len(throws) > FEW + 1:
        return _changed(throws, throw, -1)
    rest = list(throws)
    rest.remove(throw)
    return tuple(rest)


def _changed(throws: Sequence[int], throw: int, by: int) -> Bank:
    counts = counted(throws)
    return Bank({**counts, throw: counts.get(throw, 0) + by})
