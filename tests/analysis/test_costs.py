"""Legal saves and options that once had no bound on their cost."""

import json
import os
import sys
from random import Random

import numpy as np
import pytest

from folkwidgets.analysis import play_out, player, table_cache, tournament, whole_games
from folkwidgets.games.nyout import danger
from folkwidgets.games.nyout.solving import tables
from folkwidgets.games.nyout.words import whose_turn
from folkwidgets.rules import bank, chouette, nyout
from tests.capped import needs_a_cap, run_capped

deletes_mapped_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a file while it is mapped")


@needs_a_cap
def test_a_save_of_ten_thousand_banked_throws_opens_and_plays_on(tmp_path):
    save = {"format": 1, "game": "nyout", "options": {"preset": "korean", "stack": 3}, "names": ["A", "B"], "seed": 1}
    save |= {"seats": ["person"] * 2, "mode": "screen", "actions": ["throw 4", "throw 5"] * 4998 + ["throw 1"]}
    (tmp_path / "save.json").write_text(json.dumps(save))
    code = f"""
from folkwidgets import Nyout
from folkwidgets.widgets.game.advice import advise
game = Nyout(setup=False)
game.load({str(tmp_path / "save.json")!r})
said = repr(game)
game.play("start-W:5")
left = len(game.state.throws)
game.undo()
result = said, left, len(game.state.throws), [advise(game.state, side, not side).chance for side in (0, 1)]
"""
    said, left, restored, chances = run_capped(code, 350, tmp_path)
    assert said.startswith("A to move by 1, 4 (×4998) and 5 (×4998).")
    assert (left, restored) == (9996, 9997)
    assert chances[0] > 0.99 > 0.01 > chances[1]


def test_many_throws_in_hand_read_as_the_tuple_that_they_were():
    rng, held, plain = Random(1), (), []
    for throw in rng.choices([-1, 1, 4, 5], k=3 * bank.FEW):
        held, plain = bank.with_throw(held, throw), sorted([*plain, throw])
        assert held == tuple(plain)
    while plain:
        expected = tuple(plain)
        assert (expected, hash(held), len(held), held[0], held[-1]) == (
            held,
            hash(expected),
            len(plain),
            min(plain),
            max(plain),
        )
        assert (held[-40:], list(bank.distinct(held))) == (expected[-40:], sorted(set(plain)))
        plain.remove(throw := rng.choice(plain))
        held = bank.without_throw(held, throw)
    assert held == ()


def test_a_rival_with_hundreds_of_throws_is_followed_for_five():
    state = nyout.position([["start"], ["start"]], bank=True)
    for throw in ["throw 4"] * 300 + ["throw 1"]:
        state = state.apply(throw)
    assert [danger.quick_dangers(state, 1)[station] for station in ("1", "2", "17")] == [1, 0, 1]


def test_a_few_throws_in_hand_are_each_named():
    state = nyout.start(preset="korean").apply("throw 4").apply("throw 4").apply("throw 2")
    assert whose_turn(state, ["A", "B"]) == "A to move by 2, 4 and 4"


@needs_a_cap
def test_sticks_that_always_earn_another_throw_are_refused(tmp_path):
    code = """
from folkwidgets.analysis import play_out, player
from folkwidgets.rules import nyout
try:
    play_out(nyout.start(preset="korean", flat=1e-9), [player("easy")] * 2, seed=1)
except ValueError as error:
    result = str(error)
"""
    assert "after 100,000 actions. With bank, flat is so near 0 or 1" in run_capped(code, 200, tmp_path)


def test_a_tournament_stops_at_a_game_that_does_not_end(monkeypatch):
    monkeypatch.setattr(whole_games, "MOST_ACTIONS", 2000)
    with pytest.raises(ValueError, match="flat is so near"):
        tournament(nyout.start(bank=True, flat="999999999/1000000000"), ["easy", "steady"], seed=1)


def test_strategies_that_never_finish_are_stopped(monkeypatch):
    class Staller:
        def choose(self, state):
            return next((each for each in state.actions() if each.verb == "sirop"), "pass")

    monkeypatch.setattr(whole_games, "MOST_ACTIONS", 50)
    with pytest.raises(ValueError, match="may never finish"):
        play_out(chouette.start(target=203, negative="floor"), [Staller()] * 2, seed=1)


@pytest.mark.parametrize("options", [{"flat": 1e-9}, {"flat": 1 - 1e-9}, {"preset": "korean", "flat": 0.01}])
def test_lopsided_sticks_that_do_finish_are_played(options):
    assert play_out(nyout.start(**options), [player("steady", 1)] * 2, seed=1).winner is not None


@needs_a_cap
def test_new_options_without_end_fill_neither_the_disk_nor_memory(tmp_path):
    code = """
import numpy
from folkwidgets.analysis.table_cache import kept
result = sum(kept(f"flat {n}", lambda: numpy.ones(2**20))[0] for n in range(45))
"""
    assert run_capped(code, 350, tmp_path) == 45
    files = list((tmp_path / "tables").iterdir())
    assert table_cache.MOST_BYTES / 2 < sum(file.stat().st_size for file in files) <= table_cache.MOST_BYTES
    assert len(files) <= 16


@deletes_mapped_files
def test_the_tables_in_use_and_those_of_the_solve_command_stay(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr(table_cache, "MOST_FILES", 3)
    solved = tables.path_of(nyout.start(flat="0.123456789012").options)
    others = [solved, solved.with_suffix(".part"), solved.with_suffix(".lock"), solved.with_name("mine.npy")]
    solved.parent.mkdir()
    abandoned = table_cache.path_of("killed").with_suffix(f".{'0' * 32}.part")
    for file in (*others, abandoned):
        file.touch()
    for name in ("usual", "a", "usual", "b", "usual", "c"):
        for file in solved.parent.iterdir():
            os.utime(file, (file.stat().st_mtime - 10,) * 2)
        table_cache.kept(name, lambda: np.ones(3))
    assert [name for name in ("usual", "a", "b", "c") if table_cache.path_of(name).exists()] == ["usual", "b", "c"]
    assert all(file.exists() for file in others)
    assert not abandoned.exists()


@deletes_mapped_files
def test_both_games_tables_are_deleted_in_turn_and_solved_again_alike(tmp_path, monkeypatch):
    from folkwidgets.analysis import win_chances
    from folkwidgets.games.chouette import solver
    from folkwidgets.games.nyout.solving import solved

    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr(table_cache, "MOST_BYTES", 1)
    monkeypatch.setattr(table_cache, "MOST_OPEN", 0)
    found = []
    for state in (chouette.start(target=21), nyout.start(pieces=1, flat="4/7"), chouette.start(target=21)):
        solver.table.cache_clear()
        solved._table.cache_clear()
        found.append(win_chances(state)[0])
        assert len(list(tmp_path.glob("tables/*.npy"))) == 1
    assert found[0] == found[2]
