"""`folkwidgets lessons`: the pupils' notebooks, to edit or hand out."""

import argparse
import os
from pathlib import Path

from folkwidgets.app import lesson_pages
from folkwidgets.app.commands import Refusal, say_left_out
from folkwidgets.app.pages import find_page, notebook_in
from folkwidgets.words import _, ngettext


def summary() -> str:
    return _("write the pupils’ notebooks, to edit or hand out")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the folder to write in"))
    parser.add_argument("--keys", action="store_true", help=_("add the solved notebooks, in keys/"))


def run(options: argparse.Namespace) -> None:
    from folkwidgets.atomic import write_whole
    from folkwidgets.lessons import builtin, handouts, lesson_list

    copies: dict[Path, bytes] = {}
    say_left_out(lesson_list.broken())
    others = lesson_list.others()
    for number in [*builtin.numbers(), *lesson_list.working_others()]:
        name = f"{lesson_list.stem(number)}.ipynb"
        solved = find_page(options.notebooks, name)
        # A lesson needs no notebook of its own, but the first one has one unless the install is broken.
        if not solved or not (copies or solved.exists()):
            raise Refusal(_("The notebook {name} is missing. Install Folkwidgets again.", name=name))
        if number in others and not others[number].entry:
            page = lesson_pages.carrying(others[number])
            print(_("{file} holds the lesson’s code in a folded cell, with its answers.", file=name))
        else:
            page = notebook_in(solved)
        copies[options.folder / name] = handouts.for_pupils(page)
        if options.keys:
            copies[options.folder / "keys" / name] = handouts.for_teacher(page)
    written = 0
    for file, notebook in copies.items():
        if os.path.lexists(file):
            print(_("{file} is there already, and was left as it is.", file=file))
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, notebook)
            written += 1
    print(ngettext("Wrote {n} file in {folder}.", "Wrote {n} files in {folder}.", written, folder=options.folder))
