"""`python -m tools.bundle` writes dist/folkwidgets-windows.zip."""

import argparse
import sys
import tempfile
from pathlib import Path

from folkwidgets.app.double_click import READY
from tools.bundle import ahead, archive, interpreter, launchers, licences, pruning, wheels
from tools.bundle.errors import BuildError

ROOT = Path(__file__).resolve().parents[2]
ZIP = ROOT / "dist" / "folkwidgets-windows.zip"
_CACHE = ROOT / ".venv" / "bundle"


def build(work: Path) -> int:
    top, own = work / "zip", work / "own"
    program = top / "program"
    _CACHE.mkdir(parents=True, exist_ok=True)
    print("Fetching Python and the wheels for Windows.", flush=True)
    works = interpreter.install(program, _CACHE) + wheels.install(wheels.build_own(ROOT, own), ROOT, program)
    licences.write(top / "Licences", works)
    pruning.prune(program)
    print("Making the drawings, the solved tables and the bytecode.", flush=True)
    ahead.draw_and_solve(own, program / READY, _CACHE / "data")
    ahead.compile_bytecode(program)
    launchers.write(top)
    # The checkout's own path may be as short as /app, which many files hold by chance.
    return archive.write(top, ZIP, private=[work, ROOT / ".venv", ROOT / "folkwidgets" / "app"])


def main() -> None:
    argparse.ArgumentParser(prog="python run.py bundle", description="Build the zip for 64-bit Windows.").parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="folkwidgets-") as work:
            files = build(Path(work))
    except (BuildError, OSError) as error:
        sys.exit(f"No zip was written. {error}")
    print(f"Wrote {ZIP.relative_to(ROOT)}: {ZIP.stat().st_size / 1e6:.0f} MB, {files:,} files.")


if __name__ == "__main__":
    main()
