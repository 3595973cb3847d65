"""1-3-6: which die do you roll again?"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations_with_replacement
from math import isclose, prod
from typing import Any, ClassVar

from folkwidgets.games.chouette.odds import sirop
from folkwidgets.lessons import Choice, Entry, Exercise, Lesson, Outcome, Pool, Prediction, Question, Recording, Writing
from folkwidgets.lessons.builtin.lesson_07 import beams
from folkwidgets.lessons.builtin.lesson_07.beams import DICE, SCORE, after, heading, mean, outcome_key, points, signed
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.parts.card import Card, Picture
from folkwidgets.lessons.work import Work
from folkwidgets.rules.chouette import FACES, Combination, combination
from folkwidgets.widgets import elements
from folkwidgets.widgets.scene import Child, el
from folkwidgets.words import _, listed, number, percent
from folkwidgets.words.throws import combination_name

ROLLS, GROUPS = 10, 15


@dataclass(frozen=True)
class RollAgain(Picture):
    """One sirop at a time, with no running total to give the answer away."""

    dials: ClassVar[Mapping[str, Sequence[int | str]]] = {"die": DICE, "rolls": range(10_000)}

    def sprites(self, work: Work) -> Sequence[str]:
        return elements.DICE

    def draw(self, card: Card) -> Child:
        die, rolls = card["die"], card["rolls"]
        face = card.rng(rolls).choice(FACES) if rolls else die
        dice, gain = after(die, face), points(die)[face - 1]
        things = (el(".thing", elements.die(each, n, rolls if DICE[n] == die else 0)) for n, each in enumerate(dice))
        said = _(
            "{dice}: {made}, {gain}. You go from {before} to {after}.",
            dice="-".join(map(str, dice)),
            made=combination_name(combination(dice), school=True),
            gain=signed(gain),
            before=SCORE,
            after=SCORE + gain,
        )
        onward = rolls % (len(self.dials["rolls"]) - 1) + 1
        buttons = (
            card.turns(
                ".plain", _("Roll the {die} again", die=each), to={"die": each, "rolls": onward}, name=f"roll {each}"
            )
            for each in DICE
        )
        return el(
            ".felt",
            el(".thrown", things, data_kind="dice", css={"count": len(DICE)}),
            el("p.fell", said if rolls else _("You have {score} points.", score=SCORE), role="status", data_tells=True),
            el(".again", buttons),
        )


def _totals(gains: Sequence[int], rolls: int) -> list[int]:
    """The ways to make each total, from the lowest up, by Miller's recurrence for the power of a polynomial."""
    terms = Counter(gain - min(gains) for gain in gains)
    ways = [terms[0] ** rolls]
    for k in range(1, rolls * max(terms) + 1):
        ways.append(
            sum(((rolls + 1) * j - k) * n * ways[k - j] for j, n in terms.items() if 0 < j <= k) // (k * terms[0])
        )
    return ways


@cache
def upset(rolls: int) -> Fraction:
    """The chance that, after so many rolls of each die, another has a higher mean than the best one."""
    best = max(DICE, key=mean)
    rivals = [(rolls * min(points(die)), list(accumulate(_totals(points(die), rolls)))) for die in DICE if die != best]
    holds = sum(
        ways * prod(at_most[min(total - low, len(at_most) - 1)] if total >= low else 0 for low, at_most in rivals)
        for total, ways in enumerate(_totals(points(best), rolls), start=rolls * min(points(best)))
    )
    return 1 - Fraction(holds, len(FACES) ** (rolls * len(DICE)))


def _found(_work: Work) -> str:
    return _(
        "Roll the {best} again. The {dice} are worth {means} points on average. Real data can "
        "disagree: with {rolls} rolls of each die, {classes} of classes put another die first, and "
        "with {few} rolls, {groups} of groups do.",
        best=max(DICE, key=mean),
        dice=listed(DICE),
        means=_("; ").join(number(mean(die), 2) for die in DICE),
        rolls=ROLLS * GROUPS,
        classes=percent(upset(ROLLS * GROUPS)),
        few=ROLLS,
        groups=percent(upset(ROLLS)),
    )


