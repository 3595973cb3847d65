"""A pupil's work in the 4,096 characters that a SCORM 1.2 platform keeps. docs/teach/scorm.md gives the format."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import Any

from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.parts.asking import Writing
from folkwidgets.lessons.parts.choice import Choice
from folkwidgets.lessons.parts.question import Question
from folkwidgets.widgets import reading
from folkwidgets.widgets.reading import Unreadable

LIMIT = 4096
VERSION = "1"
LATEST_TIME = 2**53 - 1
GROUP_NAMES = ""
"""Stands for the groups' names where a part's key is expected."""
_ASIDE = "#aside"
"""The same, for the answers to other versions of the lesson."""
_LARGEST_JSON = 5_000_000


@dataclass
class Copy:
    """The work as one place holds it: a browser, or the platform."""

    work: dict[str, Any]
    """As `Work.as_data` gives it."""
    changed: int = 0
    """When the pupil last changed it, in milliseconds."""
    shortened: dict[str, list[int]] = field(default_factory=dict)
    """By key, the checksums of a part when whole and as it is here. The device that shortened it has the whole."""

    @classmethod
    def checked(cls, work: object, changed: object, shortened: object) -> "Copy":
        pairs = {key: reading.items(pair, 2) for key, pair in reading.mapping(shortened).items()}
        if any(len(pair) != 2 for pair in pairs.values()):
            raise Unreadable
        return cls(reading.mapping(work), reading.whole(changed, 0, LATEST_TIME), pairs)

    def still_short(self) -> dict[str, list[int]]:
        """A part that the pupil has changed since it was shortened is whole again."""
        return {key: pair for key, pair in self.shortened.items() if _checksum(self._get(key)) == pair[1]}

    def fill_from(self, other: "Copy") -> None:
        """Take back whatever was left out of this copy and is whole in the other."""
        for key, (whole, _short) in self.still_short().items():
            if _checksum(other._get(key)) == whole:
                self._set(key, other._get(key))
        self.shortened = self.still_short()

    def shorten(self, key: str, value: Any) -> bool:
        """Whether that left anything out."""
        if (whole := _checksum(self._get(key))) == _checksum(value):
            return False
        self._set(key, value)
        self.shortened[key] = [whole, _checksum(value)]
        return True

    def _get(self, key: str) -> Any:
        if key == _ASIDE:
            return self.work.get("aside")
        return [group["name"] for group in self.work["groups"]] if key == GROUP_NAMES else self.work["parts"].get(key)

    def _set(self, key: str, value: Any) -> None:
        if key == GROUP_NAMES:
            for group, name in zip(self.work["groups"], value, strict=False):
                group["name"] = name
        elif key == _ASIDE:
            self.work["aside"] = value
        elif value is None:
            del self.work["parts"][key]
        else:
            self.work["parts"][key] = value


def _json(value: object) -> bytes:
    # In one order, the throws kept with each answer repeat the class's, and compress to nearly nothing.
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")


def _checksum(value: object) -> int:
    return zlib.crc32(_json(value or None))


def _text(copy: Copy) -> str:
    # Base 85 would be shorter, but has < and &, which a platform may filter.
    return f"{VERSION}.{urlsafe_b64encode(zlib.compress(_json(asdict(copy)), 9)).decode()}"


def _shorter_and_shorter(lesson: Lesson, copy: Copy) -> Iterator[None]:
    """Leaves out what matters least first. No step touches a count, or anything that a mark rests on."""
    yield
    parts = copy.work["parts"]
    for part in lesson.parts:
        if isinstance(part, Question) and (kept := parts.get(part.key)):
            rest = {name: value for name, value in kept.items() if name not in ("draft", "not_yet")}
            copy.shorten(part.key, rest | {"attempts": kept["attempts"][-1:]})
        elif isinstance(part, Choice) and (kept := parts.get(part.key)):
            copy.shorten(part.key, kept | {"picked": kept["picked"][-1:]})
    yield
    copy.shorten(GROUP_NAMES, [""] * len(copy.work["groups"]))
    yield
    copy.shorten(_ASIDE, [])
    yield
    written = [part.key for part in lesson.parts if isinstance(part, Writing) and parts.get(part.key, "").strip()]
    for key in sorted(written, key=lambda key: -len(parts[key].encode(errors="replace"))):
        copy.shorten(key, None)
        yield


def packed(lesson: Lesson, whole: Copy) -> tuple[str | None, list[str]]:
    """The text, or None if even the answers and throws do not fit; and the keys of what had to be shortened."""
    copy = deepcopy(whole)
    for _step in _shorter_and_shorter(lesson, copy):
        if len(text := _text(copy)) <= LIMIT:
            return text, [key for key in copy.shortened if key not in whole.shortened]
    return None, []


def unpacked(text: str) -> Copy:
    """Raises Unreadable. `Work.from_data` checks the work inside."""
    version, _dot, body = text.partition(".")
    if version != VERSION or len(text) > LIMIT:
        raise Unreadable
    try:
        inflater = zlib.decompressobj()
        data = reading.mapping(json.loads(inflater.decompress(urlsafe_b64decode(body), _LARGEST_JSON)))
    except (ValueError, zlib.error, RecursionError) as error:
        raise Unreadable from error
    if not inflater.eof:
        raise Unreadable
    return Copy.checked(data.get("work"), data.get("changed"), data.get("shortened"))
