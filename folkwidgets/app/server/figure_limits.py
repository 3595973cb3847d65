"""How large a page may make an ipympl figure. matplotlib draws whatever size it is asked for, at 13 bytes a pixel."""

from typing import Any

MOST_PIXELS = 8_000_000
_SIDES = 1, 4096
_RATIOS = 0.1, 5
_RATIO_FIELDS = {"set_dpi_ratio": "dpi_ratio", "set_device_pixel_ratio": "device_pixel_ratio"}
_USUAL_AREA = 640 * 480
_UNSAID_SIDE = 800


class FigureSizes:
    """For one kernel. It counts the largest size with the largest ratio, since a figure also answers on its toolbar."""

    def __init__(self) -> None:
        self._area: float = _USUAL_AREA
        self._ratio: float = 1

    def allow(self, content: dict[str, Any]) -> bool:
        """False only for a widget's message that would make a figure too large."""
        area, ratio = self._area, self._ratio
        match content:
            case {"data": {"content": {"type": "resize"} as event}}:
                width, height = (event.get(side, _UNSAID_SIDE) for side in ("width", "height"))
                if not (_within(width, *_SIDES) and _within(height, *_SIDES)):
                    return False
                area = max(area, width * height)
            case {"data": {"content": {"type": str(kind)} as event}} if kind in _RATIO_FIELDS:
                if not _within(asked := event.get(_RATIO_FIELDS[kind], 1), *_RATIOS):
                    return False
                ratio = max(ratio, asked)
        if area * ratio**2 > MOST_PIXELS:
            return False
        self._area, self._ratio = area, ratio
        return True


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and low <= value <= high
