"""I catch 19 in 20. Will I finish without a drop?"""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, log

from folkwidgets.lessons import Choice, Entry, Lesson, Outcome, Pool, Prediction, Question, Recording, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_09.hundred import CATCHES, PLAYERS, Hundred
from folkwidgets.lessons.parts.marking import Exact
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import STAGES
from folkwidgets.words import _, number, percent
from folkwidgets.words.markup import stacked

RATE = Fraction(19, 20)
CLEAN = RATE**CATCHES
TOSSES, GROUPS = 40, 15


def _rate(work: Work) -> Fraction | None:
    return Fraction(work.pooled["caught"], total) if (total := work.pooled.total()) else None


def _rate_slips(work: Work) -> Mapping[Exact, str]:
    rate = _rate(work) or 0
    return {
        RATE: _("That is the rate in the lesson’s question. Use the class’s own counts."),
        1 - rate: _("That is the share of drops. Count the catches."),
    }


def _rate_working(work: Work) -> str:
    return _(
        "{caught} caught in {total}. At that rate, a game with no drop has a chance of {chance}.",
        caught=work.pooled["caught"],
        total=work.pooled.total(),
        chance=percent(float(_rate(work) or 0) ** CATCHES, 2),
    )


def _questions() -> list[Question]:
    half = ceil(log(1 / 2) / log(RATE))
    return [
        Question(
            "rate",
            _("What share of the class’s tosses were caught?"),
            _rate,
            out_of=lambda work: work.pooled.total(),
            printed=lambda work: [percent(_rate(work) or 0)],
            slips=_rate_slips,
            hint=_("Divide the catches by all the tosses, caught or dropped."),
            working=_rate_working,
        ),
        Question(
            "twice",
            _("You catch with a chance of {rate}. What is the chance of two catches in a row?", rate=RATE),
            RATE**2,
            slips={
                RATE: _("That is one catch. Two in a row is harder."),
                2 * RATE: _("Adding gives more than 1. Both must happen, so multiply."),
            },
            hint=_("Of those who make the first catch, what share make the second?"),
            working=_("The catches are independent: ${rate} × {rate}$.", rate=stacked(RATE)),
        ),
        Question(
            "clean",
            _(
                "At a rate of {rate}, what is the chance of {count} catches in a row? Use a calculator.",
                rate=RATE,
                count=CATCHES,
            ),
            CLEAN,
            slips={
                RATE: _("That is one catch. You must make every one."),
                1 - CLEAN: _("That is the chance of at least one drop."),
                0: _("Drops are not due every twentieth toss. Some players get through."),
            },
            hint=_("Multiply by the rate once for each catch. A power does it in one go."),
            working=_(
                r"That is $\left({rate}\right)^{{{count}}}$. A game that needs more catches is harder still.",
                rate=stacked(RATE),
                count=CATCHES,
            ),
        ),
        Question(
            "half",
            _(
                "At a rate of {rate}, after how many catches does the chance of no drop first fall below a half?",
                rate=RATE,
            ),
            half,
            "count",
            slips={
                1 / (2 * (1 - RATE)): _("Each catch takes a share of those still in, not of all who set out."),
                half - 1: _("Nearly: the chance is still just above a half."),
            },
            hint=_("Keep multiplying by the rate, and count how many times."),
            working=_(
                "It goes from {before} to {after} at that catch.",
                before=percent(RATE ** (half - 1), 1),
                after=percent(RATE**half, 1),
            ),
        ),
    ]


def _to_turn(faces: tuple[str, ...]) -> str:
    """The best one to toss is one that would have had to be turned."""
    return _("At best, that leaves {count} to turn.", count=max(len(faces) - faces.count("dos") - 1, 0))


