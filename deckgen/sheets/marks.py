"""Where the crop marks, the fold line and the captions go."""

from itertools import product
from typing import NamedTuple, TypeAlias

from deckgen.sheets.grid import CAPTION_ROOM, Grid

Segment: TypeAlias = tuple[float, float, float, float]

MARK_GAP = 0.5
LONGEST_MARK = 6.0
CROSS_ARM = 1.2


class Strip(NamedTuple):
    """Room for one line of text, CAPTION_ROOM high, turned by `angle` about its bottom left."""

    x: float
    y: float
    angle: int
    length: float


def crop_marks(grid: Grid) -> list[Segment]:
    """Both ends of every cut. A part-filled sheet has the same, so it is cut with the stack."""
    trims = [slot.trim for slot in grid.slots(grid.capacity)]
    xs = sorted({round(x, 4) for trim in trims for x in (trim.left, trim.right)})
    ys = sorted({round(y, 4) for trim in trims for y in (trim.bottom, trim.top)})
    block, near = grid.block, grid.bleed + MARK_GAP
    across, along = _reach(grid)
    lines = [(x, block.top + near, x, block.top + along) for x in xs]
    lines += [(block.left - near, y, block.left - across, y) for y in ys]
    if grid.fold != "short":
        lines += [(x, block.bottom - near, x, block.bottom - along) for x in xs]
    if grid.fold != "long":
        lines += [(block.right + near, y, block.right + across, y) for y in ys]
    return lines


def corner_crosses(grid: Grid, count: int) -> list[Segment]:
    """The first cuts take the crop marks away with the margin; these guide the rest."""
    corners = {
        (round(x, 4), round(y, 4))
        for trim, _, _ in grid.slots(count)
        for x, y in product((trim.left, trim.right), (trim.bottom, trim.top))
    }
    return [
        line
        for x, y in sorted(corners)
        for line in ((x - CROSS_ARM, y, x + CROSS_ARM, y), (x, y - CROSS_ARM, x, y + CROSS_ARM))
    ]


def fold_line(grid: Grid) -> Segment:
    block, (x, y) = grid.block, grid.block.centre
    across, along = _reach(grid)
    if grid.fold == "long":
        return x, block.bottom - along, x, block.top + along
    return block.left - across, y, block.right + across, y


def caption_strips(grid: Grid) -> tuple[Strip, Strip]:
    """Just outside the crop marks: left then right, or else top then bottom."""
    block, (across, along) = grid.block, _reach(grid)
    start = max(grid.margin, 10)
    if grid.captions_at_sides:
        length = grid.paper[1] - 2 * start
        return (
            Strip(block.left - across, start, 90, length),
            Strip(block.right + across + CAPTION_ROOM, start, 90, length),
        )
    length = grid.paper[0] - 2 * start
    return (
        Strip(start, block.top + along, 0, length),
        Strip(start, block.bottom - along - CAPTION_ROOM, 0, length),
    )


def _reach(grid: Grid) -> tuple[float, float]:
    """How far from the block the marks end, at its sides and at its top and bottom."""
    across = grid.block.left - grid.margin - CAPTION_ROOM * grid.captions_at_sides
    along = grid.block.bottom - grid.margin - CAPTION_ROOM * (not grid.captions_at_sides)
    longest = grid.bleed + MARK_GAP + LONGEST_MARK
    return min(across, longest), min(along, longest)
