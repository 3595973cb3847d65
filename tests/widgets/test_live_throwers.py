"""Throwers as a notebook's author uses them: set, linked, observed, and put in `interact`."""

import json
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import ipywidgets
import pytest
import traitlets

from folkwidgets import Bones, Chouette, Dice, Nyout, NyoutBoard, Osselets, Sticks, ThrowingTable, Tournament
from folkwidgets.lessons import Desk
from folkwidgets.play import cup
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen

EVEN = dict.fromkeys(("dos", "creux", "i", "s"), Fraction(1, 4))
SETTINGS = [(Dice, "count", 5), (Bones, "count", 2), (Bones, "odds", EVEN), (Sticks, "flat", Fraction(3, 5))]


@pytest.mark.parametrize(("kind", "name", "value"), SETTINGS)
def test_a_setting_acts_as_the_argument_does(kind, name, value):
    screen, made = Screen(kind(seed=1, chart=True)), Screen(kind(seed=1, chart=True, **{name: value}))
    setattr(screen.widget, name, value)
    assert getattr(screen.widget, name) == value
    assert screen.text() == made.text()
    assert screen.widget.throw(50) == made.widget.throw(50)
    assert screen.widget.counts == made.widget.counts


@pytest.mark.parametrize(("kind", "name", "value"), SETTINGS)
def test_only_a_real_change_starts_another_count(kind, name, value):
    thrower, seen = kind(seed=1), []
    thrower.throw(20)
    setattr(thrower, name, getattr(thrower, name))
    assert len(thrower.history) == 20
    thrower.observe(lambda _change: seen.append((sum(thrower.counts.values()), thrower.history)), name)
    setattr(thrower, name, value)
    assert seen == [(0, [])]


def test_a_change_does_not_replay_the_seed():
    dice = Dice(3, seed=1)
    first = [dice.throw() for _ in range(5)]
    dice.count = 4
    dice.count = 3
    assert [dice.throw() for _ in range(5)] != first


@pytest.mark.parametrize(
    ("kind", "name", "bad"),
    [
        *((Dice, "count", bad) for bad in (0, 11, 2.5, "3", None, True)),
        *((Sticks, "flat", bad) for bad in (0, 1, float("nan"), None)),
        (Bones, "odds", dict.fromkeys(EVEN, 0.3)),
        (Dice, "felt", "no"),
        (Dice, "counts", {}),
        (Sticks, "score", 3),
    ],
)
def test_a_bad_setting_changes_nothing(kind, name, bad):
    screen, heard = Screen(kind(seed=1, chart=True)), []
    thrower = screen.widget
    thrower.throw(20)
    before = screen.text(), getattr(thrower, name), thrower.history
    thrower.observe(heard.append)
    with pytest.raises((ValueError, traitlets.TraitError), match=name):
        setattr(thrower, name, bad)
    assert (screen.text(), getattr(thrower, name), thrower.history) == before
    assert heard == []


def test_a_slider_may_pass_through_a_count_that_has_no_such_chart():
    slider, screen = ipywidgets.IntSlider(2), Screen(Dice(chart="sum"))
    traitlets.link((slider, "value"), (screen.widget, "count"))
    screen.click("select 1")
    slider.value = 1
    assert (list(screen.widget.counts), screen.widget.chosen) == ([1, 2, 3, 4, 5, 6], ())
    screen.widget.count = 3
    assert (slider.value, min(screen.widget.counts), len(screen.find("die"))) == (3, 3, 3)


def test_two_throwers_linked_by_count_and_value_stay_alike():
    one, other = Dice(2, seed=1), Dice(2)
    for name in ("count", "value"):
        traitlets.link((one, name), (other, name))
    one.count = 4
    assert one.throw() == other.value
    other.count = 1
    assert one.value == other.value == (5,)


def test_settings_may_be_held_together():
    dice, heard = Dice(2, seed=1), []
    dice.throw()
    dice.observe(lambda change: heard.append(change.name))
    with dice.hold_trait_notifications():
        dice.count, dice.value = 4, (6, 6, 6, 6)
        assert heard == []
    assert (sorted(heard), dice.value) == (["count", "counts", "value"], (6, 6, 6, 6))


