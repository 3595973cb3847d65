"""What one page can make the server and its kernel spend, under a cap on memory."""

import asyncio
import contextlib
import json
import os
import uuid

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.httpclient import HTTPRequest
from tornado.websocket import WebSocketClosedError, websocket_connect

from folkwidgets.app.server.backlog import MOST_UNREAD_BYTES, MOST_WAITING, Overflow, Requests, Unread
from folkwidgets.app.server.figure_limits import FigureSizes
from folkwidgets.app.server.messages import BINARY_PROTOCOL
from tests.app.test_safety import kernel_id, leave, packed, request
from tests.capped import MEGABYTE, THRIFTY, cap, needs_a_cap, peak, peak_from_now
from tests.servers import command_for, running, wait_until, write_notebook

FIGURE = """
%matplotlib widget
import matplotlib.pyplot as plt
from folkwidgets.drawing import bind
from folkwidgets.rules import nyout
live = bind(plt.figure(figsize=(6.4, 4.8)).add_axes((0, 0, 1, 1)), nyout.start(), seed=1)
plt.show()
"""
WIDGET = """
import asyncio, ipywidgets, os, pathlib, time
async def talk(done):
    await asyncio.sleep(0.3)
    for _ in range(150):
        widget.send({}, [bytes(2**20)])
        await asyncio.sleep(0.005)
    pathlib.Path(done).touch()
def heard(widget, content, buffers):
    if "talk" in content:
        widget.talking = asyncio.ensure_future(talk(content["talk"]))
    time.sleep(content.get("sleep", 0))
    widget.send(content)
widget = ipywidgets.Text(os.urandom(200_000).hex())
widget.on_msg(heard)
widget
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pages = tmp_path_factory.mktemp("pages")
    write_notebook(pages / "en" / "home.ipynb", "md:# Home")
    write_notebook(pages / "en" / "figure.ipynb", FIGURE)
    write_notebook(pages / "en" / "widget.ipynb", WIDGET)
    with running([*command_for(pages, cap(1500)), "--kernels", "2"], env={**os.environ, **THRIFTY}) as started:
        yield started


class Page:
    """Reads its socket only when told to."""

    async def open(self, server, device, answer):
        address = f"{server.url.replace('http', 'ws')}api/kernels/{kernel_id(answer)}/channels?session_id=test"
        asked = HTTPRequest(address, headers=device.headers)
        self.socket = await websocket_connect(asked, subprotocols=[BINARY_PROTOCOL], max_message_size=50 * MEGABYTE)
        self.control = await self.open_control()

    async def open_control(self):
        control = uuid.uuid4().hex
        opening = request("comm_open", comm_id=control, target_name="jupyter.widget.control", data={})
        await self.send({**opening, "metadata": {"version": "1.0.0"}})
        return control

    async def send(self, message):
        await self.socket.write_message(packed(message), binary=True)

    async def ask_for_state(self):
        await self.send(request("comm_msg", comm_id=self.control, data={"method": "request_states"}))

    async def tell(self, widget, **content):
        await self.send(request("comm_msg", comm_id=widget, data={"method": "custom", "content": content}))

    async def read(self, key):
        """The next message with this in its content or its data."""
        while True:
            content = json.loads(deserialize_msg_from_ws_v1(await self.socket.read_message())[1][3])
            if key in (found := {**content, **content.get("data", {})}):
                return found[key]

    async def widget(self, model):
        await self.ask_for_state()
        return next((key, each["state"]) for key, each in (await self.read("states")).items() if model in each.values())

    async def closed(self):
        while await self.socket.read_message() is not None:
            pass


def visit(server, name, act):
    """How many megabytes the server's peak and the kernel's rose by."""
    device, said = server.device(), server.output()
    answer = device.ask(f"en/{name}.ipynb")
    [kernel] = server.kernels()
    before = peak_from_now(server.process.pid), peak_from_now(kernel.pid)

    async def visiting():
        page = Page()
        await page.open(server, device, answer)
        try:
            await act(page)
        finally:
            page.socket.close()

    try:
        asyncio.run(asyncio.wait_for(visiting(), 40))
        rises = peak(server.process.pid) - before[0], peak(kernel.pid) - before[1]
    finally:
        leave(device, answer)
    assert server.output().strip() == said.strip()
    return rises


@needs_a_cap
def test_a_figure_takes_a_sensible_size_and_no_other(server):
    async def act(page):
        canvas, _state = await page.widget("MPLCanvasModel")
        toolbar, _state = await page.widget("ToolbarModel")
        await page.tell(canvas, type="initialized")
        await page.tell(canvas, type="set_device_pixel_ratio", device_pixel_ratio=2)
        await page.tell(canvas, type="resize", width=900, height=700)
        for widget in (canvas, toolbar):
            for event in (
                {"type": "resize", "width": 8000, "height": 8000},
                {"type": "resize", "width": "8000", "height": "8000"},
                {"type": "resize", "width": 2800, "height": 2800},
                {"type": "set_dpi_ratio", "dpi_ratio": 12},
                {"type": "set_device_pixel_ratio", "device_pixel_ratio": 5},
            ):
                await page.tell(widget, **event)
        await page.tell(canvas, type="draw")
        assert (await page.widget("MPLCanvasModel"))[1]["_size"] == [900, 700]

    assert visit(server, "figure", act)[1] < 120


@needs_a_cap
def test_a_page_that_asks_and_never_reads_is_closed(server):
    async def act(page):
        with contextlib.suppress(WebSocketClosedError):
            for _ in range(400):
                await page.ask_for_state()
                await asyncio.sleep(0.003)
        await page.closed()

    assert max(visit(server, "widget", act)) < 40


@needs_a_cap
def test_nothing_is_kept_for_a_socket_that_has_closed(server, tmp_path):
    async def act(page):
        widget, _state = await page.widget("TextModel")
        await page.tell(widget, talk=str(tmp_path / "done"))
        await page.read("content")
        page.socket.close()
        await asyncio.to_thread(wait_until, (tmp_path / "done").exists, "the kernel to finish")

    assert visit(server, "widget", act)[0] < 60


@needs_a_cap
def test_a_busy_kernel_gets_every_tap_in_order_but_no_endless_queue(server):
    async def act(page):
        widget, _state = await page.widget("TextModel")
        await page.tell(widget, sleep=0.3, tap=0)
        for tap in range(1, 100):
            await page.tell(widget, tap=tap)
        assert [(await page.read("content"))["tap"] for _ in range(100)] == list(range(100))
        await page.tell(widget, sleep=60)
        await page.socket.write_message("heartbeat")
        while await page.socket.read_message() != "heartbeat":
            pass
        with contextlib.suppress(WebSocketClosedError):
            for _ in range(MOST_WAITING + 1):
                await page.tell(widget, padding="." * 4000)
        await page.closed()
        assert page.socket.close_code == 1008

    assert max(visit(server, "widget", act)) < 40


@needs_a_cap
def test_a_kernel_keeps_only_small_values_and_so_many_control_channels(server):
    async def act(page):
        widget, _state = await page.widget("TextModel")
        for value in ("typed", "." * MEGABYTE):
            await page.send(request("comm_msg", comm_id=widget, data={"method": "update", "state": {"value": value}}))
        assert (await page.widget("TextModel"))[1]["value"] == "typed"
        for _ in range(200):
            await page.open_control()
        await page.send(request("comm_info_request", target_name="jupyter.widget.control"))
        assert 10 < len(await page.read("comms")) < 60

    visit(server, "widget", act)


def event(**content):
    return {"comm_id": "figure", "data": {"method": "custom", "content": content}}


@pytest.mark.parametrize("value", [-8000, 0, 1e9, float("nan"), float("inf"), "3", None, [3]])
def test_a_size_must_be_a_number_in_range(value):
    assert not FigureSizes().allow(event(type="resize", width=value, height=100))
    assert not FigureSizes().allow(event(type="resize", height=value))
    assert not FigureSizes().allow(event(type="set_dpi_ratio", dpi_ratio=value))
    assert not FigureSizes().allow(event(type="set_device_pixel_ratio", device_pixel_ratio=value))


@pytest.mark.parametrize("ratio", [0.25, 1, 2.625, 3, 5])
def test_real_screens_and_other_messages_pass(ratio):
    sizes = FigureSizes()
    assert sizes.allow(event(type="set_device_pixel_ratio", device_pixel_ratio=ratio))
    assert sizes.allow(event(type="resize", width=640, height=480))
    assert all(map(sizes.allow, [{}, {"data": 3}, event(type=[]), event(type="draw"), event(width=9000)]))


def test_requests_are_counted_by_bytes_too_and_a_repeated_id_opens_no_place():
    requests, sent = Requests(), []
    for name in "aabcdefghij":
        requests.add(name, MEGABYTE, lambda name=name: not sent.append(name))
    for name in "aaj":
        requests.answered(name)
    assert "".join(sent) == "abcdefghi"
    with pytest.raises(Overflow):
        requests.add("large", 22 * MEGABYTE, sent.clear)


def test_one_download_of_any_size_passes_and_a_reader_is_never_closed():
    unread = Unread()
    for _ in range(100):
        for change in (unread.add, unread.left):
            change(10 * MOST_UNREAD_BYTES)
            change(MEGABYTE)
    unread.add(MOST_UNREAD_BYTES)
    with pytest.raises(Overflow):
        unread.add(MOST_UNREAD_BYTES)
