"""Roles for a table with a column for each outcome."""

from collections.abc import Sequence
from difflib import get_close_matches

from folkwidgets.tallies import arithmetic, cells, groups, header, labels, roles
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import cell
from folkwidgets.tallies.headings import COUNTS, Says, says, second_to
from folkwidgets.words import _


def propose(draft: Draft, blocks: Sequence[Sequence[int]]) -> None:
    top = () if draft.header is None else draft.grid.rows[draft.header]
    faces = header.outcome_columns(draft.outcomes, top)
    varies = _later_headings(draft, faces)
    labels.mark_rows(draft, [column for column in draft.grid.columns if column not in faces][:3])
    for block in blocks:
        _outcomes(draft, [column for column in faces if column in block], varies)
    counting, rows = draft.counting(), draft.grid.rows
    _rows_without_counts(draft, counting)
    body = draft.body()
    labels.pass_over_columns(draft, body)
    for block in blocks:
        _sections(draft, block, body)
        if not labels.name_groups(draft, block):
            _unheaded_names(draft, block, body)
        for column in draft.free(block):
            _other(draft, column, [each for each in counting if each in block], body)
    weight = 3 if any(draft.outcomes.in_words(top[column]) for column in faces) else 1
    draft.fit = weight * len(faces) * max(1, len(body))

    named = next(iter(draft.having(roles.NAMES)), None)
    second = second_to(draft.down(named, body)) if named is not None else set()
    for n in body if second else ():
        if says(cell(rows[n], named)) in second:
            draft.give_row(n, roles.PASSED, _("the counts are given as well"))
    if not draft.having(roles.SECTION) and not varies:
        _repeated_names(draft, named)
        numbers = {n: [cells.number(cell(rows[n], column)) or 0 for column in counting] for n in draft.body()}
        groups.judge(draft, [groups.Candidate(cell(rows[n], named), [n], line) for n, line in numbers.items()])


def _repeated_names(draft: Draft, named: int | None) -> None:
    """A group's second row may be more throws, or a correction of its first."""
    names = {n: " ".join(cell(draft.grid.rows[n], named).casefold().split()) for n in draft.body()}
    last = {name: n for n, name in names.items()}
    earlier = [n for n, name in names.items() if name and last[name] != n and says(name) is not Says.WHOLE_CLASS]
    # Beyond the judged rows, the answer could not be applied to every row. So long a table is a log of throws.
    if earlier and len(draft.grid.judged) == len(draft.grid.rows):
        why = _("a later row has the same name; the answer holds for every such row")
        draft.ask_rows(earlier, cell(draft.grid.rows[earlier[0]], named), (roles.COUNTED, roles.PASSED), why)


def _later_headings(draft: Draft, faces: Sequence[int]) -> bool:
    """Marks them, and says whether they name other outcomes than the first did."""
    if draft.header is None:
        return False
    outcomes, rows, varies = draft.outcomes, draft.grid.rows, False
    top = rows[draft.header]
    for n in draft.grid.judged:
        if n <= draft.header:
            continue
        if header.section_of(outcomes, rows[n]):
            draft.give_row(n, roles.SECTION, _("it heads the outcomes below"))
        texts = [text for column in faces if (text := cell(rows[n], column))]
        repeated = rows[n] == top and not all(map(cells.is_count, filter(None, top)))
        worded = any(outcomes.in_words(text) and not cells.is_marks(text) for text in texts)
        if repeated or (worded and all(outcomes.heading(text) or says(text) for text in texts)):
            draft.give_row(n, roles.HEADINGS, _("the headings again"))
        if draft.row_role(n) == roles.HEADINGS:
            varies |= any(outcomes.heading(cell(rows[n], each)) != outcomes.heading(top[each]) for each in faces)
    return varies


