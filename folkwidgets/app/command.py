"""The `folkwidgets` command line."""

import argparse
import contextvars
import errno
import os
import re
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.settings import data_folder
from folkwidgets.words import _, language, languages, speaking

_LOOPBACK = "127.0.0.1"
_DEFAULT_PORT = 8866


class _CannotStart(Exception):
    """Something that the user can put right, said in one line."""


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    return _run(sys.argv[1:] if argv is None else argv, NOTEBOOKS)


def _run(argv: Sequence[str], notebooks: Path) -> int:
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["serve", *argv]
    try:
        with speaking(_asked_language(argv)):
            _serve(_parser().parse_args(argv), notebooks)
    except _CannotStart as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _asked_language(argv: Sequence[str]) -> str:
    """`--lang` is read before the rest, whose help and refusals are in that language."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    asked: str = early.parse_known_args(argv)[0].lang
    return asked if asked in languages() else language()


def _parser() -> argparse.ArgumentParser:
    serving = argparse.ArgumentParser(add_help=False)
    option = serving.add_argument
    option("--port", type=_port, default=_DEFAULT_PORT, metavar="N", help=_("the port; 0 takes any free one"))
    option("--no-browser", action="store_true", help=_("do not open a browser"))
    option("--base-url", type=_base_url, default="/", metavar="PATH", help=_("serve under this path, behind a proxy"))
    option("--data", type=Path, metavar="DIR", help=_("keep data in this folder"))
    option("--lang", choices=list(languages()), help=_("the language of the first page, and of this terminal"))

    parser = argparse.ArgumentParser(
        prog="folkwidgets", parents=[serving], description=_("Play Nyout, Cul-de-Chouette and osselets in a browser.")
    )
    commands = parser.add_subparsers(required=True, metavar="[serve]")
    commands.add_parser("serve", prog="folkwidgets", parents=[serving], help=_("start the games (the default)"))
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def _base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w.~@%+-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise argparse.ArgumentTypeError(_("give a path such as /games/"))
    return "/".join(["", *parts, ""])


def _serve(options: argparse.Namespace, notebooks: Path) -> None:
    # What can be refused comes first, before the seconds spent on imports and drawings.
    with _listen(options.port) as listener:
        _use_data_folder(options.data)
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}{options.base_url}"

        def announce() -> None:
            print(_("The games are at {address} (Ctrl-C stops them).").format(address=address), flush=True)
            if not options.no_browser:
                # Some browsers do not return until they are closed.
                in_our_language = contextvars.copy_context().run
                threading.Thread(target=in_our_language, args=[_open_browser, address], daemon=True).start()

        from folkwidgets.app.server import serve

        serve(listener, notebooks, options.base_url, options.lang, on_ready=announce)


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            line = _("Port {port} is busy. Stop what is using it, or choose another with --port.")
        else:
            line = _("Port {port} cannot be used ({reason}). Choose another with --port.")
        raise _CannotStart(line.format(port=port, reason=os.strerror(error.errno or 0))) from error


def _use_data_folder(chosen: Path | None) -> None:
    if chosen is not None:
        os.environ["FOLKWIDGETS_DATA"] = str(chosen)
    try:
        folder = data_folder().expanduser().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        line = _("The data folder cannot be written to ({reason}). Choose another with --data.")
        raise _CannotStart(line.format(reason=error)) from error
    # Kernels inherit this, and start in another folder.
    os.environ["FOLKWIDGETS_DATA"] = str(folder)


def _open_browser(address: str) -> None:
    if not webbrowser.open(address):
        print(_("No browser was found. Open {address} in one yourself.").format(address=address), flush=True)
