"""A bad option, position or action is refused, with a message that says what would do."""

from fractions import Fraction
from functools import reduce

import numpy as np
import pytest

from folkwidgets.rules import IllegalAction, State, chouette, nyout, osselets

HUGE = 10**5000  # Too long for Python to write out.
NEVER_GOOD = [float("nan"), float("inf"), "1e-999999999", "9" * 10_000, "", b"2", -HUGE, [HUGE], {}, int, object()]
NEVER_GOOD += [np.array([2, 3]), np.array(2.5)]
NOT_WHOLE = [True, False, 2.0, "2", Fraction(2), -1]
NOT_FLAGS = [0, 1, "False", None]
NOT_CHANCES = [0, 1, 0.0, 1.0, -0.5, True, None, "0", "1", "1/0", "3/2", "-1/2", "5e-1", "nan", Fraction(1), HUGE]

BAD = {
    nyout.start: {
        "players": [*NOT_WHOLE, None, 1, 5, HUGE],
        "pieces": [*NOT_WHOLE, 0, 5],
        "stack": [*NOT_WHOLE, None, 0, 5],
        "shortcuts": ["Forced", True, None],
        "finish": ["exact", None],
        "move_opponent": NOT_FLAGS,
        "bank": NOT_FLAGS,
        "back_do": [*NOT_FLAGS, True],  # True needs finish="pass".
        "flat": NOT_CHANCES,
        "preset": ["classroom", False],
        "turn": [0],
    },
    chouette.start: {
        "players": [*NOT_WHOLE, None, 1, 9, HUGE],
        "target": [*NOT_WHOLE, None, 19, 204, 100.0, HUGE],
        "negative": ["zero", True, None],
        "scores": [0, "00", [], [0], [0, 0, 0], [0, 100], [-1, 0], [0, True], [0, 1.0], [0, HUGE], {0: 0, 1: 0}],
        "turn": [*NOT_WHOLE, None, 2],
        "preset": ["korean"],
    },
    osselets.start: {
        "players": [*NOT_WHOLE, None, 0, 9, HUGE],
        "goal": [*NOT_WHOLE, None, 0, 18],
        "tries": [*NOT_WHOLE, 0],
        "gather": NOT_FLAGS,
        "stages": [0, [0], [0, 17], [-1, 0], [0, False], [0, None]],
        "turn": [*NOT_WHOLE, None, 2],
        "odds": [
            [0.5, 0.5],
            [0.5, 0.5, 0, 0],
            [0.4, 0.4, 0.1, 0.2],
            [0.4, 0.4, 0.1, 0.05],
            [0.6, 0.4, 0.1, -0.1],
            [0.4, 0.4, 0.1, float("nan")],
            [0.4, 0.4, 0.1, "1e-999999999"],
            [0.4, 0.4, 0.1, Fraction(1, HUGE)],
            {"dos": 0.4, "creux": 0.4, "i": 0.1, "x": 0.1},
        ],
        "preset": ["korean"],
    },
}


@pytest.mark.parametrize(
    ("start", "name"),
    [pytest.param(start, name, id=f"{start.__module__}-{name}") for start in BAD for name in BAD[start]],
)
def test_a_bad_option_is_named(start, name):
    for value in BAD[start][name] + NEVER_GOOD:
        with pytest.raises(ValueError, match=rf"\b{name}\b") as refusal:
            start(**{name: value})
        assert len(str(refusal.value)) < 250


def test_a_message_gives_the_range_or_the_choices():
    with pytest.raises(ValueError, match=r"^stack must be a whole number from 1 to 4, not 5\.$"):
        nyout.start(stack=5)
    with pytest.raises(ValueError, match=r"^negative must be 'exclude' or 'floor', not 'zero'\.$"):
        chouette.start(negative="zero")
    with pytest.raises(ValueError, match=r"no option 'gaol'.*players, goal, tries"):
        osselets.start(gaol=4)


def test_a_position_lies_below_the_chosen_end():
    with pytest.raises(ValueError, match="scores must be a whole number from 0 to 19"):
        chouette.start(target=20, scores=[20, 0])
    with pytest.raises(ValueError, match="stages must be a whole number from 0 to 3"):
        osselets.start(goal=4, stages=[4, 0])


@pytest.mark.parametrize("flat", [0.6, "0.6", ".6", " 3/5 ", "6/10", np.float64(0.6)])
def test_a_chance_is_taken_at_its_written_value(flat):
    assert nyout.start(flat=flat).options.flat == Fraction(3, 5)


def test_numpy_integers_become_plain_ones():
    state = chouette.start(players=np.int64(3), scores=[np.int8(1), 2, 3])
    assert repr(state) == repr(chouette.start(players=3, scores=[1, 2, 3]))


def test_a_state_keeps_no_list_of_the_callers():
    pieces = [["1"], ["2"]]
    state = nyout.position(pieces)
    pieces[0][0] = state.pieces[1][0] = "3"
    assert state.pieces == [["1"], ["2"]]


