"""Takes a port, unless another program would answer in our place."""

import errno
import os
import socket
import sys

from folkwidgets.app.server.network import LOOPBACK

EVERY_INTERFACE = "0.0.0.0"
# Windows and macOS let these two share a port, and send 127.0.0.1 to whoever named it.
_PORTS_ARE_SHARED = sys.platform != "linux"
_OTHER = {LOOPBACK: EVERY_INTERFACE, EVERY_INTERFACE: LOOPBACK}


def listen(interface: str, port: int) -> socket.socket:
    """Raises `OSError`, with EADDRINUSE if the port is taken on either loopback or every interface."""
    if _PORTS_ARE_SHARED and port and interface in _OTHER and _is_taken(_OTHER[interface], port):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    family = socket.AF_INET6 if ":" in interface else socket.AF_INET
    # A class opens more connections at once than the default 128.
    return socket.create_server((interface, port), family=family, backlog=socket.SOMAXCONN)


def _is_taken(interface: str, port: int) -> bool:
    """It never listens, so nobody can connect to it."""
    with socket.socket() as trial:
        if os.name == "posix":  # Or the connections of a server that has just stopped would count.
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((interface, port))
        except OSError as error:
            return error.errno == errno.EADDRINUSE
    return False
