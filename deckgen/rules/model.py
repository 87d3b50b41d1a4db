"""What the rules compiler is given: the rules, and what it needs to know of the cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from deckgen.diagnostics import Place
from deckgen.rules.schema import Behaviour, Counter, Pile, Reaction, RulesSection
from deckgen.rules.steps import Lose, Script, Step, walk

# A number, yes or no, an id, a list of numbers, or card ids (repeated for several copies).
Fact: TypeAlias = int | bool | str | tuple[int, ...] | tuple[str, ...]

HOOKS = ("when_played", "when_drawn", "when_swapped")
# The pile that every game has, for cards that are out of play.
BOX = "box"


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
        return {str(name): counter for name, counter in self.spec.counters.items()}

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
