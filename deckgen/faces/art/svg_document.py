"""Parse an SVG, and refuse whatever would reach outside it, or never finish."""

import re
from dataclasses import dataclass, field
from html import unescape
from math import isfinite
from pathlib import Path
from xml.parsers import expat

from deckgen.faces.art.artwork import BadPicture
from deckgen.pdf.forms import Rectangle
from deckgen.pdf.units import MM_PER_INCH

MAX_BYTES = 10_000_000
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
_XHTML = "http://www.w3.org/1999/xhtml"
_XML = "http://www.w3.org/XML/1998/namespace"
_URL = re.compile(r"url\(\s*['\"]?([^'\")]*)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?!#|(amp|lt|gt|quot|apos);)")
PROPERTY = re.compile("[a-z][a-z-]*")
NOT_PROPERTIES = ("href", "id", "class", "style", "xmlns")


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    # Attributes, with the declarations in `style` among them.
    values: dict[str, str]
    line: int
    column: int
    # Text, and the elements among it.
    content: list["Element | str"] = field(default_factory=list)
    # As written, with `style` still whole.
    attributes: dict[str, str] = field(default_factory=dict)
    # The vetted picture that stands in for an image's address.
    embedded: str = ""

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
    links_style_sheet: bool

    def target(self, element: Element) -> Element | None:
        return self.by_id.get(element.values.get("href", "")[1:])


def read_svg(source: bytes | Path) -> Svg:
    """Raises BadPicture."""
    if (source.stat().st_size if isinstance(source, Path) else len(source)) > MAX_BYTES:
        raise BadPicture(f"is larger than the limit of {MAX_BYTES // 10**6} MB for an SVG", AS_PNG)
    data = source.read_bytes() if isinstance(source, Path) else source
    elements = _parse(data)
    if not elements or elements[0].tag != "svg":
        raise BadPicture("is not an SVG drawing", "save it again as plain SVG, or as a PNG.")
    by_id = {each.values["id"]: each for each in reversed(elements) if "id" in each.values}
    svg = Svg(elements[0], elements, by_id, _view_box(elements[0]), b"<?xml-stylesheet" in data)
    for element in elements:
        _vet(element)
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
    parser.buffer_text = parser.specified_attributes = True
    references = data.count(b"&")
    elements: list[Element] = []
    opened = [Element("", {}, 0, 0)]

    def start(name: str, attributes: dict[str, str]) -> None:
        space, _, tag = name.rpartition(" ")
        line, column = parser.CurrentLineNumber, parser.CurrentColumnNumber + 1
        tag = f"html-{tag}" if space == _XHTML and tag != "style" else tag
        attributes = _known(attributes)
        element = Element(tag, _values(attributes), line, column, attributes=attributes)
        if len(opened) > MAX_DEPTH or len(elements) > MAX_ELEMENTS:
            raise _too_intricate(element)
        if space in ("", _SVG, _XHTML) and tag not in ("metadata", "title", "desc", "script"):
            opened[-1].content.append(element)
            elements.append(element)
        opened.append(element)

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """Illustrator's entities are short, and stand for plain text."""
        if value is None or is_parameter:
            why = "lead outside it"
        elif _ENTITY.search(value) or len(value) * references > MAX_DRAWN_CHARACTERS:
            why = "could grow past the limit"
        else:
            return
        mend = "save it again as plain SVG (in Illustrator: Export As), or as a PNG."
        raise BadPicture(f"declares XML entities that {why}", mend, parser.CurrentLineNumber)

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda text: opened[-1].content.append(text)
    parser.EntityDeclHandler = entity
    parser.SkippedEntityHandler = lambda name, _: opened[-1].content.append(unescape(f"&{name};"))
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        why = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
        mend = "save it again from the program that made it."
        at = max(1, parser.ErrorLineNumber), parser.ErrorColumnNumber + 1
        raise BadPicture(f"is damaged, or is not an SVG ({why})", mend, *at) from None
    return elements


def _known(attributes: dict[str, str]) -> dict[str, str]:
    values = {}
    for name, value in attributes.items():
        if " " not in name:
            values[name] = value.strip()
        elif name.endswith("xlink href"):
            values.setdefault("href", value.strip())
        elif name == f"{_XML} space":
            values["xml:space"] = value
    return values


def _values(attributes: dict[str, str]) -> dict[str, str]:
    values = dict(attributes)
    for declaration in values.pop("style").split(";") if "style" in values else ():
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if PROPERTY.fullmatch(name) and name not in NOT_PROPERTIES:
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


def _vet(element: Element) -> None:
    """Pictures and style sheets are vetted when they are read."""
    tag, values = element.tag, element.values
    if tag.startswith("html-"):
        return
    styling = (value for name, value in values.items() if "(" in value and name != "content")
    addresses = [address.strip() for value in styling for address in _URL.findall(value)]
    if tag in ("image", "feImage"):
        addresses = []
    elif values.get("href") and tag not in ("a", "font-face-uri", "color-profile", "cursor"):
        addresses.append(values["href"])
    for address in addresses:
        if not address.startswith("#"):
            raise _refers_out(element, f"`{address[:60]}`")


def _drawn_size(element: Element, svg: Svg, known: dict[Element, int], depth: int) -> int:
    """Roughly how much there is to draw once every <use> is copied out, in characters."""
    if depth > MAX_DEPTH:
        raise element.fault("has a part that contains itself, or is nested too deeply")
    if element not in known:
        used = svg.target(element) if element.tag == "use" else None
        parts = element.children + ([used] if used else [])
        own = MAX_DRAWN_CHARACTERS // MAX_ELEMENTS + sum(
            len(v) for n, v in element.values.items() if n != "href"
        )
        known[element] = own + sum(_drawn_size(part, svg, known, depth + 1) for part in parts)
        if known[element] > MAX_DRAWN_CHARACTERS:
            raise _too_intricate(element)
    return known[element]


def _too_intricate(element: Element) -> BadPicture:
    return element.fault(f"is past the limit of about {MAX_ELEMENTS:,} shapes, {MAX_DEPTH} deep")


def _refers_out(element: Element, what: str) -> BadPicture:
    mend = "save it again with everything embedded, or export it as a PNG."
    return element.fault(f"refers to {what}, outside itself", mend)
