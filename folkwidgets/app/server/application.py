"""Standalone Voila, cut down to our pages."""

import asyncio
import contextlib
import logging
import re
import signal
import socket
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.paths import collect_static_paths

from folkwidgets.app.pages import PAGE_PATH
from folkwidgets.app.server import capacity, handlers, hashed_assets, joining, own_lessons, teaching, upstream
from folkwidgets.app.server.access import Access
from folkwidgets.app.server.connections import BoundedServer
from folkwidgets.app.server.event_loop import new_event_loop
from folkwidgets.app.server.guards import GuardedApplication
from folkwidgets.app.server.heartbeat import LARGEST_MESSAGE, Goodbye, Heartbeat, KernelModel, KernelSocket
from folkwidgets.app.server.kernels import PageKernels, ThisPython
from folkwidgets.app.server.launching import Launcher
from folkwidgets.app.server.network import Site
from folkwidgets.app.server.notebooks import NotebookPage
from folkwidgets.app.server.pdf_queue import PdfQueue
from folkwidgets.app.server.rate_limit import GuessLimiter
from folkwidgets.app.server.rendering import STATIC
from folkwidgets.classroom.store import Store
from folkwidgets.drawing.sprites import NAMES, sprite
from folkwidgets.lessons import trial

_KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
# Windows has no SIGHUP (the terminal was closed), and the others no SIGBREAK.
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def serve(
    listener: socket.socket,
    notebooks: Path,
    site: Site,
    store: Callable[[], Store],
    language: str | None,
    access: Access,
    cap: int,
    on_ready: Callable[[], None],
) -> None:
    """Serve the pages until a signal says to stop, then end every kernel. `language` outranks a browser's own."""
    # With every drawing on disk, no game's kernel has to import matplotlib.
    for name in NAMES:
        try:
            sprite(name)
        except Exception as error:  # An installed game's drawing must not stop the others.
            logging.getLogger(__name__).warning("The drawing %r failed: %s", name, error)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="folkwidgets-") as connection_files, trial.shared_in(connection_files):
        voila = _voila(notebooks, site.base_url, connection_files)
        upstream.choose_event_loop(voila)
        with contextlib.closing(PdfQueue()) as pdfs, contextlib.closing(Launcher()) as launcher:
            shared = {"site": site, "store": store, "language": language, "access": access, "pdfs": pdfs}
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_run(voila, listener, cap, on_ready, launcher=launcher, **shared))


def _voila(notebooks: Path, base_url: str, connection_files: str) -> Voila:
    # `Voila.initialize` is left out: it would obey any voila.json or voila.py in the current folder.
    voila = Voila.instance(
        root_dir=str(notebooks), base_url=base_url, connection_dir=connection_files, log_level=logging.ERROR
    )
    # A kernel that restarted would be empty, behind a page that still shows a game.
    voila.config.KernelManager.autorestart = False
    # A page whose socket has closed reloads, so nobody would read what Jupyter keeps for it, with no limit.
    voila.config.MappingKernelManager.buffer_offline_messages = False
    # By default it has the name of Jupyter's login cookie, which it would replace behind jupyter-server-proxy.
    voila.config.IdentityProvider.cookie_name = "folkwidgets-visitor"
    voila.voila_configuration = VoilaConfiguration(
        parent=voila,
        allow_template_override="NO",
        allow_theme_override="NO",
        kernel_spec_manager_class=ThisPython,
        multi_kernel_manager_class=PageKernels,
    )
    return voila


def _routes(voila: Voila, access: Access) -> list[Any]:
    """All that can be asked for. Voila's tree, contents, files and login routes are not among them."""
    scripts = {"paths": collect_static_paths(["voila"], "base", prune=True)}
    routes = [
        ("?", joining.Root, {}),
        (r"(?i:join)/?", joining.Form, {}),
        (r"(?i:join)/([^/]+)/?", joining.Join, {}),
        (r"join/(\w+)/poll", joining.Poll, {}),
        (r"qr/(\w+)\.svg", joining.QrCode, {}),
        (rf"({PAGE_PATH})", NotebookPage, {}),
        *access.routes(),
        (r"teacher/?", teaching.Entrance, {}),
        (r"[\w-]+/teacher/key", teaching.NewKey, {}),
        (r"([\w-]+/teacher/[\w-]*)", teaching.TeacherPage, {}),
        (r"([\w-]+/paper/[\w-]+\.pdf)", teaching.Printout, {}),
        (r"sprites/([\w-]+)\.svg", handlers.Sprite, {}),
        (rf"api/kernels/{_KERNEL_ID}", KernelModel, {}),
        (rf"api/kernels/{_KERNEL_ID}/channels", KernelSocket, {}),
        (rf"api/kernels/{_KERNEL_ID}/heartbeat", Heartbeat, {}),
        (rf"voila/api/shutdown/{_KERNEL_ID}", Goodbye, {}),
        (r"static/(.+)", hashed_assets.Files, {"paths": [str(STATIC)]}),
        (r"kept/(\w+\.\w+)", hashed_assets.Kept, {}),
        (r"voila/static/(?:v\d[^/]+/)?(.+)", hashed_assets.Files, scripts),
        (r"voila/labextensions/(.+)", hashed_assets.Files, {"paths": voila.labextensions_path}),
    ]
    return [(re.escape(voila.base_url) + pattern, handler, options) for pattern, handler, options in routes]


async def _run(voila: Voila, listener: socket.socket, cap: int, on_ready: Callable[[], None], **settings: Any) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))

    access: Access = settings["access"]
    application = GuardedApplication(
        _routes(voila, access),
        log_function=access.note,
        default_handler_class=handlers.NotFound,
        stop=stop,
        codes=GuessLimiter(),
        keys=GuessLimiter(),
        websocket_max_message_size=LARGEST_MESSAGE,
        newcomers={},
        **settings,
        **voila.init_settings(),
    )
    server = BoundedServer(application, capacity.most_connections(cap, capacity.raise_file_limit()))
    listener.setblocking(False)
    server.add_socket(listener)
    kernels: PageKernels = voila.kernel_manager
    kernels.launcher = settings["launcher"]
    kernels.allow(cap)
    keeping_up = asyncio.create_task(access.keep_up(kernels.bookings))
    on_ready()
    trying = asyncio.create_task(own_lessons.all_tried())
    try:
        while not stop.is_set():
            await kernels.end_abandoned()
            kernels.restock(lan=settings["site"].lan)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), timeout=1)
    finally:
        server.stop()
        keeping_up.cancel()
        trying.cancel()
        # Pages that were still loading are about to lose their kernels, which is no news.
        logging.disable()
        await kernels.shutdown_all(now=True)
