"""A printed ruler, which shows whether a page came out at its true size."""

from dataclasses import dataclass

from deckgen.messages import messages
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.marks import Line

INCH = 25.4

_LENGTHS = messages("sheets.ruler", {"mm": "{length} mm", "in": "{length} in"})


@dataclass(frozen=True)
class Ruler:
    """`units` inches, or else centimetres."""

    units: int
    inches: bool

    @property
    def unit_mm(self) -> float:
        return INCH if self.inches else 10

    @property
    def length_mm(self) -> float:
        return self.units * self.unit_mm

    def length(self, lettering: Lettering) -> str:
        if self.inches:
            return lettering.say(_LENGTHS["in"], length=self.units)
        return lettering.say(_LENGTHS["mm"], length=self.units * 10)

    def lines(self, x: float, y: float, height: float) -> list[Line]:
        """The edge that starts at `x`, `y`, and ticks that rise `height` from it."""
        parts = 8 if self.inches else 10
        lines = [(x, y, x + self.length_mm, y)]
        for tick in range(self.units * parts + 1):
            share = 1 if tick % parts == 0 else 0.65 if tick % (parts // 2) == 0 else 0.4
            at = x + tick * self.unit_mm / parts
            lines.append((at, y, at, y + share * height))
        return lines
