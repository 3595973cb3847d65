"""With a second worker, the strongest player thinks ahead, and an answer shows without being asked for."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest

from folkwidgets import Nyout
from folkwidgets.widgets.hosts import jupyter, plain
from tests.widgets.screen import Screen


@pytest.fixture
def catch_up(monkeypatch):
    requests = deque()
    monkeypatch.setattr(jupyter, "HAS_THREADS", False)
    monkeypatch.setattr(jupyter, "run", plain.run)
    monkeypatch.setattr(plain, "hand_over", lambda *request: requests.append(request))

    def work():
        while requests:
            number, request = requests.popleft()
            if plain.wanted(number):
                plain.finished(number, plain.work(request, lambda _share: None))

    return work


def at_the_computers_choice():
    game = Nyout(seats=["strongest", "person"], pieces=1, seed=1)
    screen = Screen(game)
    game.play("throw")
    assert game.state.actor == 0
    return game, screen, game.state


def test_a_choice_made_in_the_pause_is_played_when_the_pause_ends(catch_up):
    game, screen, before = at_the_computers_choice()
    assert "thinking" not in screen.text()
    catch_up()
    assert game.state == before
    screen.click("computer")
    assert game.state != before


def test_a_late_choice_is_played_as_soon_as_it_comes(catch_up):
    game, screen, before = at_the_computers_choice()
    screen.click("computer")
    assert game.state == before
    assert "thinking" in screen.text()
    catch_up()
    assert game.state != before
    assert "thinking" not in screen.text()


def test_advice_shows_as_soon_as_it_comes(catch_up):
    screen = Screen(Nyout(pieces=1, seed=1, coach=True))
    assert "%" not in screen.text("coach")
    catch_up()
    assert "%" in screen.text("coach")


def test_only_a_page_with_no_server_says_where_several_devices_are(monkeypatch):
    assert "several devices" not in Screen(Nyout()).text()
    monkeypatch.setattr(jupyter, "HAS_SERVER", False)
    assert "several devices" in Screen(Nyout()).text()


def test_in_jupyterlite_a_click_is_answered_before_its_job_holds_the_kernel(monkeypatch):
    monkeypatch.setattr(jupyter, "HAS_THREADS", False)
    monkeypatch.setattr(jupyter, "Thread", None)

    async def in_the_kernel():
        screen = Screen(Nyout(pieces=1, seed=1))
        screen.click("coach")
        assert "%" not in screen.text("coach")
        await asyncio.sleep(0.1)
        assert "%" in screen.text("coach")

    with ThreadPoolExecutor(1) as apart:  # Playwright may have left a loop running on this thread.
        apart.submit(asyncio.run, in_the_kernel()).result()
