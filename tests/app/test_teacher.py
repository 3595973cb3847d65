"""The teacher's key, the pages behind it, and the PDFs."""

import asyncio
import http.client
import json
import re
import sys
import threading
from contextlib import closing
from html import unescape
from urllib.parse import urljoin, urlsplit
from zipfile import ZIP_STORED

import nbformat
import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.app.server import pdf_queue
from folkwidgets.app.server.access import KEY_FILE, Access
from folkwidgets.lessons import builtin
from folkwidgets.lessons.rich_text import rich_html
from folkwidgets.lessons.work import Work
from folkwidgets.words import languages, speaking
from tests.play.packing import zipped
from tests.servers import COMMAND, command_for, running, write_notebook


@pytest.fixture(scope="module")
def server():
    with running([*COMMAND, "--base-url", "6b"]) as started:
        yield started


def first_answer(server, path, **headers):
    """With no redirect followed."""
    address = urlsplit(server.url)
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    try:
        connection.request("GET", address.path + path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response
    finally:
        connection.close()


def test_the_key_is_kept_for_its_owner_alone_and_a_damaged_one_is_replaced(tmp_path):
    link = Access.kept_in(tmp_path).link("/")
    assert Access.kept_in(tmp_path).link("/") == link
    assert [file.name for file in tmp_path.iterdir()] == [KEY_FILE]
    assert sys.platform == "win32" or (tmp_path / KEY_FILE).stat().st_mode & 0o777 == 0o600
    (tmp_path / KEY_FILE).write_text("")
    assert link != re.fullmatch(r"/\?key=\w{32}", Access.kept_in(tmp_path).link("/"))[0]


def test_the_key_becomes_a_cookie_before_any_kernel_or_log_sees_it(server):
    answer = first_answer(server, f"en/lesson-01.ipynb?room=b&key={server.key}")
    assert (answer.status, answer.headers["Location"]) == (303, "/6b/en/lesson-01.ipynb?room=b")
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    cookie, *attributes = answer.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "Path=/6b/", "SameSite=Lax"} <= set(attributes)
    assert server.key not in cookie
    assert first_answer(server, "en/teacher/", Cookie=cookie).status == 200
    assert not server.kernels()
    assert server.output().count(server.key) == 1


@pytest.mark.parametrize(
    "path",
    ["teacher", "en/teacher/lesson-01", "en/paper/key-01.pdf", "en/teacher/?key=", "en/teacher/?key=%C3%A9%FF"],
)
def test_a_pupil_is_told_where_the_link_is(server, path):
    status, html = server.ask(path, headers={"Cookie": "folkwidgets-teacher=yes"})
    assert status == 403
    assert "For the teacher only" in html
    assert "For the teacher only" in server.output()


def test_with_no_key_the_visitor_is_the_teacher_and_a_page_skips_notebook_cells(tmp_path):
    write_notebook(
        file := tmp_path / "en" / "page.ipynb", "md:Hidden", "x = 'Hidden'", "print(globals().get('x', 'Ran'))"
    )
    notebook = nbformat.read(file, as_version=4)
    for cell in notebook.cells[:2]:
        cell.metadata.tags = ["in-notebook"]
    nbformat.write(notebook, file)
    with running([*command_for(tmp_path), "--no-key"]) as server:
        assert server.ask("teacher/")[0] == 200
        assert "key=" not in server.output()
        html = server.ask("en/page.ipynb")[1]
        assert ">Ran" in html
        assert "Hidden" not in html


