"""Compose one face: content and a layout go in; marks and problems come out."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from deckgen.deck.model import Card
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, Place, Problems
from deckgen.faces.arrange import Arranger, Fit
from deckgen.faces.boxes import Box, BoxMaker, every
from deckgen.faces.colors import Ink, Palette
from deckgen.faces.columns import COMFORTABLE, Column
from deckgen.faces.content import AUTHORED, LABELLED, LITTLE_ROOM, PANELS, QR, Content
from deckgen.faces.drawing import Mark
from deckgen.faces.layout_checks import check_icon
from deckgen.faces.layouts import Layout
from deckgen.faces.lettering import FEWER_FIELDS, CardLettering
from deckgen.faces.measure import Measure
from deckgen.faces.painter import Painter
from deckgen.faces.pictures import FacePictures, QrCode
from deckgen.faces.shapes import MAX_PIPS
from deckgen.pdf.units import MM
from deckgen.typeset import DoesNotFit, MissingGlyph, Typesetter, has_maths
from deckgen.typeset.markup import plain_text

_INK_CONDITIONS = {"color": (), "low": ("low ink",), "mono": ("low ink", "mono")}
_LEAST_PICTURE = 1 * MM
_SHORT_ROW = 80  # Characters. Cutting a row that is shorter would not make room for many.
_FEWER_COLUMNS = (
    "choose the columns that matter: add `--leave-out COLUMN` for each of the others, or start "
    "its heading with #; or choose a larger `size`."
)


class Draft(NamedTuple):
    """A face before it is laid out. `edge` is the colour at the edge of its set's backs."""

    layout: Layout
    content: Content
    size: tuple[float, float]
    edge: str


class _Arrangement(NamedTuple):
    boxes: list[Box]
    every_box: list[Box]
    shown: set[str]
    measure: Measure
    is_crowded: bool

    @property
    def fits(self) -> bool:
        failures = (box.failure for box in self.every_box)
        return not (self.is_crowded or any(isinstance(each, DoesNotFit) for each in failures))


