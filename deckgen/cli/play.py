"""`deckgen play`: play a deck in the terminal."""

import secrets
from pathlib import Path
from random import Random

import click

from deckgen.cli.common import (
    deck_argument,
    json_option,
    lang_option,
    print_json,
    show_diagnostics,
    variant_option,
)
from deckgen.cli.playtesting import BOTS
from deckgen.cli.seats import Session
from deckgen.deck.load import load_deck
from deckgen.diagnostics import UsageError
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import EventLog
from deckgen.engine.ids import result_of
from deckgen.engine.orders import FirstOrder, read_order
from deckgen.engine.records import record_of
from deckgen.files import write_file
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.translation.lookup import translation_for


@click.command("play", short_help="Play a game in the terminal, against bots or each other.")
@deck_argument
@click.option("--players", type=int, metavar="N", help="Seats at the table. [default: the fewest]")
@click.option(
    "--humans",
    type=click.IntRange(0),
    default=1,
    metavar="N",
    help="People take the first N seats, and share the keyboard. [default: 1]",
)
@click.option("--auto", is_flag=True, help="Put bots in every seat, and watch.")
@click.option("--bots", type=BOTS, default="greedy", show_default=True, help="Who the bots are.")
@variant_option
@lang_option
@click.option(
    "--order",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    metavar="FILE",
    help="Card ids, one a line and top first, in place of the first shuffle.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat a deal. [default: a new one]")
@click.option(
    "--record",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Save the game, even if it is broken off, for `deckgen replay`.",
)
@json_option
def command(
    deck: str,
    players: int | None,
    humans: int,
    auto: bool,
    bots: BotName,
    variant: str | None,
    lang: str | None,
    order: Path | None,
    seed: int | None,
    record: Path | None,
    as_json: bool,
) -> None:
    """Play any deck that has rules. Each person sees only what their seat may know.

    \b
    Examples:
      deckgen play viral --players 3
      deckgen play go-fish --humans 2
      deckgen play biotech --auto --record game.json
    """
    translation = translation_for(load_deck(deck, variant), lang)
    wording, problems = translation.wording, translation.problems()
    engine, humans = Engine(wording.deck), 0 if auto else humans
    board = engine.board(max(engine.spec.players.min, humans) if players is None else players)
    if humans > board.players:
        raise UsageError(f"{humans} people cannot sit in {board.players} seats.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    fate = FirstOrder(board, read_order(order, problems)) if order else None
    show_diagnostics([*wording.deck.warnings, *problems.diagnostics])
    game = EventLog(engine, board.players, seed, fate)
    knowledge, random = BotKnowledge(engine), Random(seed)
    seats = [None if seat < humans else knowledge.bot(bots, random) for seat in board.seats]
    session = Session(game, wording, seats, to_stderr=as_json)
    session.say(f"Seed {seed}.")
    try:
        session.play()
    finally:
        if record and game.events and (fate is None or fate.fitted):
            write_file(record, record_of(game))
    if fate and not fate.fitted:
        raise UsageError("This game never shuffled, so `--order` had no effect.")
    if as_json:
        print_json({**result_of(game), "seed": seed})
