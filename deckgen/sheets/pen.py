"""Drawing lines and words on a PDF page, in millimetres."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName

from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, failure
from deckgen.faces.forms import draw_form
from deckgen.sheets.grid import Rect, Size
from deckgen.sheets.marks import Line
from deckgen.sheets.options import Duplex
from deckgen.typeset import (
    Block,
    DoesNotFit,
    MissingGlyph,
    TextStyle,
    Typesetter,
    escape_markup,
    new_canvas,
    plain_text,
)

MM = 72 / 25.4
BLACK, GREY, WHITE = "#000000", "#808080", "#ffffff"

_DUPLEX_MODES = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


class Pen:
    """One PDF. Words that cannot be set raise DeckError."""

    def __init__(
        self, stream: BinaryIO, paper: Size, wording: Wording, typesetter: Typesetter, title: str
    ) -> None:
        self.paper, self.wording, self.typesetter = paper, wording, typesetter
        self.say = wording.say
        self.canvas = new_canvas(
            stream,
            (paper[0] * MM, paper[1] * MM),
            title=plain_text(title),
            language=wording.catalogue.language,
        )

    def save(self, duplex: Duplex = "none") -> None:
        """Finish the PDF, presetting the print dialog (ISO 32000-1, section 12.2)."""
        preferences = {
            "PrintScaling": PDFName("None"),
            "Duplex": PDFName(_DUPLEX_MODES.get(duplex, "Simplex")),
            "PickTrayByPDFSize": "true",
        }
        # setViewerPreference refuses the last of these, and leaves the file's version too low.
        document = self.canvas._doc  # type: ignore[attr-defined]
        document.Catalog.ViewerPreferences = PDFDictionary(preferences)
        document._pdfVersion = (1, 7)
        self.canvas.save()

    def once(self, key: Hashable, paint: Callable[[], None]) -> None:
        """Draw something that recurs, storing it in the PDF only the first time."""
        page = (0, 0, self.paper[0] * MM, self.paper[1] * MM)
        draw_form(self.canvas, ("sheets", key), page, lambda _: paint())

    @contextmanager
    def moved(self, x: float, y: float, angle: float = 0) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x * MM, y * MM)
        if angle:
            self.canvas.rotate(angle)
        yield
        self.canvas.restoreState()

    def lines(
        self, lines: Iterable[Line], width: float = 0.15, color: str = BLACK, dash: float = 0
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
        block = self._fitted(markup, style, box)
        if block is None:
            message = f"there is no room to print “{plain_text(markup)}”"
            raise failure("does-not-fit", message, self.wording.deck.place, "shorten that text.")
        return self.place(block, box, sink)

    def name(self, markup: str, style: TextStyle, box: Rect, *, sink: float = 0.5) -> float:
        """As `text`, for a reminder of a title: one that is far too long ends in an ellipsis."""
        block = self._fitted(markup, style, box)
        if block is not None:
            return self.place(block, box, sink)
        whole = " ".join(plain_text(markup).split())
        cuts = [escape_markup(whole[:end].rstrip()) + "…" for end in range(len(whole))]
        cuts.append(escape_markup(whole))
        first_misfit = bisect_left(cuts, True, key=lambda cut: not self._fitted(cut, style, box))
        return self.text(cuts[max(first_misfit - 1, 0)], style, box, sink=sink)

    def set(self, markup: str, style: TextStyle, width: float) -> Block:
        try:
            return self.typesetter.set(markup, style, width * MM)
        except MissingGlyph as error:
            raise self._no_font(error) from None

    def place(self, block: Block, box: Rect, sink: float = 0) -> float:
        height = block.height / MM
        block.draw(self.canvas, box.left * MM, (box.top - sink * (box.height - height)) * MM)
        return height

    def in_reading_order(self, box: Rect, within: Rect) -> Rect:
        """`box`, mirrored in `within` if the language runs right to left."""
        if not self.typesetter.right_to_left:
            return box
        left = within.left + within.right - box.right
        return Rect.at(left, box.bottom, box.width, box.height)

    def _fitted(self, markup: str, style: TextStyle, box: Rect) -> Block | None:
        try:
            return self.typesetter.fit(markup, style, box.width * MM, box.height * MM)
        except DoesNotFit:
            return None
        except MissingGlyph as error:
            raise self._no_font(error) from None

    def _no_font(self, error: MissingGlyph) -> DeckError:
        message = f"no font has the letters “{error.characters}”"
        return failure("missing-glyph", message, self.wording.deck.place, error.advice)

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
