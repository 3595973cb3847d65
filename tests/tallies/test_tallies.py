"""Tables of real throws, as teachers keep them."""

import io
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from folkwidgets import tallies
from folkwidgets.play.files import BadFile
from folkwidgets.play.names import cleaned
from folkwidgets.tallies import recordings, sheets
from folkwidgets.tallies.recordings import Group, pooled
from folkwidgets.words import speaking

THROWS = Path(__file__).with_name("throws")
BONES = ("bones", {"dos": 23, "creux": 26, "i": 6, "s": 5})
CASES = {
    "bones-by-group.csv": BONES,
    "bones-french-excel.csv": BONES,
    "bones-by-face.csv": ("bones", {"dos": 17, "creux": 16, "i": 5, "s": 2}),
    "sticks-each.csv": ("sticks", {"1": 1, "2": 3, "3": 2, "4": 1, "5": 1}),
    "dice-each.csv": ("dice", {"nothing": 2, "chouette": 1, "grelottine": 1, "bleu-rouge": 1, "sloubi": 1}),
}


def counted(data):
    recording, groups = tallies.read(data.encode() if isinstance(data, str) else data)
    return recording.kind, dict(+pooled(groups, recording.keys))


def workbook(*pages):
    book = openpyxl.Workbook()
    for rows in pages:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", CASES)
def test_each_shape_however_it_was_saved(name):
    data = (THROWS / name).read_bytes()
    assert counted(data) == CASES[name]
    rows = [line.cells for line in sheets.sheets(data)[0]]
    for delimiter, encoding in [(";", "cp1252"), ("\t", "utf-16"), (" , ", "utf-8-sig")]:
        untidy = [["Osselets"], ["5e B, lundi"], [], *([cell.upper() for cell in row] for row in rows), []]
        assert counted("\r\n\r\n".join(map(delimiter.join, untidy)).encode(encoding)) == CASES[name]
    assert counted(workbook([["Notes"]], rows)) == CASES[name]
    assert counted("\n".join(";".join(row[1:]) for row in rows[: -1 if "french" in name else None])) == CASES[name]


@pytest.mark.parametrize(
    ("text", "kind", "counts"),
    [
        ("gwoup,do,krè,i,s\nA,1,2,,4", "bones", {"dos": 1, "creux": 2, "s": 4}),
        ("face,Owls,Bats,Total\ndos,1,2,3\ncreux,3,1,4\nTotal,4,3,7", "bones", {"dos": 3, "creux": 4}),
        ("n,face\n1,dos\n2,creux\n3,dos", "bones", {"dos": 2, "creux": 1}),
        ("Lancer;Résultat\n1;dos\n2;creux", "bones", {"dos": 1, "creux": 1}),
        ("face,n\ndos,7\ncreux,2", "bones", {"dos": 7, "creux": 2}),
        ("face,total\ndos,7\ncreux,2\ntotal,9", "bones", {"dos": 7, "creux": 2}),
        ("group,face,count\nOwls,dos,2\n,creux,3.0", "bones", {"dos": 2, "creux": 3}),
        ("bone 1,bone 2\ndos,i\ndos,dos", "bones", {"dos": 3, "i": 1}),
        ("dos;creux\n9E+00;1,20E+01", "bones", {"dos": 9, "creux": 12}),
        ("die 1,die 2,die 3\n2E+00,6.0,2", "dice", {"chouette": 1}),
        ("dos\ncreux\ndos", "bones", {"dos": 2, "creux": 1}),
        ("dos\t9\ncreux\t1 000", "bones", {"dos": 9, "creux": 1000}),
        ("group,dos,creux\nA,1,2\nB,1,1\n,2,3", "bones", {"dos": 2, "creux": 3}),
        ("group,1,2,3,4,5\nA,1,2,3,4,5\nB,1,0,0,0,0", "sticks", {"1": 2, "2": 2, "3": 3, "4": 4, "5": 5}),
        ("throw\ngae\nback-do\n-1\nMo", "sticks", {"1": 2, "2": 1, "5": 1}),
        ("dés\n2 6 2\n1-2-3", "dice", {"chouette": 1, "grelottine": 1}),
        ("1\t2\t3\n4\t4\t4", "dice", {"grelottine": 1, "sloubi": 1}),
        ("groupe;rien;paire;Bleu Rouge\nA;3;2;1", "dice", {"nothing": 3, "chouette": 2, "bleu-rouge": 1}),
        ("dos: 9\ncreux 8\ni = 2", "bones", {"dos": 9, "creux": 8, "i": 2}),
        ("1: 4\n2: 7\nback do 2", "sticks", {"1": 6, "2": 7}),
        ("group,dos,creux\nClass,9,8", "bones", {"dos": 9, "creux": 8}),
        ("group,dos,creux\nMean Girls,9,8\n100%,1,0\nClass B,0,1", "bones", {"dos": 10, "creux": 9}),
        ("Group,1,2,3,Total\ndos,9,7,8,24\ncreux,1,3,2,6\nTotal,10,10,10,30", "bones", {"dos": 24, "creux": 6}),
        ("Group,Owls,Bats\ndos,9,7\ncreux,1,3", "bones", {"dos": 16, "creux": 4}),
        ("Group →,1,2,3\n1,9,7,8\n2,1,3,2", "sticks", {"1": 24, "2": 6}),
        ("Group,1,2,3\n1,9,7,8\n2,1,3,2", "sticks", {"1": 10, "2": 10, "3": 10}),
        ("face,frequency\ndos,9\ncreux,8", "bones", {"dos": 9, "creux": 8}),
    ],
)
def test_other_ways_to_keep_a_tally(text, kind, counts):
    assert counted(text) == (kind, counts)


