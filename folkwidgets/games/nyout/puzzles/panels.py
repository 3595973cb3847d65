"""What stands beside a puzzle's board: each move's worth, and the choice of puzzles."""

from collections.abc import Callable
from functools import partial

from folkwidgets.games.nyout.coaching import choice_name
from folkwidgets.games.nyout.layout import STATIONS
from folkwidgets.games.nyout.puzzles import collection
from folkwidgets.games.nyout.puzzles.collection import GRADES, IDEAS, Puzzle
from folkwidgets.games.nyout.puzzles.reasons import reasons
from folkwidgets.games.nyout.puzzles.results import Results
from folkwidgets.rules.nyout import Move
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.words import _, coach, pgettext


def idea_name(idea: str | None) -> str:
    return {
        None: pgettext("puzzles of any idea", "All"),
        "capture": pgettext("a puzzle's idea", "Capture"),
        "tie": pgettext("a puzzle's idea: joining two pieces", "Tie"),
        "safety": pgettext("a puzzle's idea", "Safety"),
        "shortcut": pgettext("a puzzle's idea", "Shortcut"),
        "rival": pgettext("a puzzle's idea", "Moving the rival"),
    }[idea]


def grade_name(grade: int | None) -> str:
    return {
        None: pgettext("puzzles of any grade", "Any"),
        1: pgettext("a puzzle's grade", "Easy"),
        2: pgettext("a puzzle's grade", "Medium"),
        3: pgettext("a puzzle's grade", "Hard"),
    }[grade]


def trail(move: Move) -> Node:
    """It lies over the board, and marks where a move came from and where it ended."""
    places = [place for place in (move.origin, *move.path) if place in STATIONS]
    marks = (
        el(
            "i",
            css=dict(zip("xy", STATIONS[place], strict=True)),
            data_from=place == move.origin,
            data_to=place == move.to,
            key=place,
        )
        for place in places
    )
    return el(".trail", marks, aria_hidden="true", data_reveal=move)


def worths(puzzle: Puzzle, tried: str, shown: str, show: Callable[[str, Message], None]) -> Node:
    state = puzzle.state
    moves: dict[str, Move] = {move: move for move in state.moves()}

    def row(name: str, worth: float) -> Node:
        return button(
            ".move",
            el(
                "span.move-name",
                choice_name(state, moves[name]),
                el("em", _("best move"), data_best=True) if name == puzzle.best else None,
                el("em", _("your move")) if name == tried else None,
            ),
            el("b", coach.chance(worth, 1)),
            el("i", css={"share": worth}),
            el("small", " ".join(reasons(state, moves[name]))),
            aria_pressed=pressed(name == shown),
            data_best=name == puzzle.best,
            data_do=f"show {name}",
            on=partial(show, name),
        )

    return el(
        "section.worths",
        el("p", _("Your chance to win after each move, if both sides then play perfectly. Tap a move to see it.")),
        el("ol", (el("li", row(name, worth)) for name, worth in puzzle.worths.items())),
    )


def chooser(
    results: Results, idea: str | None, grade: int | None, choose: Callable[[str | None, int | None, Message], None]
) -> Node:
    puzzles = collection.read().values()

    def idea_tab(each: str | None) -> Node:
        group = collection.group(each, grade)
        return button(
            ".tab",
            idea_name(each),
            el("small", f"{sum(map(results.solved, group))}/{len(group)}"),
            aria_pressed=pressed(each == idea),
            data_do=f"idea {each or 'all'}",
            on=partial(choose, each, grade),
        )

    def grade_tab(each: int | None) -> Node:
        on = partial(choose, idea, each)
        return button(
            ".tab", grade_name(each), aria_pressed=pressed(each == grade), data_do=f"grade {each or 0}", on=on
        )

    tally = _(
        "Solved: {solved} of {all}. At the first try: {first}.",
        solved=sum(map(results.solved, puzzles)),
        all=len(puzzles),
        first=sum(map(results.at_first_try, puzzles)),
    )
    return el(
        "section.more-puzzles",
        el("h3", _("More puzzles")),
        el(".ideas", map(idea_tab, (None, *IDEAS)), role="group", aria_label=pgettext("of a puzzle", "Idea")),
        el(".grades", map(grade_tab, (None, *GRADES)), role="group", aria_label=_("Difficulty")),
        el("p.solved", tally),
        el("p.aside", _("The positions come from simulated games between computer players.")),
    )
