"""Tables of real throws, in and out. docs/throws.md gives the shapes that are read."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

from folkwidgets.play import recordings, sheets, spellings
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import cleaned, printable
from folkwidgets.play.recordings import MOST_COUNTED, MOST_GROUPS, Group, Recording
from folkwidgets.play.sheets import Line
from folkwidgets.play.spellings import Column, plain
from folkwidgets.rules.chouette import combination
from folkwidgets.words import _, listed

_HEADER_WITHIN = 50
_COUNT = re.compile(r"\+?(\d{1,9}|\d{1,3}(?:\s\d{3})+)(?:[.,]0{1,2})?")
_FACE_AND_COUNT = re.compile(r"(.{1,60}?)\s?[:=]\s?(\S+)|(.{0,60}\D)\s(\d\S*)")
_DICE = re.compile(r"([1-6]) ?([1-6]) ?([1-6])")


class _Wrong(BadFile):
    def __init__(self, message: str, understood: int) -> None:
        super().__init__(message)
        self.understood = understood


def read(data: bytes, among: Sequence[Recording] = ()) -> tuple[Recording, list[Group]]:
    """What a table counts, and each group's counts. By default it may be of bones, sticks or dice."""
    among = among or (recordings.bones(), recordings.sticks(), recordings.dice())
    found, wrongs = [], []
    for sheet in sheets.sheets(data):
        tried: list[_Wrong] = []
        for recording in among:
            try:
                found.append((recording, _Reader(recording).read(sheet)))
            except _Wrong as wrong:
                tried.append(wrong)
        if len(tried) == len(among):
            wrongs.append(max(tried, key=lambda wrong: wrong.understood))
    # A sheet of notes is passed over, but not one that holds throws and a mistake.
    if wrongs and (not found or any(wrong.understood for wrong in wrongs)):
        raise max(wrongs, key=lambda wrong: wrong.understood)
    if len({recording.kind for recording, _groups in found}) > 1:
        kinds = listed(dict.fromkeys(recording.label for recording, _groups in found))
        raise BadFile(_("This file can be read in more than one way: {kinds}. Keep one kind of throw.", kinds=kinds))
    if len(found) > 1:
        raise BadFile(_("Several sheets of this workbook hold throws. Keep one."))
    return found[0]


def as_rows(recording: Recording, groups: Sequence[Group]) -> list[list[str | int]]:
    """A row for each group, which `read` gives back."""
    rows: list[list[str | int]] = [[_("Group"), *(spellings.heading(recording, key) for key in recording.keys)]]
    for group in groups:
        name = sheets.Literal(group.name) if spellings.seems_no_group(group.name) else group.name
        rows.append([name, *(group.counts[key] for key in recording.keys)])
    return rows


