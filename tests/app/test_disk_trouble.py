"""A full disk and a damaged store: a message that names the cause, no traceback, and nothing lost."""

import errno
import io
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from folkwidgets.app.command import main
from folkwidgets.app.server.access import KEY_FILE, Access
from folkwidgets.classroom.errors import StoreError
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import FILE, Store
from tests.app.test_teaching_commands import SAMPLE
from tests.servers import command_for, running

PAGE = 4096


def no_space(*_arguments):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def a_class(folder):
    with closing(Store(folder)) as store:
        room = open_room(store, "lesson-01")
        room.put_in_group(place := room.join("tablet").id, 1)
        Pooled(room, "lesson-01").enter(place, {"dos": 7})
        return room.settings.code


@pytest.mark.parametrize(
    "arguments",
    [
        ["--port", "0", "--data", "first"],
        ["--port", "0", "--data", ".", "--new-key"],
        ["collect", str(SAMPLE), "--output", "marks.csv"],
        ["lessons", "handouts"],
    ],
    ids=["first start", "new key", "collect", "lessons"],
)
def test_a_command_on_a_full_disk_says_so_and_leaves_every_file_as_it_was(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FOLKWIDGETS_DATA", "restored after the test")
    monkeypatch.chdir(tmp_path)
    Access.kept_in(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", no_space)
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.endswith("The disk is full. Free some space, then try again.")
    assert contents(tmp_path) == before


def test_output_that_is_sent_to_a_full_disk_is_not_called_done(tmp_path, monkeypatch, capsys):
    class Full(io.FileIO):
        def write(self, data):
            return (
                super().write(data)
                if os.path.samestat(os.fstat(self.fileno()), Path(os.devnull).stat())
                else no_space()
            )

    (throws := tmp_path / "throws.csv").write_text("dos,creux,i,s\n8,7,3,2\n")
    for arguments in (["collect", str(SAMPLE)], ["tally", str(throws)]):
        # Closing it, as Python does when it exits, must not fail again.
        with io.TextIOWrapper(io.BufferedWriter(Full(tmp_path / "out", "w"))) as out, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", out)
            assert main(arguments) == 1
        assert capsys.readouterr().err == "The disk is full. Free some space, then try again.\n"


def test_a_start_with_no_room_for_temporary_files_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", None)
        patch.setattr(os, "write", no_space)
        assert main(["--port", "0"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "The disk may be full" in line


def test_damage_to_any_page_of_the_store_is_found_and_the_file_is_left_alone(tmp_path):
    a_class(tmp_path)
    whole = (tmp_path / FILE).read_bytes()
    overwritten = [whole[:at] + b"\xff" * PAGE + whole[at + PAGE :] for at in range(0, len(whole), PAGE)]
    for damaged in (*overwritten, whole[: len(whole) // 2], whole.replace(b"CREATE TABLE rooms", b"\xff" * 18)):
        (tmp_path / FILE).write_bytes(damaged)
        with pytest.raises(StoreError, match="in the data folder is damaged"):
            Store(tmp_path, checked=True)
        assert contents(tmp_path) == {tmp_path / FILE: damaged}


def test_the_servers_pages_explain_a_damaged_store_and_a_key_that_cannot_be_replaced(tmp_path):
    code, key = a_class(tmp_path), Access.kept_in(tmp_path).link("")
    whole = (tmp_path / FILE).read_bytes()
    (tmp_path / FILE).write_bytes(whole[:-PAGE] + bytes(PAGE))
    full = "import os; os.fsync = lambda _: (_ for _ in ()).throw(OSError(28, 'No space left on device'))"
    undrawn = "from folkwidgets.app.server import application; application.NAMES = ()"
    with running([*command_for(tmp_path, f"{full}; {undrawn}"), "--data", str(tmp_path)]) as server:
        teacher, pupil = server.device(teacher=True), server.device()
        assert "classroom.sqlite in the data folder is damaged" in server.output()
        assert "is damaged" in pupil.ask(f"join/{code}").text
        assert pupil.ask(f"join/{code}/poll?place=1", {}).status == 503
        refused = teacher.ask("fr/teacher/key", {})
        assert (refused.status, "Le disque est plein" in refused.text) == (503, True)
        assert teacher.ask("teacher/").status == 200
        assert key == f"?key={(tmp_path / KEY_FILE).read_text()}"

        (tmp_path / FILE).write_bytes(whole)
        assert "Which group are you in?" in pupil.ask(f"join/{code}").text
        assert "Traceback" not in server.output()
