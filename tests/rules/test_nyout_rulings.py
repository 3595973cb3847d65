"""Nyout, ruling by ruling, where the worked cases stop."""

from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise, product
from math import prod

import pytest

from folkwidgets.rules import CHANCE, State, nyout
from folkwidgets.rules.stations import STATIONS


def at(*sides, **options):
    return nyout.position([side.split() for side in sides], **options)


def korean(*sides, **options):
    return at(*sides, preset="korean", **options)


def play(state, record):
    return reduce(State.apply, record.split(", "), state)


def legal(state, record):
    return sorted(play(state, record).actions())


def test_the_board_has_29_stations():
    assert len(set(STATIONS)) == len(STATIONS) == 29


@pytest.mark.parametrize(("players", "sides", "pieces"), [(2, 2, 4), (3, 3, 3), (4, 2, 4)])
def test_the_opening(players, sides, pieces):
    state = nyout.start(players=players)
    assert state.pieces == [["start"] * pieces] * sides
    assert (state.actor, state.turn) == (CHANCE, 0)
    assert nyout.position(state.pieces, players=players) == state


@pytest.mark.parametrize(
    ("origin", "throw", "paths"),
    [
        ("start", 5, ["1 2 3 4 W"]),
        ("8", 4, ["9 S 11 12"]),
        ("W", 5, ["W1 W2 C E2 E1", "6 7 8 9 S"]),
        ("S", 5, ["S1 S2 C N2 N1", "11 12 13 14 E"]),
        ("S2", 3, ["C N2 N1"]),
        ("E2", 4, ["E1 E 16 17"]),
        ("E", 5, ["16 17 18 19 home"]),
        ("C", 5, ["N2 N1 home"]),
    ],
)
def test_n1_to_n3_a_move_keeps_to_one_line(origin, throw, paths):
    moves = at(origin, "start").apply(f"throw {throw}").moves()
    assert sorted(" ".join(move.path) for move in moves) == sorted(paths)


def test_n1_a_piece_may_turn_on_an_extra_throw():
    assert legal(at("start", "start"), "throw 5, start-W, throw 2") == ["W-7", "W-W2"]


def test_n2_n4_forced_shortcuts_leave_one_way():
    assert legal(at("W", "start", shortcuts="forced"), "throw 3") == ["W-C"]
    assert legal(at("C", "start", shortcuts="forced", centre_from="W"), "throw 1") == ["C-N2"]


@pytest.mark.parametrize(("first", "last", "moves"), [("S", "W2", ["C-E2", "C-N2"]), ("W", "S2", ["C-N2"])])
@pytest.mark.parametrize("sides", [("{} C", "start start"), ("{} home", "C start")], ids=["tie", "capture"])
def test_n4_the_last_to_arrive_sets_the_way(first, last, moves, sides):
    state = at(*(side.format(last) for side in sides), centre_from=first)
    assert [move for move in legal(state, f"throw 1, {last}-C, throw 1") if move.origin == "C"] == moves


def test_n4_passing_the_centre_does_not_set_the_way():
    state = play(at("S2 home", "C home", centre_from="W", move_opponent=False), "throw 2, S2-N2")
    assert legal(state, "throw 1") == ["C-E2", "C-N2"]


def test_n4_an_empty_centre_remembers_nothing():
    assert play(at("C", "1", centre_from="W"), "throw 1, C-N2") == at("N2", "1", turn=1)
    assert at("2", "1", centre_from="W") == at("2", "1")


def test_n5_north_is_a_station_when_it_must_be_passed():
    assert legal(at("N", "start", finish="pass"), "throw 1") == ["N-home"]
    assert legal(at("N2", "start", finish="pass"), "throw 2") == ["N2-N"]
    assert play(at("19", "N", finish="pass"), "throw 1, 19-N").pieces == [["N"], ["start"]]


def test_home_holds_any_number_and_captures_nothing():
    state = play(at("19 19 home start", "home start start start"), "throw 1, 19-home")
    assert state.pieces == [["home", "home", "home", "start"], ["home", "start", "start", "start"]]
    assert state.turn == 1


@pytest.mark.parametrize("stack", [1, 2, 3, 4])
def test_n6_the_stack_limit(stack):
    for standing in range(1, min(stack, 3) + 1):
        state = at("2 " * standing + "start " * (4 - standing), "start " * 4, stack=stack)
        assert ("start-2" in legal(state, "throw 2")) == (standing < stack)


