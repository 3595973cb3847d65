"""Time and memory to read the largest tables: `python -m benchmarks.sheets`. Linux or macOS.

Each file is read in a new process, to rows and then to counts. The baseline is the bare parser on the same bytes.
"""

import csv
import io
import random
import resource
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from time import process_time
from xml.parsers import expat
from zipfile import ZipFile

from folkwidgets import tallies
from folkwidgets.play import files
from folkwidgets.tallies import sheets
from tests.play.packing import ods, ods_cell, ods_row, xlsx

FACES = ("dos", "creux", "i", "s")


def filled(size: int, row: Callable[[int], str]) -> str:
    """Rows from the second on, to just under the size."""
    text = io.StringIO()
    for number in count(2):
        if text.tell() > size * 0.99:
            break
        text.write(row(number))
    return text.getvalue()


def tables() -> Iterator[tuple[str, bytes]]:
    rng = random.Random(0)
    text, unpacked = sheets.LARGEST, sheets.LARGEST_UNPACKED
    yield "csv, one stick score a row", ("sticks\n" + filled(text, lambda n: f"{rng.randint(1, 5)}\n")).encode()
    yield "csv, numbered throws", ("n,face\n" + filled(text, lambda n: f"{n - 1},{rng.choice(FACES)}\n")).encode()

    strings = "".join(f"<si><t>{word}</t></si>" for word in (*FACES, "n", "face"))
    head = '<row r="1"><c r="A1" t="s"><v>4</v></c><c r="B1" t="s"><v>5</v></c></row>'

    def throw(n: int) -> str:
        face = f'<c r="B{n}" t="s"><v>{rng.randrange(4)}</v></c>'
        return f'<row r="{n}" spans="1:2" x14ac:dyDescent="0.25"><c r="A{n}"><v>{n - 1}</v></c>{face}</row>'

    yield "xlsx, numbered throws", xlsx(head + filled(unpacked, throw), strings)
    far = "".join(f'<row r="{n}"><c r="XFD{n}" s="0"/></row>' for n in range(3, 1003))
    yield "xlsx, empty cells far right", xlsx(head + throw(2) + far, strings)

    head = ods_row(ods_cell("n"), ods_cell("face"))
    rows = filled(unpacked, lambda n: ods_row(ods_cell(n - 1), ods_cell(rng.choice(FACES))))
    yield "ods, numbered throws", ods(head, rows)
    empty = ods_row(ods_cell(times=16_384), times=1_048_574)
    yield "ods, a whole empty grid", ods(head, ods_row(ods_cell(1), ods_cell("dos")), empty)


def bare(data: bytes) -> None:
    if data.startswith(files.ZIP):
        with ZipFile(io.BytesIO(data)) as archive:
            for name in (name for name in archive.namelist() if name.endswith(".xml")):
                parser = expat.ParserCreate()
                parser.StartElementHandler = lambda tag, attributes: None
                parser.ParseFile(archive.open(name))
    else:
        deque(csv.reader(io.StringIO(data.decode())), maxlen=0)


def peak_mb() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # There, getrusage counts the parent's peak too.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1000
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure(job: str, file: str) -> None:
    data, began = Path(file).read_bytes(), process_time()
    {"bare": bare, "rows": sheets.sheets, "counts": tallies.read}[job](data)
    print(process_time() - began, peak_mb())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in tables():
            (file := Path(folder, "table")).write_bytes(data)
            command = [sys.executable, "-m", "benchmarks.sheets"]
            took = {
                job: [float(figure) for figure in subprocess.check_output([*command, job, file]).split()]
                for job in ("bare", "rows", "counts")
            }
            baseline = took.pop("bare")[0]
            figures = (f"{job} {s:.2f} s ({s / baseline:.1f} x bare), {mb:.0f} MB" for job, (s, mb) in took.items())
            print(f"{name:28} {len(data) / 1e6:.2f} MB:", "; ".join(figures), flush=True)


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
