"""Known counts, laid out as teachers, forms, R and pandas lay them out. It shares no code with the reader."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, product
from random import Random

from folkwidgets.lessons import builtin
from folkwidgets.words import speaking

NAMES = {
    "en": ["Owls", "Bats", "Red team", "Ana and Li", "Table 4", "Foxes", "Zoé", "Sam", "Totally Tigers", "Allan"],
    "fr": ["Hiboux", "Les Bleus", "Léa et Noé", "Îlot 4", "Renards", "Toussaint", "Zoé", "Équipe B", "Maëlle"],
}
# The first of each is what a plain table says.
WORDS = {
    "group": (["Group", "Team", "Name", "Pair of pupils", "Who", ""], ["Groupe", "Équipe", "Nom", "Binôme", ""]),
    "outcome": (["Outcome", "Result", "Face", "Var1", "x", "What fell?"], ["Résultat", "Issue", "Face", "Valeur"]),
    "count": (["Count", "Frequency", "Freq", "n", "How many?", "Observed"], ["Effectif", "Nombre", "Combien ?"]),
    "total": (["Total", "Sum", "All", "Whole class", "Everyone", "Combined", ""], ["Total", "Somme", "Classe", ""]),
    "running": (["Running total", "Cumulative", "CumFreq", "So far"], ["Effectif cumulé", "Cumul", "ECC"]),
    "share": (["Share", "%", "Percent", "Relative frequency", "prop"], ["Fréquence", "%", "Pourcentage", "Part"]),
    "expected": (["Expected", "Prediction", "Theory", "Our guess"], ["Attendu", "Prévision", "Théorie"]),
    "mean": (["Mean", "Average"], ["Moyenne"]),
    "number": (["No.", "#", "", "ID", "Unnamed: 0"], ["N°", "#", ""]),
    "throw": (["Throw", "Trial", "Go"], ["Lancer", "Essai"]),
    "die": (["Die", "Dice", "Roll"], ["Dé"]),
    "tally": (["Tally", "Tally marks"], ["Pointage"]),
    "time": (["Timestamp", "Start time", "Date"], ["Horodateur", "Date"]),
    "notes": (["Notes", "Comments"], ["Remarques"]),
    "remark": (["one fell off the desk", "ok", "did 2 again"], ["un est tombé", "ok", "2 refaits"]),
    "stray": (["Pupils", "Year", "Minutes", "Room"], ["Élèves", "Âge", "Minutes", "Salle"]),
    "title": (["Our results", "Class 8B, 3 March 2026", "Lesson 2"], ["Nos résultats", "4e B, le 3 mars 2026"]),
    "ask": (["How many {}?", "Number of {}", "Results [{}]"], ["Combien de {} ?", "Nombre de {}"]),
}
# A plain table may have these, and still needs no question.
ORDINARY = {"total row", "total column", "title"}


@dataclass
class Case:
    data: bytes
    rows: list
    language: str
    among: tuple
    kind: str
    counts: dict
    layout: str
    quirks: list

    def __str__(self):
        head = f"{self.kind} in {self.language}, {self.layout}, {self.quirks}: {self.counts}"
        return "\n".join([head, *("|".join(map(str, row)) for row in self.rows)])


@cache
def recordings(language):
    """Each kind once, with the recordings that its lesson offers."""
    with speaking(language):
        offered = [tuple(builtin.find(number).recordings) for number in builtin.numbers()]
    return list({each.kind: (each, among) for among in offered for each in among}.values())


def made_by(dice):
    low, middle, high = sorted(dice)
    pair, adds_up = len(set(dice)) == 2, low + middle == high
    return "sloubi" if low == high else ["nothing", "chouette", "grelottine", "bleu-rouge"][pair + 2 * adds_up]


class Maker:
    """One class's throws, and the choices of whoever typed them."""

    def __init__(self, seed, plain):
        self.rng = rng = Random(seed)
        self.plain, self.quirks = plain, []
        self.untidy = rng.choice([0.3, 0.6, 1])
        self.language = rng.choice(["en", "en", "fr"])
        every = recordings(self.language)
        usual = [each for each in every if each[0].kind in ("bones", "sticks", "dice")]
        self.recording, self.among = rng.choice(rng.choice([every, usual]))
        if (self.recording, self.among) in usual and rng.random() < 0.4:
            self.among = ()
        self.outcomes = list(self.recording.outcomes)
        self.sections = any(each.heading for each in self.outcomes)
        self.keys = self.has("keys", 0.3 if self.sections else 0.1)
        self.case = rng.choice([str.upper, str.title]) if self.has("capitals", 0.1) else str
        self.zero = rng.choice(["", "", "-"]) if self.has("blank zeros") else 0
        self.floats = self.has("floats", 0.05)
        self.counts = self._thrown()
        if self.has("outcomes by frequency", 0.15) and not self.sections:
            self.outcomes.sort(key=lambda each: -self.pooled[each.key])
        self.names = self._names()

    def _thrown(self):
        rng, keys = self.rng, self.recording.keys
        small = self.has("small counts", 0.4)
        weights = [float(each.chance or 1 / len(keys)) + 0.05 for each in self.outcomes]
        times, even = rng.choice([20, 30, 50]) * (1 + len(keys) // 10), rng.random() < 0.6
        sizes = [rng.randint(1, 5) if small else times + (0 if even else rng.randint(-5, 9)) for _ in range(8)]
        counts = [Counter(rng.choices(keys, weights, k=size)) for size in sizes[: rng.choice([1, 2, 2, 3, 3, 4, 5, 8])]]
        if small and len(counts) in (2, 3) and self.has("a group sums the others", 0.4):
            counts[-1] = sum(counts[:-1], Counter())
        if len(counts) < 4 and self.has("counts run 1, 2, 3", 0.06):
            counts[0] = Counter({key: n for n, key in enumerate(keys, 1)})
        return counts

    def _names(self):
        numbers = range(1, len(self.counts) + 1)
        if self.has("numbered groups", 0.3):
            return list(numbers)
        if self.rng.random() < 0.3:
            return [f"{WORDS['group'][self.language == 'fr'][0]} {n}" for n in numbers]
        return self.rng.sample(NAMES[self.language], len(numbers))

    @property
    def pooled(self):
        return sum(self.counts, Counter())

    def has(self, quirk, chance=0.25):
        if (self.plain and quirk not in ORDINARY) or self.rng.random() >= chance * self.untidy:
            return False
        self.quirks.append(quirk)
        return True

    def word(self, meaning, filled=False):
        words = [word for word in WORDS[meaning][self.language == "fr"] if word or not filled]
        return words[0] if self.plain or self.rng.random() < 0.4 else self.rng.choice(words)

    def label(self, outcome, whole=True):
        if self.keys:
            return outcome.key
        text = f"{outcome.heading}: {outcome.label}" if outcome.heading and whole else outcome.label
        return int(text) if text.isdigit() else self.case(text)

    def shown(self, count):
        return (float(count) if self.floats else count) or self.zero

    def shares(self, counts, totals=None):
        form = self.rng.choice(["{:.0%}", "{:.1%}", "{:.2f}", "{:.3f}", "whole"])
        shares = [n / (total or 1) for n, total in zip(counts, totals or [sum(counts)] * len(counts), strict=True)]
        texts = [str(round(100 * share)) if form == "whole" else form.format(share) for share in shares]
        return [text.replace(".", ",") for text in texts] if self.language == "fr" else texts

    def expected(self, total):
        return [round(total * (each.chance or 1 / len(self.outcomes))) for each in self.outcomes]

    def with_strays(self, columns, forms=True):
        """Columns that say nothing of the throws, round those that do. Each starts with its heading."""
        rng, rows = self.rng, range(len(columns[0]) - 1)
        if forms and self.has("times"):
            form = rng.choice(["3/2/2026 10:{:02}:07", "2026-03-02 10:{:02}:07", "10:{:02}"])
            columns.insert(0, [self.word("time"), *(form.format(n % 60) for n in rows)])
        if forms and self.has("addresses", 0.1):
            columns.insert(0, ["Email", *(f"pupil{n}@school.example" for n in rows)])
        if self.has("notes"):
            columns.append([self.word("notes"), *(rng.choice(["", self.word("remark")]) for _ in rows)])
        if forms and self.has("stray numbers", 0.15):
            low = rng.choice([2, 8, 12])
            stray = [self.word("stray"), *(low + rng.randint(0, 1) for _ in rows)]
            columns.insert(rng.choice([0, 1, len(columns)]), stray)
        if self.has("row numbers"):
            first = rng.randint(0, 1)  # pandas counts from 0, and R from 1.
            columns.insert(0, [self.word("number"), *(n + first for n in rows)])
        return columns

    def merged(self, cells):
        return [cell if not n or cell != cells[n - 1] else "" for n, cell in enumerate(cells)]

    def throws(self):
        """Each group's outcomes, one by one."""
        by_key = {each.key: each for each in self.outcomes}
        return [[by_key[key] for key in self.rng.sample([*each.elements()], each.total())] for each in self.counts]


def rows_of(columns):
    height = max(map(len, columns))
    return [[column[n] if n < len(column) else "" for column in columns] for n in range(height)]


def under(columns, *lines):
    """Adds rows at the foot. Each line is pairs of a column and its cell."""
    for line in lines:
        for column in columns:
            column.append(next((cell for its, cell in line if its is column), ""))
    return rows_of(columns)


def a_row_for_each_group(m):
    form = m.word("ask") if not m.sections and m.has("questions as headings", 0.15) else "{}"
    two_rows = m.sections and not m.keys and m.has("two rows of headings", 0.6)
    counted = [[form.format(m.label(o, not two_rows)), *(m.shown(c[o.key]) for c in m.counts)] for o in m.outcomes]
    names = [m.word("group"), *m.names]
    if len(m.names) > 1 and m.has("a blank name", 0.15):
        names[m.rng.randint(1, len(m.names))] = ""
    named = not m.has("no names", 0.15)
    columns, totals = [names] * named + counted, [each.total() for each in m.counts]
    sums = [m.word("total"), *totals]
    if m.has("total column", 0.5):
        columns.insert(m.rng.choice([len(columns)] * 3 + [int(named)]), sums)
    if m.has("running total", 0.15):
        columns.append([m.word("running"), *accumulate(totals)])
    if m.has("share column", 0.15):
        first = m.outcomes[0]
        columns.append([f"% {m.label(first)}", *m.shares([each[first.key] for each in m.counts], totals)])
    columns, pooled = m.with_strays(columns), [m.pooled[each.key] for each in m.outcomes]

    def line(meaning, cells, total=""):
        return [(names, m.word(meaning)), *zip(counted, cells, strict=True), (sums, total)]

    lines = [line("total", pooled, sum(totals))] if m.has("total row", 0.6) else []
    if named and m.has("share row", 0.2):
        lines.append(line("share", m.shares(pooled)))
    if named and m.has("mean row", 0.1):
        lines.append(line("mean", [round(n / len(totals), 1) for n in pooled]))
    if named and m.has("expected row", 0.15):
        lines.append(line("expected", m.expected(sum(totals))))
    rows = under(columns, *lines)
    if lines and m.has("last row first", 0.15):
        rows.insert(1, rows.pop())
    if two_rows:
        above = list(zip(counted, m.merged([each.heading for each in m.outcomes]), strict=True))
        rows.insert(0, [next((cell for its, cell in above if its is column), "") for column in columns])
    return rows


def a_row_for_each_outcome(m):
    style = m.rng.choice(["section rows", "section rows", "section column"]) if m.sections and not m.keys else ""
    style = "section rows" if style and m.plain else style
    labels = [m.word("outcome"), *(m.label(each, not style) for each in m.outcomes)]
    alone = len(m.counts) == 1
    heads = [m.word("count")] if alone else m.names
    counted = [[head, *(m.shown(c[o.key]) for o in m.outcomes)] for head, c in zip(heads, m.counts, strict=True)]
    if not alone and m.has("a blank name", 0.1):
        m.rng.choice(counted)[0] = ""
    columns, pooled = [labels, *counted], [m.pooled[each.key] for each in m.outcomes]
    sums = [m.word("total"), *pooled]
    if alone and m.has("tally column", 0.5):
        mark = m.rng.choice(["", "|", "I", "/"])
        columns.insert(1, [m.word("tally"), *(" ".join([mark * 5] * (n // 5) + [mark * (n % 5)]) for n in pooled)])
    if not alone and m.has("total column", 0.5):
        columns.insert(m.rng.choice([len(columns)] * 3 + [1]), sums)
    if m.has("running total"):
        columns.append([m.word("running"), *accumulate(pooled)])
    if m.has("share column"):
        columns.append([m.word("share"), *m.shares(pooled)])
    if m.has("expected column", 0.2):
        columns.insert(m.rng.choice([1, len(columns)]), [m.word("expected"), *m.expected(sum(pooled))])
    if m.recording.kind == "sticks" and m.has("score times count", 0.2):
        columns.append(["fx", *(int(each.key) * n for each, n in zip(m.outcomes, pooled, strict=True))])
    if style == "section column":
        columns.insert(0, ["", *m.merged([each.heading for each in m.outcomes])])
    columns = m.with_strays(columns, forms=False)
    total = [(labels, m.word("total")), (sums, sum(pooled))]
    total += zip(counted, (each.total() for each in m.counts), strict=True)
    rows = under(columns, *([total] if m.has("total row", 0.6) else []))
    if style == "section rows":
        for n, heading in reversed(list(enumerate(m.merged([each.heading for each in m.outcomes]), 1))):
            if heading:
                rows.insert(n, [heading if column is labels else "" for column in columns])
    return rows


def group_outcome_count(m):
    """A form's answers, or what `melt` and `count` give."""
    absent = m.has("zeros left out", 0.4)
    lines = [(name, o, c[o.key]) for name, c in zip(m.names, m.counts, strict=True) for o in m.outcomes]
    lines = [line for line in lines if line[2] or not absent]
    shuffled = m.has("shuffled", 0.2)
    if shuffled:
        m.rng.shuffle(lines)
    names, outcomes, counts = zip(*lines, strict=True)
    names = m.merged(names) if not shuffled and m.has("merged names", 0.4) else names
    labels, counted = [m.word("outcome"), *map(m.label, outcomes)], [m.word("count"), *map(m.shown, counts)]
    columns = [[m.word("group"), *names], labels, counted]
    if m.has("outcome first", 0.15):
        columns[:2] = columns[1::-1]
    first = columns[0]
    if m.has("running total", 0.15):
        columns.append([m.word("running"), *accumulate(counts)])
    if m.has("share column", 0.15):
        columns.append([m.word("share"), *m.shares(counts)])
    total = [(first, m.word("total")), (counted, sum(counts))]
    return under(m.with_strays(columns), *([total] if m.has("total row") else []))


def a_row_for_each_throw(m):
    lines = [(name, each) for name, throws in zip(m.names, m.throws(), strict=True) for each in throws]
    names, outcomes = zip(*lines, strict=True)
    if m.recording.kind == "dice" and m.rng.random() < 0.6:
        dice = [m.rng.choice(_throws_making(each.key)) for each in outcomes]
        die = m.word("die")
        columns = [[f"{die} {n + 1}", *(each[n] for each in dice)] for n in range(3)]
        if m.has("sum of the dice", 0.4):
            columns.append([m.word("total", filled=True), *map(sum, dice)])
        if m.has("the combination too"):
            columns.append([m.word("outcome"), *map(m.label, outcomes)])
    else:
        columns = [[m.word("outcome"), *map(m.label, outcomes)]]
    if len(m.names) > 1:
        columns.insert(0, [m.word("group"), *(m.merged(names) if m.has("merged names") else names)])
    if m.has("throws numbered in each group", 0.4):
        columns.insert(0, [m.word("throw"), *(n + 1 for each in m.counts for n in range(each.total()))])
    return rows_of(m.with_strays(columns))


@cache
def _throws_making(key):
    return [dice for dice in product(range(1, 7), repeat=3) if made_by(dice) == key]


def a_column_of_throws_for_each_group(m):
    columns = [[name, *map(m.label, throws)] for name, throws in zip(m.names, m.throws(), strict=True)]
    if m.has("throws numbered", 0.8):
        columns.insert(0, [m.word("throw"), *range(1, max(map(len, columns)))])
    elif "numbered groups" in m.quirks:  # Nobody could tell a bare number above the scores from a score.
        for column in columns:
            column[0] = f"{WORDS['group'][m.language == 'fr'][0]} {column[0]}"
    return rows_of(columns)


def a_row_of_throws_for_each_group(m):
    rows = [[name, *map(m.label, throws)] for name, throws in zip(m.names, m.throws(), strict=True)]
    throw = m.word("throw")
    return [[m.word("group"), *(f"{throw} {n}" for n in range(1, max(map(len, rows))))], *rows]


def a_small_table_for_each_group(m):
    heads, totalled = [m.word("outcome"), m.word("count")], m.has("total row", 0.6)
    total = m.word("total", filled=True)
    blocks = [
        [[name, ""], heads, *([m.label(o), m.shown(c[o.key])] for o in m.outcomes), *[[total, c.total()]] * totalled]
        for name, c in zip(m.names, m.counts, strict=True)
    ]
    if m.has("side by side", 0.6):
        return [[cell for row in rows for cell in (*row, "")] for rows in zip(*blocks, strict=True)]
    return [row for block in blocks for row in (*block, [])]


PLAIN = [a_row_for_each_group, a_row_for_each_outcome, group_outcome_count, a_row_for_each_throw]
OTHERS = [a_column_of_throws_for_each_group, a_row_of_throws_for_each_group, a_small_table_for_each_group]


def dressed(m, rows):
    if m.has("blank row", 0.15):
        rows.insert(m.rng.randint(1, len(rows)), [])
    if m.has("title", 0.3):
        rows = [[m.word("title")], *[[]] * m.rng.randint(0, 1), *rows]
    if m.has("facts above", 0.1):
        rows = [["Date", "3/2/2026"], [m.word("stray"), 8], [], *rows]
    if m.has("footnote", 0.1):
        rows += [[], [m.word("remark")]]
    if m.has("margin", 0.1):
        rows = [["", *row] for row in rows]
    width = max(map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]


def saved(m, rows):
    if m.rng.random() < 0.03:
        from openpyxl import Workbook

        book, file = Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([None if cell == "" else cell for cell in row])
        book.save(file)
        m.quirks.append("xlsx")
        return file.getvalue()
    text = io.StringIO()
    quoting = csv.QUOTE_NONNUMERIC if m.rng.random() < 0.15 else csv.QUOTE_MINIMAL
    delimiter = m.rng.choice([";" if m.language == "fr" else ",", "\t"])
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    return text.getvalue().encode()


def case(seed, plain=False):
    m = Maker(seed, plain)
    layout = m.rng.choice(PLAIN if plain else PLAIN[:2] * 3 + PLAIN[2:] * 2 + OTHERS)
    rows = dressed(m, layout(m))
    counts = {key: m.pooled[key] for key in m.recording.keys}
    return Case(saved(m, rows), rows, m.language, m.among, m.recording.kind, counts, layout.__name__, m.quirks)
