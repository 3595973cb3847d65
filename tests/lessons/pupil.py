"""A lesson's page without a browser: the desk and each step, as a pupil sees them."""

import json

from folkwidgets.lessons import Desk, Prediction
from tests.widgets.screen import Screen


class Pupil:
    def __init__(self, lesson, kept=None):
        self.desk = Desk(lesson, seed=1)
        self.bar = Screen(self.desk)
        self.steps = {name: Screen(self.desk.step(name)) for name in self.desk.lesson.steps}
        self.bar.recall(kept)

    def reloaded(self):
        return Pupil(self.desk.lesson, self.bar.kept)

    def screen(self, part):
        return next(screen for screen in self.steps.values() if part in [each.key for each in screen.widget._parts])

    def do(self, part, command, **more):
        """Press one of a part's buttons, and give what the part then says."""
        self.screen(part).click(f"{part} {command}", **more)
        return self.text(part, "says")

    def card(self, part):
        card = Screen.__new__(Screen)
        (card.tree,) = [each for each in self.screen(part).having("data-part") if each["data-part"] == part]
        return card

    def text(self, part, name=None):
        return self.card(part).text(name)

    def answer(self, part, text):
        return self.do(part, "check", form={"answer": text})

    def predict(self):
        for part in self.desk.lesson.parts:
            if isinstance(part, Prediction):
                self.do(part.key, 0)
                self.do(part.key, "lock")
        return self

    def enter(self, part, counts):
        for key, count in counts.items():
            self.do(part, "type", field=key, form={key: str(count)})

    def everything_sent(self):
        widgets = [self.desk, *(screen.widget for screen in self.steps.values())]
        return json.dumps([self.bar.kept, *(widget.get_state()["_scene"] for widget in widgets)], ensure_ascii=False)
