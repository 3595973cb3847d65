"""The shipped config, under a real hub and a real proxy on loopback. Ada and Bea teach; Bea is also an admin."""

import asyncio
import contextlib
import http.cookiejar
import io
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import matplotlib
import psutil
import pytest
import segno
from tornado.httpclient import HTTPRequest
from tornado.httputil import HTTPHeaders
from tornado.websocket import websocket_connect

from folkwidgets.app import command
from folkwidgets.app.server.hub import HubSite
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.drawing.sprites import NAMES, sprite
from tests.servers import Answer, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="JupyterHub does not support Windows")

CONFIG = Path(__file__).parents[2] / "deploy" / "jupyterhub_config.py"
PUBLIC = "http://games.school.test"
ADA, BEA = "/school/user/ada/games/", "/school/user/bea/games/"
OVERRIDES = """
load_subconfig({config!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}/school/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.ConfigurableHTTPProxy.command = [{python!r}, "-c", "from configurable_http_proxy.cli import main; main()"]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = False
c.Authenticator.admin_users = {{"bea"}}
c.DummyAuthenticator.password = {secret!r}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.ip = "127.0.0.1"
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = ["--allow-root"]
c.Spawner.environment = {{"JUPYTERHUB_ACTIVITY_INTERVAL": "1", "MPLCONFIGDIR": {fonts!r}}}
c.JupyterHub.tornado_settings = {{"slow_spawn_timeout": 0}}
# The proxy's own record of traffic would hide whether our servers report any.
c.JupyterHub.last_activity_interval = 0
c.JupyterHub.services.append({{"name": "tests", "api_token": {secret!r}}})
c.JupyterHub.load_roles.append({{"name": "tests", "services": ["tests"], "scopes": ["admin:users", "servers"]}})
"""


