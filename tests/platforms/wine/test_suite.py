"""Our own tests, run by the zip's Python and libraries on a copy of the checkout, as an editable install would be."""

import os
import re
import shutil
from pathlib import Path

from tests.servers import wait_until

ROOT = Path(__file__).parents[3]

# What touches files, SQLite, locks and processes. Left out:
# - the rules, lessons, analysis and widgets, which compute the same anywhere;
# - the tests that start a server, which is slow under Wine: test_zip.py covers that ground;
# - what needs a program that the zip lacks: a browser, Node, Numba, JupyterHub, MkDocs, pip or venv.
SELECTION = [
    "tests/analysis/test_table_cache.py",
    "tests/app/test_handed_in.py",
    "tests/app/test_run.py",
    "tests/classroom",
    "tests/drawing/test_sprites.py",
    "tests/play",
    "tests/released/test_browser_storage.py",
    "tests/teacher/test_console.py",
]


def test_the_tests_of_files_and_processes_pass(computer, tmp_path):
    program = computer.unzip(computer.home / "Python") / "program"
    packages, checkout = program / "Lib/site-packages", computer.home / "Code"
    for folder in ("folkwidgets", "notebooks", "tests", "docs"):
        shutil.copytree(ROOT / folder, checkout / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "pins.txt", "run.py"):
        shutil.copy(ROOT / file, checkout)
    # With a ._pth file, Python would ignore the folders and variables that tests give to their processes.
    next(program.glob("*._pth")).unlink()
    shutil.rmtree(packages / "folkwidgets")
    shutil.copytree(os.environ["FOLKWIDGETS_TEST_TOOLS"], tools := computer.home / "Tools")
    found = [os.path.relpath(folder, packages) for folder in (checkout, tools)]
    (packages / "tests.pth").write_text("\n".join(found), encoding="ascii")

    command = [computer.windows_path(program / "python.exe"), "-m", "pytest", "--tb=short", *SELECTION]
    environment = {**computer.environment, "FOLKWIDGETS_TEST_CACHE": computer.windows_path(program / "ready")}
    window = computer.window(command, tmp_path / "log", cwd=checkout, env=environment)
    try:
        assert window.process.wait(900) == 0
        wait_until(lambda: re.search(r"\d+ passed", window.output()), "pytest's last line")
    finally:
        print(window.output())
        computer.kill("python.exe")
