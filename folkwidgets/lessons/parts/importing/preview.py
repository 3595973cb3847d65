"""A table that waits to be taken: its reading, its questions, and the counts that it would give."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from folkwidgets import tallies
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.importing.grid import Grid, menu
from folkwidgets.lessons.parts.importing.plan import Ask, Line, Plan, Planner
from folkwidgets.tallies.recordings import Group, pooled
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el, pressed
from folkwidgets.words import _, number

FIRST_GROUPS = 8
MOST_BUTTONS = 10


class Preview:
    def __init__(self, card: Card, data: bytes, planner: Planner, counted: Callable[[int], str]) -> None:
        """Raises BadFile for what is no table at all."""
        self._card_of, self._planner, self._counted = card, planner, counted
        self.recording = card.work.recording
        self._table = tallies.Spreadsheet(data, [self.recording])
        self._choices: dict[str, str] = {}
        self._reading = self._table.reading()
        self._answers: dict[str, str] = {}
        self._answered_for = list(card.work.group_names())
        self._grid = Grid(card, self._choose)
        self._every_group = False

    def draw(self, take: Callable[[Plan, Message], None], cancel: Handler) -> Node:
        card, read = self._card_of, self._reading
        plan = self._plan() if read.ready else None
        problem = read.problem or (plan.problem if plan else "")
        ready = plan is not None and plan.ready
        confirm = button(
            ".main",
            _("Use these counts"),
            data_do=card.command("take"),
            disabled=not ready,
            data_focus=ready,
            on=partial(take, plan) if plan else None,
        )
        return el(
            "section.preview",
            el("p.import-title", _("Check your table"), role="status"),
            el("p.aside", _("Nothing has changed yet. Tap a label to change how a row or a column is read.")),
            self._sheets(),
            el(".import-read", self._grid.draw(read)),
            el("p.says", problem, role="alert", data_mood="wrong") if problem else None,
            self._doubt(read.doubts[0]) if read.doubts else None,
            self._result(plan) if plan else None,
            el(".row", confirm, card.button(".quiet", "cancel", _("Cancel"), on=cancel)),
            key="preview",
        )

    def _plan(self) -> Plan:
        # Answers name groups by their places, which a removal shifts.
        if (names := list(self._card_of.work.group_names())) != self._answered_for:
            self._answers, self._answered_for = {}, names
        return self._planner(self._card_of.work, self._reading.groups, self._answers)

    def _choose(self, choices: Mapping[str, str], _message: Message | None = None) -> None:
        if "sheet" in choices:
            self._choices, self._grid = {}, Grid(self._card_of, self._choose)
        self._choices |= choices
        self._reading, self._answers = self._table.reading(self._choices), {}

    def _answer(self, name: str, answer: str, _message: Message | None = None) -> None:
        self._answers[name] = answer

    def _sheets(self) -> Node | None:
        read = self._reading
        if len(read.sheets) < 2:
            return None
        sheets = {str(n): label for n, label in enumerate(read.sheets, start=1)}
        return menu(self._card_of, "sheet", _("Sheet"), sheets, str(read.sheet), lambda n: self._choose({"sheet": n}))

    def _doubt(self, doubt: tallies.Doubt) -> Node:
        """One at a time, since an answer may settle the next. A second tap on it must not answer that one."""
        options = (
            self._card_of.button(
                ".tab", f"doubt {len(self._choices)} {n}", option.label, on=partial(self._choose, option.choices)
            )
            for n, option in enumerate(doubt.options)
        )
        return el("fieldset.import-ask", el("legend", doubt.text), el(".row", options), data_open=True)

    def _ask(self, ask: Ask) -> Node:
        card, answer = self._card_of, partial(self._answer, ask.name)
        buttons = (
            card.button(
                ".tab",
                f"{ask.name} {value}",
                label,
                aria_pressed=pressed(value == ask.answer),
                on=partial(answer, value),
            )
            for value, label in ask.options.items()
        )
        many = len(ask.options) > MOST_BUTTONS
        options = menu(card, ask.name, ask.text, ask.options, ask.answer, answer) if many else el(".row", buttons)
        return el("fieldset.import-ask", el("legend", ask.text), options, data_open=ask.answer is None, key=ask.name)

    def _result(self, plan: Plan) -> Node:
        shown = plan.lines if self._every_group else plan.lines[:FIRST_GROUPS]
        rest = _("See all {count} groups", count=len(plan.lines))
        total = pooled((Group(counts=line.counts) for line in plan.lines), self.recording.keys)
        after = _("That will make {throws} in all.", throws=self._counted(plan.after))
        return el(
            ".import-result",
            el(
                "ul.import-groups",
                map(self._line, shown),
                self._line(Line(_("Total"), total), ".import-total") if len(plan.lines) > 1 else None,
            ),
            self._card_of.button(".quiet", "groups", rest, on=self._show_all) if len(shown) < len(plan.lines) else None,
            el(".import-asks", map(self._ask, plan.asks)) if plan.asks else None,
            el(
                ".import-effect",
                [*(el("p.import-loss", loss) for loss in plan.losses), el("p", after)] if plan.ready else None,
                role="status",
            ),
        )

    def _line(self, line: Line, classes: str = "") -> Node:
        goes = line.goes
        return el(
            f"li{classes}",
            el("p.import-name", el("b", line.name or _("No name")), el("span", self._counted(line.counts.total()))),
            el("p.import-counts", self._counts(line.counts)),
            menu(self._card_of, goes.name, goes.text, goes.options, goes.answer, partial(self._answer, goes.name))
            if goes
            else None,
            data_replaces=line.replaces,
        )

    def _counts(self, counts: Counter[str]) -> Child:
        outcomes = self.recording.outcomes
        return (
            el("span", el("span", each.full_label), el("b", number(count)))
            for each in outcomes
            if (count := counts[each.key]) or len(outcomes) <= 6
        )

    def _show_all(self, _message: Message) -> None:
        self._every_group = True