def _worth(key: str, prompt: str, die: int, score: int = SCORE) -> Question:
    gains = points(die, score)
    wins = [gain for gain in gains if gain > 0]
    answer = Fraction(sum(gains), len(gains))
    slips = {
        Fraction(sum(set(gains)), len(set(gains))): _("Some faces give the same points. Count each face."),
        Fraction(sum(wins), len(gains)): _("You left out the losses. They count as negative points."),
        Fraction(sum(wins), len(wins)): _("That is the mean of the successes only. All six faces count."),
        Fraction(sum(gains)): _("That is the total of the six faces. Each has one chance in six."),
        mean(die): _("That is with points to lose. Now a failure costs nothing."),
    }
    terms = " + ".join(map(number, gains)).replace("+ −", "− ")
    return Question(
        key,
        prompt,
        answer,
        "number",
        slips={slip: hint for slip, hint in slips.items() if slip != answer},
        hint=_("Write down the points for each of the six faces, and take their mean."),
        working=_(r"The mean of the six faces: $\frac{{{terms}}}{{6}}$.", terms=terms),
    )


def _judge_expected(expected: Callable[[Any], Any]) -> str | None:
    for die in DICE:
        gains = sirop(DICE, die).points
        if not isclose(expected(gains), gains.mean(), abs_tol=1e-9):
            return _("Multiply each number of points by its own chance, then add them up.")
    return None


def _judge_best(best_die: Callable[[Any], Any]) -> str | None:
    for dice in combinations_with_replacement(FACES, len(DICE)):
        if combination(dice) is not Combination.NOTHING:
            continue
        worth = {die: sirop(dice, die).points.mean() for die in dice}
        if (got := best_die(dice)) not in dice or worth[got] < max(worth.values()):
            return _(
                "From {dice} you chose {die}. Give the face of the die with the highest expected points.",
                dice="-".join(map(str, dice)),
                die=got,
            )
    return None


def _calculations() -> list[Part]:
    one, three, six = DICE
    success = {die: sirop(DICE, die).success for die in DICE}
    wins = [face for face, gain in zip(FACES, points(six), strict=True) if gain > 0]
    told = (
        _(
            "It succeeds {wins} times in 6, and is worth {mean} points on average.",
            wins=number(success[die] * len(FACES)),
            mean=number(mean(die), 2),
        )
        for die in DICE
    )
    return [
        Question(
            "success",
            _("You roll the {die} again. What is the chance that you score?", die=six),
            success[six],
            slips={
                1 - success[six]: _("There are pairs, and there are Grelottines. Count both."),
                success[six] - Fraction(1, len(FACES)): _(
                    "The new die can be the sum of the other two, or their difference."
                ),
            },
            hint=_("Try each of the six faces beside the two dice that you keep."),
            working=_("The faces {faces} score.", faces=listed(wins)),
        ),
        beams.ExactBeams(
            "balance", _("Now each face weighs the same. Find where each beam balances: that is its expected value.")
        ),
        _worth("six", _("Calculate the expected points for rolling the {die} again.", die=six), six),
        _worth("three", _("Calculate the expected points for rolling the {die} again.", die=three), three),
        Choice(
            "best",
            _("Which die earns most in the long run?"),
            [(_("Roll the {die} again", die=die), said) for die, said in zip(DICE, told, strict=True)],
            DICE.index(max(DICE, key=mean)),
        ),
        _worth(
            "broke",
            _(
                "With 0 points you have nothing to lose: a failure is free. What is rolling the {die} again "
                "worth then?",
                die=one,
            ),
            one,
            0,
        ),
        Writing(
            "advice",
            _("A friend always rolls the die that succeeds most often. What do you tell them?"),
            _(
                "Weigh how much as well as how often. The {die} succeeds most often but wins little: {low} "
                "points on average, against {high} for the {best}. It is the right choice only when any small "
                "gain will do.",
                die=six,
                low=number(mean(six), 2),
                high=number(mean(three), 2),
                best=three,
            ),
        ),
        Exercise(
            "expected",
            _("Write a function that gives the expected value of a distribution."),
            _judge_expected,
            _("Each value times its chance, all added up."),
        ),
        Exercise(
            "best_die",
            _("Write a function that gives the best die to roll again, from any throw that scores nothing."),
            _judge_best,
            "max(dice, key=lambda die: expected(sirop(dice, die).points))",
        ),
    ]


