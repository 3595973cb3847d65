from functools import partial

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from folkwidgets import drawing
from folkwidgets.rules import nyout

DICE = partial(drawing.draw_dice, faces=[5, 6])
BOARD = partial(drawing.draw_board, state=nyout.start())
TALLY = partial(drawing.draw_tally, labels="ab", counts=[4, 6], chances=[0.5, 0.5])
COLOURED = [
    (DICE, "color"),
    (DICE, "pip_color"),
    (partial(drawing.draw_bones, faces=["dos"]), "color"),
    (partial(drawing.draw_sticks, flats=[False] * 4), "color"),
    (BOARD, "color"),
    (BOARD, "piece_color"),
    (TALLY, "color"),
    (TALLY, "chance_color"),
    (partial(drawing.draw_distribution, distribution={1: 0.5, 2: 0.5}), "color"),
    (partial(drawing.draw_chances, chances=[[0.5], [0.7]], names=["Zoé"]), "color"),
]


def green_pixels(draw, **colours):
    canvas = FigureCanvasAgg(Figure(figsize=(3, 2)))
    draw(canvas.figure.add_subplot(), **colours)
    canvas.draw()
    red, green, blue, _alpha = np.moveaxis(np.asarray(canvas.buffer_rgba(), dtype=int), 2, 0)
    return green - np.maximum(red, blue) > 100


@pytest.mark.parametrize(("draw", "keyword"), COLOURED)
def test_a_colour_is_used(draw, keyword):
    assert green_pixels(draw, **{keyword: (0, 1, 0)}).sum() > 20


def test_each_die_may_have_its_own():
    left, right = np.hsplit(green_pixels(DICE, color=["lime", None]), [154])
    assert left.any()
    assert not right.any()


@pytest.mark.parametrize(("draw", "keyword"), COLOURED)
@pytest.mark.parametrize("bad", ["vert", "none", ["red"] * 7])
def test_a_bad_colour_is_named_before_anything_is_drawn(draw, keyword, bad):
    ax = Figure().add_subplot()
    with pytest.raises(ValueError, match=keyword):
        draw(ax, **{keyword: bad})
    assert not ax.has_data()
