"""The Licences folder: a list of all the work by others, and each one's own texts."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tools.bundle.errors import BuildError

# SQLite is in the public domain, and its package has no text.
_NEEDS_NO_TEXT = "blessing"
_HEADING = """\
Folkwidgets for Windows carries the following work by others. Python and its DLLs are conda-forge's builds, and the rest
are the makers' own wheels. No file is changed, but tests, type stubs and other parts that are never used are left out.
Each one's licence is in this folder, under its name. SQLite is in the public domain, and has none.
"""


class Work(NamedTuple):
    name: str
    version: str
    licence: str
    home: str
    texts: dict[str, bytes]


def write(folder: Path, works: Iterable[Work]) -> None:
    folder.mkdir()
    entries = []
    for work in sorted(works, key=lambda work: work.name.lower()):
        if not work.texts and work.licence != _NEEDS_NO_TEXT:
            raise BuildError(f"{work.name} {work.version} comes with no licence text, so it cannot go in the zip.")
        entries.append(f"{work.name} {work.version}\n    {work.licence or 'See its text.'}\n    {work.home}".rstrip())
        plain = []
        for name, text in sorted(work.texts.items()):
            suffix = PurePosixPath(name).suffix.lower()
            if suffix in (".rtf", ".docx"):
                (folder / f"{work.name}{suffix}").write_bytes(text)
            else:
                plain.append(f"== {name} ==\n\n".encode() + text)
        if plain:
            (folder / f"{work.name}.txt").write_bytes(b"\n\n".join(plain))
    (folder / "_List.txt").write_text("\n".join([_HEADING, *entries, ""]), encoding="utf-8", newline="\r\n")
