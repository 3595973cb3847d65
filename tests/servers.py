"""Starts the servers under test on loopback, and makes sure that they and their kernels end."""

import contextlib
import http.client
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import nbformat
import psutil

from folkwidgets.app.server import devices

COMMAND = [sys.executable, "-m", "folkwidgets", "--port", "0", "--no-browser"]
# A prelude for --lan, with a made-up address, and a listener that notes its interface and stays on loopback.
LAN = (
    "from folkwidgets.app.server import network; from folkwidgets.app.commands import serve; "
    "network.lan_addresses = lambda: ['192.0.2.7']; listen = serve._listen; "
    "serve._listen = lambda interface, port: print('on', interface) or listen('127.0.0.1', port)"
)


class Answer(NamedTuple):
    status: int
    text: str
    path: str
    """Where it came from, after any redirect."""
    headers: http.client.HTTPMessage


class Device:
    """A browser without the browser: it keeps its cookies. `id` is what the store knows it by."""

    def __init__(self, url: str) -> None:
        self.url, self.cookies = url, {devices.COOKIE: secrets.token_hex(16)}

    @property
    def id(self) -> str:
        return devices.hashed(self.cookies[devices.COOKIE])

    @property
    def headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def ask(self, path: str = "", form: dict[str, Any] | None = None, *, follow: bool = True, **headers: str) -> Answer:
        """A `form`, even an empty one, is posted."""
        base = urlsplit(self.url)
        path = urljoin(base.path, path)
        sent = {**self.headers, **{name.replace("_", "-"): value for name, value in headers.items()}}
        with contextlib.closing(http.client.HTTPConnection(base.netloc, timeout=60)) as connection:
            if form is None:
                connection.request("GET", path, headers=sent)
            else:
                typed = {"Content-Type": "application/x-www-form-urlencoded", **sent}
                connection.request("POST", path, urlencode(form), typed)
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies.update({name: cookie.value for name, cookie in SimpleCookie(line).items()})
        if further := response.headers["Location"]:
            return self.ask(further, **headers) if follow else Answer(response.status, text, further, response.headers)
        return Answer(response.status, text, path, response.headers)


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    log: Path
    url: str = ""
    cookie: str = field(default_factory=lambda: f"{devices.COOKIE}={secrets.token_hex(16)}")
    """`ask` is always the same device."""

    def device(self, *, teacher: bool = False) -> Device:
        device = Device(self.url)
        if teacher:
            device.ask(f"teacher/?key={self.key}", follow=False)
        return device

    def output(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def key(self) -> str:
        """The teacher's key, from the link in the terminal."""
        return re.findall(r"teacher/\?key=(\w+)", self.output())[-1]

    def ask(self, path: str = "", *, teacher: bool = False, **request: Any) -> tuple[int, str]:
        """The status and text at `path`, after any redirect. A `teacher` has followed the terminal's link."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.addheaders = [*self.device(teacher=True).headers.items()] if teacher else [("Cookie", self.cookie)]
        try:
            response = opener.open(urllib.request.Request(self.url + path, **request), timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read().decode(errors="replace")

    def kernels(self) -> list[psutil.Process]:
        """The warm parent and the spares run the same program, but have not moved to a page's folder."""
        found = []
        for child in self._family():
            with contextlib.suppress(psutil.Error):
                command = child.cmdline()
                if "ipykernel_launcher" in command or (
                    "folkwidgets.app.server.kernel_process" in command and Path(child.cwd()).name
                ):
                    found.append(child)
        return found

    def waiting(self) -> list[psutil.Process]:
        """The warm parent, or the spares."""
        kernels = self.kernels()
        return [each for each in self._family() if each not in kernels]

    def _family(self) -> list[psutil.Process]:
        """The processes under the server. On Windows, a virtual environment's python.exe only starts the real one."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        if sys.platform != "win32" or sys.prefix == sys.base_prefix:
            return family
        found = []
        for each in family:
            with contextlib.suppress(psutil.Error):
                if not each.children():
                    found.append(each)
        return found


def wait_until(condition: Callable[[], Any], what: str, seconds: float = 30) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.05)
    return result


def command_for(notebooks: Path, prelude: str = "pass") -> list[str]:
    """The `folkwidgets` command, on another folder of pages. `prelude` is Python to run first."""
    # A prelude may import Jupyter before `serve` has spared it a slow import.
    spared = "" if prelude == "pass" else "sys.modules['rfc3987_syntax'] = None; "
    code = (
        f"import pathlib, sys; from folkwidgets.app import command; {spared}{prelude}; "
        f"sys.exit(command._run(sys.argv[1:], pathlib.Path({str(notebooks)!r})))"
    )
    return [sys.executable, "-c", code, "--port", "0", "--no-browser"]


@contextlib.contextmanager
def running(
    command: Sequence[str], address: str = r"http://127\.0\.0\.1:[1-9]\d*/[^\s?]*(?=[\s?])", **options: Any
) -> Iterator[Server]:
    """Run a server that prints its address when it is ready."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "output.txt")
        options["env"] = {**options.get("env", os.environ), "PYTHONIOENCODING": "utf-8"}  # not Windows' code page
        with log.open("wb") as output:
            server = Server(subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options), log)

        def printed() -> re.Match[str] | None:
            assert server.process.poll() is None, server.output()
            return re.search(address, server.output())

        try:
            server.url = wait_until(printed, "the server to start", 120)[0]
            yield server
        finally:
            _stop(server.process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is not None:
        return
    family = psutil.Process(process.pid).children(recursive=True)
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(20)
    process.kill()
    for child in family:
        with contextlib.suppress(psutil.Error):
            child.kill()


def write_notebook(file: Path, *cells: str, layout: str = "reading", **settings: Any) -> None:
    """Write a notebook of code cells. A cell that starts with `md:` is Markdown."""
    v4 = nbformat.v4
    notebook = v4.new_notebook(
        cells=[v4.new_markdown_cell(cell[3:]) if cell.startswith("md:") else v4.new_code_cell(cell) for cell in cells],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "folkwidgets": {"layout": layout, **settings},
        },
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, file)
