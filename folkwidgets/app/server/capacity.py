"""How many kernels and connections this machine can hold."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

RESERVED = 2
"""Places beyond the cap, for the teacher's view and the projector."""
TO_REFUSE = 32
"""Connections beyond the most that are served, which are only told to wait."""
_KERNEL_BYTES = 75 * 2**20
_SHARE_OF_MEMORY = 0.65
_FILES_PER_KERNEL, _OWN_FILES = 40, 64
_CONNECTIONS_PER_PAGE = 7  # of those 40: a browser's six, and the websocket
_ENOUGH_CONNECTIONS = 1024
_WANTED_FILES = (65_536, 10_240, 4096, 1024)  # macOS refuses more than 10,240, whatever its hard limit says
_CONTAINER_MEMORY = Path("/sys/fs/cgroup/memory.max")


def raise_file_limit() -> int | None:
    """Raise the limit on open files as far as is allowed and useful, and give it. None where there is none."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for wanted in _WANTED_FILES:
        with suppress(ValueError, OSError):
            files = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
            resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
            return files
    return soft


def memory() -> int:
    """The machine's, or the container's share of it."""
    total: int = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        return min(total, int(_CONTAINER_MEMORY.read_text(encoding="ascii")))
    return total


def most_kernels(memory: int, files: int | None) -> int:
    limits = [int(memory * _SHARE_OF_MEMORY) // _KERNEL_BYTES - RESERVED]
    if files is not None:
        limits.append((files - _OWN_FILES) // _FILES_PER_KERNEL - RESERVED)
    return max(1, min(limits))


def most_connections(kernels: int, files: int | None) -> int:
    """Each page's, and more for devices that have no page yet, as far as the kernels leave files over."""
    pages = kernels + RESERVED
    more = _ENOUGH_CONNECTIONS
    if files is not None:
        more = max(0, min(more, files - _OWN_FILES - pages * _FILES_PER_KERNEL))
    return pages * _CONNECTIONS_PER_PAGE + more
