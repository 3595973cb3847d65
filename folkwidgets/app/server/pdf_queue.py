"""Makes the server's PDFs: one at a time, since matplotlib is not safe on two threads, and each only once."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from folkwidgets.words import language, speaking

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
_LETTER_COUNTRIES = {"us", "ca", "ht", "mx", "ph", "pr"}


def usual_paper(accept_language: str) -> Paper:
    """A guess from the country of a browser's first language."""
    first = re.match(r"\s*[a-z]+-([a-z]{2})\b", accept_language.lower())
    return "letter" if first and first[1] in _LETTER_COUNTRIES else "a4"


class PdfQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pdf")
        self._made: dict[tuple[str, Paper, str], tuple[object, asyncio.Future[bytes]]] = {}

    async def pdf(self, name: str, size: Paper, source: object = None) -> bytes:
        """In the language in use. Thirty pupils who ask wait for the same copy, until its `source` is another."""
        order = name, size, language()
        if order not in self._made or self._made[order][0] != source:
            self._made[order] = source, asyncio.get_running_loop().run_in_executor(self._thread, _make, *order)
        try:
            return await asyncio.shield(self._made[order][1])
        except Exception:
            self._made.pop(order, None)
            raise

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


def _make(name: str, size: Paper, code: str) -> bytes:
    from folkwidgets import printing

    with speaking(code):
        return printing.pdf(name, size)
