"""A table on a lesson's page: checked first, then taken, and taken again."""

import json
from random import Random

import pytest

from folkwidgets.lessons import Entry, Pool, builtin
from folkwidgets.lessons.group_names import distinct
from folkwidgets.words import speaking
from tests.lessons.pupil import Pupil

HEAD = "group,dos,creux,i,s\n"
CLASS = HEAD + "Owls,12,11,4,3\nBats,13,12,2,3\nFoxes,10,14,3,4"
NAMELESS = "dos,creux,i,s\n12,11,4,3\n13,12,2,3\n10,14,3,4"


def start(together=False, **ours):
    pupil = Pupil(1).predict()
    pupil.enter("ours", ours)
    if together:
        pupil.bar.click("together")
    return pupil


def paste(pupil, table, part="class"):
    pupil.do(part, "paste", form={"table": table})
    return pupil.text(part, "preview")


def take(pupil, table, *taps, part="class"):
    paste(pupil, table, part)
    for tap in (*taps, "take"):
        pupil.do(part, tap)


def waits(pupil, part="class"):
    return f"{part} take" not in pupil.card(part).offered


def totals(pupil):
    work = pupil.desk._work
    return {name: group.counts.total() for name, group in zip(work.group_names(), work.groups, strict=True)}


def test_nothing_changes_until_one_tap_takes_the_table():
    pupil = start()
    assert "Owls 30 real throws dos 12 creux 11 i 4 s 3" in paste(pupil, CLASS)
    pupil.do("class", "cancel")
    assert totals(pupil) == {"Our group": 0}
    assert "91 real throws in all" in paste(pupil, CLASS)
    assert pupil.do("class", "take") == "Read: 91 real throws."
    pupil.screen("class").send("class take")
    assert totals(pupil) == {"Our group": 0, "Owls": 30, "Bats": 30, "Foxes": 31}


def test_a_role_is_changed_and_a_bad_row_can_be_passed_over():
    pupil = start()
    assert "Row 3" in paste(pupil, CLASS.replace("13,12", "x,12"))
    assert waits(pupil)
    pupil.do("class", "row 3", form={"choice": "passed"})
    pupil.do("class", "column E", form={"choice": "passed"})
    pupil.do("class", "take")
    assert totals(pupil) == {"Our group": 0, "Owls": 27, "Foxes": 27}


def test_a_doubt_is_asked_before_any_counts_are_shown():
    pupil = start()
    assert "real throws" not in paste(pupil, "dos,creux,i,s\n4,4,1,1\n5,3,1,1\n9,7,2,2")
    assert waits(pupil)
    pupil.do("class", "doubt 0 0")
    assert not waits(pupil)


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("table", [CLASS, NAMELESS, CLASS.replace("Owls", "Group 3").replace("Bats", "Group 1")])
def test_a_corrected_table_replaces_its_groups_after_a_reload_in_another_language(table, together):
    pupil = start(together)
    take(pupil, table.replace("13,12", "12,12"))
    groups = len(totals(pupil))
    with speaking("fr"):
        pupil = Pupil(1, pupil.bar.kept)
        take(pupil, table.replace("Group ", "Groupe "))
        assert (pupil.desk.throws.total(), len(totals(pupil))) == (91, groups)


def test_a_corrected_table_may_rename_a_group_or_drop_one():
    pupil = start(together=True)
    take(pupil, CLASS.replace("Owls", "Owsl"))
    take(pupil, CLASS)
    assert totals(pupil) == {"Owls": 30, "Bats": 30, "Foxes": 31}
    assert "removes the earlier counts of Foxes" in paste(pupil, CLASS.rpartition("\n")[0])
    pupil.do("class", "take")
    assert totals(pupil) == {"Owls": 30, "Bats": 30}


def test_one_corrected_row_leaves_the_other_groups():
    pupil = start(together=True)
    take(pupil, CLASS)
    take(pupil, HEAD + "BATS,1,2,3,5")
    assert totals(pupil) == {"Owls": 30, "Bats": 11, "Foxes": 31}


@pytest.mark.parametrize(("answer", "made"), [("keep", [0, 3, 2]), ("replace", [0, 2])])
def test_a_second_table_with_no_names_is_asked_about(answer, made):
    pupil = start()
    take(pupil, "dos\ndos\ni")
    paste(pupil, "creux\ns")
    assert waits(pupil)
    pupil.do("class", f"earlier {answer}")
    pupil.do("class", "take")
    assert list(totals(pupil).values()) == made


