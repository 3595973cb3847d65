"""A SCORM package in a frame of a page that holds scorm-again's API, as a learning platform would show it."""

import json
import shutil
from pathlib import Path
from urllib.parse import quote, unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from folkwidgets.app.site import scorm
from tests.app.test_scorm import ESSAY, Learner, Question, typed, value_for
from tests.browser.file_host import hosting
from tests.browser.visits import TIMEOUT_MS

SCORM_AGAIN = Path(__file__).parents[2] / "node_modules/scorm-again/dist/esm/scorm12.js"
PLATFORM = """<!DOCTYPE html><link rel="icon" href="data:,"><meta name="viewport" content="width=device-width">
<body style="margin:0"><iframe style="display:block;border:0;width:100vw;height:100vh"></iframe>
<script type="module">
import { Scorm12API } from "./scorm12.js";
const query = new URLSearchParams(location.search);
if (query.has("cmi")) {
  const api = (window.API = new Scorm12API({ logLevel: 5 }));
  api.loadFromJSON({ cmi: JSON.parse(query.get("cmi")) });
  const { LMSCommit, LMSSetValue } = api;
  api.LMSSetValue = (name, value) => (value.length > 4096 ? "false" : LMSSetValue.call(api, name, value));
  api.LMSCommit = () => (window.down ? "false" : LMSCommit.call(api, ""));
}
document.querySelector("iframe").src = "package/START";
</script>"""


@pytest.fixture(scope="module")
def platform(tmp_path_factory, run_folder, site_folder):
    folder = tmp_path_factory.mktemp("platform")
    with pytest.MonkeyPatch.context() as patch:
        # The site's build has left its runtime and bytecode there.
        patch.setenv("FOLKWIDGETS_DATA", str(run_folder / "site-data"))
        written = scorm.write(folder, "1")
    with ZipFile(written) as package:
        package.extractall(folder / "package")
    start = ElementTree.parse(folder / "package/imsmanifest.xml").find(".//{*}resource").get("href")
    (folder / "platform.html").write_text(PLATFORM.replace("START", start))
    shutil.copy(SCORM_AGAIN, folder)
    with hosting(folder) as host:
        yield host


def address(platform, learner, suspended=""):
    cmi = {"core": {"student_id": learner}, "suspend_data": suspended}
    return f"{platform.url}platform.html?cmi={quote(json.dumps(cmi))}"


def lesson_in(page):
    frame = page.frame_locator("iframe")
    expect(frame.locator("body")).to_have_attribute("data-state", "ready", timeout=TIMEOUT_MS)
    return frame


def test_the_manifest_lists_every_file_and_none_is_a_key_or_a_service_worker(platform):
    package = platform.folder / "package"
    manifest = ElementTree.parse(package / "imsmanifest.xml")
    files = {file.relative_to(package).as_posix() for file in package.rglob("*") if file.is_file()}
    assert {unquote(file.get("href")) for file in manifest.findall(".//{*}file")} == files - {"imsmanifest.xml"}
    assert manifest.findtext(".//{*}schemaversion") == "1.2"
    assert {file for file in files if file.startswith("en/")} == {"en/lesson-01.html", "en/paper/worksheet-01.pdf"}
    assert not files & {"sw.js", "manifest.webmanifest", "index.html"}


def test_a_learner_resumes_and_is_marked_and_the_next_one_sees_nothing_of_it(platform, visits):
    earlier = Learner("1", values := {}).start()
    page = visits.open(address(platform, "ada", values["cmi.suspend_data"]))
    frame = lesson_in(page)
    bar, questions = frame.locator(".scorm-bar"), earlier.parts(Question)
    links = frame.locator("a[href]:not([download], [href^='#'])")
    assert links.evaluate_all("links => links.map((link) => link.href)") == []

    box = frame.locator(f"[data-part='{questions[0].key}'] input")
    box.fill(typed(value_for(questions[0].answer, earlier.work)))
    box.press("Enter")
    expect(bar).to_contain_text("Mark so far: 1 out of")
    expect(bar).to_have_attribute("data-state", "sent")
    assert float(page.evaluate("API.cmi.core.score.raw")) > 0
    assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"

    page.evaluate("window.down = true")
    frame.locator("textarea[name=text]").fill(ESSAY)
    frame.locator("textarea[name=text]").blur()
    expect(bar).to_contain_text("has not got your latest work")
    page.evaluate("window.down = false; frames[0].dispatchEvent(new Event('online'))")
    expect(bar).to_contain_text("Only this browser keeps: what you wrote for")
    resumed = Learner("1", {"cmi.suspend_data": page.evaluate("API.cmi.suspend_data")})
    assert resumed.report["values"]["cmi.core.score.raw"] == page.evaluate("API.cmi.core.score.raw")
    assert resumed.work.pooled == earlier.work.pooled

    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("API.isTerminated() && API.renderCMIToJSONObject().cmi.core.exit === 'suspend'")

    page.goto(address(platform, "bob"))
    frame = lesson_in(page)
    expect(bar).to_contain_text("Mark so far: 0 out of")
    expect(frame.locator("[data-place=calculate]")).to_contain_text("locked your prediction")
    assert page.evaluate("(text) => Object.values(localStorage).some((kept) => kept.includes(text))", ESSAY)

    page.goto(f"{platform.url}platform.html")
    expect(bar).to_contain_text("not connected to your course")
    assert not platform.missing