@pytest.mark.parametrize(
    ("pieces", "options", "message"),
    [
        (None, {}, "pieces"),
        (["1", "2"], {}, "pieces"),
        ([["1"]], {}, "pieces"),
        ([["1"], ["2"], ["3"], ["4"]], {}, "pieces"),
        ([[], []], {}, "pieces"),
        ([["start"] * 5] * 2, {}, "pieces"),
        ([["1"], ["2", "3"]], {}, "pieces must be 2 sides of equal size"),
        ([["1"], ["2"]], {"players": 3}, "pieces must be 3 sides"),
        ([["5"], ["2"]], {}, "place in pieces"),
        ([[1], ["2"]], {}, "place in pieces"),
        ([[["1"]], ["2"]], {}, "place in pieces"),
        ([["N"], ["2"]], {}, "pieces has a piece on N"),
        ([["2"], ["2"]], {}, "pieces has two colours on station 2"),
        ([["2"] * 3, ["start"] * 3], {}, "pieces has 3 on station 2, and stack is 2"),
        ([["home"], ["home"]], {}, "pieces has more than one side all home"),
        ([["1"], ["2"]], {"turn": 2}, "turn"),
        ([["1"], ["2"]], {"turn": True}, "turn"),
        ([["C"], ["2"]], {"centre_from": "E"}, "centre_from"),
        ([["E"], ["2"]], {"east_from": 14}, "east_from"),
        ([["1"], ["2"]], {"north_from": "N2"}, "north_from"),
    ],
)
def test_a_bad_position_is_named(pieces, options, message):
    with pytest.raises(ValueError, match=message):
        nyout.position(pieces, **options)


@pytest.mark.parametrize(
    ("first", "record", "message"),
    [
        (
            nyout.position([["3", "3", "start"], ["start"] * 3]),
            "throw 3, start-3",
            r"^start-3 would tie 3 pieces on station 3, and the limit is 2\. Legal now: 3-6\.$",
        ),
        (nyout.start(), "throw -1", "is not a throw.*Legal now: throw 1, "),
        (nyout.start(), "throw 2, start-3", "not a move with a throw of 2.*start-2"),
        (nyout.start(), "throw 2, pass", "not a move"),
        (nyout.start(preset="korean"), "throw 4, throw 2, start-2", "throw of 2 or 4.*start-2:2"),
        (nyout.position([["home"], ["1"]]), "throw 1", "the game is over"),
        (chouette.start(), "dice 1 2 7", "not legal at the throw.*and 204 more"),
        (chouette.start(), "dice 4 4 1, sirop 4", "the odd die of a pair"),
        (chouette.start(), "dice 4 4 1, call 1", "Legal now: call 0, sirop 1, pass"),
        (chouette.start(), "dice 1 3 6, sirop 1, pass, die 6, sirop 3", "a second sirop"),
        (chouette.start(players=3), "dice 1 2 3, call 1, call 1", "Legal now: call 0, call 2, timeout"),
        (osselets.start(), "cast dos dos", "not a cast of five bones"),
        (osselets.start(), "cast dos i i i i, sweep 0", "does not choose the mother"),
        (osselets.start(), "cast dos i i i i, mother 4, sweep 1", "does not fit 1-dos with bones 0 on dos, 1 on i"),
        (osselets.start(), "cast dos i i i i, mother 4, sweep 0, sweep 0", "how the toss for sweep 0 went"),
    ],
)
def test_an_illegal_action_says_why(first, record, message):
    *before, last = record.split(", ")
    state = reduce(State.apply, before, first)
    with pytest.raises(IllegalAction, match=message):
        state.apply(last)


@pytest.mark.parametrize("game", [nyout, chouette, osselets])
def test_anything_else_is_an_illegal_action(game):
    assert issubclass(IllegalAction, ValueError)
    for junk in (None, 3, "", " ", "throw ²", "throw --1", "x" * 100_000, ["throw 1"], b"throw 1"):
        with pytest.raises(IllegalAction, match="Legal now") as refusal:
            game.start().apply(junk)
        assert len(str(refusal.value)) < 600


def test_spacing_in_an_action_is_free():
    assert nyout.start().apply(" throw \t3\n") == nyout.start().apply("throw 3")


def test_a_move_from_another_state_counts_only_for_its_text():
    (pair,) = nyout.position([["3", "3"], ["start", "start"]]).apply("throw 1").moves()
    state = nyout.position([["3", "start"], ["start", "start"]]).apply("throw 1")
    assert state.apply(pair).pieces[0] == ["4", "start"]


@pytest.mark.parametrize("flats", [[2, 2, 2, 2], [True] * 3, [True] * 5, [], "1010", ["flat"] * 4, [0.5] * 4, 3, None])
def test_only_four_sticks_have_a_score(flats):
    with pytest.raises(ValueError, match="flats must be four sticks"):
        nyout.score(flats)


@pytest.mark.parametrize("dice", [(7, 7, 14), (0, 1, 1), (1, 2), (1, 2, 3, 4), "136", (1.5, 1.5, 3), [[1]] * 3, 136])
def test_only_three_dice_make_a_combination(dice):
    with pytest.raises(ValueError, match="dice must be three faces"):
        chouette.combination(dice)


def test_throws_may_come_from_a_table_of_numbers():
    assert nyout.score(np.array([1, 0, 1, 0])) == nyout.score([1.0, 1.0, 0.0, 0.0]) == 2
    assert nyout.score(np.array([True, False, False, False]), back_do=True) == -1
    assert chouette.combination(np.array([2, 4, 2])) == chouette.combination([2.0, 2.0, 4.0]) == "bleu-rouge"
    with pytest.raises(ValueError, match="back_do must be True or False"):
        nyout.score([1, 0, 0, 0], "False")
