"""What the coach and the review say. Every reason is a fact of the position, and its figures come from the rules."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from folkwidgets.games.chouette import words as chouette
from folkwidgets.rules.chouette import FACES, RAISE_LOST, ChouetteState, Combination, Phase, combination, sirop_succeeds
from folkwidgets.rules.core import PASS, Action, action
from folkwidgets.rules.nyout import Move, NyoutState, throws_again
from folkwidgets.rules.osselets import GATHER, OsseletsState
from folkwidgets.rules.stations import HOME, RING, START
from folkwidgets.words.language import _, listed, ngettext, percent

NOTICEABLE = Fraction(1, 20)
"""A smaller change in danger is no reason for a move."""
SAME = 0.0005
"""Chances closer than this are written alike."""
_ROUNDING = 1e-12


def chance(share: float, digits: int = 0) -> str:
    """Never 0% or 100% for a game that is still open."""
    least = 0.01 / 10**digits
    if 0 < share <= least / 2:
        return "<" + percent(least, digits)
    return ">" + percent(1 - least, digits) if 1 - least / 2 <= share < 1 - _ROUNDING else percent(share, digits)


def exactness(exact: bool) -> str:
    return _("exact") if exact else _("estimate")


def _one_stop(text: str) -> str:
    """A quoted shout ends its sentence by itself."""
    return re.sub(r"([!?]\s?»)\.", r"\1", text)


def hint(choice: str, reason: str) -> str:
    return _one_stop(_("{choice}. {reason}", choice=choice, reason=reason))


def in_the_game(choice: str) -> str:
    return _one_stop(_("In the game: {choice}.", choice=choice))


# Nyout.


def _move(state: NyoutState, choice: Action) -> Move | None:
    return next((move for move in state.moves() if move == choice), None)


def nyout_choice(state: NyoutState, choice: Action) -> str:
    if not (move := _move(state, choice)):
        return _("Pass")
    if move.origin == START:
        return _("Enter on {station}", station=move.to)
    if move.side != state.side and move.to == HOME:
        return _("Push the rival from {origin} home", origin=move.origin)
    if move.side != state.side:
        return _("Push the rival from {origin} to {to}", origin=move.origin, to=move.to)
    if move.to == HOME and len(set(state.throws)) > 1:
        return _("Go home from {origin} with the {throw}", origin=move.origin, throw=move.throw)
    if move.to == HOME:
        return _("Go home from {origin}", origin=move.origin)
    return _("Go from {origin} to {to}", origin=move.origin, to=move.to)


def nyout_reason(state: NyoutState, choice: Action, risk: tuple[Fraction, Fraction]) -> str:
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


# Cul-de-Chouette.


def triple() -> str:
    return _("Three dice alike: shout « Sloubi ! » The chances stay hidden with the scores.")


def chouette_choice(state: ChouetteState, choice: Action, names: Sequence[str], school: bool) -> str:
    match choice.verb:
        case "call":
            return _("Shout « {shout} »", shout=chouette.shout(combination(state.dice), school))
        case "sirop":
            return _("Roll the {face} again", face=choice.numbers[0])
        case "guess":
            return _("Guess {face}", face=choice.numbers[0])
        case "raise":
            return _("Raise {name} by 15", name=names[choice.numbers[0]])
    return {Phase.RAISE: _("Throw without raising"), Phase.GUESS: _("Make no guess")}.get(state.phase, _("Pass"))


def _good_faces(state: ChouetteState, sirop: Action) -> list[int]:
    rolling = state.apply(sirop)
    return [face for face in FACES if sirop_succeeds(state.dice, rolling.rolled(face))]


def chouette_reason(state: ChouetteState, choice: Action) -> str:
    match choice.verb:
        case "call" if combination(state.dice) is Combination.CHOUETTE:
            pair = sorted(state.dice)[1]
            return _("The pair of {face} is sure to score {face} × {face} = {points}.", face=pair, points=pair**2)
        case "call":
            return _("Three dice alike score only if you shout.")
        case "sirop":
            faces = _good_faces(state, choice)
            odds = ngettext(
                "Only a {faces} works: {n} chance in 6.",
                "The faces {faces} work: {n} chances in 6.",
                len(faces),
                faces=listed(faces),
            )
            return f"{odds} {_('If it fails, you could be out.')}" if _risks_going_out(state, choice) else odds
        case "guess":
            points = (sum(state.rolled(choice.numbers[0])) + 1) // 2
            return _("A guess is free, and every face is as likely. This one would win you {points}.", points=points)
        case "raise" if state.options.negative == "exclude" and state.scores[state.turn] < RAISE_LOST:
            return _("You are far behind: it could move 15 points to you. But if it fails, losing 5 can put you out.")
        case "raise":
            return _("You are behind: it could move 15 points from your rival to you, and risks only 5.")
    if state.phase is Phase.RAISE:
        return _("You may raise only once, and now is not the best time.")
    if action("call", state.turn) in state.actions():
        return _why_not_call(state)
    sirops = [each for each in state.actions() if each.verb == "sirop"]
    if choice == PASS and sirops:
        fails = 6 - max(len(_good_faces(state, sirop)) for sirop in sirops)
        return _("Even the safest sirop fails {fails} times in 6, and then costs the sum of the dice.", fails=fails)
    return _("The coach finds nothing better.")


def _why_not_call(state: ChouetteState) -> str:
    """A few points can open a raise to a rival, or close one's own."""
    seat = state.turn
    called, passed = state.apply(action("call", seat)), state.apply(PASS)
    if called.phase is not Phase.CHANT and called.actor is not None and passed.actor is not None:
        rivals = [rival for rival in state.still_in if rival != seat]
        if any(seat in _may_raise(called, rival) - _may_raise(passed, rival) for rival in rivals):
            return _("Shouting would score, but then a rival could raise against you.")
        if _may_raise(passed, seat) and not _may_raise(called, seat):
            return _("Shouting would score, but you would no longer be far enough behind to raise.")
    return _("Shouting would score, but here the coach finds that it would not help you win.")


