"""Tuck boxes: their flat pattern, how many a set needs, and their art, one to a sheet."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from math import ceil, cos, pi, sin
from typing import BinaryIO

from deckgen.deck.model import CardSet
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.pdf.colors import BLACK, WHITE, luminance
from deckgen.pdf.units import MM
from deckgen.sheets.captions import set_title
from deckgen.sheets.grid import Rect, Size
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.marks import Segment
from deckgen.sheets.options import PAPERS_MM, PrintOptions, paper_name
from deckgen.sheets.page_canvas import GREY, PALE, PageCanvas
from deckgen.sheets.selection import tables_of
from deckgen.typeset import TextStyle

CLEARANCE = 2.0  # In each direction, for hand-cut cards and the thickness of the folds.
LEAST_DEPTH = 7.0  # Anything thinner is hard to fold, and has no room for a title.
GLUE_TAB = 9.0
NOTE_ROOM = 12.0

Point = tuple[float, float]

_WORDS = messages(
    "sheets.box",
    {
        "cards": ("{count} card", "{count} cards"),
        "part": (
            "Box {number} of {total} · {count} card",
            "Box {number} of {total} · {count} cards",
        ),
        "table": "Table {table}",
        "glue": "Glue",
        "note": "**Print at 100%** on {paper} card, **one side only**. Cut along the solid line. "
        "Score the dashed lines and fold them away from you. Glue the long tab inside the far "
        "side. Fold in the small bottom flaps, then glue one large flap over the other.",
    },
)


@dataclass(frozen=True)
class Net:
    """From the left: glue tab, back, side, front, side. The lid and its tuck hinge on the back.

    The origin is the bottom left of the whole pattern.
    """

    width: float
    height: float
    depth: float

    @classmethod
    def holding(cls, cards: int, card: Size, thickness: float) -> "Net":
        depth = max(cards * thickness + CLEARANCE, LEAST_DEPTH)
        return cls(min(card) + CLEARANCE, max(card) + CLEARANCE, depth)

    @property
    def size(self) -> Size:
        return self.sides[1].right, self.tuck.top

    @property
    def floor(self) -> float:
        """Of each bottom flap. A deep box's two overlap in the middle only, to save paper."""
        return min(self.depth, self.depth / 2 + 7)

    @property
    def back(self) -> Rect:
        return Rect.at(GLUE_TAB, self.floor, self.width, self.height)

    @property
    def front(self) -> Rect:
        return Rect.at(self.back.right + self.depth, self.floor, self.width, self.height)

    @property
    def sides(self) -> list[Rect]:
        lefts = self.back.right, self.front.right
        return [Rect.at(left, self.floor, self.depth, self.height) for left in lefts]

    @property
    def lid(self) -> Rect:
        return Rect.at(GLUE_TAB, self.back.top, self.width, self.depth)

    @property
    def tuck(self) -> Rect:
        return Rect.at(GLUE_TAB, self.lid.top, self.width, min(15, self.height / 2))

    @property
    def glued(self) -> tuple[Rect, Rect]:
        """The tab, and the part of the back's bottom flap that the front's will cover."""
        reach = min(GLUE_TAB, self.depth - 1)
        tab = Rect(GLUE_TAB - reach, self.floor + 3, GLUE_TAB, self.back.top - 3)
        return tab, Rect.at(GLUE_TAB, 0, self.width, 2 * self.floor - self.depth)

    @property
    def notch(self) -> float:
        """The radius of the thumb notch, which the tuck must cover."""
        return min(7, self.width / 6)

    def outline(self) -> list[Point]:
        """The one cut, clockwise from the glue tab."""
        back, front, (near, far), tab = self.back, self.front, self.sides, self.glued[0]
        ear = min(14, self.width / 2 - 1, self.tuck.top - back.top)
        low_ear = min(ear, self.floor)
        notch = [
            (front.centre[0] - self.notch * cos(a), front.top - self.notch * sin(a))
            for a in (pi * step / 16 for step in range(17))
        ]
        return [
            *((back.left, back.bottom), (tab.left, tab.bottom), (tab.left, tab.top)),
            (back.left, back.top),
            *_flap(back.left, back.right, self.lid.top, self.tuck.height),
            *_flap(near.left, near.right, near.top, ear),
            *notch,
            *_flap(far.left, far.right, far.top, ear),
            *_flap(far.right, far.left, far.bottom, -low_ear),
            *((front.right, 0), (front.left, 0)),
            *_flap(near.right, near.left, near.bottom, -low_ear),
            *((back.right, 0), (back.left, 0)),
        ]

    def folds(self) -> list[Segment]:
        back, front, far = self.back, self.front, self.sides[1]
        uprights = back.left, back.right, front.left, front.right
        return [
            *((x, back.bottom, x, back.top) for x in uprights),
            (back.left, back.bottom, far.right, back.bottom),
            (back.left, back.top, front.left, back.top),
            (far.left, far.top, far.right, far.top),
            (back.left, self.lid.top, back.right, self.lid.top),
        ]


