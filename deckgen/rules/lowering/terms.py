"""Typed terms become kernel expressions."""

from dataclasses import dataclass
from typing import assert_never

from deckgen.rules.kernel import NOTHING, Combination, Const, Constant, Expr, Op
from deckgen.rules.lowering.build import (
    FALSE,
    NONE,
    TRUE,
    all_of,
    any_of,
    by_design,
    has_any,
    op,
    plus,
    size,
)
from deckgen.rules.lowering.context import Context
from deckgen.rules.model import Design, Rules
from deckgen.rules.schema import Limit
from deckgen.rules.steps import Formula
from deckgen.rules.terms import Term


@dataclass(frozen=True)
class Target:
    """A pile's number, and the declared piles that it may be."""

    pile: Expr
    names: frozenset[str] = frozenset()


def value(formula: Formula | None, context: Context) -> Expr:
    """A condition that was left out holds."""
    return TRUE if formula is None else lower(context.unit.terms[formula], context)


def target(formula: Formula, context: Context) -> Target:
    return Target(value(formula, context), context.unit.terms[formula].type.piles)


def lower(term: Term, context: Context) -> Expr:
    unit, place = context.unit, term.place or context.place

    def arg(index: int = 0) -> Expr:
        return lower(term.args[index], context)

    def args() -> tuple[Expr, ...]:
        return tuple(lower(each, context) for each in term.args)

    def fold(how: Combination, is_negated: bool = False) -> Expr:
        def body(item: Expr) -> Expr:
            result = lower(term.args[1], context.binding("it", item))
            return op("sub", Const(0), result) if is_negated else result

        return context.fold(how, arg(), body)

    match term.op:
        case "number" | "truth" | "constant" | "symbol":
            return Const(term.number)
        case "nothing":
            return NONE
        case "variable":
            return context.variables[term.name]
        case "every":
            return Const(tuple(range(len(unit.rules.values_of(term.name)))))
        case "players" | "opponents":
            return op(term.op, context.variables.get("me", Const(0)))
        case "pile":
            return plus(Const(unit.pile_numbers(term.name)[0]), _owner(term, context))
        case "counter":
            return op("counter", counter_number(term, context))
        case "left" | "right":
            return op(term.op, _owner(term, context))
        case "seat" if term.type.base == "number":
            return plus(_owner(term, context), Const(1))
        case "any" | "all" | "only" | "sum":
            return fold(term.op)
        case "count":
            return size(fold("only"))
        case "highest" | "lowest":
            return op(term.op, fold("each"))
        case "best" | "worst":
            return op("bottom", fold("most", is_negated=term.op == "worst"))
        case "peek":
            return arg()
        case "design":
            return op("face", *args())
        case "designs":
            return context.fold("each", arg(), lambda card: op("face", card))
        case "field":
            return field(term.name, arg(), unit.rules)
        case "is":
            return unit.is_labelled([term.name], arg())
        case "single" if not term.args[0].type.may_be_nothing:
            return op("list", *args())
        case "list" if term.type.may_be_nothing:
            return Op("join", tuple(op("single", each) for each in args()), context.place)
        case "mul":
            return Op("bounded", (op("mul", *args()),), place)
        case "and" | "or":
            return all_of(*args()) if term.op == "and" else any_of(*args())
        case "covers":
            return op("eq", op("missing", *args()), Const(0))
        case "fits":
            return fits(arg(), Target(arg(1), term.args[1].type.piles), context)
        case "can_draw":
            piles = Target(arg(), term.args[0].type.piles)
            stocks = [all_of(is_it, has_cards(pile)) for is_it, pile in refills(piles, context)]
            return any_of(has_cards(piles.pile), *stocks)
        # The kernel has these under the same names.
        case "add" | "sub" | "div" | "mod" | "min" | "max" | "if" | "not" | "in" | "missing":
            return Op(term.op, args(), place)
        case "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "current" | "seat" | "contents" | "single":
            return Op(term.op, args(), place)
        case "list" | "join" | "item" | "size" | "top" | "top_few" | "bottom":
            return Op(term.op, args(), place)
    assert_never(term.op)


