"""A table read into a pupil's own tally."""

from collections.abc import Mapping, Sequence
from functools import partial

from folkwidgets.lessons.group_names import OURS, distinct, identity
from folkwidgets.lessons.parts.importing.plan import Ask, Line, Plan, ask
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group, pooled
from folkwidgets.words import _

# Whether each keeps what was tapped in, and what an earlier table gave.
_KEEPS = {"all": (False, False), "table": (True, False), "nothing": (True, True)}


def plan(work: Work, groups: Sequence[Group], answers: Mapping[str, str]) -> Plan:
    keys, asks = work.recording.keys, []
    names = distinct([group.name for group in groups]) if len(groups) > 1 else [work.group_name(0)]
    lines = [Line(name, pooled([group], keys)) for name, group in zip(names, groups, strict=True)]
    if len(groups) > 1:
        asks.append(which := _which(work, groups, names, answers))
        if which.answer not in (None, "all"):
            lines = [lines[int(which.answer or 0)]]
    counts = pooled((Group(counts=line.counts) for line in lines), keys)

    tapped = work.tapped().total()
    read = work.own.total() - tapped
    replaced: str | None = "table"
    if (tapped or read) and all(each.answer for each in asks):
        usual = "all" if counts == work.own and tapped else "table" if read else None
        text = _("What about the counts that are here already?")
        asks.append(ask("earlier", text, _options(tapped, read), answers, usual))
        replaced = asks[-1].answer
    keep_tapped, keep_read = _KEEPS[replaced or "table"]
    after = counts.total() + tapped * keep_tapped + read * keep_read
    return Plan(partial(work.take_table, counts, keep_tapped, keep_read), lines, after, asks)


def _which(work: Work, groups: Sequence[Group], names: Sequence[str], answers: Mapping[str, str]) -> Ask:
    ours = (OURS, identity(work.group_name(0)))
    usual = next((str(n) for n, group in enumerate(groups) if identity(group.name) in ours), None)
    options = {str(n): name for n, name in enumerate(names)} | {"all": _("All of them")}
    return ask("ours", _("Which throws are your group’s?"), options, answers, usual)


def _options(tapped: int, read: int) -> dict[str, str]:
    options = {}
    if read:
        options["table"] = _("Replace the earlier table ({count})", count=read)
    if tapped and read:
        options["all"] = _("Replace it, and what was tapped in ({count})", count=tapped)
    elif tapped:
        options["all"] = _("Replace what was tapped in ({count})", count=tapped)
    return options | {"nothing": _("Add to them")}
