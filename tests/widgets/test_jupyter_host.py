"""What the Jupyter host gives to a notebook program's own encoder."""

from folkwidgets import Nyout
from tests.widgets.screen import elements


def test_an_action_leaves_as_a_plain_string_since_marimo_encodes_no_subclass():
    game, sent = Nyout(pieces=1), []
    game._send = lambda message, buffers=None: sent.append(message)
    game.play("throw 3")
    (patch,) = [each["content"]["patch"] for each in sent if "patch" in each.get("content", {})]
    (action,) = [each["data-action"] for each in elements(patch) if each.get("data-action")]
    assert (action, type(action)) == ("start-3", str)
