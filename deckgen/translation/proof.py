"""A proof sheet: every design as it was written and as it is translated, side by side."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Drawing, Faces, typesetter_for, typesetter_of
from deckgen.messages import Catalogue
from deckgen.pdf.units import MM
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.page_canvas import GREY, PageCanvas
from deckgen.translation.languages import name_of
from deckgen.typeset import TextStyle, escape_markup

_BORDER, _HEADING, _LABEL, _GAP, _BETWEEN = 10.0, 8.0, 5.0, 1.5, 5.0
_SMALL, _WRONG = TextStyle(8), TextStyle(8, bold=True, color="#b00020")
_FAULTS = {"does-not-fit": "does not fit", "missing-glyph": "no font"}


class _Pair(NamedTuple):
    label: str
    faults: str
    source: Drawing
    translated: Drawing


def write_proof(
    source: Wording, translated: Wording, paper: str, problems: Problems, stream: BinaryIO
) -> int:
    """Returns the pages. A text that cannot be set is left blank, and reported to `problems`."""
    deck, language = source.deck, translated.catalogue.language
    before = Faces(source, typesetter_for(deck), Problems())
    after = Faces(translated, typesetter_of(translated), problems)
    # The page's own words are English, whatever the two languages are.
    lettering = Lettering(source.say, Catalogue(language), typesetter_for(deck, "en"), deck.place)
    title = escape_markup(f"{deck.name}: {name_of(deck.language)} and {name_of(language)}")
    width, height = PrintOptions(paper).paper_mm
    pen = PageCanvas(stream, (height, width), lettering, title)
    page = Rect(0, 0, *pen.paper).grown(-_BORDER)
    pairs, cells = list(_pairs(before, after)), _cells(page._replace(top=page.top - _HEADING))
    pages = [pairs[start : start + len(cells)] for start in range(0, len(pairs), len(cells))]
    for number, placed in enumerate(pages, 1):
        heading = page._replace(bottom=page.top - _HEADING)
        pen.name(f"**{title}** · {number} / {len(pages)}", TextStyle(11), heading, sink=0)
        for pair, cell in zip(placed, cells, strict=False):
            _draw_pair(pen, pair, cell)
        pen.canvas.showPage()
    pen.save()
    return len(pages)


def _pairs(before: Faces, after: Faces) -> Iterator[_Pair]:
    faults: dict[str, dict[str, None]] = {}
    for use in (use for uses in after.text_uses().values() for use in uses):
        if use.fault:
            faults.setdefault(use.card.id, {})[f"{use.part}: {_FAULTS[use.fault.code]}"] = None
    seen: set[Drawing] = set()
    for card in (card for each in before.wording.deck.sets for card in each.cards):
        wrong = ", ".join(faults.get(card.id, ()))
        yield _Pair(card.id, wrong, before.front(card), after.front(card))
        if after.back(card) not in seen:
            seen.add(after.back(card))
            yield _Pair(f"{card.id}, back", "", before.back(card), after.back(card))


def _cells(room: Rect) -> list[Rect]:
    """Four to a page, which shows poker cards at about their true size."""
    width, height = (room.width - _BETWEEN) / 2, room.height / 2
    lefts, bottoms = (room.left, room.right - width), (room.top - height, room.bottom)
    return [Rect.at(left, bottom, width, height) for bottom in bottoms for left in lefts]


def _draw_pair(pen: PageCanvas, pair: _Pair, cell: Rect) -> None:
    half, width, height = (cell.width - _GAP) / 2, pair.source.width / MM, pair.source.height / MM
    scale = min(1, half / width, (cell.height - _LABEL) / height)
    sides = ((pair.source, pair.label, _SMALL), (pair.translated, pair.faults, _WRONG))
    for number, (face, label, style) in enumerate(sides):
        left, top = cell.left + number * (half + _GAP), cell.top - _LABEL
        pen.name(escape_markup(label), style, Rect.at(left, top, half, _LABEL), sink=0.8)
        trim = Rect(left, top - height * scale, left + width * scale, top)
        with pen.moved(trim.left, trim.bottom):
            pen.canvas.scale(scale, scale)
            pen.canvas.addLiteral(f"0 0 {face.width:.3f} {face.height:.3f} re W n")
            face.draw(pen.canvas)
        pen.rectangle(trim, None, GREY)
