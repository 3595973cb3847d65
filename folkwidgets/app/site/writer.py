"""Writes the site's pages in the language in use, with the server's templates."""

import json
from base64 import b64decode
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import jinja2

from folkwidgets.app.home_progress import progress_words
from folkwidgets.app.markdown_formulas import typeset
from folkwidgets.app.pages import HOME, Link, Page, frame_words, is_on_page, notebook_in, read_page
from folkwidgets.app.server.lesson_cards import LessonCard, cards
from folkwidgets.app.site import links, messages
from folkwidgets.app.site.assets import Assets
from folkwidgets.lessons.rich_text import formula_styles
from folkwidgets.widgets.markup import as_html
from folkwidgets.words import _, all_languages, fallback, language
from folkwidgets.words.language import notice

Json = dict[str, Any]

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent.with_name("template")), autoescape=True
)


def code_in(file: Path) -> list[str]:
    cells = filter(is_on_page, notebook_in(file)["cells"])
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@dataclass(frozen=True)
class Writer:
    site: Path
    assets: Assets
    runtime: Mapping[str, Any]
    languages: Sequence[str]
    keys: bool = False
    packaged: bool = False
    """The page goes inside a learning platform's, and leads nowhere else."""
    left_out: Collection[str] = ()
    """The numbers of the lessons that the site does not have."""
    partial: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The pages of each partial language."""

    def cards(self) -> list[LessonCard]:
        return [card for card in cards(fallback(language())) if card.lesson.number not in self.left_out]

    def notebook(self, notebooks: Path, file: Path, ran: Json | None) -> None:
        """`ran` is what `running` made of its code, if it has any."""
        page = read_page(notebooks, file)
        page = replace(page, companions=[kept for link in page.companions if (kept := self._companion(link))])
        outputs = iter(ran["outputs"] if ran else ())
        blocks: list[Json] = []
        for cell in filter(is_on_page, page.notebook["cells"]):
            if cell["cell_type"] == "markdown":
                blocks.append({"cell": cell, "prose": self._prose("".join(cell["source"]))})
            elif cell["cell_type"] == "code":
                blocks += [self._block(cell, output, file.stem) for output in next(outputs)]
        widgets = [block for block in blocks if "widget" in block]
        styles = dict.fromkeys(css for block in widgets for css in block["styles"])
        if any("<math>" in block.get("prose", "") for block in blocks):
            styles[formula_styles()] = None
        self.page(
            f"{file.stem}.html",
            "site/notebook",
            replace(page, has_code=bool(widgets)),
            blocks=blocks,
            styles=[f"../{self.assets.add('widget.css', css)}" for css in styles],
            start=self._start(ran["program"] if ran else "", [block["widget"] for block in widgets]),
            status=messages.status_html(),
            is_home=file.name == HOME,
        )

    def page(self, name: str, template: str, page: Page, /, **values: object) -> None:
        """`name` is the page's address within its language's folder."""
        resources = self._resources(page, "../" * (name.count("/") + 1), name)
        self._write(f"{language()}/{name}", template, resources=resources, **values)

    def entrance(self) -> None:
        """index.html, which leads to the visitor's language."""
        names = {code: name for code, name in all_languages().items() if code in self.languages}
        resources: dict[str, Any] = self._resources(Page(_("Language"), offered=names), "./", "home.html")
        resources["other_languages"] = {}
        self._write("index.html", "site/entrance", resources=resources, names=names)

    def _write(self, address: str, template: str, **values: object) -> None:
        html = links.to_files(_TEMPLATES.get_template(f"{template}.html.j2").render(**values))
        if language() in self.partial:
            html = links.to_fallback(html, self.partial[language()], fallback(language()))
        (self.site / address).parent.mkdir(parents=True, exist_ok=True)
        (self.site / address).write_bytes(html.encode())

    def _resources(self, page: Page, root: str, name: str) -> Json:
        others = {code: own for code, own in page.offered.items() if code in self.languages and code != page.language}
        lacking = [code for code in self.partial if code not in page.offered and fallback(code) == page.language]
        return {
            "page": page,
            "progress": progress_words(page),
            "words": frame_words() | _words(),
            "home": None if self.packaged else f"{root}{page.language}/home.html",
            "other_languages": {} if self.packaged else others,
            "notice": notice(page.language),
            "fallen_back": {code: notice(code, fallen_back=True) for code in lacking},
            "lesson_language": fallback(page.language),
            "switch": lambda code: f"{root}{code}/{name}",
            "asset": lambda name: root + self.assets.of_frame(name),
            "sprite": lambda name: root + self.assets.sprite(name),
            "cards": self.cards,
            "site": {
                "root": root,
                "scripts": root + self.assets.scripts,
                "has_keys": self.keys,
                "packaged": self.packaged,
            },
        }

    def _companion(self, link: Link) -> Link | None:
        if link.href.startswith("../join") or (link.for_teacher and self.packaged):
            return None
        if link.for_teacher:
            guide = f"{link.href}.html" if self.keys else f"one-screen.html#{link.href.removeprefix('teacher/')}"
            return replace(link, href=guide)
        return link

    def _prose(self, markdown: str) -> str:
        from nbconvert.filters.markdown_mistune import markdown2html_mistune

        html: str = markdown2html_mistune(typeset(links.without_server_offers(markdown)))
        return links.unlinked(html) if self.packaged else html

    def _block(self, cell: Json, output: Json, stem: str) -> Json:
        if "widget" in output:
            tree = json.loads(output["widget"]["_scene"])["tree"]
            return output | {
                "scene": as_html(tree, lambda name: {"src": f"../{self.assets.sprite(name)}", "loading": "lazy"})
            }
        if "webp" in output:
            alt = cell["metadata"].get("folkwidgets", {}).get("alt", frame_words()["figure"])
            return output | {"figure": f"../{self.assets.add(f'{stem}.webp', b64decode(output['webp']))}", "alt": alt}
        return output

    def _start(self, program: str, states: Sequence[Json]) -> Json:
        """What site.js needs. Its addresses are relative to the root."""
        # In one file, the faces of a die compress to little more than one of them.
        sprites = {name: svg for state in states for name, svg in state["_sprites"].items()}
        return {
            "root": "../",
            "language": language(),
            "runtime": self.runtime,
            "program": program,
            "canvases": [
                {
                    "script": self.assets.add("widget.js", state["_esm"]),
                    "sprites": list(state["_sprites"]),
                    "state": {"_memory": state["_memory"]},
                }
                for state in states
            ],
            "sprites": self.assets.add("sprites.json", json.dumps(sprites, sort_keys=True)),
            "words": messages.words(),
        }


def _words() -> dict[str, str]:
    return {
        "teachers_get_here": _("Teach any lesson from one screen, and print its sheets."),
        "rooms": _(
            "Everything here runs on this device. For a room that a class joins with a code, "
            "or one game on several devices, "
            "install and run Folkwidgets on a computer of your own."
        ),
        "licences": _("Licences"),
    }
