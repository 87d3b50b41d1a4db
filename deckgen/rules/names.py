"""What each name in a formula stands for."""

import re
from dataclasses import replace
from functools import cached_property

from deckgen.diagnostics import suggest
from deckgen.rules.model import BOX, Rules
from deckgen.rules.steps import names_given
from deckgen.rules.terms import (
    CARD,
    DECIMAL,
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
# These are not reserved: a deck that has such a name of its own keeps it.
RELATIONS: dict[Operator, Type] = {
    **dict.fromkeys(("left", "right", "across", "next", "previous"), PLAYER),
    "partner": PLAYER.optional,
    "team": PLAYER.listed,
}
_CIRCLES: tuple[Operator, ...] = ("others", "teammates", "still_in")

_FIELD_TYPES = {
    "number": NUMBER,
    "decimal": DECIMAL,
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
        self.definitions = rules.terms
        # Those whose own error has been reported.
        self.faulty: set[str] = set()

    @cached_property
    def declared(self) -> frozenset[str]:
        rules = self.rules
        groups = (rules.labels, rules.fields, rules.numbers, self.piles, self.counters)
        return frozenset(str(name) for group in (*groups, self.definitions) for name in group)

    def resolve(self, name: str, scope: Scope, expected: Type | None) -> Term:
        if name in scope.variables:
            if scope.variables[name] == UNKNOWN:
                raise AlreadyReported
            return Term("variable", scope.variables[name], name=name)
        if expected and (symbol := self.symbol(name, expected)):
            return symbol
        if name == "opponents":
            return self._circle("opponents", scope)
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
        if name == "nobody":
            return Term("nothing", NOTHING)
        if circle := next((each for each in _CIRCLES if each == name), None):
            return self._circle(circle, scope)
        if name in RELATIONS and "me" in scope.variables:
            return self.relation(name, Term("variable", PLAYER, name="me"), scope)
        raise self._unknown(name, scope, expected)

    def _circle(self, name: Operator, scope: Scope) -> Term:
        if name == "opponents" and self.rules.spec.cooperative:
            raise Misnamed(name, "nobody has opponents in this game", "write `teammates`.")
        if name == "teammates":
            self._need_teams(name)
        is_others = name != "still_in" and not scope.by_proxy
        return Term(name, replace(PLAYER.listed, other_than=scope.viewer if is_others else 0))

    def relation(self, name: str, player: Term, scope: Scope) -> Term:
        op = next(each for each in RELATIONS if each == name)
        if op in ("team", "partner"):
            self._need_teams(name)
        is_other = player.name == "me" and op != "team" and not scope.by_proxy
        type_ = replace(RELATIONS[op], other_than=scope.viewer if is_other else 0)
        return Term(op, type_, (player,))

    def _need_teams(self, name: str) -> None:
        if not self.rules.teams:
            mend = "add `teams: 2` or `cooperative: yes` to the rules."
            raise Misnamed(name, f"`{name}` needs teams, and this game has none", mend)

    def given_type(self, name: str) -> Type | None:
        """The type that a term or a routine means by this word under `given`."""
        if name in self.rules.traits:
            return trait_type(name).optional
        types = {"player": PLAYER.optional, "players": PLAYER.listed, "card": CARD.optional}
        return (_FIELD_TYPES | types | {"cards": CARD.listed}).get(name)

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
        return self.rules.per(name)

    def holder(self, name: str, owner: Term | None, scope: Scope) -> Term:
        """A pile or counter: the table's, or that of a player or a trait's value."""
        per = self.per(name)
        if per and owner is None:
            example = f"me.{name}" if self.rules.is_owned(name) else f"{name}[card.{per}]"
            message = f"there is one `{name}` for each {per}"
            raise Misnamed(name, message, f"say which, as in `{example}`.")
        if owner and not per:
            message = f"there is only one `{name}`, shared by the table"
            raise Misnamed(name, message, f"write `{name}` alone, or declare it `per: player`.")
        args = (owner,) if owner else ()
        seen_by = (self.counters.get(name) or self.piles[name]).seen_by
        is_mine = owner is not None and owner.name == "me" and not scope.by_proxy
        is_theirs = owner is not None and owner.type.other_than == scope.viewer
        is_seen = {"owner": is_mine, "others": is_theirs}.get(seen_by)
        viewer = EVERYONE if seen_by == "everyone" else scope.viewer if is_seen else NOBODY
        if name in self.counters:
            if viewer == NOBODY and not scope.peeking:
                mend = "let its owner act with `as`, or look on purpose: `peek(…)`."
                raise Invalid(f"this looks at a `{name}` that is kept secret from the player", mend)
            return Term("counter", self.counter_type(name), args, name)
        is_many = bool(self.piles[name].many)
        type_ = Type("pile", is_many, viewer, frozenset([name]))
        return Term("piles" if is_many else "pile", type_, args, name)

    def counter_type(self, name: str) -> Type:
        holds = self.counters[name].holds or "number"
        if holds in self.rules.traits:
            return trait_type(holds).optional
        return _FIELD_TYPES.get(holds) or (PLAYER if holds == "player" else DESIGN).optional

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
        if declared == "decimal" and declared not in self.rules.kinds:
            return replace(DECIMAL, unit=self.rules.units.get(name, ""))
        return (
            DESIGN.optional
            if declared == "decimal"
            else _FIELD_TYPES.get(declared, DESIGN.optional)
        )

    def label(self, name: str) -> str:
        if name not in self.rules.labels:
            message = f"there is no card, kind or trait value `{name}`"
            raise Misnamed(name, message, suggest(name, self.rules.labels))
        return name

    def _unknown(self, name: str, scope: Scope, expected: Type | None) -> Misnamed:
        given = (each for step in self.rules.all_steps for each in names_given(step))
        if first := next((each for each in given if each == name), None):
            message = f"`{name}` is out of scope here: it is named on line {first.place.line}"
            mend = (
                "a name lasts from its step to the end of that list of steps. Move this step "
                "there, keep the value in a counter, or hand it to a routine with `given`."
            )
            return Misnamed(name, message, mend)
        where: dict[str, str] = {
            **dict.fromkeys(("round", "dealer"), "it exists in rules that have `rounds:`."),
            **dict.fromkeys(("led", "leading", "first_trick"), "it exists inside `tricks`."),
            "it": "`it` is the item being tested, in `where` or in functions such as `count`.",
            "card": "`card` exists in a card's own rule; elsewhere, `choose` or `name` one first.",
            "target": "choose one first: `- {choose: target, among: opponents}`.",
            "me": "a pile that the table shares has no `me`.",
            "all": "`all` is for steps such as `move` and `deal`; write a number or a `count(…)`.",
            **{part: f"say whose, as in `me.{part}`." for part in PLAYER_PARTS},
        }
        if name in self.rules.fields:
            where[name] = f"say whose, as in `card.{name}` or `it.{name}`."
        known = [*scope.variables, *BUILT_IN, *self.rules.numbers, *self.piles, *self.counters]
        known += self.definitions
        known += self._symbols(expected) if expected else ()
        if name in ("deck", "hand", "discard", "trick"):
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
