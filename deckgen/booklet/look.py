"""The sizes and colours in force at one point of a document."""

from __future__ import annotations

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from deckgen.booklet.flow import PaintFunction
from deckgen.pdf.canvas import Canvas, rounded_path
from deckgen.pdf.colors import BLACK, GOOD_CONTRAST, WHITE, contrast, fractions, from_fractions, mix
from deckgen.pdf.units import MM
from deckgen.typeset import TextStyle

INK = "#22222b"
LEAST_SIZE = 7
LARGE_PRINT = 18
_LARGEST_DISPLAY = 36  # In large print, so that a title keeps its words whole.
_FULL_SIZE = 9.5
_DARKENING = 0.083  # The share of black that each step towards a readable colour adds.


@dataclass(frozen=True)
class PageStyle:
    """`size` is that of body text, and the unit of every gap. `page` is the height for text."""

    size: float
    color: str
    ink: str
    right_to_left: bool
    page: float
    align: Literal["start", "center", "end"] = "start"
    on_dark: bool = False
    thrifty: bool = False  # Whether saving paper comes before keeping sections whole.
    large_print: bool = False  # Nothing is then smaller than LARGE_PRINT.

    @property
    def least(self) -> float:
        return LARGE_PRINT if self.large_print else LEAST_SIZE

    @property
    def tallest(self) -> float:
        """The most height that a picture may take."""
        return self.page * 0.45

    @property
    def scale(self) -> float:
        """Points for each millimetre that a template asks for: pictures scale with the text."""
        return MM * self.size / _FULL_SIZE

    @property
    def filled(self) -> bool:
        """Whether ink may be spent on backgrounds."""
        return self.ink == "color"

    @property
    def accent(self) -> str:
        """The colour, darkened until it can be read on white, and white on it."""
        return BLACK if self.ink == "mono" else _readable(self.color)

    @property
    def tint(self) -> str:
        return _paled(self.color)

    @property
    def hairline(self) -> str:
        return "#808080" if self.ink == "mono" else mix(self.accent, WHITE, 0.6)

    @property
    def body(self) -> TextStyle:
        color = WHITE if self.on_dark else BLACK if self.ink == "mono" or self.large_print else INK
        return TextStyle(self.size, color=color, align=self.align, leading=1.34)

    def display(self, scale: float) -> TextStyle:
        color = WHITE if self.on_dark else self.accent
        size = self.size * scale
        size = min(max(size, LARGE_PRINT), _LARGEST_DISPLAY) if self.large_print else size
        return TextStyle(size, "display", color=color, align=self.align, leading=1.18)

    def smaller(self, scale: float) -> PageStyle:
        return replace(self, size=max(self.size * scale, min(self.size, self.least)))

    def left(self, start: float, width: float, within: float) -> float:
        """The left edge of something that lies `start` from where lines begin."""
        return within - start - width if self.right_to_left else start


def rounded(radius: float, fill: str | None = None, stroke: str | None = None) -> PaintFunction:
    def paint(canvas: Canvas, width: float, height: float) -> None:
        edge = rounded_path(width, height, min(radius, width / 2, height / 2))
        canvas.setFillColor(fractions(fill or WHITE))
        canvas.setStrokeColor(fractions(stroke or WHITE))
        canvas.setLineWidth(0.7)
        canvas.drawPath(edge, int(bool(stroke)), int(bool(fill)))

    return paint


def underline(color: str, thickness: float) -> PaintFunction:
    def paint(canvas: Canvas, width: float, _height: float) -> None:
        canvas.setFillColor(fractions(color))
        canvas.rect(0, 0, width, thickness, stroke=0, fill=1)

    return paint


@lru_cache(maxsize=256)
def _readable(color: str) -> str:
    while contrast(color, WHITE) < GOOD_CONTRAST:
        color = mix(color, BLACK, _DARKENING)
    return color


@lru_cache(maxsize=256)
def _paled(color: str) -> str:
    """Mixed with white, a dark colour would turn grey. This keeps its hue."""
    hue, _, saturation = rgb_to_hls(*fractions(color))
    return from_fractions(*hls_to_rgb(hue, 0.955, min(saturation * 1.2, 0.6)))
