"""Nyout on a live canvas: click the sticks, then a piece, then where it goes."""

from functools import partial

from matplotlib.axes import Axes

from folkwidgets.drawing.live_game import Button, Scene, player
from folkwidgets.drawing.palette import FELT, GOLD, INK, IVORY, PAPER, VERMILION
from folkwidgets.drawing.pen import Pen, sheet
from folkwidgets.drawing.pieces import piece
from folkwidgets.drawing.shapes import Point, box, oval, polyline
from folkwidgets.drawing.sticks import stick
from folkwidgets.games.nyout.board_drawing import centre, empty_board, label, margin, set_out, stack, tray, tray_box
from folkwidgets.games.nyout.layout import Layout, layout_for
from folkwidgets.games.nyout.words import held
from folkwidgets.rules import CHANCE
from folkwidgets.rules.nyout import BACK_DO, Move, NyoutState
from folkwidgets.rules.stations import HOME, START
from folkwidgets.words import _, listed


class NyoutScene(Scene[NyoutState]):
    _middle = 50
    _flats: tuple[bool, ...] = (False, True, False, True)
    _held: tuple[int, str] | None
    """The side and place of the piece whose routes are shown."""

    @property
    def _layout(self) -> Layout:
        return layout_for(None, self.state.options)

    def _reset(self) -> None:
        self._held = None

    def _backdrop(self, ax: Axes) -> Pen:
        beside = margin(len(self.state.pieces))
        pen = sheet(ax, 100 + 2 * beside, 114, -beside, -12)
        pen.fill(box(-beside, -12, 100 + beside, 102, 4), PAPER)
        empty_board(pen, self._layout)
        label(pen, (), self._layout)
        return pen

    def _prompt(self) -> str:
        state = self.state
        if state.winner is not None:
            if state.players == 4:
                return _("{names} win!", names=listed([player(state.winner), player(state.winner + 2)]))
            return _("{name} wins!", name=player(state.winner))
        name, throws = player(state.turn), listed(held(state, str))
        if state.actor is CHANCE:
            return _("{name}: click the sticks to throw.", name=name)
        if not state.moves():
            return _("{name} threw {throws}, and no piece can move.", name=name, throws=throws)
        if self._held is None:
            return _("{name} threw {throws}: click a piece.", name=name, throws=throws)
        return _("{name} threw {throws}: click where the piece goes.", name=name, throws=throws)

    def _throw(self) -> None:
        """The rules give only the score, so the seed also picks sticks that show it."""
        rng = self._match.rng("sticks", self._match.throws)
        (throw,) = self._match.play("throw").numbers
        first = 1 if throw == 1 and self.state.options.back_do else 0  # The marked stick alone would be a back-do.
        flat = [0] if throw == BACK_DO else rng.sample(range(first, 4), throw % 5)
        self._flats = tuple(n in flat for n in range(4))

    def _hold(self, side: int, origin: str) -> None:
        self._held = None if self._held == (side, origin) else (side, origin)

    def _spot(self, side: int, place: str) -> Point:
        if place == START:
            return tray(place, side, self.state.pieces[side].count(START) - 1)
        return tray(place, side, self.state.pieces[side].count(HOME)) if place == HOME else centre(place, self._layout)

    def _paint(self, pen: Pen) -> None:
        state = self.state
        set_out(pen, state.pieces, layout=self._layout)
        left, _top, right, _bottom = tray_box(START, len(state.pieces))
        x = (left + right) / 2
        pen.fill(box(left, 62, right, 98, 3), FELT, edge=GOLD if state.actor is CHANCE else FELT, width=1)
        piece(pen.at(x, 55, 0.09), state.side if state.winner is None else state.winner)
        for n, flat in enumerate(self._flats):
            stick(pen.at(x + 4.3 * (n - 1.5), 80, 0.105), flat, state.options.back_do and n == 0)
        if state.actor is CHANCE:
            self._target("throw", x, 80, right - left, 36, self._throw)
        elif state.actor is not None:
            self._offer_moves(pen, 100 - x, right - left)

    def _offer_moves(self, pen: Pen, buttons_x: float, buttons_width: float) -> None:
        moves = self.state.moves()
        buttons = [] if moves else [Button("pass", _("Pass"))]
        for side, origin in dict.fromkeys((move.side, move.origin) for move in moves):
            x, y = self._spot(side, origin)
            held = self._held == (side, origin)
            pen.line(oval(x, y, 5.4), VERMILION if held else INK, 0.9 if held else 0.45)
            height = 10.0
            if origin == START:  # Any of the waiting pieces will do.
                top = tray(START, side)[1]
                y, height = (top + y) / 2, y - top + 10
            self._target(f"piece {origin}", x, y, 9.5, height, partial(self._hold, side, origin))
        routes = [move for move in moves if (move.side, move.origin) == self._held]
        for move in routes:
            self._route(pen, move)
        for move in routes:
            # Several banked throws may bring a piece home, and the player says which is spent.
            if sum(other.to == move.to for other in routes) > 1:
                buttons.append(Button(move, _("Spend {throw}", throw=move.throw)))
            elif move.to == HOME:
                self._target(move, buttons_x, 27.5, buttons_width, 40)
            else:
                self._target(move, *centre(move.to, self._layout), 10, 10)
        for n, button in enumerate(buttons):
            self._button(button, buttons_x, 56 + 9.5 * n, buttons_width)

    def _route(self, pen: Pen, move: Move) -> None:
        places = [move.origin, *move.path]
        if move.to == HOME and places[-2] != "N":
            places.insert(-1, "N")
        way = polyline([self._spot(move.side, place) for place in places])
        pen.line(way, IVORY, 2, 0.9)
        pen.line(way, VERMILION, 1.1)
        stack(pen, move.side, move.carried, *self._spot(move.side, move.origin))
        end = oval(*self._spot(move.side, move.to), 5)
        pen.fill(end, GOLD, 0.5)
        pen.line(end, VERMILION, 1.1)
