"""`folkwidgets tally`: a file of real throws against the theory."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.app.commands import Refusal
from folkwidgets.play.names import printable
from folkwidgets.words import _, number, percent

if TYPE_CHECKING:
    from folkwidgets.tallies import Reading

_MOST_ROWS = 40


def summary() -> str:
    return _("compare a file of real throws with the theory")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("a table of throws: CSV, TSV, xlsx or ods"))
    parser.add_argument("--json", action="store_true", help=_("print the counts as JSON"))
    parser.add_argument("--kind", choices=("bones", "sticks", "dice"), help=_("what was thrown, if that is in doubt"))
    parser.add_argument("--sheet", metavar="SHEET", help=_("the name or number of the workbook’s sheet to read"))
    parser.add_argument(
        "--row", action="append", default=[], metavar="N=ROLE", help=_("give a row a role, such as 4=total")
    )
    parser.add_argument(
        "--column", action="append", default=[], metavar="C=ROLE", help=_("give a column a role, such as B=passed")
    )


def _reading(options: argparse.Namespace) -> "Reading":
    from folkwidgets import tallies
    from folkwidgets.play import files
    from folkwidgets.tallies import sheets

    table = tallies.Spreadsheet(files.read_at_most(options.file, sheets.LARGEST))
    choices = {"kind": options.kind} if options.kind else {}
    if options.sheet is not None:
        numbers = {str(n): n for n in range(1, len(table.sheets) + 1)}
        numbers |= {name: n for n, name in enumerate(table.sheets, start=1) if name not in numbers}
        if options.sheet not in numbers:
            raise Refusal(_("There is no such sheet. Choose from: {sheets}.", sheets=", ".join(table.sheets)))
        choices["sheet"] = str(numbers[options.sheet])
    given = {}
    for line, flags in (("row", options.row), ("column", options.column)):
        for flag in flags:
            name, _equals, role = flag.partition("=")
            given[f"{line} {name.strip().upper()}"] = role.strip()
    reading = table.reading(choices | given)
    for name, role in given.items():
        if (part := reading.part(name)) is None:
            raise Refusal(_("{flag}: the table has nothing there.", flag=_flags({name: role})))
        if role not in (roles := reading.roles(part)):
            raise Refusal(_("{flag}: choose a role from {roles}.", flag=_flags({name: role}), roles=", ".join(roles)))
    return reading


def _flags(choices: dict[str, str]) -> str:
    return " ".join(f"--{name}{'=' if ' ' in name else ' '}{value}" for name, value in choices.items())


def _told(reading: "Reading") -> list[str]:
    """Each column's role, and each row's that is not simply counted."""
    rows = reading.rows(_MOST_ROWS)
    heads = next((row for row in rows if row.role == "headings"), None)
    lines = [_("Sheet: {name}", name=reading.sheets[reading.sheet - 1])] if len(reading.sheets) > 1 else []
    for part in reading.columns:
        heading = printable(reading.cell(heads, part)[:30]) if heads else ""
        name = _("Column {column}", column=part.name) + (f" ({heading})" if heading else "")
        lines.append(_("{part}: {role}; {why}.", part=name, role=part.label, why=part.why))
    for part in rows:
        if part.role != "counted" or part.chosen:
            name = _("Row {row}", row=part.name)
            lines.append(_("{part}: {role}; {why}.", part=name, role=part.label, why=part.why))
    lines.append(_("Rows counted: {counted} of {filled}.", counted=reading.rows_counted, filled=reading.row_count))
    if any(group.name for group in reading.groups) or len(reading.groups) > 1:
        names = (group.name or _("(no name)") for group in reading.groups)
        lines.append(_("Groups: {names}.", names=", ".join(names)))
    return lines


def _unsettled(reading: "Reading") -> list[str]:
    lines = [reading.problem] if reading.problem else []
    for doubt in reading.doubts:
        lines += [doubt.text, *(f"  {_flags(option.choices)}  ({option.label})" for option in doubt.options)]
    if not reading.doubts:
        return lines
    return [*lines, "", _("It was read like this. --row and --column change a role."), *_told(reading)]


def run(options: argparse.Namespace) -> None:
    from folkwidgets.play import files
    from folkwidgets.tallies import recordings

    try:
        reading = _reading(options)
    except files.BadFile as problem:
        raise Refusal(_("{file}: {why}", file=options.file, why=problem)) from problem
    if not reading.ready:
        raise Refusal(_("{file}: {why}", file=options.file, why="\n".join(_unsettled(reading))))
    recording, groups = reading.recording, reading.groups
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
    print("", *_told(reading), sep="\n")
