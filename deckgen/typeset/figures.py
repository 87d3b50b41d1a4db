"""What one character code draws: all the glyphs of a cluster, joined into a single glyph.

A letter and its marks, or an Indic syllable, then extracts as exactly its text. Shown one by one
inside ActualText instead, pdfium doubles Thai syllables and reverses Arabic words, poppler splits
words, and pypdf ignores the ActualText. Lengths here are in the font's own units.
"""

from functools import lru_cache
from typing import NamedTuple

from deckgen.typeset.font import Font
from deckgen.typeset.shaping import Glyph


class Part(NamedTuple):
    glyph: int
    x: int
    y: int


class Figure(NamedTuple):
    parts: tuple[Part, ...]
    advance: int

    @property
    def is_plain_glyph(self) -> bool:
        return len(self.parts) == 1 and not self.parts[0].x and not self.parts[0].y


@lru_cache(maxsize=8192)
def join_glyphs(font: Font, glyphs: tuple[Glyph, ...], rise: int) -> tuple[Figure, int]:
    """A cluster's figure, and the kerning to add after it.

    The rise of a superscript is built in too, since a raised baseline extracts as a new line.
    """
    parts = []
    pen = 0
    for glyph, (x_offset, y_offset, advance, _) in glyphs:
        parts.append(Part(glyph, pen + x_offset, rise + y_offset))
        pen += advance
    figure = Figure(tuple(parts), max(0, pen))
    if figure.is_plain_glyph:  # All its uses share one code, however they are kerned.
        figure = figure._replace(advance=font.shaper.get_glyph_h_advance(parts[0].glyph))
    return figure, pen - figure.advance


def bounds(font: Font, figure: Figure) -> tuple[int, int, int, int]:
    """Left, bottom, right and top."""
    xs, ys = [], []
    for part in figure.parts:
        left, top, width, height = font.shaper.get_glyph_extents(part.glyph) or (0, 0, 0, 0)
        if width:
            xs += [part.x + left, part.x + left + width]
            ys += [part.y + top, part.y + top + height]
    return (min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)
