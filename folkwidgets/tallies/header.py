"""Finding the row of headings, and whether the outcomes run across it or down the table."""

import re
from difflib import get_close_matches

from folkwidgets.tallies import cells, roles
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import Row, cell
from folkwidgets.tallies.headings import COUNTS, NAMES, Says, says
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.words import _

_WITHIN = 50


def find(draft: Draft) -> int | None:
    chosen = [n for n, role in draft.rows.items() if role.name == roles.HEADINGS]
    rows = draft.grid.rows
    within = [n for n in range(min(len(rows), _WITHIN, *chosen or [_WITHIN])) if n not in draft.rows]
    for n in within:
        if section_of(draft.outcomes, rows[n]) and n + 1 < len(rows):
            continue
        if lists_outcomes(draft, n) or _above_outcomes(draft, n):
            return min(chosen) if chosen and min(chosen) <= n + 2 else n
        if _holds_throws(draft.outcomes, rows[n]):
            within = within[: within.index(n)]
            break
    if chosen:
        return min(chosen)
    # Headings with a mistake under them. A cell on its own may be a title, such as "Osselets".
    worded = [n for n in within if {Says.FACE, Says.DIE, Says.THROW} & set(map(says, rows[n]))]
    if worded:
        return max(worded, key=lambda n: len(rows[n]) > 1)
    return next((n for n in reversed(within) if _above_numbers(draft, n)), None)


def _above_numbers(draft: Draft, n: int) -> bool:
    """Whether it may head a column of outcomes that are numbers."""
    row, below = draft.grid.rows[n], _below(draft, n, 3)
    return len(below) == 3 and any(
        text and not cells.is_count(text) and all(draft.outcomes.fell(cell(each, column)) for each in below)
        for column, text in enumerate(row)
    )


def _holds_throws(outcomes: Outcomes, row: Row) -> bool:
    """A row of the table itself, below which no headings are looked for."""
    filled = [each for each in row if each]
    faces = sum(map(outcomes.in_words, filled))
    return all(map(cells.is_count, filled)) or 2 * faces >= len(filled) or (faces > 0 and cells.is_count(filled[-1]))


def section_of(outcomes: Outcomes, row: Row) -> str:
    """If the row holds nothing but a section's name."""
    filled = set(row) - {""}
    return outcomes.section(filled.pop()) if outcomes.has_sections and len(filled) == 1 else ""


def _below(draft: Draft, n: int, most: int) -> list[Row]:
    rows = draft.grid.rows
    later = (each for each in range(n + 1, min(len(rows), n + 2 * most + 2)) if draft.row_role(each) != roles.PASSED)
    return [rows[each] for each in later if not section_of(draft.outcomes, rows[each])][:most]


def outcome_columns(outcomes: Outcomes, row: Row) -> list[int]:
    return [column for column, text in enumerate(row) if outcomes.heading(text) or (text and outcomes.fell(text))]


def lists_outcomes(draft: Draft, n: int) -> bool:
    """Whether the row heads a column for each outcome."""
    outcomes, row, below = draft.outcomes, draft.grid.rows[n], _below(draft, n, 5)
    columns = outcome_columns(outcomes, row)
    names = {plain(row[column]) for column in columns}
    if len(names) < 2 or row[0].endswith("→"):
        return False
    if not below:
        return any(says(text) in NAMES for text in row)
    if any(map(outcomes.in_words, (text for column in columns if not cells.is_marks(text := cell(below[0], column))))):
        return False
    if not any(char.isdigit() for name in names for char in name) or all(map(outcomes.in_words, names)):
        return any(
            cells.count(text) is not None for each in below for column in columns if (text := cell(each, column))
        )
    # Numbers may be the groups' or the throws'. They are the outcomes only if nothing under them is.
    if (
        sum(any(outcomes.in_words(text) and not cells.is_marks(text) for text in each) for each in below)
        > len(below) / 2
    ):
        return False
    under = (cell(each, column) for each in below for column in columns)
    if any(outcomes.in_words(text) and not cells.is_marks(text) for text in under) and says(row[0]) is Says.THROW:
        return False
    numbers = [int(name) for column in columns if (name := plain(row[column])).isdecimal()]
    if len(numbers) < len(names):
        # A row of throws has some outcomes too, but seldom all, and no heading for the groups.
        return len(names) >= (3 if any(says(text) in NAMES for text in row) else min(5, len(outcomes.labels)))
    if outcomes.has_sections:
        return len(names) > 3 and numbers[: len(names)] == sorted(set(numbers))
    in_order = numbers[: len(names)] == sorted(set(numbers))
    named = says(row[0]) in NAMES
    return (in_order or named) and len(names) >= (3 if named else len(outcomes.labels))