def _owner(term: Term, context: Context) -> Expr:
    if not term.args:
        return Const(0)
    return something(term.args[0], context)


def something(term: Term, context: Context) -> Expr:
    """The term's value, with a fault if it turns out to be nothing."""
    lowered = lower(term, context)
    if term.type.may_be_nothing:
        return Op("something", (lowered,), term.place or context.place)
    return lowered


def counter_number(term: Term, context: Context) -> Expr:
    return plus(Const(context.unit.counter_number(term.name)), _owner(term, context))


def field(name: str, design: Expr, rules: Rules) -> Expr:
    type_ = rules.fields.get(name, "kind")
    absent: Constant = () if type_ in ("numbers", "cards") else NOTHING
    absent = 0 if type_ in ("number", "yes-no") else absent
    is_trait = name == "kind" or type_ in rules.traits
    symbols = rules.values_of(type_) if is_trait else [each.id for each in rules.designs]
    numbers = {symbol: number for number, symbol in enumerate(symbols)}

    def encode(fact: object) -> Constant:
        if isinstance(fact, tuple):
            return tuple(map(encode, fact))
        return int(fact) if isinstance(fact, int) else numbers.get(str(fact), absent)

    def row(each: Design) -> Constant:
        fact = each.kind if name == "kind" else each.facts.get(name)
        return absent if fact is None else encode(fact)

    return by_design([row(each) for each in rules.designs], design, absent)


def worth_table(name: str, rules: Rules) -> tuple[int, ...]:
    """What each design pays. A card worth less than nothing simply cannot be spent."""
    worths = (design.facts.get(name, 0) for design in rules.designs)
    return tuple(max(0, worth) if isinstance(worth, int) else 0 for worth in worths)


def has_cards(pile: Expr) -> Expr:
    return has_any(op("contents", pile))


def which_pile(piles: Target, name: str, context: Context) -> tuple[Expr, Expr]:
    """Whether the pile is one of that name, and if so the seat or value that it belongs to."""
    numbers = context.unit.pile_numbers(name)
    is_it = TRUE if piles.names == {name} else op("in", piles.pile, Const(numbers))
    return is_it, op("sub", piles.pile, Const(numbers[0]))


def refills(piles: Target, context: Context) -> list[tuple[Expr, Expr]]:
    """For each pile that this may be: the test for it, and the pile that refills it."""
    found = []
    for name in sorted(piles.names):
        if source := context.unit.rules.piles[name].refill_from:
            is_it, offset = which_pile(piles, name, context)
            stock: Expr = Const(context.unit.pile_numbers(source)[0])
            found.append(
                (is_it, plus(stock, offset) if context.unit.rules.piles[source].per else stock)
            )
    return found


@dataclass(frozen=True)
class Room:
    """One limit, as it bears on one card going into one pile."""

    limit: Limit
    applies: Expr
    rivals: Expr
    places: Expr


def rooms(card: Expr, piles: Target, context: Context) -> list[Room]:
    unit, found = context.unit, []
    for name in sorted(piles.names):
        is_it, owner = which_pile(piles, name, context)
        owners = context.binding("me", owner) if unit.rules.piles[name].per == "player" else context
        for limit in unit.rules.piles[name].limit:

            def counts(other: Expr, limit: Limit = limit) -> Expr:
                return unit.is_labelled([limit.of], op("face", other)) if limit.of else TRUE

            arrives = op("ne", op("where", card), piles.pile)
            rivals = context.fold("only", op("contents", piles.pile), counts)
            applies = all_of(is_it, counts(card), arrives)
            found.append(Room(limit, applies, rivals, value(limit.max, owners)))
    return found


def fits(card: Expr, piles: Target, context: Context) -> Expr:
    refusals = [
        all_of(
            room.applies,
            op(
                "le",
                room.places,
                size(room.rivals) if room.limit.when_full == "forbid" else Const(0),
            ),
        )
        for room in rooms(card, piles, context)
    ]
    refused = any_of(*refusals)
    return TRUE if refused == FALSE else op("not", refused)
