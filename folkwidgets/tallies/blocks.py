"""The columns that are read together, by their roles. Tables may stand side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import itemgetter

from folkwidgets.tallies import roles
from folkwidgets.tallies.roles import Role


@dataclass
class Block:
    """One of the tables that stand side by side, and what its rows carry down to those below."""

    columns: dict[int, str] = field(default_factory=dict)
    name: str = ""
    section: str = ""

    def having(self, *wanted: str) -> list[int]:
        return [column for column, role in self.columns.items() if role in wanted]

    def settle(self) -> None:
        self.names, self.sections, self.totals = map(self.having, (roles.NAMES, roles.SECTION, roles.TOTAL))
        self.fell, self.dice = self.having(roles.FELL, roles.THROWS), self.having(roles.DIE)
        self.counts = [column for column, role in self.columns.items() if roles.holds_counts(role)]
        self.first, self.width = min(self.columns), max(self.columns) + 1
        self.pick = itemgetter(*self.columns)
        self.carries = bool(self.fell or self.dice or self.sections)
        plain = all(self.columns[column].startswith(roles.OUTCOME) for column in self.counts)
        self.cell_by_cell = plain and not (self.dice or self.totals) and len(self.fell) + len(self.counts) > 1
        """Whether each cell can be read without the others of its row."""


def blocks_of(columns: Mapping[int, Role]) -> list[Block]:
    used = [(column, role.name) for column, role in sorted(columns.items()) if role.name != roles.PASSED]
    blocks = [Block()]
    for place, (column, role) in enumerate(used):
        so_far = list(blocks[-1].columns.values())
        counted, fell = any(map(roles.holds_counts, so_far)), roles.FELL in so_far
        if (
            (role == roles.NAMES and role in so_far and (counted or fell or roles.DIE in so_far))
            or (role == roles.FELL and fell and counted)
            or (role == roles.COUNT and fell and counted and any(each == roles.FELL for _at, each in used[place:]))
        ):
            blocks.append(Block())
        blocks[-1].columns[column] = role
    for block in (blocks := [each for each in blocks if each.columns]):
        block.settle()
    return blocks
