"""The way in to a room or a table, and the poll by which a pupil's page follows the class. None needs a kernel."""

import asyncio
import io
from contextlib import suppress
from urllib.parse import quote

import segno
from tornado.web import HTTPError

from folkwidgets.app.pages import HOME, TABLE, Page
from folkwidgets.app.server.devices import keep_device, known_device
from folkwidgets.app.server.handlers import Handler
from folkwidgets.app.server.rate_limit import Allowance, Wait
from folkwidgets.app.server.rendering import html
from folkwidgets.app.server.rooms import Member, member, seated_at
from folkwidgets.classroom.errors import Refused, StoreError
from folkwidgets.classroom.rooms import PRESENT_SECONDS, Room, find_place, find_room
from folkwidgets.classroom.store import CODE_LENGTH, Store, typed_code
from folkwidgets.classroom.tables import SharedTable, find_table
from folkwidgets.tallies.recordings import MOST_GROUPS
from folkwidgets.words import _, all_languages, language, speaking

CROWD = 80
"""A room with more places than this takes a newcomer a second, and gives away the places of those who never stayed."""
IDLE_SECONDS = 120
_ROOM_COOKIE = "folkwidgets-room"
_GROUP_BUTTONS = 16


class _Door(Handler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")

    async def _member(self, code: str) -> Member | None:
        return await asyncio.to_thread(member, self._store, code, self._device)

    async def _last_room(self) -> Member | None:
        code = self.get_cookie(_ROOM_COOKIE)
        return await self._member(code) if code else None

    def _go(self, path: str) -> None:
        self.redirect(self.settings["base_url"] + path, status=303)

    async def _form(self, status: int = 200, **values: object) -> None:
        """Whatever was typed, a pupil's page goes on following the class, and leads back to it."""
        inside = await self._last_room()
        self.set_status(status)
        text = {
            "ask": _("Type the code"),
            "where": _("It is on the board, or on your friend’s screen."),
            "go": _("Join"),
            "back": _("Back to your class"),
            "alone": _("No code? Play on your own"),
            "anyway": _("Leave the class, and join that table"),
        }
        back = inside.strip() if inside else None
        page = Page(_("Join a class or a game"), layout="door", offered=all_languages(), room=back)
        self.finish(html("join", page, self.settings["base_url"], text=text, back=back, length=CODE_LENGTH, **values))


class Root(_Door):
    async def get(self) -> None:
        if self._is_teacher:
            return self._lead_to(HOME)
        self._remember_switch()
        if inside := await self._last_room():
            return self._go(f"join/{inside.settings.code}")
        if self.settings["access"].expects(self):
            self._require_teacher()
        return self._go("join") if self.settings["site"].lan else self._lead_to(HOME)


class Form(_Door):
    async def get(self) -> None:
        self._remember_switch()
        if code := "".join(filter(str.isalnum, typed_code(self.get_query_argument("code", "")))):
            if self.get_cookie(_ROOM_COOKIE) == code:  # A device that lost its place is asking for a new one.
                self.clear_cookie(_ROOM_COOKIE, path=self.settings["base_url"])
            return self._go(f"join/{quote(code)}")
        with speaking(self._language()):
            over = "over" in self.request.query_arguments
            news = over and _("That class is over. Look for the new code.")
            return await self._form(news=news)


class Join(_Door):
    async def get(self, typed: str) -> None:
        self._remember_switch()
        code = typed_code(typed)
        with speaking(self._language()):
            try:
                await self._enter(code)
            except Wait as wait:
                self.set_header("Retry-After", wait.seconds)
                self.set_header("Refresh", wait.seconds)
                await self._form(429, typed=code, news=_("One moment, please. This page will try again by itself."))
            except Refused as refusal:
                await self._form(409, typed=code, problem=str(refusal))

    async def _enter(self, code: str) -> None:
        if not known_device(self):
            # A link's preview keeps no cookie, and must not take a seat.
            keep_device(self)
            if "new" not in self.request.query_arguments:
                return self._go(f"join/{quote(code, safe='')}?new")
            raise Refused(_("To join, this browser must accept cookies. Turn them on for this page."))
        if inside := await self._member(code):
            return self._show(inside)
        if table := await asyncio.to_thread(seated_at, self._store, code, self._device):
            return await self._lead_to_table(table, code)
        limiter = self.settings["codes"]
        async with limiter.turn(self._device):
            found = await asyncio.to_thread(lambda: find_room(self._store, code) or find_table(self._store, code))
            if not found:
                limiter.slip(self._device)
                wrong = _("Nothing has that code. Check it, and try again.")
                return await self._form(404, typed=code, problem=wrong)
        if not isinstance(found, Room):
            if await self._would_stray(found):
                elsewhere = _("That table is not playing what your class is doing. Check the code.")
                return await self._form(409, typed=code, problem=elsewhere, anyway=True)
            await asyncio.to_thread(found.sit, self._device)
            return await self._lead_to_table(found, code)
        if self.get_cookie(_ROOM_COOKIE) == code and await asyncio.to_thread(lambda: not found.settings.put_away):
            lost = _(
                "This device no longer has its place. If your teacher has handed it to another device, go on there. "
                "Or join again, under a new name."
            )
            return await self._form(typed=code, news=lost)
        return self._show(await self._admit(found))

    async def _would_stray(self, table: SharedTable) -> bool:
        """Whether the table would take a pupil who is in class out of the teacher's reach, without their knowing."""
        inside = await self._last_room()
        if not (inside and inside.ready) or "anyway" in self.request.query_arguments:
            return False
        return not await asyncio.to_thread(table.pupil, self._device)

    async def _lead_to_table(self, table: SharedTable, code: str) -> None:
        """A pupil stays in the room meanwhile, so that the teacher can call the class back."""
        pupil = await asyncio.to_thread(table.pupil, self._device)
        self._go(f"{language()}/{TABLE}?code={code}" + (f"&room={pupil[0]}" if pupil else ""))

    async def _admit(self, room: Room, afresh: bool = False) -> Member:
        if len(await asyncio.to_thread(room.places)) >= CROWD:
            pace = self.settings["newcomers"].setdefault(room.id, Allowance(1, 1))
            if seconds := pace.wait():
                raise Wait(seconds)
            pace.spend()
            await asyncio.to_thread(_free_idle_places, room)

        def join() -> Member:
            place = room.join(self._device, afresh)
            return Member(room, room.settings, place)

        return await asyncio.to_thread(join)

    def _show(self, inside: Member) -> None:
        base_url, code, asked = self.settings["base_url"], inside.settings.code, self.get_query_argument("ask", "")
        self.set_cookie(_ROOM_COOKIE, code, path=base_url, expires_days=365, httponly=True, samesite="Lax")
        if inside.ready and asked not in ("group", "who"):
            return self._go(f"{language()}/{inside.page}?room={code}")
        room = inside.strip()
        if inside.place.removed:
            self.set_status(403)
            step, title = "removed", _("Your teacher has taken this device out of the room.")
        elif inside.in_doubt:
            step, title = "still", _("Are you {name}?", name=room["name"])
        elif asked == "who":
            step, title = "who", _("Is someone else using this device now?")
        else:
            step, title = "group", _("Which group are you in?")
        text = {
            "you": _("In this class, you are"),
            "more": _("Another number"),
            "go": _("Go on"),
            "fresh": _("Yes, give me a new name"),
            "same": _("No, I am {name}", name=room["name"]),
            "last": _("That is who used this device last in this class."),
            "yes": _("Yes, I am {name}", name=room["name"]),
            "no": _("No, I am someone else"),
            "own": _("Did you have another name? Choose No, and your teacher can give it back to you."),
            "wait": _("If your teacher lets it back in, this page will go on by itself."),
        }
        groups = {"buttons": _GROUP_BUTTONS, "most": MOST_GROUPS, "own": inside.place.group}
        page = Page(title, layout="door", offered=all_languages(), room=room)
        return self.write(html("place", page, base_url, f"ask={step}", step=step, text=text, groups=groups))

    async def post(self, code: str) -> None:
        """A member's choice of group, "Yes, I am Seahorse" or "I am someone else"."""
        group = self.get_body_argument("group", "")
        with speaking(self._language()):
            try:
                if not (inside := await self._member(code)) or inside.place.removed:
                    pass
                elif self.get_body_argument("place", "") not in ("", str(inside.place.id)):
                    pass  # A second tap, or an old tab: the question was about a place that the device has left.
                elif self.get_body_argument("afresh", ""):
                    await self._admit(inside.room, afresh=True)
                elif self.get_body_argument("same", ""):
                    await asyncio.to_thread(inside.room.confirm, inside.place.id)
                elif inside.in_doubt:
                    pass
                elif len(group) < 9 and group.isdecimal() and 1 <= int(group) <= MOST_GROUPS:
                    await asyncio.to_thread(inside.room.put_in_group, inside.place.id, int(group))
                else:
                    raise HTTPError(400)
            except Wait:
                return self._go(f"join/{quote(code, safe='')}?ask=who")
            except Refused as refusal:
                return await self._form(409, problem=str(refusal))
        return self._go(f"join/{quote(code, safe='')}")


def _free_idle_places(room: Room) -> None:
    with room.store.writing():
        at_work = room.work(room.settings.activity)
        for place in room.places():
            if place.held and not place.removed and place.id not in at_work and place.unseen_seconds > IDLE_SECONDS:
                room.release(place.id)


class Poll(_Door):
    """The other end is `room.js`."""

    async def post(self, code: str) -> None:
        held = self.get_query_argument("place", "")
        if not (len(held) < 16 and held.isdecimal()):
            raise HTTPError(400)
        self.write(await asyncio.to_thread(_standing, self._store, code, self._device, int(held)))


def _standing(store: Store, code: str, device: str, held: int) -> dict[str, object]:
    if inside := member(store, code, device):
        # Whoever holds a device in doubt may not be its pupil.
        if not inside.in_doubt and inside.place.unseen_seconds > PRESENT_SECONDS / 3:
            with suppress(StoreError):  # With a full disk, the page can still follow the class.
                inside.room.see(inside.place.id)
        return {"standing": inside.standing}
    # Told from the place and not from the code, which may be a guess.
    place = find_place(store, held)
    return {"over": not place or bool(Room(store, place.room).settings.put_away)}


class QrCode(_Door):
    async def get(self, code: str) -> None:
        if self.settings["site"].on_binder or not await asyncio.to_thread(self._may_invite, code):
            raise HTTPError(404)
        address, _reachable = self.settings["site"].address(self.request)
        drawing = io.BytesIO()
        segno.make_qr(f"{address}join/{code}", error="m").save(drawing, kind="svg", light="#fff", omitsize=True)
        self.set_header("Content-Type", "image/svg+xml")
        self.write(drawing.getvalue())

    def _may_invite(self, code: str) -> bool:
        if self._is_teacher:
            return bool(find_room(self._store, code) or find_table(self._store, code))
        inside = member(self._store, code, self._device)
        return not inside.place.removed if inside else bool(seated_at(self._store, code, self._device))
