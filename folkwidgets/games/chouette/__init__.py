"""Cul-de-Chouette, the French dice game."""

from functools import partial

from folkwidgets.game_list import Game, Printout, Setting
from folkwidgets.rules import chouette
from folkwidgets.rules.options import one_of, seconds
from folkwidgets.words import _

GAME = Game(
    name="chouette",
    package=__name__,
    title=lambda: _("Cul-de-Chouette"),
    school_title="La Chouette",
    idea=lambda: _("Three dice and quick eyes. A combination scores only if somebody notices it and shouts in time."),
    order=2,
    state=chouette.ChouetteState,
    start=chouette.start,
    position=lambda state: {"scores": list(state.scores), "turn": state.turn},
    scores=lambda state: state.scores,
    manner={
        "window": Setting(3, seconds),
        "pace": Setting(0.6, seconds),
        "wording": Setting("game", partial(one_of, choices=("game", "school"))),
    },
    players=".players",
    timed=".reflexes:race_or_chant",
    attempt=".reflexes:attempt",
    best=".best",
    view=".view:ChouetteView",
    coaching=".coaching:ChouetteCoaching",
    guide=".guide:steps",
    live=".live:ChouetteScene",
    sprites=[f"die-{face}" for face in (*chouette.FACES, "blank")],
    cover=".cover:paint",
    printouts={"score-sheet": Printout(lambda: _("La Chouette score sheet"), ".sheets:score_sheet")},
)
