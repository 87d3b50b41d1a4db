"""The options that say how a table is read, and how its cards look."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from deckgen.cli.common import echo
from deckgen.deck.games.fitting import games_for
from deckgen.deck.model import Deck

_Command = TypeVar("_Command", bound=Callable[..., Any])
_YES_OR_NO = click.Choice(["yes", "no"], case_sensitive=False)
# Trying every game on all of a long list would take longer than printing it.
_ROWS_TRIED = 61

_OPTIONS = (
    click.option("--front", metavar="COLUMN", help="A table's fronts: a heading or a letter."),
    click.option("--back", metavar="COLUMN", help="Its backs, or `none` for all in front."),
    click.option(
        "--leave-out",
        metavar="COLUMN",
        multiple=True,
        help="A column not to print; may be given more than once.",
    ),
    click.option("--headings", type=_YES_OR_NO, help="Whether its first row is headings."),
    click.option("--separator", metavar="TEXT", help="What stands between a text file's cells."),
    click.option(
        "--row-separator", metavar="TEXT", help="And between its rows, if not a new line."
    ),
    click.option("--html", type=_YES_OR_NO, help="Whether tags such as <b> in its cells are HTML."),
    click.option(
        "--look", metavar="NAME", help="For flash cards: bright, plain, notebook or early."
    ),
    click.option(
        "--size",
        metavar="SIZE",
        multiple=True,
        help='Of the cards, such as tarot or "90 x 60 mm"; or of one set, as SET=SIZE.',
    ),
    click.option(
        "--game", metavar="NAME", help="Make it into a ready-made game: see `deckgen list --games`."
    ),
    click.option("--pupils", type=int, metavar="N", help="The size of the class, for that game."),
    click.option(
        "--seed", type=int, metavar="N", help="Another number jumbles, deals and plays anew."
    ),
)


def table_options(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def show_readings(deck: Deck, as_json: bool = False) -> None:
    for table in deck.tables:
        echo(table.summary, err=as_json)


def mention_games(deck: Deck) -> None:
    """After a table has been printed as plain cards."""
    fits = games_for(deck.tables[0], deck.language, _ROWS_TRIED)
    if names := [fit.game.name for fit in fits if fit.suits]:
        echo(f"\nThis list would also make a game: {', '.join(names)}. Add `--game {names[0]}`.")
