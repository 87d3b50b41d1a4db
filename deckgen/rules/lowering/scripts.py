"""Lower a list of steps. A choice or cost that cannot be met skips the rest of its list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering import legality, moving, plays, seats, secrets, turns
from deckgen.rules.lowering.build import FALSE, NONE, TRUE, all_of, has_any, op, plus, when
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.endings import check_win, leaders, lose
from deckgen.rules.lowering.facts import worth_table
from deckgen.rules.lowering.terms import counter_number, something, target, value
from deckgen.rules.terms import Term

# These take the rest of their list with them.
_Condition: TypeAlias = steps.Require | steps.Choose | steps.Pay


@dataclass(frozen=True)
class Head:
    """How to treat the costs and choices with which a list begins."""

    # What happens when one cannot be met.
    unmet: Block = ()
    # Wraps the steps that come after them: this is where a played card leaves the hand.
    commit: Callable[[Context, Block], Block] | None = None


def script(todo: Sequence[steps.AnyStep], context: Context, head: Head | None = None) -> Block:
    block: Block = ()
    for index, step in enumerate(todo):
        context, rest = context.at(step.place), todo[index + 1 :]
        if head and not steps.conditions_in([step]):
            return block + _after_head(todo[index:], context, head)
        if _may_be_missed(todo, index):
            block += context.unit.note(k.Landmark("step", step))
        if isinstance(step, steps.Win | steps.Lose | steps.EndGame):
            block += context.unit.note(k.Landmark("ending", step))
        if isinstance(step, _Condition):
            return block + _condition(step, rest, context, head)
        # Once something has happened, the cards that were chosen have served their purpose.
        is_opening = steps.conditions_in([step]) or isinstance(step, steps.OneOf)
        context = context if is_opening else replace(context, chosen=())
        lowered, context = _step(step, context)
        block += lowered
    return block + (_after_head((), context, head) if head else ())


def _may_be_missed(todo: Sequence[steps.AnyStep], index: int) -> bool:
    """Any other step is reached whenever the one before it is."""
    before = steps.walk(todo[index - 1 : index])
    return not index or any(isinstance(each, steps.Leaving | steps.Run) for each in before)


def _after_head(todo: Sequence[steps.AnyStep], context: Context, head: Head) -> Block:
    context = replace(context, spoken_for=None)
    if head.unmet and todo and isinstance(todo[0], steps.Play):
        branches = (_branch("play", todo, context),)
        return (k.Choose("move", context.me, branches, head.unmet, context.place, todo[0]),)
    effects = script(todo, context)
    return head.commit(context, effects) if head.commit else effects


def _condition(
    step: _Condition,
    rest: Sequence[steps.AnyStep],
    context: Context,
    head: Head | None,
) -> Block:
    unmet = head.unmet if head else ()
    if isinstance(step, steps.Require):
        return when(value(step.require, context), script(rest, context, head), unmet)
    if isinstance(step, steps.Pay):
        paying = _pay(step, context) + script(rest, context, head)
        return when(legality.affordable(step, context), paying, unmet)
    branch = _choice("choose", step, rest, context, head)
    if not step.at_random:
        return (k.Choose("pick", context.me, (branch,), unmet, step.place, step, step.secretly),)
    assert branch.slot
    kept, among = context.keep(op("join", legality.options(step, rest, context)))
    pick = k.PickAtRandom(branch.slot, among, branch.values)
    return kept + when(has_any(among), (pick, *branch.body), unmet)


def _choice(
    name: str,
    step: steps.Choose,
    rest: Sequence[steps.AnyStep],
    context: Context,
    head: Head | None,
) -> k.Branch:
    slot, values = context.slot(), context.unit.terms[step.among].type.base
    if step.blind:
        position, among = context.slot(), legality.options(step, rest, context)
        found = k.Assign(slot, moving.at_position(value(step.among, context), position, context))
        body = (found, *script(rest, context.choosing(step, slot), head))
        return k.Branch(name, TRUE, body, moving.positions(among, context), position, "position")
    among, values = legality.options(step, rest, context), "group" if step.how_many else values
    among = moving.distinct(among, context) if values == "card" else among
    among = op("distinct_groups", among) if values == "group" else among
    # A chosen card is hidden by its face. Any other value needs hiding from bots' imagination.
    if step.secretly and not step.at_random and values not in ("card", "group"):
        cell = next(context.unit.locals)
        after = script(rest, context.choosing(step, op("hidden", Const(cell))), head)
        return k.Branch(
            name, TRUE, (k.Hide(cell, slot, among, context.me), *after), among, slot, values
        )
    return k.Branch(
        name, TRUE, script(rest, context.choosing(step, slot), head), among, slot, values
    )


def _pay(step: steps.Pay, context: Context) -> Block:
    kept, amount = context.keep(value(step.pay, context))
    cards, paid = legality.spendable(step, context), context.slot()
    worth = worth_table(step.with_, context.unit.rules)
    asking = k.Pay(context.me, amount, cards, worth, paid, step.place, step)

    def spend(card: Expr) -> Block:
        piles = target(step.to, context) if step.to else moving.discard_pile(card, context)
        return moving.enter(card, piles, context)

    return kept + when(op("gt", amount, Const(0)), (asking, *context.for_each(paid, spend)))


def _branch(name: str, todo: Sequence[steps.AnyStep], context: Context) -> k.Branch:
    """A move's first choice is part of the move, so "play the 8" is one decision and not two."""
    required: list[Expr] = []
    while todo and isinstance(first := todo[0], steps.Require):
        required.append(value(first.require, context.at(first.place)))
        todo = todo[1:]
    step, rest = (todo[0], todo[1:]) if todo else (None, ())
    if isinstance(step, steps.Play):
        card, context = context.slot(), context.at(step.place)
        body = plays.play(step, card, context) + script(rest, context.binding(step.name, card))
        among = moving.distinct(legality.playable(step, context), context)
        branch = k.Branch(name, TRUE, body, among, card, "card", plays=True)
    elif isinstance(step, steps.Choose) and not (
        step.at_random or step.secretly or _peeks(step, context)
    ):
        branch = _choice(name, step, rest, context.at(step.place), None)
    else:
        branch = k.Branch(name, legality.allowed(todo, context), script(todo, context))
    return replace(branch, when=all_of(*required, branch.when))


