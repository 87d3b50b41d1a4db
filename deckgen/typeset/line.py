"""A line of shaped text. Lengths are in ems of the block's size, so a line suits any size."""

from dataclasses import dataclass
from typing import NamedTuple

from .font import Font
from .runs import Look
from .shaping import Shaped

CAP_HEIGHT = 0.71  # Noto Sans has 0.714 and Rubik 0.7.
ICON_SIZE = 1.1
ICON_BOTTOM = (CAP_HEIGHT - ICON_SIZE) / 2
# An icon's square includes a margin.
ICON_SHAPE = Shaped((), ICON_SIZE, ICON_BOTTOM + 0.1, ICON_BOTTOM + ICON_SIZE - 0.1)

_RISES = {"none": 0.0, "sub": -0.14, "super": 0.36}


class Piece(NamedTuple):
    """The part of a run that lies on one line."""

    shaped: Shaped
    look: Look
    font: Font | None  # None for an icon.
    script: str
    right_to_left: bool

    @property
    def scale(self) -> float:
        return 1.0 if self.look.shift == "none" else 0.7

    @property
    def rise(self) -> float:
        return _RISES[self.look.shift]

    @property
    def width(self) -> float:
        return self.shaped.width * self.scale


@dataclass(frozen=True)
class Line:
    pieces: tuple[Piece, ...]  # From left to right.
    width: float
    length: int  # In characters.

    @property
    def ink_top(self) -> float:
        return max((p.shaped.top * p.scale + p.rise for p in self.pieces), default=0)

    @property
    def ink_bottom(self) -> float:
        return min((p.shaped.bottom * p.scale + p.rise for p in self.pieces), default=0)
