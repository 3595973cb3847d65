"""`folkwidgets solve`: work out best play in every position, and keep the table."""

import argparse
import shutil
import sys
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from folkwidgets.app.commands import Refusal
from folkwidgets.app.commands.serve import _count
from folkwidgets.rules import nyout
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.games.nyout.solving.sides import Sides
    from folkwidgets.games.nyout.solving.tables import SolvedTable

_RULES = ("pieces", "shortcuts", "finish", "stack", "move_opponent", "flat")
_SPARE_MEMORY = 400_000_000
"""Numba and the move tables."""


def summary() -> str:
    return _("work out best play in every position of Nyout")


def add_options(parser: argparse.ArgumentParser) -> None:
    option, one_to_four = parser.add_argument, range(1, 5)
    option("game", choices=["nyout"])
    option("--pieces", type=int, choices=one_to_four, required=True, help=_("the pieces of each side"))
    option("--shortcuts", choices=["optional", "forced"], help=_("whether a piece must take a shortcut"))
    option("--finish", choices=["reach", "pass"], help=_("whether a piece must reach the last station or pass it"))
    option("--stack", type=int, choices=one_to_four, help=_("the most pieces that can be tied together"))
    option("--move-opponent", action=argparse.BooleanOptionalAction, help=_("whether a throw can move the other side"))
    option("--flat", type=_fraction, metavar="P", help=_("the chance that a stick lands flat side up, such as 3/5"))
    option("--bits", type=int, choices=[16, 32], help=_("the size of a value: 16 for 4 pieces, and otherwise 32"))
    option("--threads", type=_count, metavar="N", help=_("use this many cores, and not all of them"))
    option("--save-every", type=_count, default=120, metavar="S", help=_("the seconds between checkpoints"))
    option("--check", type=_count, metavar="N", help=_("then compare this many positions with one step of the rules"))
    option("--data", type=Path, metavar="DIR", help=_("keep data in this folder"))


def _fraction(text: str) -> Fraction:
    try:
        # An exponent could ask for a number with a billion digits.
        if "e" not in text.lower() and 0 < (chance := Fraction(text.replace(",", "."))) < 1:
            return chance
    except (ValueError, ZeroDivisionError):
        pass
    raise argparse.ArgumentTypeError(_("give a chance between 0 and 1, such as 3/5"))


def run(options: argparse.Namespace) -> None:
    from filelock import FileLock, Timeout

    from folkwidgets.games.nyout.solving import proof, tables
    from folkwidgets.games.nyout.solving.sides import Sides

    start = nyout.start(**{name: value for name in _RULES if (value := getattr(options, name)) is not None})
    sides = Sides(tables.game(start.options, options.pieces))
    path = tables.path_of(sides.options, options.data and options.data.expanduser())
    table = _sound(path, sides, options.bits)
    if table is None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(path.with_suffix(".lock"), timeout=0):
                _solve(sides, path, options)
        except Timeout:
            raise Refusal(_("This game is being solved already, by another command.")) from None
        table = tables.SolvedTable(path, sides.options)
    print(_("The table is in {file}.", file=path))
    print(_("The first player’s chance to win is {chance}.", chance=f"{table[sides.locate(start)]:.6f}"), flush=True)
    if options.check:
        gap = f"{proof.largest_gap(sides, table, options.check):.8f}"
        print(_("Positions checked against the rules: {count}. Largest gap: {gap}.", count=options.check, gap=gap))


def _sound(path: Path, sides: "Sides", bits: int | None) -> "SolvedTable | None":
    """The file, if it is there, whole, and of the precision asked for."""
    from folkwidgets.games.nyout.solving.tables import BadTable, SolvedTable

    try:
        table = SolvedTable(path, sides.options)
        table.verify()
    except FileNotFoundError:
        return None
    except BadTable:
        _say(_("{file} is damaged or from another version, so it will be replaced.", file=path))
        return None
    return table if bits in (None, table.bits) else None


def _solve(sides: "Sides", path: Path, options: argparse.Namespace) -> None:
    if find_spec("numba") is None:
        raise Refusal(
            _("Solving needs Numba, the “solve” extra. Install it with: {command}", command="pip install numba")
        )
    checkpoint = path.with_suffix(".checkpoint")
    checkpoint.with_suffix(".part").unlink(missing_ok=True)  # A kill during a save leaves it.
    saved = _sound(checkpoint, sides, options.bits)
    bits = saved.bits if saved else options.bits or (16 if options.pieces == 4 else 32)
    _make_sure_of_room(len(sides) ** 2 * bits // 8, checkpoint)
    _say(_("Listing the moves…"))

    from folkwidgets.games.nyout.solving.solver import Solver

    solver = Solver(sides, bits, options.threads)
    if saved:
        _say(_("Going on from {file}.", file=checkpoint))
        solver.resume(saved)
        del saved  # Windows cannot replace a file that is mapped.
    else:
        solver.begin()
    began = last_saved = monotonic()
    for (more, fewer), sweeps, change, left in solver.sweeps():
        _say(
            _(
                "{time}  {more} against {fewer}, sweep {sweeps}: largest change {change}, about {left} left",
                time=_clock(monotonic() - began),
                more=more,
                fewer=fewer,
                sweeps=sweeps,
                change=f"{change:.7f}",
                left=_clock(left),
            )
        )
        if left and monotonic() - last_saved >= options.save_every:
            solver.save(checkpoint)
            last_saved = monotonic()
    solver.save(path)
    checkpoint.unlink(missing_ok=True)


def _make_sure_of_room(size: int, checkpoint: Path) -> None:
    """Memory holds the square and its transpose. The disk holds the last checkpoint while the next is written."""
    import psutil

    need, free = 2 * size + _SPARE_MEMORY, psutil.virtual_memory().available
    if need > free:
        raise Refusal(_("This needs {need} GB of memory, and {free} GB is free.", need=_gb(need), free=_gb(free)))
    need, free = size * (1 if checkpoint.exists() else 2) + 1_000_000, shutil.disk_usage(checkpoint.parent).free
    if need > free:
        facts = {"need": _gb(need), "free": _gb(free), "folder": checkpoint.parent}
        raise Refusal(_("This needs {need} GB of disk in {folder}, and {free} GB is free.", **facts))


def _gb(size: int) -> str:
    return f"{size / 1e9:.3g}"


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
