"""Kernel expressions as Python. Each fold is a plain loop, with what it does not change hoisted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import assert_never

from deckgen.diagnostics import Place
from deckgen.engine.codegen.costs import LIGHT, SHORT, longest, price
from deckgen.engine.codegen.module import PARAMETERS, Function, Module
from deckgen.engine.codegen.simplify import FALLIBLE, PURE, simplified
from deckgen.engine.faults import MAX_STEPS_PER_TURN, MAX_VALUE
from deckgen.rules import kernel as k
from deckgen.rules.kernel import Const, Expr

_SIGNS = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "ne": "!="}
_SIGNS |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
# The price of the longest body whose unchanging parts are worked out before its loop.
_HOISTED_FROM = 120
_ROW_PRICE = 3
# The operands that an operation goes through, entry by entry.
_SCANNED = {"in": slice(1, 2), "top_few": slice(1), "join": slice(None)}


def _template(name: k.Operation, count: int) -> str:
    """The Python for an operation with so many operands."""
    operands = [f"{{{n}}}" for n in range(count)]
    match name:
        case "add" | "sub" | "mul" | "eq" | "ne" | "lt" | "le" | "gt" | "ge" | "in" | "and" | "or":
            return f"({f' {_SIGNS.get(name, name)} '.join(operands)})"
        case "not":
            return "(not {0})"
        case "if":
            return "({1} if {0} else {2})"
        case "min" | "max":
            return name + "({0}, {1})"
        case "list":
            return f"({', '.join(operands)},)"
        case "join":
            return f"[*{', *'.join(operands)}]"
        case "players" | "opponents" | "left" | "right":
            return f"s.seating.{name}[{{0}}]"
        case "size":
            return "len({0})"
        case "has_any":
            return "(not not {0})"
        case "single":
            return "((t,) if (t := {0}) >= 0 else ())"
        case "top":
            return "({0} or NONE)[-1]"
        case "bottom":
            return "({0} or NONE)[0]"
        case "top_few":
            return "{0}[::-1][:max({1}, 0)]"
        case "highest":
            return "max({0} or (0,))"
        case "lowest":
            return "min({0} or (0,))"
        case "face":
            return "F[{0}]"
        case "contents":
            return "P[{0}]"
        case "where":
            return "s.where[{0}]"
        case "owner":
            return "(t if (t := OWNER[{0}]) >= 0 else {1})"
        case "counter":
            return "C[{0}]"
        case "current":
            return "s.current"
        case "seats":
            return "s.board.seats"
        case "distinct":
            return "s.distinct({0})"
        case "missing":
            return "missing(F, {0}, tuple({1}))"
        case "hidden":
            return "s.hidden[{0}][0]"
        case "next":
            return "s.next"
        case "is_up" | "distinct_groups" | "position":
            return f"s.{name}({{0}})"
        case (
            "range"
            | "odds"
            | "different"
            | "largest_set"
            | "sets"
            | "longest_run"
            | "in_order"
            | "groups"
            | "leftover"
            | "in_sets"
        ):
            return f"calculate(s, '{name}', {{place}}, {', '.join(operands)})"
        case "prevented":
            return "(s.announced & 1)"
        case "div":
            return "({0} // ({1} or fault('zero', {place})))"
        case "mod":
            return "({0} % ({1} or fault('zero', {place})))"
        case "item":
            return "item({0}, {1}, {place})"
        case "something":
            return "(t if (t := {0}) >= 0 else fault('nothing', {place}))"
        case "seat":
            return "(t - 1 if 0 < (t := {0}) <= s.board.players else fault('seat', {place}))"
        case "bounded":
            test = f"-{MAX_VALUE} <= (t := {{0}}) <= {MAX_VALUE}"
            return f"(t if {test} else fault('value', {{place}}))"
    assert_never(name)


def _fold_template(how: k.Combination) -> tuple[str, str, str]:
    """What comes before its loop, one lap, and its result."""
    match how:
        case "any":
            return "pass", "if {body}: return True", "False"
        case "all":
            return "pass", "if not {body}: return False", "True"
        case "only":
            return "r = []", "if {body}: r.append({item})", "r"
        case "sum":
            return "r = 0", "r += {body}", "r"
        case "each":
            return "r = []", "r.append({body})", "r"
        case "most":
            lap = "n = {body}\nif not r or n > m: r = [{item}]; m = n\n"
            return "r = []", lap + "elif n == m: r.append({item})", "r"
    assert_never(how)


def _extreme_template(name: k.Operation) -> tuple[str, str, str]:
    """For the highest or lowest of a fold's values, which need not be listed."""
    beats = ">" if name == "highest" else "<"
    return "r = None", f"n = {{body}}\nif r is None or n {beats} r: r = n", "r or 0"


