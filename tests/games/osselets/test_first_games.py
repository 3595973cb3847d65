"""Free practice, skipping, the gentle computer, a lone player's best and the guided game."""

import json

import pytest

from benchmarks import gentle_osselets
from folkwidgets import Osselets
from folkwidgets.games.osselets.gentle import modelled_toss
from folkwidgets.play.match import Match
from folkwidgets.rules import osselets
from tests.widgets.screen import Screen


def record(screen):
    return screen.widget._controller.match.record


def ready(screen):
    screen.widget.play("cast dos dos dos dos dos")
    screen.click("mother 4")
    return screen


@pytest.mark.parametrize(
    ("late", "said", "at"),
    [
        (-900, "Too early", 0),
        (-380, "A little early", 0.25),
        (0, "Right on time", 0.5),
        (380, "A little late", 0.75),
        (381, "Too late", 0.75),
        (None, "Too late", 1),
    ],
)
def test_practice_costs_nothing_and_shows_where_the_catch_fell(late, said, at):
    screen = ready(Screen(Osselets(seed=1)))
    assert "Practice is free" in screen.text("beside")
    screen.click("toss", up=True)
    screen.toss(late=late)
    assert len(record(screen)) == 2
    assert screen.text("gauge") == said
    assert [each["--at"] for each in screen.having("--at")] == [at]
    assert "toss" in screen.offered


def test_a_reload_in_mid_air_is_a_drop_and_not_practice():
    screen = ready(Screen(Osselets(seed=1, remember=True)).recall())
    screen.click("toss", up=True)
    assert record(Screen(Osselets(remember=True)).recall(screen.kept))[-1] == "dropped"


@pytest.mark.parametrize("seats", [["gentle"], ["easy", "strongest"]])
def test_skipping_gives_the_game_that_watching_does(seats):
    skipped, watched = (ready(Screen(Osselets(seats=["person", *seats], goal=2, seed=3))) for _ in range(2))
    assert "skip" not in skipped.offered
    for screen in (skipped, watched):
        screen.toss(0, late=None)
        screen.click("computer")
    assert skipped.text("gauge") == "Too late"
    skipped.click("skip")
    while "computer" in watched.offered:
        watched.wait().click("computer")
    assert len(record(skipped)) > 7
    assert record(skipped) == record(watched)
    assert skipped.text("log") == watched.text("log")
    assert "skip" not in skipped.offered


def test_among_computers_a_skip_is_one_turn():
    screen = Screen(Osselets(seats=["gentle"] * 3, seed=1))
    screen.click("skip")
    assert screen.widget.state.turn == 1


def test_the_gentle_computer_hands_over_after_a_stage_and_says_so():
    screen = Screen(Osselets(seats=["person", "gentle"], stages=[0, 3], turn=1, seed=1))
    for action in ("cast dos dos dos dos dos", "mother 4", "sweep 0 1 2 3", "done"):
        screen.widget.play(action)
    screen.click("skip")
    assert (screen.widget.state.turn, screen.widget.state.stages) == (0, (0, 4))
    assert "on purpose" in screen.text("news")


def test_the_gentle_computer_never_wins_in_its_first_turn_but_can_later_or_alone():
    def outcomes(before, **options):
        matches = [Match(osselets.start(goal=4, **options), seed) for seed in range(20)]
        for match in matches:
            for end in [*before, []]:
                for action in ("cast dos dos dos dos dos", "mother 4", "sweep 0 1 2 3", *end):
                    match.play(action)
        return {modelled_toss(match, "gentle") for match in matches}

    assert outcomes([], stages=[3, 3]) == {"dropped"}
    assert "done" in outcomes([["dropped"]] * 2, stages=[3, 3])
    assert "done" in outcomes([], players=1, stages=[3])


def test_the_benchmark_sees_the_gentle_computer_finish_one_stage_a_turn():
    matches = [gentle_osselets.game("gentle", 4, "normal", seed) for seed in range(4)]
    assert max(stages for match in matches for stages in gentle_osselets.computer_turns(match)) == 1


def alone(best=None, kept=None, **options):
    screen = Screen(Osselets(players=1, goal=1, seed=1, remember=True, **options))
    screen.post({"action": "remembered", "text": json.dumps({"format": 1, "best_runs": best or {}})})
    return screen.recall(kept)


def finish(screen):
    for bone in screen.widget.state.lying:
        if "done 0" in screen.offered:
            screen.click("done 0")
        elif screen.having("data-flight"):
            screen.toss(bone)
    assert screen.widget.state.winner == 0
    return screen.widget._controller.progress.get("best_runs")


