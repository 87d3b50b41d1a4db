"""Typed terms become kernel expressions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from deckgen.rules.kernel import Combination, Const, Expr, Op
from deckgen.rules.lowering import seats
from deckgen.rules.lowering.build import (
    FALSE,
    NONE,
    TRUE,
    all_of,
    any_of,
    has_any,
    op,
    plus,
    size,
)
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.facts import either_end, field, figure, neighbour, rank, value_field
from deckgen.rules.lowering.patterns import shared_fields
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

        if how in ("any", "only") and (source := term.args[0]).op == "groups":
            shared = shared_fields(term.args[1], ["it"], unit.rules)
            cards = lower(source.args[0], context)
            return context.fold(how, groups(cards, source.args[1], shared, context), body)
        return context.fold(how, arg(), body)

    me = context.variables.get("me", Const(0))
    match term.op:
        case "number" | "truth" | "constant" | "symbol" | "decimal":
            return Const(term.number)
        case "nothing":
            return NONE
        case "variable":
            return context.variables[term.name]
        case "every":
            return Const(tuple(range(len(unit.rules.values_of(term.name)))))
        case "players":
            return op("players", me)
        case "every_card":
            return Const(tuple(n for n, each in enumerate(unit.rules.designs) if each.copies))
        case "others":
            return op("opponents", me)
        case "opponents":
            return seats.opponents(me, context)
        case "teammates":
            return seats.allies(op("opponents", me), me, context)
        case "still_in":
            return seats.still_in(me, context)
        case "team" | "partner":
            player = _owner(term, context)
            if term.op == "team":
                return seats.allies(op("players", player), player, context)
            return op("bottom", seats.allies(op("opponents", player), player, context))
        case "across":
            ring = op("players", _owner(term, context))
            return Op("item", (ring, op("div", size(ring), Const(2))), place)
        case "next" | "previous":
            return seats.following(_owner(term, context), context, before=term.op == "previous")
        case "holder":
            return holder(arg(), context)
        case "term":
            given = zip(unit.rules.terms[term.name].given, term.args[2:], strict=True)
            variables = {str(name): lower(each, context) for name, each in given}
            variables["me"] = something(term.args[1], context)
            return lower(term.args[0], replace(context, variables=variables))
        case "rank":
            return rank(term.name, arg(), unit.rules)
        case "above" | "below":
            return neighbour(term, arg(), unit.rules)
        case "scaled":
            return op("mul", arg(), Const(unit.rules.scaled(1)))
        case "value_field":
            return value_field(term, arg(), unit.rules)
        case "figure":
            return figure(term, arg(), arg(1), unit.rules)
        case "piles":
            return Const(unit.pile_numbers(term.name))
        case "new_pile":
            empty = context.fold("only", arg(), lambda pile: op("not", has_cards(pile)))
            return Op("item", (empty, Const(0)), place)
        case "face_up" | "face_down":
            wanted = TRUE if term.op == "face_up" else FALSE
            return context.fold("only", arg(), lambda card: op("eq", op("is_up", card), wanted))
        case "abs":
            return op("max", arg(), op("sub", Const(0), arg()))
        case "range":
            return Op("range", args(), place)
        case "groups":
            return groups(arg(), term.args[1], (), context)
        case "leftover":
            return Op("leftover", (arg(), fold("each"), arg(2)), place)
        case "in_sets":
            return Op("in_sets", (arg(), fold("each"), arg(2)), place)
        case "same":
            return op("le", Op("different", (fold("each"),), place), Const(1))
        case "different" | "largest_set" | "in_order" | "sets":
            more = (lower(each, context) for each in term.args[2:])
            return Op(term.op, (fold("each"), *more), place)
        case "run" | "longest_run":
            longest = Op("longest_run", (fold("each"), either_end(term, unit.rules)), place)
            return longest if term.op == "longest_run" else op("eq", longest, size(arg()))
        case "leader":
            return context.fold("sum", op("list", fold("most")), _only_one)
        case "contents":
            return op("contents", arg())
        case "pile":
            return unit.pile_of(term.name, _owner(term, context))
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
        case "mul" if term.type.base == "decimal":
            return op("mul", *args())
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
            stocks = [all_of(is_it, has_any(cards)) for is_it, cards in refills(piles, context)]
            return any_of(has_cards(piles.pile), *stocks)
        # The kernel has these under the same names.
        case "add" | "sub" | "div" | "mod" | "min" | "max" | "if" | "not" | "in" | "missing":
            return Op(term.op, args(), place)
        case "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "current" | "seat" | "single":
            return Op(term.op, args(), place)
        case "list" | "join" | "item" | "size" | "top" | "top_few" | "bottom":
            return Op(term.op, args(), place)
    assert_never(term.op)


def _only_one(items: Expr) -> Expr:
    return op("if", op("eq", size(items), Const(1)), op("top", items), NONE)


def holder(design: Expr, context: Context) -> Expr:
    """The first player who has such a card in a pile of their own."""
    unit = context.unit

    def has_it(player: Expr) -> Expr:
        own = [name for name in unit.rules.piles if unit.rules.per(name) == "player"]
        piles = (op("contents", unit.pile_of(name, player)) for name in own)
        return any_of(
            *(
                context.fold("any", each, lambda c: op("eq", op("face", c), design))
                for each in piles
            )
        )

    players = op("players", context.variables.get("me", Const(0)))
    return op("bottom", context.fold("only", players, has_it))


def groups(cards: Expr, sizes: Term, shared: Sequence[str], context: Context) -> Expr:
    """Those of these sizes, and if there are `shared` fields, only those that agree in one."""

    def keys(name: str) -> Expr:
        return context.fold("each", cards, lambda c: field(name, op("face", c), context.unit.rules))

    bounds = (lower(end, context) for end in sizes.args)
    return Op("groups", (cards, *bounds, *map(keys, shared)), context.place)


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
    unit = context.unit
    return plus(
        Const(unit.counter_number(term.name)), unit.offset(term.name, _owner(term, context))
    )


def has_cards(pile: Expr) -> Expr:
    return has_any(op("contents", pile))


def which_pile(piles: Target, name: str, context: Context) -> tuple[Expr, Expr]:
    """Whether the pile is one of that name, and if so the seat or value that it belongs to."""
    numbers = context.unit.pile_numbers(name)
    is_it = TRUE if piles.names == {name} else op("in", piles.pile, Const(numbers))
    return is_it, op("sub", piles.pile, Const(numbers[0]))


def _without(cards: Expr, some: Expr, context: Context) -> Expr:
    return context.fold("only", cards, lambda card: op("not", op("in", card, some)))


def refills(piles: Target, context: Context) -> list[tuple[Expr, Expr]]:
    """For each pile that this may be: the test for it, and the cards that refill it."""
    found = []
    for name in sorted(piles.names):
        if source := context.unit.rules.piles[name].refill_from:
            is_it, offset = which_pile(piles, name, context)
            stock: Expr = Const(context.unit.pile_numbers(source)[0])
            cards: Expr = op(
                "contents", plus(stock, offset) if context.unit.rules.per(source) else stock
            )
            if keeps := context.unit.rules.piles[name].refill_keeps:
                cards = _without(cards, op("top_few", cards, Const(keeps)), context)
            found.append((is_it, cards))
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
        owners = context.binding("me", owner) if unit.rules.is_owned(name) else context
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
