"""A bone has four faces. Is each one in four?"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from folkwidgets.lessons import Choice, Entry, Lesson, Pool, Prediction, Question, Simulation, Throwing, Writing
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.parts.marking import Exact
from folkwidgets.lessons.parts.throwing import more
from folkwidgets.lessons.work import Work
from folkwidgets.rules.osselets import FACES, SHEEP_ODDS
from folkwidgets.tallies import recordings
from folkwidgets.widgets.chart import counted
from folkwidgets.widgets.scene import Child, el, picture
from folkwidgets.words import _, listed, number, percent

HEAPED = 100
LINED = 10
"""With fewer throws, the line of equal heaps says nothing."""
THROWS, GROUPS = 20, 15


@dataclass(frozen=True)
class Heaps(Simulation):
    """Each simulated bone falls on the heap of its face. Past a hundred, the heaps show the share in a hundred."""

    def draw(self, card: Card) -> Child:
        counts, throws = self.counts(card.work), card["throws"]
        shown = min(throws, HEAPED)
        even = el("span.even", css={"bones": shown / len(FACES)}, hidden=shown < LINED)
        heaps = (
            el(
                "li",
                el(
                    ".heap-box",
                    el(".heap", (picture("", f"bone-{face}", css={"wait": n}) for n in range(_heaped(count, throws)))),
                    even,
                ),
                el("i", face),
                el("b", str(count)),
                percent(count / throws) if throws else "–",
            )
            for face, count in zip(FACES, counts, strict=True)
        )
        scale = _("The heaps now show how many in each hundred.") if throws > HEAPED else ""
        line = _("Equal heaps would all reach the dashed line.") if shown >= LINED else ""
        caption = el("figcaption", f"{counted(throws)}. {scale} {line}", role="status")
        return [more(card), el("figure.heaps", caption, el("ul", heaps))]


def _heaped(count: int, throws: int) -> int:
    return count if throws <= HEAPED else round(HEAPED * count / throws)


def _top(work: Work) -> tuple[str, int, int]:
    """The class's commonest outcome, its count, and the count of all throws."""
    pooled = work.pooled
    outcome = max(work.recording.outcomes, key=lambda outcome: pooled[outcome.key])
    return outcome.label, pooled[outcome.key], pooled.total()


def _if_even(work: Work) -> Fraction | None:
    return Fraction(total, len(work.recording.outcomes)) if (total := work.pooled.total()) else None


def _share(work: Work) -> Fraction | None:
    _label, count, total = _top(work)
    return Fraction(count, total) if total else None


def _share_slips(work: Work) -> Mapping[Exact, str]:
    label, count, total = _top(work)
    own = work.own
    slips: dict[Exact, str] = {
        Fraction(max(own.values()), own.total() or 1): _("That is your group’s share. Use the whole class’s throws."),
        Fraction(1, len(work.recording.outcomes)): _(
            "That would be true of equal chances. What did the class really get?"
        ),
        count: _("That is how many times “{face}” came up. Out of how many throws?", face=label),
    }
    if total > count:
        slips[Fraction(count, total - count)] = _("Divide by all the throws, not only by the others.")
    return slips


def _found(work: Work) -> str:
    pooled = work.pooled
    sheep = _(
        "Sheep bones give about {shares} in 100, for {faces}. Other bones and other objects have chances of their own.",
        shares=listed(number(100 * chance) for chance in SHEEP_ODDS),
        faces=listed(FACES),
    )
    shares = (f"{each.label} {percent(pooled[each.key] / (pooled.total() or 1))}" for each in work.recording.outcomes)
    return f"{_('The class found: {shares}.', shares=listed(shares))} {sheep}"


