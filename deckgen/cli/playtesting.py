"""What the commands that run bots share: options, progress, and the summary of a playtest."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NoReturn

import click

from deckgen.cli.common import counted, echo, print_json, show_diagnostics
from deckgen.deck.model import Deck
from deckgen.kit.pipeline import Unplayable
from deckgen.playtest.bots import BOT_NAMES
from deckgen.playtest.check import Playtest, Progress
from deckgen.playtest.workers import all_cores

BOTS = click.Choice(BOT_NAMES, case_sensitive=False)

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=all_cores,
    metavar="N",
    help="The most processes to play in. It never changes the result. [default: every core]",
)
seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="Another number plays other games."
)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Redrawn in a terminal. In a log, it is a new line now and then, and none for a short run."""
    is_live = sys.stderr.isatty()
    interval = 0.2 if is_live else 2
    last, width = monotonic(), 0

    def show(played: int, planned: int) -> None:
        nonlocal last, width, interval
        if monotonic() - last >= interval:
            line = f"Played {played:,} of {planned:,} games…"
            click.echo(f"\r{line}" if is_live else line, nl=not is_live, err=True)
            last, width, interval = monotonic(), len(line), interval if is_live else 10

    try:
        yield show
    finally:
        if is_live and width:
            click.echo(f"\r{' ' * width}\r", nl=False, err=True)


def show_verdict(playtest: Playtest, advice: str = "", err: bool = False) -> None:
    games = counted(playtest.games, "game")
    if not playtest.playable:
        why = f"after {games} between bots" if playtest.games else "as its rules show"
        echo(f"Not playable, {why}. {advice}".rstrip(), err=err, bold="Not playable", color="red")
        return
    counts = sorted({job.run.players for job in playtest.runs})
    players = f"{counts[0]} to {counts[-1]} players" if counts[1:] else counted(counts[0], "player")
    said = f"Playable: bots played {games} with {players}, and none got stuck."
    echo(said, bold="Playable", color="green")


def stop_unplayable(ctx: click.Context, error: Unplayable, advice: str, as_json: bool) -> NoReturn:
    show_diagnostics(error.diagnostics)
    if as_json:
        found = [diagnostic.as_json() for diagnostic in error.diagnostics]
        runs = error.playtest.runs_as_json()
        print_json({"playable": False, "diagnostics": found, "runs": runs, "files": []})
    show_verdict(error.playtest, advice, err=as_json)
    ctx.exit(1)


def why_unplayed(deck: Deck) -> str:
    if deck.rules:
        return "Nothing was played, because of --no-check."
    if deck.game and not deck.rules_text:
        return "The list has passed this game's checks, and no bots played it."
    if deck.rules_text:
        return "The rules are plain words, so they are printed, and nothing was played."
    return "This deck has no rules, so nothing was played."
