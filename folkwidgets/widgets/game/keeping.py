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
    """For an unfinished game that no file has. static/keeping.css shows it only in WebKit."""
    if not controller.only_in_browser or controller.live or not controller.unfinished or controller.is_in_file:
        return None
    saves = button(".plain", _("Save it"), data_do="save it", disabled=controller.locked, on=save)
    return el(".save-reminder", el("span", _("Stopping for a week? Safari may erase this game.")), saves, key="keep")
