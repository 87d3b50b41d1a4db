"""A face that is laid out, ready to be drawn on any canvas."""

from collections.abc import Callable
from dataclasses import dataclass

from deckgen.pdf.canvas import Canvas
from deckgen.pdf.forms import draw_form
from deckgen.pdf.units import MM

BLEED = 5 * MM

# PDF operators, or something that draws itself.
Mark = str | Callable[[Canvas], None]


@dataclass(frozen=True, eq=False)
class Drawing:
    width: float
    height: float
    marks: tuple[Mark, ...] = ()
    table_mark: "Callable[[int], Drawing] | None" = None

    def draw(self, canvas: Canvas, *, table: int | None = None) -> None:
        """Paint the face with its trim's bottom left at the origin, and BLEED all round it."""
        bounds = (-BLEED, -BLEED, self.width + 2 * BLEED, self.height + 2 * BLEED)
        draw_form(canvas, self, bounds, self._paint)
        if table is not None and self.table_mark:
            self.table_mark(table).draw(canvas)

    def _paint(self, canvas: Canvas) -> None:
        # A form inherits the state of the page that draws it.
        canvas.addLiteral("[] 0 d 1 j 1 J")
        for mark in self.marks:
            if isinstance(mark, str):
                canvas.addLiteral(mark)
            else:
                mark(canvas)
