"""A widget in Chromium on a clock that the test moves, so that "250 ms later" is exact on any machine.

The script, the styles and the touches are real. The widget lives in the test, which carries its messages.
"""

import json
import zlib
from pathlib import Path

from folkwidgets.widgets.widget import Widget

SCRIPT = str(Widget._esm)
LAG_MS = 40

_PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<body style="margin: 48px 0 0; --fw-height: calc(100dvh - 48px)"><main></main>"""

_SHOW = """async ([script, state]) => {
  const module = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  const widget = module.default();
  window.sent = [];
  const model = { get: (name) => state[name], send: (message) => sent.push(message), on: (_, f) => (window.hear = f) };
  widget.initialize({ model });
  widget.render({ model, el: document.querySelector("main") });
}"""

_PASS = """async ([answers, ms]) => {
  for (const answer of answers) await hear(answer, []);
  return [stepped.pass(ms, () => sent.length > 0), sent.splice(0)];
}"""

_CENTRE = """(selector) => {
  const box = [...document.querySelectorAll(selector)].find((each) => each.checkVisibility())?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Stepped:
    def __init__(self, visits, widget, viewport, **device):
        self.widget, self.now = widget, 0
        self.commands = []
        """All that the page has asked of the widget."""
        self._answers = []
        self.page = visits.open("about:blank", viewport=viewport, touch=True, **device)
        self.page.set_content(_PAGE)
        self.page.add_style_tag(content=str(widget._css))
        self.page.add_script_tag(path=Path(__file__).with_suffix(".js"))
        widget.send = self._answer
        state = {name: widget.get_state(name)[name] for name in ("_scene", "_sprites", "_memory")}
        self.page.evaluate(_SHOW, [SCRIPT, state])
        self.wait(1000)

    def _answer(self, message, buffers=()):
        if buffers:
            message = message | {"patch": json.loads(zlib.decompress(buffers[0]))}
        self._answers.append((self.now + LAG_MS, message))

    def wait(self, ms):
        end = self.now + ms
        while True:
            due = [message for at, message in self._answers if at <= self.now]
            del self._answers[: len(due)]
            until = min([end, *(at for at, _message in self._answers)])
            passed, sent = self.page.evaluate(_PASS, [due, until - self.now])
            self.now += passed
            for message in sent:
                self.commands.append(message["action"])
                self.widget._handle_custom_msg(message, [])
            if self.now >= end:
                return

    def find(self, selector):
        """The middle of the first one that is shown, or None."""
        return self.page.evaluate(_CENTRE, selector)

    def touch(self, spot):
        self.page.touchscreen.tap(*spot)
        self.page.evaluate("stepped.frame()")  # by which the tap has become a click

    def tap(self, selector, then=0):
        spot = self.find(selector)
        assert spot, f"{selector} is not shown"
        self.touch(spot)
        self.wait(then)
        return spot

    def key(self, key, then=0):
        self.page.keyboard.press(key)
        self.wait(then)

    @property
    def record(self):
        return list(self.widget._controller.match.record)
