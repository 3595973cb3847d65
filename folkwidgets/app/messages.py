"""Which of a browser's messages may reach its kernel.

Voila stops requests to run code. It would still let a browser build any widget class that the kernel has imported,
and it trusts a binary message's count of its own parts, where one huge number would stall the server.
"""

import json
import struct
from typing import Any

BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_TYPES = ("comm_msg", "comm_close", "comm_info_request", "kernel_info_request")
# On this, a page asks for the state of the widgets that are already there.
_CONTROL = "jupyter.widget.control"
_MOST_PARTS = 64


def may_pass(message: str | bytes, protocol: str | None) -> bool:
    try:
        channel, header, content = _binary(message) if protocol == BINARY_PROTOCOL else _text(message)
        kind = header["msg_type"]
        opens_control = kind == "comm_open" and content["target_name"] == _CONTROL
        return channel == "shell" and isinstance(content, dict) and (kind in _TYPES or opens_control)
    except (ValueError, LookupError, TypeError, RecursionError, struct.error):
        return False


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
