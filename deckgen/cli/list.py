"""`deckgen list`: the decks that there are."""

from typing import Any

import click

from deckgen.cli.common import echo, json_option, print_json, table
from deckgen.discovery import describe, find_decks


@click.command("list", short_help="Show the bundled decks, and those in this folder.")
@json_option
def command(as_json: bool) -> None:
    """Show the decks that come with deckgen, and any in this folder or just below it.

    Minutes come from games between bots; for a deck of your own, from only a few.
    """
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


def _span(span: Any) -> str:
    return "-".join(map(str, dict.fromkeys(span.values()))) if span else "-"
