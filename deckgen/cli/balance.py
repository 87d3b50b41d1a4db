"""`deckgen balance`: better numbers for a game, as a patch."""

import click

from deckgen.cli import playtesting
from deckgen.cli.common import (
    deck_argument,
    echo,
    json_option,
    print_json,
    show_diagnostics,
    table,
    variant_option,
)
from deckgen.deck.load import load_deck
from deckgen.engine.engine import Engine
from deckgen.playtest.balance.knobs import patch
from deckgen.playtest.balance.search import Aim, Balanced, balance, gaps
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.check import Playtest


@click.command("balance", short_help="Search a game's numbers for even roles and a length.")
@deck_argument
@click.option(
    "--minutes",
    type=click.FloatRange(0.1, 1440),
    metavar="M",
    help="A typical game's length with the most players. [default: as now, within the lesson]",
)
@click.option(
    "--games",
    type=click.IntRange(10),
    default=500,
    show_default=True,
    metavar="N",
    help="For each player count, in each round of the search and to confirm it.",
)
@click.option("--bots", type=playtesting.BOTS, default="greedy", help="Whose play to balance for.")
@variant_option
@playtesting.seed_option
@playtesting.jobs_option
@json_option
def command(
    deck: str,
    minutes: float | None,
    games: int,
    bots: BotName,
    variant: str | None,
    seed: int,
    jobs: int,
    as_json: bool,
) -> None:
    """Search the numbers under `adjustable:` in a deck's rules, and print a patch.

    The deck itself is never changed.

    \b
    Example:
      deckgen balance my-game --minutes 15
    """
    knowledge = BotKnowledge(Engine(load_deck(deck, variant)))
    show_diagnostics(knowledge.engine.deck.warnings)
    with playtesting.progress_line() as progress:
        found = balance(knowledge, Aim(bots, games, minutes, seed, jobs), progress)
    changes = {
        knob.name: list(value) if knob.is_list else value[0]
        for knob, value in zip(found.knobs, found.values, strict=True)
        if found.is_better and value != knob.numbers
    }
    diff = patch(knowledge.engine.deck, found.knobs, found.values) if changes else None
    if as_json:
        before, after = (Playtest(knowledge, (), tuple(j)) for j in (found.before, found.after))
        runs = {"before": before.runs_as_json(), "after": after.runs_as_json()}
        print_json({"changes": changes, "patch": diff, **runs})
        return
    echo(_comparison(found, knowledge))
    if not changes:
        echo("\nThe search found nothing that did better on fresh seeds. Keep the numbers.")
        return
    echo("\nChange these numbers:")
    for name, value in changes.items():
        echo(f"  {name}: {value}")
    if diff:
        # As bytes, or Windows would change the line ends that the patch has to match.
        click.echo(f"\n{diff}".encode(errors="surrogateescape"), nl=False)


def _comparison(found: Balanced, knowledge: BotKnowledge) -> str:
    rows = [["Bots", "Players", "Turns now", "Turns after", "Widest gap now", "Widest gap after"]]
    for pair in zip(found.before, found.after, strict=True):
        turns = [f"{job.tally.length(0.5)} / {job.tally.length(0.9)}" for job in pair]
        widest = []
        for job in pair:
            design, gap = max(gaps(job).items(), key=lambda each: abs(each[1]), default=(None, 0))
            if design is None:
                widest.append("no roles")
            else:
                low, high = job.tally.role(design).interval
                name = knowledge.engine.rules.designs[design].id
                widest.append(f"{name} {gap * 100:+.1f} ± {(high - low) * 50:.1f}")
        rows.append([pair[0].run.bots, str(pair[0].run.players), *turns, *widest])
    note = (
        "Turns are the median and the 90th percentile. A gap is the points by which a role's wins\n"
        "differ from an even share, with its 95% interval. All are from seeds the search never saw."
    )
    return f"{table(rows)}\n{note}"
