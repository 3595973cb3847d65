"""Who sits at a game, and the manner in which it is played. Neither is a rule."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from folkwidgets.analysis.players import LEVELS, Strategy, as_strategy
from folkwidgets.game_list import Game, game_named
from folkwidgets.rules import options as check

PERSON = "person"
KINDS = (PERSON, *LEVELS)
Kind: TypeAlias = str | Strategy

SCREEN, REFEREE = "screen", "referee"
UNTIMED = "untimed"
SLOWNESS = {"normal": 1.0, "slow": 1.8, UNTIMED: 1.8}
"""How much longer everything takes. With no clock for people, it is the computer's pace that is slow."""


def checked_kinds(seats: Sequence[Kind] | None, players: int, mode: str) -> list[Kind]:
    if seats is None:
        return [PERSON] * players
    if not check.is_list(seats) or len(seats) != players:
        check.refuse("seats", f"a list of {players} kinds of player, one for each seat", seats)
    given = map(as_strategy, seats)
    kinds = [kind if hasattr(kind, "choose") else check.one_of("each of seats", kind, KINDS) for kind in given]
    if mode == REFEREE and any(kind != PERSON for kind in kinds):
        check.refuse("seats", "all 'person' in referee mode, where people throw real objects", seats)
    return kinds


def checked_manner(game: Game | str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that change only how a game is shown and timed."""
    return {
        "mode": check.one_of("mode", given.get("mode", SCREEN), (SCREEN, REFEREE)),
        "timing": check.one_of("timing", given.get("timing", "normal"), SLOWNESS),
        **{name: each.check(name, given.get(name, each.default)) for name, each in game_named(game).manner.items()},
    }
