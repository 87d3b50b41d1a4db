"""Boxes of drawn maths, and the glyphs that fill them. Lengths are in thousandths of an em."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from deckgen.pdf.glyphs import Component, Composite, bounds, outline
from deckgen.pdf.operators import numbers
from deckgen.pdf.typeface import Font
from deckgen.typeset.font_files import bundled_font
from deckgen.typeset.line import Line


class MathBox(NamedTuple):
    """PDF operators that draw from the left end of a baseline. `slant` is an italic's overhang."""

    width: float
    top: float = 0
    bottom: float = 0
    operators: str = ""
    slant: float = 0

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def scaled(self, across: float, up: float | None = None) -> "MathBox":
        up = across if up is None else up
        if across == up == 1:
            return self
        operators = f"q {numbers(across, 0, 0, up)} 0 0 cm {self.operators} Q"
        return MathBox(self.width * across, self.top * up, self.bottom * up, operators)

    def raised(self, rise: float) -> "MathBox":
        return overlay(self.width, (self, 0, rise))._replace(slant=self.slant)

    def on_axis(self) -> "MathBox":
        """Centred on the height of a minus sign."""
        return self.raised(constant("AXIS_HEIGHT") - (self.top + self.bottom) / 2)


def overlay(width: float, *placed: tuple[MathBox, float, float]) -> MathBox:
    """One box out of several, each with the place of its origin."""
    operators = (
        f"q 1 0 0 1 {numbers(x, y)} cm {box.operators} Q" if x or y else box.operators
        for box, x, y in placed
        if box.operators
    )
    inked = [(box, y) for box, _, y in placed if box.height]
    top = max((box.top + y for box, y in inked), default=0)
    bottom = min((box.bottom + y for box, y in inked), default=0)
    return MathBox(width, top, bottom, " ".join(operators))


def beside(boxes: Iterable[MathBox]) -> MathBox:
    placed, x = [], 0.0
    for box in boxes:
        placed.append((box, x, 0.0))
        x += box.width
    return overlay(x, *placed)._replace(slant=placed[-1][0].slant if placed else 0)


def centred(*layers: tuple[MathBox, float]) -> MathBox:
    """Boxes above one another, each with the height of its baseline."""
    width = max(box.width for box, _ in layers)
    return overlay(width, *((box, (width - box.width) / 2, y) for box, y in layers))


def bar(width: float, thickness: float) -> MathBox:
    return MathBox(width, thickness, 0, f"0 0 {numbers(width, thickness)} re f")


def math_font() -> Font:
    return bundled_font("NotoSansMath-Regular")


@cache
def constant(name: str) -> float:
    """https://learn.microsoft.com/typography/opentype/spec/math#mathconstants-table"""
    return float(math_font().shaper.get_math_constant(hb.OTMathConstant[name]))


def glyph_number(character: str) -> int:
    return int(math_font().shaper.get_nominal_glyph(ord(character)) or 0)


@lru_cache(maxsize=1024)
def glyph_box(number: int, trimmed: bool = False) -> MathBox:
    """A `trimmed` box is as wide as its ink."""
    font = math_font()
    left, bottom, right, top = bounds(font, Composite((Component(number, 0, 0),), 0))
    operators = outline(font, Composite((Component(number, -left if trimmed else 0, 0),), 0))
    if trimmed:
        return MathBox(right - left, top, bottom, operators)
    advance = font.shaper.get_glyph_h_advance(number)
    slant = max(font.shaper.get_math_glyph_italics_correction(number), right - advance)
    return MathBox(advance, top, bottom, operators, slant)


def tall_glyph(character: str, height: float) -> MathBox:
    """The first size of a bracket or a sign that is tall enough, or else the last, stretched."""
    for number in _variants(character, "TTB"):
        if (box := glyph_box(number)).height >= height:
            return box
    return box.scaled(1, height / box.height)


def wide_glyph(character: str, width: float) -> MathBox:
    """An accent or a brace, of just this width."""
    boxes = (glyph_box(number, True) for number in _variants(character, "LTR"))
    box = min(boxes, key=lambda each: abs(each.width - width))
    return box.scaled(width / box.width, 1)


def long_arrow(character: str, width: float) -> MathBox:
    """An arrow whose two halves are drawn apart, so that its heads keep their shape."""
    box = glyph_box(glyph_number(character), True)
    extra = max(0, width - box.width)

    def moved(point: re.Match[str]) -> str:
        x = float(point[1])
        return f"{numbers(x + extra if x > box.width / 2 else x)} {point[2]}"

    operators = re.sub(r"(-?[\d.]+) (-?[\d.]+)", moved, box.operators)
    return box._replace(width=box.width + extra, operators=operators)


def line_box(line: Line) -> MathBox:
    """Ordinary text, as outlines."""
    boxes = []
    for shaped in (fragment.shaped for fragment in line.fragments if fragment.shaped):
        parts, pen = [], 0
        for glyph in shaped.glyphs:
            parts.append(Component(glyph.number, pen + glyph.x_offset, glyph.y_offset))
            pen += glyph.advance
        bottom, top = shaped.ink
        operators = outline(shaped.font, Composite(tuple(parts), pen))
        boxes.append(MathBox(1000 * shaped.width, 1000 * top, 1000 * bottom, operators))
    return beside(boxes)


def _variants(character: str, direction: str) -> list[int]:
    number = glyph_number(character)
    variants = math_font().shaper.get_math_glyph_variants(number, direction)
    return [variant.glyph for variant in variants] or [number]
