"""The built site's Python, run by Pyodide under Node with nothing but what the site carries."""

import json
import pickle
from io import BytesIO

import openpyxl
import pytest
from bs4 import BeautifulSoup

from folkwidgets.analysis import best_action, win_chances
from folkwidgets.app.site import bytecode, runtime
from folkwidgets.rules import chouette, nyout

PROGRAM = """
import importlib, io, json, os, pickle, sys, zipfile
given, brought, found = zipfile.ZipFile("input.zip"), [], {}

def unpack(name, folder="/app"):
    zipfile.ZipFile(io.BytesIO(given.read(name))).extractall(folder)

unpack("package")
unpack("data", "/data")
for table in given.namelist():
    if table.startswith("tables/"):
        given.extract(table, "/data")
os.environ["FOLKWIDGETS_DATA"] = "/data"
sys.path.insert(0, "/app")

from folkwidgets.app.site import in_browser
in_browser.bring_modules_with(lambda part: (brought.append(part), unpack(part)))

import folkwidgets
from folkwidgets.words import speaking
for language in ("en", "fr"):
    with speaking(language):
        for name in ("Nyout", "Chouette", "Osselets", "ThrowingTable"):
            json.dumps(getattr(folkwidgets, name)().get_state())
found["for games"] = list(brought)

from folkwidgets.lessons import Desk, builtin
found["lessons"] = [Desk(number).lesson.number for number in builtin.numbers()]
found["for lessons"] = list(brought)

from folkwidgets.play.files import decoded
from folkwidgets.tallies.sheets import sheets
import segno
found["texts"] = [decoded(given.read(name)) for name in ("cp1252.csv", "utf-16.csv")]
found["workbook"] = sheets(given.read("book.xlsx"))[0].rows
found["qr"] = segno.make_qr("x").png_data_uri()
found["for files"] = list(brought)

from folkwidgets.analysis import best_action, win_chances
from folkwidgets.games.chouette import solver
from folkwidgets.games.nyout.solving import solved
solver.solve = solved.solve = None
states = pickle.loads(given.read("states"))
found["chances"] = [[float(chance) for chance in win_chances(state)] for state in states]
found["best"] = str(best_action(states[0]))

found["missing"] = {}
late = json.loads(open("/app/late-modules.json").read())
for file in [*zipfile.ZipFile(io.BytesIO(given.read("package"))).namelist(), *late["lessons"], *late["more"]]:
    if file.endswith(".pyc") and not file.startswith("encodings/"):
        try:
            importlib.import_module(module := file.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
        except ImportError as error:
            found["missing"][module] = error.name

with zipfile.ZipFile("output.zip", "w") as output:
    output.writestr("found", json.dumps(found))
"""
STATES = [
    nyout.start().apply("throw 2"),
    nyout.start(pieces=2),
    nyout.start(pieces=2, flat="3/5"),
    chouette.start(),
    chouette.start(negative="floor"),
]
TEXT = "Élève;Côté creux\nZoé;3\nAndré;5\n"


@pytest.fixture(scope="module")
def found(site_folder, pytestconfig):
    page = BeautifulSoup((site_folder / "en" / "nyout.html").read_bytes(), "html.parser")
    bundle = json.loads(page.find(id="site-page").string)["runtime"]
    addresses = {name: bundle[name] for name in ("package", "data", "lessons", "more", "numpy")} | bundle["tables"]
    given = {name: (site_folder / address).read_bytes() for name, address in addresses.items()}
    given |= {f"{encoding}.csv": TEXT.encode(encoding) for encoding in ("cp1252", "utf-16")}
    book = openpyxl.Workbook()
    book.active.append(["Zoé", 31])
    book.save(saved := BytesIO())
    given |= {"states": pickle.dumps(STATES), "book.xlsx": saved.getvalue()}
    kept = pytestconfig.cache.mkdir("runtime")
    pinned = runtime.fetch(kept if any(kept.iterdir()) else None)
    return json.loads(
        bytecode.in_pyodide(pinned, PROGRAM, given, (site_folder / bundle["stdlib"]).read_bytes())["found"]
    )


def test_each_zip_is_brought_only_when_it_is_needed(found):
    assert found["for games"] == []
    assert found["for lessons"] == ["lessons"]
    assert found["for files"] == ["lessons", "more"]
    assert {"1", "10b"} <= set(found["lessons"])


def test_files_are_read_and_codes_are_drawn(found):
    assert found["texts"] == [TEXT, TEXT]
    assert found["workbook"] == [["Zoé", "31"]]
    assert found["qr"].startswith("data:image/png;base64,iVBOR")


def test_analysis_agrees_with_cpython_and_solves_nothing(found):
    assert found["chances"] == [pytest.approx(list(win_chances(state)), abs=1e-5) for state in STATES]
    assert found["best"] == best_action(STATES[0])


def test_no_bundled_module_lacks_a_standard_one(found):
    """Those that draw are bundled so that a page can try them, and learn that matplotlib is not there."""
    absent = ("matplotlib", "fontTools", "contourpy", "folkwidgets.classroom.store", "sqlite3")
    assert {module: name for module, name in found["missing"].items() if not str(name).startswith(absent)} == {}
