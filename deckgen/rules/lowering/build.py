"""Shorthand for kernel nodes, which folds away what is known before the game starts."""

from collections.abc import Sequence

from deckgen.rules import kernel as k
from deckgen.rules.kernel import NOTHING, Block, Const, Expr

TRUE, FALSE, NONE, EMPTY = Const(1), Const(0), Const(NOTHING), Const(())


def op(name: k.Operation, *args: Expr) -> k.Op:
    return k.Op(name, args)


def all_of(*conditions: Expr) -> Expr:
    return _junction("and", conditions, neutral=TRUE, decisive=FALSE)


def any_of(*conditions: Expr) -> Expr:
    return _junction("or", conditions, neutral=FALSE, decisive=TRUE)


def _junction(
    name: k.Operation, conditions: tuple[Expr, ...], neutral: Const, decisive: Const
) -> Expr:
    if decisive in conditions:
        return decisive
    open_ = tuple(condition for condition in conditions if condition != neutral)
    return k.Op(name, open_) if len(open_) > 1 else open_[0] if open_ else neutral


def plus(first: Expr, second: Expr) -> Expr:
    if first == Const(0) or second == Const(0):
        return second if first == Const(0) else first
    return op("add", first, second)


def exists(value: Expr) -> Expr:
    return op("ne", value, NONE)


def size(items: Expr) -> Expr:
    return op("size", items)


def has_any(items: Expr) -> Expr:
    if isinstance(items, Const):
        return TRUE if items.value else FALSE
    return op("has_any", items)


def by_design(rows: Sequence[k.Constant], design: Expr, nothing: k.Constant | None = None) -> Expr:
    """Without a row for `nothing`, the caller vouches that there is a design."""
    table = (*rows, rows[-1] if nothing is None else nothing)
    return Const(table[0]) if len(set(table)) == 1 else k.ByDesign(table, design)


def when(condition: Expr, then: Block, otherwise: Block = ()) -> Block:
    if isinstance(condition, Const):
        return then if condition.value else otherwise
    return (k.If(condition, then, otherwise),) if then or otherwise else ()
