"""Where is my piece safest?"""

from fractions import Fraction

from folkwidgets.games.nyout.danger import THROWS
from folkwidgets.lessons import Choice, Entry, Lesson, Outcome, Pool, Prediction, Question, Recording, Writing
from folkwidgets.lessons.builtin.common.lone_piece import SCORES
from folkwidgets.lessons.builtin.common.walk import Chase
from folkwidgets.lessons.builtin.lesson_08.danger import Danger
from folkwidgets.words import _, ngettext, percent
from folkwidgets.words.markup import stacked

TURNS, GROUPS, STICKS = 30, 15, 4
WAYS = 2**STICKS
FOUR_ONE = SCORES[4] * SCORES[1]
FIVE_AHEAD = SCORES[5] + FOUR_ONE


def _turns() -> Recording:
    outcomes = (
        *(Outcome(key, str(score), SCORES[score]) for score, key in enumerate(("one", "two", "three"), start=1)),
        Outcome("four-then-one", _("4, then 1"), FOUR_ONE),
        Outcome("four-then-more", _("4, then more than 1"), SCORES[4] - FOUR_ONE),
        Outcome("five", "5", SCORES[5]),
    )
    return Recording("turns", _("The rival’s turns"), outcomes)


def _counted(count: int) -> str:
    return ngettext("{n} real turn", "{n} real turns", count)


def _questions() -> list[Question]:
    one, two, three, four, five = (SCORES[score] for score in range(1, 6))
    return [
        Question(
            "two",
            _(
                "Four fair sticks can fall in {ways} ways. You are two ahead. What is the chance that you are hit?",
                ways=WAYS,
            ),
            two,
            slips={
                Fraction(1, len(SCORES)): _("There are five scores, but some come in more ways than others."),
                Fraction(1, WAYS): _("That is one way. Which other two sticks could be the flat ones?"),
                two + one**2: _("A 1 ends the turn, so the rival cannot throw 1 and 1."),
            },
            hint=_("Call the sticks A, B, C and D. List the pairs that could be flat."),
            working=_("Only a 2 hits you, and it comes in {count} ways of {ways}.", count=two * WAYS, ways=WAYS),
        ),
        Question(
            "either",
            _("You have two pieces, one ahead and three ahead. What is the chance that one of them is hit?"),
            one + three,
            slips={
                one * three: _("You need a 1 or a 3, not one after the other. Add."),
                one: _("That is for one piece. The other can be hit too."),
            },
            hint=_("Count the ways to throw a 1, and the ways to throw a 3."),
            working=_("A throw cannot be both, so the chances add: ${a} + {b}$.", a=stacked(one), b=stacked(three)),
        ),
        Question(
            "then",
            _("What is the chance that the rival throws a 4, and then a 1?"),
            FOUR_ONE,
            slips={
                four + one: _("Both must happen, so it is rarer than either. Multiply."),
                four**2: _("A 1 comes in more ways than a 4."),
            },
            hint=_("What share of turns start with a 4? What share of those go on with a 1?"),
            working=_("One after the other, so the chances multiply: ${a} × {b}$.", a=stacked(four), b=stacked(one)),
        ),
        Question(
            "five",
            _("You are five ahead. What is the chance that you are hit in the rival’s turn?"),
            FIVE_AHEAD,
            follows={"then": lambda _work, own: [five + own]},
            slips={
                five: _("That is a 5 alone. What can happen after a 4?"),
                five + 2 * FOUR_ONE: _("A 1 and then a 4 cannot happen: the 1 ends the turn."),
                FOUR_ONE: _("That is a 4 and then a 1. One throw can do it too."),
            },
            hint=_("There are two ways to be hit. Add their chances."),
            working=_(
                "A 5, or a 4 and then a 1: ${a} + {b}$. Four ahead is only ${c}$.",
                a=stacked(five),
                b=stacked(FOUR_ONE),
                c=stacked(four),
            ),
        ),
    ]


