"""The one anywidget behind every other. It shows a scene and passes on what is done to it, and knows no game."""

import json
import logging
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from folkwidgets.drawing.sprites import sprite
from folkwidgets.widgets import scene
from folkwidgets.widgets.scene import Handler, Node, Tree, el
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)

_STATIC = Path(__file__).parent / "static"
# Most patches are smaller than this and go as they are. A result for eight players would be 3 kB.
_DEFLATE_FROM = 1500


class Unreadable(Exception):
    """A message that our own page would never send. It is dropped."""


class Checked(traitlets.TraitType[Any, Any]):
    """A trait that takes whatever its validator does. `traitlets.Any` would let None past the validator."""


@cache
def _joined(suffix: str) -> str:
    """anywidget loads one module, so ours are joined and their imports of each other left out."""
    files = sorted(_STATIC.glob(f"*.{suffix}"))
    return "\n".join(re.sub(r"(?m)^import .*$", "", file.read_text(encoding="utf-8")) for file in files)


class Canvas(anywidget.AnyWidget):
    _esm = _joined("js")
    _css = _joined("css")

    # Both are output only. Patches travel as messages; a page that opens later asks for the state and gets today's.
    _scene = traitlets.Unicode().tag(sync=True, to_json=lambda _value, canvas: canvas._snapshot())
    _sprites = traitlets.Dict().tag(sync=True)

    def __init__(self, sprites: Sequence[str], **traits: Any) -> None:
        """A subclass sets up what `_draw` needs, then calls this."""
        self._lock = RLock()  # In JupyterLab a click may arrive on another thread than a cell runs on.
        self._depth = 0
        self._move = 0
        self._edition = 0
        self._failed = False
        self._tree: Tree = {}
        self._commands: dict[str, Handler] = {}
        self._compose()
        super().__init__(_sprites={name: sprite(name) for name in sprites}, **traits)
        self.on_msg(self._receive)

    def _draw(self) -> Node:
        raise NotImplementedError

    def _plot(self, ax: "Axes") -> None:
        raise NotImplementedError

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

    def _compose(self) -> None:
        trouble = _("Something went wrong with that. You can try again.")
        root = el("div", self._draw(), el("p.error", trouble, role="alert") if self._failed else None)
        root.attributes |= {"class": "fw", "data-move": self._move}
        self._commands = dict(scene.commands(root))
        self._tree = scene.tree(root)

    def _show(self) -> None:
        before = self._tree
        self._compose()
        if changes := scene.patch(before, self._tree):
            self._edition += 1
            text = json.dumps(changes, ensure_ascii=False).encode()
            if len(text) > _DEFLATE_FROM:
                self.send({"edition": self._edition}, [zlib.compress(text)])
            else:
                self.send({"edition": self._edition, "patch": changes})

    def _snapshot(self) -> str:
        # As text, because a saved notebook sorts the keys of any object, and here their order is the page's.
        with self._lock:
            return json.dumps({"edition": self._edition, "tree": self._tree}, ensure_ascii=False)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or not isinstance(command := message.get("action"), str):
            return
        with self._lock:
            if command == "resend":
                if message.get("edition") != self._edition:
                    self.send({"scene": self._snapshot()})
            elif type(message.get("move")) is int and message["move"] == self._move and command in self._commands:
                self._answer(self._commands[command], message)

    def _answer(self, handler: Handler, message: scene.Message) -> None:
        with self._changing():
            try:
                self._failed = False
                handler(message)
            except Unreadable:
                pass
            except Exception:
                # Left alone, ipywidgets would swallow this and the page would just stop answering.
                log.exception("A widget failed to answer %r", message["action"])
                self._failed = True
