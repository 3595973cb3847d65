"""What every whole game has round its table: whose turn it is, the log, a result, a notice and the computer's clock."""

from typing import Any

from folkwidgets.widgets.background import POLL_MS
from folkwidgets.widgets.elements import button, emblem, say, sound_switch
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el
from folkwidgets.words import _

COMPUTER_MS = 900
"""The pause before each thing that a computer does, counted from when the last throw landed."""


def game(
    view: View[Any],
    *,
    result: Node | None,
    tools: Node,
    notice: Node | None,
    panel: Node | None = None,
    hint: str = "",
    offer: Node | None = None,
) -> Node:
    """A `hint` takes the place of the view's own."""
    controller = view.controller
    state, live, log = controller.state, controller.live, controller.log
    (headline, usual_hint), (table, side) = view.prompt(), view.areas()
    if live:
        hint = _("Replay: step {at} of {all}", at=len(controller.match.record), all=len(live.match.record))
    elif controller.thinking and controller.flow.computer_is_next():
        hint = _("The computer is thinking…")
    log.shown()
    shown = view.side_of(state.turn, state.players) if state.winner is None else state.winner
    hidden = el("p", _("The log is hidden until the chant is over."), key="hidden")
    lines: Child = hidden if controller.flow.hides(state) else log.draw()
    return el(
        f".game.{controller.game.name}",
        say(shown, headline, log.news, hint or usual_hint, view.spoken(), offer),
        sound_switch(),
        el(".table", table, None if live else result, data_play=True),
        el(".side", side, data_play=True),
        panel,
        el("section.log", lines, aria_label=_("Log"), tabindex="0", data_open=log.open),
        tools,
        notice,
        computer_clock(controller),
        key="game",
    )


def computer_clock(controller: Controller[Any]) -> Node | None:
    """The browser keeps the computer's pace too, so the kernel never sleeps and a closed page plays nothing."""
    if controller.live or not controller.flow.computer_is_next():
        return None
    move, thinking = controller.canvas.move, controller.thinking
    return el(
        "span.spoken",
        data_do="computer",
        data_round=f"{move} {controller.polls}" if thinking else move,
        data_after=POLL_MS if thinking else round(COMPUTER_MS * controller.slowness * controller.flow.pauses()),
        on=lambda _message: controller.flow.computer_acts(),
    )


def result(view: View[Any], new_game: Handler | None, extra: Node | None = None, below: Child = None) -> Node | None:
    """The result, once it is to be shown. With no `new_game` it has no buttons, for someone who only watches."""
    controller = view.controller
    if not controller.flow.result_shown():
        return None
    record, standings = controller.record, view.standings()
    again = button(".main", _("Play again"), data_do="again", data_focus=True, on=lambda _m: record.start_again())
    choices = view.result_choices(again, button(".plain", _("New game"), data_do="setup", on=new_game))
    return el(
        "section.result",
        emblem(standings[0][0]),
        el("h3", view.prompt()[0]),
        el("ol", (el("li", emblem(side), el("span", name), el("b", figure)) for side, name, figure in standings)),
        el(".row", choices if new_game else (), extra),
        below,
        aria_label=_("Result"),
        key="result",
    )


def notice(controller: Controller[Any]) -> Node | None:
    def dismiss(_message: Message) -> None:
        controller.notice = ""

    if not controller.notice:
        return None
    close = button(".plain", _("OK"), data_do="dismiss", on=dismiss)
    return el(".notice", el("p", controller.notice, role="alert"), close)
