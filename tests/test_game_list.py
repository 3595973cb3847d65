"""A game from outside the package, and games that are broken. Each runs in a process with a list of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import folkwidgets
from folkwidgets.analysis import play_out, player
from folkwidgets.game_list import game_named, game_of, games
from folkwidgets.rules import State

PIG = """
from dataclasses import dataclass, replace
from fractions import Fraction

from folkwidgets.game_list import Drawing, Game
from folkwidgets.rules import CHANCE, State
from folkwidgets.rules.core import action
from folkwidgets.words import _


@dataclass(frozen=True)
class Options:
    target: int = 20


@dataclass(frozen=True)
class Pig(State):
    options: Options
    scores: tuple = (0, 0)
    turn: int = 0
    held: int = 0
    rolling: bool = True
    players = 2

    @property
    def winner(self):
        return next((seat for seat, score in enumerate(self.scores) if score >= self.options.target), None)

    @property
    def actor(self):
        return None if self.winner is not None else CHANCE if self.rolling else self.turn

    def actions(self):
        return () if self.actor is None else tuple(self.chances()) or (action("roll"), action("hold"))

    def _chances(self):
        return {action("die", face): Fraction(1, 6) for face in range(1, 7)}

    def _after(self, played):
        if played == "roll":
            return replace(self, rolling=True)
        if played not in ("hold", "die 1"):
            return replace(self, held=self.held + played.numbers[0], rolling=False)
        won = self.held * (played == "hold")
        return Pig(self.options, tuple(s + won * (n == self.turn) for n, s in enumerate(self.scores)), 1 - self.turn)


GAME = Game(
    name="pig",
    package=__name__,
    title=lambda: _("Pig"),
    state=Pig,
    start=lambda **options: Pig(Options(**options)),
    players=".players",
    drawings={"snout": Drawing(".picture:snout")},
)
"""
PLAYERS = 'def steady(state, rng):\n    return "hold" if state.held >= 15 else "roll"\n'
PICTURE = 'from folkwidgets.drawing.shapes import oval\ndef snout(pen):\n    pen.fill(oval(0, 0, 30), "#ff0000")\n'

PLAY = """
from folkwidgets.analysis import play_out, player, tournament
from folkwidgets.game_list import game_named
from folkwidgets.play import saves
from folkwidgets.play.match import Match
from folkwidgets.play.seats import checked_manner
from folkwidgets.words import speaking

game = game_named("pig")
assert play_out(game.start(), [player("easy", 1), player("strongest", 1)], seed=1).winner in (0, 1)
standings = tournament(game.start(), ["easy", "steady"], games=200, seed=1)
assert standings.wins["steady"] > standings.wins["easy"] > 0, standings
match = Match(game.start(target=30), seed=1)
match.play("die 4")
match.play("hold")
again = saves.read(saves.Save(match, ["", ""], ["person", "easy"], checked_manner("pig", {})).as_bytes())
with speaking("fr"):
    print(game.title, again.match.state.scores, again.match.state.options.target)
"""


def write_pig(folder):
    (folder / "locale/fr").mkdir(parents=True)
    (folder / "locale/fr/pig.po").write_text('msgid "Pig"\nmsgstr "Cochon"\n')
    for name, text in {"__init__": PIG, "players": PLAYERS, "picture": PICTURE}.items():
        (folder / f"{name}.py").write_text(text)


def install(site, **points):
    (info := site / "pig-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: pig\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[folkwidgets.games]", *lines]))


def run(site, code):
    env = {**os.environ, "FOLKWIDGETS_DATA": str(site / "data")}
    done = subprocess.run([sys.executable, "-B", "-c", code], cwd=site, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def test_an_installed_game_is_played_and_saved_beside_broken_ones(tmp_path):
    write_pig(tmp_path / "pig")
    install(tmp_path, gone="no_such_package", empty="json", nyout="folkwidgets.games.nyout", pig="pig")
    done = run(tmp_path, PLAY + "try: game_named('gone')\nexcept ValueError as error: print(error)")
    played, refused = done.stdout.splitlines()
    assert played == "Cochon (4, 0) 30"
    assert "'gone' is left out" in refused and "no_such_package" in refused
    assert all(f"The game {name!r} is left out" in done.stderr for name in ("gone", "empty", "nyout"))


def test_a_new_folder_is_a_game(tmp_path):
    copy = shutil.copytree(Path(folkwidgets.__file__).parent, tmp_path / "folkwidgets")
    write_pig(copy / "games/pig")
    assert run(tmp_path, PLAY).stdout == "Cochon (4, 0) 30\n"


def test_a_kept_drawing_changes_with_its_games_code(tmp_path):
    write_pig(tmp_path / "pig")
    install(tmp_path, pig="pig")
    code = "from folkwidgets.drawing.sprites import NAMES, sprite; assert 'cover-pig' in NAMES; print(sprite('snout'))"
    red = run(tmp_path, code).stdout
    (tmp_path / "pig/picture.py").write_text(PICTURE.replace("#ff0000", "#0000ff"))
    assert run(tmp_path, code).stdout != red
    assert len(list((tmp_path / "data").rglob("snout.svg"))) == 2


def test_our_own_games_are_found_without_reading_entry_points_or_loading_their_parts(tmp_path):
    code = """
import sys
from folkwidgets.drawing.sprites import owner
from folkwidgets.game_list import game_named, game_of
from folkwidgets.rules import osselets
assert game_of(osselets.start()) is game_named("osselets") is owner("hand-open")
print([name for name in sys.modules if name == "importlib.metadata" or name.startswith("folkwidgets.games.osselets.")])
"""
    assert run(tmp_path, code).stdout == "[]\n"


def test_an_unknown_game_or_state_is_refused():
    stray = type("Stray", (State,), {**dict.fromkeys(State.__abstractmethods__), "players": 2})()
    with pytest.raises(TypeError, match="No game has the state Stray"):
        play_out(stray, [player("easy")] * 2)
    with pytest.raises(ValueError, match=r"'nyout' or 'chouette' or 'osselets'.*not 'ludo'"):
        game_named("ludo")


@pytest.mark.parametrize("game", games(), ids=repr)
def test_all_that_a_game_names_is_there(game):
    assert game_of(game.start()) is game
    named = [game.cover, *(each.paint for each in game.drawings.values()), *(p.write for p in game.printouts.values())]
    assert all(callable(game.load(target)) for target in named)
    parts = (game.timed, game.attempt, game.view, game.coaching, game.live)
    assert all(callable(part) for part in parts if part is not None)
