"""Choosing a language, and what changes with it."""

import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

import folkwidgets
from folkwidgets.drawing import draw_board, draw_tally
from folkwidgets.rules import nyout
from folkwidgets.words import _, language, languages, listed, ngettext, number, percent, speaking
from tests.words.messages import PACKAGE, source
from tests.words.missing import to_paste

IN_A_KERNEL = "import sys; sys.modules['ipykernel'] = None; "


def printed(code, folder, **settings):
    """What a new Python prints, since `set_language` and the default last as long as the process."""
    environment = {name: value for name, value in os.environ.items() if name != "FOLKWIDGETS_LANG"}
    environment |= {"PYTHONPATH": str(PACKAGE.parent), "PYTHONUTF8": "1", **settings}
    command = [
        sys.executable,
        "-c",
        f"from folkwidgets.words import _, language, languages, ngettext, set_language\n{code}",
    ]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=60)
    return (done.stderr + done.stdout).strip()


def test_each_language_has_its_own_name():
    with speaking("fr"):
        assert list(languages().items())[:1] == [("en", "English")]
    assert languages()["fr"] == "Français"


def test_french_numbers_lists_and_plurals():
    with speaking("fr"):
        assert (number(-3.25, 2), percent(0.375, 1), listed([1, 3, 6])) == ("−3,25", "37,5\u202f%", "1, 3 et 6")
        thrown = [ngettext("{n} simulated throw", "{n} simulated throws", n) for n in (0, 1, 2)]
        assert thrown == ["0 lancer simulé", "1 lancer simulé", "2 lancers simulés"]
        assert _("{name} to throw", name="{0}") == "À {0} de lancer"
    assert (percent(0.375, 1), ngettext("{n} die", "{n} dice", 0)) == ("37.5%", "0 dice")


def test_figures_and_widgets_are_in_french():
    chart, board = Figure().subplots(2)
    with speaking("fr"):
        draw_tally(chart, "ab", [1, 3], [0.5, 0.5])
        draw_board(board, nyout.start())
        assert repr(folkwidgets.Nyout(seed=1)).startswith("À Joueur 1 de lancer.")
    chart.figure.draw_without_rendering()  # A notebook draws it later, in whatever language is then in use.
    assert [text.get_text() for text in chart.get_legend().texts] == ["Observé (n = 4)", "Probabilité exacte"]
    assert chart.get_yticklabels()[0].get_text() == "0\u202f%"
    assert {"Départ", "Arrivée"} <= {text.get_text() for text in board.texts}


@pytest.mark.parametrize("code", ["xx", "", "../fr", None, ["fr"]])
def test_an_unknown_language_is_refused(code):
    with pytest.raises(ValueError, match=r"There is no language .*\. Choose from: en, .*fr"):
        folkwidgets.set_language(code)
    with pytest.raises(ValueError, match="no language"), speaking(code):
        pass
    assert language() == "en"


def test_requests_served_together_keep_their_own_language():
    async def answer(code):
        with speaking(code):
            await asyncio.sleep(0)
            return _("Yes")

    async def both():
        return await asyncio.gather(answer("fr"), answer("en"))

    assert asyncio.run(both()) == ["Oui", "Yes"]


def test_set_language_reaches_every_thread_and_overrides_the_setting(tmp_path):
    code = "import threading; print(language()); set_language('en'); threading.Timer(0, lambda: print(_('No'))).start()"
    assert printed(code, tmp_path, FOLKWIDGETS_LANG="fr").split() == ["fr", "No"]


def test_a_wrong_setting_is_named_and_ignored(tmp_path):
    said = printed("print(language())", tmp_path, FOLKWIDGETS_LANG="xx")
    assert "FOLKWIDGETS_LANG is ignored. There is no language 'xx'" in said
    assert said.endswith("\nen")


@pytest.mark.parametrize(
    ("folder", "notebook", "setting", "expected"),
    [
        ("copies", json.dumps({"metadata": {"folkwidgets": {"language": "fr"}}}), "", "fr"),
        ("copies", json.dumps({"metadata": {"folkwidgets": {"language": "fr"}}}), "en", "en"),
        ("fr", json.dumps({"metadata": {"folkwidgets": {"language": "en"}}}), "", "en"),
        ("fr", json.dumps({"metadata": {"folkwidgets": {"language": "xx"}}}), "", "fr"),
        ("fr", json.dumps({"metadata": []}), "", "fr"),
        ("fr", '{"cut sh', "", "fr"),
        ("copies", None, "", "en"),
    ],
)
def test_a_kernel_follows_the_setting_then_its_notebook_then_its_folder(tmp_path, folder, notebook, setting, expected):
    file = tmp_path / folder / "lesson.ipynb"
    file.parent.mkdir()
    if notebook:
        file.write_text(notebook)
    settings = {"JPY_SESSION_NAME": str(file), "FOLKWIDGETS_LANG": setting}
    assert printed(IN_A_KERNEL + "print(language())", file.parent, **settings) == expected


def test_a_script_ignores_its_folder(tmp_path):
    (tmp_path / "fr").mkdir()
    assert printed("print(language())", tmp_path / "fr") == "en"


def test_a_third_language_needs_only_a_catalogue(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "folkwidgets", ignore=shutil.ignore_patterns("__pycache__"))
    folder = tmp_path / "folkwidgets/words/locale/pl"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    text = to_paste(folder, source())
    for english, polish in [("English", "Polski"), ("{name} to throw", "Rzuca {name}")]:
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{polish}"')
    plural = 'msgid_plural "{{n}} simulated throws"\nmsgstr[0] "{}"\nmsgstr[1] "{}"\nmsgstr[2] "{}"'.format
    (folder / "all.po").write_text(text.replace(plural("", "", ""), plural("rzut", "rzuty", "rzutów")), "utf-8")

    code = (
        "import folkwidgets; folkwidgets.set_language('pl'); print(languages()['pl'])\n"
        "print(*(ngettext('{n} simulated throw', '{n} simulated throws', n) for n in (1, 2, 5, 22)))\n"
        "print(repr(folkwidgets.Nyout(seed=1)))"
    )
    name, plurals, game = printed(code, tmp_path, PYTHONPATH=str(tmp_path)).splitlines()
    assert (name, plurals) == ("Polski", "rzut rzuty rzutów rzuty")
    assert game.startswith("Rzuca Player 1.")


def test_a_half_rounds_up_as_at_school():
    assert [number(0.5), number(2.5), number(-0.125, 2), percent(1 / 16, 1)] == ["1", "3", "−0.13", "6.3%"]
