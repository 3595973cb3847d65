"""What holds for all three whole games."""

import io
from random import Random

import ipywidgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkwidgets import Chouette, Nyout, NyoutBoard, Osselets
from folkwidgets.rules import IllegalAction, chouette, nyout
from tests.widgets.screen import Screen, act, children

GAMES = [Nyout, Chouette, Osselets]
NAME = "<b>Zoé</b> $5$ 윷 {0}"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Nyout, {"players": 2}),
        (Nyout, {"players": 3, "pieces": 2, "finish": "pass"}),
        (Nyout, {"players": 4, "stack": 4}),
        (Chouette, {"players": 2, "negative": "floor"}),
        (Chouette, {"players": 4, "target": 60, "scores": [10, 50, 20, 45]}),
        (Chouette, {"players": 8, "negative": "floor", "scores": [85, 60] * 4}),
        (Osselets, {"players": 1}),
        (Osselets, {"players": 8, "goal": 2, "tries": 1}),
    ],
)
def test_clicking_what_is_offered_ends_the_game_in_messages_under_2_kb(game, options):
    screen, rng, sizes = Screen(game(seed=5, **options)), Random(1), []
    while screen.widget.state.actor is not None:
        sizes.append(act(screen, rng))
        assert len(sizes) < 3000
        assert "Player" in screen.text("say")
    assert max(sizes) < 2000
    assert "Player" in screen.text("result")
    first = screen.widget._controller.match
    screen.click("again")
    assert screen.widget.state == first.states[0]
    assert screen.widget._controller.match.seed != first.seed


@pytest.mark.parametrize("game", GAMES)
def test_the_set_up_starts_a_game_with_the_names_as_typed(game):
    screen = Screen(game())
    assert "throw" not in screen.offered
    screen.click("draft", form={"players": "3", "name-0": NAME})
    assert len(screen.find("seat-name")) == 3
    screen.click("start", form={"name-1": "Bo\ud800\x00"})
    assert screen.widget.state.players == 3
    assert NAME in screen.text("say")
    assert "Bo " in screen.text() + " "
    assert NAME in repr(screen.widget)


def test_the_set_up_suggests_the_floor_and_a_short_game():
    for game, option, suggested in [(Chouette(), "negative", "floor"), (Osselets(), "goal", 4)]:
        Screen(game).click("start")
        assert getattr(game.state.options, option) == suggested


@pytest.mark.parametrize("game", GAMES)
def test_every_answer_in_the_set_up_reaches_the_game(game):
    for question in game()._view.questions():
        for value in [question.answers[-1]] if isinstance(question.answers, range) else dict(question.answers):
            screen = Screen(game())
            screen.click("start", form={question.name: str(value)})
            assert not screen.find("setup")
            assert value is None or value in (
                screen.widget._view.drafted()[question.name],
                getattr(screen.widget.state.options, question.name, None),
            )


def test_a_target_out_of_range_is_refused_in_words():
    screen = Screen(Chouette())
    screen.click("start", form={"target": "7"})
    assert screen.text("problem") == "Points to win: type a whole number from 20 to 203."


def test_looking_at_the_set_up_loses_nothing():
    screen = Screen(Nyout(flat="11/20", seed=1))
    screen.click("throw")
    state = screen.widget.state
    screen.click("setup")
    assert "11/20" in screen.text("setup")
    screen.click("draft", form={"players": "4"})
    screen.click("back")
    assert screen.widget.state is state


@pytest.mark.parametrize("game", GAMES)
def test_a_doubled_late_or_unoffered_click_changes_nothing(game):
    screen = Screen(game(seed=1))
    chosen_throw = screen.widget.state.actions()[-1]
    screen.send(chosen_throw)
    assert screen.widget._controller.match.record == []
    click = {"action": "throw", "move": screen.move}
    screen.post(click)
    state, sent = screen.widget.state, len(screen.sent)
    screen.post(click)
    for action in screen.offered:
        screen.post({**click, "action": action})
    assert screen.widget.state is state
    assert len(screen.sent) == sent


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "0", "9", "gather", "shout 0 sloubi", "shout 9 x"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["players", "name-0", "target"]), inner)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(
    st.integers(0, 30),
    st.dictionaries(st.sampled_from(["calls", "now", "closed", "touched", "caught", "mark", "form"]), junk),
    junk,
)
def test_nothing_a_browser_sends_breaks_a_game(game, steps, extras, anything):
    screen, rng = Screen(game(players=3, seed=steps)), Random(steps)
    for _ in range(steps):
        if screen.widget.state.actor is not None:
            act(screen, rng)
    screen.post(anything)
    screen.post({"action": anything, "move": anything})
    for _ in range(3):
        screen.send(rng.choice(screen.offered), **extras)
    match = screen.widget._controller.match
    state = match.states[0]
    for action in match.record:
        state = state.apply(action)
    assert state == screen.widget.state
    screen.widget.close()


def test_a_browser_cannot_set_a_trait_or_read_the_state():
    game = Nyout(seed=123456789)
    shown = game.get_state()
    game.set_state({"_scene": "{}", "_sprites": {}, "_esm": "", "state": 1})
    assert game.get_state() == shown
    assert "state" not in shown
    assert "123456789" not in shown["_scene"]


def test_a_failing_callback_is_shown_and_logged(caplog):
    screen = Screen(Nyout(seed=1))
    screen.widget.observe(lambda _change: 1 / 0, "state")
    screen.post({"action": "throw", "move": 0})
    assert "Something went wrong" in screen.text("error")
    assert "ZeroDivisionError" in caplog.text


def test_a_page_that_missed_a_patch_gets_the_whole_scene():
    screen = Screen(Nyout(seed=1))
    screen.post({"action": "resend", "edition": 0})
    assert screen.sent == []
    screen.click("throw")
    screen.post({"action": "resend", "edition": 0})
    assert screen.sent[-1].startswith(b'{"scene"')


def test_a_game_is_played_observed_and_set_from_code():
    game, seen = Nyout(players=2, seed=1), []
    game.observe(lambda change: seen.append(change.new), "state")
    game.play("throw 3")
    assert seen == [nyout.start().apply("throw 3")]
    with pytest.raises(IllegalAction, match="Legal now: start-3"):
        game.play("start-4")
    game.state = nyout.start(players=3)
    assert repr(game).count("Player") == 4
    with pytest.raises(ValueError, match="same game"):
        game.state = chouette.start()


@pytest.mark.parametrize("game", [*GAMES, NyoutBoard])
def test_a_game_is_an_ordinary_widget_with_a_figure(game):
    widget = game(seed=1, layout={"width": "400px"})
    assert ipywidgets.VBox([widget]).children[0].layout.width == "400px"
    for _ in range(2):
        picture = io.StringIO()
        widget.figure.savefig(picture, format="svg")
        assert "<svg" in picture.getvalue()
        if widget.state.actor == "chance":
            widget.play("throw")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"names": "Zoé"}, "names"),
        ({"names": ["a" * 31, "b"]}, "30"),
        ({"seed": "x"}, "seed"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Nyout(**arguments)


def test_the_log_keeps_everything_and_shows_its_end():
    screen, rng = Screen(Nyout(seed=3)), Random(3)
    while len(screen.widget._controller.match.record) < 60:
        act(screen, rng)
    assert len(children(screen.find("log")[0]["_0"])) == 40
    screen.click("earlier")
    assert len(children(screen.find("log")[0]["_0"])) == 60
