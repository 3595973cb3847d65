"""The speed of simulation and of exact odds: `python -m benchmarks.simulation`."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

import numpy as np

from folkwidgets.analysis import bones, dangers, dice, journey, ladder, player, sticks
from folkwidgets.analysis.chance import draw, seeded
from folkwidgets.rules import CHANCE, nyout

THROWS = 10_000_000
CHUNK = 100_000


def seconds(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def numpy_alone(outcomes: int) -> None:
    """The least that NumPy could do throw by throw: one small integer each, in chunks, with nothing counted."""
    rng = np.random.default_rng(0)
    for _ in range(THROWS // CHUNK):
        rng.integers(outcomes, size=CHUNK, dtype=np.uint32)


def peak_kb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def throws(name: str, make: Callable) -> None:
    def ours(times: int = THROWS) -> object:
        return make().simulate(times, seed=0)

    took, baseline = (median(seconds(work) for _ in range(7)) for work in (ours, partial(numpy_alone, len(make()))))
    print(
        f"{name:8} {1000 * took:.2f} ms for {THROWS:,}, {took / baseline:.3f} x NumPy's {1000 * baseline:.0f} ms;"
        f" peak {peak_kb(partial(ours, 100_000)):.0f} kB for 100,000 and {peak_kb(ours):.0f} kB for these"
    )


def danger(name: str, start: nyout.NyoutState) -> None:
    """Before each throw of games between steady players. The baseline is the rules listing one throw's moves."""
    rng, steady, state, times, listing = seeded(0, "danger"), player("steady", 0), start, [], []
    while len(times) < 300:
        if state.actor is CHANCE:
            times.append(seconds(partial(dangers, state, state.side)))
            state = state.apply(draw(state.chances(), rng))
        elif state.actor is None:
            state = start
        else:
            listing.append(seconds(state.moves))
            state = state.apply(steady.choose(state))
    usual = median(times)
    print(
        f"dangers, {name}: median {1000 * usual:.1f} ms ({usual / median(listing):.0f} x listing moves),"
        f" worst {1000 * max(times):.0f} ms"
    )


def main() -> None:
    throws("3 dice", partial(dice, 3))
    throws("5 bones", partial(bones, 5))
    throws("sticks", partial(sticks, flat="3/5"))
    danger("default", nyout.start())
    danger("korean", nyout.start(preset="korean"))
    for name, work in (("journey()", journey), ("ladder()", ladder), ("dice(7)", partial(dice, 7))):
        print(f"{name:10} {1000 * seconds(work):.0f} ms")


if __name__ == "__main__":
    main()
