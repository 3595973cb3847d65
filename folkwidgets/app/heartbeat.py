"""How a page shows that it is still open, and learns that its kernel is not. The other end is `connection.js`."""

from tornado.web import RequestHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

_BEAT = "heartbeat"


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]  # Voila has no types
    """Echoes a beat on the socket that carries the moves. The kernel is not asked, since it may be busy."""

    async def on_message(self, message: str | bytes) -> None:
        if message != _BEAT:
            super().on_message(message)
        elif not await self.kernel_manager.hear(self.kernel_id):
            self.close()
        elif self.ws_connection and not self.ws_connection.is_closing():
            self.write_message(_BEAT)


class Heartbeat(RequestHandler):
    """For a page whose socket is not open yet, or no longer."""

    async def post(self, kernel_id: str) -> None:
        if self.settings["stop"].is_set():
            # A browser's open connection still reaches us, but a reload would not.
            self.set_status(503)
        else:
            self.set_status(204 if await self.settings["kernel_manager"].hear(kernel_id) else 410)
