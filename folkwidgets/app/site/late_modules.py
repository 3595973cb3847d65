"""In the browser: the modules that a game's first move does without, each brought when it is first imported."""

import json
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

INDEX = "late-modules.json"
"""In the package's zip. Under each later zip's name in the bundle, it lists that zip's bytecode files."""

_FOLDER = Path(__file__).parents[3]


class LateModules:
    """It must come first in `sys.meta_path`, or a folder with only styles in it so far would pass for a package."""

    def __init__(self, bring: Callable[[str], object]) -> None:
        """`bring` unpacks the zip of this name beside our package, or raises."""
        self._bring = bring
        self._index: dict[str, list[str]] = json.loads((_FOLDER / INDEX).read_bytes())
        self._homes = {
            file.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."): (part, file)
            for part, files in self._index.items()
            for file in files
        }

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in self._homes:
            return None
        part, file = self._homes[name]
        # NumPy cannot be imported again after a failure, so all that it imports must be here before it begins.
        for needed in ("more", part) if part == "numpy" else (part,):
            if not (_FOLDER / self._index[needed][-1]).exists():
                self._bring(needed)
        return spec_from_file_location(name, _FOLDER / file)
