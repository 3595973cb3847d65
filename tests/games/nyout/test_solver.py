import json
import shutil
import subprocess
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from filelock import FileLock

from folkwidgets.app.command import main
from folkwidgets.games.nyout import best as nyout_best
from folkwidgets.games.nyout.solving import proof, solved, tables
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.games.nyout.solving.solver import Solver
from folkwidgets.rules import nyout

SAMPLE = Path(__file__).with_name("samples") / "nyout-format-1.table"
ONE, TWO = (nyout.start(pieces=pieces) for pieces in (1, 2))


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    (tmp_path / "tables").mkdir()
    tables.forget()
    yield
    tables.forget()


def solve(flags):
    return main(["solve", "nyout", *flags.split()])


def flip(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(("flags", "known"), [("1", 0.515156), ("2", 0.511975), ("2 --flat 3/5", 0.507940)])
def test_known_figures(flags, known, capsys):
    assert solve(f"--pieces {flags} --check 200") == 0
    out, err = capsys.readouterr()
    chance, gap = (float(line.split()[-1].rstrip(".")) for line in out.splitlines()[1:])
    assert chance == pytest.approx(known, abs=2e-6)
    assert gap < 1e-6
    assert "about 0:00 left" in err


@pytest.mark.parametrize(
    "rules", [{}, {"move_opponent": False, "finish": "pass"}, {"shortcuts": "forced", "stack": 1}], ids=str
)
def test_every_position_agrees_with_the_numpy_solver(rules):
    sides = Sides(nyout.start(pieces=2, **rules).options)
    expected, legal = solved.solve(sides), sides.occupied[:, None] & sides.occupied == 0
    for bits, error in (32, 1e-6), (16, 1e-4):
        solver = Solver(sides, bits, threads=2)
        solver.begin()
        list(solver.sweeps())
        assert ((solver.cells > 0) == legal).all()
        assert np.abs((solver.cells - 1.0) / tables.scale(bits) - expected)[legal][1:].max() < error


def test_a_slow_small_sweep_does_not_set_the_time_left(monkeypatch):
    clock = iter(range(0, 10**6, 60))
    monkeypatch.setattr("folkwidgets.games.nyout.solving.solver.monotonic", lambda: next(clock))
    solver = Solver(Sides(nyout.start(pieces=2).options), 32)
    solver.begin()
    assert 0 < next(solver.sweeps()).seconds_left < 1


def test_the_check_finds_an_unfinished_solve():
    solver, path = Solver(Sides(ONE.options), 32), tables.path_of(ONE.options)
    solver.begin()
    next(solver.sweeps())
    solver.save(path)
    assert proof.largest_gap(*tables.open_table(ONE.options), 100) > 1e-4


KILLED = """
import itertools, os
from folkwidgets.games.nyout.solving.solver import Solver
from folkwidgets.app.command import main
from folkwidgets.app.commands import solve
solve.monotonic, sweep = itertools.count(step=200).__next__, Solver.sweep
Solver.sweep = lambda self, layer: os._exit(9) if (layer, len(self.changes)) == ((2, 2), 3) else sweep(self, layer)
main(["solve", "nyout", "--pieces", "2"])
"""


def test_a_killed_solve_goes_on(tmp_path, capsys):
    assert subprocess.run([sys.executable, "-c", KILLED], capture_output=True).returncode == 9
    assert tables.open_table(TWO.options) is None
    assert solve("--pieces 2") == 0
    out, err = capsys.readouterr()
    assert "2 against 2, sweep 4:" in err.splitlines()[2]
    assert "0.51197" in out
    assert not [*tmp_path.glob("tables/*.checkpoint"), *tmp_path.glob("tables/*.part")]


@pytest.mark.parametrize("damage", ["header", "cell", "checksum", "short", "empty"])
def test_damage_is_noticed_and_mended(damage, capsys):
    path = tables.path_of(ONE.options)
    shutil.copy(SAMPLE, path)
    if damage in ("short", "empty"):
        path.write_bytes(SAMPLE.read_bytes()[: -1 if damage == "short" else 0])
    else:
        flip(path, {"header": 20, "cell": 5000, "checksum": -1}[damage])
    with pytest.raises(tables.BadTable, match="damaged"):
        tables.SolvedTable(path, ONE.options)[np.arange(31), 1]
    assert solve("--pieces 1") == 0
    assert "will be replaced" in capsys.readouterr().err
    tables.SolvedTable(path, ONE.options).verify()


def test_the_sample_of_format_1_is_read_and_others_are_not(tmp_path):
    assert tables.SolvedTable(SAMPLE, ONE.options)[Sides(ONE.options).locate(ONE)] == pytest.approx(0.515156, abs=3e-5)
    with pytest.raises(tables.BadTable, match="other rules"):
        tables.SolvedTable(SAMPLE, nyout.start(pieces=1, shortcuts="forced").options)
    data = SAMPLE.read_bytes()
    header = json.dumps({**json.loads(data[:4092]), "format": 2}).encode().ljust(4092)
    (later := tmp_path / "later").write_bytes(header + zlib.crc32(header).to_bytes(4, "little") + data[4096:])
    with pytest.raises(tables.BadTable, match="format 2"):
        tables.SolvedTable(later, ONE.options)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot replace a file that is mapped")
def test_chances_use_a_table_that_appears_and_drop_it_when_damaged(tmp_path, monkeypatch, caplog):
    # So that a 2-piece table stands for those that only the command solves.
    monkeypatch.setattr(solved, "_table", lambda options: (sides := Sides(ONE.options), solved.solve(sides)))
    monkeypatch.setattr(solved, "PIECES", 1)
    assert solve(f"--pieces 2 --data {tmp_path / 'elsewhere'}") == 0
    state, path = nyout.position([["start", "start", "home"]] * 2), tables.path_of(TWO.options)
    assert not solved.covers(state)
    shutil.copy(tmp_path / "elsewhere" / "tables" / path.name, path)
    monkeypatch.setattr(tables, "_LOOK_AGAIN", -1)
    assert nyout_best.chances(state) == (pytest.approx((0.511975, 0.488025), abs=2e-6), True)
    assert not solved.covers(nyout.start(pieces=3))
    sides, table = tables.open_table(state.options)
    flip(shutil.copy(path, tmp_path / "copy"), 4096 + table.cells[0].nbytes * sides.locate(state)[0])
    (tmp_path / "copy").replace(path)
    assert not solved.covers(state)
    assert "damaged in row" in caplog.text


@pytest.mark.parametrize(
    ("memory", "disk", "words"), [(8e9, 1e12, "8.49 GB of memory, and 8 GB"), (1e12, 5e9, "8.09 GB of disk")]
)
def test_too_little_room_is_refused(memory, disk, words, monkeypatch, capsys):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=memory))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=disk))
    monkeypatch.delattr("folkwidgets.games.nyout.solving.solver.Solver")  # A missed refusal must not solve 4 pieces.
    assert solve("--pieces 4") == 1
    assert words in capsys.readouterr().err


def test_only_solving_needs_numba(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "numba", None)
    assert solve("--pieces 1") == 1
    assert "pip install numba" in capsys.readouterr().err
    shutil.copy(SAMPLE, tables.path_of(ONE.options))
    assert solve("--pieces 1 --check 10") == 0


def test_a_second_solve_of_one_game_is_refused(capsys):
    with FileLock(tables.path_of(ONE.options).with_suffix(".lock")):
        assert solve("--pieces 1") == 1
    assert "being solved already" in capsys.readouterr().err


@pytest.mark.parametrize("flags", ["--pieces 5", "--flat 1/0", "--flat 1", "--flat 1e-999999999", "--threads 0"])
def test_bad_flags_are_named(flags, capsys):
    with pytest.raises(SystemExit):
        solve(f"--pieces 1 {flags}")
    assert f"argument {flags.split()[0]}" in capsys.readouterr().err
