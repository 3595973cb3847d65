"""What best play answers in any game, and the review that is built on it."""

import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from folkwidgets.analysis import action_chances, best_action, player, win_chances
from folkwidgets.analysis.reviewing import review
from folkwidgets.rules import IllegalAction, chouette, nyout, osselets

ROOT = Path(__file__).parents[2]
STARTS = {
    "solved nyout": nyout.start(pieces=2),
    "nyout": nyout.start(players=3, pieces=2),
    "solved partners": nyout.start(players=4, pieces=2),
    "solved chouette": chouette.start(target=52, negative="floor"),
    "chouette": chouette.start(players=3, negative="floor"),
    "osselets": osselets.start(goal=3),
}


def game(start, choose=None):
    rng, states, actions = Random(2), [start], []
    while (state := states[-1]).actor is not None and len(actions) < 60:
        actions.append(choose(state) if choose and isinstance(state.actor, int) else rng.choice(state.actions()))
        states.append(state.apply(actions[-1]))
    return states, actions


@pytest.mark.parametrize("name", STARTS)
def test_luck_choices_and_hand_add_up_and_mistakes_are_real(name):
    states, actions = game(STARTS[name])
    seen = review(states[0], actions)
    assert (len(seen.chances), seen.exact, seen.complete) == (len(states), name.startswith("solved"), True)
    for side, parts in enumerate(zip(seen.luck, seen.choices, seen.hand, strict=True)):
        assert sum(parts) == pytest.approx(seen.chances[-1][side] - seen.chances[0][side])
    assert sum(seen.choices) == pytest.approx(0)
    assert any(seen.hand) == ("chouette" in name or name == "osselets")
    worst = seen.costliest()
    assert 0 < len(worst) <= 3
    assert [each.loss for each in worst] == sorted((each.loss for each in seen.mistakes), reverse=True)[:3]
    for index, seat, played, best, loss in worst:
        chances = action_chances(states[index])
        assert (seat, played, best) == (states[index].actor, actions[index], best_action(states[index]))
        assert loss == pytest.approx(chances[best] - chances[played])
    assert seen.costliest([1], 100) == [each for each in seen.costliest(None, 100) if each.seat == 1]


@pytest.mark.parametrize("name", STARTS)
def test_the_strongest_player_loses_nothing_by_its_choices(name):
    seen = review(STARTS[name], game(STARTS[name], player("strongest").choose)[1])
    assert "choices" in seen.causes
    assert (seen.costliest(), any(seen.choices)) == ([], False)


def test_each_step_goes_to_its_own_cause():
    seen = review(STARTS["solved chouette"], ["dice 6 6 1", "pass", "dice 1 2 3", "call 1"])
    first = [chances[0] for chances in seen.chances]
    assert seen.causes == ("luck", "choices", "luck", "hand")
    assert seen.luck[0] == pytest.approx(first[1] - first[0] + first[3] - first[2])
    assert seen.choices[0] == pytest.approx(first[2] - first[1])
    assert seen.hand[0] == pytest.approx(first[4] - first[3])
    assert seen.costliest(0) == [(1, 0, "pass", "call 0", pytest.approx(first[1] - first[2]))]


def test_a_review_reports_its_progress_and_can_be_stopped():
    start, heard = STARTS["osselets"], []
    actions = game(start)[1]
    seen = review(start, actions, lambda *done: heard.append(done), lambda: len(heard) == 2)
    assert heard == [(1, len(actions)), (2, len(actions))]
    assert (len(seen.chances), seen.complete) == (3, False)


def test_the_chances_say_whether_they_are_exact():
    exact, estimate = win_chances(nyout.start(pieces=1)), win_chances(STARTS["osselets"])
    assert repr(exact) == "(0.515156, 0.484844) exact"
    assert repr(estimate).endswith(") estimate")
    assert pickle.loads(pickle.dumps(exact)).exact


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: win_chances(nyout), TypeError, "needs a state"),
        (lambda: win_chances(nyout.start(), stops=1), ValueError, "no option 'stops'"),
        (lambda: best_action(chouette.start()), IllegalAction, "for CHANCE to act"),
        (lambda: action_chances(chouette.start().apply("dice 1 2 3")), IllegalAction, "for TABLE to act"),
        (lambda: review(osselets.start(), ["done"]), IllegalAction, "done is not a cast"),
        (lambda: review(osselets.start(), "done"), ValueError, "a list of actions"),
    ],
)
def test_a_mistake_is_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_numpy_is_loaded_only_for_a_solver():
    code = """
import sys
from folkwidgets.analysis import best_action, play_out, player, win_chances
from folkwidgets.analysis.reviewing import review
from folkwidgets.rules import chouette, nyout, osselets
for start in nyout.start(), chouette.start(), osselets.start(goal=2):
    play_out(start, [player("easy"), player("steady")])
win_chances(osselets.start(goal=2)), win_chances(chouette.start(players=3))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)


def test_the_manuals_examples_run():
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/notebooks/best-play.md").read_text(encoding="utf-8"), re.S
    )
    assert examples
    for example in examples:
        exec(example, {})
