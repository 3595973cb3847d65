"""What a reader with no kernel gets of a widget or a figure."""

from base64 import b64decode
from io import BytesIO

import nbformat
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure
from nbconvert import HTMLExporter
from PIL import Image

import folkwidgets
from folkwidgets import Chouette, Dice, Nyout, Osselets, drawing
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons import Desk
from folkwidgets.widgets.findings import Finding

VIEW, PNG = "application/vnd.jupyter.widget-view+json", "image/png"


def shown(widget):
    return widget._repr_mimebundle_()[0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: Nyout(seed=1),
        lambda: Osselets(seed=1),
        lambda: Chouette(names=["민준", r"$\frac$"], seed=1),
        lambda: Finding("push"),
        lambda: Desk(2).step("play"),
    ],
    ids=["board", "nothing cast yet", "awkward names", "bars", "step"],
)
@pytest.mark.filterwarnings("error", "ignore::DeprecationWarning:ipywidgets")  # Colab's ipywidgets gives one.
def test_a_widget_has_a_small_picture_in_colour(make):
    png = b64decode(shown(make())[PNG])
    assert len(png) < 30_000
    colours = Image.open(BytesIO(png)).convert("RGB").getcolors()
    assert sum(count for count, (red, _green, blue) in colours if red - blue > 20) > 1000


def test_the_picture_is_of_what_is_shown_now():
    dice = Dice(1, seed=1)
    dice.value = (2,)
    two = shown(dice)[PNG]
    dice.value = (5,)
    assert shown(dice)[PNG] != two


def test_words_alone_stay_text():
    desk = Desk(1)
    assert set(shown(desk)) == set(shown(desk.step("predict"))) == {"text/plain", VIEW}


@pytest.mark.parametrize(
    "environment",
    [Visit("device", "", False).as_environment(), {"SERVER_SOFTWARE": "voila/0.5.13"}, {"FOLKWIDGETS_PICTURES": "0"}],
)
def test_no_picture_is_made_for_a_served_page_or_when_turned_off(environment, monkeypatch):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert set(shown(Dice())) == {"text/plain", VIEW}


def test_a_drawing_that_fails_leaves_the_live_widget(monkeypatch):
    logged = []
    monkeypatch.setattr("folkwidgets.widgets.hosts.jupyter.log.exception", logged.append)
    monkeypatch.setattr(Dice, "_plot", lambda _self, _ax: 1 / 0)
    assert set(shown(Dice())) == {"text/plain", VIEW}
    assert logged == ["A widget failed to draw its picture"]


def test_an_export_with_no_saved_state_shows_the_picture():
    dice, v4 = Dice(3, seed=1), nbformat.v4
    data, metadata = dice._repr_mimebundle_()
    cell = v4.new_code_cell(outputs=[v4.new_output("display_data", data, metadata=metadata)])
    html, _resources = HTMLExporter(template_name="basic").from_notebook_node(v4.new_notebook(cells=[cell]))
    assert BeautifulSoup(html, "html.parser").img["src"].split(",")[1].strip() == data[PNG]


@pytest.fixture
def formatter(monkeypatch):
    """That of a kernel in which neither pyplot nor `%matplotlib` has run."""
    shell = type("Shell", (), {"display_formatter": DisplayFormatter()})
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    return shell.display_formatter


def test_a_widgets_figure_shows_without_pyplot(formatter):
    assert PNG not in formatter.format(Figure())[0]
    assert PNG in formatter.format(folkwidgets.Dice(1).figure)[0]


def test_a_figure_drawn_on_shows_without_pyplot(formatter):
    figure = Figure()
    drawing.draw_tally(figure.add_subplot(), ["a", "b"], [1, 2], [0.5, 0.5])
    assert PNG in formatter.format(figure)[0]


def test_the_users_own_format_for_figures_stays(formatter):
    formatter.formatters["image/svg+xml"].for_type(Figure, lambda _figure: "<svg/>")
    assert set(formatter.format(Dice(1).figure)[0]) == {"text/plain", "image/svg+xml"}
