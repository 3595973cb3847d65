"""Files that every visitor needs: each is compressed once, off the event loop, and browsers keep it for good."""

import asyncio
import gzip
import re
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path

from tornado.web import HTTPError, RequestHandler
from voila.static_file_handler import MultiStaticFileHandler

# Windows takes media types from its registry, where a script may be "text/plain", which no browser would run.
_TEXTS = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
# An address that holds a version or a hash changes when its file does.
_VERSIONED = re.compile(r"\?v=|/v\d+\.[^/]+/|[/.][0-9a-f]{16,}\.\w+$")
MOST_KEPT = 256


class Asset:
    def __init__(self, body: bytes, suffix: str) -> None:
        self.body, self.media_type = body, _TEXTS[suffix]
        self.name = sha256(body).hexdigest()[:20] + suffix

    @cached_property
    def _compressed(self) -> asyncio.Future[bytes]:
        """Those who ask together wait for the same work."""
        return asyncio.ensure_future(asyncio.to_thread(gzip.compress, self.body, 6, mtime=0))

    async def send(self, visit: RequestHandler) -> None:
        for_good = _VERSIONED.search(visit.request.uri or "")
        visit.set_header("Cache-Control", "max-age=31536000, immutable" if for_good else "no-cache")
        visit.set_header("Content-Type", self.media_type)
        visit.set_header("Etag", f'W/"{self.name}"')
        if visit.check_etag_header():
            visit.set_status(304)
        elif "gzip" in visit.request.headers.get("Accept-Encoding", ""):
            visit.set_header("Content-Encoding", "gzip")
            visit.write(await self._compressed)
        else:
            visit.write(self.body)


_kept: dict[str, Asset] = {}


def keep(text: str, suffix: str) -> Asset:
    """Have `Kept` serve a text that is in no file of ours. The longest unused gives way."""
    fresh = Asset(text.encode(), suffix)
    _kept[fresh.name] = asset = _kept.pop(fresh.name, fresh)
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
    return asset


class Kept(RequestHandler):
    async def get(self, name: str) -> None:
        if name not in _kept:
            raise HTTPError(404)
        await _kept[name].send(self)


@lru_cache(maxsize=MOST_KEPT)
def _read(file: Path, _changed: float) -> Asset:
    return Asset(file.read_bytes(), file.suffix)


class Files(MultiStaticFileHandler):  # type: ignore[misc]  # Voila has no types
    """The first file of that name in any of `paths`. Fonts and pictures are compressed already, and go as they are."""

    async def get(self, path: str, include_body: bool = True) -> None:
        if not include_body or Path(path).suffix not in _TEXTS:
            await super().get(path, include_body)
            return
        self.path = self.parse_url_path(path)
        found = self.get_absolute_path(self.root, self.path)  # which also chooses the root
        if file := self.validate_absolute_path(self.root, found):
            await _read(Path(file), Path(file).stat().st_mtime).send(self)

    def get_cache_time(self, *_file: object) -> int:
        return self.CACHE_MAX_AGE if _VERSIONED.search(self.request.uri) else 0
