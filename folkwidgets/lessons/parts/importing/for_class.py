"""A table read into the class's groups: which of its groups are here already, and which are new."""

from collections import Counter
from collections.abc import Mapping, Sequence

from folkwidgets.lessons.group_names import OURS, distinct, identity
from folkwidgets.lessons.parts.importing.plan import Ask, Line, Plan, ask
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import MOST_GROUPS, Group, pooled
from folkwidgets.words import _, listed

_MOST_OFFERED = 12
"""Of the groups here, in the menu of each group of the table."""
_MOST_NAMED = 8


def plan(work: Work, groups: Sequence[Group], answers: Mapping[str, str]) -> Plan:
    return _Matching(work, groups, answers).plan()


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return listed([*names[: _MOST_NAMED - 1], _("{count} others", count=len(names) - _MOST_NAMED + 1)])


class _Matching:
    """`new` is a place among the table's groups, and `old` a place among the work's."""

    def __init__(self, work: Work, groups: Sequence[Group], answers: Mapping[str, str]) -> None:
        self._work, self._answers, self._keys = work, answers, work.recording.keys
        self._old_names = work.group_names()
        self._old_counts = [pooled([group], self._keys) for group in work.groups]
        self._counts = [pooled([group], self._keys) for group in groups]
        # Every pupil's own download says "Our group", so that names nobody.
        self._says_ours = [identity(group.name) == OURS for group in groups]
        self._labels = distinct([group.name for group in groups])
        self._names = [
            label if group.name and not ours else ""
            for group, label, ours in zip(groups, self._labels, self._says_ours, strict=True)
        ]
        self._goes: dict[int, int] = {}
        self._by_counts: dict[int, int] = {}
        self._removed: list[int] = []
        self._asks: list[Ask] = []
        self._table = max(group.table for group in work.groups) + 1

    def plan(self) -> Plan:
        self._match_names()
        self._match_counts([old for old in self._free() if not self._work.groups[old].table])
        self._ask_if_ours_is_inside()
        asked_about = self._match_earlier_table()
        # One sheet may bring several earlier tables together.
        self._match_counts([old for old in self._free() if self._goes and old not in asked_about])
        self._ask_for_ours()
        menus = self._follow_menus()

        goes, work = self._goes, self._work
        lines = [
            Line(self._old_names[goes[new]] if new in goes and not name else name, counts, menus[new], new in goes)
            for new, (name, counts) in enumerate(zip(self._names, self._counts, strict=True))
        ]
        lost = sum(self._old_counts[old].total() for old in goes.values())
        lost += sum(self._old_counts[old].total() - self._tapped(old) for old in self._removed)
        after = work.pooled.total() - lost + sum(counts.total() for counts in self._counts)
        made = Plan(self._carry_out, lines, after, self._asks, self._losses())
        gone = [old for old in self._emptied() if old or work.together]
        if len(work.groups) + len(self._unmatched()) - len(gone) > MOST_GROUPS:
            made.problem = _("A class has at most {most} groups.", most=MOST_GROUPS)
        return made

    def _unmatched(self) -> list[int]:
        return [new for new in range(len(self._counts)) if new not in self._goes]

    def _free(self) -> list[int]:
        taken = set(self._goes.values())
        return [old for old in range(len(self._old_counts)) if old not in taken]

    def _tapped(self, old: int) -> int:
        return self._work.groups[old].tapped(self._keys).total()

    def _match_names(self) -> None:
        known = {identity(name): old for old, name in enumerate(self._old_names)}
        self._goes = {new: known[identity(name)] for new, name in enumerate(self._names) if identity(name) in known}

    def _match_counts(self, olds: Sequence[int]) -> None:
        """A group is known by its counts, whatever the table calls it."""
        for old in olds:
            same = [new for new in self._unmatched() if self._counts[new] == self._old_counts[old]]
            if len(same) == 1 and self._old_counts[old].total():
                self._goes[same[0]] = self._by_counts[same[0]] = old

    def _ask_if_ours_is_inside(self) -> None:
        """One nameless row of counts may be the whole class's totals, copied from the board."""
        ours = self._old_counts[0]
        if self._work.together or self._goes or self._names != [""] or self._says_ours[0]:
            return
        if ours.total() and self._counts[0] >= ours and self._counts[0].total() >= 2 * ours.total():
            text = _("Do these counts include your own group’s ({count})?", count=ours.total())
            options = {"yes": _("Yes, count ours once"), "no": _("No, add ours")}
            self._asks.append(ask("inside", text, options, self._answers, None))
            if self._asks[-1].answer == "yes":
                self._counts[0].subtract(ours)

    def _alike(self, new: int, old: int) -> bool:
        """The same but for one corrected count."""
        ours, theirs = self._counts[new], self._work.groups[old].read
        differing = sum(ours[key] != theirs[key] for key in self._keys)
        return not differing or (differing == 1 and any(ours[key] == theirs[key] > 0 for key in self._keys))

    def _match_earlier_table(self) -> list[int]:
        """A corrected table may have lost a group, renamed one, or have no names. Gives the groups asked about."""
        groups, unmatched = self._work.groups, self._unmatched()
        free = [old for old in self._free() if groups[old].table and self._old_counts[old].total() > self._tapped(old)]
        named = Counter(groups[old].table for old in self._goes.values() if groups[old].table)
        alike = Counter(groups[old].table for old in free if any(self._alike(new, old) for new in unmatched))
        nameless = [new for new in unmatched if not self._names[new]]
        whole = sum(self._counts, Counter[str]())
        alike.update(groups[old].table for old in free if len(unmatched) > 1 and self._old_counts[old] == whole)
        if named or alike:
            ((table, _count),) = (named + named + alike).most_common(1)
        elif nameless and free:
            table = max(groups[old].table for old in free)
        else:
            return []
        rest = [old for old in free if groups[old].table == table]
        if named[table]:
            self._table = table
        if not rest:
            return []

        recognised = named[table] + (alike[table] if named[table] or nameless else 0)
        usual = "replace" if 2 * recognised > named[table] + len(rest) else None if unmatched else "keep"
        options = {"replace": _("This table replaces it"), "keep": _("Keep both")}
        text = _("An earlier table gave {groups}.", groups=_some([self._old_names[old] for old in rest]))
        self._asks.append(ask("earlier", text, options, self._answers, usual))
        if self._asks[-1].answer != "replace":
            return rest
        self._table = table
        for new in unmatched:
            if (old := next((old for old in rest if self._alike(new, old)), None)) is not None:
                self._goes[new] = old
                rest.remove(old)
        for new in nameless:
            if new not in self._goes and rest:
                self._goes[new] = rest.pop(0)
        self._removed = rest
        return rest

    def _ask_for_ours(self) -> None:
        """A class's sheet usually includes the group that reads it."""
        work, unmatched = self._work, self._unmatched()
        if work.together or 0 not in self._free() or 0 in self._removed:
            return
        called_ours = [new for new in unmatched if self._says_ours[new]]
        if not self._old_counts[0].total():
            self._goes |= dict.fromkeys(called_ours[:1], 0)
        elif called_ours or (unmatched and len(self._counts) > 1 and all(each.answer for each in self._asks)):
            options = {str(new): self._labels[new] for new in unmatched} | {"none": _("None of them")}
            text = _("Which is your own group? It must not count twice.")
            self._asks.append(ask("ours", text, options, self._answers, None))
            if (answer := self._asks[-1].answer) and answer != "none":
                self._goes[int(answer)] = 0

    def _follow_menus(self) -> list[Ask]:
        """Any group of the table may be sent elsewhere. The last word on a group here is the menu's."""
        usual = dict(self._goes)
        others = [old for old in self._free() if self._old_counts[old].total() or not (old or self._work.together)]
        offered = [
            {"new": _("New group")}
            | {str(old): self._replaces(old) for old in ([usual[new]] if new in usual else []) + others[:_MOST_OFFERED]}
            for new in range(len(self._counts))
        ]
        for new, options in enumerate(offered):
            if (answer := self._answers.get(f"goes {new}", "")) in options:
                self._goes = {each: old for each, old in self._goes.items() if each != new and str(old) != answer}
                if answer != "new":
                    self._goes[new] = int(answer)
        self._removed = [old for old in self._removed if old not in self._goes.values()]
        return [
            Ask(
                f"goes {new}",
                _("Where {group} goes", group=self._labels[new]),
                options,
                str(self._goes.get(new, "new")),
            )
            for new, options in enumerate(offered)
        ]

    def _replaces(self, old: int) -> str:
        name, count = self._old_names[old], self._old_counts[old].total()
        return _("Replaces {group} ({count})", group=name, count=count) if count else _("Fills {group}", group=name)

    def _losses(self) -> list[str]:
        names, goes = self._old_names, self._goes
        changed = [old for new, old in goes.items() if self._old_counts[old] != self._counts[new]]
        tapped = [f"{names[old]} ({self._tapped(old)})" for old in changed if self._tapped(old)]
        read = [names[old] for old in changed if self._old_counts[old].total() > self._tapped(old)]
        removed = [names[old] for old in self._removed]
        # Two groups can throw the same counts by chance, so this guess is never made in silence.
        same = [names[old] for new, old in self._by_counts.items() if goes.get(new) == old]
        return [
            *([_("Already here with the same counts, so counted once: {groups}.", groups=_some(same))] if same else []),
            *([_("This replaces what was tapped in for {groups}.", groups=_some(tapped))] if tapped else []),
            *([_("This replaces the earlier counts of {groups}.", groups=_some(read))] if read else []),
            *([_("This removes the earlier counts of {groups}.", groups=_some(removed))] if removed else []),
        ]

    def _emptied(self) -> list[int]:
        """The groups that would be left with nothing, and the blank one that a class's screen starts with."""
        groups = self._work.groups
        emptied = [
            old
            for old in self._removed
            if groups[old].counts.total() == self._old_counts[old].total() and not self._tapped(old)
        ]
        blank = len(groups) == 1 and not groups[0].name and not groups[0].counts.total()
        return [0] if blank and self._work.together and not self._goes else emptied

    def _carry_out(self) -> None:
        work, emptied = self._work, self._emptied()
        for old in self._removed:
            work.groups[old].take(Counter(), self._keys, keep_tapped=True)
            work.groups[old].table = 0
        added = []
        for new, (name, counts) in enumerate(zip(self._names, self._counts, strict=True)):
            if (place := self._goes.get(new)) is None:
                added.append(group := Group())
            else:
                group = work.groups[place]
            if name and (place is None or identity(name) != identity(self._old_names[place])):
                group.name = name
            group.take(counts, self._keys)
            group.table = self._table
        # A number that the table uses stays with the group that was here first.
        for old, group in enumerate(work.groups):
            if not group.name and any(identity(each.name) == identity(self._old_names[old]) for each in added):
                group.name = self._old_names[old]
        if emptied == [0] and work.together and len(work.groups) == 1:
            work.groups = added
        else:
            work.remove_groups(emptied)
            work.groups += added
