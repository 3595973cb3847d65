"""The messages in the source and in a language's catalogues, and each way in which they can disagree."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from io import StringIO
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

import folkwidgets
from folkwidgets.words.catalogue import LOCALE, Key
from folkwidgets.words.language import all_languages, catalogue_folders, languages
from tests.words.scope import is_covered

PACKAGE = Path(folkwidgets.__file__).parent
# What each function's first arguments are.
FUNCTIONS = {"_": ["text"], "pgettext": ["context", "text"], "ngettext": ["text", "plural"]}


@dataclass(frozen=True)
class Said:
    """A message in the source."""

    text: str
    context: str = ""
    plural: str = ""
    file: str = field(default="", compare=False)

    @property
    def key(self) -> Key:
        return self.context, self.text


def calls(tree: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
            if name in FUNCTIONS:
                yield name, node


def source(package: Path = PACKAGE) -> list[Said]:
    """Each message once, in the order of the source."""
    return _once(_said_in(package))


def needed_in(code: str) -> list[Said]:
    """The messages that a language must have. A partial one may have others too."""
    if code in languages() or code not in all_languages():
        return source()
    covered = {said.key for said in _said_in(PACKAGE) if is_covered(said.file)}
    return [said for said in source() if said.key in covered]


@cache
def _said_in(package: Path) -> list[Said]:
    found = []
    for file in sorted(package.rglob("*.py")):
        place = file.relative_to(package).as_posix()
        for name, call in sorted(calls(ast.parse(file.read_bytes())), key=lambda found: found[1].lineno):
            arguments = dict(zip(FUNCTIONS[name], call.args, strict=False))
            if all(isinstance(argument, ast.Constant) for argument in arguments.values()):
                found.append(Said(**{role: argument.value for role, argument in arguments.items()}, file=place))
            elif place != "words/language.py":
                raise ValueError(f"{place}:{call.lineno}: give {name}() a literal, or nobody can find it to translate.")
    return found


def _once(found: list[Said]) -> list[Said]:
    # A text that is said both alone and as a singular has one entry, the plural.
    plurals = {said.key for said in found if said.plural}
    return list(dict.fromkeys(said for said in found if said.plural or said.key not in plurals))


def parsed(text: str) -> Catalog:
    return read_po(StringIO(text), abort_invalid=True)


def files(folder: Path) -> list[Path]:
    """One of the package's languages also has files with each game and lesson."""
    folders = catalogue_folders(folder.name) if folder.parent == LOCALE else [folder]
    return [file for each in folders for file in sorted(each.glob("*.po"))]


def plural_forms(folder: Path) -> int | None:
    """How many forms a plural has, if the folder's files give one rule."""
    rules = set()
    for file in files(folder):
        rules.update(re.findall(r"Plural-Forms: *nplurals=(\d+); *plural=([^;]+)", file.read_text("utf-8-sig")))
    return int(rules.pop()[0]) if len(rules) == 1 else None


def translations(folder: Path) -> Iterator[tuple[str, Key, Message]]:
    """Read by Babel, an entry at a time: given a whole file, it merges duplicates and pads plurals."""
    for file in files(folder):
        for entry in re.split(r"\n\s*\n", file.read_text("utf-8-sig")):
            count = entry.count("\nmsgstr[") or 1
            header = f'msgid ""\nmsgstr "Plural-Forms: nplurals={count}; plural=0;\\n"\n\n'
            for message in parsed(header + entry):
                if message.id:
                    yield file.name, (message.context or "", forms(message.id)[0]), message


def forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def blanks(text: str) -> set[tuple[str, str | None, str | None]]:
    if re.search(r"\\[a-z]+\{(?!\{)", text):  # A formula's single braces: such a message is never filled in.
        return set()
    return {tuple(parts) for _text, *parts in Formatter().parse(text) if parts[0] is not None}


def missing(folder: Path, messages: list[Said]) -> list[Said]:
    known = {key for _file, key, _message in translations(folder)}
    return [said for said in messages if said.key not in known]


def faults(folder: Path, messages: list[Said]) -> list[str]:
    """What is wrong with the entries that are there."""
    found, versions, wanted = [], defaultdict(dict), {said.key: said for said in messages}
    if (count := plural_forms(folder)) is None:
        found.append("Plural-Forms: the folder needs one rule, in any file's header")
    for file in files(folder):
        text = file.read_text("utf-8-sig")
        found += [f"{file.name}: obsolete: {old}" for old in re.findall(r"^#~ msgid (.*)", text, re.MULTILINE)]
        if re.search(r"^#: .*:\d", text, re.MULTILINE):
            found.append(f"{file.name}: line numbers, which every edit of the source would outdate")
    for file, key, message in translations(folder):
        if fault := _fault(wanted.get(key) or _said_to_you(wanted, key), message, count):
            found.append(f"{file}: {fault}: {key[1]!r}")
        versions[key][tuple(forms(message.string))] = file
    for key, places in versions.items():
        if len(places) > 1:
            found.append(f"{' and '.join(places.values())}: conflicting: {key[1]!r}")
    return found


def _said_to_you(wanted: dict[Key, Said], key: Key) -> Said | None:
    """The optional wording of a message for when one of its blanks is "You"."""
    blank, said = key[0].removeprefix("you as "), wanted.get(("", key[1]))
    return replace(said, context=key[0]) if said and blank != key[0] and f"{{{blank}}}" in said.text else None


def _fault(said: Said | None, message: Message, count: int | None) -> str | None:
    translated = forms(message.string)
    if said is None:
        return "obsolete"
    if message.fuzzy:
        return "fuzzy"
    if not all(translated):
        return "empty"
    if said.plural and (forms(message.id) != [said.text, said.plural] or len(translated) != count):
        return "wrong plural forms"
    english = [blanks(text) for text in (said.text, said.plural) if text]
    # A form may spell its number out, or show it where English doesn't.
    number = blanks("{n}") if said.plural else set()
    needed, allowed = set.intersection(*english) - number, set.union(*english) | number
    needed = {blank for blank in needed if said.context != f"you as {blank[0]}"}
    try:
        return None if all(needed <= blanks(form) <= allowed for form in translated) else "mismatched blanks"
    except ValueError:
        return "mismatched blanks"
