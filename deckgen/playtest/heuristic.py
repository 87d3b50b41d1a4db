"""What a sensible player wants, derived from the rules as one number to make high."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from deckgen.diagnostics import DeckError
from deckgen.engine.engine import Engine
from deckgen.engine.position import Position
from deckgen.rules import kernel as k
from deckgen.rules.kernel import ByDesign, Const, Expr, Fold, Local, Op, Slot
from deckgen.rules.lowering.build import op, plus, size

# One step toward winning, such as a point or a card that was missing.
STEP = 100_000
WON = 10**15

_ME = Slot(1)
_CARD = Local(10**6)


class Heuristic:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        nodes = list(k.parts(tuple(engine.program.procedures.values())))
        goals = [_progress(goal) for goal in _goals(engine.program, nodes)]
        progress = [_times(STEP, op("highest", op("list", *goals)))] if goals else []
        self._is_ranked = bool(engine.spec.end or engine.spec.rounds)
        if self._is_ranked or not goals:
            progress += [
                _times(STEP // 100**n or 1, r) for n, r in enumerate(engine.program.ranking)
            ]
        dangers = filter(None, (*_dangers(nodes), engine.program.lose))
        progress += [_times(-STEP, _progress(danger)) for danger in dangers]
        # What the table shares would cancel out, if it counted for opponents too.
        shared = [each for each in progress if _is_shared(each)]
        rival = _total([*(each for each in progress if each not in shared), *self._savings(nodes)])
        advice = [_times(STEP // 100, each) for each in engine.program.advice]
        # Having the right cards in hand is half way to having played them.
        hoped = [
            op("div", in_hand, Const(2)) for in_hand in map(self._as_if_played, progress) if in_hand
        ]
        self.own, self._rival = engine.measures([_total([rival, *shared, *hoped, *advice]), rival])

    def worth(self, table: Position, seat: int) -> float:
        if table.outcome == "finished":
            return WON if seat in table.winners else -WON
        return self._lead(table, seat)

    def outlook(self, table: Position, seat: int) -> float:
        """As `worth`, except that a player who is behind on points does not stall the ending."""
        is_outscored = table.winners and seat not in table.winners and self._is_ranked
        return self._lead(table, seat) if is_outscored else self.worth(table, seat)

    def _lead(self, table: Position, seat: int) -> float:
        """One's own standing, less that of the average opponent."""
        if seat not in table.seating.players[seat]:
            return -WON
        opponents, rival, theirs = table.seating.opponents[seat], self._rival, 0
        if table.board.rules.teams:
            opponents = tuple(each for each in opponents if each not in table.board.team_of(seat))
        try:
            for opponent in opponents:
                theirs += rival(table, opponent)
            return self.own(table, seat) - theirs / (len(opponents) or 1)
        except DeckError:
            # Aims weigh every part of a condition, even one that the rules guard with `and`.
            return -WON / 2

    def _hand(self) -> Expr | None:
        hand = self._engine.rules.piles.get("hand")
        return self._mine("hand") if hand and hand.per == "player" else None

    def _mine(self, name: str) -> Expr:
        first = [pile.name for pile in self._engine.program.piles].index(name)
        return op("contents", plus(Const(first), _ME))

    def _savings(self, nodes: list[object]) -> list[Expr]:
        """All the currency in the deck is worth less than one step, so that it gets spent."""
        hand, designs, savings = self._hand(), self._engine.rules.designs, []
        for worth in dict.fromkeys(node.worth for node in nodes if isinstance(node, k.Pay)):
            total = sum(each * design.copies for each, design in zip(worth, designs, strict=True))
            row = ByDesign((*worth, 0), op("face", _CARD))
            savings += (
                [_times(STEP // (total + 1) or 1, Fold("sum", _CARD, hand, row))] if hand else []
            )
        return savings

    def _as_if_played(self, measure: Expr) -> Expr | None:
        hand, piles = self._hand(), self._engine.rules.piles
        own = [self._mine(n) for n, pile in piles.items() if pile.per == "player" and n != "hand"]
        destinations = {design.behaviour.plays_to for design in self._engine.rules.designs}
        played_to = [self._mine(n) for n in piles if n in destinations and self._mine(n) in own]

        hoped = _rewritten(measure, {pile: op("join", pile, hand) for pile in played_to if hand})
        return None if hoped == measure else hoped


def _goals(program: k.Program, nodes: list[object]) -> list[Expr]:
    """`win`, or else the conditions under which a step says that the player wins."""
    if program.win:
        return [program.win]
    return _conditions(nodes, lambda step: step.winners if isinstance(step, k.Finish) else None)


def _dangers(nodes: list[object]) -> list[Expr]:
    """The conditions under which a step says that the player loses."""

    def losers(step: k.Statement) -> Expr | None:
        if isinstance(step, k.ForEach) and step.body == (k.Lose(step.slot),):
            return step.items
        return op("list", step.player) if isinstance(step, k.Lose) else None

    return _conditions(nodes, losers)


def _conditions(nodes: list[object], whom: Callable[[k.Statement], Expr | None]) -> list[Expr]:
    """Those that decide the fate of one player or of all, and involve nobody else, as about me."""
    found = []
    for node in nodes:
        # The test for a last player left, which follows every `lose`, is nothing to aim at.
        if isinstance(node, k.If) and op("seats") not in k.parts(node.condition):
            slots = {part for part in k.parts(node.condition) if isinstance(part, Slot)}
            for step in node.then:
                match whom(step):
                    case Op("list" | "players", (Slot() as player,)) if slots <= {player}:
                        found.append(_rewritten(node.condition, {player: _ME}))
    return list(dict.fromkeys(found))


def _is_shared(measure: Expr) -> bool:
    """Whether it is the same for every player: `me` at most starts the list of all of them."""
    parts = list(k.parts(measure))
    return parts.count(_ME) == parts.count(op("players", _ME))


def _rewritten(node: Expr, changes: Mapping[Expr, Expr]) -> Expr:
    if node in changes:
        return changes[node]
    match node:
        case Op():
            return replace(node, args=tuple(_rewritten(arg, changes) for arg in node.args))
        case Fold():
            items, body = _rewritten(node.items, changes), _rewritten(node.body, changes)
            return replace(node, items=items, body=body)
        case ByDesign():
            return replace(node, design=_rewritten(node.design, changes))
    return node


def _progress(goal: Expr) -> Expr:
    """0 when a condition holds, and lower the further it is from holding."""
    if isinstance(goal, Fold) and goal.how in ("any", "all"):
        each = replace(goal, how="each" if goal.how == "any" else "sum", body=_progress(goal.body))
        return op("highest", op("join", each, Const((-1000,)))) if goal.how == "any" else each
    match goal:
        case Op("and", conditions):
            return _total(map(_progress, conditions))
        case Op("or", conditions):
            return op("highest", op("list", *map(_progress, conditions)))
        case Op("not", (Op("has_any", (items,)),)):
            return op("sub", Const(0), size(items))
        case Op("eq", (Op("missing") as short, Const(0))):
            return op("sub", Const(0), short)
        case Op("eq", (left, right)) if _is_amount(left) or _is_amount(right):
            return op("min", op("sub", left, right), op("sub", right, left))
        case Op("ge" | "gt", (more, less)) | Op("le" | "lt", (less, more)):
            margin = Const(int(goal.name in ("gt", "lt")))
            return op("min", Const(0), op("sub", more, plus(less, margin)))
    return op("if", goal, Const(0), Const(-1))


def _is_amount(value: Expr) -> bool:
    counting = ("size", "counter", "add", "sub", "bounded", "highest", "lowest", "missing")
    return isinstance(value, Fold) or (isinstance(value, Op) and value.name in counting)


def _times(weight: int, measure: Expr) -> Expr:
    return op("mul", Const(weight), measure)


def _total(measures: Iterable[Expr]) -> Expr:
    total: Expr = Const(0)
    for measure in measures:
        total = plus(total, measure)
    return total
