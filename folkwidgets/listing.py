"""Lists folders without what systems leave in them. On a USB stick or in a zip, a Mac puts `._app.po` by `app.po`."""

from pathlib import Path

_LEFT_BY_SYSTEMS = {"desktop.ini", "Thumbs.db", "__MACOSX", ".DS_Store"}


def is_the_systems(name: str) -> bool:
    return name in _LEFT_BY_SYSTEMS or name.startswith("._")


def visible_in(folder: Path, pattern: str = "*") -> list[Path]:
    """What `folder.glob(pattern)` finds, in order, less all that is hidden or the system's below `folder`."""
    depth = len(folder.parts)
    return sorted(path for path in folder.glob(pattern) if not any(map(_is_unseen, path.parts[depth:])))


def _is_unseen(name: str) -> bool:
    return name.startswith(".") or is_the_systems(name)
