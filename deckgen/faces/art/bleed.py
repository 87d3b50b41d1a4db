"""Art that brings its own bleed: its outer strip lies past the cut."""

from deckgen.faces.art.artwork import Artwork, Margins
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.forms import Rectangle
from deckgen.pdf.units import MM, POINTS_PER_INCH

# Print shops' templates have these resolutions, and a tenth to an eighth of an inch of bleed.
_TEMPLATE_DPI = 300, 600, 1200
_LEAST_BLEED, _MOST_BLEED, _UNEVENNESS = 2.5 * MM, 3.5 * MM, 0.3 * MM
_NARROWEST_CARD = 40 * MM


class Trimmed(Artwork):
    def __init__(self, art: Artwork, bleed_mm: float | None) -> None:
        """With None, the bleed is told from the picture's size in pixels."""
        self._art, self._bleed_mm = art, bleed_mm
        self.aspect, self.pixels = art.aspect, art.pixels

    def bleed(self, width: float, height: float) -> float:
        """How far it reaches past each side of an area that it covers, in points."""
        if self._bleed_mm is not None:
            return self._bleed_mm * MM
        if self.pixels and min(width, height) >= _NARROWEST_CARD:
            for dpi in _TEMPLATE_DPI:
                across = self.pixels / dpi * POINTS_PER_INCH
                less, more = sorted(((across - width) / 2, (across / self.aspect - height) / 2))
                if less >= _LEAST_BLEED and more <= min(_MOST_BLEED, less + _UNEVENNESS):
                    return less
        return 0

    def frame(self, area: Rectangle, cover: bool) -> Rectangle:
        x, y, width, height = area
        if cover and (bleed := self.bleed(width, height)):
            area = x - bleed, y - bleed, width + 2 * bleed, height + 2 * bleed
        return super().frame(area, cover)

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        self._art.paint(canvas, width, height, margins)
