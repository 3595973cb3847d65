"""A file's sheets, and the choice of which sheet to read as which kind of throw."""

from collections.abc import Mapping, Sequence

from folkwidgets.play.files import BadFile
from folkwidgets.play.names import printable
from folkwidgets.tallies import recordings, sheets
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import Grid
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.tallies.proposal import propose
from folkwidgets.tallies.reading import Reading
from folkwidgets.tallies.recordings import Group, Recording
from folkwidgets.tallies.roles import Doubt, Option
from folkwidgets.words import _, listed


class Unsure(BadFile):
    r"""A table whose counts depend on the answer to a question.

    >>> from folkwidgets.tallies import read
    >>> table = "dos,creux,i,s\n8,7,3,2\n6,9,2,3\n14,16,5,5"
    >>> try:
    ...     read(table)
    ... except Unsure as unsure:
    ...     print(len(unsure.doubts))
    1
    """

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        super().__init__(doubts[0].text)
        self.doubts = list(doubts)


class Spreadsheet:
    r"""By default it may be of bones, sticks or dice.

    >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
    >>> Spreadsheet(table).reading().recording.kind
    'bones'
    """

    def __init__(self, data: bytes | str, among: Sequence[Recording] = ()) -> None:
        self._grids = [Grid(sheet.name, sheet.numbers, sheet.rows) for sheet in sheets.sheets(data)]
        self._among = list(map(Outcomes, among or (recordings.bones(), recordings.sticks(), recordings.dice())))

    @property
    def sheets(self) -> list[str]:
        r"""The names of those that hold something.

        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> Spreadsheet(table).sheets
        ['1']
        """
        return [printable(grid.name[:50]) or str(n) for n, grid in enumerate(self._grids, start=1)]

    def reading(self, choices: Mapping[str, str] | None = None) -> Reading:
        r"""`choices` has a role for any "row 4" or "column C", and perhaps a "sheet" from 1 and a "kind".

        >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
        >>> Spreadsheet(table).reading({"kind": "bones"}).ready
        True
        """
        choices = choices or {}
        names = self.sheets
        numbers = {str(n): n for n in range(1, len(names) + 1)}
        holding = [numbers[choices["sheet"]]] if choices.get("sheet") in numbers else self._with_throws()
        drafts = self._likeliest(self._grids[holding[0] - 1], choices)
        readings = [Reading(draft, holding[0], names) for draft in drafts]
        reading, *rivals = [each for each in readings if not each.problem] or readings[:1]
        if rivals:
            kinds = [each.recording for each in (reading, *rivals)]
            text = _(
                "This table can be read in more than one way: {kinds}.", kinds=listed(each.label for each in kinds)
            )
            reading.doubts.insert(0, Doubt(text, tuple(Option(each.label, {"kind": each.kind}) for each in kinds)))
        if len(holding) > 1:
            options = tuple(Option(names[n - 1], {"sheet": str(n)}) for n in holding)
            reading.doubts.insert(0, Doubt(_("Several sheets hold throws. Which is to be read?"), options))
        return reading

    def _with_throws(self) -> list[int]:
        if len(self._grids) == 1:
            return [1]
        return [n for n, grid in enumerate(self._grids, start=1) if self._likeliest(grid, {})[0].fit] or [1]

    def _likeliest(self, grid: Grid, choices: Mapping[str, str]) -> list[Draft]:
        among = [each for each in self._among if each.recording.kind == choices.get("kind")] or self._among
        drafts = [propose(_rejoined(grid, outcomes), outcomes, choices) for outcomes in among]
        # A role such as "outcome:dos" tells the kind too.
        best = max((len(draft.chosen), draft.fit) for draft in drafts)
        return [draft for draft in drafts if (len(draft.chosen), draft.fit) == best]


def _rejoined(grid: Grid, outcomes: Outcomes) -> Grid:
    """In a file of one column, the comma of "4, then 1" was taken to part two cells."""
    if not any("," in label for label in outcomes.labels.values()):
        return grid
    parted = {tuple(row) for row in grid.rows if len(row) > 1}
    if not parted or not all(len(row) == 2 and outcomes.key(", ".join(row)) for row in parted):
        return grid
    joined = {row: (", ".join(row),) for row in parted}
    return Grid(grid.name, grid.numbers, [joined.get(tuple(row), row) for row in grid.rows])


def read(
    data: bytes | str, among: Sequence[Recording] = (), choices: Mapping[str, str] | None = None
) -> tuple[Recording, list[Group]]:
    r"""What a table counts, and each group's counts, if nothing is wrong or in doubt.

    >>> table = "Group,dos,creux,i,s\nZoé,8,7,3,2"
    >>> recording, groups = read(table)
    >>> groups[0].name, groups[0].counts["dos"]
    ('Zoé', 8)
    """
    reading = Spreadsheet(data, among).reading(choices)
    if reading.problem:
        raise BadFile(reading.problem)
    if reading.doubts:
        raise Unsure(reading.doubts)
    return reading.recording, reading.groups
