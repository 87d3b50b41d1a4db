"""Exactly which cards there are, for a group whose cards have no entries to say so."""

from collections.abc import Sequence

from deckgen.booklet.record import Record
from deckgen.deck.model import Card
from deckgen.deck.wording import Wording
from deckgen.messages import messages
from deckgen.rules.sentences.phrases import Phrases

_MOST_LISTED = 15
_WORDS = messages(
    "booklet.contents",
    {
        "each": "There is one of each {trait} ({values}) in each {part}: {parts}.",
        "copies": (
            "There is {count} card of each {trait}: {values}.",
            "There are {count} cards of each {trait}: {values}.",
        ),
        "parts": "These are the cards in each {part}: {parts}.",
        "missing": "Left out: {cards}.",
        "how-many": "How many",
    },
)


def contents(wording: Wording, cards: Sequence[Card]) -> Record | None:
    """A `text` and perhaps a table, where one or two traits tell all these cards apart."""
    deck = wording.deck
    used = {t: [v for v in values if _having(cards, t, v)] for t, values in deck.traits.items()}
    traits = [t for t in used if len(used[t]) > 1 and all(t in card.facts for card in cards)]
    # The one that settles the number of copies is listed in full.
    traits.sort(
        key=lambda t: (len({(c.facts[t], c.copies) for c in cards}) > len(used[t]), -len(used[t]))
    )
    are_apart = len({tuple(card.facts[t] for t in traits) for card in cards}) == len(cards)
    if not (
        deck.rules and are_apart and len(traits) in (1, 2) and len(used[traits[0]]) <= _MOST_LISTED
    ):
        return None
    trait, name = traits[0], Phrases(deck.rules, wording).field_name
    counts = [{card.copies for card in _having(cards, trait, value)} for value in used[trait]]
    if any(len(each) > 1 for each in counts):
        return None
    copies = [min(each) for each in counts]
    labels = {t: [wording.label(value, t) for value in used[t]] for t in traits}
    said = {"trait": name(trait), "values": wording.catalogue.listing(labels[trait])}
    is_even = len(set(copies)) == 1
    if len(traits) == 1:
        text = wording.say(_WORDS["copies"], count=copies[0], **said) if is_even else ""
    else:
        is_even = is_even and copies[0] == 1
        said |= {"part": name(traits[1]), "parts": wording.catalogue.listing(labels[traits[1]])}
        text = wording.say(_WORDS["each" if is_even else "parts"], **said)
        if len(cards) < len(used[trait]) * len(used[traits[1]]):
            missing = [
                c
                for c in deck.cards
                if not c.copies and all(c.facts.get(t) in used[t] for t in traits)
            ]
            if len(cards) + len(missing) != len(used[trait]) * len(used[traits[1]]):
                return None
            titles = wording.catalogue.listing(map(wording.title, missing))
            text += " " + wording.say(_WORDS["missing"], cards=titles)
    if is_even:
        return Record(text=text, headings=(), counts=())
    headings = (wording.field_title(trait), *labels[trait])
    return Record(text=text, headings=headings, counts=(wording.say(_WORDS["how-many"]), *copies))


def _having(cards: Sequence[Card], trait: str, value: str) -> list[Card]:
    return [card for card in cards if card.facts.get(trait) == value]
