"""The words that a table may use, from every language's catalogue at once, whatever the page's language."""

import re
from functools import cache

from folkwidgets.tallies.cells import plain
from folkwidgets.words import all_languages, pgettext, speaking


def words_for(meaning: str) -> frozenset[str]:
    """Each as `plain` gives it."""
    return _in_every_language()[meaning]


def any_word_for(meaning: str) -> str:
    """A pattern, which tries the longest first."""
    longest_first = sorted(words_for(meaning), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


@cache
def _in_every_language() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for code in all_languages():
        with speaking(code):
            for meaning, words in _lists().items():
                found[meaning] = found.get(meaning, frozenset()).union(filter(None, map(plain, words.split(","))))
    return found


def _lists() -> dict[str, str]:
    return {
        "group": pgettext("a table’s heading for a group", "group, groups, team, teams, table"),
        "person": pgettext("a table’s heading for a person", "name, names, pupil, student, player, who"),
        "face": pgettext(
            "a table’s heading for what fell",
            "face, faces, result, results, outcome, outcomes, score, bone, bones, sticks, dice, combination, "
            "value, what fell",
        ),
        "die": pgettext("a table’s heading for one die", "die, d"),
        "count": pgettext(
            "a table’s heading for a count",
            "count, counts, times, quantity, number of throws, number of times, observed, observed count, how "
            "many, how many times, occurrences",
        ),
        "tally": pgettext("a table’s heading for tally marks", "tally, tally marks, tallies, marks"),
        "frequency": pgettext("a table’s heading for a frequency", "frequency, frequencies, freq"),
        "total": pgettext("a table’s heading for a total", "total, totals, sum, subtotal"),
        "throw": pgettext(
            "a table’s heading for a throw or its number", "throw, throws, roll, trial, no, id, index, throw number"
        ),
        "number": pgettext("a table’s heading for a number", "n, number"),
        "aside": pgettext(
            "a table’s heading for something that is no throw",
            "timestamp, date, time, start time, completion time, email, email address, age, year, note, notes, "
            "comment, comments, remarks, points, rank, group size",
        ),
        "filler": pgettext(
            "single words that add nothing to a table’s heading",
            "the, of, per, in, our, my, class, group, count, counts, freq, frequency, frequencies, value, values",
        ),
        "worked_out": pgettext(
            "single words that head a mean, a share or a guess",
            "mean, means, average, averages, avg, expected, theory, theoretical, share, shares, percent, "
            "percentage, percentages, pct, prop, proportion, proportions, probability, rel, relative, cum, "
            "cumfreq, cumulative, median, difference, differences, minimum, maximum, prediction, predictions, "
            "predicted, guess, guesses, estimate, estimates, forecast",
        ),
        "running": pgettext(
            "a table’s heading for a running total",
            "running total, running sum, running count, total so far, sum so far, cumulative total, cumulative sum",
        ),
        "total_of": pgettext("a single word that makes a total of any heading that it starts or ends", "total"),
        "before_class": pgettext("words before “class” in a table’s heading", "the, whole, all"),
        "class": pgettext("a table’s heading for the class", "class"),
        "everyone": pgettext(
            "a table’s heading for all the groups",
            "all, all groups, overall, together, altogether, everyone, everybody",
        ),
        "asks_group": pgettext(
            "single words of a form’s question about a name or a group",
            "which, what, is, are, you, your, s, in, name, number, no, id",
        ),
        "dice": pgettext("a table’s heading for dice, before the number of one of them", "dice"),
        "before_outcome": pgettext(
            "words before an outcome, in a heading that counts it",
            "how many, number of, count of, times, did you get, score of, score, face, count",
        ),
        "after_outcome": pgettext(
            "words after an outcome, in a heading that counts it",
            "did you get, did you throw, count, counts, face, faces, times, point, points",
        ),
        "dos": pgettext("a table’s word for a bone’s dos", "dos, back, hump"),
        "creux": pgettext("a table’s word for a bone’s creux", "creux, hollow, belly"),
        "top-up": pgettext("a table’s word for a cap with its top up", "up"),
        "top-down": pgettext("a table’s word for a cap with its top down", "down"),
        "on-edge": pgettext("a table’s word for a cap on its edge", "edge, on its edge, side"),
        "nothing": pgettext("a table’s word for no combination", "nothing"),
        "none": pgettext("a table’s word for no combination, which may also mean an empty cell", "none"),
        "chouette": pgettext("a table’s word for a Chouette", "pair, a pair"),
        "sloubi": pgettext("a table’s word for a Sloubi", "triple"),
        "caught": pgettext("a table’s word for a catch", "catch, catches"),
        "dropped": pgettext("a table’s word for a drop", "drop, drops"),
    }
