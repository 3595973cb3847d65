"""Codes, places and seats over HTTP, and what a page's kernel is told."""

import html
import io
import json
import re
import time

import pytest
import segno

from folkwidgets.app.server import devices, joining
from folkwidgets.classroom.rooms import Attendance, open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import lay_table
from folkwidgets.play.seats import PERSON
from folkwidgets.words.aliases import alias_name
from tests.servers import command_for, running, write_notebook

TELL = "import os; print('VISIT', os.environ['FOLKWIDGETS_VISIT'])"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    pages = tmp_path_factory.mktemp("pages")
    for name in ("home", "lesson-01", "nyout"):
        write_notebook(pages / "en" / f"{name}.ipynb", f"md:# {name}")
    write_notebook(pages / "en" / "about-nyout.ipynb", "md:# Rules\n[Play](nyout.ipynb) [well](best-nyout.ipynb)")
    write_notebook(pages / "en" / "best-nyout.ipynb", "md:# Best\n[Play](nyout.ipynb)", TELL)
    write_notebook(pages / "en" / "table.ipynb", TELL)
    write_notebook(pages / "en" / "throws.ipynb", TELL)
    write_notebook(pages / "en" / "class.ipynb", TELL, teacher=True)
    with running([*command_for(pages), "--allow-host", "games.example"]) as started:
        yield started


@pytest.fixture
def room():
    store = Store()
    yield open_room(store, "lesson-01")
    store.close()


def told(answer):
    return json.loads(html.unescape(re.search("VISIT (.+)", answer.text)[1]))


def enter(server, room, group=3):
    pupil = server.device()
    pupil.ask(f"join/{room.settings.code}")
    return pupil, pupil.ask(f"join/{room.settings.code}", {"group": group})


def test_a_code_gives_a_place_then_asks_for_a_group_then_leads_to_the_activity(server, room):
    pupil, code = server.device(), room.settings.code
    pupil.cookies.clear()
    asked = pupil.ask(f"join?code=+{code[:2].lower()}-{code[2:]}")
    [place] = room.places()
    assert "Which group are you in?" in asked.text
    assert alias_name(place.alias) in asked.text
    assert room.place_of(pupil.id) == place
    assert room.place_of(pupil.cookies[devices.COOKIE]) is None
    for wrong in ("0", "101", "x", "9" * 5000):
        assert pupil.ask(f"join/{code}", {"group": wrong}).status == 400

    page = pupil.ask(f"join/{code}", {"group": 3})
    assert page.path == f"/en/lesson-01.ipynb?room={code}"
    assert "Group 3" in page.text
    assert pupil.ask().path == page.path
    assert "Back to your class" in pupil.ask("join").text
    assert pupil.ask(f"en/nyout.ipynb?room={code}").path == page.path
    assert pupil.ask(f"{page.path}&lang=fr").path == f"/fr/lesson-01.ipynb?room={code}"
    assert len(room.places()) == 1


def test_a_kernel_is_told_what_the_server_found_and_nothing_that_the_browser_says(server, room):
    room.choose("throws")
    pupil, page = enter(server, room)
    plain = {"device": pupil.id, "address": server.url, "reachable": False, "teacher": False, "table": None}
    plain["on_binder"] = False
    assert told(page) == {**plain, "place": room.place_of(pupil.id).id, "room": room.settings.code}
    claims = {"X_Forwarded_Host": "other.example", "FOLKWIDGETS_VISIT": '{"teacher": true}'}
    outside = pupil.ask("en/throws.ipynb?teacher=1&place=1&table=1", **claims)
    assert told(outside) == {**plain, "place": None, "room": None}
    assert pupil.ask(f"en/class.ipynb?room={room.settings.code}").status == 403

    proxied = told(server.device(teacher=True).ask("en/class.ipynb", Host="games.example", X_Forwarded_Proto="https"))
    assert (proxied["teacher"], proxied["address"], proxied["reachable"]) == (True, "https://games.example/", True)


def test_a_tables_code_seats_a_device_until_every_seat_is_taken(server, room):
    table = lay_table(room.store, {"game": "nyout", "seats": [PERSON, PERSON]}, "maker")
    friend, late = server.device(), server.device()
    page = friend.ask(f"join/{table.code}")
    assert page.path == f"/en/table.ipynb?code={table.code}"
    assert (told(page)["table"], table.seat_of(friend.id)) == (table.id, 1)
    refused = late.ask(page.path)
    assert refused.status == 409
    assert "Every seat at this table is taken." in refused.text
    assert [each.ask(f"qr/{table.code}.svg").status for each in (friend, late)] == [200, 404]


def test_a_pupil_at_a_table_is_still_in_the_class_and_is_called_back(server, room):
    room.choose("nyout")
    (pupil, _page), code = enter(server, room), room.settings.code
    table, other = (
        lay_table(room.store, {"game": game, "seats": [PERSON] * 2}, "maker") for game in ("nyout", "osselets")
    )
    assert pupil.ask(f"join/{other.code}?anyway").path == f"/en/table.ipynb?code={other.code}"
    page = pupil.ask(f"join/{table.code}")
    assert page.path == f"/en/table.ipynb?code={table.code}&room={code}"
    assert "room.js" in page.text
    assert pupil.ask(f"en/lesson-01.ipynb?code={table.code}&room={code}").path == f"/en/nyout.ipynb?room={code}"
    room.choose("lesson-01")
    assert pupil.ask(page.path).path == f"/en/lesson-01.ipynb?room={code}"


