"""Lower the ways in which a game ends."""

from deckgen.rules.kernel import Block, Const, Expr, Finish, Landmark, Lose
from deckgen.rules.lowering import seats
from deckgen.rules.lowering.build import EMPTY, all_of, op, size, when
from deckgen.rules.lowering.context import Context
from deckgen.rules.lowering.terms import value
from deckgen.rules.schema import Advice, Condition, Rank
from deckgen.rules.steps import Win


def check_win(context: Context, player: Expr | None = None) -> Block:
    """A player, usually the one whose turn it is, wins or loses if `win` or `lose` holds."""
    spec, player = context.unit.rules.spec, player or op("current")
    theirs, is_playing = context.binding("me", player), op("in", player, op("players", player))
    block: Block = ()
    if spec.lose:
        has_lost = all_of(value(spec.lose.when, theirs), is_playing)
        block += when(has_lost, _noted(spec.lose, context) + lose(op("list", player), theirs))
    if spec.win:
        has_won = all_of(value(spec.win.when, theirs), is_playing)
        winning = Finish(seats.with_allies(op("list", player), context))
        block += when(has_won, (*_noted(spec.win, context), winning))
    return block


def _noted(ending: Condition, context: Context) -> Block:
    return context.unit.note(Landmark("ending", ending))


def lose(players: Expr, context: Context) -> Block:
    """They leave the game, and a last player or team that is left wins."""
    left, everyone = op("players", context.me), op("seats")
    is_one = op("le", size(left), Const(1))
    if context.unit.rules.teams:
        is_one = op("eq", size(seats.allies(left, op("bottom", left), context)), size(left))
    losing = context.for_each(seats.with_allies(players, context), lambda who: (Lose(who),))
    return losing + when(all_of(is_one, op("lt", size(left), size(everyone))), (Finish(left),))


def check_end(context: Context) -> Block:
    end = context.unit.rules.spec.end
    if end is None:
        return ()
    return when(value(end.when, context), (*_noted(end, context), Finish(leaders(context))))


def standing(rank: Rank | Advice, context: Context) -> Expr:
    """Higher is better."""
    if rank.most:
        return value(rank.most, context)
    return op("sub", Const(0), value(rank.fewest, context))


def leaders(context: Context) -> Expr:
    """The players who tie at the top of the ranking; with no ranking, nobody."""
    rules = context.unit.rules
    if rules.spec.cooperative:
        # A team that has a goal to reach has lost if the game ends first.
        has_goal = rules.spec.win or any(isinstance(step, Win) for step in rules.all_steps)
        return EMPTY if has_goal else op("players", context.me)
    ranking = rules.spec.ranking
    players: Expr = op("players", context.me) if ranking else EMPTY
    for rank in ranking:
        players = _best_by(rank, players, context)
    return seats.with_allies(players, context)


def _best_by(rank: Rank, players: Expr, context: Context) -> Expr:
    return context.fold("most", players, lambda me: standing(rank, context.binding("me", me)))
