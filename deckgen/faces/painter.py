"""Arranged boxes become marks: PDF operators, and things that draw themselves."""

from collections.abc import Iterable, Iterator
from functools import partial
from sys import intern

from deckgen.faces.boxes import Box
from deckgen.faces.drawing import BLEED, Mark
from deckgen.faces.measure import Measure
from deckgen.faces.shapes import outline, pattern, pip_places
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.colors import rgb
from deckgen.pdf.forms import Rectangle, draw_form
from deckgen.pdf.units import MM
from deckgen.typeset.icons import icon_operators

_VERTICAL_SHARES = {"top": 0, "middle": 0.5, "bottom": 1}
_THINNEST_LINE = 0.15 * MM
_TOUCHING = 0.01


class Painter:
    def __init__(self, size: tuple[float, float], measure: Measure, mirrored: bool) -> None:
        self._size, self._measure, self._mirrored = size, measure, mirrored

    def marks(self, boxes: Iterable[Box]) -> Iterator[Mark]:
        for box in boxes:
            frame = self._on_card(box.x, box.y, box.width, box.height)
            turned = int(box.part.turn) // 90 * (-1 if self._mirrored else 1)
            if turned:
                yield _turn(turned, frame[0] + frame[2] / 2, frame[1] + frame[3] / 2)
            if box.fill or box.line or box.pattern:
                yield from self._background(box, frame)
            if box.block or box.icon or box.art:
                yield from self._content(box)
            yield from self.marks(box.children)
            if turned:
                yield "Q"

    def _on_card(self, x: float, top: float, width: float, height: float) -> Rectangle:
        x = self._size[0] - x - width if self._mirrored else x
        return x, self._size[1] - top - height, width, height

    def _bled(self, frame: Rectangle) -> Rectangle:
        """A side that reaches the cut goes on through the bleed."""
        x, y, width, height = frame
        left, bottom = (min(side, -BLEED) if side < _TOUCHING else side for side in (x, y))
        right, top = (
            max(side, cut + BLEED) if side > cut - _TOUCHING else side
            for side, cut in zip((x + width, y + height), self._size, strict=True)
        )
        return left, bottom, right - left, top - bottom

    def _background(self, box: Box, frame: Rectangle) -> Iterator[Mark]:
        part, points = box.part, self._measure.points
        x, y, width, height = self._bled(frame) if part.shape == "box" else frame
        path = outline(part.shape, width, height, points(part.radius, min(width, height)))
        operators = [f"q 1 0 0 1 {x:.2f} {y:.2f} cm"]
        if box.fill:
            operators.append(f"{rgb(box.fill)} rg {path} f")
        if box.pattern:
            color = rgb(box.pattern)
            grain = pattern(part.pattern, width, height, self._measure.scale * MM)
            operators.append(f"q {path} W n {color} rg {color} RG")
            yield intern(" ".join(operators))
            yield partial(_draw_pattern, grain, (-1, -1, width + 2, height + 2))
            operators = ["Q"]
        if box.line:
            thickness = max(_THINNEST_LINE, points(part.line_width, width))
            operators.append(f"{rgb(box.line)} RG {thickness:.2f} w {path} S")
        yield intern(" ".join(operators) + " Q")  # Thousands of cards may have the same.

    def _content(self, box: Box) -> Iterator[Mark]:
        x, y, width, height = inner = self._on_card(*box.inner)
        if box.block:
            top = y + height - (height - box.block.height) * _VERTICAL_SHARES[box.part.valign]
            yield partial(box.block.draw, x=x, top=top)
        elif box.picture and box.art and box.part.fit == "cover":
            yield partial(box.art.cover, area=inner, reach=self._bled(inner))
        elif box.art:
            yield partial(box.art.draw, x=x, y=y, width=width, height=height)
        elif box.icon:
            size, centres = pip_places(box.pips, width, height) if box.pips else (0, [])
            if not box.pips:
                size, centres = min(width, height), [(width / 2, height / 2)]
            for across, down in centres:
                at = x + across, y + height - down
                icon = icon_operators(box.icon, at[0] - size / 2, at[1] - size / 2, size, box.color)
                icon = intern(icon)
                # As on any playing card, the lower pips face the other way.
                yield f"{_turn(2, *at)} {icon} Q" if down > height / 2 + _TOUCHING else icon


def _draw_pattern(operators: str, bounds: Rectangle, canvas: Canvas) -> None:
    """A pattern is longer than all the rest of a face, so that a PDF holds it only once."""
    draw_form(canvas, operators, bounds, lambda form: form.addLiteral(operators))


def _turn(quarters: int, x: float, y: float) -> str:
    """Anticlockwise, about a point."""
    cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarters % 4]
    shift = f"{x - cos * x + sin * y:.2f} {y - sin * x - cos * y:.2f}"
    return f"q {cos} {sin} {-sin} {cos} {shift} cm"