def test_our_own_group_in_the_class_s_sheet_counts_once():
    pupil = start(dos=13, creux=12, i=2, s=3)
    take(pupil, CLASS)
    assert totals(pupil) == {"Bats": 30, "Owls": 30, "Foxes": 31}


def test_our_group_is_asked_for_once_when_its_counts_differ_and_can_be_had_back():
    pupil = start(dos=5)
    paste(pupil, CLASS)
    assert waits(pupil)
    pupil.do("class", "ours 1")
    assert "replaces what was tapped in for Our group (5)" in pupil.text("class")
    pupil.do("class", "take")
    take(again := pupil.reloaded(), CLASS)
    assert again.desk.throws.total() == 91
    pupil.do("class", "undo")
    assert totals(pupil) == {"Our group": 5}


def test_a_group_of_the_table_can_be_sent_elsewhere_and_undo_ends_at_the_next_tap():
    pupil = start(dos=5)
    paste(pupil, HEAD + "Owls,12,11,4,3")
    pupil.do("class", "goes 0", form={"choice": "0"})
    pupil.do("class", "take")
    pupil.do("ours", "s +1")
    assert totals(pupil) == {"Owls": 31}
    assert "class undo" not in pupil.card("class").offered


def test_each_pupil_s_download_is_a_group_of_its_own_on_the_class_s_screen():
    teacher = start(together=True)
    take(teacher, HEAD + "Our group,9,8,2,1")
    take(teacher, HEAD + "Notre groupe,5,10,3,3", "earlier keep")
    assert totals(teacher) == {"Group 1": 20, "Group 2": 21}


def test_our_tally_keeps_what_was_tapped_and_replaces_the_earlier_table():
    pupil = start(s=2)
    paste(pupil, "dos,9\ncreux,8", "ours")
    assert waits(pupil, "ours")
    pupil.do("ours", "earlier nothing")
    pupil.do("ours", "take")
    take(pupil := pupil.reloaded(), "dos,9\ncreux,9", part="ours")
    assert +pupil.desk.throws == {"dos": 9, "creux": 9, "s": 2}
    take(pupil, "dos,1\ncreux,1", "earlier nothing", part="ours")
    assert +pupil.desk.throws == {"dos": 10, "creux": 10, "s": 2}
    take(pupil, CLASS, "ours 2", "earlier all", part="ours")
    assert totals(pupil) == {"Our group": 31}


def test_a_table_of_bones_leaves_the_bottle_caps():
    pupil = start()
    pupil.do("ours", "caps")
    pupil.enter("ours", {"top-up": 7})
    pupil.do("ours", "bones")
    take(pupil, "dos,9\ncreux,8", part="ours")
    assert +pupil.desk._work.groups[0].counts == {"top-up": 7, "dos": 9, "creux": 8}


@pytest.mark.parametrize(("together", "left"), [(True, [2, 3]), (False, [2, 3, 4])])
def test_the_first_group_can_be_removed_and_the_others_keep_their_names(together, left):
    pupil = start(together)
    take(pupil, NAMELESS)
    pupil.desk._work.count(0, {"dos": 1})
    for tap in ("group 1", "group 0", "remove", "remove"):
        pupil.do("class", tap)
    assert [name for name, total in totals(pupil).items() if total] == [f"Group {n}" for n in left]


def test_no_two_groups_share_a_name():
    pupil = start()
    take(pupil, CLASS)
    pupil.do("class", "group 1")
    for name in ("bats ", "Notre groupe"):
        assert "already called" in pupil.do("class", "name", form={"name": name})
    assert distinct(["", "Groupe 1", "Owls", "owls", "", "5"]) == [
        *("Group 2", "Group 1", "Owls", "owls (2)", "Group 6", "Group 5")
    ]


