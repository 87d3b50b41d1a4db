"""The faces of a deck's cards, each laid out once."""

from functools import cache, partial

from deckgen.deck.model import Card, Face, Picture
from deckgen.deck.schema import SIZES_MM
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.art import Artwork
from deckgen.faces.backs import Backs
from deckgen.faces.colors import Ink
from deckgen.faces.composer import Composer
from deckgen.faces.content import Content, Words, face_content
from deckgen.faces.drawing import BLEED, Drawing, Mark
from deckgen.faces.fonts import typesetter_for
from deckgen.faces.layouts import Layouts
from deckgen.faces.lettering import TextUse
from deckgen.messages import messages
from deckgen.pdf.units import MM
from deckgen.source.values import Text
from deckgen.typeset import Typesetter

__all__ = ["BLEED", "Artwork", "Drawing", "Faces", "Ink", "TextUse", "typesetter_for"]

_WORDS = messages("faces", {"players": "{players}+", "table": "{table}"})


class Faces:
    """Nothing here raises for a faulty deck: `problems` collects, and the fault is left blank."""

    def __init__(
        self, wording: Wording, typesetter: Typesetter, problems: Problems, ink: Ink = "color"
    ) -> None:
        self.wording, self.typesetter, self.problems, self.ink = wording, typesetter, problems, ink
        self._layouts = Layouts(wording.deck, problems)
        self._composer = Composer(typesetter, wording.catalogue, problems, ink)
        self._sizes = {each.id: each.size_mm for each in wording.deck.sets}
        self._backs_of = cache(self._gather_backs)
        self._front_marks = cache(self._compose_front)
        self._fronts: dict[tuple[Card, Words | None], Drawing] = {}
        self._backs: dict[tuple[str, str | None, Content], Drawing] = {}
        self._back_of_card: dict[Card, Drawing] = {}
        self._table_marks: dict[tuple[str, str, int], Drawing] = {}

    def front(self, card: Card, *, show_pile: bool = False) -> Drawing:
        """`show_pile` names the card's pile on its face, for printing without backs."""
        pile = self._backs_of(card.set).pile(card) if show_pile else None
        if (card, pile) not in self._fronts:
            words = {"pile": pile} if pile else {}
            if card.min_players:
                words["players"] = self._own_words("players", card.min_players)
            marks = self._front_marks(card) + (self._marks(card, words) if words else ())
            table_mark = partial(self._table_mark, card)
            self._fronts[card, pile] = Drawing(*self._size(card), marks, table_mark)
        return self._fronts[card, pile]

    def back(self, card: Card) -> Drawing:
        if card not in self._back_of_card:
            content = self._backs_of(card.set).content[card]
            key = card.set, card.back.layout, content
            if key not in self._backs:
                marks = self._compose(_layout_name(card.back, "back"), content, card)
                self._backs[key] = Drawing(*self._size(card), marks)
            self._back_of_card[card] = self._backs[key]
        return self._back_of_card[card]

    def check(self) -> None:
        """Report every problem with the deck's layouts, pictures and printed cards."""
        deck = self.wording.deck
        for name in self._layouts.own_names():
            self._layouts.get(name)
        for card in (card for each in deck.sets for card in each.cards):
            self.front(card)
            self.back(card)
        if deck.cover:
            self.artwork(deck.cover)

    def text_uses(self) -> dict[str, list[TextUse]]:
        """For each message's key, every box that it is set in, with its room and any fault."""
        self.check()
        for card in (card for each in self.wording.deck.sets for card in each.cards):
            self.front(card, show_pile=True)
        uses: dict[str, list[TextUse]] = {}
        for use in dict.fromkeys(self._composer.lettering.uses):
            uses.setdefault(use.message.key, []).append(use)
        return uses

    def artwork(self, picture: Picture) -> Artwork:
        return self._composer.pictures.get(picture)

    def _size(self, card: Card) -> tuple[float, float]:
        # A set whose cards all have no copies is not printed, and has no size.
        width, height = self._sizes.get(card.set, SIZES_MM["poker"])
        return width * MM, height * MM

    def _gather_backs(self, card_set: str) -> Backs:
        return Backs(self.wording, [c for c in self.wording.deck.cards if c.set == card_set])

    def _compose_front(self, card: Card) -> tuple[Mark, ...]:
        content = face_content(self.wording, card, card.front)
        return self._compose(_layout_name(card.front, "card"), content, card)

    def _compose(self, name: Text, content: Content, card: Card) -> tuple[Mark, ...]:
        layout = self._layouts.get(name)
        edge = self._backs_of(card.set).edge
        return (
            self._composer.compose(layout, content, card, self._size(card), edge) if layout else ()
        )

    def _marks(self, card: Card, words: dict[str, Words]) -> tuple[Mark, ...]:
        """The small marks that lie on top of a front, whatever its layout."""
        flags = frozenset([f"layout {_layout_name(card.front, 'card')}"])
        content = Content(card.back.color, tuple(words.items()), card.back.symbol, flags=flags)
        return self._compose(Text("marks", card.place), content, card)

    def _table_mark(self, card: Card, table: int) -> Drawing:
        key = card.set, _layout_name(card.front, "card"), table
        if key not in self._table_marks:
            marks = self._marks(card, {"table": self._own_words("table", table)})
            self._table_marks[key] = Drawing(*self._size(card), marks)
        return self._table_marks[key]

    def _own_words(self, name: str, number: int) -> Words:
        return Words(self.wording.catalogue.say(_WORDS[name], **{name: number}), _WORDS[name])


def _layout_name(face: Face, default: str) -> Text:
    return face.layout or Text(default, face.place)
