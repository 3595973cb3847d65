"""The puzzles' file, the codes in links, and the page."""

import json
import zlib
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from folkwidgets import Nyout
from folkwidgets.games.nyout.position_code import code_of, position_in
from folkwidgets.games.nyout.puzzles import collection
from folkwidgets.games.nyout.puzzles.reasons import reasons
from folkwidgets.games.nyout.puzzles.widget import Puzzles
from folkwidgets.play.files import BadFile
from folkwidgets.rules import nyout
from tests.widgets.screen import Screen
from tools.nyout import mine

PUZZLES = list(collection.read().values())
HERE = "http://192.168.1.5:8866/en/"


def opened(widget=None, wish=None, kept=None, record=None, page="puzzles.ipynb"):
    screen = Screen(widget or Puzzles())
    screen.post({"action": "located", "address": HERE + page, "site": page.endswith("html"), "published": ""})
    screen.post({"action": "remembered", "text": record and json.dumps({"format": 1, "puzzles": record})})
    return screen.recall(kept, wish)


def play(screen, move):
    if move not in screen.offered:
        screen.click(f"select {move.partition('-')[0]}")
    screen.click(move)


def remembered(screen):
    return screen.widget._canvas.progress.get("puzzles")


def shared_link(screen):
    screen.click("share")
    return screen.having("readonly")[0]["value"]


def signed(body):
    return f"{body}-{zlib.crc32(body.encode()) & 0xFFFF:04x}"


def test_every_puzzle_has_one_clear_best_among_all_its_moves():
    assert len(PUZZLES) >= 300
    for puzzle in PUZZLES:
        state, worths = puzzle.state, list(puzzle.worths.values())
        assert code_of(state) == puzzle.id
        assert state.options == nyout.start(pieces=state.options.pieces).options
        assert sorted(puzzle.worths) == sorted(state.moves())
        assert len(worths) >= 3
        assert worths == sorted(worths, reverse=True)
        assert worths[0] - worths[1] >= 0.02
        moves = {move: move for move in state.moves()}
        assert mine.idea_of(state, *(moves[name] for name in list(puzzle.worths)[:2])) == puzzle.idea


def test_the_puzzles_are_varied():
    groups = Counter((puzzle.idea, puzzle.grade) for puzzle in PUZZLES)
    assert min(groups[idea, grade] for idea in collection.IDEAS for grade in collection.GRADES) >= 10
    assert max(Counter(each for puzzle in PUZZLES for each in mine.likenesses(puzzle)).values()) == 1
    assert sum(map(mine.tempts, PUZZLES)) >= 30


def test_worths_agree_with_the_two_piece_table_from_the_other_solver():
    small = [puzzle for puzzle in PUZZLES if all(len(side) - side.count("home") <= 2 for side in puzzle.state.places)]
    assert len(small) >= 30
    assert all(map(mine.is_sound, small))
    assert not mine.is_sound(small[0]._replace(worths=small[0].worths | {small[0].best: 0.999}))


def test_no_daily_puzzle_comes_twice_in_a_round():
    days = [date(2027, 1, 1) + timedelta(n) for n in range(len(PUZZLES))]
    assert len({collection.of_the_day(day).id for day in days}) == len(PUZZLES)


@pytest.mark.parametrize(
    ("pieces", "throw", "move", "said"),
    [
        ([["6", "start"], ["8", "start"]], 2, "6-8", "It captures a piece. That earns another throw."),
        (
            [["W", "home"], ["19", "home"]],
            1,
            "W-6",
            "It takes the long way round. It leaves your pieces hard to reach.",
        ),
        ([["8", "home"], ["6", "home"]], 2, "6-8", "It sends your own piece back to the start. That earns"),
        ([["8", "home"], ["19", "home"]], 2, "19-home", "That gives the rival the game."),
        ([["4", "home"], ["start", "home"]], 2, "4-6", "It goes past the shortcut at W."),
    ],
)
def test_reasons_are_facts_of_the_position(pieces, throw, move, said):
    state = nyout.position(pieces).apply(f"throw {throw}")
    assert " ".join(reasons(state, state.parse(move))).startswith(said)


