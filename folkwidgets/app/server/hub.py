"""A server that JupyterHub has spawned. The hub says where it is and who its teacher is, and hears of its use."""

import asyncio
import hmac
import json
import logging
import os
import re
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NoReturn
from urllib.parse import urlencode, urlsplit

import jupyterhub
from jupyterhub.services.auth import HubOAuth, HubOAuthCallbackHandler, HubOAuthenticated
from tornado.httpclient import AsyncHTTPClient, HTTPClientError
from tornado.httputil import HTTPServerRequest
from tornado.web import HTTPError, RequestHandler

from folkwidgets.app.commands import Refusal
from folkwidgets.app.server.access import Access
from folkwidgets.app.server.bookings import Bookings
from folkwidgets.app.server.network import Site
from folkwidgets.words import _

_COOKIE = "folkwidgets-hub-login"
# The hub sets this for its whole site at login, and clears it at logout.
_HUB_SESSION = "jupyterhub-session-id"
_NEEDED = [f"JUPYTERHUB_{name}" for name in ("SERVICE_URL", "USER", "CLIENT_ID", "API_URL", "ACTIVITY_URL")]
_USUAL_SECONDS = 60
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HubSite(Site):
    public_url: str = ""

    def address(self, request: HTTPServerRequest) -> tuple[str, bool]:
        """Never our own port, which only the proxy can reach."""
        scheme = "https" if request.headers.get("X-Forwarded-Proto", "").startswith("https") else "http"
        return self.public_url or f"{scheme}://{request.host.lower()}{self.base_url}", True


class Hub(Access):
    """The teacher is the server's owner, logged in to the hub. There is no key."""

    def __init__(self, token: str) -> None:
        super().__init__(None)
        if not (token and all(map(os.environ.get, _NEEDED))):
            raise Refusal(_("--hub is for a server that JupyterHub starts."))
        self._bind = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
        if self._bind.scheme != "http" or not os.environ["JUPYTERHUB_API_URL"].startswith("http://"):
            raise Refusal(_("--hub needs plain HTTP inside the hub: no internal_ssl, and no Unix socket."))
        self._oauth = HubOAuth.instance(api_token=token, cache_max_age=5)
        self._secret = secrets.token_bytes()
        self._logins: dict[str, str] = {}
        """The hub's token for each cookie that we gave."""
        self._asked = 0.0

    @property
    def interface(self) -> str:
        return self._bind.hostname or ""

    @property
    def port(self) -> int:
        return self._bind.port or 0

    def site(self, port: int) -> Site:
        # Any name, since it is the proxy that faces the network. Other devices can join, as with --lan.
        public_url = os.environ.get("JUPYTERHUB_PUBLIC_URL", "")
        return HubSite(port, self._bind.path, True, ["*"], public_url and public_url.rstrip("/") + "/")

    def is_teacher(self, visit: RequestHandler) -> bool:
        cookie = visit.get_cookie(_COOKIE) or ""
        return cookie in self._logins and cookie == self._cookie(visit, self._logins[cookie])

    def login(self, visit: RequestHandler) -> str | None:
        return f"{self._bind.path}login?{urlencode({'next': visit.request.uri})}"

    def expects(self, visit: RequestHandler) -> bool:
        return bool(visit.get_cookie(_HUB_SESSION))

    def is_owner(self, user: dict[str, Any] | None) -> bool:
        """The hub would also let in an admin, or someone that the server is shared with."""
        if not user or (user.get("kind"), user["name"]) != ("user", os.environ["JUPYTERHUB_USER"]):
            return False
        return bool(self._oauth.check_scopes(self._oauth.access_scopes, user))

    def remember(self, visit: RequestHandler, token: str) -> None:
        cookie = self._cookie(visit, token)
        self._logins[cookie] = token
        secure = visit.settings["site"].address(visit.request)[0].startswith("https:")
        visit.set_cookie(_COOKIE, cookie, path=self._bind.path, httponly=True, samesite="Lax", secure=secure)

    def _cookie(self, visit: RequestHandler, token: str) -> str:
        """Made from the hub's session too, so that logging out ends it at once in that browser."""
        return hmac.new(self._secret, f"{token} {visit.get_cookie(_HUB_SESSION)}".encode(), "sha256").hexdigest()

    def routes(self) -> list[tuple[str, type[RequestHandler], dict[str, Any]]]:
        return [("login", _Login, {}), ("oauth_callback", HubOAuthCallbackHandler, {}), ("api/?", _Version, {})]

    def note(self, visit: RequestHandler) -> None:
        """A refused request, or the hub's own check that we are up, is not use."""
        if visit.get_status() < 400 and not isinstance(visit, _Version | _Login):
            self._asked = time.monotonic()

    async def keep_up(self, bookings: Bookings) -> NoReturn:
        """Tell the hub when a page was last heard from, and forget the logins that it has ended."""
        setting = os.environ.get("JUPYTERHUB_ACTIVITY_INTERVAL", "")
        seconds = (setting.isdecimal() and int(setting)) or _USUAL_SECONDS
        reported = 0.0
        while True:
            await asyncio.sleep(seconds)
            try:
                for cookie, token in list(self._logins.items()):
                    if not self.is_owner(await self._oauth.user_for_token(token, use_cache=False, sync=False)):
                        del self._logins[cookie]
                if (latest := max([self._asked, *(each.heard or 0 for each in bookings.values())])) > reported:
                    await self._report(time.time() - (time.monotonic() - latest))
                    reported = latest
            except (OSError, HTTPError, HTTPClientError, ValueError) as error:
                # A class goes on while its hub restarts.
                _log.warning("The hub did not answer, and will be asked again: %s", error)

    async def _report(self, moment: float) -> None:
        activity = {"last_activity": datetime.fromtimestamp(moment, UTC).isoformat()}
        await AsyncHTTPClient().fetch(
            os.environ["JUPYTERHUB_ACTIVITY_URL"],
            method="POST",
            headers={"Authorization": f"token {self._oauth.api_token}", "Content-Type": "application/json"},
            body=json.dumps({**activity, "servers": {os.environ.get("JUPYTERHUB_SERVER_NAME", ""): activity}}),
        )


class _Login(HubOAuthenticated, RequestHandler):  # type: ignore[misc]  # JupyterHub has no types
    """Sends a browser round the hub's OAuth, which leads back here, and then on to where it was going."""

    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        hub, base_url = self.settings["access"], self.settings["base_url"]
        if not (user := await self.hub_auth.get_user(self, sync=False)):
            return self.redirect(self.get_login_url())
        if not hub.is_owner(user):
            raise HTTPError(403)
        hub.remember(self, self.hub_auth.get_token(self))
        wanted = self.get_query_argument("next", "")
        return self.redirect(wanted if re.fullmatch(re.escape(base_url) + "[!-~]*", wanted) else base_url)


class _Version(RequestHandler):
    """What the hub asks for, to see that we are up and that it can talk to us."""

    def get(self) -> None:
        self.set_header("X-JupyterHub-Version", jupyterhub.__version__)
