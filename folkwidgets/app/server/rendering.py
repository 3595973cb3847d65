"""Turns a notebook, or an error, into HTML with our template."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

import jinja2
import nbformat
from tornado.web import StaticFileHandler
from voila import __version__ as voila_version
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from folkwidgets.app.home_progress import progress_words
from folkwidgets.app.markdown_formulas import typeset
from folkwidgets.app.pages import HOME, Page, frame_words, is_on_page
from folkwidgets.app.server.lesson_cards import cards
from folkwidgets.app.server.light import is_still, light_page
from folkwidgets.words import fallback
from folkwidgets.words.language import notice

TEMPLATE = Path(__file__).parent.with_name("template")
STATIC = Path(__file__).parent.with_name("static")
# Voila's front end needs it before any widget's own script has come.
_ANY_SIGNAL = (Path(__file__).parents[2] / "widgets" / "static" / "any_signal.js").read_text(encoding="utf-8")

_TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATE), autoescape=True)
_WIDGET_EXTENSIONS = {"@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"}
_LIVE_CANVAS_EXTENSION = "jupyter-matplotlib"


class Renderer(NotebookRenderer):  # type: ignore[misc]  # Voila has no types
    page: Page

    async def load_notebook(self, path: str) -> Any:
        # Jupyter's own loader would look for a signature, and keep a database of them in the user's home.
        notebook = nbformat.reads(json.dumps(self.page.notebook), as_version=4)  # type: ignore[no-untyped-call]
        notebook.metadata.kernelspec = {"name": "python3", "language": "python", "display_name": "Python 3"}
        notebook.cells = list(filter(is_on_page, notebook.cells))
        if Path(path).name.startswith("lesson-"):  # MathJax would bring all of Jupyter's scripts to every tablet.
            for cell in notebook.cells:
                cell.source = typeset(cell.source) if cell.cell_type == "markdown" else cell.source
        return notebook

    def hang_up(self) -> None:
        """Close the sockets to the kernel, which Voila does only after a page's last cell."""
        if client := getattr(getattr(self, "executor", None), "kc", None):
            client.stop_channels()


@cache
def _front_end(voila: Any) -> dict[str, Any]:
    """Voila reads every installed extension's files for this."""
    # Unless both are None, Voila fetches MathJax from the internet instead of using its own copy.
    offline = {"mathjax_url": None, "mathjax_config": None}
    found: dict[str, Any] = get_page_config(voila.base_url, offline, voila.log, voila.voila_configuration)
    return found


async def notebook_renderer(file: Path, page: Page, query: str, settings: dict[str, Any]) -> Renderer:
    """Voila's renderer for one visit to one page."""
    voila = settings["voila"]
    front_end = dict(_front_end(voila))
    wanted = _WIDGET_EXTENSIONS if page.layout == "game" else {*_WIDGET_EXTENSIONS, _LIVE_CANVAS_EXTENSION}
    front_end["federated_extensions"] = [each for each in front_end["federated_extensions"] if each["name"] in wanted]
    # Voila's files have no hash in their names. Under its version, browsers can keep them for good.
    front_end["fullStaticUrl"] += f"/v{voila_version}"
    renderer = Renderer(
        notebook_path=str(file),
        page_config=front_end,
        base_url=voila.base_url,
        template_paths=[str(TEMPLATE)],
        traitlet_config=voila.config,
        voila_configuration=voila.voila_configuration,
        contents_manager=voila.contents_manager,
    )
    renderer.page = page
    await renderer.initialize()
    # An exporter knows nothing of a visit, and each new one would compile the templates again.
    renderer.exporter = settings.setdefault("exporter", renderer.exporter)
    renderer.resources.update(_resources(page, voila.base_url, query))
    renderer.resources["is_still"] = is_still
    renderer.resources["light"] = lambda cells: light_page(cells, renderer.executor.widget_state, voila.base_url)
    return renderer


def html(template: str, page: Page, base_url: str, query: str = "", /, **values: object) -> str:
    """A page that is no notebook, in the same frame."""
    return _TEMPLATES.get_template(f"{template}.html.j2").render(resources=_resources(page, base_url, query), **values)


def _resources(page: Page, base_url: str, query: str = "") -> dict[str, Any]:
    def asset(name: str) -> str:
        # The address holds the file's hash, so that browsers can keep it for good.
        return StaticFileHandler.make_static_url(
            {"static_path": str(STATIC), "static_url_prefix": f"{base_url}static/"}, name
        )

    wanted = page.wanted or page.language
    # Outside the room, a pupil would miss the teacher's changes, and leave a game for the tablet's next pupil.
    home = f"join/{page.room['code']}?lang={wanted}" if page.room else f"{wanted}/{HOME}"
    return {
        "page": page,
        "progress": progress_words(page),
        "words": frame_words(),
        "base_url": base_url,
        "home": base_url + home,
        "other_languages": {code: name for code, name in page.offered.items() if code != wanted},
        "notice": notice(page.language),
        "fallen_back": {wanted: notice(wanted, fallen_back=True)} if wanted != page.language else {},
        "lesson_language": fallback(page.language),
        "switch": lambda code: f"?{query}{'&' if query else ''}lang={code.replace('_', '-')}",
        "asset": asset,
        "any_signal": _ANY_SIGNAL,
        "sprite": lambda name: f"{base_url}sprites/{name}.svg",
        "cards": partial(cards, fallback(page.language)),
    }
