"""A class of light clients: opening together, the memory that they hold, and playing on."""

import asyncio
import time
from argparse import Namespace
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random
from statistics import linear_regression, median
from typing import Any

from benchmarks.classroom.clients import FAILURES, Client, GameClient, client
from benchmarks.classroom.contenders import FORKED, PAGES, UNFORKED, Contender, serving
from benchmarks.classroom.report import Figures, percentile, say

STUCK_SECONDS = 90
ANSWER_SECONDS = 20
PROMPT_SECONDS = 0.1
_ACTIONS_BEFORE_WEIGHING = 4
_WEIGHINGS = 20
# Of every ten pupils, four play the computer with the coach on, two of them at its strongest.
_CLASS = ["nyout-strongest", "chouette", "osselets", "nyout", "chouette-strongest"]
_CLASS += ["nyout", "osselets-steady", "chouette", "nyout-steady", "nyout"]
assert set(_CLASS) <= set(PAGES)


@asynccontextmanager
async def opened(contender: Contender, pages: Sequence[str]) -> AsyncIterator[tuple[list[Client], float]]:
    """Open the pages in the same instant. Gives those that became playable, and the seconds until the last."""

    async def opens(each: Client) -> bool:
        try:
            await asyncio.wait_for(each.open(), STUCK_SECONDS)
        except FAILURES as failure:
            say(f"  a page is stuck: {failure!r}")
            return False
        return True

    clients, start = [client(contender, page) for page in pages], time.perf_counter()
    try:
        playable = await asyncio.gather(*map(opens, clients))
        yield [each for each, ready in zip(clients, playable, strict=True) if ready], time.perf_counter() - start
    finally:
        await asyncio.gather(*(each.close() for each in clients))


async def _warm_up(contender: Contender) -> None:
    """One page first, as the teacher's would be, so that nobody is timed with cold files."""
    for _ in range(1 if contender.ours else 3):  # Stock Voila now and then sticks on a lone page too.
        async with opened(contender, ["board"]) as (playable, _seconds):
            if playable:
                break
    else:
        raise RuntimeError(f"{contender.name} cannot open one page:\n{contender.server.output()[-2000:]}")
    await asyncio.to_thread(contender.settle)


def burst(name: str, options: Namespace) -> Figures:
    with serving(name, options.pages) as contender:
        count = options.bursts if contender.ours else options.slow_bursts
        figures = asyncio.run(_bursts(contender, options.pages, count))
        if name == UNFORKED:
            contender.open_a_room()
            ready = asyncio.run(_bursts(contender, options.pages, 1))
            figures |= {"room_burst_s": ready["burst_s"], "stuck": figures["stuck"] + ready["stuck"]}
        return figures


async def _bursts(contender: Contender, pages: int, count: int) -> Figures:
    async def plays(each: Client) -> None:
        for n in range(_ACTIONS_BEFORE_WEIGHING):
            await asyncio.wait_for(each.act(Random(n)), STUCK_SECONDS)

    idle = contender.megabytes(server_only=True)
    await _warm_up(contender)
    times, stuck, memory = [], 0, {}
    for n in range(count):
        cpu = contender.cpu_seconds()
        async with opened(contender, ["board"] * pages) as (playable, seconds):
            times.append(seconds)
            stuck += pages - len(playable)
            cpu = contender.cpu_seconds() - cpu
            say(f"  burst {n + 1}: {len(playable)} of {pages} playable in {seconds:.2f} s, for {cpu:.1f} s of CPU")
            if playable and n == count - 1:
                # After some play, since a forked kernel shares less with each page of memory that it writes to.
                await asyncio.gather(*map(plays, playable))
                await asyncio.to_thread(contender.settle)
                total = contender.megabytes()
                memory = {"idle_server_mb": idle, "all_mb": total, "page_mb": (total - idle) / pages}
        if n < count - 1:
            await asyncio.to_thread(contender.settle)
    return {"burst_s": median(times), "worst_burst_s": max(times), "bursts": count, "stuck": stuck, **memory}


