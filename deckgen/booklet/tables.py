"""Tables whose columns are as wide as their words need."""

from dataclasses import replace
from heapq import nlargest
from itertools import accumulate
from typing import Literal

from deckgen.booklet.flow import Flowable, HStack, VStack, whole
from deckgen.booklet.look import PageStyle, rounded, underline
from deckgen.booklet.setter import Setter
from deckgen.booklet.tree import MarkdownNode
from deckgen.pdf.tags import Tag
from deckgen.typeset import TextStyle

_ALIGNMENTS: dict[object, Literal["start", "center", "end"]] = {
    "text-align:center": "center",
    "text-align:right": "end",
}
_SHORT_TABLE = 8  # Up to this many rows stay on one page.


def table(node: MarkdownNode, setter: Setter, look: PageStyle, width: float) -> Flowable:
    rows = [row.children for part in node.children for row in part.children]
    return _table(rows, setter, look.smaller(0.92), width)


def _table(
    rows: list[list[MarkdownNode]], setter: Setter, look: PageStyle, width: float
) -> Flowable:
    least, most = _needs(rows, setter, look, width)
    if sum(least) > width and look.size > look.least:
        look = look.smaller(width / sum(least))
        least, most = _needs(rows, setter, look, width)
    if sum(least) > width and look.large_print and len(least) > 2:
        # Two tables, each with the first column, read better than words in pieces.
        cut = len(least) // 2 + 1
        halves = [row[:cut] for row in rows], [row[:1] + row[cut:] for row in rows]
        return VStack(width, [_table(half, setter, look, width) for half in halves])
    widths = _share(least, most, width)
    headed = has_row_headings(rows)
    pieces = [_row(cells, n, widths, setter, look, headed) for n, cells in enumerate(rows)]
    pieces[0].keep_with_next = len(pieces) > 1
    stack = VStack(width, pieces, header=pieces[0]).spaced(look.size * 0.6, look.size * 0.9)
    stack.keep_whole = len(rows) <= _SHORT_TABLE
    return stack.tagged(Tag("Table"))


def has_row_headings(rows: list[list[MarkdownNode]]) -> bool:
    """Markdown has no way to say so, but for a first column that is all bold."""
    firsts = [[span for span in row[0].spans if span.text.strip()] for row in rows[1:]]
    return len(rows[0]) > 1 and all(spans and all(s.bold for s in spans) for spans in firsts)


def _style(cell: MarkdownNode, look: PageStyle) -> TextStyle:
    style = replace(look.body, align=_ALIGNMENTS.get(cell.attributes.get("style")) or "start")
    if cell.tag == "th":
        return replace(style, bold=True, color=look.accent, leading=1.2)
    return style


def _needs(
    rows: list[list[MarkdownNode]], setter: Setter, look: PageStyle, width: float
) -> tuple[list[float], list[float]]:
    """For each column, the least width that divides no word, and the most that is of use."""
    columns, padding = list(zip(*rows, strict=True)), look.size + 0.1

    def need(cell: MarkdownNode, word: bool = False) -> float:
        return setter.measure(cell.spans, _style(cell, look), word=word) + padding

    # Measuring words is slow, so only the likeliest cells are tried.
    likeliest = (nlargest(3, column, key=_most_letters) for column in columns)
    least = [max(need(cell, word=True) for cell in cells) for cells in likeliest]
    lines = [[need(cell) for cell in column] for column in columns]
    if sum(map(max, lines)) > width:
        lines = [column[1:] for column in lines]  # A heading wraps rather than widen its column.
    return least, [max([word, *column]) for word, column in zip(least, lines, strict=True)]


def _most_letters(cell: MarkdownNode) -> int:
    return max((len(word) for span in cell.spans for word in span.text.split()), default=0)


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


def _row(
    cells: list[MarkdownNode],
    index: int,
    widths: list[float],
    setter: Setter,
    look: PageStyle,
    headed: bool,
) -> Flowable:
    width, inset = sum(widths), look.size / 2
    placed: list[tuple[float, Flowable]] = []
    is_prose = False
    for cell, own, start in zip(cells, widths, accumulate([0.0, *widths]), strict=False):
        text = setter.text(cell.spans, _style(cell, look), own - 2 * inset)
        is_prose |= index > 0 and text.block.line_count > 2
        scope = "Column" if index == 0 else "Row" if headed and not placed else None
        tag = Tag("TH", attributes=f"/O /Table /Scope /{scope}") if scope else Tag("TD")
        piece = VStack(text.width, [text] if text.height else []).tagged(tag)
        placed.append((look.left(start, own, width) + inset, piece))
    if index == 0:
        backdrop = underline(look.accent, 1)
    elif look.filled:
        backdrop = rounded(3, None if index % 2 else look.tint)
    else:
        backdrop = underline(look.hairline, 0.4)
    row = HStack(width, placed, look.size * 0.32, backdrop, 0 if is_prose else 0.5)
    return whole(row).tagged(Tag("TR"))
