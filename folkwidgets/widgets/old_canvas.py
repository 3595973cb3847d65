"""The one anywidget behind every other. It shows a scene and passes on what is done to it, and knows no game."""

import json
import logging
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar

import anywidget
import traitlets

from folkwidgets.drawing.sprites import sprite
from folkwidgets.widgets import browser_storage, scene
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Handler, Node, Tree, el
from folkwidgets.widgets.widget import joined
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)

_STATIC = Path(__file__).parent / "static"
# Most patches are smaller than this and go as they are. A result for eight players would be 3 kB.
_DEFLATE_FROM = 1300
_MOST_TOKENS = 500  # As many as static/outbox.js holds.


class Canvas(anywidget.AnyWidget):
    _esm = joined(_STATIC, "js")
    _css = joined(_STATIC, "css")

    # All are output only. Patches travel as messages; a page that opens later asks for the state and gets today's.
    _scene = traitlets.Unicode().tag(sync=True, to_json=lambda _value, canvas: canvas._snapshot())
    _sprites = traitlets.Dict().tag(sync=True)
    _memory = traitlets.Dict().tag(sync=True)

    _wishes: ClassVar[Sequence[str]] = ()
    """What a link may ask for after its #."""

    def __init__(self, sprites: Sequence[str], remember_as: str = "", follows: str = "", **traits: Any) -> None:
        """A subclass sets up what `_draw` needs, then calls this.

        The browser keeps `_kept()` under `remember_as`, apart for each place in a room. A widget that `follows`
        the name in another's `_memory` gives way to a newer tab with it.
        """
        self._follows = follows
        self._remembers = bool(remember_as)
        self._in_browser: Kept | None = None  # None until a browser has said what it holds
        self._unkept = False
        self._lock = RLock()  # In JupyterLab a click may arrive on another thread than a cell runs on.
        self._depth = 0
        self._move = 0
        self._edition = 0
        self._failed = False
        self._tree: Tree = {}
        self._commands: dict[str, Handler] = {}
        self._tokens: deque[str] = deque(maxlen=_MOST_TOKENS)
        self._compose()
        name = remember_as and browser_storage.name_here(remember_as)
        kept_as = {"name": name, "wishes": list(self._wishes)} if name else {"follows": follows}
        super().__init__(_sprites={name: sprite(name) for name in sprites}, _memory=kept_as, **traits)
        self.on_msg(self._receive)

    def _draw(self) -> Node:
        raise NotImplementedError

    def _plot(self, ax: "Axes") -> None:
        raise NotImplementedError

    def _kept(self) -> Kept | None:
        """JSON data for the browser to keep, or None to leave what it has. It must share no list with the widget."""
        return None

    def _recall(self, kept: bytes | None, wish: object) -> None:
        """Take up what the browser kept. It may be anything."""

    def _download(self, name: str, media_type: str, data: bytes) -> None:
        self.send({"file": {"name": name, "type": media_type}}, [data])

    @property
    def figure(self) -> "Figure":
        """A new matplotlib figure of what is shown, to save or restyle."""
        from matplotlib.figure import Figure

        figure = Figure(layout="constrained")
        self._lay_out(figure)
        return figure

    def _lay_out(self, figure: "Figure") -> None:
        self._plot(figure.add_subplot())

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """A browser can set any synced trait, and ours have nothing to learn from it."""

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time, sent as one patch when the outermost block ends."""
        with self._lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    self._show()

    def _moved_on(self) -> None:
        """From here, a click on what was shown before is stale."""
        self._move += 1

    def _forget_typing(self) -> None:
        """What the browser has not yet delivered was meant for work that is gone."""
        self.send({"forget": True})
        self._moved_on()

    def _compose(self) -> None:
        trouble = _("Something went wrong with that. You can try again.")
        unkept = _("This browser will not keep your place. Save to a file before you leave the page.")
        root = el(
            "div",
            self._draw(),
            el("p.error", trouble, role="alert") if self._failed else None,
            el("p.unkept", unkept, role="alert") if self._unkept else None,
            self._elsewhere() if self._remembers or self._follows else None,
        )
        root.attributes |= {"class": "fw", "data-move": self._move}
        self._commands = dict(scene.commands(root))
        self._tree = scene.tree(root)

    def _elsewhere(self) -> Node:
        """The browser shows this by itself, when a newer tab takes over."""
        here = el("button.main", _("Go on here"), type="button", data_do="recall")
        return el(".elsewhere", el("p", _("This is now open in another tab."), role="alert"), here, hidden=True)

    def _show(self) -> None:
        before = self._tree
        self._compose()
        changes, keep = scene.patch(before, self._tree), self._to_keep()
        if changes or keep:
            self._edition += 1
            message = {"edition": self._edition, **({"keep": keep} if keep else {})}
            text = json.dumps(changes, ensure_ascii=False).encode()
            if len(text) > _DEFLATE_FROM:
                self.send(message, [zlib.compress(text)])
            else:
                self.send(message | {"patch": changes})

    def _to_keep(self) -> Kept:
        if self._in_browser is None or (kept := self._kept()) is None:
            return {}
        before, self._in_browser = self._in_browser, kept
        return browser_storage.changes(before, kept)

    def _snapshot(self) -> str:
        # As text, because a saved notebook sorts the keys of any object, and here their order is the page's.
        with self._lock:
            return json.dumps({"edition": self._edition, "tree": self._tree}, ensure_ascii=False)

    def _receive(self, _widget: object, message: object, buffers: Sequence[bytes] | None) -> None:
        if not isinstance(message, dict) or not isinstance(command := message.get("action"), str):
            return
        token = message.get("token")
        with self._lock:
            if command == "resend":
                if message.get("edition") != self._edition:
                    self.send({"scene": self._snapshot(), "kept": self._in_browser})
            elif command == "recall" and self._remembers:
                self._in_browser = None
                self._answer(self._hear_recall, message)
                self._in_browser = self._kept() or {}
                self.send({"scene": self._snapshot(), "kept": self._in_browser, "recalled": True})
            elif command == "unkept" and self._remembers:
                with self._changing():
                    self._unkept = True
            elif token in self._tokens:  # Sent again by a browser that was tired of waiting.
                self.send({"answered": token})
            elif type(message.get("move")) is int and message["move"] == self._move and command in self._commands:
                self._answer(self._commands[command], message | {"data": bytes(buffers[0]) if buffers else b""})
                if isinstance(token, str):
                    self._tokens.append(token[:40])
                    self.send({"answered": token})

    def _hear_recall(self, message: scene.Message) -> None:
        kept = message.get("kept")
        self._recall(kept.encode(errors="replace") if isinstance(kept, str) else None, message.get("wish"))
        self._moved_on()

    def _hearing(self) -> AbstractContextManager[None]:
        """What surrounds each answer to the browser, for a widget whose changes show in others."""
        return nullcontext()

    def _answer(self, handler: Handler, message: scene.Message) -> None:
        with self._changing(), self._hearing():
            try:
                self._failed = False
                handler(message)
            except Unreadable:
                pass
            except Exception:
                # Left alone, ipywidgets would swallow this and the page would just stop answering.
                log.exception("A widget failed to answer %r", message["action"])
                self._failed = True
