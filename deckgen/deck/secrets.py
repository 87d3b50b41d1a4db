"""What a booklet must not show: the answers that a game keeps on the backs of its cards."""

from collections import defaultdict

from deckgen.deck.model import Card, Deck, Face


class Secrets:
    def __init__(self, deck: Deck) -> None:
        # Those that some card prints on its back and not on its front.
        self.fields = {name for name, field in deck.fields.items() if field.print == "back"}
        # Those whose back says something about them alone.
        self.cards: set[Card] = set()
        piles: dict[object, list[Card]] = defaultdict(list)
        for card in deck.cards:
            own = {*card.facts, *card.texts}
            if hidden := own & (_printed(card.back) | self.fields) - _printed(card.front):
                self.fields |= hidden
                self.cards.add(card)
            behaviour = deck.rules.rules.by_id[card.id].behaviour if deck.rules else None
            piles[card.set, card.kind, behaviour and behaviour.first_pile].append(card)
        for cards in piles.values():
            if len({_look(card.back) for card in cards}) > 1:
                self.cards.update(cards)


def _printed(face: Face) -> set[str]:
    names = (name for message in face.messages for name in message.placeholders)
    return {*face.rows, *(name.partition(".")[0] for name in names)}


def _look(back: Face) -> tuple[object, ...]:
    picture = back.image and (back.image.path, back.image.data)
    return *(message.text for message in back.messages), picture, back.qr
