"""Small things that several widgets show: buttons, emblems, and dice, bones and sticks as they lie."""

from collections.abc import Sequence
from typing import Any

from folkwidgets.rules import chouette, osselets
from folkwidgets.widgets.scene import Child, Handler, Node, el, picture
from folkwidgets.words import _

DICE = [f"die-{face}" for face in chouette.FACES]
BONES = [f"bone-{face}" for face in osselets.FACES]
COINS = ["coin-heads", "coin-tails"]
STICKS = [f"stick-{side}{mark}" for mark in ("", "-marked") for side in ("flat", "round")]
EMBLEMS = [f"piece-{seat}" for seat in range(8)]


def button(selector: str, *label: Child, on: Handler | None, **attributes: Any) -> Node:
    return el(f"button{selector}", *label, on=on, type="button", **attributes)


def chooser(selector: str, label: str, limit: int, on: Handler, **attributes: Any) -> Node:
    """A button that opens a file. `reading.upload` gives the handler its bytes."""
    return el(f"label.chooser{selector}", label, el("input", type="file", data_limit=limit, on=on, **attributes))


def eraser(on: Handler, usable: bool) -> Node:
    """Takes back the last real die or bone tapped in."""
    label = _("Erase the last one")
    return button(
        ".key.erase", "⌫", aria_label=label, data_do="erase", data_key="BACKSPACE", disabled=not usable, on=on
    )


def invitation(address: str, code: str, reachable: bool) -> Node:
    """How another device joins a room or a table. The server draws the QR code."""
    unreachable = _(
        "Other devices cannot reach this computer. Start Folkwidgets again with “Teach a class”, or with --lan."
    )
    before, option, after = unreachable.partition("--lan")
    return el(
        "section.invitation",
        el("img", src=f"../qr/{code}.svg", alt=_("A QR code that joins")),
        el("p", _("Scan it, or go to")),
        el("p.address", f"{address.removeprefix('http://')}join"),
        el("p", _("and type")),
        el("p.code", code),
        None if reachable else el("p.unreachable", before, el("code", option), after),
    )


def emblem(seat: int, **attributes: Any) -> Node:
    return picture(".emblem", EMBLEMS[seat], **attributes)


def key_cap(key: str) -> Node:
    return el("kbd", key, aria_hidden="true")


def tilt(n: int, fall: int, most: int) -> int:
    """An angle that looks careless, and depends on nothing that fell."""
    return (n * 37 + fall * 53 + n * fall * 11) % (2 * most + 1) - most


def die(face: int, n: int, fall: int) -> Node:
    """`fall` counts this die's throws: when it changes, the die tumbles."""
    return picture(".die", f"die-{face}", data_fall=fall, data_faces=" ".join(DICE), css={"tilt": tilt(n, fall, 14)})


def bone(face: str, n: int, fall: int) -> Node:
    return picture(".bone", f"bone-{face}", data_fall=fall, data_faces=" ".join(BONES), css={"tilt": tilt(n, fall, 50)})


def coin(face: str, n: int, fall: int) -> Node:
    return picture(".coin", f"coin-{face}", data_fall=fall, data_faces=" ".join(COINS), css={"tilt": tilt(n, fall, 20)})


def stick(flat: bool, n: int, fall: int, marked: bool = False) -> Node:
    faces = STICKS[2:] if marked else STICKS[:2]
    css = {"tilt": tilt(n, fall, 6)}
    return picture(".stick", faces[not flat], data_fall=fall, data_faces=" ".join(faces), data_spin=50, css=css)


def sticks(flats: Sequence[bool], fall: int, marked: bool = False) -> Node:
    return el("span.sticks", (stick(flat, n, fall, marked and n == 0) for n, flat in enumerate(flats)))


def sound_switch() -> Node:
    """The browser alone works it, in static/speaker.js. Only a scene that has one makes any sound."""
    icon = el(
        "svg",
        el("path", d="M3 9v6h4l5 4V5L7 9z"),
        el("path.waves", d="M16 9q2 3 0 6m3-9q4 6 0 12"),
        el("path.silent", d="m16 9 6 6m0-6-6 6"),
        viewBox="0 0 24 24",
        aria_hidden="true",
    )
    return button(".mute", icon, aria_label=_("Sound"), data_mute=True, on=None, key="mute")


def say(seat: int, headline: str, news: str, hint: str, unseen: str = "", offer: Node | None = None) -> Node:
    """Whose turn it is, what just happened and what to do. A screen reader reads it out as it changes."""
    lines = [el("h2", headline), el("p.news", news, data_tells=True), el("p.hint", hint), el("p.spoken", unseen)]
    return el(".say", emblem(seat), lines, offer, role="status")
