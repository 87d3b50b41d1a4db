"""Lower the steps that move cards. Every way into a pile goes through `enter`, and its limits."""

from collections.abc import Callable

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering import seats
from deckgen.rules.lowering.build import (
    EMPTY,
    FALSE,
    NONE,
    TRUE,
    all_of,
    by_design,
    exists,
    has_any,
    op,
    plus,
    size,
    when,
)
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.facts import field, rank
from deckgen.rules.lowering.terms import (
    Target,
    fits,
    has_cards,
    lower,
    refills,
    rooms,
    target,
    value,
)
from deckgen.rules.model import BOX, Design


def holder_of(card: Expr, context: Context) -> Expr:
    return op("owner", op("where", card), context.me)


def pile_by_design(
    name_for: Callable[[Design], str], card: Expr, owner: Expr, context: Context
) -> Target:
    unit = context.unit
    names = [name_for(design) for design in unit.rules.designs]
    first = {name: unit.pile_numbers(name)[0] for name in set(names)}
    pile = by_design([first[name] for name in names], op("face", card))
    is_own = by_design([int(bool(unit.rules.piles[name].per)) for name in names], op("face", card))
    offset = owner if is_own == TRUE else Const(0) if is_own == FALSE else op("mul", is_own, owner)
    return Target(plus(pile, offset), frozenset(names))


def discard_name(design: Design, context: Context) -> str:
    usual = "discard" if "discard" in context.unit.rules.piles else BOX
    return design.behaviour.discard_to or usual


def discard_pile(card: Expr, context: Context) -> Target:
    owner = holder_of(card, context)
    return pile_by_design(lambda design: discard_name(design, context), card, owner, context)


def distinct(cards: Expr, context: Context) -> Expr:
    """Copies of a card in one pile are one option."""
    has_copies = any(design.copies > 1 for design in context.unit.rules.designs)
    return op("distinct", cards) if has_copies else cards


def enter(
    card: Expr,
    piles: Target,
    context: Context,
    then: Block = (),
    under: bool = False,
    at: Expr | None = None,
) -> Block:
    """Move a card and go on with `then`, unless there is no room, when it stays where it is."""
    making_room: Block = ()
    for room in rooms(card, piles, context):
        if room.limit.when_full == "replace":
            old = context.slot()
            drop = (k.Move(old, discard_pile(old, context).pile),)
            branch = k.Branch("replace", TRUE, drop, distinct(room.rivals, context), old, "card")
            choice = k.Choose(
                "give", op("owner", piles.pile, context.me), (branch,), (), context.place
            )
            is_full = all_of(has_any(room.rivals), op("ge", size(room.rivals), room.places))
            making_room += when(room.applies, context.while_(is_full, (choice,)))
    return when(
        fits(card, piles, context), (*making_room, k.Move(card, piles.pile, under, at), *then)
    )


def trigger(hook: str, card: Expr, context: Context) -> Block:
    rules = context.unit.rules
    names = {id(script): f"{hook} {n}" for n, script in enumerate(rules.scripts(hook))}
    if not names:
        return ()
    table = tuple(names.get(id(getattr(design.behaviour, hook))) for design in rules.designs)
    arguments = (holder_of(card, context), card)
    return (
        k.CallByDesign(table, op("face", card), arguments, context.place, hook == "when_drawn"),
    )


def _from_top(
    step: steps.Step, source: Target, context: Context, then: Callable[[Expr], Block]
) -> Block:
    restock: Block = ()
    for is_it, stock in refills(source, context):
        gather = context.for_each(stock, lambda card: (k.Move(card, source.pile),))
        restock += when(all_of(is_it, has_any(stock)), (*gather, k.Shuffle(source.pile)))
    card = context.slot()
    return (
        *when(op("not", has_cards(source.pile)), restock),
        k.Assign(card, op("top", op("contents", source.pile))),
        *when(exists(card), then(card), context.unit.note(k.Landmark("empty", step))),
    )


def _kept(formula: steps.Formula, context: Context) -> tuple[Block, Target]:
    piles = target(formula, context)
    kept, pile = context.keep(piles.pile)
    return kept, Target(pile, piles.names)


class _Result:
    """Gathers the cards that a step moved, if the step gives them a name."""

    def __init__(self, name: str | None, single: bool, context: Context) -> None:
        self.slot, self.single = context.slot() if name else None, single
        self.start: Block = (k.Assign(self.slot, NONE if single else EMPTY),) if self.slot else ()
        self.after = context.binding(name, self.slot) if self.slot else context

    def add(self, card: Expr) -> Block:
        if self.slot is None:
            return ()
        return (
            k.Assign(self.slot, card if self.single else op("join", self.slot, op("list", card))),
        )


