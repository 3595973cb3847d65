"""The parts for real throws: one group's tally, and the whole class's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from folkwidgets.classroom.store import Refused
from folkwidgets.lessons import charts
from folkwidgets.lessons.pad import stepper, typed_counts
from folkwidgets.lessons.part import At, Part, Response, Row
from folkwidgets.lessons.work import Work
from folkwidgets.play import sheets, tallies
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import LONGEST_NAME, cleaned
from folkwidgets.play.recordings import Group, Recording, pooled
from folkwidgets.widgets import reading
from folkwidgets.widgets.parts import chooser
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _, listed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_PASTE = 200_000


def _labels(recording: Recording) -> list[str]:
    return [
        f"{outcome.heading} → {outcome.label}" if outcome.heading else outcome.label for outcome in recording.outcomes
    ]


def _read_already() -> BadFile:
    return BadFile(_("That table has been read already."))


def _pad(at: At, group: int, focus: str = "") -> Node:
    work = at.work
    counts = work.groups[group].counts

    def enter(changes: dict[str, int], message: Message, added: bool = False) -> None:
        try:
            work.count(group, changes, added, reading.token(message))
        except Refused as problem:
            at.say(str(problem), "wrong")

    def add(key: str, step: int, message: Message) -> None:
        at.say("")
        enter({key: step}, message, added=True)

    def typed(message: Message) -> None:
        enter(typed_counts(at, message, work.recording.keys), message)

    blocks = (
        el(
            "fieldset.pad",
            el("legend", heading) if heading else None,
            (
                stepper(
                    at, each.key, each.label, counts[each.key], partial(add, each.key), each.sprites, each.key == focus
                )
                for each in some
            ),
        )
        for heading, some in groupby(work.recording.outcomes, lambda outcome: outcome.heading)
    )
    return el(
        "form.pads",
        blocks,
        data_do=at.command("type"),
        data_sure=work.in_room,
        on=typed,
        key=f"{work.recording.kind} {group}",
    )


@dataclass(frozen=True)
class Counting(Part):
    counted: Callable[[int], str] = field(default=charts.real, kw_only=True)
    """Words a total, for a lesson that counts something other than throws."""

    def sprites(self, work: Work) -> Sequence[str]:
        return [name for each in work.lesson.recordings for outcome in each.outcomes for name in outcome.sprites]

    def _groups(self, work: Work) -> range:
        raise NotImplementedError

    def _take(self, at: At, groups: list[Group]) -> str:
        """Returns anything more that the pupil should be told."""
        raise NotImplementedError

    def _counts(self, work: Work) -> list[int]:
        return list(pooled((work.groups[group] for group in self._groups(work)), work.recording.keys).values())

    def _dots(self, work: Work) -> list[list[int]]:
        groups = [[work.groups[group].counts[key] for key in work.recording.keys] for group in self._groups(work)]
        return groups if sum(map(any, groups)) > 1 else []

    def rows(self, work: Work) -> Sequence[Row]:
        groups = [Group(work.group_name(group), work.groups[group].counts) for group in self._groups(work)]
        return tallies.as_rows(work.recording, groups) if any(self._counts(work)) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        counts = self._counts(work)
        charts.plot_shares(ax, _labels(work.recording), counts, self.counted(sum(counts)), groups=self._dots(work))

    def response(self, work: Work) -> Response | None:
        if not self._groups(work):
            return None
        counts = zip(_labels(work.recording), self._counts(work), strict=True)
        return Response("; ".join(f"{label}: {count}" for label, count in counts if count))

    def _importer(self, at: At) -> Node:
        (headings,) = tallies.as_rows(at.work.recording, [])
        pasted = el(
            "textarea",
            name="table",
            rows=4,
            maxlength=LONGEST_PASTE,
            placeholder=", ".join(map(str, headings)),
            aria_label=_("Paste a table here"),
        )
        read = el("button.plain", _("Read what I pasted"), data_do=at.command("paste"), on=partial(self._import, at))
        opens = chooser(
            ".plain", _("Open a file"), sheets.LARGEST, partial(self._import, at), data_do=at.command("file")
        )
        how = el("p.aside", _("CSV or xlsx, with a row for each throw or for each group."))
        return el(
            "details", el("summary", _("From a spreadsheet")), el("form.import", how, pasted, el(".row", read, opens))
        )

    def _import(self, at: At, message: Message) -> None:
        try:
            if "file" in message:
                data = reading.upload(message, sheets.LARGEST)
            else:
                data = reading.fields(message.get("form")).get("table", "").encode(errors="replace")
            _recording, groups = tallies.read(data, [at.work.recording])
            more = self._take(at, groups)
        except (BadFile, Refused) as problem:
            at.say(str(problem), "wrong")
        else:
            total = pooled(groups, at.work.recording.keys).total()
            at.say(_("Read: {throws}.", throws=self.counted(total)), "right", more)


@dataclass(frozen=True)
class Entry(Counting):
    """Where a group counts its own real throws."""

    aim: int = 20
    """How many a group is asked for."""

    def _groups(self, work: Work) -> range:
        return range(0 if work.together else 1)

    def done(self, work: Work) -> bool:
        return (work.pooled if work.together else work.own).total() >= self.aim

    def draw(self, at: At) -> Child:
        work = at.work
        objects = [
            at.button(
                ".tab",
                each.kind,
                each.label,
                aria_pressed=pressed(each is work.recording),
                on=partial(self._use, at, each),
            )
            for each in work.lesson.recordings
            if not work.in_room
        ]
        using = el(".row.objects", objects, role="group", aria_label=_("What we throw")) if len(objects) > 1 else None
        if work.together:
            return [using, el("p", _("Each group keeps its tally on paper. Enter them all in the next step."))]
        total = work.own.total()
        progress = el(
            "p.progress",
            el("span.track", el("span.fill", css={"share": min(total / self.aim, 1.0), "top": 1})),
            el("b", _("{count} of {aim}", count=total, aim=self.aim), role="status"),
        )
        return [using, _pad(at, 0), progress, self._importer(at), at.says()]

    def _use(self, at: At, recording: Recording, _message: Message) -> None:
        at.work.recording = recording

    def _take(self, at: At, groups: list[Group]) -> str:
        """Added to what was tapped in, so that nothing is lost; but the same table twice counts once."""
        if groups == at.passing.get("read"):
            raise _read_already()
        at.work.count(0, pooled(groups, at.work.recording.keys), added=True)
        at.passing["read"] = groups
        return ""


@dataclass(frozen=True)
class Pool(Counting):
    """Every group's counts, and their chart. A lesson with a picture of its own for them sets `chart=False`."""

    chart: bool = field(default=True, kw_only=True)

    def _groups(self, work: Work) -> range:
        return work.counted()

    def draw(self, at: At) -> Child:
        work, counts = at.work, self._counts(at.work)
        sprites = [outcome.sprites for outcome in work.recording.outcomes]
        chart = charts.shares(
            _labels(work.recording),
            counts,
            self.counted(sum(counts)),
            sprites=sprites,
            groups=self._dots(work),
            ours=not work.together and 0 in work.counted(),
        )
        if work.in_room:
            so_far = el("p", _("So far: {throws}.", throws=self.counted(sum(counts))))
            left_out = el("p.aside", _("Your teacher has left your group’s counts out of the class’s."))
            return [chart if self.chart else so_far, None if 0 in work.counted() else left_out]
        return [chart if self.chart else None, self._editor(at), self._importer(at), at.says()]

    def _editor(self, at: At) -> Child:
        work = at.work
        opened = at.passing.get("group", 0 if work.together else None)
        tabs = (
            at.button(
                ".tab",
                f"group {n}",
                el("span.name", work.group_name(n)),
                el("small", str(pooled([group], work.recording.keys).total())),
                aria_pressed=pressed(n == opened),
                on=partial(self._open, at, None if n == opened else n),
            )
            for n, group in enumerate(work.groups)
        )
        add = at.button(".plain", "add", _("+ Another group"), on=partial(self._add, at), key="add")
        return [el(".row.groups", tabs, add), None if opened is None else self._opened(at, opened)]

    def _opened(self, at: At, group: int) -> Node:
        work = at.work
        name = el(
            "input",
            name="name",
            value=work.groups[group].name,
            placeholder=work.group_name(group),
            aria_label=_("Name of the group"),
            maxlength=LONGEST_NAME,
            autocomplete="off",
        )
        empty = not any(work.groups[group].counts.values())
        sure = empty or at.passing.get("removing") == group
        remove = at.button(
            ".quiet",
            "remove",
            _("Remove") if empty or not sure else _("Remove, and lose its throws?"),
            hidden=not group,
            on=partial(self._remove, at, group, sure),
        )
        named = el("form.answer-line", name, remove, data_do=at.command("name"), on=partial(self._rename, at, group))
        if not work.together:
            return el(".group", named, _pad(at, group), key=f"group {group}")
        onward = at.button(".plain", "next", _("Next group"), on=partial(self._next, at, group))
        return el(".group", named, _pad(at, group, work.recording.keys[0]), onward, key=f"group {group}")

    def _next(self, at: At, group: int, message: Message) -> None:
        if group + 1 < len(at.work.groups):
            self._open(at, group + 1, message)
        else:
            self._add(at, message)

    def _open(self, at: At, group: int | None, _message: Message) -> None:
        at.passing.update(group=group, removing=None)

    def _add(self, at: At, message: Message) -> None:
        try:
            at.work.add_groups([Group()])
        except BadFile as problem:
            at.say(str(problem), "wrong")
        self._open(at, len(at.work.groups) - 1, message)

    def _rename(self, at: At, group: int, message: Message) -> None:
        at.work.groups[group].name = cleaned(reading.fields(message.get("form")).get("name", ""))

    def _remove(self, at: At, group: int, sure: bool, message: Message) -> None:
        at.passing["removing"] = group
        if sure:
            del at.work.groups[group]
            self._open(at, None, message)

    def _take(self, at: At, groups: list[Group]) -> str:
        """A group that is here already, by name, takes the table's counts: so our own export reads back the same."""
        work, keys = at.work, at.work.recording.keys
        known = {work.group_name(n).casefold(): n for n in range(len(work.groups))}
        new = [group for group in groups if group.name.casefold() not in known]
        if any(not group.name and group in work.groups[-1:] for group in new):
            raise _read_already()
        # The class's one screen starts with an empty first group, which nobody would fill.
        spare = work.together and new == groups and not any(work.groups[0].counts.values())
        work.add_groups(new[spare:])
        if spare:
            work.groups[0] = new[0]
        replaced = []
        for group in groups:
            if (n := known.get(group.name.casefold())) is not None:
                had = pooled([work.groups[n]], keys)
                work.count(n, pooled([group], keys))
                if had.total() and had != pooled([group], keys):
                    replaced.append(work.group_name(n))
        return _("They replace the earlier counts of {groups}.", groups=listed(replaced)) if replaced else ""
