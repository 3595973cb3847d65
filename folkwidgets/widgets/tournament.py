"""A tournament that plays in the background, with its standings as they come."""

import logging
from contextvars import copy_context
from functools import partial
from math import inf
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, Any

from folkwidgets.analysis.display import between
from folkwidgets.analysis.entrants import Entrants
from folkwidgets.analysis.referee import Forfeit
from folkwidgets.analysis.standings import Row, Standings, first_forfeits, shown_rows, so_far, unmet, what_happened
from folkwidgets.analysis.tournaments import game_by_game
from folkwidgets.drawing.palette import DARK_WOOD, INK, LIGHT_WOOD
from folkwidgets.rules import State
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.hosts import host
from folkwidgets.widgets.scene import Message, Node, el
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _, ngettext, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_PATCHES = 0.2
_FEW = 12


class Tournament(Widget):
    """Takes the arguments of `analysis.tournament`, and starts at once unless `playing` is False.

    >>> from folkwidgets.rules import nyout
    >>> contest = Tournament(nyout.start(pieces=1), ["steady", "easy"], games_per_pair=4, forfeits=True)
    >>> contest.wait().games
    4
    """

    def __init__(
        self,
        start: State,
        entrants: Entrants,
        games: int | None = None,
        seed: int | None = None,
        playing: bool = True,
        *,
        games_per_pair: int | None = None,
        forfeits: bool = False,
        seconds: float | None = None,
        paired: bool | None = None,
        **traits: Any,
    ) -> None:
        self._rounds = game_by_game(start, entrants, games, seed, games_per_pair, forfeits, seconds, paired)
        self._standings = next(self._rounds)
        self._playing = self._stopping = self._closed = False
        self._steps = 0
        self._worker: Thread | None = None
        self._error: BaseException | None = None
        self._opened: str | None = None
        super().__init__(Canvas(self._draw), **traits)
        if playing:
            self.play()

    @property
    def standings(self) -> Standings:
        """As they are now.

        >>> from folkwidgets.rules import nyout
        >>> contest = Tournament(nyout.start(pieces=1), ["steady", "easy"], games=4, seed=1, playing=False)
        >>> contest.standings.played
        {'steady': 0, 'easy': 0}
        """
        return self._standings

    def play(self) -> None:
        """Start, or go on after a stop.

        >>> from folkwidgets.rules import nyout
        >>> contest = Tournament(nyout.start(pieces=1), ["steady", "easy"], games=4, seed=1, playing=False)
        >>> contest.play()
        >>> contest.wait().played
        {'steady': 4, 'easy': 4}
        """
        with self._canvas.changing():
            if self._over or self._closed:
                return
            was_playing, self._playing, self._stopping = self._playing, True, False
            if host().HAS_THREADS and not was_playing:
                # A thread, since one game of a slow strategy would hold the kernel's loop for seconds.
                self._worker = Thread(target=copy_context().run, args=[self._play_for, inf], daemon=True)
                self._worker.start()

    def stop(self) -> None:
        """Stop after the game in progress.

        >>> from folkwidgets.rules import nyout
        >>> contest = Tournament(nyout.start(pieces=1), ["steady", "easy"], games=4, seed=1, playing=False)
        >>> contest.play()
        >>> contest.stop()
        >>> contest.wait().played["easy"] <= 4
        True
        """
        with self._canvas.changing():
            self._stopping = True
            if not self._worker:
                self._playing = False

    def wait(self, timeout: float | None = None) -> Standings:
        """The standings once play has ended or stopped. If a strategy failed, this raises its error.

        >>> from folkwidgets.rules import nyout
        >>> contest = Tournament(nyout.start(pieces=1), ["steady", "easy"], games=4, seed=1, playing=False)
        >>> contest.play()
        >>> contest.wait(timeout=60).played
        {'steady': 4, 'easy': 4}
        """
        if self._worker:
            self._worker.join(timeout)
        elif self._playing:
            self._play_for(inf if timeout is None else timeout)
        if self._error:
            raise self._error
        return self._standings

    def close(self) -> None:
        self._stopping = self._closed = True
        super().close()

    @property
    def _over(self) -> bool:
        return self._standings.finished or self._error is not None

    def _play_for(self, seconds: float) -> None:
        begun = shown = monotonic()
        while True:
            with self._canvas.lock:
                self._playing = not (self._over or self._stopping)
                if not self._playing or monotonic() - begun > seconds:
                    self._canvas.refresh()
                    return
                if monotonic() - shown > _SECONDS_BETWEEN_PATCHES:
                    self._canvas.refresh()
                    shown = monotonic()
            try:
                self._standings = next(self._rounds)
            except BaseException as error:  # An entrant's sys.exit() would end the thread with nothing shown.
                log.exception("A strategy failed in a tournament")
                self._error = error
                if isinstance(error, KeyboardInterrupt) and not self._worker:
                    raise

    def _timer(self) -> Node | None:
        """With no thread, the page asks for each spell of play, and can ask to stop between two."""
        if not self._playing or self._worker:
            return None
        return el("span", data_do="step", data_round=self._steps, data_after=1, on=self._step, key="timer")

    def _step(self, _message: Message) -> None:
        self._steps += 1
        self._play_for(_SECONDS_BETWEEN_PATCHES)

    def _status(self) -> str:
        if self._error:
            return _("A strategy failed: {error}", error=str(self._error) or type(self._error).__name__)
        if self._standings.finished:
            return _("Tournament over")
        if self._playing:
            return _("Stopping…") if self._stopping else _("Playing…")
        return _("Stopped") if self._standings.games else _("Ready to play")

    def __repr__(self) -> str:
        return repr(self._standings)

    def _draw(self) -> Node:
        standings = self._standings
        rows, faults = shown_rows(standings), first_forfeits(standings)
        if self._playing and not self._stopping:
            control = button(".main", _("Stop playing"), data_do="stop", on=lambda _message: self.stop())
        else:
            label = _("Play on") if standings.games else _("Play the games")
            control = button(".main", label, data_do="play", on=lambda _message: self.play())
        return el(
            ".tournament",
            el("header", el("h2", self._status(), role="status"), None if self._over else control),
            el("progress", max=standings.planned, value=standings.games, aria_label=so_far(standings)),
            el("p", so_far(standings)),
            (el("p.fault", note) for note in [*getattr(self._error, "__notes__", ()), *unmet(standings)]),
            el("ul.many" if len(rows) > _FEW else "ul", (self._entrant(row, faults) for row in rows)),
            el("p", _("The bar is the share of games won, and the line its 95% interval.")),
            el("p", _("Tap a name to see how it did against each opponent.")) if len(rows) > 2 else None,
            self._timer(),
        )

    def _entrant(self, row: Row, faults: dict[str, tuple[int, Forfeit]]) -> Node:
        name, standings = row["name"], self._standings
        number, opened = list(standings.wins).index(name), name == self._opened
        toggle = partial(self._open, None if opened else name)
        label = el("span.name", name)
        if len(standings.wins) > 2:
            label = button(".name", name, data_do=f"entrant {number}", aria_expanded=str(opened).lower(), on=toggle)
        meetings = standings.head_to_head(name) if opened else []
        return el(
            "li",
            el(".standing", label, *_result(row)),
            _fault(row["forfeits"], *faults[name]) if name in faults else None,
            el("ul.meetings", (_meeting(each) for each in meetings)) if meetings else None,
            key=f"entrant {number}",
        )

    def _open(self, name: str | None, _message: Message) -> None:
        self._opened = name

    def _lay_out(self, figure: "Figure") -> None:
        figure.set_figheight(max(figure.get_figheight(), 1 + 0.2 * len(self._standings.wins)))
        super()._lay_out(figure)

    def _plot(self, ax: "Axes") -> None:
        standings = self._standings
        names = [row["name"] for row in shown_rows(standings)]
        rows = range(len(names))
        lows, highs = zip(*map(standings.interval, names), strict=True)
        ax.barh(rows, [standings.share(name) for name in names], 0.6, color=LIGHT_WOOD, edgecolor=DARK_WOOD)
        ax.hlines(rows, lows, highs, color=INK, linewidth=2.4)
        ax.set_yticks(rows, names, parse_math=False, usetex=False)
        ax.set_xticks([n / 4 for n in range(5)], [percent(n / 4) for n in range(5)])
        ax.set(title=so_far(standings), xlabel=_("Games won"))
        ax.set_ylim(len(names) - 0.4, -0.6)


def _result(row: Row) -> list[Node]:
    share, low, high, played = row["share"], row["low"], row["high"], row["played"]
    return [
        el("b", percent(share, 1) if played else ""),
        el("small", between((low, high)) if played else ""),
        el(".track", el(".won"), el(".likely") if played else None, css={"share": share, "low": low, "high": high}),
    ]


def _meeting(row: Row) -> Node:
    against = _("{wins}/{played} against {name}", wins=row["wins"], played=row["played"], name=row["opponent"])
    return el("li.standing", el("span.name", against), *_result(row))


def _fault(count: int, index: int, first: Forfeit) -> Node:
    lost = ngettext("{n} forfeit: {fault}", "{n} forfeits. The first: {fault}", count, fault=what_happened(first))
    return el("p.fault", lost, " ", el("code", f"standings.forfeits[{index}].replay()"))
