"""Looking back at a game: how the chance to win moved, and whether luck, choices or hands moved it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from folkwidgets.analysis.best import WinChances, action_chances, best_among, win_chances
from folkwidgets.rules import CHANCE, State
from folkwidgets.rules.core import Action
from folkwidgets.rules.options import refuse, whole

LUCK, CHOICES, HAND = CAUSES = ("luck", "choices", "hand")
_NEGLIGIBLE = 1e-7
"""A smaller loss may be the solvers' rounding."""


class Mistake(NamedTuple):
    index: int  # type: ignore[assignment]
    """Which action, from 0. The actions before it lead to the state in which to try again."""
    seat: int
    played: Action
    best: Action
    loss: float
    """The seat's chance to win after the best action, less its chance after the one played."""


@dataclass(frozen=True)
class Review:
    """For each side, `luck + choices + hand` is its last chance less its first."""

    chances: tuple[WinChances, ...] = field(repr=False)
    """At the start, and after each action."""
    causes: tuple[str, ...] = field(repr=False)
    """For each action: "luck", "choices" or "hand"."""
    mistakes: tuple[Mistake, ...] = field(repr=False)
    """Every choice that cost something, in the order of play."""
    luck: tuple[float, ...]
    """What the throws did. Where an estimate changes its mind for no fault of a player, that counts here too."""
    choices: tuple[float, ...]
    """What its rivals' choices gave a side, less what its own cost it."""
    hand: tuple[float, ...]
    """What the races, the chant and the tosses did."""
    exact: bool
    complete: bool
    """False if the review was stopped, and covers only the first actions."""

    def costliest(self, seats: int | Iterable[int] | None = None, count: int = 3) -> list[Mistake]:
        """The worst choices of these seats, or of all, the worst first. There may be fewer than `count`."""
        chosen = None if seats is None else {seats} if isinstance(seats, int) else set(seats)
        theirs = [mistake for mistake in self.mistakes if chosen is None or mistake.seat in chosen]
        return sorted(theirs, key=lambda mistake: -mistake.loss)[: whole("count", count, 0)]


def review(
    start: State,
    actions: Iterable[str],
    progress: Callable[[int, int], object] | None = None,
    stop: Callable[[], bool] | None = None,
    **people: Any,
) -> Review:
    """Replays the actions, which need not finish the game. `people` is as for `win_chances`.

    `progress(done, total)` is called after each action. Once `stop()` is true, the review ends with what it has.

    >>> from folkwidgets.rules import chouette
    >>> seen = review(chouette.start(target=20), ["dice 6 6 1", "pass"])
    >>> [(mistake.played, mistake.best) for mistake in seen.costliest(0)]
    [('pass', 'call 0')]
    """
    if isinstance(actions, str):
        refuse("actions", "a list of actions", actions)
    played = list(actions)
    state, chances = start, [win_chances(start, **people)]
    totals = {cause: [0.0] * len(chances[0]) for cause in CAUSES}
    causes, mistakes = [], []
    for index, text in enumerate(played):
        if stop and stop():
            break
        action, actor = state.parse(text), state.actor
        after = state.apply(action)
        chances.append(win_chances(after, **people))
        causes.append(CHOICES if isinstance(actor, int) else LUCK if actor is CHANCE else HAND)
        chosen = [0.0] * len(chances[0])
        if isinstance(actor, int) and (mistake := _mistake(index, actor, state, action, people)):
            mistakes.append(mistake)
            chosen = _handed_over(mistake, chances[-1])
        for side, (was, now) in enumerate(zip(chances[-2], chances[-1], strict=True)):
            totals[CHOICES][side] += chosen[side]
            totals[HAND if causes[-1] == HAND else LUCK][side] += now - was - chosen[side]
        state = after
        if progress:
            progress(index + 1, len(played))
    return Review(
        tuple(chances),
        tuple(causes),
        tuple(mistakes),
        luck=tuple(totals[LUCK]),
        choices=tuple(totals[CHOICES]),
        hand=tuple(totals[HAND]),
        exact=all(each.exact for each in chances),
        complete=len(causes) == len(played),
    )


def _mistake(index: int, seat: int, state: State, played: Action, people: dict[str, Any]) -> Mistake | None:
    if len(state.actions()) == 1:
        return None
    chances = action_chances(state, **people)
    best = best_among(state, chances, **people)
    loss = chances[best] - chances[played]
    return Mistake(index, seat, played, best, loss) if loss > _NEGLIGIBLE else None


def _handed_over(mistake: Mistake, after: WinChances) -> list[float]:
    """The other sides share what was lost, in proportion to their chances."""
    loser = mistake.seat % len(after)  # Partners are one side.
    shares = [0.0 if side == loser else chance + _NEGLIGIBLE for side, chance in enumerate(after)]
    return [mistake.loss * (-1 if side == loser else share / sum(shares)) for side, share in enumerate(shares)]
