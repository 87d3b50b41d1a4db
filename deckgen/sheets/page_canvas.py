"""Drawing lines and words on a PDF page, in millimetres."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from deckgen.pdf.canvas import Canvas, new_canvas, preset_printing
from deckgen.pdf.colors import BLACK
from deckgen.pdf.forms import draw_form
from deckgen.pdf.tags import TaggedCanvas
from deckgen.pdf.units import MM
from deckgen.sheets.grid import Rect, Size
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.marks import Segment
from deckgen.sheets.options import Duplex
from deckgen.typeset import Block, TextStyle, plain_text
from deckgen.typeset.reading import draw_tagged

GREY, PALE = "#808080", "#e6e6e6"


class PageCanvas:
    """One PDF."""

    def __init__(self, stream: BinaryIO, paper: Size, lettering: Lettering, title: str) -> None:
        self.paper, self.lettering, self.say = paper, lettering, lettering.say
        size = paper[0] * MM, paper[1] * MM
        self.canvas = self._open(stream, size, plain_text(title))

    def _open(self, stream: BinaryIO, size: Size, title: str) -> Canvas:
        return new_canvas(stream, size, title=title, language=self.lettering.language)

    def save(self, duplex: Duplex = "none") -> None:
        preset_printing(self.canvas, duplex)
        self.canvas.save()

    def once(self, key: Hashable, paint: Callable[[], None]) -> None:
        """Draw something that recurs, storing it in the PDF only the first time."""
        reach = max(self.paper) * MM
        draw_form(self.canvas, ("sheets", key), (0, 0, reach, reach), lambda _: paint())

    @contextmanager
    def moved(self, x: float, y: float, angle: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x * MM, y * MM)
        if angle:
            self.canvas.rotate(angle)
        yield
        self.canvas.restoreState()

    def lines(
        self, lines: Iterable[Segment], width: float = 0.15, color: str = BLACK, dash: float = 0
    ) -> None:
        with self._inked(None, color, width):
            if dash:
                self.canvas.setDash(dash * MM, dash * MM * 0.7)
            self.canvas.lines([(a * MM, b * MM, c * MM, d * MM) for a, b, c, d in lines])

    def polygon(
        self,
        points: Iterable[tuple[float, float]],
        fill: str | None = None,
        stroke: str | None = BLACK,
        width: float = 0.25,
    ) -> None:
        path = self.canvas.beginPath()
        for index, (x, y) in enumerate(points):
            (path.lineTo if index else path.moveTo)(x * MM, y * MM)
        path.close()
        with self._inked(fill, stroke, width):
            self.canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))

    def rectangle(self, box: Rect, fill: str | None = None, stroke: str | None = BLACK) -> None:
        left, bottom, right, top = box
        self.polygon([(left, bottom), (right, bottom), (right, top), (left, top)], fill, stroke)

    def circle(self, x: float, y: float, radius: float, fill: str | None = None) -> None:
        with self._inked(fill, BLACK, 0.4):
            self.canvas.circle(x * MM, y * MM, radius * MM, fill=bool(fill))

    def text(self, markup: str, style: TextStyle, box: Rect, *, sink: float = 0) -> float:
        """Fit words to a box, and return their height. A `sink` of 0.5 centres them in it."""
        return self.place(self.lettering.fit(markup, style, box.width, box.height), box, sink)

    def name(self, markup: str, style: TextStyle, box: Rect, *, sink: float = 0.5) -> float:
        """As `text`, for a title that is printed in full elsewhere, and so may be abridged."""
        return self.place(self.lettering.abridge(markup, style, box.width, box.height), box, sink)

    def place(self, block: Block, box: Rect, sink: float = 0) -> float:
        height = block.height / MM
        self._draw(block, box.left * MM, (box.top - sink * (box.height - height)) * MM)
        return height

    def _draw(self, block: Block, left: float, top: float) -> None:
        block.draw(self.canvas, left, top)

    def in_reading_order(self, box: Rect, within: Rect) -> Rect:
        """`box`, mirrored in `within` if the language runs right to left."""
        if not self.lettering.typesetter.right_to_left:
            return box
        left = within.left + within.right - box.right
        return Rect.at(left, box.bottom, box.width, box.height)

    @contextmanager
    def _inked(self, fill: str | None, stroke: str | None, width: float) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.setLineWidth(width * MM)
        if fill:
            self.canvas.setFillColor(fill)
        if stroke:
            self.canvas.setStrokeColor(stroke)
        yield
        self.canvas.restoreState()


class TaggedPageCanvas(PageCanvas):
    """One PDF that can be read aloud. Words belong to the tag that is open on its `canvas`."""

    canvas: TaggedCanvas

    def _open(self, stream: BinaryIO, size: Size, title: str) -> Canvas:
        return TaggedCanvas(stream, size, title=title, language=self.lettering.language)

    def _draw(self, block: Block, left: float, top: float) -> None:
        draw_tagged(self.canvas, block, left, top, {})
