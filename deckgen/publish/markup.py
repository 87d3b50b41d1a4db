"""A booklet's tree as HTML. Every text passes through Markup's formatting, which escapes it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from markupsafe import Markup

from deckgen.booklet.descriptions import HEADINGS, heading_levels, spoken
from deckgen.booklet.draft import BoxSpec
from deckgen.booklet.figures import card_picture, cover_picture
from deckgen.booklet.flow import Flowable, TextFlowable
from deckgen.booklet.look import PageStyle
from deckgen.booklet.setter import Setter
from deckgen.booklet.table_picture import TablePicture
from deckgen.booklet.tables import has_row_headings
from deckgen.booklet.tree import MarkdownNode
from deckgen.faces.faces import Faces
from deckgen.publish.pictures import SitePictures
from deckgen.typeset import Span, TextStyle, parse_markup
from deckgen.typeset.icons import ARCHIVE, GRID

# Pictures are laid out as on a page with text of this size and this width, and shown in ems.
_SIZE, _WIDTH = 11, 520
_SHIFTS = {"sub": "sub", "super": "sup"}
_ALIGNMENTS = {"text-align:center": "center", "text-align:right": "end"}
_ICON = Markup(
    '<svg class="icon" viewBox="0 0 {0} {0}"{1}><g transform="matrix(1 0 0 -1 0 {0})">{2}</g></svg>'
)


class HtmlWriter:
    """For one deck, language and ink. `root` leads from the page to the site's root."""

    def __init__(self, faces: Faces, setter: Setter, pictures: SitePictures, root: str) -> None:
        self._faces, self._setter, self._pictures, self._root = faces, setter, pictures, root
        self._own_icons = frozenset(faces.wording.deck.icons)
        self._levels: dict[MarkdownNode, int] = {}
        right_to_left = faces.typesetter.right_to_left
        self.look = PageStyle(_SIZE, faces.wording.deck.color, faces.ink, right_to_left, 900)

    def document(self, tree: MarkdownNode, under: int) -> Markup:
        """Its headings begin one level `under` that of the section that holds it."""
        self._levels = {node: min(n + under, 6) for node, n in heading_levels(tree).items()}
        return self._blocks(tree.children)

    def text(self, markup: str, *, is_title: bool = False) -> Markup:
        return self._spans(parse_markup(markup), is_title)

    def picture(self, box: BoxSpec, alt: str | None = None, density: float = 3) -> Markup:
        if box.table:
            piece = TablePicture(self._faces, self._setter, self.look).flowable(box.table, _WIDTH)
        else:
            make = cover_picture if box.style == "cover" else card_picture
            piece = make(self._faces, box, self.look, _WIDTH)
        alt = self._setter.descriptions.picture(box) if alt is None else alt
        return self._image(piece, alt, box.style, density)

    def _image(
        self, piece: Flowable, alt: str, kind: str, density: float, sink: float = 0
    ) -> Markup:
        picture = self._pictures.of_piece(piece, density)
        style = f"--width: {picture.width / _SIZE:.2f}em"
        style += f"; vertical-align: {-sink / _SIZE:.2f}em" if sink else ""
        return Markup(
            '<img class="{}-picture" src="{}" alt="{}" width="{}" height="{}" style="{}">'
        ).format(kind, self._root + picture.path, alt, picture.width, picture.height, style)

    def _blocks(self, nodes: Iterable[MarkdownNode]) -> Markup:
        return Markup("\n").join(filter(None, map(self._block, nodes)))

    def _block(self, node: MarkdownNode) -> Markup:
        if node.tag == "box":
            return self._box(node)
        if node.tag == "table":
            return self._table(node)
        if node.tag == "hr":
            return Markup("<hr>")
        if node.tag in HEADINGS:
            tag = f"h{self._levels[node]}" if node in self._levels else "p"
            return _element(tag, self._spans(node.spans, True), {"class": f"as-{node.tag}"})
        if node.tag == "p":
            return _element("p", self._spans(node.spans))
        start = {"start": str(node.attributes["start"])} if "start" in node.attributes else {}
        return _element(node.tag, self._blocks(node.children), start)

    def _box(self, node: MarkdownNode) -> Markup:
        box = node.box
        if box.style in ("cards", "cover", "table"):
            return self.picture(box)
        styles = [f"--least: {box.width * self.look.scale / _SIZE:.1f}em"] * (box.style == "grid")
        if box.color:
            look = replace(self.look, color=box.color)
            styles.append(f"--accent: {look.accent}; --tint: {look.tint}")
        if box.style == "beside" and node.children and node.children[0].tag == "box":
            # The words come first, so that a picture is read under its own heading.
            first, *rest = node.children
            content = _element("div", self._blocks(rest)) + self._block(first)
        else:
            content = self._blocks(node.children)
        return _element("div", content, {"class": box.style, "style": "; ".join(styles)})

    def _table(self, node: MarkdownNode) -> Markup:
        rows = [row.children for part in node.children for row in part.children]
        is_headed = has_row_headings(rows)

        def cell(each: MarkdownNode, column: int) -> Markup:
            scope = "col" if each.tag == "th" else "row" if is_headed and not column else ""
            align = _ALIGNMENTS.get(str(each.attributes.get("style")), "")
            attributes = _attributes({"scope": scope, "class": align})
            tag = "th" if scope else "td"
            return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, self._spans(each.spans))

        head, *body = (
            _element("tr", Markup().join(cell(each, n) for n, each in enumerate(row)))
            for row in rows
        )
        table = _element(
            "table", _element("thead", head) + _element("tbody", Markup("\n").join(body))
        )
        # A table that scrolls sideways must be within reach of the keyboard.
        return _element("div", table, {"class": "scroll", "tabindex": "0"})

    def _spans(self, spans: Sequence[Span], is_title: bool = False) -> Markup:
        parts = [part for span in spans for part in self._with_own_icons(span)]
        is_ornament = is_title and bool(spoken(parts))
        return Markup().join(self._span(part, is_ornament) for part in parts)

    def _with_own_icons(self, span: Span) -> list[Span]:
        if span.maths or not self._own_icons:
            return [span]
        parts = re.split(f":({'|'.join(map(re.escape, self._own_icons))}):", span.text)
        return [
            Span("", icon=part) if index % 2 else replace(span, text=part)
            for index, part in enumerate(parts)
        ]

    def _span(self, span: Span, is_ornament: bool) -> Markup:
        if span.maths == "display":
            return _element("span", self._drawn([span], spoken([span])), {"class": "display"})
        if span.maths:
            # Alone on its line, a formula would be displayed, so it gets an unseen neighbour.
            return self._drawn([span, Span("\u2060")], spoken([span]))
        if span.icon:
            alt = "" if is_ornament else self._setter.descriptions.icon(span.icon).alt
            return (
                self._drawn([span], alt) if span.icon in self._own_icons else icon(span.icon, alt)
            )
        html = Markup("<br>").join(span.text.split("\n"))
        for tag in (_SHIFTS.get(span.shift), span.italic and "em", span.bold and "strong"):
            html = _element(tag, html) if tag else html
        return html

    def _drawn(self, spans: list[Span], alt: str) -> Markup:
        """What a browser cannot set: it stands on the line as it does in print."""
        style = TextStyle(_SIZE, color=self.look.body.color)
        block = self._setter.set(
            spans, style, min(self._setter.measure(spans, style) + 0.1, _WIDTH)
        )
        return self._image(TextFlowable(block), alt, "inline", 6, block.height - block.baseline + 1)


def icon(name: str, alt: str = "") -> Markup:
    """A bundled icon, in the colour of the text. Its drawing is stored as PDF's operators."""
    paths, steps, numbers = [], "", list[str]()
    for word in ARCHIVE.read(name).split():
        if word in ("f", "f*"):
            rule = "evenodd" if word == "f*" else ""
            paths.append(Markup("<path{}/>").format(_attributes({"d": steps, "fill-rule": rule})))
            steps = ""
        elif word.isalpha():
            steps += word.upper().replace("H", "Z") + " ".join(numbers)
            numbers = []
        else:
            numbers.append(word)
    label = {"role": "img", "aria-label": alt} if alt else {"aria-hidden": "true"}
    return _ICON.format(GRID, _attributes(label), Markup().join(paths))


def _element(tag: str, content: Markup, attributes: dict[str, str] | None = None) -> Markup:
    """Nothing, if it would be empty."""
    if not content.strip():
        return content
    return Markup("<{0}{1}>{2}</{0}>").format(tag, _attributes(attributes or {}), content)


def _attributes(values: dict[str, str]) -> Markup:
    given = (Markup(' {}="{}"').format(name, value) for name, value in values.items() if value)
    return Markup().join(given)
