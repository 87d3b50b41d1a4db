"""Pieces of a known width, and how each divides between columns and pages.

They are not platypus flowables: loading platypus takes longer than laying out a booklet.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.tags import ARTIFACT, Tag, TaggedCanvas
from deckgen.typeset import Block
from deckgen.typeset.reading import draw_tagged

Division: TypeAlias = "tuple[Flowable | None, Flowable | None]"
# Draws in a box of the given width and height, whose bottom left corner is the origin.
PaintFunction: TypeAlias = "Callable[[Canvas, float, float], None]"
# The left edge of each piece in a row.
Cells: TypeAlias = "Sequence[tuple[float, Flowable]]"

_SLACK = 1e-6
_LEAST_LINES = 2


class Flowable:
    """Margins between neighbours collapse, and vanish at the top and bottom of a page.

    The parts of a piece that is divided share its `tag`, and so are read aloud as one.
    """

    above = below = 0.0
    keep_with_next = keep_whole = False
    tag: Tag | None = None

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height

    def spaced(self, above: float, below: float) -> Flowable:
        self.above, self.below = above, below
        return self

    def tagged(self, tag: Tag) -> Flowable:
        self.tag = tag
        return self

    def cut(self, room: float, force: bool = False) -> Division:
        """What fits in `room`, and the rest. `force` says that the next page has no more room."""
        if self.height <= room + _SLACK:
            return self, None
        if self.keep_whole and not force:
            return None, self
        parts = self.divide(room, force)
        for part in filter(None, parts):
            part.tag = self.tag
        return parts

    def divide(self, room: float, force: bool) -> Division:
        return None, self

    def bookmarks(self) -> list[tuple[int, str]]:
        return []

    def draw(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        if self.tag is None:
            self.paint(canvas, left, top)
        else:
            with canvas.tagged(self.tag, (left, top - self.height, self.width, self.height)):
                self.paint(canvas, left, top)

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        """Nothing, so that a bare piece is a space."""


class TextFlowable(Flowable):
    """`icons` says what is read aloud for each icon that is more than ornament."""

    def __init__(
        self,
        block: Block,
        bookmark: tuple[int, str] | None = None,
        icons: Mapping[str, Tag] | None = None,
    ) -> None:
        super().__init__(block.box_width, block.height)
        self.block, self.bookmark, self._icons = block, bookmark, icons or {}

    def divide(self, room: float, force: bool) -> Division:
        spare = 0 if force else _LEAST_LINES * self.block.line_pitch
        head, tail = self.block.split(min(room, self.height - spare))
        if head is None or tail is None or (head.line_count < _LEAST_LINES and not force):
            return None, self
        return TextFlowable(head, self.bookmark, self._icons), TextFlowable(tail, None, self._icons)

    def bookmarks(self) -> list[tuple[int, str]]:
        return [self.bookmark] if self.bookmark else []

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        if self.block.lines:
            draw_tagged(canvas, self.block, left, top, self._icons)


class Graphic(Flowable):
    """Ornament, unless it is tagged as a figure or is part of one."""

    def __init__(self, width: float, height: float, painter: PaintFunction) -> None:
        super().__init__(width, height)
        self._painter = painter

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        _paint(canvas, self._painter, self, left, top)


class VStack(Flowable):
    """Pieces one under another. `header` is repeated over whatever is carried forward."""

    def __init__(
        self, width: float, pieces: Sequence[Flowable], header: Flowable | None = None
    ) -> None:
        self.pieces, self._header = pieces, header
        self._tops: list[float] = []
        height = 0.0
        for index, piece in enumerate(pieces):
            self._tops.append(height := height + self._gap(index))
            height += piece.height
        super().__init__(width, height)
        if pieces:
            self.spaced(pieces[0].above, pieces[-1].below)
            self.keep_with_next = pieces[-1].keep_with_next

    def _gap(self, index: int) -> float:
        return max(self.pieces[index - 1].below, self.pieces[index].above) if index else 0

    def divide(self, room: float, force: bool) -> Division:
        pieces = self.pieces
        bottoms = (top + piece.height for top, piece in zip(self._tops, pieces, strict=True))
        index = next((i for i, bottom in enumerate(bottoms) if bottom > room + _SLACK), None)
        if index is None:
            return None, self
        kept = index
        while kept and pieces[kept - 1].keep_with_next:
            kept -= 1
        head, tail = pieces[index].cut(room - self._tops[index], force and not kept)
        if head:
            return self._parts(
                [*pieces[:index], head], [*filter(None, [tail]), *pieces[index + 1 :]]
            )
        if not kept and force and index > bool(self._header):
            kept = index
        return self._parts(pieces[:kept], pieces[kept:]) if kept else (None, self)

    def _parts(self, head: Sequence[Flowable], tail: Sequence[Flowable]) -> Division:
        again = [VStack(self.width, [self._header]).tagged(ARTIFACT)] if self._header else []
        rest = VStack(self.width, [*again, *tail], self._header)
        return VStack(self.width, head), rest if tail else None

    def bookmarks(self) -> list[tuple[int, str]]:
        return [mark for piece in self.pieces for mark in piece.bookmarks()]

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        for down, piece in zip(self._tops, self.pieces, strict=True):
            piece.draw(canvas, left, top - down)


class HStack(Flowable):
    """Pieces side by side, over a backdrop. `align` is 0 for their tops and 0.5 for middles."""

    def __init__(
        self,
        width: float,
        cells: Cells,
        padding: float = 0,
        backdrop: PaintFunction | None = None,
        align: float = 0,
    ) -> None:
        super().__init__(width, max((cell.height for _, cell in cells), default=0) + 2 * padding)
        self._cells, self._padding, self.backdrop, self._align = cells, padding, backdrop, align

    def divide(self, room: float, force: bool) -> Division:
        cuts = [(x, *cell.cut(room - 2 * self._padding, force)) for x, cell in self._cells]
        heads = [(x, head) for x, head, _ in cuts if head]
        tails = [(x, tail) for x, _, tail in cuts if tail]
        if not cuts or len(heads) < len(cuts):
            return None, self
        return self._with(heads), self._with(tails) if tails else None

    def _with(self, cells: Cells) -> HStack:
        return HStack(self.width, cells, self._padding, self.backdrop)

    def bookmarks(self) -> list[tuple[int, str]]:
        return [mark for _, cell in self._cells for mark in cell.bookmarks()]

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        if self.backdrop:
            _paint(canvas, self.backdrop, self, left, top)
        for x, cell in self._cells:
            spare = self.height - 2 * self._padding - cell.height
            cell.draw(canvas, left + x, top - self._padding - spare * self._align)


class Columns(Flowable):
    """Content that runs down one column and then the next, and ends level."""

    def __init__(self, width: float, lefts: Sequence[float], content: Flowable) -> None:
        self._lefts, self._content = lefts, content
        # Content too long for any page will be divided, so levelling it would be wasted.
        is_long = content.height > 2000 * len(lefts)
        self.width = width
        super().__init__(width, content.height / len(lefts) if is_long else self._level.height)
        self.spaced(content.above, content.below)

    @cached_property
    def _level(self) -> HStack:
        low, high = self._content.height / len(self._lefts) / 2, self._content.height
        while high - low > 1:
            middle = (low + high) / 2
            low, high = (middle, high) if self._fill(middle, False)[1] else (low, middle)
        return HStack(self.width, self._fill(high, False)[0])

    def _fill(self, room: float, force: bool) -> tuple[Cells, Flowable | None]:
        cells: list[tuple[float, Flowable]] = []
        rest: Flowable | None = self._content
        for left in self._lefts:
            head, rest = rest.cut(room, force) if rest else (None, None)
            cells += [(left, head)] if head else []
        return cells, rest

    def divide(self, room: float, force: bool) -> Division:
        cells, rest = self._fill(room, force)
        if not cells:
            return None, self
        return HStack(self.width, cells), rest and Columns(self.width, self._lefts, rest)

    def bookmarks(self) -> list[tuple[int, str]]:
        return self._content.bookmarks()

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        self._level.draw(canvas, left, top)


class Shrunk(Flowable):
    def __init__(self, piece: Flowable, scale: float) -> None:
        super().__init__(piece.width, piece.height * scale)
        self._piece, self._scale = piece, scale

    def paint(self, canvas: TaggedCanvas, left: float, top: float) -> None:
        canvas.saveState()
        canvas.translate(left + self.width * (1 - self._scale) / 2, top)
        canvas.scale(self._scale, self._scale)
        self._piece.draw(canvas, 0, 0)
        canvas.restoreState()


def _paint(
    canvas: TaggedCanvas, painter: PaintFunction, piece: Flowable, left: float, top: float
) -> None:
    with canvas.artifact():
        canvas.saveState()
        canvas.addLiteral(f"1 0 0 1 {left:.2f} {top - piece.height:.2f} cm")
        painter(canvas, piece.width, piece.height)
        canvas.restoreState()


def whole(piece: Flowable) -> Flowable:
    piece.keep_whole = True
    return piece


def paginate(content: Flowable, height: float) -> list[Flowable]:
    pages = []
    rest: Flowable | None = content
    while rest:
        page, after = rest.cut(height, force=True)
        pages.append(page or shrunk(rest, height))
        rest = after if page else None
    return pages


def shrunk(piece: Flowable, height: float) -> Flowable:
    """The last resort for what cannot be divided: smaller, but all there."""
    return Shrunk(piece, height / piece.height) if piece.height > height else piece
