"""The projector: large type, and nothing to press. Results are not in its scene until the teacher shows them."""

from dataclasses import replace

from folkwidgets.classroom.pool import group_name
from folkwidgets.classroom.store import Store
from folkwidgets.classroom.visit import Visit
from folkwidgets.lessons.parts.card import Card
from folkwidgets.lessons.rich_text import rich
from folkwidgets.teacher import activities
from folkwidgets.teacher.following import Following, meter, pooled_chart, predictions
from folkwidgets.teacher.projected_question import projected_question
from folkwidgets.teacher.room_snapshot import RoomSnapshot
from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import Child, Node, el, picture
from folkwidgets.words import _, ngettext

MOST_NAMES = 40
MOST_METERS = 15


class Projector(Following):
    def __init__(self, store: Store, visit: Visit) -> None:
        super().__init__(Canvas(self._draw), store, visit)

    def __repr__(self) -> str:
        return _title(self._snapshot) if self._snapshot else _("No room is open yet.")

    def _draw(self) -> Node:
        if not (snapshot := self._snapshot):
            return el(".lesson.wall.wall-empty", el("h2", _("No room is open yet.")), key="empty")
        question = snapshot.projected
        shown = bool(question or (snapshot.settings.shown and snapshot.lesson))
        gathering = not shown and (not snapshot.lesson or _at_play(snapshot) or not snapshot.roster.members)
        if question:
            main: Child = projected_question(snapshot, question)
        else:
            main = _results(snapshot) if shown else _names(snapshot) if gathering else _progress(snapshot)
        # Results need the whole width, so there the code alone stays for a latecomer.
        door = el("p.wall-door", f"{self._visit.address.removeprefix('http://')}join", el("b", snapshot.settings.code))
        welcoming = snapshot.settings.welcoming
        return el(
            ".lesson.wall",
            None if question else el(".wall-top", el("h2", _title(snapshot)), _steps(snapshot)),
            el(
                ".wall-stage",
                self._invitation(snapshot) if welcoming and not shown else None,
                el(".wall-main", main, key="results" if shown else "waiting"),
                data_gathering=gathering,
            ),
            door if welcoming and shown and not self._visit.on_binder else None,
            self._trouble_notice(),
            key="room",
        )


def _at_play(snapshot: RoomSnapshot) -> bool:
    """Pupils join during the first step, unless that is already the one to predict or throw in."""
    assert snapshot.lesson
    busy = {snapshot.lesson.step_for("predict"), snapshot.lesson.step_for("throw")} - {""}
    return snapshot.settings.step == 0 and snapshot.lesson.step_at(0) not in busy


def _title(snapshot: RoomSnapshot) -> str:
    return snapshot.lesson.question if snapshot.lesson else activities.name(snapshot.settings.activity)


def _steps(snapshot: RoomSnapshot) -> Node | None:
    if not snapshot.lesson or (now := snapshot.settings.step) is None:
        return None
    stones = (
        el("li", el("b", str(n + 1)), name, aria_current="step" if n == now else None, data_shut=n > now)
        for step, name in snapshot.lesson.step_titles.items()
        for n in [snapshot.lesson.step_numbers[step] - 1]
    )
    return el("ol.wall-steps", stones)


def _names(snapshot: RoomSnapshot) -> Child:
    joined = [pupil for pupil in snapshot.roster.members if pupil.held]
    heading = ngettext("{n} has joined", "{n} have joined", len(joined)) if joined else _("Waiting for the class…")
    # The newest, who are looking for their own name.
    names = (
        el("li", picture(".emblem", pupil.symbol), el("span", pupil.name), key=pupil.place)
        for pupil in joined[-MOST_NAMES:]
    )
    return [el("h3", heading, role="status"), el("ul.wall-names", names, data_crowded=len(joined) > 16)]


def _progress(snapshot: RoomSnapshot) -> Child:
    assert snapshot.lesson
    now = snapshot.settings.step
    if now is None:
        return [_count(snapshot, "predict"), _throws(snapshot)]
    lesson = snapshot.lesson
    step, predicting, throwing = lesson.step_at(now), lesson.step_for("predict"), lesson.step_for("throw")
    # Later prompts can hold a figure that pupils are still to find.
    asked = lesson.steps.get(step, ()) if step in (predicting, throwing) else ()
    prompts: list[Child] = [el("p.wall-prompt", rich(part.prompt)) for part in asked]
    if len(asked) == 1 and (options := asked[0].poll()):
        prompts.append(el("ul.wall-options", (el("li", rich(option)) for option in options)))
    answering = step and step in (predicting, lesson.step_for("calculate"))
    return [
        el(".wall-prompts", prompts),
        _count(snapshot, "predict" if step == predicting else step) if answering else _throws(snapshot),
    ]


def _count(snapshot: RoomSnapshot, step: str) -> Node:
    done, pupils, *_tasks = snapshot.roster.progress(step)
    words = (
        ngettext("{n} of {all} has predicted", "{n} of {all} have predicted", done, all=pupils)
        if step == "predict"
        else ngettext("{n} of {all} has finished", "{n} of {all} have finished", done, all=pupils)
    )
    return el(".wall-count", el("h3", words, role="status"), meter(done, pupils), key=step)


def _throws(snapshot: RoomSnapshot) -> Node:
    thrown = {group: snapshot.thrown(group) for group in snapshot.groups if group not in snapshot.left_out}
    meters = (
        el("li", el("span", group_name(group)), el("b", str(count)), meter(count, snapshot.aim), key=group)
        for group, count in thrown.items()
    )
    return el(
        ".wall-count",
        el("h3", snapshot.counted(sum(thrown.values())), role="status"),
        el("ul.wall-groups", meters) if len(thrown) <= MOST_METERS else meter(*snapshot.groups_finished()),
        key="throws",
    )


def _results(snapshot: RoomSnapshot) -> Child:
    throwing = snapshot.throws_are_results
    pool = el("section.wall-pool", _pool(snapshot), css={"rows": len(snapshot.recording.keys)}) if throwing else None
    return el(".wall-results", el(".wall-predictions", predictions(snapshot)), pool, data_pooled=throwing)


def _pool(snapshot: RoomSnapshot) -> Child:
    """The bars, or the lesson's own picture where it has one in their place."""
    work = snapshot.work()
    parts = work.lesson.steps.get(work.lesson.step_for("pool"), ())
    if any(part.charts_pool() for part in parts):
        return pooled_chart(snapshot)
    return _still(el(".wall-picture", (part.draw(Card(part, work, {})) for part in parts if part.illustrates)))


def _still(node: Node) -> Node:
    """Less whatever could be pressed."""
    kept = {
        key: child for key, child in node.children.items() if not child.on and child.attributes.get("role") != "group"
    }
    return replace(node, children={key: _still(child) for key, child in kept.items()})
