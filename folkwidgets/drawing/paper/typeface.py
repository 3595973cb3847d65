"""The font that comes with matplotlib, so that lines break alike on every machine, cut down to what a page needs.

matplotlib takes a font apart again for each PDF. With all of DejaVu Sans, that is most of the time that printing takes.
"""

from functools import cache
from io import BytesIO
from pathlib import Path
from zlib import crc32

import matplotlib
from matplotlib.font_manager import FontProperties

from folkwidgets.atomic import write_whole
from folkwidgets.words.formula_signs import SIGNS

_KEPT = (
    range(0x0000, 0x0250),  # Latin
    range(0x0370, 0x0460),  # Greek and Cyrillic
    range(0x1D2C, 0x1D62),  # raised letters
    range(0x2000, 0x20C0),  # punctuation, raised and lowered figures, currencies
    range(0x2190, 0x2196),  # arrows
    range(0x2200, 0x2270),  # mathematics
    range(0x2713, 0x2719),  # ticks and crosses
    tuple(map(ord, sorted({*SIGNS.values(), *"ℕℤℚℝℂℙℬℰⱼ\u0302\u0303\u0304\u0305\u20d7"}))),  # what else formulas have
)
_DROPPED = ("FFTM", "GDEF", "GPOS", "GSUB", "MATH", "kern")
"""With no kerning and no ligatures, a line is as wide as its letters."""


@cache
def font(size: float, bold: bool, italic: bool = False) -> FontProperties:
    name = f"DejaVuSans-{'Bold' * bold}{'Oblique' * italic}".rstrip("-") + ".ttf"
    return FontProperties(fname=_cut_down(name), size=size)


@cache
def _cut_down(name: str) -> Path:
    recipe = crc32(repr((matplotlib.__version__, _KEPT, _DROPPED)).encode())
    file = Path(matplotlib.get_cachedir(), f"folkwidgets-{recipe:08x}-{name}")
    if not file.exists():
        from fontTools import subset, ttLib

        cutter = subset.Subsetter(subset.Options(hinting=False, notdef_outline=True, drop_tables=list(_DROPPED)))
        cutter.populate(unicodes=[code for codes in _KEPT for code in codes])
        with ttLib.TTFont(Path(matplotlib.get_data_path(), "fonts", "ttf", name), recalcTimestamp=False) as face:
            cutter.subset(face)
            face.save(data := BytesIO())
        write_whole(file, data.getvalue())
    return file
