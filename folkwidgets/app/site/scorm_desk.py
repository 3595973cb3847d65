"""A lesson's desk inside a learning platform. It works out all that static/scorm.js reports."""

import json
import time
from contextlib import suppress
from typing import Any

from folkwidgets.app.site import scorm_suspend
from folkwidgets.app.site.scorm_suspend import GROUP_NAMES, Copy
from folkwidgets.lessons import collecting, handin
from folkwidgets.lessons.desk import Desk
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.work import Work
from folkwidgets.play.files import BadFile
from folkwidgets.widgets import reading
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.words import _


class _Resumed(Work):
    """Work of which some parts may be whole only on another device."""

    shortened: dict[str, list[int]]

    def written_elsewhere(self, key: str) -> bool:
        return key in self.shortened and not self.parts.get(key)


class ScormDesk(Desk):
    _makes_links = False  # The page is behind the platform's login, and works only in its frame.
    _kept_elsewhere = True

    def __init__(self, lesson: int | str | Lesson, *, suspended: str = "", location: str = "", **options: Any) -> None:
        """`suspended` and `location` are the platform's `cmi.suspend_data` and `cmi.core.lesson_location`."""
        self._suspended = suspended
        # The location is the time of the latest work, even when that was too large to be suspended.
        self._latest = int(location) if location.isdecimal() and len(location) < 16 else 0
        self._copy = Copy({})
        self._reported = False
        self._missing = ""
        """Why the pupil's latest work is not on the page, until they change what is."""
        super().__init__(lesson, **options)

    # Resuming.

    def _recall(self, kept: bytes | None, wish: object) -> None:
        here, there = self._browser_copy(kept), self._platform_copy()
        self._copy = here or Copy({})
        if there and (not here or there.changed > here.changed):
            if here:
                there.fill_from(here)
            self._copy, kept = there, json.dumps(there.work).encode()
        super()._recall(kept, None)  # The platform chooses the address, so no link asks for anything.
        self._copy.work, self._reported = self._work.as_data(), False
        if self._suspended and not there and self._copy.changed < max(self._latest, 1):
            self._missing = _("The work that your course kept cannot be read. A change here replaces it and its mark.")
        elif self._copy.changed < self._latest:
            self._missing = _(
                "Your latest work was too large for your course to keep. Go on with it on the device where you did "
                "it, or use “Open my work”. A change here replaces it and its mark."
            )
        else:
            self._missing = ""

    def _browser_copy(self, kept: bytes | None) -> Copy | None:
        with suppress(BadFile, Unreadable):
            data = handin.data_in((kept or b"").decode())
            beside = reading.mapping(data.get("scorm"))
            work = Work.from_data(self.lesson, data).as_data()
            return Copy.checked(work, beside.get("changed"), beside.get("shortened"))
        return None

    def _platform_copy(self) -> Copy | None:
        with suppress(BadFile, Unreadable):
            copy = scorm_suspend.unpacked(self._suspended)
            copy.work = Work.from_data(self.lesson, copy.work).as_data()
            return copy
        return None

    def _take_up(self, work: Work) -> None:
        resumed = _Resumed.from_data(self.lesson, data := work.as_data())
        assert isinstance(resumed, _Resumed)
        resumed.shortened = self._copy.shortened if data == self._copy.work else {}
        super()._take_up(resumed)

    # Reporting.

    def _kept(self) -> Kept | None:
        work = self._work
        if (data := work.as_data()) != self._copy.work:
            # Later than all that came before, even on a device whose clock is behind.
            changed = max(time.time_ns() // 1_000_000, self._copy.changed + 1, self._latest + 1)
            self._copy, self._missing, self._reported = Copy(data, changed), "", False
            if isinstance(work, _Resumed):
                work.shortened = self._copy.shortened = Copy(data, changed, work.shortened).still_short()
        if not self._reported:
            self._reported = True
            self._canvas.send({"report": self._report()})
        kept = super()._kept()
        return kept and kept | {"scorm": {"changed": self._copy.changed, "shortened": dict(self._copy.shortened)}}

    def _report(self) -> dict[str, Any]:
        """`values` are for the platform, by their names in SCORM. The rest is for the pupil."""
        if self._missing:
            return {"values": {}, "mark": "", "warning": self._missing}
        marks = collecting.marks(self._work)
        earned, out_of = sum(marks.values()), len(marks)
        changed = self._work.earlier.unmarked(self._work)  # The pupil is asked these again, so they still count.
        out_of += sum(part.marked for part in self.lesson.parts if part.key in changed)
        complete = all(done == tasks for done, tasks in map(self._work.progress, self.lesson.steps))
        text, shortened = scorm_suspend.packed(self.lesson, self._copy)
        values = {
            "cmi.core.score.min": "0",
            "cmi.core.score.max": "100",
            "cmi.core.score.raw": f"{round(100 * earned / max(out_of, 1), 2):g}",
            "cmi.core.lesson_status": "completed" if complete else "incomplete",
            "cmi.core.lesson_location": str(self._copy.changed),
            **({"cmi.suspend_data": text} if text else {}),
        }
        mark = (
            _("Lesson completed. Mark: {earned} out of {total}.", earned=earned, total=out_of)
            if complete
            else _("Mark so far: {earned} out of {total}.", earned=earned, total=out_of)
        )
        warning = self._left_out(shortened) if text else _too_large()
        return {"values": values if self._copy.changed else {}, "mark": mark, "warning": warning}

    def _left_out(self, keys: list[str]) -> str:
        if not keys:
            return ""
        written = [self.lesson.letters[part.key] for part in self.lesson.parts if part.own_words and part.key in keys]
        things = [
            _("earlier tries and unchecked answers") if len(keys) > len(written) + (GROUP_NAMES in keys) else "",
            _("the groups’ names") if GROUP_NAMES in keys else "",
            _("what you wrote for {tasks}", tasks=", ".join(written)) if written else "",
        ]
        return _(
            "Your course has no room for all your work. It keeps your mark and throws. Only this browser keeps: "
            "{things}. “Download my work” gives you everything.",
            things=", ".join(filter(None, things)),
        )


def _too_large() -> str:
    return _(
        "Your course gets your mark, but has no room for so many throws. Only this browser keeps your latest work. "
        "To go on with it on another device, use “Download my work”."
    )
