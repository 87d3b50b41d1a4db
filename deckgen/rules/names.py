"""What each name in a formula stands for."""

import re
from functools import cached_property

from deckgen.diagnostics import suggest
from deckgen.rules.model import BOX, Rules
from deckgen.rules.terms import (
    DESIGN,
    EVERYONE,
    NOBODY,
    NOTHING,
    NUMBER,
    PLAYER,
    TRUTH,
    UNKNOWN,
    Operator,
    Scope,
    Term,
    Type,
    trait_type,
)
from deckgen.source.schema import Invalid

BUILT_IN: dict[str, Term] = {
    term.op: term
    for term in (
        Term("current", PLAYER),
        Term("players", PLAYER.listed),
        Term("opponents", PLAYER.listed),
    )
}
RESERVED = frozenset({*BUILT_IN, "me", "it", "nothing", "all", "true", "false", "none", BOX})
PLAYER_PARTS: dict[Operator, Type] = {"left": PLAYER, "right": PLAYER, "seat": NUMBER}

_FIELD_TYPES = {
    "number": NUMBER,
    "yes-no": TRUTH,
    "numbers": NUMBER.listed,
    "cards": DESIGN.listed,
}


class AlreadyReported(Exception):
    """The formula uses something whose own error has been reported."""


class Misnamed(Invalid):
    """An error that can point at one word of the formula."""

    def __init__(self, word: str, message: str, mend: str) -> None:
        super().__init__(message, mend)
        self.word = word


class Names:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.piles, self.counters = rules.piles, rules.counters

    @cached_property
    def declared(self) -> frozenset[str]:
        rules = self.rules
        groups = (rules.labels, rules.fields, rules.numbers, self.piles, self.counters)
        return frozenset(str(name) for group in groups for name in group)

    def resolve(self, name: str, scope: Scope, expected: Type | None) -> Term:
        if name in scope.variables:
            if scope.variables[name] == UNKNOWN:
                raise AlreadyReported
            return Term("variable", scope.variables[name], name=name)
        if expected and (symbol := self.symbol(name, expected)):
            return symbol
        if name in BUILT_IN:
            return BUILT_IN[name]
        if name == "nothing":
            return Term("nothing", NOTHING)
        if name in self.rules.numbers:
            return Term("constant", NUMBER, name=name, number=self.rules.numbers[name])
        if name in self.piles or name in self.counters:
            return self.holder(name, None, scope)
        types = [DESIGN, *map(trait_type, ("kind", *self.rules.traits))]
        if symbol := next(filter(None, (self.symbol(name, type_) for type_ in types)), None):
            return symbol
        if name in ("yes", "no"):
            return Term("truth", TRUTH, number=int(name == "yes"))
        raise self._unknown(name, scope, expected)

    def symbol(self, name: str, type_: Type) -> Term | None:
        """`name` as a card's id or a trait's value, if it is one of that type."""
        known = self._symbols(type_)
        if name not in known:
            return None
        base = type_.base if type_.trait else DESIGN.base
        return Term("symbol", Type(base), name=name, number=known.index(name))

    def _symbols(self, type_: Type) -> tuple[str, ...]:
        if type_.trait:
            return self.rules.values_of(type_.trait)
        return self._ids if type_.base in ("card", "design") else ()

    @cached_property
    def _ids(self) -> tuple[str, ...]:
        return tuple(design.id for design in self.rules.designs)

    def per(self, name: str) -> str | None:
        declared = self.piles.get(name) or self.counters.get(name)
        return declared.per if declared else None

    def holder(self, name: str, owner: Term | None, scope: Scope) -> Term:
        """A pile or counter: the table's, or that of a player or a trait's value."""
        per = self.per(name)
        if per and owner is None:
            example = f"me.{name}" if per == "player" else f"{name}[card.{per}]"
            message = f"there is one `{name}` for each {per}"
            raise Misnamed(name, message, f"say which, as in `{example}`.")
        if owner and not per:
            message = f"there is only one `{name}`, shared by the table"
            raise Misnamed(name, message, f"write `{name}` alone, or declare it `per: player`.")
        args = (owner,) if owner else ()
        if name in self.counters:
            return Term("counter", self.counter_type(name), args, name)
        seen_by = self.piles[name].seen_by
        mine = seen_by == "owner" and owner is not None and owner.name == "me"
        viewer = EVERYONE if seen_by == "everyone" else scope.viewer if mine else NOBODY
        return Term("pile", Type("pile", seen_by=viewer, piles=frozenset([name])), args, name)

    def counter_type(self, name: str) -> Type:
        holds = self.counters[name].holds or "number"
        if holds in ("number", "yes-no"):
            return _FIELD_TYPES[holds]
        return (PLAYER if holds == "player" else trait_type(holds)).optional

    def field_type(self, name: str) -> Type:
        declared = "kind" if name == "kind" else self.rules.fields.get(name)
        if declared is None:
            mend = suggest(name, ["kind", *self.rules.fields], "declare it under `fields:`")
            raise Misnamed(name, f"cards have no field `{name}`", mend)
        if declared == "text":
            message = f"`{name}` is text, which may be translated, so rules cannot read it"
            raise Misnamed(name, message, "make it a trait, with a list of values.")
        if declared == "kind" or declared in self.rules.traits:
            return trait_type(declared).optional
        return _FIELD_TYPES.get(declared, DESIGN.optional)

    def label(self, name: str) -> str:
        if name not in self.rules.labels:
            message = f"there is no card, kind or trait value `{name}`"
            raise Misnamed(name, message, suggest(name, self.rules.labels))
        return name

    def _unknown(self, name: str, scope: Scope, expected: Type | None) -> Misnamed:
        where: dict[str, str] = {
            "it": "`it` is the item being tested, in `where` or in functions such as `count`.",
            "card": "`card` exists in a card's own rule; elsewhere, `choose` or `name` one first.",
            "target": "choose one first: `- {choose: target, among: opponents}`.",
            "me": "a pile that the table shares has no `me`.",
            "all": "`all` is for `move`, `take` and `discard`; write a number or a `count(…)`.",
            **{part: f"say whose, as in `me.{part}`." for part in PLAYER_PARTS},
        }
        if name in self.rules.fields:
            where[name] = f"say whose, as in `card.{name}` or `it.{name}`."
        known = [*scope.variables, *BUILT_IN, *self.rules.numbers, *self.piles, *self.counters]
        known += self._symbols(expected) if expected else ()
        if name in ("deck", "hand", "discard"):
            where[name] = f"declare the pile `{name}` under `piles:`, or name another pile."
        return Misnamed(
            name, f"`{name}` is not known here", where.get(name) or suggest(name, known)
        )

    def mistyped(self, text: str, word: str) -> Misnamed | None:
        """The error for a hyphenated name that was misspelt, and so read as a subtraction."""
        for whole in re.findall(r"\w+(?:-\w+)+", text):
            mend = suggest(whole, self.declared)
            if word in whole.split("-") and whole not in self.declared and mend.startswith("did"):
                return Misnamed(whole, f"`{whole}` is not known here", mend)
        return None
