"""The parts of a game's screen: each works alone, and together they give a new game a whole widget."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from importlib import import_module
from pkgutil import walk_packages
from random import Random

import pytest

import folkwidgets
from folkwidgets import game_list
from folkwidgets.game_list import game_of
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import checked_manner
from folkwidgets.rules import CHANCE, IllegalAction, State, nyout
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action, action
from folkwidgets.widgets import elements
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.record import LocalRecord
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.game.widget import GameWidget
from folkwidgets.widgets.scene import el
from folkwidgets.widgets.widget import Widget
from tests.widgets.screen import Screen, act


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_no_widget_has_more_than_four_of_our_classes():
    for layer in ("widgets", "games", "lessons", "teacher"):
        for module in walk_packages(import_module(f"folkwidgets.{layer}").__path__, f"folkwidgets.{layer}."):
            import_module(module.name)
    widgets = descendants(Widget)
    assert {folkwidgets.Nyout, folkwidgets.Chouette, folkwidgets.Osselets} < widgets
    for widget in widgets:
        # By name, since traitlets makes a subclass of the same name for each widget that gains a trait.
        ours = {
            (each.__module__, each.__name__) for each in widget.__mro__ if each.__module__.startswith("folkwidgets.")
        }
        assert len(ours) <= 4, ours


def controller_of(start, kinds=("person", "person")):
    save = Save(Match(start, 1), ["Léa", ""], list(kinds), checked_manner(game_of(start), {}))
    controller = Controller(save)
    controller.begin(save.match)
    return controller


def test_a_controller_plays_undoes_replays_and_saves_with_no_view_or_widget():
    controller = controller_of(nyout.start(), ["person", "steady"])
    assert controller.names == ["Léa", "Computer"]
    for each in ("throw 3", "start-3", "throw 2"):
        controller.play(each)
    with pytest.raises(IllegalAction):
        controller.play("throw 2")
    assert controller.flow.computer_is_next()
    controller.flow.computer_acts()
    record = list(controller.match.record)
    assert controller.log.lines == record
    assert len(record) == 4

    assert controller.undo()
    assert controller.match.record == ["throw 3"]
    assert controller.redo()
    assert controller.match.record == record

    controller.replay(1)
    assert controller.state == nyout.start().apply("throw 3")
    assert not controller.may(0)
    other = controller_of(nyout.start(players=2, pieces=1))
    other.open(controller.save().as_bytes())
    controller.end_replay()
    assert (other.state, other.kinds, other.match.record) == (controller.state, ["person", "steady"], record)
    with pytest.raises(BadFile):
        other.open(b"{}")
    assert other.match.record == record


def test_a_controller_plays_only_what_its_record_takes_up():
    class Refusing(LocalRecord):
        def write(self, action):
            offered.append(action)

    controller, offered = controller_of(nyout.start()), []
    controller.record = Refusing(controller)
    controller.play("throw")
    assert (offered, controller.match.record) == ([controller.match.next_throw()], [])


@dataclass(frozen=True)
class Options:
    players: int
    target: int


@dataclass(frozen=True)
class Pig(State):
    """Throw until you hold. A 1 loses the turn's points."""

    options: Options
    scores: tuple[int, ...]
    turn: int = 0
    points: int = 0
    choosing: bool = False

    @property
    def players(self):
        return self.options.players

    @property
    def winner(self):
        return next((seat for seat, score in enumerate(self.scores) if score >= self.options.target), None)

    @property
    def actor(self):
        return None if self.winner is not None else self.turn if self.choosing else CHANCE

    def actions(self):
        if self.actor is None:
            return ()
        return (Action("hold"), Action("risk")) if self.choosing else tuple(self._chances())

    def _chances(self):
        return {action("die", face): Fraction(1, 6) for face in range(1, 7)}

    def _after(self, played):
        if played == "risk":
            return replace(self, choosing=False)
        if played not in ("hold", "die 1"):
            return replace(self, points=self.points + played.numbers[0], choosing=True)
        scores = list(self.scores)
        scores[self.turn] += self.points if played == "hold" else 0
        return Pig(self.options, tuple(scores), (self.turn + 1) % self.players)


def start(players=2, target=20):
    return Pig(Options(check.whole("players", players, 2, 5), target), (0,) * players)


class PigView(View):
    def scene(self):
        thrown = [each.numbers[0] for each in self.controller.match.record if each.verb == "die"]
        return el(".thrown", el(".thing", elements.die(thrown[-1] if thrown else 1, 0, len(thrown))))

    def score(self, side):
        return str(self.controller.state.scores[side])


def list_pig(monkeypatch, view=PigView, start=start):
    entry = {"name": "pig", "package": "tests", "title": "Pig", "idea": "Stop in time.", "sprites": elements.DICE}
    game = game_list.Game(state=Pig, start=start, view=view, **entry)
    monkeypatch.setattr(game_list, "_installed", lambda: [game])
    monkeypatch.setattr(game_list, "_by_state", {})
    return game


@pytest.mark.parametrize("view", [PigView, None])
def test_a_listed_game_has_a_whole_widget(monkeypatch, view):
    game = list_pig(monkeypatch, view)
    screen = Screen(GameWidget(game, remember=True)).recall()
    assert "Pig Stop in time. Players 2 3 4 5" in screen.text()
    assert "Steady computer" in screen.text()
    assert "Strongest" not in screen.text()
    screen.click("start", form={"players": "3", "name-0": "Léa", "kind-1": "steady", "kind-2": "strongest"})
    assert screen.kept["seats"] == ["person", "steady", "person"]

    screen.widget.play("die 4")
    screen.click("hold")
    screen.click("undo")
    assert (screen.widget.state.points, screen.widget.state.turn) == (4, 0)
    screen.click("redo")
    rng = Random(1)
    while screen.widget.state.actor is not None:
        assert "coach" not in screen.offered
        act(screen, rng)
    end = screen.widget.state
    assert f"{['Léa', 'Computer', 'Player 3'][end.winner]} wins!" in screen.text("result")
    assert "review" not in screen.offered

    screen.click("replay")
    assert screen.widget.state == start(3)
    screen.click("live")
    screen.click("save")
    (saved,) = screen.files.values()
    assert json.loads(saved) == screen.kept
    assert Screen(GameWidget("pig", remember=True)).recall(screen.kept).widget.state == end
    screen.click("again")
    assert screen.widget.state == start(3)


@pytest.mark.parametrize("asked", [{"coach": True}, {"seats": ["person", "strongest"]}])
def test_a_game_with_no_best_play_says_so(monkeypatch, asked):
    with pytest.raises(ValueError, match="Pig has no"):
        GameWidget(list_pig(monkeypatch), **asked)


def test_a_game_for_a_fixed_number_of_players_needs_no_such_option(monkeypatch):
    @dataclass(frozen=True)
    class ForTwo:
        target: int

    monkeypatch.setattr(Pig, "players", 2)
    game = list_pig(monkeypatch, start=lambda target=20: Pig(ForTwo(target), (0, 0)))
    screen = Screen(GameWidget(game, names=["Léa", "Tom"], setup=True))
    screen.click("against")
    screen.click("throw")
    assert screen.text("scoreboard") == "Léa 0 Computer 0"
