"""deckgen new"""

from pathlib import Path
from typing import Any

import click

from deckgen.api import choose_reading
from deckgen.authoring.starters import KINDS
from deckgen.cli.common import echo
from deckgen.cli.table_options import table_options
from deckgen.translation.copying import start_with_translations


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--kind", type=click.Choice(KINDS), help="The example to start from.  [default: flash-cards]"
)
@click.option(
    "--from",
    "source",
    metavar="DECK",
    help="Start from a bundled deck, a deck of your own, a table or a folder of pictures.",
)
@table_options
def command(folder: Path, kind: str | None, source: str | None, **reading: Any) -> None:
    """Start a deck of your own in FOLDER.

    It is ready to build, and no file is ever overwritten.

    \b
    Examples:
      deckgen new spanish-verbs                  flash cards
      deckgen new habitats --kind matching       a game of finding pairs
      deckgen new my-game --kind action          a game with action cards
      deckgen new my-eights --from crazy-eights  a copy of a bundled deck
      deckgen new cells --from cells.xlsx        the cards in a spreadsheet
      deckgen new mine --from list.csv --game pairs
    """
    start_with_translations(folder, kind, source, *choose_reading(**reading))
    typed = (
        str(folder) if all(c.isalnum() or c in "-_./\\:" for c in str(folder)) else f'"{folder}"'
    )
    echo(f"Started a deck in {folder}. Next:")
    echo(f"  1. Open {folder / 'deck.yaml'} in a text editor, and make it yours.")
    echo(f"  2. Run: deckgen build {typed}")
