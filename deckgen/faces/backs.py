"""What the backs of one set have in common, and whether their differences mean piles."""

from deckgen.deck.model import Card, Face
from deckgen.deck.wording import Wording
from deckgen.faces.content import AUTHORED, Content, Words, face_content
from deckgen.messages import messages

_WORDS = messages("faces", {"pile": "Pile {number}"})


class Backs:
    def __init__(self, wording: Wording, cards: list[Card]) -> None:
        self._wording = wording
        self.content: dict[Card, Content] = {}
        # Backs that were written alike are worded once, so that no translation tells them apart.
        worded: dict[object, Content] = {}
        for card in cards:
            is_personal = card.back.rows or any(
                message.placeholders or message.names_in_maths for message in card.back.messages
            )
            key = card if is_personal else _as_written(card.back)
            if key not in worded:
                worded[key] = face_content(wording, card, card.back)
            self.content[card] = worded[key]
        colors = {card.back.color for card in cards}
        # Printers drift, so that a sliver of each back lands on its neighbour.
        self.edge = colors.pop() if len(colors) == 1 else wording.deck.color
        looks = dict.fromkeys(map(_look, self.content.values()))
        self._numbers = {look: number for number, look in enumerate(looks, 1)}
        # Flash cards have an answer each. Piles are shared, or are what the rules play with.
        has_answers = any("text" in content.has for content in self.content.values())
        is_game = wording.deck.rules is not None and not has_answers
        are_shared = is_game or 2 * len(looks) <= len(cards)
        # However few different answers there are, none may be told on a front.
        tell = any(card.back.flash or card.back.rows for card in cards)
        self._are_piles = len(looks) > 1 and are_shared and not (tell or wording.deck.game)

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


def _as_written(back: Face) -> tuple[object, ...]:
    texts = (message and message.text for message in (getattr(back, name) for name in AUTHORED))
    image = back.image and (back.image.path, back.image.bleed_mm)
    return *texts, back.color, back.symbol, back.layout, back.qr, image


def _look(content: Content) -> tuple[object, ...]:
    """What a player sees of a back, title first, wherever in the deck it was written."""
    words = dict(content.words)
    texts = (words[name].markup if name in words else "" for name in AUTHORED)
    return *texts, content.color, content.symbol, content.image and content.image.path
