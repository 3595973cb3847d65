"""Which of a browser's messages may reach its kernel.

Voila stops requests to run code. It would still let a browser build any widget class that the kernel has imported,
and it trusts a binary message's count of its own parts, where one huge number would stall the server.
"""

import json
import struct
from typing import Any, NamedTuple

BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_TYPES = ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")
# On this, a page asks for the state of the widgets that are already there.
_CONTROL = "jupyter.widget.control"
_MOST_PARTS = 64


class Request(NamedTuple):
    id: str
    kind: str
    content: dict[str, Any]

    @property
    def is_event(self) -> bool:
        data = self.content.get("data")
        return isinstance(data, dict) and data.get("method") == "custom"


def admitted(message: str | bytes, protocol: str | None) -> Request | None:
    """None for a message that must go no further."""
    try:
        channel, header, content = _binary(message) if protocol == BINARY_PROTOCOL else _text(message)
        request = Request(header["msg_id"], header["msg_type"], content)
        opens_control = request.kind == "comm_open" and content["target_name"] == _CONTROL
    except (ValueError, LookupError, TypeError, RecursionError, struct.error):
        return None
    sound = channel == "shell" and isinstance(request.id, str) and isinstance(content, dict)
    return request if sound and (request.kind in _TYPES or opens_control) else None


def finished(parts: list[bytes]) -> str | None:
    """The id of the request that the kernel says it has done with, if these signed parts of a message say so."""
    _signature, header, parent, _metadata, content, *_buffers = parts
    if b"status" in header and b"idle" in content and json.loads(header)["msg_type"] == "status":
        request_id: str | None = json.loads(parent).get("msg_id")
        return request_id
    return None


def _binary(message: Any) -> tuple[str, Any, Any]:
    (count,) = struct.unpack_from("<Q", message)
    if count > _MOST_PARTS:
        raise ValueError(count)
    starts = struct.unpack_from(f"<{count}Q", message, 8)
    if list(starts) != sorted(starts):  # Parts that overlap would multiply the message.
        raise ValueError(starts)
    channel, header, content = (message[starts[part] : starts[part + 1]].decode() for part in (0, 1, 4))
    return channel, json.loads(header), json.loads(content)


def _text(message: str | bytes) -> tuple[str, Any, Any]:
    """Jupyter's older protocol, for a proxy that drops the choice of one."""
    if isinstance(message, bytes):  # JSON, then buffers
        count, start, end = struct.unpack_from("!3I", message)
        starts = struct.unpack_from(f"!{min(count, _MOST_PARTS)}I", message, 4)
        if not 2 <= count <= _MOST_PARTS or list(starts) != sorted(starts):
            raise ValueError(count)
        message = message[start:end].decode()
    whole = json.loads(message)
    return whole["channel"], whole["header"], whole["content"]
