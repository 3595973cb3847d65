"""One kernel as Jupyter sees it: launched by our `Launcher`, reached with no needless wait, and ended at once."""

import asyncio
import os
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from folkwidgets.app.server.upstream import BeforeLaunch

# Twice this is within a page's deadline. Much less would give up on a crowd that starts on a slow laptop.
START_SECONDS = 45.0
_LONGEST_SOCKET_PATH = 100  # macOS allows 103 bytes, and Jupyter adds "-1" to "-5"
_RECONNECT_MS = 20


class WarmProvisioner(LocalProvisioner):
    _ended = False

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        launcher = self.parent.parent.launcher  # type: ignore[union-attr]
        self._launch = partial(launcher.launch, cmd[cmd.index("-f") :], options["env"], options["cwd"])
        self.process = await self._launch()
        return self.connection_info

    async def relaunch(self) -> None:
        """Another process at the same address, where the sockets that wait will find it."""
        await _kill(self.process)
        self.process = await self._launch()
        if self._ended:
            await _kill(self.process)

    async def send_signal(self, signum: int) -> None:
        """Jupyter interrupts a kernel before it ends it. One that is still starting would print a traceback."""
        if signum != signal.SIGINT:
            await super().send_signal(signum)

    async def kill(self, restart: bool = False) -> None:
        self._ended = True
        await _kill(self.process)


async def _kill(process: Any) -> None:
    if process:
        process.kill()
        # Jupyter looks only ten times a second.
        for _ in range(20):
            if process.poll() is None:
                await asyncio.sleep(0.005)


class PageClient(AsyncKernelClient):
    """Runs a page's cells, for which two channels are enough."""

    def start_channels(self, *_: bool, **__: bool) -> None:
        # It connects before the kernel listens, and by default would try again only after 100 to 200 ms.
        self.context.setsockopt(zmq.RECONNECT_IVL, _RECONNECT_MS)
        super().start_channels(stdin=False, hb=False, control=False)

    def stop_channels(self) -> None:
        # Jupyter's own would open the other three in order to close them.
        self.shell_channel.stop()
        self.iopub_channel.stop()
        self.context.destroy(linger=0)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """A kernel that dies or stalls as it starts is replaced, once."""
        if not await self._answers():
            await asyncio.shield(self.parent.provisioner.relaunch())  # type: ignore[union-attr]
            if not await self._answers():
                raise RuntimeError("The page's kernel did not start, twice")

    async def _answers(self) -> bool:
        """On both channels. Jupyter's own check then waits for 200 ms of silence."""
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and await self.is_alive():
            self.kernel_info()
            with suppress(Empty):
                await self.get_shell_msg(timeout=1)
                await self.get_iopub_msg(timeout=0.05)
                return True
        return False


class PageKernel(BeforeLaunch, ServerKernelManager):
    def client(self, **options: Any) -> Any:
        self.client_factory = PageClient
        return super().client(**options)

    def emit(self, schema_id: str, data: Any) -> None:
        """Nothing listens to Jupyter's events, and each kernel would load their schema again."""

    def before_launch(self, options: dict[str, Any]) -> None:
        self.kernel_id = self.kernel_id or options.pop("kernel_id")
        self.provisioner = WarmProvisioner(kernel_id=self.kernel_id, kernel_spec=self.kernel_spec, parent=self)
        # A port is chosen before the kernel binds it, and in a crowd another socket can take it first.
        path = str(Path(self.connection_file).with_name(self.kernel_id[-12:]))
        if sys.platform != "win32" and len(os.fsencode(path)) <= _LONGEST_SOCKET_PATH:
            self.transport, self.ip, self.cache_ports = "ipc", path, False
