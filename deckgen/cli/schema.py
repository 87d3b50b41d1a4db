"""deckgen schema"""

import click

from deckgen.authoring.json_schema import schema_text
from deckgen.cli.common import echo


@click.command("schema")
def command() -> None:
    """Print the deck format as JSON Schema.

    With it, an editor completes and explains the keys of deck.yaml. A deck from `deckgen new` has
    it already. For another, save it beside deck.yaml:

    \b
      deckgen schema > deck.schema.json

    Then make this the first line of deck.yaml:

    \b
      # yaml-language-server: $schema=./deck.schema.json
    """
    echo(schema_text(), nl=False)
