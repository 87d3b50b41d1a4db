"""Where the crop marks, the fold line and the captions go."""

from itertools import product
from typing import NamedTuple, TypeAlias

from deckgen.sheets.grid import CAPTION_ROOM, TIGHT_MARK_ROOM, Grid, Size

Segment: TypeAlias = tuple[float, float, float, float]

MARK_GAP = 0.5
LEAST_GAP = (
    1.5  # From the trim, so that a cut which strays by a millimetre leaves no mark on a card.
)
SHORTEST_MARK, CLEAR_MARK, LONGEST_MARK = 2.0, 3.5, 6.0
CROSS_ARM, TICK_ARM = 1.2, 2.0
ARROW_HALF_WIDTH = 1.0
DESCENT = 0.3  # Arabic letters hang this far below a caption's room.


class Strip(NamedTuple):
    """Room for one line of text, CAPTION_ROOM high, turned by `angle` about its bottom left."""

    x: float
    y: float
    angle: int
    length: float


def crop_marks(grid: Grid) -> list[Segment]:
    """Both ends of every cut. A part-filled sheet has the same, so it is cut with the stack."""
    (xs, ys), block = _cuts(grid), grid.block
    (near_x, near_y), (across, along) = _gaps(grid), _reach(grid)
    lines = []
    if along > near_y:
        lines += [(x, block.top + near_y, x, block.top + along) for x in xs]
        lines += [(x, block.bottom - near_y, x, block.bottom - along) for x in xs]
    if across > near_x:
        lines += [(block.left - near_x, y, block.left - across, y) for y in ys]
        lines += [(block.right + near_x, y, block.right + across, y) for y in ys]
    # Folding takes the far marks underneath, so the fold has some too.
    (x, y), half = block.centre, grid.bleed - LEAST_GAP
    if grid.fold == "long" and half > 0:
        lines += [(x - half, at, x + half, at) for at in ys]
    if grid.fold == "short" and half > 0:
        lines += [(at, y - half, at, y + half) for at in xs]
    return lines


def corner_ticks(grid: Grid) -> list[Segment]:
    """For cuts whose crop marks may not be printed: a tick along the cut, at each card's corner."""
    (xs, ys), (beside, above) = _cuts(grid), grid.safe_room
    corners = list(product(xs, ys))
    lines = []
    if above < LEAST_GAP + SHORTEST_MARK:
        low, high = grid.margin, grid.paper[1] - grid.margin
        lines += [(x, max(y - TICK_ARM, low), x, min(y + TICK_ARM, high)) for x, y in corners]
    if beside < LEAST_GAP + SHORTEST_MARK:
        lines += [(x - TICK_ARM, y, x + TICK_ARM, y) for x, y in corners]
    return lines


def arrowheads(grid: Grid) -> list[list[tuple[float, float]]]:
    """On the marks of a cut at the very edge of what is printed, where a thin line may be lost."""
    block, near, far = grid.block, _gaps(grid)[0], _reach(grid)[0]
    if block.bottom - grid.safe_border[1] > ARROW_HALF_WIDTH:
        return []
    half = min(ARROW_HALF_WIDTH, block.bottom - grid.margin)
    return [
        [(x + way * near, y), (x + way * far, y + half), (x + way * far, y - half)]
        for x, way in ((block.left, -1), (block.right, 1))
        for y in (block.bottom, block.top)
    ]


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
    if grid.captions_at_sides:
        start = grid.safe_border[1] + 2 * ARROW_HALF_WIDTH
        length = grid.paper[1] - 2 * start
        return (
            Strip(block.left - across, start, 90, length),
            Strip(block.right + across + CAPTION_ROOM, start, 90, length),
        )
    start = max(grid.margin, 10)
    length = grid.paper[0] - 2 * start
    return (
        Strip(start, block.top + along, 0, length),
        Strip(start, block.bottom - along - CAPTION_ROOM, 0, length),
    )


def _cuts(grid: Grid) -> tuple[list[float], list[float]]:
    trims = [slot.trim for slot in grid.slots(grid.capacity)]
    return (
        sorted({round(x, 4) for trim in trims for x in (trim.left, trim.right)}),
        sorted({round(y, 4) for trim in trims for y in (trim.bottom, trim.top)}),
    )


def _reach(grid: Grid) -> Size:
    """How far from the block the marks end, at its sides and at its top and bottom."""
    longest = grid.bleed + MARK_GAP + LONGEST_MARK
    across, along = grid.block.left - grid.margin, grid.block.bottom - grid.margin
    # Marks are shortened to bring the captions within the safe border.
    beside, above = (max(room - DESCENT, grid.bleed, TIGHT_MARK_ROOM) for room in grid.safe_room)
    if grid.captions_at_sides:
        across = min(across - CAPTION_ROOM, beside)
    else:
        along = min(along - CAPTION_ROOM, above)
    return min(across, longest), min(along, longest)


def _gaps(grid: Grid) -> Size:
    """How far from the block the marks start: clear of the bleed, unless too little would show."""

    def gap(reach: float, safe_room: float) -> float:
        shown = min(reach, safe_room) if safe_room >= LEAST_GAP + SHORTEST_MARK else reach
        return max(min(grid.bleed + MARK_GAP, shown - CLEAR_MARK), LEAST_GAP)

    across, along = map(gap, _reach(grid), grid.safe_room)
    return across, along
