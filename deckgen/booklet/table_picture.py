"""Draw the table as it is after the set-up: the shared piles, and the players round them."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.booklet.figures import CORNER, draw_trimmed
from deckgen.booklet.flow import Flowable, Graphic, HStack, TextFlowable, VStack, whole
from deckgen.booklet.look import PageStyle, rounded
from deckgen.booklet.setter import Setter
from deckgen.booklet.table_plan import Heap, PileSpot, TablePlan
from deckgen.faces.faces import Faces
from deckgen.pdf.canvas import Canvas, rounded_path
from deckgen.pdf.colors import WHITE, fractions
from deckgen.typeset import TextStyle, parse_markup

_CARD_MM = 9.5
_MOST_ROWS = 4  # A grid with more has smaller cards.
_MOST_IN_STACK, _STACK_STEP = 3, 0.05  # Steps are shares of a card's width.
_MOST_IN_FAN, _FAN_STEP = 13, 0.14
_NARROWEST_LABEL, _WIDEST_LABEL = 5, 13  # In ems.


class TablePicture:
    def __init__(self, faces: Faces, setter: Setter, look: PageStyle) -> None:
        self._faces, self._setter = faces, setter
        self._look = replace(look.smaller(0.8), align="center", on_dark=False)
        self._card, self._gap = _CARD_MM * look.scale, look.size * 0.7
        self._widest = _WIDEST_LABEL
        if look.large_print:  # The words need the room, if the table is to stay on one page.
            self._card, self._gap, self._widest = (
                self._card / 2,
                self._gap / 2,
                _NARROWEST_LABEL + 1,
            )
        sizes = [each.size_mm for each in faces.wording.deck.sets if each.cards]
        # A place for cards has the shape of the first set's.
        self._tall = sizes[0][1] / sizes[0][0] if sizes else 1.4

    def flowable(self, plan: TablePlan, width: float) -> Flowable:
        """Seats run clockwise as seen from above, so they are not mirrored for any script."""
        look, gap = self._look, self._gap
        inner = width - 2 * gap
        near = len(plan.seats) // 2
        # The first player sits at the near edge, and the next is on their left.
        rows = [
            self._seats(plan.seats[1 : len(plan.seats) - near + 1], inner),
            self._wrapped([self._spot(spot, inner) for spot in plan.middle], inner, gap),
            self._seats([*plan.seats[:1], *plan.seats[: len(plan.seats) - near : -1]], inner),
            self._text(plan.caption, replace(look.body, italic=True), inner),
        ]
        body = VStack(inner, [row.spaced(gap, gap) for row in rows if row.height])
        cloth = rounded(gap * 2, look.tint if look.filled else None, look.hairline)
        return whole(HStack(width, [(gap, body)], gap, cloth)).spaced(gap, gap / 2)

    def _seats(self, seats: Sequence[tuple[str, Sequence[PileSpot]]], width: float) -> Flowable:
        if not seats:
            return Flowable(width, 0)
        look, gap = self._look, self._gap
        each = (width + gap) / len(seats) - gap
        panels: list[Flowable] = []
        for name, spots in seats:
            pieces = [self._spot(spot, each - gap) for spot in spots]
            wanted = max(sum(piece.width + gap for piece in pieces), look.size * 9)
            room = min(each - gap, wanted)
            heading = self._text(name, look.display(1.15), room).spaced(0, gap / 3)
            body = VStack(room, [heading, self._wrapped(pieces, room, gap)])
            mat = rounded(gap, WHITE, look.hairline)
            panels.append(HStack(room + gap, [(gap / 2, body)], gap / 2, mat))
        lefts = (n * (each + gap) + (each - panel.width) / 2 for n, panel in enumerate(panels))
        return whole(HStack(width, list(zip(lefts, panels, strict=True))))

    def _spot(self, spot: PileSpot, room: float) -> Flowable:
        look, gap = self._look, self._gap / 2
        title, body = replace(look.body, bold=True, leading=1.15), replace(look.body, leading=1.15)
        shrink = min(1, _MOST_ROWS * spot.across / len(spot.heaps)) if spot.across else 1
        heaps = [self._labelled(heap, body, shrink) for heap in spot.heaps]
        across = sum(heap.width + gap for heap in heaps[: spot.across or None]) - gap
        words = max(self._measure(spot.title, title), self._measure(spot.note, body))
        least = max(self._measure(spot.title, title, True), _NARROWEST_LABEL * look.size)
        width = min(room, max(across, least, min(words, self._widest * look.size)) + 0.1)
        picture = self._wrapped(heaps, width, gap, spot.across).spaced(0, gap / 2)
        texts = [self._text(spot.title, title, width), self._text(spot.note, body, width)]
        return whole(VStack(width, [picture, *texts]))

    def _wrapped(
        self, pieces: Sequence[Flowable], width: float, gap: float, across: int = 0
    ) -> Flowable:
        """Centred rows, in the direction of reading."""
        rows: list[list[Flowable]] = []
        for piece in pieces:
            used = sum(each.width + gap for each in rows[-1]) if rows else width
            is_full = not rows or used + piece.width > width or len(rows[-1]) == across
            rows += [[]] if is_full else []
            rows[-1].append(piece)
        stacked = []
        for row in rows:
            start, cells = (width + gap - sum(each.width + gap for each in row)) / 2, []
            for piece in row:
                cells.append((self._look.left(start, piece.width, width), piece))
                start += piece.width + gap
            stacked.append(whole(HStack(width, cells)).spaced(gap, gap))
        return VStack(width, stacked).spaced(0, 0)

    def _labelled(self, heap: Heap, style: TextStyle, shrink: float) -> Flowable:
        picture = self._heap(heap, shrink)
        if not heap.label:
            return picture
        width = max(picture.width, self._measure(heap.label, style, True) + 0.1)
        centred = HStack(width, [((width - picture.width) / 2, picture)])
        return VStack(width, [centred, self._text(heap.label, style, width)])

    def _heap(self, heap: Heap, shrink: float) -> Flowable:
        cards = heap.cards[-(_MOST_IN_FAN if heap.fanned else _MOST_IN_STACK) :]
        side = self._faces.front if heap.side == "front" else self._faces.back
        # Only the edges of the cards under the top of a stack show, so they are left plain.
        drawings = [
            side(card) if heap.side != "plain" and (heap.fanned or n == len(cards)) else None
            for n, card in enumerate(cards, 1)
        ]
        top = drawings[-1] if drawings else None
        tall = top.height / top.width if top else self._tall
        unit = shrink * self._card * min(1.4, 1.4 / tall)
        step = unit * (_FAN_STEP if heap.fanned else _STACK_STEP)
        spread = step * max(len(cards) - 1, 0)

        def paint(canvas: Canvas, _width: float, _height: float) -> None:
            for index, drawing in enumerate(drawings or [None]):
                canvas.saveState()
                canvas.translate(index * step, 0)
                if drawing:
                    canvas.translate(unit / 2, unit * tall / 2)
                    draw_trimmed(canvas, drawing, unit / drawing.width)
                else:
                    self._outline(canvas, unit, unit * tall, heap)
                canvas.restoreState()

        return Graphic(unit + spread, unit * tall, paint)

    def _outline(self, canvas: Canvas, width: float, height: float, heap: Heap) -> None:
        is_shaded = heap.side == "plain" and self._look.filled
        canvas.setFillColor(fractions(self._look.hairline if is_shaded else WHITE))
        canvas.setStrokeGray(0.3)
        canvas.setLineWidth(0.4)
        if not heap.cards:
            canvas.setDash(2, 2)
        canvas.drawPath(rounded_path(width, height, width * CORNER), 1, int(bool(heap.cards)))

    def _measure(self, markup: str, style: TextStyle, word: bool = False) -> float:
        return self._setter.measure(parse_markup(markup), style, word=word)

    def _text(self, markup: str, style: TextStyle, width: float) -> Flowable:
        return TextFlowable(self._setter.set(parse_markup(markup), style, width))
