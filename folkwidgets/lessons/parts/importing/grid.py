"""A table as it was read: a few of its cells, with a menu of roles on each row and column."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from folkwidgets import tallies
from folkwidgets.lessons.parts.card import Card
from folkwidgets.widgets import reading
from folkwidgets.widgets.scene import Child, Message, Node, el
from folkwidgets.words import _, number

FIRST_ROWS = 8
ROWS_A_PAGE = 20
COLUMNS_A_PAGE = 12
LONGEST_CELL = 40


def menu(
    card: Card, name: str, label: str, options: Mapping[str, str], now: str | None, choose: Callable[[str], None]
) -> Node:
    """It shows its answer as wrapped text, under the device's own list."""

    def chosen(message: Message) -> None:
        if (choice := reading.fields(message.get("form")).get("choice", "")) in options:
            choose(choice)

    shown = options.get(now or "", _("Choose…"))
    entries = [el("option", text, value=value, selected=value == now, key=value) for value, text in options.items()]
    blank = None if now in options else el("option", shown, value="", selected=True)
    return el(
        "form.import-menu",
        el("span", shown, aria_hidden="true"),
        el("select", blank, entries, name="choice", aria_label=label),
        data_do=card.command(name),
        on=chosen,
    )


def _troubled(read: tallies.Reading) -> set[str]:
    """The parts that the problem and the next question are about."""
    return {read.problem_at, *(doubt.at for doubt in read.doubts[:1])}


def _rows(read: tallies.Reading, first: int | None) -> list[tallies.RowOrColumn]:
    return read.rows(FIRST_ROWS) if first is None else read.rows()[first : first + ROWS_A_PAGE]


class Grid:
    def __init__(self, card: Card, choose: Callable[[Mapping[str, str]], None]) -> None:
        self._card_of, self._choose = card, choose
        self._first_row: int | None = None
        """None while only the rows that need a look are shown."""
        self._first_column = 0
        # Every tap on the page draws it again, and finding the rows goes through the whole table.
        self._rows = lru_cache(maxsize=1)(_rows)

    def draw(self, read: tallies.Reading) -> Child:
        columns = read.columns[self._first_column :][:COLUMNS_A_PAGE]
        rows, troubled = self._rows(read, self._first_row), _troubled(read)

        def head(part: tallies.RowOrColumn, label: str, scope: str) -> Node:
            roles = {part.role: part.label} | read.roles(part)
            choose = partial(self._set_role, part.id)
            return el(
                "th",
                el(
                    ".import-head",
                    el("small", part.name),
                    menu(self._card_of, part.id, label, roles, part.role, choose),
                ),
                el("small.import-why", part.why) if part.family in ("passed", "total") and part.why else None,
                scope=scope,
                data_family=part.family,
                data_doubt=part.id in troubled,
                key=part.id,
            )

        def cell(row: tallies.RowOrColumn, column: tallies.RowOrColumn) -> Node:
            text = read.cell(row, column)
            family = next(
                (each for each in ("passed", "heading", "total") if each in (row.family, column.family)), None
            )
            return el("td", text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…", data_family=family)

        heads = (head(column, _("Column {name}", name=column.name), "col") for column in columns)
        body = (
            el(
                "tr",
                head(row, _("Row {name}", name=row.name), "row"),
                (cell(row, each) for each in columns),
                key=row.id,
            )
            for row in rows
        )
        table = el("table", el("thead", el("tr", el("td"), heads)), el("tbody", body))
        scrolled = el(".import-grid", table, role="group", aria_label=_("Your table"), tabindex=0)
        return [scrolled, self._row_pages(read.row_count, len(rows)), self._column_pages(len(read.columns))]

    def _set_role(self, part: str, role: str) -> None:
        self._choose({part: role})

    def _row_pages(self, count: int, shown: int) -> Node | None:
        if shown == count:
            return None
        if self._first_row is None:
            words = _("{shown} of {count} rows", shown=shown, count=number(count))
            more = self._card_of.button(".quiet", "rows", _("See every row"), on=partial(self._turn_rows, 0))
            return el(".import-pages", el("span", words), more)
        first = self._first_row
        words = _("Rows {first} to {last} of {count}", first=first + 1, last=first + shown, count=number(count))
        return self._pages("rows", words, first, ROWS_A_PAGE, count, self._turn_rows)

    def _column_pages(self, count: int) -> Node | None:
        if count <= COLUMNS_A_PAGE:
            return None
        first = self._first_column
        last = min(first + COLUMNS_A_PAGE, count)
        words = _("Columns {first} to {last} of {count}", first=first + 1, last=last, count=count)
        return self._pages("columns", words, first, COLUMNS_A_PAGE, count, self._turn_columns)

    def _pages(
        self, name: str, words: str, first: int, size: int, count: int, turn: Callable[[int, Message], None]
    ) -> Node:
        """They go round, so that the end of a long table is one tap away."""
        starts = range(0, count, size)
        buttons = (
            self._card_of.button(
                ".quiet",
                f"{name} {step:+}",
                sign,
                aria_label=label,
                data_repeats=True,
                on=partial(turn, starts[(first // size + step) % len(starts)]),
            )
            for sign, label, step in (("←", _("Previous page"), -1), ("→", _("Next page"), 1))
        )
        return el(".import-pages", el("span", words), buttons)

    def _turn_rows(self, first: int, _message: Message) -> None:
        self._first_row = first

    def _turn_columns(self, first: int, _message: Message) -> None:
        self._first_column = first
