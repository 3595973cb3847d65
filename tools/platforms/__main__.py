"""Prepares each platform, runs its tests with no network but loopback, and prints a line for each."""

import argparse
import importlib
import os
import subprocess
import sys
import time
from pathlib import Path

from tools.platforms import NAMES, Missing, program

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".venv" / "platforms"


def loopback_only() -> list[str]:
    """What goes before a command to give it a network of its own. Wine, Firefox and WebKit all call home."""
    if sys.platform != "linux":
        raise Missing("These checks need Linux, where a program can be kept off the network.")
    unshare = program("unshare", "It is in the package util-linux.")
    ip = program("ip", "It is in the package iproute2, and may be in /usr/sbin.")
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    # With mounts of its own too, since Wine's tests make a folder read-only.
    prefix = [unshare, "--net", "--mount", *as_root, "sh", "-c", '"$0" link set lo up && exec "$@"', ip]
    tried = subprocess.run([*prefix, "true"], capture_output=True, text=True)
    if tried.returncode:
        raise Missing(f"Could not make a network namespace. Allow them to users, or be root. {tried.stderr}".strip())
    return prefix


def check(name: str, prefix: list[str]) -> str | None:
    """Why this platform failed, if it did."""
    platform = importlib.import_module(f"tools.platforms.{name}")
    try:
        own = platform.prepare(CACHE)
    except (RuntimeError, OSError, subprocess.SubprocessError, SystemExit) as error:
        return f"not run. {error}"
    inherited = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
    # Jupyter finds its kernel's `python` on PATH.
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    command = [*prefix, sys.executable, "-m", "pytest", "-p", "no:nbval", *platform.TESTS]
    return "failed" if subprocess.call(command, cwd=ROOT, env={**inherited, "PATH": path, **own}) else None


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py platforms", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all, if none is given")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no platform {unknown[0]}. Choose from {', '.join(NAMES)}.")
    try:
        prefix = loopback_only()
    except Missing as error:
        sys.exit(str(error))
    CACHE.mkdir(parents=True, exist_ok=True)
    lines, failed = [], False
    for name in dict.fromkeys(names):
        print(f"\n== {name}", flush=True)
        start = time.monotonic()
        fault = check(name, prefix)
        failed |= fault is not None
        lines.append(f"{name:<12}{time.monotonic() - start:4.0f} s  {fault or 'passed'}")
    print("", *lines, sep="\n")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
