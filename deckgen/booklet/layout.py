"""Turn a tree of blocks into pieces of a given width."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import ceil

from deckgen.booklet.descriptions import heading_levels, spoken
from deckgen.booklet.figures import card_picture, cover_picture
from deckgen.booklet.flow import (
    Columns,
    Flowable,
    Graphic,
    HStack,
    PaintFunction,
    VStack,
    whole,
)
from deckgen.booklet.look import PageStyle, rounded, underline
from deckgen.booklet.setter import Setter
from deckgen.booklet.table_picture import TablePicture
from deckgen.booklet.tables import table
from deckgen.booklet.tree import MarkdownNode
from deckgen.faces.faces import Faces
from deckgen.pdf.colors import WHITE
from deckgen.pdf.tags import Tag
from deckgen.typeset import Span

_HEADING_SCALES = {"h1": 3.1, "h2": 1.42, "h3": 1.25, "h4": 1.06, "h5": 1.0, "h6": 1.0}
_NARROWEST_COLUMN = 21  # In ems, like the gaps.
_LARGEST_SIZE = 20
_SHORT_ITEM = 8  # A list item up to this tall is not divided.


class FlowBuilder:
    """Each method makes the piece for one kind of block or box."""

    def __init__(
        self, faces: Faces, setter: Setter, root: MarkdownNode, dropped: Collection[MarkdownNode]
    ) -> None:
        self._faces, self._setter, self._dropped = faces, setter, dropped
        self._levels = heading_levels(root, dropped)

    def stack(self, nodes: Sequence[MarkdownNode], look: PageStyle, width: float) -> VStack:
        kept = (node for node in nodes if node not in self._dropped)
        pieces = (self._block(node, look, max(width, look.size)) for node in kept)
        return VStack(width, [piece for piece in pieces if piece.height])

    def _block(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        if node.tag == "box":
            return self._box(node, replace(look, color=node.box.color or look.color), width)
        if node.tag in _HEADING_SCALES:
            return self._heading(node, look, width)
        if node.tag in ("ul", "ol"):
            return self._list(node, look, width)
        if node.tag == "table":
            return table(node, self._setter, look, width)
        if node.tag == "blockquote":
            return self._panel(node, look, width).tagged(Tag("BlockQuote"))
        if node.tag == "hr":
            return Graphic(width, 0.5, underline(look.hairline, 0.5)).spaced(look.size, look.size)
        text = self._setter.text(node.spans, look.body, width)
        text.keep_with_next = bool(node.spans) and node.spans[-1].text.endswith((":", "："))
        return text.spaced(0, look.size * 0.4)

    def _box(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        match node.box.style:
            case "cards" | "cover":
                picture = self._picture(node, look, width)
                start = (width - picture.width) / 2 if look.align == "center" else 0
                row = HStack(width, [(look.left(start, picture.width, width), picture)])
                return row.spaced(look.size * 0.3, look.size * 0.4)
            case "table" if node.box.table:
                drawer = TablePicture(self._faces, self._setter, look)
                return drawer.flowable(node.box.table, width).tagged(self._figure(node))
            case "banner":
                return self._banner(node, look, width)
            case "beside":
                return self._beside(node, look, width)
            case "columns":
                return self._columns(node, look, width)
            case "grid":
                return self._grid(node, look, width)
            case "panel":
                return self._panel(node, look, width)
            case "page":
                return self._page(node, look, width)
            case "lead":
                lead = whole(self.stack(node.children, look, width))
                lead.keep_with_next = True
                return lead
            case "whole" if not look.thrifty:
                return whole(self.stack(node.children, look, width))
            case "large":
                look = replace(look, size=min(look.size * 1.25, _LARGEST_SIZE))
            case "center":
                look = replace(look, align="center")
            case "small":
                look = look.smaller(0.88)
        return self.stack(node.children, look, width)

    def _picture(self, node: MarkdownNode, look: PageStyle, room: float) -> Flowable:
        make = cover_picture if node.box.style == "cover" else card_picture
        return make(self._faces, node.box, look, room).tagged(self._figure(node))

    def _figure(self, node: MarkdownNode) -> Tag:
        return Tag("Figure", self._setter.descriptions.picture(node.box))

    def _heading(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        em, level = look.size, int(node.tag[1])
        style = look.display(_HEADING_SCALES[node.tag])
        inset = em * 0.7 if level == 2 and look.filled else 0
        style = replace(style, color=WHITE) if inset else style
        role = f"H{self._levels[node]}" if node in self._levels else "P"
        text = self._setter.text(node.spans, style, width - 2 * inset, role)
        text.bookmark = (level - 2, spoken(node.spans)) if level in (2, 3) else None
        piece: Flowable = text
        if level == 2:
            band = rounded(em * 0.5, look.accent) if inset else underline(look.accent, 1.5)
            piece = HStack(width, [(inset, piece)], em * 0.28, band).spaced(em * 1.3, em * 0.7)
        elif level == 3:
            piece = HStack(width, [(0, piece)], em * 0.2, underline(look.hairline, 0.7))
            piece.spaced(em * 0.8, em * 0.45)
        else:
            piece.spaced(em * 0.5, em * 0.15)
        piece.keep_with_next = True
        return whole(piece)

    def _list(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        em, items = look.size, []
        indent = em * (2.1 if node.tag == "ol" else 1.1)
        for number, item in enumerate(node.children, int(node.attributes.get("start", 1))):
            marker = self._number(number, look) if node.tag == "ol" else self._bullet(look)
            body = self.stack(item.children, look, width - indent).tagged(Tag("LBody"))
            cells = [(0.0, marker), (indent, body)]
            row = HStack(width, [(look.left(x, cell.width, width), cell) for x, cell in cells])
            row.keep_whole = row.height <= _SHORT_ITEM * em
            items.append(row.tagged(Tag("LI")).spaced(0, em * (0.55 if node.tag == "ol" else 0.3)))
        numbering = "/O /List /ListNumbering " + ("/Decimal" if node.tag == "ol" else "/Disc")
        return VStack(width, items).tagged(Tag("L", attributes=numbering)).spaced(0, em * 0.55)

    def _bullet(self, look: PageStyle) -> Flowable:
        dot = Graphic(look.size * 0.38, look.size * 0.38, rounded(look.size, look.body.color))
        return HStack(dot.width, [(0, dot)], look.size * 0.5)

    def _number(self, number: int, look: PageStyle) -> Flowable:
        side = look.size * 1.45
        style = replace(look.display(0.9 if number < 10 else 0.7), align="center")
        style = replace(style, color=WHITE) if look.filled else style
        text = self._setter.text([Span(str(number))], style, side * 2, "Lbl")
        disc = rounded(side, look.accent) if look.filled else rounded(side, None, look.accent)
        return whole(HStack(side, [(-side / 2, text)], (side - text.height) / 2, disc))

    def _panel(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        em = look.size
        body = self.stack(node.children, replace(look, on_dark=False), width - em * 1.6)
        row = HStack(width, [(em * 0.8, body)], em * 0.6, _pale(look, em * 0.6))
        return whole(row).spaced(em * 0.6, em * 0.7)

    def _page(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        """A panel as tall as the page, which therefore has one to itself."""
        em = look.size
        body = self.stack(node.children, replace(look, on_dark=False), width - em * 4)
        row = HStack(width, [(em * 2, body)], em, _pale(look, em * 1.2), align=0.45)
        row.height = max(row.height, look.page)
        return whole(row)

    def _banner(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        em = look.size
        body = self.stack(node.children, replace(look, on_dark=look.filled), width - em * 2.4)
        frame = rounded(em * 1.2, *((look.accent, None) if look.filled else (None, look.accent)))
        return whole(HStack(width, [(em * 1.2, body)], em, frame)).spaced(em * 0.6, em * 0.8)

    def _beside(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        first = node.children[0] if node.children else node
        if first.box.style not in ("cards", "cover"):
            return self.stack(node.children, look, width)
        picture = self._picture(first, look, width * 0.45)
        indent = picture.width + look.size * 0.8
        body = self.stack(node.children[1:], look, width - indent)
        cells = [(indent, body), (0.0, picture)]  # A picture is read after its heading.
        placed = [(look.left(x, cell.width, width), cell) for x, cell in cells]
        row = HStack(width, placed, align=0.5 if first.box.style == "cover" else 0)
        return whole(row).spaced(look.size * 0.6, look.size * 0.7)

    def _columns(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        gap = look.size * 1.6
        each = (width - gap) / 2
        if each < _NARROWEST_COLUMN * look.size:
            return self.stack(node.children, look, width)
        lefts = [look.left(start, each, width) for start in (0, each + gap)]
        return Columns(width, lefts, self.stack(node.children, look, each))

    def _grid(self, node: MarkdownNode, look: PageStyle, width: float) -> Flowable:
        nodes, gap = node.children, look.size * 0.9
        if not nodes:
            return Flowable(width, 0)
        least = node.box.width * look.scale
        most_across = max(1, int((width + gap) / (least + gap)))
        across = ceil(len(nodes) / ceil(len(nodes) / most_across))  # So that rows are even.
        each = (width + gap) / across - gap
        rows = []
        for first in range(0, len(nodes), across):
            cells = [self._block(child, look, each) for child in nodes[first : first + across]]
            _match_heights(cells, look.tallest)
            placed = [(look.left(n * (each + gap), each, width), c) for n, c in enumerate(cells)]
            rows.append(whole(HStack(width, placed)).spaced(gap, gap))
        return VStack(width, rows)


def _pale(look: PageStyle, radius: float) -> PaintFunction:
    return rounded(radius, look.tint) if look.filled else rounded(radius, None, look.hairline)


def _match_heights(cells: list[Flowable], limit: float) -> None:
    """Stretch panels to the tallest of their row."""
    tallest = max(cell.height for cell in cells)
    for cell in cells:
        if isinstance(cell, HStack) and cell.backdrop and tallest <= limit:
            cell.height = tallest
