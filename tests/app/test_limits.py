"""The arithmetic of safety, with no server: places for kernels, the limit on guesses, names and addresses."""

import asyncio
import socket
import time
from types import SimpleNamespace

import pytest

from folkwidgets.app.commands import serve
from folkwidgets.app.server import bookings, capacity, network, rate_limit
from folkwidgets.app.server.bookings import PER_DEVICE, Booking, Bookings, Full
from folkwidgets.app.server.network import Site
from folkwidgets.app.server.rate_limit import GuessLimiter, Wait
from folkwidgets.classroom import store

GIGABYTE = 2**30


def test_the_cap_follows_the_scarcer_of_memory_and_files():
    assert capacity.most_kernels(4 * GIGABYTE, 10_240) >= 30
    assert capacity.most_kernels(GIGABYTE, 10_240) < 10
    assert capacity.most_kernels(64 * GIGABYTE, 256) == 2
    assert capacity.most_kernels(0, 16) == 1


def test_the_teachers_places_are_kept_and_a_refusal_changes_nothing():
    held = Bookings(cap=2)
    for device in "ab":
        held.book(Booking(device, "nyout"))
    with pytest.raises(Full):
        held.book(Booking("c", "nyout"))
    assert [held.book(Booking("teacher", page, reserved=True)) for page in ("class", "projector")] == [[], []]
    with pytest.raises(Full):
        held.book(Booking("teacher's phone", "class", reserved=True))
    assert len(held) == 4


def test_a_reload_replaces_its_own_kernel_but_a_second_tab_does_not():
    held = Bookings(cap=30)
    held.book(tab := Booking("a", "nyout", heard=1))
    assert held.book(loading := Booking("a", "nyout")) == []
    assert held.book(reload := Booking("a", "nyout")) == [loading]
    assert list(held.values()) == [tab, reload]


def test_one_device_holds_only_a_few_and_loses_its_longest_silent():
    held = Bookings(cap=30)
    for n in range(20):
        held.book(Booking("a", f"page {n}", heard=n + 1))
    assert [each.heard for each in held.values()] == list(range(21 - PER_DEVICE, 21))


def test_when_full_a_reload_keeps_its_place_and_a_page_that_no_browser_took_loses_its_own():
    held, long_ago = Bookings(cap=2), time.monotonic() - bookings.UNCLAIMED_SECONDS - 1
    held.book(playing := Booking("a", "nyout", sent=long_ago, heard=long_ago))
    held.book(fetched := Booking("script", "nyout", sent=long_ago))
    assert held.book(Booking("b", "nyout")) == [fetched]
    with pytest.raises(Full):
        held.book(Booking("c", "nyout"))
    assert held.book(Booking("a", "nyout")) == [playing]


def test_when_full_a_pupil_takes_the_place_of_a_stranger_a_past_class_or_a_removed_device_and_of_nobody_else():
    held = Bookings(cap=5)
    past, stranger, removed, *kept = (
        Booking("last hour's", "lesson", room=1),
        Booking("script", "nyout"),
        Booking("removed", "lesson", room=2),
        Booking("classmate", "lesson", room=2),
        Booking("laptop", "lesson", teacher=True),
    )
    for each in (past, stranger, removed, *kept):
        held.book(each)
    with pytest.raises(Full):
        held.book(Booking("another script", "nyout"))
    pupils = [Booking(device, "lesson", room=2, unwelcome=frozenset(["removed"])) for device in "abcd"]
    assert [held.book(each) for each in pupils[:3]] == [[removed], [stranger], [past]]
    with pytest.raises(Full):
        held.book(pupils[3])


def test_a_guesser_who_drops_cookies_and_asks_in_parallel_is_slowed_while_a_class_gets_in(monkeypatch):
    monkeypatch.setattr(rate_limit, "BURST", 5)
    monkeypatch.setattr(rate_limit, "PER_SECOND", 200)
    gate, wrong = GuessLimiter(), []

    async def tries(device, right):
        try:
            async with gate.turn(device):
                await asyncio.sleep(0)
                if not right:
                    gate.slip(device)
                    wrong.append(device)
                return True
        except Wait:
            await asyncio.sleep(0.01)
            return False

    async def guess():
        while True:
            await tries(str(object()) + str(time.monotonic_ns()), right=False)

    async def join(pupil):
        while not await tries(pupil, right=True):
            pass

    async def lesson():
        guessers = [asyncio.create_task(guess()) for _each in range(3 * rate_limit.MOST_WAITING)]
        await asyncio.sleep(0.1)
        await asyncio.wait_for(asyncio.gather(*(join(f"pupil {n}") for n in range(30))), 30)
        for guesser in guessers:
            guesser.cancel()

    began = time.monotonic()
    asyncio.run(lesson())
    assert 5 < len(wrong) <= 6 + 200 * (time.monotonic() - began)


def test_a_device_has_one_try_at_a_time():
    async def twice():
        gate = GuessLimiter()
        async with gate.turn("a"):
            with pytest.raises(Wait):
                async with gate.turn("a"):
                    pass

    asyncio.run(twice())


def test_we_answer_to_addresses_and_our_own_names_only(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop")
    site = Site(8866, names=["games.example"])
    ours = ["127.0.0.1:8866", "192.168.1.20", "[::1]:80", "localhost", "LAPTOP", "laptop.local.", "games.example:443"]
    theirs = ["other.example", "laptop.other.example", "127.0.0.1.other.example", "localhost@other.example", ""]
    assert list(filter(site.answers_to, ours + theirs)) == ours


def test_lan_names_the_wifi_before_virtual_and_dead_interfaces(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "eth1": "169.254.3.3", "wlan0": "10.1.1.7"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in found.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in found}
    monkeypatch.setattr(network, "psutil", SimpleNamespace(net_if_addrs=lambda: addresses, net_if_stats=lambda: states))
    monkeypatch.setattr(network, "_lan_addresses_at", lambda _moment: network.lan_addresses())
    site, request = Site(8866, lan=True), SimpleNamespace(host="other.test", headers={})
    assert network.lan_addresses() == ["10.1.1.7", "169.254.3.3", "172.17.0.1"]
    assert site.address(request) == ("http://10.1.1.7:8866/", True)
    addresses.clear()
    assert site.address(request) == ("http://127.0.0.1:8866/", False)
    assert "on no network" in serve._invitation(site, 30)[0]


def test_a_network_drive_and_a_damaged_store_each_get_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    monkeypatch.setattr(store, "on_network_drive", lambda _folder: True)
    (tmp_path / store.FILE).write_text("not a database " * 100)
    opened = serve._open_store()
    [line] = capsys.readouterr().err.splitlines()
    assert "is damaged" in line
    (tmp_path / store.FILE).unlink()
    assert opened().value("PRAGMA journal_mode") == "delete"
    opened().close()
    serve._open_store()().close()
    [line] = capsys.readouterr().err.splitlines()
    assert "network drive" in line
