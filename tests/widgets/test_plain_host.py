"""Every solo page works on the plain host, with no thread, kernel, matplotlib or store."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.drawing import sprites
from folkwidgets.lessons import Choice, Prediction, Question, Simulation, builtin, collecting, handin
from folkwidgets.lessons.parts.counting import Counting
from folkwidgets.lessons.rich_text import rich_html
from folkwidgets.play import saves
from folkwidgets.rules import nyout
from folkwidgets.tallies import sheets
from folkwidgets.widgets import background, hosts
from folkwidgets.widgets.background import Job
from folkwidgets.widgets.hosts import plain
from tests.lessons.pupil import Pupil
from tests.play import packing

TESTS = Path(__file__).parents[1]
COUNTS = {"dos": 12, "creux": 9, "i": 3, "s": 2}
GAMES = ["nyout", "chouette", "osselets"]
LESSONS = sorted(file.stem for file in (NOTEBOOKS / "en").glob("lesson-*.ipynb"))


def run_plain(module, *arguments):
    for name in sprites.NAMES:  # The cache in memory may be from a test that had another data folder.
        sprites.sprite.__wrapped__(name)
    program = [sys.executable, "-m", f"tests.widgets.{module}", *arguments]
    return subprocess.run(program, cwd=TESTS.parent, stdout=subprocess.PIPE, check=True)


def test_every_solo_page():
    pages = [str(NOTEBOOKS / "en" / f"{name}.ipynb") for name in [*GAMES, "throws", *LESSONS]]
    ran = run_plain("solo_pages", *pages)
    assert len(LESSONS) >= 11
    assert json.loads(ran.stdout) == {
        **{game: {"advised": True, "reviewed": True, "kinds of job": 4} for game in GAMES},
        "throws": {"counted": [True] * 3},
        **{lesson: {"open steps": 6, "thrown": True, "kept": True} for lesson in LESSONS},
        "tournament": {"stopped": True, "same": True},
        "classroom": ["folkwidgets.classroom.errors", "folkwidgets.classroom.visit"],
    }


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    """Files for the plain host to open, and what it then downloads."""
    folder = tmp_path_factory.mktemp("downloads")
    pupil = Pupil(1).predict()
    pupil.enter("ours", COUNTS)
    pupil.bar.click("hand in")
    rows = [("Outcome", "Count"), *COUNTS.items()]
    cells = '<row><c t="inlineStr"><is><t>{}</t></is></c><c t="inlineStr"><is><t>{}</t></is></c></row>'
    given = {
        "work.html": pupil.bar.files["lesson-01.html"],
        "table.csv": sheets.as_csv(rows),
        "table.xlsx": packing.xlsx("".join(cells.format(*row) for row in rows)),
        "table.ods": packing.ods(*(packing.ods_row(*map(packing.ods_cell, row)) for row in rows)),
        **{f"{game}.json": (TESTS / "play" / "samples" / f"{game}-1.json").read_bytes() for game in GAMES},
    }
    for name, data in given.items():
        (folder / name).write_bytes(data)
    run_plain("plain_files", str(folder))
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_saves_work_and_tables_pass_between_the_hosts(downloads):
    for game in GAMES:
        before, after = (saves.read(downloads[f"{game}.json{again}"]) for again in ("", ".again"))
        assert (after.match.state, after.names) == (before.match.state, before.names)
    assert handin.data_in(downloads["work.html.again"]) == handin.data_in(downloads["work.html"])
    for kind in ("csv", "xlsx", "ods"):
        assert collecting.work_in(downloads[f"table.{kind}.again"]).pooled == COUNTS


@pytest.mark.parametrize("number", builtin.numbers())
def test_every_chart_downloads_without_matplotlib(downloads, number):
    stem = builtin.stem(number)
    file = downloads[f"{stem}-script-style.html"]
    page, work = file.decode(), collecting.work_in(file)
    charted = [part for part in work.lesson.parts if part.rows(work)]
    assert page.count('<div class="fw">') == len(charted) >= 4
    assert len(file) < 200_000
    assert work.name == '<script>"&</style>'
    assert page.count("<script") == page.count("</style") == 1
    assert not re.search(r'<input|<textarea|class="fw-(main|plain|quiet)|url\("(?!data:)|src="(?!data:)', page)
    for part in work.lesson.parts:
        if isinstance(part, Prediction | Question | Choice):
            assert rich_html(part.worked(work).working) not in page
    for part in charted:
        assert downloads[f"{stem}-{part.key}.csv"] == sheets.as_csv(part.rows(work))
        style, _, still = downloads[f"{stem}-{part.key}.png"].decode().partition("</style>")
        assert rich_html(part.prompt) in still
        assert all(f'img[data-sprite="{name}"]' in style for name in re.findall(r'data-sprite="(.+?)"', still))
        if isinstance(part, Counting | Prediction):
            assert '"fw-shares"' in still
            assert "simulated" not in still
        elif isinstance(part, Simulation):
            assert "simulated" in re.sub("<[^>]*>", "", still.partition("fw-body")[2]).lower()


def test_a_host_cannot_be_changed_under_its_widgets():
    assert hosts.host().HAS_THREADS
    with pytest.raises(RuntimeError, match="before importing any widget"):
        hosts.use("plain")


def halved(number):
    background.report(0.5)
    return 1 / number if number != 7 else lambda: None


def job_for(number):
    plain.run(job := Job(nyout.start(), halved, (number,)))
    return job


def test_with_no_second_worker_a_job_is_done_at_once():
    job = job_for(4)
    assert (job.result(), job.progress) == (0.25, 0.5)


def test_a_second_worker_sends_back_progress_results_and_failures(monkeypatch):
    requests = {}
    monkeypatch.setattr(plain, "hand_over", requests.__setitem__)
    good, failing, unsendable, dropped = jobs = [job_for(number) for number in (4, 0, 7, 1)]
    dropped.cancel()
    assert not any(job.done for job in jobs)
    for number in filter(plain.wanted, requests):
        plain.finished(number, plain.work(requests[number], lambda share, n=number: plain.progressed(n, share)))
    plain.finished(max(requests), pickle.dumps((1, None)))  # It was begun before it was dropped.
    assert (good.result(), good.progress, dropped.done) == (0.25, 0.5, False)
    with pytest.raises(ZeroDivisionError):
        failing.result()
    with pytest.raises(RuntimeError, match="cannot be sent back"):
        unsendable.result()
