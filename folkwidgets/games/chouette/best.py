"""Best play in Cul-de-Chouette: the rules play out this turn, and a table or an estimate says what follows."""

from collections.abc import Iterable, Sequence
from typing import Any

from folkwidgets.games.chouette.assumptions import People
from folkwidgets.games.chouette.estimate import estimate
from folkwidgets.rules import CHANCE, TABLE
from folkwidgets.rules.chouette import FACES, ChouetteState, Phase
from folkwidgets.rules.core import Action, action


def chances(state: ChouetteState, **people: Any) -> tuple[tuple[float, ...], bool]:
    """Each seat's chance to win, and whether it is exact."""
    return tuple(_Search(state, people).worth(state)), state.players == 2 or state.winner is not None


def choices(state: ChouetteState, **people: Any) -> tuple[dict[Action, float], bool]:
    """The acting seat's chance after each action, and whether these are exact."""
    search, seat = _Search(state, people), state.actor
    assert isinstance(seat, int)
    return {choice: search.worth(state.apply(choice))[seat] for choice in state.actions()}, state.players == 2


class _Search:
    def __init__(self, asked: ChouetteState, people: dict[str, Any]) -> None:
        self._asked, self._people = asked, People.of(asked.players, people)
        self._seen: dict[ChouetteState, Sequence[float]] = {}

    def worth(self, state: ChouetteState) -> Sequence[float]:
        if state not in self._seen:
            self._seen[state] = self._worth(state)
        return self._seen[state]

    def _worth(self, state: ChouetteState) -> Sequence[float]:
        actor = state.actor
        if actor is None:
            return [float(seat == state.winner) for seat in range(state.players)]
        if state.phase is Phase.THROW:
            return self._solved(state) if state.players == 2 else estimate(state)
        if actor is CHANCE:
            return self._mean((state, face, float(chance)) for face, chance in state.chances().items())
        if actor is TABLE:
            return self._mean(self._people.endings(state))
        assert isinstance(actor, int)
        if state.phase is Phase.GUESS and state.players > 2 and state != self._asked:
            # Seven guessers have 7 ** 7 ways to guess. Those still to come take the face that pays most.
            return self.worth(state.apply(action("guess", max(FACES))))
        return max((self.worth(state.apply(choice)) for choice in state.actions()), key=lambda each: each[actor])

    def _mean(self, branches: Iterable[tuple[ChouetteState, Action, float]]) -> list[float]:
        weighed = [[chance * each for each in self.worth(state.apply(played))] for state, played, chance in branches]
        return [sum(seat) for seat in zip(*weighed, strict=True)]

    def _solved(self, throw: ChouetteState) -> list[float]:
        from folkwidgets.games.chouette.solver import AT_STAKE, SPENT, UNSPENT, table

        seat, rival = throw.still_in
        own, other = (SPENT if each in throw.have_raised else UNSPENT for each in (seat, rival))
        throws = table(throw.options, self._people)
        layer = throws[seat % len(throws), own if throw.rival is None else AT_STAKE, other]
        chance = float(layer[throw.scores[seat], throw.scores[rival]])
        return [1 - chance, chance] if seat else [chance, 1 - chance]
