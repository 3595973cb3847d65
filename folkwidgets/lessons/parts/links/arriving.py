"""What a link or a code does to the work that it arrives at. Each function that changes it says what it did."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from folkwidgets.lessons.parts.links import codes
from folkwidgets.lessons.parts.links.codes import ClassCounts, GroupCounts
from folkwidgets.lessons.work import Work
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, CodeMark, Group, pooled
from folkwidgets.words import _


@dataclass(frozen=True)
class Question:
    """Asked before a link changes work that is already on the page."""

    text: str
    answers: dict[str, Callable[[], str]]
    """By the button's label. Each may raise BadFile."""


def follow(work: Work, link: str, course: Iterable[str], unreadable_kept: bool = False) -> str | Question:
    """Raises BadFile. `unreadable_kept` says that any change would overwrite work which could not be opened."""
    sent = codes.read(work.lesson, link, course)
    if work.in_room:
        raise BadFile(_("You are in a room, which has its own throws. Open this link after you have left it."))
    if isinstance(sent, ClassCounts):
        return _offer_class(work, sent, unreadable_kept)
    if work.together or _is_ours(work, sent):
        return take_group(work, sent)
    text = _("This link holds one group’s counts, for the teacher’s screen. This page is not set to be that screen.")
    return Question(text, {_("Make this the class’s screen, and add them"): partial(_become_screen, work, sent)})


def counted(work: Work, total: int) -> str:
    """In the lesson's own words: an entry may be a whole journey."""
    quota = next(filter(None, (part.quota() for part in work.lesson.parts)), None)
    return quota.counted(total) if quota else str(total)


# A group's counts, on the teacher's screen.


def _is_ours(work: Work, sent: GroupCounts) -> bool:
    made_here = work.last_code is not None and work.last_code.sender == sent.sender
    return made_here and work.own.total() > 0 and work.groups[0].code is None


def _become_screen(work: Work, sent: GroupCounts) -> str:
    if not any(group.counts.total() for group in work.groups):
        work.recording = sent.recording
    return take_group(work, sent)


def take_group(work: Work, sent: GroupCounts) -> str:
    if _is_ours(work, sent):
        return _("This code was made on this page, which already has its counts.")
    if sent.recording.kind != work.recording.kind:
        theirs, ours = sent.recording.label, work.recording.label
        raise BadFile(_("This group used “{theirs}”, but this page is set to “{ours}”.", theirs=theirs, ours=ours))
    throws = counted(work, sent.counts.total())
    place = next((n for n, group in enumerate(work.groups) if group.code and group.code.sender == sent.sender), None)
    if place is None:
        group = Group(counts=Counter(sent.counts), code=_mark(sent))
        if work.groups == [Group()]:
            work.groups, work.left_out = [group], False
        else:
            work.add_groups([group])
        work.together = True
        return _("Added as {group}: {throws}.", group=work.group_names()[-1], throws=throws)
    group, name = work.groups[place], work.group_name(place)
    if group.code == _mark(sent):
        return _("This code is already counted, as {group}.", group=name)
    if group.code and sent.revision < group.code.revision:
        raise BadFile(_("This is an old code of {group}. Their newer one stays.", group=name))
    group.counts, group.read, group.code = Counter(sent.counts), Counter(), _mark(sent)
    return _("This replaces the earlier counts of {group}: now {throws}.", group=name, throws=throws)


def _mark(sent: GroupCounts) -> CodeMark:
    return CodeMark(sent.sender, sent.revision, codes.fingerprint(sent.recording, sent.counts))


# The class's counts, on a pupil's page.


def _offer_class(work: Work, sent: ClassCounts, unreadable_kept: bool) -> str | Question:
    others = work.groups if work.together else work.groups[1:]
    thrown = [counts for group in others if (counts := +pooled([group], work.recording.keys))]
    if sent.recording.kind == work.recording.kind and thrown == _beside_own(sent, work.together):
        return _("The class’s throws in this link are already on this page.")
    take = partial(_take_class, work, sent)
    own = 0 if work.together else pooled(work.groups[:1], sent.recording.keys).total()
    replaces = any(group.name or group.counts.total() for group in others)
    other_objects = not work.together and sent.recording.kind != work.recording.kind and work.own.total()
    if not (own or replaces or other_objects or unreadable_kept):
        return take(False)
    text = [_("This link holds the class’s throws: {throws}.", throws=counted(work, _total(sent)))]
    if unreadable_kept:
        text.append(_("They would replace earlier work in this browser, which could not be opened."))
    if replaces:
        text.append(_("They would replace the groups that are on this page. Your answers stay."))
    if other_objects:
        text.append(_("The page would change to “{objects}”.", objects=sent.recording.label))
    if not own:
        return Question(" ".join(text), {_("Use the class’s throws"): partial(take, False)})
    text.append(_("Do they include your own group’s ({count})?", count=own))
    answers = {_("Yes, count ours once"): True, _("No, add ours"): False}
    return Question(" ".join(text), {label: partial(take, included) for label, included in answers.items()})


def _total(sent: ClassCounts) -> int:
    return sum(counts.total() for counts in sent.groups)


def _beside_own(sent: ClassCounts, together: bool = False) -> list[Counter[str]]:
    """A pupil's own group takes one place, so the last two of a full class share one."""
    groups = [counts for counts in sent.groups if counts]
    return groups if together or len(groups) < MOST_GROUPS else [*groups[:-2], groups[-2] + groups[-1]]


def _take_class(work: Work, sent: ClassCounts, includes_own: bool) -> str:
    groups = _beside_own(sent)
    if max(max(counts.values()) for counts in groups) > MOST_COUNTED:
        raise BadFile(_("This code holds a count above {most}, which is too large.", most=MOST_COUNTED))
    own = Group() if work.together else work.groups[0]
    named = (Group(_("Group {number}", number=n), Counter(counts)) for n, counts in enumerate(groups, start=1))
    work.groups, work.recording = [own, *named], sent.recording
    work.together, work.from_class, work.left_out = False, True, includes_own
    return _("Your class’s throws are now on this page: {throws}.", throws=counted(work, _total(sent)))
