"""The reference: a plain, slow reading of the kernel, with which generated code must agree."""

import operator
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeAlias

from deckgen.diagnostics import Place
from deckgen.engine.engine import Engine
from deckgen.engine.faults import MAX_DEPTH, MAX_ITEMS, MAX_LAPS, MAX_VALUE, fault
from deckgen.engine.position import Option, Position
from deckgen.rules import kernel as k
from deckgen.rules.kernel import NOTHING

Variables: TypeAlias = dict[k.Slot | k.Local, Any]


@dataclass(frozen=True)
class Question:
    """Answered with one of the `options`, or with cards from the `purse`."""

    node: k.Choose | k.Pay
    player: int
    options: tuple[Option, ...] = ()
    bill: int = 0
    purse: tuple[int, ...] = ()


Running: TypeAlias = Generator[Question, Any, None]


class _TurnEnded(Exception):
    pass


class _GameEnded(Exception):
    pass


_PURE: dict[str, Callable[..., Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "eq", "ne")},
    **{name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")},
    "not": operator.not_,
    "min": min,
    "max": max,
    "size": len,
    "has_any": bool,
    "in": lambda item, items: item in items,
    "list": lambda *items: items,
    "single": lambda item: () if item == NOTHING else (item,),
    "top": lambda items: items[-1] if items else NOTHING,
    "bottom": lambda items: items[0] if items else NOTHING,
    "top_few": lambda items, count: tuple(reversed(items))[: max(count, 0)],
    "highest": lambda numbers: max(numbers, default=0),
    "lowest": lambda numbers: min(numbers, default=0),
}


