"""Finds what a browser will read in a file: a style sheet, a script, a template, or the strings of a Python module."""

import ast
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path
from typing import Literal

import jinja2

FLOOR = {"safari": 16.4, "safari_ios": 16.4, "firefox": 121, "chrome": 117}
SUFFIXES = (".css", ".js", ".j2", ".svg", ".py")
# It stands for whatever a template or an f-string puts in.
_HOLE = "0"
_MARKUP = re.compile(r"(?<!\(\?P)<[a-z]")  # "(?P<name>" begins a pattern's group.
_DECLARATION = re.compile(r"(^|[{;])\s*[a-z-]+\s*:")

Kind = Literal["script", "sheet", "fragment", "feature"]


@dataclass(frozen=True)
class Source:
    """`text` is a script's path, a sheet or a fragment of CSS, or a feature's path in browser-compat-data."""

    name: str
    line: int
    kind: Kind
    text: str
    floor: dict[str, float] = field(default_factory=FLOOR.copy)


# The line, the kind and the text, where a script's text is still its code.
Part = tuple[int, Kind, str]


def _element(tag: str, attributes: dict[str, str | None]) -> Iterator[tuple[Kind, str]]:
    for language in ("html", "svg"):
        element = f"{language}.elements.{tag}"
        # Some names are in both languages, and there we mean HTML's.
        if language == "svg" and tag in ("a", "script", "style", "title"):
            continue
        yield "feature", element
        for name, value in attributes.items():
            yield from (("feature", f"{element}.{name}{end}") for end in ("", f".{value}", f"_{value}"))
    yield from (("feature", f"html.global_attributes.{name}") for name in attributes)
    if style := attributes.get("style"):
        yield "fragment", style


class _Markup(HTMLParser):
    def __init__(self, text: str, line: int) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._before = line - 1
        self._inside: Kind | None = None
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        self.parts += [(self._before + self.getpos()[0], *part) for part in _element(tag, attributes)]
        is_code = tag == "script" and attributes.get("type", "module") == "module"
        self._inside = "script" if is_code else "fragment" if tag == "style" else None

    def handle_endtag(self, tag: str) -> None:
        self._inside = None

    def handle_data(self, data: str) -> None:
        if self._inside:
            self.parts.append((self._before + self.getpos()[0], self._inside, data))


def _template(text: str) -> list[Part]:
    """Every branch of it at once, each on its own line still."""
    kept = []
    for _line, token, value in jinja2.Environment().lex(re.sub(r"(?<=\{[%{#])-|-(?=[%}#]\})", "", text)):
        kept.append(value if token == "data" else _HOLE * (token == "variable_begin") + "\n" * value.count("\n"))
    return _Markup("".join(kept), 1).parts


def _string(node: ast.AST) -> str | None:
    if isinstance(node, ast.JoinedStr):
        return "".join(_string(part) or _HOLE for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _module(node: ast.AST) -> Iterator[Part]:
    """The strings that look like markup or CSS, and the elements that `el` makes for a scene."""
    if isinstance(node, ast.Expr) and _string(node.value):
        return
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "compile":
        return
    if isinstance(node, ast.expr) and (text := _string(node)):
        if _MARKUP.search(text):
            yield from _Markup(text, node.lineno).parts
        elif _DECLARATION.search(text):
            yield node.lineno, "fragment", text
        return
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "el" and (tag := _string(node.args[0])):
        names = {key.arg.strip("_").replace("_", "-"): _string(key.value) for key in node.keywords if key.arg}
        yield from ((node.lineno, *part) for part in _element(tag.partition(".")[0], names))
    for child in ast.iter_child_nodes(node):
        yield from _module(child)


def sources(file: Path, name: str, scratch: Path) -> Iterator[Source]:
    """A script inside markup is written to `scratch`, since TypeScript reads files."""
    if file.suffix == ".js":
        yield Source(name, 1, "script", str(file))
        return
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".css":
        yield Source(name, 1, "sheet", text)
        return
    for line, kind, part in _module(ast.parse(text)) if file.suffix == ".py" else _template(text):
        if kind == "script":
            (script := scratch / f"{uuid.uuid4().hex}.js").write_text(part, encoding="utf-8")
        yield Source(name, line, kind, str(script) if kind == "script" else part)
