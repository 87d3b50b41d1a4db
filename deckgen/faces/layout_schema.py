"""The keys of a layout file. docs/layouts.md explains each."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from deckgen.faces.colors import SHADES, Paint
from deckgen.source.schema import (
    Flag,
    Id,
    Invalid,
    Model,
    ReadBy,
    Word,
    as_list,
    read_color,
    read_text,
)
from deckgen.source.values import Text


class Length(NamedTuple):
    """With no unit, millimetres on a poker card, which grow and shrink with the card."""

    amount: float
    unit: Literal["", "mm", "%", "fit"] = ""


FIT = Length(0, "fit")
_DECIMAL = r"(-?\d{1,3}(?:[.,]\d{1,6})?)"


def _read_offset(value: object) -> Length:
    text = read_text(value)
    found = re.fullmatch(rf"{_DECIMAL} *(mm|%|)", text)
    if not found:
        raise Invalid(f"`{text}` is not a length", "write one like `3`, `2.5 mm` or `40%`.")
    unit: Literal["", "mm", "%"] = "mm" if found[2] == "mm" else "%" if found[2] else ""
    return Length(float(found[1].replace(",", ".")), unit)


def _read_length(value: object) -> Length:
    if (length := _read_offset(value)).amount < 0:
        raise Invalid("this length cannot be less than nothing", "remove the minus sign.")
    return length


def _read_extent(value: object) -> Length | None:
    text = read_text(value)
    return None if text == "auto" else FIT if text == "fit" else _read_length(text)


def _read_padding(value: object) -> tuple[Length, ...]:
    text = read_text(value)
    sides = tuple(_read_length(Text(side, text.place)) for side in re.split(" +(?!mm)", text))
    if len(sides) not in (1, 2, 4):
        mend = "give one for all sides, two (top and bottom, then sides), or four from the top on."
        raise Invalid(f"padding cannot have {len(sides)} lengths", mend)
    return sides * (4 // len(sides))


def _read_paint(value: object) -> Paint:
    text = read_text(value)
    shade, _, base = text.partition(" ")
    if shade not in SHADES:
        shade, base = "", text
    if base in ("card", "edge", "none"):
        return Paint(str(base), shade)
    try:
        return Paint(read_color(Text(base, text.place, lost=text.lost_to_comment)), shade)
    except Invalid as invalid:
        if not text.lost_to_comment:
            invalid.mend += f" `card` and `edge` work too, and a shade first: {', '.join(SHADES)}."
        raise


def _decimal(least: float, most: float) -> ReadBy:
    def read(value: object) -> float:
        text = read_text(value)
        number = float(text.replace(",", ".")) if re.fullmatch(_DECIMAL, text) else None
        if number is None or not least <= number <= most:
            raise Invalid(f"`{text}` cannot be used here", f"use a number from {least} to {most}.")
        return number

    return ReadBy(read)


Offset = Annotated[Length, ReadBy(_read_offset)]
Distance = Annotated[Length, ReadBy(_read_length)]
Extent = Annotated[Length | None, ReadBy(_read_extent)]
Painted = Annotated[Paint, ReadBy(_read_paint)]
Names = Annotated[tuple[Word, ...], BeforeValidator(as_list)]


class Conditional(Model):
    """Counts for a face that has everything under `if` and nothing under `unless`."""

    having: Names = Field((), alias="if")
    unless: Names = ()

    def applies(self, has: frozenset[str]) -> bool:
        return has.issuperset(self.having) and has.isdisjoint(self.unless)


class Part(Conditional):
    """A box on the card, with a look, and either something to show or other parts inside it."""

    parent: Id | None = Field(None, alias="in")
    hide: Flag = False
    repeat: Literal["tables", "rows", "labelled rows", "panels"] | None = None
    panel: Id | None = None

    left: Offset | None = None
    right: Offset | None = None
    top: Offset | None = None
    bottom: Offset | None = None
    width: Extent = None
    height: Extent = None
    min_height: Distance | None = None
    max_height: Distance | None = None
    grow: Annotated[float, _decimal(0, 100)] = 0
    turn: Literal["0", "90", "180", "270"] = "0"

    arrange: Literal["layers", "column", "row", "grid"] = "layers"
    gap: Distance | None = None
    padding: Annotated[tuple[Length, ...], ReadBy(_read_padding)] = ()
    align: Literal["start", "center", "end"] = "start"
    valign: Literal["top", "middle", "bottom"] = "middle"

    shape: Literal["box", "oval", "burst", "seal", "ribbon", "triangle"] = "box"
    radius: Distance | None = None
    fill: Painted | None = None
    solid: Flag = False
    line: Painted | None = None
    line_width: Distance = Length(0.3)
    pattern: Literal["none", "rays", "dots", "grid"] = "none"
    pattern_color: Painted = Paint("card", "light")

    text: Id | None = None
    size: Annotated[float, _decimal(7, 200)] = 9
    alike: Flag = False
    font: Literal["text", "titles"] = "text"
    bold: Flag = False
    italic: Flag = False
    leading: Annotated[float, _decimal(0.8, 3)] = 1.2
    color: Painted | None = None
    icon: Id | None = None
    pips: Id | None = None
    picture: Word | None = None
    fit: Literal["inside", "cover"] = "inside"


class Case(Conditional):
    """Changes to the parts, for some faces only."""

    parts: dict[Id, Part] = Field(default_factory=dict)


class LayoutFile(Model):
    extends: Id | None = None
    needs: Names = ()
    omits: Names = ()
    parts: dict[Id, Part] = Field(default_factory=dict)
    cases: dict[Id, Case] = Field(default_factory=dict)
