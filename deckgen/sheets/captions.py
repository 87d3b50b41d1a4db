"""The words in a sheet's margin: what it is, how to print it, and a ruler."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from deckgen.deck.model import CardSet
from deckgen.deck.wording import Wording
from deckgen.messages import messages
from deckgen.pdf.units import MM_PER_INCH
from deckgen.sheets.grid import CAPTION_ROOM, Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.marks import Segment, Strip, caption_strips
from deckgen.sheets.options import paper_name, uses_inches
from deckgen.sheets.page_canvas import PageCanvas
from deckgen.sheets.plan import PrintedSheet, SheetFile, Side
from deckgen.typeset import TextStyle

_WORDS = messages(
    "sheets.caption",
    {
        "name": "{deck} · {set}",
        "front": "Sheet {number} of {total}, front",
        "back": "Sheet {number} of {total}, back",
        "table-front": "Table {table} · Sheet {number} of {total}, front",
        "table-back": "Table {table} · Sheet {number} of {total}, back",
        "long": "**Print at 100%** on {paper}, both sides, **flip on long edge**.",
        "short": "**Print at 100%** on {paper}, both sides, **flip on short edge**.",
        "manual-long": "**Print at 100%** on {paper}, one side; **flip on long edge** by hand.",
        "manual-short": "**Print at 100%** on {paper}, one side; **flip on short edge** by hand.",
        "none": "**Print at 100%** on {paper}, **one side only**.",
        "fold": "**Print at 100%** on {paper}, **one side only**. Fold on the dashes, glue, cut.",
        "ruler": "This ruler must be {length}:",
    },
)

_PLAIN = TextStyle(7.5, leading=1.2)
_BOLD = TextStyle(7.5, bold=True, leading=1.2)
_GAP = 4.0
_NUMBER_ROOM = 64.0

_LENGTHS = messages("sheets.ruler", {"mm": "{length} mm", "in": "{length} in"})


def set_title(card_set: CardSet, wording: Wording) -> str:
    say = wording.say
    return say(_WORDS["name"], deck=say(wording.deck.title), set=say(card_set.title))


class Captions:
    """A front has one caption on each of two opposite sides; a back has only the first."""

    def __init__(self, file: SheetFile, title: str, pen: PageCanvas) -> None:
        self._file, self._title, self._pen = file, title, pen
        first, self._second = caption_strips(file.grid)
        # Corrected backs move towards one margin, so their caption takes the other.
        correction = file.correction
        crowded = correction.x_mm < 0 if file.grid.captions_at_sides else correction.y_mm > 0
        self._strips = {"front": first, "back": self._second if crowded else first}
        self._line = Rect(0, 0, first.length, CAPTION_ROOM)

    def draw(self, sheet: PrintedSheet, side: Side) -> None:
        pen = self._pen
        pen.once(("captions", side), lambda: self._draw_unchanging(side))
        message = _WORDS[side if sheet.table is None else f"table-{side}"]
        words = pen.say(
            message, number=sheet.number, total=self._file.sheets, table=sheet.table or 0
        )
        with self._along(self._strips[side]):
            pen.text(words, _BOLD, self._part(0, _NUMBER_ROOM), sink=0.5)

    def _draw_unchanging(self, side: Side) -> None:
        pen, end = self._pen, self._line.right
        with self._along(self._strips[side]):
            if side == "back" and end - _NUMBER_ROOM - self._width(self._setting()) > 50:
                end -= self._width(self._setting())
                pen.text(self._setting(), _PLAIN, self._part(end, self._line.right), sink=0.5)
            room = self._part(_NUMBER_ROOM + _GAP, end - _GAP)
            pen.name(self._title, _PLAIN, room)
        if side == "front":
            with self._along(self._second):
                self._draw_setting_and_ruler()

    def _draw_setting_and_ruler(self) -> None:
        pen, inches = self._pen, uses_inches(self._file.options.paper)
        spare = self._line.width - self._width(self._setting()) - _GAP
        # The longer the ruler, the smaller the shrinkage that it shows.
        for units in (4, 3, 2, 1) if inches else (10, 8, 5, 3):
            ruler = Ruler(units, inches)
            label = pen.say(_WORDS["ruler"], length=ruler.length(pen.lettering))
            if self._width(label) + ruler.length_mm + 1 <= spare:
                break
        else:
            label = ruler.length(pen.lettering)
        ruler_start = self._line.right - ruler.length_mm
        label_start = ruler_start - self._width(label) - 1
        pen.text(self._setting(), _PLAIN, self._part(0, label_start - _GAP), sink=0.5)
        pen.text(label, _PLAIN, self._part(label_start, ruler_start), sink=0.5)
        pen.lines(ruler.lines(self._part(ruler_start, self._line.right).left, 0.8, 2.4))

    def _setting(self) -> str:
        file = self._file
        message = _WORDS[f"manual-{file.setting}" if file.options.manual else file.setting]
        return self._pen.say(message, paper=paper_name(file.options.paper))

    def _width(self, markup: str) -> float:
        return self._pen.lettering.width(markup, _PLAIN)

    def _part(self, start: float, end: float) -> Rect:
        return self._pen.in_reading_order(Rect(start, 0, end, CAPTION_ROOM), self._line)

    def _along(self, strip: Strip) -> AbstractContextManager[None]:
        return self._pen.moved(strip.x, strip.y, strip.angle)


@dataclass(frozen=True)
class Ruler:
    """`units` inches, or else centimetres."""

    units: int
    inches: bool

    @property
    def unit_mm(self) -> float:
        return MM_PER_INCH if self.inches else 10

    @property
    def length_mm(self) -> float:
        return self.units * self.unit_mm

    def length(self, lettering: Lettering) -> str:
        if self.inches:
            return lettering.say(_LENGTHS["in"], length=self.units)
        return lettering.say(_LENGTHS["mm"], length=self.units * 10)

    def lines(self, x: float, y: float, height: float) -> list[Segment]:
        """The edge that starts at `x`, `y`, and ticks that rise `height` from it."""
        parts = 8 if self.inches else 10
        lines = [(x, y, x + self.length_mm, y)]
        for tick in range(self.units * parts + 1):
            share = 1 if tick % parts == 0 else 0.65 if tick % (parts // 2) == 0 else 0.4
            at = x + tick * self.unit_mm / parts
            lines.append((at, y, at, y + share * height))
        return lines
