"""Any Nyout position as a short code for a link. docs/play/puzzles.md gives the format."""

import re
import zlib
from dataclasses import replace
from fractions import Fraction
from itertools import product

from folkwidgets.play.files import BadFile
from folkwidgets.rules import nyout
from folkwidgets.rules.nyout import BACK_DO, NyoutState, Options
from folkwidgets.rules.stations import HOME, START, STATIONS
from folkwidgets.words import _

FORMAT = 1
WISH = "p="
LONGEST = 2000

_LETTERS = dict(zip((START, *STATIONS, HOME), "0123456789abcdefghijklmnopqrstu", strict=True))
_PLACES = {letter: place for place, letter in _LETTERS.items()}
_WAYS_IN: list[tuple[str, ...]] = list(product(("S2", "W2"), ("14", "E1"), ("19", "N1")))
_USUAL_RULES = "22001001x2"
_BODY = re.compile(r"\d-([0-9a-u]{2,12})-([0-3])([0-7])([tm])([0-5]*)(?:-([2-4][1-4][01]{5}\d+x[1-9]\d*))?", re.ASCII)


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')) & 0xFFFF:04x}"


def _rules(options: Options) -> str:
    forced, passes = options.shortcuts == "forced", options.finish == "pass"
    flags = "".join(str(int(flag)) for flag in (forced, passes, options.move_opponent, options.bank, options.back_do))
    return f"{options.players}{options.stack}{flags}{options.flat.numerator}x{options.flat.denominator}"


def code_of(state: NyoutState) -> str:
    places = "".join(_LETTERS[place] for side in state.places for place in side)
    throws = "".join(str(max(throw, 0)) for throw in state.throws)
    turn = f"{state.turn}{_WAYS_IN.index(state.ways_in)}{'t' if state.to_throw else 'm'}{throws}"
    rules = _rules(state.options)
    body = f"{FORMAT}-{places}-{turn}" + ("" if rules == _USUAL_RULES else f"-{rules}")
    return f"{body}-{_check(body)}"


def position_in(code: str) -> NyoutState:
    """Or BadFile. Capitals, and the punctuation that a message leaves after a link, do no harm."""
    damaged = _("This link is damaged or cut short. Ask for it again, and copy all of it.")
    body, _dash, check = re.split(r"[^0-9a-z-]", code[:LONGEST].lower(), maxsplit=1)[0].rpartition("-")
    if not body or check != _check(body):
        raise BadFile(damaged)
    if body.partition("-")[0] != str(FORMAT):
        raise BadFile(_("This link was made by a newer version of Folkwidgets."))
    try:
        return _position(body)
    except ValueError as error:
        raise BadFile(damaged) from error


def _position(body: str) -> NyoutState:
    if not (found := _BODY.fullmatch(body)):
        raise ValueError("Not a position's code.")
    letters, turn, ways, phase, held, rules = found.groups(_USUAL_RULES)
    players, stack, forced, passes, pushing, bank, back_do = map(int, rules[:7])
    size = max(len(letters) // (3 if players == 3 else 2), 1)
    centre, east, north = _WAYS_IN[int(ways)]
    state = nyout.position(
        [[_PLACES[letter] for letter in letters[first : first + size]] for first in range(0, len(letters), size)],
        int(turn),
        centre[0],
        east,
        north,
        players=players,
        stack=stack,
        shortcuts="forced" if forced else "optional",
        finish="pass" if passes else "reach",
        move_opponent=bool(pushing),
        bank=bool(bank),
        back_do=bool(back_do),
        flat=Fraction(rules[7:].replace("x", "/")),
    )
    throws, to_throw = tuple(sorted(int(digit) or BACK_DO for digit in held)), phase == "t"
    if (BACK_DO in throws and not back_do) or not (throws or to_throw) or (len(throws) + to_throw > 1 and not bank):
        raise ValueError("These rules cannot leave those throws in hand.")
    return replace(state, throws=throws, to_throw=to_throw)
