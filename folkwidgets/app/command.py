"""The `folkwidgets` command line. Each command is a module of `commands`."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from folkwidgets.app.commands import (
    Refusal,
    add_lessons_option,
    collect,
    lessons,
    new,
    printing,
    serve,
    site,
    solve,
    tally,
)
from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.classroom.errors import Refused
from folkwidgets.lessons.lesson_list import FOLDER_VARIABLE, Broken
from folkwidgets.play.files import why_failed
from folkwidgets.words import _, all_languages, fallback, language, speaking

_COMMANDS = {
    "serve": serve,
    "site": site,
    "lessons": lessons,
    "new": new,
    "collect": collect,
    "print": printing,
    "tally": tally,
    "solve": solve,
}
_KNOW_LESSONS = ("site", "lessons", "collect", "print", "new")  # `serve` adds its own, for the launchers too.


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A pipe on Windows has no narrow space, which French needs.
    return _run(sys.argv[1:] if argv is None else argv, NOTEBOOKS)


def _run(argv: Sequence[str], notebooks: Path) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["serve", *argv]
    with speaking(_asked_language(argv)):
        options = _parser().parse_args(argv, argparse.Namespace(notebooks=notebooks))
        try:
            with _lessons_folder(options):
                options.run(options)
            print(end="", flush=True)  # If the output goes to a file, this is where a full disk shows.
        except (Refusal, Refused, Broken) as refusal:
            print(refusal, file=sys.stderr)
            return 1
        except OSError as error:
            why = why_failed(error)
            print(_("{file}: {why}", file=error.filename, why=why) if error.filename else why, file=sys.stderr)
            _drop_unwritable_output()
            return 1
        except KeyboardInterrupt:
            return 130
    return 0


@contextmanager
def _lessons_folder(options: argparse.Namespace) -> Iterator[None]:
    """Kernels and a build's other processes inherit it, and start in another folder."""
    before = os.environ.get(FOLDER_VARIABLE, "")
    if chosen := options.lessons or before:
        folder = Path(chosen).expanduser().absolute()
        if options.lessons and not folder.is_dir() and (folder.exists() or options.command != "new"):
            raise Refusal(_("There is no folder {folder}. --lessons takes the folder of your lessons.", folder=chosen))
        os.environ[FOLDER_VARIABLE] = str(folder)
    try:
        yield
    finally:
        os.environ.pop(FOLDER_VARIABLE, None)
        os.environ.update({FOLDER_VARIABLE: before} if before else {})


def _drop_unwritable_output() -> None:
    """Or Python would try again as it exits, and print an error of its own."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _asked_language(argv: Sequence[str]) -> str:
    """`--lang` is read before the rest, whose help and refusals are in that language."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    asked: str = early.parse_known_args(argv)[0].lang
    return fallback(asked if asked in all_languages() else language())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="folkwidgets", description=_("Play Nyout, Cul-de-Chouette and osselets in a browser.")
    )
    serve.add_options(parser)
    _add_language(parser)
    commands = parser.add_subparsers(required=True, metavar="[COMMAND]")
    for name, command in _COMMANDS.items():
        summary = command.summary()
        own = commands.add_parser(name, prog=f"folkwidgets {name}", help=summary, description=summary)
        command.add_options(own)
        if name in _KNOW_LESSONS:
            add_lessons_option(own)
        _add_language(own)
        own.set_defaults(run=command.run, command=name)
    return parser


def _add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=list(all_languages()), help=_("the language of pages, files and this terminal")
    )
