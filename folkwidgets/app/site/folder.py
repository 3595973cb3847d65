"""Puts a new site in the place of the last one, whole or not at all, and harms no file that a build did not write."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from folkwidgets.app.commands import Refusal
from folkwidgets.listing import is_the_systems, visible_in
from folkwidgets.settings import data_folder
from folkwidgets.words import _

RECORD = "folkwidgets-site.json"
"""Lists the files that the build wrote."""
_VERSION = 1
_WORK = ".folkwidgets-draft"


@contextmanager
def replacing_site(folder: Path) -> Iterator[Path]:
    """An empty folder to build in. What it holds goes into `folder` when the block ends well."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(_("{folder} is a file. Name a new or empty folder.", folder=folder))
    locks = data_folder() / "site"
    locks.mkdir(parents=True, exist_ok=True)
    with FileLock(locks / f"{sha256(bytes(folder.resolve())).hexdigest()[:16]}.lock"):
        ours, existed, work = _written_before(folder), folder.exists(), folder / _WORK
        shutil.rmtree(work, ignore_errors=True)  # Left by a build that was killed.
        (new := work / "new").mkdir(parents=True)
        try:
            yield new
            record = {"version": _VERSION, "files": sorted(_files(new, new))}
            (new / RECORD).write_bytes(json.dumps(record, indent=0).encode())
            names = {name.partition("/")[0] for name in (*ours, *_files(new, new))}
            _carry_over(folder, new, {file for name in names for file in _files(folder / name, folder)} - ours)
            _swap(folder, new, work / "old", sorted(names))
        finally:
            shutil.rmtree(work, ignore_errors=True)
            if not existed:
                with suppress(OSError):
                    folder.rmdir()


def _written_before(folder: Path) -> set[str]:
    # Hidden files, such as .git or .DS_Store, leave a folder empty to the eye, and are never touched.
    present = {entry.name for entry in visible_in(folder)}
    if not present:
        return set()
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        record = json.loads((folder / RECORD).read_bytes())
        if record["version"] == _VERSION:
            return {RECORD, *(name for name in record["files"] if name.partition("/")[0] in present)}
    raise Refusal(
        _(
            "{folder} holds other files, and is not a site that this command built. Name a new or empty folder.",
            folder=folder,
        )
    )


def _files(top: Path, root: Path) -> list[str]:
    """Hidden ones too, but not the system's, which describe files that are about to be replaced."""
    found = top.rglob("*") if top.is_dir() and not top.is_symlink() else [top]
    paths = (file.relative_to(root) for file in found if file.is_file() or file.is_symlink())
    return [path.as_posix() for path in paths if not any(map(is_the_systems, path.parts))]


def _carry_over(folder: Path, new: Path, names: set[str]) -> None:
    """Files that someone added among ours stay where they were."""
    for name in sorted(names):
        if (new / name).exists():
            raise Refusal(_("{file} is in the way of the new site. Move it, and build again.", file=folder / name))
        (new / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, new / name, follow_symlinks=False)


def _swap(folder: Path, new: Path, old: Path, names: list[str]) -> None:
    old.mkdir()
    moves = [move for name in names for move in ((folder / name, old / name), (new / name, folder / name))]
    made = []
    try:
        for source, target in moves:
            if source.exists():
                source.rename(target)
                made.append((source, target))
    except BaseException:  # Windows will not move a folder in which a file is open.
        for source, target in reversed(made):
            target.rename(source)
        raise