def _above_outcomes(draft: Draft, n: int) -> bool:
    """Whether the row is the last before a column of what fell."""
    outcomes, row, below = draft.outcomes, draft.grid.rows[n], _below(draft, n, 1)
    if not below or lists_outcomes(draft, n + 1):
        return False
    (first,), said = below, set(map(says, row))
    if any(says(text) in (Says.FACE, Says.DIE, Says.THROW, *COUNTS) for text in first) and not any(
        cells.is_count(text) or outcomes.in_words(text) for text in first
    ):
        return False
    worded = [column for column, text in enumerate(first) if outcomes.in_words(text) and not cells.is_marks(text)]
    if any(outcomes.in_words(cell(row, column)) for column in worded or [0]):
        return False
    if said & {Says.FACE, Says.DIE, Says.THROW, *COUNTS} or row[0].endswith("→") or any(map(outcomes.is_title, row)):
        return any(outcomes.fell(text) or plain(text).isdigit() for text in first if text) or bool(worded)
    if not worded:
        return not row[0] and len(row) > 1 and outcomes.fell(first[0]) and not all(map(cells.is_count, row[1:]))
    # With a misspelt face, the first row of a table that has no headings must not pass for them.
    numbers = [text for text in row if cells.is_count(text)]
    numbered = len(numbers) > 1 and numbers == [str(each + 1) for each in range(len(numbers))]
    known = [plain(label) for label in outcomes.labels.values()]
    misspelt = any(get_close_matches(plain(cell(row, column)), known, 1, 0.65) for column in worded)
    return not misspelt and (not numbers or numbered or not cell(row, worded[0]) or bool(said & set(NAMES)))


def _may_be_misspelt(draft: Draft, n: int) -> bool:
    """Whether the supposed headings may be the first line of a list that has none, with a slip in its face."""
    outcomes, (label, *rest), below = draft.outcomes, draft.grid.rows[n], _below(draft, n, 1)
    if not label or says(label) or outcomes.is_title(label) or label.endswith("→") or not below:
        return False
    under = below[0][0]
    if not (outcomes.fell(under) or outcomes.with_count(under)) or not all(map(cells.is_count, filter(None, rest))):
        return False
    if any(rest):
        return len(rest) == 1 or list(rest) != [str(each + 1) for each in range(len(rest))]
    if outcomes.with_count(under):
        return bool(re.search(r"\d$", label))
    known = [plain(each) for each in outcomes.labels.values()]
    return len(label) < 3 or bool(get_close_matches(plain(label), known, 1, 0.6))


def mark_above(draft: Draft) -> None:
    if draft.header is None:
        return
    if _may_be_misspelt(draft, draft.header):
        label = draft.grid.rows[draft.header][0]
        draft.ask_rows([draft.header], label, (roles.HEADINGS, roles.COUNTED), _("it may be a misspelt outcome"))
    draft.give_row(draft.header, roles.HEADINGS, _("it names the columns"))
    faces = outcome_columns(draft.outcomes, draft.grid.rows[draft.header])
    for n in range(draft.header):
        if section_of(draft.outcomes, draft.grid.rows[n]):
            draft.give_row(n, roles.SECTION, _("it heads the outcomes below"))
        row = draft.grid.rows[n]
        if len(faces) > 1 and all(cells.is_count(cell(row, column)) for column in faces):
            label = "" if cells.is_count(row[0]) else row[0]
            if says(label) is None:
                draft.ask_rows([n], label, (roles.PASSED, roles.COUNTED), _("it may hold counts"))
        draft.give_row(n, roles.PASSED, _("above the headings"))
