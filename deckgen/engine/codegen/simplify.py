"""Work out, before any game, what depends only on a card's design.

Lowering asks the same questions of every card: is it of this kind, where is it played to, which
limits does it count toward? Here look-ups for one card are joined into one table, and behind a test
of a card's design, what that test has settled is not asked again.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias, get_args

from deckgen.rules import kernel as k
from deckgen.rules.kernel import ByDesign, Const, Expr, Fold, Op
from deckgen.rules.lowering.build import FALSE, TRUE, op

# By the expression for a design: the rows of a table that it may still stand for.
Possible: TypeAlias = Mapping[Expr, Sequence[int]]

# These can fail, so they are worked out only when their turn comes.
FALLIBLE = ("div", "mod", "item", "something", "seat", "bounded", "join", *get_args(k.Calculation))
PURE: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "eq", "ne")},
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
    "min": min,
    "max": max,
    "not": operator.not_,
    "in": lambda item, items: item in items,
    "and": lambda *truths: all(truths),
    "or": lambda *truths: any(truths),
}


def may_fail(node: Expr) -> bool:
    return any(isinstance(part, Op) and part.name in FALLIBLE for part in k.parts(node))


def simplified(node: Expr, possible: Possible) -> Expr:
    match node:
        case ByDesign():
            return _look_up(node.table, simplified(node.design, possible), possible)
        case Fold():
            items, body = simplified(node.items, possible), simplified(node.body, possible)
            return replace(node, items=items, body=body)
        case Op("and" | "or"):
            return _junction(node, possible)
        case Op("if", (condition, then, otherwise)):
            test = simplified(condition, possible)
            if isinstance(test, Const):
                return simplified(then if test.value else otherwise, possible)
            then = simplified(then, _given(test, True, possible))
            return op("if", test, then, simplified(otherwise, _given(test, False, possible)))
        case Op():
            args = tuple(simplified(arg, possible) for arg in node.args)
            return _tabled(node.name, args, possible) or _shortened(Op(node.name, args, node.place))
    return node


def _look_up(table: tuple[k.Constant, ...], design: Expr, possible: Possible) -> Expr:
    rows = {table[n] for n in possible[design]} if design in possible else set(table)
    if len(rows) == 1 and not may_fail(design):
        return Const(rows.pop())
    return ByDesign(table, design)


def _given(test: Expr, holds: bool, possible: Possible) -> Possible:
    if not isinstance(test, ByDesign):
        return possible
    rows = possible.get(test.design, range(len(test.table)))
    return {**possible, test.design: [n for n in rows if bool(test.table[n]) == holds]}


def _tabled(name: k.Operation, args: Sequence[Expr], possible: Possible) -> Expr | None:
    """An operation on constants and look-ups for one card, as a constant or one look-up."""
    if name not in PURE or not all(isinstance(arg, Const | ByDesign) for arg in args):
        return None
    look_ups = [arg for arg in args if isinstance(arg, ByDesign)]
    if any(each.design != look_ups[0].design for each in look_ups):
        return None
    rows = len(look_ups[0].table) if look_ups else 1
    columns = [(arg.value,) * rows for arg in args if isinstance(arg, Const)]
    for position, arg in enumerate(args):
        if isinstance(arg, ByDesign):
            columns.insert(position, arg.table)
    table = tuple(map(int, map(PURE[name], *columns)))
    return _look_up(table, look_ups[0].design, possible) if look_ups else Const(table[0])


def _junction(node: Op, possible: Possible) -> Expr:
    goes_on = node.name == "and"
    waiting, kept = [*reversed(node.args)], list[Expr]()
    later = possible
    while waiting:
        arg = waiting.pop()
        if isinstance(arg, Op) and arg.name == node.name:
            waiting += reversed(arg.args)
            continue
        arg = simplified(arg, later)
        later = _given(arg, goes_on, later)
        if kept and (joined := _tabled(node.name, (kept[-1], arg), possible)):
            kept.pop()
            arg = joined
        if not isinstance(arg, Const):
            kept.append(arg)
        elif bool(arg.value) != goes_on:
            kept = [*kept, arg] if any(map(may_fail, kept)) else [arg]
            break
    if len(kept) < 2:
        return kept[0] if kept else TRUE if goes_on else FALSE
    whole = op(node.name, *kept)
    guard = None if goes_on else _guard(kept, possible)
    return op("and", guard, whole) if guard else whole


def _guard(alternatives: Sequence[Expr], possible: Possible) -> Expr | None:
    """One look-up that rules out most cards, if each of many alternatives begins with its own."""
    firsts = [a.args[0] if isinstance(a, Op) and a.name == "and" else a for a in alternatives]
    guard = _tabled("or", firsts, possible) if len(firsts) > 2 else None
    return guard if isinstance(guard, ByDesign) else None


def _shortened(node: Op) -> Expr:
    match node:
        case Op("add", (Const(0), same)) | Op("add" | "sub", (same, Const(0))):
            return same
        case Op("mul", (Const(1), same)) | Op("highest" | "lowest", (Op("list", (same,)),)):
            return same
        case Op("mul", (Const(0), other)) if not may_fail(other):
            return Const(0)
        case Op("sub", (Op("add", (first, same)), Const() as last)) if first == last:
            return same
        case Op("le", (Op("add", (Const(1), Op("size") as size)), Const(0))) if not may_fail(size):
            return FALSE
        case Op("size", (Fold("only") as fold,)):
            return replace(fold, how="sum", body=op("if", fold.body, TRUE, FALSE))
        case Op("has_any", (Fold("only") as fold,)) if not may_fail(fold.body):
            return replace(fold, how="any")
    return node
