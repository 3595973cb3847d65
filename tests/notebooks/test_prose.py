"""What the prose promises is what the rules give: each figure in it, and each position to try."""

import re
from collections import Counter
from itertools import product

import pytest

from folkwidgets.rules import chouette, nyout, osselets
from tests.notebooks.reading import made_by, prose

NYOUT, CHOUETTE, OSSELETS = "about-nyout", "about-chouette", "about-osselets"


def played(game, *actions):
    for action in actions:
        game.play(action)
    return game.state


@pytest.mark.parametrize(("name", "letter", "count"), [(NYOUT, "N", 15), (CHOUETTE, "C", 12), (OSSELETS, "O", 9)])
def test_every_ruling_is_listed(name, letter, count):
    assert re.findall(rf"\| {letter}(\d+) \|", prose(name)) == [str(n + 1) for n in range(count)]


def test_nyout_figures():
    one, two, three, four, five = (16 * chance for chance in nyout.start().chances().values())
    assert (one, four, five) == (three, 1, 1)
    assert f"A 2 comes in {two} ways out of 16" in prose(NYOUT)
    assert f"{two} times in 16. From one or three steps behind it is {one} times in 16" in prose(NYOUT)
    ring, across, up, shortest = made_by(NYOUT, "routes")
    assert len(across) == len(up) == 16
    assert f"takes {len(ring)} steps, and the shortest takes only {len(shortest)}" in prose(NYOUT)
    assert f"on S, {len(up) - 1 - up.index('S')} steps from home" in prose(NYOUT)
    assert f"it has {len(ring) - 1 - ring.index('11')} steps to go" in prose(NYOUT)


@pytest.mark.parametrize(
    ("cell", "move", "pieces", "turn"),
    [
        ("shortcut", "W-C", [["C", "start"], ["start", "start"]], 1),
        ("tie", "2-4", [["4", "4"], ["12", "start"]], 1),
        ("capture", "7-9", [["9", "start"], ["start", "start"]], 0),
        ("push", "S-11", [["3", "start"], ["11", "home"]], 1),
    ],
)
def test_nyout_positions(cell, move, pieces, turn):
    state = played(made_by(NYOUT, cell), move)
    assert (state.pieces, state.turn) == (pieces, turn)


def test_korean_positions():
    assert played(made_by(NYOUT, "bank"), "1-W:4", "W-C:3").pieces == [["C", "start"], ["8", "start"]]
    assert played(made_by(NYOUT, "bank"), "1-4:3", "4-8:4").pieces == [["8", "start"], ["start", "start"]]
    assert played(made_by(NYOUT, "back-do", "back_do"), "6-W:-1").pieces == [["1", "W"], ["start", "start"]]
    state = played(made_by(NYOUT, "back-do", "back_do"), "1-N:-1", "throw 1", "start-1:1", "throw 1")
    assert "N-home:1" in state.actions()


def test_chouette_figures():
    ways = Counter(map(chouette.combination, product(chouette.FACES, repeat=3)))
    scoring = 216 - ways["nothing"]
    assert f"{scoring} throws in 216, or {scoring / 216:.0%}" in prose(CHOUETTE)
    assert f"The other {ways['nothing']} are nothing" in prose(CHOUETTE)
    assert f"{scoring - ways['grelottine']} throws in 216 win the challenge" in prose(CHOUETTE)
    saving = sum(chouette.sirop_succeeds((1, 3, 6), (1, 3, face)) for face in chouette.FACES)
    assert f"Rolling the 6 works most often, {saving} times in 6" in prose(CHOUETTE)


@pytest.mark.parametrize(
    ("cell", "variable", "actions", "gains", "promise"),
    [
        ("pair", None, ["throw", "call 0"], (25, 0), "Two fives make 25"),
        ("grelottine", None, ["throw", "call 0"], (25, -10), "Player 1 gains 25 and Player 2 loses 10"),
        ("bleu-rouge", "bleu_rouge", ["throw", "call 1"], (20, 20), "both players gain 4 + 16 = 20"),
        ("sloubi", None, ["throw", "call 0", "stop 1 13"], (52, 24), "= 52 | The stopper gains twice the sum, 24"),
        ("sloubi", None, ["throw", "call 0", "stop 1 12"], (24, -12), "= 24 | The stopper loses the sum, 12"),
        ("sloubi", None, ["throw", "call 0", "timeout"], (24, -12), "= 24 | Each loses the sum, 12"),
        ("sirop", None, ["throw", "sirop 6", "pass", "throw", "call 0"], (9, -6), "you have 1, 3 and 6"),
        ("raise", "challenge", ["raise 1", "throw", "call 0"], (40, -15), "it will be 70 to 35"),
    ],
)
def test_chouette_positions(cell, variable, actions, gains, promise):
    game = made_by(CHOUETTE, cell, variable)
    before = game.state.scores
    assert tuple(now - was for was, now in zip(before, played(game, *actions).scores, strict=True)) == gains
    assert promise in prose(CHOUETTE)


def test_osselets_figures():
    def one_in(lucky):
        return 1 / sum(chance for cast, chance in osselets.start().chances().items() if lucky(cast.words))

    text = prose(OSSELETS)
    assert f"about one cast in {round(one_in(lambda faces: faces.count('dos') >= 4))} leaves" in text
    assert f"about one in {int(round(one_in(lambda faces: faces.count('i') >= 4), -2)):,}." in text
    assert f"About one cast in {round(one_in(lambda faces: len(set(faces)) == 4))} is" in text

    state, catches = osselets.start(players=1), 0
    while state.actor is not None:
        if not state.bones:
            faces = [state.stage.face] * 4 if state.stage.face else osselets.FACES
            state = state.apply(f"cast {' '.join(faces)} dos").apply("mother 4")
        state = state.apply(next(task for task in state.actions() if task.verb == "sweep")).apply("done")
        catches += 1
    assert f"take {catches} catches" in text
    assert f"only {(19 / 20) ** catches:.0%} of the time" in text


@pytest.mark.parametrize(
    ("cell", "mother", "tosses"),
    [
        ("first", ["mother 2"], ["sweep 0", "sweep 1", "sweep 3", "sweep 4"]),
        ("turn", [], ["turn 3 dos", "sweep 0 1", "sweep 2 3"]),
        ("ritournelle", ["mother 1"], ["sweep 0 2 3 4"]),
    ],
)
def test_osselets_positions(cell, mother, tosses):
    actions = [action for toss in tosses for action in (toss, "done")]
    assert played(made_by(OSSELETS, cell), *mother, *actions).winner == 0
