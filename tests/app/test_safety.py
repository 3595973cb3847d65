"""What a running server refuses, and how many kernels it lets live."""

import asyncio
import contextlib
import json
import re
import socket
import struct
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import websocket_connect

from folkwidgets.app.server.access import Access
from folkwidgets.app.server.heartbeat import MOST_SOCKETS
from folkwidgets.app.server.messages import BINARY_PROTOCOL, admitted
from tests.conftest import share
from tests.servers import LAN, command_for, running, wait_until, write_notebook

POSIX = sys.platform != "win32"
FEW_FILES = "import resource as r; r.setrlimit(r.RLIMIT_NOFILE, (256, r.getrlimit(r.RLIMIT_NOFILE)[1]))"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    pages = tmp_path_factory.mktemp("pages")
    write_notebook(pages / "en" / "home.ipynb", "md:# Home")
    write_notebook(pages / "en" / "sum.ipynb", "1 + 1")
    write_notebook(pages / "en" / "slider.ipynb", "import ipywidgets; ipywidgets.IntSlider()")
    write_notebook(pages / "en" / "class.ipynb", "1 + 1", teacher=True)
    return pages


@pytest.fixture(scope="module")
def server(pages, tmp_path_factory, made_once):
    data = share(made_once, tmp_path_factory.mktemp("data"))
    command = command_for(pages, f"{LAN}; {FEW_FILES}" if POSIX else LAN)
    with running([*command, "--lan", "--kernels", "1", "--data", str(data)]) as started:
        yield started


def kernel_id(answer):
    return re.search(r'"kernelId": "([\w-]+)"', answer.text)[1]


def leave(device, answer):
    device.ask(f"voila/api/shutdown/{kernel_id(answer)}", {})


def request(kind, channel="shell", **content):
    header = {"msg_type": kind, "msg_id": uuid.uuid4().hex, "session": "test", "version": "5.3"}
    parts = {"header": header, "parent_header": {}, "metadata": {"version": "2.1.0"}, "content": content}
    return {**parts, "channel": channel}


def packed(message):
    return serialize_msg_to_ws_v1(message, message["channel"], lambda part: json.dumps(part).encode())


def test_lan_prints_its_address_and_sends_pupils_to_the_join_page(server):
    assert "on 0.0.0.0" in server.output()
    assert f"http://192.0.2.7:{urlsplit(server.url).port}/join" in server.output()
    assert server.device().ask().path == "/join"
    home = server.device(teacher=True).ask()
    assert home.path == "/en/home.ipynb"
    assert 'href="../join"' in home.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells another process's limits")
def test_the_limit_on_open_files_is_raised_from_256(server):
    soft, hard = psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 65_536) > 256


def test_other_names_other_origins_and_big_requests_are_refused(server):
    device = server.device(teacher=True)
    for path in ("", "static/frame.css", "voila/static/voila.js", "en/sum.ipynb"):
        assert device.ask(path, Host="other.example").status == 403
    for origin in ("http://other.example", "null", "http://[", "http://127.0.0.1:1"):
        assert device.ask("en/teacher/key", {}, Origin=origin).status == 403
    assert device.ask(f"join?code={'a' * 3000}").status == 414
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=5) as visitor:
        visitor.sendall(b"POST /join/AAAAA HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 20000\r\n\r\n")
        assert visitor.recv(12) == b"HTTP/1.1 400"
    assert device.ask("join").headers["Content-Security-Policy"] == "frame-ancestors 'self'"
    assert not server.kernels()


@pytest.mark.parametrize("route", ["static", "voila/static", "voila/labextensions"])
def test_static_routes_list_nothing_and_keep_to_their_folders(server, route):
    for path in ("", "%2e%2e/access.py", "%2e%2e/kernels/python3/kernel.json", "%2e%2e/index.html.j2"):
        assert server.device().ask(f"{route}/{path}").status in (403, 404)


@pytest.mark.parametrize(
    "message",
    [
        *(b"", b"\xff" * 16, struct.pack("<Q", 2**62), struct.pack("<7Q", 6, 9, 8, 7, 6, 5, 4)),
        *("", "[]", "null", '{"header": 1}', pytest.param("[" * 100_000, id="deep")),
    ],
)
def test_a_malformed_message_goes_no_further(message):
    assert not admitted(message, BINARY_PROTOCOL)
    assert not admitted(message, None)


def test_only_messages_for_the_pages_own_widgets_pass_in_either_protocol():
    ours = [request("comm_msg"), request("comm_open", target_name="jupyter.widget.control")]
    others = [request(kind) for kind in ("execute_request", "complete_request", "inspect_request", "debug_request")]
    others += [request("comm_open", target_name="jupyter.widget"), request("comm_msg", "stdin")]
    assert [each for each in ours + others if admitted(packed(each), BINARY_PROTOCOL)] == ours
    assert [each for each in ours + others if admitted(json.dumps(each), None)] == ours


def test_a_kernel_answers_only_its_own_device_and_neither_runs_its_code_nor_builds_its_widgets(server, tmp_path):
    owner, stranger = server.device(), server.device(teacher=True)
    page = owner.ask("en/slider.ipynb")
    route = f"api/kernels/{kernel_id(page)}"
    leave(stranger, page)
    assert [each.ask(route).status for each in (owner, stranger)] == [200, 404]
    assert [each.ask(f"{route}/heartbeat", {}).status for each in (owner, stranger)] == [204, 410]

    def connect(device, **headers):
        address = f"{server.url.replace('http', 'ws')}{route}/channels?session_id={uuid.uuid4()}"
        asked = HTTPRequest(address, headers={**device.headers, **headers})
        return websocket_connect(asked, subprotocols=[BINARY_PROTOCOL])

    async def talk():
        for device, headers, status in ((stranger, {}, "404"), (owner, {"Origin": "http://other.example"}, "403")):
            with pytest.raises(HTTPClientError, match=status):
                await connect(device, **headers)
        line, *spare = [await connect(owner) for _each in range(MOST_SOCKETS)]
        with pytest.raises(HTTPClientError, match="429"):
            await connect(owner)
        refused = [
            request("execute_request", code=f"open({str(tmp_path / 'ran')!r}, 'w')", silent=False),
            request("comm_open", comm_id="mine", target_name="jupyter.widget", data={}),
        ]
        for message in (*refused, request("comm_info_request")):
            await line.write_message(packed(message), binary=True)
        answered = set()
        while "comm_info_request" not in answered:
            _channel, parts = deserialize_msg_from_ws_v1(await line.read_message())
            answered.add(json.loads(parts[1]).get("msg_type"))
        assert not answered & {"execute_request", "comm_open"}
        for _each in range(5):
            await spare[0].write_message(bytes(9 * 2**20), binary=True)
        while await spare[0].read_message() is not None:
            pass
        assert spare[0].close_code == 1008
        for each in (line, *spare):
            each.close()

    asyncio.run(asyncio.wait_for(talk(), 60))
    assert not (tmp_path / "ran").exists()
    leave(owner, page)
    assert not server.kernels()


def test_starting_kernels_count_and_the_teacher_gets_in_when_pupils_cannot(server):
    pupils, teacher = [server.device() for _each in range(6)], server.device(teacher=True)
    with ThreadPoolExecutor(6) as burst:
        answers = list(burst.map(lambda pupil: pupil.ask("en/sum.ipynb"), pupils))
    assert sorted(answer.status for answer in answers) == [200, *[503] * 5]
    (first, _page), (second, full), *_rest = sorted(zip(pupils, answers, strict=True), key=lambda pair: pair[1].status)
    assert "The table is full for now" in full.text
    assert 4 <= int(full.headers["Refresh"]) <= 8

    [before] = server.kernels()
    reloaded = first.ask("en/sum.ipynb")
    assert len(server.kernels()) == 1
    assert not before.is_running()
    own = teacher.ask("en/class.ipynb")
    assert len(server.kernels()) == 2
    leave(first, reloaded)
    leave(second, second.ask("en/sum.ipynb"))
    leave(teacher, own)
    assert not server.kernels()


def test_holding_down_reload_leaves_one_kernel_and_no_complaint(server):
    pupil, said = server.device(), server.output()
    asked = f"GET /en/sum.ipynb HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {pupil.headers['Cookie']}\r\n\r\n".encode()
    for _press in range(30):
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=0.05) as line:
            line.sendall(asked)
            with contextlib.suppress(TimeoutError):
                line.recv(1)
        assert len(server.kernels()) <= 2  # one of which is ending
    page = pupil.ask("en/sum.ipynb")
    wait_until(lambda: len(server.kernels()) == 1, "the others to end")
    leave(pupil, page)
    assert server.output() == said


def test_wrong_keys_slow_their_own_device_and_not_the_teacher(server):
    guesser = server.device()
    assert [guesser.ask("en/teacher/?key=0").status for _try in range(6)] == [*[403] * 5, 429]
    assert server.device(teacher=True).ask("en/teacher/").status == 200


def test_a_new_key_signs_other_browsers_out_and_ends_their_kernels(server):
    teacher, other, old = server.device(teacher=True), server.device(teacher=True), server.key
    assert server.device().ask("en/teacher/key", {}).status == 403
    assert 'href="key"' in teacher.ask("en/teacher/").text
    assert old not in other.ask("en/class.ipynb").text
    assert len(server.kernels()) == 1
    done = teacher.ask("en/teacher/key", {})
    assert not server.kernels()
    assert server.key != old
    assert server.key not in done.text
    assert [each.ask("en/teacher/").status for each in (teacher, other, server.device(teacher=True))] == [200, 403, 200]
    assert other.ask(f"en/teacher/?key={old}").status == 403


@pytest.mark.parametrize("moment", ["starting", "running"])
def test_a_killed_server_leaves_no_kernel(pages, tmp_path, made_once, moment):
    old = Access.kept_in(share(made_once, tmp_path)).link("")
    with running([*command_for(pages), "--data", str(tmp_path), "--new-key"]) as server, ThreadPoolExecutor() as aside:
        assert old != Access.kept_in(tmp_path).link("") == f"?key={server.key}"
        page = aside.submit(server.ask, "en/sum.ipynb")
        if moment == "running":
            page.result()
        [kernel] = wait_until(server.kernels, "the kernel to start")
        server.process.kill()

        def ended():
            with contextlib.suppress(psutil.NoSuchProcess):
                return kernel.status() == psutil.STATUS_ZOMBIE
            return True

        try:
            wait_until(ended, "the kernel to end")
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                kernel.kill()
