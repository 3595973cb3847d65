"""The checkout's two launchers, with a run.py that only reports how it was called."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has the zip's launchers instead")


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Mes élèves (5e) & l'été"
    (folder / "tools").mkdir(parents=True)
    for name in ("Play.command", "Teach a class.command", "tools/launch.sh"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "run.py").write_text("import sys; print(sys.argv[1:]); sys.exit(3 if '--fail' in sys.argv else 0)")
    (folder / "bin").mkdir()
    for program in ("dirname", "uname"):
        (folder / "bin" / program).symlink_to(shutil.which(program))
    return folder


def add_program(checkout, name, script):
    (checkout / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
    (checkout / "bin" / name).chmod(0o755)


def start(checkout, name, *arguments, **settings):
    environment = {"PATH": str(checkout / "bin"), **settings}
    command = [checkout / f"{name}.command", *arguments]
    done = subprocess.run(command, env=environment, cwd=os.sep, input=b"\n", capture_output=True, timeout=60)
    return done.returncode, done.stdout.decode().splitlines()


@pytest.mark.parametrize(("name", "purpose"), [("Play", "play"), ("Teach a class", "teach")])
def test_it_passes_over_an_old_python(checkout, name, purpose):
    add_program(checkout, "python3", "exit 1")
    add_program(checkout, "python3.11", f'exec "{sys.executable}" "$@"')
    assert start(checkout, name, "--data", "a b") == (0, [str(["--double-click", purpose, "--data", "a b"])])


def test_a_failure_waits_to_be_read(checkout):
    add_program(checkout, "python3", f'exec "{sys.executable}" "$@"')
    status, lines = start(checkout, "Play", "--fail")
    assert (status, lines[-1]) == (3, "Press Enter to close this window.")


@pytest.mark.parametrize(("spoken", "words"), [("C", "needs Python 3.11"), ("fr_FR.UTF-8", "besoin de Python 3.11")])
def test_no_python_is_said_plainly(checkout, spoken, words):
    status, lines = start(checkout, "Play", LANG=spoken)
    assert status == 1
    assert words in lines[0]


def test_a_file_manager_that_gives_no_window_gets_one_window(checkout):
    add_program(checkout, "python3", f'exec "{sys.executable}" "$@"')
    add_program(checkout, "xterm", 'echo window "$1"; shift; exec "$@"')
    assert start(checkout, "Play", DISPLAY=":9") == (0, ["window -e", "['--double-click', 'play']"])