class Composer:
    def __init__(
        self,
        typesetter: Typesetter,
        second: Typesetter,
        wording: Wording,
        problems: Problems,
        ink: Ink,
    ) -> None:
        self._problems, self._ink, self._mirrored = problems, ink, typesetter.right_to_left
        self.lettering = CardLettering(typesetter, second, wording.catalogue, problems)
        self.pictures = FacePictures(typesetter, problems, ink, wording.catalogue.language)

    def compose(self, draft: Draft, column: Column, card: Card) -> tuple[Mark, ...]:
        arranged = self._arrange_to_fit(draft, column)
        is_faulty = arranged.is_crowded or any(box.failure for box in arranged.every_box)
        if is_faulty and draft.content.labelled and _is_from_a_table(card):
            draft = self._with_fewer_rows(draft, column, card, arranged)
            arranged = self._arrange_to_fit(draft, column)
        self._check_content(draft, card, arranged)
        self._check_room(draft, card, arranged)
        for box in arranged.every_box:
            self._check_box(box, draft, card)
            if box.block and not arranged.is_crowded:
                self._check_place(box, draft.size, card)
        return tuple(Painter(draft.size, arranged.measure, self._mirrored).marks(arranged.boxes))

    def type_sizes(self, draft: Draft, column: Column) -> dict[str, float]:
        """The largest type that this face allows in each part that is sized alike."""
        sizes: dict[str, float] = {}
        for box in self._arrange(draft, column).every_box:
            if box.block and box.words and box.is_alike:
                # A formula cannot wrap as words can, so a wide one shrinks by itself.
                size = max(box.block.size, COMFORTABLE * has_maths(box.words.markup))
                sizes[box.name] = min(size, sizes.get(box.name, size))
        return sizes

    def _arrange_to_fit(self, draft: Draft, column: Column) -> _Arrangement:
        arranged = self._arrange(draft, column)
        if arranged.fits or not draft.layout.can_make_room:
            return arranged
        return self._arrange(draft, replace(column, flags=column.flags | {LITTLE_ROOM}))

    def _with_fewer_rows(
        self, draft: Draft, column: Column, card: Card, arranged: _Arrangement
    ) -> Draft:
        """Nobody asked for a table's further columns, so they never stop it from printing."""
        rows = dict(draft.content.labelled)
        unprintable = {
            box.field: box.failure
            for box in arranged.every_box
            if box.field and isinstance(box.failure, MissingGlyph)
        }
        # The longest of the long rows gives way first, and then the last of the short ones.
        ranked = sorted(
            (name for name in rows if name not in unprintable),
            key=lambda name: max(_SHORT_ROW, *(len(words.markup) for _, words in rows[name].words)),
        )

        def keeping(count: int) -> Draft:
            kept = tuple(row for row in rows.items() if row[0] in ranked[:count])
            return draft._replace(content=replace(draft.content, labelled=kept))

        def overflows(count: int) -> bool:
            return not self._arrange_to_fit(keeping(count), column).fits

        count = bisect_left(range(1, len(ranked) + 1), True, key=overflows)
        for name in (*unprintable, *ranked[count:]):
            label = rows[name].texts.get("label")
            what = f"the column `{plain_text(label.markup)}`" if label else "this column"
            why, mend = "does not fit on this card", _FEWER_COLUMNS
            if missing := unprintable.get(name):
                why, mend = f"has “{missing.characters}”, which no font has", missing.advice
            place = _place_of(rows[name], "text") or card.place
            self._problems.warn("ignored", f"{what} {why}, so it is not printed", place, mend)
        return keeping(count)

    def _arrange(self, draft: Draft, column: Column) -> _Arrangement:
        layout, content, size, edge = draft
        setting = column.flags.union(_INK_CONDITIONS[self._ink], _format(*size))
        maker = BoxMaker(layout, setting, self.pictures)
        palette = Palette(self._ink, content.color, edge)
        boxes = maker.boxes(self._with_known_symbols(content), palette)
        measure = Measure(size, self.lettering, column.sizes)
        arranger = Arranger(measure, finely=layout.sizes_alike or bool(content.labelled))
        arranger.layers(boxes, (0, 0, *size), Fit())
        return _Arrangement(boxes, list(every(boxes)), maker.shown, measure, arranger.crowded)

    def _with_known_symbols(self, content: Content) -> Content:
        if content.symbol and not check_icon(content.symbol, self._problems):
            content = replace(content, symbol=None)
        if not (content.tables or content.rows):
            return content
        tables = tuple(map(self._with_known_symbols, content.tables))
        rows = tuple(map(self._with_known_symbols, content.rows))
        return replace(content, tables=tables, rows=rows)

    def _check_content(self, draft: Draft, card: Card, arranged: _Arrangement) -> None:
        """Everything that the face was given is shown, omitted by name, or warned of."""
        layout, content, shown = draft.layout, draft.content, arranged.shown
        for name in map(str, layout.file.needs):
            if name not in content.has:
                message = f"the layout `{layout.name}` needs `{name}`, and `{card.id}` has none"
                mend = f"add `{name}:` beside `layout:`, or choose another layout."
                self._problems.error("missing-key", message, card.place, mend)
        given = (content.authored | {"image", QR}) & content.has
        lost = {name: _place_of(content, name) for name in sorted(given - shown)}
        for name, row in () if LABELLED in layout.file.omits else content.labelled:
            # A layout may place a field by its name, unless the face's own text has that name.
            is_placed = name in shown and name not in AUTHORED
            if "text" in row.has and f"field {name}" not in shown and not is_placed:
                lost[name] = _place_of(row, "text")
        for name, panel in () if PANELS in layout.file.omits else content.panels:
            for part in sorted(panel.has & {"title", "label", "image"}):
                if (whole := f"{part} of the panel {name}") not in shown:
                    lost[whole] = _place_of(panel, part)
        for name, place in lost.items():
            if name not in layout.file.omits:
                message = f"the layout `{layout.name}` has no place for the `{name}` of `{card.id}`"
                mend = f"remove it or choose another layout; a layout can also say `omits: {name}`."
                self._problems.warn("not-printed", message, place or card.place, mend)

    def _check_room(self, draft: Draft, card: Card, arranged: _Arrangement) -> None:
        layout, rows, too_many = draft.layout, draft.content.labelled, None
        if rows and not arranged.fits:
            lengths = [len(box.words.markup) for box in arranged.every_box if box.words]
            if arranged.is_crowded or (len(rows) > 3 and max(lengths) < _SHORT_ROW):
                message = f"the card `{card.id}` has no room for its labelled rows"
                too_many = Diagnostic("error", "does-not-fit", message, card.place, FEWER_FIELDS)
                self._problems.extend([too_many])
        elif arranged.is_crowded:
            message = f"the layout `{layout.name}` has no room for all that is on `{card.id}`"
            mend = "give the card fewer rows or texts, or choose a larger `size:` of card."
            self._problems.error("does-not-fit", message, card.place, mend)
        for box in arranged.every_box:
            if box.words:
                self.lettering.account_for(box, card, too_many)

    def _check_place(self, box: Box, size: tuple[float, float], card: Card) -> None:
        x, y, width, height = box.inner
        if min(x, y, size[0] - x - width, size[1] - y - height) < -0.01:
            message = f"this part puts the `{box.part.text}` of `{card.id}` past the card's edge"
            self._problems.error("does-not-fit", message, box.part.place, "move it, or shrink it.")

    def _check_box(self, box: Box, draft: Draft, card: Card) -> None:
        _, _, width, height = box.inner
        if isinstance(box.art, QrCode) and draft.content.qr:
            self.pictures.check_qr_code(box.art, draft.content.qr, min(width, height))
        elif box.picture:
            self.pictures.files.check_use(box.picture, width, height, cover=box.part.fit == "cover")
            if min(width, height) < _LEAST_PICTURE:
                message = f"the layout `{draft.layout.name}` leaves no room for this picture"
                mend = "put less on its card, or give the picture's part a `min_height`."
                self._problems.warn("not-printed", message, box.picture.place, mend)
        if box.pips and not 0 < box.pips <= MAX_PIPS:
            message = f"the card `{card.id}` cannot show {box.pips} pips"
            mend = f"give it a `{box.part.pips}` from 0 to {MAX_PIPS}."
            self._problems.error("limit", message, card.place, mend)
            box.pips = None


def _format(width: float, height: float) -> list[str]:
    return ["landscape"] if width > height else ["square"] if height < 1.25 * width else []


def _is_from_a_table(card: Card) -> bool:
    return card.place.file.path.suffix.lower() not in (".yaml", ".yml")


def _place_of(content: Content, name: str) -> Place | None:
    source = content.image if name == "image" else content.qr
    message = content.texts[name].message if name in content.texts else source
    return None if message is None else message.place
