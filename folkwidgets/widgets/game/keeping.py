"""What a game says where only its browser keeps it."""

from typing import Any

from folkwidgets.widgets.elements import button
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.scene import Handler, Node, el
from folkwidgets.words import _


def where_kept(controller: Controller[Any]) -> Node | None:
    if not controller.only_in_browser:
        return None
    where = _("Your game is kept only in this browser. Safari erases it after seven days without a visit.")
    return el("p.aside.where-kept", where)


def reminder(controller: Controller[Any], save: Handler) -> Node | None:
    """For an unfinished game that no file has. static/keeping.css shows it only in WebKit.

    Its room is kept while there is nothing to save, so that the table does not move when it comes or goes.
    """
    if not controller.only_in_browser:
        return None
    words = [el("span", _("Safari keeps this game for a week.")), el("b", _("Save it"))]
    saves = button(".save-reminder", words, data_do="save it", disabled=controller.locked, on=save)
    return el(".reminder-room", saves if controller.unfinished and not controller.is_in_file else None, key="keep")
