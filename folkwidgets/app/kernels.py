"""The kernels behind the pages: which Python they run, and when they end."""

import time
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets import default

# Long enough for a page to load and connect, or to come back after the network dropped.
GRACE_SECONDS = 120.0


class ThisPython(KernelSpecManager):
    """Sees no installed kernel, so `python3` falls back to the interpreter that runs the server."""

    @default("kernel_dirs")
    def _no_installed_kernels(self) -> list[str]:
        return []


class PageKernels(AsyncMappingKernelManager):
    """Ends a kernel when its page has gone. Jupyter's culler would also end a game whose players are thinking."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._alone_since: dict[str, float] = {}

    async def start_for_page(self, folder: str, environment: dict[str, str]) -> str:
        kernel_id: str = await self.start_kernel(
            kernel_name="python3",
            path=ApiPath(folder),
            env=environment,
            # Kernels that start together would queue for IPython's one history file.
            extra_arguments=["--HistoryManager.enabled=False", "--IPKernelApp.log_level=ERROR"],
        )
        return kernel_id

    async def end(self, kernel_id: str) -> None:
        """End a kernel, unless it has ended or is ending."""
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]

    async def end_abandoned(self) -> None:
        """End each kernel that no page has been connected to for `GRACE_SECONDS`."""
        now = time.monotonic()
        self._alone_since = {
            kernel_id: self._alone_since.get(kernel_id, now)
            for kernel_id in self.list_kernel_ids()
            if not self._kernel_connections.get(kernel_id)
        }
        for kernel_id, since in self._alone_since.items():
            if now - since >= GRACE_SECONDS:
                await self.end(kernel_id)
