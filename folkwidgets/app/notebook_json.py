"""Notebooks as JSON data, for the pages that have no file. Importing nbformat would slow a page's start."""

from collections.abc import Sequence
from typing import Any

Json = dict[str, Any]


def cell(kind: str, name: str, source: str, **ours: str) -> Json:
    """A "markdown" cell, or a "code" cell that has not been run. `ours` is what a page reads in its metadata."""
    made = {"id": name, "cell_type": kind, "metadata": {"folkwidgets": ours} if ours else {}, "source": source}
    return {**made, "execution_count": None, "outputs": []} if kind == "code" else made


def notebook(title: str, cells: Sequence[Json], **ours: str) -> Json:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    about = {"title": title, "kernelspec": kernel, "folkwidgets": ours}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": about, "cells": list(cells)}
