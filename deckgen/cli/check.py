"""`deckgen check`: whether a game works, how long it takes, and how fair it is."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import playtesting
from deckgen.cli.common import (
    deck_argument,
    json_option,
    lang_option,
    print_json,
    show_diagnostics,
    strict_option,
    variant_option,
)
from deckgen.diagnostics import UsageError

if TYPE_CHECKING:
    from deckgen.playtest.bots import BotName
    from deckgen.playtest.check import Playtest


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
@variant_option
@lang_option
@strict_option
@playtesting.seed_option
@playtesting.jobs_option
@click.option(
    "--report",
    type=click.Path(path_type=Path),
    metavar="FILE.html",
    help="Write a page of plots and conclusions.",
)
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    deck: str,
    players: int | None,
    games: int | None,
    bots: tuple[BotName, ...],
    variant: str | None,
    lang: str | None,
    strict: bool,
    seed: int,
    jobs: int,
    report: Path | None,
    as_json: bool,
) -> None:
    """Check a deck as `build` does, with more games, and print nothing.

    \b
    Examples:
      deckgen check my-game
      deckgen check viral --players 5 --report viral.html
      deckgen check biotech --variant as-written
    """
    from deckgen.deck.load import load_deck
    from deckgen.diagnostics import Problems
    from deckgen.kit import check_printing
    from deckgen.translation import translation_for

    translation = translation_for(load_deck(deck, variant), lang, strict)
    wording, problems = translation.wording, Problems()
    if report and not wording.deck.rules:
        raise UsageError("This deck has no rules, so there are no games to report on.")
    check_printing(wording, problems)
    playtest = None
    if wording.deck.rules:
        from deckgen.playtest.check import Plan, check_deck

        plan = Plan(players, tuple(dict.fromkeys(bots)) or Plan.bots, games, seed, jobs)
        with playtesting.progress_line() as progress:
            playtest = check_deck(wording.deck, plan, progress)
        playtest = playtest.saving_games(playtesting.games_folder(wording.deck))
        problems.extend(playtest.findings)
    is_unprintable = problems.has_errors
    problems.extend(translation.findings)
    show_diagnostics(problems.diagnostics)
    if playtest and report:
        from deckgen.files import write_file
        from deckgen.playtest.report import report_page

        write_file(report, report_page(playtest, wording).encode())
    if as_json:
        found = [diagnostic.as_json() for diagnostic in problems.diagnostics]
        runs = playtest.runs_as_json() if playtest else []
        print_json({"playable": playtest and playtest.playable, "diagnostics": found, "runs": runs})
    else:
        click.echo(_summary(playtest) if playtest else playtesting.NO_RULES)
        if translation.counts:
            click.echo(translation.summary)
        if is_unprintable and (playtest is None or playtest.playable):
            click.echo("It cannot be printed until its errors are mended.")
        if report:
            click.echo(f"Wrote the report to {report}.")
    ctx.exit(problems.has_errors)


def _summary(playtest: Playtest) -> str:
    from deckgen.deck.wording import Wording
    from deckgen.playtest.conclusions import conclusions

    if not playtest.runs:
        return playtesting.verdict(playtest)
    rows = [["Bots", "Players", "Games", "Won", "Stuck", "Unfinished", "Turns*", "Minutes*"]]
    for job in playtest.runs:
        tally, minutes = job.tally, playtest.minutes(job)
        counts = (job.run.players, tally.games, tally.won, tally.stuck, tally.unfinished)
        turns = f"{tally.length(0.5):,} / {tally.length(0.9):,}"
        time = f"{minutes[0]:,} / {minutes[1]:,}" if minutes else "-"
        rows.append([job.run.bots, *(f"{count:,}" for count in counts), turns, time])
    note = "* Half of the games were over by the first figure, and nine in ten by the second."
    said = [f"- {each}" for each in conclusions(playtest, Wording(playtest.knowledge.engine.deck))]
    parts = [f"{playtesting.table(rows)}\n{note}", "\n".join(said), playtesting.verdict(playtest)]
    return "\n\n".join(filter(None, parts))
