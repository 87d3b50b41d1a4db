"""A saved object for Tabletop Simulator, with a face-down pile for each set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor
from pathlib import Path
from typing import Any

from PIL import Image

from deckgen.deck.model import Card, CardSet
from deckgen.diagnostics import UsageError
from deckgen.export.folder import Export, FileNames
from deckgen.export.render import check_export, pixel_size, render_face
from deckgen.faces.faces import Drawing, Faces
from deckgen.files import json_bytes
from deckgen.pdf.pixels import png_bytes
from deckgen.pdf.units import MM_PER_INCH, POINTS_PER_INCH
from deckgen.typeset import plain_text

_STANDARD_HEIGHT_MM = 88.9  # Of a card at scale 1, which is about 3 of the table's units.
_UNITS_PER_MM = 3 / _STANDARD_HEIGHT_MM
_THUMBNAIL_PIXELS = 256

Json = dict[str, Any]

DEFAULT_DPI = 200
MAX_COLUMNS, MAX_ROWS = 10, 7
LEAST_CELLS = 2  # Each way: the game's own import dialog goes no lower.
MAX_SIDE = 4096  # Pixels.


@dataclass(frozen=True)
class CardSheet:
    """A grid of faces, filled in rows from the top left."""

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


def tts_export(faces: Faces, folder: Path, dpi: int | None = None) -> Export:
    """The saved object finds its sheets by their full paths in `folder`."""
    deck, builder = faces.wording.deck, _SavedObject(faces, folder.resolve(), dpi)
    check_export(deck, DEFAULT_DPI if dpi is None else dpi)
    piles, left = [], 0.0
    for card_set in deck.sets:
        width = card_set.size_mm[0] * _UNITS_PER_MM
        piles.append(builder.pile(card_set, left + width / 2))
        left += width + 1
    saved = {"SaveName": plain_text(faces.wording.say(deck.title)), "ObjectStates": piles}
    path = builder.add(deck.name, "-tts.json", partial(json_bytes, saved))
    # The game shows the picture that has the saved object's name.
    builder.add(deck.name, "-tts.png", partial(_thumbnail, faces.back(deck.sets[0].cards[0])))
    return Export(deck.name, "tts", builder.files, {"saved_object": path})


class _SavedObject:
    def __init__(self, faces: Faces, folder: Path, dpi: int | None) -> None:
        self._faces, self._folder, self._dpi = faces, folder, dpi
        self._names, self._sheets = FileNames(), 0
        self.files: dict[str, Callable[[], bytes]] = {}

    def add(self, name: str, ending: str, make: Callable[[], bytes]) -> str:
        path = self._names.take(name, ending)
        self.files[path] = make
        return path

    def pile(self, card_set: CardSet, x: float) -> Json:
        wording, scale = self._faces.wording, round(card_set.size_mm[1] / _STANDARD_HEIGHT_MM, 4)
        common = {
            "Transform": {
                **{"posX": round(x, 3), "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180},
                **{"scaleX": scale, "scaleY": 1, "scaleZ": scale},
            },
            "ColorDiffuse": {"r": 0.71, "g": 0.71, "b": 0.71},
            "SidewaysCard": False,
            "HideWhenFaceDown": True,
        }
        cards: list[Json] = []
        for number, sheet in enumerate(_card_sheets(card_set, self._faces, self._dpi), 1):
            self._sheets += 1
            pictures = {str(self._sheets): self._pictures(sheet, card_set.id, number)}
            for cell, card in enumerate(sheet.cards):
                entry = {"Name": "Card", "Nickname": plain_text(wording.title(card)), **common}
                entry |= {"CardID": self._sheets * 100 + cell, "CustomDeck": pictures}
                cards += [entry | {"Hands": True}] * card.copies
        if len(cards) == 1:  # The game has no deck of one card.
            return cards[0]
        return {
            "Name": "DeckCustom",
            "Nickname": plain_text(wording.say(card_set.title)),
            **common,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {
                key: value for card in cards for key, value in card["CustomDeck"].items()
            },
            "ContainedObjects": cards,
        }

    def _pictures(self, sheet: CardSheet, name: str, number: int) -> Json:
        fronts = [self._faces.front(card) for card in sheet.cards]
        backs = [self._faces.back(card) for card in sheet.cards]
        unique = len(set(backs)) > 1
        face = self.add(name, f"-sheet{number}-faces.png", partial(sheet.picture, fronts))
        draw = partial(sheet.picture, backs) if unique else partial(_single, backs[0], sheet.dpi)
        back = self.add(name, f"-sheet{number}-backs.png", draw)
        return {
            "FaceURL": (self._folder / face).as_uri(),
            "BackURL": (self._folder / back).as_uri(),
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            # Otherwise other players see the sheet's last cell in place of a card in a hand.
            "BackIsHidden": True,
            "UniqueBack": unique,
            "Type": 0,
        }


def _single(face: Drawing, dpi: int) -> bytes:
    return png_bytes(render_face(face, dpi), dpi)


def _thumbnail(face: Drawing) -> bytes:
    return _single(
        face, max(int(_THUMBNAIL_PIXELS * POINTS_PER_INCH / max(face.width, face.height)), 10)
    )


def _card_sheets(card_set: CardSet, faces: Faces, dpi: int | None) -> list[CardSheet]:
    """Each design once, however many copies it has."""
    finest = floor(MAX_SIDE / LEAST_CELLS / max(card_set.size_mm) * MM_PER_INCH)
    dpi = min(DEFAULT_DPI, finest) if dpi is None else dpi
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
