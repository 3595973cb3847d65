"""What a shared table shows round its game: the lobby, who it is waiting for, and a seat that the computer keeps."""

from functools import partial

from folkwidgets.play.seats import PERSON
from folkwidgets.widgets import parts
from folkwidgets.widgets.parts import button, emblem
from folkwidgets.widgets.scene import Message, Node, el, pressed
from folkwidgets.widgets.shared.following import Following
from folkwidgets.widgets.table import S
from folkwidgets.words import _, listed
from folkwidgets.words.aliases import ANIMALS, alias_name
from folkwidgets.words.seats import kind_names

PATIENCE_MS = 20_000


class Shared(Following[S]):
    _stalled_at = -1

    @property
    def _names(self) -> list[str]:
        """Made up, since no typed name may reach the data folder."""
        animals = ((7 * self._shared.id + 3 * n) % ANIMALS for n in range(ANIMALS))
        spare = [alias for alias in animals if alias not in self._aliases.values()]

        def name(seat: int, usual: str) -> str:
            if self._opening.kinds[seat:][:1] != [PERSON]:
                return usual
            animal = alias_name(self._aliases.get(seat, spare[seat]))
            if self._kinds[seat] != PERSON:
                return _("{name} (computer)", name=animal)
            return _("{name} (you)", name=animal) if seat == self._mine else animal

        return [name(seat, usual) for seat, usual in enumerate(super()._names)]

    # No undo, no coach, and no save, which would hold the seed.

    def _review_button(self) -> None:
        return None

    def _result(self) -> Node | None:
        return super()._result() if self._mine is not None else None

    def _set_up(self, _message: Message) -> None:
        self._propose("lobby")

    def _tools(self) -> Node:
        code = el("span.quiet", _("Table {code}", code=self._code))
        return el(".tools", self._log_switch(), code, key="tools")

    # Waiting, and standing in.

    def _others_awaited(self) -> list[int]:
        awaited = self._awaited()
        return [] if self._mine in awaited else awaited

    def _prompt(self) -> tuple[str, str]:
        headline, hint = super()._prompt()
        if others := self._others_awaited():
            return headline, _("Waiting for {names}…", names=listed(self._names[seat] for seat in others))
        return headline, hint

    def _draw_notice(self) -> Node | None:
        if self._notice or not self._started:
            return super()._draw_notice()
        if self._mine is None:
            return el(".notice", el("p", _("Another device has taken your seat. You can watch."), role="alert"))
        if self._kinds[self._mine] != PERSON:
            back = button(".plain", _("Take my seat back"), data_do="come back", on=self._come_back)
            return el(".notice.stalled", el("p", _("The computer is playing for you."), role="alert"), back)
        if not (others := self._others_awaited()):
            return None
        if self._stalled_at != self._known:
            return el(
                "span.spoken",
                data_do="stalled",
                data_round=self._known,
                data_after=PATIENCE_MS,
                on=self._stall,
                key="patience",
            )
        name = self._names[others[0]]
        replace = button(
            ".plain", _("Let the computer play"), data_do=f"replace {others[0]}", on=partial(self._replace, others[0])
        )
        wait = button(".plain", _("Wait"), data_do="wait", on=self._wait)
        return el(".notice.stalled", el("p", _("{name} has not answered.", name=name), role="alert"), replace, wait)

    def _stall(self, _message: Message) -> None:
        self._stalled_at = self._known

    def _wait(self, _message: Message) -> None:
        self._stalled_at = -1

    def _replace(self, seat: int, _message: Message) -> None:
        self._shared.vacate(seat)
        self._catch_up()

    def _come_back(self, _message: Message) -> None:
        if self._mine is not None:
            self._shared.take(self._mine, self._visit.device)
            self._catch_up()

    # The lobby.

    def _free(self) -> list[int]:
        return [seat for seat, kind in enumerate(self._kinds) if kind == PERSON and seat not in self._seated]

    def _begin_game(self, message: Message) -> None:
        for seat in self._free():
            self._replace(seat, message)
        self._propose("start")

    def _free_seat(self, seat: int, _message: Message) -> None:
        self._shared.free(seat)
        self._catch_up()

    def _sit(self, _message: Message) -> None:
        self._shared.sit(self._visit.device)
        self._catch_up()

    def _unseated(self) -> Node:
        sit = button(".plain", _("Take a seat"), data_do="sit", on=self._sit) if self._free() else None
        return el(".notice.stalled", el("p", _("You no longer have a seat at this table."), role="alert"), sit)

    def _need(self, timing: str, _message: Message) -> None:
        self._propose("needs", self._mine, timing)

    def _draw(self) -> Node:
        if self._started:
            return super()._draw()
        free = self._free()
        label = _("Start, with the computer in the free seats") if free else _("Start")
        start = button(".plain" if free else ".main", label, data_do="start", data_focus=not free, on=self._begin_game)
        return el(
            ".lobby",
            el("h2", self._title()[0]),
            parts.invitation(self._visit.address, self._code, self._visit.reachable),
            el(
                ".company",
                el("ul", map(self._lobby_seat, range(self._now.players)), aria_label=_("Seats"), aria_live="polite"),
                self._pace(),
                self._unseated() if self._mine is None else start,
                self._draw_notice(),
            ),
            data_full=not free,
            key="lobby",
        )

    def _lobby_seat(self, seat: int) -> Node:
        kind, free = self._kinds[seat], seat in self._free()
        status = _("ready") if kind == PERSON else kind_names()[str(kind)]
        name = _("A free seat") if free else self._names[seat]
        side = self._side_of(seat, self._now.players)
        row = [emblem(side), el("span.name", name), el("small", "" if free else status)]
        # The first seat can undo a mistake, as when one phone has joined from two browsers.
        if seat in self._seated - {self._mine} and self._mine == min(self._seated):
            label, act = _("Remove {name} from the table", name=name), partial(self._free_seat, seat)
            row.append(button(".plain", _("Remove"), aria_label=label, data_do=f"free {seat}", on=act))
        return el("li", row, data_free=free)

    def _pace(self) -> Node | None:
        question = next((each for each in self._questions() if each.name == "timing"), None)
        if question is None or self._mine is None or isinstance(question.answers, range):
            return None
        mine = self._needs.get(self._mine, self._opening.manner["timing"])
        answers = (
            button(
                ".tab",
                label,
                aria_pressed=pressed(timing == mine),
                data_do=f"needs {timing}",
                on=partial(self._need, timing),
            )
            for timing, label in question.answers
        )
        used = _(
            "The table goes at the slowest pace that anyone needs: {pace}.",
            pace=dict(question.answers)[self._slowest()],
        )
        return el(
            "fieldset.question", el("legend", _("The pace that I need")), el(".answers", answers), el("p.aside", used)
        )
