import gc
import weakref
from random import Random
from typing import Any

import pytest
from matplotlib.backend_bases import MouseButton, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from folkwidgets.drawing import bind
from folkwidgets.games.nyout.board_drawing import centre
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE, State, chouette, nyout, osselets
from folkwidgets.rules.core import Action


class Table:
    """A bound Axes, and a mouse. The bare canvas paints nothing, which keeps whole games quick."""

    def __init__(self, state: State, seed: int = 1) -> None:
        self.figure = Figure()
        self.ax = self.figure.add_subplot()
        self.game: Any = bind(self.ax, state, seed)

    def press(self, x: float, y: float, button: MouseButton = MouseButton.LEFT, dblclick: bool = False) -> None:
        canvas = self.figure.canvas
        event = MouseEvent(
            "button_press_event", canvas, *self.ax.transData.transform((x, y)), button, dblclick=dblclick
        )
        canvas.callbacks.process(event.name, event)

    def spot(self, name: str) -> tuple[float, float]:
        (target,) = [target for target in self.game._targets if target.name == name]
        return target.x, target.y

    def click(self, *names: str) -> None:
        for name in names:
            self.press(*self.spot(name))

    def offers(self, name: str) -> bool:
        return any(target.name == name for target in self.game._targets)

    def words(self) -> list[str]:
        return [text.get_text() for text in self.ax.texts]

    def play(self, action: Any) -> None:
        """Click what a person would, to play that action."""
        before = self.game.state
        if isinstance(action, nyout.Move):
            self.click(f"piece {action.origin}", action)
        elif action.startswith(("turn", "sweep")):
            self.click(*(f"bone {bone}" for bone in action.numbers))
            if self.game.state == before:
                self.click(action)
        elif action.startswith("stop"):
            seat, count = action.numbers
            tens, units = divmod(count - 1, 10)
            self.click(*["count +10"] * tens, *["count +1"] * units, f"stop {seat}")
        else:
            self.click(action)


@pytest.mark.parametrize(
    "start",
    [
        nyout.start(pieces=2),
        nyout.start(players=3, pieces=1),
        nyout.start(players=4, preset="korean", pieces=2),
        chouette.start(players=3, target=70, scores=[20, 45, 30], negative="floor"),
        osselets.start(players=2, goal=4, stages=[2, 3]),
        osselets.start(players=1, stages=[16]),
    ],
    ids=["nyout", "three sides", "korean", "chouette", "osselets", "ritournelle"],
)
def test_a_game_clicked_to_its_end_follows_the_rules_and_the_seed(start: State) -> None:
    table, match, rng = Table(start), Match(start, 1), Random(4)
    while (state := match.state).actor is not None:
        if state.actor is CHANCE:
            action = "throw"
        else:
            action = "done" if "done" in state.actions() and rng.random() < 0.85 else rng.choice(state.actions())
        table.play(action)
        match.play(action)
        assert table.game.state == match.state
    assert "win" in repr(table.game)
    assert repr(table.game) in table.words()
    assert not table.game._targets
    FigureCanvasAgg(table.figure).draw()


@pytest.mark.parametrize("to", ["C", "8"])
def test_a_piece_on_a_junction_goes_the_way_that_is_clicked(to: str) -> None:
    start = nyout.position([["W"], ["start"]]).apply("throw 3")
    table = Table(start)
    table.press(*centre(to))
    assert table.game.state == start
    table.press(*centre("W"))
    table.press(*centre(to))
    assert table.game.state.pieces[0] == [to]


def test_the_player_chooses_which_banked_throw_brings_a_piece_home() -> None:
    start = nyout.position([["19", "3"], ["start", "start"]], preset="korean").apply("throw 4").apply("throw 2")
    for spent, left in ((2, 4), (4, 2)):
        table = Table(start)
        table.click("piece 19", f"19-home:{spent}")
        assert table.game.state.throws == (left,)


def test_the_sticks_show_the_throw() -> None:
    start, seen = nyout.start(preset="korean"), set()
    for seed in range(100):
        (throw,) = Match(start, seed).next_throw().numbers
        if throw not in seen:
            seen.add(throw)
            table = Table(start, seed)
            table.click("throw")
            assert nyout.score(table.game._flats, back_do=True) == throw
    assert {1, 2, 3, 4} <= seen


@pytest.mark.parametrize(("count", "action"), [(23, "stop 1 23"), (61, "timeout")])
def test_the_chant_hides_the_scores_and_its_end(count: int, action: str) -> None:
    start = chouette.start(scores=[23, 37]).apply("dice 3 3 3")
    table = Table(start)
    assert not {"23", "37"} & set(table.words())
    table.click("call 0")
    assert not {"23", "37"} & set(table.words())
    table.play(Action(f"stop 1 {count}"))
    assert table.game.state == start.apply("call 0").apply(action)
    assert str(table.game.state.scores[0]) in table.words()


def test_other_clicks_change_nothing() -> None:
    table = Table(nyout.start())
    sticks = table.spot("throw")
    table.press(*sticks, button=MouseButton.RIGHT)
    table.press(*sticks, dblclick=True)
    table.press(*centre("7"))
    table.press(-500, -500)
    table.figure.canvas.widgetlock(table)
    table.press(*sticks)
    table.figure.canvas.widgetlock.release(table)
    table.game.disconnect()
    table.press(*sticks)
    assert table.game.state == nyout.start()


def test_a_game_lasts_as_long_as_its_figure() -> None:
    table = Table(chouette.start())
    dice, game = table.spot("throw"), weakref.ref(table.game)
    del table.game
    gc.collect()
    table.press(*dice)
    assert game().state != chouette.start()
    del table
    gc.collect()
    assert game() is None


def test_binding_again_replaces_the_game() -> None:
    table = Table(chouette.start())
    first, table.game = table.game, bind(table.ax, osselets.start(), 1)
    table.click("throw")
    assert first.state == chouette.start()
    assert len(table.game.state.bones) == 5


def test_only_a_state_can_be_bound() -> None:
    with pytest.raises(TypeError, match=r"nyout\.start"):
        bind(Figure().add_subplot(), nyout)