@dataclass
class Lesson:
    """What a class has seen so far."""

    ends: float
    waits: dict[str, list[float]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    timers: int = 0

    @property
    def all_waits(self) -> list[float]:
        return [wait for waits in self.waits.values() for wait in waits]


async def _pupil(page: GameClient, rng: Random, lesson: Lesson) -> None:
    """A wait counts from when the click was due, so a page that stalls is charged for each click that it holds up."""
    due, waits = time.perf_counter() + rng.random(), lesson.waits.setdefault(page.page, [])
    timers: dict[tuple[str, Any], float] = {}
    try:
        while due < lesson.ends and (now := time.perf_counter()) < lesson.ends + ANSWER_SECONDS:
            timers = {timer: timers.get(timer, now + after) for timer, after in page.timers().items()}
            first = min(timers, key=timers.__getitem__, default=None)
            if first and timers[first] < due:
                await asyncio.sleep(timers.pop(first) - now)
                await asyncio.wait_for(page.click(first[0]), ANSWER_SECONDS)
                lesson.timers += 1
            else:
                await asyncio.sleep(due - now)
                await asyncio.wait_for(page.act(rng), ANSWER_SECONDS)
                waits.append(time.perf_counter() - due)
                due += 1
    except FAILURES as failure:
        lesson.errors.append(f"{page.page}: {failure!r}")
        say(f"  error in {lesson.errors[-1]}")


def steady(name: str, options: Namespace) -> Figures:
    with serving(name, options.pages) as contender:
        seconds = options.seconds if name == FORKED else min(options.seconds, options.slow_seconds)
        return asyncio.run(_steady(contender, options.pages, seconds))


async def _steady(contender: Contender, pages: int, seconds: int) -> Figures:
    async with opened(contender, list(islice(cycle(_CLASS), pages))) as (playable, _seconds):
        start, cpu, memory = time.perf_counter(), contender.cpu_seconds(), []
        lesson = Lesson(start + seconds, errors=["stuck"] * (pages - len(playable)))
        playing = asyncio.gather(*(_pupil(each, Random(n), lesson) for n, each in enumerate(playable)))
        weighings = min(_WEIGHINGS, max(seconds // 5, 4))
        for n in range(1, weighings + 1):
            await asyncio.sleep(start + n * seconds / weighings - time.perf_counter())
            memory.append((time.perf_counter() - start, await asyncio.to_thread(contender.megabytes)))
            waits = lesson.all_waits
            say(f"  {memory[-1][0]:3.0f} s: {len(waits)} clicks, {_prompt(waits):.1f}% prompt, {memory[-1][1]:.0f} MB")
        await playing
        cpu, waits = contender.cpu_seconds() - cpu, lesson.all_waits
        moves = sum(each.scene.move for each in playable)
    # The first half pays once for what play loads. A leak would go on through the second.
    slope = linear_regression(*zip(*memory[weighings // 2 :], strict=True)).slope
    return {
        "seconds": seconds,
        "clicks": len(waits),
        "moves": moves,
        "timers": lesson.timers,
        "prompt_percent": _prompt(waits),
        "answer_ms": 1000 * percentile(waits, 50),
        "answer_95_ms": 1000 * percentile(waits, 95),
        "errors": len(lesson.errors) + contender.server.output().count("Traceback"),
        "cores_busy": cpu / seconds,
        "class_mb": memory[-1][1],
        "drift_percent": 100 * 60 * slope / memory[-1][1],
        "prompt_percent_by_page": {page: round(_prompt(each), 1) for page, each in lesson.waits.items()},
        "memory": [[round(at), round(megabytes, 1)] for at, megabytes in memory],
    }


def _prompt(waits: list[float]) -> float:
    return 100 * sum(wait <= PROMPT_SECONDS for wait in waits) / max(len(waits), 1)
