"""Builds the static site from the server's notebooks."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from folkwidgets import printing, words
from folkwidgets.app.commands import say_left_out
from folkwidgets.app.pages import FALLBACK_LANGUAGE, NOTEBOOKS, find_page, shown_in
from folkwidgets.app.site import bundle, offline, own_lessons, paper, processes, teaching
from folkwidgets.app.site import runtime as runtimes
from folkwidgets.app.site.assets import Assets
from folkwidgets.app.site.folder import replacing_site
from folkwidgets.app.site.links import SERVER_ONLY
from folkwidgets.app.site.writer import Writer, code_in
from folkwidgets.game_list import games
from folkwidgets.lessons import lesson_list, trial
from folkwidgets.lessons.lesson_file import LessonFile
from folkwidgets.listing import visible_in
from folkwidgets.rules import options as check
from folkwidgets.words import speaking


def build(
    folder: Path,
    *,
    keys: bool = False,
    runtime: Path | None = None,
    languages: Sequence[str] | None = None,
    only: Sequence[str] | None = None,
    packaged: bool = False,
    notebooks: Path = NOTEBOOKS,
) -> None:
    """Write the site in `folder`, in place of an earlier one.

    `only` names the pages to build, such as "nyout". A `packaged` page stands alone, inside another site's.
    """
    codes = list(languages or words.all_languages())
    whole = list(dict.fromkeys(map(words.fallback, codes)))
    codes += [code for code in whole if code not in codes]
    every = page_names(notebooks)
    names = every if only is None else [check.one_of("page", name, every) for name in only]
    with (
        replacing_site(Path(folder)) as site,
        TemporaryDirectory() as verdicts,
        trial.shared_in(verdicts),
        ThreadPoolExecutor() as others,
    ):
        fetched = runtimes.fetch(runtime)
        carried = _carried(only, fetched, whole)
        left_out = lesson_list.others().keys() - {file.name for file in carried}
        names = [name for name in names if name not in map(lesson_list.stem, left_out)]
        files = {code: _files(notebooks, names, code) for code in codes}
        running = {code: others.submit(_run, files[code], code) for code in codes}
        sheets = [sheet for sheet in _sheets(keys, only) if printing.lesson_of(sheet[0]) not in left_out]
        printed = [others.submit(paper.write, site, code, sheets) for code in whole]
        bundled = bundle.write(site, fetched, solved=not packaged, lessons=own_lessons.shipped(carried))
        partial = {code: {file.stem for file in files[code]} for code in codes if code not in whole}
        writer = Writer(site, Assets(site), bundled, codes, keys, packaged, left_out, partial)
        for code in codes:
            with speaking(code):
                for file in files[code]:
                    writer.notebook(notebooks, file, running[code].result().get(file.name))
                if only is None and code in whole:
                    teaching.write_one_screen(writer)
                if keys and code in whole:
                    teaching.write_keys(writer)
        for job in printed:
            job.result()
        if not packaged:
            with speaking(codes[0]):
                writer.entrance()
            offline.finish(site, lazy=[bundled["numpy"], *bundled["tables"].values()])


def add_page(folder: Path, file: Path, language: str) -> None:
    """Write one more notebook as a page of a site that has its home page. It is not kept for use offline."""
    home = (folder / language / "home.html").read_text(encoding="utf-8")
    runtime = json.loads(home.partition('id="site-page" type="application/json">')[2].partition("</script>")[0])[
        "runtime"
    ]
    with speaking(language):
        writer = Writer(folder, Assets(folder), runtime, [language])
        writer.notebook(file.parent.parent, file, _run([file], language).get(file.name))


def page_names(notebooks: Path = NOTEBOOKS) -> list[str]:
    written = (file.stem for file in visible_in(notebooks / FALLBACK_LANGUAGE, "*.ipynb"))
    listed = [*(game.name for game in games()), *map(lesson_list.stem, lesson_list.numbers())]
    return sorted({*written, *listed}.difference(SERVER_ONLY))


def _carried(only: Sequence[str] | None, runtime: runtimes.Runtime, codes: Sequence[str]) -> list[LessonFile]:
    """The teacher's lessons that go on the site. One that cannot is reported, and stops a build that named it."""
    wanted = [file for name, file in lesson_list.others().items() if only is None or lesson_list.stem(name) in only]
    if only is None:
        say_left_out(lesson_list.broken())
        wanted = [file for file in wanted if file.name in lesson_list.working_others()]
    for file in wanted:
        lesson_list.find(file.name)
    unfit = own_lessons.unfit(wanted, runtime, codes)
    if unfit and only is not None:
        raise unfit[0]
    say_left_out(unfit)
    return [file for file in wanted if file.name not in {error.name for error in unfit}]


def _files(notebooks: Path, names: Sequence[str], code: str) -> list[Path]:
    own = [f"{name}.ipynb" for name in names if shown_in(notebooks, f"{name}.ipynb", code) == code]
    with speaking(code):
        return [file for name in own if (file := find_page(notebooks, name))]


def _run(files: Sequence[Path], code: str) -> dict[str, Any]:
    with speaking(code):
        cells = {file.name: sources for file in files if (sources := code_in(file))}
    return processes.ask("folkwidgets.app.site.running", code, cells) if cells else {}


def _sheets(keys: bool, only: Sequence[str] | None) -> list[tuple[str, str]]:
    if only is not None and not keys:
        return [(printing.name_of("worksheet", n), "a4") for n in lesson_list.numbers() if lesson_list.stem(n) in only]
    return [(name, size) for name in printing.names() if keys or not printing.is_key(name) for size in printing.PAPERS]
