"""Fonts, shaping, line breaking and fitting: the only way that text reaches a PDF.

Lengths are in points, and y runs up the page. docs/text.md is the manual.
"""

from deckgen.pdf.canvas import canvas_maker, new_canvas
from deckgen.pdf.typeface import BadFont
from deckgen.typeset.block import Block
from deckgen.typeset.emoji import draw_emoji, lone_emoji
from deckgen.typeset.errors import BadFormula, DoesNotFit, MissingGlyph, UnknownFont
from deckgen.typeset.icons import draw_icon, icon_names
from deckgen.typeset.inline import InlinePicture
from deckgen.typeset.markup import escape_markup, has_maths, parse_markup, plain_text
from deckgen.typeset.style import Span, TextStyle
from deckgen.typeset.typesetter import Typesetter

__all__ = [
    "BadFont",
    "BadFormula",
    "Block",
    "DoesNotFit",
    "InlinePicture",
    "MissingGlyph",
    "Span",
    "TextStyle",
    "Typesetter",
    "UnknownFont",
    "canvas_maker",
    "draw_emoji",
    "draw_icon",
    "escape_markup",
    "has_maths",
    "icon_names",
    "lone_emoji",
    "new_canvas",
    "parse_markup",
    "plain_text",
]