@dataclass(frozen=True)
class Expressions:
    module: Module
    # Within a loop: its item, and how to have something worked out once before it starts.
    item: k.Local | None = None
    hoist: Callable[[str], str] | None = None
    depth: int = 0
    # Whether the loop has put its item's design into a variable.
    has_design: bool = False

    def value(self, node: Expr) -> str:
        return self._value(simplified(node, {}))

    def test(self, node: Expr) -> str:
        """As `value`, where only its truth matters."""
        return self._test(simplified(node, {}))

    def _value(self, node: Expr) -> str:
        if self.hoist and not isinstance(node, Const | k.Local) and self._is_invariant(node):
            return self.hoist(replace(self, hoist=None)._value(node))
        match node:
            case Const():
                return str(node.value) if isinstance(node.value, int) else self._name(node.value)
            case k.Slot():
                return f"f[{node.index}]"
            case k.Local():
                return f"v{node.index}"
            case k.ByDesign():
                return f"{self._name(node.table)}[{self._value(node.design)}]"
            case k.Fold():
                return self._fold(node)
            case k.Op("face", (card,)) if self.has_design and card == self.item:
                return "d"
            case k.Op():
                return self._operation(node)
        assert_never(node)

    def _test(self, node: Expr) -> str:
        if self.hoist and self._is_invariant(node):
            return self._value(node)
        if isinstance(node, k.Op) and node.name == "has_any":
            return self._value(node.args[0])
        if isinstance(node, k.Op) and node.name in ("and", "or"):
            return f"({f' {node.name} '.join(map(self._test, node.args))})"
        return self._value(node)

    def snapshot(self, node: Expr) -> str:
        """As `value`, but never a pile's own list, which may change."""
        return f"{self.counted(node, 0.25)}[:]" if _may_be_pile(node) else self.value(node)

    def counted(self, items: Expr, each: float, place: Place | None = None) -> str:
        """As `value`, for a list that is about to be gone through, at so much work an entry."""
        return self._counted(simplified(items, {}), each, place)

    def _counted(self, items: Expr, each: float, place: Place | None) -> str:
        if self._is_short(items):
            return self._value(items)
        charge = f"counted(s, t, {each}, {place and self._name(place)})"
        return f"(t if len(t := {self._value(items)}) <= {SHORT} else {charge})"

    def loop(self, node: k.Fold, function: Function, lap: str) -> None:
        """Write a fold's loop into `function`. `lap` is a template of its `body` and `item`."""
        names: dict[str, str] = {}

        def hoist(code: str) -> str:
            if code not in names:
                names[code] = self.module.fresh("h")
                function.add(f"{names[code]} = {code}")
            return names[code]

        # Most of a long body is seldom reached, so hoisting its parts would be a loss.
        each = price(node.body)
        hoists = hoist if each <= _HOISTED_FROM else None
        has_design = list(k.parts(node.body)).count(k.Op("face", (node.item,))) > 1
        inner = Expressions(self.module, node.item, hoists, self.depth + 1, has_design)
        is_test = node.how in ("any", "all", "only")
        body = inner._test(node.body) if is_test else inner._value(node.body)
        is_small = len(names) <= 2 and self.module.designs <= SHORT
        if has_design and hoists and is_small and inner._is_by_design(node.body):
            row = hoist(self.module.row(body, list(names.values())))
            body, has_design, each = f"{row}[F[v{node.item.index}]]", False, _ROW_PRICE
        items = replace(self, hoist=None, has_design=False)._value(node.items)
        if max(self.module.cards, 40) ** inner.depth > MAX_STEPS_PER_TURN:
            items = f"charged(s, {items}, {self._place(node.place)})"
        is_short = self._is_short(node.items)
        # A loop through a long list that may stop early pays only for the laps that it makes.
        by_lap = node.how in ("any", "all") and not is_short
        if not (is_short and each <= LIGHT):
            function.add(f"t = {items}" + ("" if by_lap else f"; s.work -= len(t) * {each}"))
            function.add(f"if s.work < 0: fault('work', {self._place(node.place)})")
            items = "t"
        with function.under(f"for v{node.item.index} in {items}:"):
            if has_design:
                function.add(f"d = F[v{node.item.index}]")
            if by_lap:
                function.add(f"s.work -= {each}")
            function.add(*lap.format(body=body, item=f"v{node.item.index}").split("\n"))

    def _fold(self, node: k.Fold, template: tuple[str, str, str] | None = None) -> str:
        inside = list(k.parts(node))
        bound = {part.item for part in inside if isinstance(part, k.Fold)}
        free = sorted({p.index for p in inside if isinstance(p, k.Local) and p not in bound})
        parameters = [*PARAMETERS, *(f"v{index}" for index in free)]
        function = self.module.function("e", parameters)
        start, lap, result = template or _fold_template(node.how)
        function.add(start)
        self.loop(node, function, lap)
        function.add(f"return {result}")
        return f"{function.name}({', '.join(parameters)})"

    def _operation(self, node: k.Op) -> str:
        args = [*node.args]
        match node:
            case k.Op("highest" | "lowest", (k.Fold("each") as fold,)):
                return self._fold(fold, _extreme_template(node.name))
        place = self._place(node.place) if node.name in (*FALLIBLE, "missing") else ""
        if node.name == "missing" and sum(longest(a, self.module.cards) for a in args) >= 2 * SHORT:
            return f"missing_from_many(s, {', '.join(map(self._value, args))}, {place})"
        scanned = range(len(args))[_SCANNED.get(node.name, slice(0))]
        operands = [
            self._test(arg)
            if n == 0 and node.name in ("not", "if")
            else self._counted(arg, 0.5, node.place)
            if n in scanned
            else self._value(arg)
            for n, arg in enumerate(args)
        ]
        code = _template(node.name, len(args)).format(*operands, place=place)
        return f"joined({code}, {place})" if node.name == "join" and node.place else code

    def _is_short(self, items: Expr) -> bool:
        return longest(items, self.module.cards) <= SHORT

    def _place(self, place: Place | None) -> str:
        return self._name(place or self.module.place)

    def _name(self, value: object) -> str:
        return self.module.name(value)

    def _is_by_design(self, node: Expr) -> bool:
        """Whether it follows from the item's design, and from numbers that are hoisted."""
        if isinstance(node, k.ByDesign) and node.design == k.Op("face", (self.item or node,)):
            return True
        if isinstance(node, k.Local):
            return False
        is_pure = isinstance(node, k.Op) and node.name in PURE and node.name != "in"
        return self._is_invariant(node) or (
            isinstance(node, k.Op) and is_pure and all(map(self._is_by_design, node.args))
        )

    def _is_invariant(self, node: Expr) -> bool:
        """Only the outermost loop hoists other loops, so that deep nests pay for their steps."""
        return not any(
            (isinstance(part, k.Fold) and (self.depth > 1 or _is_nested(part)))
            or (isinstance(part, k.Local) and part == self.item)
            or (isinstance(part, k.Op) and part.name in FALLIBLE)
            for part in k.parts(node)
        )


def _is_nested(fold: k.Fold) -> bool:
    return any(isinstance(part, k.Fold) for part in k.parts(fold.body))


def _may_be_pile(node: Expr) -> bool:
    if not isinstance(node, k.Op):
        return False
    passes_on = node.name in ("if", "distinct")
    return node.name == "contents" or (passes_on and any(map(_may_be_pile, node.args)))
