"""Roles for the columns of numbers that stand beside a column of what fell."""

import re
from collections import Counter
from collections.abc import Sequence

from folkwidgets.tallies import arithmetic, cells, labels, roles
from folkwidgets.tallies.draft import Draft, quoted
from folkwidgets.tallies.grid import column_id
from folkwidgets.tallies.headings import COUNTS, NAMES, Says, second_to
from folkwidgets.tallies.outcomes import names_any_face
from folkwidgets.words import _


def propose(draft: Draft, block: Sequence[int], body: Sequence[int]) -> None:
    fallen = [column for column in draft.having(roles.FELL, roles.THROWS, roles.DIE) if column in block]
    if not fallen:
        return
    texts = {column: draft.down(column, body) for column in block}
    numbers = {column: [cells.number(text) or 0 for text in texts[column]] for column in block}
    names = [column for column in draft.having(roles.NAMES, roles.SECTION) if column in block]
    lines = zip(*map(_carried, (texts[column] for column in names)), *(texts[each] for each in fallen), strict=True)
    # A list of throws repeats its outcomes, where a table of counts has each once for a group, or under a heading.
    tables = 1 + sum(role.name == roles.SECTION or role.name == roles.HEADINGS for role in draft.rows.values())
    repeats = max(Counter(lines).values(), default=0)
    once_each = repeats <= max(1, tables - (draft.header is not None)) and draft.columns[fallen[0]].name == roles.FELL

    for column in draft.free(block):
        _not_counts(draft, column, texts[column], fallen, numbers, once_each)
    _headed(draft, block, texts)
    counted = [column for column in draft.counting() if column in block]
    headed = any(draft.columns[column].name != roles.GROUP for column in counted)
    free = draft.free(block)
    summing = [column for column in free if draft.says(column) in (Says.TOTAL, Says.WHOLE_CLASS)]
    unknown = [column for column in free if column not in summing]
    _products(draft, sorted([*counted, *unknown]), numbers[fallen[0]], numbers)
    _worked_out(draft, sorted([*counted, *draft.free(unknown)]), numbers)
    unknown = draft.free(unknown)
    for column in unknown:
        why, filled = _("it holds counts"), [text for text in texts[column] if text]
        heading, said = draft.heading(column), draft.says(column)
        if arithmetic.numbers_rows(numbers[column]) and (len(body) > 3 or len(unknown) == 1):
            draft.ask(
                column, (roles.GROUP if len(unknown) > 1 else roles.COUNT, roles.PASSED), _("it may number the rows")
            )
        elif 2 * sum(cells.count(text) is not None for text in filled) < len(filled) or names_any_face(heading):
            draft.ask(column, (roles.PASSED, roles.GROUP), _("it may hold counts"))
        elif headed and names:
            draft.ask(column, (roles.PASSED, roles.COUNT), _("the counts are given as well"))
        elif headed:
            draft.ask(column, (roles.PASSED, roles.GROUP), _("the counts are given as well"))
        elif _left_out_of_total(draft, column, unknown):
            draft.ask(column, (roles.PASSED, roles.GROUP), _("the total leaves it out"))
        elif draft.outcomes.section(heading) or (once_each and len(unknown) == 1 and (said or not heading)):
            draft.give(column, roles.COUNT, why)
        elif once_each and not draft.having(roles.NAMES) and column > fallen[0]:
            if _unlike_groups(draft, column, unknown, numbers):
                draft.ask(column, (roles.GROUP, roles.PASSED), _("it is unlike the groups beside it"))
            draft.give(column, roles.GROUP, why)
        else:
            naming = () if names else (roles.NAMES,)
            first = (roles.COUNT, roles.PASSED) if once_each else (roles.PASSED, roles.COUNT)
            thrown = (roles.THROWS,) if all(map(draft.outcomes.fell, filled)) else ()
            draft.ask(column, (*first, *thrown, *naming), _("it may hold counts"))
    for column in summing:
        if any(each in block for each in draft.counting()):
            draft.give(column, roles.TOTAL, labels.by_heading())
        elif once_each:
            draft.give(column, roles.COUNT, _("it holds counts"))
        else:
            draft.ask(column, (roles.PASSED, roles.COUNT), _("it may hold counts"))
    if once_each and not any(each in block for each in draft.counting()):
        for column in draft.having(roles.PASSED):
            shares = any(cells.count(text) is None and cells.number(text) for text in texts.get(column, ()))
            worked_out = draft.says(column) is Says.WORKED_OUT and any(numbers.get(column, ()))
            if column_id(column) in draft.chosen:
                continue
            if worked_out or (shares and not draft.says(column)):
                heading = quoted(draft.heading(column))
                draft.hint = _("“{cell}” is not a column of counts. Add one, headed “count”.", cell=heading)
            elif column in block and draft.says(column) in COUNTS and not any(texts[column]):
                draft.columns[column] = roles.Role(roles.COUNT, labels.by_heading())