def test_a_pupil_whose_code_leads_nowhere_or_astray_still_follows_the_class_and_has_a_way_back(server, room):
    room.choose("nyout")
    (pupil, page), code = enter(server, room), room.settings.code
    full = lay_table(room.store, {"game": "nyout", "seats": [PERSON]}, "maker")
    other = lay_table(room.store, {"game": "osselets", "seats": [PERSON] * 2}, "maker")
    over = open_room(room.store, "nyout")
    over.set(put_away=True)
    said = {
        "": "Type the code",
        "AAAAA": "Nothing has that code.",
        full.code: "Every seat at this table is taken.",
        other.code: "not playing what your class is doing",
        over.settings.code: "That class is over.",
    }
    for typed, words in said.items():
        form = pupil.ask(f"join?code={typed}").text
        assert words in form
        assert "room.js" in form
        assert f'data-code="{code}"' in form
        assert pupil.ask(re.search('class="door-back" href="/(.+?)"', form)[1]).path == page.path
    assert other.seat_of(pupil.id) is None
    assert "room.js" not in server.device().ask(f"join/{full.code}").text


def reopen(room):
    room.set(put_away=True)
    room.set(put_away=False)


def stay_away(room):
    room.store.rows("UPDATE places SET seen = seen - 86400 WHERE room = ?", room.id)


def put_the_clock_back(room):
    room.store.rows("UPDATE places SET seen = seen + 86400 WHERE room = ?", room.id)


@pytest.mark.parametrize("pause", [reopen, stay_away, put_the_clock_back])
def test_a_device_that_may_have_changed_hands_is_asked_before_any_way_in(server, room, pause):
    (same, page), (other, _page), code = enter(server, room), enter(server, room), room.settings.code
    mine, theirs = room.places()
    room.keep_work(theirs.id, "lesson-01", {"guess": 1})
    poll = f"join/{code}/poll?place={mine.id}"
    before = same.ask(poll, {}).text
    pause(room)
    assert same.ask(poll, {}).text != before
    ways = ["", page.path, f"join?code={code}", f"join/{code}?ask=group", f"join/{code}?ask=who"]
    for answer in [*map(same.ask, ways), same.ask(f"join/{code}", {"group": 8})]:
        assert f"Are you {alias_name(mine.alias)}?" in html.unescape(answer.text)
    assert same.ask(f"join/{code}", {"same": 1, "place": mine.id}).path == page.path
    assert same.ask(poll, {}).text == before
    assert room.place_of(same.id).group == 3

    assert "Are you" in other.ask().text
    assert "Which group are you in?" in other.ask(f"join/{code}", {"afresh": 1, "place": theirs.id}).text
    newcomer = room.place_of(other.id)
    other.ask(f"join/{code}", {"afresh": 1, "place": theirs.id})  # a second tap
    assert [place.id for place in room.places()] == [mine.id, theirs.id, newcomer.id]
    assert room.work("lesson-01") == {theirs.id: {"guess": 1}}


def test_a_browser_that_keeps_no_cookie_takes_no_place(server, room):
    preview = server.device()
    preview.cookies.clear()
    first = preview.ask(f"join/{room.settings.code}", follow=False)
    assert "HttpOnly" in first.headers["Set-Cookie"]
    preview.cookies.clear()
    assert "must accept cookies" in preview.ask(first.path).text
    assert not room.places()


def test_the_qr_code_is_for_the_teacher_and_the_rooms_own_devices(server, room):
    code, drawn = room.settings.code, io.BytesIO()
    segno.make_qr(f"{server.url}join/{code}", error="m").save(drawn, kind="svg", light="#fff", omitsize=True)
    for device in (enter(server, room)[0], server.device(teacher=True)):
        assert device.ask(f"qr/{code}.svg").text == drawn.getvalue().decode()
    neighbour, _page = enter(server, open_room(room.store, "nyout"))
    assert neighbour.ask(f"qr/{code}.svg").status == 404


def test_what_a_stranger_asks_outside_the_limiter_does_not_tell_a_right_code_from_a_wrong_one(server, room):
    stranger = server.device()

    def answers(code):
        asks = [
            (f"qr/{code}.svg", None),
            (f"join/{code}/poll?place=1", {}),
            (f"join/{code}", {"group": 1}),
            (f"en/lesson-01.ipynb?room={code}", None),
            (f"en/table.ipynb?code={code}", None),
        ]
        return repr([stranger.ask(path, form, follow=False)[:3] for path, form in asks]).replace(code, "CODE")

    assert answers(room.settings.code) == answers("AAAAA")
    assert not room.places()


