"""How much room a box asks for.

A crowded column is `squeezed`: its text is set at that share of its size, and its pictures give
way too. A squeeze of 0 counts every text as one line, which shows how much shorter it could be.
"""

from collections.abc import Mapping
from math import inf, sqrt

from deckgen.faces.boxes import Box
from deckgen.faces.layout_schema import FIT, Length
from deckgen.faces.lettering import MIN_SIZE, CardLettering
from deckgen.pdf.units import MM

_POKER = 63.5 * MM, 88.9 * MM
_LEAST_PICTURE_SHARE = 0.5
_SECOND_LANGUAGE = 1.7
_TWO_LINES = 3.5 * MIN_SIZE


class Measure:
    """`sizes` has the largest type for each part that is sized alike throughout the deck."""

    def __init__(
        self, card_size: tuple[float, float], lettering: CardLettering, sizes: Mapping[str, float]
    ) -> None:
        self.lettering, self._sizes = lettering, sizes
        width, height = card_size
        self.scale = min(min(card_size) / _POKER[0], sqrt(width * height / _POKER[0] / _POKER[1]))

    def points(self, length: Length | None, whole: float) -> float:
        if length is None:
            return 0
        amount, unit = length
        return amount * (whole / 100 if unit == "%" else MM if unit else MM * self.scale)

    def padding(self, box: Box, width: float) -> tuple[float, ...]:
        return tuple(self.points(side, width) for side in box.part.padding) or (0, 0, 0, 0)

    def text_size(self, box: Box, squeeze: float) -> float:
        size = max(MIN_SIZE, round(box.part.size * self.scale * squeeze * 4) / 4)
        return min(size, self._sizes.get(box.name, inf))

    def tallest(self, box: Box, within: float) -> float:
        """The most height that a box may have. There is always room for a line of text."""
        most = box.part.height if box.part.height not in (None, FIT) else box.part.max_height
        if most is None:
            return inf
        if not box.words:
            return self.points(most, within)
        top, _, bottom, _ = self.padding(box, 0)
        if box.words.second:
            # The layout's limit was meant for one language.
            growth = 1 if most is box.part.height else _SECOND_LANGUAGE
            return max(self.points(most, within) * growth, _TWO_LINES + top + bottom)
        return max(self.points(most, within), MIN_SIZE * box.part.leading + top + bottom)

    def width(self, box: Box, within: float, squeeze: float) -> float:
        """Its width in a space `within` wide, which it fills unless it has a width of its own."""
        part = box.part
        free = within - self.points(part.left, within) - self.points(part.right, within)
        if part.width is None:
            return max(0, free)
        wanted = self._snug_width(box, within, squeeze)
        return max(0, min(free, wanted)) if part.width == FIT else wanted

    def row_widths(self, row: Box, within: float, squeeze: float) -> list[float]:
        boxes = row.children
        widths = [self.width(b, within, squeeze) if b.part.width else 0 for b in boxes]
        spare = within - sum(widths) - self.row_spacing(row, within)
        if spare < 0:
            shares = [w * (b.part.width == FIT) for w, b in zip(widths, boxes, strict=True)]
        else:
            shares = [0 if b.part.width else b.part.grow or 1 for b in boxes]
        total = sum(shares) or 1
        return [max(0, w + spare * s / total) for w, s in zip(widths, shares, strict=True)]

    def height(self, box: Box, width: float, within: float, squeeze: float) -> float:
        part = box.part
        most = self.tallest(box, within)
        if part.height not in (None, FIT):
            return most
        top, right, bottom, left = self.padding(box, width)
        inner = max(0, width - left - right)
        needed = self._content_height(box, inner, most - top - bottom, squeeze)
        if box.children:
            needed = max(needed, self._children_height(box, inner, within, squeeze))
        least = self.points(part.min_height, within) * max(squeeze, _LEAST_PICTURE_SHARE)
        return min(most, max(least, needed + top + bottom))

    def column_heights(
        self, column: Box, width: float, within: float, squeeze: float
    ) -> list[float]:
        return [
            self.height(box, self.width(box, width, squeeze), within, squeeze)
            for box in column.children
        ]

    def column_spacing(self, column: Box, within: float) -> float:
        gaps = self.points(column.part.gap, within) * (len(column.children) - 1)
        return gaps + sum(self.margins(box, within) for box in column.children)

    def margins(self, box: Box, within: float) -> float:
        return self.points(box.part.top, within) + self.points(box.part.bottom, within)

    def _content_height(self, box: Box, width: float, most: float, squeeze: float) -> float:
        if box.words and squeeze:
            return self.lettering.height(box, self.text_size(box, squeeze), width, most)
        if box.words:
            return MIN_SIZE * box.part.leading
        if box.part.grow:
            return 0
        if box.art:
            return width / box.art.aspect
        return width if box.icon else 0

    def _children_height(self, box: Box, width: float, within: float, squeeze: float) -> float:
        if box.part.arrange == "grid":
            return 0  # It takes the room that it is given.
        if box.part.arrange == "column":
            heights = self.column_heights(box, width, within, squeeze)
            return sum(heights) + self.column_spacing(box, within)
        if box.part.arrange == "row":
            widths = self.row_widths(box, width, squeeze)
        else:
            widths = [self.width(child, width, squeeze) for child in box.children]
        # A picture takes whatever height its surroundings settle on, if they have a way to.
        settled = box.part.grow or box.part.min_height
        needed = (
            self.height(child, own, within, squeeze) + self.margins(child, within)
            for child, own in zip(box.children, widths, strict=True)
            if not settled or child.words or child.children or child.part.height
        )
        return max(needed, default=0)

    def _snug_width(self, box: Box, within: float, squeeze: float) -> float:
        if box.part.width not in (None, FIT):
            return self.points(box.part.width, within)
        widths = [self._snug_width(child, within, squeeze) for child in box.children]
        if box.part.arrange == "row" and widths:
            widths = [sum(widths) + self.row_spacing(box, within)]
        if box.words:
            widths.append(self.lettering.width(box, self.text_size(box, squeeze)))
        _, right, _, left = self.padding(box, within)
        return max(widths, default=0) + left + right + 0.001

    def row_spacing(self, row: Box, within: float) -> float:
        sides = (side for box in row.children for side in (box.part.left, box.part.right))
        gaps = self.points(row.part.gap, within) * (len(row.children) - 1)
        return gaps + sum(self.points(side, within) for side in sides)
