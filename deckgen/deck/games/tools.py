"""The checks and means that a game's file can `use`. docs/making-a-game.md lists them too."""

from deckgen.deck.games import answers, boards, chains, checks, groups, ranking, tiles
from deckgen.deck.games.pieces import NoOptions, Piece, Tool, tool

# Each sees the whole list, in the game's order. It may add to each row's `values`, or drop rows.
CHECKS: dict[str, Tool[None]] = {
    "different": tool(checks.Different, checks.check_different),
    "repeats": tool(NoOptions, checks.drop_repeats),
    "listed": tool(checks.Listed, checks.check_listed),
    "among": tool(answers.Among, answers.check_answers),
    "unfold": tool(groups.Unfold, groups.unfold),
    "groups": tool(groups.Grouping, groups.check_groups),
    "order": tool(ranking.InOrder, ranking.put_in_order),
    "figures": tool(ranking.Figures, ranking.read_columns),
}

# Each sees one set, and gives its pieces in the order of the solution.
MEANS: dict[str, Tool[list[Piece]]] = {
    "rows": tool(chains.EachRow, chains.each_row),
    "chain": tool(NoOptions, chains.chain),
    "tiles": tool(tiles.Tiles, tiles.tiles),
    "boards": tool(boards.Boards, boards.boards),
    "groups": tool(groups.Members, groups.each_group),
    "members": tool(groups.Members, groups.each_member),
    "compared": tool(ranking.Compared, ranking.compared),
}