class Interpreter:
    def __init__(self, engine: Engine, players: int, seed: int) -> None:
        self.program = engine.program
        self.table = table = Position(engine.board(players), engine.compiled.likeness, seed)
        self._depth = 0
        self._operations: dict[str, Callable[..., Any]] = _PURE | {
            "face": lambda card: table.face[card],
            "contents": lambda pile: tuple(table.piles[pile]),
            "where": lambda card: table.where[card],
            "owner": self._owner,
            "counter": lambda counter: table.counters[counter],
            "current": lambda: table.current,
            "players": lambda me: table.seating.players[me],
            "opponents": lambda me: table.seating.opponents[me],
            "left": lambda me: table.seating.left[me],
            "right": lambda me: table.seating.right[me],
            "seats": lambda: table.board.seats,
            "distinct": table.distinct,
            "missing": lambda cards, needs: engine.needs.missing(
                [table.face[card] for card in cards], needs
            ),
            "prevented": lambda: table.announced & 1,
        }

    def game(self) -> Running:
        try:
            yield from self._phase("setup")
            while self.table.pass_turn():
                for name in self.program.phases:
                    yield from self._phase(name)
        except _GameEnded:
            pass

    def _phase(self, name: str) -> Running:
        self._depth = 1
        try:
            variables: Variables = {k.Slot(1): self.table.current}
            yield from self._block(self.program.procedures[name].body, variables)
        except _TurnEnded:
            self.table.announced = 0

    def _block(self, block: k.Block, variables: Variables) -> Running:
        def value(expression: k.Expr) -> Any:
            return self._value(expression, variables)

        for node in block:
            match node:
                case k.If():
                    chosen = node.then if value(node.condition) else node.otherwise
                    yield from self._block(chosen, variables)
                case k.ForEach():
                    for item in value(node.items):
                        variables[node.slot] = item
                        self._spend(node.place)
                        yield from self._block(node.body, variables)
                case k.Repeat():
                    variables[node.laps] = 0
                    while value(node.condition):
                        variables[node.laps] += 1
                        self._spend(node.place)
                        if variables[node.laps] > MAX_LAPS:
                            fault("laps", node.place)
                        yield from self._block(node.body, variables)
                case k.Choose():
                    yield from self._choose(node, variables)
                case k.Pay():
                    purse = tuple(c for c in value(node.cards) if node.worth[self.table.face[c]])
                    self.table.stirred |= len(purse) > 1
                    question = Question(node, value(node.player), (), value(node.amount), purse)
                    variables[node.slot] = yield question
                case k.Call():
                    yield from self._call(node.procedure, list(map(value, node.args)), node.place)
                case k.CallByDesign():
                    if name := (*node.procedures, None)[value(node.design)]:
                        yield from self._call(name, list(map(value, node.args)), node.place)
                case k.Announce():
                    self.table.announced <<= 1
                    yield from self._block((node.offer,), variables)
                    self.table.announced, prevented = divmod(self.table.announced, 2)
                    yield from self._block(() if prevented else node.body, variables)
                case k.Assign():
                    variables[node.slot] = value(node.value)
                case k.PickAtRandom():
                    variables[node.slot] = self.table.pick(value(node.among), node.values)
                case _:
                    self._effect(node, value)

    def _effect(self, node: k.Statement, value: Callable[[k.Expr], Any]) -> None:
        table = self.table
        match node:
            case k.Move():
                move = table.move_under if node.under else table.move
                move(value(node.card), value(node.pile))
            case k.Shuffle():
                table.shuffle(value(node.pile))
            case k.Reveal():
                table.reveal(value(node.cards), value(node.players))
            case k.SetCounter():
                new = value(node.value)
                table.counters[value(node.counter)] = new
            case k.Prevent():
                table.prevent()
            case k.EndTurn() if table.turns:
                raise _TurnEnded
            case k.NextPlayer():
                table.next = value(node.player)
            case k.Lose():
                table.lose(value(node.player))
            case k.Finish():
                table.finish(value(node.winners))
            case k.Stuck():
                table.get_stuck(node.place)
        if table.outcome:
            raise _GameEnded

    def _choose(self, node: k.Choose, variables: Variables) -> Running:
        options = tuple(
            (number, value)
            for number, branch in enumerate(node.branches)
            if self._value(branch.when, variables)
            for value in (self._value(branch.among, variables) if branch.among else [0])
        )
        if not options:
            yield from self._block(node.otherwise, variables)
            return
        self.table.stirred |= len(options) > 1
        number, value = options[0]
        if len(options) > 1 or node.purpose == "move":
            number, value = yield Question(node, self._value(node.player, variables), options)
        if slot := node.branches[number].slot:
            variables[slot] = value
        yield from self._block(node.branches[number].body, variables)

    def _call(self, name: str, arguments: list[Any], place: Place) -> Running:
        self._depth += 1
        self._spend(place)
        if self._depth > MAX_DEPTH:
            fault("depth", place)
        variables: Variables = {k.Slot(n): each for n, each in enumerate(arguments, 1)}
        yield from self._block(self.program.procedures[name].body, variables)
        self._depth -= 1

    def _spend(self, place: Place) -> None:
        self.table.fuel -= 1
        if self.table.fuel < 0:
            fault("steps", place)

    def _value(self, node: k.Expr, variables: Variables) -> Any:
        match node:
            case k.Const():
                return node.value
            case k.Slot() | k.Local():
                return variables[node]
            case k.ByDesign():
                return node.table[self._value(node.design, variables)]
            case k.Fold():
                return self._fold(node, variables)
        args = (self._value(arg, variables) for arg in node.args)
        if node.name in ("and", "or"):
            return all(args) if node.name == "and" else any(args)
        if node.name == "if":
            return self._value(node.args[1 if next(args) else 2], variables)
        if node.name in self._operations:
            return self._operations[node.name](*args)
        return self._fallible(node.name, list(args), node.place or self.table.board.deck.place)

    def _fold(self, node: k.Fold, variables: Variables) -> Any:
        items = self._value(node.items, variables)
        results = (self._value(node.body, variables | {node.item: item}) for item in items)
        combine: dict[str, Callable[..., Any]] = {"any": any, "all": all, "sum": sum, "each": tuple}
        if node.how in combine:
            return combine[node.how](results)
        values = list(results)
        wanted = max(values, default=0) if node.how == "most" else True
        return tuple(item for item, value in zip(items, values, strict=True) if value == wanted)

    def _fallible(self, name: str, args: list[Any], place: Place) -> Any:
        call: list[Any] = [name, *args]
        match call:
            case "div" | "mod", number, divisor:
                return divmod(number, divisor or fault("zero", place))[name == "mod"]
            case "item", items, index:
                return items[index] if index in range(len(items)) else fault("item", place)
            case "something", value:
                return fault("nothing", place) if value == NOTHING else value
            case "seat", number:
                return number - 1 if number - 1 in self.table.board.seats else fault("seat", place)
            case "bounded", number:
                return number if abs(number) <= MAX_VALUE else fault("value", place)
        assert name == "join"
        whole = tuple(item for items in args for item in items)
        return whole if len(whole) <= MAX_ITEMS else fault("items", place)

    def _owner(self, pile: int, default: int) -> int:
        seat = self.program.piles[pile].seat
        return default if seat == NOTHING else seat
