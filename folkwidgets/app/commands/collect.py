"""`folkwidgets collect`: one CSV from a folder of handed-in work."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from folkwidgets.app.commands import Refusal
from folkwidgets.words import _

_SYSTEM_FILES = ("desktop.ini", "Thumbs.db", "__MACOSX")


def summary() -> str:
    return _("make one CSV from a folder of pupils’ work")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the folder of files from “Download my work”"))
    parser.add_argument("--output", type=Path, metavar="FILE", help=_("write the CSV to this new file"))


def run(options: argparse.Namespace) -> None:
    folder, output = options.folder, options.output
    if not folder.exists():
        raise Refusal(_("There is no folder {folder}.", folder=folder))
    if not output and sys.stdout.isatty():
        output = Path(f"{folder.resolve().stem}.csv")  # A spreadsheet poured into a terminal is no use to anyone.
    if output and output.exists() and (output.stat().st_size or not output.is_file()):
        # It may be last week's, with the teacher's marks in it.
        raise Refusal(_("{file} is there already. Choose another name, or delete it.", file=output))

    from folkwidgets.lessons import collecting, handin
    from folkwidgets.play import files, sheets

    works = {}
    for file in sorted(_files(folder)) if folder.is_dir() else [folder]:
        name = file.name if file == folder else file.relative_to(folder).as_posix()
        try:
            works[name] = collecting.work_in(files.read_at_most(file, handin.LARGEST))
        except (files.BadFile, OSError) as problem:
            _left_out(name, getattr(problem, "strerror", problem))
    if not works:
        raise Refusal(_("No work was found in {folder}.", folder=folder))
    table = sheets.as_csv(collecting.rows(works))
    if output:
        files.write_whole(output, table)
        print(_("The marks are in {file}.", file=output), file=sys.stderr)
    else:
        # As bytes, which Windows neither recodes nor gives a second carriage return.
        sys.stdout.buffer.write(table)
        sys.stdout.buffer.flush()


def _files(folder: Path) -> Iterator[Path]:
    """At any depth, since a school's platform gives each pupil a folder."""

    def wanted(name: str) -> bool:
        return not name.startswith(".") and name not in _SYSTEM_FILES

    for parent, folders, names in os.walk(folder, onerror=lambda error: _left_out(error.filename, error.strerror)):
        folders[:] = filter(wanted, folders)
        for file in (Path(parent, name) for name in filter(wanted, names)):
            if not file.is_fifo():  # Opening one would wait for ever.
                yield file


def _left_out(name: str, why: object) -> None:
    print(_("{file} was left out. {why}", file=name, why=why), file=sys.stderr)
