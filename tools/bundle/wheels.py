"""Folkwidgets and its dependencies, as the tested wheels for Windows."""

import re
import shutil
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path
from zipfile import ZipFile

from tools.bundle import interpreter
from tools.bundle.errors import run
from tools.bundle.licences import Work

PINS = "pins.txt"
# A page has no debugger and completes no code. These are a third of all the files, and have the longest paths.
_UNUSED = ["debugpy", "jedi", "parso"]
_UV_PIP = [sys.executable, "-m", "uv", "pip"]
_HOME_LABEL = re.compile(r"home|source|repository|code|github|documentation", re.IGNORECASE)
_LICENCE_FILE = re.compile(r"(^|[._-])(licen[cs]es?|copying|notice|authors)($|[._-])", re.IGNORECASE)


def build_own(checkout: Path, folder: Path) -> Path:
    """Our wheel, which is also left unpacked in `folder`."""
    run("build the wheel", sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=checkout)
    [wheel] = folder.glob("folkwidgets-*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(folder)
    return wheel


def install(wheel: Path, checkout: Path, program: Path) -> list[Work]:
    packages = program / "Lib" / "site-packages"
    target = ["--quiet", "--python", sys.executable, "--target", str(packages)]
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", interpreter.release()]
    tested = ["--only-binary", ":all:", "--constraints", PINS, "--link-mode", "copy"]
    run("install the wheels", *_UV_PIP, "install", *target, *windows, *tested, f"{wheel}[server]", cwd=checkout)
    run("leave out the unused wheels", *_UV_PIP, "uninstall", *target, *_UNUSED, cwd=checkout)
    works = [_work(package) for package in distributions(path=[str(packages)]) if package.name != "folkwidgets"]
    # Jupyter looks for these under sys.prefix.
    for name in ("share", "etc"):
        shutil.move(packages / name, program / name)
    return works


def _work(package: Distribution) -> Work:
    """With the licences of what it carries too, such as fonts, DLLs and scripts."""
    about = package.metadata
    files = [file for file in package.files or () if file.suffix not in (".py", ".pyi")]
    texts = {
        file.as_posix(): file.read_binary()
        for file in files
        if _LICENCE_FILE.search(file.name) or file.parts[1:2] == ("licenses",)
    }
    classified = [each.rpartition(" :: ")[2] for each in about.get_all("Classifier", []) if each.startswith("License")]
    names = about.get_all("License-Expression") or classified or about.get_all("License", [""])[0].splitlines()[:1]
    links = [each.partition(", ") for each in about.get_all("Project-URL", [])]
    homes = about.get_all("Home-page") or [url for label, _, url in links if _HOME_LABEL.match(label)] or [""]
    return Work(package.name, package.version, ", ".join(names), homes[0], texts)
