"""What a Korean reader gets: their own rules, their names for the throws, and figures with no empty boxes."""

import warnings
from io import BytesIO

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from folkwidgets import Nyout
from folkwidgets.drawing import draw_tally, fonts
from folkwidgets.rules import nyout
from folkwidgets.words import speaking
from tests.widgets.screen import Screen

KOREAN, USUAL = nyout.start(preset="korean").options, nyout.start().options


@pytest.mark.parametrize(("code", "options"), [("ko", KOREAN), ("en", USUAL), ("fr", USUAL)])
def test_the_quick_game_and_the_set_up_have_the_rules_that_the_language_declares(code, options):
    with speaking(code):
        quick, chosen = Nyout(remember=True), Nyout()
        Screen(quick).recall(wish="computer")
        Screen(chosen).click("start")
    assert quick.state.options == chosen.state.options == options


def test_a_kept_game_and_a_programs_options_stay_as_they_are():
    screen = Screen(Nyout(remember=True)).recall(wish="computer")
    screen.click("throw")
    with speaking("ko"):
        kept, from_code = Nyout(remember=True), Nyout(stack=3, setup=True)
        Screen(kept).recall(screen.kept, wish="computer")
        Screen(from_code).click("start")
        assert kept.state.options == Nyout(seed=1).state.options == USUAL
        assert from_code.state.options == nyout.start(stack=3).options


@speaking("ko")
def test_a_sentence_calls_a_throw_by_its_name():
    game = Nyout(names=["하늘", "지우"])
    game.play("throw 3")
    screen = Screen(game)
    assert "하늘이 걸을 던졌어요." in screen.text()
    assert "하늘 차례예요. 걸로 말을 옮겨요" in screen.text()
    assert screen.having("lang")[0]["lang"] == "ko"


def tally():
    figure = Figure()
    draw_tally(figure.add_subplot(), [1, 2], [3, 4], [0.5, 0.5])
    return figure


@pytest.mark.parametrize("has_fonts", [False, True])
@pytest.mark.parametrize(
    ("draw", "korean", "english"),
    [(tally, "정확한 확률", "Exact chance"), (lambda: Nyout(seed=1).figure, "출발", "Start")],
)
def test_a_figure_is_in_english_where_no_font_has_korean(draw, korean, english, has_fonts, monkeypatch):
    if not has_fonts:
        monkeypatch.setattr(fonts, "families", lambda: ["DejaVu Sans"])
    with speaking("ko"):
        figure = draw()
    with warnings.catch_warnings(action="error"):  # Matplotlib warns of each empty box.
        figure.savefig(BytesIO(), format="svg")
    expected = korean if fonts._can_write("한", fonts.families()) else english
    assert expected in [text.get_text() for text in figure.findobj(Text)]
