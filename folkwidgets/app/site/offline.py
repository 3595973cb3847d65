"""Makes a built site work offline and from a home screen: its service worker, its manifest and each page's tags."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from folkwidgets.app.site import icons
from folkwidgets.listing import visible_in
from folkwidgets.words import _, all_languages, speaking

SOURCES = Path(__file__).with_name("offline_static")
WORKER = "sw.js"
MANIFEST = "manifest.webmanifest"
_OUR_TAGS = re.compile(rb"<!--offline-->.*?<!--/offline-->", re.DOTALL)


def finish(folder: Path, lazy: Iterable[str] = ()) -> str:
    """Add offline use to a site whose other files are final, and return the site's version.

    Every file is kept on a first visit, except PDFs and the addresses in `lazy`, which are kept once used or asked for.
    """
    script = _write_asset(folder, "offline.js", (SOURCES / "offline.js").read_bytes())
    style = _write_asset(folder, "offline.css", (SOURCES / "offline.css").read_bytes())
    pictures = {side: _write_asset(folder, f"icon-{side}.png", icons.png(side)) for side in (180, 192, 512)}
    (folder / MANIFEST).write_bytes(json.dumps(_manifest(pictures), indent=2).encode())

    files = {address: (folder / address).read_bytes() for address in _addresses(folder)}
    pages = [address for address in files if _is_page(address)]
    for address in pages:
        files[address] = _OUR_TAGS.sub(b"", files[address])
    later = {address for address in files if address.endswith(".pdf")} | set(lazy)
    source = (SOURCES / WORKER).read_text(encoding="utf-8")
    words = {code: _words(code) for code in all_languages()}
    contents = [source, words, sorted(later), {address: _integrity(data) for address, data in files.items()}]
    version = hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:16]

    for address in pages:
        said = words.get(address.partition("/")[0], words["en"])
        tags = _tags(address, version, said, script=script, style=style, icon=pictures[180])
        # HTML lets a page leave out </head>, and the tags then go last.
        before, end, after = files[address].partition(b"</head>")
        files[address] = before + tags.encode() + end + after
        (folder / address).write_bytes(files[address])

    listed = {
        address: {
            "integrity": _integrity(data),
            "size": len(data),
            "lazy": address in later,
            "stamped": version.encode() in data,
        }
        for address, data in files.items()
    }
    site = {"version": version, "files": listed, "notKept": {code: said["notKept"] for code, said in words.items()}}
    (folder / WORKER).write_bytes(source.replace('JSON.parse("SITE")', json.dumps(site), 1).encode())
    return version


def _addresses(folder: Path) -> list[str]:
    """What a visitor can fetch. Hosts often hide names that begin with a dot."""
    shown = (path.relative_to(folder).as_posix() for path in visible_in(folder, "**/*") if path.is_file())
    return sorted(address for address in shown if address != WORKER)


def _is_page(address: str) -> bool:
    return address.endswith(".html") and not address.startswith("assets/")


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _write_asset(folder: Path, name: str, data: bytes) -> str:
    stem, suffix = name.split(".")
    address = f"assets/{stem}-{hashlib.sha256(data).hexdigest()[:12]}.{suffix}"
    (folder / "assets").mkdir(exist_ok=True)
    (folder / address).write_bytes(data)
    return address


def _manifest(pictures: dict[int, str]) -> dict[str, object]:
    return {
        "name": "Folkwidgets",
        "short_name": "Folkwidgets",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f7efdf",
        "theme_color": "#33261c",
        "icons": [
            {"src": pictures[side], "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for side in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }


def _tags(address: str, version: str, words: dict[str, str], *, script: str, style: str, icon: str) -> str:
    root = "../" * address.count("/") or "./"
    # Only the home page says what is kept, so the others load neither its words nor its style.
    home = address.endswith("/home.html")
    told = {"root": root, "version": version, "words": words if home else None}
    return (
        "<!--offline-->"
        f'<link rel="manifest" href="{root}{MANIFEST}">'
        f'<link rel="apple-touch-icon" href="{root}{icon}">'
        '<meta name="mobile-web-app-capable" content="yes">'
        '<meta name="apple-mobile-web-app-capable" content="yes">'
        '<meta name="apple-mobile-web-app-title" content="Folkwidgets">'
        f'<meta name="folkwidgets-offline" content="{escape(json.dumps(told, ensure_ascii=False))}">'
        + (f'<link rel="stylesheet" href="{root}{style}">' if home else "")
        + f'<script type="module" src="{root}{script}"></script>'
        "<!--/offline-->"
    )


def _words(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "title": _("Without the internet"),
            "keeping": _("The games and lessons are being kept on this device…"),
            "kept": _(
                "The games and lessons now work offline on this device. The coach, the review, the strongest "
                "computer players and the worksheets need the internet the first time that you use each one."
            ),
            "keepAll": _("Keep everything ({size} MB)", size="{size}"),
            "keepingAll": _("Everything is being kept on this device…"),
            "keptAll": _("Everything now works offline on this device."),
            "failed": _("Not everything could be kept. Check the connection, and that this device has space."),
            "again": _("Try again"),
            "unable": _("This site needs the internet here: this address or this browser does not let it be kept."),
            "erased": _(
                "Safari erases all that this site keeps, with your games and work, after seven days without a visit. "
                "Download what you want to keep."
            ),
            "notKept": _("This file is not kept on this device yet. Connect to the internet, then try again."),
        }
