"""Solved tables, kept in the data folder so that a server solves each once and its kernels share the memory.

A file is NumPy's `.npy`, then a seal: the format's version, and the CRC-32 of all that comes before.
Each new option makes another, so those used longest ago are deleted, and solved again if they are wanted.
"""

import hashlib
import os
import re
import sys
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from uuid import uuid4
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from folkwidgets import settings
from folkwidgets.atomic import replacing
from folkwidgets.listing import visible_in

Table: TypeAlias = NDArray[Any]

MOST_BYTES, MOST_FILES = 64 * 2**20, 64
MOST_OPEN = 16

# What `path_of` gives, with its lock and drafts. The tables of `folkwidgets solve` share the folder, and never match.
_OURS = re.compile(r"([A-Za-z0-9-]*-[0-9a-f]{12})\.(npy|lock|[0-9a-f]{32}\.part)")
_MARK = b"folkwidgets table 1 "
_SEAL_SIZE = len(_MARK) + 4
_PATIENCE = 120
"""Seconds to wait for another process's solve. A killed one frees its lock at once, but a suspended one does not."""

_IN_BROWSER = sys.platform == "emscripten"
"""There the files are in one process's memory: nobody to lock out, and nothing to gain by mapping them."""

_tables: dict[Path, Table] = {}
_notes: list[set[Path]] = []
_locks: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()
_bookkeeping = threading.Lock()


def kept(name: str, solve: Callable[[], Table]) -> Table:
    """The read-only table of this name, solved only if no process has kept a sound copy.

    The name must hold everything that the table depends on, with a version of its solver.
    """
    path = path_of(name)
    with _bookkeeping:
        lock = _locks.setdefault(path, threading.Lock())
    with lock:
        if (table := _tables.get(path)) is None and (table := _read(path)) is None:
            table = _solved(path, solve)
        with suppress(OSError):
            os.utime(path)
        with _bookkeeping:
            _tables[path] = table
            for used in _notes:
                used.add(path)
            if len(_tables) > MOST_OPEN:
                del _tables[next(iter(_tables))]
    return table


@contextmanager
def noting() -> Iterator[set[Path]]:
    """The files of the tables that are asked for within the block."""
    used: set[Path] = set()
    _notes.append(used)
    try:
        yield used
    finally:
        _notes.pop()


def path_of(name: str) -> Path:
    """Any name gives a file name that is safe, and distinct even where case is ignored."""
    legible = re.sub(r"[^A-Za-z0-9]+", "-", name)[:80].strip("-")
    return settings.data_folder() / "tables" / f"{legible}-{hashlib.sha256(name.encode()).hexdigest()[:12]}.npy"


def _solved(path: Path, solve: Callable[[], Table]) -> Table:
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # A read-only folder, one with no locks, or a timeout.
            path.parent.mkdir(parents=True, exist_ok=True)
            if not _IN_BROWSER:
                from filelock import FileLock

                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=_PATIENCE))
        if (shared := _read(path)) is not None:
            return shared
        table = solve()
        with suppress(OSError):
            _write(path, table)
        with suppress(OSError):
            _make_room(path)
    shared = _read(path)
    table.flags.writeable = False
    return table if shared is None else shared


def _make_room(newest: Path) -> None:
    """Delete the tables used longest ago. A process that has one mapped goes on reading it."""
    tables: dict[str, dict[Path, os.stat_result]] = {}
    for file in visible_in(newest.parent):
        if ours := _OURS.fullmatch(file.name):
            with suppress(OSError):  # Another process is making room too.
                stat = file.stat()
                tables.setdefault(ours[1], {})[file] = stat
    used = {name: max(stat.st_mtime_ns for stat in files.values()) for name, files in tables.items()}
    size = 0
    for count, name in enumerate(sorted(tables, key=lambda name: (name != newest.stem, -used[name]))):
        size += sum(stat.st_size for stat in tables[name].values())
        if name != newest.stem and (size > MOST_BYTES or count >= MOST_FILES):
            for file in tables[name]:
                with suppress(OSError):  # Windows keeps a file that is mapped, until a later time.
                    file.unlink()


def _seal(file: BinaryIO, size: int) -> bytes:
    file.seek(0)
    check = 0
    for done in range(0, size, 1 << 20):
        check = zlib.crc32(file.read(min(1 << 20, size - done)), check)
    return _MARK + check.to_bytes(4, "big")


def _read(path: Path) -> Table | None:
    """None if the file is missing, damaged or of another version."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        if _seal(file, os.fstat(file.fileno()).st_size - _SEAL_SIZE) == file.read():
            table: Table = np.asarray(np.load(path, mmap_mode=None if _IN_BROWSER else "r"))
            table.flags.writeable = False
            return table
    return None


def _write(path: Path, table: Table) -> None:
    with replacing(path, draft=path.with_suffix(f".{uuid4().hex}.part")) as file:
        np.save(file, table, allow_pickle=False)
        size = file.tell()
        seal = _seal(file, size)
        file.seek(size)
        file.write(seal)
