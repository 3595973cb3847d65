"""A language's translations: every gettext .po file in its folders, read as it is, with nothing to compile."""

import re
from collections.abc import Callable, Iterator
from gettext import c2py
from pathlib import Path

from folkwidgets.listing import visible_in

LOCALE = Path(__file__).with_name("locale")

# A message's context ("" for most) and its English text.
Key = tuple[str, str]

# Babel would take ten times as long, in every page's kernel. The tests check that it reads the same.
_ENTRY = re.compile(
    r'\n(#,.*fuzzy.*\n(?:#[^~].*\n)*)?(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(?:msgid_plural ".*"\n)?'
    r'msgstr(?:\[0\])? "(.*(?:\nmsgstr\[.*)*)"'
)
_NEXT_FORM = re.compile(r'"\nmsgstr\[\d+\] "')
_ESCAPE = re.compile(r"\\(.)")
_PLURAL_RULE = re.compile(r"^Plural-Forms:.*\bplural=([^;\n]+)", re.MULTILINE)
_OWN_FIELD = re.compile(r"^X-([\w-]+): *(.*\S)", re.MULTILINE)


class Catalogue:
    """What is missing, empty or marked fuzzy stays in English."""

    def __init__(self, *folders: Path) -> None:
        self.forms: dict[Key, list[str]] = {}
        self.fields: dict[str, str] = {}
        """The headers' own fields, such as "Fallback" for X-Fallback."""
        self.plural: Callable[[int], int] = lambda n: int(n != 1)
        for file in (file for folder in folders for file in visible_in(folder, "*.po")):
            for key, forms in _entries(file.read_text(encoding="utf-8-sig")):
                if key[1]:
                    self.forms[key] = forms
                    continue
                self.fields.update(_OWN_FIELD.findall(forms[0]))
                if rule := _PLURAL_RULE.search(forms[0]):
                    self.plural = c2py(rule[1])

    def translate(self, message: str, context: str = "") -> str:
        forms = self.forms.get((context, message))
        return forms[0] if forms else message

    def translate_plural(self, one: str, several: str, n: int, context: str = "") -> str:
        forms, form = self.forms.get((context, one), []), self.plural(abs(n))
        if form < len(forms):
            return forms[form]
        return one if abs(n) == 1 else several


def _entries(text: str) -> Iterator[tuple[Key, list[str]]]:
    unwrapped = "\n".join(["", *map(str.strip, text.split("\n"))]).replace('"\n"', "")
    for fuzzy, context, message, translation in _ENTRY.findall(unwrapped):
        forms = _NEXT_FORM.split(translation) if "\n" in translation else [translation]
        if "\\" in context or "\\" in message or "\\" in translation:
            context, message, *forms = map(_unescaped, (context, message, *forms))
        # Editors mark a new file's header as fuzzy, and its plural rule still holds.
        if all(forms) and not (fuzzy and message):
            yield (context, message), forms


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: {"n": "\n", "t": "\t", "r": "\r"}.get(escape[1], escape[1]), text)
