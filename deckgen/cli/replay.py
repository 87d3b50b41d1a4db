"""`deckgen replay`: tell a saved game."""

from pathlib import Path

import click

from deckgen.cli.common import json_option, lang_option, print_json
from deckgen.cli.seats import Session
from deckgen.discovery import find_decks
from deckgen.engine.ids import result_of
from deckgen.engine.records import Replay
from deckgen.translation.lookup import translation_for


@click.command("replay", short_help="Tell a saved game, turn by turn.")
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@lang_option
@json_option
def command(file: Path, lang: str | None, as_json: bool) -> None:
    """Tell a game that `play --record` or `check` saved, with every card shown.

    The file holds its own rules, so it replays however the deck has changed since.

    \b
    Example:
      deckgen replay game.json
    """
    replay = Replay(file)
    deck = replay.engine.deck
    # A record holds its deck but no catalogue, so those of the deck with its name are used.
    home = find_decks().get(deck.name) if lang else None
    session = Session(
        replay.game, translation_for(deck, lang, deck_file=home).wording, [], to_stderr=as_json
    )
    try:
        replay.play()
    finally:
        session.catch_up(None)
    session.conclude()
    if as_json:
        print_json(result_of(replay.game))
