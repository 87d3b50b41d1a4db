"""Draw tuck boxes, one to a sheet."""

from dataclasses import replace
from typing import BinaryIO

from deckgen.faces.faces import Faces
from deckgen.messages import messages
from deckgen.sheets.box_net import NOTE_ROOM, Boxes, page_room
from deckgen.sheets.captions import set_title
from deckgen.sheets.grid import Rect
from deckgen.sheets.lettering import MM, Lettering
from deckgen.sheets.page_canvas import BLACK, GREY, PALE, WHITE, PageCanvas
from deckgen.sheets.paper import paper_name
from deckgen.sheets.selection import tables_of
from deckgen.typeset import TextStyle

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
        ink = WHITE if _is_dark(self._ground) else BLACK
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


def _is_dark(color: str) -> bool:
    red, green, blue = (part / 255 for part in bytes.fromhex(color[1:]))
    return bool(0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.25)
