"""Where the server is: the address that other devices use, and the names that it answers to."""

import ipaddress
import os
import re
import socket
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

import psutil

if TYPE_CHECKING:
    from tornado.httputil import HTTPServerRequest

LOOPBACK = "127.0.0.1"
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+)(?::\d{1,5})?")
# Nobody can register a name under these, so no site on the internet can point one at us.
_PRIVATE_DOMAINS = (".localhost", ".test", ".local", ".internal", ".home.arpa")
_ROUTER_DOMAINS = ("", ".lan", ".home", ".localdomain")
_VIRTUAL = re.compile(r"docker|veth|br-|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|tailscale|zt|bluetooth", re.I)
_LOOK_AGAIN_SECONDS = 10


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. They are read from its interfaces: nothing is sent."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = [
        (bool(_VIRTUAL.match(name)), ip.is_link_local, not ip.is_private, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and not (ip := ipaddress.ip_address(each.address)).is_loopback
    ]
    return [found[-1] for found in sorted(ranked, key=lambda found: found[:-1])]


@lru_cache(maxsize=1)
def _lan_addresses_at(_moment: float) -> list[str]:
    return lan_addresses()


@dataclass(frozen=True)
class Site:
    port: int
    base_url: str = "/"
    lan: bool = False
    names: Sequence[str] = ()
    """Further names to answer to, such as a proxy's. "*" is any."""
    on_binder: bool = field(default_factory=lambda: os.environ.get("FOLKWIDGETS_BINDER") == "1", kw_only=True)
    """Set by binder/jupyter_server_config.py. The proxy there lets in only its owner."""

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}{self.base_url}"

    def lan_urls(self) -> list[str]:
        """Kept only briefly, since a laptop may join the Wi-Fi after we start."""
        return list(map(self.url, _lan_addresses_at(time.monotonic() // _LOOK_AGAIN_SECONDS))) if self.lan else []

    def address(self, request: "HTTPServerRequest") -> tuple[str, bool]:
        """Where other devices reach us, and whether they can."""
        name = _name(request.host)
        if self._was_given(name) and name not in (LOOPBACK, "localhost", "[::1]"):
            scheme = "https" if request.headers.get("X-Forwarded-Proto", "").startswith("https") else "http"
            return f"{scheme}://{request.host.lower()}{self.base_url}", not self.on_binder
        return next(((url, True) for url in self.lan_urls()), (self.url(), False))

    def answers_to(self, host: str) -> bool:
        """A hostile site can point its own name at this machine, and would then be let in as one of our pages."""
        name, machine = _name(host), socket.gethostname().lower()
        if re.fullmatch(r"\[.+\]|\d+(\.\d+){3}|localhost", name) or name.endswith(_PRIVATE_DOMAINS):
            return True
        own = {machine, *(machine.partition(".")[0] + domain for domain in _ROUTER_DOMAINS)}
        return name in own or self._was_given(name)

    def _was_given(self, name: str) -> bool:
        return bool(name) and (name in self.names or "*" in self.names)


def _name(host: str) -> str:
    """A Host header less its port. Empty if it is malformed."""
    found = _HOST.fullmatch(host.lower())
    return found[1].removesuffix(".") if found else ""
