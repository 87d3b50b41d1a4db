"""Tables whose columns are as wide as their words need."""

from dataclasses import replace
from itertools import accumulate
from typing import Literal

from deckgen.booklet.flow import Piece, Row, Stack, Text, whole
from deckgen.booklet.look import LEAST_SIZE, WHITE, Look, rounded, underline
from deckgen.booklet.setter import Setter
from deckgen.booklet.tree import Node
from deckgen.typeset import TextStyle

_ALIGNMENTS: dict[object, Literal["center", "end"]] = {
    "text-align:center": "center",
    "text-align:right": "end",
}
_SHORT_TABLE = 8  # Up to this many rows stay on one page.


def table(node: Node, setter: Setter, look: Look, width: float) -> Piece:
    rows = [row.children for part in node.children for row in part.children]
    look = look.smaller(0.92)
    least, most = _needs(rows, setter, look)
    if sum(least) > width and look.size > LEAST_SIZE:
        look = look.smaller(width / sum(least))
        least, most = _needs(rows, setter, look)
    widths = _share(least, most, width)
    pieces = [_row(cells, index, widths, setter, look) for index, cells in enumerate(rows)]
    pieces[0].keep_with_next = len(pieces) > 1
    stack = Stack(width, pieces, header=pieces[0]).spaced(look.size * 0.6, look.size * 0.9)
    return whole(stack) if len(rows) <= _SHORT_TABLE else stack


def _style(cell: Node, look: Look) -> TextStyle:
    style = replace(look.body, align=_ALIGNMENTS.get(cell.attributes.get("style"), "start"))
    if cell.tag == "th":
        return replace(style, bold=True, color=WHITE if look.filled else look.accent, leading=1.2)
    return style


def _needs(rows: list[list[Node]], setter: Setter, look: Look) -> tuple[list[float], list[float]]:
    columns = [
        [setter.widths(cell.spans, _style(cell, look)) for cell in column]
        for column in zip(*rows, strict=True)
    ]
    padding = look.size + 0.1
    least = [max(word for word, _ in column) + padding for column in columns]
    # A heading may wrap rather than widen its column.
    most = [max(line for _, line in column[1:] or column) + padding for column in columns]
    return least, [max(pair) for pair in zip(least, most, strict=True)]


def _share(least: list[float], most: list[float], width: float) -> list[float]:
    if sum(least) >= width:
        return [each * width / sum(least) for each in least]
    if sum(most) <= width:
        return [each * width / sum(most) for each in most]
    # Level up from the narrowest, so that only the longest columns have to wrap.
    low, high = 0.0, width
    while high - low > 0.01:
        level = (low + high) / 2
        fits = sum(max(a, min(b, level)) for a, b in zip(least, most, strict=True)) <= width
        low, high = (level, high) if fits else (low, level)
    return [max(a, min(b, low)) for a, b in zip(least, most, strict=True)]


def _row(cells: list[Node], index: int, widths: list[float], setter: Setter, look: Look) -> Piece:
    width, inset = sum(widths), look.size / 2
    placed = [
        (
            look.left(start, own, width) + inset,
            Text(setter.set(cell.spans, _style(cell, look), own - 2 * inset)),
        )
        for cell, own, start in zip(cells, widths, accumulate([0.0, *widths]), strict=False)
    ]
    if not look.filled:
        backdrop = underline(look.hairline, 0.4) if index else underline(look.accent, 1)
    else:
        backdrop = rounded(3, look.accent if index == 0 else None if index % 2 else look.tint)
    is_prose = index > 0 and any(cell.block.line_count > 2 for _, cell in placed)
    return whole(Row(width, placed, look.size * 0.32, backdrop, 0 if is_prose else 0.5))
