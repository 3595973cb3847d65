"""The coach and the review with no widget, on the plain view and coaching that any game with best play can use."""

import json
import pickle
from dataclasses import replace

import pytest

from folkwidgets.analysis.best import action_chances, best_action
from folkwidgets.game_list import game_named
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import checked_manner
from folkwidgets.rules import nyout
from folkwidgets.widgets import hosts, scene
from folkwidgets.widgets.game.advice import story_of
from folkwidgets.widgets.game.coach import Coach
from folkwidgets.widgets.game.coaching import Coaching
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.review import Review
from folkwidgets.widgets.game.view import View
from folkwidgets.words import percent


@pytest.fixture
def view(monkeypatch):
    monkeypatch.setattr(hosts.host(), "run", lambda job: job.run())
    match = Match(nyout.start(pieces=2), 4)
    controller = Controller(Save(match, ["Al", "Bo"], ["person"] * 2, checked_manner("nyout", {})))
    controller.game = replace(controller.game, coaching=Coaching)
    view = View(controller)
    controller.begin(match)
    return view


def press(node, command):
    dict(scene.commands(node))[command]({})


def text(node):
    return json.dumps(scene.tree(node), ensure_ascii=False)


def play_badly(controller):
    while (state := controller.state).actor is not None:
        chances = action_chances(state) if isinstance(state.actor, int) else {"throw": 0}
        controller.play(min(chances, key=chances.get))


def test_the_coach_alone(view):
    controller, coach = view.controller, Coach(view, on=False)
    controller.play("throw 2")
    coach.consult()
    assert (coach.draw(), view.advice, controller.save().table) == (None, None, {})
    press(coach.switch(), "coach")
    coach.consult()
    assert view.advice.choices == action_chances(controller.state)
    assert percent(view.advice.chance) in text(coach.draw())
    assert view.action_name(best_action(controller.state)) in text(coach.draw())
    assert controller.save().table == {"coach": True}
    controller.replay(0)
    coach.consult()
    assert (coach.draw(), view.advice) == (None, None)


def test_the_review_alone(view):
    controller, review = view.controller, Review(view, Coach(view, on=False))
    play_badly(controller)
    record = controller.match.record[:]
    assert review.draw() is None
    press(review.button(), "review")
    press(review.draw(), "reviewing")
    press(review.draw(), "retry 1")
    slip = review.retrying
    assert [controller.may(seat) for seat in (0, 1)] == [seat == slip.advice.state.actor for seat in (0, 1)]
    controller.play(slip.advice.best)
    assert not controller.may(controller.state.turn)
    assert "That is the best choice!" in text(review.draw())
    press(review.draw(), "branch")
    assert review.branched
    assert controller.may(controller.state.turn)
    press(review.menu_item(), "review")
    press(review.draw(), "live")
    assert (review.draw(), review.branched, controller.match.record) == (None, False, record)


@pytest.mark.parametrize("leave", [Controller.end_replay, Controller.undo, Controller.begin_again])
def test_a_second_try_ends_whoever_ends_the_replay(view, leave):
    controller, review = view.controller, Review(view, Coach(view, on=False))
    play_badly(controller)
    press(review.button(), "review")
    press(review.draw(), "reviewing")
    press(review.draw(), "retry 1")
    leave(controller)
    assert review.draw() is None
    assert controller.may(0)
    assert controller.may(1)


@pytest.mark.parametrize(
    ("name", "options", "action"),
    [("nyout", {"pieces": 1}, "throw 2"), ("chouette", {"target": 20}, "dice 1 3 6"), ("osselets", {}, "throw")],
)
def test_the_long_work_can_go_to_another_worker(name, options, action):
    def sent(data):
        return pickle.loads(pickle.dumps(data))

    game = game_named(name)
    match, advise = Match(game.start(**options), 1), game.coaching.advise
    match.play(action)
    assert sent(sent(advise)(sent(match.state), 0, True)) == advise(match.state, 0, True)
    match.play(match.state.actions()[-1])
    request = match.states, match.record, [0], advise
    assert sent(story_of(*sent(request))) == story_of(*request)
