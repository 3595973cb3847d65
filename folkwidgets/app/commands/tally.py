"""`folkwidgets tally`: a file of real throws against the theory."""

import argparse
import json
from pathlib import Path

from folkwidgets.app.commands import Refusal
from folkwidgets.words import _, number, percent


def summary() -> str:
    return _("compare a file of real throws with the theory")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("a table of throws: CSV, TSV or xlsx"))
    parser.add_argument("--json", action="store_true", help=_("print the counts as JSON"))


def run(options: argparse.Namespace) -> None:
    from folkwidgets.play import files, recordings, sheets, tallies

    try:
        recording, groups = tallies.read(files.read_at_most(options.file, sheets.LARGEST))
    except files.BadFile as problem:
        raise Refusal(_("{file}: {why}", file=options.file, why=problem)) from problem
    counts = recordings.pooled(groups, recording.keys)
    total = counts.total()
    if options.json:
        print(json.dumps({"kind": recording.kind, "total": total, "counts": counts}))
        return
    rows = [[recording.label, _("Count"), _("Expected count"), _("Share"), _("Theory")]]
    for outcome in recording.outcomes:
        count, chance = counts[outcome.key], outcome.chance or 0
        share = percent(count / total, 1) if total else "-"
        rows.append([outcome.label, str(count), number(chance * total, 1), share, percent(chance, 1)])
    rows.append([_("Total"), str(total), "", "", ""])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for label, *cells in rows:
        print("  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip())
    if recording.kind == "bones":
        print(_("The theory is for sheep bones. Other bones fall differently."))
