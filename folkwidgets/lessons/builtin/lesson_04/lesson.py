"""My group got half dos. Are our bones odd?"""

from fractions import Fraction
from functools import cache
from math import comb

from folkwidgets.lessons import Choice, Entry, Lesson, Pool, Prediction, Question, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_04.funnel import DOS, SIMULATED, SIZES, Funnel, margin
from folkwidgets.lessons.parts.marking import rounded
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import FACES, SHEEP_ODDS
from folkwidgets.words import _, listed, number, percent

FEW, MANY = SIZES[0], SIZES[-1]
GROUPS = MANY // FEW


@cache
def half_or_more(size: int) -> Fraction:
    counts = range((size + 1) // 2, size + 1)
    return sum((comb(size, dos) * DOS**dos * (1 - DOS) ** (size - dos) for dos in counts), Fraction())


def _simulated(work: Work) -> list[Fraction]:
    """The share of groups that reach half, in the simulation on this pupil's page."""
    funnel = next(part for part in work.lesson.parts if isinstance(part, Funnel))
    return [Fraction(sum(2 * dos >= FEW for dos in funnel.counts(work)[FEW]), SIMULATED)]


def _questions() -> list[Question]:
    often, wide = half_or_more(FEW), round(100 * margin(FEW))
    return [
        Question(
            "expect",
            _("An ordinary bone is thrown {count} times. How many dos do you expect, on average?", count=FEW),
            DOS * FEW,
            "count",
            out_of=FEW,
            slips={
                Fraction(FEW, 2): _(
                    "That is half. An ordinary bone shows dos {share} of the time.", share=percent(DOS)
                ),
                Fraction(FEW, len(FACES)): _("That is one in four, but the faces are not equally likely."),
                100 * DOS: _("That is for 100 throws."),
            },
            hint=_("Work out {share} of {count}.", share=percent(DOS), count=FEW),
            working=_("That is {share} of {count}. Half dos is only a little more.", share=percent(DOS), count=FEW),
        ),
        Question(
            "often",
            _("Use the simulation to estimate the chance of half dos or more in {count} throws.", count=FEW),
            often,
            slips={
                DOS: _("That is the chance of dos on one throw. We are counting groups."),
                Fraction(1, 2): _("Half is the share of dos. What share of the groups reach it?"),
                1 - often: _("Those are the groups below half. Count the others."),
            },
            hint=_("Set the slider to {count}. Divide the groups that reach half by {all}.", count=FEW, all=SIMULATED),
            working=_("This is the exact chance. A simulation lands near it, and a little differently each time."),
            # Three standard errors, so that an earlier run or a neighbour's, rightly read, is right too.
            within=0.1,
            also=_simulated,
        ),
        Question(
            "groups",
            _(
                "{groups} groups each throw an ordinary bone {count} times. About how many get half dos or more?",
                groups=GROUPS,
                count=FEW,
            ),
            GROUPS * often,
            "number",
            slips={
                0: _("Ordinary bones do it too. Look at the dots on the dashed line and beyond it."),
                GROUPS * DOS: _("That uses the chance of one dos. Use the chance that a group reaches half."),
                Fraction(GROUPS, 2): _("Fewer than half of the groups reach half. Use your last answer."),
            },
            hint=_("Multiply the number of groups by your last answer."),
            working=_(
                "That is ${groups} × {chance}$. In {share} of such classes, at least one group does it.",
                groups=GROUPS,
                chance=number(often, 3),
                share=percent(1 - (1 - often) ** GROUPS, 1),
            ),
            decimals=0,
            out_of=GROUPS,
            also=[GROUPS * rounded(often, 0.001)],
            follows={"often": lambda _work, own: [GROUPS * own]},
        ),
        Question(
            "width",
            _(
                "With {few} throws, about 95% of groups land within {points} percentage points of {share}. "
                "Within how many points with {more} throws?",
                few=FEW,
                points=wide,
                share=percent(DOS),
                more=4 * FEW,
            ),
            round(100 * margin(4 * FEW)),
            "number",
            slips={
                Fraction(wide, 4): _("Four times the throws does not make it four times narrower. Read the funnel."),
                wide: _("That is the whole width now. Measure from the middle to one edge."),
                4 * wide: _("Does the funnel get wider, or narrower?"),
            },
            hint=_("Set the slider to {count}. How far is the edge of the shading from its middle?", count=4 * FEW),
            working=_("It takes four times the throws to halve the spread."),
            decimals=0,
            also=[100 * margin(4 * FEW), Fraction(wide, 2)],
            unit="%",
        ),
    ]


def lesson() -> Lesson:
    chances = _(
        "Ordinary bones give half dos or more in {often} of runs of {few} throws, and in {seldom} of runs of {many}.",
        often=percent(half_or_more(FEW)),
        few=FEW,
        seldom=percent(half_or_more(MANY), 2),
        many=MANY,
    )
    half_of_few, half_of_many = (_("{dos} dos in {size} throws", dos=size // 2, size=size) for size in (FEW, MANY))
    return Lesson(
        number="4",
        question=_("My group got half dos. Are our bones odd?"),
        idea=_("Sample size, and how far luck can move a share"),
        ages=(13, 16),
        rules=_(
            "A knucklebone lands on one of four faces: dos (a hump), creux (a hollow), i or s (the narrow sides). "
            "We take an ordinary sheep bone to show dos {share} of the time.",
            share=percent(DOS),
        ),
        materials=_("A knucklebone, or a bag of ten slips, for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {groups} knucklebones. With none, give each pair a bag of "
            "ten slips ({slips}) to draw from, putting the slip back each time. A bag is ordinary by design. "
            "Plastic or metal bones may truly differ from sheep bones.",
            groups=GROUPS,
            slips=listed(f"{number(10 * odds)} × {face}" for face, odds in zip(FACES, SHEEP_ODDS, strict=True)),
        ),
        aim=_("Pupils find that small samples vary widely, and judge a surprising share by the size of its sample."),
        timings={
            "play": (5, _("Pass the bones round, and agree on the names of the faces.")),
            "predict": (5, _("Ask for reasons, but confirm none.")),
            "throw": (8, _("Have every group stop at the same count, however its throws are going.")),
            "pool": (7, _("Ask the group with the most dos whether its bone is special. Have it throw again.")),
            "simulate": (10, _("Move the slider slowly. Ask when the last dot will cross back over the dashed line.")),
            "calculate": (15, _("Let pairs work, then go back to the predictions together.")),
        },
        misconceptions=[
            (
                _("Half is half, whatever the number of throws."),
                _(
                    "To reach half takes {few} extra dos in a short run, but {many} in a long one.",
                    few=number(FEW / 2 - DOS * FEW),
                    many=number(MANY / 2 - DOS * MANY),
                ),
            ),
            (
                _("The group that is furthest out must have an odd bone."),
                _("Some group has to be furthest out. Every simulated group throws the same ordinary bone."),
            ),
            (
                _("We are inside the funnel, so our bone is proved ordinary."),
                _("A slightly odd bone would land there too. A few throws cannot tell them apart."),
            ),
        ],
        notes=[
            _("US Common Core 7.SP.2 and HSS-IC.A.2. In France, about 3e to seconde."),
            _("The shading is the normal approximation: 1.96 standard deviations on each side."),
        ],
        example={"dos": 126, "creux": 113, "i": 33, "s": 28},
        steps={
            "play": [Throwing("bones", _("Throw the bones. How often are at least half of them dos?"), "bones", 4)],
            "predict": [
                Prediction(
                    "likelier",
                    _(
                        "An ordinary bone shows dos {share} of the time. Who is likelier to get half dos or more?",
                        share=percent(DOS),
                    ),
                    [
                        *(_("A group that throws {count} times", count=size) for size in (FEW, MANY)),
                        _("They have the same chance."),
                    ],
                    f"{_('The group with few throws, by far.')} {chances}",
                )
            ],
            "throw": [Entry("ours", _("Throw {count} times, and count how it lands each time.", count=FEW), FEW)],
            "pool": [Pool("class", _("Put every group’s throws together. How far apart are their shares of dos?"))],
            "simulate": [
                Funnel(
                    "funnel",
                    _(
                        "Each dot is one group’s share of dos, with an ordinary bone. Go from {few} throws to {many}.",
                        few=FEW,
                        many=MANY,
                    ),
                )
            ],
            "calculate": [
                *_questions(),
                Choice(
                    "evidence",
                    _("Which is the better reason to think that a bone is odd?"),
                    [
                        (half_of_few, _("Many of the simulated groups did that, with an ordinary bone.")),
                        (half_of_many, chances),
                        (_("They are as good: both are half."), _("Compare the top of the funnel with the bottom.")),
                    ],
                    1,
                ),
                Writing(
                    "reply",
                    _("A group gets {result} and says that its bone is odd. What do you tell it?", result=half_of_few),
                    _(
                        "It is too soon to say: {share} of groups do that with an ordinary bone. Throw a few hundred "
                        "times more. If the share stays near half, the bone is probably odd.",
                        share=percent(half_or_more(FEW)),
                    ),
                ),
            ],
        },
    )
