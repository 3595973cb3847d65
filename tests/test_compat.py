"""Everything that we give a browser works in the oldest ones that we support, by browser-compat-data."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import folkwidgets
from folkwidgets.app.pages import frame_words
from tools.compat import check
from tools.compat.sources import FLOOR, SUFFIXES, sources

PACKAGE = Path(folkwidgets.__file__).parent
ANYWHERE = ()
# By the start of a feature's path: the files that may use it, and why that does no harm.
GUARDED = {
    "css.properties.overflow-anchor": (("home.css",), "It only turns off what Safari does not do."),
    "api.Navigator.vibrate": (("speaker.js",), "It is called only where the browser has it."),
    "api.AbortSignal.any_static": (("any_signal.js",), "It is the stand-in for a browser that has none."),
    "api.AbortSignal.timeout_static": (("voila_widgets.js",), "Before Chrome 124 only the error's name differs."),
    "api.CloseWatcher.destroy": (("worker.js",), "It is Pyodide's method of that name, on an untyped object."),
    "api.Window.beforeunload_event": (("connection.js", "room.js"), "It only spares a leaving page a needless reload."),
    "javascript.operators.await.top_level": (("scorm.js",), "Safari's fault needs two importers, and this has none."),
    "css.at-rules.page": (("teacher.css",), "The printer's own margins will do."),
    "css.properties.break-after.avoid": (("teacher.css",), "A printed heading may end a page."),
    "css.properties.accent-color": (ANYWHERE, "Safari has it, but does not adjust it for contrast."),
    "css.properties.cursor": (ANYWHERE, "A touch screen has no cursor."),
    "css.properties.resize": (("lessons.css",), "On iOS the box keeps its size, and scrolls."),
    "css.properties.text-wrap": (ANYWHERE, "Lines are broken less evenly."),
    "css.properties.zoom": (("frame.css", "projector.css"), "Before Firefox 126, these keep their usual size."),
    "css.selectors.marker": (("prose.css",), "In Safari a list's numbers have their colour, but are not bold."),
    "css.selectors.-moz-progress": (("tournament.css",), "Each engine has a rule of its own."),
    "css.selectors.-webkit-progress": (("tournament.css",), "Each engine has a rule of its own."),
    "html.elements.link.rel": (ANYWHERE, "An icon, a manifest or a preload is a hint."),
    "html.elements.meta.name": (ANYWHERE, "The viewport and the theme's colour are hints to phones."),
    "html.global_attributes.autocapitalize": (ANYWHERE, "It is a hint to a keyboard on screen."),
    "html.global_attributes.autocorrect": (ANYWHERE, "It is a hint to a keyboard on screen."),
}

BEFORE = {"safari": 15.6, "safari_ios": 15.6, "firefox": 120, "chrome": 116}
# A file's suffix and text, the oldest browsers, and a feature that must be found.
FAULTS = [
    ("css", "a { width: 4cqw }", BEFORE, "css.types.length.container_query_length_units"),
    ("css", "@container (min-width: 9em) { a { top: 0 } }", BEFORE, "css.at-rules.container"),
    ("css", "a:is(b, :has(c)) { top: 0 }", BEFORE, "css.selectors.has"),
    ("css", "a { grid-template-rows: subgrid }", BEFORE, "css.properties.grid-template-rows.subgrid"),
    ("css", 'a::before { content: "✓" / "" }', FLOOR, "css.properties.content.alt_text"),
    ("css", "a { field-sizing: content }", FLOOR, "css.properties.field-sizing"),
    ("css", "a { user-select: none }", FLOOR, "css.properties.user-select"),
    ("css", "a { & b { top: 0 } }", FLOOR, "css.selectors.nesting"),
    ("css", "a { --ink: light-dark(red, blue) }", FLOOR, "css.types.color.light-dark"),
    ("css", "a { color: rgb(from red r g b) }", FLOOR, "css.types.color.rgb.relative_syntax"),
    ("css", "a { top: calc(2 * round(1em, 1px)) }", FLOOR, "css.types.round"),
    ("css", "a { top: 1rcap }", FLOOR, "css.types.length.rcap"),
    ("css", "@starting-style { a { top: 0 } }", FLOOR, "css.at-rules.starting-style"),
    ("css", "@media (scripting: none) { a { top: 0 } }", FLOOR, "css.at-rules.media.scripting"),
    ("css", "a { colour: red }", FLOOR, "unknown: colour"),
    ("js", "AbortSignal.any([]);", FLOOR, "api.AbortSignal.any_static"),
    ("js", "Response.json(1);", FLOOR, "api.Response.json_static"),
    ("js", "const { withResolvers } = Promise;", FLOOR, "javascript.builtins.Promise.withResolvers"),
    ("js", "new Set().union(new Set());", FLOOR, "javascript.builtins.Set.union"),
    ("js", "new Map().values().map(String);", FLOOR, "javascript.builtins.Iterator.map"),
    ("js", "document.body.showPopover();", FLOOR, "api.HTMLElement.showPopover"),
    ("js", "(untyped) => untyped.checkVisibility();", FLOOR, "api.Element.checkVisibility"),
    ("js", "document.body.focus({focusVisible: 1})", FLOOR, "api.HTMLElement.focus.options_focusVisible_parameter"),
    ("js", "document.addEventListener('scrollend', alert);", FLOOR, "api.Document.scrollend_event"),
    ("js", "requestIdleCallback(alert);", FLOOR, "api.Window.requestIdleCallback"),
    ("js", "new window.Highlight();", FLOOR, "api.Highlight"),
    ("js", "/[a--b]/v;", FLOOR, "javascript.builtins.RegExp.unicodeSets"),
    ("js", "{ using a = null; }", FLOOR, "javascript.statements.using"),
    ("js", "var a = () => 0;", {"safari": 9}, "javascript.functions.arrow_functions"),
    ("j2", "{% if a %}<p {{ b }} popover>{% endif %}", FLOOR, "html.global_attributes.popover"),
    ("j2", '<p style="top: {{ a }}px; zoom: 2">', FLOOR, "css.properties.zoom"),
    ("j2", "<script>URL.canParse({{ a }})</script>", FLOOR, "api.URL.canParse_static"),
    ("py", 'page = f"<style>a {{ top: {top}; zoom: 2 }}</style>"', FLOOR, "css.properties.zoom"),
    ("py", 'STYLE = "a:popover-open{top:0}"', FLOOR, "css.selectors.popover-open"),
    ("py", 'el("search.box")', FLOOR, "html.elements.search"),
]  # fmt: skip
SOUND = {
    "js": "const own = { union() {} }; own.union(); new Response().json(); const scheduler = 1; scheduler.toFixed();",
    "css": "a:has(b) { width: 4cqw; user-select: none; -webkit-user-select: none; aspect-ratio: 1 / 2 }",
}
# The notice's script must at least be read by the iPad 2 and by Internet Explorer.
ANCIENT = {"safari_ios": 9, "ie": 11}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """One run for every test, since most of its time goes on starting. Findings are by name, and ours by None."""
    scratch = tmp_path_factory.mktemp("compat")
    files = [file for file in sorted(PACKAGE.rglob("[!.]*")) if file.suffix in SUFFIXES]
    given = [source for file in files for source in sources(file, str(file), scratch)]
    samples = {f"fault-{n}.{suffix}": (text, floor) for n, (suffix, text, floor, _) in enumerate(FAULTS)}
    samples |= {f"sound.{suffix}": (text, FLOOR) for suffix, text in SOUND.items()}
    samples["notice.js"] = (PACKAGE / "app/template/old_browser.js").read_text(encoding="utf-8"), ANCIENT
    for name, (text, floor) in samples.items():
        (scratch / name).write_text(text, encoding="utf-8")
        given += [replace(source, floor=floor) for source in sources(scratch / name, name, scratch)]
    by_name = {name: [] for name in [None, *samples]}
    for finding in check(given):
        by_name[finding.name if finding.name in samples else None].append(finding)
    return by_name


def guard(finding):
    for start, (files, _reason) in GUARDED.items():
        if finding.feature.startswith(start) and (files is ANYWHERE or Path(finding.name).name in files):
            return start
    return None


def test_nothing_is_too_new(found):
    assert not [str(finding) for finding in found[None] if not guard(finding)]


def test_every_guarded_use_is_still_there(found):
    assert not GUARDED.keys() - {guard(finding) for finding in found[None]}


def test_the_check_finds_each_kind_of_fault(found):
    for n, (suffix, text, _floor, feature) in enumerate(FAULTS):
        assert feature in [finding.feature for finding in found[f"fault-{n}.{suffix}"]], text


def test_the_check_passes_what_only_looks_new(found):
    assert found["sound.js"] == found["sound.css"] == []


def test_any_browser_can_read_the_script_that_tells_it_that_it_is_old(found):
    features = [finding.feature for finding in found["notice.js"]]
    assert "api.DecompressionStream" in features
    assert not [feature for feature in features if re.match(r"javascript\.(?!builtins)|unreadable", feature)]


def test_the_notice_names_the_versions_that_are_checked():
    assert "Safari {safari}, Firefox {firefox}, Chrome {chrome} ".format(**FLOOR) in frame_words()["old"]