def _unlike_groups(draft: Draft, column: int, columns: Sequence[int], numbers: dict[int, list[float]]) -> bool:
    """By its heading, as "Mass" beside "Group 1" and "Group 2", or by a sum far from all of theirs."""
    others = [each for each in columns if each != column]
    if len(others) < 2 or draft.heading(column).startswith("'"):
        return False
    shape, *shapes = (re.sub(r"\d+", "#", cells.plain(draft.heading(each))) for each in (column, *others))
    if (not shape and all(shapes)) or ("#" not in shape and 2 * sum("#" in each for each in shapes) > len(columns)):
        return True
    own, *sums = (sum(numbers[each]) for each in (column, *others))
    return "#" not in shape and 0 < max(sums) <= 1.25 * min(sums) and not min(sums) / 2 <= own <= 2 * max(sums)


def _left_out_of_total(draft: Draft, column: int, others: Sequence[int]) -> bool:
    totals = [n for n in draft.grid.judged if draft.row_role(n) == roles.TOTAL]
    return not any(draft.down(column, totals)) and any(any(draft.down(each, totals)) for each in others)


def _products(draft: Draft, columns: Sequence[int], scores: list[float], numbers: dict[int, list[float]]) -> None:
    """The column that a mean is worked out from, often headed "fx"."""
    if sum(map(bool, scores)) < 2:
        return
    for place, column in enumerate(columns):
        before = [numbers[each] for each in columns[:place]]
        for counts in (
            [before[-1], arithmetic.summed(before), arithmetic.summed(before[:-1] or before)] if before else ()
        ):
            if counts != numbers[column] == [score * count for score, count in zip(scores, counts, strict=True)]:
                why = _("it multiplies each outcome by its count")
                if sum(map(bool, counts)) < 3:
                    draft.ask(column, (roles.GROUP, roles.PASSED), why)
                draft.give(column, roles.PASSED, why)


def _carried(texts: Sequence[str]) -> list[str]:
    above = ""
    return [above := text or above for text in texts]


def _not_counts(
    draft: Draft, column: int, texts: list[str], fallen: Sequence[int], numbers: dict[int, list[float]], once_each: bool
) -> None:
    said, line = draft.says(column), numbers[column]
    scores = arithmetic.summed([numbers[each] for each in fallen])
    ordinal = sorted(line) in (list(range(len(line))), list(range(1, len(line) + 1))) and not draft.heading(column)
    rising = arithmetic.numbers_rows(line)
    if said in COUNTS:
        return
    if said in (Says.ASIDE, Says.FACE, *NAMES) or not any(
        cells.is_count(text) or cells.is_marks(text) for text in texts
    ):
        if any(map(cells.number, texts)) and said is None and not any(text.endswith("%") for text in texts):
            draft.give(column, roles.PASSED, _("not whole numbers"))
        elif said is None and once_each and len(texts) > 1 and all(texts) and len(numbers) == 2 and column > fallen[0]:
            # Passed over, it would leave one throw of each outcome.
            draft.ask(column, (roles.PASSED, roles.COUNT), _("it may hold counts"))
        draft.give(column, roles.PASSED, _("nothing to count in it"))
    elif (column < fallen[0] and (ordinal or rising or said is Says.THROW)) or (rising and not once_each):
        draft.give(column, roles.PASSED, _("it numbers the rows"))
    elif len(fallen) > 1 and line == scores:
        draft.give(column, roles.PASSED, _("the sum of what fell"))
    elif arithmetic.runs_on(line, scores):
        draft.give(column, roles.PASSED, _("a running total"))
    elif said is Says.NUMBER and column < fallen[0] and len(line) == 1:
        draft.ask(column, (roles.PASSED, roles.COUNT), _("it may number the rows"))
    elif said is Says.NUMBER and once_each and not rising:
        draft.give(column, roles.COUNT, labels.by_heading())


def _headed(draft: Draft, block: Sequence[int], texts: dict[int, list[str]]) -> None:
    free = [column for column in draft.free(block) if draft.says(column) in COUNTS]
    counting = [column for column in draft.counting() if column in block]
    second = second_to(draft.heading(column) for column in [*free, *counting])
    for column in free:
        filled = [text for text in texts[column] if text]
        ones = all(re.fullmatch("[1 ]+", text) for text in filled) and any("11" in text for text in filled)
        if draft.says(column) in second:
            draft.give(column, roles.PASSED, _("the counts are given as well"))
        elif any(each in block for each in draft.counting()):
            draft.ask(column, (roles.PASSED, roles.COUNT), _("the counts are given as well"))
        elif ones and draft.says(column) is Says.TALLY:
            draft.ask(column, (roles.MARKS, roles.COUNT), _("the ones may be strokes"))
        elif filled and all(map(cells.is_marks, filled)):
            if any(map(cells.may_be_crossed, filled)):
                draft.ask(column, (roles.MARKS, roles.FIVES), _("four strokes together may stand for five"))
            draft.give(column, roles.MARKS, labels.by_heading())
        else:
            draft.give(column, roles.COUNT, labels.by_heading())


def _worked_out(draft: Draft, columns: Sequence[int], numbers: dict[int, list[float]]) -> None:
    if any(draft.outcomes.section(draft.heading(column)) for column in columns):
        return
    for n, finding in arithmetic.findings([numbers[column] for column in columns]):
        column = columns[n]
        beside_counts = finding.role == roles.PASSED and bool(draft.having(roles.COUNT))
        if beside_counts or (finding.sure and not any(char.isdigit() for char in draft.heading(column))):
            draft.give(column, finding.role, finding.why)
        elif not draft.heading(column).startswith("'"):
            draft.ask(column, (roles.GROUP, finding.role), finding.why)
