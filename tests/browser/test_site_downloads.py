"""On the static site, the browser itself makes a chart's image, and Python reads tables with a trimmed library."""

import numpy as np
from matplotlib.image import imread
from playwright.sync_api import expect

from folkwidgets.lessons import collecting
from tests.browser.hosts import on_site
from tests.browser.test_lessons import hand_in, part, press
from tests.play import packing


def share_of(image, colour):
    wanted = np.array(list(bytes.fromhex(colour))) / 255
    return (abs(image[..., :3] - wanted).max(axis=-1) < 0.01).mean()


@on_site
def test_tables_go_in_and_images_and_the_work_come_out(open_page, tmp_path):
    page = open_page("lesson-01", reduced_motion=True)
    press(page, "faces 0")
    expect(page.locator("[data-do='faces 0']")).to_have_attribute("aria-pressed", "true")
    press(page, "faces lock")
    rows = [("group", "dos", "creux", "i", "s"), ("Owls", 6, 8, 1, 1)]
    tables = {
        "Owls": packing.ods(*(packing.ods_row(*map(packing.ods_cell, row)) for row in rows)),
        "Élèves": "group;dos;creux;i;s\nÉlèves;5;2;2;1".encode("cp1252"),
    }
    for name, data in tables.items():
        table = {"name": "table", "mimeType": "application/octet-stream", "buffer": data}
        page.locator("[data-do='class file']").set_input_files(table)
        expect(part(page, "class").locator(".fw-preview")).to_contain_text(name)
        press(page, "class take")
        expect(part(page, "class").locator(".fw-preview")).to_have_count(0)
    press(page, "heaps throws+100")
    expect(part(page, "heaps")).to_contain_text("100 simulated throws")

    def image(key):
        with page.expect_download() as download:
            press(page, f"{key} png")
        assert download.value.suggested_filename == f"lesson-01-{key}.png"
        download.value.save_as(file := tmp_path / f"{key}.png")
        return imread(file)

    bars, heaps = image("class"), image("heaps")
    assert bars.shape[1] == 1520
    assert share_of(bars, "c89b63") > 0.03  # Real throws are solid wood.
    felt = heaps[heaps.shape[0] // 2 : -heaps.shape[0] // 4, 100:-100]
    assert (felt[..., 0] > 0.75).mean() > 0.02  # Pale bones lie on it.

    file = hand_in(page, tmp_path)
    assert collecting.work_in(file.read_bytes()).pooled.total() == 26
    assert "26 real throws" in file.read_text(encoding="utf-8")
