"""The words that head a row or a column: English, French and Kreyòl, whatever the page's language."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from functools import cache, lru_cache

from folkwidgets.tallies.cells import plain
from folkwidgets.tallies.translations import everywhere


class Says(Enum):
    GROUP = auto()
    PERSON = auto()
    """The group's name, unless another column has it."""
    FACE = auto()
    DIE = auto()
    COUNT = auto()
    TALLY = auto()
    """A count, unless another column has it."""
    FREQUENCY = auto()
    """A count, or a share when the counts are there too."""
    TOTAL = auto()
    WHOLE_CLASS = auto()
    THROW = auto()
    """What fell, or else the throw's number."""
    NUMBER = auto()
    """A count, or else the row's number."""
    WORKED_OUT = auto()
    """Means, shares or predictions, which nobody threw."""
    ASIDE = auto()


NAMES = (Says.GROUP, Says.PERSON)
COUNTS = (Says.COUNT, Says.TALLY, Says.FREQUENCY)

_WORDS = {
    Says.GROUP: "group, groups, groupe, groupes, gwoup, team, teams, equipe, ekip, binome, table",
    Says.PERSON: "name, names, nom, noms, prenom, non, pupil, student, eleve, elev, player, joueur, who",
    Says.FACE: "face, faces, fas, result, results, resultat, resultats, rezilta, outcome, outcomes, issue, score, "
    "bone, bones, os, osselet, osselets, wosle, osle, sticks, batonnets, batons, baton, dice, des, combination, "
    "combinaison, value, valeur, what fell",
    Says.DIE: "die, de, d, ze",
    Says.COUNT: "count, counts, effectif, effectifs, times, compte, kantite, quantity, quantite, nombre de fois, "
    "nombre de lancers, number of throws, number of times, observed, observed count, observe, observes, "
    "effectif observe, effectifs observes, how many, how many times, combien, combien de fois, konbyen, occurrences",
    Says.TALLY: "tally, tally marks, tallies, marks, comptage, pointage",
    Says.FREQUENCY: "frequency, frequencies, frequence, frequences, freq",
    Says.TOTAL: "total, totals, totaux, sum, somme, subtotal, ansanm",
    Says.THROW: "throw, throws, lancer, lancers, jet, roll, trial, essai, no, numero, id, index, throw number",
    Says.NUMBER: "n, nb, number, nombre",
    Says.ASIDE: "timestamp, horodateur, date, time, heure, start time, completion time, email, email address, age, "
    "year, annee, note, notes, comment, comments, commentaire, commentaires, remarks, remarques, "
    "points, rank, rang, group size",
}
_PAGE_WORDS = {"Group": Says.GROUP, "Outcome": Says.FACE, "Count": Says.COUNT, "Tally": Says.TALLY, "Total": Says.TOTAL}


def _any_of(words: str) -> str:
    return f"(?:{words.replace(' ', '|')})"


_FILLER = re.compile(
    _any_of(
        "the of per in our my notre nos ma mon de du des la le l d en par class classe groupe? counts? effectifs? "
        "freq frequenc(?:y|ies|es?) values? valeurs?"
    )
)
_WORKED_OUT = re.compile(
    _any_of(
        "means? averages? avg moyennes? mwayen expected attendue?s? theory theorie theoretical theoriques? shares? "
        "percent(?:ages?)? pct pourcentages? pousantaj prop proportions? probability probabilites? rel relatives? cum "
        "cumfreq cumulative cumul cumulee?s? croissante?s? median mediane ecarts? differences? minimum maximum "
        "predictions? predicted previsions? prevue?s? pronostics? guess(?:es)? estimates? estimations? forecast"
    )
)
_RUNNING = re.compile(r"running (?:total|sum|count)|(?:total|sum) so far|cumulative (?:total|sum)|total cumule")
_WHOLE_CLASS = re.compile(
    "(?:the |whole |all |toute |tout |la )*(?:class|classe|klas)(?: entiere| la)?"
    "|all(?: groups)?|tous(?: les groupes)?|ensemble|overall|together|altogether|every(?:one|body)|tout le monde"
)
_ASKS_GROUP = re.compile(
    _any_of("which what is are you your s in name number no id nom numero du de l d quel quelle est ton votre le")
)


@cache
def _known() -> dict[str, Says]:
    shown = {plain(each): meant for word, meant in _PAGE_WORDS.items() for each in everywhere(word)}
    return shown | {word: meant for meant, words in _WORDS.items() for word in words.split(", ")}


@lru_cache(maxsize=4096)
def says(text: str) -> Says | None:
    """Nothing for a name such as "Mean Girls" or "Group 2", or for any text after an apostrophe."""
    if text.startswith("'"):
        return None
    name = plain(text.replace("%", " percent ").replace("#", " no "))
    if found := _known().get(name):
        return found
    words = name.split()
    telling = [word for word in words if not _FILLER.fullmatch(word)]
    if (telling and all(map(_WORKED_OUT.fullmatch, telling))) or _RUNNING.fullmatch(name):
        return Says.WORKED_OUT
    if "total" in words[:1] + words[-1:]:
        return Says.TOTAL
    if _WHOLE_CLASS.fullmatch(name):
        return Says.WHOLE_CLASS
    asked = _known().get(" ".join(word for word in words if not _ASKS_GROUP.fullmatch(word)))
    if asked in NAMES:
        return asked
    unnumbered = re.sub(r" ?\d+$", "", name)
    found = Says.DIE if unnumbered in ("dice", "des") else _known().get(unnumbered)
    return Says.FACE if found is Says.THROW else found if found in (Says.DIE, Says.FACE) else None


def second_to(labels: Iterable[str]) -> set[Says]:
    """The words for a count that give way to a surer one among these labels."""
    said = set(map(says, labels))
    if Says.COUNT in said or Says.NUMBER in said:
        return {Says.TALLY, Says.FREQUENCY}
    return {Says.TALLY} if Says.FREQUENCY in said else set()
