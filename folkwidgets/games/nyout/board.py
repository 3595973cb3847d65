"""The Nyout board on screen: the pieces, the one that is selected and where it can go, and the sticks."""

from collections.abc import Iterator, Sequence
from functools import partial

from folkwidgets.games.nyout import words
from folkwidgets.games.nyout.coaching import NyoutAdvice
from folkwidgets.games.nyout.layout import JUNCTIONS, Layout, Point, is_korean, layout_for
from folkwidgets.games.nyout.tags import Tags
from folkwidgets.play.match import Match
from folkwidgets.rules import CHANCE
from folkwidgets.rules.core import PASS, Action
from folkwidgets.rules.nyout import BACK_DO, Move, NyoutState
from folkwidgets.rules.stations import HOME, START
from folkwidgets.widgets import elements
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.scene import Message, Node, el, picture, pressed
from folkwidgets.words import _, coach, number, percent
from folkwidgets.words.throws import korean_name

_HIGH = 25
"""A danger, in per cent, that stands out."""


def _plainly(throw: int) -> list[bool]:
    """Sticks that make a score, flat ones last. The first is the marked one."""
    return [stick == 0 if throw == BACK_DO else stick >= 4 - throw % 5 for stick in range(4)]


def _danger(advice: NyoutAdvice | None, place: str) -> str | None:
    if not advice or place not in advice.dangers:
        return None
    return _("Danger: {chance}", chance=percent(advice.dangers[place]))


