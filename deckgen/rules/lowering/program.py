"""Lower each script of a deck to a procedure, and put them together."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.rules.kernel import Block, Const
from deckgen.rules.lowering import plays, seats, turns
from deckgen.rules.lowering.build import has_any, op, when
from deckgen.rules.lowering.context import Context, Unit
from deckgen.rules.lowering.endings import check_end, check_win, leaders, standing
from deckgen.rules.lowering.scripts import Head, script
from deckgen.rules.lowering.terms import something, value


def lower_rules(checked: CheckedRules) -> k.Program:
    unit, spec = Unit(checked), checked.rules.spec
    if not spec.rounds:
        unit.define("setup", ("me",), _setup)
    for name, routine in spec.routines.items():
        unit.define(f"routine {name}", ("me", *routine.given), partial(script, routine.do))
    _define_cards(unit)
    phases: dict[str, Callable[[Context], Block]] = {
        "turn": _turn,
        "end of turn": partial(script, spec.end_of_turn),
        "result": _result,
    }
    if spec.rounds:
        del phases["turn"]
    for phase, body in phases.items():
        unit.define(phase, ("me",), body)
    if spec.rounds:
        phases.clear()
        unit.define("setup", ("me",), _setup)
    player = Context(unit, [], {"me": k.Slot(1)}, spec.place)
    return k.Program(
        piles=unit.piles,
        counters=unit.counters,
        procedures=unit.procedures,
        phases=tuple(name for name in phases if unit.procedures[name].body or name == "turn"),
        win=value(spec.win.when, player) if spec.win else None,
        lose=value(spec.lose.when, player) if spec.lose else None,
        ranking=tuple(standing(rank, player) for rank in spec.ranking),
        advice=tuple(op("mul", Const(a.weight), standing(a, player)) for a in spec.advice),
        landmarks=tuple(unit.landmarks),
    )


def _setup(context: Context) -> Block:
    spec = context.unit.rules.spec
    block = script(spec.setup, context)
    if spec.rounds:
        return turns.first_dealer(context) + block + turns.rounds(spec.rounds, script, context)
    if spec.first:
        block += (k.NextPlayer(something(context.unit.terms[spec.first], context)),)
    return block + _hand_on(context.me, context)


def _result(context: Context) -> Block:
    block = check_win(context) + check_end(context)
    if context.unit.rules.spec.rounds:
        return block
    return block + _hand_on(seats.following(context.me, context), context)


def _hand_on(usual: k.Expr, context: Context) -> Block:
    """The engine passes turns to the left by itself. With everyone out, the game is over."""
    if not context.unit.rules.built_in:
        return ()
    who, goes_on = context.slot(), has_any(seats.still_in(context.me, context))
    handing = (*seats.settle(who, usual, context), k.NextPlayer(who))
    return when(goes_on, handing, (k.Finish(leaders(context)),))


def _turn(context: Context) -> Block:
    turn = context.unit.rules.spec.turn
    head = Head(unmet=(k.Stuck(turn[0].place),))
    return check_win(context) + script(turn, replace(context, in_turn=True), head)


def _define_cards(unit: Unit) -> None:
    rules = unit.rules
    for hook in ("when_drawn", "when_swapped"):
        for number, todo in enumerate(rules.scripts(hook)):
            unit.define(f"{hook} {number}", ("me", "card"), partial(script, todo))
    for number, todo in enumerate(rules.scripts("when_played")):
        unit.define(f"when_played {number}", plays.PLAY_PARAMETERS, partial(_played, todo))
    for number, reaction in enumerate(rules.reactions):
        unit.define(f"reaction {number}", plays.REACTION_PARAMETERS, partial(_played, reaction.do))
    if rules.reactions:
        unit.define(plays.PLAIN_PLAY, plays.PLAY_PARAMETERS, partial(_played, ()))
    for timing in plays.TIMINGS:
        if plays.answered(timing, unit):
            unit.define(f"offer {timing}", plays.OFFER_PARAMETERS, partial(plays.offer, timing))


def _played(todo: steps.Script, context: Context) -> Block:
    is_aimed = any(isinstance(step, steps.Against) for step in steps.walk(todo))
    head = Head(commit=lambda inner, effects: plays.committed(effects, is_aimed, inner))
    return script(todo, replace(context, spoken_for=context.variables["card"]), head)
