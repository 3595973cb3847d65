"""The kernels behind the pages: which Python they run, and when they end."""

import time
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ApiPath
from traitlets import default

# Long enough for a page to load and connect, or to come back after the network dropped.
# A hidden tab's heart may beat only once a minute.
GRACE_SECONDS = 120.0
# Sweeps come each second. After a longer gap the machine has slept, and no page could have been heard.
_LONGEST_SWEEP_SECONDS = 5.0


class ThisPython(KernelSpecManager):
    """Sees no installed kernel, so `python3` falls back to the interpreter that runs the server."""

    @default("kernel_dirs")
    def _no_installed_kernels(self) -> list[str]:
        return []


class PageKernels(AsyncMappingKernelManager):
    """Ends a kernel when its page has gone. Jupyter's culler would also end a game whose players are thinking."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._silences: dict[str, float] = {}
        self._swept = time.monotonic()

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

    async def hear(self, kernel_id: str) -> bool:
        """Note a page's heartbeat, and say whether its kernel is still there."""
        if kernel_id not in self or self.get_kernel(kernel_id).shutting_down:
            return False
        self._silences[kernel_id] = 0
        return await ensure_async(self.get_kernel(kernel_id).is_alive())

    async def end_abandoned(self) -> None:
        """End each kernel whose page has been silent for `GRACE_SECONDS` of the machine's waking time."""
        before, self._swept = self._swept, time.monotonic()
        passed = min(self._swept - before, _LONGEST_SWEEP_SECONDS)
        self._silences = {each: self._silences.get(each, 0) + passed for each in self.list_kernel_ids()}
        for kernel_id in list(self._silences):
            if self._silences[kernel_id] >= GRACE_SECONDS:
                await self.end(kernel_id)
