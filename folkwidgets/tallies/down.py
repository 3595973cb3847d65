"""Roles for a table with the outcomes in its cells: a row for each throw, or for each outcome with its counts."""

from collections import Counter
from collections.abc import Callable, Sequence

from folkwidgets.tallies import arithmetic, cells, counts_down, groups, header, labels, roles
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import cell
from folkwidgets.tallies.headings import COUNTS, NAMES, Says, says
from folkwidgets.tallies.recordings import MOST_GROUPS
from folkwidgets.words import _

_FALLEN = (roles.FELL, roles.THROWS, roles.DIE)


def propose(draft: Draft, blocks: Sequence[Sequence[int]]) -> None:
    _headings_and_sections(draft)
    labels.mark_rows(draft, draft.grid.columns[:3])
    body = draft.body()
    labels.pass_over_columns(draft, body)
    for block in blocks:
        _what_fell(draft, block, body)
    fallen = draft.having(*_FALLEN)
    draft.fit += any(draft.outcomes.is_title(draft.heading(column)) for column in fallen)
    for column in fallen:
        texts = Counter(draft.down(column, body))
        die = draft.columns[column].name == roles.DIE
        for text, times in texts.items():
            if draft.outcomes.fell(text) or draft.outcomes.with_count(text) or (die and text):
                draft.fit += times * (3 if draft.outcomes.in_words(text) else 1)
    _later_headings(draft, fallen)
    body = draft.body()
    for block in blocks:
        if not labels.name_groups(draft, block):
            _unheaded_names(draft, block, body)
        counts_down.propose(draft, block, [n for n in body if _says_what_fell(draft, n, fallen)] or body)
    _rows_without_outcomes(draft, fallen)
    _summing_groups(draft, fallen)
    _tables_not_thrown(draft)


def _headings_and_sections(draft: Draft) -> None:
    rows = draft.grid.rows
    if draft.header is not None and rows.count(top := rows[draft.header]) > 1:
        again = roles.Role(roles.HEADINGS, _("the headings again"))
        draft.rows |= {n: again for n, row in enumerate(rows) if row == top and n not in draft.rows}
    for n in draft.grid.judged if draft.outcomes.has_sections else ():
        if header.section_of(draft.outcomes, rows[n]):
            draft.give_row(n, roles.SECTION, _("it heads the outcomes below"))


def _later_headings(draft: Draft, fallen: Sequence[int]) -> None:
    """Tables one under another, each perhaps with a title."""
    rows = draft.grid.rows
    heading = plain(draft.heading(fallen[0])) if fallen else ""
    for n in draft.body() if heading and not draft.outcomes.fell(heading) else ():
        if plain(cell(rows[n], fallen[0])) == heading:
            draft.give_row(n, roles.HEADINGS, _("the headings again"))
    for n in draft.body():
        alone = len(set(rows[n]) - {""}) == 1
        if alone and draft.row_role(n + 1) == roles.HEADINGS and not any(map(draft.outcomes.fell, rows[n])):
            draft.give_row(n, roles.PASSED, _("above the headings"))


def _tables_not_thrown(draft: Draft) -> None:
    """A later table may have expected counts where the first had real ones."""
    counting, passing = draft.counting(), False
    for n in draft.grid.judged if counting else ():
        if draft.row_role(n) == roles.HEADINGS or Says.FACE in map(says, draft.grid.rows[n][:3]):
            passing = all(says(cell(draft.grid.rows[n], column)) is Says.WORKED_OUT for column in counting)
            passing = passing and n != draft.header
        elif passing and draft.grid.row_id(n) not in draft.chosen:
            draft.rows[n] = roles.Role(roles.PASSED, labels.not_thrown())


def _mostly(texts: Sequence[str], test: Callable[[str], object]) -> bool:
    filled = Counter(text for text in texts if text)
    return 2 * sum(times for text, times in filled.items() if test(text)) >= filled.total() > 0


