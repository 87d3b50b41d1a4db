"""A checklist of every card, with a box to tick for each table."""

from typing import BinaryIO, NamedTuple

from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.pdf.units import MM
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.page_canvas import GREY, PALE, PageCanvas
from deckgen.typeset import Block, TextStyle, escape_markup

_WORDS = messages(
    "sheets.inventory",
    {
        "title": "Card checklist",
        "page": "{deck} · Page {number} of {total}",
        "card": "Card",
        "id": "Id",
        "copies": "Copies",
        "table": "Table",
        "lost": "To replace a lost card, build the kit again with **{option}**: the card's id, "
        "then the number of its table.",
    },
)

TABLES_A_PAGE = 10

_BODY, _BOLD = TextStyle(9), TextStyle(9, bold=True)
_ID = TextStyle(7.5, color="#555555")
_NUMBER = TextStyle(9, bold=True, align="center")
_BORDER, _HEADER, _FOOTER = 15.0, 29.0, 12.0
_COPIES, _TICK, _PADDING = 17.0, 7.0, 0.9


class _Row(NamedTuple):
    """A design, or with no id the heading of a set."""

    title: Block
    id: Block | None
    copies: int

    @property
    def height(self) -> float:
        return max(self.title.height, self.id.height if self.id else 0) / MM + 2 * _PADDING


class Inventory:
    def __init__(self, faces: Faces, options: PrintOptions) -> None:
        self._wording, self._lettering = faces.wording, Lettering.of_deck(faces)
        self._paper = options.paper_mm
        self._page = page = Rect(0, 0, *self._paper).grown(-max(_BORDER, options.margin_mm))
        # Where the columns for the id, the copies and the ticks start.
        self._ticks = page.width - _TICK * max(min(options.tables, TABLES_A_PAGE), 3)
        self._copies = self._ticks - _COPIES
        self._ids = self._copies * 0.6
        tables, pages = range(1, options.tables + 1), self._paginate(self._rows())
        self._pages = [
            (tables[start : start + TABLES_A_PAGE], rows)
            for start in range(0, len(tables), TABLES_A_PAGE)
            for rows in pages
        ]

    @property
    def sheets(self) -> int:
        return len(self._pages)

    def write(self, stream: BinaryIO) -> None:
        pen = PageCanvas(stream, self._paper, self._lettering, self._lettering.say(_WORDS["title"]))
        for number, (tables, rows) in enumerate(self._pages, 1):
            self._draw_header(pen, number, tables)
            top = self._page.top - _HEADER
            for row in rows:
                self._draw_row(pen, row, top, len(tables))
                top -= row.height
            self._draw_footer(pen, tables[-1])
            pen.canvas.showPage()
        pen.save()

    def _rows(self) -> list[_Row]:
        wording, set_text = self._wording, self._lettering.set
        title_width, id_width = self._ids - 2, self._copies - self._ids - 2
        rows = []
        for card_set in (each for each in wording.deck.sets if not each.is_handout):
            heading = set_text(wording.say(card_set.title), _BOLD, self._copies - 2)
            rows.append(_Row(heading, None, card_set.count))
            for card in card_set.cards:
                title = self._lettering.abridge(wording.title(card), _BODY, title_width, 20)
                name = set_text(escape_markup(card.id), _ID, id_width)
                rows.append(_Row(title, name, card.copies))
        return rows

    def _paginate(self, rows: list[_Row]) -> list[list[_Row]]:
        pages: list[list[_Row]] = []
        room = 0.0
        for index, row in enumerate(rows):
            # A heading stays with its first card.
            if row.height + (0 if row.id else rows[index + 1].height) > room:
                pages.append([])
                room = self._page.height - _HEADER - _FOOTER
            pages[-1].append(row)
            room -= row.height
        return pages

    def _draw_header(self, pen: PageCanvas, number: int, tables: range) -> None:
        top, width, say = self._page.top, self._page.width, pen.say
        title = TextStyle(22, font="display")
        pen.text(say(_WORDS["title"]), title, self._cell(pen, 0, width, top, 11))
        deck = say(self._wording.deck.title)
        page = say(_WORDS["page"], deck=deck, number=number, total=self.sheets)
        pen.name(page, TextStyle(11), self._cell(pen, 0, width, top - 11, 6))
        top -= _HEADER - 5
        ticks_end = self._ticks + _TICK * max(len(tables), 3)
        pen.text(
            say(_WORDS["table"]), _BOLD, self._cell(pen, self._ticks + 2, ticks_end, top + 5, 5)
        )
        pen.text(say(_WORDS["card"]), _BOLD, self._cell(pen, 1, self._ids, top, 5))
        pen.text(say(_WORDS["id"]), _BOLD, self._cell(pen, self._ids + 1, self._copies, top, 5))
        copies = self._cell(pen, self._copies, self._ticks, top + 4, 8)
        pen.text(say(_WORDS["copies"]), _NUMBER, copies, sink=1)
        for column, table in enumerate(tables):
            pen.text(str(table), _NUMBER, self._tick_cell(pen, column, top, 5))

    def _draw_row(self, pen: PageCanvas, row: _Row, top: float, tables: int) -> None:
        def cell(start: float, end: float) -> Rect:
            return self._cell(pen, start, end, top, row.height)

        whole = cell(0, self._page.width)
        if row.id:
            pen.place(row.id, cell(self._ids + 1, self._copies - 1), 0.5)
        else:
            pen.rectangle(whole, PALE, None)
        pen.place(row.title, cell(1, 1 + row.title.box_width / MM), 0.5)
        pen.text(str(row.copies), _NUMBER, cell(self._copies, self._ticks), sink=0.5)
        pen.lines([(whole.left, whole.bottom, whole.right, whole.bottom)], 0.1, GREY)
        for column in range(tables):
            x, y = self._tick_cell(pen, column, top, row.height).centre
            pen.rectangle(Rect(x, y, x, y).grown(1.7))

    def _draw_footer(self, pen: PageCanvas, table: int) -> None:
        example = min((card.id for each in self._wording.deck.sets for card in each.cards), key=len)
        # Isolated as left to right, or right-to-left text would move the dashes.
        option = f"\u2066--only\u00a0{escape_markup(example)}@{table}\u2069"
        box = self._cell(pen, 0, self._page.width, self._page.bottom + _FOOTER - 2, _FOOTER - 2)
        pen.text(pen.say(_WORDS["lost"], option=option), _BODY, box, sink=1)

    def _tick_cell(self, pen: PageCanvas, column: int, top: float, height: float) -> Rect:
        start = self._ticks + column * _TICK
        return self._cell(pen, start, start + _TICK, top, height)

    def _cell(self, pen: PageCanvas, start: float, end: float, top: float, height: float) -> Rect:
        page = self._page
        return pen.in_reading_order(
            Rect(page.left + start, top - height, page.left + end, top), page
        )
