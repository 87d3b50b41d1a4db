"""Lower the ways in which a game ends."""

from deckgen.rules.kernel import Block, Const, Expr, Finish
from deckgen.rules.lowering.build import EMPTY, all_of, op, when
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.terms import value
from deckgen.rules.schema import Advice, Rank


def check_win(context: Context) -> Block:
    """The player whose turn it is wins if `win` holds for them."""
    win, current = context.unit.rules.spec.win, op("current")
    if win is None:
        return ()
    has_won = value(win.when, context.binding("me", current))
    return when(
        all_of(has_won, op("in", current, op("players", current))), (Finish(op("list", current)),)
    )


def check_end(context: Context) -> Block:
    end = context.unit.rules.spec.end
    return when(value(end.when, context), (Finish(leaders(context)),)) if end else ()


def standing(rank: Rank | Advice, context: Context) -> Expr:
    """Higher is better."""
    if rank.most:
        return value(rank.most, context)
    return op("sub", Const(0), value(rank.fewest, context))


def leaders(context: Context) -> Expr:
    """The players who tie at the top of the ranking; with no ranking, nobody."""
    ranking = context.unit.rules.spec.ranking
    players: Expr = op("players", context.me) if ranking else EMPTY
    for rank in ranking:
        players = _best_by(rank, players, context)
    return players


def _best_by(rank: Rank, players: Expr, context: Context) -> Expr:
    return context.fold("most", players, lambda me: standing(rank, context.binding("me", me)))
