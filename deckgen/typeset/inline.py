"""Things that stand in a line of text as a letter does: formulas, emoji and a deck's pictures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from deckgen.pdf.canvas import Canvas

CAP_HEIGHT = 0.71  # Noto Sans has 0.714 and Rubik 0.7.
_PICTURE_HEIGHT, _PICTURE_MARGIN, _WIDEST_PICTURE = 1.1, 0.05, 3.0


@dataclass(frozen=True, eq=False)
class Formula:
    """What the pieces of one formula share. `linear` is what is read aloud."""

    linear: str


@dataclass(frozen=True, eq=False)
class Inline:
    """Lengths are in ems from the baseline. `text` is what a search of the PDF finds there."""

    width: float
    bottom: float
    top: float
    draw: Callable[[Canvas, float, float, float, str], None]  # x, baseline, size and colour.
    text: str = ""
    formula: Formula | None = None


class InlinePicture(NamedTuple):
    """A drawing for `:name:` to print. `aspect` is its width over its height."""

    aspect: float
    draw: Callable[[Canvas, float, float, float, float], None]  # Left, bottom, width, height.

    def inline(self) -> Inline:
        width = min(_PICTURE_HEIGHT * self.aspect, _WIDEST_PICTURE)
        height = width / self.aspect
        bottom = (CAP_HEIGHT - height) / 2

        def draw(canvas: Canvas, x: float, y: float, size: float, color: str) -> None:
            left = x + _PICTURE_MARGIN * size
            self.draw(canvas, left, y + bottom * size, width * size, height * size)

        return Inline(width + 2 * _PICTURE_MARGIN, bottom, bottom + height, draw)
