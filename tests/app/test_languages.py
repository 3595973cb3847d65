"""Which language a page is in."""

import re
import shutil

import pytest

from folkwidgets.app.command import main
from folkwidgets.app.server.accepted import accepted_language
from folkwidgets.words.catalogue import LOCALE
from tests.servers import command_for, running, write_notebook


@pytest.mark.parametrize(
    ("header", "best"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de, en;q=0.3, FR-be ; Q=0.7", "fr"),
        ("en-US,fr", "en"),
        ("fr;q=0,en;q=0.1", "en"),
        ("pt-BR", "pt_BR"),
        ("fr;q=0", None),
        ("fr;q=nan,,;,*", None),
        ("", None),
    ],
)
def test_a_browser_gets_the_language_that_it_likes_best(header, best):
    assert accepted_language(header, ["en", "fr", "pt_BR"]) == best


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started with `--lang fr`, and with another whole language that has a catalogue and no notebook."""
    pages = tmp_path_factory.mktemp("pages")
    write_notebook(pages / "en" / "home.ipynb", "md:Welcome")
    write_notebook(pages / "fr" / "home.ipynb", "md:Bienvenue")
    write_notebook(pages / "en" / "half.ipynb", "md:Half", "from folkwidgets.words import number; print(number(.5, 1))")
    write_notebook(pages / "ht" / "home.ipynb", "md:Byenveni")
    write_notebook(pages / "en" / "other.ipynb", "md:Other")
    write_notebook(pages / "fr" / "other.ipynb", "md:Autre")
    locale = shutil.copytree(LOCALE, pages / "locale")
    shutil.copytree(locale / "fr", locale / "oc")
    prelude = f"sys.modules['folkwidgets.words.language'].LOCALE = pathlib.Path({str(locale)!r})"
    with running([*command_for(pages, prelude), "--lang", "fr"]) as started:
        yield started


@pytest.mark.parametrize(
    ("path", "remembered", "language", "text"),
    [
        ("", "", "fr", "Bienvenue"),
        ("", "xx", "fr", "Bienvenue"),
        ("", "en", "en", "Welcome"),
        ("?lang=fr", "en", "fr", "Bienvenue"),
        ("en/home.ipynb", "fr", "en", "Welcome"),
        ("en/home.ipynb?lang=xx", "", "en", "Welcome"),
        ("en/home.ipynb?lang=fr&class=6b", "", "fr", 'href="?class=6b&amp;lang=en"'),
        ("de/home.ipynb", "", "fr", "Bienvenue"),
        ("oc/home.ipynb", "", "oc", '<details class="page-languages">'),
        ("ht/home.ipynb", "", "ht", "Pèsonn poko revize l."),
        ("", "ht", "ht", "Byenveni"),
        ("join?lang=ht", "", "ht", "Tape kòd la"),
        ("ht/other.ipynb", "", "fr", 'lang="ht">Paj sa a poko an kreyòl.'),
        ("ht/other.ipynb", "", "fr", 'href="/ht/home.ipynb"'),
        ("ht/other.ipynb", "", "fr", "<p>Autre"),
        ("ko/other.ipynb", "", "en", "<p>Other"),
        ("fr/nothing.ipynb", "en", "fr", "Retour aux jeux"),
        ("nowhere?lang=en", "", "en", "Back to the games"),
    ],
)
def test_the_switch_outranks_the_address_then_memory_then_the_option(server, path, remembered, language, text):
    html = server.ask(path, headers={"Accept-Language": "en", "Cookie": f"folkwidgets-language={remembered}"})[1]
    assert re.search(r'<html lang="(\w+)"', html)[1] == language
    assert text in html


def test_a_page_that_is_only_in_english_still_has_a_french_kernel(server):
    html = server.ask("fr/half.ipynb")[1]
    assert re.search(r'lang="en">\s*<p>Half', html)
    assert ">0,5" in html


def test_the_terminal_speaks_the_language_too(server, capsys):
    assert server.output().startswith("Les jeux sont à")
    with pytest.raises(SystemExit):
        main(["--port", "x", "--lang", "fr"])
    assert "un port est un nombre" in capsys.readouterr().err
