"""Whether work has changed since it was last in a file, and what a page says about that."""

import json
import zlib

from folkwidgets.lessons.work import Work
from folkwidgets.widgets.scene import Node, el
from folkwidgets.words import _


class LastDownload:
    def __init__(self) -> None:
        self.checksum: int | None = None

    def recall(self, checksum: object) -> None:
        """What a browser kept may be anything."""
        self.checksum = checksum if type(checksum) is int else None

    def note(self, work: Work) -> None:
        self.checksum = _checksum(work)

    def _state(self, work: Work) -> str:
        answered = any(part.asks and work.parts.get(part.key) for part in work.lesson.parts)
        if not answered and not any(group.counts.total() for group in work.groups):
            return "empty"
        return "downloaded" if self.checksum is not None and self.checksum == _checksum(work) else "due"

    def draw(self, work: Work, download: Node) -> Node:
        """The same lines in every state, so that nothing moves under a finger when the work changes."""
        state = self._state(work)
        news = {
            "empty": _("Nothing to download yet."),
            "due": _("Download your work to keep it."),
            "downloaded": _("No change since your download."),
        }
        where = _("Your work is kept only in this browser. Safari erases it after seven days without a visit.")
        return el(".kept-work", el("p", el("b", news[state]), el("span", where)), download, data_state=state)


def _checksum(work: Work) -> int:
    return zlib.crc32(json.dumps(work.as_data(), sort_keys=True).encode())
