"""The console's list of pupils, by group, with how far each group has got."""

from functools import partial

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.pool import LETTERED, group_name
from folkwidgets.tallies.recordings import MOST_GROUPS
from folkwidgets.teacher.following import meter
from folkwidgets.teacher.panel import does, menu, picked
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.teacher.roster import Pupil, Roster
from folkwidgets.widgets.scene import Child, Message, Node, el, picture, pressed
from folkwidgets.words import _, ngettext, pgettext

USUAL_GROUPS = 15
MOST_LISTED = 60
"""In a larger room, the names of one group are listed at a time."""


class People:
    def __init__(self) -> None:
        self._opened: int | None = None
        self._listed: int | str | None = None

    def draw(self, snapshot: RoomSnapshot, on_binder: bool) -> Child:
        roster = snapshot.roster
        if not roster.pupils and not snapshot.groups:
            nobody_yet = _("Nobody has joined yet. Put the code on the projector: each pupil appears here.")
            return el("p.shut", _("Other devices cannot join on Binder") if on_binder else nobody_yet)
        groups, nobody = roster.groups, Roster()
        cards = [
            self._card(snapshot, "none", _("No group yet"), groups[None]) if None in groups else None,
            (self._card(snapshot, group, group_name(group), groups.get(group, nobody)) for group in snapshot.groups),
            self._card(snapshot, "removed", _("Removed"), roster.removed) if roster.removed.pupils else None,
        ]
        return [
            el("p.aside", _("Press a name to move that pupil, or to remove or replace a device.")),
            el(".class-groups", cards),
        ]

    def _card(self, snapshot: RoomSnapshot, group: int | str, title: str, roster: Roster) -> Node:
        return el(
            "section.class-group",
            el("h3", title, el("small", _("Left out")) if group in snapshot.left_out else None),
            _progress(snapshot, group, roster) if snapshot.lesson and isinstance(group, int) else None,
            self._names(snapshot, group, roster) if roster.pupils else el("p.aside", _("No device")),
            data_wide=isinstance(group, str),
            key=group,
        )

    def _names(self, snapshot: RoomSnapshot, group: int | str, roster: Roster) -> Child:
        names = (self._pupil(snapshot, pupil) for pupil in roster.pupils)
        listed = group == self._listed
        if len(snapshot.roster.pupils) <= MOST_LISTED:
            return [None, el("ul", names)]
        fold = does(
            ".class-pupil.class-fold",
            f"list {group}",
            ngettext("{n} pupil", "{n} pupils", len(roster.pupils)),
            el("small", ngettext("{n} is here", "{n} are here", roster.here)) if roster.members else None,
            aria_expanded=pressed(listed),
            act=partial(setattr, self, "_listed", None if listed else group),
        )
        return [fold, el("ul", names) if listed else None]

    def _pupil(self, snapshot: RoomSnapshot, pupil: Pupil) -> Node:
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
        return el("li", named, self._options(snapshot, pupil) if opened else None, key=pupil.place)

    def _options(self, snapshot: RoomSnapshot, pupil: Pupil) -> Node:
        room, place = snapshot.room, pupil.place
        if pupil.removed:
            back = does(".plain", f"let back {place}", _("Let it back in"), act=lambda: room.remove(place, False))
            return el(".class-options", back)
        numbered = (group for group in snapshot.groups if group not in LETTERED)
        most = min(max([USUAL_GROUPS - 1, *numbered]) + 1, MOST_GROUPS)
        groups = {group: group_name(group) for group in range(1, most + 1)}
        # The newest first: the new device has usually just joined.
        others = {
            each.place: each.name for each in reversed(snapshot.roster.members) if each.held and each.place != place
        }

        def move(message: Message) -> None:
            if group := picked(message, groups):
                room.put_in_group(place, group)

        def hand_over(message: Message) -> None:
            if (to := picked(message, others)) is None:
                raise Refused(_("Choose the name that the new device shows."))
            room.hand_over(place, to)
            self._opened = None

        # With a button, since an arrow key changes a closed menu at once.
        moving = el(
            "form.class-move",
            menu(_("Group"), groups, pupil.group, _("No group yet")),
            el("button.plain", pgettext("a pupil, to another group", "Move"), data_do=f"move {place}", on=move),
        )
        words = _("Answers in the pupil’s own words still count as done, but their text stays on the old device.")
        handing = el(
            "form",
            el("p.aside", _("Let the pupil join on the new device. It then becomes {name}.", name=pupil.name)),
            el("p.aside", words) if pupil.standing.written else None,
            menu(_("The new device shows"), others, None, _("Choose a name")),
            el("button.plain", _("Hand it over"), data_do=f"hand over {place}", on=hand_over),
        )
        return el(
            ".class-options",
            moving,
            el("details", el("summary", _("On another device now?")), handing),
            does(".plain", f"remove {place}", _("Remove this device"), act=lambda: room.remove(place)),
        )


def _progress(snapshot: RoomSnapshot, group: int, roster: Roster) -> Node:
    def line(label: str, done: int, out_of: int) -> Node | None:
        return el("li", el("span", label), meter(done, out_of), el("b", f"{done}/{out_of}")) if out_of else None

    predicted, answered = roster.progress("predict"), roster.progress("calculate")
    return el(
        "ul.class-progress",
        line(_("Predictions"), predicted.finished, predicted.pupils),
        line(_("Throws"), snapshot.thrown(group), snapshot.aim),
        line(_("Answers"), answered.done, answered.tasks),
    )
