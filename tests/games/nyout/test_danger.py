"""The danger on a station, against the known figures and a plain search of the rules."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from folkwidgets.analysis import dangers, hit_chance
from folkwidgets.rules import nyout
from folkwidgets.rules.stations import STATIONS


def searched(state, station, throws):
    """Seat 1 plays every line, until the piece that really stands on the station is gone."""
    if station not in state.places[0]:
        return 1
    if state.turn != 1 or state.actor is None or (state.to_throw and not throws and not state.throws):
        return 0
    if state.to_throw and throws:
        return sum(p * searched(state.apply(throw), station, throws - 1) for throw, p in state.chances().items())
    state = replace(state, to_throw=False)
    return max(searched(state.apply(move), station, throws) for move in state.actions())


def test_one_to_six_ahead_of_a_lone_rival():
    found = dangers(nyout.position([["start"], ["6"]]), 0)
    one, two, three, four, five = (F(ways, 16) for ways in (4, 6, 4, 1, 1))
    summed = [one, two, three, four, five + four * one, four * two + five * one]
    known = [F(1, 4), F(3, 8), F(1, 4), F(1, 16), F(5, 64), F(5, 128)]
    assert [found[station] for station in ("7", "8", "9", "S", "11", "12")] == summed == known
    assert list(found) == list(STATIONS)


@pytest.mark.parametrize(
    "options",
    [{}, {"stack": 1}, {"bank": True, "stack": 1}, {"preset": "korean"}, {"back_do": True, "finish": "pass"}],
    ids=str,
)
@pytest.mark.parametrize(
    "pieces", [[["3", "8", "C"], ["start", "W", "4"]], [["E2", "N2", "16"], ["C", "W1", "home"]]], ids=str
)
def test_against_a_plain_search(pieces, options):
    state = nyout.position(pieces, turn=1, centre_from="W", move_opponent=False, **options)
    for station in pieces[0]:
        assert hit_chance(state, station) == dangers(state, 0)[station] == searched(state, station, 3) > 0


def test_throws_in_hand_count_and_a_rival_on_the_station_has_gone_home():
    state = nyout.position([["8"], ["6"]], turn=1)
    assert [hit_chance(state.apply(f"throw {n}"), "8") for n in (1, 2)] == [0, 1]
    assert hit_chance(state, "6", side=0) == F(5, 128)


@pytest.mark.parametrize(("more", "says"), [(["25"], "station"), (["3", 2], "side")])
def test_a_slip_is_named(more, says):
    with pytest.raises(ValueError, match=f"{says} must be"):
        hit_chance(nyout.start(), *more)
