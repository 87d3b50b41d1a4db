"""The flat-coloured shapes of a plain SVG, which need no library to become PDF."""

import re
from collections.abc import Iterator
from functools import lru_cache
from math import cos, radians, sin, sqrt, tan
from typing import NamedTuple

from deckgen.faces.art.svg_document import NUMBER, Element, Svg, pixels
from deckgen.faces.art.svg_path import path_operators
from deckgen.faces.shapes import rounded_box
from deckgen.pdf.colors import parse_color

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = 1, 0, 0, 1, 0, 0

_INHERITED = {
    "fill": "#000000",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "color": "#000000",
    "visibility": "visible",
}
# Properties that need the full renderer, unless they have one of the values that do nothing.
_EFFECTS = {
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), ("1", "1.0", "")),
    **dict.fromkeys(
        (
            *("clip-path", "mask", "mask-image", "filter", "stroke-dasharray", "vector-effect"),
            *("marker", "marker-start", "marker-mid", "marker-end", "translate", "rotate", "scale"),
        ),
        ("none", ""),
    ),
    **dict.fromkeys(("background", "background-color"), ("none", "transparent")),
    **dict.fromkeys(("transform-origin", "systemLanguage", "requiredExtensions"), ()),
    "paint-order": ("normal", "fill", "fill stroke", "fill stroke markers", "markers fill stroke"),
    "mix-blend-mode": ("normal",),
}
# What a style may hold that splitting it at semicolons would misread.
_INTRICATE_STYLE = re.compile(r"/\*|\\|!|(^|;)\s*([a-z-]*[A-Z]|(transform|d)\s*:)")
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
_DRAWN_BY_FALLBACK = {"svg", "text", "image", "switch", "foreignObject", "flowRoot"}
_CAPS, _JOINS = {"round": 1, "square": 2}, {"round": 1, "bevel": 2}
_TRANSFORM = re.compile(r"(\w{1,9})\s*\(([\d\s.,eE+-]*)\)")


class NotPlain(Exception):
    """The SVG has more than flat colours, or something that only a full renderer can judge."""


class Shape(NamedTuple):
    path: str
    matrix: Matrix
    fill: str | None
    stroke: str | None
    width: float
    # Operators for line ends and corners.
    pen: str
    even_odd: bool


def plain_shapes(svg: Svg) -> list[Shape]:
    """Raises NotPlain, or BadPicture."""
    # Coordinates are kept to three decimals, which is too few for a tiny view box.
    if min(svg.view_box[2:]) < 4 or any(e.tag == "style" and e.text.strip() for e in svg.elements):
        raise NotPlain
    if "transform" in svg.root.values or svg.links_style_sheet:
        raise NotPlain
    shapes = list(_shapes(svg.root, svg, _INHERITED, IDENTITY))
    for matrix in {shape.matrix for shape in shapes}:
        if not 1e-3 <= scale_of(matrix) <= max(svg.view_box[2:]):
            raise NotPlain
    if not shapes:
        raise svg.root.fault("has nothing in it to draw", "save it again, or use a PNG.")
    return shapes


def _shapes(element: Element, svg: Svg, style: dict[str, str], matrix: Matrix) -> Iterator[Shape]:
    tag, values = element.tag, element.values
    if values.get("display") == "none":
        return
    if tag in _DRAWN_BY_FALLBACK and element is not svg.root:
        raise NotPlain
    if any(values[name] not in _EFFECTS[name] for name in values.keys() & _EFFECTS.keys()):
        raise NotPlain
    if _INTRICATE_STYLE.search(element.attributes.get("style", "")):
        raise NotPlain
    style = style | {n: values[n] for n in values if n in _INHERITED and values[n] != "inherit"}
    try:
        if "transform" in values:
            matrix = _times(matrix, parse_transform(values["transform"]))
        if tag in _SHAPES and style["visibility"] == "visible" and (path := _path(tag, values)):
            shape = _shape(path, matrix, style)
            # Filled, a bare line is nothing in a browser but a hairline in a PDF.
            if shape.stroke or tag != "line":
                yield shape
    except (ValueError, TypeError):
        raise NotPlain from None  # Browsers draw what comes before the slip.
    if tag == "use" and (target := svg.target(element)):
        if target.tag == "symbol":
            raise NotPlain
        moved = _times(matrix, (1, 0, 0, 1, _length(values.get("x")), _length(values.get("y"))))
        yield from _shapes(target, svg, style, moved)
    elif tag in ("svg", "g", "a"):
        for child in element.children:
            yield from _shapes(child, svg, style, matrix)


