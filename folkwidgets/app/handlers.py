"""What the server answers, besides Voila's kernel connections and scripts."""

import asyncio
import os
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler

from folkwidgets.app.kernels import GRACE_SECONDS, PageKernels
from folkwidgets.app.pages import HOME, Page, read_page
from folkwidgets.app.rendering import Renderer, error_html, notebook_renderer
from folkwidgets.drawing.sprites import NAMES, sprite
from folkwidgets.words import _

# A page must be sent while its kernel still waits for it.
_DEADLINE_SECONDS = GRACE_SECONDS - 20


class _Handler(RequestHandler):
    def write_error(self, status_code: int, **details: Any) -> None:
        missing = status_code == 404
        page = Page(_("This one rolled off the table") if missing else _("A bad throw"))
        self.finish(error_html(page, self.settings["base_url"], missing=missing))

    def head(self, *path: str) -> None:
        """Answer a proxy that asks whether we are up, with no kernel."""


class NotFound(_Handler):
    def prepare(self) -> None:
        raise HTTPError(404)


class Root(_Handler):
    def get(self) -> None:
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(self.settings["base_url"] + HOME + query)


class Sprite(_Handler):
    def get(self, name: str) -> None:
        if name not in NAMES:
            raise HTTPError(404)
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(sprite(name))


class Goodbye(_Handler):
    """A page says that it is closing. It may say so twice, which Voila's own handler takes for an error."""

    async def post(self, kernel_id: str) -> None:
        await self.settings["kernel_manager"].end(kernel_id)
        self.set_status(204)


class NotebookPage(_Handler):
    """Sends a notebook cell by cell, as it runs. A page that is only prose gets no kernel."""

    _visitor_left = False

    def on_connection_close(self) -> None:
        self._visitor_left = True

    async def get(self, path: str) -> None:
        notebooks = Path(self.settings["voila"].root_dir)
        if not os.path.isfile(notebooks / path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
            raise HTTPError(404)
        page = read_page(notebooks, path)
        renderer = await notebook_renderer(notebooks / path, page, self.settings)
        # A kept copy would name a kernel that has ended.
        self.set_header("Cache-Control", "no-store")
        if page.has_code:
            await self._run(renderer, folder=path.rpartition("/")[0])
        else:
            self.write(await renderer.generate_content_str())

    async def _run(self, renderer: Renderer, folder: str) -> None:
        kernels: PageKernels = self.settings["kernel_manager"]
        kernel_id = await kernels.start_for_page(folder, {**os.environ, "QUERY_STRING": self.request.query})
        sent = False
        try:
            pieces = renderer.generate_content_generator(kernel_id, kernels.get_kernel(kernel_id))
            async with asyncio.timeout(_DEADLINE_SECONDS) as deadline:
                async for html, _resources in pieces:
                    self.write(html)
                    self.flush()
                    # Voila takes the timeout for one failed cell, and would go on to the next.
                    if deadline.expired() or self._visitor_left:
                        return
            sent = True
        finally:
            if not sent:
                await kernels.end(kernel_id)
                renderer.hang_up()
