"""Osselets, Haitian knucklebones."""

from folkwidgets.game_list import Drawing, Game, Printout
from folkwidgets.rules import osselets
from folkwidgets.words import _

GAME = Game(
    name="osselets",
    package=__name__,
    title=lambda: _("Osselets"),
    idea=lambda: _(
        "Toss one knucklebone, the mother. While she is in the air, turn or sweep up the others. Then catch her."
    ),
    order=3,
    state=osselets.OsseletsState,
    start=osselets.start,
    position=lambda state: {"stages": list(state.stages), "turn": state.turn},
    scores=lambda state: state.stages,
    players=".players",
    timed=".skill:toss",
    best=".best",
    view=".view:OsseletsView",
    coaching=".coaching:OsseletsCoaching",
    guide=".guide:steps",
    live=".live:OsseletsScene",
    sprites=[f"bone-{face}" for face in osselets.FACES],
    drawings={
        "hand-open": Drawing(".hand_drawing:hand", arguments=(False,)),
        "hand-closed": Drawing(".hand_drawing:hand", arguments=(True,)),
    },
    cover=".cover:paint",
    printouts={"ladder": Printout(lambda: _("Osselets ladder"), ".sheets:ladder")},
)