def _flap(start: float, end: float, base: float, reach: float) -> list[Point]:
    """It tapers, so that it slides in without catching."""
    taper = max(-3, min(3, (end - start) / 4))
    return [(start, base), (start + taper, base + reach), (end - taper, base + reach), (end, base)]


@dataclass(frozen=True)
class Boxes:
    """One table's boxes for a set: the same net for each of `counts` cards, a sheet each."""

    card_set: CardSet
    options: PrintOptions
    net: Net
    counts: tuple[int, ...]
    sideways: bool


def page_room(options: PrintOptions, sideways: bool) -> Rect:
    """For the net, with the page turned if it is sideways. A note goes underneath."""
    paper = options.paper_mm[::-1] if sideways else options.paper_mm
    x, y = options.safe_border_mm[::-1] if sideways else options.safe_border_mm
    page = Rect(x, y, paper[0] - x, paper[1] - y).grown(-0.5)
    return page._replace(bottom=page.bottom + NOTE_ROOM)


def plan_boxes(card_set: CardSet, options: PrintOptions, problems: Problems) -> Boxes | None:
    """As few boxes as fit on a sheet each. Warns, and returns None, if not even a thin one fits."""
    most = _capacity(card_set, options)
    if not most:
        _report_misfit(card_set, options, problems)
        return None
    boxes = ceil(card_set.count / most)
    fewest, spare = divmod(card_set.count, boxes)
    counts = tuple(fewest + (box < spare) for box in range(boxes))
    net = Net.holding(counts[0], card_set.size_mm, options.thickness_mm)
    return Boxes(card_set, options, net, counts, sideways=not _fits(net, options, False))


def _fits(net: Net, options: PrintOptions, sideways: bool) -> bool:
    room = page_room(options, sideways)
    return net.size[0] <= room.width and net.size[1] <= room.height


def _capacity(card_set: CardSet, options: PrintOptions) -> int:
    def too_many(cards: int) -> bool:
        net = Net.holding(cards, card_set.size_mm, options.thickness_mm)
        return not (_fits(net, options, False) or _fits(net, options, True))

    return bisect_left(range(1, card_set.count + 1), True, key=too_many)


def _report_misfit(card_set: CardSet, options: PrintOptions, problems: Problems) -> None:
    papers = [paper for paper in PAPERS_MM if _capacity(card_set, replace(options, paper=paper))]
    message = (
        f"a box for the set `{card_set.id}` does not fit on {paper_name(options.paper)} paper, "
        "so it has none"
    )
    mend = f"print with `--paper {papers[0]}`, or use" if papers else "use"
    problems.warn("box-too-big", message, card_set.place, f"{mend} an envelope for these cards.")


def write_boxes(boxes: Boxes, faces: Faces, stream: BinaryIO) -> None:
    options, (width, height) = boxes.options, boxes.net.size
    title = set_title(boxes.card_set, faces.wording)
    pen = PageCanvas(stream, options.paper_mm, Lettering.of_deck(faces), title)
    room, art = page_room(options, boxes.sideways), _BoxArt(pen, boxes, faces)
    for table in tables_of(options):
        for number in range(1, len(boxes.counts) + 1):
            with pen.moved(*((pen.paper[0], 0, 90) if boxes.sideways else (0, 0, 0))):
                note = pen.say(_WORDS["note"], paper=paper_name(options.paper))
                under = Rect(room.left, room.bottom - NOTE_ROOM, room.right, room.bottom - 1)
                pen.text(note, TextStyle(8, leading=1.2), under, sink=1)
                with pen.moved(room.centre[0] - width / 2, room.centre[1] - height / 2):
                    art.draw(number, table)
            pen.canvas.showPage()
    pen.save()


