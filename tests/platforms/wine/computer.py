"""A Windows computer, as Wine imitates one, whose user has a space and accents in her name."""

import os
import re
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import psutil

from tests.servers import Server, wait_until

# In UTF-8, "Á" has a byte that Windows-1252 cannot decode at all.
USER = "Zoé Ángel"
SERVER, KERNEL = "folkwidgets.app.double_click", "folkwidgets.app.server.kernel_process"


def _copy(pipe: IO[bytes], log: Path) -> None:
    with pipe, log.open("wb", buffering=0) as file:
        shutil.copyfileobj(pipe, file)


class Computer:
    def __init__(self, prefix: Path) -> None:
        self.prefix, self.drive = prefix, prefix / "drive_c"
        self.home = self.drive / "users" / USER
        # Nothing of the tests' own environment, such as their data folder, reaches it.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # Wine's C runtime lacks a function that NumPy calls. The other three would install or add menus.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "BROWSER": r"C:\browser.cmd",
        }
        self.start("winecfg", "-v", "win10", stdout=subprocess.DEVNULL).wait(180)
        (self.drive / "browser.cmd").write_bytes(b"@echo %* >>C:\\opened.txt\r\n")

    def start(self, *command: str, **options: Any) -> subprocess.Popen[bytes]:
        usual = {"env": self.environment, "stdin": subprocess.DEVNULL, "stderr": subprocess.STDOUT}
        return subprocess.Popen([os.environ["FOLKWIDGETS_TEST_WINE"], *command], **{**usual, **options})

    def windows_path(self, path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(self.drive).parts])

    def unzip(self, folder: Path) -> Path:
        with zipfile.ZipFile(os.environ["FOLKWIDGETS_TEST_ZIP"]) as archive:
            archive.extractall(folder)
        shutil.rmtree((packages := folder / "program/Lib/site-packages") / "rpds")
        shutil.copytree(Path(os.environ["FOLKWIDGETS_TEST_SWAPPED"], "rpds"), packages / "rpds")
        return folder

    def opened(self) -> list[str]:
        """Each address that its browser was asked to open."""
        file = self.drive / "opened.txt"
        return re.findall(r"(http[^\s\"]+)\"?\s", file.read_text(encoding="ascii")) if file.exists() else []

    def processes(self, argument: str = "") -> list[psutil.Process]:
        """To Linux, Wine's processes are not each other's children."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("WINEPREFIX") == str(self.prefix) and argument in " ".join(process.cmdline()):
                    found.append(process)
        return found

    def kill(self, argument: str = "") -> None:
        for process in self.processes(argument):
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def window(self, command: list[str], log: Path, **options: Any) -> Server:
        """Under Wine, Python cannot start with a Linux file as its output, so a pipe leads to the log."""
        process = self.start(*command, stdout=subprocess.PIPE, bufsize=0, **options)
        log.touch()
        threading.Thread(target=_copy, args=[process.stdout, log], daemon=True).start()
        return Server(process, log)

    def double_click(self, launcher: Path, log: Path, *options: str) -> Server:
        return self.window(["cmd", "/c", "call", self.windows_path(launcher), *options], log, cwd=self.drive)

    @contextmanager
    def serving(self, launcher: Path, log: Path, *options: str) -> Iterator[Server]:
        """Once it has opened the browser. The server's `url` is the one that it printed."""
        before = len(self.opened())
        server = self.double_click(launcher, log, *options)
        try:
            wait_until(lambda: self.opened()[before:] or server.process.poll() is not None, "the browser", 120)
            assert server.process.poll() is None
            server.url = re.search(r"http://127\.0\.0\.1:\d+/", server.output())[0]
            yield server
        finally:
            print(server.output())  # pytest shows this when the test fails
            self.kill("python.exe")
            server.process.kill()
            server.process.wait()
