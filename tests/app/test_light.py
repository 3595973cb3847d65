"""Which pages do without Voila's front end, and how their files and moves travel."""

import asyncio
import gzip
import http.client
import json
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from folkwidgets.app.server import hashed_assets
from folkwidgets.app.server.light import light_page
from folkwidgets.app.server.messages import BINARY_PROTOCOL
from tests.app.test_safety import kernel_id, leave, packed, request
from tests.servers import COMMAND, running

CANVAS = {"_esm": "script", "_css": "", "_scene": "{}", "_sprites": {}, "_memory": {}, "layout": "IPY_MODEL_plain"}
STATES = {
    "plain": {"_model_name": "LayoutModel", "width": None},
    "narrow": {"_model_name": "LayoutModel", "width": "9em"},
    "ours": CANVAS,
    "narrowed": CANVAS | {"layout": "IPY_MODEL_narrow"},
    "classed": CANVAS | {"_dom_classes": ["mine"]},
    "theirs": {"_esm": "script", "layout": "IPY_MODEL_plain"},
}


def code(**output):
    return {"cell_type": "code", "outputs": [output]}


def widget(model):
    return code(data={"application/vnd.jupyter.widget-view+json": {"model_id": model}})


def prose(text):
    return {"cell_type": "markdown", "source": text}


@pytest.fixture(scope="module")
def server(temporary_data_folder):
    with running(COMMAND) as started:
        yield started


def fetch(server, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=30)) as connection:
        connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        answer = connection.getresponse()
        return answer, answer.read()


def test_canvases_prose_text_and_pictures_need_no_front_end():
    stills = [code(text="printed"), code(data={"text/plain": "42"}), code(data={"image/png": "", "text/plain": ""})]
    light = light_page([prose("# Hello"), widget("ours"), *stills], STATES, "/6b/")
    assert [each["id"] for each in light.canvases] == ["ours"]
    assert light.sprites.startswith("/6b/kept/")


@pytest.mark.parametrize(
    "cell",
    [
        *map(widget, ["narrowed", "classed", "theirs", "unknown"]),
        *map(prose, ["$x$", r"\\(x\\)", r"\begin{align}"]),
        code(data={"text/html": "", "text/plain": ""}),
    ],
)
def test_anything_else_keeps_voilas(cell):
    assert light_page([widget("ours"), cell], STATES, "/") is None


def test_the_text_longest_unused_gives_way():
    used, unused = hashed_assets.keep("used", ".js"), hashed_assets.keep("unused", ".js")
    for number in range(hashed_assets.MOST_KEPT):
        hashed_assets.keep(str(number), ".js")
        assert hashed_assets.keep("used", ".js") is used
    assert hashed_assets.keep("unused", ".js") is not unused


@pytest.mark.parametrize("name", ["en/nyout", "fr/lesson-01"])
def test_a_first_visit_is_small_and_its_files_are_kept_for_good(server, name):
    device = server.device()
    page = device.ask(f"{name}.ipynb")
    leave(device, page)
    assert "voila.js" not in page.text
    assert "image/png" not in page.text, "the notebook's pictures are for readers with no kernel"
    assert '"fullMathjaxUrl": null' in page.text, "any other page would ask the internet for it"
    assert '"mathjaxConfig": null' in page.text
    carried = 0
    for path in set(re.findall(r'(?:href|src)="(/(?:static|kept)/[^"]+)"', page.text)):
        answer, body = fetch(server, path, Accept_Encoding="gzip")
        assert "immutable" in answer.headers["Cache-Control"]
        assert gzip.decompress(body) == fetch(server, path)[1]
        carried += len(body)
    assert 20_000 < carried < 100_000


def test_a_file_with_no_version_in_its_address_is_asked_for_again(server):
    answer, body = fetch(server, "/voila/static/voila.js")
    assert answer.headers["Cache-Control"] == "no-cache"
    assert fetch(server, "/voila/static/voila.js", If_None_Match=answer.headers["Etag"])[0].status == 304
    answer, same = fetch(server, "/voila/static/v0.5.0/voila.js")
    assert same == body
    assert "immutable" in answer.headers["Cache-Control"]
    assert fetch(server, "/kept/0123.js")[0].status == 404


