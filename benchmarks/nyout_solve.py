"""The compiled Nyout solver's speed and error: `python -m benchmarks.nyout_solve`."""

from time import perf_counter

import numpy as np

from folkwidgets.games.nyout.solving import solved, tables
from folkwidgets.games.nyout.solving.sides import Sides
from folkwidgets.games.nyout.solving.solver import Solver, cores
from folkwidgets.rules import nyout


def timed(work, *args):
    began = perf_counter()
    return work(*args), perf_counter() - began


def solve(solver):
    """Returns the sweeps of the last layer."""
    solver.begin()
    return list(solver.sweeps())[-1].sweeps


def main():
    two, three = (Sides(nyout.start(pieces=pieces).options) for pieces in (2, 3))
    for bits in 16, 32:
        solve(Solver(two, bits))  # This compiles.
    baseline, compiled = timed(solved.solve, two)[1], timed(solve, Solver(two, 32, threads=1))[1]
    print(f"2 pieces, one core: {compiled:.3f} s, {baseline / compiled:.0f} times as fast as the NumPy solver")
    print(f"3 pieces, listing the moves: {timed(Solver, three, 16)[1]:.1f} s")
    last = three.occupied[three.layers[3] :]
    positions = sum(np.count_nonzero(last & mask == 0) for mask in last)
    chances = {}
    for bits in 32, 16:
        solver = Solver(three, bits)
        sweeps, seconds = timed(solve, solver)
        chances[bits] = (solver.cells[solver.cells > 0] - 1.0) / tables.scale(bits)
        first = (solver.cells[three.locate(nyout.start(pieces=3))] - 1.0) / tables.scale(bits)
        print(f"3 pieces, {bits} bits: {seconds:.1f} s, {sweeps} sweeps of the last layer, first player {first:.6f}")
        pace = {}
        for solver.threads in 1, cores():
            pace[solver.threads] = min(timed(solver.sweep, (3, 3))[1] for _ in range(3)) / positions * 1e9
        one, every = pace[1], pace[cores()]
        print(f"  a position and sweep: {one:.1f} ns on one core, {every:.1f} on {cores()}, gain {one / every:.2f}")
    errors = chances[16] - chances[32]
    print(
        f"16 bits against 32: at worst {abs(errors).max():.7f}, mean {abs(errors).mean():.7f}, bias {errors.mean():.1e}"
    )


if __name__ == "__main__":
    main()