def test_whatever_is_chosen_the_total_is_the_one_promised():
    rng, asks = Random(1), ("earlier", "ours", "inside")
    for together in (False, True) * 2:
        pupil = start(together, dos=3)
        for _table in range(6):
            names = rng.sample(["Owls", "Bats", "Group 1", "Groupe 2", "Our group", "Foxes"], rng.randint(1, 3))
            rows = "\n".join(f"{name},{rng.randint(5, 7)},{rng.randint(5, 6)},1,1" for name in names)
            paste(pupil, HEAD + rows if rng.random() < 0.7 else f"dos,{rng.randint(1, 3)}\ncreux,9")
            pupil.do("class", "goes 0", form={"choice": rng.choice(["new", "0", "1", ""])})
            while waits(pupil):
                asked = [each for each in pupil.card("class").offered if each.split()[1] in asks]
                pupil.screen("class").click(rng.choice(asked))
            promised = pupil.text("class", "import-effect")
            pupil.do("class", "take")
            assert f"make {pupil.desk.throws.total()} real" in promised
            assert len(totals(pupil)) == len(pupil.desk._work.groups)


def test_a_long_table_makes_a_small_page_and_any_row_can_be_reached():
    pupil = start()
    pupil.screen("class").upload(b"group,face\n" + b"Owls,dos\nBats,creux\n" * 5000, action="class file")
    assert len(json.dumps(pupil.card("class").tree)) < 30_000
    for tap in ("rows", "rows -1"):
        pupil.do("class", tap)
    pupil.do("class", "row 10001", form={"choice": "passed"})
    pupil.do("class", "take")
    assert totals(pupil) == {"Our group": 0, "Owls": 5000, "Bats": 4999}


def test_a_paste_past_the_limit_is_refused_not_cut():
    assert "too much to paste" in start().do("class", "paste", form={"table": "dos\n" * 50_001})


@pytest.mark.parametrize("number", builtin.numbers())
def test_each_lesson_s_download_reads_back_once_in_another_language(number):
    pupil = Pupil(number).predict()
    entry, pool = (next(p.key for p in pupil.desk.lesson.parts if isinstance(p, kind)) for kind in (Entry, Pool))
    pupil.enter(entry, pupil.desk.lesson.example)
    pupil.do(pool, "csv")
    (file,) = pupil.screen(pool).files.values()
    with speaking("fr"):
        again = Pupil(number, pupil.bar.kept)
        for part in (entry, pool):
            again.screen(part).upload(file, action=f"{part} file")
            again.do(part, "take")
            assert again.desk.throws == pupil.desk.throws


def test_a_group_known_only_by_its_counts_is_named_in_the_preview():
    assert "counted once: Our group." in paste(start(dos=12, creux=11, i=4, s=3), CLASS)


def test_our_throws_entered_after_the_class_s_sheet_are_pointed_out():
    take(pupil := start(), CLASS)
    pupil.enter("ours", {"dos": 12, "creux": 11, "i": 4})
    assert "same counts" not in pupil.text("class")
    pupil.enter("ours", {"s": 3})
    assert "Owls has the same counts as your group" in pupil.text("class")


@pytest.mark.parametrize(("answer", "others"), [("yes", 61), ("no", 91)])
def test_the_class_s_totals_may_include_ours(answer, others):
    pupil, board = start(dos=12, creux=11, i=4, s=3), "dos,35\ncreux,37\ni,9\ns,10"
    for _again in range(2):
        paste(pupil, board)
        assert waits(pupil)
        pupil.do("class", f"inside {answer}")
        pupil.do("class", "take")
        assert totals(pupil) == {"Our group": 30, "Group 2": others}


def test_the_groups_of_totals_that_were_read_before_are_asked_about():
    take(pupil := start(), "dos,35\ncreux,37\ni,9\ns,10")
    paste(pupil, CLASS)
    assert waits(pupil)
    pupil.do("class", "earlier replace")
    pupil.do("class", "take")
    assert totals(pupil) == {"Our group": 0, "Owls": 30, "Bats": 30, "Foxes": 31}


def test_one_sheet_may_bring_two_earlier_tables_together():
    take(pupil := start(), NAMELESS)
    take(pupil, "dos,creux,i,s\n1,2,3,4\n7,5,1,1", "earlier keep")
    take(pupil, NAMELESS + "\n1,2,3,4\n7,5,1,1")
    assert list(totals(pupil).values()) == [0, 30, 30, 31, 10, 14]


def test_a_name_is_the_same_without_its_accents():
    take(pupil := start(), HEAD + "Ecureuils,12,11,4,3")
    take(pupil, HEAD + "Écureuils,11,12,4,4")
    assert totals(pupil) == {"Our group": 0, "Ecureuils": 31}


def test_a_table_pasted_twice_into_the_box_is_asked_about():
    paste(pupil := start(), f"{CLASS}\n{CLASS}")
    assert waits(pupil)
