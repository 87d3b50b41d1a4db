"""Emoji: flat colour drawings, and a font of line art. scripts/vendor_emoji.py regenerates both.

A drawing is named by its code points, and gives its colours as `#rrggbb` on a square of GRID units.
Those that differ only in skin tone or sex are stored together, as lines of `name:operators`.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Literal

from unicode_segmentation_rs import graphemes

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.colors import BLACK, WHITE, mix, rgb
from deckgen.pdf.forms import draw_form
from deckgen.pdf.glyphs import bounds, join_glyphs, outline
from deckgen.pdf.operators import fill_color, numbers
from deckgen.typeset.archive import DrawingArchive
from deckgen.typeset.font_files import bundled_font
from deckgen.typeset.inline import CAP_HEIGHT, Inline
from deckgen.typeset.markup import parse_markup, plain_text
from deckgen.typeset.shaping import Shaped, shape

Ink = Literal["color", "low", "mono"]

ARCHIVE = DrawingArchive("emoji.bin")
GRID = 1000
LINE_ART_FONT = "NotoEmoji-Regular"
_AS_TEXT, _AS_EMOJI, _KEYCAP = "\ufe0e", "\ufe0f", "\u20e3"
_SIZE, _MARGIN = 1.15, 0.03
_BOTTOM = (CAP_HEIGHT - _SIZE) / 2
_LOW_INK_WHITE = 0.45


def asks_for_emoji(grapheme: str) -> bool:
    """Whether it is written as an emoji, unlike a bare ♥ or ✔: https://unicode.org/reports/tr51/."""
    first = grapheme[0]
    if first.isascii():
        return _KEYCAP in grapheme
    if _AS_TEXT in grapheme:
        return False
    if _AS_EMOJI in grapheme or "\U0001f000" <= first <= "\U0001faff":
        return True
    is_pictorial = len(grapheme) > 1 or unicodedata.east_asian_width(first) == "W"
    return "\u231a" <= first <= "\u2b55" and is_pictorial


def is_emoji(grapheme: str) -> bool:
    """Whether we have a drawing for it. This loads the data."""
    if grapheme[0].isascii() and _KEYCAP not in grapheme:
        return False
    glyphs = _line_art(grapheme).glyphs
    return bool(glyphs) and all(glyph.number for glyph in glyphs)


def lone_emoji(markup: str) -> str | None:
    """The emoji, if the text is one and nothing else."""
    if markup.isascii() or any(span.icon or span.maths for span in parse_markup(markup)):
        return None
    text = plain_text(markup).strip()
    is_one = len(graphemes(text, True)) == 1
    return text if is_one and asks_for_emoji(text) and is_emoji(text) else None


def draw_emoji(
    canvas: Canvas,
    emoji: str,
    x: float,
    y: float,
    size: float,
    ink: Ink = "color",
    color: str = BLACK,
) -> None:
    """Draw in the square whose bottom left corner is at `x`, `y`. `color` is that of line art."""
    operators = _operators(emoji, ink, color)
    scale = f"{size / GRID:.7f}"
    canvas.addLiteral(f"q {scale} 0 0 {scale} {numbers(x, y)} cm")
    draw_form(canvas, operators, (0, 0, GRID, GRID), lambda form: form.addLiteral(operators))
    canvas.addLiteral("Q")


@cache
def inline_emoji(emoji: str, ink: Ink) -> Inline:
    def draw(canvas: Canvas, x: float, y: float, size: float, color: str) -> None:
        draw_emoji(canvas, emoji, x + _MARGIN * size, y + _BOTTOM * size, _SIZE * size, ink, color)

    # A drawing's square includes a margin.
    return Inline(_SIZE + 2 * _MARGIN, _BOTTOM + 0.07, _BOTTOM + _SIZE - 0.07, draw, emoji)


def drawing_name(emoji: str) -> str:
    return "-".join(f"{ord(each):x}" for each in emoji if each != _AS_EMOJI)


def family_of(name: str) -> str:
    return re.sub("-1f3f[b-f]|-200d-264[02]", "", name)


def _in_color(emoji: str) -> str | None:
    name = drawing_name(emoji)
    family = family_of(name)
    lines = ARCHIVE.read(family).split("\n") if family in ARCHIVE.places else []
    return dict(line.split(":") for line in lines).get(name)


@lru_cache(maxsize=512)
def _operators(emoji: str, ink: Ink, color: str) -> str:
    if ink != "mono" and (drawing := _in_color(emoji)):
        white = _LOW_INK_WHITE if ink == "low" else 0
        return re.sub(r"#\w{6}", lambda code: rgb(mix(code[0], WHITE, white)), drawing)
    shaped = _line_art(emoji)
    composite, _ = join_glyphs(shaped.font, shaped.glyphs, 0)
    left, bottom, right, top = (
        side * 1000 / shaped.font.units_per_em for side in bounds(shaped.font, composite)
    )
    scale = 0.92 * GRID / max(right - left, top - bottom, 1100)
    x, y = (GRID - (left + right) * scale) / 2, (GRID - (bottom + top) * scale) / 2
    place = numbers(scale, 0, 0, scale, x, y)
    return f"{fill_color(color)} {place} cm {outline(shaped.font, composite)}"


def _line_art(emoji: str) -> Shaped:
    return shape(emoji.replace(_AS_EMOJI, ""), bundled_font(LINE_ART_FONT), "", "", False, ("", ""))
