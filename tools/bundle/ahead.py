"""What a first start would otherwise spend its time on: drawings, solved tables and bytecode."""

import os
import shutil
import sys
from pathlib import Path

from tools.bundle import interpreter
from tools.bundle.errors import run

_MAKE = """
import sys
from pathlib import Path
from folkwidgets.app.site.tables import solved
from folkwidgets.drawing.sprites import names, sprite

for name in names():
    sprite(name)
for name, table in solved().items():
    file = Path(sys.argv[1], name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(table)
"""


def draw_and_solve(package: Path, ready: Path, data: Path) -> None:
    """With the code in `package`, since a drawing is kept under a hash of its code. `data` keeps the tables."""
    shutil.rmtree(data / "drawings", ignore_errors=True)
    environment = {**os.environ, "FOLKWIDGETS_DATA": str(data), "PYTHONPATH": str(package)}
    run("make the drawings and tables", sys.executable, "-c", _MAKE, ready, cwd=package, env=environment)
    shutil.copytree(data / "drawings", ready / "drawings")


def compile_bytecode(program: Path) -> None:
    """Unchecked, since unzipping changes files' times, and a read-only folder could keep no new bytecode."""
    python = [sys.executable]
    if "{}.{}".format(*sys.version_info) != interpreter.VERSION:
        python += ["-m", "uv", "run", "--no-project", "--isolated", "--python", interpreter.VERSION, "python"]
    options = ["-q", "-j", "0", "--invalidation-mode", "unchecked-hash"]
    # A relative path, because the bytecode holds it.
    run("compile the bytecode", *python, "-I", "-W", "ignore", "-m", "compileall", *options, "Lib", cwd=program)
