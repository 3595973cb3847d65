"""A page for each listed lesson that has no notebook of its own."""

import json
import re
from html import escape
from importlib.util import decode_source

from folkwidgets.app.notebook_json import Json, cell, notebook
from folkwidgets.lessons import lesson_list
from folkwidgets.words import language

_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=\d)[.)](?= )")
_OPENS_ITS_OWN = """from dataclasses import replace

from folkwidgets.lessons import Desk

desk = Desk(replace(lesson() if callable(lesson) else lesson, number="{number}"))
desk"""


def lesson_on(page: str) -> str | None:
    """Its number."""
    if not page.startswith("lesson-"):
        return None
    return next((number for number in lesson_list.numbers() if f"{lesson_list.stem(number)}.ipynb" == page), None)


def notebook_for(number: str) -> Json:
    """A page shows each Markdown cell's "html", so that no Markdown reader or MathJax sees the lesson's text."""
    from folkwidgets.lessons.lesson import STEPS
    from folkwidgets.lessons.rich_text import rich_html
    from folkwidgets.words.markup import plain

    lesson = lesson_list.find(number)
    top = f"# {_as_markdown(lesson.question)}\n\n{_as_markdown(plain(lesson.rules))}"
    html = f"<h1>{escape(lesson.question)}</h1>" + (f"<p>{rich_html(lesson.rules)}</p>" if lesson.rules else "")
    desk = f'from folkwidgets.lessons import Desk\n\ndesk = Desk("{number}")\ndesk'
    cells = [cell("markdown", "desk-text", top, html=html), cell("code", "desk", desk)]
    for step, n in lesson.step_numbers.items():
        name = step if step in STEPS else f"step-{n}"  # A cell's id has no spaces or accents.
        title = lesson.step_titles[step]
        cells += [
            cell("markdown", f"{name}-text", f"## {n}. {_as_markdown(title)}", html=f"<h2>{n}. {escape(title)}</h2>"),
            cell("code", name, f"desk.step({json.dumps(step, ensure_ascii=False)})"),
        ]
    return notebook(lesson.title, cells, language=language())


def carrying(file: lesson_list.LessonFile) -> Json:
    """With the lesson's code in a folded cell, for a pupil's computer that has no lessons folder."""
    page = notebook_for(file.name)
    top, _desk, *steps = page["cells"]
    code = cell("code", "lesson", decode_source(file.code)) | {"metadata": {"jupyter": {"source_hidden": True}}}
    return page | {"cells": [top, code, cell("code", "desk", _OPENS_ITS_OWN.format(number=file.name)), *steps]}


def _as_markdown(text: str) -> str:
    """MathJax pairs two dollars only within one element."""
    written = _MARKDOWN_SIGN.sub(lambda sign: f"&#{ord(sign[0])};", " ".join(text.split()))
    return written.replace("&#36;", "<span>&#36;</span>")
