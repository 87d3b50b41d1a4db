"""What the commands that run bots share: options, progress, and the summary of a playtest."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

from deckgen.cli.common import counted, styled
from deckgen.playtest.cores import all_cores

if TYPE_CHECKING:
    from deckgen.deck.model import Deck
    from deckgen.playtest.check import Playtest, Progress

BOTS = click.Choice(["random", "greedy", "search"], case_sensitive=False)
NO_RULES = "This deck has no rules, so nothing was played."

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=all_cores,
    metavar="N",
    help="Processes to play in. The result is the same for any number. [default: every core]",
)
seed_option = click.option(
    "--seed", type=int, default=0, metavar="N", help="Another number plays other games."
)


def games_folder(deck: Deck) -> Path:
    return Path("output", f"{deck.name}-games")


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


def verdict(playtest: Playtest) -> str:
    games = sum(job.tally.games for job in playtest.jobs)
    if not playtest.playable:
        why = f"after {counted(games, 'game')} between bots" if games else "as its rules show"
        return f"{styled('Not playable', 'red', bold=True)}, {why}."
    counts = sorted({job.run.players for job in playtest.runs})
    players = f"{counts[0]} to {counts[-1]} players" if counts[1:] else counted(counts[0], "player")
    played = f"bots played {counted(games, 'game')} with {players}, and none got stuck"
    return f"{styled('Playable', 'green', bold=True)}: {played}."


def table(rows: list[list[str]], text_columns: int = 1) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )
