"""Many connections at once, with Windows' limit on `select()`; and a port that two servers could share."""

import asyncio
import http.client
import re
import selectors
import socket
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPRequest
from tornado.web import Application, RequestHandler
from tornado.websocket import WebSocketHandler, websocket_connect

from folkwidgets.app.commands import Refusal, serve
from folkwidgets.app.server import capacity, connections, listening
from folkwidgets.app.server.event_loop import BatchedSelector
from tests import windows_select
from tests.servers import command_for, running, write_notebook

GIGABYTE = 2**30


def ask(connection, path="/static/icon.svg"):
    connection.request("GET", path)
    with connection.getresponse() as response:
        response.read()
        return response.status


def class_is_served(folder, devices, pages):
    """Each device keeps six connections open, and the first few have a page with its kernel and websocket."""
    capacity.raise_file_limit()
    write_notebook(folder / "en" / "sum.ipynb", "1 + 1")
    command = [*command_for(folder, windows_select.PRELUDE), "--kernels", "60"]
    with running(command) as server, ExitStack() as stack:
        host = urlsplit(server.url).netloc
        kept = [stack.enter_context(closing(http.client.HTTPConnection(host, timeout=30))) for _ in range(6 * devices)]

        async def lesson():
            lines = []
            for device in (server.device() for _ in range(pages)):
                kernel = re.search(r'"kernelId": "([\w-]+)"', device.ask("en/sum.ipynb").text)[1]
                asked = HTTPRequest(f"ws://{host}/api/kernels/{kernel}/channels", headers=device.headers)
                lines.append(await websocket_connect(asked))
                await beat(lines[-1])
            for _round in range(2):
                assert {ask(each) for each in kept} == {200}
            for line in lines:
                await beat(line)
            assert len(server.kernels()) == pages
            for line in lines:
                line.close()

        async def beat(line):
            await line.write_message("heartbeat")
            while (heard := await line.read_message()) != "heartbeat":
                assert heard is not None

        asyncio.run(lesson())
        assert "Traceback" not in server.output()


def test_the_server_holds_more_sockets_than_select_takes(tmp_path):
    class_is_served(tmp_path, devices=90, pages=1)


def test_every_batch_is_watched_as_sockets_come_and_go(monkeypatch):
    capacity.raise_file_limit()
    windows_select.imitate(monkeypatch.setattr)
    with ExitStack() as stack, BatchedSelector() as selector:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(2 * windows_select.MOST + 1)]
        for n, (ours, _theirs) in enumerate(pairs):
            selector.register(ours, selectors.EVENT_READ, n)

        def ready(timeout=5):
            return {key.data: events for key, events in selector.select(timeout)}

        assert ready(0) == ready(0.02) == {}
        for n in (0, 700, 1024):
            pairs[n][1].send(b"!")
            assert ready() == {n: selectors.EVENT_READ}
            pairs[n][0].recv(1)
        for ours, _theirs in pairs[:-1]:
            selector.unregister(ours)
        selector.modify(pairs[-1][0], selectors.EVENT_WRITE, "first")
        selector.modify(pairs[-1][0], selectors.EVENT_WRITE, "second")
        assert ready(None) == {"second": selectors.EVENT_WRITE}


def test_windows_has_places_and_connections_for_sixty_devices(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert capacity.most_kernels(8 * GIGABYTE, None) >= 60
    assert capacity.most_connections(60, None) > 62 * 7
    assert capacity.most_connections(capacity.most_kernels(8 * GIGABYTE, 1024), 1024) < 1024 / 4


class Hello(RequestHandler):
    def get(self):
        self.write("hello")


class Echo(WebSocketHandler):
    def on_message(self, message):
        self.write_message(message)


def test_when_full_an_idle_connection_gives_way_and_otherwise_the_newcomer_is_asked_to_wait(monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0)

    async def crowd(stack):
        application = Application([("/", Hello), ("/echo", Echo)], base_url="/", language=None)
        server = connections.BoundedServer(application, 2)
        listener = listening.listen("127.0.0.1", 0)
        listener.setblocking(False)
        server.add_socket(listener)
        stack.callback(server.stop)
        address = listener.getsockname()

        async def visit(language="en"):
            reader, writer = await asyncio.open_connection(*address)
            stack.callback(writer.close)
            writer.write(f"GET / HTTP/1.1\r\nHost: localhost\r\nAccept-Language: {language}\r\n\r\n".encode())
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            return head + (await reader.readexactly(int(re.search(r"Length: (\d+)", head)[1]))).decode(), reader

        _answer, idle = await visit()
        lines = [await websocket_connect(f"ws://127.0.0.1:{address[1]}/echo") for _ in range(2)]
        assert await idle.read() == b""
        for _each in range(capacity.TO_REFUSE + 2):
            answer, _reader = await visit("fr")
            assert re.search(r"(?s)503.+Refresh: [4-8].+Trop d’appareils", answer)
        for line in lines:
            await line.write_message("still here")
            assert await line.read_message() == "still here"
            line.close()
            await line.read_message()
        assert (await visit())[0].endswith("hello")
        await server.close_all_connections()

    async def run():
        with ExitStack() as stack:
            await asyncio.wait_for(crowd(stack), 20)

    asyncio.run(run())


@pytest.fixture
def shared_ports(monkeypatch):
    """On Linux, a second loopback address stands for 0.0.0.0, and shares ports as that does on Windows and macOS."""
    if sys.platform == "linux":
        bind = socket.socket.bind
        monkeypatch.setattr(
            socket.socket, "bind", lambda it, to: bind(it, (to[0].replace("0.0.0.0", "127.0.0.2"), to[1]))
        )
        monkeypatch.setattr(listening, "_PORTS_ARE_SHARED", True)


@pytest.mark.usefixtures("shared_ports")
@pytest.mark.parametrize("first", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("second", ["127.0.0.1", "0.0.0.0"])
def test_a_second_start_is_refused_with_or_without_lan_until_the_first_has_stopped(first, second):
    with serve._listen(first, 0) as listener:
        port = listener.getsockname()[1]
        with pytest.raises(Refusal, match=f"Port {port} is busy"):
            serve._listen(second, port)
    with serve._listen(second, port) as listener:
        assert listener.getsockname()[1] == port