def draw(step: steps.Draw, context: Context) -> tuple[Block, Context]:
    result = _Result(step.name, context.unit.terms[step.draw].is_one, context)
    kept_source, source = _kept(step.from_, context)
    kept_hand, hand = _kept(step.to, context)

    def take(card: Expr) -> Block:
        return enter(card, hand, context, result.add(card) + trigger("when_drawn", card, context))

    drawing = context.repeat(value(step.draw, context), _from_top(step, source, context, take))
    return result.start + kept_source + kept_hand + drawing, result.after


def deal(step: steps.Deal, context: Context) -> Block:
    unit, name = context.unit, step.to or "hand"
    numbers = unit.pile_numbers(name)
    kept, source = _kept(step.from_, context)
    by_seat = unit.rules.piles[name].per == "player"

    def give(owner: Expr) -> Block:
        pile = Target(plus(Const(numbers[0]), owner), frozenset([name]))
        return _from_top(step, source, context, lambda card: enter(card, pile, context))

    owners = op("players", context.me) if by_seat else Const(tuple(range(len(numbers))))
    laps = value(step.deal, context) if step.deal in unit.terms else None
    if laps is not None:
        return kept + context.repeat(laps, context.for_each(owners, give))

    def give_if_any(owner: Expr) -> Block:
        return when(has_cards(source.pile), give(owner))

    lap = context.for_each(owners, give_if_any)
    return kept + context.repeat(size(op("contents", source.pile)), lap, has_cards(source.pile))


def gather(step: steps.Gather, context: Context) -> Block:
    """Cards in the box are out of play, and stay there."""
    unit, name = context.unit, context.unit.terms[step.gather].name
    home = Const(unit.pile_numbers(name)[0])
    elsewhere = tuple(n for n, pile in enumerate(unit.piles) if pile.name not in (name, BOX))

    def fetch(card: Expr) -> Block:
        is_its = unit.holds_for(lambda design: design.behaviour.first_pile == name, card)
        return when(is_its, (k.Move(card, home),))

    return context.for_each(Const(elsewhere), lambda p: context.for_each(op("contents", p), fetch))


def insert(step: steps.Insert, context: Context) -> Block:
    card, position = context.slot(), context.slot()
    kept, row = _kept(step.into, context)
    others = context.fold("only", op("contents", row.pile), lambda other: op("ne", other, card))
    placing = enter(card, row, context, at=op("sub", position, Const(1)))
    if step.by:

        def is_before(other: Expr) -> Expr:
            return op(
                "le", *(value(step.by, context.binding("it", each)) for each in (other, card))
            )

        earlier = size(context.fold("only", others, is_before))
        placing = (k.Assign(position, plus(earlier, Const(1))), *placing)
    else:
        gaps = op("range", Const(1), plus(size(others), Const(1)))
        branch = k.Branch("insert", TRUE, placing, gaps, position, "position")
        placing = (k.Choose("pick", context.me, (branch,), (), step.place, step),)
    return (k.Assign(card, value(step.insert, context)), *kept, *when(exists(card), placing))


def positions(cards: Expr, context: Context) -> Expr:
    """Where each lies in its pile. Unseen cards are picked by these."""
    return context.fold("each", cards, lambda card: op("position", card))


def at_position(cards: Expr, position: Expr, context: Context) -> Expr:
    return op("top", context.fold("only", cards, lambda c: op("eq", op("position", c), position)))


def receiver(step: steps.Pass, context: Context) -> Expr:
    term = context.unit.terms[step.to]
    if term.op != "list":
        return lower(term, context)
    lap = op("sub", seats.built_in("round", context), Const(1))
    players = op("list", *(lower(each, context) for each in term.args))
    return op("item", players, op("mod", lap, Const(len(term.args))))


def transfer(
    step: steps.Transfer, context: Context, picked: Expr | None = None
) -> tuple[Block, Context]:
    """Its cards may have been `picked` already."""
    unit = context.unit
    what = None if step.takes_all else unit.terms[step.what]
    result = _Result(step.name, what is not None and what.is_one, context)
    to = getattr(step, "to", None)
    by_card = to and unit.terms[to].is_about_it
    destination: Target | None
    if isinstance(step, steps.Pass):
        name = step.into or "hand"
        kept, player = context.keep(receiver(step, context))
        destination = Target(unit.pile_of(name, player), frozenset([name]))
    else:
        kept, destination = _kept(to, context) if to and not by_card else ((), None)

    def move(card: Expr) -> Block:
        piles = destination or (
            target(to, context.binding("it", card)) if to else discard_pile(card, context)
        )
        return enter(card, piles, context, result.add(card), getattr(step, "under", False))

    moving = each_card(step, move, context) if picked is None else context.for_each(picked, move)
    return result.start + kept + moving, result.after


def each_card(step: steps.Transfer, do: Callable[[Expr], Block], context: Context) -> Block:
    """Go through the cards that a step names, or has someone pick."""
    if context.unit.checked.picks(step):
        block = _pick(step, do, context)
    else:
        block = context.for_each(_eligible(step, value(step.what, context), context), do)
    return when(exists(receiver(step, context)), block) if isinstance(step, steps.Pass) else block


