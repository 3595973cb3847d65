"""Real sticks aren't fair. What changes?"""

from collections.abc import Mapping
from fractions import Fraction
from math import comb, sqrt
from statistics import NormalDist

from folkwidgets.lessons import Entry, Lesson, Pool, Prediction, Question, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_06.bias import CROSSING, SCORES, STICKS, Bias, chances
from folkwidgets.lessons.parts.marking import Exact
from folkwidgets.lessons.work import Work
from folkwidgets.tallies import recordings
from folkwidgets.words import _, number, percent

THROWS, GROUPS = 20, 15
FAIR, FLAT = Fraction(1, 2), Fraction(3, 5)


def _flats(work: Work) -> tuple[int, int]:
    """How many of the class's sticks showed a flat side, and how many fell."""
    pooled = work.pooled
    return sum(score * pooled[str(score)] for score in range(1, STICKS + 1)), STICKS * pooled.total()


def _estimate(work: Work) -> Fraction | None:
    flats, sticks = _flats(work)
    return Fraction(flats, sticks) if sticks else None


def _estimate_slips(work: Work) -> Mapping[Exact, str]:
    flats, sticks = _flats(work)
    fives = SCORES[-1] * work.pooled[str(SCORES[-1])]
    slips: dict[Exact, str] = {
        FAIR: _("That is a fair stick. What did the class’s sticks do?"),
        Fraction(flats + fives, sticks or 1): _("A score of 5 has no flat side at all."),
        Fraction(STICKS * flats, sticks or 1): _("That is the flat sides per throw. Each throw has four sticks."),
    }
    return {slip: hint for slip, hint in slips.items() if slip != _estimate(work)}


def _found(work: Work) -> str:
    crossing = _("A 4 is likelier than a 1 once $p$ passes {p}: a small bias is enough.", p=number(CROSSING, 3))
    if (estimate := _estimate(work)) is None:
        return crossing
    ours = _("The class’s sticks gave $p ≈ {p}$.", p=number(estimate, 3))
    return f"{crossing} {ours}"


def _questions() -> list[Question]:
    p, q = FLAT, 1 - FLAT
    shown = {"p": number(p, 1), "q": number(q, 1)}
    biased, fair = chances(p), chances(FAIR)
    still_fair = _("That is for fair sticks. These throws are no longer equally likely.")
    one_order = _("That is one order only. In how many ways can you choose the flat sticks?")
    no_rounds = _("The other sticks must land round side up. Multiply by their chances too.")
    binomial = _("Multiply the chance of one order by the number of orders.")
    sticks, flats = 6, 4
    orders, order = comb(sticks, flats), p**flats * q ** (sticks - flats)
    return [
        Question(
            "estimate",
            _("Estimate $p$ for the class’s sticks: what share of all the sticks thrown landed flat side up?"),
            _estimate,
            out_of=lambda work: STICKS * work.pooled.total(),
            printed=lambda work: [number(_estimate(work) or 0, 3)],
            slips=_estimate_slips,
            hint=_("Count the flat sides: one for each 1, two for each 2, and so on. Divide by the number of sticks."),
            working=lambda work: _(
                "{flats} flat sides among {sticks} sticks.", flats=_flats(work)[0], sticks=_flats(work)[1]
            ),
        ),
        Question(
            "four",
            _("Take $p = {p}$. What is the chance that all four sticks land flat side up?", p=shown["p"]),
            biased[4],
            slips={
                fair[4]: still_fair,
                STICKS * p: _("You added. For this stick and that one, multiply."),
                biased[5]: _("That is four round sides."),
            },
            hint=_("The sticks fall independently, so their chances multiply."),
            working=_("${p}^4$, since the sticks are independent.", p=shown["p"]),
        ),
        Question(
            "one",
            _("With the same $p$, what is the chance of exactly one flat side?"),
            biased[1],
            slips={
                fair[1]: still_fair,
                p * q**3: one_order,
                p: no_rounds,
                biased[3]: _("That is exactly one round side."),
            },
            hint=binomial,
            working=_("$4 × {p} × {q}^3$: any of the four sticks may be the flat one.", **shown),
        ),
        Question(
            "six",
            _("Throw six such sticks. What is the chance of exactly four flat sides?"),
            orders * order,
            slips={order: one_order, p**flats: no_rounds, orders * FAIR**sticks: still_fair},
            hint=binomial,
            working=_(
                "${orders} × {p}^4 × {q}^2$. The binomial law: "
                r"$\binom{{n}}{{k}} × p^k × (1 - p)^{{n-k}}$ for $k$ flat sides among $n$.",
                orders=orders,
                **shown,
            ),
        ),
        Question(
            "crossing",
            _("Back to four sticks. For which $p$ are a 4 and a 1 equally likely? Give three decimals."),
            CROSSING,
            slips={
                FAIR: _("With fair sticks a 1 comes four ways, and a 4 only one way."),
                Fraction(STICKS, STICKS + 1): _("That solves $p = 4(1 - p)$. The cubes are missing."),
                FLAT: _("Nearly: compare your answers above. A 1 is still ahead there."),
            },
            hint=_("Solve $p^4 = 4p(1 - p)^3$, or slide to the ring in step 5."),
            working=_(
                r"$p^4 = 4p(1 - p)^3$ gives $\frac{{p}}{{1 - p}} = \sqrt[3]{{4}}$, so $p ≈ {p}$.", p=number(CROSSING, 3)
            ),
            decimals=3,
        ),
    ]


