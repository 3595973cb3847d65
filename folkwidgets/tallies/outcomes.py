"""Every way to write the outcomes of one recording."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from folkwidgets.rules.chouette import combination
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.recordings import Recording
from folkwidgets.tallies.translations import everywhere
from folkwidgets.tallies.vocabulary import any_word_for, words_for

# The games' own words, which are the same in every language.
_OWN: Mapping[str, Mapping[str, str]] = {
    "bones": {"dos": "dos", "creux": "creux", "i": "i", "s": "s"},
    "sticks": {
        "1": "do, back do, backdo, -1, 도, 빽도, 백도, 뒷도",
        "2": "gae, 개",
        "3": "geol, 걸",
        "4": "yut, 윷",
        "5": "mo, 모",
    },
    "dice": {
        "chouette": "chouette, cul de chouette",
        "grelottine": "grelottine",
        "bleu-rouge": "bleu rouge, bleurouge",
        "sloubi": "sloubi",
    },
    "journeys": {
        **{f"took-{n}": str(n) for n in range(3, 12)},
        "took-longer": ", ".join(map(str, range(12, 31))),
    },
}
# The outcomes that also have words in the catalogues.
_TRANSLATED = {
    "bones": ("dos", "creux"),
    "caps": ("top-up", "top-down", "on-edge"),
    "dice": ("nothing", "chouette", "sloubi"),
    "catches": ("caught", "dropped"),
}
_DICE = re.compile(r"([1-6]) ?([1-6]) ?([1-6])")
_WITH_COUNT = re.compile(r"(.{1,60}?)\s?[:=]\s?(\S+)|(.{0,60}\D)\s(\d\S*)")
_GRID_QUESTION = re.compile(r"[^%\[]{1,200}\[(.{1,60})\]")


def _also(kind: str) -> dict[str, str]:
    """The outcome that each word means."""
    own = {word: key for key, words in _OWN.get(kind, {}).items() for word in words.split(", ")}
    unsure = dict.fromkeys(words_for("none") if kind == "dice" else (), "nothing")
    return own | unsure | {word: key for key in _TRANSLATED.get(kind, ()) for word in words_for(key)}


@cache
def _object_words() -> frozenset[str]:
    words = frozenset(word for kind in ("bones", "sticks", "dice") for word in _also(kind) if word[0].isalpha())
    return words - words_for("none")


@cache
def _around() -> re.Pattern[str]:
    return re.compile(f"(?:{any_word_for('before_outcome')} )*(.+?)(?: {any_word_for('after_outcome')})*")


def names_any_face(text: str) -> bool:
    """Of bones, sticks or dice, in words."""
    return plain(text) in _object_words() and not text.startswith("'")


class Outcomes:
    """A section is a heading that several outcomes share, such as "The 1 rolled again"."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.labels = {each.key: each.full_label for each in recording.outcomes}
        self._titles = {plain(each) for each in everywhere(recording.label)} - {""}
        self._sections: dict[str, str] = {}
        self._within: dict[tuple[str, str], str] = {}
        self._keys: dict[str, str] = {}
        for each in recording.outcomes:
            labels = everywhere(each.label)
            for heading in everywhere(each.heading) if each.heading else [""]:
                self._keys |= {plain(f"{heading} {label}"): each.key for label in labels}
                if heading:
                    self._sections[plain(heading)] = each.heading
                    self._within |= {(each.heading, plain(label)): each.key for label in labels}
        self._keys |= {word: key for word, key in _also(recording.kind).items() if key in self.labels}
        self._keys |= {plain(label): key for key, label in self.labels.items()}
        self._keys |= {plain(key): key for key in self.labels}
        self._keys.pop("", None)
        # Labels such as "+" and "−" are nothing but punctuation.
        self._exact = {label: key for key, label in self.labels.items()} | {key: key for key in self.labels}
        self._in_sections = {label for _section, label in self._within}
        self.key = lru_cache(maxsize=4096)(self._key)
        self.in_words = lru_cache(maxsize=4096)(self._in_words)

    def _key(self, cell: str, section: str = "") -> str | None:
        name = plain(cell)
        if self.recording.kind == "dice" and (dice := _DICE.fullmatch(name)):
            return str(combination([int(die) for die in dice.groups()]))
        if "%" in cell and cell not in self._exact:
            return None
        return self._within.get((section, name)) or self._exact.get(cell.removeprefix("'")) or self._keys.get(name)

    def fell(self, cell: str) -> bool:
        """Whether it is an outcome, in some section or in none."""
        return self.key(cell) is not None or plain(cell) in self._in_sections

    def _in_words(self, cell: str) -> bool:
        """Whether it is a face that cannot be taken for a count, even a face of other objects."""
        if cell.startswith("'") or plain(cell).lstrip("-").isdigit():
            return False
        return self.fell(cell) or names_any_face(cell) or self.with_count(cell) is not None

    def heading(self, cell: str, section: str = "") -> str | None:
        """The outcome that a heading counts, as "dos" and "How many dos?" do."""
        if key := self.key(cell, section):
            return None if self.recording.kind == "dice" and _DICE.fullmatch(plain(cell)) else key
        if bracketed := _GRID_QUESTION.fullmatch(cell):
            return self.key(bracketed[1], section)
        asked = None if "%" in cell else _around().fullmatch(plain(cell))
        return self._keys.get(asked[1]) if asked else None

    def with_count(self, cell: str) -> tuple[str, str] | None:
        """The outcome and the count in "dos: 9" or "dos 9"."""
        typed = _WITH_COUNT.fullmatch(cell)
        key = typed and self.key(typed[1] or typed[3])
        return (key, typed[2] or typed[4]) if typed and key else None

    def section(self, cell: str) -> str:
        return self._sections.get(plain(cell), "") if self._sections else ""

    def section_numbered(self, cell: str) -> str:
        """In a column of sections, "3" will do for "The 3 rolled again"."""
        found = {section for name, section in self._sections.items() if plain(cell) in re.findall(r"\d+", name)}
        return self.section(cell) or (found.pop() if len(found) == 1 else "")

    @property
    def has_sections(self) -> bool:
        return bool(self._sections)

    def is_title(self, cell: str) -> bool:
        """Such as "Throws to get home"."""
        return plain(cell) in self._titles
