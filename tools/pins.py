"""Writes pins.txt: the version of every dependency that run.py installs, chosen so that each system has wheels.

The present pins are kept where they still fit. `--upgrade` takes the newest releases instead.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "pins.txt"
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# Each system as `sys.platform` and `platform.machine()` give it, and uv's name for it.
SYSTEMS = {
    ("linux", "x86_64"): "x86_64-manylinux_2_28",
    ("linux", "aarch64"): "aarch64-manylinux_2_28",
    ("win32", "AMD64"): "x86_64-pc-windows-msvc",
    ("win32", "ARM64"): "aarch64-pc-windows-msvc",
    ("darwin", "x86_64"): "x86_64-apple-darwin",
    ("darwin", "arm64"): "aarch64-apple-darwin",
}
# Extras, and the oldest macOS for them. Each stage keeps the versions of those before it, so that no tool of the
# tests holds back what a teacher installs.
STAGES = [(["live", "server"], "11.0"), (["site"], "14.0"), (["platforms"], "14.0")]

Versions = dict[str, str]


class Target(NamedTuple):
    platform: str
    machine: str
    python: str


TARGETS = [Target(*system, python) for system, python in product(SYSTEMS, PYTHONS)]
# Where the tests run. The others take its versions wherever those have wheels.
TESTED = TARGETS[0]


class NoWheels(Exception):
    """No choice of versions has a wheel for every package."""


def lines(versions: Versions) -> str:
    return "".join(f"{name}=={version}\n" for name, version in versions.items())


def resolve(target: Target, extras: list[str], macos: str, preferred: str, fixed: Versions) -> Versions:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "pins.txt")
        output.write_text(preferred, encoding="utf-8")
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--only-binary=:all:", "--quiet"]
        command += ["--python-platform", SYSTEMS[target.platform, target.machine], "--python-version", target.python]
        command += ["--prerelease=disallow", "--no-header", "--no-annotate", "-o", str(output), "-c", "-"]
        command += [f"--extra={extra}" for extra in extras]
        env = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": macos}
        # Most targets need nothing that an earlier one did not fetch, and asking the index again is slow.
        for cached in [[]] if target == TESTED else [["--offline"], []]:
            done = subprocess.run(
                command + cached, input=lines(fixed), cwd=ROOT, env=env, capture_output=True, encoding="utf-8"
            )
            if not done.returncode:
                break
        if "No solution found" in done.stderr:
            raise NoWheels(done.stderr)
        if done.returncode:
            sys.exit(f"{done.stderr}uv failed, so {PINS.name} is as it was.")
        return dict(line.split("==") for line in output.read_text(encoding="utf-8").split())


def choose(target: Target, preferred: str) -> Versions:
    """The versions for as many stages as have wheels there."""
    chosen: Versions = {}
    for extras, macos in STAGES:
        try:
            chosen |= resolve(target, extras, macos, preferred, chosen)
        except NoWheels as error:
            why = str(error).strip().splitlines()[-1].strip()
            print(f"{' '.join(target)} cannot have [{','.join(extras)}]. {why}", flush=True)
            if target == TESTED:
                sys.exit(str(error))
            break
    return chosen


def marker(targets: list[Target], among: list[Target], *, negated: bool = False) -> str:
    """A marker that holds for `targets` and for no other of `among`, or the reverse."""
    equals, both, either = ("!=", " or ", " and ") if negated else ("==", " and ", " or ")
    names = ["sys_platform", "platform_machine", "python_version"]
    terms, left = [], set(targets)
    for fields in [(2,), (0,), (0, 1), (0, 2), (0, 1, 2)]:  # The widest terms first.
        for target in targets:
            alike = {other for other in among if all(other[field] == target[field] for field in fields)}
            if target in left and alike <= set(targets):
                terms.append(both.join(f"{names[field]} {equals} '{target[field]}'" for field in fields))
                left -= alike
    return either.join(f"({term})" if both in term and len(terms) > 1 else term for term in terms)


def pins(chosen: dict[Target, Versions]) -> str:
    """A constraints file. Every system gets one version of each package, a system that we do not know too."""
    text = ["# Written by `python run.py pins`. A constraints file: it installs nothing by itself.", "#"]
    text.append("# The games have wheels for these systems and Pythons. run.py reads these lines.")
    for system in SYSTEMS:
        pythons = [target.python for target, versions in chosen.items() if target[:2] == system and versions]
        text.append(" ".join(["# wheels:", *system, *pythons]))
    for name in sorted({name for versions in chosen.values() for name in versions}):
        has = {target: versions[name] for target, versions in chosen.items() if name in versions}
        usual = has.get(TESTED) or Counter(has.values()).most_common(1)[0][0]
        others = [target for target, version in has.items() if version != usual]
        text.append(f"{name}=={usual}" + (f" ; {marker(others, list(has), negated=True)}" if others else ""))
        for version in sorted({has[target] for target in others}):
            text.append(f"{name}=={version} ; {marker([each for each in has if has[each] == version], list(has))}")
    return "\n".join([*text, ""])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py pins", description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest releases")
    present = "" if parser.parse_args().upgrade else PINS.read_text(encoding="utf-8")
    tested = choose(TESTED, present)
    preferred = lines(tested) + "\n".join(line for line in present.splitlines() if line.split("==")[0] not in tested)
    with ThreadPoolExecutor(6) as pool:
        chosen = dict(zip(TARGETS, pool.map(lambda target: choose(target, preferred), TARGETS), strict=True))
    PINS.write_text(pins(chosen), encoding="utf-8", newline="\n")
    print(f"Wrote {PINS.name}. Run `python run.py test` before you commit it.")


if __name__ == "__main__":
    main()
