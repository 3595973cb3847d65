"""The files at the top of the zip."""

from pathlib import Path

_TOP = Path(__file__).with_name("top")
_LAUNCHERS = {"Play": "play", "Teach a class": "teach", "New lesson": "new"}


def write(folder: Path) -> None:
    script = (_TOP / "launcher.cmd").read_text(encoding="utf-8")
    for name, purpose in _LAUNCHERS.items():
        # cmd.exe loses its place in a file with bare line feeds, and reads accents by the computer's code page.
        text = script.replace("{name}", name).replace("{purpose}", purpose)
        (folder / f"{name}.cmd").write_text(text, encoding="ascii", newline="\r\n")
    advice = (_TOP / "read-me.txt").read_text(encoding="utf-8")
    (folder / "Read me.txt").write_text(advice, encoding="utf-8-sig", newline="\r\n")
