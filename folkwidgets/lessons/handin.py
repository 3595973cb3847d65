"""The file that a pupil hands in: a page that anyone can read, with the work inside it as JSON."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from io import BytesIO
from textwrap import fill
from typing import Any

from folkwidgets.lessons.part import Part
from folkwidgets.lessons.rich_text import formula_styles, rich_html
from folkwidgets.lessons.work import Work, not_work
from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.words import _, language, number
from folkwidgets.words.markup import plain

LARGEST = 5 * files.MEGABYTE

MARK = 'id="folkwidgets-work"'
_STYLE = (
    "body{max-width:46rem;margin:2rem auto;padding:0 1rem;font:1rem/1.45 system-ui,sans-serif;color:#33261c}"
    "h1,h2{font-family:Georgia,serif}h2{border-bottom:2px solid #dcc9a6}h3{margin-bottom:.2rem;font-size:1rem}"
    "body>p{margin:.2rem 0;white-space:pre-wrap;overflow-wrap:anywhere}body>p small{color:#6b5643}"
    "body>img{max-width:100%}body>div{margin:.5rem 0}.data{display:block;overflow-x:auto;border-collapse:collapse}"
    ".data td,.data th{padding:2px 10px;border:1px solid #dcc9a6}"
)


def can_plot() -> bool:
    """A static site has no matplotlib. There, a chart is a still of the part's scene."""
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        return False
    return True


def image(part: Part, work: Work, titled: bool = False) -> bytes:
    """A part's chart as PNG. One that will be seen on its own needs the title."""
    from matplotlib.figure import Figure

    from folkwidgets.drawing.fonts import any_script

    with any_script():
        figure = Figure(figsize=(7, 4.6 if titled else 4), dpi=160 if titled else 110, layout="constrained")
        if titled:
            figure.suptitle(fill(work.lesson.title, 60), family="serif", weight="bold", parse_math=False)
            figure.supxlabel(fill(plain(part.prompt), 95), size=9, parse_math=False)
        part.plot(figure.add_subplot(), work)
        figure.savefig(png := BytesIO(), format="png")
    return png.getvalue()


def page(work: Work) -> bytes:
    title = escape(work.lesson.title)
    data = json.dumps(work.as_data(), ensure_ascii=False).replace("<", "\\u003c")
    reopen = _("To go on with this work, choose “Open my work” on the lesson’s page.")
    steps = "\n".join(line for step in work.lesson.steps if work.is_open(step) for line in _step(work, step))
    style = _STYLE
    if '<div class="fw">' in steps:
        from folkwidgets.lessons import stills

        style += stills.styles(steps)
    elif "<math>" in steps:
        style += formula_styles()
    lines = [
        f'<!DOCTYPE html>\n<html lang="{language()}"><meta charset="utf-8"><title>{title}</title>',
        f'<meta name="viewport" content="width=device-width"><style>{style}</style>',
        f"<h1>{title}</h1><p><b>{escape(work.name)}</b></p>",
        steps,
        *_without_question(work),
        f"<hr><p><small>{escape(reopen)}</small></p>",
        f'<script type="application/json" {MARK}>{data}</script></html>\n',
    ]
    return "\n".join(lines).encode()


def _without_question(work: Work) -> Iterator[str]:
    if gone := work.earlier.without_question(work):
        yield f"<h2>{escape(_('From another version of the lesson'))}</h2>"
        yield from (f"<h3>{escape(each.name)}</h3><p>{escape(each.in_words())}</p>" for each in gone)


def _step(work: Work, step: str) -> Iterator[str]:
    parts = [line for part in work.lesson.steps.get(step, ()) for line in _part(part, work)]
    if parts:
        yield f"<h2>{escape(work.lesson.step_titles[step])}</h2>"
        yield from parts


def _part(part: Part, work: Work) -> Iterator[str]:
    response, rows = part.response(work), part.rows(work)
    if response is None and not rows and not (picture := part.illustration(work)):
        return
    yield f"<h3>{rich_html(work.lesson.lettered(part))}</h3>"
    if note := work.earlier.note(work, part):
        yield f"<p><small>{escape(note)}</small></p>"
    if rows:
        head, *body = ([escape(_cell(cell)) for cell in row] for row in rows)
        cells = "".join(f"<tr><td>{'<td>'.join(row)}" for row in body)
        yield _chart(part, work)
        table = f"<table class=data><tr><th>{'<th>'.join(head)}{cells}</table>"
        yield table if len(body) <= 20 else f"<details><summary>{escape(_('The data'))}</summary>{table}</details>"
    elif response is None:
        yield picture
    else:
        tick = {True: " ✓", False: " ✗", None: ""}[response.right]
        if response.answer or not response.draft:
            yield f"<p>{escape(response.answer or _('(no answer)'))}{tick}</p>"
        if response.throws:
            yield f"<p><small>{escape(_('Marked against these throws: {throws}', throws=response.throws))}</small></p>"
        if response.draft:
            yield f"<p>{escape(_('Typed, not checked: {answer}', answer=response.draft))}</p>"
        if len(response.attempts) > 1:
            yield f"<p><small>{escape(_('Attempts: {attempts}', attempts=' → '.join(response.attempts)))}</small></p>"


def _chart(part: Part, work: Work) -> str:
    if can_plot():
        return f'<img alt="" src="data:image/png;base64,{b64encode(image(part, work)).decode()}">'
    from folkwidgets.lessons import stills  # It chooses a host, which reading a file has no use for.

    return stills.markup(part, work)


def _cell(value: str | float) -> str:
    return number(value, 0 if value.is_integer() else 4) if isinstance(value, float) else str(value)


def data_in(file: bytes | str) -> dict[str, Any]:
    """The work in a handed-in page, or in the JSON that a browser kept."""
    files.check_size(len(file), LARGEST)
    if isinstance(file, bytes) and file.startswith(files.ZIP):
        raise BadFile(not_work())
    text = files.decoded(file, not_work())
    if text.count(MARK) > 1:  # Such as a tar, whose last pupil would pass for the class.
        raise BadFile(_("This file holds several pieces of work. Unpack it, and choose the files inside."))
    if MARK in text:
        found = re.match(r"[^>]*>([^<]*)</script", text.rpartition(MARK)[2])
        if not found:
            raise BadFile(_("This file is cut short: its end is missing."))
        text = found[1]
    elif text.lstrip().startswith("<!DOCTYPE html>") and "</html>" not in text:
        raise BadFile(_("This file is cut short: its end is missing."))
    return files.parsed_json(text, not_work())