def test_observers_hear_every_score_and_every_change_of_the_counts():
    screen, scores, totals = Screen(Sticks(seed=1, chart=True)), [], []
    screen.widget.observe(lambda change: scores.append(change.new), "score")
    screen.widget.observe(lambda change: totals.append(sum(change.new.values())), "counts")
    for _ in range(12):
        screen.click("throw")
    assert scores == [row["score"] for row in screen.widget.history]
    screen.click("clear")
    assert totals == [*range(1, 13), 0]


def test_counts_follow_the_chart_and_the_things_in_hand():
    screen, outcomes = Screen(ThrowingTable()), []
    screen.widget.observe(lambda change: outcomes.append(next(iter(change.new))), "counts")
    screen.click("chart sum")
    screen.click("take bones")
    assert outcomes == [3, "dos"]


@pytest.mark.parametrize("kind", [Dice, Bones, Sticks, ThrowingTable])
def test_interact_runs_at_every_throw(kind):
    screen, seen = Screen(kind(seed=1)), []
    box = ipywidgets.interactive(lambda fallen: seen.append(fallen), fallen=screen.widget)
    assert screen.widget in box.children
    assert screen.text("described") == "fallen"
    seen.clear()
    screen.click("throw")
    assert seen == [screen.widget.value]


def test_the_felt_caption_and_button_can_be_turned_off_and_on():
    screen = Screen(Dice(2, felt=False, caption=False, button=False, chart=True))
    assert screen.having("data-bare")
    assert not screen.find("fell")
    assert not [command for command in screen.offered if command.startswith("throw")]
    assert "The dice show 1 and 2." in screen.text("spoken")
    screen.widget.felt = screen.widget.caption = screen.widget.button = True
    assert screen.text() == Screen(Dice(2, chart=True)).text()
    assert not screen.having("data-bare")


def test_the_history_has_the_counted_throws_in_order():
    singly, at_once = Dice(3, seed=1), Dice(3, seed=1, chart="combination")
    thrown = [singly.throw() for _ in range(40)]
    at_once.throw(40)
    at_once.value, at_once.chosen = (1, 1, 1), [0]
    at_once.throw()
    rows = json.loads(json.dumps(at_once.history))
    assert [(row["face_0"], row["face_1"], row["face_2"]) for row in rows] == thrown
    assert [(row["throw"], row["sum"]) for row in rows] == list(enumerate(map(sum, thrown), 1))
    assert Counter(row["combination"] for row in rows) == Counter(at_once.counts)


def test_a_history_that_has_lost_its_start_says_so(monkeypatch):
    whole, short = Bones(seed=1), Bones(seed=1)
    whole.throw(25)
    monkeypatch.setattr(cup, "MOST_KEPT", 10)
    short.throw(18)
    short.throw(7)
    with pytest.warns(UserWarning, match="last 10 of 25"):
        assert short.history == whole.history[-10:]
    assert short.counts == whole.counts


def contest(**arguments):
    return Tournament(nyout.start(), ["easy", "steady"], playing=False, **arguments)


def desk(**arguments):
    return Desk(1, **arguments)


@pytest.mark.parametrize(
    "make", [Dice, Bones, Sticks, ThrowingTable, Nyout, Chouette, Osselets, NyoutBoard, contest, desk]
)
def test_an_unknown_argument_is_named_with_those_that_exist(make):
    with pytest.raises(TypeError, match=r"'sides'.*seed.*layout"):
        make(sides=20)
    widget = make(layout={"width": "300px"}, tooltip="Ours", tabbable=True)
    assert widget.layout.width == "300px"
    assert ipywidgets.__version__.startswith("7.") or widget.tooltip == "Ours"  # Colab's has no tooltip.


def test_a_host_without_ipywidgets_takes_the_same_program():
    program = (
        "import warnings; warnings.filterwarnings('ignore', module='matplotlib|pyparsing');"  # Colab's give some.
        "from folkwidgets.widgets import hosts; hosts.use('plain'); from folkwidgets import Dice;"
        "dice = Dice(2, seed=1, layout={}, tooltip='Ours'); dice.count = 3; print(dice.throw())"
    )
    assert subprocess.check_output([sys.executable, "-W", "error", "-c", program], text=True).strip() == "(5, 5, 6)"
