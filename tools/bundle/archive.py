"""The zip itself, written only if it is within its limits."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from folkwidgets.app.double_click import LONGEST_PATH
from folkwidgets.atomic import replacing
from folkwidgets.listing import is_the_systems
from tools.bundle.errors import BuildError

MOST_BYTES = 150_000_000


def write(folder: Path, target: Path, private: Sequence[Path]) -> int:
    """Returns the number of files. None may name one of the `private` folders."""
    found = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if _is_shipped(file))
    # The launchers come last, so that nobody can start one while the rest is still being unzipped.
    names = sorted(found, key=lambda name: ("/" not in name, name))
    marks = {spelt.encode() for each in private for spelt in (str(each), each.as_posix(), each.as_uri())}
    target.parent.mkdir(parents=True, exist_ok=True)
    with replacing(target) as file:
        with ZipFile(file, "w") as archive:
            for name in names:
                content = (folder / name).read_bytes()
                if len(name) > LONGEST_PATH:
                    raise BuildError(f"{name} is longer than {LONGEST_PATH} characters.")
                if any(mark in content for mark in marks):
                    raise BuildError(f"{name} names a folder of this computer.")
                entry = ZipInfo(name, date_time=(2000, 1, 1, 12, 0, 0))
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, content, ZIP_DEFLATED)
        if file.tell() >= MOST_BYTES:
            raise BuildError(f"The zip would be {file.tell():,} bytes, and must be under {MOST_BYTES:,}.")
    return len(names)


def _is_shipped(file: Path) -> bool:
    return file.is_file() and not is_the_systems(file.name)
