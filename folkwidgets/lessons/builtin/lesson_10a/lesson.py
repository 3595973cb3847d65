"""Are these bones the textbook's?"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isclose

from folkwidgets.lessons import Choice, Entry, Exercise, Lesson, Pool, Prediction, Question, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_10a.evidence import (
    MADE_UP,
    SOURCE,
    Classes,
    Posterior,
    Source,
    counts,
    source,
    summed,
)
from folkwidgets.lessons.builtin.lesson_10a.inference import chi_square, credible, p_value
from folkwidgets.lessons.parts.marking import rounded
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import FACES, SHEEP_ODDS
from folkwidgets.words import _, listed, number, percent
from folkwidgets.words.markup import stacked

THROWS, GROUPS = 30, 15
EVEN = (Fraction(1, len(FACES)),) * len(FACES)


def _total(work: Work) -> int:
    return sum(counts(work))


def _statistic(work: Work, chances: Sequence[Fraction] = SHEEP_ODDS) -> float:
    return float(_gaps(work, [chance * _total(work) for chance in chances])) if _total(work) else 0


def _gaps(work: Work, expected: Sequence[Fraction]) -> Fraction:
    """In fractions, so that a tie such as 6.975 rounds as it does on paper."""
    return sum(((count - mean) ** 2 / mean for count, mean in zip(counts(work), expected, strict=True)), Fraction())


def _from_own_count(work: Work, dos: Fraction) -> list[Fraction]:
    """χ² from a rounded expected count of dos. The narrow faces' may be exact, in proportion to it, or rounded too."""
    exact = [chance * _total(work) for chance in SHEEP_ODDS]
    # A count that was accepted for other throws is no rounding of this one.
    if not _total(work) or dos == exact[0] or dos not in (rounded(exact[0], 10**n) for n in range(len(str(dos)))):
        return []
    ways = (
        [dos if mean == exact[0] else mean for mean in exact],
        [dos * mean / exact[0] for mean in exact],
        [dos if mean == exact[0] else rounded(mean) for mean in exact],
    )
    return [_gaps(work, expected) for expected in ways if all(expected)]


def _law(work: Work) -> tuple[int, int]:
    """Of the chance of dos, from a flat prior over the four faces."""
    dos = counts(work)[0]
    return 1 + dos, len(FACES) - 1 + _total(work) - dos


def _p_written(p: float) -> str:
    least = 0.001
    return f"p {'<' if p < least else '='} {number(max(p, least), 3)}"


def _verdict(work: Work) -> str:
    p, (low, high) = p_value(_statistic(work)), credible(*_law(work))
    found = _(
        r"{source}: $\chi^2 = {statistic}$, ${p}$, and dos lies between {low} and {high} with 95% credibility.",
        source=source(work),
        statistic=number(_statistic(work), 2),
        p=_p_written(p),
        low=percent(low),
        high=percent(high),
    )
    if p < 0.05:
        return found + " " + _("At the 5% level, we reject the textbook’s chances for these bones.")
    return found + " " + _("At the 5% level we cannot reject the textbook, which does not prove it right.")


def _judge_chi_square(function: Callable[..., float]) -> str | None:
    for data, chances in ((summed(MADE_UP), SHEEP_ODDS), ([9, 4, 5, 2], EVEN)):
        got = function(list(data), list(chances))
        if isclose(got, 0, abs_tol=1e-9):
            return _("The gaps cancel out. Square each one.")
        if not isclose(got, chi_square(data, chances), rel_tol=1e-6):
            return _("Divide each squared gap by the expected count, then add them up.")
    return None


def _judge_posterior(function: Callable[..., Sequence[float]]) -> str | None:
    for prior, data in (([1, 1, 1, 1], [9, 4, 5, 2]), ([8, 8, 2, 2], [3, 0, 1, 0])):
        got, weights = list(function(list(prior), list(data))), summed([prior, data])
        if len(got) != len(FACES) or not isclose(sum(got), 1):
            return _("Give four chances that add up to 1.")
        if not all(isclose(each, weight / sum(weights)) for each, weight in zip(got, weights, strict=True)):
            return _("Add each face’s prior weight to its count before you divide.")
    return None


def _questions() -> list[Question]:
    return [
        Question(
            "expected",
            _("If the textbook is right, what is the expected count of dos in our data?"),
            lambda work: SHEEP_ODDS[0] * _total(work) or None,
            "number",
            out_of=_total,
            slips=lambda work: {
                EVEN[0] * _total(work): _("That is for equal chances. Use the textbook’s."),
                counts(work)[0]: _("That is the observed count."),
            },
            hint=_("Multiply the number of throws by the textbook’s chance."),
            working=lambda work: f"{source(work)}, ${_total(work)} × {stacked(SHEEP_ODDS[0])}$.",
        ),
        Question(
            "statistic",
            _(
                r"Add up $\frac{(\text{observed} - \text{expected})^2}{\text{expected}}$ over the four faces. "
                r"What is $\chi^2$? Round only at the end."
            ),
            lambda work: _statistic(work) if _total(work) else None,
            "number",
            slips=lambda work: {_statistic(work, EVEN): _("That is for equal chances. Use the textbook’s.")},
            hint=_("Divide each squared gap by the expected count, then add them up."),
            working=lambda work: _(
                r"The $\chi^2$ law gives ${p}$. Compare it with the simulated classes.",
                p=_p_written(p_value(_statistic(work))),
            ),
            follows={"expected": _from_own_count},
        ),
        Question(
            "freedom",
            _("How many degrees of freedom does this test have?"),
            len(FACES) - 1,
            "count",
            slips={len(FACES): _("The total is fixed, so the last count follows from the others.")},
            hint=_("How many of the counts can vary freely?"),
            working=_("One for each face, less one for the fixed total."),
        ),
        Question(
            "mean",
            _(
                "A flat prior adds 1 to each face’s count. After a first {throws} throws with no s, what is the"
                " posterior mean of the chance of s?",
                throws=THROWS,
            ),
            Fraction(1, THROWS + len(FACES)),
            slips={
                0: _("That is the observed share. The prior keeps s possible."),
                Fraction(1, THROWS + 1): _("The other faces each gain 1 as well."),
                Fraction(1, THROWS + 2): _("That is for two outcomes. A bone has four."),
            },
            hint=_("Add each face’s prior weight to its count before you divide."),
            working=_(
                r"The weights are counts plus prior: $\frac{{0 + 1}}{{{throws} + {faces}}}$.",
                throws=THROWS,
                faces=len(FACES),
            ),
        ),
    ]


