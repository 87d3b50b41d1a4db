"""The reference: a plain, slow reading of the kernel, with which generated code must agree."""

import builtins
import operator
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias, assert_never

from deckgen.diagnostics import Place
from deckgen.engine.calculations import calculate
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


class _Left(Exception):
    """Its argument is the level of the section that is left."""


class _GameEnded(Exception):
    pass


class Interpreter:
    def __init__(self, engine: Engine, players: int, seed: int) -> None:
        self.program = engine.program
        self.position = Position(engine.board(players), engine.compiled.equivalence, seed)
        self._depth = 0
        self._levels: list[k.Level] = []
        self._needs = engine.needs

    def game(self) -> Running:
        try:
            yield from self._phase("setup")
            while self.position.pass_turn():
                for name in self.program.phases:
                    yield from self._phase(name)
        except _GameEnded:
            pass

    def _phase(self, name: str) -> Running:
        self._depth = 1
        try:
            variables: Variables = {k.Slot(1): self.position.current}
            yield from self._block(self.program.procedures[name].body, variables)
        except _TurnEnded:
            self.position.announced = 0

    def _section(self, node: k.Section, variables: Variables) -> Running:
        depth = self._depth
        self._levels.append(node.level)
        try:
            yield from self._block(node.body, variables)
        except _Left as left:
            if left.args != (node.level,):
                raise
            self._depth, self.position.announced = depth, 0
        finally:
            self._levels.pop()

    def _block(self, block: k.Block, variables: Variables) -> Running:
        def value(expression: k.Expr) -> Any:
            return self._value(expression, variables)

        position = self.position
        for node in block:
            position.work -= 2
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
                    purse = tuple(c for c in value(node.cards) if node.worth[self.position.face[c]])
                    self.position.stirred |= len(purse) > 1
                    question = Question(node, value(node.player), (), value(node.amount), purse)
                    variables[node.slot] = yield question
                case k.Call():
                    yield from self._call(node.procedure, list(map(value, node.args)), node.place)
                case k.CallByDesign():
                    if name := (*node.procedures, None)[value(node.design)]:
                        yield from self._call(name, list(map(value, node.args)), node.place)
                case k.Announce():
                    self.position.announced <<= 1
                    yield from self._block((node.offer,), variables)
                    self.position.announced, prevented = divmod(self.position.announced, 2)
                    yield from self._block(() if prevented else node.body, variables)
                case k.Assign():
                    variables[node.slot] = value(node.value)
                case k.PickAtRandom():
                    variables[node.slot] = self.position.pick(value(node.among), node.values)
                case k.Section():
                    yield from self._section(node, variables)
                case k.Leave():
                    if node.level in self._levels:
                        raise _Left(node.level)
                case k.Sealed():
                    yield from self._block(node.body, variables)
                case k.BeginTurn():
                    position.begin_turn(value(node.player), value(node.follows_on))
                case k.Flip():
                    position.flip(value(node.cards), node.up)
                case k.Hide():
                    position.hide(node.cell, *map(value, (node.value, node.among, node.player)))
                case k.Tell():
                    position.tell(value(node.card), value(node.designs), value(node.players))
                case k.Move() if node.at:
                    position.insert(value(node.card), value(node.pile), value(node.at))
                case k.Move():
                    move = position.move_under if node.under else position.move
                    move(value(node.card), value(node.pile))
                case k.Shuffle():
                    position.shuffle(value(node.pile))
                case k.Reveal():
                    position.reveal(value(node.cards), value(node.players))
                case k.SetCounter():
                    new = value(node.value)
                    position.counters[value(node.counter)] = new
                case k.Note():
                    pass
                case k.Prevent():
                    position.prevent()
                case k.EndTurn():
                    if position.turns:
                        raise _TurnEnded
                case k.NextPlayer():
                    position.next = value(node.player)
                case k.Lose():
                    position.lose(value(node.player))
                case k.Finish():
                    position.finish(value(node.winners))
                case k.Stuck():
                    position.get_stuck(node.place)
                case _:
                    assert_never(node)
            if position.outcome:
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
        self.position.stirred |= len(options) > 1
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
        self.position.fuel -= 1
        if self.position.fuel < 0:
            fault("steps", place)
        self.position.spend(1, place)

    def _value(self, node: k.Expr, variables: Variables) -> Any:
        self.position.work -= 1
        match node:
            case k.Const():
                return node.value
            case k.Slot() | k.Local():
                return variables[node]
            case k.ByDesign():
                return node.table[self._value(node.design, variables)]
            case k.Fold():
                return self._fold(node, variables)
            case k.Op():
                args = (self._value(arg, variables) for arg in node.args)
                if node.name == "if":
                    return self._value(node.args[1 if next(args) else 2], variables)
                return self._apply(node.name, args, node.place or self.position.board.deck.place)
        assert_never(node)

    def _fold(self, node: k.Fold, variables: Variables) -> Any:
        items = self._value(node.items, variables)
        self.position.spend(0, node.place or self.position.board.deck.place)
        results = (self._value(node.body, variables | {node.item: item}) for item in items)
        match node.how:
            case "any" | "all" | "sum":
                return getattr(builtins, node.how)(results)
            case "each":
                return tuple(results)
            case "only" | "most":
                values = list(results)
                wanted = max(values, default=0) if node.how == "most" else True
                return tuple(i for i, value in zip(items, values, strict=True) if value == wanted)
        assert_never(node.how)

    def _apply(self, name: k.Operation, operands: Iterator[Any], place: Place) -> Any:
        assert name != "if"
        if name == "and" or name == "or":
            return all(operands) if name == "and" else any(operands)
        position, args = self.position, tuple(operands)
        padded: list[Any] = [*args, None, None]
        a, b = padded[:2]
        if name in ("in", "join", "top_few", "missing"):
            position.spend(sum(len(arg) for arg in args if not isinstance(arg, int)) // 2, place)
        match name:
            case "add" | "sub" | "mul" | "eq" | "ne" | "lt" | "le" | "gt" | "ge":
                return getattr(operator, name)(a, b)
            case "div" | "mod":
                return divmod(a, b or fault("zero", place))[name == "mod"]
            case "min" | "max":
                return min(a, b) if name == "min" else max(a, b)
            case "bounded":
                return a if abs(a) <= MAX_VALUE else fault("value", place)
            case "not" | "has_any":
                return bool(a) == (name == "has_any")
            case "in":
                return a in b
            case "size":
                return len(a)
            case "list" | "single":
                return () if (name, a) == ("single", NOTHING) else args
            case "join":
                whole = tuple(item for items in args for item in items)
                return whole if len(whole) <= MAX_ITEMS else fault("items", place)
            case "item":
                return a[b] if b in range(len(a)) else fault("item", place)
            case "top" | "bottom":
                return a[-1 if name == "top" else 0] if a else NOTHING
            case "top_few":
                return tuple(reversed(a))[: max(b, 0)]
            case "highest" | "lowest":
                return max(a, default=0) if name == "highest" else min(a, default=0)
            case "something":
                return fault("nothing", place) if a == NOTHING else a
            case "face" | "where":
                return getattr(position, name)[a]
            case "contents":
                position.work -= len(position.piles[a]) // 16
                return tuple(position.piles[a])
            case "owner":
                return b if self.program.piles[a].seat == NOTHING else self.program.piles[a].seat
            case "counter":
                return position.counters[a]
            case "current":
                return position.current
            case "players" | "opponents" | "left" | "right":
                return getattr(position.seating, name)[a]
            case "seat":
                return a - 1 if a - 1 in position.board.seats else fault("seat", place)
            case "seats":
                return position.board.seats
            case "distinct":
                return position.distinct(a)
            case "missing":
                return self._needs.missing([position.face[card] for card in a], b)
            case "hidden":
                return position.hidden[a][0]
            case "next":
                return position.next
            case "is_up" | "distinct_groups" | "position":
                return getattr(position, name)(a)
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
                return calculate(position, name, place, *args)
            case "prevented":
                return position.announced & 1
        assert_never(name)
