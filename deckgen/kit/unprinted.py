"""Values that the rules use, and that are neither on the cards nor in the booklet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple

from deckgen.booklet.field_tables import is_tabulated, read_by_rules
from deckgen.deck.model import Card, Deck, Field
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.faces.faces import Faces
from deckgen.playtest.findings import Finding, listed, value_at
from deckgen.source.values import Entries, Items, Text, Value

# What is written under these keys is for people, and under these for the checker alone.
_PROSE = {
    "text",
    "title",
    "subtitle",
    "about",
    "goal",
    "note",
    "attempt",
    "label",
    "flavor",
    "corner",
}
_UNPRINTED = {"advice", "adjustable", "accept", "variants", "totals", "numbers", "guide", "rulings"}
# Smaller numbers are often spelt out, in any language.
_SPELT_UP_TO = 20
_ENGLISH = (
    "zero|no", "one|a|an", "two|twice|both|pair", "three", "four", "five", "six", "seven", "eight",
    "nine", "ten", "eleven", "twelve|dozen", "thirteen", "fourteen", "fifteen", "sixteen",
    "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip


def unprinted_values(faces: Faces) -> Iterator[Finding]:
    deck = faces.wording.deck
    prose = " ".join(_texts(deck.source, is_prose=False))
    reader, read = _Reader(faces, prose), _fields_read(deck)
    for field in deck.fields.values():
        if field.id in read and (cards := reader.unreadable(field)):
            yield _about_field(deck, field, cards)
    yield from _hidden_numbers(deck, prose)


def _fields_read(deck: Deck) -> set[str]:
    assert deck.rules
    names = read_by_rules(deck)
    for part in (part for term in deck.rules.terms.values() for part in term.walk()):
        if part.op == "is" and part.name not in deck.by_id:
            names.update(trait for trait, values in deck.traits.items() if part.name in values)
        elif part.op == "figure":
            names.update(deck.traits.get(part.args[1].type.trait or "", ()))
    return names


def _about_field(deck: Deck, field: Field, cards: list[Card]) -> Finding:
    message = (
        f"the rules use the `{field.id}` of {listed([card.id for card in cards])}, but players "
        "can read it nowhere"
    )
    mend = f"declare it with `print: front`, or put {{{field.id}}} in the cards' text."
    if field.id in deck.traits:
        mend = (
            f"put {{{field.id}}} in the cards' title or text, or give each value its own `symbol`."
        )
    group = value_at(deck.source, "traits" if field.id in deck.traits else "fields")
    place = group.key_place(field.id) if isinstance(group, Entries) else cards[0].place
    return Finding("warning", "unprinted-value", message, place, mend)


class _Reader:
    """Looks at the cards as a player does. In doubt, a value can be read."""

    def __init__(self, faces: Faces, prose: str) -> None:
        self._faces, self._deck, self._prose = faces, faces.wording.deck, prose
        # A translation may inflect a value's name past recognition.
        self._wording = Wording(self._deck)
        self._cards = [card for card in self._deck.cards if card.copies]
        self._words: dict[Card, str] = {}

    def unreadable(self, field: Field) -> list[Card]:
        having = [card for card in self._cards if card.facts.get(field.id) not in (None, 0, ())]
        unseen = [card for card in having if not self._is_placed(card, field)]
        if unseen and is_tabulated(self._wording, Secrets(self._deck), field, having):
            # The booklet's table goes by name, which is no help between twins.
            names = [self._wording.title(card) for card in self._cards]
            values: dict[str, set[object]] = defaultdict(set)
            for name, card in zip(names, self._cards, strict=True):
                values[name].add(card.facts.get(field.id))
            unseen = [card for card in unseen if len(values[self._wording.title(card)]) > 1]
            if unseen and self._goes_with_looks(field):
                return []
        elif field.type not in ("number", "decimal", "numbers") and self._goes_with_looks(field):
            return []
        return [card for card in unseen if not self._is_said(card, field)]

    def _is_placed(self, card: Card, field: Field) -> bool:
        sides = card.front, card.back
        names = (name for face in sides for text in face.messages for name in text.placeholders)
        return (
            any(field.id in face.rows for face in sides)
            or field.id in {name.partition(".")[0] for name in names}
            or field.id in self._faces.layout_names(card)
            or f"{{{card.id}.{field.id}" in self._prose
        )

    def _is_said(self, card: Card, field: Field) -> bool:
        wording, fact = self._wording, card.facts[field.id]
        if card not in self._words:
            words = [
                w for face in (card.front, card.back) for w in astuple(wording.face(card, face))
            ]
            self._words[card] = " ".join([*words, wording.say(card.about, card)]).casefold()
        said = wording.say(field.title) if fact is True else str(wording.fact(card.id, field.id))
        if isinstance(fact, str):
            return said.casefold() in self._words[card] or fact.casefold() in self._words[card]
        numbers = re.findall(r"\d+", said) if fact is not True else []
        return (
            all(_has_number(self._words[card], int(n)) for n in numbers)
            if numbers
            else said.casefold() in self._words[card]
        )

    def _goes_with_looks(self, field: Field) -> bool:
        """Whether each value has its own colour, symbol or some such mark."""
        cards = [card for card in self._cards if card.facts.get(field.id)]
        if len({card.facts[field.id] for card in cards}) < 2:
            # Then what has to show is whether a card has the value at all.
            cards = self._cards
        values = [card.facts.get(field.id) or None for card in cards]
        return any(
            len(set(zip(marks, values, strict=True))) == len(set(marks)) == len(set(values))
            for marks in zip(*map(_marks, cards), strict=True)
        )


def _marks(card: Card) -> tuple[object, ...]:
    face = card.front
    words = (text and text.text for text in (face.label, face.corner, face.subtitle, face.text))
    picture = face.image and (face.image.path, face.image.data)
    return (
        face.color,
        face.symbol,
        (face.color, face.symbol),
        picture,
        face.layout,
        card.kind,
        *words,
    )


def _has_number(words: str, number: int) -> bool:
    spelt = f"|{_ENGLISH[number]}" if 0 <= number <= _SPELT_UP_TO else ""
    return bool(re.search(rf"(?<!\d){abs(number)}(?!\d)|\b(?:{abs(number)}{spelt})\b", words, re.I))


def _hidden_numbers(deck: Deck, prose: str) -> Iterator[Finding]:
    """One of `numbers:` that is used only where a `text` takes the place of the sentence."""
    uses = list(_formulas(deck.source, None))
    for name, number in deck.numbers.items():
        word = re.compile(rf"(?<![\w.]){re.escape(name)}(?!\w)")
        texts = [text for formula, text in uses if word.search(formula)]
        may_be_spelt = abs(number) <= _SPELT_UP_TO and not deck.language.startswith("en")
        is_said = f"{{{name}}}" in prose or _has_number(prose, number) or may_be_spelt
        if texts and all(text is not None for text in texts) and not is_said:
            message = (
                f"the rules use `{name}`, which is {number:,}, but players can read it nowhere"
            )
            mend = f"this `text` replaces the sentence that gave it. Put {{{name}}} in it."
            assert texts[0] is not None
            yield Finding("warning", "unprinted-value", message, texts[0].place, mend)


def _formulas(
    value: Value, text: Value | None, is_rule: bool = False
) -> Iterator[tuple[Text, Value | None]]:
    """Each value of the rules, with the `text` that is printed in its place, if there is one."""
    if isinstance(value, Entries):
        for key, inner in value.items():
            if key not in _PROSE | _UNPRINTED:
                starts = key in ("rules", "reaction") or key.startswith("when_")
                yield from _formulas(inner, value.get("text", text), is_rule or starts)
    elif isinstance(value, Items):
        for inner in value:
            yield from _formulas(inner, text, is_rule)
    elif is_rule:
        yield value, text


def _texts(value: Value, is_prose: bool) -> Iterator[str]:
    if isinstance(value, Entries):
        for key, inner in value.items():
            yield from () if key in _UNPRINTED else _texts(inner, is_prose or key in _PROSE)
    elif isinstance(value, Items):
        for inner in value:
            yield from _texts(inner, is_prose)
    elif is_prose:
        yield value
