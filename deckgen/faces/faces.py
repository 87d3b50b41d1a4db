"""The faces of a deck's cards, each laid out once."""

from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from deckgen.deck.model import Card, Face, Picture
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.drawing import BLEED, MM, Drawing
from deckgen.typeset import TextStyle, Typesetter

__all__ = ["BLEED", "Artwork", "Drawing", "Faces", "Ink"]

Ink = Literal["color", "low", "mono"]


class Artwork:
    aspect = 1.0

    def draw(self, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
        canvas.rect(x, y, width, height)


class Faces:
    def __init__(
        self, wording: Wording, typesetter: Typesetter, problems: Problems, ink: Ink = "color"
    ) -> None:
        self.wording, self.typesetter, self.ink = wording, typesetter, ink
        self._drawn: dict[Face, Drawing] = {}

    def front(self, card: Card, *, show_pile: bool = False) -> Drawing:
        return self._face(card, card.front)

    def back(self, card: Card) -> Drawing:
        return self._face(card, card.back)

    def check(self) -> None:
        for card in self.wording.deck.cards:
            self.front(card)
            self.back(card)

    def artwork(self, picture: Picture) -> Artwork:
        return Artwork()

    def _face(self, card: Card, face: Face) -> Drawing:
        if face not in self._drawn:
            size = next(s.size_mm for s in self.wording.deck.sets if s.id == card.set)
            width, height = size[0] * MM, size[1] * MM
            block = self.typesetter.set(
                self.wording.say(face.title, card), TextStyle(12), width - 24
            )
            self._drawn[face] = Drawing(width, height, (lambda c: block.draw(c, 12, height - 12),))
        return self._drawn[face]
