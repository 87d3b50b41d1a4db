"""Pictures in a booklet: real card faces, alone or fanned, and the cover art."""

from math import cos, radians, sin

from deckgen.booklet.draft import BoxSpec
from deckgen.booklet.flow import Flowable, Graphic
from deckgen.booklet.look import PageStyle
from deckgen.faces.faces import Drawing, Faces
from deckgen.pdf.canvas import Canvas, rounded_path

_FAN_DEGREES = 8
_FAN_STEP = 0.3  # How much of each card shows from under the next.
_ROW_STEP = 1.07
CORNER = 0.055


def card_picture(faces: Faces, box: BoxSpec, look: PageStyle, room: float) -> Flowable:
    """As wide as the cards need, and at most `room`."""
    drawings = [faces.back(box.cards[0])] if box.back else []
    drawings += [faces.front(card) for card in box.cards]
    if box.spread:
        return _row(drawings, box, look, room)
    # In units of a card's width. Each card turns about its centre, and the outer ones drop.
    tall = max(drawing.height / drawing.width for drawing in drawings)
    outermost = (len(drawings) - 1) / 2
    angle = radians(_FAN_DEGREES * outermost)
    half_height = (tall * cos(angle) + sin(angle)) / 2
    across = 2 * outermost * _FAN_STEP + cos(angle) + tall * sin(angle)
    down = 2 * half_height + _drop(outermost)
    unit = min(box.width * look.scale, room / across, look.tallest / down)

    def paint(canvas: Canvas, width: float, height: float) -> None:
        for index, drawing in enumerate(drawings):
            offset = (index - outermost) * (-1 if look.right_to_left else 1)
            canvas.saveState()
            x = width / 2 + offset * _FAN_STEP * unit
            canvas.translate(x, height - (half_height + _drop(offset)) * unit)
            canvas.rotate(-offset * _FAN_DEGREES)
            draw_trimmed(canvas, drawing, unit / drawing.width)
            canvas.restoreState()

    return Graphic(across * unit, down * unit, paint)


def _row(drawings: list[Drawing], box: BoxSpec, look: PageStyle, room: float) -> Flowable:
    tall = max(drawing.height / drawing.width for drawing in drawings)
    across = len(drawings) * _ROW_STEP - (_ROW_STEP - 1)
    unit = min(box.width * look.scale, room / across, look.tallest / tall)

    def paint(canvas: Canvas, width: float, height: float) -> None:
        for index, drawing in enumerate(drawings):
            canvas.saveState()
            left = look.left(index * _ROW_STEP * unit, unit, width)
            canvas.translate(left + unit / 2, height / 2)
            if index < len(box.turns):
                canvas.rotate(-box.turns[index] if look.right_to_left else box.turns[index])
            draw_trimmed(canvas, drawing, unit / drawing.width)
            canvas.restoreState()

    return Graphic(across * unit, tall * unit, paint)


def _drop(offset: float) -> float:
    return offset**2 * _FAN_STEP * radians(_FAN_DEGREES) / 2


def draw_trimmed(canvas: Canvas, drawing: Drawing, scale: float) -> None:
    """Draw a card about the origin, as it looks once it is cut out."""
    canvas.scale(scale, scale)
    canvas.translate(-drawing.width / 2, -drawing.height / 2)
    edge = rounded_path(drawing.width, drawing.height, drawing.width * CORNER)
    canvas.saveState()
    canvas.setFillGray(1)
    canvas.clipPath(edge, stroke=0, fill=1)
    canvas.setFillGray(0)
    drawing.draw(canvas)
    canvas.restoreState()
    canvas.setStrokeGray(0.3)
    canvas.setLineWidth(0.4 / scale)
    canvas.drawPath(edge, stroke=1, fill=0)


def cover_picture(faces: Faces, box: BoxSpec, look: PageStyle, room: float) -> Flowable:
    cover = box.picture or faces.wording.deck.cover
    art = faces.artwork(cover) if cover else None
    if art is None:
        return Flowable(room, 0)
    height = min(min(room, box.width * look.scale) / art.aspect, look.tallest)
    height = min(height, box.width * look.scale) if box.picture else height
    return Graphic(height * art.aspect, height, lambda canvas, w, h: art.draw(canvas, 0, 0, w, h))
