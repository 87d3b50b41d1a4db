"""What a sensible player wants, derived from the rules as one number to make high."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from deckgen.diagnostics import DeckError
from deckgen.engine.engine import Engine
from deckgen.engine.machine import Machine
from deckgen.playtest.bots.scoring import points_due
from deckgen.rules import kernel as k
from deckgen.rules.kernel import ByDesign, Const, Expr, Fold, Local, Op, Slot
from deckgen.rules.lowering.build import has_any, op, plus, size
from deckgen.rules.lowering.context import Unit

# One step toward winning, such as a point or a card that was missing.
STEP = 100_000
WON = 10**15
ANOTHER_TURN = STEP // 4

_Measure: TypeAlias = Callable[[Machine, int], int]

_ME = Slot(1)
_CARD = Local(10**6)


class Heuristic:
    """`hunches` are further things to make high, which the rules do not name."""

    def __init__(self, engine: Engine, hunches: Sequence[Expr] = ()) -> None:
        self._engine = engine
        program, spec = engine.program, engine.spec
        nodes = list(k.parts(tuple(program.procedures.values())))
        goals = [_progress(goal) for goal in _goals(program, nodes)]
        progress = [_times(STEP, op("highest", op("list", *goals)))] if goals else []
        self._has_teams = bool(engine.rules.teams)
        self._is_ranked = bool(spec.end or spec.rounds)
        # Each player has a goal of their own, and nothing else ends the game.
        self.is_race = not self._is_ranked and not all(map(_is_shared, goals))
        self._another_turn = 0 if self.is_race or spec.rounds else ANOTHER_TURN
        if self._is_ranked or not goals:
            progress += [_times(STEP // 100**n or 1, r) for n, r in enumerate(program.ranking)]
        dangers = filter(None, (*_dangers(nodes), program.lose))
        progress += [_times(-STEP, _progress(danger)) for danger in dangers]
        # What the table shares would cancel out, if it counted for opponents too.
        shared = [each for each in progress if _is_shared(each)]
        rival = _total([*(each for each in progress if each not in shared), *self._savings(nodes)])
        advice = [_times(STEP // 100, each) for each in program.advice]
        # Having the right cards in hand is half way to having played them.
        hoped = [
            op("div", in_hand, Const(2)) for in_hand in map(self._as_if_played, progress) if in_hand
        ]
        own = _total([rival, *shared, *hoped, *advice, *_means(nodes, progress)])
        self.own, self._rival = engine.measures([own, rival])
        # Of a player's own piles and counters, those that none of this says anything about.
        self.holdings = [each for each, read in self._holdings() if read not in k.parts(own)]
        self.kinds = _kinds(own, engine)
        due = points_due(program, _ME)
        during = [_total([k.rewritten(each, due), *hunches]) for each in (own, rival)]
        self._during = None if during == [own, rival] else engine.measures(during)

    def worth(self, table: Machine, seat: int) -> float:
        if table.outcome == "finished":
            return WON if seat in table.winners else -WON
        return self.lead(table, seat)

    def outlook(self, table: Machine, seat: int) -> float:
        """As `worth`, except that a player who is behind on points does not stall the ending."""
        if table.outcome == "finished":
            is_outscored = table.winners and seat not in table.winners and self._is_ranked
            return self.lead(table, seat) if is_outscored else self.worth(table, seat)
        return self.lead(table, seat) + (self._another_turn if table.next == seat else 0)

    def lead(self, table: Machine, seat: int) -> float:
        """The standing of one's own side, less that of the average opponent."""
        if seat not in table.seating.players[seat]:
            return -WON
        lead = _team_lead if self._has_teams else _lead
        if self._during and not table.outcome and (table.sections or not self._engine.spec.rounds):
            # Points may not be countable yet, as when nobody has named trumps.
            with suppress(DeckError):
                return lead(table, seat, *self._during)
        try:
            return lead(table, seat, self.own, self._rival)
        except DeckError:
            # Aims weigh every part of a condition, even one that the rules guard with `and`.
            return -WON / 2

    def _holdings(self) -> Iterator[tuple[Expr, Expr]]:
        """Each as an amount, and as what a formula would read."""
        unit = Unit(self._engine.checked)
        # In a race, the goal and the currency already say which cards are worth having.
        for name in () if self.is_race else filter(unit.rules.is_owned, unit.rules.piles):
            cards = op("contents", unit.pile_of(name, _ME))
            yield size(cards), cards
        for name in filter(unit.rules.is_owned, unit.rules.counters):
            if name not in unit.rules.built_in.values() and unit.rules.counters[name].holds in (
                None,
                "number",
            ):
                value = op(
                    "counter", plus(Const(unit.counter_number(name)), unit.offset(name, _ME))
                )
                yield value, value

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

        hoped = k.rewritten(measure, {pile: op("join", pile, hand) for pile in played_to if hand})
        return None if hoped == measure else hoped


