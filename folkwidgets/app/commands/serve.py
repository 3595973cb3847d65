"""`folkwidgets serve`: the games and the lessons, in a browser."""

import argparse
import contextvars
import errno
import logging
import os
import re
import socket
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from folkwidgets.app.commands import Refusal, add_lessons_option
from folkwidgets.app.commands.releases import check_releases
from folkwidgets.app.server import capacity
from folkwidgets.app.server.listening import EVERY_INTERFACE, listen
from folkwidgets.app.server.network import LOOPBACK, Site
from folkwidgets.classroom.errors import StoreError
from folkwidgets.classroom.store import Store
from folkwidgets.play.files import is_disk_full
from folkwidgets.settings import data_folder
from folkwidgets.words import _

if TYPE_CHECKING:
    from folkwidgets.app.server.hub import Hub

_DEFAULT_PORT = 8866


def summary() -> str:
    return _("start the games (the default)")


def add_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--port", type=_port, default=_DEFAULT_PORT, metavar="N", help=_("the port; 0 takes any free one"))
    option("--no-browser", action="store_true", help=_("do not open a browser"))
    option("--teacher", action="store_true", help=_("open the teacher’s page instead of the games"))
    option("--lan", action="store_true", help=_("let other devices on this network join"))
    names = _("also answer to this name, such as a proxy’s; * is any")
    option("--allow-host", action="append", type=str.lower, default=[], metavar="NAME", help=names)
    option("--base-url", type=_base_url, default="/", metavar="PATH", help=_("serve under this path, behind a proxy"))
    option("--data", type=Path, metavar="DIR", help=_("keep data in this folder"))
    add_lessons_option(parser)
    option("--kernels", type=_count, metavar="N", help=_("the most pages open at once, besides the teacher’s two"))
    option("--new-key", action="store_true", help=_("replace the teacher’s key"))
    option("--no-key", action="store_true", help=_("ask for no teacher’s key: every visitor is the teacher"))
    option("--hub", action="store_true", help=_("run under JupyterHub, whose login stands for the teacher’s key"))


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) >= 1):
        raise argparse.ArgumentTypeError(_("give a whole number, 1 or more"))
    return int(text)