def _may_raise(state: ChouetteState, seat: int) -> set[int]:
    """Against whom, if it were this seat's turn."""
    raises = replace(state, turn=seat, phase=Phase.RAISE).actions()
    return {each.numbers[0] for each in raises if each != PASS}


def _risks_going_out(state: ChouetteState, sirop: Action) -> bool:
    rolling, good = state.apply(sirop), _good_faces(state, sirop)
    worst = max(sum(rolling.rolled(face)) for face in FACES if face not in good)
    stake = worst + RAISE_LOST * (state.rival is not None)
    return state.options.negative == "exclude" and state.scores[state.turn] < stake


# Osselets.


def osselets_choice(state: OsseletsState, choice: Action) -> str:
    if choice == GATHER:
        return _("Gather the bones")
    face = state.bones[choice.numbers[0]]
    if choice.verb == "mother":
        return _("Take a bone showing {face} for the mother", face=face)
    if choice.verb == "turn":
        return _("Turn a bone from {face} to {to}", face=face, to=choice.words[1])
    return ngettext("Pick up a bone", "Sweep {n} bones", len(choice.numbers))


def osselets_reason(state: OsseletsState, choice: Action) -> str:
    if choice == GATHER:
        return _("It costs a toss, but bones that lie together are easier to sweep.")
    if choice.verb == "mother":
        rest = [face for bone, face in enumerate(state.bones) if bone != choice.numbers[0]]
        turns = 4 - (rest.count(state.stage.face) if state.stage.face else len(set(rest)))
        if not turns:
            return _("Then no bone needs turning.")
        return ngettext(
            "The mother needs no turning, so that leaves {n} bone to turn.",
            "The mother needs no turning, so that leaves {n} bones to turn.",
            turns,
        )
    if choice.verb == "turn":
        return _("It must be turned before it can be swept.")
    if len(choice.numbers) == len(state.lying):
        return _("That finishes the stage.")
    return ngettext("It already shows the right face.", "They already show the right face.", len(choice.numbers))


# The review.


def let_go(name: str) -> str:
    return _("{name} could have won from here, and missed it.", name=name)


def shares(name: str, start: float, end: float) -> str:
    return _("{name}: from {start} to {end}", name=name, start=chance(start), end=chance(end))


def cost(name: str, best: float, played: float) -> str:
    return _("{name}: {played} instead of {best}", name=name, played=percent(played, 1), best=percent(best, 1))


def luck(share: float) -> str:
    if abs(share) < 0.05:
        return _("The throws were about even.")
    return _("The throws were kind.") if share > 0 else _("The throws were unkind.")


def choices(share: float) -> str:
    if share > -0.005:
        return _("The choices gave almost nothing away.")
    return _("The choices gave a little away.") if share > -0.1 else _("Better choices would have helped a lot.")


def rivals(share: float) -> str:
    return _("The others' mistakes helped.") if share >= 0.005 else _("The others gave nothing away.")


def hand(share: float, tosses: bool) -> str:
    if abs(share) < 0.05:
        return _("The tosses went as expected.") if tosses else _("The races were about even.")
    if share > 0:
        return _("The tosses went well.") if tosses else _("Quick eyes helped.")
    return _("The tosses went badly.") if tosses else _("The races went badly.")


def verdict(tried: float, played: float, best: float) -> str:
    """How a second try compares with what was played, and with the best."""
    values = {"tried": percent(tried, 1), "played": percent(played, 1), "best": percent(best, 1)}
    if best - tried < SAME:
        return _("That is the best choice! It gives {tried}, and your move in the game gave {played}.", **values)
    if abs(tried - played) < SAME:
        return _("That gives {tried}, the same as in the game. The best choice gives {best}.", **values)
    if tried > played:
        return _("Better! That gives {tried}, up from {played} in the game. The best choice gives {best}.", **values)
    return _("That gives {tried}, less than the {played} in the game. The best choice gives {best}.", **values)
