"""Cul-de-Chouette, ruling by ruling, where the worked cases stop."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import product

import pytest

from folkwidgets.rules import CHANCE, TABLE, State, chouette


def at(*scores, **options):
    return chouette.start(players=len(scores), scores=scores, **options)


def play(state, record):
    return reduce(State.apply, record.split(", "), state)


def legal(state, record):
    return sorted(play(state, record).actions())


@pytest.fixture
def seat_1_out():
    """Scores 30, -6, 20 and 10, with seat 2 to throw."""
    state = play(at(21, 0, 20, 10), "dice 1 2 3, call 0, call 2, call 3")
    assert (state.scores, state.out, state.turn) == ((30, -6, 20, 10), (1,), 2)
    return state


def test_the_combinations_of_216_throws():
    counts = Counter(map(chouette.combination, product(range(1, 7), repeat=3)))
    assert counts == {"nothing": 84, "chouette": 81, "grelottine": 36, "bleu-rouge": 9, "sloubi": 6}


def gain(state):
    """What seat 0 makes from 50 points, calling everything first, with no chant stopped."""
    while state.turn == 0:
        state = state.apply(next(each for each in ("call 0", "timeout", "pass") if each in state.actions()))
    return state.scores[0] - 50


def mean_gain(state):
    return sum(chance * gain(state.apply(throw)) for throw, chance in state.chances().items())


def test_the_mean_points_of_a_throw():
    assert mean_gain(at(50, 50, target=200)) == Fraction(637, 54)


@pytest.mark.parametrize(("die", "mean"), [(1, "11/2"), (3, "43/6"), (6, "8/3")])
def test_the_mean_points_of_a_sirop(die, mean):
    assert mean_gain(play(at(50, 50, target=200), f"dice 1 3 6, sirop {die}, pass")) == Fraction(mean)


@pytest.mark.parametrize("record", ["dice 4 4 4, pass", "dice 2 2 4, timeout", "dice 1 3 6, pass"])
def test_c1_silence_changes_nothing(record):
    assert play(at(10, 10), record) == at(10, 10, turn=1)


def test_c2_each_player_slaps_once_and_a_silent_thrower_still_scores():
    state = play(at(20, 20, 20, 20), "dice 1 4 5, call 2")
    assert (state.actor, sorted(state.actions())) == (TABLE, ["call 0", "call 1", "call 3", "timeout"])
    assert state.apply("timeout").scores == (35, 10, 20, 10)


def test_c3_a_bleu_rouge_costs_the_slow_nothing():
    assert play(at(7, 7, 7, turn=1), "dice 1 2 1, call 0").scores == (12, 12, 7)


@pytest.mark.parametrize(("top", "end"), [(1, 10), (43, 50), (49, 50), (50, 60)])
def test_c5_where_the_chant_ends(top, end):
    state = play(at(top, 0), "dice 2 2 2, call 0")
    assert state.actions() == (*(f"stop 1 {number}" for number in range(1, end + 1)), "timeout")


@pytest.mark.parametrize(("number", "scores"), [(5, (27, 32)), (20, (27, 32)), (13, (13, 14))])
def test_c5_the_singers_and_the_stoppers_scores_count(number, scores):
    assert play(at(5, 20), f"dice 2 2 2, call 0, stop 1 {number}").scores == scores


def test_c5_scores_count_as_they_stood_before_a_right_guess():
    state = play(at(5, 20), "dice 2 2 5, sirop 5, guess 2, die 2, call 0")
    assert state.apply("stop 1 20").scores == (27, 35)
    assert state.apply("stop 1 23").scores == (13, 17)


@pytest.mark.parametrize(
    ("record", "actions"),
    [
        ("dice 1 3 6", ["pass", "sirop 1", "sirop 3", "sirop 6"]),
        ("dice 4 4 4", ["call 0", "pass"]),
        ("dice 1 2 3", ["call 0", "call 1", "timeout"]),
        ("dice 1 1 2", ["call 0", "call 1", "timeout"]),
        ("dice 1 3 6, sirop 1, pass, die 6", ["call 0", "pass"]),
    ],
)
def test_c6_where_a_sirop_is_offered(record, actions):
    assert legal(at(0, 0), record) == actions


def test_c6_a_failed_sirop_forfeits_the_pair_and_costs_the_final_sum():
    assert play(at(30, 30), "dice 6 1 6, sirop 1, pass, die 2") == at(16, 30, turn=1)


def test_c7_a_successful_sirop_must_be_called_and_guesses_are_paid_regardless():
    state = play(at(0, 0), "dice 1 3 6, sirop 1, guess 6, die 6")
    assert state.dice == (6, 3, 6)
    assert (state.apply("pass").scores, state.apply("call 0").scores) == ((0, 8), (36, 8))


def test_c7_a_sirop_from_nothing_to_a_bleu_rouge():
    assert play(at(0, 0), "dice 1 3 6, sirop 1, pass, die 3, call 1").scores == (45, 45)


def test_c8_guesses_go_round_and_each_right_one_wins_in_full():
    state, order = play(at(20, 20, 20, 20, 20, turn=2), "dice 1 3 6, sirop 6"), []
    for guess in ("guess 5", "pass", "guess 5", "guess 1"):
        order.append(state.actor)
        state = state.apply(guess)
    assert order == [3, 4, 0, 1]
    assert state.apply("die 5").scores == (25, 20, 11, 25, 20)


def test_c9_who_may_be_raised():
    assert at(29, 44, 43, 90).actions() == ("raise 1", "raise 3", "pass")
    assert at(0, 43).actor is CHANCE
    assert at(50, 64).actor is CHANCE


@pytest.mark.parametrize(
    ("record", "scores"),
    [
        ("dice 2 2 5, call 0", (39, 35)),
        ("dice 2 2 5, pass", (15, 50)),
        ("dice 1 1 2, call 1", (40, 40)),
        ("dice 1 1 2, timeout", (15, 50)),
        ("dice 1 1 1, call 0, stop 1 50", (45, 41)),
        ("dice 1 1 1, call 0, stop 1 49", (38, 32)),
        ("dice 1 3 6, pass", (15, 50)),
        ("dice 1 3 6, sirop 6, pass, die 1, call 0", (36, 35)),
        ("dice 2 2 5, sirop 5, pass, die 1", (10, 50)),
    ],
)
def test_c9_how_a_raise_ends(record, scores):
    assert play(at(20, 50), f"raise 1, {record}").scores == scores


def test_c9_once_a_game_for_each_player_and_declining_keeps_it():
    quiet = "dice 1 3 6, pass"
    assert play(at(20, 50), f"pass, {quiet}, {quiet}").actions() == ("raise 1", "pass")
    state = play(at(20, 20, 50), f"raise 2, {quiet}")
    assert state.actions() == ("raise 2", "pass")
    state = play(state, f"pass, {quiet}, {quiet}")
    assert (state.turn, state.actor) == (0, CHANCE)


def test_c10_nothing_is_settled_before_the_turn_ends():
    state = play(at(20, 50), "raise 1, dice 2 2 5, sirop 5, guess 2")
    assert state.settlement("die 2") == ()
    state = play(state, "die 2, call 0")
    assert state.scores == (20, 50)
    assert state.settlement("stop 1 7") == (
        (1, 3, "right guess"),
        (0, 8, "sloubi"),
        (1, -6, "wrong stop"),
        (0, 15, "raise won"),
        (1, -15, "raised"),
    )
    assert state.apply("stop 1 7").scores == (43, 32)


def test_c10_a_right_guess_covers_a_slow_slap_in_the_same_turn():
    state = play(at(0, 4), "dice 1 3 6, sirop 6, guess 2, die 2, call 0")
    assert (state.scores, state.out) == ((9, 1), ())


def test_c11_a_settlement_lists_a_loss_in_full_and_the_floor_then_cuts_it():
    state = play(at(0, 4, negative="floor"), "dice 1 2 3")
    assert state.settlement("call 0") == ((0, 9, "grelottine"), (1, -6, "last to slap"))
    assert state.apply("call 0").scores == (9, 0)


def test_c11_zero_is_still_in():
    state = play(at(0, 6), "dice 1 2 3, call 0")
    assert (state.scores, state.out, state.turn) == ((9, 0), (), 1)


def test_c11_a_player_who_is_out_takes_no_part(seat_1_out):
    assert legal(seat_1_out, "dice 1 2 3") == ["call 0", "call 2", "call 3", "timeout"]
    assert play(seat_1_out, "dice 1 2 3, call 0, call 2").scores == (30, -6, 29, 4)
    assert play(seat_1_out, "dice 1 3 6, sirop 6, pass, pass").actor is CHANCE
    chant = play(seat_1_out, "dice 1 1 1, call 2")
    assert {stop.numbers[0] for stop in chant.actions() if stop.verb == "stop"} == {0, 3}
    assert chant.apply("timeout").scores == (27, -6, 23, 7)


def test_c11_a_thrower_who_goes_out_passes_the_dice_on():
    state = play(at(0, 0, 0, turn=1), "dice 1 3 6, sirop 6, pass, pass, die 5")
    assert (state.out, state.turn) == ((1,), 2)


def test_c11_the_classroom_preset_is_the_floor():
    assert chouette.start(preset="classroom") == chouette.start(negative="floor") != chouette.start()
    assert chouette.start(preset="classroom", negative="exclude") == chouette.start()


def test_c12_the_target_is_reached_not_passed():
    assert play(at(16, 16, target=20), "dice 2 2 5, call 0").winner == 0
    assert play(at(15, 15, target=20), "dice 2 2 5, call 0").winner is None


def test_c12_a_tie_goes_to_the_thrower_then_round_the_table():
    assert play(at(96, 96, turn=1), "dice 1 1 2, call 0").winner == 1
    state = play(at(96, 90, 96, turn=1), "dice 1 3 6, sirop 6, guess 5, guess 5, die 5")
    assert (state.scores, state.winner) == ((101, 81, 101), 2)
