"""Check a deck's text: each placeholder must have a value, and each number agree with its rule."""

import re
from collections.abc import Iterable, Iterator

from deckgen.deck.contradictions import check_numbers
from deckgen.deck.limits import MAX_DECK_TEXT
from deckgen.deck.model import Card, Deck
from deckgen.deck.rule_messages import prose_in
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems, failure
from deckgen.messages import Message
from deckgen.source.schema import Invalid


def proofread(deck: Deck, misread: set[str], problems: Problems, rules_lost: bool = False) -> None:
    """`misread` holds the cards' keys that have errors; their placeholders are not blamed too."""
    wording = Wording(deck)
    excused = misread | ({"players"} if rules_lost else set())
    for message, card in authored_messages(deck, wording):
        if wording.spent > MAX_DECK_TEXT:
            fault = f"the deck's texts come to more than the limit of {MAX_DECK_TEXT:,} characters"
            raise failure("limit", fault, message.place or deck.place, "shorten or split the deck.")
        if excused and excused & {p for name in message.placeholders for p in name.split(".")}:
            continue
        try:
            wording.say(message, card)
        except Invalid as invalid:
            place = message.place or deck.place
            if named := re.search(r"`(\{.+\})`$", invalid.message):
                place = place.at_word(named[1])
            problems.error("placeholder", invalid.message, place, invalid.mend)
    if deck.rules and not problems.has_errors:
        check_numbers(deck, deck.rules, wording, problems)


def authored_messages(deck: Deck, wording: Wording) -> Iterator[tuple[Message, Card | None]]:
    """Each text of the deck, once for each card whose values it is printed with."""
    groups = [*deck.kinds.values(), *(g for trait in deck.traits.values() for g in trait.values())]
    parts = [deck, *groups, *deck.sets, *deck.fields.values(), *deck.rulings, *deck.variants]
    for part in filter(None, (*parts, deck.guide)):
        yield from ((message, None) for message in _among(list(vars(part).values())))
    for card in deck.cards:
        faces = (card.front, card.back)
        own = [
            m for f in faces for m in f.messages if m is not f.corner or wording.has_corner(card, f)
        ]
        yield from ((m, card) for m in (*own, *card.texts.values(), card.about) if m)
    if deck.rules:
        rules = deck.rules.rules
        owners = [(rules.spec, None), *((d.behaviour, deck.by_id[d.id]) for d in rules.designs)]
        for model, owner in owners:
            yield from ((wording.rule_messages[id(p)], owner) for _, p in prose_in(model))


def _among(values: Iterable[object]) -> Iterator[Message]:
    for value in values:
        if isinstance(value, Message):
            yield value
        elif isinstance(value, tuple):
            yield from _among(value)
