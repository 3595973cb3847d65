"""A page for each listed lesson that has no notebook of its own."""

from folkwidgets.app.notebook_json import Json, cell, notebook
from folkwidgets.lessons import builtin
from folkwidgets.words import language


def lesson_on(page: str) -> str | None:
    """Its number."""
    return next((number for number in builtin.numbers() if f"{builtin.stem(number)}.ipynb" == page), None)


def notebook_for(number: str) -> Json:
    from folkwidgets.lessons.lesson import step_names

    lesson = builtin.find(number)
    desk = f'from folkwidgets.lessons import Desk\n\ndesk = Desk("{number}")\ndesk'
    sections = {"desk": (f"# {lesson.question}\n\n{lesson.rules}", desk)}
    for n, (step, name) in enumerate(step_names().items(), start=1):
        if step in lesson.steps:
            sections[step] = f"## {n}. {name}", f'desk.step("{step}")'
    cells: list[Json] = []
    for name, (prose, code) in sections.items():
        cells += [cell("markdown", f"{name}-text", prose), cell("code", name, code)]
    return notebook(lesson.title, cells, language=language())
