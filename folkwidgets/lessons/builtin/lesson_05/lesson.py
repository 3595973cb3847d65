"""A Grelottine has a 6; a 6 makes a Grelottine: the same chance?"""

from collections.abc import Mapping
from fractions import Fraction

from folkwidgets.lessons import Choice, Entry, Lesson, Outcome, Pool, Prediction, Question, Recording, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_05 import conditions
from folkwidgets.lessons.builtin.lesson_05.conditions import BOTH, GRELOTTINE, NEITHER, SIX, WAYS, kind, names
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.marking import Exact
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import FACES
from folkwidgets.words import _, number, percent

THROWS, GROUPS, DICE = 30, 15, 3
ALL, SHARED = WAYS.total(), WAYS[BOTH]
GRELOTTINES, SIXES = SHARED + WAYS[GRELOTTINE], SHARED + WAYS[SIX]


def _recording() -> Recording:
    outcomes = (
        Outcome(kind(dice), names()[kind(dice)], Fraction(WAYS[kind(dice)], ALL), tuple(f"die-{face}" for face in dice))
        for dice in ((2, 4, 6), (1, 3, 4), (1, 3, 6), (2, 4, 5))
    )
    return Recording("grelottine-six", _("Dice"), tuple(outcomes))


def _without_six(work: Work) -> tuple[int, int]:
    """The class's Grelottines with no 6, and all its throws with no 6."""
    pooled = work.pooled
    return pooled[GRELOTTINE], pooled[GRELOTTINE] + pooled[NEITHER]


def _real_share(work: Work) -> Fraction | None:
    grelottines, throws = _without_six(work)
    return Fraction(grelottines, throws) if throws else None


def _real_slips(work: Work) -> Mapping[Exact, str]:
    pooled = work.pooled
    count = pooled[GRELOTTINE]
    slips: dict[Exact, str] = {
        Fraction(count, pooled.total() or 1): _("That is out of all the throws. Keep only those with no 6."),
        Fraction(count, count + pooled[BOTH] or 1): _(
            "That is out of the Grelottines. Divide by the column’s total, not the row’s."
        ),
    }
    return {slip: hint for slip, hint in slips.items() if slip != _real_share(work)}


def _calculations() -> list[Part]:
    faces = len(FACES)
    six_given, grelottine_given = Fraction(SHARED, GRELOTTINES), Fraction(SHARED, SIXES)
    joint: dict[Exact, str] = {
        Fraction(SHARED, ALL): _("That is the chance of both, out of all throws. The condition rules some out.")
    }
    reversed_ = _("That is the other way round. Divide by what you know has happened.")
    ignored = _("That is the chance before you know anything. Use the condition.")
    hint = _("Count the throws that are both. Divide by the throws that the condition leaves.")
    compared = _(
        "Knowing of a 6 takes the chance of a Grelottine from {before} to {after}.",
        before=percent(GRELOTTINES / ALL, 1),
        after=percent(grelottine_given, 1),
    )
    return [
        Question(
            "real",
            _("Among the class’s throws with no 6, what share were Grelottines?"),
            _real_share,
            out_of=lambda work: _without_six(work)[1],
            slips=_real_slips,
            hint=_("Use only the column “No 6” of the class’s table."),
            working=lambda work: _(
                "{count} of the {total} in the column “No 6”.", count=_without_six(work)[0], total=_without_six(work)[1]
            ),
        ),
        Question(
            "sixes",
            _("Three dice fall in {all} ways. How many have at least one 6?", all=ALL),
            SIXES,
            "count",
            out_of=ALL,
            slips={
                DICE * faces**2: _("You counted the throws with several 6s more than once."),
                DICE * (faces - 1) ** 2: _("Those have exactly one 6. Add those with two or three."),
                ALL - SIXES: _("Those have no 6. How many are left?"),
            },
            hint=_("Count the throws with no 6 first."),
            working=_("${all} - {others}^3$: all the throws, less those with no 6.", all=ALL, others=faces - 1),
        ),
        conditions.Shrinking(
            "grid", _("Here is every throw. Choose one condition, then the other. What shrinks, and what stays?")
        ),
        Question(
            "six-given",
            _(
                "{count} of the throws are Grelottines. Given a Grelottine, what is the chance that it has a 6?",
                count=GRELOTTINES,
            ),
            six_given,
            out_of=GRELOTTINES,
            slips={**joint, grelottine_given: reversed_, Fraction(SIXES, ALL): ignored},
            hint=hint,
            working=_(
                r"$P(\text{{a 6}} \mid \text{{Grelottine}}) = \frac{{{both}}}{{{left}}}$.",
                both=SHARED,
                left=GRELOTTINES,
            ),
        ),
        Question(
            "grelottine-given",
            _("Given at least one 6, what is the chance of a Grelottine?"),
            grelottine_given,
            follows={"six-given": lambda _work, own: [own * GRELOTTINES / SIXES]},
            slips={
                **joint,
                six_given: reversed_,
                Fraction(GRELOTTINES, ALL): ignored,
                Fraction(SHARED, DICE * faces**2): _(
                    "That is when you know which die shows the 6. Here it may be any of them."
                ),
            },
            hint=hint,
            working=_(
                r"$P(\text{{Grelottine}} \mid \text{{a 6}}) = \frac{{{both}}}{{{left}}}$: the same throws, "
                "out of a larger whole.",
                both=SHARED,
                left=SIXES,
            ),
        ),
        Choice(
            "independent",
            _("You learn that a throw has a 6. What does that do to the chance of a Grelottine?"),
            [
                (
                    _("It goes up."),
                    _(r"Compare your last answer with $\frac{{{count}}}{{{all}}}$.", count=GRELOTTINES, all=ALL),
                ),
                (_("It stays the same."), _("The dice are independent, but these two events need not be.")),
                (_("It goes down."), compared),
            ],
            2,
        ),
        Writing(
            "swap",
            _(
                "“Most champions train daily, so most people who train daily become champions.” Use the dice "
                "to say what is wrong."
            ),
            _(
                "It swaps the condition. The same people are counted, but out of a few champions or out of "
                "the many who train. With the dice, the same {both} throws are out of {few} or out of {many}.",
                both=SHARED,
                few=GRELOTTINES,
                many=SIXES,
            ),
        ),
    ]