def _what_fell(draft: Draft, block: Sequence[int], body: Sequence[int]) -> None:
    outcomes = draft.outcomes
    texts = {column: draft.down(column, body) for column in draft.free(block)}
    for column in texts:
        if outcomes.has_sections and _mostly(texts[column], outcomes.section):
            draft.give(column, roles.SECTION, _("it heads the outcomes beside it"))
    free = draft.free(block)
    chosen = [column for column in draft.having(*_FALLEN) if column in block]
    said = {column: draft.says(column) for column in free}
    worded = [
        column
        for column in free
        if _mostly(texts[column], lambda text: outcomes.in_words(text) or outcomes.fell(text))
        and any(map(outcomes.in_words, set(texts[column])))
        and said[column] not in COUNTS
        and not (column != free[0] and all(cells.count(text) is not None for text in texts[column]))
    ]
    worded = [column for column in worded if said[column] not in NAMES] or worded[:1]
    if (not worded or outcomes.recording.kind == "dice") and _dice(draft, texts, bool(worded)):
        return
    headed = [column for column in free if said[column] is Says.FACE]
    # A score beside a column of faces in words is what the face is worth.
    headed = [
        column
        for column in headed
        if column in worded
        or not (worded and _mostly(texts[column], cells.is_count))
        or (draft.heading(column)[-1].isdigit() and _mostly(texts[column], outcomes.fell))
    ]
    if len(headed) == 1 and not worded and headed[0] + 1 in free and not any(map(outcomes.fell, texts[headed[0]])):
        headed = [headed[0] + 1] if not draft.heading(headed[0] + 1) else headed
    for column in headed:
        draft.give(column, roles.FELL, labels.by_heading())
    unheaded = draft.free(worded)
    named = any(each in NAMES for column, each in said.items() if column not in worded)
    for column in unheaded:
        why = _("it holds outcomes")
        if headed and draft.header is not None:
            draft.ask(column, (roles.PASSED, roles.FELL), why)
        own = len(unheaded) + len(chosen) > 1 and draft.heading(column) and not said[column] and not named
        draft.give(column, roles.THROWS if own else roles.FELL, why)
    if not (headed or worded or chosen):
        _numbers_that_fell(draft, {column: texts[column] for column in free})


def _dice(draft: Draft, texts: dict[int, list[str]], worded: bool) -> bool:
    free = draft.free(list(texts))
    dice = [column for column in free if draft.says(column) is Says.DIE]
    if draft.outcomes.recording.kind != "dice" or (len(dice) + len(draft.having(roles.DIE))) % 3:
        if worded:
            return False
        if dice:
            draft.hint = one_die() if len(dice) == 1 else _("A throw of dice needs three columns, one for each die.")
            for column in free:
                draft.give(column, roles.PASSED, _("not three dice"))
        return bool(dice)
    if not dice and not draft.having(roles.DIE):
        rolls = [column for column in free if draft.says(column) is Says.FACE or draft.header is None]
        dice = [column for column in rolls if _mostly(texts[column], lambda text: plain(text) in set("123456"))]
        dice = dice if len(dice) == 3 and (draft.header is not None or len(free) == 3) else []
    for column in dice:
        draft.give(column, roles.DIE, _("one of three dice"))
    draft.fit += 3 * sum(draft.says(column) is Says.DIE for column in dice)
    return bool(dice)


def one_die() -> str:
    return _("These are the faces of one die, and a throw of dice needs three.")


def _numbers_that_fell(draft: Draft, texts: dict[int, list[str]]) -> None:
    """With no heading such as "score", outcomes that are numbers look like counts and like row numbers."""
    outcomes, why = draft.outcomes, _("it holds outcomes")
    able = [
        column
        for column in texts
        if draft.says(column) not in (*COUNTS, Says.TOTAL, Says.ASIDE, Says.NUMBER)
        and (draft.says(column) not in NAMES or "→" in draft.heading(column))
    ]
    if draft.header is None:
        if len(draft.grid.columns) == 1 and able and _mostly(texts[able[0]], outcomes.fell):
            draft.give(able[0], roles.FELL, why)
        elif texts and all(_mostly(each, cells.is_count) for each in texts.values()):
            draft.hint = _("These numbers need a heading above them.")
        return
    throw = next((column for column in able if draft.says(column) is Says.THROW), None)
    fitting = [column for column in able if _mostly(texts[column], outcomes.fell)]
    if any(draft.says(column) in COUNTS for column in texts):
        if fitting:
            draft.give(fitting[-1], roles.FELL, why)
        return
    rest = [column for column in able if column != throw]
    numbers = [] if throw is None else [cells.count(text) or 0 for text in texts[throw] if cells.is_count(text)]
    listed = numbers == [1] or arithmetic.numbers_rows(numbers)
    if throw is not None and listed and rest:
        fits = all(map(outcomes.fell, filter(cells.is_count, texts[throw])))
        if not fits or all(outcomes.fell(text) for column in rest for text in texts[column] if text):
            if fits:
                draft.ask(throw, (roles.PASSED, roles.FELL), _("it may number the rows"))
            draft.give(throw, roles.PASSED, _("it numbers the rows"))
    if any(draft.says(column) is Says.THROW for column in draft.having(roles.PASSED)):
        headed = [column for column in draft.free(rest) if column in fitting]
        for column in headed:
            if len(headed) > 1 and _climbs(texts[column]):
                draft.ask(column, (roles.THROWS, roles.NAMES), _("it may hold throws"))
            else:
                draft.give(column, roles.THROWS, why)
    elif throw is not None:
        draft.give(throw, roles.FELL, why)
    elif fitting:
        heading = draft.heading(fitting[0])
        if heading and not heading.endswith("→") and len(texts) > 1 and not outcomes.has_sections:
            draft.ask(fitting[0], (roles.FELL, roles.THROWS, roles.PASSED), _("it may hold throws"))
        draft.give(fitting[0], roles.FELL, why)