def lesson() -> Lesson:
    narrow = SHEEP_ODDS[FACES.index("s")]
    throws = 300
    return Lesson(
        number="1",
        question=_("A bone has four faces. Is each one in four?"),
        idea=_("How often things really happen, against equal chances"),
        ages=(9, 12),
        recordings=[recordings.bones(), recordings.caps()],
        rules=_(
            "A knucklebone lands on one of four faces: dos (a hump), creux (a hollow), i (narrow and flat) "
            "or s (narrow, with a groove)."
        ),
        materials=_("A knucklebone or a bottle cap for each pair"),
        preparation=_(
            "Thirty pupils work in {groups} pairs and need {groups} knucklebones: three sets of five, real or plastic. "
            "With none, use {groups} bottle caps of one kind, and choose “Bottle caps” in step 3. A cap lands top up, "
            "top down or on its edge, and every question follows.",
            groups=GROUPS,
        ),
        aim=_("Pupils find that outcomes need not be equally likely, and estimate a chance by throwing and counting."),
        timings={
            "play": (6, _("Pass the bones round, and agree on the names of the faces.")),
            "predict": (5, _("Ask for reasons, but confirm none.")),
            "throw": (12, _("One pupil throws and the other counts. They swap half-way.")),
            "pool": (9, _("Compare the groups’ dots with the class’s bars. Which would you trust?")),
            "simulate": (
                6,
                _("Compare ten throws with a thousand. Say that these are the computer’s, not the class’s."),
            ),
            "calculate": (12, _("Let pairs work, then go back to the predictions together.")),
        },
        misconceptions=[
            (
                _("Four faces, so each is one in four."),
                _("Stand a book on its edge and on its cover. Counting faces works only when they are all alike."),
            ),
            (
                _("We got no s at all, so s is impossible."),
                _(
                    "Even with sheep bones, {share} of groups see no s in {throws} throws. Look at the pooled chart.",
                    share=percent((1 - narrow) ** THROWS),
                    throws=THROWS,
                ),
            ),
            (
                _("It hasn’t come up for ages, so it is due."),
                _("The bone has no memory. Shares settle because later throws outnumber the early ones."),
            ),
        ],
        notes=[_("US Common Core 7.SP.7b. In France, about CM1 to 6e.")],
        example={"dos": 117, "creux": 124, "i": 32, "s": 27},
        steps={
            "play": [Throwing("bones", _("Throw the bones until you can name all four faces."), "bones", 4)],
            "predict": [
                Prediction(
                    "faces",
                    _("You throw one bone 100 times. What will happen?"),
                    [
                        _("Each face comes up about 25 times."),
                        _("One face comes up far more than the other three."),
                        _("Two faces come up far more than the other two."),
                        _("There is no way to tell, even roughly."),
                    ],
                    _found,
                )
            ],
            "throw": [Entry("ours", _("Throw {count} times, and count how it lands each time.", count=THROWS), THROWS)],
            "pool": [Pool("class", _("Put every group’s throws together."))],
            "simulate": [
                Heaps("heaps", _("The computer throws sheep bones. Try 10 throws, then 100, then thousands."))
            ],
            "calculate": [
                Question(
                    "even",
                    _(
                        "If every way of landing were equally likely, about how many of the class’s throws would "
                        "each get?"
                    ),
                    _if_even,
                    "number",
                    slips=lambda work: {
                        work.pooled.total(): _("That is all the throws. Share them out equally."),
                        25: _("That would be right for 100 throws of a bone. How many did the class make?"),
                    },
                    hint=lambda work: _(
                        "The class made {total} throws. Share them between {ways} ways of landing.",
                        total=work.pooled.total(),
                        ways=len(work.recording.outcomes),
                    ),
                    working=lambda work: _(
                        "That is ${total} ÷ {ways}$. Compare it with the class’s counts.",
                        total=work.pooled.total(),
                        ways=len(work.recording.outcomes),
                    ),
                    decimals=0,
                    out_of=lambda work: work.pooled.total(),
                ),
                Question(
                    "share",
                    _("Look at the way of landing that came up most. What fraction of the class’s throws was that?"),
                    _share,
                    out_of=lambda work: work.pooled.total(),
                    printed=lambda work: [percent(_share(work) or 0)],
                    slips=_share_slips,
                    hint=_("Find the longest bar in step 4. Write its count over the count of all the throws."),
                    working=lambda work: _(
                        "“{face}” came up {count} times in {total}. That is our best estimate of its chance.",
                        face=_top(work)[0],
                        count=_top(work)[1],
                        total=_top(work)[2],
                    ),
                ),
                Question(
                    "expect",
                    _(
                        "A sheep bone lands on “s” about {share} times in 100. How many would you expect in {throws}?",
                        share=number(100 * narrow),
                        throws=throws,
                    ),
                    narrow * throws,
                    "count",
                    out_of=throws,
                    slips={
                        Fraction(throws, len(FACES)): _("That is one in four. But s is rarer than that."),
                        100 * narrow: _("That is for 100 throws. How many hundreds are there now?"),
                    },
                    hint=_("How many hundreds are there? Each hundred brings about the same number."),
                    working=_(
                        "{hundreds} hundreds, with about {share} in each.",
                        hundreds=throws // 100,
                        share=number(100 * narrow),
                    ),
                ),
                Choice(
                    "trust",
                    _("Whose throws tell us best how the object really falls?"),
                    [
                        (
                            _("My group’s, because we threw carefully."),
                            _("Look at the dots in step 4: careful groups still differ."),
                        ),
                        (_("The whole class’s."), _("With many throws, good and bad luck even out.")),
                        (
                            _("The computer’s."),
                            _("The computer was told the chances for sheep bones. It never saw ours."),
                        ),
                    ],
                    1,
                ),
                Writing(
                    "why",
                    _("Look at the shape of what you threw. Why does it land some ways more often than others?"),
                    _("It rests easily on a broad side, and topples off a narrow one. A die’s sides are all alike."),
                ),
            ],
        },
    )
