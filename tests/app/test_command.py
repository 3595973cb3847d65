"""The `folkwidgets` command: what it says, and what it leaves behind."""

import os
import signal
import socket
import sys

import psutil
import pytest

from folkwidgets.app.command import main
from tests.servers import COMMAND, command_for, running, wait_until, write_notebook


def test_a_busy_port_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"Port {port} is busy" in line


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FOLKWIDGETS_DATA", "restored after the test")
    (tmp_path / "file").touch()
    assert main(["--port", "0", "--data", str(tmp_path / "file" / "data")]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "--data" in line


@pytest.mark.parametrize(
    "arguments",
    [["--port", "65536"], ["--port", "-1"], ["--port", "many"], ["--base-url", "a b"], ["--base-url", ".."], ["play"]],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(SystemExit) as refusal:
        main(arguments)
    assert refusal.value.code == 2


def test_a_missing_browser_gets_one_line_and_the_server_goes_on(tmp_path):
    opened = tmp_path / "opened"
    browser = f"lambda address: not pathlib.Path({str(opened)!r}).write_text(address)"
    command = command_for(tmp_path, f"import webbrowser; webbrowser.open = {browser}")
    command.remove("--no-browser")
    with running(command) as server:
        wait_until(lambda: f"No browser was found. Open {server.url}" in server.output(), "the advice")
        assert len(server.output().splitlines()) == 3
        assert opened.read_text() == f"{server.url}?key={server.key}"
        assert server.ask("sprites/die-1.svg")[0] == 200


def test_it_serves_on_loopback_under_a_prefix_with_drawings_ready_in_the_data_folder(tmp_path):
    with running([*COMMAND, "--base-url", "class/6b", "--data", "kept"], cwd=tmp_path) as server:
        assert server.url.endswith("/class/6b/")
        assert list((tmp_path / "kept").rglob("board.svg"))
        status, home = server.ask()
        assert status == 200
        assert 'src="/class/6b/sprites/cover-nyout.svg"' in home
        server.url = server.url.removesuffix("/")
        assert server.ask() == (status, home)
        processes = [parent := psutil.Process(server.process.pid), *parent.children()]
        assert {link.laddr.ip for process in processes for link in process.net_connections()} == {"127.0.0.1"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_kernels_quietly(tmp_path, name):
    write_notebook(tmp_path / "en" / "sum.ipynb", "1 + 1")
    (scratch := tmp_path / "scratch").mkdir()
    with running(command_for(tmp_path), env={**os.environ, "TMPDIR": str(scratch)}) as server:
        server.ask("en/sum.ipynb")
        server.ask("nowhere")
        [kernel] = server.kernels()
        server.process.send_signal(getattr(signal, name))
        assert server.process.wait(20) == 0
        assert not kernel.is_running()
        assert len(server.output().splitlines()) == 2, server.output()
        assert not list(scratch.iterdir())