class Browser(urllib.request.HTTPRedirectHandler):
    """Keeps cookies by path, as the hub needs. The public name is never looked up: all goes to the proxy."""

    def __init__(self, hub):
        self.hub, self.jar = hub, http.cookiejar.CookieJar()
        cookies = urllib.request.HTTPCookieProcessor(self.jar)
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies, self)

    def redirect_request(self, request, file, code, message, headers, address):
        address = address.replace(PUBLIC, self.hub.url, 1)
        assert address.startswith(f"{self.hub.url}/")
        return super().redirect_request(request, file, code, message, headers, address)

    def ask(self, path, form=None, **headers):
        body = None if form is None else urlencode(form).encode()
        try:
            response = self.opener.open(urllib.request.Request(self.hub.url + path, body, headers), timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            text = response.read().decode(errors="replace")
        return Answer(response.status, text, urlsplit(response.url).path, response.headers)

    def log_in(self, name):
        xsrf = re.search(r'name="_xsrf" value="(.+?)"', self.ask("/school/hub/login").text)[1]
        return self.ask("/school/hub/login", {"username": name, "password": self.hub.secret, "_xsrf": xsrf})


def api(hub, path, form=None):
    answer = Browser(hub).ask(f"/school/hub/api/{path}", form, Authorization=f"token {hub.secret}")
    assert answer.status < 300, answer.text
    return json.loads(answer.text or "{}")


def server_of(hub, teacher, name="games"):
    return api(hub, f"users/{teacher}")["servers"].get(name, {})


def end(process):
    """Sooner than the hub would. Our servers get a moment to remove their temporary files."""
    if process.poll() is not None:
        return
    family = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    process.wait()
    for ending in (psutil.Process.terminate, psutil.Process.kill):
        for each in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                ending(each)
        psutil.wait_procs(family, timeout=1)


@pytest.fixture(scope="module")
def hub(tmp_path_factory, temporary_data_folder):
    folder, secret = tmp_path_factory.mktemp("hub"), secrets.token_hex()
    with contextlib.ExitStack() as held:
        ports = [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _each in range(3)]
    places = {"config": str(CONFIG), "homes": str(folder / "{username}"), "fonts": matplotlib.get_cachedir()}
    (folder / "config.py").write_text(OVERRIDES.format(ports=ports, secret=secret, python=sys.executable, **places))
    environment = {**os.environ, "FOLKWIDGETS_TEACHERS": "ada bea", "FOLKWIDGETS_PUBLIC_URL": f"{PUBLIC}/school/"}
    hub = SimpleNamespace(url=f"http://127.0.0.1:{ports[0]}", folder=folder, secret=secret, log=folder / "log")
    with hub.log.open("wb") as log:
        start = [sys.executable, "-m", "jupyterhub", "-f", "config.py"]
        hub.process = subprocess.Popen(start, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        # Drawn once, while the hub starts, and not by each server.
        for name in NAMES:
            sprite(name)
        drawings = temporary_data_folder / "drawings"
        drawings.mkdir(exist_ok=True)
        for teacher in ("ada", "bea"):
            shutil.copytree(drawings, folder / teacher / "folkwidgets" / "games" / "drawings")
        wait_until(lambda: hub.process.poll() or "JupyterHub is now running" in hub.log.read_text(), "the hub", 90)
        hub.ada, hub.bea = Browser(hub), Browser(hub)
        api(hub, "users/ada/server", {})
        # Logging in is all that it takes to start the games.
        hub.ada.log_in("ada")
        hub.bea.log_in("bea")
        for server in (("ada",), ("bea",), ("ada", "")):
            wait_until(lambda server=server: time.sleep(0.3) or server_of(hub, *server).get("ready"), server, 120)
        yield hub
    finally:
        end(hub.process)
        print(hub.log.read_text())


@pytest.fixture(scope="module")
def code(hub):
    """That of a room of Ada's."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOLKWIDGETS_DATA", str(hub.folder / "ada" / "folkwidgets" / "games"))
        with contextlib.closing(Store()) as store:
            return open_room(store, "lesson-01").settings.code


def check_the_owners_login_stands_for_the_key(hub, code):
    home = hub.ada.ask(ADA)
    assert (home.path, "Run a class" in home.text) == (f"{ADA}en/home.ipynb", True)
    assert "Run a class" not in Browser(hub).ask(home.path).text
    for browser, own in ((hub.ada, ADA), (hub.bea, BEA)):
        page = browser.ask(f"{own}teacher/")
        assert (page.status, page.path) == (200, f"{own}en/teacher/")
    assert hub.ada.ask(f"{ADA}en/teacher/key").status == 404
    assert hub.ada.ask(f"{ADA}login?next=/school/hub/home").path == f"{ADA}en/home.ipynb"
    assert not list(hub.folder.rglob("teacher-key"))
    assert "?key=" not in hub.log.read_text()


def check_teachers_cannot_see_each_others_rooms(hub, code):
    assert hub.ada.ask(f"{BEA}teacher/").status == 403
    # The hub asks an admin whether to go on, and then lets her through to us.
    with hub.bea.opener.open(f"{hub.url}{ADA}teacher/") as consent:
        fields = re.findall(r'name="(_xsrf|scopes)"\s+value="(.+?)"', consent.read().decode())
    refusal = hub.bea.ask(consent.url.removeprefix(hub.url), fields, Referer=consent.url)
    assert (refusal.status, refusal.path) == (403, f"{ADA}login")
    assert [hub.bea.ask(f"{each}qr/{code}.svg").status for each in (ADA, BEA)] == [404, 404]
    assert Browser(hub).ask(f"{BEA}join/{code}").status == 404


def check_the_qr_code_holds_the_public_address(hub, code):
    drawing = io.BytesIO()
    segno.make_qr(f"{PUBLIC}{ADA}join/{code}", error="m").save(drawing, kind="svg", light="#fff", omitsize=True)
    assert hub.ada.ask(f"{ADA}qr/{code}.svg").text == drawing.getvalue().decode()


def check_a_pupil_works_with_no_account_and_keeps_the_server_awake(hub, code):
    pupil = Browser(hub)
    assert pupil.ask(ADA).path == f"{ADA}join"
    assert "Which group are you in?" in pupil.ask(f"{ADA}join/{code}").text
    page = pupil.ask(f"{ADA}join/{code}", {"group": 3})
    assert (page.status, page.path) == (200, f"{ADA}en/lesson-01.ipynb")
    assert "application/vnd.jupyter.widget-view+json" in page.text
    assert all(cookie.name.startswith("folkwidgets-") for cookie in pupil.jar)

    family = psutil.Process(hub.process.pid).children(recursive=True)
    ours = [
        each for each in family if "--data=~/folkwidgets/games" in each.cmdline() and each.ppid() == hub.process.pid
    ]
    [server] = [each for each in ours if each.environ()["JUPYTERHUB_USER"] == "ada"]
    token = server.environ()["JUPYTERHUB_API_TOKEN"]
    assert server.children()
    assert not any(token in str(kernel.environ()) for kernel in server.children(recursive=True))
    assert token not in page.text

    async def beat():
        kernel = re.search(r'"kernelId": "([\w-]+)"', page.text)[1]
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in pupil.jar)
        address = f"{hub.url.replace('http', 'ws')}{ADA}api/kernels/{kernel}/channels"
        line = await websocket_connect(HTTPRequest(address, headers={"Cookie": cookies, "Origin": hub.url}))
        before = datetime.now(UTC)
        await line.write_message("heartbeat")
        while (message := await asyncio.wait_for(line.read_message(), 30)) != "heartbeat":
            assert message is not None
        await asyncio.to_thread(wait_until, lambda: last_used("ada") >= before, "the hub to hear of the pupil")
        assert last_used("bea") < before
        line.close()

    def last_used(teacher):
        return datetime.fromisoformat(server_of(hub, teacher)["last_activity"])

    asyncio.run(beat())


def check_a_pupil_reaches_neither_the_teachers_pages_nor_jupyter(hub, code):
    pupil, jupyter = Browser(hub), "/school/user/ada/"
    pupil.ask(f"{ADA}join/{code}")
    for path in ("teacher/", f"teacher/?key={'0' * 32}", "en/teacher/lesson-01", "en/paper/key-01.pdf"):
        assert pupil.ask(ADA + path).path == "/school/hub/login"
    assert [pupil.ask(ADA + path).status for path in ("lab", "api/contents", "api/kernels")] == [404] * 3
    assert pupil.ask(f"{jupyter}lab").path == "/school/hub/login"
    assert pupil.ask(f"{jupyter}api/contents").status == 403
    assert hub.ada.ask(f"{jupyter}lab").path == f"{jupyter}lab"


def check_logging_out_ends_the_login_and_any_copy_of_it(hub, code):
    copy = Browser(hub)
    for cookie in hub.ada.jar:
        copy.jar.set_cookie(cookie)
    assert copy.ask(f"{ADA}qr/{code}.svg").status == 200
    hub.ada.ask("/school/hub/logout")
    assert hub.ada.ask(f"{ADA}teacher/").path == "/school/hub/login"
    wait_until(lambda: copy.ask(f"{ADA}qr/{code}.svg").status == 404, "the copy to be refused")


def test_a_school_day(hub, code):
    """One test, so that parallel runs start one hub."""
    check_the_owners_login_stands_for_the_key(hub, code)
    check_teachers_cannot_see_each_others_rooms(hub, code)
    check_the_qr_code_holds_the_public_address(hub, code)
    check_a_pupil_works_with_no_account_and_keeps_the_server_awake(hub, code)
    check_a_pupil_reaches_neither_the_teachers_pages_nor_jupyter(hub, code)
    check_logging_out_ends_the_login_and_any_copy_of_it(hub, code)


@pytest.mark.parametrize(("more", "why"), [([], "that JupyterHub starts"), (["--no-key"], "cannot go with")])
def test_the_option_is_refused_where_it_makes_no_sense(more, why, monkeypatch, capsys):
    monkeypatch.delenv("JUPYTERHUB_API_TOKEN", raising=False)
    assert command.main(["--hub", *more]) == 1
    assert why in capsys.readouterr().err


def test_with_no_public_address_set_it_is_the_one_that_the_proxy_was_asked_for():
    request = SimpleNamespace(host="Hub.school.test", headers=HTTPHeaders({"X-Forwarded-Proto": "https,http"}))
    assert HubSite(1234, ADA).address(request) == (f"https://hub.school.test{ADA}", True)
