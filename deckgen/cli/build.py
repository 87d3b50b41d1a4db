"""`deckgen build`: a kit to print."""

from pathlib import Path
from typing import Any

import click

from deckgen.api import BOOKLETS, build
from deckgen.booklet.ready_made import teachers_notes
from deckgen.cli import playtesting
from deckgen.cli.common import (
    counted,
    deck_argument,
    echo,
    ink_option,
    json_option,
    lang_option,
    print_json,
    show_diagnostics,
    strict_option,
    variant_option,
    with_option,
)
from deckgen.cli.print_options import print_options
from deckgen.cli.table_options import mention_games, show_readings, table_options
from deckgen.deck.locate import is_bare_table, locate
from deckgen.deck.wording import Wording
from deckgen.kit.pipeline import Unplayable
from deckgen.kit.results import Kit, sheets_needed
from deckgen.messages import Catalogue
from deckgen.sheets.options import paper_name
from deckgen.typeset import plain_text


@click.command("build", short_help="Make the PDFs of a kit: cards, rules and guide.")
@deck_argument
@print_options
@ink_option
@click.option(
    "--booklet",
    type=click.Choice(BOOKLETS, case_sensitive=False),
    default="pages",
    help="The rules as ordinary pages, or in the order for folding into a booklet.",
)
@click.option("--large-print", is_flag=True, help="Add a copy of the rules in 18-point type.")
@table_options
@variant_option
@lang_option
@with_option
@strict_option
@click.option("--no-check", is_flag=True, help="Print the game without playing it first.")
@playtesting.jobs_option
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder to write to. [default: output/DECK-LANG]",
)
@json_option
@click.pass_context
def command(ctx: click.Context, /, deck: str, as_json: bool, **options: Any) -> None:
    """Check a deck, let bots play it, and write its PDFs.

    DECK is the name of a bundled deck, a deck's folder, a YAML file, a spreadsheet or a folder
    of pictures.

    \b
    Examples:
      deckgen build viral --duplex long
      deckgen build biotech --tables 6 --ink mono --manual
      deckgen build words.xlsx --front Spanish --look notebook
      deckgen build words.xlsx --game bingo --pupils 28
    """
    try:
        with playtesting.progress_line() as progress:
            kit = build(deck, **options, progress=progress)
    except Unplayable as error:
        advice = "No kit was written. To print it all the same, add --no-check."
        playtesting.stop_unplayable(ctx, error, advice, as_json)
    show_diagnostics(kit.diagnostics)
    show_readings(kit.wording.deck, as_json)
    if as_json:
        print_json(kit.manifest)
    else:
        _show_summary(kit)
        if is_bare_table(locate(deck)) and not kit.wording.deck.game:
            mention_games(kit.wording.deck)


def _show_summary(kit: Kit) -> None:
    deck = kit.wording.deck
    if kit.playtest:
        playtesting.show_verdict(kit.playtest)
    else:
        echo(playtesting.why_unplayed(deck))
    for note in teachers_notes(Wording(deck, Catalogue())):
        echo(plain_text(note))
    groups = deck.game.sets[0].facts["groups"] if deck.game else 0
    if groups > kit.printing.tables:
        echo(f"To print them all at once, add `--tables {groups}`.")
    echo(f"\nWrote {plain_text(kit.wording.say(deck.title))} to {kit.folder}:")
    handouts = {f"{each.id}.pdf": each.id for each in deck.sets if each.is_handout}
    for file in kit.files:
        what = handouts.get(file.path, "cards").removesuffix("s")
        cards = f"{counted(file.cards, what)} on " if file.cards else ""
        copies = f", {file.copies} copies" if file.copies > 1 else ""
        echo(f"  {file.path}: {cards}{counted(file.sheets, 'sheet')}{copies}", bold=file.path)
        echo(f"      {plain_text(file.instruction)}")
    if len(kit.files) > 1:
        _show_totals(kit)
    is_two_sided = any(file.flip in ("long", "short") for file in kit.files)
    if is_two_sided and not kit.printing.corrections:
        echo("\nNew to this printer? `deckgen calibrate` tests it on one sheet of paper.")


def _show_totals(kit: Kit) -> None:
    paper = paper_name(kit.printing.paper)
    needed = {
        f"{paper} card": sheets_needed(kit.files, "card"),
        f"ordinary {paper} paper": sheets_needed(kit.files, "paper"),
    }
    parts = [f"{counted(count, 'sheet')} of {stock}" for stock, count in needed.items() if count]
    echo(f"\nIn all: {' and '.join(parts)}.")
