"""The short lesson that `folkwidgets new lesson` writes, in the language in use."""

from string import Template

from folkwidgets.words import _

_FILE = Template("""\
# $edit
# $keys

from fractions import Fraction

from folkwidgets.lessons import Entry, Lesson, Outcome, Pool, Prediction, Question, Recording
from folkwidgets.lessons import Simulation, Throwing, Writing

# $counts
heads = Recording(
    "heads",
    "$coins",
    (
        Outcome("none", "$none", Fraction(1, 4)),
        Outcome("one", "$one", Fraction(1, 2)),
        Outcome("two", "$two", Fraction(1, 4)),
    ),
)

lesson = Lesson(
    number="$name",
    question="$question",
    ages=(11, 14),
    materials="$materials",
    recordings=[heads],
    steps={
        "play": [Throwing("coins", "$play", "coin", 2)],
        "predict": [
            Prediction(
                "guess",
                "$guess",
                ["$none", "$one", "$two"],
                outcome="$outcome",
            ),
        ],
        "throw": [Entry("ours", "$throw", 20)],
        "pool": [Pool("class", "$pool")],
        "simulate": [Simulation("many", "$simulate")],
        "calculate": [
            Question(
                "chance",
                "$chance",
                answer=Fraction(1, 2),
                # $slips
                slips={Fraction(1, 3): "$slip"},
                hint="$hint",
                working=r"$working $$\\frac{2}{4} = \\frac{1}{2}$$",
            ),
            Writing("why", "$why"),
        ],
    },
)
""")


def source(name: str) -> str:
    return _FILE.substitute(
        name=name,
        edit=_("Your lesson. Change the text between quotation marks, save, then reload the page."),
        keys=_("The first word of each part is its key, which names pupils’ answers: keep it."),
        counts=_("What each group counts: a key, a label, and the chance if you know it."),
        coins=_("Two coins"),
        none=_("no heads"),
        one=_("one head"),
        two=_("two heads"),
        question=_("Two coins, three results. Is each one in three?"),
        materials=_("Two coins for each pair"),
        play=_("Toss two coins, and count the heads."),
        guess=_("You toss two coins 100 times. Which result will come up most?"),
        outcome=_("One head comes up about half of the time."),
        throw=_("Toss two real coins 20 times."),
        pool=_("Put every group’s throws together."),
        simulate=_("Let the computer toss thousands."),
        chance=_("What is the chance of **exactly one** head?"),
        slips=_("Each usual wrong answer can have its own hint."),
        slip=_("The three results are not equally likely."),
        hint=_("List every way for the two coins to fall."),
        working=_("Two of the four ways give one head:"),
        why=_("Why does one head come up more often than two?"),
    )
