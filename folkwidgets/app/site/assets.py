"""The site's scripts, styles and pictures. Each address holds a hash, so it never stands for two versions."""

import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from folkwidgets.drawing.sprites import sprite
from folkwidgets.listing import visible_in

_FRAME = Path(__file__).parent.with_name("static")
_SCRIPTS = Path(__file__).with_name("static")


class Assets:
    """Writes each when it is first asked for. Addresses are relative to the site's root."""

    def __init__(self, site: Path) -> None:
        self._site = site

    def add(self, name: str, content: str | bytes) -> str:
        data = content.encode() if isinstance(content, str) else content
        stem, _dot, suffix = name.rpartition(".")
        stem = re.sub(r"[^A-Za-z0-9_-]", "-", stem)
        return self._write(f"assets/{stem}-{_hash(data)}.{suffix}", data)

    def of_frame(self, name: str) -> str:
        """One that the server has too."""
        return self.add(name, (_FRAME / name).read_bytes())

    def sprite(self, name: str) -> str:
        return self.add(f"{name}.svg", sprite(name))

    @cached_property
    def scripts(self) -> str:
        """The folder of the site's own modules, which import each other by name."""
        files = {file.name: file.read_bytes() for file in visible_in(_SCRIPTS, "*.*")}
        folder = f"assets/site-{_hash(repr(files).encode())}/"
        for name, data in files.items():
            self._write(folder + name, data)
        return folder

    def _write(self, address: str, data: bytes) -> str:
        if not (file := self._site / address).exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        return address


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
