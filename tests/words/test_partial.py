"""A language that has only the games, and falls back to another for the rest."""

import pytest

from folkwidgets.app.pages import NOTEBOOKS, find_page, read_page
from folkwidgets.app.site.links import to_fallback
from folkwidgets.tallies.headings import Says, says
from folkwidgets.words import _, all_languages, fallback, languages, speaking
from folkwidgets.words.language import notice
from folkwidgets.words.typed import read_number

PARTIAL = sorted(all_languages().keys() - languages().keys())


def test_each_falls_back_to_a_whole_language():
    assert {code: fallback(code) for code in all_languages()} == {"en": "en", "fr": "fr", "ht": "fr", "ko": "en"}


@pytest.mark.parametrize("code", PARTIAL)
def test_each_has_both_notices(code):
    assert len({"", notice(code), notice(code, fallen_back=True)}) == 3


def test_a_missing_message_comes_from_the_fallback():
    with speaking("ht"):
        assert (_("Throw"), _("All lessons")) == ("Voye", "Les leçons")


@pytest.mark.parametrize(
    ("name", "folder", "offered"), [("nyout.ipynb", "ht", "en fr ht ko"), ("lesson-01.ipynb", "fr", "en fr")]
)
def test_a_page_is_offered_in_the_languages_that_have_it(name, folder, offered):
    with speaking("ht"):
        file = find_page(NOTEBOOKS, name)
        assert (file.parent.name, list(read_page(NOTEBOOKS, file).offered)) == (folder, offered.split())


@pytest.mark.parametrize(
    ("link", "leads_to"),
    [
        ("nyout.html#computer", "nyout.html#computer"),
        ("../en/home.html", "../en/home.html"),
        ("lesson-01.html", "../fr/lesson-01.html"),
        ("paper/worksheet-01.pdf", "../fr/paper/worksheet-01.pdf"),
        ("teacher/index.html", "../fr/teacher/index.html"),
    ],
)
def test_the_site_leads_to_the_fallbacks_copy(link, leads_to):
    assert to_fallback(f'<a href="{link}">', {"nyout"}, "fr") == f'<a href="{leads_to}">'


def test_the_readers_take_its_words_on_any_page():
    assert read_number("anviwon 3 sou 8").value == 3 / 8
    assert [says(text) for text in ("Jwè", "Tout klas la", "Mwayèn")] == [
        Says.PERSON,
        Says.WHOLE_CLASS,
        Says.WORKED_OUT,
    ]
