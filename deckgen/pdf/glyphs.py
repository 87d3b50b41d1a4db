"""What one character code draws: all the glyphs of a cluster, joined into a single glyph.

A letter and its marks, or an Indic syllable, then extracts as exactly its text. Shown one by one
inside ActualText instead, pdfium doubles Thai syllables and reverses Arabic words, poppler splits
words, and pypdf ignores the ActualText. Lengths here are in the font's own units.
"""

from functools import lru_cache
from typing import NamedTuple

from deckgen.pdf.operators import numbers
from deckgen.pdf.typeface import Font

Point = tuple[float, float]


class Glyph(NamedTuple):
    number: int
    x_offset: int
    y_offset: int
    advance: int


class Cluster(NamedTuple):
    """Characters and the glyphs that draw them, which cannot be told apart any further."""

    text: str
    glyphs: tuple[Glyph, ...]


class Component(NamedTuple):
    glyph: int
    x: int
    y: int


class Composite(NamedTuple):
    parts: tuple[Component, ...]
    advance: int

    @property
    def is_plain_glyph(self) -> bool:
        return len(self.parts) == 1 and not self.parts[0].x and not self.parts[0].y


@lru_cache(maxsize=8192)
def join_glyphs(font: Font, glyphs: tuple[Glyph, ...], rise: int) -> tuple[Composite, int]:
    """A cluster's composite, and the kerning to add after it.

    The rise of a superscript is built in too, since a raised baseline extracts as a new line.
    """
    parts = []
    pen = 0
    for glyph, x_offset, y_offset, advance in glyphs:
        parts.append(Component(glyph, pen + x_offset, rise + y_offset))
        pen += advance
    composite = Composite(tuple(parts), max(0, pen))
    if composite.is_plain_glyph:  # All its uses share one code, however they are kerned.
        composite = composite._replace(advance=font.shaper.get_glyph_h_advance(parts[0].glyph))
    return composite, pen - composite.advance


def bounds(font: Font, composite: Composite) -> tuple[int, int, int, int]:
    """Left, bottom, right and top."""
    xs, ys = [], []
    for part in composite.parts:
        left, top, width, height = font.shaper.get_glyph_extents(part.glyph) or (0, 0, 0, 0)
        if width:
            xs += [part.x + left, part.x + left + width]
            ys += [part.y + top, part.y + top + height]
    return (min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)


def outline(font: Font, composite: Composite) -> str:
    """PDF path operators, in thousandths of an em."""
    operators = []
    for part in composite.parts:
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
