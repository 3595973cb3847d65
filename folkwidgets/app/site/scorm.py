"""One lesson of the static site as a SCORM 1.2 package, for Moodle and its like."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from folkwidgets.app.site import build
from folkwidgets.lessons import lesson_list
from folkwidgets.listing import visible_in
from folkwidgets.words import _, language

_PAGE_DATA = re.compile(r'(<script id="site-page"[^>]*>)(.*?)(</script>)', re.DOTALL)
_SCRIPT = re.compile(r'<script type="module" src="([^"]*/)site\.js"></script>')
_DESK = re.compile(r"\bDesk\(([^()]*)\)")


def write(folder: Path, lesson: str, *, runtime: Path | None = None) -> Path:
    """Write the lesson's zip in `folder`, in the language in use, and give its path."""
    title, stem = lesson_list.find(lesson).title, lesson_list.stem(lesson)
    name, start = f"{stem}-{language()}", f"{language()}/{stem}.html"
    folder.mkdir(parents=True, exist_ok=True)
    # Beside its place, so that a build that fails leaves any earlier zip whole.
    with TemporaryDirectory(dir=folder) as scratch:
        site, draft = Path(scratch, "site"), Path(scratch, "draft.zip")
        build.build(site, runtime=runtime, languages=[language()], only=[stem], packaged=True)
        (site / start).write_text(_reporting((site / start).read_text(encoding="utf-8")), encoding="utf-8")
        files = sorted(file.relative_to(site).as_posix() for file in visible_in(site, "**/*") if file.is_file())
        with ZipFile(draft, "w", ZIP_DEFLATED) as package:
            package.writestr("imsmanifest.xml", _manifest(f"folkwidgets-{name}", title, start, files))
            for file in files:
                package.write(site / file, file)
        return draft.replace(folder / f"{name}.zip")


def _reporting(html: str) -> str:
    """The lesson's page, started by scorm.js and with a desk that reports."""
    found, script = _PAGE_DATA.search(html), _SCRIPT.search(html)
    page = json.loads(found[2]) if found else {}
    program, desks = _DESK.subn(r"ScormDesk(\1, **RESUMED)", page.get("program", ""))  # scorm.js sets RESUMED.
    if not found or not script or desks != 1:
        raise ValueError(_("A SCORM package needs a notebook that makes exactly one Desk."))
    page |= {"program": f"from folkwidgets.app.site.scorm_desk import ScormDesk\n{program}", "scorm": _words()}
    data = json.dumps(page, ensure_ascii=False).replace("<", "\\u003c")
    tags = f'<link rel="stylesheet" href="{script[1]}scorm.css">{script[0].replace("site.js", "scorm.js")}'
    return html.replace(found[0], found[1] + data + found[3]).replace(script[0], tags)


def _words() -> dict[str, str]:
    return {
        "sending": _("Sending it to your course…"),
        "sent": _("Your course has it."),
        "failed": _(
            "Your course has not got your latest work. You can work on: this browser keeps it, and tries again."
        ),
        "alone": _(
            "This page is not connected to your course, so no mark is sent. Open it again from your course, or "
            "work on and use “Download my work” before you close the tab."
        ),
        "looking": _("Your course opened this lesson for viewing only, so no mark is sent."),
    }


def _manifest(identifier: str, title: str, start: str, files: Sequence[str]) -> bytes:
    namespaces = {
        "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
    }
    root = Element("manifest", namespaces, identifier=identifier, version="1")
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    course = SubElement(SubElement(root, "organizations", default="course"), "organization", identifier="course")
    SubElement(course, "title").text = title
    SubElement(SubElement(course, "item", identifier="lesson", identifierref="page"), "title").text = title
    kind = {"type": "webcontent", "adlcp:scormtype": "sco"}
    page = SubElement(SubElement(root, "resources"), "resource", kind, identifier="page", href=start)
    for file in files:
        SubElement(page, "file", href=quote(file))
    indent(root)
    manifest: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return manifest