class _Reader:
    """Reads one sheet as one kind of throw."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._keys = spellings.outcomes(recording)
        self._groups: dict[str, Group] = {}
        self._understood = 0

    def read(self, sheet: list[Line]) -> list[Group]:
        # A cell on its own may be a title, such as "Osselets", so a wider heading is looked for first.
        for n, header in sorted(enumerate(sheet[:_HEADER_WITHIN]), key=lambda found: len(found[1].cells) == 1):
            body = sheet[n + 1 :]
            if self._heads_faces(header, body):
                self._by_group(header, self._rows(header, body))
                break
            if self._heads_throws(header, body):
                self._by_face(header, self._rows(header, body))
                break
        else:
            self._headless(sheet)
        if not self._groups:
            raise _Wrong(_("This table holds no throws."), self._understood)
        return list(self._groups.values())

    def _rows(self, header: Line, body: list[Line]) -> list[Line]:
        """Less a header that is repeated."""
        rows = [line for line in body if line.cells != header.cells or line.cells[-1].isdigit()]
        if wide := next((line for line in rows if len(line.cells) > len(header.cells)), None):
            self._refuse(wide, _("“{cell}” has no heading above it.", cell=wide.cells[-1][:30]))
        return rows

    def _faces(self, header: Line) -> dict[int, str]:
        """Each face's column. "% dos" heads its share."""
        keys = {column: self._keys.get(plain(cell)) for column, cell in enumerate(header.cells) if "%" not in cell}
        return {column: key for column, key in keys.items() if key}

    def _heads_faces(self, header: Line, body: list[Line]) -> bool:
        faces = self._faces(header)
        numeric = all(header(column).isdigit() for column in faces)
        if len(set(faces.values())) < (len(self._recording.keys) if numeric else 2) and not (
            numeric and len(set(faces.values())) > 2 and spellings.column(header(0)) is Column.GROUP
        ):
            return False
        if numeric and ("→" in header(0) or _faces_down_the_side(body)):
            return False  # The numbers are the groups', as on the back of a printed tally sheet.
        below = [body[0](column) for column in faces] if body else []
        return numeric or not any(plain(cell) in self._keys and not cell.isdigit() for cell in below)

    def _heads_throws(self, header: Line, body: list[Line]) -> bool:
        columns = [spellings.column(cell) for cell in header.cells]
        down_the_side = len(body) > 1 and all(plain(line(0)) in self._keys for line in body[:2])
        groups_across = columns[0] is Column.GROUP and (
            "→" in header(0) or not "".join(line(0) for line in body[:2]).isdigit()
        )
        corner = down_the_side and (not header(0) or groups_across)
        title = len(columns) == 1 and any(
            spellings.column(line(0)) for line in body[:3] if not spellings.is_total(line(0))
        )
        return corner or (not title and bool({Column.FACE, Column.DIE, Column.THROW} & set(columns)))

    def _by_group(self, header: Line, body: list[Line]) -> None:
        """A row for each group, and a column for each face."""
        faces = self._faces(header)
        self._understood += len(faces)
        others = {column: spellings.column(cell) for column, cell in enumerate(header.cells) if column not in faces}
        totals = [
            column for column, kind in others.items() if kind in (Column.TOTAL, Column.THROW) and column > max(faces)
        ]
        before = [column for column in others if column < min(faces) and any(line(column) for line in body)]
        named = next((column for column, kind in others.items() if kind is Column.GROUP), next(iter(before), None))
        derived = spellings.worked_out([*header.cells, *(line(named) for line in body)])
        body = [line for line in body if line(named) not in derived]
        for column, kind in others.items():
            known = kind is not None or column == named or header(column) in derived or "%" in header(column)
            if not known and any(_COUNT.fullmatch(line(column)) for line in body):
                self._face(header, header(column))
        if len({plain(header(column)) for column in faces}) < len(faces):
            self._refuse(header, _("Two columns have the same heading."))
        sums: Counter[int] = Counter()
        for line in body:
            if not any(line(column) for column in faces):
                continue
            counts = Counter({column: self._count(line, line(column)) for column in faces})
            for column in totals:
                self._check(line, line(column), counts.total())
            unlabelled = line is body[-1] and not line(named) and counts == sums and len(body) > 2
            if unlabelled and named is None:
                self._refuse(line, _("This may be a group, or the totals. Add a column of names, with “Total” here."))
            whole_class = len(body) > 1 and spellings.is_whole_class(line(named))
            if unlabelled or whole_class or any(spellings.is_total(line(column)) for column in others):
                for column in faces:
                    self._check(line, line(column), sums[column])
                continue
            sums += counts
            for column, count in counts.items():
                self._add(line, line(named), faces[column], count)

    def _by_face(self, header: Line, body: list[Line]) -> None:
        """A row for each throw, or for each face with its count."""
        kinds, derived = [spellings.column(cell) for cell in header.cells], spellings.worked_out(header.cells)

        def headed(*wanted: Column | None) -> list[int]:
            return [column for column, kind in enumerate(kinds) if kind in wanted and header(column) not in derived]

        dice, named = headed(Column.DIE), next(iter(headed(Column.GROUP)), None)
        if dice and (len(dice) != 3 or self._recording.kind != "dice"):
            self._refuse(header, _("A throw of dice needs three columns, one for each die."))
        fell = dice or headed(Column.FACE) or headed(Column.THROW)[-1:] or [0]
        named = None if named in fell else named
        rows = [line for line in body if not any(spellings.is_total(line(column)) for column in (0, named, fell[0]))]
        # Before any refusal, so that a mistake in the first row is blamed on the right kind of throw.
        self._understood += len(dice) + sum(self._key(line(fell[0])) is not None for line in rows[:_HEADER_WITHIN])
        once_each = len({(line(named), plain(line(fell[0]))) for line in rows}) == len(rows)
        unsure = [column for column in headed(Column.NUMBER, Column.THROW, Column.TOTAL) if column not in fell]
        unsure = [column for column in unsure if not _numbers_the_rows(rows, column) and not dice]
        counted = headed(Column.COUNT) or [c for c in unsure if once_each or kinds[c] is Column.NUMBER]
        unknown = [c for c in headed(None) if c not in fell and any(_COUNT.fullmatch(line(c)) for line in rows)]
        if unknown and once_each and not dice and named is None and not headed(Column.COUNT):
            self._by_column(header, body, fell[0], unknown, headed(Column.TOTAL))
            return
        if derived and once_each and not dice and not counted and not unknown:
            self._refuse(header, _("“{cell}” is not a column of counts. Add one, headed “count”.", cell=min(derived)))
        if unknown and once_each and not dice and not counted:
            self._refuse(
                header, _("Is “{cell}” a column of counts? If so, head it “count”.", cell=header(unknown[0])[:30])
            )
        name, names = "", {line(named) for line in rows} - {""}
        no_groups = spellings.worked_out(list(names))
        for line in rows:
            name = line(named) or name  # Merged cells leave the name on a group's first row only.
            cells = [self._dice(line, dice)] if dice else [line(column) for column in fell]
            if name in no_groups or (not any(cells) and not (counted and line(counted[0]))):
                continue
            if counted and len(names) > 1 and spellings.is_whole_class(name):
                key = self._face(line, cells[0])
                self._check(line, line(counted[0]), sum(group.counts[key] for group in self._groups.values()))
                continue
            count = self._count(line, line(counted[0])) if counted else 1
            for cell in list(filter(None, cells)) or [""]:
                self._add(line, name, self._face(line, cell), count)
        if counted and body and body[-1] not in rows[-1:] and len(body) == len(rows) + 1:
            self._check(body[-1], body[-1](counted[0]), sum(group.counts.total() for group in self._groups.values()))

    def _by_column(self, header: Line, body: list[Line], fell: int, groups: list[int], totals: list[int]) -> None:
        """A row for each face, and a column for each group."""
        whole_class = [column for column in groups if len(groups) > 1 and spellings.is_whole_class(header(column))]
        sums: Counter[int] = Counter()
        for line in body:
            counts = {column: self._count(line, line(column)) for column in groups if column not in whole_class}
            for column in (*totals, *whole_class):
                self._check(line, line(column), sum(counts.values()))
            for column, count in counts.items():
                if spellings.is_total(line(0)) or spellings.is_total(line(fell)):
                    self._check(line, line(column), sums[column])
                else:
                    self._add(line, header(column), self._face(line, line(fell)), count)
                    sums[column] += count

    def _headless(self, sheet: list[Line]) -> None:
        """Faces alone, a face and its count, or three dice, as pasted from a few cells."""
        for line in sheet:
            cells = line.cells
            if self._recording.kind == "dice" and len(cells) == 3 and all(map(str.isdigit, cells)):
                cells = [" ".join(cells)]
            # Typed straight into the box, as "dos: 9" or "dos 9".
            typed = len(cells) == 1 and not self._key(cells[0]) and _FACE_AND_COUNT.fullmatch(cells[0])
            if typed and (key := self._key(typed[1] or typed[3])):
                self._understood += 2
                self._add(line, "", key, self._count(line, typed[2] or typed[4]))
                continue
            if not self._understood and not self._key(cells[0]):
                kinds = listed(self._recording.keys)
                raise _Wrong(
                    _("No heading was found, such as “group”, “face” and “count”, or {faces}.", faces=kinds), 0
                )
            if len(cells) == 2 and _COUNT.fullmatch(cells[1]) and not cells[0].isdigit():
                self._add(line, "", self._face(line, cells[0]), self._count(line, cells[1]))
            elif len(cells) > 1 and any(map(str.isdigit, cells)):
                self._refuse(line, _("These numbers need a heading above them."))
            else:
                for cell in filter(None, cells):
                    self._add(line, "", self._face(line, cell), 1)

    def _key(self, cell: str) -> str | None:
        if self._recording.kind == "dice" and (dice := _DICE.fullmatch(plain(cell))):
            return str(combination([int(die) for die in dice.groups()]))
        return self._keys.get(plain(cell))

    def _dice(self, line: Line, columns: list[int]) -> str:
        """Each cell is checked alone: once they are joined, 1.5 would pass for two dice and -1 for a 1."""
        faces = [plain(line(column)) for column in columns]
        if any(faces) and not all(re.fullmatch("[1-6]", face) for face in faces):
            self._not_dice(line, " ".join(line(column) for column in columns))
        return " ".join(faces).strip()

    def _not_dice(self, line: Line, cell: str) -> NoReturn:
        self._understood += 1
        self._refuse(line, _("“{cell}” is not three dice, each from 1 to 6.", cell=cell[:30]))

    def _face(self, line: Line, cell: str) -> str:
        if not cell:
            self._refuse(line, _("It has a count, but does not say what fell."))
        if (key := self._key(cell)) is None:
            if self._recording.kind == "dice" and re.fullmatch(r"\d[\d ]+", plain(cell)):
                self._not_dice(line, cell)
            faces = ", ".join(spellings.heading(self._recording, key) for key in self._recording.keys)
            self._refuse(line, _("“{cell}” is none of these: {faces}.", cell=cell[:30], faces=faces))
        self._understood += 2
        return key

    def _count(self, line: Line, cell: str) -> int:
        if cell in ("", "-", "–", "—"):
            return 0
        if not (written := _COUNT.fullmatch(cell)):
            self._refuse(line, _("“{cell}” is not a count. A count is a whole number, 0 or more.", cell=cell[:30]))
        return int("".join(written[1].split()))

    def _check(self, line: Line, total: str, expected: int) -> None:
        if total and self._count(line, total) != expected:
            self._refuse(line, _("The total is {total}, but the counts add up to {sum}.", total=total, sum=expected))

    def _add(self, line: Line, name: str, key: str, count: int) -> None:
        same = " ".join(name.casefold().split())
        if same not in self._groups:
            if len(self._groups) == MOST_GROUPS:
                self._refuse(line, _("A class has at most {most} groups.", most=MOST_GROUPS))
            self._groups[same] = Group(cleaned(name.removeprefix("'")))
        counts = self._groups[same].counts
        counts[key] += count
        if counts[key] > MOST_COUNTED:
            self._refuse(line, _("A count is at most {most}.", most=MOST_COUNTED))

    def _refuse(self, line: Line, why: str) -> NoReturn:
        raise _Wrong(
            _("Row {row}: {why}", row=line.number, why=printable(re.sub(r"[\t\r\n]+", " ", why))), self._understood
        )


def _faces_down_the_side(body: Sequence[Line]) -> bool:
    return len(body) > 1 and all(spellings.names_a_face(line(0)) for line in body[:2])


def _numbers_the_rows(rows: Sequence[Line], column: int) -> bool:
    """1, 2, 3 and so on, perhaps starting again for each group."""
    numbers = [
        int(line(column)) if _COUNT.fullmatch(line(column)) and line(column).isdecimal() else -1 for line in rows
    ]
    steps = list(pairwise(numbers))
    rising = sum(later == earlier + 1 for earlier, later in steps)
    return numbers[:1] in ([0], [1]) and rising > len(steps) / 2 and all(b in (a + 1, numbers[0]) for a, b in steps)
