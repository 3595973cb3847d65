"""After a game: its review, and a second try at the moves that cost the most.

Both show the finished game as a replay does, so nothing done in them can change it.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.play.match import S
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import HAND
from folkwidgets.rules.core import Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.elements import button, emblem, say, sound_switch
from folkwidgets.widgets.game import review_chart
from folkwidgets.widgets.game.advice import Slip, Story, story_of
from folkwidgets.widgets.game.coach import Coach, hint, poller, ranking
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.game.record import LocalRecord
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _, listed
from folkwidgets.words import coach as words

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _SecondTry(LocalRecord):
    """Lets one choice be made on the table of a replay."""

    def __init__(self, controller: Controller[Any], step: int) -> None:
        super().__init__(controller)
        self._step = step

    def may(self, seat: int) -> bool:
        return len(self._controller.match.record) == self._step and seat == self._controller.state.actor


class Review(Listener[S]):
    def __init__(self, view: View[S], coach: Coach[S]) -> None:
        self._view, self._controller, self._coaching = view, view.controller, coach.coaching
        self._usual_record = view.controller.record
        self._showing = False
        self._finished: Save[S] | None = None
        """The game that was reviewed, while another ending is played."""
        self.story: Story | None = None
        self.retrying: Slip | None = None
        self._followed = self._polls = 0
        view.controller.listeners.append(self)

    @property
    def branched(self) -> bool:
        """Whether another ending is being played, which must not take the game's place in the browser."""
        return self._finished is not None

    def replaced(self, table: Mapping[str, Any]) -> None:
        self._finished = self.story = None
        self.replay_ended()

    def replay_ended(self) -> None:
        self._showing = False
        self._end_retry()
        self._controller.jobs.cancel("review")

    def _open(self, _message: Message) -> None:
        controller = self._controller
        controller.live, self._finished = self._finished or controller.live or controller.save(), None
        match, self._showing = controller.live.match, True
        self._end_retry()
        controller.restage(match.rewound(len(match.record)), {})
        if self.story and self.story.record == match.record:
            return
        people = [seat for seat, kind in enumerate(controller.kinds) if kind == PERSON]
        self.story, self._followed = None, self._view.side_of(people[0] if people else 0, match.state.players)
        request = match.states[:], match.record[:], people, self._coaching.advise
        controller.jobs.start("review", match.state, story_of, *request)

    def _poll(self, last: S, _message: Message) -> None:
        self._polls += 1
        if (job := self._controller.jobs.get("review", last)) and job.done:
            if not job.succeeded:
                self._controller.end_replay()
            self.story = job.result()

    def _close(self, _message: Message) -> None:
        self._controller.end_replay()

    def _follow(self, side: int, _message: Message) -> None:
        self._followed = side

    def _seek(self, story: Story, message: Message) -> None:
        typed = reading.fields(message.get("form", {})).get("step", "")
        if typed not in map(str, range(len(story.chances))):
            raise Unreadable
        canvas = self._controller.canvas
        move = canvas.move
        self._controller.replay(int(typed))
        canvas.move = move  # Nothing here can be played, and a held arrow key must not outrun the answers.

    # A second try.

    def _retry(self, slip: Slip, _message: Message) -> None:
        self._end_retry()
        self._controller.replay(slip.step)
        self.retrying = slip
        if self._coaching.tried_on_table(self._controller.state):
            self._controller.record = _SecondTry(self._controller, slip.step)

    def _end_retry(self) -> None:
        self.retrying, self._controller.record = None, self._usual_record

    def _play_on(self, _message: Message) -> None:
        controller, match = self._controller, self._controller.match
        self._finished, controller.live = controller.live, None
        self.replay_ended()
        if match.state.actor is HAND and controller.timed:  # A timed toss is chosen as it is made.
            match = match.rewound(len(match.record) - 1)
        match.undone, match.settled = [], 0
        controller.restage(match, {})

    # The scene.

    def button(self) -> Node | None:
        if self._controller.state.players == 1:  # Alone, there is no chance to win to follow.
            return None
        return self._back(".plain") if self.branched else button(".plain", _("Review"), data_do="review", on=self._open)

    def menu_item(self) -> Node | None:
        return self._back(".quiet") if self.branched else None

    def _back(self, style: str) -> Node:
        return button(style, _("Back to the review"), data_do="review", on=self._open)

    def draw(self) -> Node | None:
        """The whole screen, while the review is open."""
        live, log = self._controller.live, self._controller.log
        if not self._showing or not live:
            return None
        (table, side), news = self._view.areas(), log.news
        log.shown()
        if self.retrying:
            return self._draw_retry(self.retrying, table, side)
        close = button(".plain", _("Close"), data_do="live", data_focus=True, on=self._close)
        return el(
            f".game.{self._controller.game.name}.reviewing",
            el(".table", table),
            el(
                "section.review",
                el("header", el("h2", _("Review")), close),
                self._draw_story(self.story, news) if self.story else self._draw_progress(live.match.state),
            ),
            key="review",
        )

    def _draw_progress(self, last: S) -> Node:
        job = self._controller.jobs.get("review", last)
        return el(
            ".working",
            el("p.thinking", _("Going over every move…"), role="status"),
            el("progress", value=round(100 * job.progress) if job else 0, max=100, aria_label=_("Review")),
            poller("reviewing", f"{self._controller.canvas.move} {self._polls}", partial(self._poll, last)),
            key="working",
        )

    def _draw_story(self, story: Story, news: str) -> Child:
        sides, side, at = self._view.sides(), self._followed, len(self._controller.match.record)
        tabs = (
            button(
                ".tab",
                emblem(each),
                el("span.name", name),
                data_do=f"follow {each}",
                aria_pressed=pressed(each == side),
                on=partial(self._follow, each),
            )
            for each, name in enumerate(sides)
        )
        slips = [self._draw_slip(n, slip) for n, slip in enumerate(story.slips, start=1)]
        if (nearly := story.let_go.get(at)) is not None:  # Or the spike in the chart would look like a fault.
            news = f"{words.let_go(sides[nearly])} {news}"
        flawless = not slips and PERSON in self._controller.kinds
        return [
            el(".follow", tabs, data_crowd=len(sides) > 2, key="follow") if len(sides) > 1 else None,
            review_chart.curve(story, side, at, sides[side], partial(self._seek, story)),
            el("p.moment", el("b", words.chance(story.chances[at][side])), el("span", news), role="status"),
            review_chart.ledger(story, side, self._coaching.hand),
            el("h3", _("The costliest moves")) if slips else None,
            el("ol.slips", slips) if slips else None,
            el("p.idle", _("No choice cost much. Well played!")) if flawless else None,
        ]

    def _draw_slip(self, n: int, slip: Slip) -> Node:
        state, chance = slip.advice.state, slip.advice.chance
        cost = words.cost(self._controller.names[state.actor], chance, chance - slip.cost)
        return el(
            "li",
            el("i.pin", str(n)),
            el("span", el("b", self._coaching.choice_name(state, slip.played)), el("small", cost)),
            button(".main", _("Retry"), data_do=f"retry {n}", on=partial(self._retry, slip)),
        )

    def _draw_retry(self, slip: Slip, table: Child, side: Child) -> Node:
        controller, coaching, state = self._controller, self._coaching, slip.advice.state
        name, tools = controller.names[state.actor], [self._back(".plain")]
        if tried := controller.match.record[slip.step :]:
            headline, panel = _("{name} tried again", name=name), self._draw_verdict(slip, tried[0])
            tools += [
                button(".plain", _("Retry"), data_do="retry", on=partial(self._retry, slip)),
                button(".main", _("Play on"), data_do="branch", data_focus=True, on=self._play_on),
            ]
        else:
            choices = (
                button(".plain", coaching.choice_name(state, each), data_do=f"try {each}", on=controller.plays(each))
                for each in coaching.distinct(state, state.actions())
            )
            headline, panel = _("{name}, find a better move", name=name), el(".tries", choices, key="tries")
        return el(
            f".game.{controller.game.name}.retrying",
            say(slip.advice.side, headline, words.in_the_game(coaching.choice_name(state, slip.played)), ""),
            sound_switch(),
            el(".table", table, data_play=True),
            el(".side", side, data_play=True),
            el("section.coach", panel, aria_label=_("Coach"), tabindex="0", data_play=True),
            el(".tools", tools),
            key="retry",
        )

    def _draw_verdict(self, slip: Slip, tried: Action) -> Node:
        coaching, advice = self._coaching, slip.advice
        chances, best, kind = advice.choices, advice.best, partial(coaching.kind_of, advice.state)
        assert best
        marks = [(best, _("best")), (slip.played, _("in the game")), (tried, _("this try"))]
        notes = {each: listed(note for marked, note in marks if kind(marked) == kind(each)) for each in chances}
        return el(
            "div",
            el("p.why.judged", words.verdict(chances[tried], chances[slip.played], chances[best]), role="status"),
            el("p.why", _("Best: {hint}", hint=hint(coaching, advice))),
            ranking(coaching, advice, notes),
            el("p.aside", words.exactness(advice.exact)),
            key="verdict",
        )

    def lay_out(self, figure: "Figure") -> bool:
        """Draw the chart, if that is what the screen shows."""
        if not self._showing or not self.story or self.retrying:
            return False
        marks = [(slip.step + 1, slip.advice.side) for slip in self.story.slips]
        drawing.draw_chances(figure.add_subplot(), self.story.chances, self._view.sides(), marks)
        return True
