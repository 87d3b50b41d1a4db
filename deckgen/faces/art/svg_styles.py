"""Settle an SVG's CSS into plain attributes, as resvg reads only a little of what browsers do."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

import cssselect2  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]
from tinycss2 import color4

from deckgen.faces.art.svg_document import (
    AS_PNG,
    NOT_PROPERTIES,
    NUMBER,
    PROPERTY,
    Element,
    Svg,
    pixels,
)
from deckgen.faces.art.svg_shapes import NotPlain, parse_transform, scale_of

MAX_SECONDS = 3
_MAX_SHEET, _MAX_VALUE = 500_000, 10_000
_COLORS = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color")
_EMBEDDED_FONT = re.compile(r"url\(\s*['\"]?data:[^()]*\)")
_FONT = re.compile(r"(.*?)(?<!\S)([\d.]+(?:[a-z]+|%))\s*(?:/\s*\S+)?\s+(.+)", re.DOTALL)
_DEGREES = {"deg": 1, "turn": 360, "rad": 57.29578, "grad": 0.9, "px": 1}
_SHIFTS = {"sub": "-35%", "super": "55%"}  # resvg shifts far less than browsers do.
_MEDIA = ("", "all", "screen", "only screen", "(prefers-color-scheme:light)")
# Properties that resvg lacks, and the values for which that does not matter.
_UNDRAWN = {
    "transform-box": ("view-box",),
    "translate": ("none", "no", "yes"),
    "text-shadow": ("none",),
    "text-transform": ("none",),
    "mask-image": ("none",),
}

# A name, its tokens, and whether it is important.
Declaration = tuple[str, list[Any], bool]


def apply_styles(svg: Svg) -> dict[str, str]:
    """Rewrites each element's values. Gives what will not be drawn as in a browser, and mends."""
    cascade = _Cascade(svg)
    try:
        cascade.run()
    except (RecursionError, TimeoutError, ValueError, OverflowError):
        raise svg.root.fault("is past the limit: its styles are too intricate") from None
    _add_background(svg)
    _turn_about_centre(svg)
    shown = pixels(svg.root.values.get("width", "")) or svg.view_box[2]
    _keep_line_widths(svg.root, shown / svg.view_box[2], "1")
    return {f"uses `{name}`, which prints otherwise": AS_PNG for name in sorted(cascade.undrawn)}


class _Cascade:
    def __init__(self, svg: Svg) -> None:
        self._svg = svg
        self._matcher = cssselect2.Matcher()
        self._elements: dict[ElementTree.Element, Element] = {}
        self._inline: dict[str, list[Declaration]] = {}
        self._deadline = time.thread_time() + MAX_SECONDS + len(svg.elements) / 10_000
        self.undrawn: set[str] = set()

    def run(self) -> None:
        check_time = self._check_time

        class Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
            """Matching one selector can take for ever, but not without looking at elements."""

            def __getattribute__(self, name: str) -> Any:
                if name in ("ancestors", "previous_siblings", "iter_children"):
                    check_time()
                return super().__getattribute__(name)

        for element in self._svg.elements:
            if element.tag == "style":
                if len(sheet := _EMBEDDED_FONT.sub("", element.text)) > _MAX_SHEET:
                    raise TimeoutError
                self._add_rules(tinycss2.parse_stylesheet(sheet, True, True), element)
        self._settle(Wrapper.from_xml_root(self._tree(self._svg.root)), {})

    def _check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise TimeoutError

    def _tree(self, element: Element) -> ElementTree.Element:
        node = ElementTree.Element(element.tag.removeprefix("html-"), element.attributes)
        node.extend(map(self._tree, element.children))
        self._elements[node] = element
        return node

    def _add_rules(self, rules: list[Any], sheet: Element) -> None:
        for rule in rules:
            self._check_time()
            if rule.type == "qualified-rule":
                with suppress(cssselect2.SelectorError, SyntaxError):  # As browsers skip it.
                    declarations = list(_declarations(rule.content))
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        self._matcher.add_selector(selector, declarations)
            elif rule.type == "at-rule":
                keyword, condition = rule.lower_at_keyword, tinycss2.serialize(rule.prelude)
                # A web font's sheet is common, and the font's absence is reported in its turn.
                if keyword == "import" and "font" not in condition:
                    raise sheet.fault("refers to a style sheet, outside itself")
                media = condition.strip().lower().replace(": ", ":").split(",")
                applies = keyword == "media" and any(each.strip() in _MEDIA for each in media)
                if rule.content and (applies or keyword == "layer"):
                    self._add_rules(tinycss2.parse_rule_list(rule.content, True, True), sheet)

    def _settle(self, node: Any, variables: dict[str, str]) -> None:
        element = self._elements[node.etree_element]
        values = dict(element.attributes)
        if (style := values.pop("style", "")) not in self._inline:
            if len(style) > _MAX_SHEET:
                raise TimeoutError
            self._inline[style] = list(_declarations(style))
        declared: list[Declaration] = [
            (name, tinycss2.parse_component_value_list(values.pop(name)), False)
            for name in _COLORS
            if "(" in values.get(name, "")[:_MAX_VALUE]
        ]
        for _, _, pseudo_element, declarations in self._matcher.match(node):
            declared += () if pseudo_element else declarations
        declared = sorted(declared + self._inline[style], key=lambda each: each[2])
        for name, tokens, _ in declared:
            if name.startswith("--"):
                variables = variables | {name: self._resolved(tokens, variables)}
        for name, tokens, _ in declared:
            if PROPERTY.fullmatch(name) and name not in NOT_PROPERTIES:
                values |= _longhands(name, self._resolved(tokens, variables).strip())
        if not element.tag.startswith("html-"):
            self._note_undrawn(element.tag, values)
        if values.get("baseline-shift") in _SHIFTS:
            values["baseline-shift"] = _SHIFTS[values["baseline-shift"]]
        element.values = values
        for child in node.iter_children():
            self._settle(child, variables)

    def _note_undrawn(self, tag: str, values: dict[str, str]) -> None:
        for name in values.keys() & _UNDRAWN.keys():
            if values[name] not in _UNDRAWN[name]:
                self.undrawn.add(name)
        if tag not in ("text", "tspan", "feDisplacementMap") and not tag.startswith("animate"):
            self.undrawn |= values.keys() & {"rotate", "scale"}
        if not values.get("clip-path", "none").startswith(("none", "url", "inherit")):
            self.undrawn.add("clip-path")

    def _resolved(self, tokens: list[Any], variables: dict[str, str]) -> str:
        self._check_time()
        text = ""
        for token in tokens:
            text += self._call(token, variables) if token.type == "function" else token.serialize()
            if len(text) > _MAX_SHEET:
                raise TimeoutError
        return text

    def _call(self, call: Any, variables: dict[str, str]) -> str:
        name, arguments = call.lower_name, call.arguments
        comma = arguments.index(",") if "," in arguments else len(arguments)
        if name == "light-dark":
            return self._resolved(arguments[:comma], variables)
        if name == "var":
            variable = tinycss2.serialize(arguments[:comma]).strip()
            return variables.get(variable) or self._resolved(arguments[comma + 1 :], variables)
        text = f"{call.name}({self._resolved(arguments, variables)})"
        if name in ("rgb", "rgba", "hsl", "hsla", "hwb") and (color := color4.parse_color(text)):
            channels = (min(1, max(0, each or 0)) * 255 for each in color.to("srgb").coordinates)
            return "rgba({:.0f},{:.0f},{:.0f},{:.3f})".format(*channels, color.alpha)
        if name in ("lab", "lch", "oklab", "oklch", "color", "color-mix", "calc"):
            self.undrawn.add(f"{name}()")
        return text


