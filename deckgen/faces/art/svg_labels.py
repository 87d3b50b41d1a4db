"""Labels that draw.io and Mermaid write as HTML, which resvg cannot draw, become SVG text."""

import re
from collections.abc import Iterator

from deckgen.faces.art.svg_document import AS_PNG, Element, Svg, pixels
from deckgen.faces.art.svg_text import SvgFonts

_BLOCKS = ("div", "p", "br", "li", "h1", "h2", "h3", "h4")
_INLINE = {
    **dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4"), ("font-weight", "bold")),
    **dict.fromkeys(("i", "em"), ("font-style", "italic")),
    "u": ("text-decoration", "underline"),
    "sub": ("baseline-shift", "sub"),
    "sup": ("baseline-shift", "super"),
}
_PLAIN_TAGS = {*_BLOCKS, *_INLINE, "span", "font", "a", "body", "foreignObject"}
_INHERITED = ("font-family", "font-weight", "font-style", "color", "text-align", "white-space")
_SHARES = {"center": 0.5, "flex-end": 1, "right": 1, "end": 1}
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}

Style = dict[str, str]
Word = tuple[str, Style]


def replace_web_labels(svg: Svg, fonts: SvgFonts) -> dict[str, str]:
    """Gives what will not look as its maker saw it, and mends."""
    differences: dict[str, str] = {}

    def visit(element: Element, style: Style) -> None:
        style = _styled(element, style)
        if element.tag == "switch":
            _choose_as_browsers_do(element)
        if element.tag == "flowRoot":
            if any(word.strip() for word, _ in _words(element, style)):
                mend = "in Inkscape, select the text and choose Text, Convert to Text."
                differences["has flowed text, which only Inkscape shows"] = mend
            element.content = []
        elif element.tag == "foreignObject":
            if any(_tag(each) not in _PLAIN_TAGS for each in _within(element)):
                differences["holds a piece of a web page, of which only the words print"] = AS_PNG
            element.content = list(_label(element, style, fonts))
            element.tag = "g"
            element.values.pop("requiredFeatures", "")
        else:
            for child in element.children:
                visit(child, style)

    visit(svg.root, {"font-size": "16"})
    return differences


def _choose_as_browsers_do(switch: Element) -> None:
    """They ignore `requiredFeatures`, by which draw.io shows others a line of apology."""
    for child in switch.children:
        child.values.pop("requiredFeatures", "")
        if child.values.get("requiredExtensions", "").endswith("/xhtml"):
            del child.values["requiredExtensions"]


def _tag(element: Element) -> str:
    return element.tag.removeprefix("html-")


def _within(element: Element) -> Iterator[Element]:
    yield element
    for child in element.children:
        yield from _within(child)


def _styled(element: Element, style: Style) -> Style:
    values, tag = element.values, _tag(element)
    style = style | dict([_INLINE[tag]] if tag in _INLINE else [])
    style |= {name: values[name] for name in _INHERITED if name in values}
    if element.tag.startswith("html-") and "background-color" in values:
        style["background-color"] = values["background-color"]
    size = float(style["font-size"]) * (0.83 if tag in ("sub", "sup") else 1)
    return style | {"font-size": str(pixels(values.get("font-size", "")) or size)}


def _words(element: Element, style: Style) -> Iterator[Word]:
    """Words and spaces, with a newline wherever a line must end."""
    for each in element.content:
        if isinstance(each, str):
            pieces = re.split("( )", re.sub(r"[ \t\r\n]+", " ", each))
            yield from ((piece, style) for piece in pieces if piece)
        elif each.tag != "style" and each.values.get("display") != "none":
            edge = [("\n", style)] if _tag(each) in _BLOCKS else []
            yield from (*edge, *_words(each, _styled(each, style)), *edge)


def _width(line: list[Word], fonts: SvgFonts) -> float:
    return sum(
        fonts.width(word, style.get("font-family", "")) * float(style["font-size"])
        for word, style in line
    )


def _lines(words: Iterator[Word], width: float, fonts: SvgFonts) -> list[list[Word]]:
    lines: list[list[Word]] = [[]]
    used = 0.0
    for word, style in words:
        needed, line = _width([(word, style)], fonts), lines[-1]
        may_wrap = line and line[-1][0] == " " and style.get("white-space") != "nowrap"
        if word == "\n" or (may_wrap and word != " " and used + needed > width):
            lines.append(line := [])
            used = 0
        if word != "\n" and (word != " " or (line and line[-1][0] != " ")):
            line.append((word, style))
            used += needed
    return [line[:-1] if line[-1][0] == " " else line for line in lines if line]


def _label(frame: Element, style: Style, fonts: SvgFonts) -> Iterator[Element]:
    x, y, width, height = (
        pixels(frame.values.get(name, "")) or 0 for name in ("x", "y", "width", "height")
    )
    down, across = 0.0, None
    # draw.io's frame is the whole drawing, in which a flexible box places the label.
    box = frame.children[0].values if frame.children else {}
    if box.get("display") == "flex":
        x += pixels(box.get("margin-left", "")) or 0
        y += pixels(box.get("padding-top", "")) or 0
        width = pixels(box.get("width", "")) or width
        height = pixels(box.get("height", "")) or height
        down = _SHARES.get(box.get("align-items", "").removeprefix("unsafe "), 0)
        across = _SHARES.get(box.get("justify-content", "").removeprefix("unsafe "), 0)
    lines = _lines(_words(frame, style), width, fonts)
    sizes = [max(float(style["font-size"]) for _, style in line) for line in lines]
    spacing = 1.2
    if across is None and lines and sum(sizes) * 1.6 >= height > sum(sizes):
        spacing = height / sum(sizes)  # Mermaid's frame is exactly as high as its lines.
    y += (height - spacing * sum(sizes)) * down
    for line, size in zip(lines, sizes, strict=True):
        first = line[0][1]
        share = _SHARES.get(first.get("text-align", ""), 0) if across is None else across
        if (paper := first.get("background-color", "transparent")) not in ("initial", "none"):
            used = _width(line, fonts)
            area = x + (width - used) * share, y, used, size * spacing
            place = dict(zip(("x", "y", "width", "height"), map(str, area), strict=True))
            yield Element("rect", place | {"fill": paper, "stroke": "none"}, frame.line, 1)
        place = {"x": str(x + width * share), "y": str(y + size * (spacing / 2 + 0.34))}
        place |= {"text-anchor": _ANCHORS[share], "stroke": "none", "xml:space": "preserve"}
        spans: list[Element | str] = [
            Element("tspan", own | {"fill": own.get("color", "#000")}, frame.line, 1, [word])
            for word, own in line
        ]
        yield Element("text", place, frame.line, frame.column, spans)
        y += size * spacing
