"""Counts that travel in a link or a typed code."""

import json
from collections import Counter
from random import Random

import pytest

from folkwidgets.lessons import builtin
from folkwidgets.lessons.parts.links import codes
from folkwidgets.lessons.parts.links.codes import ClassCounts, GroupCounts
from folkwidgets.play.files import BadFile
from folkwidgets.tallies.recordings import MOST_COUNTED, MOST_GROUPS
from folkwidgets.widgets.page_address import is_local, site_root
from tests.lessons.pupil import Pupil

LESSON = builtin.find(1)
BONES, CAPS = LESSON.recordings
OURS, THEIRS = Counter(dos=9, creux=8, i=2, s=1), Counter(dos=17, creux=300, s=4)
SITE = "https://school.example/games/en/lesson-01.html"
# Format 1. Links like these are in pupils' diaries.
GROUP_SAMPLE, CLASS_SAMPLE = "GW2J3RJ0198210BXA", "HW2J29821H1HJC0415C5"


def located(pupil, address=SITE, site=True, published=None):
    pupil.bar.post({"action": "located", "address": address, "site": site, "published": published})
    return pupil


def page(counts=None, together=False):
    pupil = located(Pupil(1)).predict()
    if together:
        pupil.bar.click("together")
    pupil.enter("ours", counts or {})
    return pupil


def link_on(card):
    return card.having("readonly")[0]["value"]


def follow(pupil, link):
    """As when the page is already open."""
    pupil.bar.recall(None, link.partition("#")[2])
    return pupil.bar.text("link-said") or pupil.bar.text("link-asks")


def group_code(pupil):
    pupil.do("ours", "code")
    return pupil.text("ours", "link-code")


def take(teacher, code):
    if "class take code" not in teacher.screen("class").offered:
        teacher.do("class", "codes")
    return teacher.do("class", "take code", form={"code": code})


def homework(*groups, recording=BONES):
    return f"{SITE}#counts={codes.write(LESSON, ClassCounts(recording, groups))}"


def test_the_samples_of_format_1_are_read_and_written():
    for sample, sent in [
        (GROUP_SAMPLE, GroupCounts(BONES, OURS, 123456, 1)),
        (CLASS_SAMPLE, ClassCounts(BONES, [OURS, THEIRS])),
    ]:
        assert codes.read(LESSON, sample) == sent
        assert codes.write(LESSON, sent) == sample


def test_every_lesson_reads_its_own_codes_up_to_the_largest_class_and_names_any_other():
    rng, lessons = Random(1), [builtin.find(number) for number in builtin.numbers()]
    for lesson in lessons:
        for recording in lesson.recordings:
            counts = +Counter({key: rng.choice([1, 15, 16, 255, 256, MOST_COUNTED]) for key in recording.keys})
            full = ClassCounts(recording, [Counter(dict.fromkeys(recording.keys, MOST_COUNTED))] * MOST_GROUPS)
            for sent in (full, GroupCounts(recording, counts, rng.choice(codes.SENDERS), rng.randrange(40))):
                code = codes.write(lesson, sent)
                assert codes.read(lesson, code) == sent
            for other in (each for each in lessons if each is not lesson):
                with pytest.raises(BadFile, match=f"for lesson {lesson.number}\\."):
                    codes.read(other, code, builtin.numbers())


def test_a_code_is_read_however_it_is_typed_or_pasted():
    fours = codes.spaced(GROUP_SAMPLE)
    typed = ["-".join(fours).lower(), f" {' '.join(fours)}\n", GROUP_SAMPLE.replace("1", "l").replace("0", "o")]
    pasted = [f"({SITE}#counts={GROUP_SAMPLE}).", f"{SITE}%23counts%3D{GROUP_SAMPLE}"]
    assert {codes.read(LESSON, each).sender for each in typed + pasted} == {123456}


