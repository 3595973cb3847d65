"""Sentences for Nyout."""

from collections.abc import Callable, Sequence

from folkwidgets.rules.bank import counted
from folkwidgets.rules.core import Action
from folkwidgets.rules.nyout import BACK_DO, Move, NyoutState
from folkwidgets.rules.stations import HOME, RING, START
from folkwidgets.words.language import You, _, listed, ngettext, pgettext
from folkwidgets.words.throws import korean_name

_MOST_LISTED = 6
_HANGUL = {BACK_DO: "빽도", 1: "도", 2: "개", 3: "걸", 4: "윷", 5: "모"}


def side_names(state: NyoutState, names: Sequence[str]) -> list[str]:
    sides = len(state.places)
    return [listed(names[side::sides]) for side in range(sides)]


def _owners(state: NyoutState, names: Sequence[str]) -> list[str]:
    """Whose each side's pieces are. Those of a team with "You" in it are yours."""
    teams, sides = side_names(state, names), len(state.places)
    return [next((name for name in names[n::sides] if isinstance(name, You)), team) for n, team in enumerate(teams)]


def throw_name(throw: int) -> str:
    if throw == BACK_DO:
        return _("back-do")
    return pgettext("what a sentence calls the throws of 1 to 5", "1 2 3 4 5").split()[throw - 1]


def in_hangul(throw: int) -> str:
    """With its sound, for those who do not read Korean."""
    return " ".join(dict.fromkeys([_HANGUL[throw], korean_name(throw)]))


def held(state: NyoutState, name: Callable[[int], str] = throw_name) -> list[str]:
    """The throws in hand: each by its name, or with a count when there are many."""
    if len(state.throws) <= _MOST_LISTED:
        return [name(throw) for throw in state.throws]
    return [name(throw) + (f" (×{count})" if count > 1 else "") for throw, count in counted(state.throws).items()]


def _throws(state: NyoutState) -> str:
    return listed(held(state))


def whose_turn(state: NyoutState, names: Sequence[str]) -> str:
    if state.winner is not None:
        winners = side_names(state, names)[state.winner]
        return ngettext("{name} wins!", "{name} win!", state.players // len(state.places), name=winners)
    if state.to_throw and state.throws:
        return _("{name} to throw again, keeping {throws}", name=names[state.turn], throws=_throws(state))
    if state.to_throw:
        return _("{name} to throw", name=names[state.turn])
    return _("{name} to move by {throws}", name=names[state.turn], throws=_throws(state))


def station(state: NyoutState, names: Sequence[str], place: str) -> str:
    """A station and what stands on it."""
    if place == HOME:
        return _("Home")
    if place == START:
        return ngettext("Start: {n} piece waiting", "Start: {n} pieces waiting", state.places[state.side].count(START))
    for owner, places in zip(_owners(state, names), state.places, strict=True):
        if place in places:
            return ngettext(
                "{station}: {owner}’s piece",
                "{station}: {n} of {owner}’s pieces, tied",
                places.count(place),
                station=place,
                owner=owner,
            )
    return _("{station}: empty", station=place)


def home(state: NyoutState, side: int) -> str:
    return _("{count} of {all} home", count=state.places[side].count(HOME), all=state.options.pieces)


def offer(move: Move) -> str:
    """A move that could be played."""
    if move.to == HOME:
        return _("Go home with the {throw}", throw=throw_name(move.throw))
    if move.origin == START:
        said = _("Enter on {station}", station=move.to)
    elif move.throw == BACK_DO:
        said = _("Step back to {station}", station=move.to)
    elif move.path[0] in RING:
        said = _("Go to {station} by the ring", station=move.to)
    else:
        said = _("Go to {station} by the cross", station=move.to)
    return _("{move}, and capture", move=said) if move.captures else said


def told(before: NyoutState, action: Action, after: NyoutState, names: Sequence[str], named: bool = True) -> list[str]:
    """`named` is whether the stations' names are on show."""
    name = names[before.turn]
    if action.verb == "throw":
        said = [_("{name} throws {throw}.", name=name, throw=throw_name(action.numbers[0]))]
    elif isinstance(action, Move):
        said = [_moved(before, action, names, named), *_met(before, action, names)]
    else:
        return [_("{name} has no piece to step back, and passes.", name=name)]
    if after.winner is None and after.to_throw and after.turn == before.turn:
        said.append(_("That earns another throw."))
    return [" ".join(said)]


def _moved(state: NyoutState, move: Move, names: Sequence[str], named: bool) -> str:
    name = names[state.turn]
    if move.origin == START:
        if not named:
            return _("{name} enters a piece.", name=name)
        return _("{name} enters a piece on {station}.", name=name, station=move.to)
    if move.side == state.side:
        pieces = ngettext("a piece", "{n} tied pieces", move.carried)
    else:
        owner = _owners(state, names)[move.side]
        pieces = ngettext("{owner}’s piece", "{n} of {owner}’s pieces", move.carried, owner=owner)
    if not named:
        return _moved_plainly(move, name, pieces)
    if move.to == HOME:
        return _("{name} brings {pieces} home from {origin}.", name=name, pieces=pieces, origin=move.origin)
    if move.throw == BACK_DO:
        return _(
            "{name} steps {pieces} back from {origin} to {to}.",
            name=name,
            pieces=pieces,
            origin=move.origin,
            to=move.to,
        )
    return _("{name} moves {pieces} from {origin} to {to}.", name=name, pieces=pieces, origin=move.origin, to=move.to)


def _moved_plainly(move: Move, name: str, pieces: str) -> str:
    if move.to == HOME:
        return _("{name} brings {pieces} home.", name=name, pieces=pieces)
    if move.throw == BACK_DO:
        return _("{name} steps {pieces} back.", name=name, pieces=pieces)
    return _("{name} moves {pieces} on by {throw}.", name=name, pieces=pieces, throw=throw_name(move.throw))


def _met(state: NyoutState, move: Move, names: Sequence[str]) -> list[str]:
    for side, owner in enumerate(_owners(state, names)):
        if move.to != HOME and move.to in state.places[side]:
            if side == move.side:
                return [_("The pieces there are now tied.")]
            return [
                ngettext(
                    "{owner}’s piece is captured!", "{n} of {owner}’s pieces are captured!", move.captures, owner=owner
                )
            ]
    return []


def described(state: NyoutState, names: Sequence[str]) -> str:
    """The whole position."""
    place_names = {START: _("start"), HOME: _("home")}
    sides = [
        _("{owner}: {places}.", owner=owner, places=", ".join(place_names.get(place, place) for place in places))
        for owner, places in zip(side_names(state, names), state.places, strict=True)
    ]
    turn = whose_turn(state, names)
    return " ".join([turn if state.actor is None else f"{turn}.", *sides])