def _climbs(texts: Sequence[str]) -> bool:
    """As groups' numbers do, down a list of their throws."""
    filled = [text for text in texts if text]
    return filled == sorted(filled)


def _unheaded_names(draft: Draft, block: Sequence[int], body: Sequence[int]) -> None:
    first = min((column for column in draft.having(roles.FELL, roles.DIE) if column in block), default=0)
    for column in draft.free(block):
        texts = draft.down(column, body)
        worded = _mostly(texts, lambda text: cells.number(text) is None and not cells.is_marks(text))
        few = len(set(texts)) <= min(MOST_GROUPS, max(1, len(texts) / 2)) + ("" in texts)
        if column < first and worded and few and draft.says(column) is None:
            draft.give(column, roles.NAMES, _("text before the counts"))
            return


def _says_what_fell(draft: Draft, n: int, fallen: Sequence[int]) -> bool:
    row = draft.grid.rows[n]
    if draft.row_role(n).startswith(roles.OUTCOME):
        return True
    return any(
        (text := cell(row, column)) and (draft.outcomes.fell(text) or draft.columns[column].name == roles.DIE)
        for column in fallen
    )


def _rows_without_outcomes(draft: Draft, fallen: Sequence[int]) -> None:
    """Notes, and totals under a label that is not known."""
    counting = draft.counting()
    sums, since, seen = [0.0] * len(counting), [0.0] * len(counting), 0
    for n in draft.body() if fallen else ():
        row = draft.grid.rows[n]
        texts = [cell(row, column) for column in counting]
        line = [cells.number(text) or 0 for text in texts]
        if _says_what_fell(draft, n, fallen):
            sums, since, seen = arithmetic.summed([sums, line]), arithmetic.summed([since, line]), seen + 1
        elif not any(texts) and (counting or not any(cell(row, column) for column in fallen)):
            if not any(cell(row, column) for column in draft.having(roles.NAMES)) or not _heads_group(draft, n):
                draft.give_row(n, roles.PASSED, _("nothing to count in it"))
        elif not counting and _is_footnote(draft, n):
            label = next(filter(None, row))
            if draft.outcomes.with_count(label) is None:
                draft.ask_rows([n], label, (roles.PASSED, roles.COUNTED), _("it stands apart, under the table"))
        elif counting and seen > 1 and line in (sums, since):
            label = cell(row, fallen[0])
            # A misspelt outcome can happen to equal the sum of those before it.
            if label and says(label) is not Says.WHOLE_CLASS and seen < len(draft.outcomes.labels):
                continue
            draft.give_row(n, roles.TOTAL, _("it adds up the others"))
            since = [0.0] * len(counting)


def _is_footnote(draft: Draft, n: int) -> bool:
    rows, numbers = draft.grid.rows, draft.grid.numbers
    apart = 1 < n == len(rows) - 1 and numbers[n] - numbers[n - 1] > numbers[n - 1] - numbers[n - 2]
    return apart and len(set(rows[n]) - {""}) == 1


def _heads_group(draft: Draft, n: int) -> bool:
    """A name on a row of its own, which the rows below leave out."""
    rows = draft.grid.rows
    return n + 1 < len(rows) and not any(cell(rows[n + 1], column) for column in draft.having(roles.NAMES))


def _summing_groups(draft: Draft, fallen: Sequence[int]) -> None:
    named, counting = draft.having(roles.NAMES), draft.counting()
    if len(named) != 1 or not fallen:
        return
    keys = {key: place for place, key in enumerate(draft.outcomes.labels)}
    found: dict[str, groups.Candidate] = {}
    name = ""
    for n in draft.grid.judged:
        row = draft.grid.rows[n]
        if draft.row_role(n) == roles.HEADINGS or (draft.header is not None and n < draft.header):
            continue
        name = cell(row, named[0]) or name
        if says(name) is Says.TOTAL and cell(row, fallen[0]):
            draft.give_row(n, roles.TOTAL, _("its label says so"))
        if draft.counts_row(n):
            each = found.setdefault(name, groups.Candidate(name, [], [0.0] * len(keys)))
            each.rows.append(n)
            if counting and (key := draft.outcomes.key(cell(row, fallen[0]))):
                each.counts[keys[key]] += cells.number(cell(row, counting[0])) or 0
    groups.judge(draft, list(found.values()))
