"""A program for test_plain_host.py. With neither matplotlib nor NumPy, it opens a folder's files and adds downloads."""

# ruff: noqa: E402
import sys
from pathlib import Path

import tests.widgets.solo_pages  # noqa: F401  It takes a kernel's comforts away.

sys.modules["numpy"] = None

from folkwidgets import Chouette, Nyout, Osselets
from folkwidgets.lessons import Entry, Prediction, builtin
from folkwidgets.lessons.parts.card import Picture
from tests.lessons.pupil import Pupil
from tests.widgets.screen import Screen

NAME = '<script>"&</style>'


def work_through(number):
    pupil = Pupil(number)
    parts = pupil.desk.lesson.parts
    pupil.bar.click("name", form={"name": NAME})
    pupil.bar.click("together")
    for part in parts:
        if isinstance(part, Prediction):
            pupil.do(part.key, "hands", field="0", form={"0": "7"})
            pupil.do(part.key, "lock")
    pupil.bar.click("together")
    pupil.enter(next(part.key for part in parts if isinstance(part, Entry)), pupil.desk.lesson.example)
    for part in parts:
        if isinstance(part, Picture):
            for command in pupil.card(part.key).offered:
                if command.endswith(("+10", "+1", " all", " pairs", " f", "given=six")):
                    pupil.screen(part.key).click(command)
    for screen in pupil.steps.values():
        for command in screen.offered:
            if command.endswith((" csv", " png")):
                screen.click(command)
    pupil.bar.click("hand in")
    return {name: data for screen in (pupil.bar, *pupil.steps.values()) for name, data in screen.files.items()}


def reopened(file):
    """What is downloaded after the file has been opened."""
    if file.suffix == ".json":
        screen = Screen({"nyout": Nyout, "chouette": Chouette, "osselets": Osselets}[file.stem]()).recall()
        screen.upload(file.read_bytes())
        if "save" not in screen.offered:
            screen.click("setup")
        screen.click("save")
    elif file.suffix == ".html":
        screen = Pupil(1).bar
        screen.upload(file.read_bytes())
        screen.click("hand in")
    else:
        pupil = Pupil(1).predict()
        pupil.screen("ours").upload(file.read_bytes(), action="ours file")
        pupil.do("ours", "take")
        screen = pupil.bar
        screen.click("hand in")
    (data,) = screen.files.values()
    return data


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for file in list(folder.iterdir()):
        Path(f"{file}.again").write_bytes(reopened(file))
    for number in builtin.numbers():
        for name, data in work_through(number).items():
            (folder / name).write_bytes(data)
