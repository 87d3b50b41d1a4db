"""Where one type may stand for another, and the check that a rule sees only what it should."""

from dataclasses import replace

from deckgen.rules.names import Names
from deckgen.rules.terms import CARD, DECIMAL, DESIGN, NOTHING, NUMBER, PILE, Scope, Term, Type
from deckgen.source.schema import Invalid

_MENDS = {
    ("a pile", "a number"): "count its cards with `count(…)`.",
    ("a list of cards", "a number"): "count them with `count(…)`.",
    ("a pile", "a card"): "say which card, as in `top(…)`.",
    ("a pile", "a card name"): "say which card, as in `top(…)`.",
    ("a list of cards", "a card name"): "say which card, as in `top(…)`.",
    ("a number", "a condition"): "compare it with something, as in `… > 0`.",
    ("a condition", "a number"): "write `1 if … else 0`.",
    ("a decimal", "a number"): "use a whole number, or a counter that `holds: decimal`.",
    ("a player", "a pile"): "name one of that player's piles, as in `me.hand`.",
    ("a list of players", "a player"): "`choose` one, or repeat the step with `for_each`.",
    ("a card name", "a list of cards"): "pick it from a pile: `from: …` with `where: it is …`.",
}


def require_visible(term: Term, scope: Scope) -> None:
    if not scope.sees(term.type):
        mend = (
            "`reveal` it with a `name` and use that name, let its owner act with `as`, "
            "or look on purpose: `peek(…)`."
        )
        raise Invalid("this looks at a card that the player cannot see", mend)


class Conversions:
    def __init__(self, names: Names) -> None:
        self.piles = names.piles

    def to(self, term: Term, wanted: Type, scope: Scope) -> Term:
        given = term.type
        if given.is_a(wanted):
            return term
        is_plain = wanted.base in ("number", "decimal", "truth", "pile")
        if given == NOTHING and not wanted.many and not is_plain:
            return term
        if given.trait and not given.many and wanted.is_a(NUMBER):
            return Term("rank", NUMBER, (term,), given.trait)
        if given.is_a(NUMBER) and wanted.is_a(DECIMAL):
            return Term("scaled", DECIMAL, (term,))
        if term.op == "piles" and wanted.is_a(PILE):
            return Term("new_pile", given.item, (term,), term.name)
        if wanted.many and not given.many:
            listed = self.to_list(term) if wanted.base == "card" or given.base != "pile" else term
            if listed.type.is_a(wanted):
                return listed
        if not wanted.many and wanted.base in ("card", "design") and self.holds_one(given):
            cards = self.to_list(term)
            return self.to(Term("top", cards.type.item.optional, (cards,)), wanted, scope)
        if given.is_a(CARD) and wanted.is_a(DESIGN):
            require_visible(term, scope)
            return Term("design", DESIGN.optional, (term,))
        raise mismatch(given, wanted)

    def to_list(self, term: Term, strict: bool = False) -> Term:
        """A pile stands for its cards; unless `strict`, one thing stands for a list of it."""
        given = term.type
        if given.many:
            return term
        if given.is_a(PILE):
            return Term("contents", Type("card", True, given.seen_by), (term,))
        if strict or given == NOTHING:
            raise mismatch(given, "a pile or a list")
        return Term("single", replace(given, many=True, may_be_nothing=False), (term,))

    def amount(self, term: Term, scope: Scope) -> Term:
        """A number, or a decimal."""
        return term if term.type.is_a(DECIMAL) else self.to(term, NUMBER, scope)

    def amounts(self, first: Term, second: Term, scope: Scope) -> tuple[Term, Term]:
        """Both as numbers or, if either is a decimal, both as decimals."""
        first, second = self.amount(first, scope), self.amount(second, scope)
        if len({first.type.unit, second.type.unit} - {""}) > 1:
            message = f"this mixes {first.type.unit} with {second.type.unit}"
            raise Invalid(message, "give both fields in the same `unit`.")
        shared = first.type if first.type.is_a(DECIMAL) else second.type
        return self.to(first, shared, scope), self.to(second, shared, scope)

    def alike(self, first: Term, second: Term, scope: Scope) -> tuple[Term, Term]:
        """Both, brought to one type."""
        bases = {first.type.base, second.type.base}
        is_ranked = "number" in bases and bool(first.type.trait or second.type.trait)
        if ("decimal" in bases or is_ranked) and not first.type.many:
            return self.amounts(first, second, scope)
        shared = second.type if first.type == NOTHING else first.type
        if "design" in bases:
            shared = replace(DESIGN, many=shared.many)
        elif "pile" in bases and len(bases) > 1:
            shared = NUMBER if "number" in bases else CARD
        return self.to(first, shared, scope), self.to(second, shared, scope)

    def either(self, test: Term, yes: Term, no: Term, scope: Scope) -> Term:
        yes, no = self.alike(yes, no, scope)
        return Term("if", one_or_other(yes.type, no.type), (test, yes, no))

    def holds_one(self, type_: Type) -> bool:
        limits = [self.piles[name].limit for name in type_.piles]
        return type_.is_a(PILE) and all(
            any(limit.of is None and limit.max.text == "1" for limit in each) for each in limits
        )


def one_or_other(first: Type, second: Type) -> Type:
    return second.optional if first == NOTHING else first.joined(second)


def mismatch(given: Type, wanted: Type | str) -> Invalid:
    mend = _MENDS.get((str(given), str(wanted)), f"write {wanted} here.")
    return Invalid(f"this is {given}, where {wanted} is needed", mend)
