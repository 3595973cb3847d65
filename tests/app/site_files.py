"""Reading a built site as a crawler would."""

import json
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit


class Document(HTMLParser):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.file, self.html, self.tags = file, file.read_text(encoding="utf-8"), []
        self.feed(self.html)
        start = self.html.partition('id="site-page" type="application/json">')[2].partition("</script>")[0]
        self.start = json.loads(start) if start else None

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def addresses(self):
        yield from (found[name] for _tag, found in self.tags for name in ("href", "src") if name in found)
        if start := self.start:
            ours = [start["sprites"], *(canvas["script"] for canvas in start["canvases"]), *start["runtime"]["sizes"]]
            yield from (start["root"] + address for address in ours)


def broken_links(site: Path) -> list[str]:
    """An address must name a file inside the site, and an id in it or a wish that its widgets know."""
    site = site.resolve()
    pages = {file: Document(file) for file in site.rglob("*.html") if file.parent.name != "licences"}
    broken = []
    for file, page in pages.items():
        for address in set(page.addresses()):
            scheme, host, path, query, fragment = urlsplit(address)
            target = (file.parent / path).resolve() if path else file
            sound = not (scheme or host or query) and target.is_file() and target.is_relative_to(site)
            if not sound or (fragment and fragment not in _places(pages[target])):
                broken.append(f"{file.relative_to(site)}: {address}")
    return broken


def _places(page: Document) -> set[str]:
    canvases = page.start["canvases"] if page.start else []
    wishes = {wish for canvas in canvases for wish in canvas["state"]["_memory"].get("wishes", ())}
    return wishes | {found["id"] for _tag, found in page.tags if "id" in found}


def contents(folder: Path) -> dict[str, bytes]:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
