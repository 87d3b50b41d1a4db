"""One face of a font file, read through HarfBuzz."""

import re
import unicodedata
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]

REGULAR, BOLD = 400, 700
_FAMILY, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 6, 16


class BadFont(Exception):
    """A font file cannot be used."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"The font {self.path.name} cannot be used: {self.reason}."


class Font:
    def __init__(self, path: Path, face: hb.Face, weight: int | None = None) -> None:
        """`weight` picks an instance of a variable font."""
        self.path = path
        self.face = face
        self.shaper = hb.Font(face)
        self.units_per_em: int = face.upem
        self._instance = weight
        if weight is not None:
            self.shaper.set_variations({"wght": weight})
        self._ink: dict[int, tuple[int, int]] = {}

    @cached_property
    def family(self) -> str:
        return self.face.get_name(_TYPOGRAPHIC_FAMILY) or self.face.get_name(_FAMILY) or ""

    @cached_property
    def postscript_name(self) -> str:
        name = re.sub(r"[^A-Za-z0-9-]", "", self.face.get_name(_POSTSCRIPT_NAME) or "") or "Font"
        return f"{name}-{self._instance}" if self._instance else name

    @cached_property
    def weight(self) -> float:
        return float(self.shaper.get_style_value(hb.StyleTag.WEIGHT))

    @cached_property
    def width_class(self) -> float:
        """100 for a normal face, less for a condensed one."""
        return float(self.shaper.get_style_value(hb.StyleTag.WIDTH))

    @cached_property
    def italic(self) -> bool:
        style = self.shaper.get_style_value
        return bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))

    @cached_property
    def is_static_truetype(self) -> bool:
        return "glyf" in self.face.table_tags and not self.face.has_var_data

    def covers(self, text: str) -> bool:
        """Whether the font can draw all of `text`, with its accents composed or apart."""
        return all(map(self._has, text)) or all(map(self._has, unicodedata.normalize("NFC", text)))

    def _has(self, character: str) -> bool:
        category = unicodedata.category(character)
        if category == "Cc":  # Some fonts have a blank for a control code, which would hide it.
            return False
        # HarfBuzz makes any kind of space out of the ordinary one.
        glyph = self.shaper.get_nominal_glyph
        return bool(glyph(ord(character)) or (category == "Zs" and glyph(0x20)))

    def ink(self, glyph: int) -> tuple[int, int]:
        """The lowest and highest points of a glyph, in the font's units from the baseline."""
        if glyph not in self._ink:
            box = self.shaper.get_glyph_extents(glyph)
            top, height = (box.y_bearing, box.height) if box else (0, 0)
            self._ink[glyph] = top + height, top
        return self._ink[glyph]
