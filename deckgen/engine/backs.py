"""What is printed only on the backs of cards, and so is unknown while they lie face up."""

from collections.abc import Hashable

from deckgen.deck.model import Deck, Face


def secret_fields(deck: Deck) -> set[str]:
    """Those with `print: back`, and those that some back prints and no front does."""

    def printed(faces: set[Face]) -> set[str]:
        names = (name for face in faces for text in face.messages for name in text.placeholders)
        return {name.partition(".")[0] for name in names} & deck.fields.keys() - deck.traits.keys()

    backs, fronts_ = {card.back for card in deck.cards}, {card.front for card in deck.cards}
    declared = {name for name, field in deck.fields.items() if field.print == "back"}
    on_fronts = {name for name, field in deck.fields.items() if field.print == "front"}
    return (declared | printed(backs)) - printed(fronts_) - on_fronts


def look(back: Face) -> Hashable:
    """The same for backs that were written alike, even if each card spells its own out."""
    if back.rows or back.panels:
        return back
    texts = tuple(message.text for message in back.messages)
    return texts, back.color, back.symbol, back.layout, back.qr, back.image_name


def fronts(deck: Deck) -> dict[int, Hashable]:
    """For each design with a secret that rules can read, all else that they can read of it."""
    assert deck.rules
    secret = secret_fields(deck)
    found: dict[int, Hashable] = {}
    for number, design in enumerate(deck.rules.rules.designs if secret else ()):
        if secret & design.facts.keys():
            facts = frozenset(pair for pair in design.facts.items() if pair[0] not in secret)
            behaviour = tuple(
                value if isinstance(value, str | int) else id(value) if value else None
                for value in vars(design.behaviour).values()
            )
            found[number] = (design.kind, facts, behaviour)
    return found
