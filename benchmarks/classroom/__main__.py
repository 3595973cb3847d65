"""Ours beside stock Voila with ipympl and with Output: `python -m benchmarks.classroom [PART ...]`."""

import argparse
import json
import os
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.classroom import crowd, growth, single, sizes
from benchmarks.classroom.contenders import CONTENDERS, FORKED, OURS
from benchmarks.classroom.report import figure, markdown, say, table
from folkwidgets.app.server.capacity import raise_file_limit

IN_PROCESS = {"sizes": sizes.sizes, "growth": growth.growth}
SERVED = {
    "single": (single.single, CONTENDERS),
    "table": (single.table, [FORKED]),
    "burst": (crowd.burst, CONTENDERS),
    "steady": (crowd.steady, OURS),
}
PARTS = [*SERVED, *IN_PROCESS]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parsed() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=CONTENDERS, help="the servers to run")
    for name, default, meaning in [
        ("moves", 30, "moves timed in the browser"),
        ("visits", 3, "first visits timed in the browser"),
        ("pages", 30, "pages in a burst, and pupils in the class"),
        ("bursts", 10, "bursts for each of ours"),
        ("slow-bursts", 1, "bursts for each baseline"),
        ("seconds", 300, "how long the class plays"),
        ("slow-seconds", 20, "how long it plays unforked, at most"),
    ]:
        parser.add_argument(f"--{name}", type=positive, default=default, metavar="N", help=f"{meaning} ({default})")
    results = Path(tempfile.gettempdir(), "folkwidgets-classroom.json")
    parser.add_argument("--json", type=Path, default=results, metavar="FILE", help=f"the figures ({results})")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    options.parts = options.parts or PARTS
    return options


@contextmanager
def attempt(title: str, results: dict[str, Any]) -> Iterator[None]:
    say(title)
    start = time.monotonic()
    try:
        yield
    except Exception as failure:  # The other parts are still worth their minutes.
        traceback.print_exc()
        results.setdefault("failed", {})[title] = repr(failure)[:200]
    say(f"  took {time.monotonic() - start:.0f} s")


def measure(options: argparse.Namespace, results: dict[str, Any]) -> None:
    for part in options.parts:
        if part in IN_PROCESS:
            with attempt(part, results):
                results[part] = IN_PROCESS[part]()
            continue
        run, names = SERVED[part]
        for name in (each for each in names if each in options.only):
            with attempt(f"{part}, {name}", results):
                found = run(name, options)
                results.setdefault(name, {}).update(found)
                shown = (f"{key} {figure(value)}" for key, value in found.items() if isinstance(value, int | float))
                say(f"  {', '.join(shown)}")


def main() -> int:
    options, results, start = parsed(), {}, time.monotonic()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    raise_file_limit()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        os.environ["FOLKWIDGETS_DATA"] = data
        try:
            measure(options, results)
        except KeyboardInterrupt:
            results.setdefault("failed", {})["the run"] = "interrupted"
    options.json.write_text(json.dumps({"options": vars(options), **results}, indent=1, default=str) + "\n")
    say(f"\nTook {time.monotonic() - start:.0f} s. The figures are in {options.json}.\n")
    for part in IN_PROCESS:
        if part in results:
            say(f"{markdown(results[part])}\n")
    if results.keys() & set(CONTENDERS):
        say(table(results, options.pages))
    for what, why in results.get("failed", {}).items():
        say(f"FAILED: {what}: {why}")
    return int("failed" in results)


if __name__ == "__main__":
    sys.exit(main())
