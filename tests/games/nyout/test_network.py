"""The shipped player against a sample of the solved 4-piece game, and the tools that made it, on the 2-piece game."""

import json
from pathlib import Path

import numpy as np
import pytest

from folkwidgets.analysis import best_action, win_chances
from folkwidgets.games.nyout.solving import findings, network, solved, tables
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.rules import nyout
from tools.nyout import learning, study
from tools.nyout.self_play import Solution

SAMPLE = findings.read(Path(__file__).with_name("samples") / "nyout-solved-positions.json")


@pytest.fixture(autouse=True)
def no_table(monkeypatch):
    monkeypatch.setattr(tables, "open_table", lambda options: None)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """The 2-piece game, as a table on disk."""
    sides, path = Sides(nyout.start(pieces=2).options), tmp_path_factory.mktemp("tables") / "small.table"
    cells = np.rint(1 + solved.solve(sides) * tables.scale(16)).astype(np.uint16)
    tables.write(path, sides.options, cells, {})
    return Solution(sides, tables.SolvedTable(path, sides.options))


def test_the_mean_error_is_under_its_target():
    missed = []
    for entry in SAMPLE["positions"]:
        state = findings.example(entry).state
        estimate = win_chances(nyout.position(state.pieces, centre_from=entry["centre_from"]))
        missed.append(abs(estimate[0] - entry["before"]))
    assert len(missed) == 400
    assert 0 < np.mean(missed) < 0.003


def test_its_choices_lose_next_to_nothing():
    examples = map(findings.example, SAMPLE["positions"])
    loss = np.mean([max(chances.values()) - chances[best_action(state)] for state, chances in examples])
    assert loss < 0.0002
    assert 0.5 - loss * SAMPLE["choices_a_game"] >= 0.49


def test_the_sample_was_held_out_of_the_fit():
    sides = Sides(network.RULES)
    pairs = np.array([sides.locate(findings.example(entry).state) for entry in SAMPLE["positions"]])
    assert learning.held_out(sides, pairs).all() and learning.estimated(sides, pairs).all()
    assert sorted(map(network.key, sides.arrangements)) == network.shipped().keys.tolist()


def test_the_weights_are_under_two_megabytes():
    assert network.WEIGHTS.stat().st_size < 2_000_000


def test_files_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "old.npz", format=1)
    with pytest.raises(ValueError, match="has format 1, and this version reads format 2"):
        network.Network.load(tmp_path / "old.npz")
    (tmp_path / "new.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(ValueError, match="has format 2, and this version reads format 1"):
        findings.read(tmp_path / "new.json")


def test_fitting_without_the_table_says_how_to_make_it():
    with pytest.raises(SystemExit, match="folkwidgets solve nyout --pieces 4"):
        Solution.found()


def test_many_games_at_once_follow_the_rules(small):
    rounds = list(small.play(3, np.random.default_rng(0)))
    for game in range(3):
        state = nyout.start(pieces=2)
        for each in rounds:
            for seat, (*pair, throw) in zip(*(part[each.games == game] for part in each[1:3]), strict=True):
                assert (seat, tuple(pair)) == (state.side, small.sides.locate(state))
                after = small.after_each(state := state.apply(f"throw {throw}"))
                moves = sorted(after, key=lambda move: move.side != state.side)
                state = state.apply(max(moves, key=after.get))
        assert state.winner is not None


def test_a_short_fit_learns_and_repeats(small, monkeypatch, tmp_path):
    monkeypatch.setattr(solved, "PIECES", 0)
    for name, value in {"_HIDDEN": (16,), "_GAMES": 256, "_DECISIONS": 128, "_WARM_UP": 10, "_RATE": 0.02}.items():
        monkeypatch.setattr(learning, name, value)
    first, second = (learning.learn(small, 0, 100) for _ in range(2))
    assert all(map(np.array_equal, first.layers, second.layers))
    first.save(tmp_path / "network.npz")
    fitted = network.Network.load(tmp_path / "network.npz")
    pairs = small.mixed_play(200, np.random.default_rng(9))[:, :2]
    chances = network.forward(fitted.layers, fitted.features(small.sides.arrangements).inputs(pairs))[-1][:, 0]
    assert np.abs(chances - small.table[*pairs.T]).mean() < 0.04


def test_a_study_of_the_small_game(small):
    found = study.study(small, 50, 400)
    assert found["first"] == pytest.approx([0.515156, 0.511975], abs=2e-5)
    assert small.sides.odds @ found["first_throw"] == pytest.approx(found["first"][-1], abs=3e-5)
    assert 0.2 < found["without_pushing"]["chance"] < 0.5 - found["without_pushing"]["within"]
    for whole in ("tie", "ring"):
        parts = [counts for kind, counts in found["right"].items() if kind.startswith(f"{whole} ")]
        assert sum(met for _, met in parts) == found["right"][whole][1]
    for state, chances in map(findings.example, found["examples"].values()):
        assert chances == pytest.approx(small.after_each(state), abs=1e-5)


def test_the_findings_agree_with_the_shipped_player():
    found = findings.read()
    assert found["first"][:3] == pytest.approx([0.515156, 0.511975, 0.511998], abs=5e-5)
    assert win_chances(nyout.start())[0] == pytest.approx(found["first"][3], abs=0.005)
    for state, chances in map(findings.example, found["examples"].values()):
        assert chances[best_action(state)] == max(chances.values())
