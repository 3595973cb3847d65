"""What the teacher's pages say. Every answer is worked out by the lesson's own parts."""

from functools import lru_cache

from folkwidgets import printing
from folkwidgets.lessons import Entry, Lesson, Pool, lesson_list
from folkwidgets.lessons.answers import answers
from folkwidgets.lessons.lesson import STEPS
from folkwidgets.lessons.rich_text import formula_styles, rich_html
from folkwidgets.words import _, pgettext, speaking


def answer_cards(number: str, code: str) -> list[dict[str, object]]:
    return _answer_cards(number, code, lesson_list.others().get(number))


@lru_cache(maxsize=128)
def _answer_cards(number: str, code: str, _as_saved: lesson_list.LessonFile | None) -> list[dict[str, object]]:
    with speaking(code), lesson_list.blaming(number):
        return [
            {
                **answer._asdict(),
                "options": answer.part.poll(),
                "in_notebook": answer.part.in_notebook,
            }
            for answer in answers(lesson_list.find(number))
        ]


def sheets(lesson: Lesson) -> dict[str, str]:
    """A lesson's PDFs: what each is, by its name."""
    kinds = {"worksheet": _("Worksheet"), "tally": _("Tally sheet"), "key": _("Answer key")}
    if not any(isinstance(part, Entry | Pool) for part in lesson.parts):
        del kinds["tally"]  # It would be for the default recording, of bones.
    named = {printing.name_of(kind, lesson.number): label for kind, label in kinds.items()}
    return named | {name: printing.title(name) for part in lesson.parts for name in part.on_paper().printouts}


def game_sheets() -> dict[str, str]:
    """The PDFs that belong to no lesson."""
    return {name: sheet.title for name, sheet in printing.game_sheets().items()}


def words() -> dict[str, object]:
    return {
        "usual_steps": [(step, n) for n, step in enumerate(STEPS, start=1)],
        "rich": rich_html,
        "formula_styles": formula_styles(),
        "broken": _("These lessons are left out. Put each right, save it, and reload this page."),
        "own_lessons": _("Lessons of your own go in this folder:"),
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
            "To get one spreadsheet for the whole class, choose all the files at once, "
            "or the zip that your learning platform gives you. The server keeps none of them."
        ),
        "choose_work": _("Choose the pupils’ files"),
        "files_read": _("Files in the spreadsheet:"),
        "collect_folder": _("For a folder with other folders inside it, zip it first, or run this in a terminal:"),
        "aim": _("Aim"),
        "materials": _("What you need"),
        "paper": _("To print"),
        "rules": _("The rules that pupils need"),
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
        "other_slips": _("Anything else"),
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
