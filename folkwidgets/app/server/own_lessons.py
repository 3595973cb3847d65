"""Waits for the trials of a teacher's lessons without holding up the server, and tells the terminal what is broken."""

import asyncio
from functools import cache

from folkwidgets.app.commands import say_left_out
from folkwidgets.lessons import lesson_list

HOME_SECONDS = 4
"""The games are on the home page too, so it goes out without a lesson whose trial takes longer."""


async def all_tried(seconds: float | None = None) -> None:
    if verdicts := [asyncio.wrap_future(verdict) for verdict in lesson_list.trials().values()]:
        await asyncio.wait(verdicts, timeout=seconds)
    for error in await asyncio.to_thread(lesson_list.broken, wait=False):
        tell_terminal(error)


async def tried(number: str | None) -> None:
    """Raises `Broken`. No other lesson's trial is waited for."""
    for file, verdict in lesson_list.trials().items() if number else ():
        if file.name == number:
            await asyncio.wrap_future(verdict)
            await asyncio.to_thread(lesson_list.find, file.name)


def tell_terminal(error: lesson_list.Broken) -> None:
    """Once, though thirty pupils meet it."""
    _tell(error.name, error.fault)


@cache
def _tell(name: str, fault: lesson_list.Fault) -> None:
    say_left_out([lesson_list.Broken(name, fault)])
