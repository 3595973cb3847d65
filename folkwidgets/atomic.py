"""Writing a file whole or not at all: after a crash or a full disk, it is the old one or the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4


@contextmanager
def replacing(path: str | os.PathLike[str], mode: int = 0o666, draft: Path | None = None) -> Iterator[BinaryIO]:
    """A draft that takes the file's place when the block ends. A fixed `draft` overwrites one that a crash left."""
    file = Path(path).resolve()
    draft = draft or file.with_name(f".{uuid4().hex}.part")
    try:
        with open(draft, "w+b", opener=partial(os.open, mode=mode)) as written:
            yield written
            written.flush()
            os.fsync(written.fileno())
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: str | os.PathLike[str], data: bytes, mode: int = 0o666) -> None:
    with replacing(path, mode) as file:
        file.write(data)
