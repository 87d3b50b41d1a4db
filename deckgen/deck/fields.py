"""The fields that a deck declares for its cards, and the reading of their values."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from deckgen.deck.limits import MAX_FIELDS, suggest_among, too_many_fields
from deckgen.deck.model import Field
from deckgen.deck.schema import LATER_KEYS, CardEntry, DeckFile, FieldEntry
from deckgen.diagnostics import Diagnostic, Problems
from deckgen.messages import Message
from deckgen.rules.model import Fact
from deckgen.source.schema import (
    Invalid,
    Prose,
    as_list,
    read_flag,
    read_number,
    read_prose,
    read_text,
)
from deckgen.source.values import Entries, Text, Value

TYPES = ("number", "numbers", "yes-no", "text", "card", "cards")
MAX_NEEDED = 100
# A deck's own kind or trait of this name comes first.
DECIMAL = "decimal"


class TypedDecimal(Decimal):
    """An exact number, which prints as its author wrote it."""

    typed: str


def title_for(prose: Prose | None, key: str, name: str) -> Message:
    """The author's title, or else the id as words."""
    words = name.replace("-", " ").replace("_", " ")
    return prose.message(key) if prose else Message(key, words[:1].upper() + words[1:])


def declare_fields(file: DeckFile, problems: Problems) -> dict[str, Field]:
    """Every declared field, and one for each trait. A faulty one is reported and left out."""
    fields = {}
    names = (*file.traits, *file.fields)
    if len(names) > MAX_FIELDS:
        raise too_many_fields(names[MAX_FIELDS].place)
    for name in names:
        if (name in CardEntry.names() and name not in LATER_KEYS) or name in fields:
            message = f"cards already have a key `{name}`"
            problems.error("duplicate", message, name.place, "choose another name.")
        elif name in file.traits and name in (*TYPES, "player"):
            message = f"`{name}` already names a type"
            problems.error("duplicate", message, name.place, "choose another name for this trait.")
        elif name in file.traits:
            fields[str(name)] = Field(name, name, title_for(None, f"fields.{name}.title", name))
        else:
            entry = file.fields[name]
            if fault := _fault(entry, file):
                problems.extend([fault])
                continue
            title = title_for(entry.title, f"fields.{name}.title", name)
            fields[str(name)] = Field(
                name, entry.type, title, entry.per, entry.reverse, entry.print, entry.unit
            )
    return fields


def _fault(entry: FieldEntry, file: DeckFile) -> Diagnostic | None:
    types = [*TYPES, DECIMAL, *file.kinds, *file.traits]
    if entry.type not in types:
        message = f"`{entry.type}` is not a type of field"
        mend = suggest_among(entry.type, types)
        return Diagnostic("error", "unknown-name", message, entry.type.place, mend)
    if entry.per and entry.type != "numbers":
        message = "only a list of numbers can have one `per` card"
        mend = "use `type: numbers`, or remove `per`."
        return Diagnostic("error", "invalid", message, entry.per.place, mend)
    if entry.per and entry.per not in file.kinds:
        message = f"there is no kind `{entry.per}`"
        mend = suggest_among(entry.per, file.kinds)
        return Diagnostic("error", "unknown-name", message, entry.per.place, mend)
    if entry.unit and entry.type not in ("number", DECIMAL):
        mend = "use `type: decimal`, or remove `unit`."
        return Diagnostic("error", "invalid", "only a number has a `unit`", entry.unit.place, mend)
    if entry.reverse and entry.type not in ("card", *file.kinds):
        message = "only a field that names a card can have a `reverse`"
        return Diagnostic("error", "invalid", message, entry.reverse.place, "remove `reverse`.")
    return None


@dataclass(frozen=True)
class FieldReader:
    # The kind of each card in the deck, by id.
    kinds: Mapping[str, str | None]
    traits: Mapping[str, Collection[str]]

    def read(self, field: Field, value: Value) -> Fact | Prose:
        """Raises Invalid."""
        match field.type:
            case "number":
                return read_number(value)
            case "yes-no":
                return read_flag(value)
            case "text":
                return read_prose(value)
            case "numbers":
                return self._numbers(field, value)
            case "cards":
                return self._cards(value)
            case "card":
                return _one_of(read_text(value), self.kinds, "card")
            case trait if trait in self.traits:
                return _one_of(read_text(value), self.traits[trait], trait)
            case "decimal" if not self._of_kind(DECIMAL):
                return _read_decimal(value)
            case kind:
                return _one_of(read_text(value), self._of_kind(kind), kind)

    def _of_kind(self, kind: str) -> Collection[str]:
        return self._by_kind.get(kind, ())

    @cached_property
    def _by_kind(self) -> dict[str | None, dict[str, None]]:
        found: dict[str | None, dict[str, None]] = {}
        for card, kind in self.kinds.items():
            found.setdefault(kind, {})[card] = None
        return found

    def _numbers(self, field: Field, value: Value) -> tuple[int, ...]:
        numbers = tuple(read_number(item) for item in as_list(value))
        labels = self._of_kind(field.per) if field.per else []
        if labels and len(numbers) != len(labels):
            message = f"`{field.id}` has {len(numbers)} numbers, and needs {len(labels)}"
            raise Invalid(message, f"give one for each of: {', '.join(labels)}.")
        return numbers

    def _cards(self, value: Value) -> tuple[str, ...]:
        if isinstance(value, Entries):
            counts = [(card, read_number(n, 0, MAX_NEEDED)) for card, n in value.items()]
        else:
            counts = [(card, 1) for card in as_list(value)]
        ids = [(_one_of(read_text(card), self.kinds, "card"), count) for card, count in counts]
        if sum(count for _, count in ids) > MAX_NEEDED:
            raise Invalid(f"this lists more than the limit of {MAX_NEEDED} cards", "list fewer.")
        return tuple(card for card, count in ids for _ in range(count))


def _read_decimal(value: Value) -> Decimal:
    typed = read_text(value).strip()
    digits = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", typed.replace("−", "-"))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", digits):
        mend = "leave the comma out, or write a point if it marks decimals."
        raise Invalid(f"`{typed}` is unclear: its comma may mark thousands or not", mend)
    has_thousands = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits)
    digits = digits.replace(",", "" if has_thousands else ".")
    if not re.fullmatch(r"[+-]?(\d{1,9}(\.\d{1,9})?|\.\d{1,9})", digits):
        mend = "write it as in `3.7`, with up to nine digits on each side of the point."
        raise Invalid(f"`{typed}` is not a decimal number", mend)
    number = TypedDecimal(digits)
    number.typed = typed
    return number


def _one_of(name: Text, known: Collection[str], what: str) -> str:
    if name not in known:
        raise Invalid(f"there is no {what} `{name}`", suggest_among(name, known), name.place)
    return str(name)
