"""What the teacher's pages say. Every answer is worked out by the lesson's own parts."""

from dataclasses import dataclass
from functools import cache

from folkwidgets.lessons import Choice, Exercise, Prediction, Question, marking, paper, ten
from folkwidgets.lessons.asking import _of
from folkwidgets.lessons.lesson import STEPS, step_names
from folkwidgets.lessons.part import Part
from folkwidgets.lessons.work import Work
from folkwidgets.words import _, pgettext, speaking


@dataclass(frozen=True)
class Answer:
    step: str
    prompt: str
    options: list[str]
    result: str
    """The number, for a question that asks for one."""
    working: str
    slips: list[tuple[str, str]]
    """Each usual wrong answer, with the hint that a pupil gets for it."""
    made_up: bool
    """Whether it depends on the class's throws, and so stands on the lesson's example."""
    in_notebook: bool


@cache
def answers(number: str, code: str) -> list[Answer]:
    with speaking(code):
        lesson = ten.find(number)
        example, other = Work.example(lesson), Work(lesson, seed=1)
        other.count(0, {key: 2 * lesson.example.get(key, 0) + n + 1 for n, key in enumerate(other.recording.keys)})
        return [
            Answer(
                step_names()[step],
                part.prompt,
                list(part.options) if isinstance(part, Prediction) else [],
                *_result_and_working(part, worked),
                _slips(part, example),
                made_up=worked != part.worked(other),
                in_notebook=isinstance(part, Exercise),
            )
            for step in STEPS
            for part in lesson.steps.get(step, ())
            if (worked := part.worked(example))
        ]


def _result_and_working(part: Part, worked: str) -> tuple[str, str]:
    """The figure and its working, to be set on lines of their own."""
    result, _dot, working = worked.partition(" • ")
    return (result, working) if isinstance(part, Question) else ("", worked)


def _slips(part: Part, work: Work) -> list[tuple[str, str]]:
    if isinstance(part, Choice):
        right = _of(part.right, work)
        return [(label, _of(said, work)) for n, (label, said) in enumerate(part.options) if n != right]
    if not isinstance(part, Question) or (answer := _of(part.answer, work)) is None:
        return []
    # With some throws, a slip happens to give the right answer.
    wrong = {slip: hint for slip, hint in _of(part.slips, work).items() if abs(float(slip - answer)) > part.within}
    slips = [(marking.written(slip, part.kind), hint) for slip, hint in wrong.items()]
    return [*slips, (_("Anything else"), hint)] if (hint := _of(part.hint, work)) else slips


def sheets(stem: str) -> dict[str, str]:
    """A lesson's PDFs: what each is, by its name."""
    kinds = {"worksheet": _("Worksheet"), "tally": _("Tally sheet"), "key": _("Answer key")}
    named = {stem.replace("lesson", kind): label for kind, label in kinds.items()}
    return {name: label for name, label in named.items() if name in paper.names()}


def game_sheets() -> dict[str, str]:
    """The PDFs that belong to no lesson."""
    taken = {name for number in ten.numbers() for name in sheets(ten.stem(number))}
    return {name: paper.title(name) for name in paper.names() if name not in taken}


def words() -> dict[str, object]:
    return {
        "steps": step_names(),
        "welcome": _(
            "Each lesson takes one period and assumes no other. Pupils play, predict, throw real objects, "
            "pool their throws, simulate and calculate. You need no Python."
        ),
        "private": _("These pages hold the answers. A browser opens them only once it has followed your link."),
        "guide": _("Teacher’s guide"),
        "boards": _("To play away from the screen"),
        "marking": _("Marking"),
        "collect": _(
            "Each pupil presses “Download my work” and hands in the file, which opens in any browser. "
            "To get one spreadsheet for the whole class, put the files in a folder and run:"
        ),
        "aim": _("Aim"),
        "materials": _("What you need"),
        "paper": _("To print"),
        "timings": _("Timings"),
        "step": _("Step"),
        "minutes": pgettext("short for minutes", "min"),
        "doing": _("What you do"),
        "misconceptions": _("What pupils often believe"),
        "answers": _("Worked answers"),
        "example": _("Some answers depend on your class’s throws. Here they are worked for this made-up class:"),
        "made_up": _("Made-up class"),
        "in_notebook": _("In the notebook only"),
        "slip": _("If a pupil answers"),
        "hint": _("The page’s hint"),
        "one_screen": _("With one screen"),
        "teach_together": _("Teach from one screen"),
        "one_screen_steps": [
            _("Open the lesson with the link below, and project it."),
            _("Give each pupil a worksheet, and each group a tally sheet."),
            _("In step 2, count the hands for each prediction, then lock them."),
            _("In step 4, add each group and enter its counts. The chart pools them as you go."),
            _("In step 6, pupils answer on paper. Type in what they suggest: a usual slip gets its own hint."),
        ],
        "notes": _("Notes"),
    }
