"""Teams, and the order of play: its direction, who is skipped, and who is out."""

from deckgen.rules import kernel as k
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering.build import FALSE, TRUE, exists, op, size, when
from deckgen.rules.lowering.context import Context
from deckgen.rules.schema import MAX_PLAYERS


def built_in(role: str, context: Context, player: Expr | None = None) -> Expr:
    """A built-in counter's value, which is 0 in rules that have no need of it."""
    unit = context.unit
    return op("counter", unit.built_in(role, player)) if role in unit.rules.built_in else FALSE


def are_allies(first: Expr, second: Expr, context: Context) -> Expr:
    teams = Const(context.unit.rules.teams)
    return op("eq", op("mod", first, teams), op("mod", second, teams))


def allies(players: Expr, player: Expr, context: Context) -> Expr:
    return context.fold("only", players, lambda other: are_allies(other, player, context))


def opponents(player: Expr, context: Context) -> Expr:
    others = op("opponents", player)
    if not context.unit.rules.teams:
        return others
    return context.fold("only", others, lambda other: op("not", are_allies(other, player, context)))


def with_allies(players: Expr, context: Context) -> Expr:
    """Teams win and lose together."""
    if not context.unit.rules.teams:
        return players
    return context.fold(
        "only",
        op("seats"),
        lambda seat: context.fold("any", players, lambda other: are_allies(seat, other, context)),
    )


def team_leaders(context: Context) -> Expr:
    """The first player of each team."""
    teams = Const(context.unit.rules.teams)
    return context.fold("only", op("players", context.me), lambda seat: op("lt", seat, teams))


def is_in(player: Expr, context: Context) -> Expr:
    out = built_in("out", context, player)
    return TRUE if out == FALSE else op("not", out)


def _directed(clockwise: Expr, other_way: Expr, context: Context) -> Expr:
    is_reversed = built_in("reversed", context)
    players = clockwise if is_reversed == FALSE else op("if", is_reversed, other_way, clockwise)
    return context.fold("only", players, lambda player: is_in(player, context))


def _backwards(players: Expr) -> Expr:
    return op("top_few", players, Const(MAX_PLAYERS))


def still_in(player: Expr, context: Context) -> Expr:
    """Those who have not gone out, in the order of play from this one."""
    return _directed(op("players", player), _backwards(op("players", op("left", player))), context)


def following(player: Expr, context: Context, before: bool = False) -> Expr:
    """The next player who is still in, or the one `before`; with no other, the player."""
    if not context.unit.rules.built_in.keys() & {"reversed", "out"}:
        return op("right" if before else "left", player)
    ways = (op("opponents", player), _backwards(op("opponents", player)))
    others = _directed(ways[before], ways[not before], context)
    return op("bottom", op("join", others, op("list", player)))


def is_skipped(player: Expr, context: Context) -> tuple[Expr, Block]:
    """Whether the player must miss a turn, and what notes that they have."""
    skips = built_in("skips", context, player)
    if skips == FALSE:
        return FALSE, ()
    fewer = k.SetCounter(context.unit.built_in("skips", player), op("sub", skips, Const(1)))
    return op("gt", skips, Const(0)), (fewer,)


def settle(who: k.Slot, usual: Expr, context: Context) -> Block:
    """Put into `who` the player whose turn comes next: the `usual` one, unless a rule says not."""
    named = op("if", exists(op("next")), op("next"), usual)
    move_on = (k.Assign(who, following(who, context)),)
    skipped, missed = is_skipped(who, context)
    return (
        k.Assign(who, op("bottom", op("players", named))),
        *when(is_in(who, context), (), move_on),
        *(context.while_(skipped, missed + move_on) if missed else ()),
    )


def go_out(player: Expr, context: Context) -> Block:
    unit = context.unit
    gone = context.fold("only", op("seats"), lambda seat: built_in("out", context, seat))
    leaving = (
        k.SetCounter(unit.built_in("out", player), TRUE),
        k.SetCounter(unit.built_in("place", player), size(gone)),
    )
    return when(is_in(player, context), leaving)
