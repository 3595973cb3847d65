"""Files that people keep: read as they were really saved, and written whole or not at all."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from folkwidgets.words import _, number

MEGABYTE = 1_000_000


class BadFile(ValueError):
    """A file that cannot be used. Its message names the cause, in the page's language."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadFile(_("This file is too big: the limit is {limit} MB.", limit=number(limit / MEGABYTE)))


def read_at_most(path: str | os.PathLike[str], limit: int) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(limit + 1)
    check_size(len(data), limit)
    return data


def decoded(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark, or else what Windows calls ANSI."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # A file cut in the middle of a character is still in its own encoding.
        cut_short = error.end >= len(error.object) and error.reason in ("unexpected end of data", "truncated data")
        return data.decode(encoding if cut_short and encoding != "utf-8" else "cp1252", errors="replace")


def parsed_json(data: bytes, not_ours: str) -> dict[str, Any]:
    """The object in a JSON file. `not_ours` is the message for a file of another kind."""
    text = decoded(data).strip()
    if not text:
        raise BadFile(_("This file is empty."))
    try:
        found = json.loads(text)
    except RecursionError:
        raise BadFile(_("This file is nested too deeply.")) from None
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise BadFile(not_ours) from None
        if text.count("{") > text.count("}") and (not text.endswith("}") or error.pos >= len(text)):
            raise BadFile(_("This file is cut short: its end is missing.")) from None
        raise BadFile(_("This file is damaged at line {line}.", line=error.lineno)) from None
    except ValueError:
        raise BadFile(_("This file holds a number that is too long.")) from None
    if not isinstance(found, dict):
        raise BadFile(not_ours)
    return found


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """After a crash or a full disk, the file is the old one or the new one."""
    file = Path(path).resolve()
    draft = file.with_name(f".{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as written:
            written.write(data)
            written.flush()
            os.fsync(written.fileno())
        draft.replace(file)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None
