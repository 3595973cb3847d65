"""The row of tools under a game, and the one that takes its place in a replay."""

from datetime import datetime
from functools import partial
from typing import Any

from folkwidgets.play.files import BadFile
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.keeping import reminder, where_kept
from folkwidgets.widgets.scene import Child, Handler, Message, Node, el
from folkwidgets.words import _


def download(controller: Controller[Any], _message: Message) -> None:
    name = f"{controller.game.name}-{datetime.now():%Y-%m-%d-%H%M}.json"
    try:
        controller.canvas.download(name, "application/json", controller.save().as_bytes())
    except BadFile as problem:
        controller.notice = str(problem)
    else:
        controller.note_in_file()


def save_button(controller: Controller[Any], disabled: bool = False) -> Node:
    return button(".quiet", _("Save to a file"), data_do="save", disabled=disabled, on=partial(download, controller))


def _replays(controller: Controller[Any], count: int) -> Handler:
    return lambda _message: controller.replay(count)


def playing(controller: Controller[Any], new_game: Handler, open_file: Node, coach: Node | None, first: Child) -> Node:
    match, locked = controller.match, controller.locked
    can_undo = controller.undo_to() is not None or (match.settled > 0 and not locked)
    menu = [
        first,
        button(".quiet", _("New game"), data_do="setup", on=new_game),
        button(".quiet", _("Replay"), data_do="replay", on=_replays(controller, 0), disabled=not match.record),
        save_button(controller),
        open_file,
        where_kept(controller),
    ]
    return el(
        ".tools",
        button(".quiet", _("Undo"), data_do="undo", on=lambda _m: controller.flow.undo(), disabled=not can_undo),
        button(".quiet", _("Redo"), data_do="redo", on=lambda _m: controller.redo(), disabled=not controller.can_redo),
        controller.log.switch(),
        coach,
        el("details.menu", el("summary.quiet", _("Game")), el("fieldset", menu, disabled=locked), data_menu=True),
        reminder(controller, partial(download, controller)),
        key="tools",
    )


def replaying(controller: Controller[Any], total: int) -> Node:
    at = len(controller.match.record)
    steps = [
        ("first", "«", _("To the start"), 0),
        ("previous", "‹", _("One step back"), max(at - 1, 0)),
        ("next", "›", _("One step on"), min(at + 1, total)),
        ("last", "»", _("To the end"), total),
    ]
    buttons = (
        button(
            ".plain.step",
            sign,
            aria_label=label,
            data_do=name,
            data_focus=name == ("next" if at < total else "previous"),
            data_key={"previous": "ARROWLEFT", "next": "ARROWRIGHT"}.get(name),
            disabled=count == at,
            on=_replays(controller, count),
        )
        for name, sign, label, count in steps
    )
    done = button(".plain", _("End replay"), data_do="live", on=lambda _message: controller.end_replay())
    return el(".tools", buttons, done, key="replay")
