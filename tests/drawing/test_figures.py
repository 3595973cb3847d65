from collections.abc import Callable
from fractions import Fraction
from io import BytesIO

import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from folkwidgets import drawing
from folkwidgets.drawing import draw_board, draw_bones, draw_dice, draw_sticks, draw_tally
from folkwidgets.games.nyout.board_drawing import centre
from folkwidgets.rules import nyout


def axes() -> Axes:
    return Figure(figsize=(5, 3.5), dpi=60).add_subplot()


def picture(draw: Callable[..., None], *arguments: object) -> tuple[Axes, np.ndarray]:
    ax = axes()
    draw(ax, *arguments)
    canvas = FigureCanvasAgg(ax.figure)
    canvas.draw()
    return ax, np.asarray(canvas.buffer_rgba())[::-1, :, :3].astype(int)


def test_every_public_name_loads_and_no_other() -> None:
    assert all(callable(getattr(drawing, name)) for name in drawing.__all__)
    assert not hasattr(drawing, "draw_hand")


def test_a_die_has_as_much_ink_as_it_has_pips() -> None:
    ink = [(picture(draw_dice, [face])[1].max(axis=2) < 80).sum() for face in range(2, 7)]
    assert [round(2 * each / ink[0]) for each in ink] == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(("draw", "faces"), [(draw_dice, [2, 2]), (draw_bones, ["dos", "dos"])])
def test_only_the_chosen_one_is_framed(draw: Callable[..., None], faces: list[object]) -> None:
    changed = (picture(draw, faces)[1] != picture(draw, faces, [1])[1]).any(axis=(0, 2))
    assert changed[160:].any()
    assert not changed[:150].any()


def test_flat_sticks_are_pale_and_only_the_first_is_marked() -> None:
    flats = [True, False, False, True]
    ax, plain = picture(draw_sticks, flats)
    spots = [ax.transData.transform((64 * n - 96, 27)).round().astype(int) for n in range(4)]
    assert [plain[y, x].mean() > 170 for x, y in spots] == flats
    marked = np.flatnonzero((picture(draw_sticks, flats, True)[1] != plain).any(axis=(0, 2)))
    assert abs(marked.mean() - spots[0][0]) < 8


def test_pieces_show_where_they_stand_and_a_pair_is_taller() -> None:
    ax, single = picture(draw_board, nyout.position([["7", "start"], ["C", "home"]]))
    for station, strongest in (("7", 0), ("C", 2)):
        x, y = ax.transData.transform(centre(station)).round().astype(int)
        colour = single[y - 4 : y + 5, x - 4 : x + 5].mean(axis=(0, 1))
        assert colour.argmax() == strongest
        assert colour.min() < 150
    pair = picture(draw_board, nyout.position([["7", "7"], ["C", "home"]]))[1]
    x, y = ax.transData.transform(centre("7")).round().astype(int)
    assert (single != pair)[y + 6 : y + 9, x - 3 : x + 4].any()


def test_a_tally_shows_shares_under_exact_chances() -> None:
    ax, _ = picture(draw_tally, [r"$\nonsense$", "b"], [1, 3], [Fraction(2, 5), Fraction(3, 5)])
    assert [bar.get_height() for bar in ax.containers[0]] == [0.25, 0.75]
    assert [segment[0][1] for segment in ax.collections[0].get_segments()] == [0.4, 0.6]
    assert len(ax.get_legend().get_texts()) == 2


def test_a_tally_of_no_throws_still_shows_the_chances() -> None:
    ax, _ = picture(draw_tally, ["a", "b"], [0, 0], [0.1, 0.9])
    assert ax.get_ylim()[1] > 0.9


def test_the_board_goes_into_a_pdf_as_vectors() -> None:
    ax, pdf = axes(), BytesIO()
    draw_board(ax)
    ax.figure.savefig(pdf, format="pdf")
    assert b"/Subtype /Image" not in pdf.getvalue()


@pytest.mark.parametrize(
    ("draw", "arguments", "says"),
    [
        (draw_dice, ([7],), "1 to 6"),
        (draw_bones, (["back"],), "dos, creux"),
        (draw_sticks, ([True],), "four sticks"),
        (draw_tally, (["a"], [1, 2], [1]), "each label"),
        (draw_tally, (["a"], [-1], [1]), "0 or more"),
    ],
)
def test_bad_input_says_what_would_do(draw: Callable[..., None], arguments: tuple[object, ...], says: str) -> None:
    with pytest.raises(ValueError, match=says):
        draw(axes(), *arguments)
