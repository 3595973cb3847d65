"""What a browser remembers of its player from one game to the next. static/progress.js stores it."""

import json
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeAlias

from folkwidgets.classroom.visit import this_visit
from folkwidgets.rules.options import one_of

if TYPE_CHECKING:
    from folkwidgets.widgets.canvas import Canvas

FORMAT = 1
SECTIONS = ("guides", "guiding", "results", "best_runs", "puzzles", "playing")
_LONGEST, _DEEPEST = 200_000, 8

Section: TypeAlias = dict[str, Any]


def _difference(old: Section, new: Section) -> Section:
    """A JSON merge patch, so that a tab writes only what it changed."""
    patch: Section = dict.fromkeys(old.keys() - new.keys())
    for key, now in new.items():
        if (was := old.get(key)) != now:
            patch[key] = _difference(was, now) if isinstance(was, dict) and isinstance(now, dict) else now
    return patch


def _merged(old: object, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    old = old if isinstance(old, dict) else {}
    return {
        key: _merged(old.get(key), value) if key in patch else value
        for key, value in (old | patch).items()
        if value is not None
    }


def _is_shallow(value: object, levels: int = _DEEPEST) -> bool:
    if not isinstance(value, dict | list):
        return True
    return levels > 0 and all(
        _is_shallow(each, levels - 1) for each in (value.values() if isinstance(value, dict) else value)
    )


def _read(text: object) -> dict[str, Section]:
    """A record or a section that is damaged, or that a later release wrote, reads as empty."""
    try:
        record = json.loads(text) if isinstance(text, str) and len(text) <= _LONGEST else None
    except (ValueError, RecursionError):
        return {}
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        return {}
    return {name: record[name] for name in SECTIONS if isinstance(record.get(name), dict) and _is_shallow(record[name])}


class Progress:
    def __init__(self, canvas: "Canvas", lasting: bool = True) -> None:
        """Make it before the widget. In a room, or if not `lasting`, it ends with the widget and asks no browser."""
        visit = this_visit()
        self._canvas = canvas
        self.lasting = lasting and not (visit and visit.place is not None)
        self.known = not self.lasting
        """False until the browser has said what it holds. The canvas is then drawn again."""
        self.returning = False
        """Whether the page was reached by a reload or by Back, and not by a link."""
        self._sections: dict[str, Section] = {}
        canvas.progress = self
        if self.lasting:
            canvas.storage["progress"] = True

    def get(self, section: str) -> Section:
        """A copy, empty at first. Its values may be any JSON data, since people can edit what a browser keeps."""
        return deepcopy(self._sections.get(one_of("section", section, SECTIONS), {}))

    def put(self, section: str, data: Section) -> None:
        """Replace a section with JSON data whose keys are text. A value of None is not kept."""
        patch = _difference(self.get(section), data)
        self._sections[section] = deepcopy(data)
        if patch and self.lasting and self.known:
            self._canvas.send({"progress": {section: deepcopy(patch)}})

    def hear(self, text: object, returning: bool = False) -> None:
        """Take up the browser's record: when the page opens, and after another tab has changed it."""
        early = {} if self.known else self._sections
        self._sections, self.known, self.returning = _read(text), True, returning
        for section, data in early.items():
            self.put(section, _merged(self.get(section), data))
