"""The canvas alone, with no widget and no host."""

from folkwidgets.widgets.canvas import Canvas
from folkwidgets.widgets.scene import el


def test_a_scene_that_fails_to_draw_shows_an_error_over_the_last_one(caplog):
    left, sent = [1], []

    def draw():
        return el("button", str(1 / left[-1]), data_do="go", on=lambda _message: left.append(0))

    canvas = Canvas(draw)
    canvas.compose()
    canvas.carry = lambda message, _buffers: sent.append(message)
    canvas.receive({"action": "go", "move": 0}, [])
    assert "Something went wrong" in str(sent)
    assert '"1.0"' in canvas.snapshot()
    assert "ZeroDivisionError" in caplog.text