def _peeks(step: steps.Choose, context: Context) -> bool:
    """Listing such options beside other moves would show them to a player who does not look."""
    return any(term.op == "peek" for term in context.unit.terms[step.among].walk())


def _moves(step: steps.OneOf | steps.AnyNumberOf, context: Context) -> tuple[k.Branch, ...]:
    branches = []
    for name, move in steps.moves_of(step).items():
        branch = _branch(name, move.do, context)
        may_win = check_win(context) if context.in_turn else ()
        branches.append(replace(branch, body=branch.body + may_win, move=move))
    return tuple(branches)


def _is_playing(context: Context) -> Expr:
    """A player who has left the game makes no more moves, though the turn's other steps go on."""
    may_leave = context.unit.rules.losses or context.unit.rules.spec.lose
    return op("in", context.me, op("players", context.me)) if may_leave else TRUE


def _step(step: steps.AnyStep, context: Context) -> tuple[Block, Context]:
    """Its statements, and the context for the steps that follow."""
    assert not isinstance(step, _Condition)
    terms = context.unit.terms
    block: Block = ()
    match step:
        case steps.Note():
            pass
        case steps.Draw():
            return moving.draw(step, context)
        case steps.Transfer():
            return moving.transfer(step, context)
        case steps.Let():
            for name, formula in step.let.items():
                slot = context.slot()
                block += (k.Assign(slot, value(formula, context)),)
                context = context.binding(name, slot)
        case steps.Reveal():
            slot, cards = context.slot(), context.unit.terms[step.reveal]
            viewers = value(step.to, context) if step.to else op("seats")
            block = (
                k.Assign(slot, op("join", value(step.reveal, context))),
                *(
                    moving.tell(step, slot, viewers, context)
                    if step.only
                    else (k.Reveal(slot, viewers),)
                ),
            )
            return block, context.binding(step.name, op("top", slot) if cards.is_one else slot)
        case steps.Play():
            branch = _branch("play", [step], context)
            assert branch.slot
            unplayed = (k.Assign(branch.slot, NONE),)
            choice = k.Choose("move", context.me, (branch,), unplayed, step.place, step)
            block = when(_is_playing(context), (choice,), unplayed)
            context = context.binding(step.name, branch.slot)
        case steps.If():
            then, otherwise = script(step.then, context), script(step.else_, context)
            block = when(value(step.if_, context), then, otherwise)
        case steps.ForEach():

            def lap(item: Expr) -> Block:
                inner = context.binding(step.for_each, item)
                return when(value(step.where, inner.binding("it", item)), script(step.do, inner))

            block = context.for_each(value(step.among, context), lap)
        case steps.Repeat():
            block = context.repeat(value(step.repeat, context), script(step.do, context))
        case steps.While():
            block = context.while_(value(step.while_, context), script(step.do, context))
        case steps.As():
            players = value(step.as_, context)
            block = context.for_each(players, lambda me: script(step.do, context.binding("me", me)))
        case steps.Against():

            def aim(player: Expr) -> Block:
                effects = script(step.do, context.binding("target", player))
                return plays.announce("before", player, effects, context)

            block = context.for_each(value(step.against, context), aim)
        case steps.May():
            branches = (_branch("yes", step.may, context), k.Branch("no", TRUE, ()))
            block = (k.Choose("pick", context.me, branches, (), step.place, step),)
        case steps.OneOf():
            stuck = (k.Stuck(step.place),) if context.in_turn else ()
            otherwise = stuck if step.otherwise is None else script(step.otherwise, context)
            choice = k.Choose(
                "move", context.me, _moves(step, context), otherwise, step.place, step
            )
            block = when(_is_playing(context), (choice,))
        case steps.AnyNumberOf():
            going = context.slot()
            moves = (*_moves(step, context), k.Branch("done", TRUE, (k.Assign(going, FALSE),)))
            choice = k.Choose("move", context.me, moves, (), step.place, step)
            goes_on = all_of(going, _is_playing(context))
            block = (k.Assign(going, TRUE), *context.while_(goes_on, (choice,)))
        case steps.Shuffle():
            block = (k.Shuffle(value(step.shuffle, context)),)
        case steps.Deal():
            block = moving.deal(step, context)
        case steps.Swap():
            block = moving.swap(step, context)
        case steps.Set():
            block = tuple(_set(terms[c], value(v, context), context) for c, v in step.set.items())
        case steps.Add():
            sums = {c: op("add", value(c, context), value(v, context)) for c, v in step.add.items()}
            block = tuple(_set(terms[counter], total, context) for counter, total in sums.items())
        case steps.Run():
            given = context.unit.rules.spec.routines[step.run].given
            kept = [context.keep(value(step.with_[name], context)) for name in given]
            call = k.Call(f"routine {step.run}", (context.me, *(v for _, v in kept)), step.place)
            block = (*(each for keeping, _ in kept for each in keeping), call)
        case steps.EachPlayer() | steps.EachTeam():
            todo = getattr(step, step.verb())
            is_by_team = isinstance(step, steps.EachTeam)
            players = seats.team_leaders(context) if is_by_team else op("players", context.me)
            block = context.for_each(players, lambda me: script(todo, context.binding("me", me)))
        case steps.AtOnce():
            block = secrets.at_once(step, secrets.Lowerers(script, _then), context)
        case steps.Turns():
            block = turns.turns(step, script, context)
        case steps.Tricks():
            block = turns.tricks(step, script, context)
        case steps.Gather():
            block = moving.gather(step, context)
        case steps.Insert():
            block = moving.insert(step, context)
        case steps.TurnUp() | steps.TurnDown():
            turned = op("join", value(getattr(step, step.verb()), context))
            block = (k.Flip(turned, isinstance(step, steps.TurnUp)),)
        case steps.Roll():
            return _roll(step, context)
        case steps.Attempt():
            verdict = context.slot()
            judging = k.PickAtRandom(verdict, op("odds", value(step.chance, context)), "verdict")
            block = (
                judging,
                *when(verdict, script(step.then, context), script(step.else_, context)),
            )
        case steps.Reverse() | steps.Skip() | steps.GoOut() | steps.ComeBack():
            block = _order_of_play(step, context)
        case steps.EndPhase() | steps.EndRound():
            block = (k.Leave("phase" if isinstance(step, steps.EndPhase) else "round"),)
        case steps.NextTurn():
            block = (k.NextPlayer(something(terms[step.next_turn], context)),)
        case steps.Win():
            block = (k.Finish(seats.with_allies(value(step.win, context), context)),)
        case steps.Lose():
            block = lose(value(step.lose, context), context)
        case steps.Prevent():
            block = (k.Prevent(),)
        case steps.EndTurn():
            block = (k.Leave("turn") if context.unit.rules.spec.rounds else k.EndTurn(),)
        case steps.EndGame():
            block = (k.Finish(leaders(context)),)
        case _:
            assert_never(step)
    return block, context


