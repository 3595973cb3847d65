"""How a toss of osselets is made: timed in the browser, left to the skill model, or told by a referee."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from folkwidgets.analysis.players import player
from folkwidgets.games.osselets import toss, words
from folkwidgets.games.osselets.gentle import modelled_toss
from folkwidgets.games.osselets.own_best import OwnBest
from folkwidgets.play.seats import PERSON
from folkwidgets.rules import CHANCE, HAND, osselets
from folkwidgets.rules.core import Action, action
from folkwidgets.rules.osselets import DONE, DROPPED, GATHER, OsseletsState
from folkwidgets.widgets import reading
from folkwidgets.widgets.game.controller import Controller
from folkwidgets.widgets.game.flow import Flow
from folkwidgets.widgets.reading import Unreadable
from folkwidgets.widgets.scene import Message
from folkwidgets.words import _


class OsseletsFlow(Flow[OsseletsState]):
    def __init__(self, controller: Controller[OsseletsState]) -> None:
        super().__init__(controller)
        self.own_best = OwnBest(controller)

    def replaced(self, table: Mapping[str, Any]) -> None:
        self.own_best.replaced(table)

    def begun(self) -> None:
        self._playing_on = False
        self.timing: toss.Timing | None = None
        """The last catch. It stays through the computer's run, which begins too soon for it to be read."""
        self._ready_the_hand()

    def played(self, before: OsseletsState, action: Action) -> None:
        if PERSON in (self.controller.kinds[before.turn], self.controller.kinds[self.controller.state.turn]):
            self.timing = None
        self._ready_the_hand()

    def _ready_the_hand(self) -> None:
        self.slip: toss.Slip | None = None
        self.practised = 0
        """How many free tosses in a row have just been made."""
        self.in_air = False
        self.refusal = ""
        self.entered: list[str] = []
        self.picked: set[int | str] = set()
        if self.controller.referee and self.tossing:
            # The likeliest toss is ready, so that most take the referee one tap.
            self.picked = set(self.likeliest().numbers or [GATHER])

    def likeliest(self) -> Action:
        return Action(player("steady", 0).choose(self.controller.state))

    @property
    def tossing(self) -> bool:
        state = self.controller.state
        return state.actor == state.turn and state.mother is not None and self.controller.may(state.turn)

    def hurried(self) -> bool:
        return self.in_air

    def chooses(self, state: OsseletsState) -> bool:
        return state.actor is not HAND and super().chooses(state)

    # Timed.

    def hear_toss(self, message: Message) -> None:
        if message.get("up") is True:
            self.controller.record.announce("air", True)
            return
        things: dict[str, int | str] = {str(bone): bone for bone in self.controller.state.lying} | {GATHER: GATHER}
        named = reading.items(message.get("touched"), len(things))
        if not all(isinstance(name, str) and name in things for name in named):
            raise Unreadable
        caught = None if message.get("caught") is None else reading.milliseconds(message["caught"])
        touched = [things[name] for name in dict.fromkeys(named)]
        self._land(toss.judge(self.controller.state, touched, caught, self.controller.slowness))
        if self.practised:
            self.controller.record.announce("air", False)

    @property
    def may_slow_down(self) -> bool:
        """Once a person has dropped her against the computer. Among people, the pace is for all to agree on."""
        controller, match = self.controller, self.controller.match
        alone = controller.kinds.count(PERSON) == 1 and controller.computers and not controller.record.shared
        if not (alone and controller.timed and controller.manner["timing"] == "normal"):
            return False
        tosses = zip(match.states, match.record, strict=False)
        return any(played == DROPPED and controller.kinds[before.turn] == PERSON for before, played in tosses)

    def slow_down(self, _message: Message) -> None:
        self.controller.manner["timing"] = "slow"
        self.controller.log.tell([_("The game now goes at a child's pace.")])
        self.controller.moved_on()

    def _cut_off(self) -> None:
        self._land(toss.cut_off(self.controller.state, self.controller.slowness))

    def _land(self, judged: toss.Toss) -> None:
        actions, slip, timing = judged
        for played in actions:
            self.controller.play(played)
        if actions:
            self.controller.settle()
            self.own_best.tossed()
        else:
            self.practised += 1
        self.slip, self.timing, self.in_air = slip, timing, False
        self.controller.moved_on()

    # With no clock.

    def pick(self, thing: int | str, _message: Message) -> None:
        alone = thing == GATHER or GATHER in self.picked
        self.picked = {thing} - self.picked if alone else self.picked ^ {thing}
        self.refusal = ""

    def tasks(self) -> list[Action]:
        return [] if self.controller.state.task else toss.tasks_for(self.controller.state, self.picked)

    def toss_picked(self, _message: Message, which: int = 0) -> None:
        if tasks := self.tasks():
            self.controller.play(tasks[which])
        else:
            self.refusal = _("One toss cannot do that. {advice}", advice=words.next_choice(self.controller.state))

    def went(self, how: Action, which: int, message: Message) -> None:
        if self.controller.state.actor is not HAND:
            self.toss_picked(message, which)
        if self.controller.state.actor is HAND:
            self.controller.play(how)

    def enter(self, face: str, _message: Message) -> None:
        """One real bone."""
        self.entered.append(face)
        if len(self.entered) == 5:
            self.controller.play(action("cast", *self.entered))

    def erase(self, _message: Message) -> None:
        self.entered = self.entered[:-1]

    # The computer, and the skill model.

    def computer_is_next(self) -> bool:
        if self.controller.state.actor is HAND and self.controller.kinds[self.controller.state.turn] == PERSON:
            return not self.controller.timed and not self.controller.referee
        return not self.paused and super().computer_is_next()

    def computer_acts(self) -> None:
        state, match = self.controller.state, self.controller.match
        if state.actor is HAND and self.controller.guided:
            self.controller.play(DONE)  # A set position is no place for bad luck.
        elif state.actor is HAND:
            self.controller.play(modelled_toss(match, self.controller.level(state.turn)))
            self.own_best.tossed()
        else:
            super().computer_acts()

    @property
    def may_skip(self) -> bool:
        controller = self.controller
        watching = controller.live is not None or (controller.record.shared and controller.record.mine is None)
        return not watching and controller.kinds[controller.state.turn] != PERSON and self.computer_is_next()

    def skip(self, _message: Message) -> None:
        """Play at once what watching would show: up to a person's turn, or one turn where all are computers."""
        controller, seat = self.controller, self.controller.state.turn
        while self.may_skip and (PERSON in controller.kinds or controller.state.turn == seat):
            state = controller.state
            controller.log.shown()
            if state.actor == state.turn and controller.kinds[state.turn] == "strongest":
                # The controller would think in the background, and this cannot wait for it.
                controller.play(player("strongest", controller.match.seed_for("choice")).choose(state))
            else:
                self.computer_acts()

    # The places.

    def play_on(self, _message: Message) -> None:
        self.controller.record.announce("play on")

    @property
    def paused(self) -> bool:
        """The winner is named at once, and the others choose whether to play on (O8)."""
        state = self.controller.state
        return bool(state.ranking) and state.actor is not None and not self._playing_on and not self.controller.live

    def result_shown(self) -> bool:
        return self.paused or super().result_shown()

    # What every device at a table follows.

    def follow_event(self, word: str, *details: Any) -> None:
        if word == "air":
            self.in_air = details[0]
        elif word == "play on":
            self._playing_on = True

    def arrive(self) -> None:
        if self.in_air and self.tossing:
            self._cut_off()

    # What a reload must not forget.

    def table(self) -> dict[str, Any]:
        entered = {"entered": list(self.entered)} if self.entered else {}
        return self.table_after_undo() | entered | self.own_best.table()

    def table_after_undo(self) -> dict[str, Any]:
        return {"in_air": self.in_air, "playing_on": self._playing_on}

    def resume(self, table: Mapping[str, Any]) -> None:
        self.own_best.restaged()
        self._playing_on = table.get("playing_on") is True and bool(self.controller.state.ranking)
        with suppress(Unreadable):
            entered = reading.items(table.get("entered"), 4)
            if (
                self.controller.referee
                and self.controller.state.actor is CHANCE
                and all(face in osselets.FACES for face in entered)
            ):
                self.entered = list(entered)
        if table.get("in_air") is True and self.controller.timed and self.tossing:
            self._cut_off()