def _shape(path: str, matrix: Matrix, style: dict[str, str]) -> Shape:
    width = _length(style["stroke-width"])
    cap, join = _CAPS.get(style["stroke-linecap"], 0), _JOINS.get(style["stroke-linejoin"], 0)
    pen = f"{cap} J {join} j {max(1, _length(style['stroke-miterlimit'])):.1f} M"
    stroke = _color(style["stroke"], style["color"]) if width > 0 else None
    fill = _color(style["fill"], style["color"])
    return Shape(path, matrix, fill, stroke, width, pen, style["fill-rule"] == "evenodd")


def _path(tag: str, values: dict[str, str]) -> str:
    def lengths(*names: str) -> list[float]:
        return [_length(values.get(name)) for name in names]

    if tag == "path":
        return path_operators(values.get("d", ""))
    if tag in ("polyline", "polygon"):
        points = values.get("points")
        return path_operators(f"M{points}{'Z' * (tag == 'polygon')}") if points else ""
    if tag == "line":
        return "{:.3f} {:.3f} m {:.3f} {:.3f} l".format(*lengths("x1", "y1", "x2", "y2"))
    if tag == "rect":
        x, y, width, height, rx, ry = lengths("x", "y", "width", "height", "rx", "ry")
        if min(rx, ry) <= 0 and "rx" in values and "ry" in values:
            rx = ry = 0
        if min(rx, ry) < 0:
            raise NotPlain
        return _rounded(x, y, width, height, min(rx or ry, width / 2), min(ry or rx, height / 2))
    if tag == "ellipse" and not ("rx" in values and "ry" in values):
        raise NotPlain
    x, y, rx, ry = lengths("cx", "cy", *(("r", "r") if tag == "circle" else ("rx", "ry")))
    return _rounded(x - rx, y - ry, 2 * rx, 2 * ry, rx, ry)


@lru_cache(maxsize=512)
def _rounded(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    return rounded_box(x, y, width, height, rx, ry) if min(width, height) > 0 else ""


@lru_cache(maxsize=1024)
def _length(value: str | None) -> float:
    if (length := pixels(value or "0")) is None:
        raise NotPlain
    return length


@lru_cache(maxsize=256)
def _color(value: str, current: str) -> str | None:
    value = (current if value == "currentColor" else value).lower()
    if value in ("none", "transparent"):
        return None
    if found := re.fullmatch(r"rgb\( *(\d{1,3}) *, *(\d{1,3}) *, *(\d{1,3}) *\)", value):
        return "#" + bytes(min(255, int(channel)) for channel in found.groups()).hex()
    if color := parse_color(value):
        return color
    raise NotPlain


@lru_cache(maxsize=512)
def parse_transform(text: str) -> Matrix:
    if _TRANSFORM.sub("", text).strip(", \t\n"):
        raise NotPlain
    matrix = IDENTITY
    for name, operands in _TRANSFORM.findall(text):
        matrix = _times(matrix, _step(name, [float(n) for n in NUMBER.findall(operands)]))
    return matrix


def scale_of(matrix: Matrix) -> float:
    a, b, c, d, _, _ = matrix
    return sqrt(abs(a * d - b * c)) or 1


def _step(name: str, numbers: list[float]) -> Matrix:
    match name, numbers:
        case "matrix", [a, b, c, d, e, f]:
            return a, b, c, d, e, f
        case "translate", [x] | [x, _]:
            return 1, 0, 0, 1, x, sum(numbers[1:])
        case "scale", [x] | [x, _]:
            return x, 0, 0, numbers[-1], 0, 0
        case "rotate", [degrees] | [degrees, _, _]:
            c, s = cos(radians(degrees)), sin(radians(degrees))
            x, y = numbers[1:] or (0, 0)
            return c, s, -s, c, x - c * x + s * y, y - s * x - c * y
        case "skewX", [degrees]:
            return 1, 0, tan(radians(degrees)), 1, 0, 0
        case "skewY", [degrees]:
            return 1, tan(radians(degrees)), 0, 1, 0, 0
    raise ValueError(name)


def _times(outer: Matrix, inner: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = outer, inner
    product = a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j
    moved = a * k + c * m + e, b * k + d * m + f
    if not sum(map(abs, product)) + abs(moved[0]) + abs(moved[1]) < 1e8:
        raise ValueError(inner)
    return *product, *moved
