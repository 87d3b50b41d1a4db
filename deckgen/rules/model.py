"""What the rules compiler is given: the rules, and what it needs to know of the cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeAlias

from deckgen.diagnostics import Place
from deckgen.rules.schema import Behaviour, Counter, Definition, Pile, Reaction, RulesSection
from deckgen.rules.steps import ComeBack, GoOut, Lose, Reverse, Script, Skip, Step, walk

# A number, yes or no, an id, a list of numbers, or card ids (repeated for several copies).
Fact: TypeAlias = int | bool | Decimal | str | tuple[int, ...] | tuple[str, ...]

HOOKS = ("when_played", "when_drawn", "when_swapped")
# The pile that every game has, for cards that are out of play.
BOX = "box"
# The counters that rounds and the order of play bring: whose they are, and what they hold.
_BUILT_IN = {
    "round": (None, None),
    "dealer": (None, "player"),
    "reversed": (None, "yes-no"),
    "skips": ("player", None),
    "out": ("player", "yes-no"),
    "place": ("player", None),
}


@dataclass(frozen=True, eq=False)
class Design:
    """One entry under `cards:`, of which there may be many copies."""

    id: str
    place: Place
    copies: int
    kind: str | None
    facts: Mapping[str, Fact]
    behaviour: Behaviour


@dataclass(frozen=True, eq=False)
class Rules:
    spec: RulesSection
    designs: tuple[Design, ...]
    kinds: tuple[str, ...]
    traits: Mapping[str, tuple[str, ...]]
    # Each field's type: number, yes-no, numbers, cards, text, or the name of a kind or trait.
    fields: Mapping[str, str]
    numbers: Mapping[str, int]
    # The unit of each decimal field that has one.
    units: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def labels(self) -> dict[str, frozenset[int]]:
        """For each trait value, kind and card id, the designs that `card is …` holds for."""
        found: dict[str, set[int]] = {name: set() for name in self.kinds}
        found |= {value: set() for values in self.traits.values() for value in values}
        for index, design in enumerate(self.designs):
            values = [design.facts.get(trait) for trait in self.traits]
            for name in (design.id, design.kind, *values):
                if isinstance(name, str):
                    found.setdefault(name, set()).add(index)
        return {name: frozenset(designs) for name, designs in found.items()}

    @cached_property
    def piles(self) -> dict[str, Pile]:
        """The declared piles, and the box."""
        declared = {str(name): pile for name, pile in self.spec.piles.items()}
        return declared | {BOX: Pile.model_construct(seen_by="nobody")}

    @cached_property
    def counters(self) -> dict[str, Counter]:
        """The declared counters, and those that are built in."""
        found = {str(name): counter for name, counter in self.spec.counters.items()}
        for role, name in self.built_in.items():
            per, holds = _BUILT_IN[role]
            lasts = "round" if role in ("reversed", "skips", "out") else "game"
            values: dict[str, Any] = {"per": per, "holds": holds, "lasts": lasts}
            found[name] = Counter.model_construct(**values)
        return found

    @cached_property
    def built_in(self) -> dict[str, str]:
        """The name of each built-in counter that these rules need. It gives way to the deck's."""
        spec, verbs = self.spec, {type(step) for step in self.all_steps}
        roles = ["round", "dealer"] if spec.rounds else []
        roles += ["reversed"] if Reverse in verbs else []
        roles += ["skips"] if Skip in verbs else []
        roles += ["out", "place"] if verbs & {GoOut, ComeBack} else []
        taken = {*self.labels, *self.numbers, *spec.piles, *spec.counters, *spec.terms}
        names = {role: role for role in roles}
        for role in roles:
            while names[role] in taken:
                names[role] += "_"
        return names

    @property
    def teams(self) -> int:
        """How many there are, or 0. A seat's team is its number modulo this."""
        return 1 if self.spec.cooperative else self.spec.teams or 0

    def first_value(self, name: str) -> int:
        """What a counter starts as, with -1 for nothing."""
        counter = self.counters[name]
        is_amount = counter.holds == "decimal" and counter.holds not in self.traits
        return counter.start if is_amount or counter.holds in (None, "number", "yes-no") else -1

    def per(self, name: str) -> str | None:
        """What there is one of this pile or counter for: `player`, `team` or a trait."""
        declared = self.piles.get(name) or self.counters.get(name)
        return declared.per if declared else None

    def is_per_team(self, name: str) -> bool:
        return self.per(name) == "team" and "team" not in self.traits

    def is_owned(self, name: str) -> bool:
        """Whether this pile or counter is reached through a player, as in `me.score`."""
        return self.per(name) == "player" or self.is_per_team(name)

    def ranks(self, trait: str) -> tuple[int, ...]:
        """What each value counts as: its place from 1, or itself if all are numerals."""
        values = self.values_of(trait)
        order = next((list(o) for name, o in self.spec.order.items() if name == trait), None)
        if order is None and all(value.isdecimal() for value in values):
            return tuple(map(int, values))
        places = {str(value): place for place, value in enumerate(order or values, 1)}
        return tuple(places.get(value, 0) for value in values)

    def shared_fact(self, trait: str, value: str, name: str) -> set[Fact | None]:
        """What the cards with this value of a trait have in a field."""
        having = (d for d in self.designs if value == d.facts.get(trait, d.kind))
        return {design.facts.get(name) for design in having}

    @cached_property
    def places(self) -> int:
        """Decimals are worked with exactly, as whole numbers shifted by so many places."""
        facts = (fact for design in self.designs for fact in design.facts.values())
        return max([3, *(-int(f.as_tuple().exponent) for f in facts if isinstance(f, Decimal))])

    def scaled(self, number: Decimal | int) -> int:
        numerator, denominator = number.as_integer_ratio()
        return int(numerator * 10**self.places // denominator)

    @cached_property
    def terms(self) -> dict[str, Definition]:
        return {str(name): definition for name, definition in self.spec.terms.items()}

    @cached_property
    def by_id(self) -> dict[str, Design]:
        return {design.id: design for design in self.designs}

    def scripts(self, hook: str) -> list[Script]:
        """Each distinct script that cards have under one of the HOOKS."""
        found = (getattr(design.behaviour, hook) for design in self.designs)
        return list({id(script): script for script in found if script is not None}.values())

    @cached_property
    def reactions(self) -> list[Reaction]:
        found = (design.behaviour.reaction for design in self.designs)
        return list({id(reaction): reaction for reaction in found if reaction}.values())

    @cached_property
    def all_steps(self) -> list[Step]:
        """At any depth, whether or not a game can reach them."""
        scripts = [*self.spec.main_scripts, *(r.do for r in self.spec.routines.values())]
        for behaviour in (design.behaviour for design in self.designs):
            scripts += [getattr(behaviour, hook) or () for hook in HOOKS]
            scripts += [behaviour.reaction.do] if behaviour.reaction else []
        # Cards of a kind share their scripts.
        distinct = {id(script): script for script in scripts}.values()
        return [step for script in distinct for step in walk(script)]

    @cached_property
    def losses(self) -> list[Lose]:
        """Every step by which a player leaves the game."""
        return [step for step in self.all_steps if isinstance(step, Lose)]

    def values_of(self, trait: str) -> tuple[str, ...]:
        return self.kinds if trait == "kind" else self.traits[trait]
