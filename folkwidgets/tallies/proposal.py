"""A role for every filled row and column of a sheet, with a question wherever the counts hang on a guess."""

from collections.abc import Mapping

from folkwidgets.tallies import across, down, header, roles
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.draft import Draft
from folkwidgets.tallies.grid import Grid
from folkwidgets.tallies.headings import Says, says
from folkwidgets.tallies.outcomes import Outcomes
from folkwidgets.words import _, listed

_ONE_DIE = set("123456")


def propose(grid: Grid, outcomes: Outcomes, choices: Mapping[str, str]) -> Draft:
    draft = Draft(grid, outcomes, choices)
    draft.header = header.find(draft)
    header.mark_above(draft)
    (across if _runs_across(draft) else down).propose(draft, _blocks(draft))
    for column in grid.columns:
        draft.give(column, roles.PASSED, _("not understood"))
    if _is_one_die(draft):
        draft.hint = down.one_die()
    elif not (draft.hint or draft.counting() or draft.having(roles.FELL, roles.THROWS, roles.DIE)):
        faces = listed(list(outcomes.labels.values())[:6])
        draft.hint = _("No heading was found, such as “group”, “face” and “count”, or {faces}.", faces=faces)
    return draft


def _runs_across(draft: Draft) -> bool:
    if draft.having(roles.FELL, roles.THROWS, roles.DIE):
        return False
    if draft.header is None or not header.lists_outcomes(draft, draft.header):
        return any(role.name.startswith(roles.OUTCOME) or role.name == roles.HEADED for role in draft.columns.values())
    faces = header.outcome_columns(draft.outcomes, draft.grid.rows[draft.header])
    if any(draft.outcomes.in_words(draft.heading(column)) for column in faces) or draft.having(roles.NAMES):
        return True
    return _numbers_run_across(draft, faces)


def _numbers_run_across(draft: Draft, faces: list[int]) -> bool:
    """Numbers along the top may be the outcomes, or the groups' names."""
    outcomes, body = draft.outcomes, draft.body()
    sides = [column for column in draft.grid.columns if column not in faces]
    if any(draft.says(column) is Says.GROUP for column in sides) and Says.FACE not in map(draft.says, sides):
        return True
    why = _("the same numbers run across the top")
    for side in sorted(sides, key=lambda column: draft.says(column) is not Says.FACE):
        said = draft.says(side)
        if said is Says.THROW and all(outcomes.fell(text) for each in faces for text in draft.down(each, body) if text):
            draft.ask(side, (roles.PASSED, roles.NAMES), _("it may number the rows"))
            return draft.columns[side].name == roles.NAMES
        texts = [text for text in draft.down(side, body) if text and not says(text) and not outcomes.section(text)]
        if side in draft.columns or len(texts) < 2 or 2 * sum(map(outcomes.fell, texts)) <= len(texts):
            continue
        if said is Says.FACE and outcomes.has_sections and not all(map(outcomes.section_numbered, texts)):
            return False
        if said is Says.FACE or (side < faces[0] and not all(map(outcomes.section_numbered, texts))):
            options = (roles.FELL, roles.NAMES) if said is Says.FACE else (roles.NAMES, roles.FELL)
            draft.ask(side, options, why)
            return options[0] == roles.NAMES
    return True


def _blocks(draft: Draft) -> list[list[int]]:
    """The columns of each of the tables that stand side by side. A new one starts with the first heading again."""
    blocks: list[list[int]] = [[]]
    first = ""
    for column in draft.grid.columns:
        heading = plain(draft.heading(column))
        if heading and heading == first and len({plain(draft.heading(each)) for each in blocks[-1]}) > 1:
            blocks.append([])
        first = first or heading
        blocks[-1].append(column)
    return blocks


def _is_one_die(draft: Draft) -> bool:
    if draft.outcomes.recording.kind not in ("sticks", "dice") or draft.chosen:
        return False
    fell = draft.having(roles.FELL)
    if len(fell) == 1:
        return set(map(plain, draft.down(fell[0], draft.body()))) == _ONE_DIE
    headings = {plain(draft.heading(column)) for column in draft.grid.columns}
    return not fell and {each for each in headings if each.isdigit()} == _ONE_DIE and not draft.having(roles.THROWS)
