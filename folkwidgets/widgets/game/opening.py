"""How a whole game comes to the table: from its arguments, its set-up, the browser's memory or a file."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any, ClassVar

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.tables import lay_table
from folkwidgets.classroom.visit import Visit, this_visit
from folkwidgets.play import saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match
from folkwidgets.play.names import checked_names
from folkwidgets.play.openings import game_of
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, SCREEN, Kind, checked_kinds, checked_manner
from folkwidgets.rules import options as check
from folkwidgets.rules.core import Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.browser_storage import Kept
from folkwidgets.widgets.confirmation import Confirmation
from folkwidgets.widgets.elements import EMBLEMS, button, chooser, emblem
from folkwidgets.widgets.game.base import S
from folkwidgets.widgets.game.old_controller import Sitting
from folkwidgets.widgets.game.setup import Draft, Question
from folkwidgets.widgets.scene import Message, Node, el, picture
from folkwidgets.words import _, language


class Starting(Sitting[S]):
    _drawings: ClassVar[list[str]]
    _preselected: ClassVar[Mapping[str, Any]] = {}
    """Where the set-up suggests something other than the rules' default."""
    _start: Callable[..., S]
    _wishes = ("computer",)

    def __init__(
        self,
        options: Mapping[str, Any],
        manner: Mapping[str, Any],
        names: Sequence[str] | None,
        seats: Sequence[Kind] | None,
        seed: int | None,
        setup: bool | None,
        remember: bool | str,
    ) -> None:
        """`options` are the rules', and `manner` the settings that change only how the game is shown and timed."""
        traits = {name: options[name] for name in ("layout", "tooltip") if name in options}
        options = {name: value for name, value in options.items() if name not in traits}
        for listed in (names, seats):
            if check.is_list(listed) and listed:
                options = {"players": len(listed), **options}
        start, manner = self._start(**options), checked_manner(self._name, manner)
        typed, kinds = checked_names(names, start.players), checked_kinds(seats, start.players, manner["mode"])
        self._seat(typed, kinds, manner)
        self._log_open = False
        self._draft: Draft | None = None
        self._confirmation: Confirmation | None = None
        self._match = Match(start, seed)
        self._under_way = not check.flag("setup", not options and seed is None if setup is None else setup)
        if not self._under_way:
            suggested = {name: value for name, value in self._preselected.items() if name not in options}
            self._draft = Draft(self._questions, self._drafted() | suggested, typed, kinds)
        if not isinstance(remember, str) and check.flag("remember", remember):
            traits["remember_as"] = self._name
        elif remember:
            traits["remember_as"] = f"{self._name} {remember}"
        sprites = [*self._drawings, *EMBLEMS, f"cover-{self._name}"]
        super().__init__(Save(self._match, typed, kinds, dict(manner)), sprites, **traits)

    # What each game says.

    def _title(self) -> tuple[str, str]:
        """The game's name, and its idea in a line."""
        raise NotImplementedError

    def _questions(self) -> list[Question]:
        """The first asks for the number of players."""
        raise NotImplementedError

    def _side_of(self, seat: int, players: int) -> int:
        return seat

    def _result_shown(self) -> bool:
        """Osselets has a winner while the others can still play on."""
        raise NotImplementedError

    # Asking first.

    @property
    def _unfinished(self) -> bool:
        return bool(self._match.record or self._match.undone) and not self._result_shown()

    def _ask_first(self, confirmation: Confirmation | None) -> None:
        self._confirmation, self._notice = confirmation, ""
        self._moved_on()

    def _confirm(self, confirmation: Confirmation, _message: Message) -> None:
        self._ask_first(None)
        confirmation.act()

    def _replace_game(self, yes: str, act: Callable[[], None]) -> None:
        if not self._unfinished:
            return act()
        sides = (self._side_of(seat, self._now.players) for seat in range(self._now.players))
        players = (el("li", emblem(side), el("span.name", name)) for side, name in zip(sides, self._names, strict=True))
        details = [el("ul", players), el("p", _("It will be lost, unless you save it to a file first."))]
        question = _("Replace the game that is not finished?")
        return self._ask_first(Confirmation(question, details, yes, act, replaces=True))

    # The set-up.

    def _begun(self) -> None:
        super()._begun()
        self._confirmation = None
        if self._under_way:
            self._draft = None

    def _played(self, before: S, action: Action) -> None:
        self._draft, self._confirmation, self._under_way = None, None, True
        super()._played(before, action)

    def _drafted(self) -> dict[str, Any]:
        """This game's options and settings, as the set-up shows them."""
        return asdict(self._now.options) | self._manner

    def _set_up(self, _message: Message) -> None:
        self._end_replay()
        self._draft, self._notice = Draft(self._questions, self._drafted(), self._typed, self._kinds), ""
        self._moved_on()

    def _go_back(self, _message: Message) -> None:
        self._draft, self._confirmation, self._notice = None, None, ""
        self._moved_on()

    def _hear_start(self, draft: Draft, message: Message) -> None:
        draft.read(message)
        if not draft.problem:
            self._replace_game(_("Start the new game"), partial(self._start_drafted, draft))

    def _hear_against(self, draft: Draft, message: Message) -> None:
        draft.read(message)
        alone = draft.against_computer()
        draft.problem = alone.problem
        if draft.real_objects:
            draft.problem = _("The computer plays only on the screen, not “{choice}”.", choice=draft.real_objects)
        if not draft.problem:
            self._replace_game(_("Start the new game"), partial(self._start_drafted, alone))

    def _start_drafted(self, draft: Draft) -> None:
        start, manner = self._chosen(draft)
        self._seat(draft.names, draft.kinds, manner)
        seed = self._match.next_seed() if self._match.record else self._match.seed
        self._under_way = True
        self._moved_on()
        self._begin(Match(start, seed))

    def _chosen(self, draft: Draft) -> tuple[S, dict[str, Any]]:
        options = {name: value for name, value in draft.values.items() if name not in self._manner}
        return self._start(**options), {name: draft.values[name] for name in self._manner}

    def _not_shared(self, draft: Draft) -> list[str]:
        """A sentence for each choice that a table for several devices cannot follow."""
        real = _("“{choice}” needs a single device. This table will throw on the screen.", choice=draft.real_objects)
        names = _("The names that you typed will not be used. Each player gets an animal's name.")
        return [*([real] if draft.real_objects else []), *([names] if any(draft.names) else [])]

    def _share(self, draft: Draft, visit: Visit, message: Message) -> None:
        draft.read(message)
        if not draft.problem and draft.kinds.count(PERSON) < 2:
            draft.problem = _("A table for several devices needs two people or more.")
        if draft.problem:
            return
        lay = partial(self._lay_table, draft, visit)
        if dropped := [el("p", sentence) for sentence in self._not_shared(draft)]:
            self._ask_first(Confirmation(_("Play on several devices?"), dropped, _("Open the table"), lay))
        else:
            lay()

    def _lay_table(self, draft: Draft, visit: Visit) -> None:
        """Lay a table for several devices, with none of the names typed here, and go to it."""
        start, manner = self._chosen(draft)
        opening = Save(Match(start), [""] * start.players, draft.kinds, manner | {"mode": SCREEN})
        try:
            with closing(Store()) as store:
                code = lay_table(store, opening.as_data(), visit.device).code
            self.send({"go": f"../join/{code}?lang={language()}"})
        except (Refused, BadFile) as problem:
            draft.problem = str(problem)

    # The browser's memory, and files.

    def _open(self, data: bytes | str) -> None:
        super()._open(data)
        self._draft, self._under_way = None, True

    def _kept(self) -> Kept | None:
        try:
            return self._save().as_data() if self._under_way else None
        except BadFile:
            return None

    def _recall(self, kept: bytes | None, wish: object) -> None:
        self._confirmation = None
        if kept is not None:
            try:
                self._open(kept.decode())
            except BadFile as problem:
                self._notice = _("The game kept in this browser could not be opened. {why}", why=problem)
                return  # A link must not write over it unseen.
        if wish != "computer" or (self._unfinished and self._computers):
            return
        if not self._draft:
            self._set_up({})
        if self._unfinished:
            self._notice = _("Your last game is not finished. Go back to it, or start another.")
        elif self._draft:
            self._start_drafted(self._draft.against_computer())

    def _hear_file(self, message: Message) -> None:
        try:
            data = reading.upload(message, saves.LARGEST)
            # A file that cannot be opened is refused at once, with no question.
            if self._unfinished and game_of(saves.read(data).match.state) == self._name:
                self._replace_game(_("Open the saved game"), partial(self._open, data))
            else:
                self._open(data)
        except BadFile as problem:
            self._notice = str(problem)

    def _hand_over(self, _message: Message) -> None:
        name = f"{self._name}-{datetime.now():%Y-%m-%d-%H%M}.json"
        try:
            self._download(name, "application/json", self._save().as_bytes())
        except BadFile as problem:
            self._notice = str(problem)

    # The scene.

    def _dismiss(self, _message: Message) -> None:
        self._notice = ""

    def _file_chooser(self, selector: str) -> Node:
        return chooser(selector, _("Open a saved game"), saves.LARGEST, self._hear_file, data_do="open")

    def _draw_notice(self) -> Node | None:
        if not self._notice:
            return None
        close = button(".plain", _("OK"), data_do="dismiss", on=self._dismiss)
        return el(".notice", el("p", self._notice, role="alert"), close)

    def _draw_confirmation(self, confirmation: Confirmation) -> Node:
        yes = partial(self._confirm, confirmation)
        if confirmation.replaces:
            save = button(".quiet", _("Save to a file"), data_do="save", disabled=self._locked, on=self._hand_over)
            card = confirmation.draw(yes, self._go_back, _("Back to the game"), save)
        else:
            card = confirmation.draw(yes, lambda _message: self._ask_first(None), _("Back to the set-up"))
        return el(".confirming", card, self._draw_notice(), key="confirming")

    def _draw_setup(self, draft: Draft) -> Node:
        title, idea = self._title()
        start = el("button.main", _("Start"), data_do="start", data_focus=True, on=partial(self._hear_start, draft))
        alone = button(
            ".plain",
            _("Play the computer"),
            data_do="against",
            hidden=any(kind != PERSON for kind in draft.kinds),
            on=partial(self._hear_against, draft),
        )
        visit = this_visit()
        shared = (
            button(".plain", _("Several devices"), data_do="share", on=partial(self._share, draft, visit))
            if visit
            else None
        )
        back = button(".plain", _("Back to the game"), data_do="back", on=self._go_back) if self._under_way else None
        return el(
            ".setup",
            el("header", picture(".cover", f"cover-{self._name}"), el("h2", title), el("p", idea), self._draw_notice()),
            el(
                "form",
                el(".fields", draft.draw(self._side_of), self._file_chooser(".quiet")),
                el(".row.go", el("p.problem", draft.problem, role="alert"), start, alone, shared, back),
                data_do="draft",
                novalidate=True,
                on=draft.read,
            ),
            key="setup",
        )
