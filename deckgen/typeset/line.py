"""A line of shaped text. Lengths are in ems of the block's size, so a line suits any size."""

from dataclasses import dataclass
from typing import NamedTuple

from deckgen.typeset.runs import Look
from deckgen.typeset.shaping import Shaped

CAP_HEIGHT = 0.71  # Noto Sans has 0.714 and Rubik 0.7.
ICON_SIZE = 1.1
ICON_BOTTOM = (CAP_HEIGHT - ICON_SIZE) / 2
_ICON_INK = ICON_BOTTOM + 0.1, ICON_BOTTOM + ICON_SIZE - 0.1  # Its square includes a margin.
_RISES = {"none": 0.0, "sub": -0.14, "super": 0.36}


class Piece(NamedTuple):
    """The part of a run that lies on one line."""

    shaped: Shaped | None  # None for an icon.
    look: Look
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
        return (self.shaped.width if self.shaped else ICON_SIZE) * self.scale

    @property
    def ink(self) -> tuple[float, float]:
        bottom, top = self.shaped.ink if self.shaped else _ICON_INK
        return bottom * self.scale + self.rise, top * self.scale + self.rise


@dataclass(frozen=True)
class Line:
    pieces: tuple[Piece, ...]  # From left to right.
    width: float
    length: int  # In characters.

    @property
    def ink_top(self) -> float:
        return max((piece.ink[1] for piece in self.pieces), default=0)

    @property
    def ink_bottom(self) -> float:
        return min((piece.ink[0] for piece in self.pieces), default=0)
