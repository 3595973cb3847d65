"""How often do three dice score?"""

from fractions import Fraction

from folkwidgets.lessons import Choice, Entry, Lesson, Pool, Prediction, Question, Simulation, Throwing, Writing
from folkwidgets.lessons.builtin.common.grid import THROWS, Throw
from folkwidgets.lessons.builtin.lesson_03.overlap import BOTH, PAIRS, SCORING, SUMS, TRIPLES, Overlap
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import FACES, Combination, combination
from folkwidgets.tallies import recordings
from folkwidgets.words import _, listed, percent

EACH, GROUPS = 30, 15
ALL = len(THROWS)


def _made(dice: tuple[int, ...]) -> str:
    return {
        Combination.NOTHING: _("That scores nothing."),
        Combination.CHOUETTE: _("Two alike: a pair."),
        Combination.GRELOTTINE: _("Two add up to the third: a sum, called a Grelottine."),
        Combination.BLEU_ROUGE: _("A pair and a sum at once: a Bleu-Rouge."),
        Combination.SLOUBI: _("Three alike: a triple, called a Sloubi."),
    }[combination(dice)]


def _unordered(throws: frozenset[Throw]) -> list[str]:
    return sorted({"-".join(map(str, sorted(throw))) for throw in throws})


def _by_block(throws: frozenset[Throw]) -> list[int]:
    return [sum(throw[0] == first for throw in throws) for first in FACES]


def _found(work: Work) -> str:
    pooled = work.pooled
    exact = _(
        "{count} of the {all} throws score, which is {share}.",
        count=len(SCORING),
        all=ALL,
        share=percent(len(SCORING) / ALL),
    )
    if not pooled.total():
        return exact
    share = percent(1 - pooled[Combination.NOTHING] / pooled.total())
    return f"{exact} {_('The class scored with {share} of its throws.', share=share)}"


def _questions() -> list[Question]:
    pairs, sums, both, triples, scoring = map(len, (PAIRS, SUMS, BOTH, TRIPLES, SCORING))
    order = _("Order matters here: 1-1-2, 1-2-1 and 2-1-1 are three different squares.")
    left_out = _("You left out throws such as 2-2-4. They count here too.")
    return [
        Question(
            "pairs",
            _("How many of the {all} throws have exactly two dice alike?", all=ALL),
            pairs,
            "count",
            out_of=ALL,
            slips={
                _by_block(PAIRS)[0]: _("That is one block. There is a block for each face of the first die."),
                len(_unordered(PAIRS)): order,
                pairs + triples: _("That includes the triples. Count exactly two alike."),
                pairs - both: left_out,
            },
            hint=_("Light only the pairs, and count one block. Are the other blocks different?"),
            working=_("{blocks} blocks, with {each} pairs in each.", blocks=len(FACES), each=_by_block(PAIRS)[0]),
        ),
        Question(
            "sums",
            _("In how many throws do two dice add up to the other one?"),
            sums,
            "count",
            out_of=ALL,
            slips={
                len(_unordered(SUMS)): order,
                sum(a + b == c for a, b, c in SUMS): _("The largest die can be the first or the second, too."),
                len(FACES) * _by_block(SUMS)[0]: _("This time the blocks differ. Count each one."),
                sums - both: left_out,
            },
            hint=_("Light only the sums. Count block by block, and look for a pattern."),
            working=_("Block by block: ${sum}$.", sum=" + ".join(map(str, _by_block(SUMS)))),
        ),
        Question(
            "both",
            _("How many throws are a pair and a sum at once?"),
            both,
            "count",
            out_of=ALL,
            slips={
                len(_unordered(BOTH)): order,
                0: _("Try 3-3-6. Is it a pair? Is it a sum?"),
                pairs + sums: _("That adds the two counts. We want the squares that are in both."),
            },
            hint=_("Light the pairs and the sums together. Some squares get two letters."),
            working=_(
                "They are {throws}, each in {orders} orders.",
                throws=listed(_unordered(BOTH)),
                orders=both // len(_unordered(BOTH)),
            ),
        ),
        Question(
            "score",
            _("A pair, a sum or a triple scores. What is the chance that a throw scores?"),
            Fraction(scoring, ALL),
            out_of=ALL,
            slips={
                Fraction(scoring + both, ALL): _("Some squares are in two of your counts. You counted them twice."),
                Fraction(scoring - both, ALL): _("A throw that is both still scores. Take it away only once."),
                Fraction(scoring - triples, ALL): _("The triples score too."),
                Fraction(ALL - scoring, ALL): _("That is the chance of scoring nothing."),
                Fraction(len(Combination) - 1, len(Combination)): _("The five results are not equally likely."),
                scoring: _("That is the number of ways. Out of how many?"),
            },
            hint=_("Light everything. Count each lit square once, and divide by {all}.", all=ALL),
            working=_(
                "{pairs} pairs + {sums} sums − {both} both + {triples} triples = {scoring}, out of {all}.",
                pairs=pairs,
                sums=sums,
                both=both,
                triples=triples,
                scoring=scoring,
                all=ALL,
            ),
        ),
    ]