def _then(todo: Sequence[steps.AnyStep], context: Context, effects: secrets.Effects) -> Block:
    return script(todo, context, Head(commit=lambda inner, _: effects(inner)))


def _roll(step: steps.Roll, context: Context) -> tuple[Block, Context]:
    total, die = context.slot(), context.slot()
    faces = k.Op("range", (Const(1), op("max", value(step.sides, context), Const(1))), step.place)
    throw = (k.PickAtRandom(die, faces, "die"), k.Assign(total, op("add", total, die)))
    block = (k.Assign(total, Const(0)), *context.repeat(value(step.roll, context), throw))
    return block, context.binding(step.name, total)


def _order_of_play(
    step: steps.Reverse | steps.Skip | steps.GoOut | steps.ComeBack, context: Context
) -> Block:
    unit = context.unit
    if isinstance(step, steps.Reverse):
        other_way = op("sub", TRUE, seats.built_in("reversed", context))
        return (k.SetCounter(unit.built_in("reversed"), other_way),)

    def change(player: Expr) -> Block:
        if isinstance(step, steps.GoOut):
            goes = value(step.where, context.binding("it", player))
            return when(goes, seats.go_out(player, context))
        if isinstance(step, steps.ComeBack):
            return (k.SetCounter(unit.built_in("out", player), FALSE),)
        more = plus(seats.built_in("skips", context, player), Const(1))
        return (k.SetCounter(unit.built_in("skips", player), more),)

    return context.for_each(value(getattr(step, step.verb()), context), change)


def _set(counter: Term, new: Expr, context: Context) -> k.SetCounter:
    declared = context.unit.rules.counters[counter.name]
    if declared.min is not None:
        new = op("max", new, Const(declared.min))
    if declared.max is not None:
        new = op("min", new, Const(declared.max))
    if counter.type.base == "number" and not isinstance(new, Const):
        new = k.Op("bounded", (new,), context.place)
    return k.SetCounter(counter_number(counter, context), new)