@pytest.mark.parametrize("code", [GROUP_SAMPLE, CLASS_SAMPLE])
def test_every_slip_of_one_character_and_every_cut_is_refused(code):
    places = range(len(code))
    wrong = {code[:n] + sign + code[n + 1 :] for n in places for sign in ["", *"0123456789ABCDEFGHJKMNPQRSTVWXYZ"]}
    wrong |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in places[:-1]}
    wrong |= {code[:n] + code[n] + code[n:] for n in places}
    for each in wrong - {code}:
        with pytest.raises(BadFile, match=r"mistyped|missing"):
            codes.read(LESSON, each)
    for n in places:
        with pytest.raises(BadFile, match="missing"):
            codes.read(LESSON, f"counts={code[:n]}")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("", "Type a group’s code"),
        ("G" * (codes.LONGEST + 1), "too long"),
        (SITE, "holds no counts"),
        (GROUP_SAMPLE + "é", "no code has “É”"),
        (homework(Counter(dos=MOST_COUNTED + 1)), "too large"),
        (homework(*[OURS] * (MOST_GROUPS + 1)), "at most 100 groups"),
        (homework(Counter()), "no throws"),
        (homework(Counter({"1": 2}), recording=builtin.find(2).recordings[0]), "objects that this lesson does not"),
        ("J" + GROUP_SAMPLE[1:-4] + codes._hashed("J" + GROUP_SAMPLE[1:-4], 4), "newer version"),
        (codes.write(builtin.find("10a"), GroupCounts(BONES, OURS, 5, 0)), "for lesson 10a"),
        (homework(OURS), "not a group’s code"),
        (codes.write(LESSON, GroupCounts(CAPS, Counter({"top-up": 3}), 5, 0)), "used “Bottle caps”"),
    ],
    ids=lambda value: value[:24],
)
def test_the_one_screen_refuses_with_the_cause(given, cause):
    teacher = page(together=True)
    assert cause in take(teacher, given)
    assert not teacher.desk.throws.total()


def test_each_group_counts_once_with_its_newest_code():
    owls, foxes, teacher = page(OURS), page(OURS), page(together=True)
    first = group_code(owls)
    assert "Added as Group 1: 20 real throws" in take(teacher, first)
    assert "Added as Group 2" in take(teacher, group_code(foxes))
    teacher, owls = teacher.reloaded(), owls.reloaded()
    assert "already counted, as Group 1" in take(teacher, group_code(owls))
    owls.enter("ours", {"dos": 3})
    assert "make a new code" in owls.text("ours")
    assert not owls.card("ours").find("link-code")
    assert "replaces the earlier counts of Group 1: now 14" in take(teacher, group_code(owls))
    assert "old code of Group 1" in take(teacher, first)
    assert teacher.desk.throws == Counter(dos=12, creux=16, i=4, s=2)
    teacher.do("class", "remove")
    teacher.do("class", "remove")
    assert "Added" in take(teacher, first)


def test_a_groups_link_reaches_the_one_screen_in_a_new_tab_and_asks_anywhere_else():
    group, teacher = page(OURS), page(together=True)
    group_code(group)
    link = link_on(group.card("ours"))
    assert link.startswith(f"{SITE}#counts=G")
    assert group.card("ours").find("link-qr")[0]["src"].startswith("data:image/png")
    tab = Pupil(1)
    tab.bar.recall(teacher.bar.kept, link.partition("#")[2])
    assert tab.reloaded().desk.throws == OURS
    assert "made on this page" in follow(group, link)
    assert group.desk.throws == OURS

    stranger = page()
    assert "teacher’s screen" in follow(stranger, link)
    assert not stranger.desk.throws.total()
    stranger.bar.click("link 0")
    assert (stranger.desk.throws, stranger.bar.kept["together"]) == (OURS, True)