def first_canvas(server, device, page, content):
    """The request for a page's socket, and a message with this content for its first canvas."""
    canvas = json.loads(re.search(r'id="page-canvases"[^>]*>(.*?)</script>', page.text)[1])["canvases"][0]
    address = f"{server.url.replace('http', 'ws')}api/kernels/{kernel_id(page)}/channels?session_id=test"
    message = request("comm_msg", comm_id=canvas["id"], data={"method": "custom", "content": content})
    return HTTPRequest(address, headers=device.headers), message


def test_a_whole_scene_and_its_envelopes_cross_the_wire_in_under_4_kb(server):
    device = server.device()
    page = device.ask("en/nyout.ipynb")
    asked, message = first_canvas(server, device, page, {"action": "resend"})

    async def talk():
        with closing(await websocket_connect(asked, subprotocols=[BINARY_PROTOCOL], compression_options={})) as line:
            await line.write_message(packed(message), binary=True)
            while b'"scene"' not in deserialize_msg_from_ws_v1(await line.read_message())[1][3]:
                pass
            return line.protocol._wire_bytes_in + line.protocol._wire_bytes_out, line.protocol._message_bytes_in

    on_the_wire, unpacked = asyncio.run(asyncio.wait_for(talk(), 30))
    leave(device, page)
    assert on_the_wire < 4000 < unpacked


MAC, IPAD = "Macintosh; Intel Mac OS X 10_15_7", "iPad; CPU OS 16_7 like Mac OS X"
WEBKIT, BLINK = "AppleWebKit/605.1.15 (KHTML, like Gecko)", "AppleWebKit/537.36 (KHTML, like Gecko)"
COMPRESSED = {
    f"({MAC}) {WEBKIT} Version/17.4 Safari/605.1.15": False,  # An iPad says this too.
    f"({MAC}) {WEBKIT}": False,  # An app's web view.
    f"({IPAD}) {WEBKIT} CriOS/120.0.6099.119 Mobile/15E148 Safari/604.1": False,
    f"({IPAD}) {WEBKIT} FxiOS/121.0 Mobile/15E148 Safari/605.1.15": False,
    f"({MAC}) {BLINK} Chrome/120.0.0.0 Safari/537.36": True,
    f"(Windows NT 10.0; Win64; x64) {BLINK} Chrome/120.0.0.0 Safari/537.36 Edg/120.0.0.0": True,
    "(Macintosh; Intel Mac OS X 10.15; rv:121.0) Gecko/20100101 Firefox/121.0": True,
}


def test_webkit_is_answered_without_the_compression_that_it_offers(server):
    device = server.device()
    page = device.ask("en/nyout.ipynb")

    async def is_compressed(agent):
        asked, _message = first_canvas(server, device, page, {})
        asked.headers = {**asked.headers, "User-Agent": f"Mozilla/5.0 {agent}"}
        line = await websocket_connect(asked, subprotocols=[BINARY_PROTOCOL], compression_options={})
        await line.write_message("heartbeat")
        while await line.read_message() != "heartbeat":
            pass
        line.close()
        while await line.read_message() is not None:
            pass
        return "permessage-deflate" in line.headers.get("Sec-WebSocket-Extensions", "")

    answers = {agent: asyncio.run(asyncio.wait_for(is_compressed(agent), 30)) for agent in COMPRESSED}
    leave(device, page)
    assert answers == COMPRESSED


def test_a_file_comes_over_jupyters_older_protocol_too(server):
    device = server.device()
    page = device.ask("en/lesson-01.ipynb")
    asked, message = first_canvas(server, device, page, {"action": "hand in", "move": 0})

    async def talk():
        with closing(await websocket_connect(asked)) as line:
            await line.write_message(json.dumps(message))
            while isinstance(answer := await line.read_message(), str):
                pass
            return answer

    assert b"</html>" in asyncio.run(asyncio.wait_for(talk(), 30))
    leave(device, page)
