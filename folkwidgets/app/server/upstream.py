"""Every use of a private name of Voila, ipykernel or jupyter_client. tests/app/test_upstream.py fails if one changes.

A kernel imports this too, so it imports none of them until it must.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any, ClassVar


def choose_event_loop(voila: Any) -> None:
    """Tornado needs the selector loop on Windows. Voila asks for it only in `initialize`, which we leave out."""
    voila._init_asyncio_patch()


class BeforeLaunch:
    """For a kernel manager. jupyter_client has no public step between naming a kernel and choosing its transport."""

    def before_launch(self, options: dict[str, Any]) -> None:
        raise NotImplementedError

    async def _async_pre_start_kernel(self, **options: Any) -> Any:
        self.before_launch(options)
        return await super()._async_pre_start_kernel(**options)  # type: ignore[misc]


class _SysWithoutModules:
    modules: ClassVar[dict[str, ModuleType]] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)


@contextmanager
def modules_hidden() -> Iterator[None]:
    """As it starts, ipykernel lists every module's file, for a debugger that a page does not have.

    Merely to visit each module writes to its reference count, which would give every fork 5 MB of copies.
    """
    from ipykernel import ipkernel

    vars(ipkernel)["sys"] = _SysWithoutModules()
    try:
        yield
    finally:
        vars(ipkernel)["sys"] = sys
