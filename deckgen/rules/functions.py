"""The functions that formulas can call: how each is written, and how a call is checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never, get_args

from jinja2 import nodes

from deckgen.diagnostics import suggest
from deckgen.rules.conversions import Conversions, require_visible
from deckgen.rules.names import Misnamed, Names
from deckgen.rules.terms import (
    CARD,
    DESIGN,
    EVERYONE,
    GROUPS,
    NUMBER,
    PILE,
    PLAYER,
    TRUTH,
    FunctionName,
    Scope,
    Term,
    Type,
    trait_type,
)
from deckgen.source.schema import Invalid


@dataclass(frozen=True)
class Arguments:
    written: Sequence[nodes.Node]
    scope: Scope
    names: Names
    read: Callable[[nodes.Node, Scope, Type | None], Term]

    def typed(self, index: int, wanted: Type, /, **variables: Type) -> Term:
        scope = self.scope.binding(**variables)
        term = self.read(self.written[index], scope, wanted)
        return Conversions(self.names).to(term, wanted, scope)

    def first(self) -> Term:
        return self.read(self.written[0], self.scope, None)

    def items(self) -> Term:
        return Conversions(self.names).to_list(self.first(), strict=True)

    def amount(self, index: int, /, **variables: Type) -> Term:
        """A number or a decimal."""
        scope = self.scope.binding(**variables)
        return Conversions(self.names).amount(self.read(self.written[index], scope, NUMBER), scope)

    def is_bare_field(self, index: int) -> bool:
        """As in `sum(me.hand, value)`, where nothing else has that name."""
        node, rules = self.written[index], self.names.rules
        others = (self.scope.variables, rules.counters, rules.numbers, rules.piles, rules.labels)
        if not isinstance(node, nodes.Name) or any(node.name in each for each in others):
            return False
        return about_it(node, self.names) is not node

    def measure(self, index: int, items: Term) -> Term:
        """Something about each item: the name of a field, or a formula about `it`."""
        node = about_it(self.written[index], self.names)
        term = self.read(node, self.scope.binding(it=items.type.item), None)
        if term.type.many:
            raise Invalid(f"this is {term.type}, where one value is needed", "name a trait.")
        return term


def about_it(node: nodes.Node, names: Names) -> nodes.Node:
    """The bare name of a field, or of a term that is given one thing, as that of `it`."""
    if isinstance(node, nodes.Name):
        definition = names.definitions.get(node.name)
        if node.name in (*names.rules.fields, "kind") or (definition and definition.given):
            return nodes.Getattr(nodes.Name("it", "load"), node.name, "load")
    return node


def sizes(term: Term, convert: Conversions, scope: Scope) -> Term:
    """How many cards a group may have, as a range."""
    if term.op == "range":
        return term
    return Term("range", NUMBER.listed, (convert.to(term, NUMBER, scope),) * 2)


_Check: TypeAlias = Callable[[FunctionName, Arguments], Term]


def _declared(name: FunctionName) -> tuple[_Check, list[str]]:
    """Its check, and an example of the arguments for each way of calling it."""
    match name:
        case "count":
            return _over(TRUTH, lambda _: NUMBER), ["me.hand", "me.hand, it.value > 2"]
        case "any" | "all":
            return _over(TRUTH, lambda _: TRUTH), ["me.hand, it.value > 2"]
        case "only":
            return _over(TRUTH, lambda items: items), ["me.hand, it.value > 2"]
        case "sum":
            return _by_amount, ["me.hand, it.value"]
        case "highest" | "lowest":
            return _by_amount, ["players, it.score"]
        case "best" | "worst" | "leader":
            return _by_amount, ["players, it.score"]
        case "top" | "bottom":
            return _end, ["deck", "deck, 3"] if name == "top" else ["deck"]
        case "peek":
            return _peek, ["deck"]
        case "every":
            return _every, ["suit"]
        case "fits":
            return _plain(TRUTH, CARD, PILE), ["card, me.table"]
        case "can_draw":
            return _plain(TRUTH, PILE), ["deck"]
        case "covers" | "missing":
            return _needs, ["me.table, card.needs"]
        case "min" | "max":
            return _of_amounts, ["3, me.score" if name == "min" else "0, me.score"]
        case "abs":
            return _of_amounts, ["me.score - 21"]
        case "same" | "different" | "largest_set" | "in_order":
            return _pattern, ["me.hand, rank"]
        case "run" | "longest_run":
            return _pattern, ["me.hand, rank", "me.hand, rank, ace"]
        case "sets" | "in_sets":
            return _pattern, ["me.hand, rank, 2"]
        case "groups":
            return _groups, ["me.hand, 2 to 5"]
        case "leftover":
            return _leftover, ["me.hand, melds, it.value"]
        case "holder":
            return _plain(PLAYER.optional, DESIGN), ["2-of-clubs"]
        case "face_up" | "face_down":
            return _facing, ["grid"]
        case "seat":
            return _plain(PLAYER, NUMBER), ["1"]
    assert_never(name)


def check_call(call: nodes.Call, args: Arguments) -> Term:
    name = call.node.name if isinstance(call.node, nodes.Name) else getattr(call.node, "attr", "?")
    if name not in USAGE or not isinstance(call.node, nodes.Name):
        mend = f"write `{USAGE[name][0]}`." if name in USAGE else suggest(name, USAGE)
        raise Misnamed(name, f"there is no such function as `{name}` here", mend)
    arities = [example.count(",") + 1 for example in USAGE[name]]
    if len(call.args) not in arities or call.kwargs or call.dyn_args or call.dyn_kwargs:
        examples = " or ".join(f"`{example}`" for example in USAGE[name])
        raise Misnamed(name, f"`{name}` is not given what it needs", f"use it as in {examples}.")
    check, _ = _declared(_NAMES[name])
    return check(_NAMES[name], args)


def _plain(result: Type, *wanted: Type) -> _Check:
    return lambda name, args: Term(name, result, tuple(map(args.typed, range(len(wanted)), wanted)))


def _over(body: Type, result: Callable[[Type], Type]) -> _Check:
    """Works a `body` out for each item, `it`. The `result` depends on the type of the list."""

    def check(name: FunctionName, args: Arguments) -> Term:
        items = args.items()
        if len(args.written) == 1:
            return Term("size", NUMBER, (items,))
        return Term(name, result(items.type), (items, args.typed(1, body, it=items.type.item)))

    return check


def _by_amount(name: FunctionName, args: Arguments) -> Term:
    items = args.items()
    if args.is_bare_field(1):
        each = Conversions(args.names).amount(args.measure(1, items), args.scope)
    else:
        each = args.amount(1, it=items.type.item)
    is_item = name in ("best", "worst", "leader")
    if is_item and items.type.base == "group":
        raise Invalid(
            f"`{name}` cannot pick a group", "use `highest` or `lowest`, or `choose` one."
        )
    return Term(name, items.type.item.optional if is_item else each.type, (items, each))


def _of_amounts(name: FunctionName, args: Arguments) -> Term:
    sides = tuple(map(args.amount, range(len(args.written))))
    if name != "abs":
        sides = Conversions(args.names).amounts(sides[0], sides[1], args.scope)
    return Term(name, sides[0].type, sides)


def _pattern(name: FunctionName, args: Arguments) -> Term:
    items, convert = args.items(), Conversions(args.names)
    each = args.measure(1, items)
    more: tuple[Term, ...] = ()
    if name in ("sets", "in_sets"):
        more = (args.typed(2, NUMBER),)
    elif len(args.written) > 2:
        more = (args.typed(2, each.type),)
        if more[0].op != "symbol":
            raise Invalid("only a trait's value can go at either end of a run", "name one: `ace`.")
    if name == "in_sets":
        return Term(name, items.type, (items, each, *more))
    if name == "in_order":
        each = convert.amount(each, args.scope)
    elif name in ("run", "longest_run"):
        each = convert.to(each, NUMBER, args.scope)
    return Term(
        name, TRUTH if name in ("same", "run", "in_order") else NUMBER, (items, each, *more)
    )


def _groups(name: FunctionName, args: Arguments) -> Term:
    cards = args.typed(0, CARD.listed)
    counts = sizes(
        args.read(args.written[1], args.scope, None), Conversions(args.names), args.scope
    )
    return Term(name, replace(GROUPS, seen_by=cards.type.seen_by), (cards, counts))


def _leftover(name: FunctionName, args: Arguments) -> Term:
    cards = args.typed(0, CARD.listed)
    each = Conversions(args.names).to(args.measure(2, cards), NUMBER, args.scope)
    return Term(name, NUMBER, (cards, each, args.typed(1, GROUPS)))


def _facing(name: FunctionName, args: Arguments) -> Term:
    cards = args.typed(0, CARD.listed)
    return Term(name, CARD.listed if name == "face_up" else cards.type, (cards,))


def _end(name: FunctionName, args: Arguments) -> Term:
    items = args.items()
    if len(args.written) == 1:
        return Term(name, items.type.item.optional, (items,))
    return Term("top_few", items.type, (items, args.typed(1, NUMBER)))


def _peek(name: FunctionName, args: Arguments) -> Term:
    hidden = replace(args, scope=replace(args.scope, peeking=True)).first()
    return Term(name, replace(hidden.type, seen_by=EVERYONE), (hidden,))


def _needs(name: FunctionName, args: Arguments) -> Term:
    term = _plain(TRUTH if name == "covers" else NUMBER, CARD.listed, DESIGN.listed)(name, args)
    require_visible(term.args[0], args.scope)
    return term


def _every(name: FunctionName, args: Arguments) -> Term:
    traits, argument = ["kind", *args.names.rules.traits], args.written[0]
    trait = argument.name if isinstance(argument, nodes.Name) else ""
    if trait == "card":
        return Term("every_card", DESIGN.listed)
    if trait not in traits:
        raise Invalid("`every` needs the name of a trait", suggest(trait, traits))
    return Term(name, trait_type(trait).listed, name=trait)


_NAMES: dict[str, FunctionName] = {name: name for name in get_args(FunctionName)}
USAGE = {text: [f"{text}({args})" for args in _declared(name)[1]] for text, name in _NAMES.items()}
