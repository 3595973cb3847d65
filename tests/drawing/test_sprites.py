import os
import re
import subprocess
import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import combinations
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from folkwidgets.drawing import sprite_figures
from folkwidgets.drawing.sprites import NAMES, sprite
from folkwidgets.drawing.svg import _short
from folkwidgets.games.nyout import layout
from folkwidgets.rules import stations


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Path]:
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    sprite.cache_clear()
    yield tmp_path
    sprite.cache_clear()


def pixels(name: str, width: int) -> np.ndarray:
    figure, png = sprite_figures.figure_of(name), BytesIO()
    figure.savefig(png, dpi=width / figure.get_figwidth(), transparent=True)
    png.seek(0)
    return imread(png)


@pytest.mark.parametrize("name", NAMES)
def test_a_sprite_is_a_small_standalone_vector(name: str) -> None:
    svg, kind = sprite(name), name.partition("-")[0]
    root = ElementTree.fromstring(svg)
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert {"path"} <= tags <= {"svg", "defs", "g", "path", "use", "clipPath"}
    ids = re.findall(r' id="([^"]+)"', svg)
    assert len(set(ids)) == len(ids)
    assert all(each.startswith(f"{name}-") for each in ids)
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) == set(ids)
    width, height = map(int, root.attrib["viewBox"].split()[2:])
    assert width / height == {"stick": 1 / 5, "cover": 3 / 2}.get(kind, 1)
    assert (root.get("preserveAspectRatio") == "none") == (kind == "chart")
    assert len(svg) < {"board": 35_000, "cover": 60_000, "bone": 11_000, "hand": 11_000}.get(kind, 8_000)


def test_path_data_is_made_relative_without_drift() -> None:
    assert _short("M 1.4 2 L 2.8 2 L 4.2 0 z M 5 5 Q 6 6 7 5") == "m1 2l2 0 1-2zm4 3q1 1 2 0"


@pytest.mark.parametrize("name", [name for name in NAMES if name.startswith(("die", "bone", "stick", "piece", "hand"))])
def test_nothing_is_cut_off_at_the_edge(name: str) -> None:
    alpha = pixels(name, 100)[..., 3]
    assert alpha.max() == 1
    assert max(alpha[0].max(), alpha[-1].max(), alpha[:, 0].max(), alpha[:, -1].max()) < 0.3


def test_the_bones_differ_in_greyscale_at_their_real_size() -> None:
    images = [pixels(name, 80) for name in NAMES if name.startswith("bone")]
    greys = [image[..., :3].mean(axis=2) * image[..., 3] for image in images]
    for one, other in combinations(greys, 2):
        assert (abs(one - other) > 0.25).sum() > 250


def test_the_pieces_differ_in_silhouette() -> None:
    outlines = [pixels(f"piece-{side}", 100)[..., 3] > 0.9 for side in range(8)]
    for one, other in combinations(outlines, 2):
        assert (one ^ other).sum() > 300


def test_the_layout_is_the_rules_board_with_room_for_a_finger() -> None:
    assert set(layout.STATIONS) == set(stations.STATIONS)
    assert min(dist(*pair) for pair in combinations(layout.STATIONS.values(), 2)) > 0.12
    assert layout.STATIONS["1"][0] < layout.STATIONS["N"][0] == 0.5
    image = pixels("board", 200)
    for x, y in layout.STATIONS.values():
        assert image[round(200 * y), round(200 * x), :3].min() > 0.75


def test_a_kept_sprite_needs_no_matplotlib_and_a_new_process_draws_the_same(folder: Path) -> None:
    def run(data: Path) -> list[str]:
        code = (
            "import sys; from folkwidgets.drawing import sprites; from folkwidgets.games.nyout import layout;"
            ""
            "print(sprites.sprite('bone-s')); print('matplotlib' in sys.modules, 'matplotlib.pyplot' in sys.modules)"
        )
        env = {**os.environ, "FOLKWIDGETS_DATA": str(data)}
        return subprocess.check_output([sys.executable, "-c", code], env=env, text=True).splitlines()

    svg = sprite("bone-s")
    assert run(folder) == [svg, "False False"]
    assert run(folder / "empty") == [svg, "True False"]


@pytest.mark.parametrize("damage", [b"", b"<svg></svg>", b"\xff\xfe\x00"])
def test_a_damaged_file_is_drawn_again(folder: Path, damage: bytes) -> None:
    svg = sprite("die-3")
    (file,) = folder.rglob("*.*")
    file.write_bytes(damage)
    sprite.cache_clear()
    assert sprite("die-3") == svg
    assert file.read_text().startswith(svg)


def test_an_unwritable_folder_only_costs_time(folder: Path) -> None:
    (folder / "drawings").write_text("a file in the way")
    assert sprite("die-3").startswith("<svg")


def test_an_unknown_name_lists_the_known_ones() -> None:
    with pytest.raises(ValueError, match=r"'die-7'.*die-1"):
        sprite("die-7")
