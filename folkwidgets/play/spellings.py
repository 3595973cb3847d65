"""The words that tables of throws are written in: English, French and Kreyòl, whatever the page's language."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from folkwidgets.play.recordings import Recording

_OUTCOMES: Mapping[str, Mapping[str, str]] = {
    "bones": {"dos": "do, back, hump", "creux": "kre, hollow, belly", "i": "", "s": ""},
    "caps": {
        "top-up": "up, dessus, dessus en haut, a l endroit",
        "top-down": "down, dessous, dessus en bas, a l envers",
        "on-edge": "edge, on its edge, side, tranche, sur la tranche",
    },
    "sticks": {"1": "do, back do, backdo, -1", "2": "gae", "3": "geol", "4": "yut", "5": "mo"},
    "dice": {
        "nothing": "none, rien, neant, anyen",
        "chouette": "cul de chouette, pair, a pair, paire, une paire, pe",
        "grelottine": "",
        "bleu-rouge": "bleurouge",
        "sloubi": "triple",
    },
}
_FACE_WORDS = {
    word
    for kind in _OUTCOMES.values()
    for key, words in kind.items()
    for word in (key, *words.split(", "))
    if word[:1].isalpha()
}


class Column(Enum):
    GROUP = auto()
    FACE = auto()
    DIE = auto()
    COUNT = auto()
    TOTAL = auto()
    THROW = auto()
    """What fell, or else the throw's number."""
    NUMBER = auto()
    """A count, or else the row's number."""


_HEADINGS = {
    Column.GROUP: "group, groups, group name, groupe, groupes, nom du groupe, gwoup, team, equipe, ekip, name, nom, "
    "non, pupil, student, eleve, elev, binome, table",
    Column.FACE: "face, faces, fas, result, results, resultat, resultats, rezilta, outcome, issue, score, bone, bones, "
    "os, osselet, osselets, wosle, osle, sticks, batonnets, batons, baton, dice, des, combination, combinaison",
    Column.DIE: "die, de, d, ze",
    Column.COUNT: "count, counts, effectif, effectifs, frequency, frequence, times, tally, compte, kantite, quantity, "
    "quantite, nombre de fois, nombre de lancers, number of throws, observed, observed count, observe, observes, "
    "effectif observe, effectifs observes",
    Column.TOTAL: "total, totals, totaux, sum, somme, grand total, subtotal, sous total, ansanm",
    Column.THROW: "throw, throws, lancer, lancers, jet, roll, trial, essai, no, numero, id, index, throw number",
    Column.NUMBER: "n, nb, number, nombre",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split(", ")}


def _any_of(words: str) -> str:
    return f"(?:{words.replace(' ', '|')})"


_FREQUENCY = _any_of("frequenc(?:y|ies|es?)")
_FILLER = _any_of(f"the of per in de du des la le l d en par class classe groupe? counts? effectifs? {_FREQUENCY}")
_WORKED_OUT = _any_of(
    "means? averages? avg moyennes? mwayen expected attendue?s? theory theorie theoretical theoriques? shares? "
    "percent(?:ages?)? pourcentages? pousantaj proportions? probability probabilites? relatives? cumulative "
    "cumulee?s? median mediane ecarts? differences? minimum maximum"
)
_WHOLE_CLASS = re.compile(
    "(?:the |whole |all |toute |tout |la )*(?:class|classe|klas)(?: entiere| la)?"
    "|all(?: groups)?|tous(?: les groupes)?|ensemble|overall|together"
)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """In lower case, with no accents or punctuation. A number keeps its sign and any real decimals."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    if numeric := re.fullmatch(r"([-−]?\d+)(?:[.,]0+|([.,]\d+))?", bare.strip()):
        return numeric[1].replace("−", "-") + (numeric[2] or "")
    return " ".join(re.findall(r"[^\W_]+", bare.casefold()))


def outcomes(recording: Recording) -> dict[str, str]:
    """Each outcome's key, by every way to write it."""
    known = _OUTCOMES.get(recording.kind, {})
    found = {plain(outcome.label): outcome.key for outcome in recording.outcomes if not outcome.heading}
    found |= {word: key for key, words in known.items() if key in recording.keys for word in words.split(", ") if word}
    return found | {plain(key): key for key in recording.keys}


def heading(recording: Recording, key: str) -> str:
    """The label, if a page in any other language would read it too."""
    label = next(outcome.label for outcome in recording.outcomes if outcome.key == key)
    known = _OUTCOMES.get(recording.kind, {}).get(key, "").split(", ")
    return label if plain(label) in (*known, plain(key)) else key


def column(text: str) -> Column | None:
    name = plain(text)
    if is_total(text):
        return Column.TOTAL
    unnumbered = re.sub(r" ?\d+$", "", name)
    found = _COLUMNS.get(unnumbered)
    if unnumbered == name:
        return found
    # "Group 2" names a group, where "die 2" and "bone 2" head what fell.
    return Column.DIE if unnumbered in ("dice", "des") else found if found in (Column.DIE, Column.FACE) else None


def is_total(text: str) -> bool:
    words = plain(text).split()
    named = _COLUMNS.get(" ".join(words)) is Column.TOTAL or "total" in words[:1] + words[-1:]
    return named and not text.startswith("'")


def _is_worked_out(text: str) -> bool:
    """Whether this heads means, shares or expected counts, which nobody threw. "Mean Girls" is a group."""
    words = [word for word in plain(text.replace("%", " percent ")).split() if not re.fullmatch(_FILLER, word)]
    return bool(words) and all(re.fullmatch(_WORKED_OUT, word) for word in words)


def worked_out(labels: Sequence[str]) -> set[str]:
    """Those to pass over. A frequency is a count, unless the counts are there too."""
    labels = [label for label in set(labels) if not label.startswith("'")]
    counts = {label for label in labels if column(label) is Column.COUNT and not _is_worked_out(label)}
    shares = {label for label in counts if re.fullmatch(_FREQUENCY, plain(label))}
    return set(filter(_is_worked_out, labels)) | (shares if counts - shares else set())


def is_whole_class(text: str) -> bool:
    return bool(_WHOLE_CLASS.fullmatch(plain(text))) and not text.startswith("'")


def names_a_face(text: str) -> bool:
    """Of any kind of throw, in words."""
    return plain(text) in _FACE_WORDS and not text.startswith("'")


def seems_no_group(name: str) -> bool:
    """Whether a group of this name needs its apostrophe to be read back as one."""
    return (
        names_a_face(name)
        or is_total(name)
        or is_whole_class(name)
        or _is_worked_out(name)
        or column(name) is Column.COUNT
    )
