"""What best play in Cul-de-Chouette assumes of people: how the races and the chant turn out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isclose, prod
from typing import Any, NamedTuple

from folkwidgets.rules import options as check
from folkwidgets.rules.chouette import TIMEOUT, ChouetteState, Combination, Phase, combination
from folkwidgets.rules.core import Action, action

_DEFAULTS = {"notices": 1, "races": None, "stops": 0.5, "slips": 0}


class Ending(NamedTuple):
    """The action that ends a race or a chant, and the state in which it is played."""

    state: ChouetteState
    action: Action
    chance: float


@dataclass(frozen=True, slots=True)
class People:
    """Each field has a chance for each seat."""

    notices: tuple[float, ...]
    """Of calling a Grelottine or a Bleu-Rouge in time."""
    races: tuple[float, ...]
    """Of being first, when all call."""
    stops: tuple[float, ...]
    """Of stopping the chant on a score."""
    slips: tuple[float, ...]
    """Of stopping it on another number."""

    @classmethod
    def of(cls, players: int, given: Mapping[str, Any]) -> "People":
        chosen = check.settle(given, _DEFAULTS)
        if chosen["races"] is None:
            chosen["races"] = 1 / players
        people = cls(**{name: _for_each_seat(name, value, players) for name, value in chosen.items()})
        if not isclose(sum(people.races), 1):
            check.refuse("races", f"a list of {players} chances that add up to 1", chosen["races"])
        if any(right + wrong > 1 + 1e-9 for right, wrong in zip(people.stops, people.slips, strict=True)):
            check.refuse("slips", "at most 1 - stops", chosen["slips"])
        return people

    @property
    def alike(self) -> bool:
        return all(len(set(each)) == 1 for each in (self.notices, self.races, self.stops, self.slips))

    def endings(self, state: ChouetteState) -> list[Ending]:
        """The ways that a race or a chant can end. With more than two seats, the rarer ones are left out."""
        endings = self._race(state) if state.phase is Phase.RACE else self._chant(state)
        return [ending for ending in endings if ending.chance > 0]

    def _race(self, state: ChouetteState) -> list[Ending]:
        silent = [seat for seat in state.still_in if seat not in state.called]
        nobody = prod(1 - self.notices[seat] for seat in silent)
        field = sum(self.races[seat] for seat in silent)
        first = {seat: self.races[seat] / field if field else 1 / len(silent) for seat in silent}
        shares = {}
        for seat in silent:
            others = [other for other in silent if other != seat]
            notices, alone = self.notices[seat], prod(1 - self.notices[other] for other in others)
            if combination(state.dice) is Combination.BLEU_ROUGE:  # The first to call ends it.
                shares[state, action("call", seat)] = notices * (alone + (1 - alone) * first[seat])
            else:  # Only the last matters, so the calls before are skipped.
                nearly = replace(state, called=state.called.union(others[1:]))
                last = 1 - notices + notices * (1 - first[seat]) / len(others)
                shares[nearly, action("call", others[0])] = (1 - alone) * last
        scale = (1 - nobody) / (sum(shares.values()) or 1)
        return [Ending(state, TIMEOUT, nobody), *(Ending(*call, share * scale) for call, share in shares.items())]

    def _chant(self, state: ChouetteState) -> list[Ending]:
        """The listeners share the chance, so that a chant is stopped as often at a table of any size."""
        listeners = state.still_in[1:]
        stops = [
            Ending(state, action("stop", seat, number), chances[seat] / len(listeners))
            for number, chances in ((max(state.scores), self.stops), (state.chant_end, self.slips))
            for seat in listeners
        ]
        return [*stops, Ending(state, TIMEOUT, 1 - sum(stop.chance for stop in stops))]


def _for_each_seat(name: str, value: Any, players: int) -> tuple[float, ...]:
    each = value if check.is_list(value) else [value] * players
    numbers = all(isinstance(one, int | float | Fraction) and not isinstance(one, bool) for one in each)
    if len(each) != players or not numbers or not all(0 <= one <= 1 for one in each):
        check.refuse(name, f"a chance from 0 to 1, or a list of {players}, one for each seat", value)
    return tuple(map(float, each))
