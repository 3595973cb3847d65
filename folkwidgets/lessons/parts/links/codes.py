"""Counts as a short text with a checksum. docs/contribute/formats.md gives the format."""

import binascii
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from folkwidgets.lessons.lesson import Lesson
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS, Recording
from folkwidgets.words import _

WISH = "counts="
"""What a link has between its # and the code."""
LONGEST = 20_000
SENDERS = range(1, 32**4)

# Crockford's base 32, which has no two signs that look alike.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_GROUP_1, _CLASS_1 = "G", "H"  # A later version takes another sign, and keeps the checksum.
_HEAD, _SENDER, _CHECK = 4, 4, 4
_NUMBER = re.compile(f"[{_SIGNS[16:]}]*[{_SIGNS[:16]}]")
_LONGEST_NUMBER = 5


@dataclass(frozen=True)
class GroupCounts:
    recording: Recording
    counts: Counter[str]
    sender: int
    """Drawn by lot, so that two groups with equal counts are still two."""
    revision: int
    """How many codes the group made before this one."""


@dataclass(frozen=True)
class ClassCounts:
    recording: Recording
    groups: Sequence[Counter[str]]


def write(lesson: Lesson, sent: GroupCounts | ClassCounts) -> str:
    about, keys = _lesson_signs(lesson.number) + _objects_sign(sent.recording), sent.recording.keys
    if isinstance(sent, GroupCounts):
        numbers = [sent.revision, *(sent.counts[key] for key in keys)]
        text = _GROUP_1 + about + _fixed(sent.sender, _SENDER) + _written(numbers)
    else:
        text = _CLASS_1 + about + _written([len(sent.groups), *(group[key] for group in sent.groups for key in keys)])
    return text + _hashed(text, _CHECK)


def fingerprint(recording: Recording, counts: Counter[str]) -> int:
    """Tells whether counts are still those of a code."""
    return binascii.crc32(f"{recording.kind} {_written(counts[key] for key in recording.keys)}".encode())


def spaced(code: str) -> list[str]:
    """In fours, to be read out."""
    return [code[start : start + 4] for start in range(0, len(code), 4)]


def read(lesson: Lesson, given: str, course: Iterable[str] = ()) -> GroupCounts | ClassCounts:
    """A code as it was typed, or a link that holds one. Anything else raises BadFile.

    `course` has the numbers of the other lessons, so that a code for one of them can be told which.
    """
    code = _signs_in(given)
    text, check = code[:-_CHECK], code[-_CHECK:]
    if len(text) <= _HEAD or _hashed(text, _CHECK) != check:
        raise BadFile(_cut() if _is_cut(lesson, code) else _mistyped())
    if text[0] not in (_GROUP_1, _CLASS_1):
        raise BadFile(_("This code was made by a newer version of Folkwidgets. Update to open it."))
    recording, numbers = _recording(lesson, text, course), _numbers(text)
    if len(numbers) != _expected(recording, text, numbers):
        raise BadFile(_mistyped())
    if max(numbers) > MOST_COUNTED:
        raise BadFile(_("This code holds a count above {most}, which is too large.", most=MOST_COUNTED))
    keys = recording.keys
    rows = (numbers[start : start + len(keys)] for start in range(1, len(numbers), len(keys)))
    groups = [+Counter(dict(zip(keys, row, strict=True))) for row in rows]
    if not any(groups):
        raise BadFile(_("This code holds no throws."))
    if text[0] == _GROUP_1:
        if (sender := _value(text[_HEAD : _HEAD + _SENDER], 32)) not in SENDERS:
            raise BadFile(_mistyped())
        return GroupCounts(recording, groups[0], sender, numbers[0])
    if len(groups) > MOST_GROUPS:
        raise BadFile(_("A class has at most {most} groups.", most=MOST_GROUPS))
    return ClassCounts(recording, groups)


def _signs_in(given: str) -> str:
    if len(given) > LONGEST:
        raise BadFile(_("This is far too long to be a link or a code for counts."))
    before, wish, after = unicodedata.normalize("NFKC", unquote(given)).partition(WISH)
    if not wish and "://" in before:
        raise BadFile(_("This link holds no counts. Its end may have been cut off."))
    # A message may have put a full stop or a bracket after a link.
    code = re.sub(r"[\W_]", "", after if wish else before).upper().translate(_LOOKALIKES)
    if strange := re.search(f"[^{_SIGNS}]", code):
        raise BadFile(_("This code is mistyped: no code has “{sign}” in it.", sign=strange[0]))
    if not code and not wish:
        raise BadFile(_("Type a group’s code first, or paste its link."))
    return code


def _mistyped() -> str:
    return _("This code is mistyped or has been changed. Check each character.")


def _cut() -> str:
    return _("Part of this link or code is missing. Check that you have all of it.")


def _is_cut(lesson: Lesson, code: str) -> bool:
    """Whether a code that fails its checksum is shorter than its start says."""
    if len(code) <= _HEAD + _CHECK:
        return True
    recording = next((each for each in lesson.recordings if _objects_sign(each) == code[3]), None)
    if not recording or code[0] not in (_GROUP_1, _CLASS_1):
        return False
    numbers = _numbers(code[:-_CHECK])
    return len(numbers) < _expected(recording, code, numbers)


def _recording(lesson: Lesson, text: str, course: Iterable[str]) -> Recording:
    if text[1:3] != _lesson_signs(lesson.number):
        for number in course:
            if text[1:3] == _lesson_signs(number):
                raise BadFile(
                    _("These counts are for lesson {number}. Open them on that lesson’s page.", number=number)
                )
        raise BadFile(_("These counts are for another lesson."))
    for recording in lesson.recordings:
        if text[3] == _objects_sign(recording):
            return recording
    raise BadFile(_("These counts are of objects that this lesson does not throw."))


def _expected(recording: Recording, text: str, numbers: Sequence[int]) -> int:
    groups = numbers[0] if numbers and text[0] == _CLASS_1 else 1
    return 1 + groups * len(recording.keys)


def _lesson_signs(number: str) -> str:
    return _hashed(number, 2)


def _objects_sign(recording: Recording) -> str:
    """The outcomes' order is in it, so that a lesson which has since been edited cannot misread a code."""
    return _hashed(" ".join([recording.kind, *recording.keys]), 1)


def _hashed(text: str, width: int) -> str:
    return _fixed(binascii.crc_hqx(text.encode(), 0xFFFF), width)


def _fixed(number: int, width: int) -> str:
    return "".join(_SIGNS[number >> 5 * place & 31] for place in reversed(range(width)))


def _written(numbers: Iterable[int]) -> str:
    """In base 16. Every digit but a number's last is taken from the upper half of the signs."""
    digits = (f"{number:X}" for number in numbers)
    return "".join("".join(_SIGNS[16 + int(digit, 16)] for digit in each[:-1]) + each[-1] for each in digits)


def _numbers(text: str) -> list[int]:
    body = text[_HEAD + _SENDER * (text[0] == _GROUP_1) :].rstrip(_SIGNS[16:])
    return [_value(each, 16) if len(each) <= _LONGEST_NUMBER else MOST_COUNTED + 1 for each in _NUMBER.findall(body)]


def _value(signs: str, base: int) -> int:
    value = 0
    for sign in signs:
        value = value * base + _SIGNS.index(sign) % base
    return value
