"""The part of LaTeX that school maths needs, read into a tree. Whatever it is unsure of, it refuses."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from folkwidgets.words import formula_signs as signs

LONGEST = 1000
DEEPEST = 16

_Leaf = Literal["number", "letter", "text", "function", "large", "sign", "operator", "space"]
_Branch = Literal["row", "bold", "fraction", "binomial", "root", "scripts", "accent", "fenced"]


class Formula(NamedTuple):
    """A "root" has its radicand and index as parts, "scripts" its base, index and power, and "fenced" three."""

    kind: _Leaf | _Branch
    text: str = ""
    parts: tuple["Formula", ...] = ()


NOTHING = Formula("row")


class BadFormula(ValueError):
    pass


_NUMBER = re.compile(r"\d+(?:(?:[.,\u00a0\u202f]|\{,\})\d+)*")
_EXPONENT = re.compile(r"[-−+]?\d+(?:(?:\.|\{,\})\d+)?")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)", re.DOTALL)
_WORDS = re.compile(r"\s*\{((?:[^{}\\$]|\\[%$#&_{} ])*)\}")
_RIGHT = re.compile(r"\\right(?![a-zA-Z])")
# LaTeX would run "A or B" together, and make 12 of "1 2".
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_]{2})\s+(?=[^\W_])|(?<=[^\W_])\s+(?=[^\W\d_]{2})|(?<=\d)\s+(?=\d)")
_SWALLOWED = re.compile(r"[\a\b\f\v\t\r](?=[a-z])|\n(?=(?:e|eq|eg|u|otin|olimits)(?![a-zA-Z^_]))")
_TEXTS = ("text", "textrm", "textit", "mbox", "mathrm")
_IGNORED = ("displaystyle", "textstyle", "limits", "nolimits", "!", "big", "Big", "bigl", "bigr", "Bigl", "Bigr")


def read(source: str) -> Formula:
    """Raises BadFormula."""
    if len(source) > LONGEST:
        raise BadFormula(f"over {LONGEST} characters")
    return _Reader(with_backslashes(source)).row("")


def with_backslashes(source: str) -> str:
    """In a string with no `r` before it, Python has made control characters of the starts of some commands."""
    return _SWALLOWED.sub(lambda found: "\\" + "abfvtrn"["\a\b\f\v\t\r\n".index(found[0])], source)


def pieces(formula: Formula) -> list[Formula]:
    """Cut where a line may break: after an operator, and seldom inside brackets, leaving no scrap on either side."""
    rows: list[list[Formula]] = [[]]
    depth, since, left = 0, 0, _length(formula)
    for part in formula.parts:
        rows[-1].append(part)
        since, left = since + _length(part), left - _length(part)
        last = part.parts[0] if part.kind == "scripts" else part
        if last.kind == "sign":
            depth += (last.text in signs.OPENING) - (last.text in signs.CLOSING)
        if part.kind == "operator" and since >= (20 if depth > 0 else 6) and left >= 2:
            rows.append([])
            since = 0
    return [Formula("row", parts=tuple(row)) for row in rows if row]


def _length(formula: Formula) -> int:
    return len(formula.text) + sum(map(_length, formula.parts))


def _atom(sign: str) -> Formula:
    if sign in signs.OPERATORS:
        return Formula("operator", sign)
    if sign.isalpha():
        return Formula("text" if "Α" <= sign <= "Ω" else "letter", sign)
    return Formula("large" if sign in signs.LARGE else "number" if sign.isdecimal() else "sign", sign)


def _row(parts: Sequence[Formula]) -> Formula:
    """An operator with nothing to its left, as in −1, is a sign and has no space around it."""
    made: list[Formula] = []
    for part in parts:
        last = made[-1] if made else None
        opens = not last or last.kind == "operator" or (last.kind == "sign" and last.text in {*signs.OPENING, *",;"})
        unary = part.kind == "operator" and (len(parts) == 1 or (opens and part.text in "+−±∓"))
        made.append(Formula("sign", part.text) if unary else part)
    return Formula("row", parts=tuple(made))


class _Reader:
    def __init__(self, source: str) -> None:
        self._source, self._at, self._depth = source, 0, 0

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._source, self._at):
            self._at = found.end()
        return found

    def _next(self) -> str:
        """The next character that is not a space, which is left to be read."""
        while self._source[self._at : self._at + 1].isspace():
            self._at += 1
        return self._source[self._at : self._at + 1]

    def row(self, end: str) -> Formula:
        parts: list[Formula] = []
        while True:
            spaced = _BETWEEN_WORDS.match(self._source, self._at)
            sign = self._next()
            if self._take(_RIGHT) if end == "right" else sign == end:
                self._at += end in ("}", "]")
                return _row(parts)
            if spaced and parts and parts[-1].kind in ("letter", "number"):
                parts.append(Formula("space", " "))
            if sign in ("^", "_"):
                parts.append(self._scripts(parts.pop() if parts else NOTHING))
            elif number := self._take(_NUMBER):
                parts.append(Formula("number", number[0].replace("{,}", ",")))
            elif (item := self._item()) != NOTHING or sign == "{":
                parts.append(item)

    def _scripts(self, base: Formula) -> Formula:
        found: dict[str, Formula] = {}
        while (sign := self._next()) in ("^", "_"):
            if sign in found:
                raise BadFormula(f"{sign} twice")
            self._at += 1
            found[sign] = self._argument(whole_number=True)
        if found == {"^": _row([_atom("∘")])}:
            return _row([base, Formula("sign", "°")])
        return Formula("scripts", parts=(base, found.get("_", NOTHING), found.get("^", NOTHING)))

    def _argument(self, whole_number: bool = False) -> Formula:
        """LaTeX takes one character, so that 2^10 comes out as 2¹0. Nobody means that."""
        sign = self._next()
        if whole_number and (number := self._take(_EXPONENT)):
            return read(number[0])
        if sign == "(" or (sign in ("-", "−") and self._source[self._at + 1 : self._at + 2].isalpha()):
            raise BadFormula(f"braces are needed at {sign}")
        item = self._item()
        return item if item.kind == "row" else _row([item])

    def _item(self) -> Formula:
        self._depth += 1
        if self._depth > DEEPEST:
            raise BadFormula(f"nested over {DEEPEST} deep")
        sign = self._next()
        if command := self._take(_COMMAND):
            item = self._command(command[1])
        elif sign in ("", "}", "^", "_", "&", "\\"):
            raise BadFormula(f"unexpected {sign or 'end'}")
        else:
            self._at += 1
            item = self.row("}") if sign == "{" else Formula("space", " ") if sign == "~" else self._typed(sign)
        self._depth -= 1
        return item

    def _typed(self, sign: str) -> Formula:
        if sign in "<>" and self._source.startswith("=", self._at):
            self._at += 1
            return _atom("≤" if sign == "<" else "≥")
        return _atom(signs.TYPED.get(sign, sign))

    def _command(self, name: str) -> Formula:
        if name in signs.SIGNS:
            return _atom(signs.SIGNS[name])
        if name in signs.FUNCTIONS:
            return Formula("function", name)
        if name in signs.SPACES:
            return Formula("space", name)
        if name in signs.ACCENTS:
            return Formula("accent", signs.ACCENTS[name], (self._argument(),))
        if name in _IGNORED:
            return NOTHING
        if name in ("frac", "dfrac", "tfrac", "binom", "dbinom", "tbinom"):
            parts = self._argument(), self._argument()
            if self._source[self._at - 1 : self._at + 1].isdecimal() and self._at < len(self._source):
                raise BadFormula(f"braces are needed after \\{name}")
            return Formula("fraction" if name.endswith("frac") else "binomial", parts=parts)
        if name == "sqrt":
            index = NOTHING
            if self._next() == "[":
                self._at += 1
                index = self.row("]")
            return Formula("root", parts=(self._argument(whole_number=True), index))
        if name == "left":
            return Formula("fenced", parts=(self._fence(), self.row("right"), self._fence()))
        if name == "mathbf":
            return Formula("bold", parts=(self._argument(),))
        return self._worded(name)

    def _worded(self, name: str) -> Formula:
        if found := self._take(_WORDS):
            words = re.sub(r"\\(.)", r"\1", found[1]).replace("~", " ")
            if name == "mathrm" and re.search("[_^]", found[1]):
                raise BadFormula("\\mathrm takes only letters")
            if name in _TEXTS or name == "operatorname":
                return Formula("text" if name in _TEXTS else "function", words)
            if name == "textbf":
                return Formula("bold", parts=(Formula("text", words),))
            if letter := signs.ALPHABETS.get(name, {}).get(words):
                return Formula("text", letter)
        raise BadFormula(f"\\{name} is not known, or lacks its braces")

    def _fence(self) -> Formula:
        sign = self._item().text
        if sign not in signs.OPENING | signs.CLOSING | signs.BARS | {"."}:
            raise BadFormula("\\left and \\right need a bracket")
        return Formula("sign", sign.strip("."))