def test_n6_pieces_pass_over_a_full_station():
    assert play(at("1 2 2", "3 3 start"), "throw 3, 1-4").pieces == [["2", "2", "4"], ["3", "3", "start"]]


def test_n7_an_opponents_piece_ties_and_is_limited_by_its_own_colour():
    assert play(at("start start", "1 2"), "throw 1, 1-2").pieces[1] == ["2", "2"]
    assert legal(at("start start start", "6 7 7"), "throw 1") == ["7-8", "start-1"]


def test_n7_only_a_piece_on_the_board_and_only_if_allowed():
    assert legal(at("7 home", "start home"), "throw 1") == ["7-8"]
    assert legal(at("7", "2", move_opponent=False), "throw 1") == ["7-8"]


def test_n7_one_opponent_may_be_made_to_capture_another():
    state = play(at("start", "1", "3"), "throw 2, 1-3")
    assert (state.pieces, state.turn) == ([["start"], ["3"], ["start"]], 0)


def test_n8_a_win_cancels_the_throws_to_come():
    for state in play(at("19", "1"), "throw 5, 19-home"), play(korean("19", "1"), "throw 4, throw 1, 19-home:4"):
        assert (state.winner, state.actor, state.actions(), state.throws) == (0, None, (), ())


def test_a_position_may_be_already_won():
    assert at("1", "home").winner == 1


@pytest.mark.parametrize(("throw", "turn"), [(1, 1), (2, 1), (3, 1), (4, 0), (5, 0)])
def test_n9_a_4_or_5_is_played_and_then_thrown_again(throw, turn):
    state = nyout.start().apply(f"throw {throw}")
    assert state.actor == 0
    after = state.apply(*state.actions())
    assert (after.actor, after.turn) == (CHANCE, turn)


def test_n10_a_bad_move_must_be_made_when_it_is_the_only_one():
    assert legal(at("4", "start"), "throw 2") == ["4-6"]


def test_n11_partners_share_a_colour_and_a_win():
    state = nyout.start(players=4, pieces=2)
    state = play(state, "throw 1, start-1, throw 2, start-2, throw 1, start-1, throw 2, start-2")
    assert (state.pieces, state.turn) == ([["1", "1"], ["2", "2"]], 0)
    assert play(at("1", "19", players=4, turn=3), "throw 1, 19-home").winner == 1


@pytest.mark.parametrize(
    ("options", "counts"), [({}, [4, 6, 4, 1, 1]), ({"flat": Fraction(3, 5)}, [96, 216, 216, 81, 16])]
)
def test_n12_the_chance_of_each_throw(options, counts):
    expected = {f"throw {throw}": Fraction(count, sum(counts)) for throw, count in enumerate(counts, 1)}
    assert nyout.start(**options).chances() == expected


@pytest.mark.parametrize("back_do", [False, True])
def test_n12_n14_the_chances_agree_with_the_16_ways_sticks_can_fall(back_do):
    flat, expected = Fraction(3, 5), Counter()
    for flats in product([True, False], repeat=4):
        expected[f"throw {nyout.score(flats, back_do)}"] += prod(flat if up else 1 - flat for up in flats)
    assert nyout.start(preset="korean", back_do=back_do).chances() == expected
    assert expected["throw -1"] == (Fraction(24, 625) if back_do else 0)


def test_the_korean_preset_and_overriding_it():
    spelled = {"finish": "pass", "stack": 4, "move_opponent": False, "shortcuts": "forced", "flat": "3/5"}
    spelled |= {"bank": True, "back_do": True, "pieces": 4}
    assert nyout.start(preset="korean", players=3) == nyout.start(players=3, **spelled)
    assert nyout.start(preset="korean", stack=2) == nyout.start(**spelled | {"stack": 2})


def test_n13_equal_throws_give_one_action_and_are_each_spent():
    state = play(korean("start", "start"), "throw 4, throw 4, throw 2")
    assert sorted(state.actions()) == ["start-2:2", "start-4:4"]
    assert legal(state, "start-4:4") == ["4-6:2", "4-8:4"]
    assert play(state, "start-4:4, 4-8:4, 8-S:2") == korean("S", "start", turn=1)


def test_n13_the_order_of_throwing_is_forgotten():
    state = nyout.start(preset="korean")
    assert play(state, "throw 4, throw 5, throw 1") == play(state, "throw 5, throw 4, throw 1")


