"""`folkwidgets new lesson NAME`: a lesson's file, to edit."""

import argparse
from pathlib import Path

from folkwidgets.app.commands import Refusal
from folkwidgets.words import _

_DEVICES = {"CON", "PRN", "AUX", "NUL", *(f"{port}{n}" for port in ("COM", "LPT") for n in range(10))}


def summary() -> str:
    return _("write a lesson of your own, to edit")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", choices=["lesson"])
    parser.add_argument("name", metavar="NAME", help=_("the name of its file and its page, such as coins"))
    parser.add_argument("--from", dest="original", metavar="LESSON", help=_("start from one of ours, such as 2"))


def run(options: argparse.Namespace) -> None:
    file = write(options.name, options.original)
    print(_("Your lesson is in {file}", file=file))
    print(_("Edit it in any text editor. It has a card on the home page, and each save shows when you reload."))
    if getattr(options, "lessons", None):
        print(_("Give the same --lessons to the other commands, such as: {command}", command=_serving(file.parent)))
    else:
        print(_("To see it, start Folkwidgets as you usually do."))


def _serving(folder: Path) -> str:
    return f'folkwidgets --teacher --lessons "{folder}"'


def write(name: str, original: str | None) -> Path:
    """In the lessons folder. Nothing is ever overwritten."""
    from folkwidgets.lessons import builtin, copying, lesson_list, starter

    name = name.removesuffix(".py")
    file = lesson_list.folder() / f"{name}.py"
    there = Refusal(_("{file} is there already. Choose another name, or delete it.", file=file))
    if fault := lesson_list.name_fault(name, lesson_list.numbers()):
        if fault.kind != "taken":
            raise Refusal(_("Choose a name of up to 40 letters without accents, digits, - and _, such as coins."))
        raise there if file.exists() else Refusal(_("There is already a lesson {name}.", name=fault.detail))
    if name.upper() in _DEVICES:
        raise Refusal(_("Windows cannot have a file called {name}. Choose another name.", name=name))
    if original is None:
        text = starter.source(name)
    elif (number := original.lower().lstrip("0")) in builtin.numbers():
        text = copying.source(builtin.find(number), name)
    else:
        ours = ", ".join(builtin.numbers())
        raise Refusal(_("There is no lesson {name} to copy. Choose from: {names}.", name=original, names=ours))
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        opened = file.open("x", encoding="utf-8")
    except FileExistsError:
        raise there from None
    try:
        with opened:
            opened.write(text)
    except OSError:
        file.unlink()  # Half a lesson would block its name.
        raise
    return file
