"""One of our lessons, written out as a file to edit, in the language in use.

It is written from the lesson's values and not from its source, so it has public names only. A function or a picture
cannot be written out, and is taken from `parts_of`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, fields
from fractions import Fraction
from typing import Any

from folkwidgets import lessons
from folkwidgets.lessons import source_text
from folkwidgets.lessons.lesson import Lesson
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.source_text import Brackets, Code, Item, Text
from folkwidgets.lessons.work import Work
from folkwidgets.words import _

_UNNAMED = ("key", "prompt", "label")
"""The arguments that are clear without their names."""


class _CannotWriteError(Exception):
    pass


def source(lesson: Lesson, name: str) -> str:
    writer = _Writer(lesson)
    body = source_text.lines(Item(writer.call(lesson, {"number": name}), "lesson = "))
    about = _(
        "A copy of lesson {number}, to edit. Save this file, then reload the page. Text goes between quotation marks. "
        "The first word of each part is its key, which names pupils’ answers: keep it.",
        number=lesson.number,
    )
    borrowed = _("The pictures, and whatever is worked out from the class’s throws, come from the original.")
    usual = {"replace": "from dataclasses import replace", "Fraction": "from fractions import Fraction"}
    ours = [Item(each) for each in sorted(writer.names - set(usual))]
    imported = f"from folkwidgets.lessons import {', '.join(str(each.code) for each in ours)}"
    blocks = [
        source_text.lines(Item("pass", comment=about))[:-1],
        [line for each, line in usual.items() if each in writer.names],
        [imported]
        if len(imported) <= source_text.WIDTH
        else source_text.lines(Item(Brackets("(", ours, ")"), "from folkwidgets.lessons import ")),
        source_text.lines(Item(f'original = parts_of("{lesson.number}")', comment=borrowed))
        if "parts_of" in writer.names
        else [],
        body,
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


class _Writer:
    def __init__(self, lesson: Lesson) -> None:
        self.names: set[str] = set()
        """Those to import."""
        self._example = Work.example(lesson)

    def code(self, value: Any) -> Code:
        if isinstance(value, str):
            return Text(value)
        if isinstance(value, Fraction) and value.denominator > 1:
            self.names.add("Fraction")
            return f"Fraction({value.numerator}, {value.denominator})"
        if value is None or isinstance(value, int | float | Fraction):
            return str(value)
        if isinstance(value, Mapping):
            keys = (f"{source_text.on_one_line(self.code(key))}: " for key in value)
            return Brackets("{", list(map(Item, map(self.code, value.values()), keys)), "}")
        if isinstance(value, list | tuple):
            opening, closing = "[]" if isinstance(value, list) else "()"
            return Brackets(opening, [Item(self.code(each)) for each in value], closing)
        if type(value).__name__ in lessons.__all__ and getattr(lessons, type(value).__name__) is type(value):
            return self.call(value, {})
        if isinstance(value, Part):
            self.names.add("replace")
            return Brackets("replace(", [Item(self._original(value)), Item(Text(value.prompt), "prompt=")], ")")
        raise _CannotWriteError

    def call(self, value: Any, instead: Mapping[str, object]) -> Code:
        self.names.add(type(value).__name__)
        return Brackets(f"{type(value).__name__}(", list(self._arguments(value, instead)), ")")

    def _arguments(self, value: Any, instead: Mapping[str, object]) -> Iterator[Item]:
        named = False
        for field in sorted(fields(value), key=lambda field: field.name == "steps"):
            given = instead.get(field.name, getattr(value, field.name))
            if not field.init or _is_default(field, given):
                named = True
                continue
            named = named or bool(field.kw_only) or field.name not in _UNNAMED
            lead = f"{field.name}=" if named else ""
            try:
                yield Item(self.code(given), lead)
            except _CannotWriteError:
                yield self._borrowed(value, field.name, lead)

    def _borrowed(self, part: Part, name: str, lead: str) -> Item:
        given, code = getattr(part, name), f"{self._original(part)}.{name}"
        if name == "options":  # Only what is said of an option may be a function, so its label stays open to edit.
            options = (
                [Item(Text(label)), Item(f"{code}[{n}][1]" if callable(said) else Text(said))]
                for n, (label, said) in enumerate(given)
            )
            return Item(Brackets("[", [Item(Brackets("(", each, ")")) for each in options], "]"), lead)
        if name in ("hint", "working", "outcome", "model"):
            shown = _("With made-up throws: “{text}” You may put your own text here.", text=given(self._example))
            return Item(code, lead, shown)
        return Item(code, lead)

    def _original(self, part: Part) -> str:
        self.names.add("parts_of")
        return f'original["{part.key}"]'


def _is_default(field: "Field[Any]", given: object) -> bool:
    if field.default_factory is not MISSING:
        return bool(given == field.default_factory())
    return field.default is not MISSING and given == field.default