def _base_url(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if not all(re.fullmatch(r"[\w.~@%+-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise argparse.ArgumentTypeError(_("give a path such as /games/"))
    return "/".join(["", *parts, ""])


def run(options: argparse.Namespace) -> None:
    check_releases()
    # jsonschema does without it, and Jupyter's schemas have no IRI to check. Its import takes two seconds.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from folkwidgets.app.server.access import Access

    # Every kernel inherits our environment. Binder leaves a hub's token there too.
    token, _old_name = (os.environ.pop(name, "") for name in ("JUPYTERHUB_API_TOKEN", "JPY_API_TOKEN"))
    hub = _hub(options, token) if options.hub else None
    where = (hub.interface, hub.port) if hub else (interface_for(options.lan), options.port)
    # What can be refused comes first, before the seconds spent on imports and drawings.
    with _listen(*where) as listener:
        use_data_folder(options.data)
        _check_temporary_folder()
        access = hub or (Access(None) if options.no_key else Access.kept_in(data_folder(), afresh=options.new_key))
        if options.lan and options.no_key:
            print(_("With --lan and --no-key, everyone on this network is the teacher."), file=sys.stderr)
        files = capacity.raise_file_limit()
        cap = options.kernels or capacity.most_kernels(capacity.memory(), files)
        port = listener.getsockname()[1]
        site = hub.site(port) if hub else Site(port, options.base_url, options.lan, options.allow_host)
        address, store = site.url(), _open_store()

        def announce() -> None:
            if hub:
                return
            games = _("The games are at {address} (Ctrl-C stops them).", address=address)
            teaching = _("For the teacher only: {link}", link=access.link(first_page(address, teacher=True)))
            print("\n".join([games, *_invitation(site, cap), teaching]), flush=True)
            if not options.no_browser:
                # Some browsers do not return until they are closed.
                page = first_page(address, options.teacher)
                opening = [open_browser, page, access.link(page)]
                threading.Thread(target=contextvars.copy_context().run, args=opening, daemon=True).start()

        from folkwidgets.app.server.application import serve

        logging.getLogger("Voila").addFilter(_is_news)
        serve(listener, options.notebooks, site, store, options.lang, access, cap, on_ready=announce)


def interface_for(lan: bool) -> str:
    return EVERY_INTERFACE if lan else LOOPBACK


def first_page(address: str, teacher: bool) -> str:
    return f"{address}teacher/" if teacher else address


def _is_news(record: logging.LogRecord) -> bool:
    """A page says so when the disk is full, or its kernel is ended for being slow. A traceback adds nothing."""
    error = record.exc_info[1] if record.exc_info else None
    return not (error and (is_disk_full(error) or type(error).__name__ == "DeadKernelError"))


def _hub(options: argparse.Namespace, token: str) -> "Hub":
    if options.no_key or options.new_key or options.lan:
        raise Refusal(_("--hub cannot go with --lan, --no-key or --new-key."))
    if not find_spec("jupyterhub"):
        raise Refusal(_("--hub needs JupyterHub. Install Folkwidgets with its hub extra."))
    from folkwidgets.app.server.hub import Hub

    return Hub(token)


def _invitation(site: Site, cap: int) -> list[str]:
    if not site.lan:
        return []
    room = _("Pages that can be open at once: {number} (see --kernels).", number=cap)
    if not (urls := [f"{url}join" for url in site.lan_urls()]):
        return [_("This computer is on no network yet. Connect it to the Wi-Fi, or turn on its hotspot."), room]
    others = [_("If they cannot, try: {addresses}", addresses="  ".join(urls[1:]))] if urls[1:] else []
    return [_("Other devices join at {address}", address=urls[0]), *others, room]


def _open_store() -> Callable[[], Store]:
    """Games and lessons work without it. While it cannot be opened, each use tries again."""
    store = cache(lambda: Store(checked=True))
    try:
        if store().choose_journal():
            warning = _("The data folder is on a network drive, where rooms are slower and less safe. See --data.")
            print(warning, file=sys.stderr)
    except StoreError as error:
        print(_("Rooms and shared tables cannot be opened. {why}", why=error), file=sys.stderr)
    return store


def _listen(interface: str, port: int) -> socket.socket:
    try:
        return listen(interface, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            line = _("Port {port} is busy. Stop what is using it, or choose another with --port.")
        else:
            line = _("Port {port} cannot be used ({reason}). Choose another with --port.")
        raise Refusal(line.format(port=port, reason=os.strerror(error.errno or 0))) from error


def use_data_folder(chosen: Path | None) -> None:
    if chosen is not None:
        os.environ["FOLKWIDGETS_DATA"] = str(chosen)
    try:
        folder = data_folder().expanduser().absolute()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        if is_disk_full(error):
            raise Refusal(
                _("The data folder’s disk is full. Free some space, or choose another with --data.")
            ) from error
        line = _("The data folder cannot be written to ({reason}). Choose another with --data.")
        raise Refusal(line.format(reason=error)) from error
    # Kernels inherit this, and start in another folder.
    os.environ["FOLKWIDGETS_DATA"] = str(folder)


def _check_temporary_folder() -> None:
    """No kernel can start without a small file there."""
    try:
        tempfile.gettempdir()  # which tries writing in each of the system's
    except OSError as error:
        line = _("No temporary file can be written. The disk may be full: free some space, then try again.")
        raise Refusal(line) from error


def open_browser(address: str, link: str) -> bool:
    if not (opened := webbrowser.open(link)):
        print(_("No browser was found. Open {address} in one yourself.").format(address=address), flush=True)
    return opened