def _eligible(step: steps.Transfer, cards: Expr, context: Context) -> Expr:
    cards = context.fold("only", cards, lambda card: value(step.where, context.binding("it", card)))
    if name := step.highest or step.lowest:

        def measure(card: Expr) -> Expr:
            rules = context.unit.rules
            number = field(name, op("face", card), rules)
            if rules.fields[name] in rules.traits:
                number = rank(rules.fields[name], number, rules)
            return number if step.highest else op("sub", Const(0), number)

        return context.fold("most", cards, measure)
    return cards


def _pick(step: steps.Transfer, move: Callable[[Expr], Block], context: Context) -> Block:
    checked = context.unit.checked
    is_pile = checked.terms[step.from_].type.base == "pile"
    kept, source = context.keep(value(step.from_, context))
    cards = op("contents", source) if is_pile else source
    if step.takes_all:
        return kept + context.for_each(_eligible(step, cards, context), move)

    # No card is picked twice, even if it stays put or its list is not a pile that it leaves.
    picked, card, stopped = context.slot(), context.slot(), context.slot()
    left = context.fold("only", cards, lambda other: op("not", op("in", other, picked)))
    eligible = _eligible(step, left, context)
    took = (k.Assign(picked, op("join", picked, op("list", card))), *move(card))
    stop = k.Branch("done", TRUE, (k.Assign(stopped, TRUE),))
    picker = op("owner", source, context.me) if is_pile else context.me
    if is_pile and all(map(checked.rules.is_per_team, checked.terms[step.from_].type.piles)):
        picker = op("if", seats.are_allies(picker, context.me, context), context.me, picker)
    if is_pile and step.from_ in checked.blind and checked.is_spread(step) and not step.at_random:
        position, picker = context.slot(), context.me
        among = positions(eligible, context)
        body = (k.Assign(card, at_position(cards, position, context)), *took)
        branch = k.Branch(step.verb(), TRUE, body, among, position, "position")
    elif step.at_random or step.from_ in checked.blind:
        pick = (
            k.PickAtRandom(card, eligible, "card")
            if step.at_random
            else k.Assign(card, op("top", eligible))
        )
        branch = k.Branch("yes", has_any(eligible), (pick, *took))
    else:
        branch = k.Branch(step.verb(), TRUE, took, distinct(eligible, context), card, "card")
    branches = (branch, stop) if step.or_fewer else (branch,)
    is_draw = step.from_ in checked.blind and not (step.where or step.or_fewer)
    short = context.unit.note(k.Landmark("empty", step)) if is_draw else ()
    choice = k.Choose("give", picker, branches, short + stop.body, context.place, step)
    start = (k.Assign(picked, EMPTY), k.Assign(stopped, FALSE))
    return kept + start + context.repeat(value(step.what, context), (choice,), op("not", stopped))


def swap(step: steps.Swap, context: Context) -> Block:
    unit = context.unit
    cards = (context.slot(), context.slot())
    limited = frozenset(name for name, pile in unit.rules.piles.items() if pile.limit)
    homes = [context.slot(), context.slot()]
    crossed = [
        (card, Target(home, limited | {BOX})) for card, home in zip(cards, homes[::-1], strict=True)
    ]
    exchange: Block = sum((enter(card, piles, context) for card, piles in crossed), ())
    for card, piles in crossed:
        is_still_there = op("eq", op("where", card), piles.pile)
        exchange += when(is_still_there, trigger("when_swapped", card, context))
    if limited:
        # Each card takes the other's place, so both leave before either is tested for room.
        aside = tuple(k.Move(card, Const(unit.pile_numbers(BOX)[0])) for card in cards)
        back = tuple(k.Move(card, home) for card, home in zip(cards, homes, strict=True))
        both_fit = all_of(*(fits(card, piles, context) for card, piles in crossed))
        exchange = aside + when(both_fit, exchange, back)
    found = _assign(cards, [value(step.swap, context), value(step.with_, context)])
    found += _assign(homes, [op("where", card) for card in cards])
    return found + when(all_of(*map(exists, cards), op("ne", *homes)), exchange)


def _assign(slots: tuple[k.Slot, ...] | list[k.Slot], values: list[Expr]) -> Block:
    return tuple(k.Assign(slot, each) for slot, each in zip(slots, values, strict=True))


def tell(step: steps.Reveal, cards: Expr, viewers: Expr, context: Context) -> Block:
    """Of each card, the viewers learn just which designs would give the same answer."""
    designs = Const(tuple(range(len(context.unit.rules.designs))))

    def answer(design: Expr) -> Expr:
        return value(step.only, context.binding("it", design))

    def about(card: Expr) -> Block:
        kept, true = context.keep(answer(op("face", card)))
        alike = context.fold("only", designs, lambda design: op("eq", answer(design), true))
        return (*kept, k.Tell(card, alike, viewers))

    return context.for_each(cards, about)
