"""What "New lesson" runs: `folkwidgets new lesson` as two questions, for a teacher with no terminal."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from folkwidgets.app.commands import Refusal, new
from folkwidgets.lessons import builtin, lesson_list
from folkwidgets.words import _


def ask() -> int:
    """The name of a lesson that is there already opens it, since its folder is hard to find."""
    print(_("Your lessons are kept in {folder}", folder=lesson_list.folder()))
    files = {name: Path(file.path) for name, file in lesson_list.others().items() if file.path}
    if files:
        print(_("To edit one again, type its name: {names}", names=", ".join(files)))
    with suppress(EOFError):
        file = _chosen({name.lower(): file for name, file in files.items()})
        print(_("Your lesson is in {file}", file=file))
        print(_("Edit it and save it. Then double-click “Teach a class”, or reload the page if it is open."))
        _edit(file)
        input(_("Press Enter to close this window."))
    return 0


def _chosen(files: dict[str, Path]) -> Path:
    while True:
        name = input(_("Type a short name for your lesson, such as coins, then press Enter:") + " ").strip()
        if file := files.get(name.lower().removesuffix(".py")):
            return file
        asks = _("To copy one of ours, type its number ({names}).", names=", ".join(builtin.numbers()))
        original = input(f"{asks}\n{_('For a short new lesson, just press Enter:')} ").strip()
        try:
            return new.write(name, original or None)
        except Refusal as refusal:
            print(refusal, end="\n\n")


def _edit(file: Path) -> None:
    """In a plain editor: a double click on a .py file would run it, or find nothing to open it with."""
    notepad = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "notepad.exe")
    editor = {"win32": [str(notepad)], "darwin": ["open", "-t"]}.get(sys.platform)
    if editor:
        with suppress(OSError):  # Its place has been printed.
            subprocess.Popen([*editor, str(file)])