def lesson() -> Lesson:
    outcomes = (
        Outcome(outcome_key(die, face), str(face), None, (f"die-{face}",), heading(die))
        for die in DICE
        for face in FACES
    )
    made_up = ((27, 22, 24, 29, 23, 25), (23, 28, 24, 26, 22, 27), (25, 21, 28, 24, 27, 25))
    return Lesson(
        number="7",
        question=_("1-3-6: which die do you roll again?"),
        idea=_("Expected value"),
        ages=(15, 18),
        recordings=[Recording("sirop", _("Dice"), tuple(outcomes))],
        rules=_(
            "In La Chouette you have {score} points and have thrown 1-3-6. You roll one die again. A pair "
            "scores its face squared. A Grelottine, where two dice add up to the third, scores the "
            "highest die squared. Both at once, a Bleu-Rouge, scores both. Anything else costs the sum of "
            "the three dice. Only the thrower’s points count.",
            score=SCORE,
        ),
        materials=_("Three dice for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {dice} dice. One die for each pair will do: "
            "write the two that stay on paper. With no dice, draw from six numbered slips, and put the "
            "slip back each time.",
            groups=GROUPS,
            dice=len(DICE) * GROUPS,
        ),
        aim=_(
            "Pupils calculate expected values, see them as balance points, and find that the likeliest "
            "success can be the worst choice."
        ),
        timings={
            "play": (7, _("Score one pair, one Grelottine and one failure together.")),
            "predict": (4, _("Ask for reasons, but confirm none.")),
            "throw": (10, _("Pairs set the dice back to 1-3-6 before every roll, and record only the new face.")),
            "pool": (6, _("Compare the pivots of the pooled throws. Is the class sure of the winner?")),
            "simulate": (6, _("Clear and simulate a hundred several times, then thousands.")),
            "calculate": (17, _("Work out one expected value together. The notebook’s code is for those who finish.")),
        },
        misconceptions=[
            (
                _("The best choice is the one that succeeds most often."),
                _("Point at the beams: a weight far from the pivot outweighs several near it."),
            ),
            (
                _("The expected value is what I should expect to get."),
                _("No roll gives {mean} points. It is the mean of very many.", mean=number(max(map(mean, DICE)), 2)),
            ),
            (
                _("Our data put another die first, so the calculation is wrong."),
                _(
                    "The means are close and the points vary widely. The answer to the prediction says how often "
                    "this happens."
                ),
            ),
        ],
        notes=[
            _(
                "Everyone starts each roll with {score} points. At 0 a failure is free, and the best die "
                "becomes the {die}.",
                score=SCORE,
                die=max(DICE, key=lambda die: sum(points(die, 0))),
            ),
            _(
                "In the full game rivals also win and lose points, and a combination must be called. This "
                "lesson leaves that out."
            ),
        ],
        example={
            outcome_key(die, face): count
            for die, counts in zip(DICE, made_up, strict=True)
            for face, count in zip(FACES, counts, strict=True)
        },
        steps={
            "play": [RollAgain("again", _("Try each die a few times. Every try starts from 1-3-6."))],
            "predict": [
                Prediction(
                    "die",
                    _("You will play 1-3-6 very many times. Which choice earns most points?"),
                    [*(_("Roll the {die} again", die=die) for die in DICE), _("It makes no difference")],
                    _found,
                )
            ],
            "throw": [
                Entry(
                    "ours",
                    _("From 1-3-6, roll each die again {count} times. Count the faces that it shows.", count=ROLLS),
                    ROLLS * len(DICE),
                )
            ],
            "pool": [
                Pool("class", _("Put every group’s throws together."), chart=False),
                beams.Beams(
                    "means", _("Each real roll weighs on a beam, at its points. The beam balances at the mean.")
                ),
            ],
            "simulate": [
                beams.SimulatedBeams(
                    "beams", _("The computer rolls each die again. How many rolls until the same die always leads?")
                )
            ],
            "calculate": _calculations(),
        },
    )
