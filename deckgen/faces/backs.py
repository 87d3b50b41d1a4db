"""What the backs of one set have in common, and whether their differences mean piles."""

from deckgen.deck.model import Card
from deckgen.deck.wording import Wording
from deckgen.faces.content import Content, Words, face_content
from deckgen.messages import messages

_WORDS = messages("faces", {"pile": "Pile {number}"})


class Backs:
    def __init__(self, wording: Wording, cards: list[Card]) -> None:
        self._wording = wording
        self.content: dict[Card, Content] = {}
        # A back with placeholders can differ from card to card; any other is worded once.
        worded = {}
        for card in cards:
            if card.back not in worded or any(m.placeholders for m in card.back.messages):
                worded[card.back] = face_content(wording, card, card.back)
            self.content[card] = worded[card.back]
        colors = {card.back.color for card in cards}
        # Printers drift, so that a sliver of each back lands on its neighbour.
        self.edge = colors.pop() if len(colors) == 1 else wording.deck.color
        looks = dict.fromkeys(map(_look, self.content.values()))
        self._numbers = {look: number for number, look in enumerate(looks, 1)}
        # Flash cards have an answer each. Piles are shared, or are what the rules play with.
        has_answers = any("text" in content.has for content in self.content.values())
        is_game = wording.deck.rules is not None and not has_answers
        self._are_piles = len(looks) > 1 and (is_game or 2 * len(looks) <= len(cards))

    def pile(self, card: Card) -> Words | None:
        """The name of the card's pile, if its back shows one."""
        if not self._are_piles:
            return None
        content = self.content[card]
        title = content.texts.get("title")
        if title and sum(look[0] == title.markup for look in self._numbers) == 1:
            return title
        number = self._numbers[_look(content)]
        return Words(self._wording.say(_WORDS["pile"], number=number), _WORDS["pile"])


def _look(content: Content) -> tuple[object, ...]:
    """What a player sees of a back, title first, wherever in the deck it was written."""
    texts = (words.markup for _, words in content.words)
    return *texts, content.color, content.symbol, content.image and content.image.path
