"""A lesson's version, worked out from what it asks and how it marks, so that nobody has to remember to raise it."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Real
from operator import is_
from typing import NamedTuple

from folkwidgets.lessons import builtin, lesson_list
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.work import Work
from folkwidgets.tallies.recordings import Group
from folkwidgets.words import language, languages, speaking
from folkwidgets.words.language import ENGLISH

_MARKED_BY = ("kind", "answer", "right", "within", "decimals")
_MARKED_BY_IF_FIXED = ("out_of", "also")  # As functions, these may run a simulation.


class Version(NamedTuple):
    whole: str
    stamps: Mapping[str, str]
    """For each part that asks: a hash of what gives an answer its meaning, then a dot and a hash of its prompt."""


class _Words(NamedTuple):
    prompt: str = ""
    options: str = ""


def of(lesson: Lesson) -> Version:
    # Kept on the lesson, with the parts that it is for: a notebook may change a step's list in place.
    parts, known = lesson.parts, vars(lesson).get("_version")
    if not known or len(known[0]) != len(parts) or not all(map(is_, known[0], parts)):
        known = vars(lesson)["_version"] = parts, _worked_out(lesson)
    version: Version = known[1]
    return version


def _worked_out(lesson: Lesson) -> Version:
    trial, stamps, words = _trial(lesson), {}, _untranslated(lesson)
    for part in lesson.parts:
        if part.asks:
            prompt, options = words[part.key]
            stamps[part.key] = _hash([_marking(part, trial), options]) + (f".{_hash(prompt)}" if prompt else "")
    dials = {part.key: repr(getattr(part, "dials", "")) for part in lesson.parts if not part.asks}
    return Version(_hash([stamps, dials, {each.kind: each.keys for each in lesson.recordings}]), stamps)


def _hash(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"[:6]


def _trial(lesson: Lesson) -> Work:
    """Fixed, uneven counts, which tell one answer that is a function of the throws from another."""
    work = Work(lesson, seed=1)
    keys = sorted(work.recording.keys)
    work.groups = [Group(counts=Counter({key: (n + 2) ** 2 + more for n, key in enumerate(keys)})) for more in (1, 8)]
    return work


def _marking(part: Part, trial: Work) -> list[object]:
    values = [getattr(part, name, None) for name in _MARKED_BY]
    values += [None if callable(value := getattr(part, name, None)) else value for name in _MARKED_BY_IF_FIXED]
    sort = [part.marked, part.predicts, part.own_words, part.in_notebook, len(getattr(part, "options", ()))]
    return [*sort, *(_value(value, trial) for value in values)]


def _value(value: object, trial: Work) -> object:
    if callable(value):
        try:
            return [sorted(trial.recording.keys), _value(value(trial), trial)]
        except Exception as error:  # A teacher's function need not suit throws that no class made.
            return type(error).__name__
    if isinstance(value, list | tuple):
        return [_value(each, trial) for each in value]
    # The last digits of a float may differ between a laptop and a browser.
    return f"{float(value):.9g}" if isinstance(value, Real) else value if isinstance(value, str) else None


def _words(lesson: Lesson) -> dict[str, _Words]:
    def bare(text: str) -> str:
        return "".join(str(text).replace("*", "").replace("$", "").split())

    def options(part: Part) -> str:
        given = getattr(part, "options", ())
        return "\n".join(bare(option if isinstance(option, str) else option[0]) for option in given)

    return {part.key: _Words(bare(part.prompt), options(part)) for part in lesson.parts if part.asks}


def _untranslated(lesson: Lesson) -> dict[str, _Words]:
    """Each part's words, with those of the listed lesson put into English. Ours count for nothing: a release may
    reword a question, and gives another question another key."""
    words, ours = _words(lesson), lesson.number in builtin.numbers()
    if not ours and language() == ENGLISH:
        return words
    left = {(key, name) for key in words for name in _Words._fields}
    english = {} if ours else next(_editions(lesson.number, [ENGLISH]), {})
    found = dict(words)
    for edition in _editions(lesson.number):
        for key, name in list(left):
            if key in edition and getattr(edition[key], name) == getattr(words[key], name):
                found[key] = found[key]._replace(**{name: getattr(english.get(key, _Words()), name)})
                left.remove((key, name))
        if not left:
            break
    return found


def _editions(number: str, codes: list[str] | None = None) -> Iterator[dict[str, _Words]]:
    """The listed lesson's words in each language, that in use first. A notebook's own lesson has none."""
    for code in codes or dict.fromkeys([language(), *languages()]):
        edition = None
        with speaking(code), suppress(Exception):  # It may be unlisted, or broken by an edit since it was opened.
            edition = _words(lesson_list.find(number))
        if edition is not None:
            yield edition
