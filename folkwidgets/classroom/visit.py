"""What the server has found out about a page's visitor, handed to that page's kernel in its environment.

A browser can set none of it. Outside our server, as in JupyterLab, there is no visit.
"""

import json
import os
from dataclasses import asdict, dataclass

_VARIABLE = "FOLKWIDGETS_VISIT"


@dataclass(frozen=True)
class Visit:
    device: str
    address: str
    """Where other devices reach the server, with a final slash."""
    reachable: bool
    """Whether they can: false on loopback, and on Binder."""
    teacher: bool = False
    place: int | None = None
    """This device's place, on a page that a room has sent it to."""
    table: int | None = None
    """The table at which this device has a seat."""
    room: str | None = None
    """The code of the room that `place` is in."""
    on_binder: bool = False
    """Then no other device can join, whatever the server's options."""

    def as_environment(self) -> dict[str, str]:
        return {_VARIABLE: json.dumps(asdict(self))}


def this_visit() -> Visit | None:
    text = os.environ.get(_VARIABLE)
    return Visit(**json.loads(text)) if text else None
