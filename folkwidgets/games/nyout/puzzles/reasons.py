"""What a move does, good or bad, in sentences that are facts of a two-sided position."""

from collections.abc import Iterator

from folkwidgets.games.nyout.danger import hit_chance
from folkwidgets.rules.nyout import Move, NyoutState
from folkwidgets.rules.stations import HOME, RING, START
from folkwidgets.words import _, ngettext, percent

CORNERS = ("W", "S", "C")
"""A piece that stops on one can turn into a shorter way."""

_FORKS = ("W", "S")
_NOTICEABLE = 0.1


def takes_shortcut(move: Move) -> bool:
    return (move.origin in _FORKS and move.path[0] not in RING) or (move.origin == "C" and move.path[0] == "N2")


def reasons(state: NyoutState, move: Move) -> list[str]:
    after = state.apply(move)
    if after.winner is not None:
        return [_("That wins the game!") if after.winner == state.side else _("That gives the rival the game.")]
    said = list(_own_move(state, move) if move.side == state.side else _push(state, move))
    if after.side != state.side:
        return [*said, *_dangers(state, move, after)]
    return [*said, _("That earns another throw.")] if move.throw < 4 or not said else said


def _joins(state: NyoutState, move: Move) -> bool:
    return move.to != HOME and move.to in state.places[move.side]


def _missed_fork(move: Move) -> str | None:
    return next((place for place in move.path[:-1] if place in _FORKS), None)


def _own_move(state: NyoutState, move: Move) -> Iterator[str]:
    if move.captures:
        yield ngettext("It captures a piece.", "It captures {n} pieces.", move.captures)
    elif _joins(state, move):
        yield _("It ties your pieces, so one throw moves them together.")
    elif move.origin == START:
        yield _("It brings one more piece into the race.")
    if move.to == HOME:
        yield _("Nobody can capture a piece that is home.")
    elif takes_shortcut(move):
        yield _("It takes the shortcut.")
    elif move.origin in CORNERS:
        yield _("It takes the long way round.")
    elif fork := _missed_fork(move):
        yield _("It goes past the shortcut at {station}.", station=fork)
    if move.to in CORNERS:
        yield _("From {station} you can take a shortcut next time.", station=move.to)
    elif move.throw >= 4 and move.origin not in (START, *CORNERS) and move.to != HOME:
        yield _("It moves {steps} steps nearer home.", steps=move.throw)


def _push(state: NyoutState, move: Move) -> Iterator[str]:
    if move.captures:
        yield ngettext("It sends your own piece back to the start.", "It sends {n} of your pieces back.", move.captures)
    elif _joins(state, move):
        yield _("It ties the rival’s pieces together.")
    if move.to == HOME:
        yield _("It brings the rival home.")
    elif move.origin in CORNERS and not takes_shortcut(move):
        yield _("It sends the rival the long way round.")
    elif takes_shortcut(move) or move.to in CORNERS:
        yield _("It gives the rival a shortcut.")
    elif fork := _missed_fork(move):
        yield _("It pushes the rival past the shortcut at {station}.", station=fork)
    elif not move.captures:
        yield _("Your own pieces stay where they are.")
    if any(place in state.places[state.side] for place in move.path[:-1]):
        yield _("The rival ends up in front of your piece, not behind it.")


def _dangers(state: NyoutState, move: Move, after: NyoutState) -> Iterator[str]:
    """Only for a move that ends the turn, since another throw would change them."""
    side = state.side
    left = {place: hit_chance(after, place, side) for place in after.places[side] if place not in (START, HOME)}
    if move.side == side and move.origin != START:
        before, now = hit_chance(state, move.origin, side), left.get(move.to, 0)
        if before - now >= _NOTICEABLE:
            yield _("The piece's danger falls from {before} to {after}.", before=percent(before), after=percent(now))
    if not left:
        return
    worst = max(left, key=left.__getitem__)
    if left[worst] >= _NOTICEABLE:
        yield _(
            "The rival’s chance to capture you on {station} is then {chance}.",
            station=worst,
            chance=percent(left[worst]),
        )
    else:
        yield _("It leaves your pieces hard to reach.")
