"""Where kernels' processes come from: forks of a warm parent, or else spares that were started ahead. See `warm`."""

import asyncio
import json
import os
import select
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.launcher import launch_kernel

import folkwidgets

_LEAST_SPARES = 2
_PARENT_SECONDS = 60
# A page is one pupil's. NumPy's pools of threads would only crowd the other twenty-nine.
_THRIFT = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# ipykernel sets this as it starts, which is too late for a matplotlib that is already imported.
_INLINE = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
# As `-m`, but told where the server's package is. An editable install's .pth file may not say: Python 3.11 on Windows
# misreads an accent in it, and macOS hides it in iCloud. PYTHONPATH would put site-packages before Python's own.
_RUN_MODULE = (
    "import runpy, sys; home = sys.argv.pop(1); home in sys.path or sys.path.insert(0, home); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)"
)
_HOME = str(Path(folkwidgets.__file__).parents[1])
_PROGRAM = ["-P", "-c", _RUN_MODULE, _HOME, "folkwidgets.app.server.kernel_process"]


def may_fork() -> bool:
    """Windows cannot, and macOS's system libraries may crash in a fork."""
    return sys.platform == "linux" and os.environ.get("FOLKWIDGETS_FORK") != "0"


class Fork:
    """As much of `Popen` as a provisioner uses, for a process that is not our own child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._process = psutil.Process(pid)  # which is not fooled when the id is used again

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    wait = poll

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.kill()


class Launcher:
    def __init__(self) -> None:
        # On Windows, ipykernel watches the server through a handle that `launch_kernel` gives it.
        self._lifeline = () if sys.platform == "win32" else os.pipe()
        self._parent = self._start("parent") if may_fork() else None
        self._asking = threading.Lock()
        self._spares: deque[subprocess.Popen[bytes]] = deque()
        self.restock(0)

    def restock(self, expected: int) -> None:
        """Start or end one spare, on the way to having one for each page that is `expected`."""
        wanted = 0 if self._parent else max(_LEAST_SPARES, expected)
        if len(self._spares) < wanted:
            self._spares.append(self._start("spare"))
        elif len(self._spares) > wanted:
            _end(self._spares.pop())

    async def launch(self, arguments: list[str], environment: dict[str, str], folder: str) -> Any:
        """The process of a new kernel."""
        own = {name: value for name, value in environment.items() if os.environ.get(name) != value}
        order = json.dumps({"arguments": arguments, "environment": own, "folder": folder}).encode() + b"\n"
        if self._parent and (fork := await asyncio.to_thread(self._fork, order)):
            return fork
        while self._spares:
            with suppress(OSError):  # It died while it waited.
                return _tell(self._spares.popleft(), order)
        return _tell(self._start("spare"), order)

    def close(self) -> None:
        for process in filter(None, [self._parent, *self._spares]):
            _end(process)
        for end in self._lifeline:
            os.close(end)

    def _fork(self, order: bytes) -> Fork | None:
        with self._asking:
            if not (parent := self._parent):
                return None
            assert parent.stdout
            try:
                _tell(parent, order)
                answered = select.poll()
                answered.register(parent.stdout, select.POLLIN)
                return Fork(int(parent.stdout.readline() if answered.poll(_PARENT_SECONDS * 1000) else b""))
            except psutil.NoSuchProcess:
                return None
            except (OSError, ValueError):
                # It has died or stalled. Its forks play on.
                self._parent = None
                _end(parent)
                return None

    def _start(self, role: str) -> subprocess.Popen[bytes]:
        # 1 tells ipykernel that it has a server, but no parent process to watch.
        environment = {**_THRIFT, **_INLINE, **os.environ, "JPY_PARENT_PID": "1"}
        watched = self._lifeline[:1]
        return launch_kernel(
            [sys.executable, *_PROGRAM, role, *map(str, watched)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE if role == "parent" else None,
            env=environment,
            independent=bool(watched),
            cwd=Path(sys.executable).anchor,
            pass_fds=watched,
        )


def _tell(process: subprocess.Popen[bytes], order: bytes) -> subprocess.Popen[bytes]:
    assert process.stdin
    process.stdin.write(order)
    process.stdin.flush()
    return process


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # which closes its pipes, and waits for it
        pass
