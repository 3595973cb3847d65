"""Four sticks, five scores. Which comes most?"""

from fractions import Fraction

from folkwidgets.lessons import Choice, Entry, Lesson, Pool, Prediction, Question, Simulation, Throwing, Writing
from folkwidgets.lessons.builtin.lesson_02.sticks import STICKS, THROWS, WAYS, Sorting, Tree
from folkwidgets.tallies import recordings
from folkwidgets.words import _, listed, percent

EACH, GROUPS, GAME = 30, 15, 80
ALL = len(THROWS)


def _questions() -> list[Question]:
    again = WAYS[4] + WAYS[5]
    return [
        Question(
            "two",
            _("With fair sticks, what is the chance of scoring 2?"),
            Fraction(WAYS[2], ALL),
            out_of=ALL,
            slips={
                Fraction(1, len(WAYS)): _("There are five scores, but their piles are not the same height."),
                Fraction(1, ALL): _("That is one card. Which other cards have two flat sides?"),
                Fraction(2, STICKS): _("Half of the sticks lie flat, but does that happen in half of the throws?"),
                Fraction(WAYS[2], ALL - WAYS[2]): _("Divide by all the throws, not only by the others."),
                WAYS[2]: _("That is the number of ways. Out of how many?"),
            },
            hint=_("Count the throws that score 2. Write that over the number of all the throws."),
            working=_("{ways} of the {all} throws have two flat sides.", ways=WAYS[2], all=ALL),
        ),
        Question(
            "again",
            _("A 4 or a 5 wins you another throw. What is the chance of that?"),
            Fraction(again, ALL),
            out_of=ALL,
            slips={
                Fraction(2, len(WAYS)): _("Two scores out of five, but they are the rare ones. Count throws."),
                Fraction(WAYS[4], ALL): _("That is just one of the two scores. Add the other."),
            },
            hint=_("Put the piles for 4 and 5 together. How many throws is that, out of how many?"),
            working=_("All flat or all round: {ways} throws out of {all}.", ways=again, all=ALL),
        ),
        Question(
            "ones",
            _("In a game you throw {count} times. About how many times will you score 1?", count=GAME),
            Fraction(GAME * WAYS[1], ALL),
            "count",
            out_of=GAME,
            slips={
                Fraction(GAME, len(WAYS)): _("That shares the throws equally between the five scores. Are they equal?"),
                Fraction(GAME, ALL): _("The flat stick could be any of the four. Count every way."),
                WAYS[1]: _("That is the number of ways. But you throw {count} times.", count=GAME),
            },
            hint=_("Find the chance of scoring 1. Then take that fraction of {count}.", count=GAME),
            working=_(
                "A 1 comes {ways} times in {all}, and {count} is {lots} lots of {all}.",
                ways=WAYS[1],
                all=ALL,
                count=GAME,
                lots=GAME // ALL,
            ),
        ),
    ]


def lesson() -> Lesson:
    scores = [_("A score of {score}", score=score) for score in WAYS]
    return Lesson(
        number="2",
        question=_("Four sticks, five scores. Which comes most?"),
        idea=_("Listing every outcome with a tree"),
        ages=(10, 13),
        recordings=[recordings.sticks()],
        rules=_(
            "Throw four sticks. Each lands flat side up or round side up. Score 1 for each flat side up. "
            "If there is none, score 5."
        ),
        materials=_("Four sticks or lolly sticks for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {sticks} sticks. Lolly sticks will do: mark one side of "
            "each, and call it the flat side. So will coins. Both are closer to fair than real half-round sticks.",
            groups=GROUPS,
            sticks=GROUPS * STICKS,
        ),
        aim=_("Pupils list equally likely outcomes with a tree, and find a chance by counting them."),
        timings={
            "play": (5, _("Throw for the class, and have pupils call out the score. Show the throw that scores 5.")),
            "predict": (4, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("One pupil throws and the other counts. They swap half-way.")),
            "pool": (6, _("Ask which bars are tall, which are short, and which look alike.")),
            "simulate": (5, _("Ask whether the bars will level out. Then add thousands of throws.")),
            "calculate": (20, _("Grow the tree together, and ask before each stick how many ends it will have.")),
        },
        misconceptions=[
            (
                _("Five scores, so each is one in five."),
                _("Ask for every way to lay out a 4, then every way to lay out a 2."),
            ),
            (
                _("Flat then round is the same throw as round then flat."),
                _("Colour the four sticks. The colours change no chance, but now the two throws look different."),
            ),
            (
                _("Four sticks with two sides each make {count} throws.", count=2 * STICKS),
                _("Each new stick splits every branch in two. It doubles the count."),
            ),
        ],
        notes=[
            _("US Common Core 7.SP.8. In France, about 6e to 4e."),
            _(
                "The tree is for fair sticks. Half-round sticks may favour one side, and with them 3 can beat 2. "
                "Lesson 6 is about that."
            ),
        ],
        example={"1": 108, "2": 174, "3": 115, "4": 24, "5": 29},
        steps={
            "play": [Throwing("sticks", _("Throw the sticks until you can tell the score at a glance."), "sticks")],
            "predict": [
                Prediction(
                    "most",
                    _("You throw the four sticks 100 times. Which score will come up most?"),
                    [*scores, _("They will all come up about as often.")],
                    _(
                        "With fair sticks, {score} comes most: {share} of the time. The scores {scores} can be made "
                        "in {ways} ways.",
                        score=WAYS.most_common(1)[0][0],
                        share=percent(max(WAYS.values()) / ALL, 1),
                        scores=listed(WAYS),
                        ways=listed(WAYS.values()),
                    ),
                )
            ],
            "throw": [Entry("ours", _("Throw your four sticks {count} times. Count each score.", count=EACH), EACH)],
            "pool": [Pool("class", _("Put every group’s throws together."))],
            "simulate": [Simulation("many", _("The computer throws fair sticks. Do the bars ever level out?"))],
            "calculate": [
                Tree("tree", _("Grow a tree, one stick at a time. Each stick falls flat side up or round side up.")),
                Question(
                    "throws",
                    _("In how many different ways can four sticks fall?"),
                    ALL,
                    "count",
                    slips={
                        2 * STICKS: _("A new stick does not add two ends. It splits every end in two."),
                        len(WAYS): _("That is the number of scores. Several ends of the tree have the same score."),
                        STICKS: _("That is the number of sticks. Count the ends of the tree."),
                    },
                    hint=_("Grow the tree to four sticks, and count its ends."),
                    working=_("Each stick doubles the ends: ${product}$.", product=" × ".join("2" * STICKS)),
                ),
                Sorting("piles", _("Each end of the tree is a card. Send each card to the pile of its score.")),
                *_questions(),
                Choice(
                    "alike",
                    _("With fair sticks, which two scores are just as likely as each other?"),
                    [
                        (_("{first} and {last}", first=2, last=3), _("Compare the heights of their piles.")),
                        (
                            _("{first} and {last}", first=1, last=5),
                            _("A 5 needs every stick round. A 1 has more ways."),
                        ),
                        (_("{first} and {last}", first=1, last=3), _("Turn every stick over, and a 1 becomes a 3.")),
                    ],
                    2,
                ),
                Writing(
                    "why",
                    _("A friend says: “Five scores, so each is one in five.” What do you answer?"),
                    _(
                        "It is the {all} throws that are equally likely, not the scores. {most} throws score 2, "
                        "and only {least} scores 4.",
                        all=ALL,
                        most=WAYS[2],
                        least=WAYS[4],
                    ),
                ),
            ],
        },
    )