def test_n13_two_throws_that_both_bring_a_piece_home_are_two_actions():
    assert legal(korean("N home", "start start"), "throw 5, throw 2") == ["N-home:2", "N-home:5"]


def test_n13_a_captures_throw_joins_the_bank():
    state = play(korean("start", "1"), "throw 4, throw 1, start-1:1, throw 5")
    assert state.actor is CHANCE
    assert legal(state, "throw 2") == ["1-3:2", "1-6:5", "1-W:4"]


@pytest.mark.parametrize(("throw", "station"), [(4, "4"), (5, "W")])
def test_n13_a_capture_by_a_4_or_5_adds_nothing_even_as_the_last_move(throw, station):
    state = play(korean("7 start", f"{station} start"), f"throw {throw}, throw 1, 7-8:1, start-{station}:{throw}")
    assert (state.pieces[1], state.turn) == (["start", "start"], 1)


def test_n14_a_back_do_ties_and_captures():
    assert play(korean("3 4", "start start"), "throw -1, 4-3:-1") == korean("3 3", "start start", turn=1)
    assert play(korean("4 4", "3 start"), "throw -1, 4-3:-1") == korean("3 3", "start start", turn=0)


def test_n14_a_back_do_moves_only_ones_own_piece_within_the_limit():
    assert legal(korean("7", "3", move_opponent=True), "throw -1") == ["7-6:-1"]
    assert legal(korean("3 4", "start start", stack=1), "throw -1") == ["3-2:-1"]


def test_n14_pass_only_when_nothing_can_be_spent():
    state = play(korean("N start", "start start"), "throw 4, throw -1")
    assert sorted(state.actions()) == ["N-19:-1", "N-home:4", "start-4:4"]
    assert legal(state, "N-home:4") == ["pass"]
    assert play(state, "N-home:4, pass") == korean("home start", "start start", turn=1)


def test_n14_without_a_bank_a_move_names_no_throw():
    assert legal(korean("3", "start", bank=False), "throw -1") == ["3-2"]


@pytest.mark.parametrize(
    "line", ["1 2 3 4 W 6 7 8 9 S 11 12 13 14 E 16 17 18 19 N 1", "W W1 W2 C E2 E1 E", "S S1 S2 C N2 N1 N"]
)
def test_n15_every_step_back(line):
    stations = line.split()
    ways = {"W": {"centre_from": "W", "east_from": "E1"}, "S": {"north_from": "N1"}}.get(stations[0], {})
    for behind, station in pairwise(stations):
        assert legal(korean(station, "start", **ways), "throw -1") == [f"{station}-{behind}:-1"]


@pytest.mark.parametrize(
    ("move", "back"),
    [
        ("W-C:3", "C-W2"),
        ("S-C:3", "C-S2"),
        ("12-E:3", "E-14"),
        ("E2-E:2", "E-E1"),
        ("17-N:3", "N-19"),
        ("C-N:3", "N-N1"),
        ("E2-C:-1", "C-W2"),
        ("N2-C:-1", "C-S2"),
        ("16-E:-1", "E-14"),
        ("1-N:-1", "N-19"),
    ],
)
def test_n15_a_piece_steps_back_the_way_it_came(move, back):
    origin, throw = move.partition("-")[0], move.partition(":")[2]
    assert legal(korean(origin, "start"), f"throw {throw}, {move}, throw -1, pass, throw -1") == [f"{back}:-1"]


def test_n15_a_piece_that_steps_back_onto_a_junction_may_turn():
    assert legal(korean("6", "start"), "throw -1, 6-W:-1, throw -1, pass, throw 3") == ["W-C:3"]


def mean_throws_home(**options):
    @cache
    def mean(place):
        if place == "home":
            return 0
        state = at(place, "start", shortcuts="forced", **options)
        return 1 + sum(chance * mean(state.apply(throw).moves()[0].to) for throw, chance in state.chances().items())

    return mean("start")


def test_the_mean_throws_of_a_lone_piece():
    assert mean_throws_home() == Fraction(509806436289, 68719476736)
    others = [{"finish": "pass"}, {"flat": "3/5"}, {"finish": "pass", "flat": "3/5"}]
    assert [float(mean_throws_home(**each)) for each in others] == pytest.approx([7.8520, 6.9284, 7.3359], abs=5e-5)


def test_a_move_cannot_be_changed():
    (move,) = nyout.start().apply("throw 1").moves()
    with pytest.raises(AttributeError):
        move.throw = 5
