"""A figure as a notebook's output."""

import sys
from io import BytesIO

from matplotlib.figure import Figure


def _as_png(figure: Figure) -> bytes:
    file = BytesIO()
    figure.savefig(file, format="png", bbox_inches="tight")
    return file.getvalue()


def show_figures() -> None:
    """IPython shows a figure as one line of text until pyplot has made one, or `%matplotlib` has run."""
    ipython = sys.modules.get("IPython")
    if not (shell := ipython and ipython.get_ipython()):
        return
    formatters = shell.display_formatter.formatters
    # A format that the user has chosen stays.
    if not any(Figure in formatter for formatter in formatters.values()):
        formatters["image/png"].for_type(Figure, _as_png)
