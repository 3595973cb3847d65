"""Every solo page works on the plain host, with no thread, kernel, matplotlib or store."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.drawing import sprites
from folkwidgets.rules import nyout
from folkwidgets.widgets import background, hosts
from folkwidgets.widgets.background import Job
from folkwidgets.widgets.hosts import plain

GAMES = ["nyout", "chouette", "osselets"]
LESSONS = sorted(file.stem for file in (NOTEBOOKS / "en").glob("lesson-*.ipynb"))


def test_every_solo_page():
    for name in sprites.NAMES:  # The cache in memory may be from a test that had another data folder.
        sprites.sprite.__wrapped__(name)
    pages = [str(NOTEBOOKS / "en" / f"{name}.ipynb") for name in [*GAMES, "throws", *LESSONS]]
    program = [sys.executable, "-m", "tests.widgets.solo_pages", *pages]
    ran = subprocess.run(program, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True)
    assert len(LESSONS) >= 11
    assert json.loads(ran.stdout) == {
        **{game: {"advised": True, "reviewed": True, "kinds of job": 3} for game in GAMES},
        "throws": {"counted": [True] * 3},
        **{lesson: {"open steps": 6, "thrown": True, "kept": True} for lesson in LESSONS},
        "tournament": {"stopped": True, "same": True},
        "classroom": ["folkwidgets.classroom.errors", "folkwidgets.classroom.visit"],
    }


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
