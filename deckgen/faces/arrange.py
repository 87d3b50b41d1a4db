"""Give each box its place on the card, and set its words."""

from bisect import bisect_left
from math import ceil, sqrt
from typing import NamedTuple

from deckgen.faces.boxes import Box
from deckgen.faces.layout_schema import FIT
from deckgen.faces.measure import Measure

_SQUEEZES = (1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.6, 0.5, 0.25, 0.01)
# Where one card settles the size for all, no step may give away more than it must.
_FINE_SQUEEZES = (*(0.96**step for step in range(45)), 0.01)
_SHARES = {"start": 0, "top": 0, "center": 0.5, "middle": 0.5, "end": 1, "bottom": 1}
_ROUNDING = 1e-6

Area = tuple[float, float, float, float]  # Left, top, width, height.


class Fit(NamedTuple):
    """What a box inherits: how far it is squeezed, and how much more room it could be given."""

    squeeze: float = 1
    spare_width: float = 0
    spare_height: float = 0


class Arranger:
    """`crowded` turns true if the boxes would overflow however short their texts were."""

    def __init__(self, measure: Measure, finely: bool) -> None:
        self._measure = measure
        self._squeezes = _FINE_SQUEEZES if finely else _SQUEEZES
        self.crowded = False

    def layers(self, boxes: list[Box], area: Area, fit: Fit) -> None:
        """Each box is placed by its own distances from the sides, or else centred."""
        measure = self._measure
        x, y, width, height = area
        for box in boxes:
            part = box.part
            own_width = measure.width(box, width, fit.squeeze)
            free = max(0, height - measure.margins(box, height))
            hangs = (part.top is None) != (part.bottom is None) and (box.words or box.children)
            if part.height is None and not hangs:
                own_height = min(free, measure.tallest(box, height))
            else:
                own_height = measure.height(box, own_width, height, fit.squeeze)
                own_height = min(free, own_height) if part.height in (None, FIT) else own_height
            if part.top is not None:
                down = measure.points(part.top, height)
            else:
                down = (free - own_height) * (0.5 if part.bottom is None else 1)
            across = self._across(box, width, own_width, 0.5)
            spare = Fit(fit.squeeze, fit.spare_width, fit.spare_height + free - own_height)
            self._place(box, (x + across, y + down, own_width, own_height), area, spare)

    def _place(self, box: Box, area: Area, parent: Area, fit: Fit) -> None:
        measure, part = self._measure, box.part
        if part.turn in ("90", "270"):  # It is laid out upright, about the same centre.
            x, y, width, height = area
            area = x + (width - height) / 2, y + (height - width) / 2, height, width
        box.x, box.y, box.width, box.height = area
        box.padding = measure.padding(box, box.width)
        most = measure.tallest(box, parent[3])
        spare_width = fit.spare_width + parent[2] - box.width if part.width == FIT else 0
        if part.width is None:
            spare_width = fit.spare_width
        fit = Fit(fit.squeeze, spare_width, max(0, min(fit.spare_height, most - box.height)))
        inner = box.inner
        if box.words:
            size = measure.text_size(box, fit.squeeze)
            box.room = inner[2] + fit.spare_width, inner[3] + fit.spare_height
            most -= box.padding[0] + box.padding[2]
            measure.lettering.set(box, size, most)
        if box.children and part.arrange == "layers":
            self.layers(box.children, inner, fit)
        elif box.children and part.arrange == "grid":
            self._grid(box, inner, fit)
        elif box.children:
            (self._row if part.arrange == "row" else self._column)(box, inner, fit)

    def _across(self, box: Box, within: float, width: float, share: float) -> float:
        part, points = box.part, self._measure.points
        if part.left is not None:
            return points(part.left, within)
        return (within - width - points(part.right, within)) * (share if part.right is None else 1)

    def _grid(self, grid: Box, area: Area, fit: Fit) -> None:
        """Equal cells, as many across as down if that can be."""
        x, y, width, height = area
        across = ceil(sqrt(len(grid.children)))
        down = ceil(len(grid.children) / across)
        gap = self._measure.points(grid.part.gap, width)
        step = (width + gap) / across, (height + gap) / down
        for index, box in enumerate(grid.children):
            row, column = divmod(index, across)
            cell = x + column * step[0], y + row * step[1], step[0] - gap, step[1] - gap
            self._place(box, cell, cell, Fit(fit.squeeze))

    def _row(self, row: Box, area: Area, fit: Fit) -> None:
        measure = self._measure
        x, y, width, height = area
        widths = measure.row_widths(row, width, fit.squeeze)
        spare = width - sum(widths) - measure.row_spacing(row, width)
        self.crowded |= spare < -0.01
        x += spare * _SHARES[row.part.align]
        for box, own_width in zip(row.children, widths, strict=True):
            part = box.part
            free = max(0, height - measure.margins(box, height))
            own_height = free if part.grow else measure.height(box, own_width, height, fit.squeeze)
            own_height = min(free, own_height)
            top = (
                y
                + measure.points(part.top, height)
                + (free - own_height) * _SHARES[row.part.valign]
            )
            x += measure.points(part.left, width)
            own = Fit(fit.squeeze, fit.spare_width, fit.spare_height + free - own_height)
            self._place(
                box, (x, top, own_width, own_height), (x, y, own_width + spare, height), own
            )
            x += own_width + measure.points(part.right, width) + measure.points(row.part.gap, width)

    def _column(self, column: Box, area: Area, fit: Fit) -> None:
        measure = self._measure
        x, y, width, height = area
        room = height - measure.column_spacing(column, height)
        squeeze, heights = self._squeezed(column, area, room, fit.squeeze)
        spare = max(0, room - sum(heights))
        growth = sum(box.part.grow for box in column.children)
        y += 0 if growth else spare * _SHARES[column.part.valign]
        for box, needed in zip(column.children, heights, strict=True):
            grown = spare * box.part.grow / growth if growth else 0
            own_width = measure.width(box, width, squeeze)
            left = x + self._across(box, width, own_width, _SHARES[column.part.align])
            y += measure.points(box.part.top, height)
            own = Fit(squeeze, fit.spare_width, fit.spare_height + spare - grown)
            self._place(box, (left, y, own_width, needed + grown), area, own)
            y += needed + grown + measure.points(box.part.bottom, height)
            y += measure.points(column.part.gap, height)

    def _squeezed(
        self, column: Box, area: Area, room: float, inherited: float
    ) -> tuple[float, list[float]]:
        """The least squeeze at which a column's boxes fit, and their heights."""

        def heights_at(squeeze: float) -> list[float]:
            return self._measure.column_heights(column, area[2], area[3], squeeze)

        if sum(heights := heights_at(inherited)) <= room + _ROUNDING:
            return inherited, heights
        steps = [step for step in self._squeezes if step < inherited] or [inherited]
        index = bisect_left(steps, True, key=lambda s: sum(heights_at(s)) <= room + _ROUNDING)
        if index < len(steps):
            return steps[index], heights_at(steps[index])
        # The longest texts get less than they need, so that they are the ones to be reported.
        heights, least = heights_at(steps[-1]), heights_at(0)
        excess = sum(heights) - room
        for index in sorted(range(len(heights)), key=lambda i: least[i] - heights[i]):
            cut = max(0, min(excess, heights[index] - least[index]))
            heights[index] -= cut
            excess -= cut
        self.crowded |= excess > 0.01
        return steps[-1], heights
