"""`folkwidgets print`: everything that goes on paper."""

import argparse
from pathlib import Path

from folkwidgets.app.commands import say_left_out
from folkwidgets.words import _, language, ngettext


def summary() -> str:
    return _("write worksheets, keys, boards and score sheets as PDF")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the folder to write in"))


def run(options: argparse.Namespace) -> None:
    from folkwidgets import printing
    from folkwidgets.app.server.pdf_queue import PAPERS
    from folkwidgets.atomic import write_whole
    from folkwidgets.lessons import lesson_list

    for size in PAPERS:
        (options.folder / size).mkdir(parents=True, exist_ok=True)
    say_left_out(lesson_list.broken())
    written = 0
    for name in printing.names():
        print(printing.title(name), flush=True)
        try:
            for size in PAPERS:
                write_whole(options.folder / size / f"{name}-{language()}.pdf", printing.pdf(name, size))
                written += 1
        except lesson_list.Broken as error:
            say_left_out([error])
    print(ngettext("Wrote {n} file in {folder}.", "Wrote {n} files in {folder}.", written, folder=options.folder))
