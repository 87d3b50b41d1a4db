"""When a move may be made: the costs and choices at the head of its steps must be within reach."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.rules import steps
from deckgen.rules.kernel import Expr
from deckgen.rules.lowering.build import FALSE, TRUE, all_of, any_of, by_design, has_any, op
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.facts import worth_table
from deckgen.rules.lowering.moving import discard_name, pile_by_design
from deckgen.rules.lowering.patterns import shared_fields
from deckgen.rules.lowering.terms import Target, fits, groups, target, value
from deckgen.rules.model import Design
from deckgen.rules.schema import Reaction


def allowed(script: Sequence[steps.Step], context: Context) -> Expr:
    if not script:
        return TRUE
    step, rest = script[0], script[1:]
    context = context.at(step.place)
    match step:
        case steps.Note():
            return allowed(rest, context)
        case steps.Require():
            return all_of(value(step.require, context), allowed(rest, context))
        case steps.Let():
            return _given(list(step.let.items()), rest, context)
        case steps.Pay():
            return all_of(affordable(step, context), allowed(rest, context))
        case steps.Choose():
            return context.fold(
                "any", _among(step, context), lambda item: _is_option(step, rest, item, context)
            )
        case steps.OneOf() if step.otherwise is None:
            return any_of(*(allowed(move.do, context) for move in step.one_of.values()))
        # A card that plays a card is not asked if it can, or two would ask each other for ever.
        case steps.Play() if context.spoken_for is None:
            return has_any(playable(step, context))
    return TRUE


def _given(
    values: list[tuple[str, steps.Formula]], rest: Sequence[steps.Step], context: Context
) -> Expr:
    if not values:
        return allowed(rest, context)
    name, formula = values[0]
    only_value = op("list", value(formula, context))
    result = context.fold(
        "any", only_value, lambda item: _given(values[1:], rest, context.binding(name, item))
    )
    return TRUE if result == has_any(only_value) else result


def available(cards: Expr, context: Context) -> Expr:
    if (played := context.spoken_for) is None:
        return cards
    return context.fold("only", cards, lambda card: op("ne", card, played))


def spendable(step: steps.Pay, context: Context) -> Expr:
    cards = available(value(step.from_, context), context)
    # A step that names the chosen card itself does mean to spend it.
    if not context.chosen or context.unit.terms[step.from_].op in ("single", "list"):
        return cards
    return context.fold(
        "only", cards, lambda c: op("not", op("in", c, op("list", *context.chosen)))
    )


def affordable(step: steps.Pay, context: Context) -> Expr:
    worths = list(worth_table(step.with_, context.unit.rules))
    cards = spendable(step, context)
    purse = context.fold("sum", cards, lambda card: by_design(worths, op("face", card)))
    return op("ge", purse, value(step.pay, context))


def _among(step: steps.Choose, context: Context) -> Expr:
    items = value(step.among, context)
    is_cards = context.unit.terms[step.among].type.base == "card"
    items = available(items, context) if is_cards else items
    if step.how_many:
        unit, names = context.unit, ["it", step.choose]
        shared = shared_fields(unit.terms[step.where], names, unit.rules) if step.where else []
        return groups(items, unit.terms[step.how_many], shared, context)
    return items


def _is_option(
    step: steps.Choose, rest: Sequence[steps.Step], item: Expr, context: Context
) -> Expr:
    chosen = context.choosing(step, item)
    return all_of(value(step.where, chosen.binding("it", item)), allowed(rest, chosen))


def options(step: steps.Choose, rest: Sequence[steps.Step], context: Context) -> Expr:
    """The values that lead on to something the player can do."""
    items = _among(step, context)
    return context.fold("only", items, lambda item: _is_option(step, rest, item, context))


def destination(step: steps.Play | None, card: Expr, context: Context) -> Target:
    """Where a played card goes: where the step says, or else the card, or else its discard pile."""
    if step and step.to:
        return target(step.to, context.binding("it", card))

    def name_for(design: Design) -> str:
        return design.behaviour.plays_to or discard_name(design, context)

    return pile_by_design(name_for, card, context.me, context)


def _as_card(card: Expr, context: Context, **variables: Expr) -> Context:
    variables = {"me": context.me, "card": card, **variables}
    return replace(context, variables=variables, spoken_for=card, chosen=())


def playable(step: steps.Play, context: Context) -> Expr:
    unit = context.unit

    def can_be_played(card: Expr) -> Expr:
        guards = {
            id(script): allowed(script, _as_card(card, context))
            for script in unit.rules.scripts("when_played")
        }

        def is_free(design: Design) -> object:
            script = design.behaviour.when_played
            if script is None:
                return step.to or design.behaviour.plays_to
            return guards[id(script)] == TRUE

        def has_script(key: int) -> Expr:
            return unit.holds_for(lambda design: id(design.behaviour.when_played) == key, card)

        guarded = [all_of(has_script(key), guard) for key, guard in guards.items() if guard != TRUE]
        return all_of(
            value(step.where, context.binding("it", card)),
            any_of(unit.holds_for(is_free, card), *guarded),
            fits(card, destination(step, card, context), context),
        )

    return context.fold("only", value(step.play, context), can_be_played)


def can_react(timing: str, card: Expr, played: Expr, player: Expr, context: Context) -> Expr:
    """Whether `context.me` may answer `player`'s card with this one."""
    unit, inside = context.unit, _as_card(card, context, played=played, player=player)

    def answers(reaction: Reaction) -> Expr:
        if not (labels := getattr(reaction, timing)):
            return FALSE
        return all_of(
            unit.holds_for(lambda design: design.behaviour.reaction is reaction, card),
            unit.is_labelled(labels, op("face", played)),
            value(reaction.if_, inside),
            allowed(reaction.do, inside),
        )

    has_room = fits(card, destination(None, card, context), context)
    return all_of(any_of(*map(answers, unit.rules.reactions)), has_room)
