"""The names of `folkwidgets.printing`. Released notebooks and examples import from here."""

from folkwidgets import lazy

__getattr__, __dir__ = lazy.exports(__name__, dict.fromkeys(["is_key", "names", "pdf", "title"], "printing"))