class Board(Listener[NyoutState]):
    def __init__(self, controller: Controller[NyoutState]) -> None:
        self._controller = controller
        self._plays = controller.plays
        controller.listeners.append(self)

    def begun(self) -> None:
        layout = self._layout
        self._points: dict[str, Point] = {START: layout.start, **layout.stations, HOME: layout.home}
        self._last: tuple[NyoutState, Move] | None = None
        state = self._match.state
        self._flats = self._lying(state.throws[0] if state.throws else 2, state.options.back_do)
        self._selected = self._obvious()

    @property
    def _match(self) -> Match[NyoutState]:
        return self._controller.match

    @property
    def _layout(self) -> Layout:
        return layout_for(self._controller.manner["board"], self._match.state.options)

    def _at(self, place: str) -> dict[str, float]:
        x, y = self._points[place]
        return {"x": x, "y": y}

    def _path(self, places: Sequence[str]) -> str:
        return " ".join(f"{100 * x:.0f},{100 * y:.0f}" for x, y in map(self._points.__getitem__, places))

    @property
    def _acting(self) -> bool:
        return self._controller.may(self._match.state.turn)

    def _moves(self) -> tuple[Move, ...]:
        return self._match.state.moves() if self._acting else ()

    def played(self, before: NyoutState, action: Action) -> None:
        self._last = (before, action) if isinstance(action, Move) else None
        if action.verb == "throw":
            self._flats = self._lying(action.numbers[0], before.options.back_do)
        self._selected = self._obvious()

    def _lying(self, throw: int, back_do: bool) -> list[bool]:
        """The rules know only the score, so choose sticks that make it. The first is the marked one."""
        if throw == BACK_DO:
            return _plainly(throw)
        sticks = range(1, 4) if back_do and throw == 1 else range(4)
        flat = self._match.rng("sticks", self._match.throws).sample(sticks, throw % 5)
        return [stick in flat for stick in range(4)]

    def _obvious(self) -> str | None:
        """A player's only movable piece selects itself, unless its routes would cover another piece to choose."""
        state = self._match.state
        moves = state.moves()
        own = {move.origin for move in moves if move.side == state.side}
        covers = {move.to for move in moves if move.origin in own} & {move.origin for move in moves}
        return own.pop() if len(own) == 1 and not covers else None

    def _select(self, place: str, _message: Message) -> None:
        self._selected = None if place == self._selected else place

    def _offers(self) -> list[Move]:
        return [move for move in self._moves() if move.origin == self._selected]

    def hint(self) -> str:
        state = self._match.state
        if not self._moves():
            return ""
        if self._selected:
            return (
                _("Tap the arrow to move there, or choose another piece.")
                if len(self._origins()) > 1
                else _("Tap the arrow to move there.")
            )
        if any(move.side != state.side for move in state.moves()):
            return _("Choose a piece: your own, or an opponent's.")
        return _("Choose a piece.")

    def _origins(self) -> dict[str, int]:
        return {move.origin: move.side for move in self._moves()}

    def draw(self, names: Sequence[str], advice: NyoutAdvice | None = None, named: bool = True) -> Node:
        """The coach speaks of stations by name, so its advice shows them."""
        return el(
            ".board",
            picture("", self._layout.drawing),
            self._spots(names, advice),
            el(".pieces", self._pieces()),
            el(".tags", self._tags(advice), aria_hidden="true") if advice else None,
            role="group",
            aria_label=_("Board"),
            data_unnamed=not (named or advice),
        )

    def _tags(self, advice: NyoutAdvice) -> Iterator[Node]:
        """Each station's danger, and the chance to win on each target, or on each piece for its best move."""
        offers = self._offers()
        moves: dict[Action, Move] = {move: move for move in offers or self._moves()}
        tagged: dict[str, Action] = {}
        for choice in advice.choices:
            if move := moves.get(choice):
                tagged.setdefault(move.to if offers else move.origin, move)
        state = self._match.state
        occupied = {place for side in state.places for place in side} - {HOME}
        tags = Tags(
            (self._points[place] for place in self._points if place in occupied or place in tagged), self._layout
        )
        for place, choice in tagged.items():
            best = choice == advice.best
            chance = coach.chance(advice.choices[choice])
            yield el("b.worth", chance, css=tags.worth(self._points[place], best), data_best=best, key=place)
        # A small board has room only for the dangers that bear on this move, and the high ones.
        at_stake = {*state.places[advice.side], *(each.to for each in offers if each.side == advice.side)}
        shown = {place: round(100 * danger) for place, danger in advice.dangers.items()}
        for place in sorted(filter(shown.get, shown), key=lambda place: (place not in at_stake, shown[place] < _HIGH)):
            yield el(
                "i.danger",
                str(shown[place]),
                css=tags.danger(self._points[place]),
                data_high=shown[place] >= _HIGH,
                data_minor=shown[place] < _HIGH and place not in at_stake,
                key=f"!{place}",
            )

    def _spots(self, names: Sequence[str], advice: NyoutAdvice | None) -> Iterator[Node]:
        state, origins, offers = self._match.state, self._origins(), self._offers()
        targets = {move.to: move for move in reversed(offers)}
        steps = {place: step for move in offers for step, place in enumerate(move.path[:-1], start=1)}
        first = next(iter(targets or sorted(origins, key=lambda origin: origins[origin] != state.side)), None)
        for place in self._points:
            spot = partial(
                el,
                "button.spot",
                "" if place in (START, HOME) else place,
                type="button",
                key=place,
                css=self._at(place),
                data_junction=place in JUNCTIONS,
                data_taken=any(place in side for side in state.places),
                data_step=None if place in targets else steps.get(place),
                data_focus=place == first,
                title=_danger(advice, place) if place in targets or place in origins else None,
            )
            if move := targets.get(place):
                yield spot(
                    aria_label=words.offer(move), data_action=move, data_capture=move.captures > 0, on=self._plays(move)
                )
            elif place in origins:
                yield spot(
                    aria_label=words.station(state, names, place),
                    aria_pressed=pressed(place == self._selected),
                    data_select=place,
                    data_rival=origins[place] != state.side,
                    on=partial(self._select, place),
                )
            else:
                yield spot(aria_label=words.station(state, names, place), disabled=True)

    def _pieces(self) -> Iterator[Node]:
        state = self._match.state
        before, move = self._last or (state, None)
        for side, places in enumerate(state.places):
            for place in dict.fromkeys(places):
                if place not in (START, HOME):
                    arrived = move.carried if move and move.to == place else 0
                    count = places.count(place)
                    for n in range(count):
                        path = (move.origin, *move.path) if move and n >= count - arrived else ()
                        yield self._piece(side, place, n, count, path)
        waiting = state.places[state.side].count(START)
        yield el(
            ".waiting",
            elements.emblem(state.side),
            el("b", str(waiting)),
            css=self._at(START),
            hidden=not waiting,
            key="waiting",
        )
        if move and move.to == HOME:
            yield self._piece(move.side, HOME, 0, 1, (move.origin, *move.path))
        elif move and move.captures:
            captured = next(side for side, places in enumerate(before.places) if move.to in places)
            yield self._piece(captured, START, 0, 1, (move.to, START), wait=len(move.path))

    def _piece(self, side: int, place: str, n: int, count: int, path: Sequence[str], wait: int | None = None) -> Node:
        return picture(
            ".piece.gone" if place in (START, HOME) else ".piece",
            elements.EMBLEMS[side],
            key=f"{place}{side}{n}",
            css={**self._at(place), "n": n - (count - 1) / 2 if count > 1 else 0},
            data_path=self._path(path) or None,
            data_wait=wait,
        )

    def _throw_name(self, throw: int) -> str:
        return words.in_hangul(throw) if is_korean(self._match.state.options) else korean_name(throw)

    def keypad(self) -> Node:
        """For real sticks: one key for each score."""
        state = self._match.state
        keys = (
            button(
                ".key",
                elements.sticks(_plainly(throw.numbers[0]), 0, state.options.back_do),
                el("b", number(throw.numbers[0])),
                el("i", self._throw_name(throw.numbers[0])),
                aria_label=words.throw_name(throw.numbers[0]),
                data_action=throw,
                data_key=str(max(throw.numbers[0], 0)),
                data_focus=throw == "throw 1",
                on=self._plays(throw),
            )
            for throw in state.actions()
        )
        return el(".tray", el(".keypad.scores", keys, role="group", aria_label=_("What the sticks show"), key="keys"))

    def tray(self) -> Node:
        """The sticks, which are also the button that throws them, and any action that has no place on the board."""
        state = self._match.state
        throwing = state.actor is CHANCE and self._acting
        if throwing:
            label = el("span.main", _("Throw"))
        else:
            label = el(
                "span.score",
                el("b", " · ".join(words.held(state, number))),
                " · ".join(words.held(state, self._throw_name)),
                data_tells=True,
            )
        sticks = button(
            ".throw",
            elements.sticks(self._flats, self._match.throws, state.options.back_do),
            label,
            aria_label=None if throwing or state.throws else _("Sticks"),
            data_action="throw" if throwing else None,
            data_focus=throwing,
            disabled=not throwing,
            on=self._plays("throw"),
        )
        offers = self._offers()
        others = [
            button(".plain", words.offer(move), data_action=move, on=self._plays(move))
            for n, move in enumerate(offers)
            if any(move.to == earlier.to for earlier in offers[:n])
        ]
        if self._acting and PASS in state.actions():
            others.append(button(".main", _("Pass"), data_action=PASS, data_focus=True, on=self._plays(PASS)))
        return el(".tray", sticks, others)

    def yards(self, names: Sequence[str]) -> Node:
        """Each side's pieces: waiting, on the way, and home."""
        state = self._match.state
        rows = (
            el(
                "li",
                elements.emblem(side),
                el("span.name", owner),
                el(
                    "span.pips",
                    css={"home": places.count(HOME), "out": len(places) - places.count(START), "of": len(places)},
                ),
                el("span.count", words.home(state, side)),
                aria_current="true" if side == state.side else None,
            )
            for side, (owner, places) in enumerate(zip(words.side_names(state, names), state.places, strict=True))
        )
        return el("ul.yards", rows)
