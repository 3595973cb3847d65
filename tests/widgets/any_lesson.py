"""Works through any lesson. It needs nothing of the tests, so JupyterLite's kernel can import a copy."""

from random import Random


def work_through(desk, screens):
    """Predict, type the lesson's example, then press a few things in each step. `screens` show the steps."""
    # Not at the top: a program may have to choose its host first.
    from folkwidgets.lessons import Entry, Prediction

    def press(command, **more):
        next(screen for screen in screens if command in screen.offered).click(command, **more)

    for part in desk.lesson.parts:
        if isinstance(part, Prediction):
            press(f"{part.key} 0")
            press(f"{part.key} lock")
    entry = next(part for part in desk.lesson.parts if isinstance(part, Entry))
    for key, count in desk.lesson.example.items():
        press(f"{entry.key} type", field=key, form={key: str(count)})
    thrown = desk.throws.total() == sum(desk.lesson.example.values())
    rng = Random(1)
    for screen in screens:
        commands = screen.offered
        for command in rng.sample(commands, min(len(commands), 6)):
            if command in screen.offered:
                screen.click(command, form={"answer": "1/2"})
    return {"open steps": sum(not screen.find("shut") for screen in screens), "thrown": thrown}