@pytest.mark.parametrize(
    "text",
    [
        "group,dos,creux\nA,9,1\nB,7,3\nTotal,16,4\nMean,8,2",
        "groupe;dos;creux\nA;9;1\nB;7;3\nToute la classe;16;4\nMoyenne par groupe;8;2\nFréquence (%);80 %;20 %",
        "face;dos;creux\nEffectif;16;4\nFréquence;80;20",
        "group,dos,creux,%\nA,9,1,90\nB,7,3,70",
        "face,A,B,Class,%\ndos,9,7,16,80\ncreux,1,3,4,20\nTotal,10,10,20,100",
        "group,dos,% dos,creux,% creux\nA,16,80,4,20",
        "group,face,count\nA,dos,9\n,creux,1\nB,dos,7\n,creux,3\nClass,dos,16\n,creux,4\nMean,dos,8\n,creux,2",
        "face,count\ndos,16\ncreux,4\n\nface,expected\ndos,10\ncreux,10",
        "face,observed,expected\ndos,16,10\ncreux,4,10",
        "face;fréquence;effectif\ndos;0,8;16\ncreux;0,2;4",
        "Bones,Count,Expected count,Share,Theory\ndos,16,8.0,80%,40%\ncreux,4,8.0,20%,40%",
    ],
)
def test_what_was_worked_out_from_the_counts_is_not_counted_again(text):
    assert counted(text) == ("bones", {"dos": 16, "creux": 4})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("group,face,count\nA,dos,1\n\nA,doss,2", "Row 4: “doss” is none of these: dos, creux, i, s"),
        ("group,dos,creux,x\nA,1,2,3", "What is column D, “x”"),
        ("group,dos,creux\nA,1,-2", "Row 2: “-2” is not a count"),
        ("group;dos;creux\nA;1;2,5", "Row 2: “2,5” is not a count"),
        ("group;dos;creux\nA;1;1.000", "Row 2: “1.000” is not a count"),
        ("group,dos,creux\nA,1,2,5", "What is column D"),
        ("group,dos,creux,total\nA,1,2,4", "Row 2: The total is 4, but the counts add up to 3"),
        ("group,dos,creux\nA,1,2\nTotal,1,3", "Row 3: The total is 3"),
        ("group,dos,creux\nA,1,2\nClass,30,40", "Row 3: The total is 30"),
        ("face,A,B,Total\ndos,9,7,17", "Row 2: The total is 17, but the counts add up to 16"),
        ("face,A,B\ndos,9,7\ni,1,1\nTotal,10,9", "Row 4: The total is 9"),
        ("face;fréquence (%)\ndos;80\ncreux;20", "“fréquence ...” is not a column of counts"),
        ("group,dos (%),creux (%)\nA,80,20", "Row 1: “dos ...” is none of these"),
        ("dos: 9\ncreux: -1", "Row 2: “-1” is not a count"),
        ("dos,creux\n1,2\n2,2\n3,4", "What is row 4. .it adds up the others"),
        ("group,dos,dos,i\nA,1,2,3", "column C, “dos”. .two columns"),
        ("group,face,tallied\nA,dos,9\nA,creux,7", "column C, “tallied”. .it may hold counts"),
        ("sticks\n2\n6", "Row 3: “6” is none of these"),
        ("die 1,die 2,die 3\n1,2,3\n1,2,7", "Row 3: “1 2 7” is not three dice"),
        ("die 1,die 2,die 3\n1,2,3\n1,,2", "Row 3: .* is not three dice"),
        ("die 1,die 2,die 3\n-1,2,3", "Row 2: “-1 2 3” is not three dice"),
        ("die 1,die 2,die 3\n1.5,2,", "Row 2: “1.5 2 ” is not three dice"),
        ("dice\n1 2 7", "Row 2: “1 2 7” is not three dice"),
        ("die 1,die 2,die 3", "no throws"),
        ("sticks\nabout 2\n3", "Row 2: “about 2” is none of these: 1, 2, 3, 4, 5"),
        ('face\n"dos\n\x1bcreux"\ni', "Row 2: “dos ?creux” is none of these"),
        ("face,count\n,3\ndos,2", "Row 2: It has a count, but does not say what fell"),
        ("dos,creux\n1.2E+03,1", "Row 2: “1.2E.03” is not a count"),
        ("face,x\ndos,40%\ncreux,60%", "“x” is not a column of counts"),
        ("face,Owls\ndos,nine\ncreux,ten", "What is column B"),
        ("Owls,9,7\ngroup,dos,creux\nBats,6,10", "What is row 1, “Owls”"),
        ("groupe;dos;creux\nA;40;20\nB;50;15\nFréquence;72;28", "What is row 4, “Fréquence”"),
        ("date,group,dos,creux\n3/2/2026,A,1,2\n3/2/2026,B,1,1\n3/2/2026,,2,3", "What is row 4"),
        ("face\ndo\ndo", "more than one way: Bones and Sticks"),
        ("group,dos,creux", "no throws"),
        ("Dear parents,\nhello", "No heading"),
        ("\n\n", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "Save it as CSV, xlsx or ods"),
        (b"PK\x03\x04 cut short", "Save it as CSV, xlsx or ods"),
        (b"dos\n" * 1_250_001, "limit is 5 MB"),
        (workbook([["face"], ["dos"]], [["face"], ["i"]]), "Several sheets"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_is_wrong_or_ambiguous_is_named(data, cause):
    with pytest.raises(BadFile, match=cause):
        counted(data)


def test_a_workbook_that_unpacks_too_big_is_not_unpacked():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    with pytest.raises(BadFile, match="50 MB once unpacked"):
        counted(file.getvalue())


AWKWARD = [
    "=1+1",
    "+x",
    "-1",
    "@a",
    "'q",
    "Total",
    "dos",
    "i",
    'a;"b",c',
    "1",
    "Class",
    "Mean",
    "%",
    "Count",
    "Frequency",
]
names = st.sampled_from(AWKWARD) | st.text(max_size=8).map(cleaned)


@given(
    st.sampled_from(["en", "fr"]),
    st.sampled_from([recordings.bones, recordings.sticks, recordings.dice, recordings.caps]),
    st.lists(
        names.filter(lambda name: name.strip("\u200b\ufeff") == name != ""),
        min_size=1,
        max_size=4,
        unique_by=lambda name: " ".join(name.casefold().split()),
    ),
    st.randoms(),
)
def test_our_own_export_stays_text_and_reads_back_the_same(language, kind, names, rng):
    groups = [Group(name, Counter({key: rng.randrange(9) for key in kind().keys})) for name in names]
    with speaking(language):
        file = sheets.as_csv(tallies.as_rows(kind(), groups))
    assert not [line for line in sheets.sheets(file)[0] if line(0).startswith(("=", "+", "-", "@"))]
    assert tallies.read(file, [kind()])[1] == groups


def test_a_count_that_equals_an_outcome_s_label_is_still_a_count():
    recording = recordings.Recording("mine", "", (recordings.Outcome("one", "1"), recordings.Outcome("two", "2")))
    assert tallies.read(b"group,one,two\nA,2,1", [recording])[1] == [Group("A", Counter(one=2, two=1))]
