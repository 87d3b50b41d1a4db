"""A layout's parts meet a face's content: the boxes that will show, each with its colours."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from deckgen.deck.model import Picture
from deckgen.faces.art import Artwork
from deckgen.faces.bilingual import PairBlock
from deckgen.faces.colors import Palette
from deckgen.faces.content import LABELLED, PANELS, QR, Content, Words
from deckgen.faces.layout_schema import Part
from deckgen.faces.layouts import Layout, PartTree
from deckgen.faces.pictures import FacePictures
from deckgen.faces.steps import StepsBlock
from deckgen.pdf.colors import WHITE
from deckgen.typeset import Block, DoesNotFit, MissingGlyph


@dataclass(eq=False, slots=True)
class Box:
    name: str
    part: Part
    fill: str | None
    line: str | None
    pattern: str | None
    color: str
    children: list["Box"]
    words: Words | None = None
    icon: str | None = None
    pips: int | None = None
    picture: Picture | None = None
    art: Artwork | None = None
    # The field whose labelled row it is in.
    field: str | None = None
    second_color: str = ""
    # Set by arranging, in points from the card's top left corner as it reads left to right.
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    padding: tuple[float, ...] = (0, 0, 0, 0)
    block: Block | StepsBlock | PairBlock | None = None
    # Why it has no block, and the most room that its words could have.
    failure: DoesNotFit | MissingGlyph | None = None
    room: tuple[float, float] = 0, 0

    @property
    def is_alike(self) -> bool:
        """Whether its type has one size throughout the deck."""
        return self.part.alike or self.field is not None

    @property
    def inner(self) -> tuple[float, float, float, float]:
        top, right, bottom, left = self.padding
        width, height = self.width - left - right, self.height - top - bottom
        return self.x + left, self.y + top, max(0, width), max(0, height)


class BoxMaker:
    """`shown` gathers the names of the face's own texts, fields and pictures that found a place."""

    def __init__(self, layout: Layout, setting: frozenset[str], pictures: FacePictures) -> None:
        self._layout, self._setting, self._pictures = layout, setting, pictures
        self.shown: set[str] = set()

    def boxes(self, content: Content, palette: Palette) -> list[Box]:
        self._face = content
        self._fields = {id(row): name for name, row in content.labelled}
        self._panels = {id(panel): name for name, panel in content.panels}
        tree = self._layout.tree(content.has | self._setting)
        return list(self._boxes(tree, content, palette, WHITE))

    def _boxes(
        self, nodes: Iterable[PartTree], content: Content, palette: Palette, backdrop: str
    ) -> Iterator[Box]:
        for node in nodes:
            part = node.part
            for each in _repeats(part, content):
                if not (part.having or part.unless) or part.applies(each.has | self._setting):
                    own = palette if each is content else palette._replace(card=each.color)
                    if box := self._box(node, each, own, backdrop):
                        yield box

    def _box(self, node: PartTree, content: Content, palette: Palette, backdrop: str) -> Box | None:
        """A part with nothing to show is left out, and so is one whose parts all are."""
        part = node.part
        words = content.texts.get(part.text) if part.text else None
        icon = content.symbol if part.icon == "symbol" or part.pips else part.icon
        pips = dict(content.numbers).get(part.pips) if part.pips else None
        picture = self._picture(part, content)
        art = self._art(part, content, picture)
        wanted = part.text or part.icon or part.pips or part.picture
        if wanted and not (words or art or (icon and (pips or not part.pips))):
            return None
        fill = palette.area(part.fill, part.solid)
        backdrop = fill or backdrop
        children = list(self._boxes(node.children, content, palette, backdrop))
        if node.children and not (children or wanted):
            return None
        if content is self._face and wanted:
            self.shown.add(part.text or part.picture or "")
        elif part.text == "text" and id(content) in self._fields:
            self.shown.add(f"field {self._fields[id(content)]}")
        elif wanted and id(content) in self._panels:
            self.shown.add(f"{part.text or part.picture} of the panel {self._panels[id(content)]}")
        has_pattern = part.pattern != "none" and palette.ink == "color"
        color = palette.mark(part.color, backdrop)
        return Box(
            node.name,
            part,
            fill,
            palette.line(part.line),
            palette.area(part.pattern_color) if has_pattern else None,
            color,
            children,
            words,
            icon,
            pips,
            picture,
            art,
            self._fields.get(id(content)),
            palette.second_mark(color, backdrop) if words and words.second else color,
        )

    def _art(self, part: Part, content: Content, picture: Picture | None) -> Artwork | None:
        if picture:
            return self._pictures.files.get(picture)
        if part.picture == QR and content.qr:
            return self._pictures.qr_code(content.qr)
        if part.picture == "image" and content.emoji:
            return self._pictures.emoji(content.emoji)
        return None

    def _picture(self, part: Part, content: Content) -> Picture | None:
        if part.picture is None or part.picture in ("image", QR):
            return content.image if part.picture == "image" else None
        return Picture(self._layout.pictures[part.picture], part.picture.place)


def every(boxes: Iterable[Box]) -> Iterator[Box]:
    for box in boxes:
        yield box
        yield from every(box.children)


def _repeats(part: Part, content: Content) -> Iterable[Content]:
    if part.repeat == PANELS:
        return [panel for _, panel in content.panels]
    if part.panel:
        return [panel for name, panel in content.panels if name == part.panel]
    if part.repeat == LABELLED:
        return [row for _, row in content.labelled]
    if part.repeat == "rows":
        return content.rows or [row for table in content.tables for row in table.rows]
    return content.tables if part.repeat else (content,)
