"""Osselets, ruling by ruling, where the worked cases stop."""

from fractions import Fraction
from functools import reduce

import pytest

from folkwidgets.rules import CHANCE, HAND, State, osselets

FOUR_DOS = "cast dos dos dos dos dos, mother 4, sweep 0 1 2 3, done"
DROP = "cast i i i i i, mother 4, turn 0 dos, dropped"


def play(state, record):
    return reduce(State.apply, record.split(", "), state)


def ready(stage, faces="dos dos dos dos", **options):
    """Seat 0 about to toss, with these faces lying and bone 4 as the mother."""
    return play(osselets.start(stages=[stage, 0], **options), f"cast {faces} s, mother 4")


def test_the_17_stages():
    names = [str(osselets.start(players=1, stages=[stage]).stage) for stage in range(17)]
    assert names == [*(f"{size}-{face}" for face in ("dos", "creux", "i", "s") for size in "1234"), "ritournelle"]


def test_a_whole_game_takes_37_catches_at_the_least():
    state, catches = osselets.start(players=1), 0
    while state.actor is not None:
        face = state.stage.face
        state = play(state, f"cast {f'{face} ' * 4 if face else 'dos creux i s'} dos, mother 4")
        while state.actor == 0:
            state = state.apply(next(task for task in state.actions() if task.verb == "sweep")).apply("done")
            catches += 1
    assert (catches, state.stages, state.ranking, state.winner) == (37, (17,), (0,), 0)


def test_four_bones_show_four_faces_24_times_in_625():
    chances = osselets.start().chances()
    assert sum(chance for cast, chance in chances.items() if len(set(cast.words[:4])) == 4) == Fraction(24, 625)
    assert chances["cast dos creux i s s"] == Fraction(2, 5) ** 2 * Fraction(1, 10) ** 3


def test_odds_by_name_or_in_order():
    state = osselets.start(odds={"s": 0.1, "i": "1/5", "creux": Fraction(3, 10), "dos": "0.4"})
    assert state == osselets.start(odds=[0.4, 0.3, 0.2, 0.1])
    assert state.chances()["cast dos dos creux i i"] == Fraction(4 * 4 * 3 * 2 * 2, 10**5)


@pytest.mark.parametrize(
    ("stage", "faces", "sweeps"),
    [
        (1, "dos i dos dos", ["0 2", "0 3", "2 3"]),
        (1, "dos i i i", []),
        (2, "dos i dos dos", ["0", "0 2 3", "2", "3"]),
        (2, "dos i dos i", ["0", "2"]),
        (3, "dos i dos dos", []),
        (4, "dos creux i s", ["1"]),
        (8, "dos creux i s", ["2"]),
        (12, "dos creux i s", ["3"]),
        (16, "s i dos creux", ["0 1 2 3"]),
        (16, "s i dos dos", []),
    ],
)
def test_the_sweeps_of_a_stage(stage, faces, sweeps):
    assert sorted(" ".join(task.words) for task in ready(stage, faces).actions() if task.verb == "sweep") == sweeps


def test_o1_one_toss_turns_one_bone():
    state = ready(3, "i i i i").apply("turn 2 dos")
    assert (state.actor, state.actions(), state.bones[2]) == (HAND, ("done", "missed", "dropped"), "i")
    assert state.apply("done").bones[:4] == ("i", "i", "dos", "i")


def test_o2_any_bone_may_be_the_mother_and_is_then_out_of_play():
    state = osselets.start().apply("cast dos dos i i i")
    assert state.actions() == tuple(f"mother {bone}" for bone in range(5))
    assert sorted(state.apply("mother 0").actions()) == ["sweep 1", "turn 2 dos", "turn 3 dos", "turn 4 dos"]


def test_o3_the_ritournelle_turns_a_doubled_face_to_any_missing_one():
    state = ready(16, "dos i dos dos", gather=False)
    assert set(state.actions()) == {f"turn {bone} {face}" for bone in (0, 2, 3) for face in ("creux", "s")}
    assert play(state, "turn 0 s, done, turn 2 creux, done").actions() == ("sweep 0 1 2 3",)


@pytest.mark.parametrize("task", ["turn 1 dos", "gather", "sweep 0"])
def test_o4_a_small_miss_changes_nothing_but_a_drop_loses_the_turn(task):
    state = ready(2, "dos i dos dos")
    assert play(state, f"{task}, missed") == state
    assert play(state, f"{task}, dropped") == osselets.start(stages=[2, 0], turn=1)


@pytest.mark.parametrize("tries", [1, 2, 3])
def test_o4_the_last_try_loses_the_turn(tries):
    state = ready(0, tries=tries)
    for _ in range(tries):
        assert state.actor == 0
        state = play(state, "sweep 0, missed")
    assert state == osselets.start(tries=tries, turn=1)


def test_o4_only_misses_in_a_row_count():
    assert play(ready(0, tries=2), "sweep 0, missed, sweep 0, done, sweep 1, missed").actor == 0


@pytest.mark.parametrize(("stage", "sweep"), [(1, "0 1"), (2, "0 1 2"), (3, "0 1 2 3")])
def test_o5_a_missed_sweep_loses_the_turn_whatever_the_tries(stage, sweep):
    assert play(ready(stage, tries=9), f"sweep {sweep}, missed") == osselets.start(stages=[stage, 0], tries=9, turn=1)


def test_o6_when_the_bones_may_be_gathered():
    assert [stage for stage in range(17) if "gather" not in ready(stage).actions()] == [0, 4, 8, 12]
    assert "gather" not in ready(1, gather=False).actions()
    assert play(ready(1), "sweep 0 1, done").actions() == ("sweep 2 3", "gather")
    assert play(ready(1), "gather, done, sweep 0 1, done").actions() == ("sweep 2 3",)


def test_o6_o7_the_next_stage_starts_afresh():
    assert play(ready(1), "gather, done, sweep 0 1, done, sweep 2 3, done") == osselets.start(stages=[2, 0])


def test_o7_a_lost_stage_starts_again_with_a_new_cast():
    assert play(ready(1), f"sweep 0 1, done, sweep 2 3, dropped, {DROP}") == osselets.start(stages=[1, 0])


def test_o8_playing_on_for_the_places():
    state = play(osselets.start(players=4, goal=4, stages=[3, 3, 3, 3], turn=1), FOUR_DOS)
    assert (state.ranking, state.winner, state.turn) == ((1,), None, 2)
    state = play(state, f"{DROP}, {FOUR_DOS}, {DROP}")
    assert (state.ranking, state.turn) == ((1, 3), 2)
    state = play(state, FOUR_DOS)
    assert (state.ranking, state.stages, state.winner, state.actor) == ((1, 3, 2, 0), (3, 4, 4, 4), 1, None)


def test_o8_a_lone_player_goes_on_after_a_drop():
    state = play(osselets.start(players=1), DROP)
    assert (state.actor, state.turn, state.winner) == (CHANCE, 0, None)


def test_o9_a_short_game_ends_at_its_goal():
    assert play(osselets.start(goal=5, stages=[3, 0]), FOUR_DOS).winner is None
    assert str(play(osselets.start(goal=4, stages=[3, 0]), FOUR_DOS).stage) == "4-dos"
