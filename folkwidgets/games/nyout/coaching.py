"""The coach at Nyout: the danger to each piece, and reasons that are facts of the position."""

from dataclasses import dataclass
from fractions import Fraction

from folkwidgets.games.nyout.danger import hit_chance, quick_dangers
from folkwidgets.games.nyout.words import throw_name
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import Move, NyoutState, throws_again
from folkwidgets.rules.stations import HOME, RING, START
from folkwidgets.widgets.game.advice import Advice, advise
from folkwidgets.widgets.game.coaching import Coaching
from folkwidgets.words import _, ngettext, percent

NOTICEABLE = Fraction(1, 20)
"""A smaller change in danger is no reason for a move."""


@dataclass(frozen=True)
class NyoutAdvice(Advice):
    dangers: dict[str, Fraction]
    risk: tuple[Fraction, Fraction]
    """The danger to the piece that the best move takes, where it stands and where it goes."""


class NyoutCoaching(Coaching[NyoutState]):
    @staticmethod
    def advise(state: NyoutState, side: int, choosing: bool) -> NyoutAdvice:
        advice = advise(state, side, choosing)
        danger, risk = quick_dangers(state, side), (Fraction(0), Fraction(0))
        own: dict[Action, Move] = {move: move for move in state.moves() if move.side == side}
        # A target's danger is that after the move, which changes what a rival can do. The best move comes last.
        for choice in reversed(advice.choices):
            risk = Fraction(0), Fraction(0)
            if (move := own.get(choice)) and move.to != HOME:
                risk = danger.get(move.origin, Fraction(0)), hit_chance(state.apply(move), move.to, side)
                if move.to not in state.places[side]:
                    danger[move.to] = risk[1]
        return NyoutAdvice(**vars(advice), dangers=danger, risk=risk)

    def choice_name(self, state: NyoutState, choice: Action) -> str:
        return choice_name(state, choice)

    def reason(self, advice: Advice, choice: Action) -> str:
        assert isinstance(advice, NyoutAdvice)
        return reason(advice.state, choice, advice.risk)

    def legend(self, advice: Advice) -> str:
        assert isinstance(advice, NyoutAdvice)
        return _("A red tag is the chance, in %, that a piece there is captured next turn.") if advice.dangers else ""


def _move(state: NyoutState, choice: Action) -> Move | None:
    return next((move for move in state.moves() if move == choice), None)


def choice_name(state: NyoutState, choice: Action) -> str:
    if not (move := _move(state, choice)):
        return _("Pass")
    if move.origin == START:
        return _("Enter on {station}", station=move.to)
    if move.side != state.side and move.to == HOME:
        return _("Push the rival from {origin} home", origin=move.origin)
    if move.side != state.side:
        return _("Push the rival from {origin} to {to}", origin=move.origin, to=move.to)
    if move.to == HOME and len(set(state.throws)) > 1:
        return _("Go home from {origin} with the {throw}", origin=move.origin, throw=throw_name(move.throw))
    if move.to == HOME:
        return _("Go home from {origin}", origin=move.origin)
    return _("Go from {origin} to {to}", origin=move.origin, to=move.to)


def reason(state: NyoutState, choice: Action, risk: tuple[Fraction, Fraction]) -> str:
    """The two weightiest things that the move does. `risk` is the piece's danger before it and after."""
    if not (move := _move(state, choice)):
        return _("No piece can step back.")
    if state.apply(move).winner == state.side:
        return _("That wins the game!")
    said = _own_move(state, move, *risk) if move.side == state.side else _push(state, move)
    if said:
        return " ".join(said[:2])
    return _("It is the only move.") if len(state.moves()) == 1 else _("The coach finds nothing better.")


def _own_move(state: NyoutState, move: Move, before: Fraction, after: Fraction) -> list[str]:
    said = []
    if move.captures:
        said.append(ngettext("It captures a piece.", "It captures {n} pieces.", move.captures))
        if throws_again(move, state.options.bank):
            said.append(_("That earns another throw."))
    if move.to == HOME:
        said.append(_("Nobody can capture a piece that is home."))
    elif before - after >= NOTICEABLE:
        said.append(
            _("The piece's danger falls from {before} to {after}.", before=percent(before), after=percent(after))
        )
    if move.to != HOME and move.to in state.places[move.side]:
        said.append(_("It ties your pieces, so one throw moves them together."))
    if move.throw > 0 and move.origin in ("W", "S") and move.path[0] not in RING:
        said.append(_("It takes the shortcut."))
    elif move.to in ("W", "S", "C"):
        said.append(_("From {station} you can take a shortcut next time.", station=move.to))
    if not said and move.origin == START:
        said.append(_("It brings one more piece into the race."))
    if not said and not after:
        said.append(_("It is hard for a rival to reach it there."))
    return said


def _push(state: NyoutState, move: Move) -> list[str]:
    said = []
    if move.captures and move.to not in state.places[state.side]:
        said.append(_("One rival captures another, and you keep your pieces where they are."))
    if move.origin in ("W", "S") and move.path[0] in RING:
        said.append(_("It sends the rival the long way round."))
    elif passed := [place for place in move.path[:-1] if place in ("W", "S")]:
        said.append(_("It pushes the rival past the shortcut at {station}.", station=passed[0]))
    if any(place in state.places[state.side] for place in move.path[:-1]):
        said.append(_("The rival ends up in front of your piece, not behind it."))
    return said
