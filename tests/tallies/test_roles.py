"""A reading is a proposal: its roles are stated, a person can change them, and the counts follow."""

from collections import Counter

import pytest

from folkwidgets import tallies
from folkwidgets.app.command import main
from folkwidgets.lessons import builtin
from folkwidgets.printing.tally import by_heading
from folkwidgets.tallies import sheets
from folkwidgets.tallies.recordings import Group, pooled
from folkwidgets.words import _, pgettext, speaking
from tests.tallies.test_tallies import workbook

CLASS = "Monday\nGroup,dos,creux,i,s,Notes\nOwls,9,7,3,1,ok\nBats,6,10,1,3\nUs lot,15,17,4,4"


def counts(reading):
    return dict(+pooled(reading.groups, reading.recording.keys))


def test_every_row_and_column_has_a_role_and_a_choice_overrides_it():
    table = tallies.Spreadsheet(CLASS)
    reading = table.reading()
    assert [row.role for row in reading.rows()] == ["passed", "headings", "counted", "counted", "total"]
    assert [column.family for column in reading.columns] == ["group", *["outcome"] * 4, "passed"]
    assert (reading.ready, reading.rows()[-1].why) == (True, "it adds up the others")
    changed = table.reading({"row 5": "counted", "column E": "passed", "row 99": "total", "column B": "banana"})
    assert counts(changed) == {"dos": 30, "creux": 34, "i": 8}
    assert [part.id for part in (*changed.rows(), *changed.columns) if part.chosen] == ["row 5", "column E"]


def test_roles_alone_read_a_table_with_no_word_that_is_known():
    table = tallies.Spreadsheet("Owls,9,7\nBats,6,10")
    assert table.reading().problem
    reading = table.reading({"column A": "names", "column B": "outcome:creux", "column C": "outcome:dos"})
    assert reading.groups == [Group("Owls", Counter(creux=9, dos=7)), Group("Bats", Counter(creux=6, dos=10))]


@pytest.mark.parametrize(
    ("data", "totals"),
    [
        ("Score,1,2,3,4,5\n1,7,9,5,8,6\n2,1,0,0,0,0", [{"1": 35, "2": 1}, {"1": 8, "2": 9, "3": 5, "4": 8, "5": 6}]),
        ("Face,Tally\ndos,IIII II\ni,I", [{"dos": 6, "i": 1}, {"dos": 7, "i": 1}]),
        ("dos,creux\n1,2\n2,2\n3,4", [{"dos": 6, "creux": 8}, {"dos": 3, "creux": 4}]),
        ("group,dos,i\nOwls,9,1\nBats,4,4\nowls,9,2", [{"dos": 22, "i": 7}, {"dos": 13, "i": 6}]),
        ("face\ndo\ndo", [{"dos": 2}, {"1": 2}]),
        (workbook([["face"], ["dos"]], [["Notes"]], [["face"], ["i"]]), [{"dos": 1}, {"i": 1}]),
    ],
    ids=range(6),
)
def test_each_answer_to_a_question_settles_it(data, totals):
    table = tallies.Spreadsheet(data)
    (doubt,) = table.reading().doubts
    readings = [table.reading(option.choices) for option in doubt.options]
    assert all(reading.ready for reading in readings)
    assert list(map(counts, readings)) == totals


def test_a_long_list_is_counted_and_checked_to_its_end():
    listed = "n,group,face\n" + "".join(f"{n + 1},{'AB'[n % 2]},dos\n" for n in range(3000))
    assert [group.counts["dos"] for group in tallies.read(listed)[1]] == [1500, 1500]
    repeated = "group,face\n" + "A,dos\nB,i\n" * 9999 + "A,s\n" + ",creux\n" * 7
    assert [+group.counts for group in tallies.read(repeated)[1]] == [{"dos": 9999, "s": 1, "creux": 7}, {"i": 9999}]
    reading = tallies.Spreadsheet("face\n" + "dos\n" * 15000 + "doss\n" + "dos\n" * 9000).reading()
    assert reading.problem_at == "row 15002"
    assert "row 15002" in [row.id for row in reading.rows(8)]


