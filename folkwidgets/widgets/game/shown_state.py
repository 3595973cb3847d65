"""The `state` trait of a widget that shows a controller's game."""

from functools import partial
from typing import Any

from folkwidgets.rules import options as check
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.trait import Trait


class ShownState(Trait):
    def __init__(self) -> None:
        super().__init__(help="The state shown. Setting it starts from another.")

    def validate(self, widget: Any, value: Any) -> Any:
        if widget.trait_has_value("state") and type(value) is not type(widget.state):
            check.refuse("state", "a state of the same game", value)
        return value


def link_state(widget: Any, controller: Controller[Any]) -> None:
    def start_from(change: Any) -> None:
        if change.new != controller.state:
            with controller.canvas.changing():
                controller.begin_again(change.new)

    widget.state = controller.state
    controller.on_state = partial(setattr, widget, "state")
    widget.observe(start_from, "state")