def lesson() -> Lesson:
    fair, biased = chances(FAIR), chances(FLAT)
    sticks = STICKS * THROWS * GROUPS
    margin = NormalDist().inv_cdf(0.975) * sqrt(FAIR * (1 - FAIR) / sticks)
    return Lesson(
        number="6",
        question=_("Real sticks aren’t fair. What changes?"),
        idea=_("The binomial law"),
        ages=(16, 18),
        recordings=[recordings.sticks()],
        rules=_(
            "In Nyout you throw four sticks, each with a flat side and a round one. The score is the "
            "number of flat sides up, but none at all scores 5. Call p the chance that one stick lands "
            "flat side up."
        ),
        materials=_("Four half-round sticks, or four bottle caps, for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {sticks} sticks of one kind: cut half-round "
            "moulding into finger lengths. Bottle caps of one kind will do, with the open side as “flat”. "
            "Lolly sticks marked on one side work too, but are nearly fair: expect to find no bias.",
            groups=GROUPS,
            sticks=STICKS * GROUPS,
        ),
        aim=_(
            "Pupils estimate one stick’s chance from data, build the binomial law from it, and see how a "
            "bias reorders the scores."
        ),
        timings={
            "play": (4, _("Show a stick end on. Check that everyone scores four round sides as 5.")),
            "predict": (4, _("Ask for reasons, but confirm none.")),
            "throw": (9, _("Every pair drops its sticks from the same height, on the same surface.")),
            "pool": (6, _("Compare the 1s with the 3s. Fair sticks would give about as many of each.")),
            "simulate": (9, _("Let pupils fit p by eye, then simulate as many throws as the class made.")),
            "calculate": (18, _("Draw the tree for one flat side, then write the general formula together.")),
        },
        misconceptions=[
            (
                _("Count the ways, and divide by all the throws."),
                _(
                    "That needs equally likely throws. With $p = {p}$, four flat sides have a chance of {flat} and "
                    "four round ones {round}, though each comes one way.",
                    p=number(FLAT, 1),
                    flat=percent(biased[4], 1),
                    round=percent(biased[5], 1),
                ),
            ),
            (
                _("A small bias makes a small change."),
                _(
                    "It acts four times over. From fair sticks to $p = {p}$, the chance of a 4 is multiplied by "
                    "{factor}.",
                    p=number(FLAT, 1),
                    factor=number(biased[4] / fair[4], 2),
                ),
            ),
            (
                _("Our estimate isn’t exactly a half, so the sticks are biased."),
                _(
                    "With {sticks} falls of a fair stick, about 19 classes in 20 get between {low} and {high}.",
                    sticks=sticks,
                    low=number(FAIR - margin, 3),
                    high=number(FAIR + margin, 3),
                ),
            ),
        ],
        notes=[
            _(
                "In France, about première and terminale. Your sticks may lean either way: p depends on their "
                "shape and on the table."
            )
        ],
        example={"1": 49, "2": 106, "3": 99, "4": 37, "5": 9},
        steps={
            "play": [
                Throwing("sticks", _("Throw these fair sticks until you can read the score at a glance."), "sticks")
            ],
            "predict": [
                Prediction(
                    "overtake",
                    _(
                        "With fair sticks a 1 is {times} times as likely as a 4. How often must a stick land flat "
                        "side up for the 4 to overtake it?",
                        times=number(fair[1] / fair[4]),
                    ),
                    [
                        _("Anything over half the time."),
                        *(_("About {times} times in 10.", times=times) for times in (6, 8)),
                        _("The 4 never overtakes the 1."),
                    ],
                    _found,
                )
            ],
            "throw": [
                Entry("ours", _("Throw your four sticks {count} times, and count each score.", count=THROWS), THROWS)
            ],
            "pool": [Pool("class", _("Put every group’s throws together."))],
            "simulate": [
                Bias(
                    "bias", _("Change $p$ until the exact chances match the class’s throws. Then simulate such sticks.")
                )
            ],
            "calculate": [
                *_questions(),
                Writing(
                    "model",
                    _("What does the binomial law assume about the four sticks? How might yours break it?"),
                    _(
                        "That all four have the same $p$, and fall independently. "
                        "Real sticks differ in shape and knock "
                        "into each other. A good fit supports the model, but doesn’t prove it."
                    ),
                ),
            ],
        },
    )
