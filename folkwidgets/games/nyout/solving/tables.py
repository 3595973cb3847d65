"""The files that `folkwidgets solve` leaves in the data folder. Reading them needs no Numba.

A file is a line of JSON padded to 4,092 bytes, the CRC-32 of that, the square of cells by `[thrower, other]`, and the
CRC-32 of each row, all little-endian. A row is checked when it is first read, so opening gigabytes costs nothing.
"""

import json
import logging
import zlib
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from time import monotonic
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from folkwidgets import settings
from folkwidgets.atomic import replacing
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.rules.nyout import Options

Cells: TypeAlias = NDArray[np.unsignedinteger[Any]]
"""0 is no position. Chances run from 1 to the type's largest number, so that negating a cell gives the other side's."""

FORMAT = 1
"""Raise this when the layout, the rules or the numbering of arrangements change."""
MOST_PIECES = 4

_HEADER = 4092
_MOST_REMEMBERED = 16
_LOOK_AGAIN = 1.0
"""Seconds between looks at the folder, since a search asks at every leaf."""


class BadTable(ValueError):
    """The file is damaged, or is of another version or game."""


def scale(bits: int) -> int:
    """The steps between a sure loss and a sure win."""
    return (1 << bits) - 2


def game(options: Options, pieces: int) -> Options:
    """Partners share their pieces (N11) and pieces at home play no part, so many games have one table."""
    return replace(options, players=2, pieces=pieces, stack=min(options.stack, pieces))


def _rules(options: Options) -> dict[str, Any]:
    options = game(options, options.pieces)
    named = {name: getattr(options, name) for name in ("pieces", "shortcuts", "finish", "stack", "move_opponent")}
    return {**named, "flat": float(options.flat)}


def path_of(options: Options, folder: Path | None = None) -> Path:
    name = "-".join(str(value).lower() for value in _rules(options).values())
    return (folder or settings.data_folder()) / "tables" / f"nyout-{name}.table"


def write(path: Path, options: Options, cells: Cells, progress: dict[str, Any]) -> None:
    """Whole or not at all. Only one process may write a given path at a time."""
    facts = {"format": FORMAT, "rules": _rules(options), "size": len(cells), "bits": 8 * cells.itemsize}
    header = json.dumps({**facts, "progress": progress}).encode().ljust(_HEADER)
    cells = cells.astype(cells.dtype.newbyteorder("<"), copy=False)
    with replacing(path, draft=path.with_suffix(".part")) as file:
        file.write(header + zlib.crc32(header).to_bytes(4, "little"))
        checks = []
        for row in cells:
            checks.append(zlib.crc32(row.data))
            file.write(row.data)
        file.write(np.array(checks, "<u4").data)
    forget()


class SolvedTable:
    """`table[thrower, other]` is the thrower's chance, for numbers or arrays of them. No position gives NaN."""

    def __init__(self, path: Path, options: Options) -> None:
        with path.open("rb") as file:
            header = file.read(_HEADER)
            if zlib.crc32(header).to_bytes(4, "little") != file.read(4) or not header:
                raise BadTable(f"{path} is damaged in its header.")
            facts = json.loads(header)
            if facts["format"] != FORMAT:
                raise BadTable(f"{path} has format {facts['format']}, and this version reads format {FORMAT}.")
            if facts["rules"] != _rules(options):
                raise BadTable(f"{path} was solved for other rules.")
            body = np.asarray(np.memmap(file, mode="r"))[_HEADER + 4 :]
        size = facts["size"]
        self.path = path
        self.bits: int = facts["bits"]
        self.progress: dict[str, Any] = facts["progress"]
        if len(body) != size * (size * self.bits // 8 + 4):
            raise BadTable(f"{path} is damaged: its length is wrong.")
        self.cells: Cells = body[: -4 * size].view(f"<u{self.bits // 8}").reshape(size, size)
        """Unchecked until `verify` has passed their row."""
        self.damaged = False
        self._checks = body[-4 * size :].view("<u4")
        self._sound = np.zeros(size, bool)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, pair: tuple[ArrayLike, ArrayLike]) -> NDArray[np.float64]:
        thrower, other = map(np.asarray, pair)
        if not self._sound[thrower].all():
            self.verify(np.unique(thrower))
        cells = self.cells[thrower, other]
        return np.where(cells, (cells - 1.0) / scale(self.bits), np.nan)

    def verify(self, rows: NDArray[Any] | None = None) -> None:
        """Raise BadTable unless these rows, or all of them, are as they were written."""
        rows = np.arange(len(self)) if rows is None else rows
        for row in rows[~self._sound[rows]]:
            if zlib.crc32(self.cells[row].data) != self._checks[row]:
                self.damaged = True
                raise BadTable(f"{self.path} is damaged in row {row}.")
            self._sound[row] = True


_found: dict[Options, tuple[float, tuple[Sides, SolvedTable] | None]] = {}


def open_table(options: Options) -> tuple[Sides, SolvedTable] | None:
    """The largest table in the data folder for these rules, whatever their number of pieces, with its index."""
    if options.sides != 2 or options.bank or options.back_do:
        return None
    when, found = _found.get(options, (-np.inf, None))
    if monotonic() - when > _LOOK_AGAIN or (found and found[1].damaged):
        found = _largest(options)
        if len(_found) >= _MOST_REMEMBERED:
            forget()
        _found[options] = monotonic(), found
    return found


def forget() -> None:
    """Look at the folder again at the next call."""
    _found.clear()


def pass_over(problem: Exception) -> None:
    logging.getLogger(__name__).warning("%s It is not used. `folkwidgets solve nyout` makes a new one.", problem)


def _largest(options: Options) -> tuple[Sides, SolvedTable] | None:
    for pieces in range(MOST_PIECES, 0, -1):
        rules = game(options, pieces)
        path = path_of(rules)
        try:
            stat = path.stat()
        except OSError:
            continue
        found = _opened(path, rules, (stat.st_ino, stat.st_mtime_ns, stat.st_size))
        if found and not found[1].damaged:
            return found
    return None


@lru_cache(maxsize=8)
def _opened(path: Path, options: Options, _edition: tuple[int, ...]) -> tuple[Sides, SolvedTable] | None:
    try:
        table = SolvedTable(path, options)
    except (OSError, BadTable) as problem:
        pass_over(problem)
        return None
    return Sides(options), table
