from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
import traitlets

from folkwidgets import Bones, Dice, Sticks, ThrowingTable
from folkwidgets.play import cup
from tests.widgets.screen import Screen


@pytest.mark.parametrize("kind", [Dice, Bones, Sticks])
def test_a_seed_gives_the_same_throws_by_click_or_by_code(kind):
    clicked, coded, other = Screen(kind(seed=1, chart=True)), kind(seed=1), kind(seed=2)
    seen = []
    for _ in range(5):
        assert clicked.click("throw") < 2000
        assert clicked.widget.value == coded.throw()
        seen.append(coded.value == other.throw())
    assert not all(seen)


def test_value_is_a_trait_to_set_link_and_observe():
    one, other = Screen(Dice(3)), Dice(3)
    traitlets.link((other, "value"), (one.widget, "value"))
    other.value = [6, 2, 6]
    assert repr(one.widget) == "The dice show 6, 2 and 6."
    assert [die["data-sprite"] for die in one.find("die")] == ["die-6", "die-2", "die-6"]


def test_an_observer_hears_a_throw_that_repeats_the_last():
    die, heard = Dice(1, seed=1), []
    die.observe(lambda change: heard.append(change.new), "value")
    thrown = [die.throw() for _ in range(30)]
    assert heard == thrown


@pytest.mark.parametrize("bad", [[1, 2], [1, 2, 7], "123", None, [[1], 2, 3]])
def test_a_bad_value_is_refused_and_the_old_one_stays(bad):
    dice = Dice(3)
    with pytest.raises(ValueError, match="3 faces"):
        dice.value = bad
    assert dice.value == (1, 2, 3)


def test_chosen_dice_are_thrown_again_and_left_off_the_chart():
    screen = Screen(Dice(3, seed=4, chart=True))
    kept = set()
    for _ in range(10):
        screen.click("select 1")
        assert screen.widget.chosen == (1,)
        screen.click("throw")
        kept.add(screen.widget.value)
    assert {(first, last) for first, _middle, last in kept} == {(1, 3)}
    assert len(kept) > 1
    assert sum(screen.widget.counts.values()) == 0


@pytest.mark.parametrize(
    "thrower", [Dice(3, seed=1, chart="combination"), Bones(seed=1, chart=True), Sticks(flat=0.6, seed=1, chart=True)]
)
def test_the_bars_settle_on_the_exact_chances(thrower):
    screen = Screen(thrower)
    thrower.throw(10_000)
    total = screen.find("chart")[0]["--total"]
    for column in screen.having("--p"):
        assert column["--n"] / total == pytest.approx(float(column["--p"]), abs=0.015)
    assert len(thrower.figure.axes) == 2
    screen.click("clear")
    assert "0 simulated throws" in screen.text("chart")


def test_exact_chances_agree_with_listing_every_throw():
    listed = Counter(map(sum, product(range(1, 7), repeat=4)))
    assert cup.dice(4, 1).tallies["sum"].chances == {total: Fraction(ways, 1296) for total, ways in listed.items()}
    assert [216 * chance for chance in cup.dice(3, 1).tallies["combination"].chances.values()] == [84, 81, 36, 9, 6]
    assert [625 * chance for chance in cup.sticks("3/5", 1).tallies["score"].chances.values()] == [96, 216, 216, 81, 16]


def test_the_table_keeps_each_chart_while_another_is_in_use():
    screen = Screen(ThrowingTable(seed=1))
    screen.click("throw 100")
    screen.click("select 2")
    screen.click("take sticks")
    screen.click("throw")
    assert "1 simulated throw " in screen.text("chart")
    screen.click("take dice")
    screen.click("chart sum")
    assert sum(screen.widget.counts.values()) == 100


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Dice(0), "count"),
        (lambda: Dice(2, chart="combination"), "chart"),
        (lambda: Sticks(flat=1), "flat"),
        (lambda: Bones(odds={"dos": 1}), "odds"),
        (lambda: Dice().throw(10**9), "times"),
    ],
)
def test_a_bad_argument_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
