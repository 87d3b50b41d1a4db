"""Where one type may stand for another, and the check that a rule sees only what it should."""

from dataclasses import replace

from deckgen.rules.names import Names
from deckgen.rules.terms import CARD, DESIGN, NOTHING, PILE, Scope, Term, Type
from deckgen.source.schema import Invalid

_MENDS = {
    ("a pile", "a number"): "count its cards with `count(…)`.",
    ("a list of cards", "a number"): "count them with `count(…)`.",
    ("a pile", "a card"): "say which card, as in `top(…)`.",
    ("a pile", "a card name"): "say which card, as in `top(…)`.",
    ("a list of cards", "a card name"): "say which card, as in `top(…)`.",
    ("a number", "a condition"): "compare it with something, as in `… > 0`.",
    ("a condition", "a number"): "write `1 if … else 0`.",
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
        if given == NOTHING and not wanted.many and wanted.base not in ("number", "truth", "pile"):
            return term
        if wanted.many and not given.many:
            listed = self.to_list(term) if wanted.base == "card" or given.base != "pile" else term
            if listed.type.is_a(wanted):
                return listed
        if not wanted.many and wanted.base in ("card", "design") and self._holds_one(given):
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

    def _holds_one(self, type_: Type) -> bool:
        limits = [self.piles[name].limit for name in type_.piles]
        return type_.is_a(PILE) and all(
            any(limit.of is None and limit.max.text == "1" for limit in each) for each in limits
        )


def mismatch(given: Type, wanted: Type | str) -> Invalid:
    mend = _MENDS.get((str(given), str(wanted)), f"write {wanted} here.")
    return Invalid(f"this is {given}, where {wanted} is needed", mend)
