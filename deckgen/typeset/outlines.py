"""A glyph's outline as PDF path operators, in thousandths of an em."""

from functools import lru_cache
from math import ceil, floor

from .font import Font
from .operators import numbers

Point = tuple[float, float]


@lru_cache(maxsize=4096)
def glyph_path(font: Font, glyph: int) -> str:
    pen = _Pen(1000 / font.units_per_em)
    font.shaper.draw_glyph_with_pen(glyph, pen)
    return " ".join([*pen.operators, "f"]) if pen.operators else ""


def glyph_box(font: Font, glyph: int) -> tuple[int, int, int, int]:
    """Left, bottom, right and top."""
    extents = font.shaper.get_glyph_extents(glyph) or (0, 0, 0, 0)
    left, top, width, height = (value * 1000 / font.units_per_em for value in extents)
    return floor(left), floor(top + height), ceil(left + width), ceil(top)


class _Pen:
    """The pen protocol of fontTools, which HarfBuzz draws with."""

    def __init__(self, scale: float) -> None:
        self.operators: list[str] = []
        self._scale = scale
        self._at: Point = (0, 0)

    def moveTo(self, point: Point) -> None:
        self._add("m", point)

    def lineTo(self, point: Point) -> None:
        self._add("l", point)

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self._add("c", first, second, end)

    def qCurveTo(self, control: Point, end: Point) -> None:
        self._add("c", _two_thirds(self._at, control), _two_thirds(end, control), end)

    def closePath(self) -> None:
        self.operators.append("h")

    def _add(self, operator: str, *points: Point) -> None:
        scaled = (round(value * self._scale, 1) for point in points for value in point)
        self.operators.append(f"{numbers(*scaled)} {operator}")
        self._at = points[-1]


def _two_thirds(start: Point, end: Point) -> Point:
    return (start[0] + 2 * end[0]) / 3, (start[1] + 2 * end[1]) / 3
