"""A deck's words in one language, with their placeholders filled from its data."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain

from deckgen.deck.fields import TypedDecimal, title_for
from deckgen.deck.games.model import CELL_KEY
from deckgen.deck.limits import (
    MAX_PLACEHOLDER_DEPTH,
    MAX_PLACEHOLDERS,
    MAX_TEXT_LENGTH,
    suggest_among,
)
from deckgen.deck.model import Card, Deck, Face, Field
from deckgen.diagnostics import Diagnostic
from deckgen.messages import Catalogue, Message, messages
from deckgen.rules.model import Rules
from deckgen.rules.sentences.grammar import words
from deckgen.rules.sentences.literal import LiteralSentences
from deckgen.rules.sentences.rulebook import RuleBook
from deckgen.rules.sentences.steps import Sentences
from deckgen.rules.sentences.voice import Outline, flatten
from deckgen.source.cells import CellPlace
from deckgen.source.schema import Invalid, Model, Prose

_WORDS = messages("value", {"yes": "yes", "no": "no", "times": "{count} × {card}", "kind": "kind"})
_LETTERS_PER_LOOKUP = 50


@dataclass(frozen=True)
class FaceWords:
    """Card markup for each part of a face; empty where it has none."""

    title: str
    subtitle: str
    text: str
    flavor: str
    label: str
    corner: str
    corner_unit: str


@dataclass(frozen=True)
class LabelledRow:
    """A field's title and a card's value for it, as markup, and the messages that they are from."""

    field: str
    label: str
    value: str
    label_message: Message
    value_message: Message | None


class Wording:
    """Every method returns card markup. Only a deck that is not yet proofread raises Invalid."""

    def __init__(self, deck: Deck, catalogue: Catalogue | None = None) -> None:
        self.deck = deck
        self.catalogue = catalogue or Catalogue(deck.language)
        self._depth = self._lookups = 0
        # Roughly how many characters have been handled, for whoever must bound the work.
        self.spent = 0

    def say(self, message: Message | None, card: Card | None = None, /, **given: str | int) -> str:
        """`given` placeholders are added to those of the deck and the card."""
        if message is None:
            return ""
        # A game gives its cards fields of which its table knows nothing.
        card = None if message.key.startswith(CELL_KEY) else card
        _check_length(max(len(message.text), len(message.plural or "")))
        needed = [name for name in message.placeholders if name not in given]
        self._lookups = len(needed) + (self._lookups if self._depth else 0)
        self.spent += len(message.text) + _LETTERS_PER_LOOKUP * len(needed)
        self._depth += 1
        try:
            if self._depth > MAX_PLACEHOLDER_DEPTH:
                fault = "this text's placeholders lead back to it, or through more than the limit"
                raise Invalid(f"{fault} of {MAX_PLACEHOLDER_DEPTH} texts", "write one of them out.")
            if self._lookups > MAX_PLACEHOLDERS:
                fault = f"this text needs more than the limit of {MAX_PLACEHOLDERS:,} placeholders"
                raise Invalid(fault, "write some of them out.")
            values = {name: self._value(name, message, card) for name in needed}
            for name in message.names_in_maths:
                # In a quiz with columns A and B, \frac{a}{b} is still algebra.
                is_variable = len(name) == 1 and self._is_as_typed(message)
                if name not in given and name not in values and not is_variable:
                    with suppress(Invalid):
                        values[name] = self._placeholder(name, card)
        finally:
            self._depth -= 1
        if message.plural is not None and not isinstance((values | given)[message.count], int):
            raise Invalid(f"`{message.count}` is not a number", "name a number under `count`.")
        forms = f"{message.text}{message.plural or ''}"
        _check_length(sum(forms.count(f"{{{n}}}") * len(str(v)) for n, v in values.items()) // 2)
        text = self.catalogue.say(message, **values, **given)
        _check_length(len(text))
        self.spent += len(text)
        return text

    def title(self, card: Card) -> str:
        """A name for the card, even if it prints none."""
        return self.say(
            card.front.title or title_for(None, f"cards.{card.id}.title", card.id), card
        )

    def face(self, card: Card, face: Face) -> FaceWords:
        """A front with no subtitle names its kind, and one with no text spells out its rules."""
        is_front = face is card.front
        subtitle = face.subtitle or (card.kind.title if card.kind and is_front else None)
        text = self.say(face.text, card)
        if face.text is None and is_front:
            text = "\n".join(flatten(self.rules_of(card)))
        corner = self.say(face.corner, card) if self.has_corner(card, face) else ""
        return FaceWords(
            title=self.say(face.title, card),
            subtitle=self.say(subtitle, card),
            text=text,
            flavor=self.say(face.flavor, card),
            label=self.say(face.label, card),
            corner=corner,
            corner_unit=self.say(face.corner_unit, card) if corner else "",
        )

    def labelled_rows(self, card: Card, face: Face) -> list[LabelledRow]:
        rows = []
        for field in (self.deck.fields[name] for name in face.rows):
            label, value = self.say(field.title), str(self._part(card, field.id))
            rows.append(LabelledRow(field.id, label, value, field.title, card.texts.get(field.id)))
        return rows

    def has_corner(self, card: Card, face: Face) -> bool:
        """A kind may put a field in the corner, and leave it bare on cards without that field."""
        fields = (
            [n for n in face.corner.placeholders if n in self.deck.fields] if face.corner else []
        )
        return all(name in card.facts or name in card.texts for name in fields)

    def rows(self, card: Card, field: Field) -> list[tuple[Card, int]]:
        """A field that lists cards, or a number `per` card, as a table. Others have no rows."""
        fact = card.facts.get(field.id)
        if isinstance(fact, tuple) and field.type == "cards":
            return [(self.deck.by_id[str(name)], n) for name, n in Counter(fact).items()]
        if isinstance(fact, tuple) and field.per:
            return list(zip(self.deck.of_kind(field.per), map(int, fact), strict=False))
        return []

    @cached_property
    def rulebook(self) -> RuleBook | None:
        if not self.deck.rules:
            return None
        sentences = LiteralSentences if self.catalogue.is_literal else Sentences
        return RuleBook(sentences(self.deck.rules, self))

    def hard_to_read(self) -> list[Diagnostic]:
        """A card with a text of its own has no generated sentences."""
        if not (self.deck.rules and self.rulebook):
            return []
        designs = self.deck.rules.rules.by_id
        said = (designs[card.id] for card in self.deck.cards if card.front.text is None)
        # Cards of a kind share their rules.
        distinct = {tuple(map(id, vars(each.behaviour).values())): each for each in said}
        return self.rulebook.hard_to_read(distinct.values())

    def rules_of(self, card: Card) -> Outline:
        if not (self.deck.rules and self.rulebook):
            return ()
        return self.rulebook.card(self.deck.rules.rules.by_id[card.id])

    @cached_property
    def rule_messages(self) -> dict[int, Message]:
        return _rule_messages(self.deck.rules.rules) if self.deck.rules else {}

    def prose(self, prose: Prose, card: str | None = None) -> str:
        return self.say(self.rule_messages[id(prose)], self.deck.by_id[card] if card else None)

    def label(self, name: str, trait: str | None = None) -> str:
        deck = self.deck
        if trait is None and name in deck.by_id:
            return self.title(deck.by_id[name])
        own = deck.traits.get(trait or "")
        groups = [deck.kinds, *deck.traits.values()] if own is None else [own]
        return self.say(next(group[name] for group in groups if name in group).title)

    def name_as_title(self, name: str) -> str:
        return self.say(title_for(None, f"rules.titles.{name}", name))

    def field_title(self, name: str) -> str:
        return self.say(_WORDS["kind"] if name == "kind" else self.deck.fields[name].title)

    def written_title(self, field: str) -> str | None:
        return self.deck.fields[field].title.text if field in self.deck.fields else None

    def holder_title(self, name: str) -> str:
        rules = self.deck.rules.rules if self.deck.rules else None
        declared = rules and (
            rules.piles.get(name) or rules.counters.get(name) or rules.terms.get(name)
        )
        if declared and declared.title:
            return self.prose(declared.title)
        return self.say(Message(f"rules.names.{name}", words(name)))

    def fact(self, card: str, name: str) -> str | int | None:
        return self._part(self.deck.by_id[card], name)

    def _value(self, name: str, message: Message, card: Card | None) -> str | int:
        try:
            return self._placeholder(name, card)
        except Invalid:
            if self._is_as_typed(message) and self._depth == 1:
                return f"{{{name}}}"
            raise

    def _is_as_typed(self, message: Message) -> bool:
        """Whether it is a cell whose author may never have heard of placeholders."""
        if not isinstance(message.place, CellPlace):
            return False
        fields = (self.deck.fields.get(part) for part in message.key.split(".")[1:])
        is_listed = any(field and field.print for field in fields)
        return self.deck.braces or is_listed or message.key == "sets.cards.title"

    def _placeholder(self, name: str, card: Card | None) -> str | int:
        owner, _, part = name.partition(".")
        deck, value = self.deck, None
        if card and (value := self._part(card, name)) is not None:
            return value
        if name in self._deck_values:
            return self._deck_values[name]
        if owner in deck.by_id and part:
            value = self._part(deck.by_id[owner], part)
        elif owner in deck.kinds and part == "copies":
            value = self._copies_by_kind[owner]
        if value is not None:
            return value
        if card and name in deck.fields:
            raise Invalid(f"`{card.id}` has no `{name}` to print", f"give the card `{name}:`.")
        known = [
            *self._deck_values,
            *([*card.facts, *card.texts, "copies", "title"] if card else []),
        ]
        owners = [deck.by_id[owner]] if owner in deck.by_id else deck.cards if part else ()
        others = (f"{each.id}.{key}" for each in owners for key in ("title", *each.facts))
        otherwise = f"write {{{{{name}}}}} to print the braces themselves"
        mend = suggest_among(name, chain(known, others), otherwise)
        raise Invalid(f"there is nothing called `{name}` to put in `{{{name}}}`", mend)

    @cached_property
    def _deck_values(self) -> dict[str, int]:
        values = dict(self.deck.numbers)
        if self.deck.rules:
            players = self.deck.rules.spec.players
            values |= {"players.min": players.min, "players.max": players.max}
        return values

    @cached_property
    def _copies_by_kind(self) -> dict[str, int]:
        return {kind: sum(c.copies for c in self.deck.of_kind(kind)) for kind in self.deck.kinds}

    @cached_property
    def _named_by(self) -> dict[tuple[str, object], list[Card]]:
        """For each field's `reverse` and each card's id, the cards whose field names it."""
        found: dict[tuple[str, object], list[Card]] = {}
        for field in self.deck.fields.values():
            for card in self.deck.cards if field.reverse else ():
                found.setdefault((str(field.reverse), card.facts.get(field.id)), []).append(card)
        return found

    def _part(self, card: Card, name: str) -> str | int | None:
        name, _, position = name.partition(".")
        fact = card.facts.get(name)
        if position:
            items: Sequence[int | str] = fact if isinstance(fact, tuple) else ()
            index = int(position) if position.isdecimal() and len(position) < 9 else 0
            item = items[index - 1] if 0 < index <= len(items) else None
            return self.label(item) if isinstance(item, str) else item
        if fact is not None:
            return self._printed(card, self.deck.fields[name])
        if name in card.texts:
            return self.say(card.texts[name], card)
        if name in ("title", "kind"):
            kind = card.kind.title if card.kind else None
            return self.title(card) if name == "title" else self.say(kind)
        if name in ("copies", "min_players"):
            return card.copies if name == "copies" else card.min_players
        naming = self._named_by.get((name, card.id))
        return self.catalogue.listing(map(self.title, naming)) if naming else None

    def _printed(self, card: Card, field: Field) -> str | int:
        fact = card.facts[field.id]
        if isinstance(fact, bool):
            return self.say(_WORDS["yes" if fact else "no"])
        if isinstance(fact, int) and not field.unit:
            return fact
        if isinstance(fact, int | Decimal):
            number = fact.typed if isinstance(fact, TypedDecimal) else str(fact)
            return f"{number}\u00a0{field.unit}" if field.unit else number
        if isinstance(fact, str):
            return self.label(fact, field.type if field.type in self.deck.traits else None)
        if field.type == "numbers":
            return self.catalogue.listing(map(str, fact))
        return self.catalogue.listing(
            self.say(_WORDS["times"], count=n, card=self.title(each)) if n > 1 else self.title(each)
            for each, n in self.rows(card, field)
        )


def _check_length(length: int) -> None:
    if length > MAX_TEXT_LENGTH:
        message = f"this text is longer than the limit of {MAX_TEXT_LENGTH:,} characters"
        raise Invalid(message, "shorten it.")


def _rule_messages(rules: Rules) -> dict[int, Message]:
    """The texts inside the rules, by identity. One that cards share is keyed under the first."""
    found: dict[int, Message] = {}
    roots = [("rules", rules.spec), *((f"cards.{d.id}", d.behaviour) for d in rules.designs)]
    for root, model in roots:
        for key, prose in prose_in(model, root):
            found.setdefault(id(prose), prose.message(key))
    return found


def prose_in(value: object, key: str = "") -> Iterator[tuple[str, Prose]]:
    if isinstance(value, Prose):
        yield key, value
    elif isinstance(value, Model):
        for name, field in type(value).model_fields.items():
            yield from prose_in(getattr(value, name), f"{key}.{field.alias or name}")
    elif isinstance(value, dict | tuple):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from prose_in(item, f"{key}.{step}")
