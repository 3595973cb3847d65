"""Every way to write the outcomes of one recording."""

import re
from collections.abc import Mapping
from functools import lru_cache

from folkwidgets.rules.chouette import combination
from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.recordings import Recording
from folkwidgets.tallies.translations import everywhere

_ALSO: Mapping[str, Mapping[str, str]] = {
    "bones": {"dos": "dos, do, back, hump", "creux": "creux, kre, hollow, belly", "i": "i", "s": "s"},
    "caps": {
        "top-up": "up, dessus, dessus en haut, a l endroit",
        "top-down": "down, dessous, dessus en bas, a l envers",
        "on-edge": "edge, on its edge, side, tranche, sur la tranche",
    },
    "sticks": {
        "1": "do, back do, backdo, -1, 도, 빽도, 백도, 뒷도",
        "2": "gae, 개",
        "3": "geol, 걸",
        "4": "yut, 윷",
        "5": "mo, 모",
    },
    "dice": {
        "nothing": "nothing, none, rien, neant, anyen",
        "chouette": "chouette, cul de chouette, pair, a pair, paire, une paire, pe",
        "grelottine": "grelottine",
        "bleu-rouge": "bleu rouge, bleurouge",
        "sloubi": "sloubi, triple",
    },
    "catches": {"caught": "catch, catches, rattrape, rattrapes", "dropped": "drop, drops, tombe, tombes"},
    "journeys": {
        **{f"took-{n}": str(n) for n in range(3, 12)},
        "took-longer": ", ".join(map(str, range(12, 31))),
    },
}
_OBJECT_WORDS = {
    word
    for kind in ("bones", "sticks", "dice")
    for words in _ALSO[kind].values()
    for word in words.split(", ")
    if word[0].isalpha() and word != "none"
}
_DICE = re.compile(r"([1-6]) ?([1-6]) ?([1-6])")
_WITH_COUNT = re.compile(r"(.{1,60}?)\s?[:=]\s?(\S+)|(.{0,60}\D)\s(\d\S*)")
_GRID_QUESTION = re.compile(r"[^%\[]{1,200}\[(.{1,60})\]")
_AROUND = re.compile(
    r"(?:(?:how many|number of|count of|combien de|combien d|nombre de|nombre d|nb de|nb|konbyen|times|fois|"
    r"did you get|score of|score|face|count|effectif) )*(.+?)(?: (?:did you get|did you throw|avez vous obtenus?|"
    r"counts?|effectif|faces?|times|points?))*"
)


def names_any_face(text: str) -> bool:
    """Of bones, sticks or dice, in words."""
    return plain(text) in _OBJECT_WORDS and not text.startswith("'")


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
        for key, words in _ALSO.get(recording.kind, {}).items():
            self._keys |= dict.fromkeys(words.split(", ") if key in self.labels else (), key)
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
        asked = None if "%" in cell else _AROUND.fullmatch(plain(cell))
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
