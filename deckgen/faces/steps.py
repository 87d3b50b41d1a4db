"""Steps that lie inside one another: each hangs from its bullet, and a bar joins those it rules."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.colors import rgb
from deckgen.typeset import Block, TextStyle, Typesetter

_INDENT = 1.0  # For each level, in ems.
_GAP = 0.3  # Between steps, in ems.
_SIZE_STEP = 0.25


@dataclass(frozen=True, slots=True)
class StepsBlock:
    """Each step's depth and words."""

    steps: tuple[tuple[int, Block], ...]
    bullet: Block
    box_width: float

    @property
    def size(self) -> float:
        return self.bullet.size

    @property
    def height(self) -> float:
        return sum(self._pitches()) - _GAP * self.size

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        indent = _INDENT * self.size
        tops = [top - down for down in accumulate(self._pitches(), initial=0.0)]
        for index, (depth, block) in enumerate(self.steps):
            if depth:
                at = x + self._left((depth - 1) * indent, indent)
                self.bullet.draw(canvas, at, tops[index] - block.baseline + self.bullet.baseline)
                if inside := self._steps_inside(index):
                    self._bar(canvas, at + indent / 2, tops[index + 1], tops[index + 1 + inside])
            block.draw(canvas, x + self._left(depth * indent, block.box_width), tops[index])

    def _pitches(self) -> list[float]:
        return [block.height + _GAP * self.size for _, block in self.steps]

    def _steps_inside(self, index: int) -> int:
        depth = self.steps[index][0]
        return len(list(takewhile(lambda step: step[0] > depth, self.steps[index + 1 :])))

    def _left(self, start: float, width: float) -> float:
        return self.box_width - start - width if self.bullet.right_to_left else start

    def _bar(self, canvas: Canvas, x: float, top: float, bottom: float) -> None:
        """It ends in a foot, as a bracket does."""
        foot = x + self.size * (-0.3 if self.bullet.right_to_left else 0.3)
        top, bottom = top + _GAP * self.size / 2, bottom + (_GAP + 0.1) * self.size
        path = f"{x:.2f} {top:.2f} m {x:.2f} {bottom:.2f} l {foot:.2f} {bottom:.2f} l"
        canvas.addLiteral(f"q {rgb(self.bullet.style.color)} RG {self.size / 16:.2f} w {path} S Q")


def fit_steps(
    typesetter: Typesetter,
    steps: Sequence[tuple[int, str]],
    style: TextStyle,
    room: tuple[float, float],
    min_size: float,
) -> StepsBlock | None:
    """The steps as large as fit the room, if they do."""
    width, height = room

    def attempt(size: float) -> StepsBlock | None:
        sized, indent = replace(style, size=size), _INDENT * size
        blocks = []
        for depth, markup in steps:
            if typesetter.longest_word(markup, sized) >= width - depth * indent:
                return None
            blocks.append((depth, typesetter.set(markup, sized, width - depth * indent)))
        bullet = typesetter.set("•", replace(sized, align="center"), indent)
        block = StepsBlock(tuple(blocks), bullet, width)
        return block if block.height <= height + 1e-6 else None

    count = int((style.size - min_size) / _SIZE_STEP) + 1
    sizes = [style.size - step * _SIZE_STEP for step in range(count)]
    index = bisect_left(sizes, True, key=lambda size: attempt(size) is not None)
    return attempt(sizes[index]) if index < len(sizes) else None
