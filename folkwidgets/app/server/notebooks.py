"""Sends a notebook as a page, and tells its kernel who is visiting."""

import asyncio
import os
import random
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from tornado.web import HTTPError

from folkwidgets.app.game_pages import game_on
from folkwidgets.app.lesson_pages import lesson_on
from folkwidgets.app.pages import HOME, RULES_PREFIX, STRATEGY_PREFIX, TABLE, Page, Seat, find_page, read_page, shown_in
from folkwidgets.app.server import own_lessons
from folkwidgets.app.server.bookings import Booking, Full
from folkwidgets.app.server.handlers import Translated
from folkwidgets.app.server.kernels import GRACE_SECONDS, PageKernels
from folkwidgets.app.server.rendering import html, notebook_renderer
from folkwidgets.app.server.rooms import member, seated_at, seats_of
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons.lesson_list import Broken
from folkwidgets.words import _, language

# A page must be sent while its kernel still waits for it.
_DEADLINE_SECONDS = GRACE_SECONDS - 20
_RETRY_SECONDS = (4, 8)
_MOST_SEATS = 3


class NotebookPage(Translated):
    """Sends a notebook cell by cell, as it runs. A page that is only prose gets no kernel."""

    _given_up = False
    _deadline: asyncio.Timeout | None = None

    def on_connection_close(self) -> None:
        self._give_up()

    def _give_up(self) -> None:
        self._given_up = True
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)

    def _shown_in(self, code: str, name: str) -> str:
        return shown_in(Path(self.settings["voila"].root_dir), name, code)

    async def _send(self, name: str) -> None:
        notebooks = Path(self.settings["voila"].root_dir)
        await own_lessons.tried(lesson_on(name))
        if not (file := find_page(notebooks, name)):
            if name.startswith("lesson-") and self.get_query_argument("room", ""):
                return await self._say_not_ready(name, None)
            raise HTTPError(404)
        page = replace(read_page(notebooks, file), wanted=self._language())
        if page.for_teacher:
            self._require_teacher()
        if page.for_teacher or name == HOME:  # These list the lessons.
            await own_lessons.all_tried(None if page.for_teacher else own_lessons.HOME_SECONDS)
        # A kept copy would name a kernel that has ended.
        self.set_header("Cache-Control", "no-store")
        address, reachable = self.settings["site"].address(self.request)
        visit = Visit(
            self._device, address, reachable, teacher=self._is_teacher, on_binder=self.settings["site"].on_binder
        )
        booking = Booking(self._device, name, visit.teacher, page.for_teacher, cut_short=self._give_up)
        if name == HOME and visit.teacher and self.settings["site"].lan:
            page = page.with_way_to_class()
        activity = name.removeprefix(RULES_PREFIX).removeprefix(STRATEGY_PREFIX)
        if code := self.get_query_argument("code", ""):
            if not (table := await asyncio.to_thread(seated_at, self._store, code, self._device)):
                return self._lead_to_door(code)
            visit = replace(visit, table=table.id)
            seat = await asyncio.to_thread(lambda: Seat(table.game, table.code))
            if name == TABLE:
                activity = f"{seat.game}.ipynb"
                page = page.at_table(seat, has_rules=bool(find_page(notebooks, RULES_PREFIX + activity)))
            elif name == f"{RULES_PREFIX}{seat.game}.ipynb":
                page = page.beside_table(seat)
        elif name == HOME:
            page = replace(page, seats=(await self._seats())[:_MOST_SEATS])
        if not page.for_teacher and (code := self.get_query_argument("room", "")):
            inside = await asyncio.to_thread(member, self._store, code, self._device)
            if not (inside and inside.ready and inside.page == activity):
                return self._lead_to_door(code)
            # A pupil never passes the home page, so the way back to a table is on the game's.
            if game_on(name) and (seats := [each for each in await self._seats() if f"{each.game}.ipynb" == name]):
                page = page.with_way_to_table(seats[0])
            visit = replace(visit, place=inside.place.id, room=inside.settings.code)
            page = page.in_room(inside.strip())
            booking.room, booking.unwelcome = inside.room.id, await asyncio.to_thread(inside.room.removed_devices)
        if not page.has_code:
            renderer = await notebook_renderer(file, page, self.request.query, self.settings)
            return self.write(page.with_room_in_links(await renderer.generate_content_str()))
        return await self._start(booking, visit, file, page)

    async def _say_not_ready(self, name: str, error: Broken | None) -> None:
        """A pupil who waits there still follows the class, when the teacher moves it on."""
        if code := self.get_query_argument("room", ""):
            inside = await asyncio.to_thread(member, self._store, code, self._device)
            if not (inside and inside.ready and inside.page == name):
                return self._lead_to_door(code)
        return await super()._say_not_ready(name, error)

    async def _seats(self) -> list[Seat]:
        return await asyncio.to_thread(seats_of, self.settings["store"], self._device)

    def _lead_to_door(self, code: str) -> None:
        """For an address that was passed on by a friend, or that the class has left behind."""
        self.redirect(f"{self.settings['base_url']}join/{quote(code[:40], safe='')}?lang={self._language()}")

    async def _start(self, booking: Booking, visit: Visit, file: Path, page: Page) -> None:
        kernels: PageKernels = self.settings["kernel_manager"]
        folder = file.parent.relative_to(self.settings["voila"].root_dir).as_posix()
        environment = {**os.environ, **visit.as_environment(), "FOLKWIDGETS_LANG": language()}

        def wanted() -> bool:
            return not (self._given_up or self.settings["stop"].is_set()) and visit.teacher == self._is_teacher

        try:
            if not await kernels.start_for_page(booking, folder, environment, wanted):
                raise Full
        except Full:
            return self._say_full(page)
        try:
            return await self._run(booking, file, page)
        finally:
            if booking.sent is None:
                await kernels.end(booking.kernel_id)

    async def _run(self, booking: Booking, file: Path, page: Page) -> None:
        renderer = await notebook_renderer(file, page, self.request.query, self.settings)
        if self._given_up:
            return
        kernel = self.settings["kernel_manager"].get_kernel(booking.kernel_id)
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS) as self._deadline:
                async for piece, _resources in renderer.generate_content_generator(booking.kernel_id, kernel):
                    self.write(page.with_room_in_links(piece))
                    self.flush()
                    # Voila takes the timeout for one failed cell, and would go on to the next.
                    if self._deadline.expired() or self._given_up:
                        return
            booking.sent = time.monotonic()
        except TimeoutError:
            pass  # The page so far offers to try again.
        finally:
            self._deadline = None
            if booking.sent is None:
                renderer.hang_up()

    def _say_full(self, page: Page) -> None:
        # Unevenly, so that those who wait do not all come back in the same instant.
        seconds = random.randint(*_RETRY_SECONDS)
        self.set_status(503)
        self.set_header("Retry-After", seconds)
        self.set_header("Refresh", seconds)
        why = _("This computer has as many pages open as it can hold. Yours will open by itself when one closes.")
        waiting = Page(_("The table is full for now"), room=page.room)
        self.write(html("full", waiting, self.settings["base_url"], self.request.query, why=why))