def on_paper(recording, count):
    """The rows of the tables that the worksheet and the tally sheet print, filled in."""
    headed, tally = by_heading(recording), pgettext("marks made in counting", "Tally")
    outcomes, total = recording.outcomes, sum(count.values())

    def down(row):
        return [line for name, some in headed for line in ([[name]] if name else []) + list(map(row, some))]

    yield [
        [_("Outcome"), "", tally, _("Count")],
        *down(lambda each: ["", each.label, "", count[each.key]]),
        [_("Total"), "", "", total],
    ]
    yield [[_("Outcome"), tally, _("Count")], *down(lambda each: [each.label, "|" * count[each.key], count[each.key]])]
    yield [
        [f"{_('Group')} →", *range(1, 16), _("Total")],
        *down(lambda each: [each.label, count[each.key] - 1, 1, *[""] * 13, count[each.key]]),
        [_("Total"), total - len(outcomes), len(outcomes), *[""] * 13, total],
    ]
    if len(headed) > 1:
        lines = [(name, [count[each.key] for each in some]) for name, some in headed]
        yield [["", *(each.label for each in headed[0][1]), _("Total")], *([name, *ns, sum(ns)] for name, ns in lines)]
        return
    labels, line = [each.label for each in outcomes], [count[each.key] for each in outcomes]
    shares = [pgettext("a count over the total", "Share"), *(round(n / total, 2) for n in line)]
    yield [["", *labels], [tally, *("|" * n for n in line)], [_("Count"), *line]]
    yield [["", *labels], [_("Count"), *line], shares]
    if len(labels) > 8:
        yield [["", *labels[:5]], [_("Count"), *line[:5]], ["", *labels[5:]], [_("Count"), *line[5:]]]
    yield [
        [_("Group"), *labels, _("Total")],
        [1, *(n - 1 for n in line), total - len(line)],
        [2, *[1] * len(line), len(line)],
        *([n] for n in range(3, 16)),
        [_("Whole class"), *line, total],
        shares,
    ]


@pytest.mark.parametrize(("made", "read"), [("en", "fr"), ("fr", "en")])
@pytest.mark.parametrize("number", builtin.numbers())
def test_a_lesson_reads_its_own_sheets_and_exports_in_any_language(number, made, read):
    for n in range(len(builtin.find(number).recordings)):
        with speaking(made):
            recording = builtin.find(number).recordings[n]
            count = Counter({key: 3 + place * 7 % 11 for place, key in enumerate(recording.keys)})
            exported = tallies.as_rows(recording, [Group("Owls", count)])
            earlier = [[_("Group"), *recording.keys], exported[1]]
            files = [sheets.as_csv(rows) for rows in (*on_paper(recording, count), exported, earlier)]
        assert all(each.label in heading for each, heading in zip(recording.outcomes, exported[0][1:], strict=True))
        with speaking(read):
            for file in files:
                reading = tallies.Spreadsheet(file, [builtin.find(number).recordings[n]]).reading()
                assert (reading.problem, reading.doubts, counts(reading)) == ("", [], count), file.decode()


def test_the_command_says_how_it_read_and_takes_the_flags_that_it_offers(tmp_path, capsys):
    (file := tmp_path / "t.csv").write_text("Face,Tally\ndos,IIII II\ni,I", encoding="utf-8")
    assert main(["tally", str(file)]) != 0
    assert "--column B=fives" in capsys.readouterr().err
    assert main(["tally", str(file), "--column", "b=fives", "--row", "3=passed"]) == 0
    shown = capsys.readouterr().out
    assert "Column B (Tally): Bundles of five; chosen by you." in shown
    assert "Rows counted: 1 of 3." in shown
    for flags, cause in [("--row 9=total", "nothing there"), ("--column A=x", "names, fell"), ("--sheet 2", "no such")]:
        assert main(["tally", str(file), *flags.split()]) != 0
        assert cause in capsys.readouterr().err
