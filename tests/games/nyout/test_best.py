"""Best play in Nyout, against known figures and against the rules themselves."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from folkwidgets.analysis import play_out, player
from folkwidgets.analysis.chance import draw
from folkwidgets.games.nyout.best import chances, choices, evaluator, with_throws_in_hand
from folkwidgets.games.nyout.solving import network, race, search, solved
from folkwidgets.games.nyout.solving.sides import NO_MOVE, THROWS, WON, Arrangement, Sides
from folkwidgets.rules import IllegalAction, nyout
from tools.nyout import fit

SOLVED = [
    {},
    {"flat": Fraction(3, 5)},
    {"shortcuts": "forced", "finish": "pass", "move_opponent": False},
    {"stack": 1, "finish": "pass", "players": 4},
]
ESTIMATED = [{}, {"players": 4}, {"players": 3}, {"preset": "korean"}, {"preset": "korean", "players": 3, "pieces": 1}]


def wander(start, seed):
    rng, states = Random(seed), [start]
    while (state := states[-1]).actor is not None:
        states.append(state.apply(draw(state.chances(), rng) if state.to_throw else rng.choice(state.actions())))
    return states


def sample(sides, count):
    pairs = np.random.default_rng(0).integers(WON + 1, len(sides), (count, 2))
    return pairs[sides.occupied[pairs[:, 0]] & sides.occupied[pairs[:, 1]] == 0]


def steps(state):
    """Each throw's chance, with the states that it can lead to."""
    thrown = [(float(chance), state.apply(throw)) for throw, chance in state.chances().items()]
    return [(chance, [each.apply(move) for move in each.actions()]) for chance, each in thrown]


@pytest.mark.parametrize(
    ("options", "known"),
    [({"pieces": 1}, 0.515156), ({"pieces": 2}, 0.511975), ({"pieces": 2, "flat": Fraction(3, 5)}, 0.507940)],
)
def test_the_first_players_known_chance(options, known):
    assert chances(nyout.start(**options)) == (pytest.approx((known, 1 - known), abs=1e-6), True)


@pytest.mark.parametrize(("pieces", "known"), [(1, 869), (2, 214_948), (3, 22_086_051)])
def test_the_known_number_of_positions(pieces, known):
    assert Sides(nyout.start(pieces=pieces).options).positions() == known


@pytest.mark.parametrize("options", SOLVED, ids=str)
def test_the_table_agrees_with_one_step_of_the_rules(options):
    sides = Sides(nyout.start(pieces=2, **options).options)
    for pair in sample(sides, 300):
        state = sides.state(*pair)
        stepped = sum(chance * max(chances(each)[0][0] for each in after) for chance, after in steps(state))
        assert chances(state) == (pytest.approx((stepped, 1 - stepped), abs=1e-9), True)


def test_a_plain_solve_of_one_piece_finds_the_same_positions_and_values():
    graph, values, waiting = {}, {}, [nyout.start(pieces=1)]
    while waiting:
        if (state := waiting.pop()) not in values:
            values[state] = 0.5 if state.winner is None else 1.0 - state.winner
            if state.winner is None:
                graph[state] = steps(state)
                waiting += [each for _, after in graph[state] for each in after]
    number = {state: at for at, state in enumerate(values)}
    plain = list(values.values())
    rows = [
        (number[state], min if state.turn else max, [(odd, [number[each] for each in after]) for odd, after in throws])
        for state, throws in graph.items()
    ]
    for _ in range(80):
        for at, best, throws in rows:
            plain[at] = sum(odd * best(plain[each] for each in after) for odd, after in throws)
    assert len(graph) > 1600
    assert [chances(state)[0][0] for state in values] == pytest.approx(plain, abs=1e-8)


def test_three_piece_move_tables_match_the_rules_and_extend_the_smaller_index():
    sides = Sides(nyout.start(pieces=3, stack=3).options)
    small = Sides(nyout.start(pieces=2).options)
    assert sides.arrangements[: sides.layers[3]] == small.arrangements
    assert all(sides.own.after.max(axis=(1, 2)) < np.arange(len(sides))), "every move lowers the number"
    pairs = sample(sides, 200)
    for throw in THROWS:
        for pair, legal, *slots in zip(pairs, *sides.successors(*pairs.T, throw), strict=True):
            thrown = sides.state(*pair).apply(f"throw {throw}")
            real = [thrown.apply(move) for move in thrown.actions()]
            assert sorted(
                (mine, theirs, again or WON in (mine, theirs))
                for mine, theirs, again in zip(*(each[legal] for each in slots), strict=True)
            ) == sorted((*sides.locate(each)[:: -1 if each.turn else 1], each.turn == 0) for each in real)
    assert (sides.own.after[WON] == NO_MOVE).all()


@pytest.mark.parametrize("options", [{"players": 3}, {"bank": True}, {"back_do": True, "finish": "pass"}], ids=str)
def test_games_with_no_index_are_refused_and_estimated(options):
    state = nyout.start(pieces=1, **options)
    with pytest.raises(ValueError, match="two sides, with neither bank nor back_do"):
        Sides(state.options)
    assert chances(state)[1] is False


