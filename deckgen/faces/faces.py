"""The faces of a deck's cards, each laid out once."""

from functools import cache, partial

from deckgen.deck.model import Card, Face, Picture
from deckgen.deck.schema import SIZES_MM
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.art import Artwork
from deckgen.faces.backs import Backs
from deckgen.faces.bilingual import with_second
from deckgen.faces.colors import Ink
from deckgen.faces.columns import Column, survey
from deckgen.faces.composer import Composer, Draft
from deckgen.faces.content import Content, Words, face_content
from deckgen.faces.drawing import BLEED, Drawing, Mark
from deckgen.faces.fonts import typesetter_for, typesetter_of, warn_of_lost_bold
from deckgen.faces.layouts import Layout, Layouts
from deckgen.faces.lettering import TextUse
from deckgen.faces.looks import Looks
from deckgen.messages import messages
from deckgen.pdf.units import MM
from deckgen.source.values import Text
from deckgen.typeset import InlinePicture, Typesetter

__all__ = [
    "BLEED",
    "Artwork",
    "Drawing",
    "Faces",
    "Ink",
    "TextUse",
    "typesetter_for",
    "typesetter_of",
]

_WORDS = messages("faces", {"players": "{players}+", "table": "{table}"})


class Faces:
    """Nothing here raises for a faulty deck: `problems` collects, and the fault is left blank."""

    def __init__(
        self, wording: Wording, typesetter: Typesetter, problems: Problems, ink: Ink = "color"
    ) -> None:
        self.wording, self.typesetter, self.problems, self.ink = wording, typesetter, problems, ink
        self._layouts = Layouts(wording.deck, problems)
        self._looks = Looks(wording.deck, self._layouts, problems)
        second = wording.catalogue.second
        self._second = second and Wording(wording.deck, second)
        self._other_typesetter = typesetter_of(self._second) if self._second else typesetter
        self._composer = Composer(typesetter, self._other_typesetter, wording, problems, ink)
        # The documents share this typesetter, and so print the same icons and emoji.
        icons = {name: self.artwork(picture) for name, picture in wording.deck.icons.items()}
        inline = {name: InlinePicture(art.aspect, art.draw) for name, art in icons.items()}
        for each in (typesetter, self._other_typesetter):
            each.use(ink=ink, pictures=inline)
        self._sizes = {each.id: each.size_mm for each in wording.deck.sets}
        self._backs_of = cache(self._gather_backs)
        self._front_marks = cache(self._compose_front)
        self._column = cache(self._survey)
        self._fronts: dict[tuple[Card, Words | None], Drawing] = {}
        self._backs: dict[tuple[str, str, Content], Drawing] = {}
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
            name, content = self._side(card, card.back)
            key = card.set, name, self._content(card, card.back)
            if key not in self._backs:
                marks = self._compose_side(name, content, card, is_back=True)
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
        self.check_fonts()

    def check_fonts(self) -> None:
        """Of all that has been set so far, on cards or elsewhere."""
        for each in (self.typesetter, self._other_typesetter):
            warn_of_lost_bold(each, self.problems)

    def text_uses(self) -> dict[str, list[TextUse]]:
        """For each message's key, every box that it is set in, with its room and any fault."""
        self.check()
        for card in (card for each in self.wording.deck.sets for card in each.cards):
            self.front(card, show_pile=True)
        uses: dict[str, list[TextUse]] = {}
        for use in dict.fromkeys(self._composer.lettering.uses):
            uses.setdefault(use.message.key, []).append(use)
        return uses

    def layout_names(self, card: Card) -> set[str]:
        """All that the layout of a card's front may show of it."""
        layout = self._layouts.get(self._side(card, card.front)[0])
        return layout.names if layout else set()

    def artwork(self, picture: Picture) -> Artwork:
        return self._composer.pictures.files.get(picture)

    def _size(self, card: Card) -> tuple[float, float]:
        # A set whose cards all have no copies is not printed, and has no size.
        width, height = self._sizes.get(card.set, SIZES_MM["poker"])
        return width * MM, height * MM

    def _gather_backs(self, card_set: str, wording: Wording | None = None) -> Backs:
        cards = [card for card in self.wording.deck.cards if card.set == card_set]
        return Backs(wording or self.wording, cards)

    def _compose_front(self, card: Card) -> tuple[Mark, ...]:
        return self._compose_side(*self._side(card, card.front), card, is_back=False)

    def _side(self, card: Card, face: Face) -> tuple[Text, Content]:
        """The name of a face's layout, and what it is to show."""
        return self._looks.dress(card, face, self._content(card, face))

    def _content(self, card: Card, face: Face) -> Content:
        is_front, second = face is card.front, self._second
        own = (
            face_content(self.wording, card, face)
            if is_front
            else self._backs_of(card.set).content[card]
        )
        if not second:
            return own
        other = (
            face_content(second, card, face)
            if is_front
            else self._backs_of(card.set, second).content[card]
        )
        return with_second(own, other, second)

    def _compose_side(
        self, name: Text, content: Content, card: Card, is_back: bool
    ) -> tuple[Mark, ...]:
        if not (layout := self._layouts.get(name)):
            return ()
        is_compared = layout.sizes_alike or content.labelled
        column = self._column(card.set, is_back, layout) if is_compared else Column()
        return self._composer.compose(self._draft(layout, content, card), column, card)

    def _survey(self, card_set: str, is_back: bool, layout: Layout) -> Column:
        cards = (card for card in self.wording.deck.cards if card.set == card_set and card.copies)
        sides = ((card, *self._side(card, card.back if is_back else card.front)) for card in cards)
        drafts = {
            content: self._draft(layout, content, card)
            for card, name, content in sides
            if name == layout.name and (layout.sizes_alike or content.labelled)
        }
        return survey(list(drafts), lambda each, it: self._composer.type_sizes(drafts[each], it))

    def _draft(self, layout: Layout, content: Content, card: Card) -> Draft:
        return Draft(layout, content, self._size(card), self._backs_of(card.set).edge)

    def _marks(self, card: Card, words: dict[str, Words]) -> tuple[Mark, ...]:
        """The small marks that lie on top of a front, whatever its layout."""
        flags = frozenset([f"layout {card.front.layout or 'card'}"])
        content = Content(card.back.color, tuple(words.items()), card.back.symbol, flags=flags)
        if not (layout := self._layouts.get(Text("marks", card.place))):
            return ()
        return self._composer.compose(self._draft(layout, content, card), Column(), card)

    def _table_mark(self, card: Card, table: int) -> Drawing:
        key = card.set, card.front.layout or "card", table
        if key not in self._table_marks:
            marks = self._marks(card, {"table": self._own_words("table", table)})
            self._table_marks[key] = Drawing(*self._size(card), marks)
        return self._table_marks[key]

    def _own_words(self, name: str, number: int) -> Words:
        return Words(self.wording.catalogue.say(_WORDS[name], **{name: number}), _WORDS[name])
