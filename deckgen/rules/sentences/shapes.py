"""Recognise the shapes of term that have a plain way of being said."""

from dataclasses import replace

from deckgen.rules.terms import Term

_TRANSPARENT = ("contents", "single", "design", "designs", "rank", "scaled")
OPPOSITE = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}
MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}


def bare(term: Term) -> Term:
    """Without the conversions that the checker put in, such as the `top` of a one-card pile."""
    is_implied = term.op in _TRANSPARENT or (term.op == "top" and term.place is None)
    return bare(term.args[0]) if is_implied else term


def is_variable(term: Term, name: str) -> bool:
    return (bare(term).op, bare(term).name) == ("variable", name)


def is_me(term: Term) -> bool:
    return is_variable(term, "me")


def uses(term: Term, name: str) -> int:
    """How often it is said: a term's own formula is not."""
    if term.op == "variable":
        return int(term.name == name)
    hidden = term.own_scope if name == "it" or term.op == "term" else None
    return sum(uses(arg, name) for n, arg in enumerate(term.args) if n != hidden)


def can_be_it(term: Term, name: str) -> bool:
    """Whether the thing with this name could be called "it", with no doubt about what is meant."""

    def is_shadowed(part: Term) -> bool:
        if part.op != "term" and part.own_scope and any(uses(a, name) for a in part.args[1:2]):
            return True
        return any(map(is_shadowed, part.args[part.op == "term" :]))

    return not (uses(term, "it") or is_shadowed(term))


def substituted(term: Term, name: str, value: Term) -> Term:
    """With a value in place of the variable that has this name."""
    if term.op == "variable":
        return value if term.name == name else term
    kept = int(term.op == "term")
    inner = (substituted(arg, name, value) for arg in term.args[kept:])
    return replace(term, args=(*term.args[:kept], *inner))


def as_it(term: Term, name: str) -> Term:
    """A test of the thing with this name, as a test of `it`."""
    if term.op == "variable":
        return replace(term, name="it") if term.name == name else term
    kept = int(term.op == "term")
    return replace(term, args=(*term.args[:kept], *(as_it(a, name) for a in term.args[kept:])))


def with_it_as(term: Term, value: Term) -> Term:
    """With a value for `it`, except inside the functions that have an `it` of their own."""
    if term.op == "variable":
        return value if term.name == "it" else term
    args = (a if n == term.own_scope else with_it_as(a, value) for n, a in enumerate(term.args))
    return replace(term, args=tuple(args))


def pile_of(cards: Term) -> Term:
    """The pile, if these are its cards or those of them that lie one way up."""
    cards = bare(cards)
    return bare(cards.args[0]) if cards.op in ("face_up", "face_down") else cards


def owned_by(cards: Term, name: str) -> Term:
    """The same pile, or side of one, of the player with this name."""
    (first,) = (cards := bare(cards)).args
    if cards.op in ("face_up", "face_down"):
        return replace(cards, args=(owned_by(first, name),))
    return replace(cards, args=(Term("variable", first.type, name=name),))


def signed_parts(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """What a sum adds and takes away."""
    if term.op not in ("add", "sub"):
        return [(sign, term)]
    left, right = term.args
    first = [] if (left.op, left.number) == ("number", 0) else signed_parts(left, sign)
    return first + signed_parts(right, sign if term.op == "add" else -sign)


def parts(term: Term | None, op: str) -> list[Term]:
    """The operands of a run of `and`, or of `or`."""
    if term is None:
        return []
    return [p for arg in term.args for p in parts(arg, op)] if term.op == op else [term]


def spread_out(test: Term, holds: bool = True) -> Term:
    """With each `not` moved inside `and` and `or`, so that their nesting shows."""
    if test.op == "not":
        return spread_out(test.args[0], not holds)
    if test.op in ("and", "or"):
        inner = tuple(spread_out(part, holds) for part in test.args)
        return Term("and" if (test.op == "and") == holds else "or", test.type, inner)
    if test.op in ("any", "all") and test.args[1].op == ("or" if test.op == "any" else "and"):
        items, each = test.args
        if items.type.base != "card" and uses(each, "it") > 1:
            apart = tuple(replace(test, args=(items, part)) for part in each.args)
            return spread_out(replace(each, args=apart), holds)
    return test if holds else Term("not", test.type, (test,))


def attribute(term: Term) -> tuple[Term, str] | None:
    """The thing and the name, for a field of one thing or a term that is given one."""
    term = bare(term)
    if term.op in ("field", "value_field"):
        return term.args[0], term.name
    return (term.args[2], term.name) if term.op == "term" and len(term.args) == 3 else None


def is_of_it(term: Term) -> bool:
    found = attribute(term)
    return found is not None and is_variable(found[0], "it")


def label_tested(condition: Term | None) -> str | None:
    """X, for the condition `it is X`."""
    if condition and condition.op == "is" and bare(condition.args[0]).name == "it":
        return condition.name
    return None


def selected(term: Term) -> tuple[Term, list[Term]]:
    """The list that `only`, `count` or `any` looks through, and the tests of `it`."""
    if term.op not in ("only", "count", "size", "any"):
        return term, []
    items, tests = selected(term.args[0]) if term.args[0].op == "only" else (term.args[0], [])
    return items, tests + [part for test in term.args[1:] for part in parts(test, "and")]


def counts_cards(term: Term) -> bool:
    return term.op in ("count", "size") and term.args[0].type.base == "card"
