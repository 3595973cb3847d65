"""After a game: its review, and a second try at the moves that cost the most.

Both show the finished game as a replay does, so nothing done in them can change it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from folkwidgets import drawing
from folkwidgets.play.match import Match
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import HAND
from folkwidgets.rules.core import Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.elements import button, emblem, say
from folkwidgets.widgets.game import review_chart
from folkwidgets.widgets.game.advice import Slip, Story, distinct, kind_of, story_of
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.game.coach import Coached
from folkwidgets.widgets.game.setup import Draft
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Child, Message, Node, el, pressed
from folkwidgets.words import _, listed
from folkwidgets.words import coach as words

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass
class Retry:
    slip: Slip
    tried: Action | None = None


class Reviewed(Coached[S]):
    def __init__(self, *arguments: Any, coach: bool) -> None:
        self._forget_review()
        super().__init__(*arguments, coach=coach)

    def _tried_on_table(self) -> bool:
        """Whether one tap on the table makes the choice here. The list of choices always does."""
        return True

    def _not_shared(self, draft: Draft) -> list[str]:
        return [*super()._not_shared(draft), *([_("The table will have no coach.")] if self._coach else [])]

    # The review.

    def _forget_review(self) -> None:
        self._reviewing = False
        self._story: Story | None = None
        self._retry: Retry | None = None
        self._finished: Save[S] | None = None
        """The game that was reviewed, while another ending is played."""

    def _begin(self, match: Match[S]) -> None:
        self._forget_review()
        super()._begin(match)

    def _reopened(self, table: Mapping[str, Any]) -> None:
        self._forget_review()
        super()._reopened(table)

    def _end_replay(self) -> None:
        self._reviewing, self._retry = False, None
        self._errands.cancel("review")
        super()._end_replay()

    def _kept(self) -> Kept | None:
        return None if self._finished else super()._kept()

    def _review(self, _message: Message) -> None:
        self._live, self._finished, self._retry = self._finished or self._live or self._save(), None, None
        match = self._live.match
        self._reviewing = True
        self._restage(match.rewound(len(match.record)), {})
        if self._story and self._story.record == match.record:
            return
        people = [seat for seat, kind in enumerate(self._kinds) if kind == PERSON]
        self._story, self._followed = None, self._side_of(people[0] if people else 0, match.state.players)
        self._errands.send("review", match.state, partial(story_of, match.states[:], match.record[:], people))

    def _poll_review(self, _message: Message) -> None:
        self._asked += 1
        if self._live and (errand := self._errands.get("review", self._live.match.state)) and errand.done:
            if not errand.succeeded:
                self._end_replay()
            self._story = errand.result()

    def _follow(self, side: int, _message: Message) -> None:
        self._followed = side

    def _seek(self, story: Story, message: Message) -> None:
        typed = reading.fields(message.get("form", {})).get("step", "")
        if typed not in map(str, range(len(story.chances))):
            raise Unreadable
        move = self._move
        self._replay(int(typed))
        self._move = move  # Nothing here can be played, and a held arrow key must not outrun the answers.

    # A second try.

    def _set_retry(self, slip: Slip, _message: Message) -> None:
        self._retry = None
        self._replay(slip.step)
        self._retry = Retry(slip)

    def _may(self, seat: int) -> bool:
        if self._retry and not self._retry.tried:
            return seat == self._now.actor and self._tried_on_table()
        return super()._may(seat)

    def _play(self, action: str) -> None:
        if self._retry and not self._retry.tried:
            self._retry.tried = self._now.parse(action)
        super()._play(action)

    def _play_from_here(self, _message: Message) -> None:
        self._finished, self._live, self._reviewing, self._retry = self._live, None, False, None
        if self._now.actor is HAND and self._timed:  # A timed toss is chosen as it is made.
            self._match = self._match.rewound(len(self._match.record) - 1)
        self._match.undone, self._match.settled = [], 0
        self._restage(self._match, {})

    # The scene.

    def _review_button(self) -> Node | None:
        if self._now.players == 1:  # Alone, there is no chance to win to follow.
            return None
        label = _("Back to the review") if self._finished else _("Review")
        return button(".plain", label, data_do="review", on=self._review)

    def _menu_extra(self) -> Node | None:
        return button(".quiet", _("Back to the review"), data_do="review", on=self._review) if self._finished else None

    def _draw(self) -> Node:
        if not self._reviewing or not self._live:
            return super()._draw()
        table, side = self._areas()
        news = self._log.news
        self._log.shown()
        if self._retry:
            return self._draw_retry(self._retry, table, side)
        close = button(".plain", _("Close"), data_do="live", data_focus=True, on=lambda _message: self._end_replay())
        return el(
            f".game.{self._name}.reviewing",
            el(".table", table),
            el(
                "section.review",
                el("header", el("h2", _("Review")), close),
                self._draw_story(self._story, news) if self._story else self._draw_progress(self._live.match.state),
            ),
            key="review",
        )

    def _draw_progress(self, last: S) -> Node:
        errand = self._errands.get("review", last)
        return el(
            ".working",
            el("p.thinking", _("Going over every move…"), role="status"),
            el("progress", value=round(100 * errand.progress) if errand else 0, max=100, aria_label=_("Review")),
            self._poller("reviewing", self._poll_review),
            key="working",
        )

    def _draw_story(self, story: Story, news: str) -> Child:
        sides, side, at = self._sides(), self._followed, len(self._match.record)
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
        return [
            el(".follow", tabs, data_crowd=len(sides) > 2, key="follow") if len(sides) > 1 else None,
            review_chart.curve(story, side, at, sides[side], partial(self._seek, story)),
            el("p.moment", el("b", words.chance(story.chances[at][side])), el("span", news), role="status"),
            review_chart.ledger(story, side, tosses=self._name == "osselets"),
            el("h3", _("The costliest moves")) if slips else None,
            el("ol.slips", slips) if slips else None,
            el("p.idle", _("No choice cost much. Well played!")) if not slips and PERSON in self._kinds else None,
        ]

    def _draw_slip(self, n: int, slip: Slip) -> Node:
        played = self._choice_name(slip.advice.state, slip.played)
        cost = words.cost(self._names[slip.advice.state.actor], slip.advice.chance, slip.advice.chance - slip.cost)
        return el(
            "li",
            el("i.pin", str(n)),
            el("span", el("b", played), el("small", cost)),
            button(".main", _("Retry"), data_do=f"retry {n}", on=partial(self._set_retry, slip)),
        )

    def _draw_retry(self, retry: Retry, table: Child, side: Child) -> Node:
        slip, state = retry.slip, retry.slip.advice.state
        played = words.in_the_game(self._choice_name(state, slip.played))
        back = button(".plain", _("Back to the review"), data_do="review", on=self._review)
        if retry.tried:
            headline, panel = _("{name} tried again", name=self._names[state.actor]), self._draw_verdict(retry)
            again = button(".plain", _("Retry"), data_do="retry", on=partial(self._set_retry, slip))
            go_on = button(".main", _("Play on"), data_do="branch", data_focus=True, on=self._play_from_here)
            tools = [back, again, go_on]
        else:
            headline, tools = _("{name}, find a better move", name=self._names[state.actor]), [back]
            choices = (
                button(".plain", self._choice_name(state, each), data_do=f"try {each}", on=self._plays(each))
                for each in distinct(state, state.actions())
            )
            panel = el(".tries", choices, key="tries")
        return el(
            f".game.{self._name}.retrying",
            say(slip.advice.side, headline, played, ""),
            el(".table", table, data_play=True),
            el(".side", side, data_play=True),
            el("section.coach", panel, aria_label=_("Coach"), tabindex="0", data_play=True),
            el(".tools", tools),
            key="retry",
        )

    def _draw_verdict(self, retry: Retry) -> Node:
        advice, tried, played = retry.slip.advice, retry.tried, retry.slip.played
        state, chances, best = advice.state, advice.choices, advice.best
        assert tried
        assert best
        marks = [(best, _("best")), (played, _("in the game")), (tried, _("this try"))]
        notes = {
            each: listed(note for marked, note in marks if kind_of(state, marked) == kind_of(state, each))
            for each in chances
        }
        why = words.hint(self._choice_name(state, best), self._reason(advice, best))
        return el(
            "div",
            el("p.why.judged", words.verdict(chances[tried], chances[played], chances[best]), role="status"),
            el("p.why", _("Best: {hint}", hint=why)),
            self._ranking(advice, {each: note for each, note in notes.items() if note}),
            el("p.aside", words.exactness(advice.exact)),
            key="verdict",
        )

    def _lay_out(self, figure: "Figure") -> None:
        if self._reviewing and self._story and not self._retry:
            marks = [(slip.step + 1, slip.advice.side) for slip in self._story.slips]
            drawing.draw_chances(figure.add_subplot(), self._story.chances, self._sides(), marks)
        else:
            super()._lay_out(figure)
