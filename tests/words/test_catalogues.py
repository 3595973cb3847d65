"""Every catalogue is whole, and each check would notice if it weren't. `missing.py` prints what to add."""

import ast
import re

import pytest
from babel.messages.pofile import write_po

from folkwidgets.words import all_languages
from folkwidgets.words.catalogue import LOCALE, Catalogue
from folkwidgets.words.language import catalogue_folders
from tests.words.messages import PACKAGE, Said, calls, faults, forms, missing, needed_in, parsed, source, translations
from tests.words.missing import to_paste

each_language = pytest.mark.parametrize("code", list(all_languages())[1:])

HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
SAID = [Said("{name} wins"), Said("a die", plural="{n} dice")]
WINS = 'msgid "{name} wins"\nmsgstr "{name} gagne"\n\n'
DICE = 'msgid "a die"\nmsgid_plural "{n} dice"\nmsgstr[0] "{n} dé"\nmsgstr[1] "{n} dés"\n\n'


def folder_of(folder, *texts):
    for n, text in enumerate(texts):
        (folder / f"{n}.po").write_bytes(text.encode())
    return folder


@each_language
def test_no_translation_is_missing(code):
    assert not missing(LOCALE / code, needed_in(code)), f"Run: python -m tests.words.missing {code}"


@each_language
def test_no_translation_is_faulty(code):
    assert faults(LOCALE / code, source()) == []


@each_language
def test_our_reader_agrees_with_babel(code):
    expected = {key: forms(message.string) for _file, key, message in translations(LOCALE / code)}
    assert Catalogue(*catalogue_folders(code)).forms == expected


def test_french_punctuation_never_starts_a_line():
    texts = [text for translated in Catalogue(*catalogue_folders("fr")).forms.values() for text in translated]
    assert [text for text in texts if re.search(r" [;:!?%»]|« |[\w}][;!?%»]", text)] == []


def test_nothing_is_translated_at_import():
    def at_import(node):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            return at_import(node.args)
        here = [node.lineno] if id(node) in translating else []
        return here + [line for child in ast.iter_child_nodes(node) for line in at_import(child)]

    for file in PACKAGE.rglob("*.py"):
        tree = ast.parse(file.read_bytes())
        translating = {id(call) for _name, call in calls(tree)}
        assert at_import(tree) == [], file


def test_a_message_that_cannot_be_found_is_refused(tmp_path):
    (tmp_path / "greeting.py").write_text('_(f"Hello {name}")')
    with pytest.raises(ValueError, match=r"greeting.py:1: give _\(\) a literal"):
        source(tmp_path)


def test_a_missing_entry_is_printed_ready_to_paste(tmp_path):
    assert to_paste(folder_of(tmp_path, HEADER + WINS), SAID).endswith(re.sub(r'\] ".*"', '] ""', DICE)[:-1])
    assert to_paste(folder_of(tmp_path, HEADER + WINS, DICE + WINS), SAID) == ""
    assert faults(tmp_path, SAID) == []


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        (["#, fuzzy\n" + WINS], "fuzzy"),
        ([WINS.replace("{name} gagne", "")], "empty"),
        ([WINS.replace("wins", "won")], "obsolete"),
        (['#~ msgid "Old"\n#~ msgstr "Vieux"\n'], "obsolete"),
        ([WINS, WINS.replace("gagne", "perd")], "conflicting"),
        ([WINS + WINS.replace("gagne", "perd")], "conflicting"),
        ([WINS.replace("{name} gagne", "{nom} gagne")], "mismatched blanks"),
        ([WINS.replace("{name} gagne", "Gagné")], "mismatched blanks"),
        ([WINS.replace("{name} gagne", "{name gagne")], "mismatched blanks"),
        ([DICE.replace("{n} dés", "{count} dés")], "mismatched blanks"),
        ([DICE.replace('msgstr[1] "{n} dés"\n', "")], "wrong plural forms"),
        (["#: games/nyout/words.py:12\n" + WINS], "line numbers"),
        ([HEADER.replace(">", "!=")], "one rule"),
    ],
)
def test_each_fault_is_noticed(tmp_path, texts, fault):
    [found] = faults(folder_of(tmp_path, HEADER, *texts), SAID)
    assert fault in found


def test_a_file_from_an_editor_is_read(tmp_path):
    catalog = parsed(HEADER + DICE)
    awkward = 'Say "Sloubi",\tthen \\n and\na "very" long line that an editor wraps, "twice"'
    catalog.add(awkward, awkward.upper(), context='a "cry"', user_comments=['Quoted: "so"'], flags=["no-wrap"])
    catalog.add("Unsure", "Incertain", flags=["fuzzy"], previous_id="Sure")
    catalog.add("Untranslated", "")
    catalog.add("Yes", "Oui")
    catalog.locale = "fr"
    with (file := tmp_path / "edited.po").open("wb") as out:
        write_po(out, catalog, width=30, include_previous=True)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n").rstrip())

    read = Catalogue(tmp_path)
    assert read.translate(awkward, 'a "cry"') == awkward.upper()
    assert [read.translate(text) for text in ("Unsure", "Untranslated", "Yes")] == ["Unsure", "Untranslated", "Oui"]
    assert [read.translate_plural("a die", "{n} dice", n) for n in (0, 1, 2)] == ["{n} dé", "{n} dé", "{n} dés"]
    assert read.translate_plural("a bone", "{n} bones", 0) == "{n} bones"