def _kinds(measure: Expr, engine: Engine) -> list[int]:
    """For each design, the first that the measure cannot tell from it."""
    designs, parts = engine.rules.designs, list(k.parts(measure))
    tables = [part for part in parts if isinstance(part, ByDesign)]
    needs = [part.args[1] for part in parts if isinstance(part, Op) and part.name == "missing"]
    looked_up = sum(isinstance(t.design, Op) and t.design.name == "face" for t in tables)
    faces = sum(isinstance(part, Op) and part.name == "face" for part in parts)
    if faces > looked_up or not all(isinstance(each, ByDesign | Const) for each in needs):
        return list(range(len(designs)))
    lists = [row for each in needs if isinstance(each, ByDesign) for row in each.table]
    lists += [each.value for each in needs if isinstance(each, Const)]
    needed = {design for row in lists if isinstance(row, tuple) for design in row}
    first: dict[object, int] = {}
    return [
        n
        if n in needed or design.behaviour.stands_for
        else first.setdefault(tuple(each.table[n] for each in tables), n)
        for n, design in enumerate(designs)
    ]


def _lead(table: Machine, seat: int, own: _Measure, rival: _Measure) -> float:
    others, theirs = table.seating.opponents[seat], 0
    for other in others:
        theirs += rival(table, other)
    return own(table, seat) - theirs / (len(others) or 1)


def _team_lead(table: Machine, seat: int, own: _Measure, rival: _Measure) -> float:
    others = table.seating.opponents[seat]
    team, standing = table.board.team_of(seat), rival(table, seat)
    ours = [standing, *(rival(table, other) for other in others if other in team)]
    opposed = [rival(table, other) for other in others if other not in team] or [0]
    return own(table, seat) - standing + sum(ours) / len(ours) - sum(opposed) / len(opposed)


def _goals(program: k.Program, nodes: list[object]) -> list[Expr]:
    """`win`, or else the conditions under which a step says that the player wins."""
    if program.win:
        return [program.win]
    return _conditions(nodes, lambda step: step.winners if isinstance(step, k.Finish) else None)


def _means(nodes: list[object], progress: list[Expr]) -> list[Expr]:
    """How near the counters are to allowing each move that changes one that counts."""
    counting = set(k.parts(tuple(progress)))
    found = []
    for node in nodes:
        for branch in node.branches if isinstance(node, k.Choose) else ():
            assert isinstance(node, k.Choose)
            as_me: dict[Expr, Expr] = {node.player: _ME}
            changed = (step.counter for step in branch.body if isinstance(step, k.SetCounter))
            if any(k.rewritten(op("counter", each), as_me) in counting for each in changed):
                found.append(k.rewritten(branch.when, as_me))
    means = []
    for condition in dict.fromkeys(found):
        parts = list(k.parts(condition))
        names = {part.name for part in parts if isinstance(part, Op)}
        slots = {part for part in parts if isinstance(part, Slot)}
        if "counter" in names and "contents" not in names and slots <= {_ME}:
            # Together they are worth far less than a step, so that they get spent.
            amounts = (p.value for p in parts if isinstance(p, Const) and isinstance(p.value, int))
            means.append(
                _times(STEP // (10 * sum(map(abs, amounts)) + 10) or 1, _progress(condition))
            )
    return means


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
                        found.append(k.rewritten(node.condition, {player: _ME}))
    return list(dict.fromkeys(found))


def _is_shared(measure: Expr) -> bool:
    """Whether it is the same for every player: `me` at most starts the list of all of them."""
    parts = list(k.parts(measure))
    return parts.count(_ME) == parts.count(op("players", _ME))


def _progress(goal: Expr) -> Expr:
    """0 when a condition holds, and lower the further it is from holding."""
    if isinstance(goal, Fold) and goal.how in ("any", "all"):
        each = replace(goal, how="each" if goal.how == "any" else "sum", body=_progress(goal.body))
        if goal.how == "all":
            return each
        return op("if", has_any(goal.items), op("highest", each), Const(-1000))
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
