"""A figure's outline as PDF path operators, in thousandths of an em."""

from deckgen.pdf.operators import numbers
from deckgen.typeset.figures import Figure
from deckgen.typeset.font import Font

Point = tuple[float, float]


def figure_path(font: Font, figure: Figure) -> str:
    operators = []
    for part in figure.parts:
        pen = _Pen(1000 / font.units_per_em, (part.x, part.y))
        font.shaper.draw_glyph_with_pen(part.glyph, pen)
        operators += [*pen.operators, "f"] if pen.operators else []
    return " ".join(operators)


class _Pen:
    """The pen protocol of fontTools, which HarfBuzz draws with."""

    def __init__(self, scale: float, origin: Point) -> None:
        self.operators: list[str] = []
        self._scale = scale
        self._origin = origin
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
        left, bottom = self._origin
        moved = (value for x, y in points for value in (left + x, bottom + y))
        scaled = (round(value * self._scale, 1) for value in moved)
        self.operators.append(f"{numbers(*scaled)} {operator}")
        self._at = points[-1]


def _two_thirds(start: Point, end: Point) -> Point:
    return (start[0] + 2 * end[0]) / 3, (start[1] + 2 * end[1]) / 3
