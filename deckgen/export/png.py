"""A PNG of every face."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from deckgen.export.folder import Export, FileNames
from deckgen.export.render import check_export, check_rendering, render_face
from deckgen.faces.faces import Drawing, Faces
from deckgen.pdf.pixels import png_bytes

DEFAULT_DPI = 300


def png_export(faces: Faces, dpi: int | None = None, bleed_mm: float = 0) -> Export:
    """One front for each design. A back that cards share is written once, named after the set."""
    dpi = DEFAULT_DPI if dpi is None else dpi
    deck, names = faces.wording.deck, FileNames()
    check_export(deck, dpi)
    files: dict[str, Callable[[], bytes]] = {}

    def add(face: Drawing, name: str, side: str) -> str:
        path = names.take(name, f"-{side}.png")
        files[path] = partial(_draw, face, dpi, bleed_mm)
        return path

    cards = []
    for card_set in deck.sets:
        check_rendering(faces.front(card_set.cards[0]), dpi, bleed_mm)
        uses = Counter(faces.back(card) for card in card_set.cards)
        backs: dict[Drawing, str] = {}
        for card in card_set.cards:
            front, back = add(faces.front(card), card.id, "front"), faces.back(card)
            if back not in backs:
                backs[back] = add(back, card_set.id if uses[back] > 1 else card.id, "back")
            entry = {"id": card.id, "set": card_set.id, "copies": card.copies}
            cards.append(entry | {"front": front, "back": backs[back]})
    return Export(deck.name, "png", files, {"dpi": dpi, "bleed_mm": bleed_mm, "cards": cards})


def _draw(face: Drawing, dpi: int, bleed_mm: float) -> bytes:
    return png_bytes(render_face(face, dpi, bleed_mm), dpi)
