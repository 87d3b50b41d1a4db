"""Choose flash cards or a game, from tiles that are drawn with the deck's own list."""

from functools import partial

from flask import Blueprint
from werkzeug import Response

from deckgen.deck.games.library import game_files
from deckgen.diagnostics import UsageError
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editing.grid import Grid
from deckgen.studio.editing.opening import open_grid
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.game_tiles import choose_game, games_in_order, try_as
from deckgen.studio.labels import _
from deckgen.studio.pages.common import chosen_deck, go_to, one_of, render, studio
from deckgen.studio.pages.editing import SAVING
from deckgen.studio.pictures import PreviewCache

pages = Blueprint("games", __name__)


@pages.get("/games")
def show() -> str:
    grid = _of_a_list(studio().grid(chosen_deck()))
    return render("games.html", games=games_in_order(grid), chosen=grid.game)


@pages.get("/games/tile")
def tile() -> str:
    """Each is asked for by itself, so that the first need not wait for the last."""
    deck = chosen_deck()
    grid, game = _of_a_list(studio().grid(deck)), _game(deck)
    trial = try_as(grid, game, studio().pictures.new(f"tile {game}", partial(_refill, deck, game)))
    return render("tile.html", trial=trial)


@pages.post("/games")
def choose() -> Response:
    deck = chosen_deck()
    with SAVING:
        grid = _of_a_list(open_grid(deck))
        choose_game(grid, _game(deck))
        grid.save()
    return go_to("author.show", deck=deck.name)


def _game(deck: ListedDeck) -> str:
    return one_of("game", ["", *game_files(deck.folder)])


def _of_a_list(grid: Grid) -> TableGrid:
    if not isinstance(grid, TableGrid):
        raise UsageError(_("Only a deck that was made from a list can become another game."))
    return grid


def _refill(deck: ListedDeck, game: str, cache: PreviewCache) -> None:
    try_as(_of_a_list(open_grid(deck)), game, cache)