def lesson() -> Lesson:
    return Lesson(
        number="5",
        question=_("A Grelottine has a 6; a 6 makes a Grelottine: the same chance?"),
        idea=_("Conditional probability"),
        ages=(15, 17),
        recordings=[_recording()],
        rules=_(
            "In La Chouette you throw three dice. They make a Grelottine if two of them add up to the "
            "third, as in 1-3-4 or 2-2-4. “A 6” means at least one 6."
        ),
        materials=_("Three dice for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {dice} dice. With fewer, throw one die three "
            "times. With none, draw three times from six numbered slips, and put the slip back each time.",
            groups=GROUPS,
            dice=DICE * GROUPS,
        ),
        aim=_(
            "Pupils read conditional chances from a two-way table and a grid, and find that swapping the "
            "condition changes the answer."
        ),
        timings={
            "play": (5, _("For each throw, ask two things: is it a Grelottine, and is there a 6?")),
            "predict": (5, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("One pupil throws and the other counts. They swap half-way.")),
            "pool": (8, _("Read the table by its row, then by its column. Ask which number stayed.")),
            "simulate": (5, _("Go to thousands. Do the two shares come together?")),
            "calculate": (
                17,
                _(
                    "Project the grid, and switch between the conditions. "
                    r"End on $P(A \mid B) = P(A \text{ and } B) ÷ P(B)$."
                ),
            ),
        },
        misconceptions=[
            (
                _("A given B is the same as B given A."),
                _(
                    "The same {both} throws are divided by {few} one way, and by {many} the other.",
                    both=SHARED,
                    few=GRELOTTINES,
                    many=SIXES,
                ),
            ),
            (
                _("“Given” means “and”."),
                _("“And” is out of all {all} throws. A condition removes throws before you count.", all=ALL),
            ),
            (
                _("Three dice, so a 6 comes half the time."),
                _("Six dice would then make it certain. The chance is {chance}.", chance=percent(SIXES / ALL, 1)),
            ),
        ],
        notes=[
            _("The game calls 1-1-2, 2-2-4 and 3-3-6 a Bleu-Rouge. Here they count as Grelottines."),
            _(
                "A group sees only about {count} Grelottines, too few to judge by. Pool before you compare.",
                count=number(THROWS * GRELOTTINES / ALL),
            ),
            _("US Common Core HSS-CP. In France, about seconde and première."),
        ],
        example={BOTH: 33, GRELOTTINE: 61, SIX: 154, NEITHER: 202},
        steps={
            "play": [
                Throwing(
                    "dice",
                    _("Throw until you spot a Grelottine with a 6, and one without."),
                    says=lambda dice: f"{names()[kind(dice)]}.",
                )
            ],
            "predict": [
                Prediction(
                    "likelier",
                    _(
                        "Two throws are hidden. Ana’s is a Grelottine, and she wins if it has a 6. Ben’s has a 6, "
                        "and he wins if it is a Grelottine. Who has the better chance?"
                    ),
                    ["Ana", "Ben", _("They have the same chance.")],
                    _(
                        r"Ana, with $\frac{{{both}}}{{{few}}}$ against $\frac{{{both}}}{{{many}}}$: "
                        "about {ana} against {ben}.",
                        both=SHARED,
                        few=GRELOTTINES,
                        many=SIXES,
                        ana=percent(SHARED / GRELOTTINES),
                        ben=percent(SHARED / SIXES),
                    ),
                )
            ],
            "throw": [
                Entry(
                    "ours",
                    _("Throw three dice {count} times. Count each throw under one of the four kinds.", count=THROWS),
                    THROWS,
                )
            ],
            "pool": [
                Pool("class", _("Put every group’s throws together."), chart=False),
                conditions.RealTable("table", _("Look at the Grelottines only, then at the throws with a 6 only.")),
            ],
            "simulate": [
                conditions.SimulatedTable(
                    "simulated", _("Was the class just lucky? Simulate thousands, and try both conditions.")
                )
            ],
            "calculate": _calculations(),
        },
    )