def test_codes_of_format_1_keep_their_meaning():
    assert position_in("1-508u-00m2-be19") == nyout.position([["W", "start"], ["8", "home"]]).apply("throw 2")
    korean = nyout.position([["C", "C"], ["1", "start"]], 1, "W", preset="korean").apply("throw 5").apply("throw -1")
    assert position_in("1-nn10-14m05-24110113x5-baee") == korean


@pytest.mark.parametrize(
    "options", [{}, {"preset": "korean"}, {"players": 3, "flat": 0.55}, {"players": 4, "pieces": 1}]
)
def test_every_position_of_a_game_comes_back_from_its_code(options):
    state, rng = nyout.start(**options), Random(1)
    for _step in range(200):
        state = state.apply(rng.choice(state.actions())) if state.actions() else state
        assert position_in(code_of(state)) == state


def test_a_cut_or_altered_code_is_refused():
    code = PUZZLES[0].id
    assert position_in(code.upper() + ").") == PUZZLES[0].state
    cut = [code[:n] + code[n + 1 :] for n in range(len(code))] + [code[:n] for n in range(len(code))]
    impossible = ["1-55-00t", "1-05-00m", "1-05-00m0", "1-05-00m12", "1-05-30t", "1-055-00t", "1-05-00t-22001009x2"]
    for damaged in [*cut, *map(signed, impossible), "é" * 9000]:
        with pytest.raises(BadFile, match="damaged"):
            position_in(damaged)
    with pytest.raises(BadFile, match="newer version"):
        position_in(signed("2-anything"))


def test_a_first_try_is_told_from_a_later_one():
    missed, found = PUZZLES[:2]
    screen = opened(wish=f"p={missed.id}")
    assert "%" not in screen.text()
    play(screen, list(missed.worths)[1])
    assert "There is a better move." in screen.text()
    assert len(screen.find("move")) == len(missed.worths)
    screen.click(f"show {missed.best}")
    assert remembered(screen) == {missed.id: {"solved": False}}
    screen.click("retry")
    play(screen, missed.best)
    screen.recall(wish=f"p={found.id}")
    play(screen, found.best)
    screen.recall(wish=f"p={found.id}")
    play(screen, list(found.worths)[1])
    assert remembered(screen) == {
        missed.id: {"solved": True, "first": False},
        found.id: {"solved": True, "first": True},
    }
    assert f"Solved: 2 of {len(PUZZLES)}. At the first try: 1." in screen.text()


def test_a_group_offers_what_is_not_yet_solved_and_a_reload_keeps_it():
    *solved, left = collection.group("tie", 2)
    screen = opened(record={puzzle.id: {"solved": True} for puzzle in solved} | {left.id: "junk"})
    screen.click("idea tie")
    screen.click("grade 2")
    if screen.kept["position"] != left.id:  # It was on show already, and so was skipped.
        screen.click("next")
    kept = {"format": 1, "day": date.today().isoformat(), "idea": "tie", "grade": 2, "position": left.id}
    assert screen.kept == kept == opened(kept=kept).kept
    today = collection.of_the_day(date.today()).id
    for other in (kept | {"day": "2020-01-01"}, kept | {"position": []}, [1]):
        assert opened(kept=other).kept["position"] == today
    assert opened(kept=kept, wish="daily").kept["position"] == today


def test_a_damaged_link_says_so():
    assert "damaged or cut short" in opened(wish=f"p={PUZZLES[0].id[:-2]}").text("notice")


@pytest.mark.parametrize("suffix", ["ipynb", "html"])
def test_a_game_s_position_is_shared_and_played_on(suffix):
    game = Nyout(preset="korean", seed=1, remember=True)
    screen = opened(game, page=f"nyout.{suffix}")
    game.play("throw 2")
    address, wish = shared_link(screen).split("#")
    assert address == f"{HERE}puzzles.{suffix}"
    friend = opened(wish=wish)
    assert "no exact answer" in friend.text()
    assert position_in(friend.kept["position"]) == game.state
    play(friend, "start-2:2")
    assert "computer" in opened(kept=friend.kept).offered
    friend.click("computer")
    assert not remembered(friend)
    game.play("start-2:2")
    assert not screen.find("share")


def test_a_notebook_has_no_page_to_link_to():
    assert "share" not in opened(Nyout(seed=1, remember=True), page="lab/tree/nyout.ipynb").offered
