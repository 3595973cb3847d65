"""A site's build opens each of a teacher's lessons in Pyodide, with nothing but what the site carries."""

import shutil

from folkwidgets.app.site import own_lessons, runtime
from folkwidgets.lessons import lesson_list

LESSON = """from folkwidgets.lessons import Lesson, Question
{}
lesson = Lesson(number="", question="Is it fair?", steps={{"Think": [Question("half", "Half of 1?", answer=0.5)]}})
"""


def test_a_lesson_that_needs_what_a_browser_lacks_is_named(
    site_folder, run_folder, tmp_path, pytestconfig, monkeypatch
):
    lines = {
        "fits-well": "import difflib",
        "imports": "def trial(rng):\n    import psutil",
        "reads": f"open({__file__!r}).close()",
    }
    for name, line in lines.items():
        (tmp_path / f"{name}.py").write_text(LESSON.format(line), encoding="utf-8")
    if (compiled := run_folder / "site-data/site/bytecode.zip").exists():
        (tmp_path / "data/site").mkdir(parents=True)
        shutil.copy(compiled, tmp_path / "data/site")
    kept = pytestconfig.cache.mkdir("runtime")
    pinned = runtime.fetch(kept if any(kept.iterdir()) else None)
    monkeypatch.setenv(lesson_list.FOLDER_VARIABLE, str(tmp_path))
    monkeypatch.setattr(own_lessons.bytecode, "data_folder", lambda: tmp_path / "data")

    imports, reads = map(str, own_lessons.unfit(list(lesson_list.others().values()), pinned, ["en"]))
    assert imports.startswith(f"{tmp_path / 'imports.py'}, line 3: It imports psutil, which the site does not have.")
    assert reads.startswith(f"{tmp_path / 'reads.py'}, line 2: It fails in a browser")
    assert "FileNotFoundError" in reads
