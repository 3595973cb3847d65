"""The ladder of stages, to print and tick off."""

from folkwidgets.drawing.paper.flow import Sheet
from folkwidgets.drawing.paper.marks import BOLD, Style
from folkwidgets.drawing.paper.ruled_tables import BLANK, Cell, Row, fill, header
from folkwidgets.rules import osselets
from folkwidgets.words import _


def ladder(sheet: Sheet) -> None:
    sheet.head(sheet.title)
    rules = _(
        "Cast five bones and choose one, the mother. Toss her, turn or pick up bones with the same hand, and catch "
        "her. A bone must show the stage’s face before you pick it up. A drop or a missed sweep ends your turn, and "
        "you start that stage again next time. Climb from the bottom, and tick each stage that you finish."
    )
    sheet.text(rules, Style(8.5), gap=6)
    sweeps = {1: _("one at a time"), 2: _("two, then two"), 3: _("three and one"), 4: _("all four at once")}
    rows = []
    for stage in reversed(osselets.STAGES):
        shown = [stage.face] * stage.size if stage.face else osselets.FACES
        cells = [
            Cell(str(stage), BOLD, centred=False, shaded=stage.size == 1),
            Cell(sprites=[f"bone-{face}" for face in shown], face=20, centred=False),
            Cell(sweeps[stage.size] if stage.face else _("four different faces, all at once"), centred=False),
        ]
        rows.append(Row([*cells, *[BLANK] * 4]))
    head = Row([header(_("Name"), centred=False, span=3), *[BLANK] * 4], 28)
    fill(sheet, [70, 135, 100, *[(sheet.width - 305) / 4] * 4], [head], rows, tallest=42)
