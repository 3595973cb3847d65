"""A tournament's results, and how far they can be trusted."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from folkwidgets.analysis import display
from folkwidgets.analysis.referee import Forfeit
from folkwidgets.analysis.simulation import wilson
from folkwidgets.rules.options import chance, one_of
from folkwidgets.words import _, ngettext, percent

Row = dict[str, Any]


class Record(NamedTuple):
    """Games won and played. With paired seeds, a trial is all the games on one seed, and scores the share won."""

    wins: int = 0
    played: int = 0
    trials: int = 0
    scores: float = 0
    squares: float = 0

    def after(self, won: bool, score: float | None) -> "Record":
        wins, played, trials, scores, squares = self
        if score is None:
            return Record(wins + won, played + 1, trials, scores, squares)
        return Record(wins + won, played + 1, trials + 1, scores + score, squares + score**2)

    @property
    def share(self) -> float:
        return self.wins / max(self.played, 1)

    def interval(self, paired: bool, confidence: float = 0.95) -> tuple[float, float]:
        """Paired, it is Agresti and Coull's with the trials' own variance, so it narrows as far as luck cancelled."""
        if not paired:
            return wilson(self.wins, self.played, confidence)
        z = NormalDist().inv_cdf(float(1 + chance("confidence", confidence)) / 2)
        if not self.trials:
            return 0.0, 1.0
        trials = self.trials + z**2
        middle = (self.scores + z**2 / 2) / trials
        half = z * sqrt(((self.squares + z**2 / 2) / trials - middle**2) / trials)
        return max(0.0, min(middle - half, self.share)), min(1.0, max(middle + half, self.share))

    def row(self, paired: bool) -> Row:
        low, high = self.interval(paired)
        return {"wins": self.wins, "played": self.played, "share": self.share, "low": low, "high": high}


@dataclass(frozen=True, slots=True)
class Standings:
    """What `tournament` returns.

    >>> from folkwidgets.analysis import tournament
    >>> from folkwidgets.rules import nyout
    >>> standings = tournament(nyout.start(pieces=1), ["easy", "easy"], games_per_pair=4)
    >>> [(row["name"], row["wins"]) for row in standings.rows()]
    [('easy', 2), ('easy 2', 2)]
    """

    wins: Mapping[str, int]
    played: Mapping[str, int]
    games: int
    """How many have been played."""
    planned: int
    paired: bool = False
    forfeited: Mapping[str, int] = field(default_factory=dict)
    """How many games each entrant has forfeited, for those who have."""
    _records: Mapping[str, Record] = field(default_factory=dict)
    _meetings: Mapping[str, Mapping[str, Record]] = field(default_factory=dict)
    _log: Sequence[Forfeit] = field(default=(), compare=False)
    """Shared with later standings, and so perhaps longer than ours."""

    @property
    def finished(self) -> bool:
        return self.games == self.planned

    @property
    def forfeits(self) -> tuple[Forfeit, ...]:
        """Every fault, in the order of the games."""
        return tuple(self._log[: sum(self.forfeited.values())])

    def share(self, name: str) -> float:
        """Of its games, the share that this entrant won."""
        return self._record(name).share

    def interval(self, name: str, confidence: float = 0.95) -> tuple[float, float]:
        return self._record(name).interval(self.paired, confidence)

    def rows(self) -> list[Row]:
        """A dict for each entrant, the best first. `low` and `high` are the 95% interval of its share."""
        rows = [
            {"name": name, **self._record(name).row(self.paired), "forfeits": self.forfeited.get(name, 0)}
            for name in self.wins
        ]
        return sorted(rows, key=lambda row: (not row["played"], -row["share"]))

    def head_to_head(self, name: str | None = None) -> "HeadToHead":
        """A dict for each opponent that this entrant has met. With no name, the same for every entrant."""
        return HeadToHead(
            {"name": one, "opponent": other, **met[other].row(self.paired)}
            for one in (self.wins if name is None else [one_of("name", name, self.wins)])
            for met in [self._meetings.get(one, {})]
            for other in self.wins
            if other in met
        )

    def _record(self, name: str) -> Record:
        return self._records.get(one_of("name", name, self.wins)) or Record(self.wins[name], self.played[name])

    def _table(self) -> display.BarTable:
        heads = [_("Strategy"), *_result_heads(), *([_("Forfeits")] if self.forfeited else [])]
        rows = [
            (row["name"], *_result_cells(row), *([str(row["forfeits"])] if self.forfeited else []), row["share"])
            for row in shown_rows(self)
        ]
        faults = [
            f"forfeits[{n}] · {fault.name} · {what_happened(fault)}" for n, fault in first_forfeits(self).values()
        ]
        return display.BarTable(heads, rows, len(rows), so_far(self), [*unmet(self), *faults])

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str:
        return self._table().html()


class HeadToHead(list[Row]):
    """Rows that show as a table."""

    def _table(self) -> display.BarTable:
        rows = [(row["name"], row["opponent"], *_result_cells(row), row["share"]) for row in self]
        return display.BarTable([_("Strategy"), _("Opponent"), *_result_heads()], rows, len(rows))

    def __repr__(self) -> str:
        return self._table().text()

    def _repr_html_(self) -> str | None:
        return self._table().html() if self else None


class Scorer:
    """Adds up the games. It changes nothing that it has handed out, and copies only what a game changes."""

    def __init__(self, names: Iterable[str], planned: int, paired: bool) -> None:
        nothing = dict.fromkeys(names, 0)
        self.standings = Standings(nothing, dict(nothing), 0, planned, paired)
        self._log: list[Forfeit] = []
        self._trial: list[Collection[str]] = []

    def add(self, seats: Sequence[str], winners: Collection[str], faults: Sequence[Forfeit]) -> Standings:
        was = self.standings
        wins, played, forfeited = dict(was.wins), dict(was.played), dict(was.forfeited)
        records, meetings = dict(was._records), dict(was._meetings)
        trial = [*self._trial, winners]
        complete = not was.paired or len(trial) == len(seats)
        self._trial = [] if complete else trial
        for name in seats:
            won, score = name in winners, sum(name in each for each in trial) / len(trial) if complete else None
            records[name] = record = records.get(name, Record()).after(won, score)
            wins[name], played[name] = record.wins, record.played
            meetings[name] = met = dict(meetings.get(name, {}))
            for other in seats:
                if other != name:
                    met[other] = met.get(other, Record()).after(won, score)
        for fault in faults:
            forfeited[fault.name] = forfeited.get(fault.name, 0) + 1
        self._log += faults
        self.standings = Standings(
            wins, played, was.games + 1, was.planned, was.paired, forfeited, records, meetings, self._log
        )
        return self.standings


def shown_rows(standings: Standings) -> list[Row]:
    """A few entrants stay in the order given. A contest is ranked."""
    rows, given = standings.rows(), list(standings.wins)
    is_contest = len(given) > 12 or (standings.paired and len(given) > 2)
    return rows if is_contest else sorted(rows, key=lambda row: given.index(row["name"]))


def first_forfeits(standings: Standings) -> dict[str, tuple[int, Forfeit]]:
    """Each entrant's first, with its index in `forfeits`."""
    first: dict[str, tuple[int, Forfeit]] = {}
    for n, fault in enumerate(standings._log):
        if len(first) == len(standings.forfeited):
            break
        first.setdefault(fault.name, (n, fault))
    return first


def what_happened(fault: Forfeit) -> str:
    return f"{fault.message} ({fault.where})" if fault.where else fault.message


def unmet(standings: Standings) -> list[str]:
    """A warning, if the games ran out before everyone had met."""
    count = len(standings.wins)
    met = sum(map(len, standings._meetings.values()))
    if not standings.finished or not met or not (pairs := (count * (count - 1) - met) // 2):
        return []
    return [ngettext("{n} pair of entrants never met.", "{n} pairs of entrants never met.", pairs)]


def so_far(standings: Standings) -> str:
    return ngettext(
        "{n} simulated game of {planned}",
        "{n} simulated games of {planned}",
        standings.games,
        planned=standings.planned,
    )


def _result_heads() -> list[str]:
    return [_("Games won"), _("Share"), _("95% interval")]


def _result_cells(row: Row) -> list[str]:
    return [f"{row['wins']}/{row['played']}", percent(row["share"], 1), display.between((row["low"], row["high"]))]
