"""What each player would score if the round ended now, read from the phase that scores."""

from collections.abc import Iterator

from deckgen.rules import kernel as k
from deckgen.rules.kernel import Const, Expr, Op, Slot
from deckgen.rules.lowering.build import TRUE, all_of, op

# Routines may run each other without end.
_DEEPEST_CALL = 3


def points_due(program: k.Program, me: Slot) -> dict[Expr, Expr]:
    """For each counter that the end of a round adds to, the value that it would then have."""
    nodes = k.parts(program.procedures["setup"])
    phases = [node for node in nodes if isinstance(node, k.Section) and node.level == "phase"]
    played = [n for n, phase in enumerate(phases) if _has_turns(phase)]
    closing = [step for phase in phases[played[-1] + 1 :] for step in phase.body] if played else []
    due: dict[Expr, Expr] = {}
    for loop in closing:
        if isinstance(loop, k.ForEach) and _is_of_players(loop.items):
            for counter, points in _additions(program, loop.body, {loop.slot: _PLAYER}, TRUE, 0):
                if not any(isinstance(part, Slot) for part in k.parts((counter, points))):
                    counter, points = (k.rewritten(e, {_PLAYER: me}) for e in (counter, points))
                    due[counter] = op("add", due.get(counter, counter), points)
    return due


# Stands for the player who is scoring, so that any slot that is left is an unknown.
_PLAYER = k.Local(-1)


def _has_turns(phase: k.Section) -> bool:
    return any(isinstance(part, k.BeginTurn) for part in k.parts(phase))


def _is_of_players(items: Expr) -> bool:
    while isinstance(items, k.Fold) and items.how == "only":
        items = items.items
    return isinstance(items, Op) and items.name in ("players", "seats")


def _additions(
    program: k.Program, block: k.Block, values: dict[Expr, Expr], when: Expr, depth: int
) -> Iterator[tuple[Expr, Expr]]:
    """Each counter that the block adds to, and how much."""
    for step in block:
        match step:
            case k.Assign():
                values = values | {step.slot: k.rewritten(step.value, values)}
            case k.If():
                test = k.rewritten(step.condition, values)
                for inner, holds in ((step.then, test), (step.otherwise, op("not", test))):
                    yield from _additions(program, inner, values, all_of(when, holds), depth)
            case k.Call() if depth < _DEEPEST_CALL:
                args = (k.rewritten(arg, values) for arg in step.args)
                given: dict[Expr, Expr] = {Slot(n): arg for n, arg in enumerate(args, 1)}
                body = program.procedures[step.procedure].body
                yield from _additions(program, body, given, when, depth + 1)
            case k.SetCounter():
                counter, new = op("counter", step.counter), step.value
                while isinstance(new, Op) and new.name in ("bounded", "min", "max"):
                    new = new.args[0]
                if isinstance(new, Op) and new.name == "add" and new.args[0] == counter:
                    points = op("if", when, k.rewritten(new.args[1], values), Const(0))
                    yield k.rewritten(counter, values), points
