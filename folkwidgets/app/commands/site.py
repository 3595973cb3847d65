"""`folkwidgets site`: the games and lessons as files that any web host can serve."""

import argparse
import sys
from pathlib import Path

from folkwidgets.app.commands import Refusal
from folkwidgets.words import _


def summary() -> str:
    return _("write the games and lessons as a website that needs no server of its own")


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help=_("the folder to write in"))
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--keys", action="store_true", help=_("add the teachers’ pages and keys, for anyone to read"))
    kind.add_argument("--scorm", metavar="LESSON", help=_("write one lesson as a SCORM 1.2 zip instead"))
    parser.add_argument(
        "--runtime", type=Path, metavar="DIR", help=_("take Pyodide and NumPy from this folder, and download nothing")
    )


def run(options: argparse.Namespace) -> None:
    # As in `serve`: jsonschema would spend two seconds on a grammar that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if options.scorm is not None:
        from folkwidgets.app.site import scorm
        from folkwidgets.lessons import lesson_list

        try:
            lesson_list.find(options.scorm)
        except ValueError as error:
            raise Refusal(str(error)) from None
        print(scorm.write(options.folder, options.scorm, runtime=options.runtime))
        return
    from folkwidgets.app.site.build import build

    print(_("Building the site. The first time takes a few minutes."), flush=True)
    build(options.folder, keys=options.keys, runtime=options.runtime, notebooks=options.notebooks)
    print(_("The site is in {folder}. Copy that folder to any web host.", folder=options.folder))
    print(_("To try it on this computer, run this, then open {address}", address="http://localhost:8000/"))
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