def lesson() -> Lesson:
    outcomes = (Outcome("caught", _("in the hand")), Outcome("dropped", _("on the floor")))
    return Lesson(
        number="9",
        question=_("I catch 19 in 20. Will I finish without a drop?"),
        idea=_("Repeated trials: a small risk, taken many times"),
        ages=(14, 17),
        recordings=[Recording("catches", _("Catches and drops"), outcomes)],
        rules=_(
            "In osselets you toss one bone, sweep up others from the table, and catch it with the same "
            "hand. A drop ends your turn. The game’s {stages} stages take {catches} catches at the very "
            "least.",
            stages=len(STAGES),
            catches=CATCHES,
        ),
        materials=_("Two knucklebones or two erasers for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {count} knucklebones, erasers or balls of paper."
            " A pupil who would rather not catch can keep the tally.",
            groups=GROUPS,
            count=2 * GROUPS,
        ),
        aim=_("Pupils multiply the chances of independent trials, and see how fast a near certainty wears away."),
        timings={
            "play": (5, _("Show one toss, sweep and catch.")),
            "predict": (4, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("Keep tosses below head height. Pupils swap half-way.")),
            "pool": (6, _("Compare the groups’ rates. Is one rate true of everybody?")),
            "simulate": (10, _("Go catch by catch at first. Ask why the heaps get smaller.")),
            "calculate": (15, _("Go from two catches to three, then to a power.")),
        },
        misconceptions=[
            (
                _("I nearly always catch, so I will nearly always finish."),
                _(
                    "To finish one game in two, you need a catch rate of {rate}.",
                    rate=percent(0.5 ** (1 / CATCHES), 1),
                ),
            ),
            (
                _("With so many catches, a drop is certain."),
                _(
                    "Adding the risks gives {mean}: a mean number of drops, not a chance. Some players have none.",
                    mean=number(CATCHES * (1 - RATE), 2),
                ),
            ),
        ],
        notes=[
            _(
                "The model gives every catch the same chance, whatever came before. Real players tire, learn "
                "and find some sweeps harder."
            )
        ],
        example={"caught": 492, "dropped": 108},
        steps={
            "play": [
                Throwing(
                    "bones",
                    _("Cast the bones. Keep one to toss. How many of the other four must be turned to show dos?"),
                    "bones",
                    5,
                    _to_turn,
                )
            ],
            "predict": [
                Prediction(
                    "finish",
                    _(
                        "{players} players each catch 19 times in 20. How many make {count} catches with no drop?",
                        players=PLAYERS,
                        count=CATCHES,
                    ),
                    [_("About {count} of them", count=round(PLAYERS * share)) for share in (RATE, 0.6, 0.4, CLEAN)]
                    + [_("None of them")],
                    _(
                        "About {count} in {players}, at most: each bone that needs turning is one more catch.",
                        count=round(PLAYERS * CLEAN),
                        players=PLAYERS,
                    ),
                )
            ],
            "throw": [
                Entry(
                    "ours",
                    _(
                        "Toss one bone, pick up another, and catch the first. "
                        "Do it {count} times. Where does it end up?",
                        count=TOSSES,
                    ),
                    TOSSES,
                )
            ],
            "pool": [Pool("class", _("Put every group’s throws together."))],
            "simulate": [
                Hundred(
                    "players",
                    _("Start the players off. Then find the catch rate that brings half of them to the finish."),
                )
            ],
            "calculate": [
                *_questions(),
                Choice(
                    "due",
                    _("You have just made 19 catches in a row. In this model, what about the next?"),
                    [
                        (_("A drop is due."), _("The rate is a long-run share, not a timetable.")),
                        (_("It is as likely as any other catch."), _("That is what independent means.")),
                        (
                            _("It is safer: I am on a roll."),
                            _("A real hand may warm up, but the model’s rate never changes."),
                        ),
                    ],
                    1,
                ),
                Writing(
                    "why",
                    _("Explain why a good catcher seldom finishes without a drop. What does the model leave out?"),
                    _(
                        "Each catch removes a small share of those still in, and the losses build up. The model leaves "
                        "out extra catches, harder sweeps and tiredness."
                    ),
                ),
            ],
        },
    )
