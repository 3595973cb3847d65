"""The SQLite file that the server and every page's kernel share."""

import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from folkwidgets.classroom.errors import StoreError
from folkwidgets.classroom.schema import MIGRATIONS
from folkwidgets.play.files import MEGABYTE, is_disk_full
from folkwidgets.settings import data_folder
from folkwidgets.words import _

FILE = "classroom.sqlite"
CODE_LENGTH = 5
# No vowels, so no words; and no two signs that look alike from the back of a room.
_CODE_SIGNS = "CDFHJKMNPRTVWX3469"
_PATIENCE_SECONDS = 5
_NETWORK_SYSTEMS = ("nfs", "cifs", "smb", "afp", "webdav", "davfs", "fuse.sshfs", "9p", "ceph", "glusterfs", "lustre")


def on_network_drive(folder: Path) -> bool:
    import psutil

    folder = folder.resolve()
    mounts = [mount for mount in psutil.disk_partitions(all=True) if folder.is_relative_to(mount.mountpoint)]
    mount = max(mounts, key=lambda mount: len(mount.mountpoint), default=None)
    remote = mount is not None and (mount.fstype.startswith(_NETWORK_SYSTEMS) or "remote" in mount.opts.split(","))
    return remote or folder.drive.startswith("\\\\")


def typed_code(text: str) -> str:
    """A code as it is stored, however it was typed."""
    return re.sub(r"[\s.-]", "", text[:40]).upper()


class Store:
    """One connection, which threads take in turn."""

    def __init__(self, folder: Path | None = None, *, checked: bool = False) -> None:
        """`checked` reads the whole file first, so that damage is met now and not in the middle of a lesson."""
        self.folder = folder or data_folder()
        self._lock = RLock()
        with self._explaining():
            self.folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.folder / FILE, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            # What is committed survives a killed process. What is deleted is overwritten.
            for setting in ("foreign_keys = ON", "synchronous = NORMAL", "secure_delete = ON"):
                self.rows(f"PRAGMA {setting}")
            if checked and self.value("PRAGMA integrity_check(1)") != "ok":
                raise StoreError(_damaged())
            if self.value("PRAGMA user_version") != len(MIGRATIONS):
                self._migrate()
        except StoreError:
            self.close()  # Windows cannot move a file that is open.
            raise

    def choose_journal(self) -> bool:
        """WAL, unless this is a network drive, where its shared memory is unsafe. Says whether it is one."""
        remote = on_network_drive(self.folder)
        wanted = "delete" if remote else "wal"
        if self.value("PRAGMA journal_mode") != wanted:
            self.value(f"PRAGMA journal_mode = {wanted}")
        return remote

    def _migrate(self) -> None:
        if not self.value("PRAGMA user_version"):
            with suppress(StoreError):  # Another process may be making it too.
                self.choose_journal()
        with self.writing():
            version = self.value("PRAGMA user_version")
            if version > len(MIGRATIONS):
                raise StoreError(_("The rooms were saved by a newer version of Folkwidgets. Update to open them."))
            for script in MIGRATIONS[version:]:
                for statement in script.split(";"):
                    self.rows(statement)
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            raise StoreError(_why(error, self.folder)) from error

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._explaining():
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        found = self.rows(query, *values)
        return found[0][0] if found else None

    def insert(self, query: str, *values: object) -> int:
        """Gives the new row's id."""
        with self._lock, self._explaining():
            return self._connection.execute(query, values).lastrowid or 0

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All of it or none, with no other writer in between. It may be nested."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                self.rows("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.rollback()

    def new_code(self) -> str:
        """Rooms and tables share one set of codes, so that one page joins either."""
        while True:
            code = "".join(secrets.choice(_CODE_SIGNS) for _sign in range(CODE_LENGTH))
            if not self.value("SELECT 1 FROM codes WHERE code = ?", code):
                self.rows("INSERT INTO codes VALUES (?)", code)
                return code

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def _damaged() -> str:
    return _(
        "The file {file} in the data folder is damaged. Stop Folkwidgets, move that file to another folder, "
        "and start again with no rooms. Or put a backup in its place.",
        file=FILE,
    )


def _has_space(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free > MEGABYTE
    return True


def _why(error: Exception, folder: Path) -> str:
    name = getattr(error, "sqlite_errorname", "")
    # When it is one of the files beside the database that cannot grow, SQLite does not say that the disk is full.
    unexplained = name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))
    if name.startswith("SQLITE_FULL") or is_disk_full(error) or (unexplained and not _has_space(folder)):
        return _("The teacher’s computer has no disk space left, so that was not saved. Free some, then try again.")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return _("The teacher’s computer is too busy, so that was not saved. Try again.")
    garbled = isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode")
    if garbled or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return _damaged()
    return _("The data folder cannot be written to, so that was not saved. Check its disk and its permissions.")