def lesson() -> Lesson:
    return Lesson(
        number="10a",
        question=_("Are these bones the textbook’s?"),
        idea=_("A chi-square test, and a Bayesian posterior"),
        ages=(18, 99),
        rules=_(
            "A knucklebone lands on {faces}. The textbook’s chances for sheep bones are {chances}. They are"
            " customary round figures, not a measurement of your bones.",
            faces=listed(FACES),
            chances=listed(map(percent, SHEEP_ODDS)),
        ),
        materials=_("A knucklebone for each pair, or the made-up sample"),
        preparation=_(
            "Thirty students work in {groups} pairs and need {groups} knucklebones of one kind. With none, "
            "skip step 3 and choose “Made-up sample” in step 4. The code exercises need the notebook.",
            groups=GROUPS,
        ),
        aim=_(
            "Students test a model against their own data, estimate the chances, and say what each method can claim."
        ),
        timings={
            "play": (3, _("Pass the bones round, and agree on the names of the faces.")),
            "predict": (3, _("Fix the level of the test before anyone throws.")),
            "throw": (7, _("One pupil throws and the other counts. They swap half-way.")),
            "pool": (8, _("Replay the groups one at a time, then change the prior.")),
            "simulate": (7, _("Ask what the simulated classes assume.")),
            "calculate": (22, _("Leave five minutes for the conclusion. The code can be homework.")),
        },
        misconceptions=[
            (
                _("A large p proves the textbook right."),
                _("Show how many other values the credible interval still allows."),
            ),
            (
                _("The prior decides the answer."),
                _("Switch priors with one group, then with all. It matters less as data come in."),
            ),
        ],
        notes=[
            _(
                r"The $\chi^2$ law needs expected counts of about 5 or more: here, {count} throws. Both methods assume"
                " independent throws of bones that are alike.",
                count=5 / min(SHEEP_ODDS),
            )
        ],
        example=dict(zip(FACES, summed(MADE_UP), strict=True)),
        steps={
            "play": [Throwing("bones", _("Throw the bones until you can name all four faces."), "bones", 4)],
            "predict": [
                Prediction(
                    "fit",
                    _(
                        "The textbook gives {chances} for {faces}. What will our throws show?",
                        faces=listed(FACES),
                        chances=listed(map(percent, SHEEP_ODDS)),
                    ),
                    [
                        _("Exactly those shares."),
                        _("Gaps that luck could explain."),
                        _("Gaps too large for luck."),
                    ],
                    lambda work: (
                        _verdict(work)
                        if _total(work)
                        else _("Enter some throws, or choose the made-up sample, in step 4.")
                    ),
                )
            ],
            "throw": [Entry("ours", _("Throw {count} times, and count how it lands each time.", count=THROWS), THROWS)],
            "pool": [
                Pool("class", _("Put every group’s throws together.")),
                Source(
                    SOURCE,
                    _(
                        "Choose the data to study. With no bones, take the made-up sample: {counts}.",
                        counts=listed(f"{n} {face}" for face, n in zip(FACES, summed(MADE_UP), strict=True)),
                    ),
                ),
                Posterior(
                    "posterior", _("Start from the prior, and add the groups one at a time. What happens to the curve?")
                ),
            ],
            "simulate": [
                Classes(
                    "classes",
                    _(
                        r"$\chi^2$ measures the gap from the textbook. "
                        "How often does luck alone give a gap as large as ours?"
                    ),
                )
            ],
            "calculate": [
                *_questions(),
                Choice(
                    "meaning",
                    _("What is the p-value the chance of?"),
                    [
                        (
                            _("That the textbook is right."),
                            _("The test assumes the textbook, so it cannot give it a chance."),
                        ),
                        (_("Exactly our counts."), _("Any exact counts are unlikely. Look at the whole tail.")),
                        (
                            _("A gap at least as large as ours, if the textbook is right."),
                            _("It is the share of simulated classes past our line."),
                        ),
                    ],
                    2,
                ),
                Writing(
                    "conclusion",
                    _(
                        "Conclude. Name your data, give the test’s verdict and an interval for dos, and say what stays "
                        "uncertain."
                    ),
                    _verdict,
                ),
                Exercise(
                    "chi_square",
                    _("Write chi_square(counts, chances)."),
                    _judge_chi_square,
                    "sum((o - e) ** 2 / e for o, e in zip(counts, expected))",
                ),
                Exercise(
                    "posterior_mean",
                    _("Write posterior_mean(prior, counts)."),
                    _judge_posterior,
                    "[(a + n) / total for a, n in zip(prior, counts)]",
                ),
            ],
        },
    )
