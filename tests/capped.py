"""Runs code under a cap on memory, so that a limit which fails cannot take the machine."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

MEGABYTE = 2**20
needs_a_cap = pytest.mark.skipif(sys.platform != "linux", reason="Windows has no RLIMIT_AS, and macOS ignores it")
# Each thread would otherwise reserve address space that it never uses.
THRIFTY = {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}


def cap(megabytes):
    """Python that caps its own process, and those that it starts."""
    return f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({megabytes * MEGABYTE},) * 2)"


def peak(pid):
    """The most memory that a process has had, in megabytes."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def peak_from_now(pid):
    """Forget a process's peak so far, and give what it has now."""
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return peak(pid)


def run_capped(code, megabytes, data):
    """What the code leaves in `result`."""
    program = f"{cap(megabytes)}\n{code}\nimport json; print(json.dumps(result))"
    done = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, **THRIFTY, "FOLKWIDGETS_DATA": str(data)},
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])
