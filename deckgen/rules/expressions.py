"""Type-check one formula."""

from dataclasses import replace
from decimal import Decimal

from jinja2 import nodes

from deckgen.diagnostics import Place, suggest
from deckgen.rules.conversions import Conversions, one_or_other, require_visible
from deckgen.rules.definitions import Expansion
from deckgen.rules.functions import Arguments, about_it, check_call
from deckgen.rules.names import PLAYER_PARTS, RELATIONS, RESERVED, Misnamed, Names
from deckgen.rules.parsing import parse
from deckgen.rules.steps import Formula
from deckgen.rules.terms import (
    DECIMAL,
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
        self.expansion = Expansion(names, self._formula)

    def _formula(self, formula: Formula, scope: Scope, expected: Type | None) -> Term:
        return self.read(formula.text, scope, expected)

    def read(self, text: str, scope: Scope, expected: Type | None, of_it: bool = False) -> Term:
        """With `of_it`, the bare name of a field stands for that field of `it`."""
        tree = parse(text, self.names.declared | scope.variables.keys())
        tree = about_it(tree, self.names) if of_it else tree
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
            case nodes.Name() if node.name in self.names.definitions.keys() - scope.variables:
                return self.expansion.use(node.name, None, [], scope)
            case nodes.Call(node=nodes.Name(name=name)) if name in self.names.definitions:
                wanted = [*self.expansion.wanted(name), *[None] * len(node.args)]
                given = [self.term(arg, scope, wanted[n]) for n, arg in enumerate(node.args)]
                return self.expansion.use(name, None, given, scope)
            case nodes.Slice() if node.start and node.stop and not node.step:
                ends = (self.typed(node.start, scope, NUMBER), self.typed(node.stop, scope, NUMBER))
                return Term("range", NUMBER.listed, ends)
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
                return _negated(self.convert.amount(self.term(node.node, scope), scope))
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
                if expected and expected.is_a(NUMBER):
                    yes, no = (self.term(arm, scope, NUMBER) for arm in (node.expr1, node.expr2))
                else:
                    yes, no = self._sides(node.expr1, node.expr2, scope, expected)
                return self.convert.either(self.typed(node.test, scope, TRUTH), yes, no, scope)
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
        if isinstance(value, float) and value <= MAX_NUMBER:
            exact, places = Decimal(repr(value)), self.names.rules.places
            if -int(exact.as_tuple().exponent) > places:
                raise Invalid(f"{value} is too fine", f"use at most {places} decimal places.")
            return Term(
                "decimal", DECIMAL, name=f"{exact:f}", number=self.names.rules.scaled(exact)
            )
        if not isinstance(value, int) or value > MAX_NUMBER:
            raise Invalid(f"{value} cannot be used", f"use a whole number up to {MAX_NUMBER:,}.")
        return Term("number", NUMBER, number=value)

    def _attribute(self, owner: Term, name: str, scope: Scope) -> Term:
        if definition := self.names.definitions.get(name):
            if owner.type.is_a(PLAYER) and not definition.given:
                return self.expansion.use(name, owner, [], scope)
            return self.expansion.use(name, None, [owner], scope)
        if owner.type.trait and not owner.type.many:
            if name in ("next", "previous") and name not in self.names.rules.fields:
                return Term("above" if name == "next" else "below", owner.type, (owner,))
            return self._value_field(owner, owner.type.trait, name)
        if not owner.type.is_a(PLAYER):
            card = self.convert.to(owner, DESIGN, scope)
            return Term("field", self.names.field_type(name), (card,), name)
        if name in self.names.piles or name in self.names.counters:
            if self.names.per(name) and not self.names.rules.is_owned(name):
                return self.names.holder(name, None, scope)
            return self.names.holder(name, owner, scope)
        if name == "seat":
            return Term("seat", NUMBER, (owner,))
        if name in RELATIONS:
            return self.names.relation(name, owner, scope)
        own = [n for n in (*self.names.piles, *self.names.counters) if self.names.per(n)]
        mend = suggest(name, [*own, *PLAYER_PARTS], "declare it with `per: player`")
        raise Misnamed(name, f"players have no pile or counter `{name}`", mend)

    def _value_field(self, value: Term, trait: str, name: str) -> Term:
        """A field that follows from a trait's value, as a suit's colour does."""
        rules, type_ = self.names.rules, self.names.field_type(name)
        for each in rules.values_of(trait):
            if len(rules.shared_fact(trait, each, name)) > 1:
                message = f"the `{each}` cards differ in `{name}`, so a {trait} has none of its own"
                raise Misnamed(name, message, "ask it of a card instead.")
        return Term("value_field", type_, (value,), name)

    def _figure(self, card: Term, which: nodes.Node, scope: Scope) -> Term:
        """`card[topic]`, where each value of the trait `topic` is the name of a field."""
        design, topic = self.convert.to(card, DESIGN, scope), self.term(which, scope)
        rules = self.names.rules
        types = {rules.fields.get(name) for name in rules.traits.get(topic.type.trait or "", [""])}
        if not types <= {"number", "decimal"}:
            mend = "put in the brackets a trait whose values are all names of number fields."
            raise Invalid("this does not say which of the card's numbers is meant", mend)
        return Term("figure", DECIMAL if "decimal" in types else NUMBER, (design, topic))

    def _item(self, node: nodes.Getitem, scope: Scope) -> Term:
        if isinstance(node.node, nodes.Name) and (per := self.names.per(node.node.name)):
            is_owned = self.names.rules.is_owned(node.node.name)
            owner = self.typed(node.arg, scope, PLAYER if is_owned else trait_type(per))
            return self.names.holder(node.node.name, owner, scope)
        whole = self.term(node.node, scope)
        is_card = whole.type.base in ("card", "design") and not whole.type.many
        if is_card or (
            self.convert.holds_one(whole.type) and self.term(node.arg, scope).type.trait
        ):
            return self._figure(whole, node.arg, scope)
        items = self.convert.to_list(whole, strict=True)
        return Term("item", items.type.item, (items, self.typed(node.arg, scope, NUMBER)))

    def _list(self, items: list[nodes.Expr], scope: Scope, expected: Type | None) -> Term:
        first = self.term(items[0], scope, expected)
        terms = [first, *(self.typed(item, scope, first.type) for item in items[1:])]
        if first.type.many or first.type == NOTHING:
            raise Invalid(f"a list cannot hold {first.type}", "join lists with `+`.")
        type_ = first.type
        for term in terms:
            type_ = one_or_other(type_, term.type)
        return Term("list", type_.listed, tuple(terms))

    def _arithmetic(self, node: nodes.BinExpr, scope: Scope) -> Term:
        left = self.term(node.left, scope)
        if node.operator == "+" and (left.type.many or left.type.base == "pile"):
            left = self.convert.to_list(left)
            right = self.typed(node.right, scope, left.type)
            return Term("join", left.type.joined(right.type), (left, right))
        right = self.term(node.right, scope)
        if node.operator == "*" and right.type.is_a(DECIMAL):
            left, right = right, left
        if node.operator in "+-":
            sides = self.convert.amounts(left, right, scope)
        elif node.operator == "*":
            sides = (self.convert.amount(left, scope), self.convert.to(right, NUMBER, scope))
        else:
            sides = (self.convert.to(left, NUMBER, scope), self.convert.to(right, NUMBER, scope))
        return Term(_ARITHMETIC[node.operator], sides[0].type, sides)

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
            sides = self.convert.amounts(*self._sides(left, right, scope, None), scope)
            return Term(_ORDERINGS[op], TRUTH, sides)
        if op in ("in", "notin"):
            test = self._membership(left, right, scope)
            return test if op == "in" else Term("not", TRUTH, (test,))
        sides = self.convert.alike(*self._sides(left, right, scope, None), scope)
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
        if item.op == "symbol" and items.type.trait:
            item = self.names.symbol(item.name, items.type) or item
        if items.type.base == "card":
            require_visible(items, scope)
            if item.type.is_a(DESIGN):
                items = Term("designs", DESIGN.listed, (items,))
        return Term("in", TRUTH, (self.convert.to(item, items.type.item, scope), items))

    def _sides(
        self, left: nodes.Node, right: nodes.Node, scope: Scope, expected: Type | None
    ) -> tuple[Term, Term]:
        """Each side settles what a bare name on the other means."""
        if isinstance(left, nodes.Const | nodes.Name) and not isinstance(right, nodes.Const):
            second = self.term(right, scope, expected)
            first = self.term(left, scope, second.type)
            # A card and a trait's value may share a name.
            if second.op == "symbol" and first.type.trait:
                second = self.term(right, scope, first.type)
        else:
            first = self.term(left, scope, expected)
            second = self.term(right, scope, first.type)
        return first, second


def _negated(term: Term) -> Term:
    if term.op == "number":
        return replace(term, number=-term.number)
    return Term("sub", term.type, (Term("number", NUMBER), term))
