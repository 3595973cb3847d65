"""What "Play" and "Teach a class" do, for somebody who types nothing and double-clicks twice."""

import socket
import sys
import webbrowser
from types import SimpleNamespace

import pytest
from filelock import FileLock

from folkwidgets.app import double_click
from folkwidgets.app.commands import serve
from tests import servers

# The real thing, but on loopback, and with a browser that only says what it was given.
TEACH = (
    f"import sys, webbrowser; sys.modules['rfc3987_syntax'] = None; {servers.LAN}; "
    "from folkwidgets.drawing import sprites; sprites.NAMES = (); "
    "serve.interface_for = lambda lan: '127.0.0.1'; "
    "webbrowser.open = lambda link: print('opened', link, 'once', flush=True) or True; "
    "from folkwidgets.app.double_click import main; sys.exit(main(['teach', '--port', '0', '--lang', 'en']))"
)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Notes the servers that would start and the links that would open."""
    seen = SimpleNamespace(data=tmp_path / "données", started=[], opened=[])
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(seen.data))
    monkeypatch.setenv("FOLKWIDGETS_LANG", "")
    monkeypatch.setattr(double_click, "_system_language", lambda: "en")
    monkeypatch.setattr(double_click.command, "main", lambda arguments: seen.started.append(arguments) or 0)
    monkeypatch.setattr(serve, "interface_for", lambda lan: "127.0.0.1")
    monkeypatch.setattr(webbrowser, "open", lambda link: seen.opened.append(link) or True)
    return seen


def test_teaching_opens_the_teachers_page_and_a_second_double_click_leads_to_the_same_class(desk):
    with servers.running([sys.executable, "-c", TEACH]) as server:
        link = f"{server.url}teacher/?key={(desk.data / 'teacher-key').read_text()}"
        servers.wait_until(lambda: f"opened {link} once" in server.output(), "the browser")
        assert "Other devices join at http://192.0.2.7:" in server.output()
        page = server.device().ask(link.removeprefix(server.url))
        assert (page.status, page.path) == (200, "/en/teacher/")

        assert double_click.main(["teach"]) == double_click.main(["play"]) == 0
        assert (desk.started, desk.opened) == ([], [link, link.replace("teacher/", "")])

    assert double_click.main(["play", "--port", "0"]) == 0  # What the last one left behind is not in the way.
    assert len(desk.started) == 1


def test_teaching_while_play_is_open_says_what_to_close(desk, capsys):
    desk.data.mkdir()
    with FileLock(desk.data / "running.lock"), socket.create_server(("127.0.0.1", 0)) as play:
        (desk.data / "running").write_text(f"{play.getsockname()[1]} / 0")
        assert double_click.main(["teach"]) == 1
    assert "Close its window" in capsys.readouterr().err
    assert desk.started == desk.opened == []


def test_another_window_that_never_answers_is_named(desk, capsys, monkeypatch):
    monkeypatch.setattr(double_click, "_PATIENCE_SECONDS", 0.1)
    desk.data.mkdir()
    with FileLock(desk.data / "running.lock"):
        assert double_click.main(["play"]) == 1
    assert "open in another window" in capsys.readouterr().err


def test_a_port_that_another_program_holds_needs_no_typing(desk, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert double_click.main(["play", "--port", str(taken)]) == 0
    [arguments] = desk.started
    assert "--lan" not in arguments
    assert taken < int(arguments[-1]) < taken + 10
    assert f"Port {taken} is taken, so Folkwidgets uses {arguments[-1]}." in capsys.readouterr().out


def test_what_the_zip_made_ahead_joins_the_data_and_replaces_nothing(desk, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    for file in (tmp_path / "ready/tables/old.npy", tmp_path / "ready/drawings/1/a.svg", desk.data / "tables/old.npy"):
        file.parent.mkdir(parents=True)
        file.write_text(file.relative_to(tmp_path).parts[0], encoding="utf-8")
    assert double_click.main(["play", "--port", "0"]) == 0
    assert (desk.data / "drawings/1/a.svg").read_text(encoding="utf-8") == "ready"
    assert (desk.data / "tables/old.npy").read_text(encoding="utf-8") == "données"


def test_a_failure_is_a_sentence_in_the_systems_language(desk, capsys, monkeypatch):
    monkeypatch.setattr(double_click, "_system_language", lambda: "fr")
    desk.data.write_text("a file")
    assert double_click.main(["play"]) == 1
    assert "dossier de données" in capsys.readouterr().err
