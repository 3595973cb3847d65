"""A page for each listed lesson that has no notebook of its own."""

from typing import Any

from folkwidgets.lessons import builtin
from folkwidgets.words import language


def lesson_on(page: str) -> str | None:
    """Its number."""
    return next((number for number in builtin.numbers() if f"{builtin.stem(number)}.ipynb" == page), None)


def notebook_for(number: str) -> dict[str, Any]:
    from folkwidgets.lessons.lesson import step_names

    lesson = builtin.find(number)
    desk = f'from folkwidgets.lessons import Desk\n\ndesk = Desk("{number}")\ndesk'
    sections = {"desk": (f"# {lesson.question}\n\n{lesson.rules}", desk)}
    for n, (step, name) in enumerate(step_names().items(), start=1):
        if step in lesson.steps:
            sections[step] = f"## {n}. {name}", f'desk.step("{step}")'
    cells: list[dict[str, Any]] = []
    not_run: dict[str, Any] = {"execution_count": None, "outputs": []}
    for name, (prose, code) in sections.items():
        cells.append({"id": f"{name}-text", "cell_type": "markdown", "metadata": {}, "source": prose})
        cells.append({"id": name, "cell_type": "code", "metadata": {}, "source": code, **not_run})
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    about = {"title": lesson.title, "kernelspec": kernel, "folkwidgets": {"language": language()}}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": about, "cells": cells}
