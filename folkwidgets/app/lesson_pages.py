"""A page for each listed lesson that has no notebook of its own."""

import json

from folkwidgets.app.notebook_json import Json, cell, notebook
from folkwidgets.lessons import lesson_list
from folkwidgets.words import language


def lesson_on(page: str) -> str | None:
    """Its number."""
    return next((number for number in lesson_list.numbers() if f"{lesson_list.stem(number)}.ipynb" == page), None)


def notebook_for(number: str) -> Json:
    from folkwidgets.lessons.lesson import STEPS

    lesson = lesson_list.find(number)
    desk = f'from folkwidgets.lessons import Desk\n\ndesk = Desk("{number}")\ndesk'
    sections = {"desk": (f"# {lesson.question}\n\n{lesson.rules}", desk)}
    for step, n in lesson.step_numbers.items():
        name = step if step in STEPS else f"step-{n}"  # A cell's id has no spaces or accents.
        sections[name] = f"## {n}. {lesson.step_titles[step]}", f"desk.step({json.dumps(step, ensure_ascii=False)})"
    cells: list[Json] = []
    for name, (prose, code) in sections.items():
        cells += [cell("markdown", f"{name}-text", prose), cell("code", name, code)]
    return notebook(lesson.title, cells, language=language())
