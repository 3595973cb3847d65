"""What a group records of real throws. Entry, pooling, files and tally sheets all follow a `Recording`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from folkwidgets.analysis.throws import handful
from folkwidgets.rules import chouette, nyout, osselets
from folkwidgets.words import _
from folkwidgets.words.throws import coin_side, combination_name

MOST_GROUPS = 100
MOST_COUNTED = 1_000_000
"""Of one outcome, by one group."""
_ROUNDING = 0.005


@dataclass(frozen=True)
class Outcome:
    """One way that a throw can fall.

    >>> Outcome("up", "Point up").label
    'Point up'
    """

    key: str
    """What files and rooms call it, in every language."""
    label: str
    chance: Fraction | None = None
    """The theory, where there is one."""
    sprites: tuple[str, ...] = ()
    heading: str = ""
    """Outcomes under one heading belong together, as the results of rolling one die again do."""

    @property
    def full_label(self) -> str:
        return f"{self.heading} → {self.label}" if self.heading else self.label


@dataclass(frozen=True)
class Recording:
    """What a group throws, and the outcomes that it counts.

    >>> Recording("pin", "Drawing pin", (Outcome("up", "Point up"), Outcome("down", "Point down"))).keys
    ['up', 'down']
    """

    kind: str
    label: str
    outcomes: tuple[Outcome, ...]

    @property
    def keys(self) -> list[str]:
        return [outcome.key for outcome in self.outcomes]

    @classmethod
    def coin(cls) -> "Recording":
        """One fair coin.

        >>> Recording.coin().keys
        ['heads', 'tails']
        """
        sides = (Outcome(side, coin_side(side), Fraction(1, 2), (f"coin-{side}",)) for side in ("heads", "tails"))
        return cls("coin", _("Coin"), tuple(sides))

    @classmethod
    def die(cls) -> "Recording":
        """One fair die.

        >>> Recording.die().keys
        ['1', '2', '3', '4', '5', '6']
        """
        faces = (Outcome(str(face), str(face), Fraction(1, 6), (f"die-{face}",)) for face in chouette.FACES)
        return cls("die", _("One die"), tuple(faces))


class CodeMark(NamedTuple):
    """What tells one of a group's codes from any other. See lessons/parts/links."""

    sender: int
    revision: int
    fingerprint: int


@dataclass
class Group:
    name: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    read: Counter[str] = field(default_factory=Counter, compare=False, repr=False)
    """What a table gave of the counts, and so what reading it again replaces."""
    table: int = field(default=0, compare=False, repr=False)
    """The same for groups that came from one table, and 0 for the rest."""
    code: CodeMark | None = field(default=None, compare=False, repr=False)
    """The code that last gave the counts."""

    def tapped(self, keys: Sequence[str]) -> Counter[str]:
        """The counts that no table gave."""
        return +Counter({key: self.counts[key] - self.read[key] for key in keys})

    def take(
        self, counts: Counter[str], keys: Sequence[str], keep_tapped: bool = False, keep_read: bool = False
    ) -> None:
        """A table's counts of these outcomes replace the group's, but for what is to be kept."""
        tapped = self.tapped(keys)
        for key in keys:
            self.read[key] = min(counts[key] + (self.counts[key] - tapped[key]) * keep_read, MOST_COUNTED)
            self.counts[key] = min(self.read[key] + tapped[key] * keep_tapped, MOST_COUNTED)


def make_a_whole(outcomes: Sequence[Outcome]) -> bool:
    """Whether their chances add up to 1, as nearly as three decimals can, or to no more if some are unknown."""
    known = [outcome.chance for outcome in outcomes if outcome.chance is not None]
    return sum(known) <= 1 + _ROUNDING and (len(known) < len(outcomes) or sum(known) >= 1 - _ROUNDING)


def pooled(groups: Iterable[Group], keys: Sequence[str]) -> Counter[str]:
    total: Counter[str] = Counter(dict.fromkeys(keys, 0))
    for group in groups:
        total.update({key: group.counts[key] for key in keys})
    return total


def bones() -> Recording:
    faces = zip(osselets.FACES, osselets.SHEEP_ODDS, strict=True)
    return Recording("bones", _("Bones"), tuple(Outcome(face, face, odds, (f"bone-{face}",)) for face, odds in faces))


def caps() -> Recording:
    """For a class with no bones. No theory says how a bottle cap falls."""
    falls = {"top-up": _("top up"), "top-down": _("top down"), "on-edge": _("on its edge")}
    return Recording("caps", _("Bottle caps"), tuple(Outcome(key, label) for key, label in falls.items()))


def sticks() -> Recording:
    def outcome(score: int, chance: Fraction) -> Outcome:
        lying = tuple("stick-flat" if stick < score % 5 else "stick-round" for stick in range(4))
        return Outcome(str(score), str(score), chance, lying)

    chances = nyout.throw_chances(Fraction(1, 2), back_do=False)
    return Recording("sticks", _("Sticks"), tuple(outcome(throw.numbers[0], p) for throw, p in chances.items()))


def dice() -> Recording:
    chances = handful(dict.fromkeys(chouette.FACES, Fraction(1, 6)), 3, chouette.combination)
    examples = {chouette.combination(each): each for each in ((1, 3, 6), (5, 5, 2), (1, 3, 4), (2, 2, 4), (6, 6, 6))}
    outcomes = (
        Outcome(str(made), combination_name(made, school=True), chances[made], tuple(f"die-{face}" for face in faces))
        for made, faces in examples.items()
    )
    return Recording("dice", _("Dice"), tuple(outcomes))