def test_homework_opens_with_the_pool_once_and_holds_no_name():
    teacher = page(together=True)
    assert "class homework" not in teacher.screen("class").offered
    for counts in (OURS, THEIRS):
        take(teacher, group_code(page(counts)))
    teacher.do("class", "name", form={"name": "Ada and Tom"})
    teacher.do("class", "homework")
    assert (link := link_on(teacher.card("class"))) == f"{SITE}#counts={CLASS_SAMPLE}"
    assert "already on this page" in follow(teacher, link)
    assert teacher.bar.kept["together"]

    pupil = page()
    assert "341 real throws" in follow(pupil, link)
    assert pupil.desk._work.progress("throw") == (1, 1)
    pupil.enter("ours", {"dos": 1})
    pupil = pupil.reloaded()
    assert "already on this page" in follow(pupil, link)
    assert pupil.desk.throws == OURS + THEIRS + Counter(dos=1)


@pytest.mark.parametrize(
    ("answer", "pool"), [("link 0", OURS + THEIRS), ("link 1", OURS + OURS + THEIRS), ("keep", OURS)]
)
def test_a_pupil_who_threw_in_class_says_whether_the_link_has_those_throws(answer, pool):
    pupil = page(OURS)
    before = json.dumps(pupil.bar.kept)
    assert "include your own group’s (20)" in follow(pupil, homework(OURS, THEIRS))
    assert json.dumps(pupil.bar.kept) == before
    pupil.bar.click(answer)
    pupil = pupil.reloaded()
    assert (pupil.desk.throws, pupil.desk._work.own) == (pool, OURS)
    assert pupil.bar.kept["parts"] == json.loads(before)["parts"]


def test_a_link_asks_before_it_replaces_groups_objects_or_unreadable_work():
    pupil = page()
    follow(pupil, homework(OURS))
    assert "replace the groups" in follow(pupil, homework(THEIRS))
    assert pupil.desk.throws == OURS
    pupil.bar.click("link 0")
    assert pupil.desk.throws == THEIRS
    assert "change to “Bottle caps”" in follow(page(OURS), homework(Counter({"top-up": 3}), recording=CAPS))
    newer = Pupil(1, {"format": 99, "lesson": "1"})
    assert "could not be opened" in follow(newer, homework(OURS))
    assert newer.bar.kept == {}


def test_the_largest_class_leaves_room_for_the_pupil():
    pupil = page()
    follow(pupil, link := homework(*[OURS] * MOST_GROUPS))
    pupil = pupil.reloaded()
    assert "already" in follow(pupil, link)
    assert pupil.desk.throws.total() == 20 * MOST_GROUPS


def test_on_a_server_the_teacher_gives_the_sites_address_once():
    def on_server(published=None):
        teacher = located(page(together=True), "http://localhost:8866/en/lesson-01.ipynb", False, published)
        take(teacher, GROUP_SAMPLE)
        teacher.do("class", "homework")
        return teacher

    teacher = on_server("{damaged")
    assert not teacher.card("class").having("readonly")
    assert "not a web address" in teacher.do("class", "address", form={"address": "my site"})
    teacher.do("class", "address", form={"address": "school.example/games"})
    kept = '{"format": 1, "address": "https://school.example/games/"}'
    assert json.dumps({"published": kept}).encode() in teacher.bar.sent
    assert link_on(teacher.card("class")) == link_on(on_server(kept).card("class")) == homework(OURS)


@pytest.mark.parametrize("ending", ["", "/", "/index.html", "/fr/lesson-03.html?a=1#counts=H", "/en/home.html "])
def test_any_page_of_the_site_gives_its_root(ending):
    assert site_root(f" HTTPS://École.example:8443/a b{ending}") == "https://xn--cole-9oa.example:8443/a%20b/"


@pytest.mark.parametrize(
    "typed",
    ["", "javascript:alert(1)", "file:///C:/site", "C:\\site", "a@b.example", "a.example/x.ipynb", "a.b/" + "c" * 300],
    ids=lambda typed: typed[:20],
)
def test_what_is_no_published_site_is_refused(typed):
    with pytest.raises(BadFile):
        site_root(typed)


def test_an_address_that_cannot_work_at_home_is_known():
    assert all(map(is_local, ["http://localhost:8000/", "http://192.168.1.4/", "http://laptop.local/"]))
    assert not is_local(SITE)
