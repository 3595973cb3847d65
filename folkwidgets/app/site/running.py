"""Runs notebooks on the plain host, to learn what each cell first shows. `processes.ask` starts it."""

import ast
import json
import secrets
import sys
from base64 import b64encode
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import BytesIO, StringIO
from typing import Any

from folkwidgets.app.site.program import Shows, program, statements
from folkwidgets.widgets import hosts

Json = dict[str, Any]
_DOTS_AN_INCH = 100
_SHARPNESS = 2


def run(sources: Sequence[str]) -> Json:
    """The page's program, and a list of outputs for each cell."""
    names: dict[str, Any] = {"__name__": "__main__"}
    outputs = [_run_cell(source, names) for source in sources]
    shows = [_shows(each) for each in outputs]
    code = program(list(zip(sources, shows, strict=True)))
    if "still" in shows:
        _check(code, [output for each in outputs for output in each if "widget" in output])
    return {"program": code, "outputs": outputs}


def _run_cell(source: str, names: dict[str, Any]) -> list[Json]:
    body = statements(source)
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    with redirect_stdout(StringIO()) as printed:
        exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
        value = (
            eval(compile(ast.Expression(last.value), "<cell>", "eval"), names) if isinstance(last, ast.Expr) else None
        )
    outputs = [{"text": printed.getvalue()}] if printed.getvalue() else []
    return outputs if value is None else [*outputs, _output(value)]


def _output(value: Any) -> Json:
    from folkwidgets.widgets.widget import Widget

    if isinstance(value, Widget):
        state = value.get_state()
        # Apart, the styles that all widgets share are fetched once.
        shared = Widget._css if state["_css"].startswith(Widget._css) else ""
        return {"widget": state, "styles": [css for css in (shared, state["_css"].removeprefix(shared)) if css]}
    return _figure(value) if hasattr(value, "savefig") else {"text": repr(value)}


def _figure(figure: Any) -> Json:
    """As WebP, which is far smaller than PNG: every visitor downloads it, to have it offline."""
    from matplotlib.image import imread

    file = BytesIO()
    figure.savefig(file, format="webp", dpi=_DOTS_AN_INCH * _SHARPNESS, bbox_inches="tight", pil_kwargs={"quality": 88})
    height, width = imread(BytesIO(file.getvalue()), format="webp").shape[:2]
    return {"webp": b64encode(file.getvalue()).decode(), "width": width // _SHARPNESS, "height": height // _SHARPNESS}


def _shows(outputs: Sequence[Json]) -> Shows:
    if not outputs:
        return "nothing"
    return "widget" if "widget" in outputs[-1] else "still"


def _check(code: str, expected: list[Json]) -> None:
    """Leaving the figures out must change no widget."""
    shown: list[Json] = []
    exec(code, {"__name__": "__main__", "show": lambda widget: shown.append(_output(widget))})
    if shown != expected or "matplotlib" in code:
        raise ValueError("A widget depends on a cell that makes a figure. Give that code a cell of its own.")


def _main() -> None:
    hosts.use("plain")
    # For the same bytes from each build. A browser runs the program afresh, and draws its own seeds.
    secrets.randbelow = lambda exclusive_upper_bound: 0
    ran = {}
    for name, sources in json.load(sys.stdin).items():
        try:
            ran[name] = run(sources)
        except Exception as error:
            error.add_note(f"In {name}")
            raise
    print(f"\n{json.dumps(ran)}")


if __name__ == "__main__":
    _main()
