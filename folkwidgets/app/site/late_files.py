"""In the browser: the modules and solved tables that a game's first move does without, fetched when first used."""

import json
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from io import BytesIO
from pathlib import Path

from folkwidgets import settings

INDEX = "late-modules.json"
"""In the package's zip. Under each later zip's name in the bundle, it lists that zip's bytecode files."""


class LateModules:
    """It must come first in `sys.meta_path`, or a folder with only styles in it so far would pass for a package."""

    def __init__(self, folder: Path, download: Callable[[str], bytes]) -> None:
        self._folder, self._download = folder, download
        self._index: dict[str, list[str]] = json.loads((folder / INDEX).read_bytes())
        self._homes = {
            file.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."): (part, file)
            for part, files in self._index.items()
            for file in files
        }

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in self._homes:
            return None
        part, file = self._homes[name]
        if part == "numpy":  # It cannot be imported again after a failure, so all that it imports must come first.
            self._unpack("more")
        self._unpack(part)
        return spec_from_file_location(name, self._folder / file)

    def _unpack(self, part: str) -> None:
        """Unless the page has already. A zip that fails to arrive is asked for again at the next import."""
        if not (self._folder / self._index[part][-1]).exists():
            from zipfile import ZipFile

            with ZipFile(BytesIO(self._download(part))) as archive:
                archive.extractall(self._folder)


def install(
    folder: Path, tables: Mapping[str, str], part: Callable[[str], bytes], file: Callable[[str], bytes]
) -> None:
    """`part` gives a zip by its name in the bundle, and `file` a table by its address. Either may raise OSError."""

    def fetch_table(path: Path) -> None:
        if address := tables.get(path.relative_to(settings.data_folder()).as_posix()):
            with suppress(OSError):  # It is solved here instead.
                path.write_bytes(file(address))

    sys.meta_path.insert(0, LateModules(folder, part))
    settings.fetch_table = fetch_table
