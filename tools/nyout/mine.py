"""Find the puzzles in simulated games, with the 3-piece table: `python -m tools.nyout.mine [--check]`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from folkwidgets.analysis.chance import pick
from folkwidgets.games.nyout import players
from folkwidgets.games.nyout.danger import hit_chance
from folkwidgets.games.nyout.position_code import code_of
from folkwidgets.games.nyout.puzzles import collection
from folkwidgets.games.nyout.puzzles.collection import GRADES, IDEAS, LEAST_GAP, Puzzle
from folkwidgets.games.nyout.puzzles.reasons import CORNERS, takes_shortcut
from folkwidgets.games.nyout.solving import solved
from folkwidgets.rules import CHANCE, nyout
from folkwidgets.rules.nyout import Move, NyoutState
from folkwidgets.rules.stations import HOME, START

SEED = 0
GAMES = 4000
EACH = 24
"""Puzzles for each idea at each grade."""

_PLAIN = 18
"""Above the first grade, at most this many of those have no wrong capture to tempt the solver."""
_ESCAPE = 0.2
_NARROW = 0.05
_DIGITS = 4


def worths(state: NyoutState) -> dict[Move, float]:
    """The best first."""

    def worth(after: NyoutState) -> float:
        if after.winner is not None:
            return float(after.winner == state.side)
        chance = solved.chance(after)
        return chance if after.side == state.side else 1 - chance

    found = {move: worth(state.apply(move)) for move in state.moves()}
    return dict(sorted(found.items(), key=lambda item: (-round(item[1], _DIGITS), item[0])))


def choices_in_a_game(pieces: int, rng: Random) -> Iterator[NyoutState]:
    """The steady player meets itself or the easy one. Each choice is given with the mover as side 0."""
    seats = [players.steady, pick([players.steady, players.easy], rng)]
    state = nyout.start(pieces=pieces)
    while state.winner is None:
        if state.actor is CHANCE:
            state = state.apply(f"throw {nyout.score([rng.random() < 0.5 for _stick in range(4)])}")
        else:
            yield replace(state, places=state.places[::-1], turn=0) if state.turn else state
            state = state.apply(seats[state.turn](state, rng))


def idea_of(state: NyoutState, best: Move, second: Move) -> str | None:
    if best.side != state.side:
        return "rival"
    if best.captures:
        return "capture"
    if best.to != HOME and best.to in state.places[state.side]:
        return "tie"
    if best.origin != START and best.throw < 4 and second.origin != best.origin:
        after = 0 if best.to == HOME else hit_chance(state.apply(best), best.to, state.side, throws=1)
        if hit_chance(state, best.origin, state.side, throws=1) - after >= _ESCAPE:
            return "safety"
    return "shortcut" if best.to in CORNERS or takes_shortcut(best) else None


def grade_of(state: NyoutState, best: Move, gap: float) -> int:
    """A model of difficulty, which counts four things that hide the best move."""

    def appeal(move: Move) -> tuple[bool, ...]:
        joins = move.to != HOME and move.to in state.places[move.side]
        return move.side == state.side, move.captures > 0, move.to == HOME, joins, move.to in CORNERS

    moves = state.moves()
    not_obvious = any(appeal(move) > appeal(best) for move in moves)
    hidden = not_obvious + (players.steady(state, Random(0)) != best) + (gap < _NARROW) + (len(moves) >= 5)
    return min(max(hidden, 1), 3)


def puzzle_at(state: NyoutState) -> Puzzle | None:
    if len(state.moves()) < 3:
        return None
    exact = worths(state)
    rounded = {str(move): round(worth, _DIGITS) for move, worth in exact.items()}
    (best, top), (second, following), *_rest = exact.items()
    gap = min(top - following, rounded[best] - rounded[second])
    if gap < LEAST_GAP or not 0.15 <= top <= 0.95 or not (idea := idea_of(state, best, second)):
        return None
    return Puzzle(code_of(state), idea, grade_of(state, best, gap), rounded)


def likenesses(puzzle: Puzzle) -> set[object]:
    """Puzzles share one if they have the same two best moves, or the same throw and all but one piece alike."""
    state = puzzle.state
    pieces = [(side, place) for side, places in enumerate(state.places) for place in places if place != HOME]
    without_one = {(*state.throws, *pieces[:n], *pieces[n + 1 :]) for n in range(len(pieces))}
    return {tuple(puzzle.worths)[:2], (*state.throws, *pieces), *without_one}


def tempts(puzzle: Puzzle) -> bool:
    """Whether a capture of the rival is on offer, and wrong."""
    return any(move.captures and move.side == 0 and move != puzzle.best for move in puzzle.state.moves())


def mine(games: int = GAMES, seed: int = SEED) -> list[Puzzle]:
    """At most one from a game. One game in four has two pieces a side, and the rest have three."""
    rng, found = Random(seed), []
    seen: set[object] = set()
    taken: Counter[tuple[str, int]] = Counter()
    plain: Counter[tuple[str, int]] = Counter()
    for game in range(games):
        puzzles = list(filter(None, map(puzzle_at, choices_in_a_game(3 if game % 4 else 2, rng))))
        for puzzle in sorted(puzzles, key=lambda each: (not tempts(each), taken[each.idea, each.grade], rng.random())):
            group = puzzle.idea, puzzle.grade
            if taken[group] == EACH or likenesses(puzzle) & seen:
                continue
            if puzzle.grade > 1 and not tempts(puzzle):
                if plain[group] == _PLAIN:
                    continue
                plain[group] += 1
            taken[group] += 1
            seen |= likenesses(puzzle)
            found.append(puzzle)
            break
        if len(found) == EACH * len(IDEAS) * len(GRADES):
            break
    return sorted(found, key=lambda puzzle: (IDEAS.index(puzzle.idea), puzzle.grade, puzzle.id))


def is_sound(puzzle: Puzzle) -> bool:
    """Two solves can round a last digit differently."""
    exact = worths(puzzle.state)
    top, following, *_rest = exact.values()
    alike = exact.keys() == puzzle.worths.keys() and all(abs(exact[m] - puzzle.worths[m]) < 1e-4 for m in exact)
    return alike and next(iter(exact)) == puzzle.best and top - following >= LEAST_GAP


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare every stored worth with the table")
    checking = parser.parse_args().check
    if not solved.covers(nyout.start(pieces=3)):
        parser.exit(1, "There is no 3-piece table. Run: folkwidgets solve nyout --pieces 3\n")
    puzzles = list(collection.read().values()) if checking else mine()
    if wrong := [puzzle.id for puzzle in puzzles if not is_sound(puzzle)]:
        parser.exit(1, f"These differ from the table: {' '.join(wrong)}\n")
    if not checking:
        collection.FILE.write_text(collection.as_text(puzzles), encoding="utf-8", newline="\n")
    for idea in IDEAS:
        group = [puzzle for puzzle in puzzles if puzzle.idea == idea]
        grades = [sum(puzzle.grade == grade for puzzle in group) for grade in GRADES]
        print(f"{idea}: {grades} by grade, {sum(map(tempts, group))} with a wrong capture on offer")
    print(f"All {len(puzzles)} puzzles agree with the table.")


if __name__ == "__main__":
    main()
