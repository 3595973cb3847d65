"""Pages without a browser: each is a device that loads the HTML, fetches the widgets' state and plays."""

import asyncio
import json
import re
import secrets
import struct
from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from tornado.httpclient import AsyncHTTPClient, HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from benchmarks.classroom.contenders import IPYMPL, Contender
from folkwidgets.app.server import devices
from folkwidgets.app.server.messages import BINARY_PROTOCOL
from tests.widgets.screen import TOOLS, Screen, command

FAILURES = (OSError, HTTPClientError, WebSocketError)
"""What can go wrong with a page, a timeout included."""
_BEAT, _BEAT_SECONDS = "heartbeat", 2
_NO_LIMIT = 3600  # The caller has the deadline.


class Client:
    """Jupyter's websocket protocol, as far as widgets need it."""

    def __init__(self, contender: Contender, page: str = "board") -> None:
        self.contender, self.page = contender, page
        self._root, self._session = contender.server.url, secrets.token_hex(16)
        self._headers = {
            "Cookie": f"{devices.COOKIE}={secrets.token_hex(16)}; _xsrf={self._session}",
            "X-XSRFToken": self._session,
        }
        self._kernel = ""
        self._socket: WebSocketClientConnection | None = None
        self._models: dict[str, Any] = {}
        self._heard, self._closed = asyncio.Event(), False
        self._beating: asyncio.TimerHandle | None = None

    def _request(self, url: str, **more: Any) -> HTTPRequest:
        return HTTPRequest(url, headers=self._headers, connect_timeout=_NO_LIMIT, request_timeout=_NO_LIMIT, **more)

    async def open(self) -> None:
        """Returns when the page could be played."""
        http = AsyncHTTPClient(max_clients=1000)
        html = (await http.fetch(self._request(self._root + self.contender.path(self.page)))).body.decode()
        if not (kernel := re.search(r'"kernelId":\s*"([\w-]+)"', html)):
            raise ConnectionError("the page has no kernel")
        self._kernel = kernel[1]
        address = f"ws{self._root[4:]}api/kernels/{self._kernel}/channels?session_id={self._session}"
        self._socket = await websocket_connect(
            self._request(address), on_message_callback=self._receive, subprotocols=[BINARY_PROTOCOL]
        )
        if self.contender.ours:
            self._beat()
        control = secrets.token_hex(16)
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self._send("comm_open", opening, {"version": "1.0.0"})
        self._send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        await self._until(lambda: self._models)
        await self._show()

    async def close(self) -> None:
        if self._beating:
            self._beating.cancel()
        if self._socket:
            self._socket.close()
        if self._kernel:
            goodbye = self._request(f"{self._root}voila/api/shutdown/{self._kernel}", method="POST", body="")
            with suppress(*FAILURES):
                await asyncio.wait_for(AsyncHTTPClient().fetch(goodbye), 20)

    def _beat(self) -> None:
        if self._socket and not self._closed:
            self._socket.write_message(_BEAT)
            self._beating = asyncio.get_running_loop().call_later(_BEAT_SECONDS, self._beat)

    def _send(self, kind: str, content: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
        header = {"msg_id": secrets.token_hex(16), "msg_type": kind, "session": self._session, "version": "5.3"}
        parts = [b"shell", *(json.dumps(part).encode() for part in (header, {}, metadata or {}, content))]
        starts = list(accumulate(map(len, parts), initial=8 * (len(parts) + 2)))
        assert self._socket
        self._socket.write_message(struct.pack(f"<{len(starts) + 1}Q", len(starts), *starts) + b"".join(parts), True)

    def _tell(self, model: str, content: dict[str, Any]) -> None:
        self._send("comm_msg", {"comm_id": model, "data": {"method": "custom", "content": content}})

    def _receive(self, message: str | bytes | None) -> None:
        self._closed |= message is None
        self._heard.set()
        if not isinstance(message, bytes):
            return
        starts = struct.unpack_from(f"<{struct.unpack_from('<Q', message)[0]}Q", message, 8)
        _channel, header, _parent, _metadata, content, *buffers = (message[a:b] for a, b in pairwise(starts))
        if json.loads(header)["msg_type"] != "comm_msg":
            return
        data = json.loads(content)["data"]
        if data["method"] == "update_states":
            self._models = {model: each["state"] for model, each in data["states"].items()}
        elif data["method"] == "update":
            self._models.get(json.loads(content)["comm_id"], {}).update(data["state"])
        elif data["method"] == "custom":
            self._hear(data["content"], buffers)

    async def _until(self, condition: Callable[[], Any]) -> None:
        while not condition():
            if self._closed:
                raise ConnectionError("the socket was closed")
            self._heard.clear()
            await self._heard.wait()

    def _model_with(self, trait: str) -> str:
        if found := [model for model, state in self._models.items() if trait in state]:
            return found[0]
        raise ConnectionError(f"no widget has {trait}: the page's cell has failed")

    async def _show(self) -> None:
        raise NotImplementedError

    def _hear(self, content: dict[str, Any], buffers: list[bytes]) -> None:
        raise NotImplementedError

    async def act(self, rng: Random) -> None:
        """Do the next thing, and wait for its answer."""
        raise NotImplementedError


class BaselineClient(Client):
    _images, _canvas, _drawing = 0, "", False

    async def _show(self) -> None:
        self._button = next(model for model, state in self._models.items() if state["_model_name"] == "ButtonModel")
        if self.contender.name == IPYMPL:
            self._canvas = self._model_with("toolbar_visible")
            for kind in ("refresh", "send_image_mode", "initialized"):
                self._tell(self._canvas, {"type": kind})
            await self._until(lambda: self._images)
        elif "image/png" not in json.dumps(self._models[self._model_with("outputs")]["outputs"]):
            raise ConnectionError("the page has no board")

    def _hear(self, content: dict[str, Any], buffers: list[bytes]) -> None:
        """ipympl says when its figure has changed, and the page asks for one image at a time."""
        if buffers:
            self._images, self._drawing = self._images + 1, False
        elif self._canvas and not self._drawing and json.loads(content["data"])["type"] == "draw":
            self._drawing = True
            self._tell(self._canvas, {"type": "draw"})

    async def act(self, rng: Random) -> None:
        button = self._models[self._button]
        before = button["description"]
        self._tell(self._button, {"event": "click"})
        await self._until(lambda: button["description"] != before)


class Scene(Screen):
    """A screen whose widget is in another process."""

    def __init__(self) -> None:
        self.tree, self.sent, self.kept, self.files = {}, [], {}, {}


class GameClient(Client):
    _answered: object = None

    async def _show(self) -> None:
        self._game, self.scene = self._model_with("_scene"), Scene()
        self._tell(self._game, {"action": "recall", "kept": None, "wish": None})
        await self._until(lambda: self.scene.tree)

    def _hear(self, content: dict[str, Any], buffers: list[bytes]) -> None:
        self._answered = content.get("answered", self._answered)
        self.scene._hear(content, buffers)
        self.scene.sent.clear()

    async def click(self, action: str, **more: Any) -> None:
        token = secrets.token_hex(4)
        self._tell(self._game, {"action": action, "move": self.scene.move, "token": token, **more})
        await self._until(lambda: self._answered == token)
        if self.scene.find("error"):
            raise ConnectionError(f"{self.page} failed to answer {action}")

    def timers(self) -> dict[tuple[str, Any], float]:
        """What a browser would send by itself, and after how many seconds: the computer's turns, the coach's polls."""
        timed = self.scene.having("data-after")
        return {(command(each), each.get("data-round")): float(each["data-after"]) / 1000 for each in timed}

    async def act(self, rng: Random) -> None:
        scene, timed = self.scene, {name for name, _round in self.timers()}
        offered = [each for each in scene.offered if each not in (*TOOLS, *timed)]
        selections = [each for each in offered if each.startswith("select ")]
        if scene.find("result"):
            await self.click("again")
        elif "race" in offered:
            shouts = [[each, rng.randrange(3000)] for each in offered if each.startswith("shout")]
            await self.click("race", calls=shouts[:1] if rng.random() < 0.1 else [], now=3000, closed=True)
        elif hands := scene.having("data-flight"):
            touched = [each.removeprefix("select ") for each in selections[:1]]
            await self.click("toss", touched=touched, caught=hands[0]["data-flight"])
        else:
            # While the computer plays, a pupil looks at the log.
            await self.click(rng.choice([each for each in offered if each not in selections] or selections or ["log"]))


def client(contender: Contender, page: str = "board") -> Client:
    return (GameClient if contender.ours else BaselineClient)(contender, page)
