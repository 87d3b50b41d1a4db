"""Kernel expressions as Python. Each fold is a plain loop, with what it does not change hoisted."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from deckgen.engine.codegen.module import PARAMETERS, Function, Module
from deckgen.engine.faults import MAX_STEPS_PER_TURN, MAX_VALUE
from deckgen.rules.kernel import ByDesign, Const, Expr, Fold, Local, Op, Slot, parts

_INFIX = {"add": "+", "sub": "-", "mul": "*", "eq": "==", "ne": "!=", "in": "in"}
_INFIX |= {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "and": "and", "or": "or"}
_TEMPLATES = {
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "size": "len({0})",
    "has_any": "(not not {0})",
    "single": "((t,) if (t := {0}) >= 0 else ())",
    "top": "({0} or NONE)[-1]",
    "bottom": "({0} or NONE)[0]",
    "top_few": "{0}[::-1][:max({1}, 0)]",
    "highest": "max({0} or (0,))",
    "lowest": "min({0} or (0,))",
    "face": "F[{0}]",
    "contents": "P[{0}]",
    "where": "s.where[{0}]",
    "owner": "(t if (t := OWNER[{0}]) >= 0 else {1})",
    "counter": "C[{0}]",
    "current": "s.current",
    "players": "s.seating.players[{0}]",
    "opponents": "s.seating.opponents[{0}]",
    "left": "s.seating.left[{0}]",
    "right": "s.seating.right[{0}]",
    "seats": "s.board.seats",
    "distinct": "s.distinct({0})",
    "missing": "missing(tuple(map(F.__getitem__, {0})), tuple({1}))",
    "prevented": "(s.announced & 1)",
}
# These can fail, so they are worked out only when their turn comes.
_FALLIBLE = {
    "div": "({0} // ({1} or fault('zero', {place})))",
    "mod": "({0} % ({1} or fault('zero', {place})))",
    "item": "item({0}, {1}, {place})",
    "something": "(t if (t := {0}) >= 0 else fault('nothing', {place}))",
    "seat": "(t - 1 if 0 < (t := {0}) <= s.board.players else fault('seat', {place}))",
    "bounded": f"(t if -{MAX_VALUE} <= (t := {{0}}) <= {MAX_VALUE} else fault('value', {{place}}))",
}
# For each fold: what comes before its loop, one lap, and its result.
_FOLDS = {
    "any": ("pass", "if {body}: return True", "False"),
    "all": ("pass", "if not {body}: return False", "True"),
    "only": ("r = []", "if {body}: r.append({item})", "r"),
    "sum": ("r = 0", "r += {body}", "r"),
    "each": ("r = []", "r.append({body})", "r"),
    "most": (
        "r = []",
        "n = {body}\nif not r or n > m: r = [{item}]; m = n\nelif n == m: r.append({item})",
        "r",
    ),
}


@dataclass(frozen=True)
class Expressions:
    module: Module
    # Within a loop: its item, and how to have something worked out once before it starts.
    item: Local | None = None
    hoist: Callable[[str], str] | None = None
    depth: int = 0

    def value(self, node: Expr) -> str:
        if self.hoist and not isinstance(node, Const | Local) and self._is_invariant(node):
            return self.hoist(replace(self, hoist=None).value(node))
        match node:
            case Const():
                return str(node.value) if isinstance(node.value, int) else self._name(node.value)
            case Slot():
                return f"f[{node.index}]"
            case Local():
                return f"v{node.index}"
            case ByDesign():
                return f"{self._name(node.table)}[{self.value(node.design)}]"
            case Fold():
                return self._fold(node)
        return self._operation(node)

    def test(self, node: Expr) -> str:
        """As `value`, where only its truth matters."""
        if isinstance(node, Op) and node.name == "has_any":
            return self.value(node.args[0])
        if isinstance(node, Op) and node.name in ("and", "or"):
            return f"({f' {node.name} '.join(map(self.test, node.args))})"
        return self.value(node)

    def snapshot(self, node: Expr) -> str:
        """As `value`, but never a pile's own list, which may change."""
        return f"{self.value(node)}[:]" if _may_be_pile(node) else self.value(node)

    def loop(self, node: Fold, function: Function, lap: str) -> None:
        """Write a fold's loop into `function`. `lap` is a template of its `body` and `item`."""
        names: dict[str, str] = {}

        def hoist(code: str) -> str:
            if code not in names:
                names[code] = self.module.fresh("h")
                function.add(f"{names[code]} = {code}")
            return names[code]

        inner = Expressions(self.module, node.item, hoist, self.depth + 1)
        body = (
            inner.test(node.body) if node.how in ("any", "all", "only") else inner.value(node.body)
        )
        items = replace(self, hoist=None).value(node.items)
        if max(self.module.cards, 40) ** inner.depth > MAX_STEPS_PER_TURN:
            items = f"charged(s, {items}, {self._name(node.place or self.module.place)})"
        with function.under(f"for v{node.item.index} in {items}:"):
            function.add(*lap.format(body=body, item=f"v{node.item.index}").split("\n"))

    def _fold(self, node: Fold) -> str:
        inside = list(parts(node))
        bound = {part.item for part in inside if isinstance(part, Fold)}
        free = sorted({p.index for p in inside if isinstance(p, Local) and p not in bound})
        parameters = [*PARAMETERS, *(f"v{index}" for index in free)]
        function = self.module.function("e", parameters)
        start, lap, result = _FOLDS[node.how]
        function.add(start)
        self.loop(node, function, lap)
        function.add(f"return {result}")
        return f"{function.name}({', '.join(parameters)})"

    def _operation(self, node: Op) -> str:
        if node.name == "not":
            return f"(not {self.test(node.args[0])})"
        if node.name == "if":
            test, yes, no = node.args
            return f"({self.value(yes)} if {self.test(test)} else {self.value(no)})"
        args = [self.value(arg) for arg in node.args]
        if node.name in _INFIX:
            return f"({f' {_INFIX[node.name]} '.join(args)})"
        if node.name in _TEMPLATES:
            return _TEMPLATES[node.name].format(*args)
        if node.name == "list":
            return f"({', '.join(args)},)"
        place = self._name(node.place or self.module.place)
        if node.name == "join":
            whole = f"[{', '.join(f'*{arg}' for arg in args)}]"
            return f"joined({whole}, {place})" if node.place else whole
        return _FALLIBLE[node.name].format(*args, place=place)

    def _name(self, value: object) -> str:
        return self.module.name(value)

    def _is_invariant(self, node: Expr) -> bool:
        return not any(
            isinstance(part, Fold)
            or (isinstance(part, Local) and part == self.item)
            or (isinstance(part, Op) and part.name in (*_FALLIBLE, "join"))
            for part in parts(node)
        )


def _may_be_pile(node: Expr) -> bool:
    if not isinstance(node, Op):
        return False
    passes_on = node.name in ("if", "distinct")
    return node.name == "contents" or (passes_on and any(map(_may_be_pile, node.args)))
