"""A stand-in for the browser: it keeps a scene from the patches alone, and sends what a page would."""

import json
import threading
import zlib

from folkwidgets.widgets.scene import ORDER, SHORTHAND, TEXT


def texts(tree):
    """A text with markup reads as one, with each formula in its plain form."""
    if "hidden" in tree:
        return
    if text := tree.get(":text") or tree.get(TEXT):
        yield text
    if ":text" not in tree:
        inner = [text for child in tree.values() if isinstance(child, dict) for text in texts(child)]
        yield from ["".join(inner)] if tree.get("class") == "fw-rich" else inner


def merge(old, patch):
    made = dict(old or {})
    for name, value in patch.items():
        if value is None:
            made.pop(name, None)
        elif name != ORDER:
            made[name] = merge(made.get(name), value) if isinstance(value, dict) else value
    for key in patch.get(ORDER, []):
        made[key] = made.pop(key)
    return made


def children(tree):
    return {key: value for key, value in tree.items() if isinstance(value, dict)}


def in_full(tree):
    signs = {sign: start for start, sign in SHORTHAND.items()}
    return {signs.get(name[0], name[0]) + name[1:]: value for name, value in tree.items()}


def elements(tree, usable=False):
    if "hidden" not in tree and not (usable and "disabled" in tree):
        yield in_full(tree)
        for child in children(tree).values():
            yield from elements(child, usable)


def command(element):
    return element.get("data-do") or element.get("data-action") or f"select {element['data-select']}"


class Screen:
    def __init__(self, widget):
        self.widget = widget
        self.tree = self.asked_afresh()
        self.sent = []
        self.kept = {}
        self.files = {}
        widget.send = self._hear

    def asked_afresh(self):
        return json.loads(self.widget.get_state()["_scene"])["tree"]

    def _hear(self, content, buffers=()):
        wire = json.dumps(content, ensure_ascii=False).encode()
        self.sent.append(b"".join([wire, *buffers]))
        if "file" in content:
            self.files[content["file"]["name"]] = buffers[0]
        if "scene" in content:
            self.tree, self.kept = json.loads(content["scene"])["tree"], json.loads(wire)["kept"]
        keep = json.loads(wire).get("keep", {})
        for name, value in keep.get("set", {}).items():
            self.kept[name] = value
            if value is None:
                del self.kept[name]
        for name, more in keep.get("add", {}).items():
            self.kept[name] = self.kept[name] + more
        if "edition" in content:
            patch = json.loads(zlib.decompress(buffers[0])) if buffers else json.loads(wire)["patch"]
            self.tree = merge(self.tree, patch)

    @property
    def move(self):
        return in_full(self.tree)["data-move"]

    def post(self, message, *buffers):
        deliver = getattr(self.widget, "from_page", None) or self.widget._handle_custom_msg
        deliver(message, list(buffers))

    def recall(self, kept=None, wish=None):
        """What a page does first when its widget remembers."""
        self.post({"action": "recall", "kept": kept and json.dumps(kept), "wish": wish})
        assert not self.find("error")
        return self

    def upload(self, data, size=None, action="open"):
        self.post({"action": action, "move": self.move, "file": "a file", "size": size or len(data)}, data)
        assert not self.find("error")

    def send(self, action, **more):
        """Returns the bytes that the message and its answers carried."""
        message, first = {"action": action, "move": self.move, **more}, len(self.sent)
        self.post(message)
        assert not self.find("error")
        assert self.tree == self.asked_afresh()
        return len(json.dumps(message)) + sum(map(len, self.sent[first:]))

    def click(self, action, **more):
        assert action in self.offered, self.offered
        return self.send(action, **more)

    @property
    def offered(self):
        marks = {"data-do", "data-action", "data-select"}
        return [command(each) for each in elements(self.tree, usable=True) if marks & each.keys()]

    def find(self, name):
        return [each for each in elements(self.tree) if f"fw-{name}" in each.get("class", "").split()]

    def having(self, attribute):
        return [each for each in elements(self.tree, usable=True) if attribute in each]

    def text(self, name=None):
        roots = self.find(name) if name else [self.tree]
        return " ".join(text for root in roots for text in texts(root))

    def wait_for_workers(self):
        for thread in threading.enumerate():
            if thread.name == "folkwidgets job":
                thread.join(120)

    def wait(self):
        """Let whatever is thinking finish, and poll as the page's timer would."""
        self.wait_for_workers()
        for poll in {"advice", "reviewing"} & set(self.offered):
            self.click(poll)
        return self

    def shout(self, *calls, now=None):
        """Report calls of (seat, combination, ms). With no `now`, the window has run out."""
        calls = [[f"shout {seat} {made}", ms] for seat, made, ms in calls]
        return self.click("race", calls=calls, now=now or 3000, closed=now is None)

    def toss(self, *touched, late=0):
        flight = self.find("hand")[0]["data-flight"]
        return self.click(
            "toss", touched=[str(thing) for thing in touched], caught=None if late is None else flight + late
        )


TOOLS = ("setup", "log", "earlier", "again", "undo", "redo", "replay", "save", "open", "dismiss", "coach", "review")
TOOLS += ("save it", "guide", "no guide", "station-names", "assumptions", "share", "slow down")


def act(screen, rng, but=()):
    """Do one thing that the page offers, as an erratic person would. Returns its bytes."""
    state, offered = screen.widget.state, [each for each in screen.offered if each not in (*TOOLS, *but)]
    if "race" in offered:
        shouts = [each for each in offered if each.startswith("shout")]
        shouts = rng.sample(shouts, min(2, len(shouts)))
        calls = {each.split()[1]: [each, rng.randrange(-1, 3000)] for each in shouts}
        return screen.click("race", calls=list(calls.values()), now=3000, closed=True)
    if screen.having("data-flight"):
        task = rng.choice(state.actions())
        touched = (task.numbers or ["gather"]) if rng.random() < 0.9 else rng.sample(state.lying, 1)
        return screen.toss(*touched, late=0 if rng.random() < 0.95 else None)
    if "toss" in offered or "done 0" in offered:
        lit = {each["data-select"] for each in screen.having("data-select") if each["aria-pressed"] == "true"}
        wanted = {str(thing) for thing in rng.choice(state.actions()).numbers or ["gather"]}
        for thing in [*sorted(lit), *sorted(wanted)]:
            screen.click(f"select {thing}")
        return screen.click("toss" if "toss" in offered else rng.choice(["done 0"] * 8 + ["missed", "dropped"]))
    sung = [each for each in offered if each.startswith("sing")]
    if sung and rng.random() < 0.97:
        return screen.click(sung[0])
    actions = [each for each in offered if not each.startswith("select")]
    return screen.click(rng.choice(actions if actions and rng.random() < 0.7 else offered))
