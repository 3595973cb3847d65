"""A scene, the commands that it offers, and the patches that keep a page in step. It knows no game and no kernel."""

import json
import logging
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import Any, NamedTuple

from folkwidgets.widgets import browser_storage, scene
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.page_address import PageAddress
from folkwidgets.widgets.progress import Progress
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Handler, Message, Node, Tree, el
from folkwidgets.words import _, language

log = logging.getLogger(__name__)

# Most patches are smaller than this and go as they are. A result for eight players would be 3 kB.
_DEFLATE_FROM = 1300
_MOST_TOKENS = 500  # As many as static/outbox.js holds.


class Memory(NamedTuple):
    """What the browser keeps for a canvas, apart for each place in a room."""

    name: str
    kept: Callable[[], Kept | None]
    """JSON data to keep, or None to leave what the browser has. It must share no list with its owner."""
    recall: Callable[[bytes | None, object], None]
    """Takes up what the browser kept, and what a link asked for. Both may be anything."""
    wishes: Sequence[str] = ()
    """What a link may ask for after its #. One that ends with "=" takes any text after it."""


class Canvas:
    def __init__(
        self, draw: Callable[[], Node], memory: Memory | None = None, follows: str = "", links: bool = False
    ) -> None:
        """Nothing is drawn before `compose`. A canvas that `follows` another's storage gives way to a newer tab too.

        One that makes `links` is told by the browser where its page is.
        """
        self._draw, self._memory, self._follows = draw, memory, follows
        self.storage: dict[str, Any] = (
            {"name": browser_storage.name_here(memory.name), "wishes": list(memory.wishes)}
            if memory
            else {"follows": follows}
        )
        self.page = PageAddress(self.send) if links else None
        if links:
            self.storage["links"] = True
        self.progress: Progress | None = None
        """Set by a `Progress` that is made for this canvas."""
        self.carry: Callable[[dict[str, Any], Sequence[bytes]], object] = lambda _message, _buffers: None
        """Takes a message to the page. The host sets it."""
        self.answering: Callable[[Handler, Message], object] = lambda handler, message: handler(message)
        """Runs each handler. An owner whose changes show elsewhere, or are stored, puts its own here."""
        self.lock = RLock()  # In JupyterLab a click may arrive on another thread than a cell runs on.
        self.move = 0
        self.commands: dict[str, Handler] = {}
        self._in_browser: Kept | None = None  # None until a browser has said what it holds
        self._unkept = False
        self._depth = 0
        self._edition = 0
        self._failed = False
        self._tree: Tree = {}
        self._tokens: deque[str] = deque(maxlen=_MOST_TOKENS)

    def send(self, message: dict[str, Any], buffers: Sequence[bytes] = ()) -> None:
        self.carry(message, buffers)

    def download(self, name: str, media_type: str, data: bytes) -> None:
        self.send({"file": {"name": name, "type": media_type}}, [data])

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time, sent as one patch when the outermost block ends."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self.show()

    def refresh(self) -> None:
        """Show a change made elsewhere, unless a change of its own is about to."""
        with self.changing():
            pass

    def moved_on(self) -> None:
        """From here, a click on what was shown before is stale."""
        self.move += 1

    def forget_typing(self) -> None:
        """What the browser has not yet delivered was meant for work that is gone."""
        self.send({"forget": True})
        self.moved_on()

    def compose(self, redraw: bool = True) -> None:
        if redraw:
            self._drawn = self._draw()
        trouble = _("Something went wrong with that. You can try again.")
        unkept = _("This browser will not keep your place. Save to a file before you leave the page.")
        root = el(
            "div",
            self._drawn,
            el("p.error", trouble, role="alert") if self._failed else None,
            el("p.unkept", unkept, role="alert") if self._unkept else None,
            self._elsewhere() if self._memory or self._follows else None,
        )
        root.attributes |= {"class": "fw", "lang": language(), "data-move": self.move}
        self.commands = dict(scene.commands(root))
        self._tree = scene.tree(root)

    def _elsewhere(self) -> Node:
        """The browser shows this by itself, when a newer tab takes over."""
        here = el("button.main", _("Go on here"), type="button", data_do="recall")
        return el(".elsewhere", el("p", _("This is now open in another tab."), role="alert"), here, hidden=True)

    def show(self, redraw: bool = True) -> None:
        before = self._tree
        self.compose(redraw)
        changes, keep = scene.patch(before, self._tree), self._to_keep() if redraw else {}
        if changes or keep:
            self._edition += 1
            message = {"edition": self._edition, **({"keep": keep} if keep else {})}
            text = json.dumps(changes, ensure_ascii=False).encode()
            if len(text) > _DEFLATE_FROM:
                self.send(message, [zlib.compress(text)])
            else:
                self.send(message | {"patch": changes})

    def _to_keep(self) -> Kept:
        if not self._memory or self._in_browser is None or (kept := self._memory.kept()) is None:
            return {}
        before, self._in_browser = self._in_browser, kept
        return browser_storage.changes(before, kept)

    def snapshot(self) -> str:
        # As text, because a saved notebook sorts the keys of any object, and here their order is the page's.
        with self.lock:
            return json.dumps({"edition": self._edition, "tree": self._tree}, ensure_ascii=False)

    def receive(self, message: object, buffers: Sequence[bytes] | None) -> None:
        if not isinstance(message, dict) or not isinstance(command := message.get("action"), str):
            return
        token = message.get("token")
        with self.lock:
            if command == "resend":
                if message.get("edition") != self._edition:
                    self.send({"scene": self.snapshot(), "kept": self._in_browser})
            elif command == "recall" and self._memory:
                self._in_browser = None
                self._answer(partial(self._hear_recall, self._memory), message)
                self._in_browser = self._memory.kept() or {}
                self.send({"scene": self.snapshot(), "kept": self._in_browser, "recalled": True})
            elif command == "located" and self.page:
                if self.page.here:
                    self._answer(self.page.hear, message)
                else:  # No link is on show yet, and a page's start is better without one more drawing.
                    self.page.hear(message)
            elif command == "remembered" and self.progress and self.progress.lasting:
                self.progress.hear(message.get("text"), message.get("returning") is True)
                if not self._memory or self._in_browser is not None:  # Otherwise a recall follows, and draws.
                    self.refresh()
            elif command == "unkept" and self._memory:
                with self.changing():
                    self._unkept = True
            elif token in self._tokens:  # Sent again by a browser that was tired of waiting.
                self.send({"answered": token})
            elif type(message.get("move")) is int and message["move"] == self.move and command in self.commands:
                self._answer(self.commands[command], message | {"data": bytes(buffers[0]) if buffers else b""})
                if isinstance(token, str):
                    self._tokens.append(token[:40])
                    self.send({"answered": token})

    def _hear_recall(self, memory: Memory, message: scene.Message) -> None:
        kept = message.get("kept")
        memory.recall(kept.encode(errors="replace") if isinstance(kept, str) else None, message.get("wish"))
        self.moved_on()

    def _answer(self, handler: Handler, message: scene.Message) -> None:
        # Left alone, ipywidgets would swallow an error and the page would just stop answering.
        try:
            with self.changing():
                try:
                    self._failed = False
                    self.answering(handler, message)
                except Unreadable:
                    pass
                except Exception:
                    log.exception("A widget failed to answer %r", message["action"])
                    self._failed = True
        except Exception:
            log.exception("A widget failed to draw after %r", message["action"])
            self._failed = True
            self.show(redraw=False)
