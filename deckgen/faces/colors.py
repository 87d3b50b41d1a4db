"""The colours that a layout names, as each ink mode prints them."""

from functools import lru_cache
from typing import Literal, NamedTuple

from deckgen.pdf.colors import BLACK, GOOD_CONTRAST, WHITE, contrast, luminance, mix

Ink = Literal["color", "low", "mono"]

DARK = "#1d2340"
# Each shade mixes a colour with so much of another.
SHADES = {
    "deep": (DARK, 0.7),
    "dark": (DARK, 0.35),
    "bright": (WHITE, 0.16),
    "light": (WHITE, 0.66),
    "pale": (WHITE, 0.86),
}
_SECOND = "#2f5d9e"
_LEAST_CONTRAST = 3.0  # What WCAG asks of large text.


class Paint(NamedTuple):
    """`base` is `card`, `edge`, `none` or a colour's code."""

    base: str
    shade: str = ""


class Palette(NamedTuple):
    ink: Ink
    card: str
    edge: str

    def area(self, paint: Paint | None, solid: bool = False) -> str | None:
        """A fill. Unless it is `solid`, saving ink leaves a tint of it, or bare paper."""
        color = self._plain(paint)
        if color is None or self.ink == "color" or color == WHITE:
            return color
        if self.ink == "mono":
            return BLACK if solid else WHITE
        return color if solid or luminance(color) > 0.75 else mix(color, WHITE, 0.86)

    def line(self, paint: Paint | None) -> str | None:
        color = self._plain(paint)
        return BLACK if self.ink == "mono" and color not in (None, WHITE) else color

    def mark(self, paint: Paint | None, backdrop: str) -> str:
        """The colour of text or an icon, changed as far as it must be to show on its backdrop."""
        if self.ink == "mono":
            return WHITE if backdrop == BLACK else BLACK
        return legible(self._plain(paint) or DARK, backdrop)

    def second_mark(self, first: str, backdrop: str) -> str:
        """The colour of a second language, under words in `first`."""
        is_clear = self.ink != "mono" and contrast(_SECOND, backdrop) >= GOOD_CONTRAST
        return _SECOND if is_clear else first

    def _plain(self, paint: Paint | None) -> str | None:
        if paint is None or paint.base == "none":
            return None
        base = {"card": self.card, "edge": self.edge}.get(paint.base, paint.base)
        return mix(base, *SHADES[paint.shade]) if paint.shade else base


@lru_cache(maxsize=1024)
def legible(color: str, backdrop: str) -> str:
    if contrast(color, backdrop) >= _LEAST_CONTRAST:
        return color
    if contrast(WHITE, backdrop) >= _LEAST_CONTRAST:
        return WHITE
    # A darker shade keeps the hue, which white does not have.
    darker = () if color == WHITE else (mix(color, BLACK, step / 10) for step in range(1, 10))
    return next((each for each in darker if contrast(each, backdrop) >= GOOD_CONTRAST), DARK)
