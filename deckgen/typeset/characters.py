"""Classes of characters that need special care."""

import re
from functools import cache

import uharfbuzz as hb  # type: ignore[import-untyped]

BIDI_CONTROLS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
SOFT_HYPHEN = "\u00ad"
ICON = "\ufffc"  # Holds the place of an icon, a picture or a piece of a formula in a paragraph.
FORMULA_GAP = "\u00a0"  # Between pieces of a formula that are parted only if they must be.

# They guide line breaking, and are neither drawn nor extracted.
BREAK_HINTS = SOFT_HYPHEN + "\u200b\u2060\ufeff"
# A line drops these at its end.
COLLAPSING = " \u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u3000"
# The space in a number such as 2 1/2.
MIXED_NUMBER_GAP = re.compile(r"(?<=\d)[ \u00a0](?=\d+/\d+(?![\d/]))")

_BIDI_CONTROL = re.compile(f"[{BIDI_CONTROLS}]")
_BREAK_HINT = re.compile(f"[{BREAK_HINTS}]")
_NEEDS_NO_GLYPH = re.compile(
    f"[{BREAK_HINTS}\u034f\u180b-\u180f\u200c\u200d\u2061-\u2064\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)


def without_bidi_controls(text: str) -> str:
    return _BIDI_CONTROL.sub("", text)


def without_break_hints(text: str) -> str:
    return _BREAK_HINT.sub("", text)


def needing_glyphs(text: str) -> str:
    """Leave out joiners, variation selectors and the like, which a font need not have."""
    return _NEEDS_NO_GLYPH.sub("", text)


@cache
def script_of(character: str) -> str:
    """An ISO 15924 code, or nothing for the digits, marks and punctuation that scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or ""
