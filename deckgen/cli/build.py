"""`deckgen build`: a kit to print."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import playtesting
from deckgen.cli.common import (
    counted,
    deck_argument,
    ink_option,
    json_option,
    lang_option,
    print_json,
    show_diagnostics,
    strict_option,
    styled,
    variant_option,
)
from deckgen.cli.print_options import print_options

if TYPE_CHECKING:
    from deckgen.faces.faces import Ink
    from deckgen.kit_files import Kit
    from deckgen.sheets.options import PrintOptions


@click.command("build", short_help="Make the PDFs of a kit: cards, rules and guide.")
@deck_argument
@print_options
@ink_option
@click.option(
    "--booklet",
    type=click.Choice(["pages", "folded"], case_sensitive=False),
    default="pages",
    help="The rules as ordinary pages, or in the order for folding into a booklet.",
)
@variant_option
@lang_option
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
def command(
    ctx: click.Context,
    deck: str,
    printing: PrintOptions,
    ink: Ink,
    booklet: str,
    variant: str | None,
    lang: str | None,
    strict: bool,
    no_check: bool,
    jobs: int,
    out: Path | None,
    as_json: bool,
) -> None:
    """Check a deck, let bots play it, and write its PDFs.

    DECK is the name of a bundled deck, a deck's folder, a YAML file or a spreadsheet.

    \b
    Examples:
      deckgen build viral --duplex long
      deckgen build biotech --tables 6 --ink mono --manual
      deckgen build cards.xlsx
    """
    from deckgen.deck.load import load_deck
    from deckgen.kit import KitOptions, Unplayable, make_kit
    from deckgen.translation import translation_for

    translation = translation_for(load_deck(deck, variant), lang, strict)
    wording, problems = translation.wording, translation.problems()
    games = playtesting.games_folder(wording.deck)
    options = KitOptions(printing, ink, booklet == "folded", not no_check, jobs, games)
    try:
        with playtesting.progress_line() as progress:
            kit = make_kit(wording, options, problems, progress)
    except Unplayable as error:
        show_diagnostics(error.diagnostics)
        if as_json:
            found = [diagnostic.as_json() for diagnostic in error.diagnostics]
            runs = error.playtest.runs_as_json()
            print_json({"playable": False, "diagnostics": found, "runs": runs, "files": []})
        advice = "No kit was written. To print it all the same, add --no-check."
        click.echo(f"{playtesting.verdict(error.playtest)} {advice}", err=as_json)
        ctx.exit(1)
    folder = out or Path("output", kit.name)
    kit.write(folder)
    show_diagnostics(kit.warnings)
    if as_json:
        print_json(kit.manifest)
    else:
        click.echo(_summary(kit, folder))


def _summary(kit: Kit, folder: Path) -> str:
    from deckgen.typeset import plain_text

    deck = kit.wording.deck
    unplayed = "Nothing was played, because of --no-check." if deck.rules else playtesting.NO_RULES
    title = plain_text(kit.wording.say(deck.title))
    lines = [playtesting.verdict(kit.playtest) if kit.playtest else unplayed, ""]
    lines += [f"Wrote {title} to {folder}:"]
    for file in kit.files:
        cards = f"{counted(file.cards, 'card')} on " if file.cards else ""
        lines.append(f"  {styled(file.path, bold=True)}: {cards}{counted(file.sheets, 'sheet')}")
        lines.append(f"      {plain_text(file.instruction)}")
    is_two_sided = any(file.flip in ("long", "short") for file in kit.files)
    if is_two_sided and not kit.printing.corrections:
        lines += ["", "New to this printer? `deckgen calibrate` tests it on one sheet of paper."]
    return "\n".join(lines)
