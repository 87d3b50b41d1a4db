"""`deckgen replay`: tell a saved game."""

from pathlib import Path

import click

from deckgen.cli.common import json_option, print_json


@click.command("replay", short_help="Tell a saved game, turn by turn.")
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Tell a game that `play --record` or `check` saved, with every card shown.

    The file holds its own rules, so it replays however the deck has changed since.

    \b
    Example:
      deckgen replay game.json
    """
    from deckgen.cli.seats import Session
    from deckgen.deck.wording import Wording
    from deckgen.engine.ids import result_of
    from deckgen.engine.records import Replay

    replay = Replay(file)
    session = Session(replay.game, Wording(replay.engine.deck), [], to_stderr=as_json)
    try:
        replay.play()
    finally:
        session.catch_up(None)
    session.conclude()
    if as_json:
        print_json(result_of(replay.game))
