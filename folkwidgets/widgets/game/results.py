"""A lone player's results against the computer, the level to play next, and whether a game is in progress."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from folkwidgets.analysis.players import LEVELS
from folkwidgets.play.match import S
from folkwidgets.play.seats import PERSON, Kind
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.words import _

WINS_TO_GO_UP = 3
_MOST_SEEDS = 200


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _count(value: object) -> int:
    return value if type(value) is int and value > 0 else 0


def _results(controller: Controller[Any]) -> dict[str, Any]:
    return _mapping(controller.progress.get("results").get(controller.game.name))


def _keep(controller: Controller[Any], changes: Mapping[str, Any]) -> None:
    progress = controller.progress
    progress.put("results", progress.get("results") | {controller.game.name: {**_results(controller), **changes}})


def _levels(controller: Controller[Any]) -> Sequence[str]:
    return [level for level in LEVELS if level != "strongest" or controller.has_best_play]


def _hardest(kinds: Sequence[Kind]) -> str | None:
    return next((level for level in reversed(LEVELS) if level in kinds), None)


def usual_level(controller: Controller[Any]) -> str:
    """The level last chosen for this game, or the gentlest."""
    level = _results(controller).get("level")
    return str(level) if level in _levels(controller) else LEVELS[0]


def note_level(controller: Controller[Any]) -> None:
    if level := _hardest(controller.kinds):
        _keep(controller, {"level": level})


class Results(Listener[S]):
    def __init__(self, controller: Controller[S]) -> None:
        self._controller = controller
        self._seen: tuple[int, int, bool] | None = None
        self._seen_unfinished = False
        controller.listeners.append(self)

    def replaced(self, table: Mapping[str, Any]) -> None:
        self._seen, self._seen_unfinished = None, False

    @property
    def _applies(self) -> bool:
        controller = self._controller
        kept = controller.progress.lasting and controller.progress.known and controller.game.is_listed
        return kept and not controller.live

    def _side(self, seat: int) -> int:
        return seat % self._controller.game.sides(self._controller.state)

    @property
    def _level(self) -> str | None:
        """The hardest rival's, where one person plays our own computer players."""
        kinds = self._controller.kinds
        if kinds.count(PERSON) != 1 or not all(isinstance(kind, str) for kind in kinds):
            return None
        return _hardest([kinds[seat] for seat in self._rivals])

    @property
    def _rivals(self) -> list[int]:
        own = self._side(self._controller.kinds.index(PERSON))
        return [seat for seat in self._controller.computers if self._side(seat) != own]

    @property
    def _won(self) -> bool:
        return self._controller.state.winner == self._side(self._controller.kinds.index(PERSON))

    def follow(self) -> None:
        """Call it before the game is drawn, but not for another ending that is tried from a review."""
        controller = self._controller
        # Only a change here is written, or two tabs of one game would answer each other for ever.
        now = controller.match.seed, len(controller.match.record), controller.unfinished
        if not self._applies or now == self._seen:
            return
        self._seen = now
        if controller.flow.result_shown():
            self._count_once()
        self._seen_unfinished = not controller.flow.result_shown()
        if controller.canvas.storage.get("name") == controller.game.name:  # The home page leads only to this one.
            self._note_playing()

    def _note_playing(self) -> None:
        controller = self._controller
        playing = controller.progress.get("playing")
        playing.pop(controller.game.name, None)
        if controller.unfinished:
            level = {"level": self._level} if self._level else {}
            playing[controller.game.name] = {"names": [name for name in controller.typed if name], **level}
        controller.progress.put("playing", playing)

    def _count_once(self) -> None:
        """A game is known by its seed. One that arrives finished is noted too, so that undoing its end wins nothing."""
        controller, results = self._controller, _results(self._controller)
        ended = seeds if isinstance(seeds := results.get("ended"), list) else []
        if not (level := self._level) or controller.match.seed in ended:
            return
        changes: dict[str, Any] = {"ended": [*ended, controller.match.seed][-_MOST_SEEDS:]}
        if self._seen_unfinished:
            played, won = (_count(_mapping(results.get(level)).get(name)) for name in ("played", "won"))
            changes[level] = {"played": played + 1, "won": min(won, played) + self._won}
        _keep(controller, changes)

    def offer(self) -> Node | None:
        """The next level, under a win that is one of several at this level."""
        controller = self._controller
        if not self._applies or not (level := self._level) or not self._won:
            return None
        harder = [each for each in _levels(controller) if LEVELS.index(each) > LEVELS.index(level)]
        wins = _count(_mapping(_results(controller).get(level)).get("won"))
        if not harder or wins < WINS_TO_GO_UP:
            return None
        words = {
            "easy": _("Try the easy computer"),
            "steady": _("Try the steady computer"),
            "strongest": _("Try the strongest computer"),
        }
        return el(
            ".next-level",
            el("p", _("You have won {count} games at this level.", count=wins)),
            button(".plain", words[harder[0]], data_do="next level", on=partial(self._go_up, harder[0])),
        )

    def _go_up(self, level: str, _message: Message) -> None:
        controller, rivals = self._controller, self._rivals
        kinds = [level if seat in rivals else kind for seat, kind in enumerate(controller.kinds)]
        controller.seat(controller.typed, kinds, controller.manner)
        _keep(controller, {"level": level})
        controller.begin_again()
