"""`deckgen list`: the decks that there are."""

from pathlib import Path
from typing import Any

import click

from deckgen.cli.common import echo, json_option, print_json, show_diagnostics, table
from deckgen.deck.games.fitting import list_games
from deckgen.diagnostics import Problems
from deckgen.discovery import describe, find_decks


@click.command("list", short_help="Show the bundled decks, and those in this folder.")
@click.option("--games", is_flag=True, help="Show the ready-made games that a table can become.")
@json_option
def command(games: bool, as_json: bool) -> None:
    """Show the decks that come with deckgen, and any in this folder or just below it.

    Minutes come from games between bots; for a deck of your own, from only a few.
    """
    if games:
        _show_games(as_json)
        return
    entries = [describe(name, path) for name, path in find_decks().items()]
    if as_json:
        print_json({"decks": entries})
        return
    rows = [["Deck", "Title", "Players", "Minutes", "Languages", "Cards"]]
    for entry in entries:
        spans = (_span(entry["players"]), _span(entry["minutes"]))
        languages, cards = " ".join(entry["languages"]), str(entry["cards"] or "-")
        title = " ".join((entry["title"] or "").split()) or "(has errors: see `deckgen check`)"
        rows.append([entry["name"], title, *spans, languages, cards])
    echo(table(rows, text_columns=5))


def _show_games(as_json: bool) -> None:
    problems = Problems()
    games = list_games(Path.cwd(), problems)
    show_diagnostics(problems.diagnostics)
    entries = [
        {
            "name": game.name,
            "title": game.title.text,
            "columns": game.takes,
            "about": game.about.text,
            "sample": game.sample and str(game.sample),
        }
        for game in games
    ]
    if as_json:
        print_json({"games": entries})
        return
    rows = [[game.name, game.takes, game.about.text] for game in games]
    echo(table([["Game", "Columns", "What it is"], *rows], text_columns=3))
    echo("\nTo make one: deckgen build list.csv --game NAME")


def _span(span: Any) -> str:
    return "-".join(map(str, dict.fromkeys(span.values()))) if span else "-"
