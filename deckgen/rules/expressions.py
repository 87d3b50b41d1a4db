"""Type-check one formula."""

from dataclasses import replace

from jinja2 import nodes

from deckgen.diagnostics import Place, suggest
from deckgen.rules.conversions import Conversions, require_visible
from deckgen.rules.functions import Arguments, check_call
from deckgen.rules.names import PLAYER_PARTS, RESERVED, Misnamed, Names
from deckgen.rules.parsing import parse
from deckgen.rules.terms import (
    CARD,
    DESIGN,
    NOTHING,
    NUMBER,
    PLAYER,
    TRUTH,
    Operator,
    Scope,
    Term,
    Type,
    trait_type,
)
from deckgen.source.schema import MAX_NUMBER, Invalid

_ARITHMETIC: dict[str, Operator] = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod"}
_ORDERINGS: dict[str, Operator] = {"lt": "lt", "lteq": "le", "gt": "gt", "gteq": "ge"}


class FormulaChecker:
    """Raises Invalid at a formula's first mistake."""

    def __init__(self, names: Names, place: Place) -> None:
        self.names, self.place = names, place
        self.convert = Conversions(names)

    def read(self, text: str, scope: Scope, expected: Type | None) -> Term:
        tree = parse(text, self.names.declared | scope.variables.keys())
        try:
            return self.term(tree, scope, expected)
        except Misnamed as error:
            raise self.names.mistyped(text, error.word) or error from None

    def typed(self, node: nodes.Node, scope: Scope, wanted: Type) -> Term:
        return self.convert.to(self.term(node, scope, wanted), wanted, scope)

    def term(self, node: nodes.Node, scope: Scope, expected: Type | None = None) -> Term:
        """`expected` only settles what a bare name or number means: `8` may be a rank."""
        return replace(self._term(node, scope, expected), place=self.place)

    def _term(self, node: nodes.Node, scope: Scope, expected: Type | None) -> Term:
        match node:
            case nodes.Const():
                return self._constant(node.value, scope, expected)
            case nodes.Name():
                return self.names.resolve(node.name, scope, expected)
            case nodes.Getattr():
                return self._attribute(self.term(node.node, scope), node.attr, scope)
            case nodes.Getitem():
                return self._item(node, scope)
            case nodes.Call():
                return check_call(node, Arguments(node.args, scope, self.names, self.term))
            case nodes.Test() if not node.args:
                return self._is(node, scope)
            case nodes.List() | nodes.Tuple() if node.items:
                return self._list(node.items, scope, expected)
            case nodes.Not():
                return Term("not", TRUTH, (self.typed(node.node, scope, TRUTH),))
            case nodes.Pos():
                return self.typed(node.node, scope, NUMBER)
            case nodes.Neg():
                return _negated(self.typed(node.node, scope, NUMBER))
            case nodes.And() | nodes.Or():
                sides = (self.typed(node.left, scope, TRUTH), self.typed(node.right, scope, TRUTH))
                return Term("and" if isinstance(node, nodes.And) else "or", TRUTH, sides)
            case nodes.BinExpr() if node.operator in _ARITHMETIC:
                return self._arithmetic(node, scope)
            case nodes.Div():
                raise Invalid("`/` could give a fraction", "use `//`, which rounds down.")
            case nodes.Compare():
                return self._comparisons(node, scope)
            case nodes.CondExpr() if node.expr2 is not None:
                yes, no = self._alike(node.expr1, node.expr2, scope, expected)
                test = self.typed(node.test, scope, TRUTH)
                return Term("if", _either(yes.type, no.type), (test, yes, no))
        raise Invalid("formulas cannot do this", "see docs/rules-reference.md for what they can.")

    def _is(self, node: nodes.Test, scope: Scope) -> Term:
        subject, name = self.term(node.node, scope, DESIGN), node.name
        if name not in self.names.rules.labels:
            message = f"`is` tests for a kind, a card or a trait's value, and `{name}` is not one"
            if name == "empty":
                raise Misnamed(name, message, "write `count(…) == 0`.")
            if name in (*scope.variables, *self.names.counters, *RESERVED):
                mend = (
                    f"compare with `==`, as in `… == {name}`; for a trait, write `it.TRAIT` first."
                )
                raise Misnamed(name, message, mend)
        card = self.convert.to(subject, DESIGN, scope)
        return Term("is", TRUTH, (card,), self.names.label(name))

    def _constant(self, value: object, scope: Scope, expected: Type | None) -> Term:
        if isinstance(value, bool):
            return Term("truth", TRUTH, number=int(value))
        if value is None:
            return Term("nothing", NOTHING)
        if isinstance(value, str) or (expected and expected.trait):
            return self.names.resolve(str(value), scope, expected)
        if not isinstance(value, int) or value > MAX_NUMBER:
            raise Invalid(f"{value} cannot be used", f"use a whole number up to {MAX_NUMBER:,}.")
        return Term("number", NUMBER, number=value)

    def _attribute(self, owner: Term, name: str, scope: Scope) -> Term:
        if not owner.type.is_a(PLAYER):
            card = self.convert.to(owner, DESIGN, scope)
            return Term("field", self.names.field_type(name), (card,), name)
        if name in self.names.piles or name in self.names.counters:
            if self.names.per(name) not in (None, "player"):
                return self.names.holder(name, None, scope)
            return self.names.holder(name, owner, scope)
        for part, type_ in PLAYER_PARTS.items():
            if name == part:
                return Term(part, type_, (owner,))
        own = [n for n in (*self.names.piles, *self.names.counters) if self.names.per(n)]
        mend = suggest(name, [*own, *PLAYER_PARTS], "declare it with `per: player`")
        raise Misnamed(name, f"players have no pile or counter `{name}`", mend)

    def _item(self, node: nodes.Getitem, scope: Scope) -> Term:
        if isinstance(node.node, nodes.Name) and (per := self.names.per(node.node.name)):
            owner = self.typed(node.arg, scope, PLAYER if per == "player" else trait_type(per))
            return self.names.holder(node.node.name, owner, scope)
        items = self.convert.to_list(self.term(node.node, scope), strict=True)
        return Term("item", items.type.item, (items, self.typed(node.arg, scope, NUMBER)))

    def _list(self, items: list[nodes.Expr], scope: Scope, expected: Type | None) -> Term:
        first = self.term(items[0], scope, expected)
        terms = [first, *(self.typed(item, scope, first.type) for item in items[1:])]
        if first.type.many or first.type == NOTHING:
            raise Invalid(f"a list cannot hold {first.type}", "join lists with `+`.")
        type_ = first.type
        for term in terms:
            type_ = _either(type_, term.type)
        return Term("list", type_.listed, tuple(terms))

    def _arithmetic(self, node: nodes.BinExpr, scope: Scope) -> Term:
        left = self.term(node.left, scope)
        if node.operator == "+" and (left.type.many or left.type.base == "pile"):
            left = self.convert.to_list(left)
            right = self.typed(node.right, scope, left.type)
            return Term("join", left.type.joined(right.type), (left, right))
        sides = (self.convert.to(left, NUMBER, scope), self.typed(node.right, scope, NUMBER))
        return Term(_ARITHMETIC[node.operator], NUMBER, sides)

    def _comparisons(self, node: nodes.Compare, scope: Scope) -> Term:
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        whole, *more = (
            self._comparison(operand.op, left, right, scope)
            for operand, left, right in zip(node.ops, sides, sides[1:], strict=False)
        )
        for term in more:
            whole = Term("and", TRUTH, (whole, term))
        return whole

    def _comparison(self, op: str, left: nodes.Node, right: nodes.Node, scope: Scope) -> Term:
        if op in _ORDERINGS:
            sides = (self.typed(left, scope, NUMBER), self.typed(right, scope, NUMBER))
            return Term(_ORDERINGS[op], TRUTH, sides)
        if op in ("in", "notin"):
            test = self._membership(left, right, scope)
            return test if op == "in" else Term("not", TRUTH, (test,))
        sides = self._alike(left, right, scope, None)
        if sides[0].type.many:
            raise Invalid("lists cannot be compared", "compare their `count(…)` instead.")
        if NOTHING not in (sides[0].type, sides[1].type):
            for side in sides:
                if side.type.base == "card":
                    require_visible(side, scope)
        return Term("eq" if op == "eq" else "ne", TRUTH, sides)

    def _membership(self, left: nodes.Node, right: nodes.Node, scope: Scope) -> Term:
        item = self.term(left, scope)
        items = self.convert.to_list(self.term(right, scope, item.type), strict=True)
        if items.type.base == "card":
            require_visible(items, scope)
            if item.type.is_a(DESIGN):
                items = Term("designs", DESIGN.listed, (items,))
        return Term("in", TRUTH, (self.convert.to(item, items.type.item, scope), items))

    def _alike(
        self, left: nodes.Node, right: nodes.Node, scope: Scope, expected: Type | None
    ) -> tuple[Term, Term]:
        """Both sides, brought to one type."""
        if isinstance(left, nodes.Const | nodes.Name) and not isinstance(right, nodes.Const):
            second = self.term(right, scope, expected)
            first = self.term(left, scope, second.type)
        else:
            first = self.term(left, scope, expected)
            second = self.term(right, scope, first.type)
        bases = {first.type.base, second.type.base}
        shared = second.type if first.type == NOTHING else first.type
        if "design" in bases:
            shared = replace(DESIGN, many=shared.many)
        elif "pile" in bases and len(bases) > 1:
            shared = NUMBER if "number" in bases else CARD
        return self.convert.to(first, shared, scope), self.convert.to(second, shared, scope)


def _negated(term: Term) -> Term:
    if term.op == "number":
        return replace(term, number=-term.number)
    return Term("sub", NUMBER, (Term("number", NUMBER), term))


def _either(first: Type, second: Type) -> Type:
    return second.optional if first == NOTHING else first.joined(second)
