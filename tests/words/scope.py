"""What a partial language covers: the home page, the games, the throwing table, "How to play" and the puzzles."""

from fnmatch import fnmatch

PAGES = [
    *("about-chouette", "about-nyout", "about-osselets"),
    *("chouette", "home", "nyout", "osselets", "puzzles", "table", "throws"),
]

_SOURCES = [
    *("analysis/display.py", "analysis/distribution.py", "analysis/players.py", "analysis/simulation.py"),
    *("app/game_pages.py", "app/home_progress.py", "app/pages.py"),
    *("app/server/handlers.py", "app/server/joining.py", "app/server/notebooks.py", "app/server/rooms.py"),
    *("app/site/in_browser.py", "app/site/messages.py", "app/site/offline.py", "app/site/writer.py"),
    *("classroom/tables.py", "drawing/*", "games/*", "play/*", "widgets/*"),
    *("words/aliases.py", "words/coach.py", "words/language.py", "words/seats.py", "words/throws.py"),
]
# Printed sheets, and what only other pages show.
_LEFT_OUT = ["games/*/sheets.py", "games/*/live.py", "games/nyout/findings.py", "widgets/tournament.py"]


def is_covered(file: str) -> bool:
    """`file` is a path within the package."""
    return any(fnmatch(file, each) for each in _SOURCES) and not any(fnmatch(file, each) for each in _LEFT_OUT)
