"""A plain SVG as a form of PDF paths."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from deckgen.faces.art.artwork import Artwork, Margins
from deckgen.faces.art.line_art import outlined, tinted
from deckgen.faces.art.svg_shapes import Shape
from deckgen.faces.colors import Ink
from deckgen.pdf.canvas import Canvas
from deckgen.pdf.colors import rgb
from deckgen.pdf.forms import Encoded, Rectangle, deflated, draw_stream

_EDGE = 0.003  # The share of the picture, at each side, that is stretched into a margin.


class Vector(Artwork):
    def __init__(self, shapes: list[Shape], view_box: Rectangle, ink: Ink) -> None:
        self._shapes, self._view_box, self._ink = shapes, view_box, ink
        self.aspect = view_box[2] / view_box[3]

    def paint(self, canvas: Canvas, width: float, height: float, margins: Margins) -> None:
        left, bottom, right, top = margins
        for x_scale, x_shift, x, across in _stretches(left, right):
            for y_scale, y_shift, y, up in _stretches(bottom, top):
                clip = f"{x:.4f} {y:.4f} {across:.4f} {up:.4f} re W n"
                matrix = f"{x_scale:.4f} 0 0 {y_scale:.4f} {x_shift:.4f} {y_shift:.4f}"
                canvas.addLiteral(f"q {clip} {matrix} cm")
                draw_stream(canvas, self, lambda: self._form)
                canvas.addLiteral("Q")

    @cached_property
    def _form(self) -> Encoded:
        x, y, width, height = self._view_box
        redraw = {"low": tinted, "mono": outlined}.get(self._ink)
        shapes = redraw(self._shapes, max(width, height)) if redraw else self._shapes
        to_unit_square = 1 / width, 0, 0, -1 / height, -x / width, 1 + y / height
        start = " ".join(f"{number:.9f}" for number in to_unit_square) + " cm [] 0 d q\n"
        entries = "/Type /XObject /Subtype /Form /BBox [0 0 1 1] /Resources << >>"
        return deflated(entries, (start + "\n".join(_operators(shapes)) + "\nQ").encode())


def _stretches(before: float, after: float) -> Iterator[tuple[float, float, float, float]]:
    """Along one axis: a scale and a shift for the picture, and the start and length to show."""
    # Each margin starts under the picture, so that no hairline of paper shows between them.
    if before:
        yield (before + _EDGE) / _EDGE, -before, -before, before + _EDGE
    if after:
        scale = (after + _EDGE) / _EDGE
        yield scale, 1 + after - scale, 1 - _EDGE, after + _EDGE
    yield 1, 0, 0, 1


def _operators(shapes: Iterable[Shape]) -> Iterator[str]:
    matrix = pen = None
    for shape in shapes:
        if shape.matrix != matrix:
            matrix, pen = shape.matrix, None
            yield "Q q {:.6f} {:.6f} {:.6f} {:.6f} {:.3f} {:.3f} cm".format(*matrix)
        rule = "*" if shape.even_odd else ""
        if shape.fill:
            yield f"{rgb(shape.fill)} rg"
        if shape.stroke:
            if pen != (wanted := f"{rgb(shape.stroke)} RG {shape.width:.3f} w {shape.pen}"):
                yield (pen := wanted)
            yield f"{shape.path} B{rule}" if shape.fill else f"{shape.path} S"
        elif shape.fill:
            yield f"{shape.path} f{rule}"
