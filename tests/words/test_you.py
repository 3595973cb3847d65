"""Against the computer the player is "You", and the verbs agree."""

import re

import pytest

from folkwidgets import Nyout
from folkwidgets.words import speaking
from folkwidgets.words.catalogue import Catalogue
from folkwidgets.words.language import catalogue_folders
from folkwidgets.words.seats import seat_names
from tests.widgets.screen import Screen
from tests.words.messages import source

# A name that is followed by a verb. `bind` calls nobody "You".
SUBJECT = re.compile(r"\{name\} [a-z]")
NEVER_YOU = "live.py"


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_sentence_with_a_player_for_its_subject_has_a_wording_for_you(code):
    forms = Catalogue(*catalogue_folders(code)).forms
    of_games = [said for said in source() if said.file.startswith(("games/", "widgets/game/"))]
    needed = [said.text for said in of_games if SUBJECT.match(said.text) and not said.file.endswith(NEVER_YOU)]
    needed.remove("{name} plays gently, and drops the mother on purpose.")  # Only a computer does.
    assert len(needed) > 30
    assert [text for text in needed if ("you as name", text) not in forms] == []


def test_only_a_lone_person_with_no_name_is_you():
    assert seat_names(["", ""], [1]) == ["You", "Computer"]
    assert seat_names(["Zoé", ""], [1]) == ["Zoé", "Computer"]
    assert seat_names(["", "", ""], [2]) == ["Player 1", "Player 2", "Computer"]
    assert seat_names([""]) == ["Player 1"]


@pytest.mark.parametrize(
    ("code", "names", "said"),
    [
        ("en", None, ["You throw 3.", "Your piece is captured!"]),
        ("fr", None, ["Vous faites 3.", "Votre pion est capturé"]),
        ("en", ["Zoé", "Malik"], ["Zoé throws 3.", "Zoé’s piece is captured!"]),
    ],
)
def test_the_log_speaks_to_the_player(code, names, said):
    with speaking(code):
        game = Nyout(seats=["person", "easy"], names=names, seed=1)
        for action in ["throw 3", "start-3", "throw 3", "start-3"]:
            game.play(action)
        log = Screen(game).text("log")
    assert [sentence for sentence in said if sentence not in log] == []


def test_the_pieces_of_a_team_with_you_in_it_are_yours():
    game = Nyout(seats=["person", "easy", "easy", "easy"], seed=1)
    for action in ["throw 3", "start-3", "throw 3", "start-3"]:
        game.play(action)
    assert "Your piece is captured!" in Screen(game).text("log")
    assert "3: Computer 2 and Computer 4’s piece" in str(Screen(game).tree)
