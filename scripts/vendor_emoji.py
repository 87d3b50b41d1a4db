"""Compile the colour emoji into PDF operators, and copy the font of line art.

    npm pack @iconify-json/{fluent-emoji-flat,flag} @expo-google-fonts/noto-emoji
    python scripts/vendor_emoji.py FOLDER_WITH_THE_TARBALLS

These sets ask for no credit on what is printed with them. deckgen/typeset/emoji.py describes the
result, which is opaque and flat: a gradient becomes its middle colour, and faint shading goes.
"""

import re
import sys
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from math import cos, radians, sin, sqrt, tan
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from vendor_fonts import copy
from vendor_icons import icon_set, segments

from deckgen.pdf.colors import parse_color
from deckgen.typeset.emoji import ARCHIVE, GRID, LINE_ART_FONT, drawing_name, family_of

Matrix = tuple[complex, complex, complex]  # Where the two axes and the origin go.

INHERITED = ("fill", "fill-rule", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin")
UNDRAWN = {"defs", "clipPath", "linearGradient", "radialGradient", "filter", "marker", "mask"}
# Territories that fly another's flag, and flags of Unicode that the set names otherwise.
FLAG_ALIASES = {"ac": "sh-ac", "ta": "sh-ta", "ea": "es"}
THINNEST = GRID / 400
SUBDIVISIONS = ("gb-eng", "gb-sct", "gb-wls")


def moved(matrix: Matrix, point: complex) -> complex:
    return matrix[0] * point.real + matrix[1] * point.imag + matrix[2]


def transformed(matrix: Matrix, transform: str) -> Matrix:
    for name, arguments in re.findall(r"(\w+)\(([^)]*)\)", transform):
        v = [float(n) for n in re.findall(r"[-+]?(?:\d*\.\d+|\d+)(?:e[-+]?\d+)?", arguments)]
        if name == "matrix":
            inner = complex(*v[:2]), complex(*v[2:4]), complex(*v[4:])
        elif name == "translate":
            inner = 1, 1j, complex(*v)
        elif name == "scale":
            inner = v[0], v[-1] * 1j, 0
        elif name == "rotate":
            turn, centre = complex(cos(radians(v[0])), sin(radians(v[0]))), complex(*v[1:])
            inner = turn, turn * 1j, centre - centre * turn
        elif name == "skewX":
            inner = 1, complex(tan(radians(v[0])), 1), 0
        else:
            inner = complex(1, tan(radians(v[0]))), 1j, 0
        across, down, origin = (moved(matrix, each) for each in inner)
        matrix = across - matrix[2], down - matrix[2], origin
    return matrix


def path_data(shape: Element) -> str:
    def length(*names: str) -> float:
        return next((float(shape.attrib[name]) for name in names if name in shape.attrib), 0)

    if shape.tag == "path":
        return shape.get("d", "")
    if shape.tag in ("circle", "ellipse"):
        rx, ry = length("r", "rx"), length("r", "ry")
        x, y, width, height = length("cx") - rx, length("cy") - ry, 2 * rx, 2 * ry
    elif shape.tag == "rect":
        x, y, width, height = map(length, ("x", "y", "width", "height"))
        rx, ry = min(length("rx", "ry"), width / 2), min(length("ry", "rx"), height / 2)
    else:
        raise ValueError(f"cannot draw <{shape.tag}>")
    arc, across, down = f"a{rx} {ry} 0 0 1", width - 2 * rx, height - 2 * ry
    return (
        f"M{x + rx} {y}h{across}{arc} {rx} {ry}v{down}{arc} {-rx} {ry}"
        f"h{-across}{arc} {-rx} {-ry}v{-down}{arc} {rx} {-ry}z"
    )


def path_operators(shape: Element, matrix: Matrix) -> str:
    words: list[object] = []
    for operator, points in segments(path_data(shape)):
        for point in (moved(matrix, each) for each in points):
            words += [round(point.real), round(point.imag)]
        words.append(operator)
    return " ".join(map(str, words))


class Compiler:
    def __init__(self, body: str) -> None:
        self.root = fromstring(f"<svg>{body}</svg>")
        self.by_id = {each.get("id"): each for each in self.root.iter()}

    def linked(self, link: str) -> Element:
        return self.by_id[link.partition("#")[2].rstrip(")")]

    def color(self, paint: str) -> str | None:
        if not paint.startswith("url"):
            return None if paint == "none" else parse_color(paint) or "#000000"
        try:
            gradient = self.linked(paint)
            while not len(gradient):
                gradient = self.linked(gradient.attrib["href"])
        except KeyError:  # As in a browser, a gradient that is not there paints nothing.
            return None
        return self.color(gradient[len(gradient) // 2].get("stop-color", "#000"))

    def operators(self, element: Element, matrix: Matrix, style: dict[str, str]) -> Iterator[str]:
        opacity = float(element.get("opacity", 1))
        if element.tag in UNDRAWN or opacity < 0.5:
            return
        style = style | {name: value for name, value in element.items() if name in INHERITED}
        matrix = transformed(matrix, element.get("transform", ""))
        if clip := element.get("clip-path"):
            shapes = (
                self.linked(e.attrib["href"]) if e.tag == "use" else e for e in self.linked(clip)
            )
            paths = (path_operators(e, transformed(matrix, e.get("transform", ""))) for e in shapes)
            yield f"q {' '.join(paths)} W n"
        if element.tag == "use":
            shift = f"translate({element.get('x', 0)} {element.get('y', 0)})"
            used = self.linked(element.attrib["href"])
            yield from self.operators(used, transformed(matrix, shift), style)
        elif element.tag in ("svg", "g"):
            for child in element:
                yield from self.operators(child, matrix, style)
        elif marker := element.get("marker-mid"):  # The stars of the United States.
            corners = [points[-1] for _, points in segments(path_data(element)) if points]
            for corner in corners[1:-1]:
                at = transformed(matrix, f"translate({corner.real} {corner.imag})")
                yield from self.operators(self.linked(marker)[0], at, style)
        elif path := path_operators(element, matrix):
            is_faint = float(element.get("fill-opacity", 1)) < 0.5
            yield from self.painted(path, matrix, style | ({"fill": "none"} if is_faint else {}))
        if clip:
            yield "Q"

    def painted(self, path: str, matrix: Matrix, style: dict[str, str]) -> Iterator[str]:
        fill, stroke = (
            self.color(style.get("fill", "#000")),
            self.color(style.get("stroke", "none")),
        )
        rule = "*" if style.get("fill-rule") == "evenodd" else ""
        scale = sqrt(abs((matrix[0].conjugate() * matrix[1]).imag))
        width = float(style.get("stroke-width", "1").removesuffix("pt")) * scale
        # A printer thickens hairlines to a dot, which would turn a coat of arms black.
        if stroke := stroke if width >= THINNEST else None:
            cap, join = (int(style.get(f"stroke-line{end}") == "round") for end in ("cap", "join"))
            yield f"{stroke} RG {width:.2f} w {cap} J {join} j"
        if fill:
            yield f"{fill} rg {path} {'B' if stroke else 'f'}{rule}"
        elif stroke:
            yield f"{path} S"


def compile_drawing(body: str, matrix: Matrix) -> str:
    compiler = Compiler(body)
    return " ".join(compiler.operators(compiler.root, matrix, {}))


def pictures(folder: Path) -> Iterator[tuple[str, str]]:
    drawings = icon_set(folder, "fluent-emoji-flat")
    scale = GRID / drawings["width"]
    for codes, name in icon_set(folder, "fluent-emoji-flat", "chars").items():
        emoji = "".join(chr(int(code, 16)) for code in codes.split("-"))
        name = drawings.get("aliases", {}).get(name, {"parent": name})["parent"]
        body = drawings["icons"][name]["body"]
        yield drawing_name(emoji), compile_drawing(body, (scale, -scale * 1j, GRID * 1j))


def flags(folder: Path) -> Iterator[tuple[str, str]]:
    """Each is 4 by 3, in a grey line that shows where a white field ends."""
    drawings = icon_set(folder, "flag")["icons"]
    countries = {name[:2] for name in drawings if re.fullmatch(r"(?!xx)\w\w-4x3", name)}
    left, bottom, width, height = (round(share * GRID) for share in (0.04, 0.155, 0.92, 0.69))
    frame, scale = f"{left} {bottom} {width} {height} re", width / 640
    for code in (*countries, *FLAG_ALIASES, *SUBDIVISIONS):
        if code in SUBDIVISIONS:
            tags = (chr(0xE0000 + ord(letter)) for letter in code.replace("-", "") + "\x7f")
            emoji = "🏴" + "".join(tags)
        else:
            emoji = "".join(chr(ord("🇦") + ord(letter) - ord("a")) for letter in code)
        body = drawings[f"{FLAG_ALIASES.get(code, code)}-4x3"]["body"]
        try:
            flag = compile_drawing(body, (scale, -scale * 1j, complex(left, bottom + height)))
        except (KeyError, ValueError) as error:
            print(f"Left out {code}: {error!r}")
            continue
        yield drawing_name(emoji), f"q {frame} W n {flag} Q #9b9b9b RG 10 w {frame} S"


def main(folder: Path) -> None:
    drawings = dict(pictures(folder)) | dict(flags(folder))
    families = defaultdict(list)
    for name, operators in sorted(drawings.items()):
        families[family_of(name)].append(f"{name}:{operators}")
    ARCHIVE.write({family: "\n".join(lines) for family, lines in families.items()})
    (tarball,) = folder.glob("expo-google-fonts-noto-emoji-[0-9]*.tgz")
    with tarfile.open(tarball) as package:
        copy(package, "LICENSE_FONT", "NotoEmoji-OFL.txt")
        copy(package, "400Regular/NotoEmoji_400Regular.ttf", f"{LINE_ART_FONT}.ttf")
    print(f"Wrote {len(drawings)} emoji")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
