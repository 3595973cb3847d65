"""The groups' counts, from the roles alone. Nothing is guessed here: a cell that does not suit its role is refused."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, NoReturn

from folkwidgets.play.names import cleaned
from folkwidgets.tallies import cells, roles
from folkwidgets.tallies.blocks import Block, blocks_of
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.draft import quoted
from folkwidgets.tallies.grid import Grid, Row, cell
from folkwidgets.tallies.headings import COUNTS, Says, says
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, Group
from folkwidgets.tallies.roles import Role
from folkwidgets.words import _

_REMEMBERED, _STRETCH = 50_000, 10_000


class Problem(Exception):
    def __init__(self, text: str, at: str = "") -> None:
        super().__init__(text)
        self.text, self.at = text, at


class _Entry(NamedTuple):
    group: Group
    key: str
    amount: int
    column: int


@lru_cache(maxsize=1024)
def _tidied(name: str) -> tuple[str, str]:
    """As it is shown, and as it is compared."""
    name = cleaned(name.removeprefix("'"))
    return name, " ".join(name.casefold().split())


def add_up(grid: Grid, outcomes: Outcomes, rows: Mapping[int, Role], columns: Mapping[int, Role]) -> list[Group]:
    return _Adder(grid, outcomes).run(rows, blocks_of(columns))


def _alike_rows(rows: Sequence[Row], given: Mapping[int, Role], blocks: list[Block]) -> Iterator[tuple[int, Row, int]]:
    """Each row's place, the row and how many times it stands. Like rows go together where order tells nothing."""
    names = [column for block in blocks for column in block.names]
    free = all(block.carries and not block.sections for block in blocks)
    for start in range(0, len(rows), _STRETCH):
        stretch = rows[start : start + _STRETCH]
        places = range(start, start + len(stretch))
        alike = Counter(stretch) if free and given.keys().isdisjoint(places) else None
        if alike and 2 * len(alike) < len(stretch) and all(cell(row, column) for row in alike for column in names):
            first = dict(zip(reversed(stretch), reversed(places), strict=True))
            yield from ((first[row], row, times) for row, times in alike.items())
            yield places[-1], stretch[-1], 0  # Its name may be carried down.
        else:
            yield from zip(places, stretch, repeat(1))


