"""What the Windows zip's builder refuses. `python run.py platforms wine` runs a real zip."""

import io
from hashlib import sha256
from zipfile import ZipFile

import pytest

from tools.bundle import archive, interpreter, launchers, licences
from tools.bundle.errors import BuildError


@pytest.fixture
def top(tmp_path):
    folder = tmp_path / "top"
    (folder / "program").mkdir(parents=True)
    (folder / "program/python.exe").write_bytes(b"MZ")
    launchers.write(folder)
    return folder


def test_the_launchers_are_unzipped_last_and_are_as_cmd_needs_them(top, tmp_path):
    (top / "program/._python.exe").write_bytes(b"left by a Mac")
    archive.write(top, tmp_path / "out.zip", [top])
    with ZipFile(tmp_path / "out.zip") as written:
        assert written.namelist() == [
            "program/python.exe",
            "New lesson.cmd",
            "Play.cmd",
            "Read me.txt",
            "Teach a class.cmd",
        ]
        script = written.read("Teach a class.cmd")
    assert script.startswith(b"@echo off\r\n")
    assert script.count(b"\n") == script.count(b"\r\n")
    assert b"folkwidgets.app.double_click teach %*" in script


@pytest.mark.parametrize("fault", ["longer than", "names a folder", "must be under"])
def test_a_zip_past_a_limit_is_refused_and_the_last_one_stays(top, tmp_path, monkeypatch, fault):
    if fault == "longer than":
        monkeypatch.setattr(archive, "LONGEST_PATH", len("program/python.exe") - 1)
    elif fault == "names a folder":
        (top / "program/script").write_bytes(f"#!{top / 'python'}".encode())
    else:
        monkeypatch.setattr(archive, "MOST_BYTES", 100)
    (tmp_path / "out.zip").write_bytes(b"the last one")
    with pytest.raises(BuildError, match=fault):
        archive.write(top, tmp_path / "out.zip", [top])
    assert (tmp_path / "out.zip").read_bytes() == b"the last one"


def test_work_with_no_licence_text_is_refused(tmp_path):
    with pytest.raises(BuildError, match="bare 2 comes with no licence"):
        licences.write(tmp_path / "Licences", [licences.Work("bare", "2", "MIT", "", {})])


def test_a_damaged_download_is_fetched_again_and_a_wrong_one_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(interpreter, "_channel", lambda: "channel/")
    monkeypatch.setattr(interpreter, "urlopen", lambda *_, **__: io.BytesIO(b"whole"))
    (tmp_path / "a.conda").write_bytes(b"who")
    assert interpreter.download("a.conda", sha256(b"whole").hexdigest(), tmp_path).read_bytes() == b"whole"
    with pytest.raises(BuildError, match="checksum"):
        interpreter.download("b.conda", sha256(b"another").hexdigest(), tmp_path)
    assert not (tmp_path / "b.conda").exists()
