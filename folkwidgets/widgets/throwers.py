"""Dice, bones and sticks to throw, each with a running chart, and a table that holds all three."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.play import cup as cups
from folkwidgets.play.cup import Cup
from folkwidgets.rules import nyout
from folkwidgets.rules import options as check
from folkwidgets.widgets import chart as charts
from folkwidgets.widgets import elements
from folkwidgets.widgets.arguments import checked_traits
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.hosts import host
from folkwidgets.widgets.live_traits import Live, Notifier
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.widgets.widget import Widget
from folkwidgets.words import _
from folkwidgets.words import throws as words

if TYPE_CHECKING:
    from ipywidgets import ValueWidget as Input
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
else:
    Input = host().Input

_SPRITES = {"dice": elements.DICE, "bones": elements.BONES, "sticks": elements.STICKS[:2]}
# `count` comes before `value`, so that a thrower linked by both has room for the faces.
_NOTIFIED = ("count", "odds", "flat", "chosen", "value", "score", "counts", "description", "felt", "caption", "button")


def _switch(name: str, help: str) -> Live:
    return Live(lambda thrower: thrower._shows[name], lambda thrower, on: thrower._show(name, on), help=help)


class Thrower(Widget, Input):  # type: ignore[misc]  # ipywidgets has no types
    def __init__(self, held: Sequence[Cup], chart: bool | str, /, **traits: Any) -> None:
        self._cups = list(held)
        self._cup = held[0]
        self._falls = [0] * cups.MOST_THROWN
        self._wanted_measure = self._checked_measure(chart)
        self._chosen: tuple[int, ...] = ()
        self._shows = {"felt": True, "caption": True, "button": True}
        self._description = ""
        self._notifier = Notifier(self, _NOTIFIED)
        sprites = [name for cup in held for name in _SPRITES[cup.kind]]
        super().__init__(
            Canvas(self._draw), sprites + (charts.SPRITES if chart else []), **checked_traits(self, traits)
        )

    def _checked_measure(self, chart: bool | str) -> str | None:
        if isinstance(chart, bool):
            return next(iter(self._cup.tallies)) if chart else None
        return check.one_of("chart", chart, self._cup.tallies)

    @property
    def _measure(self) -> str | None:
        """What is charted. A slider may pass through a `count` that lacks the wanted chart, and come back."""
        wanted = self._wanted_measure
        return wanted if wanted is None or wanted in self._cup.tallies else next(iter(self._cup.tallies))

    def throw(self, times: int = 1) -> tuple[Any, ...]:
        """Throw them all, `times` times, and give the last throw. If some are chosen, throw only those, once.

        >>> Dice(3, seed=1).throw()
        (5, 5, 6)
        """
        with self._canvas.changing():
            again = self._chosen if times == 1 else ()
            if again:
                self._cup.throw_again(again)
            else:
                self._cup.throw(times)
            self._chosen = ()
            for n in again or range(len(self._cup.faces)):
                self._falls[n] += 1
            self._canvas.moved_on()
            # Someone who counts throws by observing them must not lose the repeats.
            self._notifier.notify(even_if_same=("value", "score"))
            return self._cup.faces

    def clear(self) -> None:
        """Empty the chart, `counts` and `history`.

        >>> dice = Dice(2, seed=1)
        >>> last = dice.throw(10)
        >>> dice.clear()
        >>> dice.history
        []
        """
        with self._changing():
            self._cup.clear()

    @property
    def history(self) -> list[dict[str, Any]]:
        """A dict for each counted throw, oldest first, as `pandas.DataFrame` takes them. It keeps the last 100,000.

        >>> dice = Dice(2, seed=1)
        >>> dice.throw()
        (5, 5)
        >>> dice.history
        [{'throw': 1, 'face_0': 5, 'face_1': 5, 'sum': 10}]
        """
        with self._canvas.lock:
            return self._cup.history()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._canvas.changing():
            yield
            self._notifier.notify()

    def _counts(self) -> dict[Any, int]:
        tally = self._cup.tallies[self._measure or next(iter(self._cup.tallies))]
        return {outcome: tally.counts[outcome] for outcome in tally.chances}

    def _set_value(self, faces: Any) -> None:
        with self._changing():
            count, known = len(self._cup.faces), list(self._cup.one)
            if not check.is_list(faces) or len(faces) != count or any(face not in known for face in faces):
                check.refuse("value", f"a list of {count} faces from {known}", faces)
            self._cup.faces = tuple(known[known.index(face)] for face in faces)

    def _set_chosen(self, chosen: Any) -> None:
        with self._changing():
            if not check.is_list(chosen):
                check.refuse("chosen", "a list of positions", chosen)
            last = len(self._cup.faces) - 1
            self._chosen = tuple(sorted({check.whole("each of chosen", n, 0, last) for n in chosen}))

    def _set_description(self, text: object) -> None:
        if not isinstance(text, str):
            check.refuse("description", "text", text)
        with self._changing():
            self._description = text

    def _show(self, part: str, on: object) -> None:
        with self._changing():
            self._shows[part] = check.flag(part, on)

    def _set_up(self, cup: Cup) -> None:
        """Other chances start another count."""
        with self._changing():
            if (cup.one, len(cup.faces)) != (self._cup.one, len(self._cup.faces)):
                cup.take_over_from(self._cup)
                self._cup, self._cups, self._chosen = cup, [cup], ()
                self._canvas.moved_on()

    value = Live(lambda self: self._cup.faces, _set_value, help="The faces that show. Setting it counts as no throw.")
    chosen = Live(lambda self: self._chosen, _set_chosen, help="The positions, from 0, of those to throw again.")
    counts = Live(_counts, help="How often each outcome on the chart has come up.")
    description = Live(lambda self: self._description, _set_description, help="A heading, such as `interact` gives.")
    felt = _switch("felt", "Whether they lie on green felt, or straight on the page.")
    caption = _switch("caption", "Whether a sentence says what fell.")
    button = _switch("button", "Whether there are buttons to throw with.")

    def __repr__(self) -> str:
        said = words.fell(self._cup.kind, self._cup.faces)
        return f"{said} {charts.counted(self._cup.throws)}." if self._measure else said

    def _draw(self) -> Node:
        cup, measure = self._cup, self._measure
        label = _("Throw the chosen again") if self.chosen else _("Throw")
        throw = button(".main", label, data_action="throw", data_focus=True, on=lambda _message: self.throw())
        said = words.fell(cup.kind, cup.faces)
        felt = el(
            ".felt",
            el("p.described", self._description, key="described") if self._description else None,
            el(".thrown", self._things(), data_kind=cup.kind, css={"count": len(cup.faces)}, key=cup.kind),
            # Without a caption, a screen reader still says what fell.
            el("p.fell" if self.caption else "p.spoken", said, role="status", data_tells=True),
            el(".row", throw, self._bulk() if measure else None) if self.button else None,
            elements.sound_switch() if self.button and self.felt else None,
        )
        tally = (
            el(".tally", self._measures(), charts.chart(measure, cup.tallies[measure], cup.throws)) if measure else None
        )
        looks: dict[str, Any] = {"data_chart": bool(measure), "data_table": len(self._cups) > 1}
        return el(".thrower", self._tabs(), felt, tally, data_bare=not self.felt, **looks)

    def _things(self) -> list[Node]:
        cup = self._cup
        if cup.kind == "sticks":
            return [elements.sticks(cup.faces, self._falls[0])]
        lying = elements.die if cup.kind == "dice" else elements.bone
        return [
            button(
                ".thing",
                lying(face, n, self._falls[n]),
                el("span.label", face) if cup.kind == "bones" else None,
                aria_label=(_("Die {n}: {face}") if cup.kind == "dice" else _("Bone {n}: {face}")).format(
                    n=n + 1, face=face
                ),
                aria_pressed=pressed(n in self.chosen),
                data_select=str(n),
                on=partial(self._choose, n),
            )
            for n, face in enumerate(cup.faces)
        ]

    def _choose(self, n: int, _message: Message) -> None:
        self.chosen = sorted({*self.chosen} ^ {n})

    def _bulk(self) -> list[Node]:
        return [
            button(
                ".plain",
                f"×{times}",
                aria_label=_("Throw {times} times", times=times),
                data_do=f"throw {times}",
                on=partial(lambda times, _message: self.throw(times), times),
            )
            for times in (10, 100, 1000)
        ]

    def _measures(self) -> Node:
        names = self._cup.tallies if len(self._cup.tallies) > 1 else {}
        tabs = (
            button(
                ".tab",
                words.measure_name(name),
                aria_pressed=pressed(name == self._measure),
                data_do=f"chart {name}",
                on=partial(self._chart, name),
            )
            for name in names
        )
        clear = button(".quiet", _("Clear"), data_do="clear", on=lambda _message: self.clear(), key="clear")
        return el(".row.measures", tabs, clear)

    def _chart(self, measure: str, _message: Message) -> None:
        with self._changing():
            self._wanted_measure = measure

    def _tabs(self) -> Node | None:
        tabs = [
            button(
                ".tab",
                words.kind_name(cup.kind),
                aria_pressed=pressed(cup is self._cup),
                data_do=f"take {cup.kind}",
                on=partial(self._take, cup),
            )
            for cup in self._cups
        ]
        return el(".row.kinds", tabs) if len(tabs) > 1 else None

    def _take(self, cup: Cup, _message: Message) -> None:
        with self._changing():
            self._cup, self._wanted_measure, self._chosen = cup, next(iter(cup.tallies)), ()
            self._canvas.moved_on()

    def _plot(self, ax: "Axes") -> None:
        if self._cup.kind == "sticks":
            drawing.draw_sticks(ax, self._cup.faces)
        else:
            (drawing.draw_dice if self._cup.kind == "dice" else drawing.draw_bones)(ax, self._cup.faces, self.chosen)

    def _lay_out(self, figure: "Figure") -> None:
        if not self._measure:
            return super()._lay_out(figure)
        above, below = figure.subplots(2, height_ratios=(1, 2))
        self._plot(above)
        chances = self._cup.tallies[self._measure].chances
        labels = [words.outcome_name(self._measure, outcome) for outcome in chances]
        drawing.draw_tally(below, labels, list(self.counts.values()), list(chances.values()))
        below.set_xlabel(charts.counted(self._cup.throws))
        return None


class Dice(Thrower):
    """`count` dice. `chart` may be True, "faces", "sum", or with three dice "combination".

    `felt=False`, `caption=False` and `button=False` leave those out, here as for bones and sticks.

    >>> dice = Dice(2, seed=1, chart="sum")
    >>> dice.count = 3
    >>> dice.throw()
    (5, 5, 6)
    >>> dice.counts[16]
    1
    """

    count = Live(
        lambda self: len(self._cup.faces),
        lambda self, count: self._set_up(cups.dice(count, 0)),
        help="How many dice. Changing it empties the counts.",
    )

    def __init__(self, count: int = 3, *, seed: int | None = None, chart: bool | str = False, **traits: Any) -> None:
        super().__init__([cups.dice(count, seed)], chart, **traits)


class Bones(Thrower):
    """`count` knucklebones. `odds` gives a chance for each face; the default is the usual figures for sheep bones.

    >>> bones = Bones(2, seed=1)
    >>> bones.odds = {"dos": 0.3, "creux": 0.3, "i": 0.2, "s": 0.2}
    >>> last = bones.throw(50)
    >>> sum(bones.counts.values())
    100
    """

    count = Live(
        lambda self: len(self._cup.faces),
        lambda self, count: self._set_up(cups.bones(count, self.odds, 0)),
        help="How many bones. Changing it empties the counts.",
    )
    odds = Live(
        lambda self: MappingProxyType(self._cup.one),
        lambda self, odds: self._set_up(cups.bones(self.count, odds, 0)),
        help="Each face's chance, as a Fraction. Changing it empties the counts.",
    )

    def __init__(
        self,
        count: int = 5,
        *,
        odds: Mapping[str, Fraction | float | str] | None = None,
        seed: int | None = None,
        chart: bool = False,
        **traits: Any,
    ) -> None:
        super().__init__([cups.bones(count, odds, seed)], chart, **traits)


class Sticks(Thrower):
    """Nyout's four sticks. In `value`, True is a stick with its flat side up, which has the chance `flat`.

    >>> sticks = Sticks(flat=0.6)
    >>> sticks.observe(lambda change: print(change.new), "score")
    >>> sticks.value = [False, False, False, False]
    5
    """

    flat = Live(
        lambda self: self._cup.one[True],
        lambda self, flat: self._set_up(cups.sticks(flat, 0)),
        help="A stick's chance to lie flat side up, as a Fraction. Changing it empties the counts.",
    )
    score = Live(lambda self: nyout.score(self.value), help="1 to 4 flat sides score as many, and none scores 5.")

    def __init__(
        self, *, flat: Fraction | float | str = "1/2", seed: int | None = None, chart: bool = False, **traits: Any
    ) -> None:
        super().__init__([cups.sticks(flat, seed)], chart, **traits)


class ThrowingTable(Thrower):
    """Three dice, five bones and four sticks on one table, each with its chart.

    >>> ThrowingTable(seed=1).throw()
    (5, 5, 6)
    """

    def __init__(self, *, seed: int | None = None, **traits: Any) -> None:
        super().__init__([cups.dice(3, seed), cups.bones(5, None, seed), cups.sticks("1/2", seed)], True, **traits)
