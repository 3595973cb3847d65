"""What a beginner meets: the guided game, the shouts' pictures and the gentle level."""

import pytest

from benchmarks.gentle_chouette import Beginner, wins
from folkwidgets import Chouette
from folkwidgets.games.chouette.crib import ORDER
from tests.widgets.screen import Screen, elements


def guide(**options):
    screen = Screen(Chouette(setup=True, **options))
    screen.click("guide")
    return screen


def pictures(screen, part):
    return [each["data-of"] for root in screen.find(part) for each in elements(root) if "data-of" in each]


def throw(screen):
    screen.click("throw" if "throw" in screen.offered else "computer")


def learn(screen, shouts):
    for made in shouts:
        throw(screen)
        screen.click(f"shout 0 {made}")
        screen.click("next step")
    return screen


def stop_the_count(screen, at):
    assert screen.offered == ["skip guide", "ready"]
    screen.click("ready")
    throw(screen)
    screen.click("race", calls=[], now=9000, closed=False)
    for count in range(at):
        screen.click(f"sing {count}")
    screen.click("stop 0", mark=at)


def test_the_shouts_come_in_one_at_a_time_then_the_clocks():
    screen = guide()
    for known, made in enumerate(ORDER, 1):
        assert pictures(screen, "shouts") == pictures(screen, "crib") == list(ORDER[:known])
        learn(screen, [made])
    throw(screen)
    assert screen.having("data-window")[0]["data-window"] == 10800
    screen.shout((0, "grelottine", 5000), now=5060)
    screen.click("next step")
    stop_the_count(screen, 4)
    screen.click("next step")
    throw(screen)
    assert screen.having("data-window")[0]["data-window"] == 6000
    screen.shout((0, "bleu-rouge", 2000), now=2060)
    screen.click("next step")
    assert "play gentle" in screen.offered
    assert not screen.widget.history


def test_a_wrong_shout_a_silence_or_a_wrong_stop_is_tried_again():
    screen = learn(guide(), ORDER[:1])
    throw(screen)
    screen.click("shout 0 chouette")
    assert "Wrong call" in screen.text() and "+" not in screen.text("seat")
    screen.click("retry step")
    learn(screen, ORDER[1:])
    for calls in ([], [(0, "grelottine", -1)], [(0, "sloubi", 900)]) * 2:
        throw(screen)
        screen.shout(*calls)
        screen.click("retry step")
    throw(screen)
    screen.shout((0, "grelottine", 900))
    screen.click("next step")
    stop_the_count(screen, 3)
    assert "retry step" in screen.offered


def test_the_guide_keeps_the_wording_for_school():
    screen = guide(preset="classroom")
    assert "A pair!" in screen.text("shouts")
    assert "Cul" not in screen.text()


@pytest.mark.parametrize(("turn", "usable"), [(0, ORDER), (1, ORDER[1:3])])
def test_a_lone_players_buttons_keep_the_cribs_order_and_their_places(turn, usable):
    screen = Screen(Chouette(seats=["person", "gentle"], turn=turn))
    screen.widget.play("dice 1 3 6")
    assert pictures(screen, "shouts") == pictures(screen, "crib") == list(ORDER)
    assert [each for each in screen.offered if each.startswith("shout")] == [f"shout 0 {made}" for made in usable]


@pytest.mark.parametrize(("level", "ms"), [("gentle", 6000), ("easy", 3000)])
def test_a_gentle_computer_doubles_the_time_to_shout(level, ms):
    screen = Screen(Chouette(seats=["person", level]))
    screen.click("throw")
    assert screen.having("data-window")[0]["data-window"] == ms


@pytest.mark.parametrize(("level", "ms"), [("gentle", 2700), ("easy", 900)])
def test_a_gentle_computer_leaves_time_to_read_what_was_missed(level, ms):
    screen = Screen(Chouette(seats=["person", level], negative="floor"))
    screen.widget.play("dice 5 5 2")
    screen.shout((0, "sloubi", 900), now=960)
    assert "Shout if you see something" not in screen.text("say")
    screen.shout()
    screen.click("pass")
    assert "Missed!" in screen.text("news")
    assert screen.having("data-after")[0]["data-after"] == ms


def test_the_scripted_beginner_beats_the_gentle_level_about_half_the_time():
    assert 40 <= sum(wins(Beginner(), "gentle", seed) for seed in range(100)) <= 60
