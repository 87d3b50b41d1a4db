"""Type-check the functions that formulas can call."""

from dataclasses import replace
from typing import TYPE_CHECKING

from jinja2 import nodes

from deckgen.diagnostics import suggest
from deckgen.rules.conversions import require_sight
from deckgen.rules.names import Misnamed
from deckgen.rules.terms import (
    CARD,
    DESIGN,
    EVERYONE,
    NUMBER,
    PILE,
    PLAYER,
    TRUTH,
    Scope,
    Term,
    Type,
    trait_type,
)
from deckgen.source.schema import Invalid

if TYPE_CHECKING:
    from deckgen.rules.expressions import FormulaChecker

# Each function's ways of being called, as an example apiece.
USAGE = {
    "count": ("count(me.hand)", "count(me.hand, it.value > 2)"),
    "any": ("any(me.hand, it.value > 2)",),
    "all": ("all(me.hand, it.value > 2)",),
    "only": ("only(me.hand, it.value > 2)",),
    "sum": ("sum(me.hand, it.value)",),
    "highest": ("highest(players, it.score)",),
    "lowest": ("lowest(players, it.score)",),
    "best": ("best(players, it.score)",),
    "worst": ("worst(players, it.score)",),
    "top": ("top(deck)", "top(deck, 3)"),
    "bottom": ("bottom(deck)",),
    "peek": ("peek(deck)",),
    "every": ("every(suit)",),
    "fits": ("fits(card, me.table)",),
    "can_draw": ("can_draw(deck)",),
    "covers": ("covers(me.table, card.needs)",),
    "missing": ("missing(me.table, card.needs)",),
    "min": ("min(3, me.score)",),
    "max": ("max(0, me.score)",),
    "seat": ("seat(1)",),
}

# Of the functions that work something out for each item, `it`, these ask yes or no.
_TESTS = ("count", "any", "all", "only")
_PLAIN: dict[str, tuple[tuple[Type, ...], Type]] = {
    "fits": ((CARD, PILE), TRUTH),
    "can_draw": ((PILE,), TRUTH),
    "covers": ((CARD.listed, DESIGN.listed), TRUTH),
    "missing": ((CARD.listed, DESIGN.listed), NUMBER),
    "min": ((NUMBER, NUMBER), NUMBER),
    "max": ((NUMBER, NUMBER), NUMBER),
    "seat": ((NUMBER,), PLAYER),
}


def check_call(checker: "FormulaChecker", call: nodes.Call, scope: Scope) -> Term:
    name = _function_name(call)
    if name in _PLAIN:
        wanted, result = _PLAIN[name]
        args = tuple(checker.typed(a, scope, t) for a, t in zip(call.args, wanted, strict=True))
        if name in ("covers", "missing"):
            require_sight(args[0], scope)
        return Term(name, result, args)
    if name == "every":
        return _every(checker, call.args[0])
    first = checker.term(call.args[0], scope)
    if name == "peek":
        return Term(name, replace(first.type, seen_by=EVERYONE), (first,))
    items = checker.convert.to_list(first, strict=True)
    if name in ("top", "bottom"):
        if len(call.args) == 1:
            return Term(name, items.type.item.optional, (items,))
        return Term("top_few", items.type, (items, checker.typed(call.args[1], scope, NUMBER)))
    if len(call.args) == 1:
        return Term("size", NUMBER, (items,))
    inner = scope.binding(it=items.type.item)
    body = checker.typed(call.args[1], inner, TRUTH if name in _TESTS else NUMBER)
    item = items.type.item.optional
    results = {"any": TRUTH, "all": TRUTH, "only": items.type, "best": item, "worst": item}
    return Term(name, results.get(name, NUMBER), (items, body))


def _function_name(call: nodes.Call) -> str:
    name = call.node.name if isinstance(call.node, nodes.Name) else getattr(call.node, "attr", "?")
    if name not in USAGE or not isinstance(call.node, nodes.Name):
        mend = f"write `{USAGE[name][0]}`." if name in USAGE else suggest(name, USAGE)
        raise Misnamed(name, f"there is no such function as `{name}` here", mend)
    arities = [example.count(",") + 1 for example in USAGE[name]]
    if len(call.args) not in arities or call.kwargs or call.dyn_args or call.dyn_kwargs:
        examples = " or ".join(f"`{example}`" for example in USAGE[name])
        raise Misnamed(name, f"`{name}` is not given what it needs", f"use it as in {examples}.")
    return name


def _every(checker: "FormulaChecker", argument: nodes.Node) -> Term:
    traits = ["kind", *checker.names.rules.traits]
    name = argument.name if isinstance(argument, nodes.Name) else ""
    if name not in traits:
        raise Invalid("`every` needs the name of a trait", suggest(name, traits))
    return Term("every", trait_type(name).listed, name=name)
