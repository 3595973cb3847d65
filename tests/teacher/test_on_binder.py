"""Binder's proxy lets in only its owner, so nothing may invite another device."""

import runpy
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from traitlets.config import Config

from folkwidgets import Nyout
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import lay_table
from folkwidgets.teacher import Console, Projector
from folkwidgets.widgets.shared import seat
from tests.app.test_joining import TELL, told
from tests.servers import command_for, running, write_notebook
from tests.teacher import conftest
from tests.teacher.teacher import LESSON, TEACHER
from tests.widgets.screen import Screen

CONFIG = Path(__file__).parents[2] / "binder" / "jupyter_server_config.py"
NOTICE = "Other devices cannot join on Binder"


@pytest.mark.parametrize("kind", [Console, Projector])
def test_the_class_pages_say_so_and_show_no_address(kind, view, room, monkeypatch):
    monkeypatch.setattr(conftest, "TEACHER", replace(TEACHER, reachable=False, on_binder=True))
    page = view(kind)
    assert NOTICE in page.text("invitation")
    assert "your own computer" in page.text("invitation")
    for shown in (False, True):
        room.set(shown=shown)
        scene = repr(page.look().widget._draw())
        assert not [each for each in ("qr/", "192.0.2.7", "--lan", "Put the code") if each in scene]


def test_a_tables_lobby_says_so_too():
    with closing(Store()) as store:
        table = lay_table(store, Nyout(players=2)._controller.save().as_data(), "laptop")
        table.sit("laptop")
        with closing(seat(replace(TEACHER, reachable=False, on_binder=True, table=table.id))) as widget:
            assert NOTICE in Screen(widget).text("invitation")
            assert "192.0.2.7" not in Screen(widget).text()


def test_binders_settings_reach_the_teachers_page_and_the_kernels(tmp_path, monkeypatch):
    settings = Config()
    runpy.run_path(str(CONFIG), {"get_config": lambda: settings})
    for name, value in settings.ServerProxy.servers["folkwidgets"]["environment"].items():
        monkeypatch.setenv(name, value)
    write_notebook(tmp_path / "en" / "class.ipynb", TELL, teacher=True)
    with running([*command_for(tmp_path), "--no-key", "--allow-host", "*"]) as server, closing(Store()) as store:
        owner = server.device()
        visit = told(owner.ask("en/class.ipynb", Host="binder.test"))
        assert (visit["on_binder"], visit["reachable"]) == (True, False)
        index = owner.ask("en/teacher/").text
        assert NOTICE in index
        assert "class.ipynb" not in index
        assert owner.ask(f"qr/{open_room(store, LESSON).settings.code}.svg").status == 404