def _outcomes(draft: Draft, faces: Sequence[int], varies: bool) -> None:
    outcomes, section, seen = draft.outcomes, "", set()
    above = draft.grid.rows[draft.header - 1] if draft.header else ()
    side_by_side = len(set(map(outcomes.section, above)) - {""}) > 1
    for column in faces:
        section = (side_by_side and outcomes.section(cell(above, column))) or section
        key = outcomes.heading(draft.heading(column), section)
        if (name := (section, plain(draft.heading(column)))) in seen and key and name[1]:
            draft.ask(column, (roles.OUTCOME + key, roles.PASSED), _("two columns have this heading"))
        seen.add(name)
        draft.give(column, roles.OUTCOME + key if key and not varies else roles.HEADED, labels.by_heading())


def _rows_without_counts(draft: Draft, counting: Sequence[int]) -> None:
    for n in draft.body():
        row = draft.grid.rows[n]
        texts = [text for column in counting if (text := cell(row, column))]
        merged = len(row) > 2 and len(set(row)) == 1 and cells.number(row[0]) is None
        if counting and (merged or not texts):
            draft.give_row(n, roles.PASSED, _("nothing to count in it"))
        elif texts and all(text.endswith("%") for text in texts):
            draft.give_row(n, roles.PASSED, labels.not_thrown())


def _sections(draft: Draft, block: Sequence[int], body: Sequence[int]) -> None:
    if not draft.having(roles.HEADED) or not draft.outcomes.has_sections:
        return
    for column in draft.free(block):
        texts = draft.down(column, body)
        numbered = draft.says(column) is not Says.GROUP and all(map(draft.outcomes.section_numbered, texts))
        if numbered or any(map(draft.outcomes.section, texts)):
            draft.give(column, roles.SECTION, _("it heads the outcomes beside it"))


def _unheaded_names(draft: Draft, block: Sequence[int], body: Sequence[int]) -> None:
    first = min((column for column in draft.counting() if column in block), default=0)
    for column in draft.free(block):
        texts = [text for text in draft.down(column, body) if text]
        worded = any(cells.number(text) is None for text in texts) or any(says(text) in COUNTS for text in texts)
        if column < first and worded and draft.says(column) is not Says.ASIDE:
            draft.give(column, roles.NAMES, _("text before the counts"))
            return


def _other(draft: Draft, column: int, counting: Sequence[int], body: Sequence[int]) -> None:
    texts, said, rows = draft.down(column, body), draft.says(column), draft.grid.rows
    if not any(map(cells.is_count, texts)):
        draft.give(column, roles.PASSED, _("nothing to count in it"))
        return
    numbers = [cells.number(text) or 0 for text in texts]
    sums = [sum(cells.number(cell(rows[n], each)) or 0 for each in counting) for n in body]
    labelled = draft.outcomes.labels
    given = {draft.columns[each].name for each in counting}
    missing = [] if roles.HEADED in given else [key for key in labelled if roles.OUTCOME + key not in given]
    heading = plain(draft.heading(column))
    known = {plain(label): key for key, label in labelled.items()}
    near = get_close_matches(heading, known, 1, 0.65) or [
        each for each in heading.split() if each[1:] and each in known
    ]
    if said is Says.TOTAL:
        draft.give(column, roles.TOTAL, labels.by_heading())
    elif numbers == sums and not near and (len(body) > 1 or not missing or said):
        draft.give(column, roles.TOTAL, _("it adds up the others"))
    elif arithmetic.runs_on(numbers, sums):
        draft.give(column, roles.PASSED, _("a running total"))
    elif column < min(counting, default=0) and not near and (arithmetic.numbers_rows(numbers) or not heading):
        draft.give(column, roles.PASSED, _("it numbers the rows"))
    elif said or (heading and not missing and not near and not heading.isdigit()):
        draft.give(column, roles.PASSED, _("its heading is not an outcome"))
    else:
        keys = dict.fromkeys([*(known[each] for each in near), *missing[:5]])
        draft.ask(column, (roles.PASSED, *(roles.OUTCOME + key for key in keys)), _("its heading is not an outcome"))
