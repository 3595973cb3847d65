"""The lessons' pictures, drawn while the site is built, since a browser has no matplotlib."""

import sys

from folkwidgets.lessons import Picture, lesson_list
from folkwidgets.lessons.parts import picture_files
from folkwidgets.words import languages, speaking


def drawn() -> dict[str, bytes]:
    """By path, from a folder on `sys.path`. One that fails is named, and its page shows the description instead."""
    files = {}
    for code in languages():
        with speaking(code):
            for lesson in lesson_list.working().values():
                for part in (part for part in lesson.parts if isinstance(part, Picture)):
                    path = f"{picture_files.BUNDLED}/{picture_files.file_name(lesson.number, part.key)}"
                    try:
                        files[path] = picture_files.drawn(part.drawing)
                    except picture_files.NotDrawnError as error:
                        print(f"{lesson.number}, {part.key}: {error}", file=sys.stderr)
    return files
