"""The site's PDFs. They take most of a build's time, so they are kept until the code changes."""

import json
import shutil
import sys
import time
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import folkwidgets
from folkwidgets import printing
from folkwidgets.app.site import processes
from folkwidgets.atomic import write_whole
from folkwidgets.game_list import games
from folkwidgets.lessons import lesson_list
from folkwidgets.listing import visible_in
from folkwidgets.settings import data_folder

_KEPT_SECONDS = 24 * 3600


def file_name(name: str, size: str) -> str:
    return f"{name}.pdf" if size == "a4" else f"{name}-{size}.pdf"


def write(site: Path, language: str, sheets: list[tuple[str, str]]) -> None:
    """Each sheet is a printout's name and a size of paper."""
    if not sheets:
        return
    kept = data_folder().absolute() / "site" / "paper" / _edition() / language
    kept.mkdir(parents=True, exist_ok=True)
    _forget_old_editions(kept.parent)
    # A teacher's lesson is no part of the edition, so its sheets are made afresh.
    names = {printing.name_of(kind, number) for number in lesson_list.others() for kind in printing.KINDS}
    theirs = [sheet for sheet in sheets if sheet[0] in names]
    files = {kept / file_name(*sheet): sheet for sheet in sheets if sheet[0] not in names}
    (folder := site / language / "paper").mkdir(parents=True, exist_ok=True)
    missing = {str(file): sheet for file, sheet in files.items() if not file.exists()}
    if missing := missing | {str(folder.absolute() / file_name(*sheet)): sheet for sheet in theirs}:
        processes.ask(__name__, language, missing)
    for file in files:
        shutil.copyfile(file, folder / file.name)


def _forget_old_editions(in_use: Path) -> None:
    """Not at once, since another build may be reading one."""
    in_use.touch()
    for edition in visible_in(in_use.parent):
        with suppress(OSError):
            if time.time() - edition.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(edition)


def _edition() -> str:
    folders = [Path(folkwidgets.__file__).parent, *(game.folder for game in games())]
    sources = {
        file for folder in folders for file in visible_in(folder, "**/*") if file.suffix in (".py", ".po", ".json")
    }
    return sha256(b"".join([version("matplotlib").encode(), *map(Path.read_bytes, sorted(sources))])).hexdigest()[:16]


if __name__ == "__main__":
    for target, (printout, paper) in json.load(sys.stdin).items():
        write_whole(target, printing.pdf(printout, paper))
    print("null")
