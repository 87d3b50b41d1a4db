"""Compile the bundled icons from their npm packages into PDF path operators.

    npm pack @iconify-json/ph @iconify-json/healthicons
    python scripts/vendor_icons.py FOLDER_WITH_THE_TARBALLS

deckgen/typeset/archive.py describes the file that this writes.
"""

import json
import re
import sys
import tarfile
from collections.abc import Iterator
from math import atan2, ceil, cos, pi, radians, sin, sqrt, tan
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from deckgen.typeset.icons import ARCHIVE, GRID

# Points are complex numbers, which makes turning and reflecting them short.
Segment = tuple[str, list[complex]]

NUMBER = r"[\s,]*([-+]?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?)"
FLAG = r"[\s,]*([01])"
COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2}
ARGUMENTS = {letter: NUMBER * count for letter, count in COUNTS.items()}
ARGUMENTS["a"] = NUMBER * 3 + FLAG * 2 + NUMBER * 2


def commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for letter, rest in re.findall(r"([a-df-zA-Z])([^a-df-zA-Z]*)", path):
        if letter in "zZ":
            yield "z", []
            continue
        for match in re.finditer(ARGUMENTS[letter.lower()], rest):
            yield letter, [float(value) for value in match.groups()]
            letter = {"m": "l", "M": "L"}.get(letter, letter)


def segments(path: str) -> Iterator[Segment]:
    """SVG path data as absolute moves, lines and cubic curves."""
    at = start = control = 0j
    previous = "m"
    for letter, values in commands(path):
        kind, origin = letter.lower(), at if letter.islower() else 0j
        pairs = values[-2:] if kind == "a" else values
        points = [origin + complex(x, y) for x, y in zip(pairs[::2], pairs[1::2], strict=False)]
        if kind == "h":
            points = [complex(origin.real + values[0], at.imag)]
        elif kind == "v":
            points = [complex(at.real, origin.imag + values[0])]
        elif kind in "st":
            smooth = previous in ("cs" if kind == "s" else "qt")
            points.insert(0, 2 * at - control if smooth else at)

        if kind == "z":
            yield "h", []
        elif kind == "a":
            yield from arc(at, points[0], *values[:5])
        elif kind in "qt":
            yield "c", [(at + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3, points[1]]
        else:
            yield {"m": "m", "c": "c", "s": "c"}.get(kind, "l"), points
        control = points[-2] if len(points) > 1 else control
        at, previous = points[-1] if points else start, kind
        start = at if kind == "m" else start


def arc(
    start: complex, end: complex, rx: float, ry: float, degrees: float, large: float, sweep: float
) -> Iterator[Segment]:
    """https://www.w3.org/TR/SVG2/implnote.html#ArcImplementationNotes, on the unit circle."""
    if start == end or not rx or not ry:
        yield "l", [end]
        return
    turn = complex(cos(radians(degrees)), sin(radians(degrees)))
    half = (start - end) / 2 / turn
    half = complex(half.real / rx, half.imag / ry)
    growth = max(1, abs(half))
    rx, ry, half = rx * growth, ry * growth, half / growth
    centre = half * 1j * sqrt(max(0, 1 / abs(half) ** 2 - 1)) * (1 if large == sweep else -1)
    spoke = half - centre
    ratio = (-half - centre) / spoke
    angle = atan2(ratio.imag, ratio.real) % (2 * pi) - (0 if sweep else 2 * pi)
    count = ceil(abs(angle) / (pi / 2) - 1e-6) or 1
    step, handle = complex(cos(angle / count), sin(angle / count)), 4j / 3 * tan(angle / count / 4)
    for _ in range(count):
        spokes = [spoke * (1 + handle), spoke * step * (1 - handle), spoke * step]
        points = [complex((centre + s).real * rx, (centre + s).imag * ry) for s in spokes]
        yield "c", [point * turn + (start + end) / 2 for point in points]
        spoke *= step


def shapes(
    element: ElementTree.Element, inherited: dict[str, str], root: ElementTree.Element
) -> Iterator[dict[str, str]]:
    """The attributes of each path that is drawn."""
    attributes = inherited | element.attrib
    if element.tag == "path":
        yield attributes
    elif element.tag == "use":
        yield from shapes(
            root.findall(f".//*[@id='{element.attrib['href'][1:]}']")[0], attributes, root
        )
    elif element.tag in ("svg", "g"):
        for child in element:
            yield from shapes(child, attributes, root)
    elif element.tag != "defs":
        raise ValueError(f"cannot draw <{element.tag}>")


def compile_icon(body: str, side: float) -> str:
    root = ElementTree.fromstring(f"<svg>{body}</svg>")
    scale = GRID / side
    words: list[object] = []
    for shape in shapes(root, {}, root):
        if shape.keys() & {"stroke", "transform", "opacity"} or shape.get("fill") == "none":
            raise ValueError("it is more than filled paths")
        for operator, points in segments(shape["d"]):
            for point in points:
                words += [round(point.real * scale), round(GRID - point.imag * scale)]
            words.append(operator)
        words.append("f*" if shape.get("fill-rule") == "evenodd" else "f")
    return " ".join(map(str, words))


def icon_set(folder: Path, name: str, part: str = "icons") -> dict[str, Any]:
    (tarball,) = folder.glob(f"iconify-json-{name}-[0-9]*.tgz")
    with tarfile.open(tarball) as package:
        source = package.extractfile(f"package/{part}.json")
        assert source is not None
        return dict(json.load(source))


def chosen_icons(folder: Path) -> Iterator[tuple[str, str, float]]:
    """Each icon's name, SVG and size. Brand logos and withdrawn icons are left out."""
    for package in ("ph", "healthicons"):
        icons = icon_set(folder, package)
        for name, icon in icons["icons"].items():
            if "logo" in name.split("-") or icon.keys() & {"hidden", "width", "height"}:
                continue
            if package == "ph" and name.endswith("-fill"):
                yield name.removesuffix("-fill"), icon["body"], icons["width"]
            elif package != "ph" and not re.search("-(outline|24px)$", name):
                yield f"health-{name}", icon["body"], icons["width"]


def main(folder: Path) -> None:
    drawings = {}
    for name, body, side in chosen_icons(folder):
        try:
            drawings[name] = compile_icon(body, side)
        except ValueError as error:
            print(f"Left out {name}: {error}")
    ARCHIVE.write(drawings)
    print(f"Wrote {len(drawings)} icons")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
