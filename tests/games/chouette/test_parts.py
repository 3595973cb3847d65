"""Each part of the Chouette table works with a controller alone: no view, widget or page."""

from folkwidgets.games.chouette.calls import Calls
from folkwidgets.games.chouette.chant import Chant
from folkwidgets.games.chouette.dice import TableDice
from folkwidgets.games.chouette.guesses import Guesses
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, checked_manner
from folkwidgets.rules import chouette
from folkwidgets.rules.chouette import Combination
from folkwidgets.rules.core import action
from folkwidgets.widgets.game.controller import Controller


def controller_after(*actions, **manner):
    match = Match(chouette.start(players=3, scores=[20] * 3), 1)
    for each in actions:
        match.play(each)
    return Controller(Save(match, [""] * 3, [PERSON] * 3, checked_manner("chouette", manner)))


def test_real_dice_make_a_throw_at_the_third_and_a_sirop_at_the_first():
    dice = TableDice(controller_after(mode="referee"))
    assert [dice.enter(face) for face in (4, 1, 6)] == [None, None, "dice 4 1 6"]
    assert TableDice(controller_after("dice 4 1 6", "sirop 1", mode="referee")).enter(2) == "die 2"


def test_guesses_are_played_round_the_table_whatever_their_order():
    controller = controller_after("dice 4 1 6", "sirop 1")
    guesses = Guesses(controller)
    for seat, face in [(2, 5), (1, 3), (1, 3)]:
        guesses.toggle(seat, face)
    assert guesses.play()
    assert controller.match.record[2:] == ["pass", "guess 5"]


def test_a_wrong_call_is_owed_and_the_first_right_one_is_played():
    controller = controller_after("dice 2 2 4")
    calls = Calls(controller, TableDice(controller))
    calls.played(controller.match.states[0], action("dice", 2, 2, 4))
    window = calls.open_window
    assert not calls.hear(window, 0, Combination.GRELOTTINE, 300)
    assert calls.hear(window, 1, Combination.BLEU_ROUGE, 900)
    assert calls.hear(window, 2, Combination.BLEU_ROUGE, 700)
    calls.decide(window)
    assert controller.match.record[1:] == ["call 2"]
    assert calls.kept()["owed"] == [1, 0, 0]


def test_the_chant_warns_only_a_referee_of_a_stop_past_its_end():
    for manner, accepted in [({"mode": "referee"}, False), ({"timing": "untimed"}, True)]:
        controller = controller_after("dice 3 3 3", "call 0", **manner)
        chant = Chant(controller, TableDice(controller))
        chant.typed = {1: 31}
        assert chant.accepts_typed() is accepted
        chant.end(chant.typed)
        assert controller.match.record[-1] == "timeout"
