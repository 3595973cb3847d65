"""One game on several devices, each with a widget and a connection of its own."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random

import pytest

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import SharedTable, find_table, lay_table, tables_of
from folkwidgets.classroom.visit import Visit
from folkwidgets.widgets.game.widget import GameWidget
from folkwidgets.widgets.shared import seat
from folkwidgets.words.aliases import alias_name
from tests.widgets.screen import Screen, act
from tests.widgets.test_parts import PigView, list_pig

SEED = 123456789


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr("folkwidgets.widgets.shared.widget.LOOK_SECONDS", 3600)  # The tests say when each device looks.
    with ExitStack() as stack:
        yield lambda game, devices, **options: Devices(stack, game(seed=SEED, **options), devices)


class Devices(list):
    def __init__(self, stack, game, count):
        self.stack = stack
        self.table = lay_table(stack.enter_context(closing(Store())), game._controller.save().as_data(), "device 0")
        super().__init__(self.open(n) for n in range(count))
        self.look()

    def open(self, n):
        self.table.sit(f"device {n}")
        widget = seat(Visit(f"device {n}", "http://classroom.test/", True, table=self.table.id))
        return Screen(self.stack.enter_context(closing(widget)))

    def look(self):
        for screen in self:
            screen.widget._look()

    def do(self, n, command, **more):
        self[n].click(command, **more)
        self.look()

    def started(self, *actions):
        self.do(0, "start")
        for action in actions:
            self.table.record(["play", action])
        self.look()
        return self

    def report(self, n, made=None, ms=0):
        self.do(n, "race", calls=[[f"shout {n} {made}", ms]] if made else [], now=ms, closed=not made)

    @property
    def state(self):
        (state,) = {screen.widget.state for screen in self}
        return state


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Nyout, {"players": 4, "pieces": 1}),
        (Osselets, {"players": 4, "goal": 1}),
        (Osselets, {"players": 3, "goal": 1, "timing": "untimed"}),
        (Chouette, {"players": 4, "negative": "floor", "scores": [10, 50, 20, 45]}),
        (Chouette, {"players": 3, "scores": [60] * 3, "timing": "untimed"}),
    ],
)
def test_three_devices_acting_in_any_order_play_one_game_to_its_end(table, game, options):
    devices, rng = table(game, 3, **options).started(), Random(1)
    for step in range(6000):
        screen = rng.choice(devices)
        if screen.widget.state.actor is None:
            break
        if set(screen.offered) - {"log", "earlier", "stalled", "wait", "leave", "last result"} and not screen.find(
            "stalled"
        ):
            act(screen, rng, but=["stalled", "log", "leave", "last result"])
        if step % 200 == 199:
            devices[1] = devices.open(1)
        rng.choice(devices).widget._look()  # The others may be behind when they next act.
    devices.look()
    assert devices.state.actor is None
    assert len({screen.widget._controller.match.record[-1] for screen in [*devices, devices.open(2)]}) == 1
    sent = b"".join(b"".join(screen.sent) + screen.widget.get_state()["_scene"].encode() for screen in devices)
    assert str(SEED).encode() not in sent
    assert str(devices[0].widget._controller.match.seed).encode() not in sent
    assert not {"undo", "save", "coach", "replay"} & set(devices[0].offered)
    devices.do(1, "again")
    assert devices[0].widget._controller.match.record == []


def test_a_device_acts_for_its_own_seat_only(table):
    devices = table(Nyout, 2).started()
    devices[1].send("throw")
    assert devices[0].widget._controller.match.record == []
    assert "Waiting for" in devices[1].text("hint")
    assert "(you)" in devices[0].text("say")
    with pytest.raises(Refused, match="Every seat"):
        devices.table.sit("a third")


def test_two_tabs_of_one_seat_pressing_at_once_make_one_move(table):
    devices = table(Nyout, 2).started()
    tabs = [devices[0], devices.open(0)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda tab: tab.post({"action": "throw", "move": tab.move}), tabs))
    devices.look()
    assert len(devices[1].widget._controller.match.record) == 1
    assert not [tab for tab in tabs if tab.find("error")]


def test_a_race_of_eight_devices_waits_for_the_last(table):
    devices = table(Chouette, 8, players=8, scores=[20] * 8).started("dice 1 2 3")
    for n in range(8):
        assert devices.state.scores == (20,) * 8
        devices.report(n, "grelottine", 900 - 50 * n)
    assert devices.state.scores == (23, *[20] * 7)


def test_the_slower_connection_does_not_lose_a_race_and_nobody_learns_of_a_call_early(table):
    devices = table(Chouette, 3, players=3, scores=[20] * 3).started("dice 1 2 3")
    before = json.dumps(devices[2].tree)
    devices[0].send("race", calls=[["shout 2 sloubi", 1]], now=1)
    devices.report(0, "grelottine", 900)
    devices.report(1, "grelottine", 800)
    assert json.dumps(devices[2].tree) == before
    assert devices.state.scores == (20, 20, 20)
    devices.report(2, "grelottine", 300)
    assert devices.state.scores == (23, 20, 20)


def test_a_device_that_never_showed_the_throw_pauses_the_table_but_one_that_did_gets_no_second_try(table):
    devices = table(Chouette, 2, scores=[20, 20]).started("dice 1 2 3")
    devices.report(0, "grelottine", 900)
    devices[1] = devices.open(1)
    assert "race" in devices[1].offered
    devices.do(1, "race", calls=[], now=250)
    devices[1] = devices.open(1)
    devices.look()
    assert devices.state.scores == (29, 14)


def test_a_reload_in_mid_air_is_a_drop(table):
    devices = table(Osselets, 2).started("cast dos dos dos dos dos", "mother 0")
    devices.do(0, "toss", up=True)
    assert devices[1].having("data-flying")
    devices[0] = devices.open(0)
    devices.look()
    assert devices.state.turn == 1


def test_only_the_singer_gets_the_scores_and_the_lowest_number_is_first(table):
    devices = table(Chouette, 3, players=3, scores=[37, 3, 5]).started("dice 2 2 2")
    for n in range(3):
        devices.report(n, "sloubi" if n == 0 else None, 500)
    assert ["37" in screen.text() for screen in devices] == [True, False, False]
    assert devices[0].text("hint").startswith("Only you can see the scores")
    for n, last in ((2, 5), (1, 3)):
        for count in range(last):
            devices.do(n, f"sing {count}")
        devices.do(n, f"stop {n}", mark=last)
    assert devices[2].widget._controller.match.record[-1] == "stop 1 3"
    assert "Had 3" in devices[2].text()


def test_the_die_waits_for_every_guess(table):
    devices = table(Chouette, 3, players=3).started("dice 1 3 6", "sirop 1")
    devices.do(1, "select 1 4")
    assert "throw" not in devices[0].offered
    devices.do(2, "no guess")
    devices.do(0, "throw")
    assert devices[2].widget._controller.match.record[2:4] == ["guess 4", "pass"]


def test_if_one_seat_needs_no_clock_the_table_has_none(table):
    devices = table(Chouette, 2)
    devices.do(1, "needs untimed")
    devices.do(0, "needs slow")
    devices.started("dice 1 3 6")
    assert all("go on" in screen.offered and "race" not in screen.offered for screen in devices)


def test_a_player_who_drops_out_is_replaced_and_comes_back(table):
    devices = table(Chouette, 2).started("dice 1 3 6")
    devices.report(0)
    devices.do(0, "stalled")
    devices.do(0, "replace 1")
    devices.do(0, "pass")
    assert "(computer)" in devices[0].text("say")
    devices.do(1, "come back")
    assert "throw" in devices[1].offered
    assert "computer" not in devices[0].offered


def test_the_first_seat_frees_one_that_was_taken_by_mistake(table):
    devices = table(Chouette, 2)
    devices.do(1, "needs untimed")
    assert not [command for command in devices[1].offered if command.startswith("free")]
    devices.do(0, "free 1")
    assert "sit" in devices[1].offered
    devices.append(devices.open(2))
    devices.look()
    assert not {"sit", "start"} & set(devices[1].offered)
    devices.started("dice 1 3 6")
    assert ["race" in screen.offered for screen in devices] == [True, False, True]


def test_a_move_that_cannot_be_stored_is_not_shown(table):
    devices = table(Nyout, 2).started()
    devices[0].widget._record.table.store.rows("PRAGMA query_only = ON")
    devices.do(0, "throw")
    assert "cannot be written to" in devices[0].text("notice")
    assert devices.state.to_throw


def test_the_set_up_lays_a_table_without_the_names_typed(table, tmp_path, monkeypatch):
    for name, value in Visit("mine", "http://classroom.test/", True).as_environment().items():
        monkeypatch.setenv(name, value)
    screen = Screen(Nyout())
    screen.click("share", form={"name-0": "Zoé-Typed", "players": "3", "kind-2": "easy"})
    screen.click("confirm")
    (link,) = [json.loads(sent)["go"] for sent in screen.sent if sent.startswith(b'{"go"')]
    code, _mark, query = link.removeprefix("../join/").partition("?")
    assert query == "lang=en"
    with closing(Store()) as store:
        found = find_table(store, code.lower())
        assert found == SharedTable(store, 1)
        assert json.loads(found.opening)["seats"] == ["person", "person", "easy"]
        assert found.seat_of("mine") == 0
    assert not [file for file in tmp_path.glob("classroom*") if b"Typed" in file.read_bytes()]


def test_a_pupil_keeps_the_room_s_name_and_nobody_else_has_it(table):
    devices = table(Nyout, 1)
    assert devices[0].text("name") == "Falcon (you) A free seat"
    room = open_room(devices.table.store, "nyout")
    room.join("device 1")
    room.store.rows("UPDATE places SET alias = 7")
    assert devices.open(1).text("name") == "Zebra Falcon (you)"


def play_until_a_result(devices):
    """Straight into the store, as if every page had been away."""
    state, rng = devices.state, Random(2)
    while state.actor is not None and not getattr(state, "ranking", ()):
        action = rng.choice(state.actions())
        devices.table.record(["play", action])
        state = state.apply(action)


def sent_to(screen):
    return [json.loads(sent)["go"] for sent in screen.sent if sent.startswith(b'{"go"')]


@pytest.mark.parametrize("command", ["again", "setup"])
@pytest.mark.parametrize(
    ("game", "options"), [(Nyout, {"pieces": 1}), (Osselets, {"goal": 1}), (Chouette, {"scores": [9, 30]})]
)
def test_the_last_result_can_be_read_by_one_who_was_away_and_after_a_reload(table, game, options, command):
    devices = table(game, 2, **options).started()
    assert "last result" not in devices[0].offered
    play_until_a_result(devices)
    devices[0].widget._look()
    result = devices[0].text("result").replace(" (you)", "").removesuffix(" Play again New game")
    devices.do(0, command)
    for screen in (devices[1], devices.open(1)):
        if command == "again":
            assert screen.text("news").startswith("Last game: ")
            screen.click("last result")
        assert screen.text("outcome").removesuffix(" Close") == f"Last result {result}"


@pytest.mark.parametrize("sample", json.loads(Path(__file__).with_name("tables-1.json").read_text(encoding="utf-8")))
def test_a_table_stored_by_the_first_release_replays_with_its_last_result(table, sample):
    """Each sample has a whole game, and the first throw of the next."""
    store = table(Nyout, 1).table.store
    laid = lay_table(store, sample["opening"], "device 0")
    for event in sample["events"][1:]:
        laid.record(event)
    with closing(seat(Visit("device 0", "http://classroom.test/", True, table=laid.id))) as widget:
        assert (widget._controller.match.record, widget._controller.match.seed) == (sample["record"], sample["seed"])
        assert [figure for _side, _name, figure in widget._last_result.standings] == sample["figures"]


def test_the_last_result_gives_way_to_a_race(table):
    devices = table(Chouette, 2, scores=[9, 30]).started()
    play_until_a_result(devices)
    devices.look()
    devices.do(0, "again")
    devices.do(1, "last result")
    devices.table.record(["play", "dice 1 2 3"])
    devices.look()
    assert "race" in devices[1].offered
    assert not devices[1].find("outcome")


def test_the_winner_of_osselets_is_asked_before_ending_the_game_of_the_others(table):
    devices = table(Osselets, 3, players=3, goal=1).started()
    play_until_a_result(devices)
    devices.look()
    unfinished = devices.state
    for _tap in range(2):
        devices.do(0, "again")
    devices.do(0, "never mind")
    assert devices.state == unfinished
    devices.do(0, "again")
    devices.do(0, "stop now")
    assert not devices.state.ranking
    assert "last result" in devices[2].offered

    play_until_a_result(devices)
    devices.look()
    devices.do(0, "again")
    devices[1].click("play on")
    devices[0].send("stop now")
    devices.look()
    assert devices.state.ranking


def test_leaving_the_lobby_frees_the_seat_and_its_pace(table):
    devices = table(Chouette, 2)
    devices.do(1, "needs untimed")
    devices.do(1, "leave")
    assert sent_to(devices[1]) == ["../en/chouette.ipynb"]
    assert "A free seat" in devices[0].text()
    assert tables_of(devices.table.store, "device 1") == []
    assert "race" in devices.started("dice 1 3 6")[0].offered


def test_leaving_a_game_asks_first_and_the_others_do_not_wait(table):
    devices = table(Chouette, 2).started("dice 1 3 6")
    devices.report(0)
    devices.do(1, "leave")
    devices.do(1, "never mind")
    assert (devices.table.seat_of("device 1"), sent_to(devices[1])) == (1, [])
    devices.do(1, "leave")
    devices.do(1, "leave now")
    assert sent_to(devices[1]) == ["../en/chouette.ipynb"]
    devices.do(0, "pass")
    assert "computer" in devices[0].offered
    assert "throw" in devices.open(2).offered


def test_a_device_that_cannot_give_up_its_seat_is_told_and_stays(table):
    devices = table(Nyout, 2)
    devices[1].widget._record.table.store.rows("PRAGMA query_only = ON")
    devices.do(1, "leave")
    assert "cannot be written to" in devices[1].text("notice")
    assert sent_to(devices[1]) == []


def in_a_class(devices, activity):
    room = open_room(devices.table.store, activity)
    return room, [room.join(f"device {n}").id for n in range(len(devices))]


@pytest.mark.parametrize("removed", [0, 1])
def test_a_removed_device_loses_its_seat_until_the_teacher_lets_it_back(table, removed):
    devices, device = table(Chouette, 2).started("dice 1 3 6"), f"device {removed}"
    room, places = in_a_class(devices, "chouette")
    devices.report(1 - removed)
    room.remove(places[removed])
    devices.look()
    assert "Your teacher has taken" in devices[removed].text("notice")
    assert devices[1 - removed].widget._controller.flow.awaited() != [removed]
    assert "race" not in devices[1 - removed].offered
    with pytest.raises(Refused, match="Your teacher has taken"):
        devices.table.sit(device)
    room.remove(places[removed], False)
    assert devices.table.sit(device) == removed


def test_a_removed_device_cannot_slip_in_a_move_before_anyone_has_noticed(table):
    devices = table(Nyout, 2).started()
    room, places = in_a_class(devices, "nyout")
    room.remove(places[0])
    devices.do(0, "throw")
    assert devices[1].widget._controller.match.record == []


def test_a_removed_device_still_plays_with_others_and_once_the_class_is_over(table):
    devices = table(Nyout, 1, players=4)
    room = open_room(devices.table.store, "nyout")
    room.remove(room.join("device 1").id)
    assert devices.table.sit("device 1") == 1
    room.join("device 0")
    assert devices.table.seat_of("device 1") is None
    room.next_class("")
    assert devices.table.seat_of("device 1") == 1


def test_a_seat_goes_with_a_place_that_is_handed_over(table):
    store = table(Nyout, 1).table.store
    room = open_room(store, "nyout")
    _friend, flat, spare = (room.join(device) for device in ("friend", "flat", "spare"))
    laid = lay_table(store, Nyout(players=2)._controller.save().as_data(), "friend")
    laid.sit("flat")
    room.hand_over(flat.id, spare.id)
    assert (laid.seat_of("flat"), laid.sit("spare"), tables_of(store, "spare")) == (None, 1, [laid])
    with closing(seat(Visit("spare", "http://classroom.test/", True, table=laid.id))) as widget:
        assert f"{alias_name(flat.alias)} (you)" in Screen(widget).text()


def test_the_way_back_is_not_offered_to_the_next_pupil_or_the_next_class(table):
    store = table(Nyout, 1).table.store
    room = open_room(store, "nyout")
    room.keep_work(room.join("tablet").id, "lesson-01", {})
    laid = lay_table(store, Nyout()._controller.save().as_data(), "tablet")
    assert tables_of(store, "tablet") == [laid]
    alias = room.join("tablet", afresh=True).alias
    assert (tables_of(store, "tablet"), laid.seat_of("tablet")) == ([], None)
    laid.sit("tablet")
    with closing(seat(Visit("tablet", "http://classroom.test/", True, table=laid.id))) as typed_its_code:
        assert Screen(typed_its_code).text("name").startswith(f"{alias_name(alias)} (you)")
    assert tables_of(store, "tablet") == [laid]
    following_class = room.next_class("")
    assert tables_of(store, "tablet") == []
    following_class.join("tablet")
    assert tables_of(store, "tablet") == []


@pytest.mark.parametrize("view", [PigView, None])
def test_any_listed_game_has_a_table(table, monkeypatch, view):
    devices, rng = table(partial(GameWidget, list_pig(monkeypatch, view)), 2, players=3).started(), Random(1)
    assert "Waiting for" in devices[1].text("hint")
    while devices.state.actor is not None:
        screen = next(each for each in devices if {"throw", "hold", "computer"} & set(each.offered))
        act(screen, rng, but=["stalled", "leave"])
        devices.look()
    end = devices.state
    assert devices.open(1).widget.state == end
    devices.do(0, "setup")
    assert devices[1].text("outcome").startswith(f"Last result {alias_name(7 + 3 * end.winner)}")
    assert "wins!" in devices[1].text("outcome")
