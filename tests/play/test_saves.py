"""Saved games: each released format opens, and a bad file is refused with its cause."""

import json
import os
from pathlib import Path

import pytest

from folkwidgets import Chouette, Nyout
from folkwidgets.atomic import write_whole
from folkwidgets.play import saves
from folkwidgets.play.files import BadFile
from folkwidgets.rules import nyout

SAMPLES = Path(__file__).with_name("samples")
TEXT = (SAMPLES / "nyout-1.json").read_text(encoding="utf-8")


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes).encode()


def with_option(text):
    return TEXT.replace('"3/5"', text).encode()


def test_the_samples_of_format_1_open_whole():
    found = {game: saves.read((SAMPLES / f"{game}-1.json").read_bytes()) for game in ("nyout", "chouette", "osselets")}
    assert found["nyout"].match.state.pieces == [["4", "start", "start", "start"], ["start"] * 4]
    assert (found["nyout"].names, found["nyout"].kinds) == (["Zoé", ""], ["person", "steady"])
    assert found["nyout"].match.undone == ["4-6:2"]
    assert found["chouette"].match.state.scores == (46, 50)
    assert found["chouette"].manner["timing"] == "slow"
    assert found["osselets"].match.state.lying == [2, 3, 4]
    for game, save in found.items():
        assert save.as_data() == json.loads((SAMPLES / f"{game}-1.json").read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_save_opens_as_windows_writes_it(encoding):
    assert saves.read(TEXT.replace("\n", "\r\n").encode(encoding)).as_data() == json.loads(TEXT)


def test_a_save_cut_anywhere_says_so():
    data = TEXT.strip().encode()
    for length in range(1, len(data)):
        with pytest.raises(BadFile, match="cut short"):
            saves.read(data[:length])


BAD = {
    "is empty": b" \n",
    "limit is 1 MB": b"\0" * 1_000_001,
    "not a saved game": b"\0\0\0\x18ftypmp42" + bytes(range(256)),
    "is not a saved game": b'{"cells": []}',
    "nested too deeply": b'{"a":' + b"[" * 400_000,
    "number that is too long": b'{"format": ' + b"9" * 100_000 + b"}",
    "damaged at line 3": TEXT.replace('"nyout"', "nyout").encode(),
    "newer version": edited(format=2, actions="anything"),
    "in “flat”": with_option('"1e-999999999"'),
    "“flat”": with_option("1e-999999999"),
    "flat”": with_option("NaN"),
    "“format”": edited(format="1"),
    "“game”": edited(game="chess"),
    "“options”": edited(options={"colour": 1}),
    "“position”": edited(position={"pieces": [["3"], ["3"]]}),
    "“seats”": edited(seats=["person", {"choose": 1}]),
    "“names”": edited(names=["a" * 99, ""]),
    "“seed”": edited(seed=None),
    "“settled”": edited(settled=99),
    "“actions”": edited(actions=None),
    "Action 2 of this save, “start-9”": edited(actions=["throw 2", "start-9"]),
    "Action 1 of this save, “throw”": edited(actions=["throw"]),
    "Action 4 of this save": edited(undone=[["4-6:2"]]),
    "at most 10000 actions": edited(actions=["pass"] * 10_001),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_save_names_its_cause(cause):
    with pytest.raises(BadFile, match=cause):
        saves.read(BAD[cause])


def test_a_position_is_saved_and_the_middle_of_a_turn_is_refused(tmp_path):
    game, other = Nyout(seed=1), Nyout()
    game.state = nyout.position([["C", "home"], ["7", "start"]], turn=1, centre_from="W")
    game.save(tmp_path / "game.json")
    other.load(tmp_path / "game.json")
    assert other.state == game.state
    game.state = game.state.apply("throw 1")
    with pytest.raises(ValueError, match="middle of a turn"):
        game.save(tmp_path / "game.json")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    write_whole(file := tmp_path / "game.json", b"old")

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        Chouette(seed=1).save(file)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
