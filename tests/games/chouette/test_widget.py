import json
import re
from random import Random

import pytest

from folkwidgets import Chouette
from folkwidgets.play.match import Match
from folkwidgets.rules import chouette
from tests.widgets.screen import Screen


def thrown(dice, **options):
    screen = Screen(Chouette(seed=1, **options))
    screen.widget.play(f"dice {dice}")
    return screen


def but_for_the_dice(screen):
    page = json.dumps(screen.tree, sort_keys=True)
    for pattern in (r'":sprite": "die-\d"', r"Die \d: \d", r"\d, \d and \d"):
        page = re.sub(pattern, "", page)
    return page


def test_nothing_a_pair_a_grelottine_and_a_bleu_rouge_look_alike_but_for_the_dice():
    pages = [thrown(dice, players=3, scores=[5, 6, 7]) for dice in ("1 3 6", "4 4 1", "1 2 3", "2 2 4")]
    assert len({but_for_the_dice(page) for page in pages}) == 1
    assert len({re.sub(r"\d, \d and \d", "", repr(page.widget)) for page in pages}) == 1


def siroped(face, monkeypatch):
    screen = thrown("1 3 6", scores=[30, 30])
    screen.shout()
    screen.click("sirop 6")
    screen.click("select 1 5")
    monkeypatch.setattr(Match, "next_throw", lambda match: match.state.parse(f"die {face}"))
    screen.click("throw")
    return screen


def test_a_failed_sirop_opens_the_same_window_as_a_good_one(monkeypatch):
    pair, grelottine, failed = (siroped(face, monkeypatch) for face in (3, 4, 5))
    assert but_for_the_dice(pair) == but_for_the_dice(grelottine) == but_for_the_dice(failed)
    failed.shout()
    assert failed.widget.state.scores == (21, 35)
    assert failed.text("log").count("The sirop gives") == 1
    assert "Player 2 +5: guessed the die, for half of 9." in failed.text("news")


def test_a_blind_slapper_loses_to_an_attentive_player():
    """The slapper hits every throw after 150 ms. The other takes 700 ms to look."""
    wins = 0
    for seed in range(12):
        slapper, watcher = seed % 2, 1 - seed % 2
        screen = Screen(Chouette(seed=seed, negative="floor"))
        while (state := screen.widget.state).actor is not None:
            if "race" in screen.offered:
                made = chouette.combination(state.dice)
                mine = made in chouette.RACES or (made == "chouette" and state.turn == watcher)
                screen.shout((slapper, "grelottine", 150), *([(watcher, made, 700)] if mine else []))
            else:
                screen.click("pass" if "pass" in screen.offered else "throw")
        wins += state.winner == watcher
    assert wins >= 11


def test_a_race_goes_by_reaction_time_not_by_order_of_arrival():
    screen = thrown("1 2 3", players=3, scores=[10, 10, 10])
    screen.shout((0, "grelottine", 900), (2, "grelottine", 400), (1, "grelottine", 500), now=950)
    assert screen.widget.state.scores == (13, 10, 10)
    assert "Player 1 −6: last to slap" in screen.text("news")


def test_a_tie_goes_to_the_thrower_then_round_the_table():
    screen = thrown("3 3 6", players=3, turn=1)
    screen.shout((0, "bleu-rouge", 500), (2, "bleu-rouge", 500), now=560)
    assert screen.widget.state.scores == (0, 45, 45)


@pytest.mark.parametrize(("made", "ms", "note"), [("grelottine", 300, "Wrong call"), ("chouette", -1, "Too early")])
def test_a_wrong_or_early_call_uses_up_the_call_and_costs_a_second_in_the_next_race(made, ms, note):
    screen = thrown("4 4 1", scores=[20, 20])
    screen.shout((0, made, ms), now=400)
    assert note in screen.text("note")
    screen.shout((0, made, ms), (0, "chouette", 600))
    assert screen.widget._controller.match.record == ["dice 4 4 1"]
    assert not [each for each in screen.offered if each.startswith("shout")]
    screen.click("pass")
    screen.widget.play("dice 1 2 3")
    screen.shout((0, "grelottine", 200), now=260)
    screen.shout((0, "grelottine", 200), (1, "grelottine", 1100), now=1160)
    assert screen.widget.state.scores == (14, 29)
    screen.widget.play("dice 1 2 3")
    screen.shout((0, "grelottine", 200), now=260)
    assert screen.widget.state.scores == (23, 23)


def test_silence_shows_what_was_missed():
    screen = thrown("1 4 5")
    screen.shout()
    assert screen.text("news") == "Missed! Nobody called the Grelottine, 1 + 4 = 5."


def test_after_the_window_the_thrower_may_still_shout_and_an_illegal_sirop_says_why():
    screen = thrown("6 2 6")
    screen.shout()
    screen.click("sirop 6")
    assert "Only the odd die" in screen.text("hint")
    screen.click("shout 0 chouette")
    assert screen.text("news") == "Player 1 +36: a pair, 6 × 6."


def sung(**options):
    screen = Screen(Chouette(players=3, scores=[0, 0, 0], seed=1, **options))
    for action in ("dice 1 3 6", "pass", "dice 3 3 6", "call 1", "pass", "dice 1 3 6", "pass", "pass", "dice 5 5 5"):
        screen.widget.play(action)
    return screen


def test_a_triple_hides_the_scores_until_the_chant_is_stopped():
    screen = sung()

    def leaks():
        return re.search(r'"="?: "[^"]*\b(45|50)\b', json.dumps(screen.tree)) or "45" in repr(screen.widget)

    assert not leaks()
    screen.shout((0, "sloubi", 500), now=560)
    for count in range(46):
        assert count == 45 or not leaks()
        screen.click(f"sing {count}")
    screen.click("stop 2", mark=47)
    assert screen.widget.state.phase == "chant"
    screen.click("stop 2", mark=45)
    assert screen.widget.state.scores == (70, 45, 30)
    assert "Had 45: stopped here!" in screen.text("note")
    assert leaks()


def test_an_unstopped_chant_ends_at_the_next_ten():
    screen = sung()
    screen.shout((0, "sloubi", 500))
    for count in range(51):
        screen.click(f"sing {count}")
    assert screen.widget.state.scores == (35, 30, -15)
    assert "Player 2 and Player 3 −15: the chant was never stopped." in screen.text("news")


def test_guesses_are_made_together_and_played_round_the_table():
    screen = thrown("1 3 6", players=4, turn=2, scores=[20] * 4)
    screen.shout()
    screen.click("sirop 1")
    for choice in Random(1).sample(["1 2", "3 5"], 2):
        screen.click(f"select {choice}")
    screen.click("throw")
    assert screen.widget._controller.match.record[2:5] == ["guess 5", "pass", "guess 2"]


def test_a_raise_is_offered_at_the_rival_s_place():
    screen = Screen(Chouette(scores=[29, 44], seed=1))
    screen.click("raise 1")
    screen.widget.play("dice 1 3 6")
    screen.shout()
    screen.click("pass")
    assert "Player 1 −5: the challenge is lost." in screen.text("news")


def test_the_classroom_preset_has_the_school_wording():
    assert "Cul" in Screen(Chouette(seed=1)).text()
    assert "Cul" not in Screen(Chouette(preset="classroom")).text()
    assert "Cul" not in Screen(Chouette(preset="classroom", setup=True)).text()
