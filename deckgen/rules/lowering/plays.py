"""Lower the playing of a card, and the offers to react that go with it."""

from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering.build import FALSE, NONE, TRUE, exists, op, plus, when
from deckgen.rules.lowering.context import Context, Unit
from deckgen.rules.lowering.legality import can_react, destination
from deckgen.rules.lowering.moving import discard_pile, distinct, enter
from deckgen.rules.lowering.terms import Target
from deckgen.rules.model import BOX, Design

TIMINGS = ("before", "after")
PLAY_PARAMETERS = ("me", "card", "its pile")
REACTION_PARAMETERS = (*PLAY_PARAMETERS, "played", "player")
OFFER_PARAMETERS = ("me", "played", "target")
# For a card with no rule of its own, which reactions may still answer.
PLAIN_PLAY = "plain play"


def answered(timing: str, unit: Unit) -> list[str]:
    """The labels of the cards that some reaction answers at this moment."""
    return [label for reaction in unit.rules.reactions for label in getattr(reaction, timing)]


def play(step: steps.Play, card: Expr, context: Context) -> Block:
    rules = context.unit.rules
    names = {id(s): f"when_played {n}" for n, s in enumerate(rules.scripts("when_played"))}
    usual = PLAIN_PLAY if rules.reactions else None

    def procedure(design: Design) -> str | None:
        return names.get(id(design.behaviour.when_played), usual)

    piles = destination(step, card, context)
    table = tuple(map(procedure, rules.designs))
    call = k.CallByDesign(table, op("face", card), (context.me, card, piles.pile), context.place)
    return when(context.unit.holds_for(procedure, card), (call,), enter(card, piles, context))


def committed(effects: Block, is_aimed: bool, context: Context) -> Block:
    """The card leaves the hand and takes effect. One that is aimed announces each target itself."""
    unit, card = context.unit, context.variables["card"]
    limited = frozenset(name for name, pile in unit.rules.piles.items() if pile.limit)
    landing = enter(card, Target(context.variables["its pile"], limited | {BOX}), context)
    whole = landing + effects + announce("after", NONE, (), context)
    if is_aimed or _is_answered("before", context) == FALSE:
        return whole
    # A card that may yet be prevented waits on its discard pile, where it stays if it is.
    waiting = (k.Move(card, discard_pile(card, context).pile),)
    return when(_is_answered("before", context), waiting) + announce("before", NONE, whole, context)


def _is_answered(timing: str, context: Context) -> Expr:
    card = op("face", context.variables["card"])
    return context.unit.is_labelled(answered(timing, context.unit), card)


def announce(timing: str, target: Expr, effects: Block, context: Context) -> Block:
    if _is_answered(timing, context) == FALSE:
        return effects
    offer = k.Call(
        f"offer {timing}", (context.me, context.variables["card"], target), context.place
    )
    return (k.Announce(offer, effects),)


def offer(timing: str, context: Context) -> Block:
    """Ask the target, or else each opponent in seat order, until one prevents the card."""
    unit = context.unit
    played, target = context.variables["played"], context.variables["target"]
    names = {id(reaction): f"reaction {n}" for n, reaction in enumerate(unit.rules.reactions)}
    table = tuple(names.get(id(design.behaviour.reaction)) for design in unit.rules.designs)
    place = next(r.place for r in unit.rules.reactions if getattr(r, timing))

    def ask(player: Expr) -> Block:
        theirs, card = context.binding("me", player), context.slot()
        hand = op("contents", plus(Const(unit.pile_numbers("hand")[0]), player))
        cards = context.fold(
            "only", hand, lambda c: can_react(timing, c, played, context.me, theirs)
        )
        arguments = (player, card, destination(None, card, theirs).pile, played, context.me)
        reacting = (k.CallByDesign(table, op("face", card), arguments, place),)
        branches = (
            k.Branch("react", TRUE, reacting, distinct(cards, context), card, "card", plays=True),
            k.Branch("no", TRUE, ()),
        )
        return when(op("not", op("prevented")), (k.Choose("react", player, branches, (), place),))

    asked = op("if", exists(target), op("list", target), op("opponents", context.me))
    asking = (k.Reveal(op("list", played), op("seats")), *context.at(place).for_each(asked, ask))
    return when(unit.is_labelled(answered(timing, unit), op("face", played)), asking)
