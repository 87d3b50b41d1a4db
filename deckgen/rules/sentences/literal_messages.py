"""The first release's messages that only `literal` says. No new catalogue is asked for them."""

from collections.abc import Mapping

from deckgen.messages import Message, messages


def _retired(prefix: str, texts: Mapping[str, str | tuple[str, str]]) -> dict[str, Message]:
    """Made through this function, they are not collected with deckgen's own words."""
    return messages(prefix, texts)


RETIRED_PHRASES = _retired(
    "phrase",
    {
        "join": "{a} together with {b}",
        "size": "the number of cards in {a}",
        "only": "the cards in {a} for which {b}",
        "only.labelled": "the {name} cards in {a}",
        "count": "the number of {a}",
        "sum.field": "the total {name} in {a}",
        "has.none": "there are no cards in {a}",
        "has.some": "there is a card in {a}",
        "has.eq": (
            "there is exactly {count} card in {a}",
            "there are exactly {count} cards in {a}",
        ),
        "has.ge": (
            "there is at least {count} card in {a}",
            "there are at least {count} cards in {a}",
        ),
        "has.le": (
            "there is at most {count} card in {a}",
            "there are at most {count} cards in {a}",
        ),
        "has.lt": (
            "there is less than {count} card in {a}",
            "there are fewer than {count} cards in {a}",
        ),
        "has.gt": (
            "there is more than {count} card in {a}",
            "there are more than {count} cards in {a}",
        ),
        "is": "{a} counts as {name}",
        "not.is": "{a} does not count as {name}",
        "any": "for at least one of {a}, {b}",
        "any.card": "for some card in {a}, {b}",
        "any.labelled": "there is at least one {name} card in {a}",
        "all": "for each of {a}, {b}",
        "all.card": "for each card in {a}, {b}",
        "cards.in": "all the cards in {a}",
    },
)
RETIRED_SENTENCES = _retired(
    "sentence",
    {
        "draw.to": "Draw {cards} from {source} into {pile}.",
        "move": "Move {cards} to {pile}.",
        "move.from": "Move {cards} from {source} to {pile}.",
        "take.from": "Take {cards} from {source} into {pile}.",
        "discard.from": "Discard {cards} from {source}.",
        "play": "Play a card from {source}.",
        "play.to": "Play a card from {source} to {pile}.",
        "choose": "Choose one of {among} as the {name}.",
        "choose.card": "Choose a card from {among} as the {name}.",
        "choose.trait": "Name any {trait} as the {name}.",
        "choose.where": "You may choose it only if {condition}.",
        "for_each": "Take each of {among} in turn as the {name}:",
        "for_each.trait": "Take each {trait} in turn as the {name}:",
        "for_each.where": "Skip it unless {condition}.",
        "as": "This is done by {players}, as “you”:",
        "win": "The game is won by {players}.",
        "lose": "That is the end of the game for {players}.",
        "before": "Play this at once when {cards} is about to take effect:",
        "after": "Play this just after an opponent has played {cards}:",
    },
)
