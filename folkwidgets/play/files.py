"""Files that people keep: read as they were really saved, and written whole or not at all."""

import errno
import json
import math
import os
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from folkwidgets.words import _, number

MEGABYTE = 1_000_000
ZIP = b"PK\x03\x04"
"""How a zip starts, and so an xlsx or ods too."""
_APPLE_DOUBLE = b"\x00\x05\x16\x07"
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp949"]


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


def member(archive: ZipFile, entry: ZipInfo) -> IO[bytes]:
    """It gives no more than `entry.file_size`. The rarer methods would unpack any amount in one step."""
    if entry.flag_bits & 1:
        raise BadFile(_("This file is locked with a password."))
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadFile(_("This file is packed in a way that cannot be read. Unpack it first."))
    return archive.open(entry)


def decoded(data: bytes | str, not_text: str = "") -> str:
    """UTF-8, UTF-16 with its mark, or Windows' Western or Korean encoding. `not_text` is the message for the rest."""
    if isinstance(data, str):
        return data
    if data.startswith(_APPLE_DOUBLE):
        raise BadFile(_("A Mac left this beside the real file. Choose the one whose name does not start with “._”."))
    from charset_normalizer import from_bytes

    # The whole file must decode, but next to none of it is scored as prose: that takes “Élèves;dé 1” for Korean.
    reading = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if reading is None:
        raise BadFile(not_text or _("This file is not text, or its end is missing."))
    return str(reading)


def parsed_json(data: bytes | str, not_ours: str) -> dict[str, Any]:
    """The object in a JSON file. `not_ours` is the message for a file of another kind."""
    text = decoded(data, not_ours).strip()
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


def is_disk_full(error: BaseException | None) -> bool:
    """A school account's quota counts as its disk."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def why_failed(error: OSError) -> str:
    if is_disk_full(error):
        return _("The disk is full. Free some space, then try again.")
    return error.strerror or str(error)
