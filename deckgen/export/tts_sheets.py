"""Tabletop Simulator's card sheets: grids of faces, filled in rows from the top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

from PIL import Image

from deckgen.deck.model import Card, CardSet
from deckgen.diagnostics import UsageError
from deckgen.export.render import MAX_DPI, pixel_size, png_bytes, render_face
from deckgen.faces.faces import Drawing, Faces
from deckgen.sheets.options import check_range

DEFAULT_DPI = 200
MAX_COLUMNS, MAX_ROWS = 10, 7
LEAST_CELLS = 2  # Each way: the game's own import dialog goes no lower.
MAX_SIDE = 4096  # Pixels.


@dataclass(frozen=True)
class CardSheet:
    cards: tuple[Card, ...]
    columns: int
    rows: int
    dpi: int

    def picture(self, drawings: Sequence[Drawing]) -> bytes:
        width, height = pixel_size(drawings[0], self.dpi)
        sheet = Image.new("RGB", (self.columns * width, self.rows * height), "white")
        for index, drawing in enumerate(drawings):
            row, column = divmod(index, self.columns)
            sheet.paste(render_face(drawing, self.dpi), (column * width, row * height))
        return png_bytes(sheet, self.dpi)


def card_sheets(card_set: CardSet, faces: Faces, dpi: int | None) -> list[CardSheet]:
    """Each design once, however many copies it has."""
    finest = floor(MAX_SIDE / LEAST_CELLS / max(card_set.size_mm) * 25.4)
    dpi = min(DEFAULT_DPI, finest) if dpi is None else dpi
    check_range("--dpi", dpi, 10, MAX_DPI, "")
    if dpi > finest:
        raise UsageError(
            f"At {dpi} dpi, a sheet of `{card_set.id}` would pass Tabletop Simulator's limit of "
            f"{MAX_SIDE} pixels. Use `--dpi {finest}` or less."
        )
    width, height = pixel_size(faces.front(card_set.cards[0]), dpi)
    columns, rows = min(MAX_COLUMNS, MAX_SIDE // width), min(MAX_ROWS, MAX_SIDE // height)
    starts = range(0, len(card_set.cards), columns * rows)
    return [_sheet(card_set.cards[at : at + columns * rows], columns, dpi) for at in starts]


def _sheet(cards: tuple[Card, ...], most_columns: int, dpi: int) -> CardSheet:
    rows = max(ceil(len(cards) / most_columns), LEAST_CELLS)
    return CardSheet(cards, max(ceil(len(cards) / rows), LEAST_CELLS), rows, dpi)
