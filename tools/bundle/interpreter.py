"""Python for Windows and the DLLs that it needs, from the conda-forge packages that python.sha256 lists."""

import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path, PurePosixPath
from urllib.request import urlopen
from zipfile import ZipFile

from zstandard import ZstdDecompressor

from folkwidgets.atomic import write_whole
from tools.bundle.errors import BuildError
from tools.bundle.licences import Work

VERSION = "3.11"
_PINS = Path(__file__).with_name("python.sha256")
# With this file beside it, Python ignores the registry, PYTHONPATH, PYTHONHOME and any other Python's packages.
_PATH_FILE, _SEARCH_PATH = f"python{VERSION.replace('.', '')}._pth", b"Lib\r\nDLLs\r\nLib\\site-packages\r\n"


def release() -> str:
    """In full, since some wheels ask for a late 3.11."""
    return _PINS.read_text(encoding="ascii").partition(" python-")[2].partition("-")[0]


def install(program: Path, cache: Path) -> list[Work]:
    pins = [line.split() for line in _PINS.read_text(encoding="ascii").splitlines()]
    works = [_unpack(download(name, digest, cache), program) for digest, name in pins]
    (program / _PATH_FILE).write_bytes(_SEARCH_PATH)
    return works


def _channel() -> str:
    """Where this computer finds conda-forge."""
    if not (micromamba := shutil.which("micromamba")):
        raise BuildError("The zip's Python comes from conda-forge. Install micromamba, and put it on PATH.")
    settings = subprocess.check_output([micromamba, "config", "list", "channel_alias", "--all", "--json"])
    return f"{json.loads(settings)['channel_alias'].rstrip('/')}/conda-forge/win-64/"


def download(name: str, digest: str, cache: Path) -> Path:
    file = cache / name
    if not (file.is_file() and sha256(file.read_bytes()).hexdigest() == digest):
        try:
            with urlopen(_channel() + name, timeout=60) as response:
                content = response.read()
        except OSError as error:
            raise BuildError(f"Could not download {name} from conda-forge: {error}") from error
        if sha256(content).hexdigest() != digest:
            raise BuildError(f"The download of {name} does not have the checksum in {_PINS.name}.")
        write_whole(file, content)
    return file


def _unpack(package: Path, program: Path) -> Work:
    about: dict[str, str] = {}
    texts = {}
    for path, content in _files(package):
        if path.as_posix() in ("info/index.json", "info/about.json"):
            about |= json.loads(content)
        elif path.is_relative_to("info/licenses") or path.name == "LICENSE_PYTHON.txt":
            texts[path.name] = content
        elif place := _place(path):
            (program / place).parent.mkdir(parents=True, exist_ok=True)
            (program / place).write_bytes(content)
    return Work(about["name"], about["version"], about["license"], about["home"], texts)


def _files(package: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """A .conda file is a zip of two tars."""
    with ZipFile(package) as outer:
        for name in (name for name in outer.namelist() if name.endswith(".tar.zst")):
            with tarfile.open(fileobj=ZstdDecompressor().stream_reader(outer.open(name)), mode="r|") as inner:
                for member in inner:
                    if member.isfile() and (file := inner.extractfile(member)):
                        yield PurePosixPath(member.name), file.read()


def _place(path: PurePosixPath) -> str | None:
    """Conda finds DLLs through PATH. Beside python.exe, Windows finds them by itself."""
    if path.suffix == ".dll" or path.as_posix() == "python.exe":
        return path.name
    return path.as_posix() if path.parts[0] in ("Lib", "DLLs") and "__pycache__" not in path.parts else None
