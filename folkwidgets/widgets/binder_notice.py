"""What stands in place of an invitation on Binder, whose proxy asks every other device for the owner's login."""

from folkwidgets.widgets.scene import Node, el
from folkwidgets.words import _


def sentences() -> tuple[str, str, str]:
    """What is wrong, why, and what to do."""
    return (
        _("Other devices cannot join on Binder"),
        _("Binder lets in only the browser that started it."),
        _("To play or teach on several devices, run Folkwidgets on your own computer. Here, share one screen."),
    )


def binder_notice() -> Node:
    what, why, instead = sentences()
    return el("section.invitation", el("p.address", what), el("p", why), el("p", instead))
