"""Text that has been set: lines at a size, ready to be drawn on any canvas."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import pairwise

from deckgen.pdf.canvas import Canvas
from deckgen.typeset.inline import CAP_HEIGHT
from deckgen.typeset.line import Line, paint
from deckgen.typeset.style import TextStyle

# Scripts that stack marks above and below their letters need more room between lines.
_LEAST_LEADING = {"Arab": 1.5, "Deva": 1.4, "Thai": 1.45}
# How far ink may reach out of a block, in ems. A taller stack of accents gets room of its own.
_MOST_OVERHANG = 0.5


@dataclass(frozen=True, slots=True)
class Block:
    lines: tuple[Line, ...] = field(repr=False)
    style: TextStyle
    box_width: float
    right_to_left: bool
    line_pitch: float  # From one baseline to the next.

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def line_count(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> float:
        """The width of the widest line."""
        return max((line.width for line in self.lines), default=0) * self.size

    @property
    def height(self) -> float:
        return self._height_of(self.line_count)

    @property
    def baseline(self) -> float:
        """How far below the top the first baseline is. It centres capitals in their line."""
        formula = self.lines[0].room_above if self.lines else 0.0
        return (self._ascent + self._room_above() + formula) * self.size

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        """Draw the text in the box it was set to, whose top left corner is at `x`, `top`."""
        paint(canvas, self.placed_lines(x, top), self.size, self.style.color)

    def placed_lines(self, x: float, top: float) -> list[tuple[Line, float, float]]:
        """Each line, with the left end of its baseline."""
        first = top - self.baseline
        placed, room = [], 0.0
        for index, line in enumerate(self.lines):
            room += line.room_above * self.size if index else 0.0
            placed.append((line, x + self._indent(line), first - index * self.line_pitch - room))
            room += line.room_below * self.size
        return placed

    def split(self, height: float) -> tuple[Block | None, Block | None]:
        """The lines that fit in `height`, and the rest. None stands for no lines."""
        count = self.line_count
        if 0 < height < count * self.line_pitch:
            count = int(height / self.line_pitch) + 1
        while count and self._height_of(count) > height + 1e-6:
            count -= 1
        if count == self.line_count:
            return self, None
        if count == 0:
            return None, self
        return replace(self, lines=self.lines[:count]), replace(self, lines=self.lines[count:])

    def _height_of(self, count: int) -> float:
        if count == 0:
            return 0.0
        below = _room(-self.lines[count - 1].ink_bottom - (self.style.leading - self._ascent))
        ends = self.style.leading + self._room_above() + below
        formulas = sum([line.room_above + line.room_below for line in self.lines[:count]])
        return (ends + formulas) * self.size + (count - 1) * self.line_pitch

    @property
    def _ascent(self) -> float:
        return (self.style.leading + CAP_HEIGHT) / 2

    def _room_above(self) -> float:
        return _room(self.lines[0].ink_top - self._ascent) if self.lines else 0.0

    def _indent(self, line: Line) -> float:
        share = {"start": 0.0, "center": 0.5, "end": 1.0}[self.style.align]
        share = 1 - share if self.right_to_left else share
        return share * (self.box_width - line.width * self.size) if share else 0.0


def _room(overhang: float) -> float:
    return overhang if overhang > _MOST_OVERHANG else 0.0


def line_pitch(lines: tuple[Line, ...], style: TextStyle) -> float:
    """The style's leading, or more if the script needs it or two lines would touch."""
    by_script = (
        _LEAST_LEADING.get(fragment.script, 0) for line in lines for fragment in line.fragments
    )
    by_ink = (lower.ink_top - upper.ink_bottom for upper, lower in pairwise(lines))
    return max((style.leading, *by_script, *by_ink)) * style.size
