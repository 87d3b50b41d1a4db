"""Fonts, shaping, line breaking and fitting: the only way that text reaches a PDF.

Lengths are in points, and y runs up the page. docs/text.md is the manual.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deckgen.typeset.errors import BadFont, DoesNotFit, MissingGlyph, UnknownFont
from deckgen.typeset.icons import draw_icon, icon_names
from deckgen.typeset.markup import escape_markup, parse_markup, plain_text
from deckgen.typeset.style import Span, TextStyle

if TYPE_CHECKING:
    from deckgen.pdf.canvas import canvas_maker, new_canvas
    from deckgen.typeset.block import Block
    from deckgen.typeset.typesetter import Typesetter
else:
    # Checking markup or an icon's name should not have to load HarfBuzz and reportlab.
    _LAZY = {
        "Block": ".block",
        "Typesetter": ".typesetter",
        "canvas_maker": "deckgen.pdf.canvas",
        "new_canvas": "deckgen.pdf.canvas",
    }

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name], __name__), name)


__all__ = [
    "BadFont",
    "Block",
    "DoesNotFit",
    "MissingGlyph",
    "Span",
    "TextStyle",
    "Typesetter",
    "UnknownFont",
    "canvas_maker",
    "draw_icon",
    "escape_markup",
    "icon_names",
    "new_canvas",
    "parse_markup",
    "plain_text",
]
