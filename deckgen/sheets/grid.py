"""Imposition: where each face lies on a sheet."""

from dataclasses import dataclass
from itertools import product
from math import floor
from typing import NamedTuple, TypeAlias

from deckgen.sheets.options import FLIPS, Flip, PrintOptions

Size: TypeAlias = tuple[float, float]

# Every side has crop marks, and two opposite sides have a caption beyond those.
MARK_ROOM = 3.0  # Beyond the bleed.
TIGHT_MARK_ROOM = 4.0  # Beyond the trim, for marks that lie over the bleed.
CAPTION_ROOM = 4.0


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def at(cls, left: float, bottom: float, width: float, height: float) -> "Rect":
        return cls(left, bottom, left + width, bottom + height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def turned_over(self, paper: Size, flip: Flip) -> "Rect":
        """The same piece of paper, seen after turning the sheet about that edge."""
        if flip == "long":
            return Rect(paper[0] - self.right, self.bottom, paper[0] - self.left, self.top)
        return Rect(self.left, paper[1] - self.top, self.right, paper[1] - self.bottom)


class CardSlot(NamedTuple):
    """A face's place. It may paint all of `clip`, and is turned `angle` degrees anticlockwise."""

    trim: Rect
    clip: Rect
    angle: int

    def turned_over(self, paper: Size, flip: Flip) -> "CardSlot":
        """The place of this face's back, which has the same edge of the card at its top."""
        angle = (-self.angle if flip == "long" else 180 - self.angle) % 360
        return CardSlot(
            self.trim.turned_over(paper, flip), self.clip.turned_over(paper, flip), angle
        )


@dataclass(frozen=True)
class Grid:
    """Rows of fronts, centred on the paper.

    With `fold`, they lie beside a fold through the paper's centre, parallel to that edge. Folding
    there is turning the sheet over, so the backs are found in the same way.
    """

    paper: Size
    cell: Size
    sideways: bool
    columns: int
    rows: int
    bleed: float
    gutter: float
    margin: float
    safe_border: Size
    captions_at_sides: bool
    fold: Flip | None

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def fronts(self) -> Rect:
        """Around the trims of a full sheet's fronts."""
        width = self.columns * (self.cell[0] + self.gutter) - self.gutter
        height = self.rows * (self.cell[1] + self.gutter) - self.gutter
        x, y = self.paper[0] / 2, self.paper[1] / 2
        left = x - self.bleed - width if self.fold == "long" else x - width / 2
        bottom = y + self.bleed if self.fold == "short" else y - height / 2
        return Rect.at(left, bottom, width, height)

    @property
    def block(self) -> Rect:
        """Around the trims of every face on a full page."""
        left, top = self.fronts.left, self.fronts.top
        return Rect(left, self.paper[1] - top, self.paper[0] - left, top)

    @property
    def safe_room(self) -> Size:
        """For marks, between the block and the safe border or caption: at a side, and at an end."""
        return (
            self.block.left - self.safe_border[0] - CAPTION_ROOM * self.captions_at_sides,
            self.block.bottom - self.safe_border[1] - CAPTION_ROOM * (not self.captions_at_sides),
        )

    @property
    def is_safe(self) -> bool:
        """Whether the cards and the captions all lie within the safe border."""
        beside_captions = self.safe_room[0 if self.captions_at_sides else 1]
        return min(self.safe_room) > -1e-6 and beside_captions > _tight_room(self.bleed) - 1e-6

    def slots(self, count: int) -> list[CardSlot]:
        """The fronts of a sheet that holds `count` cards, in rows from the top left."""
        cells = [divmod(index, self.columns) for index in range(count)]
        filled = set(cells)
        return [self._slot(row, column, filled) for row, column in cells]

    def _slot(self, row: int, column: int, filled: set[tuple[int, int]]) -> CardSlot:
        def reach(down: int, across: int) -> float:
            shared = (row + down, column + across) in filled
            return min(self.bleed, self.gutter / 2) if shared else self.bleed

        width, height = self.cell
        left = self.fronts.left + column * (width + self.gutter)
        top = self.fronts.top - row * (height + self.gutter)
        trim = Rect.at(left, top - height, width, height)
        clip = Rect(
            left - reach(0, -1),
            trim.bottom - reach(1, 0),
            trim.right + reach(0, 1),
            top + reach(-1, 0),
        )
        return CardSlot(trim, clip, 90 if self.sideways else 0)


def best_grid(card: Size, options: PrintOptions) -> Grid | None:
    """The grid that holds most cards, safely and in fewest cuts; None if not even one card fits."""
    grids = [
        _grid(card, options, sideways, at_sides, fold)
        for sideways, (at_sides, fold) in product((False, True), _arrangements(options))
    ]
    best = max(grids, key=lambda grid: (grid.capacity, grid.is_safe, -grid.columns - grid.rows))
    return best if best.capacity else None


def largest_card(card: Size, options: PrintOptions) -> tuple[int, int]:
    """The largest card of this shape that fits, in whole millimetres."""
    rooms = [_room(options, *arrangement) for arrangement in _arrangements(options)]
    scale = max(min(min(room) / min(card), max(room) / max(card)) for room in rooms)
    return floor(card[0] * scale), floor(card[1] * scale)


def _arrangements(options: PrintOptions) -> list[tuple[bool, Flip | None]]:
    folds: tuple[Flip | None, ...] = FLIPS if options.duplex == "fold" else (None,)
    return list(product((True, False), folds))


def _room(options: PrintOptions, captions_at_sides: bool, fold: Flip | None) -> Size:
    """The space for the fronts' trims. Marks give way to cards as far as the safe border allows."""
    bled = options.margin_mm + options.bleed_mm
    side, end = (border + _tight_room(options.bleed_mm) for border in options.safe_border_mm)
    if captions_at_sides:  # Then the ends need no marks: those at the cards' corners will do.
        end = max(bled, options.safe_border_mm[1])
    side, end = min(side, bled + MARK_ROOM), min(end, bled + MARK_ROOM)
    width = options.paper_mm[0] - 2 * (side + CAPTION_ROOM * captions_at_sides)
    height = options.paper_mm[1] - 2 * (end + CAPTION_ROOM * (not captions_at_sides))
    return (
        width / 2 - options.bleed_mm if fold == "long" else width,
        height / 2 - options.bleed_mm if fold == "short" else height,
    )


def _tight_room(bleed: float) -> float:
    return max(bleed, TIGHT_MARK_ROOM)


def _grid(
    card: Size, options: PrintOptions, sideways: bool, captions_at_sides: bool, fold: Flip | None
) -> Grid:
    cell = (card[1], card[0]) if sideways else card
    gutter = options.gutter_mm
    columns, rows = (
        floor((room + gutter) / (side + gutter) + 1e-9)
        for room, side in zip(_room(options, captions_at_sides, fold), cell, strict=True)
    )
    return Grid(
        paper=options.paper_mm,
        cell=cell,
        sideways=sideways,
        columns=columns,
        rows=rows,
        bleed=options.bleed_mm,
        gutter=gutter,
        margin=options.margin_mm,
        safe_border=options.safe_border_mm,
        captions_at_sides=captions_at_sides,
        fold=fold,
    )
