"""The pages' icon as a PNG, which is what home screens take."""

from functools import cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

ICON = Path(__file__).parents[1] / "static" / "icon.svg"
FELT = "#2f5546"
TILT = -10
# Android may crop an icon to a circle of 80% of its width.
MARGIN = 12


@cache
def png(side: int) -> bytes:
    """The icon's rectangles and circles on a square of felt, `side` pixels wide."""
    from matplotlib.figure import Figure
    from matplotlib.patches import Circle, FancyBboxPatch, Patch
    from matplotlib.transforms import Affine2D

    figure = Figure(figsize=(1, 1), facecolor=FELT)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-MARGIN, 64 + MARGIN), ylim=(64 + MARGIN, -MARGIN))
    axes.set_axis_off()
    for group in ElementTree.parse(ICON).iter():
        for shape in group:
            at = {name: float(value) for name, value in shape.items() if value[0].isdigit()}
            patch: Patch
            if shape.tag.endswith("}rect"):
                patch = FancyBboxPatch(
                    (at["x"], at["y"]), at["width"], at["height"], f"round,pad=0,rounding_size={at['rx']}"
                )
            elif shape.tag.endswith("}circle"):
                patch = Circle((at["cx"], at["cy"]), at["r"])
            else:
                continue
            patch.set(
                facecolor=shape.get("fill", group.get("fill")),
                edgecolor=shape.get("stroke", "none"),
                linewidth=at.get("stroke-width", 0) * 72 / (64 + 2 * MARGIN),
                transform=Affine2D().rotate_deg_around(32, 32, TILT) + axes.transData,
            )
            axes.add_patch(patch)
    image = BytesIO()
    figure.savefig(image, format="png", dpi=side, metadata={"Software": None})
    return image.getvalue()
