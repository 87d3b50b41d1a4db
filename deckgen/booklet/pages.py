"""Lay a document out in pages, and put those on paper, flat or to be folded."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import BinaryIO

from deckgen.booklet.context import KitFacts, template_data
from deckgen.booklet.descriptions import spoken
from deckgen.booklet.flow import Flowable, paginate, shrunk
from deckgen.booklet.layout import FlowBuilder
from deckgen.booklet.look import LARGE_PRINT, LEAST_SIZE, PageStyle
from deckgen.booklet.record import Plain, TemplateFault
from deckgen.booklet.setter import Setter
from deckgen.booklet.templates import Templates
from deckgen.booklet.tree import MarkdownNode, read_tree
from deckgen.booklet.words import TITLES
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems, failure
from deckgen.faces.faces import Faces
from deckgen.pdf.canvas import Canvas, preset_printing
from deckgen.pdf.tags import TaggedCanvas
from deckgen.pdf.units import MM
from deckgen.typeset import Span, parse_markup

_A4_WIDTH = 210 * MM
_TIGHTER, _MOST_SAVED = 0.93, 0.15  # Text at this scale takes about this share less room.
_REFERENCE_SCALE = 1.15  # A whole table reads the one page.
_LEAST_COMFORTABLE = 8
_MOST_OPTIONAL = 8


@dataclass(frozen=True)
class PagePlacement:
    """Page `index` is drawn with its origin at `x`, `y`, turned anticlockwise by `angle`."""

    index: int
    x: float = 0
    y: float = 0
    angle: int = 0


def folded_sides(
    pages: int, paper: tuple[float, float], flip: str, right_to_left: bool
) -> list[list[PagePlacement]]:
    """Saddle stitching: both sides of each sheet, from the outermost in, less blank pages."""
    width, height = paper
    last = -(-pages // 4) * 4 - 1
    sides = []
    for side in range((last + 1) // 2):
        is_back = side % 2 == 1
        left, right = (side, last - side) if is_back != right_to_left else (last - side, side)
        # The heads of the pages lie along one long edge, which a long-edge flip takes across.
        if is_back and flip == "long":
            slots = [PagePlacement(left, 0, height, -90), PagePlacement(right, 0, height / 2, -90)]
        else:
            slots = [PagePlacement(left, width, 0, 90), PagePlacement(right, width, height / 2, 90)]
        sides.append([slot for slot in slots if slot.index < pages])
    return sides


def read_document(
    name: str, wording: Wording, templates: Templates, data: Mapping[str, Plain]
) -> MarkdownNode:
    """Raises DeckError if the template fails."""
    try:
        return read_tree(*templates.render(name, wording, data))
    except TemplateFault as fault:
        raise failure(fault.code, fault.message, templates.blamed, fault.mend) from None


class TypesetDocument:
    """One template, run for pages of one size. Raises DeckError if the template fails.

    With `data`, the template is given that in place of the game.
    """

    def __init__(
        self,
        name: str,
        faces: Faces,
        facts: KitFacts,
        problems: Problems,
        page: tuple[float, float],
        folded_flip: str | None = None,
        data: Mapping[str, Plain] | None = None,
        large_print: bool = False,
    ) -> None:
        wording = faces.wording
        templates = Templates(wording.deck, problems)
        data = data or template_data(wording, facts, folded_flip)
        self._tree = read_document(name, wording, templates, data)
        self._setter = Setter(wording, faces.typesetter, problems, templates, upright=large_print)
        self._faces, self._problems, self._title = faces, problems, wording.say(wording.deck.title)
        self._name = TITLES.get(name.partition(".")[0])
        is_small = page[0] < _A4_WIDTH * 0.8
        # Many printers cannot reach the last 12.7 mm of the paper. Half pages lie sideways on it.
        self._margin = (13 if is_small else 14) * MM
        self._bottom = (15 if is_small else 25 if large_print else 20) * MM
        self._width, self._height = (
            page[0] - 2 * self._margin,
            page[1] - self._margin - self._bottom,
        )
        size = 8.75 if is_small else 9 * max(1, sqrt(page[0] / _A4_WIDTH))
        right_to_left = faces.typesetter.right_to_left
        self._look = PageStyle(size, wording.deck.color, faces.ink, right_to_left, self._height)
        if large_print:
            self._look = replace(self._look, size=LARGE_PRINT, large_print=True, thrifty=True)

    def pages(self, per_sheet: int) -> list[Flowable]:
        """Text is set a little smaller if that saves a nearly empty sheet of paper."""
        pages = paginate(self._laid_out(self._look), self._height)
        full = (len(pages) - 1) // per_sheet * per_sheet
        spilled = sum(page.height for page in pages[full:])
        if full and spilled < min(_MOST_SAVED * full, 1) * self._height:
            for thrifty in (False, True):
                look = replace(self._look.smaller(_TIGHTER), thrifty=thrifty)
                if len(tighter := paginate(self._laid_out(look), self._height)) <= full:
                    return tighter
        return pages

    def one_page(self) -> Flowable:
        """Shrink the text to fit. Rather than make it tiny, drop optional boxes from the end."""
        optional = [node for node in self._tree.walk() if node.box.style == "optional"]
        for kept in reversed(range(min(len(optional), _MOST_OPTIONAL) + 1)):
            least = _LEAST_COMFORTABLE if kept else LEAST_SIZE
            look = replace(self._look, size=self._look.size * _REFERENCE_SCALE)
            page = self._laid_out(look, optional[kept:])
            while page.height > self._height and look.size > least:
                # Smaller text has both shorter lines and fewer of them.
                size = look.size * min(0.98, (self._height / page.height) ** 0.65)
                if kept and size < least * 0.95:
                    break
                look = replace(look, size=max(size, least))
                page = self._laid_out(look, optional[kept:])
            if page.height <= self._height:
                return page
        message = f"the quick reference fits on one page only in text smaller than {LEAST_SIZE} pt"
        mend = "shorten the rules' text, or give the deck a templates/booklet/reference.md.j2."
        self._problems.warn("small-text", message, self._faces.wording.deck.place, mend)
        return shrunk(page, self._height)

    def _laid_out(self, look: PageStyle, dropped: Sequence[MarkdownNode] = ()) -> Flowable:
        return FlowBuilder(self._faces, self._setter, self._tree, dropped).stack(
            [self._tree], look, self._width
        )

    def write(
        self,
        stream: BinaryIO,
        pages: Sequence[Flowable],
        sides: Sequence[Sequence[PagePlacement]],
        paper: tuple[float, float],
        flip: str | None,
    ) -> None:
        wording = self._faces.wording
        names = (spoken(parse_markup(each)) for each in (self._title, wording.say(self._name)))
        title = " – ".join(filter(None, names))
        canvas = TaggedCanvas(stream, paper, title=title, language=wording.catalogue.language)
        preset_printing(canvas, flip, right_to_left=self._look.right_to_left)
        for side in sides:
            for slot in side:
                self._draw(canvas, slot, pages[slot.index], len(pages) > 1)
            canvas.showPage()
        _write_outline(canvas, pages)
        canvas.save()

    def _draw(
        self, canvas: TaggedCanvas, slot: PagePlacement, page: Flowable, numbered: bool
    ) -> None:
        for number, _ in enumerate(page.bookmarks()):
            canvas.bookmarkPage(f"{slot.index}.{number}")
        canvas.begin_page(slot.index)
        canvas.saveState()
        canvas.translate(slot.x, slot.y)
        canvas.rotate(slot.angle)
        page.draw(canvas, self._margin, self._bottom + self._height)
        is_cover = slot.index == 0 and slot.angle != 0
        if numbered and not is_cover:
            with canvas.artifact(is_footer=True):
                self._draw_footer(canvas, slot.index + 1)
        canvas.restoreState()

    def _draw_footer(self, canvas: Canvas, number: int) -> None:
        """The number is at the outer corner, and the title beside it if that takes one line."""
        style = replace(self._look.display(0.85), align="end" if number % 2 else "start")
        parts = [parse_markup(self._title), (Span("  ·  "),), (Span(str(number)),)]
        spans = [span for part in parts[:: 1 if number % 2 else -1] for span in part]
        block = self._setter.set(spans, style, self._width)
        if block.line_count > 1:
            block = self._setter.set(parts[-1], style, self._width)
        block.draw(canvas, self._margin, self._bottom - 3 * MM)


def _write_outline(canvas: Canvas, pages: Sequence[Flowable]) -> None:
    deepest = 0
    for index, page in enumerate(pages):
        for number, (level, title) in enumerate(page.bookmarks()):
            canvas.addOutlineEntry(title or "…", f"{index}.{number}", min(level, deepest))
            deepest = min(level, deepest) + 1
