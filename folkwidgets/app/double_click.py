"""What "Play" and "Teach a class" run: `folkwidgets serve`, for somebody who will type nothing."""

import argparse
import locale
import os
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from folkwidgets.app import command
from folkwidgets.app.commands import Refusal, serve
from folkwidgets.app.server.access import Access
from folkwidgets.app.server.listening import listen
from folkwidgets.app.server.network import LOOPBACK, Site
from folkwidgets.atomic import write_whole
from folkwidgets.classroom.errors import Refused
from folkwidgets.listing import visible_in
from folkwidgets.play.files import why_failed
from folkwidgets.settings import data_folder
from folkwidgets.words import _, all_languages, language, languages, speaking

READY = "ready"
"""The folder of the zip's Python that holds the drawings and solved tables, laid out as in the data folder."""
LONGEST_PATH = 125
"""Within the zip. Windows stops at 259 characters, which leaves the rest for the folder that it is unzipped to."""

_OPTIONS = {"play": [], "teach": ["--lan", "--teacher"], "new": []}
_PORTS_TRIED = 10
_PATIENCE_SECONDS = 30


def main(argv: Sequence[str] | None = None) -> int:
    """Any status but 0 makes the launcher keep its window open."""
    parser = argparse.ArgumentParser()
    parser.add_argument("purpose", choices=_OPTIONS)
    parser.add_argument("rest", nargs=argparse.REMAINDER, help="options of `folkwidgets serve`")
    asked = parser.parse_args(argv)
    arguments = [*_OPTIONS[asked.purpose], *asked.rest]
    serving = argparse.ArgumentParser(prog="folkwidgets")
    serve.add_options(serving)
    serving.add_argument("--lang", choices=list(all_languages()))
    options = serving.parse_args(arguments)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    with speaking(options.lang or _system_language()):
        try:
            if asked.purpose == "new":
                return _new_lesson(options)
            return _start_or_show(arguments, options)
        except (Refusal, Refused) as refusal:
            print(refusal, file=sys.stderr)
        except OSError as error:
            why = why_failed(error)
            print(_("{file}: {why}", file=error.filename, why=why) if error.filename else why, file=sys.stderr)
        except KeyboardInterrupt:
            return 0
    return 1


def _new_lesson(options: argparse.Namespace) -> int:
    from folkwidgets.app import new_lesson_window

    serve.use_data_folder(options.data)
    return new_lesson_window.ask()


def _system_language() -> str:
    if sys.platform == "win32":
        from ctypes import windll

        name = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    else:
        name = locale.getlocale()[0] or ""
    code = name.partition("_")[0]
    return code if code in languages() and not os.environ.get("FOLKWIDGETS_LANG") else language()


def _start_or_show(arguments: list[str], options: argparse.Namespace) -> int:
    """Whoever holds the lock is the server. It may still be starting, or just ending."""
    print(_("Folkwidgets is starting. Keep this window open: closing it stops Folkwidgets."))
    serve.use_data_folder(options.data)
    lock, note = FileLock(data_folder() / "running.lock", timeout=0), data_folder() / "running"
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout), lock:
            return _start(arguments, options, note)
        if site := _running(note):
            _show(site, options)
            return 0
        time.sleep(0.2)
    raise Refusal(_("Folkwidgets is open in another window, and does not answer. Close that window, then try again."))


def _start(arguments: list[str], options: argparse.Namespace, note: Path) -> int:
    note.unlink(missing_ok=True)
    _use_what_is_ready(Path(sys.prefix, READY))
    Access.kept_in(data_folder())  # so that a second window finds this key, and makes no other
    port = _free_port(options.port, options.lan)
    if options.port not in (0, port):
        line = _(
            "Port {usual} is taken, so Folkwidgets uses {port}. Games and answers that a browser kept at the usual"
            " address will be back when that port is free."
        )
        print(line.format(usual=options.port, port=port))
    write_whole(note, f"{port} {options.base_url} {options.lan:d}".encode())
    return command.main(["serve", *arguments, "--port", str(port)])


def _use_what_is_ready(ready: Path) -> None:
    if ready.is_dir() and sys.platform == "win32" and len(str(ready.parents[1])) + 1 + LONGEST_PATH > 259:
        print(_("This folder’s path is too long for Windows. If a page fails, unzip Folkwidgets into a shorter one."))
    for file in visible_in(ready, "**/*"):
        kept = data_folder() / file.relative_to(ready)
        if file.is_file() and not kept.exists():
            with suppress(OSError):  # It will be made when it is needed.
                kept.parent.mkdir(parents=True, exist_ok=True)
                write_whole(kept, file.read_bytes())


def _free_port(usual: int, lan: bool) -> int:
    """The first of a few, so that the address is the same each time that the usual one is taken."""
    for port in range(usual, min(usual + _PORTS_TRIED, 65536)):
        with suppress(OSError), listen(serve.interface_for(lan), port) as listener:
            return int(listener.getsockname()[1])
    return usual  # and `serve` says what is wrong with it


def _running(note: Path) -> Site | None:
    with suppress(OSError, ValueError):
        port, base_url, lan = note.read_text(encoding="utf-8").split()
        socket.create_connection((LOOPBACK, int(port)), timeout=1).close()
        return Site(int(port), base_url, lan == "1")
    return None


def _show(site: Site, options: argparse.Namespace) -> None:
    if options.lan and not site.lan:
        line = _("Pupils cannot join “Play”, which is open. Close its window, then double-click “Teach a class”.")
        raise Refusal(line)
    page = serve.first_page(site.url(), options.teacher)
    print(_("Folkwidgets is already running, at {address}", address=page))
    if not options.no_browser and not serve.open_browser(page, Access.kept_in(data_folder()).link(page)):
        raise SystemExit(1)


if __name__ == "__main__":
    raise SystemExit(main())
