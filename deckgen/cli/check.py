"""`deckgen check`: whether a game works, how long it takes, and how fair it is."""

from pathlib import Path
from typing import Any

import click

from deckgen.api import check
from deckgen.cli import playtesting
from deckgen.cli.common import (
    deck_argument,
    echo,
    json_option,
    lang_option,
    print_json,
    show_diagnostics,
    strict_option,
    table,
    variant_option,
)
from deckgen.cli.table_options import show_readings, table_options
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError
from deckgen.playtest.check import Playtest
from deckgen.playtest.conclusions import conclusions


@click.command("check", short_help="Find a deck's faults, and let bots play it.")
@deck_argument
@click.option("--players", type=int, metavar="N", help="Only this count. [default: every count]")
@click.option(
    "--games",
    type=click.IntRange(1),
    metavar="N",
    help="For each player count and bot. [default: greedy 200, random 100, search 10]",
)
@click.option(
    "--bots",
    type=playtesting.BOTS,
    multiple=True,
    help="Who plays; may be given more than once. [default: greedy and random]",
)
@table_options
@variant_option
@lang_option
@strict_option
@playtesting.jobs_option
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="FILE.html",
    help="Write a page of plots and conclusions.",
)
@json_option
@click.pass_context
def command(ctx: click.Context, /, deck: str, as_json: bool, **options: Any) -> None:
    """Check a deck as `build` does, with more games, and print nothing.

    \b
    Examples:
      deckgen check my-game
      deckgen check viral --players 5 --report viral.html
      deckgen check biotech --variant as-written
    """
    with playtesting.progress_line() as progress:
        report = check(deck, **options, progress=progress)
    if report.translation is None:
        raise DeckError(report.diagnostics)
    show_diagnostics(report.diagnostics)
    show_readings(report.translation.wording.deck, as_json)
    if as_json:
        found = [diagnostic.as_json() for diagnostic in report.diagnostics]
        print_json({"playable": report.playable, "diagnostics": found, "runs": report.runs})
    else:
        if report.playtest:
            _show_runs(report.playtest)
            playtesting.show_verdict(report.playtest)
        else:
            echo(playtesting.why_unplayed(report.translation.wording.deck))
        if report.translation.counts:
            echo(report.translation.summary)
        if not report.is_printable and report.playable is not False:
            echo("It cannot be printed until its errors are mended.")
        if options["report"]:
            echo(f"Wrote the report to {options['report']}.")
    ctx.exit(any(each.severity == "error" for each in report.diagnostics))


def _show_runs(playtest: Playtest) -> None:
    if not playtest.runs:
        return
    rows = [["Bots", "Players", "Games", "Won", "Stuck", "Unfinished", "Turns*", "Minutes*"]]
    for job in playtest.runs:
        tally, minutes = job.tally, playtest.minutes(job)
        counts = (job.run.players, tally.games, tally.won, tally.stuck, tally.unfinished)
        turns = f"{tally.length(0.5):,} / {tally.length(0.9):,}"
        time = f"{minutes[0]:,} / {minutes[1]:,}" if minutes else "-"
        rows.append([job.run.bots, *(f"{count:,}" for count in counts), turns, time])
    note = "* Half of the games were over by the first figure, and nine in ten by the second."
    said = [f"- {each}" for each in conclusions(playtest, Wording(playtest.knowledge.engine.deck))]
    echo(f"{table(rows)}\n{note}\n")
    if said:
        echo("\n".join(said) + "\n")
