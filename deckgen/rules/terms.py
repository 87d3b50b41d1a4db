"""Expressions after checking: every name resolved, every part typed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from deckgen.diagnostics import Place

# Who can see a card: everyone, nobody that the rule can count on, or the `me` with that number.
EVERYONE, NOBODY = 0, -1


@dataclass(frozen=True)
class Type:
    """`base` is number, decimal, truth, player, card, design, pile, nothing, or `trait:NAME`.

    A list of `group` has lists of cards as its items.
    """

    base: str
    many: bool = False
    seen_by: int = EVERYONE
    # The declared piles that a pile may turn out to be.
    piles: frozenset[str] = frozenset()
    may_be_nothing: bool = False
    # For a player: the number of a `me` who it is sure not to be.
    other_than: int = 0
    unit: str = ""

    @property
    def item(self) -> "Type":
        return replace(self, base="card") if self.base == "group" else replace(self, many=False)

    @property
    def listed(self) -> "Type":
        return replace(self, many=True)

    @property
    def optional(self) -> "Type":
        return replace(self, may_be_nothing=True)

    @property
    def trait(self) -> str | None:
        return self.base.removeprefix("trait:") if self.base.startswith("trait:") else None

    def is_a(self, other: "Type") -> bool:
        return (self.base, self.many) == (other.base, other.many)

    def joined(self, other: "Type") -> "Type":
        """The type of a value that is one or the other."""
        viewers = {self.seen_by, other.seen_by} - {EVERYONE}
        return replace(
            self,
            seen_by=NOBODY if len(viewers) > 1 else max(viewers, default=EVERYONE),
            piles=self.piles | other.piles,
            may_be_nothing=self.may_be_nothing or other.may_be_nothing,
            other_than=self.other_than if self.other_than == other.other_than else 0,
        )

    def __str__(self) -> str:
        noun = self.trait or {"truth": "condition", "design": "card name"}.get(self.base, self.base)
        if self.many:
            return f"a list of {noun}s"
        return noun if noun == "nothing" else f"a {noun}"


NUMBER, TRUTH, PLAYER = Type("number"), Type("truth"), Type("player")
CARD, DESIGN, PILE = Type("card"), Type("design"), Type("pile")
DECIMAL, GROUPS = Type("decimal"), Type("group", many=True)
NOTHING = Type("nothing", may_be_nothing=True)
# The type of something whose error has been reported already.
UNKNOWN = Type("unknown")


def trait_type(name: str) -> Type:
    return Type(f"trait:{name}")


# Each pass ends its `match` in `assert_never`, so mypy finds any of these that it leaves out.
FunctionName: TypeAlias = Literal[
    "count", "any", "all", "only", "sum", "highest", "lowest", "best", "worst", "top", "bottom",
    "peek", "every", "fits", "can_draw", "covers", "missing", "min", "max", "seat", "abs",
    "same", "run", "sets", "largest_set", "longest_run", "different", "in_order", "groups",
    "leftover", "holder", "leader", "face_up", "face_down", "in_sets",
]  # fmt: skip
Operator: TypeAlias = FunctionName | Literal[
    "number", "truth", "constant", "symbol", "nothing", "variable", "pile", "counter", "field",
    "current", "players", "opponents", "left", "right", "contents", "single", "design", "designs",
    "list", "join", "item", "size", "top_few", "add", "sub", "mul", "div", "mod", "if",
    "and", "or", "not", "is", "in", "eq", "ne", "lt", "le", "gt", "ge",
    "term", "rank", "value_field", "figure", "range", "decimal", "scaled", "piles", "new_pile",
    "others", "teammates", "still_in", "team", "partner", "across", "next", "previous",
    "above", "below", "every_card",
]  # fmt: skip


# Their second argument is worked out for each item of the first.
_WITH_THEIR_OWN_IT = {
    "count", "any", "all", "only", "sum", "highest", "lowest", "best", "worst", "leader", "same",
    "run", "sets", "in_sets", "largest_set", "longest_run", "different", "in_order", "leftover",
}  # fmt: skip


@dataclass(frozen=True)
class Term:
    """`op` is an operator, a function's name, or the sort of thing that `name` names.

    The `args` of a `term` are its formula, the player who is `me` in it, and what it is given.
    """

    op: Operator
    type: Type
    args: tuple["Term", ...] = ()
    name: str = ""
    number: int = 0
    place: Place | None = field(default=None, compare=False)

    @property
    def is_one(self) -> bool:
        """Whether this is plainly the number 1, or one thing standing for a list."""
        return self.op == "single" or (self.op == "number" and self.number == 1)

    @property
    def own_scope(self) -> int | None:
        """Which of its arguments cannot see an `it` from outside."""
        return 0 if self.op == "term" else 1 if self.op in _WITH_THEIR_OWN_IT else None

    @property
    def is_about_it(self) -> bool:
        """Whether it uses an `it` from outside, and not just that of a function within it."""
        inner = (arg.is_about_it for index, arg in enumerate(self.args) if index != self.own_scope)
        return (self.op, self.name) == ("variable", "it") or any(inner)

    def walk(self) -> Iterator["Term"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(frozen=True)
class Scope:
    """What a rule may refer to at one point."""

    variables: Mapping[str, Type]
    # Tells the player who is `me` here from those who are `me` further out or further in.
    viewer: int = 1
    in_card: bool = False
    may_prevent: bool = False
    # In a phase, and not yet in anybody's turn.
    between_turns: bool = False
    # Inside `peek(…)`.
    peeking: bool = False
    # In a term that is worked out for another player, whose secrets the viewer does not share.
    by_proxy: bool = False

    def binding(self, /, **variables: Type) -> "Scope":
        return replace(self, variables={**self.variables, **variables})

    def sees(self, type_: Type) -> bool:
        return self.peeking or type_.seen_by in (EVERYONE, self.viewer)
