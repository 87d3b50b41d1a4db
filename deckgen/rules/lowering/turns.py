"""Lower rounds, their phases, and the turns and tricks within them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering import legality, moving, plays, seats
from deckgen.rules.lowering.build import (
    EMPTY,
    FALSE,
    NONE,
    TRUE,
    all_of,
    any_of,
    exists,
    has_any,
    op,
    plus,
    when,
)
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.endings import check_end, check_win, leaders
from deckgen.rules.lowering.terms import holder, something, target, value
from deckgen.rules.schema import Rounds

Lower: TypeAlias = Callable[[Sequence[steps.AnyStep], Context], Block]
# The procedures that follow every turn.
AFTER_TURN = ("end of turn", "result")


def first_dealer(context: Context) -> Block:
    """The last seat, so that the first one starts."""
    return (k.SetCounter(context.unit.built_in("dealer"), op("top", op("seats"))),)


def rounds(spec: Rounds, script: Lower, context: Context) -> Block:
    unit, context = context.unit, context.at(spec.place)
    number, dealer = seats.built_in("round", context), seats.built_in("dealer", context)
    first, going = context.slot(), context.slot()
    inner = replace(context.binding("me", first), between_turns=True)
    phases = tuple(k.Section("phase", name, script(p.do, inner)) for name, p in spec.phases.items())
    is_last = any_of(
        op("ge", number, value(spec.count, inner)) if spec.count else FALSE,
        value(spec.until, inner) if spec.until or not spec.count else FALSE,
    )
    fresh = tuple(
        k.SetCounter(Const(n), Const(unit.rules.first_value(counter.name)))
        for n, counter in enumerate(unit.counters)
        if unit.rules.counters[counter.name].lasts == "round"
    )
    if spec.dealer != "stays":
        fresh += (k.SetCounter(unit.built_in("dealer"), op(spec.dealer, dealer)),)
    one = (
        k.SetCounter(unit.built_in("round"), plus(number, Const(1))),
        k.Assign(first, op("left", k.Op("something", (dealer,), spec.place))),
        k.Section("round", "", phases),
        *when(is_last, (k.Assign(going, FALSE),), fresh),
    )
    return (k.Assign(going, TRUE), *context.while_(going, one), k.Finish(leaders(context)))


def _first(formula: steps.Formula | None, context: Context) -> Expr:
    return something(context.unit.terms[formula], context) if formula else context.me


def turns(step: steps.Turns, script: Lower, context: Context) -> Block:
    def goes_on(player: Expr) -> Expr:
        until = value(step.until, context.binding("me", player)) if step.until else FALSE
        return all_of(seats.is_in(player, context), TRUE if until == FALSE else op("not", until))

    def turn(player: Expr, follows_on: Expr) -> Block:
        inner = replace(context.binding("me", player), in_turn=True, between_turns=False)
        body = check_win(inner) + script(step.turns, inner)
        after = [name for name in AFTER_TURN if context.unit.procedures[name].body]
        parts = [body, *((k.Call(name, (player,), step.place),) for name in after)]
        return (k.BeginTurn(player, follows_on), *(k.Section("turn", "", part) for part in parts))

    who = context.slot()
    if step.each:
        going = context.slot()

        def once(player: Expr) -> Block:
            skipped, missed = seats.is_skipped(player, context)
            taking = when(goes_on(player), turn(player, FALSE), (k.Assign(going, FALSE),))
            is_due = all_of(
                going, seats.is_in(player, context), op("in", player, op("players", player))
            )
            return when(is_due, when(skipped, missed, taking))

        lap = context.for_each(seats.still_in(who, context), once)
        start = (k.Assign(who, _first(step.first, context)), k.Assign(going, TRUE))
        return start + context.repeat(value(step.each, context), lap, going)
    laps = context.slot()
    body = turn(who, op("gt", laps, Const(1)))
    body += seats.settle(who, seats.following(who, context), context)
    start_ = (k.NextPlayer(_first(step.first, context)), *seats.settle(who, NONE, context))
    return (*start_, k.Repeat(laps, goes_on(who), body, step.place))


class _Trick:
    """The slots in which a trick is followed as it is played."""

    def __init__(self, step: steps.Tricks, context: Context) -> None:
        self.step, self.context = step, context
        self.laps, self.winner, self.cards = context.slot(), context.slot(), context.slot()
        # The suit that was led, and the suit and the strength of the best card so far.
        self.led, self.suit, self.strength = context.slot(), context.slot(), context.slot()
        self.leading, self.is_first = op("not", has_any(self.cards)), op("eq", self.laps, Const(1))

    def seen_by(self, player: Expr) -> Context:
        own: dict[str, Expr] = {
            "led": self.led,
            "leading": self.leading,
            "first_trick": self.is_first,
        }
        variables = {**own, **self.context.variables, "me": player}
        return replace(self.context, variables=variables, between_turns=False)

    def has_cards(self, player: Expr) -> Expr:
        return has_any(value(self.step.from_, self.seen_by(player)))

    def play(self, player: Expr) -> Block:
        step, context = self.step, self.seen_by(player)
        playing = steps.Play.model_construct(play=step.from_, where=step.where, to=step.to)
        legal, fewer, card = context.slot(), context.slot(), context.slot()
        block: Block = (k.Assign(legal, legality.playable(playing, context)),)
        for applies, test in self._preferences(context):
            narrowing = k.Assign(fewer, context.fold("only", legal, test))
            block += when(applies, (narrowing, *when(has_any(fewer), (k.Assign(legal, fewer),))))
        body = self._note(card, context) + plays.play(playing, card, context)
        among = moving.distinct(legal, context)
        branch = k.Branch("play", TRUE, body, among, card, "card", plays=True)
        branch = replace(branch, implies=self._follows(card, context))
        choice = k.Choose("move", player, (branch,), (k.Stuck(step.place),), step.place, step)
        turn = (k.BeginTurn(player, FALSE), k.Section("turn", "", (*block, choice)))
        return when(self.has_cards(player), turn)

    def _follows(self, card: Expr, context: Context) -> Expr:
        """A card of another suit shows that its player has none of the suit led."""
        step = self.step
        if not step.follow or step.freely or step.where:
            return TRUE

        def is_led(card: Expr) -> Expr:
            return op("eq", value(step.follow, context.binding("it", card)), self.led)

        has_none = op("not", context.fold("any", value(step.from_, context), is_led))
        return any_of(op("not", exists(self.led)), is_led(card), has_none)

    def _preferences(self, context: Context) -> list[tuple[Expr, Callable[[Expr], Expr]]]:
        """When each applies, and the cards that a player must choose among if they have any."""
        step = self.step

        def about(formula: steps.Formula | None, card: Expr) -> Expr:
            return value(formula, context.binding("it", card))

        def unless(formula: steps.Formula) -> Callable[[Expr], Expr]:
            return lambda card: op("not", about(formula, card))

        found: list[tuple[Expr, Callable[[Expr], Expr]]] = []
        if step.opens_with:
            design, opens = value(step.opens_with, context), all_of(self.is_first, self.leading)
            found.append((opens, lambda card: op("eq", op("face", card), design)))
        if step.follow and not step.freely:
            found.append((exists(self.led), lambda c: op("eq", about(step.follow, c), self.led)))
        return found + [(TRUE, unless(formula)) for formula in step.avoid]

    def _note(self, card: Expr, context: Context) -> Block:
        """Of two equal cards, the first stays ahead."""
        step, about = self.step, context.binding("it", card)
        suit, strength = context.slot(), context.slot()
        beats = any_of(
            self.leading,
            all_of(op("eq", suit, self.suit), op("gt", strength, self.strength)),
            FALSE
            if step.trumps is None
            else all_of(
                exists(suit), op("ne", suit, self.suit), op("eq", suit, value(step.trumps, context))
            ),
        )
        ahead = {self.winner: context.me, self.suit: suit, self.strength: strength}
        return (
            k.Assign(suit, value(step.follow, about) if step.follow else NONE),
            *when(op("not", exists(self.led)), (k.Assign(self.led, suit),)),
            k.Assign(strength, value(step.highest, about)),
            *when(beats, tuple(k.Assign(slot, new) for slot, new in ahead.items())),
            k.Assign(self.cards, op("join", self.cards, op("list", card))),
        )


def tricks(step: steps.Tricks, script: Lower, context: Context) -> Block:
    trick, leader = _Trick(step, context), context.slot()
    first = _first(step.first, context)
    if step.opens_with:
        has_it = holder(value(step.opens_with, context), context)
        first = op("if", exists(has_it), has_it, first)
    players = seats.still_in(leader, context)
    goes_on = context.fold("any", players, trick.has_cards)
    kept: Block = ()
    if not step.takes_all:
        kept, most = context.keep(value(step.tricks, context))
        goes_on = all_of(op("lt", trick.laps, most), goes_on)
    winners = trick.seen_by(trick.winner)
    won = target(step.won_to, winners)
    body = (
        k.Assign(trick.cards, EMPTY),
        k.Assign(trick.led, NONE),
        *context.for_each(players, trick.play),
        k.NextPlayer(trick.winner),
        k.Section(
            "trick", "", context.for_each(trick.cards, lambda c: moving.enter(c, won, winners))
        ),
        *script(step.then, winners),
        k.Assign(leader, op("if", exists(op("next")), op("next"), trick.winner)),
        *check_win(winners, trick.winner),
        *check_end(winners),
    )
    start = (k.Assign(leader, first), k.Assign(trick.cards, EMPTY), k.Assign(trick.led, NONE))
    return (*kept, *start, k.Repeat(trick.laps, goes_on, body, step.place))