@pytest.mark.parametrize("language", languages())
def test_every_lesson_is_on_the_home_page_and_has_its_teachers_page(server, language):
    home = unescape(server.ask(f"{language}/home.ipynb")[1])
    index = server.ask(f"{language}/teacher/", teacher=True)[1]
    in_jupyterlab = (NOTEBOOKS / language / "home.ipynb").read_text(encoding="utf-8")
    for number in builtin.numbers():
        stem = builtin.stem(number)
        with speaking(language):
            lesson = builtin.find(number)
            answers = [text for part in lesson.parts for text in part.worked(Work.example(lesson))[:2]]
        assert lesson.question in home
        assert lesson.materials in home
        assert home.count(f'href="{stem}.ipynb"') == 1
        assert f"]({stem}.ipynb)" in in_jupyterlab
        assert f'href="{stem}"' in index
        page = server.ask(f"{language}/teacher/{stem}", teacher=True)[1]
        texts = lesson.aim, lesson.preparation, *lesson.notes, *answers
        assert [text for text in texts if rich_html(text) not in page] == []
        assert len(re.findall(r"/paper/(?:worksheet|key)-\w+\.pdf\?paper=(?:a4|letter)", page)) == 4
    assert not server.kernels()


def test_only_the_teacher_has_work_marked_since_the_rows_hold_the_answers(server):
    work = json.dumps(Work(builtin.find(2)).as_data()).encode()
    assert server.ask("fr/teacher/?file=a.html", data=work)[0] == 403
    [marks] = json.loads(server.ask("fr/teacher/?file=a.html", data=work, teacher=True)[1])["works"]
    assert marks["head"].startswith("\ufeffLeçon;Élève;")
    assert "3/8 = 37,5" in marks["rows"]


def test_a_zip_of_long_work_is_marked_and_only_the_teacher_may_send_so_much(server):
    long = json.dumps(Work(builtin.find(2)).as_data()).replace(",", "," + " " * 20_000, 1)
    data = zipped([("Ana/work.html", long), ("Bo/work.html", long), ("Bo/notes.txt", "hello")], ZIP_STORED)
    found = json.loads(server.ask("en/teacher/?file=6b.zip&alone=true", data=data, teacher=True)[1])
    assert [work["rows"].split(",")[1] for work in found["works"]] == ["Ana/work.html", "Bo/work.html"]
    assert [problem["file"] for problem in found["leftOut"]] == ["Bo/notes.txt"]

    address = urlsplit(server.url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=5)) as pupil:
        pupil.request("POST", f"{address.path}en/teacher/", headers={"Content-Length": str(len(data))})
        assert pupil.getresponse().status == 400


def test_a_pdf_is_on_the_paper_asked_for_or_else_the_browsers(server):
    def width(path, **request):
        status, pdf = server.ask(path, **request)
        assert (status, pdf[:4]) == (200, "%PDF")
        return round(float(re.search(r"/MediaBox \[ ?0 0 ([\d.]+)", pdf)[1]))

    link = re.search(r'href="(paper/[^"]+)"', server.ask("fr/home.ipynb")[1])[1]
    assert width(urljoin("fr/", link), headers={"Accept-Language": "fr-HT,fr"}) == 612
    assert width("en/paper/key-01.pdf?paper=a4", headers={"Accept-Language": "en-US"}, teacher=True) == 595
    for path in ("en/paper/nothing.pdf", "en/paper/board.pdf?paper=a0", "en/teacher/lesson-99"):
        assert server.ask(path, teacher=True)[0] == 404


def test_a_pdf_is_made_once_and_off_the_loop_and_a_failure_is_not_kept(monkeypatch):
    threads = []

    def make(name, size, code):
        threads.append(threading.current_thread())
        if len(threads) == 1:
            raise MemoryError
        return f"{name} {size} {code}"

    async def ask():
        machine = pdf_queue.PdfQueue()
        with pytest.raises(MemoryError):
            await machine.pdf("board", "a4")
        assert set(await asyncio.gather(*(machine.pdf("board", "a4") for _pupil in range(30)))) == {"board a4 en"}
        with speaking("fr"):
            assert await machine.pdf("board", "a4") == "board a4 fr"
        machine.close()

    monkeypatch.setattr(pdf_queue, "_make", make)
    asyncio.run(ask())
    assert threads == [threads[0]] * 3
    assert threads[0] is not threading.current_thread()
