"""What every request must pass before it reaches a handler, and what every answer carries."""

from typing import Any
from urllib.parse import urlsplit

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import Application, GZipContentEncoding, OutputTransform, RequestHandler

from folkwidgets.words import _

LIMITS: dict[str, Any] = {
    "max_header_size": 64 * 1024,
    "max_body_size": 16 * 1024,
    "body_timeout": 10,
    # Also how long a request's headers may take.
    "idle_connection_timeout": 75,
}
_LONGEST_ADDRESS = 2000
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    # An address may hold a room's code.
    "Referrer-Policy": "same-origin",
}


class GuardedApplication(Application):
    def __init__(self, routes: list[Any], **settings: Any) -> None:
        super().__init__(routes, transforms=[_Headers, GZipContentEncoding], **settings)

    def find_handler(self, request: HTTPServerRequest, **options: Any) -> Any:
        if not self.settings["site"].answers_to(request.host):
            status, why = 403, _("Folkwidgets does not answer to this name. Start it with --allow-host NAME.")
        elif _is_from_another_site(request):
            status, why = 403, _("This request came from another site.")
        elif len(request.uri or "") > _LONGEST_ADDRESS:
            status, why = 414, _("This address is too long.")
        else:
            return super().find_handler(request, **options)
        return self.get_handler_delegate(request, _Refusal, {"status": status, "why": why})


def _is_from_another_site(request: HTTPServerRequest) -> bool:
    """A browser names the origin of each POST and websocket. What names none has no visitor's cookies to misuse."""
    if request.method in ("GET", "HEAD") and "Upgrade" not in request.headers:
        return False
    try:
        return "Origin" in request.headers and urlsplit(request.headers["Origin"]).netloc != request.host.lower()
    except ValueError:
        return True


class _Refusal(RequestHandler):
    def initialize(self, status: int, why: str) -> None:
        self._why = why
        self.set_status(status)

    def prepare(self) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(self._why)


class _Headers(OutputTransform):
    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        for name, value in _HEADERS.items():
            headers.setdefault(name, value)
        return status_code, headers, chunk
