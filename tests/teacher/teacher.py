"""Works the console and the projector without a browser."""

import csv
import io

from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.visit import Visit
from folkwidgets.teacher import activities
from folkwidgets.words.aliases import alias_name
from tests.widgets.screen import Screen

TEACHER = Visit("laptop", "http://192.0.2.7:8866/", reachable=True, teacher=True)
LESSON = "lesson-01"
OPTIONS = activities.lessons()[LESSON].steps["predict"][0].options


class Live(Screen):
    def look(self):
        self.widget._look()
        return self

    def clicks(self, *commands):
        for command in commands:
            self.click(command)
        return self

    def starting(self, words):
        (command,) = (each for each in self.offered if each.startswith(words))
        return command


def predict(room, place, option):
    room.keep_work(place, LESSON, {"faces": {"hands": [0] * option + [1], "locked": True}})


def counts(room):
    return Pooled(room, LESSON).counts()


def names(room):
    return [alias_name(place.alias) for place in room.places()]


def table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
