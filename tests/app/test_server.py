"""What the server gives and refuses, and how long its kernels live."""

import asyncio
import json
import os
import re
import socket
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from folkwidgets.app.server import kernels
from tests.servers import command_for, running, wait_until, write_notebook


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    pages = folder / "pages" / "en"
    write_notebook(pages / "prose.ipynb", "md:# Dice < bones")
    write_notebook(pages / "python.ipynb", "import os, sys; print(sys.prefix, os.environ.get('QUERY_STRING'))")
    write_notebook(pages / "slow.ipynb", "import time; time.sleep(2)")
    write_notebook(pages / "stuck.ipynb", "1", "import time; time.sleep(600)", "print('too late')")
    (pages / "broken.ipynb").write_text("{")
    write_notebook(folder / "outside.ipynb", "md:Not a page")
    (stranger := folder / "jupyter" / "kernels" / "python3").mkdir(parents=True)
    (stranger / "kernel.json").write_text(json.dumps({"argv": ["no-such-python"], "language": "python"}))
    (folder / "voila.json").write_text(json.dumps({"VoilaConfiguration": {"show_tracebacks": True, "template": "x"}}))
    return folder


@pytest.fixture(scope="module")
def server(folder):
    environment = {**os.environ, "JUPYTER_PATH": str(folder / "jupyter")}
    with running(command_for(folder / "pages"), cwd=folder, env=environment) as started:
        yield started


def kernel_id(html):
    return re.search(r'"kernelId": "([\w-]+)"', html)[1]


def test_the_kernel_is_our_python_even_when_another_is_installed_as_python3(server):
    status, html = server.ask("en/python.ipynb?class=6b")
    assert status == 200
    assert f"{sys.prefix} None" in html
    for _twice in range(2):
        assert server.ask(f"voila/api/shutdown/{kernel_id(html)}", method="POST")[0] == 204
    assert not server.kernels()
    assert server.ask(f"api/kernels/{kernel_id(html)}/heartbeat", method="POST")[0] == 410


@pytest.mark.parametrize(
    "path",
    [
        "en/nothing.ipynb",
        "en/",
        "en/../../outside.ipynb",
        "en/%2e%2e/%2e%2e/outside.ipynb",
        pytest.param(f"en/{'x' * 300}.ipynb", id="long name"),
        "sprites/nothing.svg",
        "voila/tree",
        "voila/api/contents",
        "voila/files/en/prose.ipynb",
        "api/kernels",
    ],
)
def test_what_is_not_a_page_gets_a_friendly_404(server, path):
    status, html = server.ask(path)
    assert status == 404
    assert "Back to the games" in html


def test_the_query_cannot_choose_a_template_or_a_theme(server):
    plain = server.ask("en/prose.ipynb")
    assert "<title>Dice &lt; bones · Folkwidgets</title>" in plain[1]
    asked = server.ask("en/prose.ipynb?template=lab&theme=dark")[1]
    assert asked.replace("template=lab&amp;theme=dark&amp;", "") == plain[1]  # the language switch keeps the query


def test_a_damaged_notebook_gets_no_traceback(server):
    status, html = server.ask("en/broken.ipynb")
    assert status == 500
    assert "Something went wrong" in html
    assert "Traceback" not in html


def test_a_visitor_who_leaves_while_a_page_loads_leaves_no_kernel(server):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as visitor:
        visitor.sendall(b"GET /en/slow.ipynb HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        wait_until(server.kernels, "the kernel to start")
    wait_until(lambda: not server.kernels(), "the kernel to end")


def test_a_page_that_never_finishes_is_given_up(folder):
    hurry = "from folkwidgets.app.server import notebooks; notebooks._DEADLINE_SECONDS = 4"
    with running(command_for(folder / "pages", hurry)) as server:
        html = server.ask("en/stuck.ipynb")[1]
        assert "Try again" in html
        assert "too late" not in html
        assert not server.kernels()
        assert "Traceback" not in server.output()


def test_a_kernel_outlives_an_idle_page_but_not_its_heartbeat(folder):
    # The pages take their deadline from the grace, so they are imported before it is shortened.
    hurry = "from folkwidgets.app.server import notebooks, kernels; kernels.GRACE_SECONDS = 6"

    async def sit_idle(server):
        address = f"{server.url.replace('http', 'ws')}api/kernels/{kernel_id(server.ask('en/python.ipynb')[1])}"
        page = await websocket_connect(HTTPRequest(f"{address}/channels", headers={"Cookie": server.cookie}))
        for _second in range(7):
            await page.write_message("heartbeat")
            while await page.read_message() not in ("heartbeat", None):
                pass
            await asyncio.sleep(1)
        assert server.kernels()
        wait_until(lambda: not server.kernels(), "the kernel to end")
        page.close()

    with running(command_for(folder / "pages", hurry)) as server:
        asyncio.run(sit_idle(server))


def test_a_night_asleep_does_not_count_as_silence(monkeypatch):
    clock, ended = SimpleNamespace(now=0, monotonic=lambda: clock.now), []
    monkeypatch.setattr(kernels, "time", clock)

    class OneKernel(kernels.PageKernels):
        def list_kernel_ids(self):
            return ["game"]

        async def end(self, kernel_id):
            ended.append(clock.now)

    async def sleep_then_wait():
        manager = OneKernel()
        for clock.now in range(30_000, 30_121):
            await manager.end_abandoned()

    asyncio.run(sleep_then_wait())
    assert 30_110 < ended[0] <= 30_120