@pytest.mark.parametrize(
    ("before", "during", "best", "after"),
    [
        ({}, "as few tosses", 4, "A new best!"),
        ({"osselets 1 normal": 5}, "Your best: 5 tosses", 4, "A new best!"),
        ({"osselets 1 normal": 4}, "Your best: 4 tosses", 4, "Your best: 4 tosses"),
        ({"osselets 1 normal": 3}, "Your best: 3 tosses", 3, "Your best: 3 tosses"),
        ({"osselets 1 normal": "3"}, "as few tosses", 4, "A new best!"),
        ({"osselets 1 slow": 3, "osselets 4 normal": 3}, "as few tosses", 4, "A new best!"),
    ],
)
def test_a_lone_player_plays_against_the_best_at_that_length_and_pace(before, during, best, after):
    screen = ready(alone(before))
    screen.toss(late=None)
    assert screen.text("own-best").startswith("Tosses: 0")
    assert during in screen.text("own-best")
    assert finish(screen) == before | {"osselets 1 normal": best}
    assert f"4 tosses {after}" in screen.text("result")


def test_a_run_survives_a_reload_but_one_from_a_file_sets_no_best_even_after_one(tmp_path):
    screen = ready(alone())
    assert finish(alone(kept=screen.kept)) == {"osselets 1 normal": 4}
    screen.widget.save(tmp_path / "run.json")
    screen.widget.load(tmp_path / "run.json")
    assert "sets no best" in screen.text("own-best")
    assert finish(alone(kept=screen.kept)) == {}
    assert finish(screen) == {}
    screen.click("again")
    assert finish(ready(screen)) == {"osselets 1 normal": 4}


def test_a_refereed_run_sets_no_best():
    assert finish(ready(alone(mode="referee"))) == {}


@pytest.mark.parametrize("undone", [False, True])
def test_with_no_clock_a_run_counts_unless_a_toss_was_undone(undone):
    screen = ready(alone(timing="untimed"))
    if undone:
        for tap in ("select 0", "toss", "computer", "undo"):
            screen.click(tap)
    while (state := screen.widget.state).actor is not None:
        screen.widget.play(state.actions()[0] if state.bones else "cast dos dos dos dos dos")
        if "computer" in screen.offered:
            screen.click("computer")
    assert list(screen.widget._controller.progress.get("best_runs")) == ([] if undone else ["osselets 1 untimed"])


def test_a_late_catch_is_shown_until_the_bones_come_back():
    screen = ready(Screen(Osselets(seed=1, seats=["person", "gentle"])))
    screen.toss(0, late=None)
    screen.click("computer")
    assert screen.text("gauge") == "Too late"
    screen.click("skip")
    assert "throw" in screen.offered and not screen.find("gauge")


def test_after_a_drop_against_the_computer_the_pace_can_be_slowed_and_a_reload_keeps_it():
    screen = Screen(Osselets(seed=1, seats=["person", "gentle"], remember=True)).recall()
    assert "slow down" not in screen.offered
    ready(screen).toss(0, late=None)
    screen.click("skip")
    screen.click("slow down")
    assert "slow down" not in screen.offered and "a child's pace" in screen.text("news")
    reloaded = Screen(Osselets(remember=True)).recall(screen.kept)
    assert [each.find("hand")[0]["data-flight"] for each in (screen, reloaded)] == [3960, 3960]


@pytest.mark.parametrize("seats", [["person"], ["person", "person"]])
def test_a_run_or_a_game_between_people_keeps_its_pace(seats):
    screen = ready(Screen(Osselets(seed=1, seats=seats)))
    screen.toss(0, late=None)
    assert "throw" in screen.offered and "slow down" not in screen.offered


def test_one_bone_where_two_are_needed_is_told_so():
    screen = ready(Screen(Osselets(players=1, stages=[1])))
    screen.toss(0)
    assert screen.text("verdict") == "Caught, but this stage takes more bones in one toss."


def at_the_guides_first_catch():
    screen = Screen(Osselets(remember=True)).recall()
    for tap in ("guide", "throw", "mother 0", "next step"):
        screen.click(tap)
    for _ in range(2):
        for tap in ("select 0", "toss", "computer", "next step"):
            screen.click(tap)
    return screen


def test_a_player_who_never_catches_can_go_on_with_the_guide():
    screen = at_the_guides_first_catch()
    for _ in range(4):
        assert "skip step" not in screen.offered
        screen.toss(late=None)
    screen.click("skip step")
    assert "Step 5 of 7" in screen.text()


def test_the_guided_game_goes_from_no_clock_to_the_real_pace_and_sets_no_best():
    screen = at_the_guides_first_catch()
    screen.toss(late=None)
    assert "practice is free" in screen.text("verdict")
    screen.toss(0, late=None)
    screen.click("retry step")
    flights = []
    for touched in ([], [0], [0, 4], [0]):
        flights.append(screen.find("hand")[0]["data-flight"])
        screen.toss(*touched)
        screen.click("next step")
    assert flights == [3960, 3960, 3960, 2200]
    screen.click("play gentle")
    assert screen.widget._controller.kinds == ["person", "gentle"]
    assert screen.widget._controller.progress.get("best_runs") == {}
