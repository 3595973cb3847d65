"""How long is the way home, and who wins Nyout?"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import isclose

from folkwidgets.lessons import Choice, Entry, Exercise, Lesson, Outcome, Pool, Prediction, Question, Recording, Writing
from folkwidgets.lessons.builtin.common.lone_piece import SCORES, path
from folkwidgets.lessons.builtin.common.walk import Walk
from folkwidgets.lessons.builtin.lesson_10b.flow import Flow, Races, chain, seats, wins
from folkwidgets.lessons.parts.marking import rounded
from folkwidgets.lessons.work import Work
from folkwidgets.rules.stations import RING, START
from folkwidgets.words import _, listed, ngettext, number, percent
from folkwidgets.words.markup import stacked

JOURNEYS, GROUPS, STICKS = 6, 15, 4
SHORTEST, LONG = 3, 12
STRIDE = sum(score * chance for score, chance in SCORES.items())


def _journeys() -> Recording:
    outcomes = (
        *(Outcome(f"took-{n}", _("in {count} throws", count=n)) for n in range(SHORTEST, LONG)),
        Outcome("took-longer", _("{count} or more", count=LONG)),
    )
    return Recording("journeys", _("Throws to get home"), outcomes)


def _edge(_work: Work) -> str:
    return _(
        "With one piece each and no choices, whoever throws first wins {chance} of races.",
        chance=percent(wins()[START, START], 1),
    )


def _conclusion(work: Work) -> str:
    alone = _(
        "The next place depends only on this one, so one equation for each place gives the mean: {mean}"
        " throws. A race needs both places and the turn. With more pieces, the players’ choices matter "
        "too.",
        mean=number(chain().mean(), 2),
    )
    return f"{alone} {_edge(work)}"


def _judge_step(function: Callable[..., Sequence[float]]) -> str | None:
    matrix: list[list[float]] = [[0.5, 0.25, 0.25], [0, 0.25, 0.75], [0, 0, 1]]
    for before in ([1, 0, 0], [0.25, 0.5, 0.25]):
        got = list(function(list(before), [list(row) for row in matrix]))
        after = [sum(p * row[to] for p, row in zip(before, matrix, strict=True)) for to in range(len(matrix))]
        if len(got) != len(after) or not all(map(isclose, got, after)):
            return _("The new chance of j adds up spread[i] * matrix[i][j] over every i. Rows are where you come from.")
    return None


def _judge_mean(value: float) -> str | None:
    if isclose(value, chain().mean() - 1, abs_tol=0.005):
        return _("One short: count the piece as away before the first throw too.")
    if not isclose(value, chain().mean(), abs_tol=0.005):
        return _("Add up the chances of not being home after 0, 1, 2… throws.")
    return None


def _questions() -> list[Question]:
    one, two, mean = SCORES[1], SCORES[2], chain().mean()
    firsts = [chain().mean(path(START, score)[-1]) for score in SCORES]
    chances = listed(SCORES.values())
    return [
        Question(
            "three",
            _(
                "The scores 1 to 5 have chances {chances}. What is the chance of standing on station 3 after "
                "two throws?",
                chances=chances,
            ),
            2 * one * two,
            slips={
                one * two: _("That is one order. There is another."),
                one + two: _("Multiply along a route, and add between routes."),
            },
            hint=_("Where could the piece have stood after one throw?"),
            working=_("By way of 1 or of 2: ${a} × {b} + {b} × {a}$.", a=stacked(one), b=stacked(two)),
        ),
        Question(
            "near",
            _(
                "A piece is two steps from home, and any score of 2 or more will do. How many throws does it "
                "need on average?"
            ),
            chain().mean(RING[-3]),
            "number",
            slips={1 / (1 - one): _("After a 1 the piece has moved, and the next throw cannot fail.")},
            hint=_("It always takes one throw. When does it take a second?"),
            working=_("One throw, and one more with a chance of ${chance}$.", chance=stacked(one)),
        ),
        Question(
            "mean",
            _(
                "After a first score of 1 to 5, the mean throws still needed are {means}. What is the mean from"
                " the start?",
                means=_("; ").join(number(each, 3) for each in firsts),
            ),
            mean,
            "number",
            slips={
                mean - 1: _("Count the first throw too."),
                1 + sum(firsts) / len(firsts): _("The scores are not equally likely. Weight each by its chance."),
            },
            hint=_("Take one throw, plus the weighted mean of what is left."),
            working=_("Every place has such an equation: 1, plus the mean from where the throw leads."),
            also=[1 + sum(chance * rounded(each, 0.001) for chance, each in zip(SCORES.values(), firsts, strict=True))],
        ),
        Question(
            "race",
            _(
                "Two rivals are each two steps from home, on different paths. What is the chance that the next "
                "to throw wins?"
            ),
            1 - one + one**2,
            slips={
                1 - one: _("That is winning at once. After a 1, the rival may throw a 1 too."),
                Fraction(1, 2): _("The places are alike, but one player throws first."),
            },
            hint=_("Win now, or both throw a 1 and you win next."),
            working=_("At once, or after a 1 each: ${now} + {one} × {one}$.", now=stacked(1 - one), one=stacked(one)),
        ),
    ]


def _counted(count: int) -> str:
    return ngettext("{n} real journey", "{n} real journeys", count)


def lesson() -> Lesson:
    mean = chain().mean()
    return Lesson(
        number="10b",
        question=_("How long is the way home, and who wins Nyout?"),
        idea=_("Markov chains and first-step equations"),
        ages=(18, 99),
        recordings=[_journeys()],
        rules=_(
            "Throw four sticks, and move one station for each flat side up, or 5 with none. A piece that "
            "stops on W, S or C must take the shortcut. It is home on reaching or passing N. In a race, "
            "landing on the rival sends it back to the start, and a hit, a 4 or a 5 earns another throw."
        ),
        materials=_("Four sticks or coins, a printed board and a counter for each pair"),
        preparation=_(
            "Thirty students work in {groups} pairs and need {groups} printed Nyout boards, {groups} "
            "counters and {sticks} coins or lolly sticks marked on one side. The chain assumes fair sticks."
            " The code exercises need the notebook.",
            groups=GROUPS,
            sticks=GROUPS * STICKS,
        ),
        aim=_("Students model a game as an absorbing Markov chain, and find a mean time and a chance of winning."),
        timings={
            "play": (4, _("Walk one piece home, by a shortcut.")),
            "predict": (3, _("Ask for reasons, but confirm none.")),
            "throw": (9, _("Count throws, not turns.")),
            "pool": (4, _("Estimate the mean from the chart.")),
            "simulate": (8, _("Before each throw, ask where the chance will go.")),
            "calculate": (22, _("Leave five minutes for the conclusion. The code can be homework.")),
        },
        misconceptions=[
            (
                _("Divide the ring by the mean score."),
                _(
                    "That gives {guess}. It ignores the shortcuts, and the steps wasted on the last throw.",
                    guess=number(len(RING) / STRIDE, 2),
                ),
            ),
            (
                _("Further on is always better."),
                _(
                    "From W the mean is {near} throws, and from the station after it {far}.",
                    near=number(chain().mean("W"), 2),
                    far=number(chain().mean("6"), 2),
                ),
            ),
        ],
        notes=[
            _(
                "The race has one piece each, forced shortcuts and no moving of the rival’s piece, so nobody "
                "has a choice. The full game is a decision problem, with other chances."
            )
        ],
        example=dict(zip(_journeys().keys, (1, 3, 8, 15, 21, 19, 13, 7, 2, 1), strict=True)),
        steps={
            "play": [Walk("sticks", _("Throw until the piece is home. Where does it take a shortcut?"))],
            "predict": [
                Prediction(
                    "long",
                    _(
                        "The ring has {count} stations. How many throws does a lone piece need on average?",
                        count=len(RING),
                    ),
                    [_("Between {low} and {high} throws", low=low, high=low + 2) for low in (4, 6, 8, 10)],
                    _("A lone piece needs {mean} throws on average.", mean=number(mean, 2)),
                ),
                Prediction(
                    "winner",
                    _("Two players race, with one piece each. Who wins more often?"),
                    [*seats(), _("Neither: it is exactly even")],
                    _edge,
                ),
            ],
            "throw": [
                Entry(
                    "ours",
                    _("Take a lone piece home {count} times. How many throws did each journey take?", count=JOURNEYS),
                    JOURNEYS,
                    counted=_counted,
                )
            ],
            "pool": [Pool("class", _("Put every group’s journeys together."), counted=_counted)],
            "simulate": [
                Flow(
                    "flow", _("Follow every possible journey at once, throw by throw. When is half of the chance home?")
                ),
                Races(
                    "races",
                    _(
                        "Now race two pieces that can hit each other. How many races does it take to see who has the "
                        "edge?"
                    ),
                ),
            ],
            "calculate": [
                *_questions(),
                Choice(
                    "state",
                    _("What is the least that a state must hold, for the race to be a Markov chain?"),
                    [
                        (_("The leader’s lead."), _("The same lead is worth more near a shortcut, or near home.")),
                        (_("Both places, and who throws next."), _("Given those, the past tells you nothing more.")),
                        (_("Every throw so far."), _("That would do, but far less is enough.")),
                    ],
                    1,
                ),
                Writing(
                    "conclusion",
                    _(
                        "Conclude. How long is the way home, who wins the race, and what changes in a game with more "
                        "pieces?"
                    ),
                    _conclusion,
                ),
                Exercise(
                    "step",
                    _("Write a function that gives the chance of each place after one more throw."),
                    _judge_step,
                    "[sum(p * row[j] for p, row in zip(spread, matrix)) for j in places]",
                ),
                Exercise(
                    "mean_throws",
                    _("Find the mean number of throws from the chances of still being on the way."),
                    _judge_mean,
                    f"sum(away) ≈ {number(mean, 2)}",
                ),
            ],
        },
    )
