"""Zip files that depend only on what they hold, so that an unchanged one keeps its address from build to build."""

import zipfile
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from typing import TypeAlias

Files: TypeAlias = Mapping[str, bytes]


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    with zipfile.ZipFile(written := BytesIO(), "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16  # The same when built on Windows.
            archive.writestr(entry, files[name], method)
    return written.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def digest(*parts: bytes) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:16]