def lesson() -> Lesson:
    ahead = [_("{count} ahead", count=count) for count in SCORES]
    return Lesson(
        number="8",
        question=_("Where is my piece safest?"),
        idea=_("Compound events, and using them to choose a move"),
        ages=(12, 16),
        recordings=[_turns()],
        rules=_(
            "Throw four sticks, and move one station for each flat side up. With none, move 5. After a 4 or"
            " a 5, move and throw again. A piece that the rival lands on is hit, and goes back to the "
            "start. Here the rival has one piece."
        ),
        materials=_("Four sticks or four coins for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {sticks} lolly sticks, marked on one side to "
            "stand for flat. Coins will do. Half-round sticks are not fair, and their counts will stray "
            "from the calculation.",
            groups=GROUPS,
            sticks=GROUPS * STICKS,
        ),
        aim=_("Pupils add chances for “or”, multiply them for “and then”, and use both to choose a move."),
        timings={
            "play": (5, _("Show a hit on the board, and the extra throw after a 4 or a 5.")),
            "predict": (4, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("Check that pairs throw again after a 4. After a 5 there is no need.")),
            "pool": (6, _("Ask which bars hit a piece four ahead, and which hit one five ahead.")),
            "simulate": (9, _("Let a pupil drag the piece while the class calls “safer” or “worse”.")),
            "calculate": (16, _("Draw a tree of the turn. Afterwards, the board shows exact chances.")),
        },
        misconceptions=[
            (
                _("The further away, the safer."),
                _(
                    "One ahead is {one} and two ahead is {two}. Count throws, not stations.",
                    one=SCORES[1],
                    two=SCORES[2],
                ),
            ),
            (
                _("A 2 and then a 3 also makes five."),
                _("Only a 4 or a 5 earns another throw. After a 2, you can move away."),
            ),
        ],
        notes=[
            _(
                "A 4 and then a 1 comes about {count} times in the class’s {turns} turns, so real throws may "
                "well put four ahead above five. The simulation settles it.",
                count=round(FOUR_ONE * TURNS * GROUPS),
                turns=TURNS * GROUPS,
            ),
            _("The board follows up to {count} throws in a turn, and the rival takes every shortcut.", count=THROWS),
        ],
        example={"one": 108, "two": 175, "three": 110, "four-then-one": 8, "four-then-more": 20, "five": 29},
        steps={
            "play": [Chase("sticks", _("Throw for the rival. Is your piece, three stations ahead, hit?"), "3")],
            "predict": [
                Prediction(
                    "worst",
                    _("The rival is about to throw. How many stations ahead is the worst place to be?"),
                    ahead,
                    _("Two ahead is the worst place: it is hit {chance} of the time.", chance=percent(SCORES[2], 1)),
                ),
                Prediction(
                    "far",
                    _("Which is safer: four ahead, or five ahead?"),
                    [*ahead[3:], _("They are equally safe.")],
                    _(
                        "Four ahead is safer: {four} against {five}.",
                        four=percent(SCORES[4], 2),
                        five=percent(FIVE_AHEAD, 2),
                    ),
                ),
            ],
            "throw": [
                Entry(
                    "ours",
                    _("Play {count} turns for the rival, and count each once. After a 4, throw again.", count=TURNS),
                    TURNS,
                    counted=_counted,
                )
            ],
            "pool": [Pool("class", _("Put every group’s throws together."), counted=_counted)],
            "simulate": [
                Danger("board", _("Move your piece round the board. Where is it hit most? Where is it safe?"))
            ],
            "calculate": [
                *_questions(),
                Choice(
                    "move",
                    _("Your pieces are one ahead and three ahead. You throw a 1. Which do you move, to be hit least?"),
                    [
                        (
                            _("The nearer one, to get it away."),
                            _("Then a 2 or a 3 hits you: {chance}.", chance=SCORES[2] + SCORES[3]),
                        ),
                        (
                            _("The further one."),
                            _("Then only a 1 or a 4 hits you: {chance}.", chance=SCORES[1] + SCORES[4]),
                        ),
                        (_("It makes no difference."), _("List the throws that hit you after each move.")),
                    ],
                    1,
                ),
                Writing(
                    "advice",
                    _("Write two tips for a new player about where to stop, each with a reason."),
                    _(
                        "Avoid two ahead, since 2 is the commonest score. Four ahead beats five, which can be hit in "
                        "two ways. Safest of all is behind the rival."
                    ),
                ),
            ],
        },
    )
