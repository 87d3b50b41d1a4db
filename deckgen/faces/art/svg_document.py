"""Parse an SVG, and refuse whatever would reach outside it, never finish, or print wrongly."""

import re
from dataclasses import dataclass, field
from math import isfinite
from xml.parsers import expat

from deckgen.faces.art.artwork import BadPicture
from deckgen.pdf.forms import Rectangle
from deckgen.pdf.units import MM_PER_INCH

MAX_ELEMENTS = 50_000
MAX_DRAWN_CHARACTERS = 20_000_000
MAX_DEPTH = 100

NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
AS_PNG = "export the picture as a PNG, and use that."
_PIXELS_PER = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "mm": 96 / MM_PER_INCH,
    "cm": 960 / MM_PER_INCH,
    "in": 96,
}
_SVG = "http://www.w3.org/2000/svg"
_UNPRINTABLE = {
    "mask": "a mask",
    "filter": "a filter, such as a blur or a shadow",
    "pattern": "a pattern fill",
    "marker": "arrowheads or other markers",
    "foreignObject": "a piece of a web page",
    "flowRoot": "flowed text",
    "textPath": "text on a path",
}
_ONLY_WHEN_USED = ("mask", "filter", "pattern", "marker")
_URL = re.compile(r"url\(\s*['\"]?([^'\")]*)", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/(png|jpe?g);base64,")


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    # Attributes, with the declarations in `style` among them.
    values: dict[str, str]
    line: int
    column: int
    # Text, and the elements among it.
    content: list["Element | str"] = field(default_factory=list)

    @property
    def children(self) -> list["Element"]:
        return [each for each in self.content if isinstance(each, Element)]

    @property
    def text(self) -> str:
        return "".join(each for each in self.content if isinstance(each, str))

    def fault(self, message: str, mend: str = AS_PNG) -> BadPicture:
        return BadPicture(message, mend, self.line, self.column)


@dataclass(frozen=True)
class Svg:
    root: Element
    elements: list[Element]
    by_id: dict[str, Element]
    view_box: Rectangle

    @property
    def has_text(self) -> bool:
        return any(each.tag in ("text", "tspan") and each.text.strip() for each in self.elements)

    def target(self, element: Element) -> Element | None:
        return self.by_id.get(element.values.get("href", "")[1:])


def read_svg(data: bytes) -> Svg:
    """Raises BadPicture."""
    elements = _parse(data)
    if not elements or elements[0].tag != "svg":
        raise BadPicture("is not an SVG drawing", "save it again as plain SVG, or as a PNG.")
    by_id = {each.values["id"]: each for each in reversed(elements) if "id" in each.values}
    svg = Svg(elements[0], elements, by_id, _view_box(elements[0]))
    for element in elements:
        _vet(element, svg)
    _drawn_size(svg.root, svg, {}, 0)
    return svg


def pixels(length: str) -> float | None:
    """An absolute length. One that depends on its surroundings, such as 50%, gives None."""
    found = NUMBER.match(length := length.strip())
    unit = _PIXELS_PER.get(length[found.end() :].strip()) if found else None
    return float(found[0]) * unit if found and unit and abs(float(found[0])) < 1e7 else None


def _parse(data: bytes) -> list[Element]:
    """Every SVG element, the root first. An editor's notes to itself are dropped."""
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    elements: list[Element] = []
    opened = [Element("", {}, 0, 0)]

    def start(name: str, attributes: dict[str, str]) -> None:
        space, _, tag = name.rpartition(" ")
        line, column = parser.CurrentLineNumber, parser.CurrentColumnNumber + 1
        element = Element(tag, _values(attributes), line, column)
        if len(opened) > MAX_DEPTH or len(elements) > MAX_ELEMENTS:
            raise _too_intricate(element)
        if space in ("", _SVG) and tag not in ("metadata", "title", "desc", "script"):
            opened[-1].content.append(element)
            elements.append(element)
        opened.append(element)

    def entity(*_: object) -> None:
        mend = "save it again as plain SVG (in Illustrator: Export As), or as a PNG."
        raise BadPicture(
            "declares XML entities, which are not read", mend, parser.CurrentLineNumber
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda text: opened[-1].content.append(text)
    parser.EntityDeclHandler = entity
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        why = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
        mend = "save it again from the program that made it."
        at = max(1, parser.ErrorLineNumber), parser.ErrorColumnNumber + 1
        raise BadPicture(f"is damaged, or is not an SVG ({why})", mend, *at) from None
    return elements


def _values(attributes: dict[str, str]) -> dict[str, str]:
    values = {}
    for name, value in attributes.items():
        if " " not in name:
            values[name] = value.strip()
        elif name.endswith("xlink href"):
            values.setdefault("href", value.strip())
    for declaration in values.pop("style").split(";") if "style" in values else ():
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if re.fullmatch("[a-z][a-z-]*", name) and name not in ("href", "id", "style", "xmlns"):
            values[name] = value.removesuffix("!important").strip()
    return values


def _view_box(root: Element) -> Rectangle:
    numbers = [float(number) for number in NUMBER.findall(root.values.get("viewBox", ""))]
    if len(numbers) != 4:
        numbers = [0, 0, *(pixels(root.values.get(side, "")) or 0 for side in ("width", "height"))]
    x, y, width, height = numbers
    if not (all(map(isfinite, numbers)) and 1e-3 < min(width, height) <= max(width, height) < 1e7):
        raise root.fault("does not say how big it is", 'add viewBox="0 0 WIDTH HEIGHT" to <svg>.')
    return x, y, width, height


def _vet(element: Element, svg: Svg) -> None:
    tag, values = element.tag, element.values
    styling = [value for value in values.values() if "(" in value]
    if tag == "style":
        styling.append(element.text)
        if "@import" in element.text.lower():
            raise _refers_out(element, "a style sheet")
    addresses = [address.strip() for value in styling for address in _URL.findall(value)]
    if "href" in values and tag != "a" and not (tag == "image" and _EMBEDDED.match(values["href"])):
        addresses.append(values["href"])
    for address in addresses:
        if not address.startswith("#") or tag == "image":
            raise _refers_out(element, f"`{address[:60]}`")
        if (used := svg.by_id.get(address[1:])) is None:
            if tag != "style":
                raise element.fault(f"uses `{address}`, which is not in it", "save it again.")
        elif used.tag in _UNPRINTABLE:
            raise element.fault(f"uses {_UNPRINTABLE[used.tag]}, which cannot be printed")
    if values.get("filter", "none") != "none":
        raise element.fault(f"uses {_UNPRINTABLE['filter']}, which cannot be printed")
    if tag in _UNPRINTABLE and tag not in _ONLY_WHEN_USED:
        raise element.fault(f"has {_UNPRINTABLE[tag]}, which cannot be printed")
    if tag in ("text", "tspan") and not _is_western(element.text):
        mend = "turn its text into outlines (in Inkscape: Path, Object to Path), or use a PNG."
        raise element.fault("has text in letters that cannot be printed from an SVG", mend)


def _is_western(text: str) -> bool:
    return len(text.encode("cp1252", errors="ignore")) == len(text)


def _drawn_size(element: Element, svg: Svg, known: dict[Element, int], depth: int) -> int:
    """Roughly how much there is to draw once every <use> is copied out, in characters."""
    if depth > MAX_DEPTH:
        raise element.fault("has a part that contains itself, or is nested too deeply")
    if element not in known:
        parts = [*element.children, *filter(None, [svg.target(element)])]
        own = MAX_DRAWN_CHARACTERS // MAX_ELEMENTS + sum(map(len, element.values.values()))
        known[element] = own + sum(_drawn_size(part, svg, known, depth + 1) for part in parts)
        if known[element] > MAX_DRAWN_CHARACTERS:
            raise _too_intricate(element)
    return known[element]


def _too_intricate(element: Element) -> BadPicture:
    return element.fault(f"is past the limit of about {MAX_ELEMENTS:,} shapes, {MAX_DEPTH} deep")


def _refers_out(element: Element, what: str) -> BadPicture:
    mend = "embed what it links to, as a PNG or JPEG inside the SVG, or export it all as a PNG."
    return element.fault(f"refers to {what}, outside itself", mend)
