"""The widgets among other ipywidgets: in JupyterLab, where a callback may run on another thread, and in stock Voila."""

import os
import socket
import sys

import pytest
from playwright.sync_api import expect

from tests.servers import running, write_notebook

BOXES = """
from ipywidgets import Accordion, Box, GridBox, HBox, Label, Layout, Tab, VBox
from folkwidgets import Dice, Nyout, Sticks
from folkwidgets.lessons import Desk, Lesson, Question

def named(name, widget, width=None):
    widget.layout.width = width
    return widget.add_class(name)

dice, label = Dice(3, seed=1), Label("waiting").add_class("report")
dice.observe(lambda change: setattr(label, "value", f"{len(change.new)} dice fell"), "value")
question = Question("product", "Six times seven?", 42, kind="count")
step = Desk(Lesson(number="own", question="Tables", steps={"calculate": [question]})).step("calculate")
VBox([
    HBox([named("row", dice), label]),
    HBox([named("step", step)]),
    HBox([named("set", Dice(1), "200px"), VBox([named("nested", Sticks())])]),
    HBox([named("shared", Dice(chart=True)), named("game", Nyout())], layout=Layout(width="700px")),
    GridBox([named("grid", Dice()), Label()], layout=Layout(grid_template_columns="max-content 1fr")),
    Tab([named("tab", Dice())], layout=Layout(width="500px")),
    Accordion([named("fold", Dice(), "50%")], selected_index=0, layout=Layout(width="640px")),
])
"""
WIDTHS = {"row": 320, "step": 760, "set": 200, "nested": 320, "grid": 320, "shared": 346, "game": 346}
WIDTHS |= {"tab": 464, "fold": 304}


def check_boxes(page):
    expect(page.locator(".fw")).to_have_count(len(WIDTHS), timeout=60_000)
    widths = {name: page.locator(f".{name} > .fw").bounding_box()["width"] for name in WIDTHS}
    assert widths == pytest.approx(WIDTHS, abs=4)
    assert page.evaluate(
        "[...document.querySelectorAll('.widget-box')].every(box => box.scrollWidth <= box.clientWidth)"
    )

    page.locator(".row [data-action=throw]").first.click()
    expect(page.locator(".report")).to_have_text("3 dice fell")
    page.locator(".step input[name=answer]").click()
    page.keyboard.type("42")
    page.keyboard.press("Enter")
    expect(page.locator(".step")).to_contain_text("Right!")


def test_sizes_clicks_and_enter_in_jupyterlab(show_in_lab):
    check_boxes(show_in_lab(BOXES, viewport=(1400, 900)))


def test_sizes_clicks_and_enter_in_stock_voila(browser, tmp_path, temporary_data_folder):
    write_notebook(file := tmp_path / "boxes.ipynb", BOXES)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = {**os.environ, **{name: str(tmp_path / name) for name in private}}
    with socket.create_server(("127.0.0.1", 0)) as probe:  # Given port 0, Voila would not say which it got.
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "voila", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}", str(file)]
    with running(command, r"http://127\.0\.0\.1:\d+/", env=environment) as voila, browser.new_page() as page:
        # Voila's own template links to icon fonts on the internet.
        page.route(lambda url: not url.startswith(voila.url), lambda route: route.abort())
        page.goto(voila.url)
        check_boxes(page)