def lesson() -> Lesson:
    return Lesson(
        number="3",
        question=_("How often do three dice score?"),
        idea=_("Counting events that overlap"),
        ages=(13, 16),
        recordings=[recordings.dice()],
        rules=_(
            "In La Chouette you throw three dice. A pair scores: exactly two alike, as in 5-5-2. So does a sum, or "
            "Grelottine: two dice add up to the other, as in 1-3-4. So does a triple, or Sloubi. A throw that is a "
            "pair and a sum, as in 2-2-4, is a Bleu-Rouge."
        ),
        materials=_("Three dice for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {dice} dice, of three colours if you can. With fewer, throw "
            "one die three times. With none, draw from six numbered slips, and put the slip back each time.",
            groups=GROUPS,
            dice=3 * GROUPS,
        ),
        aim=_(
            "Pupils count equally likely outcomes, "
            r"and find that $P(A \text{ or } B) = P(A) + P(B) - P(A \text{ and } B)$."
        ),
        timings={
            "play": (5, _("Call out 5-5-2, 4-1-3, 3-6-3 and 1-3-6, and have the class name each.")),
            "predict": (3, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("Watch for missed sums: the largest die need not come last.")),
            "pool": (6, _("Ask how to read the share of scoring throws from a single bar.")),
            "simulate": (4, _("Ask what the shares settle on, and how we could know it exactly.")),
            "calculate": (22, _("Find one throw on the grid together. Let pupils add the counts before you object.")),
        },
        misconceptions=[
            (
                _("For “A or B”, add the two chances."),
                _(
                    "Adding gives {added} throws, but only {scoring} squares light up. Ask where the others went.",
                    added=len(PAIRS) + len(SUMS) + len(TRIPLES),
                    scoring=len(SCORING),
                ),
            ),
            (
                _("1-3-4 and 4-3-1 are the same throw."),
                _("They score the same, but use coloured dice: 1-3-4 can fall in six orders, and 6-6-6 in only one."),
            ),
            (
                _("“Or” means one or the other, but not both."),
                _("In probability it means at least one. A Bleu-Rouge does score."),
            ),
        ],
        notes=[
            _("US Common Core HSS-CP.A.1 and HSS-CP.B.7. In France, about 3e to seconde."),
            _(
                "The tally counts each throw once, so its “Pair” count leaves out the Bleu-Rouges: {plain} throws "
                "of the grid’s {pairs} pairs.",
                plain=len(PAIRS - BOTH),
                pairs=len(PAIRS),
            ),
        ],
        example={"nothing": 181, "chouette": 164, "grelottine": 72, "bleu-rouge": 21, "sloubi": 12},
        steps={
            "play": [Throwing("dice", _("Throw until you have seen a pair and a sum."), "dice", 3, _made)],
            "predict": [
                Prediction(
                    "often",
                    _("You throw three dice 100 times. About how many throws will score?"),
                    [_("About {count}", count=count) for count in (20, 40, 60, 80)],
                    _found,
                )
            ],
            "throw": [
                Entry(
                    "ours",
                    _(
                        "Throw three dice {count} times. Count each throw once only: 2-2-4 is a Bleu-Rouge.",
                        count=EACH,
                    ),
                    EACH,
                )
            ],
            "pool": [Pool("class", _("Put every group’s throws together."))],
            "simulate": [Simulation("many", _("The computer throws three fair dice. Watch the bar for “Nothing”."))],
            "calculate": [
                Overlap(
                    "grid", _("Three dice can fall in {all} ways. Mark the pairs, the sums and the triples.", all=ALL)
                ),
                *_questions(),
                Choice(
                    "add",
                    _("For which of these can you simply add the two chances?"),
                    [
                        (_("A pair or a sum"), _("1-1-2 is both, so it would be counted twice.")),
                        (_("A sum or a triple"), _("No triple is a sum, so nothing is counted twice.")),
                        (_("A triple or a throw with a 6"), _("Think of 6-6-6.")),
                    ],
                    1,
                ),
                Writing(
                    "rule",
                    _("Write a rule for the chance of “A or B” that works even when A and B overlap. Say why."),
                    _(
                        "Add the chances of A and of B, then take away the chance of both. The outcomes in both were "
                        "counted twice, and must count once."
                    ),
                ),
            ],
        },
    )
