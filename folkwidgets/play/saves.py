"""A saved game, in a file or in the browser. docs/contribute/formats.md gives the format."""

import json
import reprlib
from dataclasses import dataclass, field
from typing import Any, Generic

from folkwidgets.game_list import Game, game_named, game_of
from folkwidgets.play import files, openings
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import LARGEST_SEED, Match, S
from folkwidgets.play.names import checked_names
from folkwidgets.play.seats import Kind, checked_kinds, checked_manner
from folkwidgets.rules import IllegalAction
from folkwidgets.rules import options as check
from folkwidgets.words import _

FORMAT = 1
LARGEST = files.MEGABYTE
MOST_ACTIONS = 10_000


@dataclass
class Save(Generic[S]):
    match: Match[S]
    names: list[str]
    kinds: list[Kind]
    manner: dict[str, Any]
    table: dict[str, Any] = field(default_factory=dict)
    """What is going on that is no action of the rules: a toss in the air, a second owed."""

    def as_data(self) -> dict[str, Any]:
        match = self.match
        if (opening := openings.opening(match.states[0])) is None:
            if not game_of(match.state).is_listed:
                raise BadFile(_("This game cannot be saved: its start must hold only numbers, texts and tuples."))
            raise BadFile(_("This game was set to the middle of a turn from code, so it cannot be saved."))
        if not all(isinstance(kind, str) for kind in self.kinds):
            raise BadFile(_("A game with a strategy of your own in a seat cannot be saved."))
        if len(match.record) + len(match.undone) > MOST_ACTIONS:
            raise BadFile(_too_long())
        game = game_of(match.state)
        unset = [name for name, each in game.manner.items() if not (each.default or self.manner[name])]
        return {
            "format": FORMAT,
            "game": game.name,
            "options": opening[0],
            "position": opening[1],
            "names": list(self.names),
            "seats": list(self.kinds),
            **{name: value for name, value in self.manner.items() if name not in unset},
            "seed": match.seed,
            "settled": match.settled,
            "table": self.table,
            "undone": list(match.undone),
            "actions": list(match.record),
        }

    def as_bytes(self) -> bytes:
        match = self.match
        played = zip(match.states, match.record, match.states[1:], strict=False)
        # Rules that call `random` themselves would open as another game.
        if not game_of(match.state).is_listed and any(old.apply(action) != new for old, action, new in played):
            raise BadFile(_("This game cannot be saved: its rules use chance outside throws()."))
        return (json.dumps(self.as_data(), ensure_ascii=False, indent=1) + "\n").encode()


def read(data: bytes | str, expected: Game | None = None) -> Save[Any]:
    """A whole, legal game, or BadFile. The `expected` game need not be on the list."""
    files.check_size(len(data), LARGEST)
    not_ours = _("This file is not a saved game.")
    found = files.parsed_json(data, not_ours)
    if "game" not in found:
        raise BadFile(not_ours)
    try:
        if check.whole("format", found.get("format"), 1) > FORMAT:
            raise BadFile(_("This game was saved by a newer version of Folkwidgets. Update to open it."))
        return _checked(expected if expected and expected.name == found["game"] else game_named(found["game"]), found)
    except check.BadOption as error:
        raise BadFile(_("This save has a value that is not allowed, in “{name}”.", name=error.name)) from error


def _checked(game: Game, found: dict[str, Any]) -> Save[Any]:
    options, position = _part(found, "options", dict), _part(found, "position", dict, {})
    try:
        start = openings.opened(game, options, position)
    except check.BadOption:
        raise
    except (TypeError, ValueError) as error:
        raise check.BadOption("position", str(error)) from error
    manner = checked_manner(game, found)
    names = checked_names(found.get("names"), start.players)
    kinds = checked_kinds(found.get("seats"), start.players, manner["mode"])
    match = Match(start, check.whole("seed", found.get("seed"), 0, LARGEST_SEED))
    actions, undone = _part(found, "actions", list), _part(found, "undone", list, [])
    if len(actions) + len(undone) > MOST_ACTIONS:
        raise BadFile(_too_long())
    for count, action in enumerate([*actions, *undone], start=1):
        try:
            match.play(match.state.parse(action if isinstance(action, str) else ""))
        except IllegalAction as error:
            shown = action[:30] if isinstance(action, str) and action.isprintable() else reprlib.repr(action)
            raise BadFile(
                _("Action {number} of this save, “{action}”, is against the rules.", number=count, action=shown)
            ) from error
    match = match.rewound(len(actions))
    match.settled = check.whole("settled", found.get("settled", 0), 0, len(actions))
    return Save(match, names, kinds, manner, _part(found, "table", dict, {}))


def _part(found: dict[str, Any], name: str, kind: type, default: object = None) -> Any:
    if not isinstance(value := found.get(name, default), kind):
        check.refuse(name, f"a {kind.__name__}", value)
    return value


def _too_long() -> str:
    return _("A save holds at most {most} actions, and this game has more.", most=MOST_ACTIONS)