class _BoxArt:
    def __init__(self, pen: PageCanvas, boxes: Boxes, faces: Faces) -> None:
        self._pen, self._boxes, self._net, self._faces = pen, boxes, boxes.net, faces
        self._deck = faces.wording.deck
        self._ground = self._deck.color if faces.ink == "color" else WHITE
        ink = WHITE if luminance(self._ground) < 0.25 else BLACK
        self._plain = TextStyle(10, color=ink, align="center", leading=1.2)
        self._display = replace(self._plain, font="display", size=22, leading=1.1)

    def draw(self, number: int, table: int | None) -> None:
        pen, net, counts = self._pen, self._net, self._boxes.counts
        pen.once("box", self._draw_unchanging)
        message = _WORDS["part" if len(counts) > 1 else "cards"]
        contents = pen.say(message, count=counts[number - 1], number=number, total=len(counts))
        label = pen.say(_WORDS["table"], table=table) if table else ""
        for face in (net.front, net.back):
            pen.name(contents, self._plain, self._bands(face)[3])
        title = pen.say(self._deck.title)
        # The lid is upside down in the net, to read from the front once it is closed.
        for strip, angle in ((net.lid, 180), (net.sides[0], 90), (net.sides[1], 270)):
            self._draw_strip(strip, angle, title, label)

    def _draw_unchanging(self) -> None:
        pen, net = self._pen, self._net
        pen.polygon(net.outline(), self._ground, None)
        tab, floor = net.glued
        for area, angle in ((tab, 90), (floor, 0)):
            pen.rectangle(area, PALE, None)
            with pen.moved(*area.centre, angle):
                style = replace(self._plain, size=8, color=BLACK)
                pen.name(pen.say(_WORDS["glue"]), style, _centred(area, angle))
        for face in (net.front, net.back):
            title, middle, name, _ = self._bands(face)
            pen.name(pen.say(self._deck.title), self._display, title)
            pen.name(pen.say(self._boxes.card_set.title), replace(self._plain, bold=True), name)
            if middle.height > 10 and not (face == net.back and self._draw_blurb(middle)):
                self._draw_cover(middle)
        fold_color = GREY if self._ground == WHITE else self._plain.color
        pen.lines(net.folds(), width=0.15, color=fold_color, dash=1.5)
        pen.polygon(net.outline())

    def _bands(self, face: Rect) -> list[Rect]:
        """For the title, the picture, the set's name and its count, from the top down."""
        inside = face.grown(-min(4, face.width / 12))._replace(top=face.top - self._net.notch - 1)
        line = min(max(inside.height / 14, 3.2), 6)
        title = max(inside.height / 5, 4)
        name = 2 * line if face.width < 50 < face.height else line
        edges = [inside.top, inside.top - title, inside.bottom + line + name, inside.bottom + line]
        return [
            inside._replace(top=top, bottom=bottom)
            for top, bottom in zip(edges, [*edges[1:], inside.bottom], strict=True)
        ]

    def _draw_blurb(self, room: Rect) -> bool:
        """The longest description that fits; the booklet has them all."""
        for message in filter(None, (self._deck.about, self._deck.subtitle)):
            words = self._pen.say(message)
            if block := self._pen.lettering.try_fit(
                words, self._plain, room.width, room.height - 3
            ):
                self._pen.place(block, room, 0.5)
                return True
        return False

    def _draw_cover(self, room: Rect) -> None:
        if not self._deck.cover:
            return
        artwork = self._faces.artwork(self._deck.cover)
        # Pictures are drawn for white pages: their dark outlines would vanish on a dark box.
        panel = room._replace(top=room.top - 1, bottom=room.bottom + 1.5)
        self._pen.rectangle(panel, WHITE, None)
        room = panel.grown(-1)
        width = min(room.width, room.height * artwork.aspect)
        height, (x, y) = width / artwork.aspect, room.centre
        place = (x - width / 2, y - height / 2, width, height)
        artwork.draw(self._pen.canvas, *(length * MM for length in place))

    def _draw_strip(self, strip: Rect, angle: int, title: str, label: str) -> None:
        """The title and the table: one above the other if there is room, or else side by side."""
        pen, room = self._pen, _centred(strip, angle).grown(-1.5)
        display, bold = replace(self._display, size=16), replace(self._plain, bold=True, size=14)
        with pen.moved(*strip.centre, angle):
            if not label:
                pen.name(title, display, room)
            elif room.height >= 12:
                pen.name(title, display, room._replace(bottom=0), sink=1)
                pen.name(label, bold, room._replace(top=0), sink=0)
            elif room.width < 50:
                pen.name(label, bold, room)
            else:
                cut = room.right - room.width * 0.36
                pen.name(title, display, pen.in_reading_order(room._replace(right=cut), room))
                pen.name(label, bold, pen.in_reading_order(room._replace(left=cut), room))


def _centred(area: Rect, angle: int) -> Rect:
    """`area`, as seen from its centre after turning by `angle`."""
    width, height = (area.height, area.width) if angle % 180 else (area.width, area.height)
    return Rect.at(-width / 2, -height / 2, width, height)
