"""However a kernel is started, it is its visitor's own, and it ends with the server."""

import contextlib
import json
import os
import re
import subprocess
import sys
import sysconfig
from html import unescape
from pathlib import Path

import psutil
import pytest

import folkwidgets
from folkwidgets.app.server.launching import may_fork
from tests.servers import LAN, command_for, running, wait_until, write_notebook

WHO = """
import json, os, random, numpy
from folkwidgets.words import language
print(json.dumps([language(), os.path.basename(os.getcwd()), os.environ["FOLKWIDGETS_VISIT"],
                  random.random(), numpy.random.random()]))
"""
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture
def command(tmp_path):
    for code in ("en", "fr"):
        write_notebook(tmp_path / code / "who.ipynb", WHO)
    return command_for(tmp_path)


def who(server, code="en"):
    page = server.device().ask(f"{code}/who.ipynb").text
    return json.loads(unescape(re.search(r'<pre class="page-output">(.*?)</pre>', page, re.DOTALL)[1]))


def ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("fork", [pytest.param("1", marks=linux), "0"])
def test_each_kernel_is_its_visitors_own_and_none_outlives_a_killed_server(command, fork):
    with running(command, env={**os.environ, "FOLKWIDGETS_FORK": fork}) as server:
        [warm, *_others] = server.waiting()
        english, french = who(server), who(server, "fr")
        assert (english[:2], french[:2]) == (["en", "en"], ["fr", "fr"])
        assert all(one != other for one, other in zip(english, french, strict=True))
        if fork == "1":
            assert [each.parent() for each in server.kernels()] == [warm, warm]
        else:
            assert warm in server.kernels()
            wait_until(lambda: len(server.waiting()) == 2, "new spares")
        family = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        wait_until(lambda: all(map(ended, family)), "every process to end")


def test_a_kernel_runs_the_servers_own_package_when_no_pth_file_leads_to_it(command, tmp_path):
    """Windows misreads a `.pth` file that has an accent, and macOS skips a hidden one."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", bare := tmp_path / "bare"], check=True)
    python = Path(sysconfig.get_path("scripts", "venv", {"base": bare}), Path(sys.executable).name)
    # The dependencies are found, but a `.pth` file on PYTHONPATH is not read.
    found = {"PYTHONPATH": sysconfig.get_path("purelib"), "JUPYTER_PATH": str(Path(sys.prefix, "share", "jupyter"))}
    environment = {**os.environ, **found, "FOLKWIDGETS_FORK": "0"}
    write_notebook(tmp_path / "en" / "who.ipynb", "import json, folkwidgets; print(json.dumps(folkwidgets.__file__))")
    with running([python, *command[1:]], env=environment, cwd=Path(folkwidgets.__file__).parents[1]) as server:
        assert who(server) == folkwidgets.__file__


@linux
def test_pages_outlive_the_parent_and_a_stalled_spare_is_replaced(command, tmp_path):
    hurry = "from folkwidgets.app.server import provisioning; provisioning.START_SECONDS = 8"
    with running(command_for(tmp_path, hurry), env={**os.environ, "FOLKWIDGETS_FORK": "1"}) as server:
        who(server)
        [parent], [fork] = server.waiting(), server.kernels()
        parent.kill()
        assert who(server, "fr")[0] == "fr"
        [stalled] = wait_until(lambda: server.waiting(), "a spare")
        stalled.suspend()
        assert who(server)[0] == "en"
        assert ended(stalled)
        assert not ended(fork)
    wait_until(lambda: ended(fork), "the orphan to end")


def test_without_forks_spares_fill_the_free_places_while_the_teacher_has_a_room_open(command, tmp_path):
    write_notebook(tmp_path / "en" / "class.ipynb", "1 + 1", teacher=True)
    lan = [*command_for(tmp_path, LAN), "--lan", "--kernels", "4"]
    with running(lan, env={**os.environ, "FOLKWIDGETS_FORK": "0"}) as server:
        teacher = server.device(teacher=True)
        kernel = re.search(r'"kernelId": "([\w-]+)"', teacher.ask("en/class.ipynb").text)[1]
        spares = wait_until(lambda: len(found := server.waiting()) == 4 and found, "a spare for each place")
        who(server)
        assert len(set(spares) & set(server.kernels())) == 1
        teacher.ask(f"voila/api/shutdown/{kernel}", {})
        wait_until(lambda: len(server.waiting()) == 2, "the spares to end with the lesson")


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_only_linux_forks(monkeypatch, platform):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert not may_fork()


@linux
def test_warming_up_starts_no_thread_opens_nothing_and_fixes_no_language():
    code = """
import sys, threading, psutil, folkwidgets.words
from folkwidgets.app.server.kernel_process import warm_up
me, spoken = psutil.Process(), []
files, language = me.open_files(), sys.modules["folkwidgets.words.language"]
language._default = lambda code: spoken.append(code) or "en"
warm_up("spare")
assert not {"numpy", "matplotlib"} & set(sys.modules)
warm_up("parent")
assert (threading.active_count(), me.net_connections(), me.open_files(), spoken) == (1, [], files, [])
"""
    subprocess.run([sys.executable, "-c", code], check=True)
