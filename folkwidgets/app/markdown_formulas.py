"""A Markdown cell's formulas as MathML, for a page that has no MathJax."""

import re

from folkwidgets.lessons.rich_text import rich_html
from folkwidgets.words.markup import FORMULA, spans

_CODE_OR_FORMULA = re.compile(
    rf"(?P<code>^(?P<fence>```+|~~~+).*?(?:^(?P=fence)|\Z)|(?P<ticks>`+)[^`]+(?P=ticks)|\\.)|{FORMULA}",
    re.DOTALL | re.MULTILINE,
)
_MARKDOWN_SIGN = re.compile(r"[*_`\[\]\\$|~\n]")


def typeset(markdown: str) -> str:
    """Code, and any formula that is not understood, stay as they are."""

    def as_mathml(found: re.Match[str]) -> str:
        if found["code"] or "\n\n" in found[0] or not spans(found[0])[0].formula:
            return found[0]
        html = _MARKDOWN_SIGN.sub(lambda sign: f"&#{ord(sign[0])};", rich_html(found[0]))
        return f'<span class="fw-displayed">{html}</span>' if found["display"] else html

    return _CODE_OR_FORMULA.sub(as_mathml, markdown) if "$" in markdown else markdown
