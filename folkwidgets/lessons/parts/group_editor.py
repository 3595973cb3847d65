"""The class's groups on one page: opening, adding, naming and removing them."""

from dataclasses import dataclass
from functools import partial

from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.count_pads import count_pads
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.tallies.recordings import Group, pooled
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _


@dataclass(frozen=True)
class GroupEditor:
    card: Card

    def draw(self) -> Child:
        card, work = self.card, self.card.work
        opened = card.passing.get("group", 0 if work.together else None)
        tabs = (
            card.button(
                ".tab",
                f"group {n}",
                el("span.name", name),
                el("small", str(pooled([group], work.recording.keys).total())),
                aria_pressed=pressed(n == opened),
                on=partial(self._open, None if n == opened else n),
            )
            for n, (group, name) in enumerate(zip(work.groups, work.group_names(), strict=True))
        )
        add = card.button(".plain", "add", _("+ Another group"), on=self._add, key="add")
        editing = self._opened(opened) if opened is not None and opened < len(work.groups) else None
        return [el(".row.groups", tabs, add), self._same_as_ours(), editing]

    def _same_as_ours(self) -> Node | None:
        """Our throws may have been entered after the class's sheet, which had them too."""
        work = self.card.work
        if work.together or not work.own.total() or work.groups[0].table:
            return None
        for group, name in zip(work.groups[1:], work.group_names()[1:], strict=True):
            if group.table and pooled([group], work.recording.keys) == work.own:
                words = _("{group} has the same counts as your group. If it is your group, remove it.", group=name)
                return el("p.import-loss", words, role="status", key="same")
        return None

    def _opened(self, group: int) -> Node:
        card, work = self.card, self.card.work
        name = el(
            "input",
            name="name",
            value=work.groups[group].name and work.group_name(group),
            placeholder=work.group_name(group),
            aria_label=_("Name of the group"),
            maxlength=LONGEST_NAME,
            autocomplete="off",
        )
        empty = not any(work.groups[group].counts.values())
        sure = empty or card.passing.get("removing") == group
        # A pupil's own group, or the only one, keeps its place: with nothing in it, there is nothing to remove.
        stays = not group and (len(work.groups) == 1 or not work.together)
        remove = card.button(
            ".quiet",
            "remove",
            _("Remove") if empty or not sure else _("Remove, and lose its throws?"),
            hidden=stays and empty and not work.groups[group].name,
            on=partial(self._remove, group, sure),
        )
        named = el(
            "form.answer-line",
            name,
            remove,
            data_do=card.command("name"),
            data_typed=str(group),
            on=partial(self._rename, group),
        )
        if not work.together:
            return el(".group", named, count_pads(card, group), key=f"group {group}")
        onward = card.button(".plain", "next", _("Next group"), on=partial(self._next, group))
        return el(".group", named, count_pads(card, group, work.recording.keys[0]), onward, key=f"group {group}")

    def _next(self, group: int, message: Message) -> None:
        if group + 1 < len(self.card.work.groups):
            self._open(group + 1, message)
        else:
            self._add(message)

    def _open(self, group: int | None, _message: Message) -> None:
        self.card.passing.update(group=group, removing=None)

    def _add(self, message: Message) -> None:
        try:
            self.card.work.add_groups([Group()])
        except BadFile as problem:
            self.card.say(str(problem), "wrong")
        self._open(len(self.card.work.groups) - 1, message)

    def _rename(self, group: int, message: Message) -> None:
        try:
            self.card.work.rename_group(group, cleaned(reading.fields(message.get("form")).get("name", "")))
            self.card.say("")
        except BadFile as problem:
            self.card.say(str(problem), "wrong")

    def _remove(self, group: int, sure: bool, message: Message) -> None:
        self.card.passing["removing"] = group
        if sure:
            self.card.work.remove_groups([group])
            self.card.say("")
            self._open(None, message)
