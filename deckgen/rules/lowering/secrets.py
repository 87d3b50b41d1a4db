"""Lower `at_once`: everyone makes their choices, which are kept, and only then do they act."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering import legality, moving, plays, seats
from deckgen.rules.lowering.build import EMPTY, FALSE, TRUE, op, when
from deckgen.rules.lowering.context import Context
from deckgen.rules.terms import NOBODY

Steps: TypeAlias = Sequence[steps.AnyStep]
Effects: TypeAlias = Callable[[Context], Block]
# The name under which the cards that a step picked wait to be moved. No deck can write it.
_PICKED = "the cards picked"


@dataclass(frozen=True)
class Lowerers:
    script: Callable[[Steps, Context], Block]
    # Lowers a list of choices, and goes on with some effects if they can all be made.
    choices: Callable[[Steps, Context, Effects], Block]


def at_once(step: steps.AtOnce, lowerers: Lowerers, context: Context) -> Block:
    is_turn = context.between_turns and any(map(context.unit.checked.asks, steps.walk([step])))
    start: Block = (k.BeginTurn(context.me, FALSE),) if is_turn else ()
    plans = _Plans(lowerers, replace(context, between_turns=False))

    def choose(player: Expr) -> Block:
        return plans.choose(step.at_once, plans.outer.binding("me", player))

    choosing = k.Sealed(context.for_each(seats.still_in(context.me, context), choose))
    acting = context.for_each(plans.slot, plans.carry_out)
    if _only_passes_seen_cards(step, context):
        # Cards that move one by one get lost among those that leave the same hand after them.
        acting += context.for_each(plans.slot, plans.remind)
    return (*start, k.Assign(plans.slot, EMPTY), choosing, *acting)


def _only_passes_seen_cards(step: steps.AtOnce, context: Context) -> bool:
    if len(step.at_once) != 1 or not isinstance(passing := step.at_once[0], steps.Pass):
        return False
    checked = context.unit.checked
    source = checked.terms[passing.from_ if checked.picks(passing) else passing.what]
    return source.type.seen_by != NOBODY


class _Plans:
    """A plan is a list: the number of what is to be done, then the values that it needs."""

    def __init__(self, lowerers: Lowerers, outer: Context) -> None:
        self.outer, self.slot = outer, outer.slot()
        self._lowerers = lowerers
        self._kinds: list[tuple[list[str], Effects]] = []

    def choose(self, todo: Steps, context: Context) -> Block:
        count = steps.choices_in(todo)
        return self._lowerers.choices(todo[:count], context, lambda c: self._first(todo[count:], c))

    def carry_out(self, plan: Expr) -> Block:
        block: Block = ()
        for number, (names, effects) in enumerate(self._kinds):
            context = self.outer
            unpacking: Block = ()
            for index, name in enumerate(names, 1):
                kept, slot = context.keep(op("item", plan, Const(index)))
                context, unpacking = context.binding(name, slot), unpacking + kept
            is_it = op("eq", op("item", plan, Const(0)), Const(number))
            block += when(is_it, unpacking + effects(context))
        return block

    def remind(self, plan: Expr) -> Block:
        """Show a player the cards that they picked, wherever those are now."""
        ((names, _),) = self._kinds
        cards, player = (op("item", plan, Const(names.index(n) + 1)) for n in (_PICKED, "me"))
        return (k.Reveal(cards, op("list", player)),)

    def _keep(self, effects: Effects, context: Context) -> Block:
        outer = self.outer.variables
        names = [name for name, value in context.variables.items() if outer.get(name) != value]
        plan = op("list", Const(len(self._kinds)), *(context.variables[name] for name in names))
        self._kinds.append((names, effects))
        return (k.Assign(self.slot, op("join", self.slot, op("list", plan))),)

    def _first(self, todo: Steps, context: Context) -> Block:
        """The first step that does something may itself begin with a choice."""
        step, rest, script = todo[0] if todo else None, todo[1:], self._lowerers.script
        if isinstance(step, steps.Play):
            return self._play(step, rest, context.at(step.place))
        if isinstance(step, steps.Transfer):
            return self._transfer(step, rest, context.at(step.place))
        if not isinstance(step, steps.OneOf | steps.May):
            return self._keep(lambda later: script(todo, later), context)

        def branch(name: str, do: Steps, move: steps.Titled | None = None) -> k.Branch:
            body = self.choose([*do, *rest], context)
            return k.Branch(name, legality.allowed(do, context), body, move=move)

        if isinstance(step, steps.May):
            branches, otherwise = [branch("yes", step.may), branch("no", ())], None
        else:
            branches = [branch(name, move.do, move) for name, move in step.one_of.items()]
            otherwise = step.otherwise
        stuck = self.choose([*(otherwise or ()), *rest], context)
        return (k.Choose("pick", context.me, tuple(branches), stuck, step.place, step),)

    def _play(self, step: steps.Play, rest: Steps, context: Context) -> Block:
        def effects(later: Context) -> Block:
            card = later.variables[_PICKED]
            after = self._lowerers.script(rest, later.binding(step.name, card))
            return plays.play(step, card, later) + after

        card, among = context.slot(), moving.distinct(legality.playable(step, context), context)
        body = self._keep(effects, context.binding(_PICKED, card))
        branch = k.Branch("play", TRUE, body, among, card, "card", plays=True)
        return (k.Choose("pick", context.me, (branch,), (), step.place, step),)

    def _transfer(self, step: steps.Transfer, rest: Steps, context: Context) -> Block:
        def effects(later: Context) -> Block:
            block, after = moving.transfer(step, later, later.variables[_PICKED])
            return block + self._lowerers.script(rest, after)

        def add(card: Expr) -> Block:
            return (k.Assign(cards, op("join", cards, op("list", card))),)

        cards = context.slot()
        picking = (k.Assign(cards, EMPTY), *moving.each_card(step, add, context))
        return picking + self._keep(effects, context.binding(_PICKED, cards))
