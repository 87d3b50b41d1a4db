"""Redraw a vector picture to save ink: in tints, or as lines to colour in."""

from collections.abc import Iterator
from math import sqrt

from deckgen.faces.art.svg_shapes import Shape, scale_of
from deckgen.pdf.colors import BLACK, WHITE, luminance, mix

_DARK, _HIGHLIGHT = 0.04, 0.6  # Luminances.
_THINNING = 0.5
# As shares of the picture's longer side.
_HAIRLINE, _BOLDEST_LINE, _LARGEST_BLACK = 0.006, 0.012, 0.16


def tinted(shapes: list[Shape], side: float) -> Iterator[Shape]:
    """Pale colours inside thinner outlines."""
    for shape in _thinned(shapes, side):
        fill, stroke = (
            mix(color, WHITE, 0.6) if color and not (is_line and _is_dark(color)) else color
            for color, is_line in ((shape.fill, _is_small(shape, side)), (shape.stroke, True))
        )
        yield shape._replace(fill=fill, stroke=stroke)


def outlined(shapes: list[Shape], side: float) -> Iterator[Shape]:
    """Black lines around white. Only small dark spots, such as eyes, stay filled."""
    # In a cartoon that has outlines of its own, a patch without one is only shading.
    is_cartoon = 5 * sum(_is_dark(shape.stroke) for shape in shapes) > len(shapes)
    tubes = _tubes(shapes)
    for shape in _thinned(shapes, side):
        hairline = _HAIRLINE * side / scale_of(shape.matrix)
        fill = shape.fill and (BLACK if _is_dark(shape.fill) and _is_small(shape, side) else WHITE)
        shape = shape._replace(fill=fill) if shape.stroke or is_cartoon else shape
        if _is_dark(shape.stroke):
            yield shape._replace(stroke=BLACK)
        elif shape.stroke and (shape.path, shape.matrix) in tubes:
            yield shape._replace(stroke=WHITE)
        elif shape.stroke and is_cartoon and luminance(shape.stroke) > _HIGHLIGHT:
            yield shape._replace(stroke=None)
        elif shape.stroke or not is_cartoon:
            yield shape._replace(fill=fill, stroke=BLACK, width=hairline)
        else:
            yield shape


def _thinned(shapes: list[Shape], side: float) -> Iterator[Shape]:
    tubes = _tubes(shapes)
    for shape in shapes:
        if _is_dark(shape.stroke):
            core = tubes.get((shape.path, shape.matrix), 0)
            walls = (shape.width - core) * _THINNING
            boldest = _BOLDEST_LINE * side / scale_of(shape.matrix) * (2 if core else 1)
            shape = shape._replace(width=core + min(walls, boldest))
        yield shape


def _tubes(shapes: list[Shape]) -> dict[tuple[str, object], float]:
    """A coloured line drawn over a wider dark one is a tube with walls. Gives each one's bore."""
    dark: dict[tuple[str, object], float] = {}
    tubes: dict[tuple[str, object], float] = {}
    for shape in shapes:
        key = shape.path, shape.matrix
        if _is_dark(shape.stroke):
            dark.setdefault(key, shape.width)
        elif shape.stroke and shape.width < dark.get(key, 0):
            tubes.setdefault(key, shape.width)
    return tubes


def _is_dark(color: str | None) -> bool:
    return color is not None and luminance(color) < _DARK


def _is_small(shape: Shape, side: float) -> bool:
    if not _is_dark(shape.fill):
        return False
    numbers = [float(word) for word in shape.path.split() if not word.isalpha()]
    across, up = (max(each) - min(each) for each in (numbers[::2], numbers[1::2]))
    return sqrt(across * up) * scale_of(shape.matrix) < _LARGEST_BLACK * side