def test_a_larger_game_with_enough_pieces_home_is_exact():
    small = nyout.position([["C", "3"], ["W", "start"]], turn=1, centre_from="W")
    pieces = [["C", "3", "home", "home"], ["W", "start", "home", "home"]]
    large = nyout.position(pieces, turn=3, centre_from="W", players=4)
    assert chances(large) == (chances(small)[0], True)
    assert choices(large.apply("throw 2")) == (choices(small.apply("throw 2"))[0], True)
    assert not chances(nyout.position([["1", "2", "3", "home"], ["W", "home", "home", "home"]]))[1]


def test_a_kept_table_is_not_solved_again(monkeypatch):
    state = nyout.start(pieces=2)
    solved._table.cache_clear()
    first = chances(state)
    solved._table.cache_clear()
    monkeypatch.setattr(solved, "solve", lambda sides: pytest.fail("solved twice"))
    assert chances(nyout.start(pieces=2, stack=4, players=4)) == first


@pytest.mark.parametrize("options", ESTIMATED, ids=str)
def test_every_state_of_a_game_has_an_answer(options):
    states = wander(nyout.start(**options), 1)
    for state in states:
        shares, _ = chances(state)
        assert len(shares) == state.options.sides and min(shares) >= 0 and sum(shares) == pytest.approx(1)
        if isinstance(state.actor, int):
            after, _ = choices(state)
            assert tuple(after) == state.actions() and max(after.values()) == shares[state.side]
    assert chances(states[-1]) == (tuple(float(side == states[-1].winner) for side in range(len(shares))), True)


def test_a_win_with_banked_throws_is_seen_and_exact():
    state = nyout.position([["16", "home"], ["1", "2"]], preset="korean").apply("throw 4").apply("throw 1")
    assert chances(state) == ((1, 0), True)


def test_a_handful_of_banked_throws_is_bounded_work():
    state = nyout.position([["1", "W", "S", "12"], ["3", "7", "C", "14"]], bank=True)
    for throw in (4, 5, 4, 5, 4, 5, 2):
        state = state.apply(f"throw {throw}")
    leaves = []
    search.values([state], 0, lambda states: leaves.extend(states) or race.evaluate(states))
    assert len(state.actions()) <= len(leaves) <= 400


def test_there_is_no_choice_before_a_throw_or_after_the_end():
    with pytest.raises(IllegalAction, match="sticks are to be thrown"):
        choices(nyout.start())
    with pytest.raises(IllegalAction, match="game is over"):
        choices(nyout.position([["home"], ["1"]]))


def test_the_network_is_used_where_it_measures_better():
    for options in ({"players": 4, "pieces": 3}, {"stack": 3}, {"flat": "3/5"}, {"players": 3}):
        assert evaluator(nyout.start(**options).options) is network.evaluate
    assert evaluator(nyout.start(preset="korean").options) is with_throws_in_hand
    for options in ({"flat": "1/5"}, {"preset": "korean", "flat": "4/5"}):
        assert evaluator(nyout.start(**options).options) is race.evaluate


def test_three_sides_are_ranked_by_their_lead_whoever_throws():
    places = [["3", "start", "start"], ["17", "home", "home"], ["C", "12", "start"]]
    shares = network.evaluate([nyout.position(places, turn=turn) for turn in range(3)])
    assert shares.sum(axis=1) == pytest.approx([1, 1, 1])
    assert shares.argsort(axis=1).tolist() == [[0, 2, 1]] * 3
    assert shares.argmax(axis=0).tolist() == [0, 1, 2]  # the throw is worth having


def test_a_throw_in_hand_is_worth_something():
    empty = nyout.position([["3", "start", "start", "start"], ["7", "start", "start", "start"]], preset="korean")
    none, one, two = with_throws_in_hand([replace(empty, throws=held) for held in ((), (4,), (4, 5))])
    assert none == pytest.approx(network.evaluate([empty])[0])
    assert none[0] < one[0] < two[0] < 1
    assert two.sum() == pytest.approx(1)


def test_the_network_knows_every_arrangement_of_a_korean_game():
    start, seen = nyout.start(preset="korean"), set()
    for seed in range(30):
        state, random = start, Random(seed)
        while state.winner is None:
            seen |= {network.key(Arrangement.of(state, side)) for side in (0, 1)}
            state = state.apply(random.choice(state.actions()))
    assert len(seen) > 500
    assert seen <= set(network.shipped().keys.tolist())


def test_the_network_values_arrangements_that_only_other_rules_allow():
    def chance(*places):
        return chances(nyout.position([places, ["3", "7", "12", "C"]], stack=4, finish="pass"))[0][0]

    assert min(chance("N", "N", "N", "N1"), chance("S", "S", "S", "S")) > 0.5 > chance(*["start"] * 4)


def test_the_network_is_near_the_known_chance_with_three_pieces():
    assert chances(nyout.start(pieces=3)) == (pytest.approx((0.511998, 0.488002), abs=0.003), False)


def test_the_race_evaluator_is_near_the_table():
    start = nyout.start(pieces=2, move_opponent=False, shortcuts="forced", finish="pass")
    states = [state for seed in range(10) for state in fit.self_play(start, seed)[:-1] if state.to_throw]
    assert np.abs(race.evaluate(states) - [chances(state)[0] for state in states]).mean() < 0.08


def test_it_beats_the_steady_player():
    class Best:
        def choose(self, state):
            after, _ = choices(state)
            return max(after, key=after.get)

    games = [(seed % 2, [Best(), player("steady", seed)][:: -1 if seed % 2 else 1], seed) for seed in range(60)]
    assert sum(play_out(nyout.start(), pair, seed).winner == seat for seat, pair, seed in games) > 30