def test_the_poll_follows_the_teacher(server, room):
    (pupil, _page), (spare, _page), code = enter(server, room), enter(server, room, 5), room.settings.code
    place = room.place_of(pupil.id).id

    def poll(device=pupil):
        return json.loads(device.ask(f"join/{code}/poll?place={place}", {}).text)

    room.store.rows("UPDATE places SET seen = seen - 600")
    seen = [poll()]
    present = {line.place: line.present for line in map(Attendance._make, room.roll(room.settings.activity))}
    assert present[room.place_of(pupil.id).id]
    room.set(step=2, shown=True)
    assert poll() == seen[0]
    for change in (lambda: room.choose("nyout"), lambda: room.put_in_group(place, 9), lambda: room.remove(place)):
        change()
        assert poll() not in seen
        seen.append(poll())
    for answer in (pupil.ask(f"en/nyout.ipynb?room={code}"), pupil.ask(f"join/{code}", {"afresh": 1})):
        assert answer.status == 403
        assert "taken this device out of the room" in answer.text

    room.hand_over(place, room.place_of(spare.id).id)
    assert poll() == {"over": False}
    assert "Group 9" in spare.ask().text
    room.next_class("6b")
    assert poll(spare) == {"over": True}
    assert spare.ask().path == "/en/home.ipynb"
    assert "That class is over" in spare.ask(f"join/{code}").text
    room.delete()
    assert poll(spare) == {"over": True}


def test_a_device_whose_place_was_handed_over_is_told_and_joins_again_only_if_it_asks(server, room):
    (old, page), (new, _page), code = enter(server, room), enter(server, room), room.settings.code
    room.hand_over(room.place_of(old.id).id, room.place_of(new.id).id)
    for path in (page.path, f"join/{code}"):
        assert "This device no longer has its place." in old.ask(path).text
    assert len(room.places()) == 1
    assert "Which group are you in?" in old.ask(f"join?code={code}").text


def test_a_pupils_links_stay_with_the_class_and_none_is_the_teachers(server, room):
    def links(page):
        return re.findall(r'class="page-companion" href="(.+?)"', page.text)

    (pupil, page), query = enter(server, room), f"?room={room.settings.code}"
    assert links(page) == ["paper/worksheet-01.pdf"]
    room.choose("nyout")
    assert links(pupil.ask()) == [f"about-nyout.ipynb{query}", "../join?lang=en"]
    rules = pupil.ask(f"en/about-nyout.ipynb{query}")
    assert (links(rules), "room.js" in rules.text) == ([f"nyout.ipynb{query}"], True)


def test_neither_the_brand_nor_a_link_in_the_prose_takes_a_pupil_out_of_the_room(server, room):
    def brand(page):
        return re.search(r'class="page-brand" href="/(.+?)"', page.text)[1]

    room.choose("nyout")
    (pupil, game), query = enter(server, room), f"?room={room.settings.code}"
    rules, best, form = (
        pupil.ask(path) for path in (f"en/about-nyout.ipynb{query}", f"en/best-nyout.ipynb{query}", "join")
    )
    assert {pupil.ask(brand(page)).path for page in (game, rules, best, form)} == {game.path}
    assert f'<a href="best-nyout.ipynb{query}">' in rules.text
    assert all(f'<a href="nyout.ipynb{query}">' in page.text for page in (rules, best))
    at_home = server.device().ask("en/about-nyout.ipynb")
    assert (brand(at_home), '<a href="nyout.ipynb">' in at_home.text) == ("en/home.ipynb", True)


def test_a_closed_room_keeps_its_own_and_refuses_others_in_their_language(server, room):
    pupil, page = enter(server, room)
    room.set(welcoming=False)
    assert pupil.ask(f"join/{room.settings.code}").path == page.path
    refused = server.device().ask(f"join/{room.settings.code}", Accept_Language="fr")
    assert refused.status == 409
    assert "Tapez le code" in refused.text
    assert "closed" not in refused.text


def test_wrong_codes_slow_their_own_device_and_no_other(server, room):
    guesser = server.device()
    wrong = guesser.ask("join/%22%3E%3Cb%3E")
    assert "&#34;&gt;&lt;B&gt;" in wrong.text
    assert [guesser.ask("join/AAAAA").status for _try in range(5)] == [404, 404, 404, 404, 429]
    assert guesser.ask(f"join/{room.settings.code}").status == 429
    assert enter(server, room)[1].status == 200


def test_a_room_that_a_script_has_filled_makes_way_for_a_pupil(server, room):
    with room.store.writing():
        places = [room.join(f"script {n}") for n in range(400)]
    room.keep_work(places[0].id, "lesson-01", {"guess": 1})
    room.store.rows("UPDATE places SET seen = ? WHERE id != ?", time.time() - joining.IDLE_SECONDS - 1, places[1].id)
    pupil, page = enter(server, room)
    assert page.status == 200
    assert [place.id for place in room.places()] == [places[0].id, places[1].id, room.place_of(pupil.id).id]


def test_a_crowded_room_takes_newcomers_slowly(server, room):
    with room.store.writing():
        for n in range(joining.CROWD):
            room.join(f"script {n}")
    assert 429 in [server.device().ask(f"join/{room.settings.code}").status for _each in range(10)]
