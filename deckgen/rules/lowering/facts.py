"""What is printed on cards, as tables that the kernel looks up."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from deckgen.rules.kernel import NOTHING, ByDesign, Const, Constant, Expr
from deckgen.rules.lowering.build import by_design, op
from deckgen.rules.model import Design, Fact, Rules
from deckgen.rules.terms import Term


def field(name: str, design: Expr, rules: Rules) -> Expr:
    def fact(each: Design) -> Fact | None:
        return each.kind if name == "kind" else each.facts.get(name)

    *rows, absent = _encoded(name, [*map(fact, rules.designs), None], rules)
    return by_design(rows, design, absent)


def _encoded(name: str, facts: Sequence[Fact | None], rules: Rules) -> list[Constant]:
    type_ = rules.fields.get(name, "kind")
    is_decimal = type_ == "decimal" and type_ not in (*rules.kinds, *rules.traits)
    absent: Constant = () if type_ in ("numbers", "cards") else NOTHING
    absent = 0 if type_ in ("number", "yes-no") or is_decimal else absent
    is_trait = name == "kind" or type_ in rules.traits
    symbols = rules.values_of(type_) if is_trait else [each.id for each in rules.designs]
    numbers = {symbol: number for number, symbol in enumerate(symbols)}

    def encode(fact: object) -> Constant:
        if isinstance(fact, tuple):
            return tuple(map(encode, fact))
        if is_decimal and isinstance(fact, Decimal | int):
            return rules.scaled(fact)
        return int(fact) if isinstance(fact, int) else numbers.get(str(fact), absent)

    return [absent if fact is None else encode(fact) for fact in facts]


def worth_table(name: str, rules: Rules) -> tuple[int, ...]:
    """What each design pays. A card worth less than nothing simply cannot be spent."""
    worths = (design.facts.get(name, 0) for design in rules.designs)
    return tuple(max(0, worth) if isinstance(worth, int) else 0 for worth in worths)


def rank(trait: str, value: Expr, rules: Rules) -> Expr:
    ranks = (*rules.ranks(trait), 0)
    if isinstance(value, Const) and isinstance(value.value, int):
        return Const(ranks[value.value])
    if isinstance(value, ByDesign):
        return replace(value, table=tuple(ranks[n] for n in value.table if isinstance(n, int)))
    return _by_value(ranks[:-1], 0, value)


def _by_value(rows: Sequence[Constant], nothing: Constant, value: Expr) -> Expr:
    return op("item", Const((nothing, *rows)), op("add", value, Const(1)))


def neighbour(term: Term, value: Expr, rules: Rules) -> Expr:
    """Values that no card has are passed over."""
    trait = term.type.trait or "kind"
    ranks, had = rules.ranks(trait), {d.facts.get(trait, d.kind) for d in rules.designs if d.copies}
    ring = [n for n, name in enumerate(rules.values_of(trait)) if name in had]
    ring = ring or list(range(len(ranks)))
    ring.sort(key=ranks.__getitem__, reverse=term.op == "below")
    after = dict(zip(ring, ring[1:] + ring[:1], strict=True))
    return _by_value([after.get(n, NOTHING) for n in range(len(ranks))], NOTHING, value)


def either_end(term: Term, rules: Rules) -> Expr:
    """A rank that may stand at either end of a run, and what it counts as at the other."""
    if len(term.args) < 3:
        return Const(())
    ranks = rules.ranks(term.args[2].type.trait or "kind")
    own, others = ranks[term.args[2].number], [each for each in ranks if each]
    return Const((own, min(others) - 1 if own == max(others) else max(others) + 1))


def value_field(term: Term, value: Expr, rules: Rules) -> Expr:
    trait = term.args[0].type.trait or "kind"
    facts = [rules.shared_fact(trait, each, term.name) for each in rules.values_of(trait)]
    *rows, absent = _encoded(term.name, [*(next(iter(f), None) for f in facts), None], rules)
    return _by_value(rows, absent, value)


def figure(term: Term, design: Expr, topic: Expr, rules: Rules) -> Expr:
    def number_in(name: str) -> Expr:
        is_scaled = rules.fields[name] == term.type.base
        number = field(name, design, rules)
        return number if is_scaled else op("mul", number, Const(rules.scaled(1)))

    names = rules.values_of(term.args[1].type.trait or "kind")
    return op("item", op("list", Const(0), *map(number_in, names)), op("add", topic, Const(1)))
