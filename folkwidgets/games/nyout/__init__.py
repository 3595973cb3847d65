"""Nyout, Korea's race game."""

from typing import Any

from folkwidgets.game_list import Drawing, Game, Printout, Setting
from folkwidgets.rules import nyout
from folkwidgets.rules.options import flag, one_of
from folkwidgets.words import _


def _position(state: nyout.NyoutState) -> dict[str, Any]:
    centre, east, north = state.ways_in
    ways = {"centre_from": centre[0], "east_from": east, "north_from": north}
    return {"pieces": state.pieces, "turn": state.turn, **ways}


def _why_endless(state: nyout.NyoutState) -> str:
    if len(state.throws) > 1000:
        return "With bank, flat is so near 0 or 1 that nearly every throw earns another, and no piece moves."
    return ""


GAME = Game(
    name="nyout",
    package=__name__,
    title="Nyout",
    idea=lambda: _(
        "Throw four sticks and race your pieces round the board. "
        "Take a shortcut, tie two together, or send a rival back to the start."
    ),
    order=1,
    state=nyout.NyoutState,
    start=nyout.start,
    position=_position,
    restore=nyout.position,
    sides=lambda state: state.options.sides,
    scores=lambda state: [places.count("home") for places in state.places],
    manner={
        "board": Setting(None, lambda name, value: None if value is None else one_of(name, value, ("round", "square"))),
        "station_names": Setting(False, flag),
    },
    players=".players",
    why_endless=_why_endless,
    best=".best",
    view=".view:NyoutView",
    coaching=".coaching:NyoutCoaching",
    guide=".guide:steps",
    live=".live:NyoutScene",
    sprites=[f"stick-{side}{mark}" for mark in ("", "-marked") for side in ("flat", "round")],
    drawings={
        "board": Drawing(".board_drawing:board", detail=20, centred=False),
        "board-square": Drawing(".board_drawing:square_board", detail=20, centred=False),
    },
    cover=".cover:paint",
    printouts={"board": Printout(lambda: _("Nyout board"), ".sheets:board")},
)