class _Adder:
    def __init__(self, grid: Grid, outcomes: Outcomes) -> None:
        self._grid, self._outcomes = grid, outcomes
        self._n = 0
        self._headings: Row = ()
        self._groups: dict[Hashable, Group] = {}
        # A long list has few different rows, so each is read once and then only counted.
        self._read: dict[Hashable, tuple[int, list[_Entry]]] = {}
        self._times: dict[Hashable, int] = {}
        self._cells: dict[Hashable, Counter[tuple[int, str]]] = {}
        self._sums: Counter[tuple[int, str]] = Counter()
        """By column and outcome, where "" is all outcomes."""
        self._since: Counter[tuple[int, str]] = Counter()
        """The same, since the last total or headings."""
        self._unchecked: list[tuple[int, str, int, tuple[int, str]]] = []

    def run(self, given: Mapping[int, Role], blocks: list[Block]) -> list[Group]:
        for n, row, times in _alike_rows(self._grid.rows, given, blocks):
            self._n, role = n, given[n].name if n in given else roles.COUNTED
            if role != roles.COUNTED and not role.startswith(roles.OUTCOME):
                self._uncounted(row, role, blocks)
                continue
            for block in blocks:
                if len(row) <= block.first:
                    break
                self._count_row(row, role, block, times)
            if len(self._read) > _REMEMBERED:
                self._add()
        self._add()
        for n, text, count, of in self._unchecked:
            if count != self._sums[of]:
                self._n = n
                self._wrong_total(text, self._sums[of])
        if not self._groups:
            raise Problem(_("This table holds no throws."))
        return list(self._groups.values())

    def _count_row(self, row: Row, role: str, block: Block, times: int) -> None:
        if block.names:
            block.name = cell(row, block.names[0]) or (block.name if block.carries else "")
        if block.sections and (text := cell(row, block.sections[0])):
            block.section = self._outcomes.section_numbered(text)
        # Each row of counts with no name is a group of its own.
        place = block.first, block.name, block.section, role, block.carries or block.name or self._n
        whole = len(row) >= block.width
        if block.cell_by_cell and whole and times == 1 and role == roles.COUNTED:
            seen = self._cells.get(place) or self._cells.setdefault(place, Counter())
            known = len(seen)
            seen.update(zip(block.columns, block.pick(row), strict=True))
            for entry in self._entries(row, role, block) if len(seen) > known else ():
                self._read[place, (entry.column, row[entry.column])] = self._n, [entry]
            return
        alike = place, (whole, None, block.pick(row) if whole else row)
        if alike not in self._times:
            self._read[alike], self._times[alike] = (self._n, list(self._entries(row, role, block))), 0
        self._times[alike] += times

    def _uncounted(self, row: Row, role: str, blocks: list[Block]) -> None:
        if role == roles.PASSED:
            return
        self._add()
        if role == roles.HEADINGS:
            self._headings = row
            self._since.clear()
        elif role == roles.SECTION:
            for block in blocks:
                block.section = next(filter(None, map(self._outcomes.section_numbered, row)), "")
        else:
            for block in blocks:
                self._check_total(row, block)
            self._since.clear()

    def _check_total(self, row: Row, block: Block) -> None:
        """It may be the total of the rows just above, of all above, or of the whole table."""
        key = self._outcomes.key(cell(row, block.fell[0]), block.section) if block.fell else None
        for column in block.counts:
            if text := cell(row, column):
                count, of = self._count(text, block.columns[column]), (column, key or "")
                if count not in (self._since[of], self._sums[of]):
                    self._unchecked.append((self._n, text, count, of))

    def _add(self) -> None:
        for place, seen in self._cells.items():
            self._times |= {(place, each): times for each, times in seen.items()}
        for alike, times in self._times.items():
            n, entries = self._read.get(alike, (0, []))
            for group, key, count, column in entries:
                group.counts[key] += (added := count * times)
                for of in ((column, key), (column, "")):
                    self._sums[of] += added
                    self._since[of] += added
                if group.counts[key] > MOST_COUNTED:
                    self._n = n
                    self._refuse(_("A count is at most {most}.", most=MOST_COUNTED))
        self._times.clear()
        self._read.clear()
        self._cells.clear()

    def _entries(self, row: Row, role: str, block: Block) -> Iterator[_Entry]:
        name = block.name
        if not block.counts:
            for column, key, count in self._throws(row, role, block):
                yield _Entry(self._group(name, column, block), key, count, column)
            return
        if not any(cell(row, column) for column in block.counts):
            return
        total, fallen = 0, None
        for column in block.counts:
            kind, text = block.columns[column], cell(row, column)
            count = self._count(text, kind)
            total += count
            if kind.startswith(roles.OUTCOME):
                keys = [kind.removeprefix(roles.OUTCOME)]
            elif not text:
                continue
            elif kind == roles.HEADED:
                heading = cell(self._headings, column)
                if says(heading) is Says.TOTAL:
                    continue
                keys = [self._outcomes.heading(heading, block.section) or self._key(heading, block.section)]
            else:
                section = self._outcomes.section(cell(self._headings, column))
                if fallen is None or section:
                    fallen = [key for _column, key, _count in self._throws(row, role, block, section)]
                keys = fallen or self._refuse(_("It has a count, but does not say what fell."))
            for key in keys:
                yield _Entry(self._group(name, column, block), key, count, column)
        for column in block.totals:
            # A subtotal covers the columns to its left.
            before = sum(self._count(cell(row, each), block.columns[each]) for each in block.counts if each < column)
            if (text := cell(row, column)) and self._count(text, roles.COUNT) not in (total, before or total):
                self._wrong_total(text, total)

    def _throws(self, row: Row, role: str, block: Block, section: str = "") -> Iterator[tuple[int, str, int]]:
        """Each one's column, outcome and count."""
        if role.startswith(roles.OUTCOME):
            yield block.first, role.removeprefix(roles.OUTCOME), 1
            return
        for column in block.fell:
            if not (text := cell(row, column)):
                continue
            known = self._outcomes.key(text, section or block.section)
            if not known and not block.counts and (typed := self._outcomes.with_count(text)):
                yield column, typed[0], self._count(typed[1], roles.COUNT)
            else:
                yield column, self._key(text, section or block.section), 1
        if len(block.dice) % 3:
            raise Problem(_("A throw of dice needs three columns, one for each die."))
        for first in range(0, len(block.dice), 3):
            texts = [cell(row, column) for column in block.dice[first : first + 3]]
            # Each is checked alone: once they are joined, 1.5 would pass for two dice and -1 for a 1.
            if all(plain(text) in ("1", "2", "3", "4", "5", "6") for text in texts):
                yield block.dice[first], self._key(" ".join(map(plain, texts)), ""), 1
            elif any(texts):
                self._not_dice(" ".join(texts))

    def _group(self, name: str, column: int, block: Block) -> Group:
        nameless: Hashable = block.first if block.carries else ("row", self._n, block.first)
        if block.columns[column] in (roles.GROUP, roles.THROWS):
            name, nameless = cell(self._headings, column), ("column", column)
        elif not block.carries and says(name) in COUNTS:
            name, nameless = "", block.first  # A worksheet labels its row "Count".
        elif block.section:
            nameless = block.first
        name, folded = _tidied(name)
        same = folded or nameless
        if same not in self._groups:
            if len(self._groups) == MOST_GROUPS:
                self._refuse(_("A class has at most {most} groups.", most=MOST_GROUPS))
            self._groups[same] = Group(name)
        return self._groups[same]

    def _key(self, text: str, section: str) -> str:
        return self._outcomes.key(text, section) or self._no_outcome(text, section)

    def _no_outcome(self, text: str, section: str) -> NoReturn:
        if self._outcomes.recording.kind == "dice" and plain(text)[1:].replace(" ", "").isdigit():
            self._not_dice(text)
        labels = self._outcomes.labels.values()
        faces = ("; " if any("," in label for label in labels) else ", ").join(labels)
        if self._outcomes.has_sections:
            outcomes = self._outcomes.recording.outcomes
            within = [each.label for each in outcomes if each.heading == section]
            if not section or not within:
                headings = ", ".join(dict.fromkeys(each.heading for each in outcomes))
                self._refuse(
                    _("“{cell}” needs one of these headings: {headings}.", cell=quoted(text), headings=headings)
                )
            faces = ", ".join(within)
        self._refuse(_("“{cell}” is none of these: {faces}.", cell=quoted(text), faces=faces))

    def _count(self, text: str, role: str) -> int:
        count = cells.strokes(text, role == roles.FIVES) if role in (roles.MARKS, roles.FIVES) else cells.count(text)
        if count is None:
            self._refuse(_("“{cell}” is not a count. A count is a whole number, 0 or more.", cell=quoted(text)))
        return count

    def _not_dice(self, text: str) -> NoReturn:
        self._refuse(_("“{cell}” is not three dice, each from 1 to 6.", cell=quoted(text)))

    def _wrong_total(self, text: str, expected: int) -> NoReturn:
        self._refuse(_("The total is {total}, but the counts add up to {sum}.", total=quoted(text), sum=expected))

    def _refuse(self, why: str) -> NoReturn:
        raise Problem(_("Row {row}: {why}", row=self._grid.numbers[self._n], why=why), self._grid.row_id(self._n))
