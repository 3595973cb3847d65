"""The console's list of pupils, by group, with how far each group has got."""

from collections import defaultdict
from functools import partial

from folkwidgets.classroom.store import Refused
from folkwidgets.lessons.teaching.following import meter
from folkwidgets.lessons.teaching.glance import Glance, Pupil, group_name
from folkwidgets.lessons.teaching.panel import does, menu, picked
from folkwidgets.play.recordings import MOST_GROUPS
from folkwidgets.widgets.scene import Child, Message, Node, el, picture, pressed
from folkwidgets.words import _

USUAL_GROUPS = 15


class People:
    def __init__(self) -> None:
        self._opened: int | None = None

    def draw(self, glance: Glance) -> Child:
        if not glance.pupils and not glance.groups:
            return el("p.shut", _("Nobody has joined yet. Put the code on the projector: each pupil appears here."))
        by_group: defaultdict[int | None, list[Pupil]] = defaultdict(list)
        for pupil in glance.members:
            by_group[pupil.group].append(pupil)
        removed = [pupil for pupil in glance.pupils if pupil.removed]
        cards = [
            self._card(glance, "none", _("No group yet"), by_group[None]) if by_group[None] else None,
            (self._card(glance, group, group_name(group), by_group[group]) for group in glance.groups),
            self._card(glance, "removed", _("Removed"), removed) if removed else None,
        ]
        return [
            el("p.aside", _("Press a name to move that pupil, or to remove or replace a device.")),
            el(".class-groups", cards),
        ]

    def _card(self, glance: Glance, group: int | str, title: str, pupils: list[Pupil]) -> Node:
        return el(
            "section.class-group",
            el("h3", title, el("small", _("Left out")) if group in glance.left_out else None),
            _progress(glance, group, pupils) if glance.lesson and isinstance(group, int) else None,
            el("ul", (self._pupil(glance, pupil) for pupil in pupils)) if pupils else el("p.aside", _("No device")),
            data_wide=isinstance(group, str),
            key=group,
        )

    def _pupil(self, glance: Glance, pupil: Pupil) -> Node:
        opened = pupil.place == self._opened
        state = _("here") if pupil.present else _("away") if pupil.held else _("no device")
        named = does(
            ".class-pupil",
            f"pupil {pupil.place}",
            picture(".emblem", pupil.symbol),
            el("span.name", pupil.name),
            None if pupil.removed else el("small", state),
            data_present=pupil.present,
            aria_expanded=pressed(opened),
            act=partial(setattr, self, "_opened", None if opened else pupil.place),
        )
        return el("li", named, self._options(glance, pupil) if opened else None, key=pupil.place)

    def _options(self, glance: Glance, pupil: Pupil) -> Node:
        room, place = glance.room, pupil.place
        if pupil.removed:
            back = does(".plain", f"let back {place}", _("Let it back in"), act=lambda: room.remove(place, False))
            return el(".class-options", back)
        most = min(max([USUAL_GROUPS - 1, *glance.groups]) + 1, MOST_GROUPS)
        groups = {group: group_name(group) for group in range(1, most + 1)}
        # The newest first: the new device has usually just joined.
        others = {each.place: each.name for each in reversed(glance.members) if each.held and each.place != place}

        def move(message: Message) -> None:
            if group := picked(message, groups):
                room.put_in_group(place, group)

        def hand_over(message: Message) -> None:
            if (to := picked(message, others)) is None:
                raise Refused(_("Choose the name that the new device shows."))
            room.hand_over(place, to)
            self._opened = None

        handing = el(
            "form",
            el("p.aside", _("Let the pupil join on the new device. It then becomes {name}.", name=pupil.name)),
            menu(_("The new device shows"), others, None, _("Choose a name")),
            el("button.plain", _("Hand it over"), data_do=f"hand over {place}", on=hand_over),
        )
        return el(
            ".class-options",
            el("form", menu(_("Group"), groups, pupil.group, _("No group yet")), data_do=f"move {place}", on=move),
            el("details", el("summary", _("On another device now?")), handing),
            does(".plain", f"remove {place}", _("Remove this device"), act=lambda: room.remove(place)),
        )


def _progress(glance: Glance, group: int, pupils: list[Pupil]) -> Node:
    def line(label: str, done: int, out_of: int) -> Node | None:
        return el("li", el("span", label), meter(done, out_of), el("b", f"{done}/{out_of}")) if out_of else None

    answers = [pupil.standing.tasks.get("calculate", (0, 0)) for pupil in pupils]
    return el(
        "ul.class-progress",
        line(_("Predictions"), sum(pupil.standing.finished("predict") for pupil in pupils), len(pupils)),
        line(_("Throws"), glance.thrown(group), glance.aim),
        line(_("Answers"), sum(done for done, _tasks in answers), sum(tasks for _done, tasks in answers)),
    )
