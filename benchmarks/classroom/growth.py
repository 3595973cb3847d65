"""The cost of one more move, entry or pupil, after a little and after a lot. In this process, with no server."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.classroom.report import Rows, figure, say
from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import lay_table
from folkwidgets.classroom.visit import Visit
from folkwidgets.rules import State
from folkwidgets.teacher import Console
from folkwidgets.widgets.shared import seat
from tests.lessons.pupil import Pupil
from tests.widgets.screen import Screen

FLAT = 1.25
"""The most that the larger may cost, against the smaller, and still count as the same."""
_ROUNDS = 40
_LESSON, _GROUPS, _FACES = "lesson-01", 15, ("dos", "creux", "i", "s")

Step = Callable[[], object]
Steps = dict[str, Step | tuple[Step, Step]]
"""What is timed, by its title. Of a pair, the first prepares and is not timed."""


def endless(start: State) -> Iterator[str]:
    """Legal actions that go round in a circle, so that the same moves are timed early and late."""
    for seed in count():
        rng, states, actions = Random(seed), [start], []
        while len(actions) < 12 and states[-1].actor is not None:
            actions.append(rng.choice(states[-1].actions()))
            if (state := states[-1].apply(actions[-1])) in states:
                return chain(actions, cycle(actions[states.index(state) :]))
            states.append(state)
    raise AssertionError


def _remembered(game: Any, stack: ExitStack, size: int) -> Steps:
    widget = stack.enter_context(closing(game(seed=1, remember=True)))
    Screen(widget).recall()
    actions = endless(widget.state)
    with widget._canvas.changing():
        for action in islice(actions, size):
            widget.play(action)
            widget._controller.log.shown()
    return {f"a move of {game.__name__}, remembered": lambda: widget.play(next(actions))}


def _shared(game: Any, stack: ExitStack, size: int) -> Steps:
    opening = stack.enter_context(closing(game(seed=1)))
    table = lay_table(stack.enter_context(closing(Store())), opening._controller.save().as_data(), "0")
    actions = endless(opening.state)
    with table.store.writing():
        table.sit("1")
        for event in [["start"], *(["play", action] for action in islice(actions, size))]:
            table.record(event)
    mover, other = (stack.enter_context(closing(seat(Visit(each, "", True, table=table.id)))) for each in "01")
    for each in (mover, other):
        each._watch.stop()

    def move() -> None:
        with mover._canvas.changing():
            mover._record._under_lock(partial(mover._controller.play, next(actions)))
        other._look()

    return {f"a move of {game.__name__}, on both devices of a table": move}


def _class(stack: ExitStack, devices: int, throws: int) -> Steps:
    store = stack.enter_context(
        closing(Store(Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))))
    )
    room, tokens = open_room(store, _LESSON), map(str, count())
    room.set(step=None)
    pool = Pooled(room, _LESSON)
    with store.writing():
        places = [room.join(f"device {n}").id for n in range(devices)]
        for n, place in enumerate(places):
            room.put_in_group(place, n % _GROUPS + 1)
            room.keep_work(place, _LESSON, {"faces": {"hands": [1], "locked": True}})
        for n in range(throws):
            pool.enter(places[n % devices], {_FACES[n % 4]: 1}, next(tokens))
    visit = Visit("device 0", "", True, place=places[0])
    with patch.dict(os.environ, visit.as_environment() | {"FOLKWIDGETS_DATA": str(store.folder)}):
        pupil = Pupil(1)
    console = Console(stack.enter_context(closing(Store(store.folder))), Visit("laptop", "", True, teacher=True))
    for each in (pupil.desk, console):
        stack.enter_context(closing(each))._watch.stop()
    screen = pupil.screen("ours")
    assert "ours dos +1" in screen.offered

    def enter() -> None:
        pool.enter(places[1], {"dos": 1}, next(tokens))

    def tap() -> None:
        screen.post({"action": "ours dos +1", "move": screen.move, "token": next(tokens)})

    def forget_newcomer() -> None:
        store.rows("DELETE FROM places WHERE room = ? AND device = 'newcomer'", room.id)

    return {
        "an entry, in the store": enter,
        "an entry, on the pupil's page": tap,
        "an entry, on the teacher's console": (enter, console._look),
        "a join": (forget_newcomer, partial(room.join, "newcomer")),
    }


_CASES = [
    *(
        (partial(kind, game), "actions", 50, 5000)
        for kind in (_remembered, _shared)
        for game in (Nyout, Chouette, Osselets)
    ),
    (lambda stack, size: _class(stack, 30, size), "throws", 1000, 100_000),
    (lambda stack, size: _class(stack, size, 1000), "devices", 30, 300),
]


def _milliseconds(step: Step | tuple[Step, Step]) -> float:
    if isinstance(step, tuple):
        prepare, step = step
        prepare()
    start = time.perf_counter()
    step()
    return 1000 * (time.perf_counter() - start)


def growth() -> Rows:
    rows = [["one more", "after", "little (ms)", "much (ms)", "ratio", f"at most {FLAT}"]]
    for build, unit, *sizes in _CASES:
        with ExitStack() as stack:
            both = [build(stack, size) for size in sizes]
            for title in both[0]:
                # Turn about, so that a busy moment slows both.
                times = [[_milliseconds(steps[title]) for steps in both] for _ in range(_ROUNDS)]
                little, much = map(median, zip(*times, strict=True))
                ratio, after = much / little, f"{sizes[0]:,} and {sizes[1]:,} {unit}"
                rows.append(
                    [title, after, figure(little), figure(much), f"{ratio:.2f}", "yes" if ratio <= FLAT else "NO"]
                )
                say(f"  {', '.join(rows[-1])}")
    return rows
