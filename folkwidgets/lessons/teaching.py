"""The names of `folkwidgets.teacher`. Released notebooks and examples import from here."""

from folkwidgets import lazy

__getattr__, __dir__ = lazy.exports(__name__, dict.fromkeys(["console", "projector"], "teacher"))
