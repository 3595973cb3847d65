"""Solved tables in the data folder."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from folkwidgets.analysis import table_cache as keeping
from folkwidgets.analysis.table_cache import kept, path_of

ROOT = Path(__file__).parents[2]
SOLVER = """
import time, numpy
from folkwidgets.analysis.table_cache import kept
def solve():
    print("solving", flush=True)
    time.sleep({seconds})
    return numpy.arange(6.0)
print(kept("table", solve).sum())
"""


class Solve:
    count = 0

    def __call__(self):
        self.count += 1
        time.sleep(0.02)
        return np.arange(6.0)


@pytest.fixture
def solve(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(keeping, "_tables", {})
    return Solve()


def kernel(seconds):
    return subprocess.Popen([sys.executable, "-c", SOLVER.format(seconds=seconds)], stdout=subprocess.PIPE, cwd=ROOT)


def test_threads_share_one_solve_and_one_read_only_map(solve):
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda _: kept("table", solve), range(4)))
    assert solve.count == 1
    assert all(table is tables[0] for table in tables)
    assert isinstance(tables[0].base, np.memmap)
    assert not tables[0].flags.writeable


def test_processes_share_one_solve(solve):
    said = [each.communicate(timeout=60)[0] for each in [kernel(0.5) for _ in range(3)]]
    assert sorted(each.split() for each in said) == [[b"15.0"], [b"15.0"], [b"solving", b"15.0"]]


def test_neither_a_stuck_nor_a_killed_solver_blocks_others(solve, monkeypatch):
    with kernel(60) as stuck:
        try:
            assert stuck.stdout.readline().strip() == b"solving"
            with monkeypatch.context() as patch:
                patch.setattr(keeping, "_PATIENCE", 0.1)
                assert kept("table", solve).sum() == 15
        finally:
            stuck.kill()
    keeping._tables.clear()
    path_of("table").unlink()
    with FileLock(path_of("table").with_suffix(".lock"), timeout=5):
        pass
    assert (kept("table", solve).sum(), solve.count) == (15, 2)


def test_a_file_of_the_first_format_is_read(solve):
    path_of("table").parent.mkdir(parents=True)
    path_of("table").write_bytes((Path(__file__).parent / "samples" / "table-1.npy").read_bytes())
    assert (list(kept("table", solve)), solve.count) == ([0, 1, 2, 3, 4, 5], 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda sound: b"",
        lambda sound: sound[:-30],
        lambda sound: sound[:140] + b"\xff" + sound[141:],
        lambda sound: sound.replace(b"<f8", b"<i8"),
        lambda sound: sound.replace(b"table 1", b"table 2"),
    ],
    ids=["empty", "cut short", "a number", "the header", "another version"],
)
def test_damage_is_solved_again_and_mended(solve, damage):
    kept("table", solve)
    keeping._tables.clear()
    sound = path_of("table").read_bytes()
    path_of("table").write_bytes(damage(sound))
    assert (list(kept("table", solve)), solve.count) == ([0, 1, 2, 3, 4, 5], 2)
    assert path_of("table").read_bytes() == sound


def test_memory_serves_when_the_folder_cannot_be_written(solve, tmp_path):
    (tmp_path / "data").write_text("A file in the way stops even an administrator.")
    assert kept("table", solve) is kept("table", solve)
    assert (kept("table", solve).sum(), solve.count) == (15, 1)


def test_a_failed_solve_keeps_nothing(solve):
    with pytest.raises(ZeroDivisionError):
        kept("table", lambda: 1 / 0)
    assert kept("table", solve).sum() == 15


def test_any_name_has_its_own_file_in_the_folder(solve):
    paths = [path_of(name) for name in ("a/b", "a-b", "A-b", "../a", "a" * 500)]
    assert len({path.name.lower() for path in paths}) == 5
    assert {path.parent for path in paths} == {path_of("table").parent}
