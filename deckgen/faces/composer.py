"""Compose one face: content and a layout go in; marks and problems come out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from deckgen.deck.model import Card
from deckgen.diagnostics import Problems
from deckgen.faces.arrange import Arranger, Fit
from deckgen.faces.art import PictureCache
from deckgen.faces.boxes import Box, BoxMaker
from deckgen.faces.colors import Ink, Palette
from deckgen.faces.content import Content
from deckgen.faces.drawing import Mark
from deckgen.faces.layout_checks import check_icon
from deckgen.faces.layouts import Layout
from deckgen.faces.lettering import CardLettering
from deckgen.faces.measure import Measure
from deckgen.faces.painter import Painter
from deckgen.faces.shapes import MAX_PIPS
from deckgen.messages import Catalogue
from deckgen.typeset import Typesetter

_INK_CONDITIONS = {"color": (), "low": ("low ink",), "mono": ("low ink", "mono")}


class Composer:
    def __init__(
        self, typesetter: Typesetter, catalogue: Catalogue, problems: Problems, ink: Ink
    ) -> None:
        self._problems, self._ink, self._mirrored = problems, ink, typesetter.right_to_left
        self.lettering = CardLettering(typesetter, catalogue, problems)
        self.pictures = PictureCache(problems, ink)

    def compose(
        self, layout: Layout, content: Content, card: Card, size: tuple[float, float], edge: str
    ) -> tuple[Mark, ...]:
        setting = {*_INK_CONDITIONS[self._ink], *_format(*size)}
        content = self._with_known_symbols(content)
        maker = BoxMaker(layout, frozenset(setting), self.pictures.get)
        boxes = maker.boxes(content, Palette(self._ink, content.color, edge))
        self._check_content(layout, content, card, maker.shown)
        measure = Measure(size, self.lettering)
        arranger = Arranger(measure, card)
        arranger.layers(boxes, (0, 0, *size), Fit())
        if arranger.crowded:
            message = f"the layout `{layout.name}` has no room for all that is on `{card.id}`"
            mend = "give the card fewer rows or texts, or choose a larger `size:` of card."
            self._problems.error("does-not-fit", message, card.place, mend)
        for box in _every(boxes):
            self._check_box(box, card, size)
        return tuple(Painter(size, measure, self._mirrored).marks(boxes))

    def _with_known_symbols(self, content: Content) -> Content:
        if content.symbol and not check_icon(content.symbol, self._problems):
            content = replace(content, symbol=None)
        if not (content.tables or content.rows):
            return content
        tables = tuple(map(self._with_known_symbols, content.tables))
        rows = tuple(map(self._with_known_symbols, content.rows))
        return replace(content, tables=tables, rows=rows)

    def _check_content(self, layout: Layout, content: Content, card: Card, shown: set[str]) -> None:
        for name in map(str, layout.file.needs):
            if name not in content.has:
                message = f"the layout `{layout.name}` needs `{name}`, and `{card.id}` has none"
                mend = f"add `{name}:` beside `layout:`, or choose another layout."
                self._problems.error("missing-key", message, card.place, mend)
        given = content.authored | (content.has & {"image"})
        for name in sorted(given.difference(shown, layout.file.omits) & content.has):
            source = content.image if name == "image" else content.texts[name].message
            message = f"the layout `{layout.name}` has no place for the `{name}` of `{card.id}`"
            mend = f"remove it or choose another layout; a layout can also say `omits: {name}`."
            self._problems.warn(
                "not-printed", message, (source and source.place) or card.place, mend
            )

    def _check_box(self, box: Box, card: Card, size: tuple[float, float]) -> None:
        x, y, width, height = box.inner
        if box.block and min(x, y, size[0] - x - width, size[1] - y - height) < -0.01:
            message = f"this part puts the `{box.part.text}` of `{card.id}` past the card's edge"
            self._problems.error("does-not-fit", message, box.part.place, "move it, or shrink it.")
        if box.picture:
            self.pictures.check_use(box.picture, width, height, cover=box.part.fit == "cover")
        if box.pips and not 0 < box.pips <= MAX_PIPS:
            message = f"the card `{card.id}` cannot show {box.pips} pips"
            mend = f"give it a `{box.part.pips}` from 0 to {MAX_PIPS}."
            self._problems.error("limit", message, card.place, mend)
            box.pips = None


def _format(width: float, height: float) -> list[str]:
    return ["landscape"] if width > height else ["square"] if height < 1.25 * width else []


def _every(boxes: Iterable[Box]) -> Iterator[Box]:
    for box in boxes:
        yield box
        yield from _every(box.children)
