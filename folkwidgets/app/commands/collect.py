"""`folkwidgets collect`: one CSV from a folder or a zip of handed-in work."""

import argparse
import sys
from pathlib import Path

from folkwidgets.app.commands import Refusal
from folkwidgets.atomic import write_whole
from folkwidgets.words import _


def summary() -> str:
    return _("make one CSV from a folder or a zip of pupils’ work")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help=_("the folder or zip of files from “Download my work”")
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help=_("write the CSV to this new file"))


def run(options: argparse.Namespace) -> None:
    folder, output = options.folder, options.output
    if not folder.exists():
        raise Refusal(_("There is no folder or zip {folder}.", folder=folder))
    if not output and sys.stdout.isatty():
        output = Path(f"{folder.resolve().stem}.csv")  # A spreadsheet poured into a terminal is no use to anyone.
    if output and output.exists() and (output.stat().st_size or not output.is_file()):
        # It may be last week's, with the teacher's marks in it.
        raise Refusal(_("{file} is there already. Choose another name, or delete it.", file=output))

    from folkwidgets.app.handed_in import Gathering
    from folkwidgets.lessons import collecting
    from folkwidgets.tallies import sheets

    gathered = Gathering()
    if folder.is_dir():
        gathered.add_folder(folder)
    else:
        gathered.add_path(folder, folder.name, alone=True)
    for name, why in gathered.left_out:
        print(_("{file} was left out. {why}", file=name, why=why), file=sys.stderr)
    for name, work in gathered.works.items():
        if warning := collecting.warning(work):
            print(_("{file}: {why}", file=name, why=warning), file=sys.stderr)
    if not gathered.works:
        raise Refusal(_("No work was found in {folder}.", folder=folder))
    table = sheets.as_csv(collecting.rows(gathered.works))
    if output:
        write_whole(output, table)
        print(_("The marks are in {file}.", file=output), file=sys.stderr)
    else:
        # As bytes, which Windows neither recodes nor gives a second carriage return.
        sys.stdout.buffer.write(table)
        sys.stdout.buffer.flush()