def _declarations(content: Any) -> Iterator[Declaration]:
    for each in tinycss2.parse_blocks_contents(content, True, True):
        if each.type == "declaration":
            name = each.name if each.name.startswith("--") else each.lower_name
            yield name, each.value, each.important


def _longhands(name: str, value: str) -> dict[str, str]:
    """A declaration as the attributes that say the same."""
    if not value:
        return {}
    if name == "marker":
        return dict.fromkeys(("marker-start", "marker-mid", "marker-end"), value)
    if name == "font" and (found := _FONT.fullmatch(value[:1000])):
        words = found[1].split()
        weights = (word for word in words if word.isdigit() or word.startswith("bold"))
        return {
            "font-style": "italic" if {"italic", "oblique"} & set(words) else "normal",
            "font-weight": next(weights, "normal"),
            "font-size": found[2],
            "font-family": found[3],
        }
    if name == "transform":
        value = re.sub(
            rf"({NUMBER.pattern})({'|'.join(_DEGREES)})",
            lambda found: str(float(found[1]) * _DEGREES[found[2]]),
            value[:1000],
        )
        for axis, moved, scaled in (("X", r"\1,0", r"\1,1"), ("Y", r"0,\1", r"1,\1")):
            value = re.sub(rf"translate{axis}\(([^)]*)\)", f"translate({moved})", value)
            value = re.sub(rf"scale{axis}\(([^)]*)\)", f"scale({scaled})", value)
    if name == "d":
        value = value.removeprefix("path(").strip("\"') ")
    if name == "white-space" and value.startswith("pre"):
        return {name: value, "xml:space": "preserve"}
    return {name: value}


def _add_background(svg: Svg) -> None:
    values = svg.root.values
    colors = values.pop("background-color", ""), values.pop("background", "")
    if color := next((each for each in colors if color4.parse_color(each)), ""):
        box = dict(zip(("x", "y", "width", "height"), map(str, svg.view_box), strict=True))
        paint = {"fill": color, "stroke": "none", "fill-opacity": "1"}
        svg.root.content.insert(0, Element("rect", box | paint, svg.root.line, 1))


def _turn_about_centre(svg: Svg) -> None:
    """As browsers do with a transform of the whole drawing."""
    if transform := svg.root.values.pop("transform", ""):
        left, top, width, height = svg.view_box
        x, y = left + width / 2, top + height / 2
        values = {"transform": f"translate({x} {y}) {transform} translate({-x} {-y})"}
        svg.root.content = [Element("g", values, svg.root.line, 1, svg.root.content)]


def _keep_line_widths(element: Element, scale: float, width: str) -> None:
    """resvg scales every line with its shape, even one that asks not to be."""
    values = element.values
    with suppress(NotPlain, ValueError):
        scale = scale * scale_of(parse_transform(values.get("transform", ""))) or 1
    width = values.get("stroke-width", width)
    if values.get("vector-effect") == "non-scaling-stroke" and not element.children:
        values["stroke-width"] = str((pixels(width) or 0) / scale)
    for child in element.children:
        _keep_line_widths(child, scale, width)
