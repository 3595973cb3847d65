"""Pupils' work, out of the files, folders and zips that it was handed in as. What is left out is named."""

import io
import os
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from folkwidgets.lessons import collecting, handin
from folkwidgets.lessons.work import Work, not_work
from folkwidgets.listing import is_the_systems
from folkwidgets.play import files
from folkwidgets.play.files import BadFile
from folkwidgets.words import _, number

LARGEST_ZIP = 100 * files.MEGABYTE
LARGEST_UNPACKED = 200 * files.MEGABYTE
MOST_FILES = 2000
MOST_ZIPS_DEEP = 3

_PARTS_OF_DOCUMENTS = {"[Content_Types].xml", "mimetype"}
_ZIPS = (files.ZIP, b"PK\x05\x06")  # The second is how an empty one starts.
_ENTRY = b"PK\x01\x02"
_UTF8_NAME = 0x800


class _PastLimit(BadFile):
    """Refuses the outermost zip whole: the first half of a class would pass for the class."""


class Gathering:
    def __init__(self) -> None:
        self.works: dict[str, Work] = {}
        """By file name."""
        self.left_out: list[tuple[str, str]] = []
        """Each file's name, and why."""

    def add_folder(self, folder: Path) -> None:
        """At any depth, since a school's platform gives each pupil a folder."""

        def name(path: Path) -> str:
            return path.relative_to(folder).as_posix()

        def failed(error: OSError) -> None:
            self._leave_out(name(Path(error.filename)), error)

        def wanted(path: Path) -> bool:
            if is_the_systems(path.name):
                return False
            if path.name.startswith("."):
                self._leave_out(name(path), _hidden())
            elif os.path.islink(path) and os.path.isdir(path):  # noqa: PTH112, PTH114 - Path's own may raise.
                self._leave_out(name(path), _("It is a link to another folder."))
            else:
                return True
            return False

        for parent, folders, names in os.walk(folder, onerror=failed):
            folders[:] = [inner for inner in sorted(folders) if wanted(Path(parent, inner))]
            for path in filter(wanted, (Path(parent, file) for file in sorted(names))):
                self.add_path(path, name(path))

    def add_path(self, path: Path, name: str, alone: bool = False) -> None:
        try:
            if path.is_fifo():  # Opening one would wait for ever.
                raise BadFile(not_work())
            with path.open("rb") as file:
                self.add(file, name, alone)
        except (BadFile, OSError) as problem:
            self._leave_out(name, problem)

    def add(self, file: IO[bytes], name: str, alone: bool = False) -> None:
        """A pupil's file or a zip. What is in a zip is named after it, unless it was chosen `alone`."""
        upload = _Upload()
        try:
            largest = _largest(file.read(len(files.ZIP)))
            files.check_size(file.seek(0, os.SEEK_END), largest)
            file.seek(0)
            upload.read(file.read(largest), name, "" if alone else f"{name}/", depth=0)
        except BadFile as problem:
            self._leave_out(name, problem)
            return
        for inner, found in upload.found:
            if isinstance(found, str):
                self._leave_out(inner, found)
            else:
                self.works[self._unused(_printable(inner))] = found

    def _leave_out(self, name: str, why: object) -> None:
        self.left_out.append((_printable(name), str(getattr(why, "strerror", None) or why)))

    def _unused(self, name: str) -> str:
        """A zip can hold one name many times."""
        unused, count = name, 1
        while unused in self.works:
            unused = f"{name} ({(count := count + 1)})"
        return unused


class _Upload:
    """One file, with the zips inside it, which share its limits."""

    def __init__(self) -> None:
        self.found: list[tuple[str, Work | str]] = []
        """By name: the work, or why there is none."""
        self._files = self._bytes = 0

    def read(self, data: bytes, name: str, prefix: str, depth: int) -> None:
        if data.startswith(_ZIPS):
            self._unpack(data, prefix, depth + 1)
        else:
            self.found.append((name, collecting.work_in(data)))

    def _unpack(self, data: bytes, prefix: str, depth: int) -> None:
        # Listing a million empty entries would itself take a gigabyte. Folders and stored documents add to the count.
        if data.count(_ENTRY) > 25 * MOST_FILES:
            raise _too_many()
        try:
            archive = ZipFile(io.BytesIO(data))
        except Exception as error:
            raise BadFile(_damaged()) from error
        # With its end cut off, a zip opens as the last zip that is stored inside it.
        if min((entry.header_offset for entry in archive.infolist()), default=0):
            raise BadFile(_damaged())
        if _PARTS_OF_DOCUMENTS.intersection(archive.namelist()):  # A docx or an odt is a zip too.
            raise BadFile(not_work())
        if depth > MOST_ZIPS_DEEP:
            raise BadFile(_("Zips inside zips are opened {most} deep at most.", most=MOST_ZIPS_DEEP))
        paths = [(_path(entry), entry) for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        paths = [(path, entry) for path, entry in paths if not any(map(is_the_systems, path))]
        if not paths:
            raise BadFile(_("This file is empty."))
        self._spend(len(paths), 0)
        for path, entry in sorted(paths, key=lambda pair: pair[0]):
            name = prefix + "/".join(path)
            try:
                if any(part.startswith(".") and part != ".." for part in path):
                    raise BadFile(_hidden())
                self.read(self._unpacked(archive, entry), name, f"{name}/", depth)
            except _PastLimit:
                raise
            except BadFile as problem:
                self.found.append((name, str(problem)))

    def _unpacked(self, archive: ZipFile, entry: ZipInfo) -> bytes:
        try:
            with files.member(archive, entry) as file:
                start = file.read(len(files.ZIP))
                files.check_size(entry.file_size, _largest(start))
                self._spend(0, entry.file_size)
                return start + file.read(entry.file_size)
        except BadFile:
            raise
        except Exception as error:  # In the header, the deflated stream or the checksum.
            raise BadFile(_damaged()) from error

    def _spend(self, count: int, size: int) -> None:
        self._files += count
        self._bytes += size
        if self._files > MOST_FILES:
            raise _too_many()
        if self._bytes > LARGEST_UNPACKED:
            limit = number(LARGEST_UNPACKED / files.MEGABYTE)
            raise _PastLimit(_("This zip is too big: the limit is {limit} MB once unpacked.", limit=limit))


def _largest(start: bytes) -> int:
    return LARGEST_ZIP if start in _ZIPS else handin.LARGEST


def _too_many() -> _PastLimit:
    return _PastLimit(_("This zip holds too many files: the limit is {limit}.", limit=number(MOST_FILES)))


def _damaged() -> str:
    return _("This zip is damaged or cut short. Download it again.")


def _hidden() -> str:
    return _("It is hidden: a name that starts with a dot is not opened.")


def _path(entry: ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # A Mac writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def _printable(name: str) -> str:
    """It goes to a terminal and a spreadsheet."""
    return "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in unicodedata.normalize("NFC", name))
