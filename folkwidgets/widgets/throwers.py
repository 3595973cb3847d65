"""Dice, bones and sticks to throw, each with a running chart, and a table that holds all three."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

import traitlets

from folkwidgets import drawing
from folkwidgets.play import cup as cups
from folkwidgets.play.cup import Cup
from folkwidgets.rules import nyout
from folkwidgets.rules import options as check
from folkwidgets.widgets import chart as charts
from folkwidgets.widgets import elements
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.elements import button
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.widgets.widget import Checked, Widget
from folkwidgets.words import _
from folkwidgets.words import throws as words

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SPRITES = {"dice": elements.DICE, "bones": elements.BONES, "sticks": elements.STICKS[:2]}


class Thrower(Widget):
    value = Checked(help="The faces that show. Setting it shows other faces, and counts as no throw.")
    chosen = Checked((), help="The positions, from 0, of those chosen to be thrown again.")

    def __init__(self, held: Sequence[Cup], chart: bool | str, **traits: Any) -> None:
        self._cups = list(held)
        self._cup = held[0]
        self._falls = [0] * cups.MOST_THROWN
        self._measure = self._checked_measure(chart)
        self._ready = False
        self.value = self._cup.faces
        sprites = [name for cup in held for name in _SPRITES[cup.kind]]
        super().__init__(Canvas(self._draw), sprites + (charts.SPRITES if chart else []), **traits)
        self._ready = True
        self._on_set(None)

    def _checked_measure(self, chart: bool | str) -> str | None:
        if isinstance(chart, bool):
            return next(iter(self._cup.tallies)) if chart else None
        return check.one_of("chart", chart, self._cup.tallies)

    def throw(self, times: int = 1) -> tuple[Any, ...]:
        """Throw them all, `times` times, and give the last throw. If some are chosen, throw only those, once."""
        with self._canvas.changing():
            again = self.chosen if times == 1 else ()
            if again:
                self._cup.throw_again(again)
            else:
                self._cup.throw(times)
            for n in again or range(len(self._cup.faces)):
                self._falls[n] += 1
            self._canvas.moved_on()
            self._publish(thrown=True)
            return self._cup.faces

    def clear(self) -> None:
        """Empty the chart."""
        with self._canvas.changing():
            self._cup.clear()

    @property
    def counts(self) -> dict[Any, int]:
        """How often each outcome on the chart has come up."""
        tally = self._cup.tallies[self._measure or next(iter(self._cup.tallies))]
        return {outcome: tally.counts[outcome] for outcome in tally.chances}

    def _publish(self, thrown: bool = False) -> None:
        faces, same = self._cup.faces, self.value == self._cup.faces
        self.chosen = ()
        self.value = faces
        if thrown and same:
            # Someone who counts throws by observing `value` must not lose the repeats.
            self.notify_change(traitlets.Bunch(name="value", old=faces, new=faces, owner=self, type="change"))

    @traitlets.validate("value")
    def _check_value(self, proposal: Any) -> tuple[Any, ...]:
        faces, count, known = proposal.value, len(self._cup.faces), list(self._cup.one)
        if not check.is_list(faces) or len(faces) != count or any(face not in known for face in faces):
            check.refuse("value", f"a list of {count} faces from {known}", faces)
        return tuple(known[known.index(face)] for face in faces)

    @traitlets.validate("chosen")
    def _check_chosen(self, proposal: Any) -> tuple[int, ...]:
        if not check.is_list(proposal.value):
            check.refuse("chosen", "a list of positions", proposal.value)
        return tuple(sorted({check.whole("each of chosen", n, 0, len(self._cup.faces) - 1) for n in proposal.value}))

    @traitlets.observe("value", "chosen")
    def _on_set(self, _change: object) -> None:
        if self._ready:
            with self._canvas.changing():
                self._cup.faces = self.value

    def __repr__(self) -> str:
        said = words.fell(self._cup.kind, self._cup.faces)
        return f"{said} {charts.counted(self._cup.throws)}." if self._measure else said

    def _draw(self) -> Node:
        cup, measure = self._cup, self._measure
        label = _("Throw the chosen again") if self.chosen else _("Throw")
        throw = button(".main", label, data_action="throw", data_focus=True, on=lambda _message: self.throw())
        felt = el(
            ".felt",
            el(".thrown", self._things(), data_kind=cup.kind, css={"count": len(cup.faces)}, key=cup.kind),
            el("p.fell", words.fell(cup.kind, cup.faces), role="status", data_tells=True),
            el(".row", throw, self._bulk() if measure else None),
        )
        tally = (
            el(".tally", self._measures(), charts.chart(measure, cup.tallies[measure], cup.throws)) if measure else None
        )
        return el(".thrower", self._tabs(), felt, tally, data_chart=bool(measure), data_table=len(self._cups) > 1)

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
        self._measure = measure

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
        faces, self._cup, self._measure = cup.faces, cup, next(iter(cup.tallies))
        with self.hold_trait_notifications():
            self.value, self.chosen = faces, ()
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
    """`count` dice. `chart` may be True, "faces", "sum", or with three dice "combination"."""

    def __init__(self, count: int = 3, *, seed: int | None = None, chart: bool | str = False, **traits: Any) -> None:
        super().__init__([cups.dice(count, seed)], chart, **traits)


class Bones(Thrower):
    """`count` knucklebones. `odds` gives a chance for each face; the default is the usual figures for sheep bones."""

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
    """Nyout's four sticks. In `value`, True is a stick with its flat side up, which has the chance `flat`."""

    def __init__(
        self, *, flat: Fraction | float | str = "1/2", seed: int | None = None, chart: bool = False, **traits: Any
    ) -> None:
        super().__init__([cups.sticks(flat, seed)], chart, **traits)

    @property
    def score(self) -> int:
        """1 to 4 flat sides score as many, and none scores 5."""
        return nyout.score(self.value)


class ThrowingTable(Thrower):
    """Three dice, five bones and four sticks on one table, each with its chart."""

    def __init__(self, *, seed: int | None = None, **traits: Any) -> None:
        super().__init__([cups.dice(3, seed), cups.bones(5, None, seed), cups.sticks("1/2", seed)], True, **traits)
