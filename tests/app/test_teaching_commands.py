"""`folkwidgets lessons`, `collect`, `print` and `tally`."""

import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from folkwidgets import printing
from folkwidgets.app.command import main
from folkwidgets.lessons import builtin, handin, handouts
from folkwidgets.lessons.work import Work
from folkwidgets.words import languages
from tests.tallies.test_tallies import CASES, THROWS

SAMPLE = Path(__file__).parents[1] / "lessons" / "samples" / "work-1.html"


@pytest.mark.parametrize("name", CASES)
def test_a_tally_as_json(name, capsys):
    assert main(["tally", str(THROWS / name), "--json"]) == 0
    kind, counts = CASES[name]
    assert json.loads(capsys.readouterr().out) == {"kind": kind, "total": sum(counts.values()), "counts": counts}


def test_a_tally_is_set_against_the_theory_with_nothing_heavy_imported():
    code = (
        "import sys; from folkwidgets.app.command import main; main(sys.argv[1:]); "
        "print(*{'voila', 'ipywidgets', 'matplotlib', 'numpy', 'tornado'} & set(sys.modules), file=sys.stderr)"
    )
    ran = subprocess.run([sys.executable, "-c", code, "tally", THROWS / "bones-by-group.csv"], capture_output=True)
    assert ran.stdout.splitlines()[1].split() == [b"dos", b"23", b"24.0", b"38.3%", b"40.0%"]
    assert not ran.stderr.strip()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tally", "nothing.csv"], "nothing.csv: "),
        (["tally", "."], ".: "),
        (["tally", "wrong.csv"], "wrong.csv: Row 2: “-1” is not a count"),
        (["collect", "nowhere"], "There is no folder or zip nowhere"),
        (["collect", "empty"], "No work was found"),
        (["collect", str(SAMPLE), "--output", "wrong.csv"], "wrong.csv is there already"),
        (["collect", str(SAMPLE), "--output", "nowhere/class.csv"], "class.csv: "),
        (["lessons", "wrong.csv"], "wrong.csv: "),
        (["print", "wrong.csv"], "wrong.csv"),
    ],
)
def test_what_cannot_be_done_gets_one_line(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("wrong.csv").write_text("dos,creux\n3,-1")
    Path("empty").mkdir()
    assert main(arguments) == 1
    out, err = capsys.readouterr()
    [line] = err.splitlines()
    assert cause in line
    assert not out


def test_collect_gives_a_table_to_mark_from_and_names_what_it_cannot_read(tmp_path, capsysbinary):
    (tmp_path / "zoé").mkdir()
    shutil.copy(SAMPLE, tmp_path / "zoé")
    for number in builtin.numbers():
        (tmp_path / f"blank-{number}.html").write_bytes(handin.page(Work(builtin.find(number))))
    (tmp_path / "cut.html").write_bytes(SAMPLE.read_bytes()[:-99])
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0\0")
    (tmp_path / "other.html").write_bytes(SAMPLE.read_bytes().replace(b'"lesson": "1"', b'"lesson": "11"'))
    (tmp_path / ".DS_Store").touch()
    assert main(["collect", str(tmp_path)]) == 0
    out, err = capsysbinary.readouterr()
    assert [line.split()[0] for line in err.splitlines()] == [b"cut.html", b"other.html", b"photo.png"]
    assert out.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(out.decode("utf-8-sig"), newline="")))
    assert list(dict.fromkeys(row["Lesson"] for row in rows)) == builtin.numbers()
    hers = [row for row in rows if row["File"] == "zoé/work-1.html"]
    assert {(row["Pupil"], row["Total marks"], row["Out of"]) for row in hers} == {("</script><b>Zoé $5$ 윷", "1", "4")}
    [right] = [row for row in hers if row["Mark"] == "1"]
    assert (right["Pupil’s answer"], right["Tries"], right["Earlier tries"]) == ("'45 %", "2", "'1/4")
    assert (right["Task"][:3], right["Right answer"]) == ("6b.", "9/20 = 45%")
    assert hers[-1]["Pupil’s answer"].startswith("'=1+1")

    assert main(["collect", str(tmp_path), "--output", str(tmp_path / "class.csv")]) == 0
    assert (tmp_path / "class.csv").read_bytes() == out


@pytest.mark.parametrize(
    ("solved", "left"),
    [
        ("p = 3 / 8  # solution\ncheck(p)", "p = ...\ncheck(p)"),
        ("def f(x):\n    x += 1  # solution\n    return x == 2  # solution ", "def f(x):\n    return ..."),
        ("low, high = 1, 2  # solution", "low = high = ..."),
        ("for x in y:  # solution\nprint(end='')  # solution\nz = 1  # solutions differ", "z = 1  # solutions differ"),
    ],
)
def test_a_solution_is_taken_out(solved, left):
    assert handouts.unsolved(solved) == left


@pytest.mark.parametrize("language", languages())
def test_the_pupils_notebooks_hold_no_answer_and_run_in_their_language(language, tmp_path):
    assert main(["lessons", str(tmp_path / "class"), "--lang", language]) == 0
    files = sorted((tmp_path / "class").iterdir())
    assert [file.stem for file in files] == [builtin.stem(number) for number in builtin.numbers()]
    lessons = []
    for file in files:
        nbformat.validate(notebook := nbformat.read(file, as_version=4))
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        assert not [cell for cell in cells if cell.outputs or "# solution" in cell.source]
        lessons.append("\n".join([*(cell.source for cell in cells), "print('>', desk)"]))
    code = "import json, sys\nfor lesson in json.load(sys.stdin): exec(lesson, {})"
    command = [sys.executable, "-X", "utf8", "-c", code]
    ran = subprocess.run(command, input=json.dumps(lessons), capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.count({"en": "> Lesson", "fr": "> Leçon"}[language]) + ran.stdout.count("> Weldon") == len(files)


def test_lessons_overwrites_nothing(tmp_path, capsys):
    (edited := tmp_path / "lesson-01.ipynb").write_text("mine")
    assert main(["lessons", str(tmp_path), "--keys"]) == 0
    assert edited.read_text() == "mine"
    assert "lesson-01.ipynb is there already" in capsys.readouterr().out
    assert nbformat.read(tmp_path / "keys" / edited.name, as_version=4).cells[1].outputs


def test_print_writes_both_papers(tmp_path, monkeypatch):
    monkeypatch.setattr(printing, "names", lambda: ["tally-01"])  # Each sheet has tests of its own.
    assert main(["print", str(tmp_path), "--lang", "fr"]) == 0
    written = {file.relative_to(tmp_path).as_posix(): file.read_bytes()[:4] for file in tmp_path.glob("*/*")}
    assert written == {"a4/tally-01-fr.pdf": b"%PDF", "letter/tally-01-fr.pdf": b"%PDF"}


def test_collect_at_a_terminal_writes_a_file_and_says_which(tmp_path, monkeypatch, capsys):
    (tmp_path / "5B").mkdir()
    shutil.copy(SAMPLE, tmp_path / "5B")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert main(["collect", "5B"]) == 0
    assert capsys.readouterr() == ("", "The marks are in 5B.csv.\n")
    assert "Zoé" in (tmp_path / "5B.csv").read_text(encoding="utf-8")
