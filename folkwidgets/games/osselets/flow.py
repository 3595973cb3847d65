"""How a toss of osselets is made: timed in the browser, left to the skill model, or told by a referee."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from folkwidgets.analysis.players import player
from folkwidgets.games.osselets import toss, words
from folkwidgets.games.osselets.skill import skill
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules.core import Action, action
from folkwidgets.rules.osselets import GATHER, OsseletsState
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.advice import Advice
from folkwidgets.widgets.game.review import Reviewed
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _, coach


class OsseletsFlow(Reviewed[OsseletsState]):
    _name = "osselets"
    _start = staticmethod(osselets.start)

    def _begun(self) -> None:
        super()._begun()
        self._playing_on = False
        self._ready_the_hand()

    def _played(self, before: OsseletsState, action: Action) -> None:
        super()._played(before, action)
        self._ready_the_hand()

    def _ready_the_hand(self) -> None:
        self._slip: toss.Slip | None = None
        self._practised = self._in_air = False
        self._refusal = ""
        self._entered: list[str] = []
        self._picked: set[int | str] = set()
        if self._referee and self._tossing:
            # The likeliest toss is ready, so that most take the referee one tap.
            self._picked = set(self._likeliest().numbers or [GATHER])

    def _likeliest(self) -> Action:
        return Action(player("steady", 0).choose(self._now))

    def _told(self, before: OsseletsState, action: Action) -> list[str]:
        return words.told(before, action, self._now, self._names)

    @property
    def _tossing(self) -> bool:
        state = self._now
        return state.actor == state.turn and state.mother is not None and self._may(state.turn)

    def _hurried(self) -> bool:
        return self._in_air

    def _chooses(self, state: OsseletsState) -> bool:
        return state.actor is not HAND and super()._chooses(state)

    # Timed.

    def _hear_toss(self, message: Message) -> None:
        if message.get("up") is True:
            self._in_air = True
            return
        things: dict[str, int | str] = {str(bone): bone for bone in self._now.lying} | {GATHER: GATHER}
        named = reading.items(message.get("touched"), len(things))
        if not all(isinstance(name, str) and name in things for name in named):
            raise Unreadable
        caught = None if message.get("caught") is None else reading.milliseconds(message["caught"])
        self._judge([things[name] for name in dict.fromkeys(named)], caught)

    def _judge(self, touched: list[int | str], caught: int | None) -> None:
        actions, slip = toss.judge(self._now, touched, caught, self._slowness)
        for played in actions:
            self._play(played)
        if actions:
            self._settle()
        self._slip, self._practised, self._in_air = slip, not actions, False
        self._moved_on()

    # With no clock.

    def _pick(self, thing: int | str, _message: Message) -> None:
        alone = thing == GATHER or GATHER in self._picked
        self._picked = {thing} - self._picked if alone else self._picked ^ {thing}
        self._refusal = ""

    def _tasks(self) -> list[Action]:
        return [] if self._now.task else toss.tasks_for(self._now, self._picked)

    def _toss_picked(self, _message: Message, which: int = 0) -> None:
        if tasks := self._tasks():
            self._play(tasks[which])
        else:
            self._refusal = _("One toss cannot do that. {advice}", advice=words.next_choice(self._now))

    def _went(self, how: Action, which: int, message: Message) -> None:
        if self._now.actor is not HAND:
            self._toss_picked(message, which)
        if self._now.actor is HAND:
            self._play(how)

    def _enter(self, face: str, _message: Message) -> None:
        """One real bone."""
        self._entered.append(face)
        if len(self._entered) == 5:
            self._play(action("cast", *self._entered))

    def _erase(self, _message: Message) -> None:
        self._entered = self._entered[:-1]

    # The computer, and the skill model.

    def _computer_is_next(self) -> bool:
        if self._now.actor is HAND and self._kinds[self._now.turn] == PERSON:
            return not self._timed and not self._referee
        return not self._paused and super()._computer_is_next()

    def _computer_acts(self) -> None:
        state = self._now
        if state.actor is HAND:
            self._play(skill(self._level(state.turn)).toss(state, self._match.rng("hand", len(self._match.record))))
        else:
            super()._computer_acts()

    # The coach.

    def _choice_name(self, state: OsseletsState, action: Action) -> str:
        return coach.osselets_choice(state, action)

    def _reason(self, advice: Advice, action: Action) -> str:
        return coach.osselets_reason(advice.state, action)

    def _tried_on_table(self) -> bool:
        return self._now.mother is None

    # The places.

    def _play_on(self, _message: Message) -> None:
        self._playing_on = True

    @property
    def _paused(self) -> bool:
        """The winner is named at once, and the others choose whether to play on (O8)."""
        return bool(self._now.ranking) and self._now.actor is not None and not self._playing_on and not self._live

    # What a reload must not forget.

    def _table(self) -> dict[str, Any]:
        return self._table_after_undo() | ({"entered": list(self._entered)} if self._entered else {})

    def _table_after_undo(self) -> dict[str, Any]:
        return {"in_air": self._in_air, "playing_on": self._playing_on}

    def _resume(self, table: Mapping[str, Any]) -> None:
        self._playing_on = table.get("playing_on") is True and bool(self._now.ranking)
        with suppress(Unreadable):
            entered = reading.items(table.get("entered"), 4)
            if self._referee and self._now.actor is CHANCE and all(face in osselets.FACES for face in entered):
                self._entered = list(entered)
        if table.get("in_air") is True and self._timed and self._tossing:
            self._judge([], None)
