"""Tables of the cards' fields: costs, needs, and numbers that the cards do not show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from deckgen.booklet.card_index import CardIndex, sorted_by
from deckgen.booklet.record import Record
from deckgen.booklet.words import WORDS
from deckgen.deck.model import Card, Deck, Field
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.rules.sentences.grammar import capitalised
from deckgen.source.schema import Model

_MOST_COLUMNS = 8
_MOST_NAMED = 60
_MOST_ACROSS, _MOST_LETTERS_ACROSS = 14, 60  # A table this small lies sideways, in one row.

# A heading, whether the cells are numbers, and the cells.
Column = tuple[str, bool, Sequence[str | int]]


def field_tables(wording: Wording, index: CardIndex) -> tuple[Record, ...]:
    tables = []
    for field in wording.deck.fields.values():
        owners = [card for card in index.cards if field.id in card.facts]
        if not is_tabulated(wording, index.secrets, field, owners):
            continue
        listing = [card for card in owners if wording.rows(card, field)]
        columns = (
            _listed(wording, field, listing) if listing else _values(wording, index, field, owners)
        )
        tables.append(_table(wording, field, columns))
    return tuple(tables)


def is_tabulated(wording: Wording, secrets: Secrets, field: Field, owners: list[Card]) -> bool:
    if field.id in secrets.fields or field.print == "no":
        return False
    return any(wording.rows(card, field) for card in owners) or (
        _is_unprinted(field, owners) and field.id in read_by_rules(wording.deck)
    )


def _table(wording: Wording, field: Field, columns: list[Column]) -> Record:
    return Record(
        title=capitalised(wording.say(field.title)),
        columns=tuple(Record(title=title, numeric=numeric) for title, numeric, _ in columns),
        rows=tuple(zip(*(cells for _, _, cells in columns), strict=True)),
    )


def read_by_rules(deck: Deck) -> set[str]:
    """The names of the fields that matter in play."""
    if deck.rules is None:
        return set()
    terms = (part for term in deck.rules.terms.values() for part in term.walk())
    rules = deck.rules.rules
    named = _named_by_steps((rules.spec, *(design.behaviour for design in rules.designs)))
    return {term.name for term in terms if term.op == "field"} | set(named)


def _named_by_steps(value: object) -> Iterator[str]:
    if isinstance(value, Model):
        yield from filter(None, map(vars(value).get, ("with_", "highest", "lowest")))
        value = vars(value)
    if isinstance(value, dict | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _named_by_steps(item)


def _is_unprinted(field: Field, owners: list[Card]) -> bool:
    return field.type == "number" and not all(_shows(card, field) for card in owners)


def _shows(card: Card, field: Field) -> bool:
    """Whether the front prints this number, by name or as its corner."""
    front = card.front
    if field.id in front.rows:
        return True
    if front.corner and front.corner.text == str(card.facts[field.id]):
        return True
    return any(field.id in message.placeholders for message in front.messages)


def _values(wording: Wording, index: CardIndex, field: Field, owners: list[Card]) -> list[Column]:
    by_value = sorted_by(owners, lambda card: int(str(card.facts[field.id])))
    values = sorted(by_value, reverse=True)
    names = [index.name(by_value[value], _MOST_NAMED) for value in values]
    if len(names) <= _MOST_ACROSS and sum(map(len, names)) <= _MOST_LETTERS_ACROSS:
        labels: Column = (
            wording.say(WORDS["card"]),
            False,
            [capitalised(wording.say(field.title))],
        )
        return [labels, *((name, True, [value]) for name, value in zip(names, values, strict=True))]
    return [(wording.say(WORDS["card"]), False, names), (wording.say(field.title), True, values)]


def _listed(wording: Wording, field: Field, owners: list[Card]) -> list[Column]:
    """What most rows list gets a column of numbers. The rest is written out."""
    rows = [dict(wording.rows(card, field)) for card in owners]
    uses = Counter(card for row in rows for card in row)
    common = [card for card, count in uses.items() if count > len(rows) / 2]
    numbers: list[Column] = [
        (wording.title(card), True, [row.get(card, "–") for row in rows]) for card in common
    ]
    kinds = {card.kind for card in owners}
    kind = kinds.pop() if len(kinds) == 1 else None
    heading = wording.say(kind.title if kind else WORDS["card"])
    columns: list[Column] = [(heading, False, [wording.title(card) for card in owners])]
    columns += _named_cards(wording, owners)
    if len(common) > _MOST_COLUMNS:
        common, numbers = [], []
    rest = [_written_out(wording, (p for p in row.items() if p[0] not in common)) for row in rows]
    if any(rest):
        columns.append((wording.say(field.title), False, rest))
    return columns + numbers


def _named_cards(wording: Wording, owners: list[Card]) -> list[Column]:
    """A column for each field in which all these cards name another."""
    deck = wording.deck
    return [
        (wording.say(field.title), False, [wording.fact(c.id, field.id) or "" for c in owners])
        for field in deck.fields.values()
        if field.type in ("card", *deck.kinds) and all(field.id in c.facts for c in owners)
    ]


def _written_out(wording: Wording, counts: Iterable[tuple[Card, int]]) -> str:
    titled = ((wording.title(card), count) for card, count in counts)
    return wording.catalogue.listing(
        title if count == 1 else wording.say(WORDS["times"], count=count, card=title)
        for title, count in titled
    )
