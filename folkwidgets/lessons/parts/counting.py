"""The parts for real throws: one group's tally, and the whole class's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from folkwidgets import tallies
from folkwidgets.lessons.part import OnPaper, Part, Quota, Response, Row
from folkwidgets.lessons.parts import charts
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.count_pads import count_pads
from folkwidgets.lessons.parts.group_editor import GroupEditor
from folkwidgets.lessons.parts.importing import for_class, for_group
from folkwidgets.lessons.parts.importing.importer import Importer
from folkwidgets.lessons.parts.links.panels import CodeBox, GroupCode, HomeworkLink
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group, Recording, pooled
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _labels(recording: Recording) -> list[str]:
    return [outcome.full_label for outcome in recording.outcomes]


@dataclass(frozen=True)
class Counting(Part):
    counted: Callable[[int], str] = field(default=charts.real, kw_only=True)
    """Words a total, for a lesson that counts something other than throws."""

    def sprites(self, work: Work) -> Sequence[str]:
        return [name for each in work.lesson.recordings for outcome in each.outcomes for name in outcome.sprites]

    def _groups(self, work: Work) -> range:
        raise NotImplementedError

    def _counts(self, work: Work) -> list[int]:
        return list(pooled((work.groups[group] for group in self._groups(work)), work.recording.keys).values())

    def _dots(self, work: Work) -> list[list[int]]:
        groups = [[work.groups[group].counts[key] for key in work.recording.keys] for group in self._groups(work)]
        return groups if sum(map(any, groups)) > 1 else []

    def bars(self, work: Work) -> Node:
        counts = self._counts(work)
        sprites = [outcome.sprites for outcome in work.recording.outcomes]
        return charts.shares(
            _labels(work.recording),
            counts,
            self.counted(sum(counts)),
            sprites=sprites,
            groups=self._dots(work),
            ours=not work.together and 0 in work.counted(),
        )

    def still(self, card: Card) -> Child:
        return self.bars(card.work)

    def rows(self, work: Work) -> Sequence[Row]:
        names = work.group_names()
        groups = [Group(names[group], work.groups[group].counts) for group in self._groups(work)]
        return tallies.as_rows(work.recording, groups) if any(self._counts(work)) else ()

    def plot(self, ax: "Axes", work: Work) -> None:
        counts = self._counts(work)
        charts.plot_shares(ax, _labels(work.recording), counts, self.counted(sum(counts)), groups=self._dots(work))

    def response(self, work: Work) -> Response | None:
        if not self._groups(work):
            return None
        counts = zip(_labels(work.recording), self._counts(work), strict=True)
        return Response("; ".join(f"{label}: {count}" for label, count in counts if count))


@dataclass(frozen=True)
class Entry(Counting):
    """Where a group counts its own real throws.

    >>> Entry("ours", "Throw 30 times, and count each face.", aim=30).aim
    30
    """

    aim: int = 20
    """How many a group is asked for."""

    def on_paper(self) -> OnPaper:
        return OnPaper(counts="group")

    def quota(self) -> Quota:
        return Quota(self.aim, self.counted)

    def _groups(self, work: Work) -> range:
        return range(0 if work.together else 1)

    def done(self, work: Work) -> bool:
        return (work.pooled if work.together or work.from_class else work.own).total() >= self.aim

    def draw(self, card: Card) -> Child:
        work = card.work
        objects = [
            card.button(
                ".tab",
                each.kind,
                each.label,
                aria_pressed=pressed(each is work.recording),
                on=partial(self._use, card, each),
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
        at_home = el("p", _("Your class’s throws are in the next step, so you need not throw. You may add your own."))
        return [
            at_home if work.from_class and not work.left_out else None,
            using,
            count_pads(card, 0),
            progress,
            GroupCode(card, card.page).draw() if card.page and not work.in_room else None,
            Importer(card, for_group.plan, self.counted).draw(),
        ]

    def _use(self, card: Card, recording: Recording, _message: Message) -> None:
        card.work.recording = recording


@dataclass(frozen=True)
class Pool(Counting):
    """Every group's counts, and their chart. A lesson with a picture of its own for them sets `chart=False`.

    >>> Pool("class", "Put every group's throws together.").chart
    True
    """

    chart: bool = field(default=True, kw_only=True)

    def on_paper(self) -> OnPaper:
        return OnPaper(counts="class")

    def charts_pool(self) -> bool:
        return self.chart

    def _groups(self, work: Work) -> range:
        return work.counted()

    def draw(self, card: Card) -> Child:
        work = card.work
        left_out = el("p.aside", _("Your teacher has left your group’s counts out of the class’s."))
        if work.from_class:
            left_out = el("p.aside", _("The class’s throws include your group’s, so yours are not added again."))
        if work.in_room:
            so_far = el("p", _("So far: {throws}.", throws=self.counted(work.pooled.total())))
            return [self.bars(work) if self.chart else so_far, left_out if work.left_out else None]
        return [
            self.bars(work) if self.chart else None,
            GroupEditor(card).draw(),
            CodeBox(card).draw() if card.page and work.together else None,
            Importer(card, for_class.plan, self.counted).draw(),
            HomeworkLink(card, card.page).draw() if card.page and work.together else None,
            left_out if work.left_out else None,
        ]
