"""Which zip each module travels in, so that a game's first move waits for no more than it needs.

Putting a module too late is safe: `late_modules` brings it when it is imported. Only those that Pyodide itself starts
with must be early.
"""

from folkwidgets.app.site.imports import imported_by, module_of, reached, top_level, within
from folkwidgets.app.site.sources import Sources

# Pyodide's start, and what the standard library imports inside functions that every page calls.
_EARLY = [
    "_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind", "pyodide.code", "pyodide.ffi",
    "pyodide.webloop", "pyodide._package_loader", "importlib.abc", "encodings.utf_8", "encodings.utf_8_sig",
    "encodings.ascii", "encodings.latin_1", "encodings.cp437", "zipfile", "warnings", "traceback", "locale",
]  # fmt: skip
_LESSONS = {"folkwidgets.lessons", "folkwidgets.app.site.scorm_desk", "folkwidgets.app.site.scorm_suspend"}
# Only the modules of ours that import them need these: reading a spreadsheet, and rooms.
_ON_DEMAND = {
    "folkwidgets.tallies",
    "folkwidgets.classroom",
    "folkwidgets.widgets.shared",
    "folkwidgets.drawing.paper",
    "folkwidgets.lessons.parts.importing",
    "folkwidgets.lessons.in_room",
}
_HEAVY = {"numpy", "matplotlib", "contourpy", "fontTools", "segno", "charset_normalizer", "sqlite3"}


def assign(found: Sources) -> dict[str, str]:
    """The name in the bundle of each file's zip: "stdlib", "package", "lessons", "more" or "numpy"."""
    code = top_level(found.stdlib | found.dependencies | found.ours)
    ours = top_level(found.ours)

    def is_light(file: str) -> bool:
        module = module_of(file)
        imported = imported_by(reached(ours, [module]))
        return not within(module, _ON_DEMAND) and not any(name.partition(".")[0] in _HEAVY for name in imported)

    theirs = {file for file in ours if not file.startswith("folkwidgets/")}  # A teacher's lessons.
    light = [module_of(file) for file in ours if file not in theirs and is_light(file)]
    for_games = reached(code, [*_EARLY, *(module for module in light if not within(module, _LESSONS))])
    # A lesson is found by its file, so all of them come together.
    lessons = [module_of(file) for file in ours if file.endswith("/lesson.py") or file in theirs]
    for_lessons = reached(code, [*light, *lessons])

    def part(file: str) -> str:
        if file in found.numpy or file.endswith(".npz"):
            return "numpy"
        if file in for_games or not file.endswith(".py"):
            return "stdlib" if file in found.stdlib else "package"
        return "lessons" if file in for_lessons else "more"

    return {file: part(file) for files in found for file in files}
