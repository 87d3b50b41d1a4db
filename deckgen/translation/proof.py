"""A proof sheet: every design as it was written and as it is translated, side by side."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Drawing, Faces, typesetter_for
from deckgen.messages import Catalogue
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import MM, Lettering
from deckgen.sheets.options import PrintOptions
from deckgen.sheets.pen import GREY, Pen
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
    after = Faces(translated, typesetter_for(deck, language), problems)
    # The page's own words are English, whatever the two languages are.
    lettering = Lettering(source.say, Catalogue(language), typesetter_for(deck, "en"), deck.place)
    title = escape_markup(f"{deck.name}: {name_of(deck.language)} and {name_of(language)}")
    width, height = PrintOptions(paper).paper_mm
    pen = Pen(stream, (height, width), lettering, title)
    page = Rect(0, 0, *pen.paper).grown(-_BORDER)
    pages = _paginate(list(_pairs(before, after)), page._replace(top=page.top - _HEADING))
    for number, placed in enumerate(pages, 1):
        heading = page._replace(bottom=page.top - _HEADING)
        pen.name(f"**{title}** · {number} / {len(pages)}", TextStyle(11), heading, sink=0)
        for pair, box in placed:
            _draw_pair(pen, pair, box)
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


def _paginate(pairs: list[_Pair], room: Rect) -> list[list[tuple[_Pair, Rect]]]:
    """Rows of pairs, at their true size unless a pair is too large for the page."""
    pages: list[list[tuple[_Pair, Rect]]] = [[]]
    left, top, lowest = room.left, room.top, room.top
    for pair in pairs:
        across, down = 2 * pair.source.width / MM, pair.source.height / MM
        scale = min(1, (room.width - _GAP) / across, (room.height - _LABEL) / down)
        if scale == 1 and 2 * (down + _LABEL) > room.height > 1.9 * (down + _LABEL):
            scale = (room.height / 2 - _LABEL - 0.01) / down  # A little smaller halves the pages.
        scale = min(scale, _two_abreast(across, room))
        width, height = across * scale + _GAP, down * scale + _LABEL
        if left + width > room.right + 0.01:
            left, top = room.left, lowest
        if top - height < room.bottom - 0.01:
            pages.append([])
            left, top, lowest = room.left, room.top, room.top
        pages[-1].append((pair, Rect.at(left, top - height, width, height)))
        left, lowest = left + width + _BETWEEN, min(lowest, top - height)
    return pages


def _two_abreast(across: float, room: Rect) -> float:
    """The scale at which two pairs share a row, if that is nearly their true size."""
    scale = ((room.width - _BETWEEN) / 2 - _GAP) / across
    return scale if scale > 0.9 else 1


def _draw_pair(pen: Pen, pair: _Pair, box: Rect) -> None:
    width = (box.width - _GAP) / 2
    sides = ((pair.source, pair.label, _SMALL), (pair.translated, pair.faults, _WRONG))
    for number, (face, label, style) in enumerate(sides):
        trim = Rect.at(box.left + number * (width + _GAP), box.bottom, width, box.height - _LABEL)
        pen.name(escape_markup(label), style, trim._replace(bottom=trim.top, top=box.top), sink=0.8)
        with pen.moved(trim.left, trim.bottom):
            pen.canvas.scale(width * MM / face.width, width * MM / face.width)
            pen.canvas.addLiteral(f"0 0 {face.width:.3f} {face.height:.3f} re W n")
            face.draw(pen.canvas)
        pen.rectangle(trim, None, GREY)
