"""How another game comes to the table: from the set-up, a file or the browser's memory, asking before one is lost."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

from folkwidgets.classroom.errors import Refused
from folkwidgets.classroom.visit import Visit, this_visit
from folkwidgets.game_list import game_of
from folkwidgets.play import saves
from folkwidgets.play.files import BadFile
from folkwidgets.play.match import Match, S
from folkwidgets.play.saves import Save
from folkwidgets.play.seats import PERSON, SCREEN
from folkwidgets.rules.core import Action
from folkwidgets.widgets import reading
from folkwidgets.widgets.confirmation import Confirmation
from folkwidgets.widgets.elements import button, chooser, emblem
from folkwidgets.widgets.game import keeping, layout, results, tools
from folkwidgets.widgets.game.flow import Listener
from folkwidgets.widgets.game.setup import Draft
from folkwidgets.widgets.game.view import View
from folkwidgets.widgets.hosts import host
from folkwidgets.widgets.scene import Message, Node, el, picture
from folkwidgets.words import _, language


def _where_to_share() -> Node | None:
    if host().HAS_SERVER:
        return None
    where = _("To play on several devices, or to open a room for a class, run Folkwidgets on a computer of your own.")
    return el("p.aside", where)


class SetupPanel(Listener[S]):
    def __init__(self, view: View[S], coached: Callable[[], bool] = lambda: False) -> None:
        self._view, self._controller, self._coached = view, view.controller, coached
        self.draft: Draft | None = None
        self._confirmation: Confirmation | None = None
        view.controller.listeners.append(self)

    def begun(self) -> None:
        self._confirmation = None
        if self._controller.under_way:
            self.draft = None

    def played(self, before: S, action: Action) -> None:
        self.draft, self._confirmation = None, None

    def _show(self, draft: Draft | None, confirmation: Confirmation | None = None) -> None:
        self.draft, self._confirmation, self._controller.notice = draft, confirmation, ""
        self._controller.moved_on()

    @property
    def settings(self) -> dict[str, Any]:
        """The form's answers, or with no form open the game's own."""
        return self.draft.values if self.draft else self._view.drafted()

    def fill_in(self, **suggested: Any) -> Draft:
        """Open the form on this game's options."""
        view, controller = self._view, self._controller
        strongest = controller.has_best_play
        self.draft = Draft(view.questions, view.drafted() | suggested, controller.typed, controller.kinds, strongest)
        return self.draft

    def open(self, _message: Message) -> None:
        self._controller.end_replay()
        self._show(self.fill_in())

    def go_back(self, _message: Message) -> None:
        self._show(None)

    # Asking first.

    def _replace_game(self, yes: str, act: Callable[[], None]) -> None:
        if not self._controller.unfinished:
            return act()
        names = self._controller.names
        players = (
            el("li", emblem(self._view.side_of(seat, len(names))), el("span.name", name))
            for seat, name in enumerate(names)
        )
        details = [el("ul", players), el("p", _("It will be lost, unless you save it to a file first."))]
        question = _("Replace the game that is not finished?")
        return self._show(self.draft, Confirmation(question, details, yes, act, replaces=True))

    def _confirm(self, confirmation: Confirmation, _message: Message) -> None:
        self._show(self.draft)
        confirmation.act()

    # Starting.

    def _hear_start(self, draft: Draft, message: Message) -> None:
        draft.read(message)
        if not draft.problem:
            self._replace_game(_("Start the new game"), partial(self._start, draft))

    def _hear_against(self, draft: Draft, message: Message) -> None:
        draft.read(message)
        alone = draft.against_computer(results.usual_level(self._controller))
        draft.problem = alone.problem
        if draft.real_objects:
            draft.problem = _("The computer plays only on the screen, not “{choice}”.", choice=draft.real_objects)
        if not draft.problem:
            self._replace_game(_("Start the new game"), partial(self._start, alone))

    def play_gentlest(self, _message: Message) -> None:
        """One person against one gentle computer, under the rules that the form or the game has."""
        alone = Draft(self._view.questions, self.settings | {"players": 2}, [], []).against_computer("gentle")
        self._replace_game(_("Start the new game"), partial(self._start, alone))

    def show_form(self, message: Message) -> None:
        """With what was already typed in it."""
        if not self.draft:
            self.open(message)

    def _start(self, draft: Draft) -> None:
        controller, match = self._controller, self._controller.match
        start, manner = self._chosen(draft)
        controller.seat(draft.names, draft.kinds, manner)
        results.note_level(controller)
        controller.under_way = True
        controller.moved_on()
        controller.begin(Match(start, match.next_seed() if match.record else match.seed))

    def _chosen(self, draft: Draft) -> tuple[Any, dict[str, Any]]:
        controller = self._controller
        options = {name: value for name, value in draft.values.items() if name not in controller.manner}
        if not hasattr(controller.state.options, "players"):
            del options["players"]
        return self._view.opening(options), {name: draft.values[name] for name in controller.manner}

    # Several devices.

    def _not_shared(self, draft: Draft) -> list[str]:
        """A sentence for each choice that a table for several devices cannot follow."""
        real = _("“{choice}” needs a single device. This table will throw on the screen.", choice=draft.real_objects)
        names = _("The names that you typed will not be used. Each player gets an animal's name.")
        coach = _("The table will have no coach.")
        lost = [(real, draft.real_objects), (names, any(draft.names)), (coach, self._coached())]
        return [sentence for sentence, chosen in lost if chosen]

    def _share(self, draft: Draft, visit: Visit, message: Message) -> None:
        draft.read(message)
        if not draft.problem and draft.kinds.count(PERSON) < 2:
            draft.problem = _("A table for several devices needs two people or more.")
        if draft.problem:
            return
        lay = partial(self._lay_table, draft, visit)
        if dropped := [el("p", sentence) for sentence in self._not_shared(draft)]:
            self._show(draft, Confirmation(_("Play on several devices?"), dropped, _("Open the table"), lay))
        else:
            lay()

    def _lay_table(self, draft: Draft, visit: Visit) -> None:
        """Lay a table for several devices, with none of the names typed here, and go to it."""
        from folkwidgets.classroom.store import Store
        from folkwidgets.classroom.tables import lay_table

        start, manner = self._chosen(draft)
        opening = Save(Match(start), [""] * start.players, draft.kinds, manner | {"mode": SCREEN})
        try:
            with closing(Store()) as store:
                code = lay_table(store, opening.as_data(), visit.device).code
            self._controller.canvas.send({"go": f"../join/{code}?lang={language()}"})
        except (Refused, BadFile) as problem:
            draft.problem = str(problem)

    # The browser's memory, and files.

    def recall(self, kept: bytes | None, wish: object) -> None:
        controller, self._confirmation = self._controller, None
        if kept is not None:
            try:
                controller.open(kept.decode(), from_file=False)
            except BadFile as problem:
                controller.notice = _("The game kept in this browser could not be opened. {why}", why=problem)
                return  # A link must not write over it unseen.
        if wish != "computer" or (controller.unfinished and controller.computers):
            return
        if not self.draft:
            self.open({})
        if controller.unfinished:
            controller.notice = _("Your last game is not finished. Go back to it, or start another.")
        elif self.draft:
            self._start(self.draft.against_computer(results.usual_level(controller)))

    def _hear_file(self, message: Message) -> None:
        controller = self._controller
        try:
            data = reading.upload(message, saves.LARGEST)
            # A file that cannot be opened is refused at once, with no question.
            if controller.unfinished and game_of(saves.read(data, controller.game).match.state) is controller.game:
                self._replace_game(_("Open the saved game"), partial(self._open_file, data))
            else:
                self._open_file(data)
        except BadFile as problem:
            controller.notice = str(problem)

    def _open_file(self, data: bytes) -> None:
        self._controller.open(data)
        self._controller.note_in_file()

    # The scene.

    def file_chooser(self) -> Node:
        return chooser(".quiet", _("Open a saved game"), saves.LARGEST, self._hear_file, data_do="open")

    def draw(self, guide: Node | None = None) -> Node | None:
        """None while the game is on show."""
        if self._confirmation:
            return self._draw_confirmation(self._confirmation)
        return self._draw_form(self.draft, guide) if self.draft else None

    def _draw_confirmation(self, confirmation: Confirmation) -> Node:
        controller, yes = self._controller, partial(self._confirm, confirmation)
        if confirmation.replaces:
            save = tools.save_button(controller, disabled=controller.locked)
            card = confirmation.draw(yes, self.go_back, _("Back to the game"), save)
        else:
            card = confirmation.draw(yes, lambda _message: self._show(self.draft), _("Back to the set-up"))
        return el(".confirming", card, layout.notice(controller), key="confirming")

    def _draw_form(self, draft: Draft, guide: Node | None) -> Node:
        controller, visit = self._controller, this_visit()
        title, idea = self._view.title(draft.values)
        start = el("button.main", _("Start"), data_do="start", data_focus=True, on=partial(self._hear_start, draft))
        alone = button(
            ".plain",
            _("Play the computer"),
            data_do="against",
            hidden=any(kind != PERSON for kind in draft.kinds),
            on=partial(self._hear_against, draft),
        )
        shared = back = None
        if visit and controller.game.is_listed:
            shared = button(".plain", _("Several devices"), data_do="share", on=partial(self._share, draft, visit))
        if controller.under_way:
            back = button(".plain", _("Back to the game"), data_do="back", on=self.go_back)
        asides = [keeping.where_kept(controller), _where_to_share() if controller.game.is_listed else None]
        cover = picture(".cover", self._view.cover(draft.values))
        return el(
            ".setup",
            el("header", cover, el("h2", title), el("p", idea), guide, layout.notice(controller)),
            el(
                "form",
                el(".fields", draft.draw(self._view.side_of), self.file_chooser(), asides),
                el(".row.go", el("p.problem", draft.problem, role="alert"), start, alone, shared, back),
                data_do="draft",
                novalidate=True,
                on=draft.read,
            ),
            key="setup",
        )
