"""Tells when a page can do without Voila's front end, and what `light.js` then needs to show it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from folkwidgets.app.server.hashed_assets import keep

State = Mapping[str, Any]

_VIEW = "application/vnd.jupyter.widget-view+json"
_CANVAS_TRAITS = {"_esm", "_scene", "_sprites", "_memory"}
# Whatever MathJax might take for the start of a formula.
_FORMULA = re.compile(r"\$|\\[(\[]|\\begin\b")


@dataclass(frozen=True)
class Light:
    """Scripts, styles and drawings are named by their addresses, so that a browser fetches each only once."""

    canvases: list[dict[str, Any]]
    scripts: list[str]
    styles: list[str]
    sprites: str


def light_page(cells: Sequence[Mapping[str, Any]], states: Mapping[str, State], base_url: str) -> Light | None:
    """For cells that have run, and the state of each widget that they made. None if any of them needs Jupyter."""
    canvases = {model: state for model, state in states.items() if _is_plain_canvas(state, states)}
    if any(_needs_jupyter(cell, canvases) for cell in cells):
        return None

    def addresses(trait: str, suffix: str) -> dict[str, str]:
        texts = dict.fromkeys(state[trait] for state in canvases.values() if state.get(trait))
        return {text: address(text, suffix) for text in texts}

    def address(text: str, suffix: str) -> str:
        return f"{base_url}kept/{keep(text, suffix).name}"

    scripts = addresses("_esm", ".js")
    # The shared styles come once, and first. A second copy would undo the own styles of the widget before it.
    styles = (text for state in canvases.values() for text in state.get("_css", "").split("/* own styles */"))
    # In one file, the faces of a die compress to little more than one of them.
    sprites = {name: svg for state in canvases.values() for name, svg in state["_sprites"].items()}
    return Light(
        canvases=[
            {
                "id": model,
                "script": scripts[state["_esm"]],
                "sprites": list(state["_sprites"]),
                "state": {"_scene": state["_scene"], "_memory": state["_memory"]},
            }
            for model, state in canvases.items()
        ],
        scripts=list(scripts.values()),
        styles=[address(text, ".css") for text in dict.fromkeys(styles) if text],
        sprites=address(json.dumps(sprites, sort_keys=True), ".json"),
    )


def is_still(output: Mapping[str, Any]) -> bool:
    """A picture or a plain value, which the template writes out itself."""
    return set(output["data"]) in ({"image/png"}, {"text/plain"}, {"image/png", "text/plain"})


def _is_plain_canvas(state: State, states: Mapping[str, State]) -> bool:
    """One that was given a layout, a class or a tooltip is left to ipywidgets, which knows how to apply them."""
    if not state.keys() >= _CANVAS_TRAITS:
        return False
    layout = states.get(state["layout"].removeprefix("IPY_MODEL_"), {})
    styled = any(value for name, value in layout.items() if not name.startswith("_"))
    return not (styled or state.get("_dom_classes") or state.get("tooltip"))


def _needs_jupyter(cell: Mapping[str, Any], canvases: Mapping[str, State]) -> bool:
    if cell["cell_type"] == "markdown":
        return "html" not in cell.get("metadata", {}).get("folkwidgets", {}) and bool(_FORMULA.search(cell["source"]))
    # The template itself shows printed text and errors, which have no data.
    shown = (output["data"] for output in cell.get("outputs", ()) if "data" in output and not is_still(output))
    return any(data.get(_VIEW, {}).get("model_id") not in canvases for data in shown)
