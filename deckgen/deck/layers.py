"""A card is a stack of entries: its kind's, its traits' values', its pattern's, then its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from deckgen.deck.limits import MAX_CARDS, suggest_among, too_many_cards
from deckgen.deck.schema import LATER_KEYS, CardEntry, DeckFile
from deckgen.diagnostics import Place, Problems
from deckgen.messages import Message, fill
from deckgen.source.schema import Invalid, read_id
from deckgen.source.validation import salvage
from deckgen.source.values import Entries, Text, Value

# A kind's or trait value's own name and description are not handed down to its cards.
_NOT_INHERITED = ("title", "about")


@dataclass(frozen=True)
class Layer:
    """One validated entry, and the prefix of its messages' keys."""

    key: str
    entry: CardEntry
    source: Entries
    is_group: bool = False

    @cached_property
    def given(self) -> dict[str, object]:
        fields = self.entry.model_extra or {}
        return {
            name: fields[name] if name in fields else getattr(self.entry, name)
            for name in (*sorted(self.entry.model_fields_set - fields.keys()), *fields)
            if not (self.is_group and name in _NOT_INHERITED)
        }


@dataclass(frozen=True)
class LayerStack:
    id: str
    place: Place
    # For each key, the topmost layer that gives it, and its value.
    top: Mapping[str, tuple[Layer, object]]


class Layers:
    def __init__(self, file: DeckFile, problems: Problems) -> None:
        self.file, self.problems = file, problems
        # Keys that were dropped for their errors: what depends on them is not reported again.
        self.faulty: set[str] = set()
        self.all: list[Layer] = []
        self._made_by_patterns = 0
        self.shadowed = [key for key in LATER_KEYS if key in file.fields or key in file.traits]
        if len(file.cards) > MAX_CARDS:
            raise too_many_cards(list(file.cards)[MAX_CARDS].place)
        self.kinds = {
            str(name): self._layer(f"kinds.{name}", value, is_group=True)
            for name, value in file.kinds.items()
        }
        self.traits = {
            str(trait): {
                str(name): self._layer(f"traits.{trait}.{name}", value, is_group=True)
                for name, value in values.items()
            }
            for trait, values in file.traits.items()
        }

    def stacks(self) -> list[LayerStack]:
        own: dict[str, list[Layer]] = {}
        places: dict[str, Place] = {}
        for name, value in self.file.cards.items():
            layer = self._layer(f"cards.{name}", value)
            if "for_each" in self.faulty and "{" in name and not layer.entry.for_each:
                continue
            try:
                for card, layers in self._expand(name, layer):
                    # A card listed by name refines the one that a pattern makes, wherever it is.
                    below = own.get(card, [])
                    own[card] = layers + below if layer.entry.for_each else below + layers
                    places.setdefault(card, name.place)
            except Invalid as invalid:
                place = invalid.place or name.place
                self.problems.error("invalid", invalid.message, place, invalid.mend)
        return [self._stack(card, places[card], layers) for card, layers in own.items()]

    def _layer(self, key: str, value: Value, is_group: bool = False) -> Layer:
        if isinstance(value, Text) and value:
            value = Entries([("title", value)], value.place)
        entry, faulty = self._validate(value)
        self.faulty |= faulty
        source = value if entry and isinstance(value, Entries) else Entries((), value.place)
        if entry is None:
            entry = CardEntry.model_validate(source)
            self.faulty.add("title")
        if is_group and entry.for_each:
            message, mend = "only a card can have `for_each`", "move it to an entry under `cards:`."
            self.problems.error("invalid", message, source.key_place("for_each"), mend)
        self.all.append(Layer(key, entry, source, is_group))
        return self.all[-1]

    def _validate(self, value: Value) -> tuple[CardEntry | None, set[str]]:
        if not (self.shadowed and isinstance(value, Entries)):
            return salvage(CardEntry, value, self.problems)
        entry, faulty = salvage(CardEntry, value.without(self.shadowed), self.problems)
        if entry and entry.model_extra is not None:
            entry.model_extra.update({key: value[key] for key in self.shadowed if key in value})
        return entry, faulty

    def _expand(self, name: Text, layer: Layer) -> Iterator[tuple[str, list[Layer]]]:
        traits = layer.entry.for_each
        if not traits:
            if Message("", name).placeholders:
                mend = "add `for_each:` with the traits that it names."
                raise Invalid("this id has braces, but makes only one card", mend)
            yield str(read_id(name)), [layer]
            return
        for trait in traits:
            if trait not in self.traits:
                mend = suggest_among(trait, self.traits, "declare it under `traits:`")
                raise Invalid(f"there is no trait `{trait}`", mend, trait.place)
            if not self.traits[trait]:
                mend = "list them under `traits:`."
                raise Invalid(f"`{trait}` has no values to make cards from", mend, trait.place)
        if sorted(Message("", name).placeholders) != sorted(traits):
            example = "-".join(f"{{{trait}}}" for trait in dict.fromkeys(traits))
            raise Invalid("this id must name each trait in `for_each`, once", f'write "{example}".')
        self._made_by_patterns += prod(len(self.traits[trait]) for trait in traits)
        if self._made_by_patterns > MAX_CARDS:
            raise too_many_cards(name.place)
        made = set()
        for values in product(*(self.file.traits[trait] for trait in traits)):
            chosen = Entries(zip(traits, values, strict=True), name.place)
            card = read_id(Text(fill(name, dict(zip(traits, values, strict=True))), name.place))
            if card in made:
                mend = "put a hyphen between the traits, or rename a value."
                raise Invalid(f"this makes two cards with the id `{card}`", mend)
            made.add(card)
            entry, _ = self._validate(chosen)
            assert entry
            yield str(card), [layer, Layer(layer.key, entry, chosen)]

    def _stack(self, card: str, place: Place, own: list[Layer]) -> LayerStack:
        top = _flatten(own)
        if not self.traits and "kind" not in top:
            return LayerStack(card, place, top)
        kind = _flatten(self._trait_layers(top) + own).get("kind", (None, None))[1]
        below = []
        if kind in self.kinds:
            below = [self.kinds[str(kind)]]
        elif isinstance(kind, Text):
            mend = suggest_among(kind, self.kinds, "declare it under `kinds:`")
            self.problems.error("unknown-name", f"there is no kind `{kind}`", kind.place, mend)
            self.faulty.add("kind")
        return LayerStack(
            card, place, _flatten(below + self._trait_layers(_flatten(below + own)) + own)
        )

    def _trait_layers(self, top: Mapping[str, tuple[Layer, object]]) -> list[Layer]:
        named = [(trait, top[trait][1]) for trait in self.traits if trait in top]
        return [
            self.traits[trait][value]
            for trait, value in named
            if isinstance(value, str) and value in self.traits[trait]
        ]


def _flatten(layers: list[Layer]) -> dict[str, tuple[Layer, object]]:
    return {name: (layer, value) for layer in layers for name, value in layer.given.items()}
