"""`deckgen publish`: a site from which anyone can download kits."""

import sys
from pathlib import Path
from typing import Any

import click

from deckgen.api import INKS
from deckgen.cli import playtesting
from deckgen.cli.common import (
    counted,
    echo,
    json_option,
    print_json,
    show_diagnostics,
    strict_option,
    variant_option,
)
from deckgen.cli.print_options import option
from deckgen.cli.table_options import table_options
from deckgen.kit.pipeline import Unplayable
from deckgen.publish.site import PAPERS, Site, publish
from deckgen.sheets.options import PAPERS_MM

_WIDEST_COUNT = 32


@click.command("publish", short_help="Make a website of decks, with kits to download.")
@click.argument("decks", metavar="DECK...", nargs=-1, required=True)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="The folder to write to. [default: output/site]",
)
@click.option(
    "--lang",
    metavar="CODE",
    multiple=True,
    help="A language to publish; may be given more than once. [default: all that a deck has]",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS_MM), case_sensitive=False),
    multiple=True,
    default=PAPERS,
    help="A paper to offer; may be given more than once. [default: a4 and letter]",
)
@click.option(
    "--ink",
    type=click.Choice(INKS, case_sensitive=False),
    multiple=True,
    default=INKS,
    help="An ink to offer; may be given more than once. [default: all three]",
)
@option("duplex")
@option("manual")
@click.option(
    "--answers", is_flag=True, help="Also publish answer keys, and the answers in teacher's guides."
)
@table_options
@variant_option
@strict_option
@click.option("--no-check", is_flag=True, help="Publish the games without playing them first.")
@playtesting.jobs_option
@json_option
@click.pass_context
def command(ctx: click.Context, /, decks: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Write a site that needs no server: a page for each deck, with its rules and its kits.

    Put the folder on any website or memory stick, and open its index.html.

    \b
    Examples:
      deckgen publish viral biotech --out site
      deckgen publish viral --lang en --lang ar --paper a4
      deckgen publish words.xlsx my-game
    """
    try:
        with playtesting.progress_line() as progress:
            site = publish(decks, **options, progress=progress, note=_note)
    except Unplayable as error:
        advice = "No site was written. To publish it all the same, add --no-check."
        playtesting.stop_unplayable(ctx, error, advice, as_json)
    show_diagnostics(site.diagnostics)
    if as_json:
        found = {"pages": site.pages, "kits": site.kits, "withheld": site.withheld}
        print_json({"folder": str(site.folder), **found})
    else:
        _show_summary(site)


def _note(line: str) -> None:
    # A terminal may still show a count of games, which is wiped first.
    if sys.stderr.isatty():
        click.echo(f"\r{' ' * _WIDEST_COUNT}\r", nl=False, err=True)
    echo(line, err=True)


def _show_summary(site: Site) -> None:
    what = f"{counted(len(site.pages), 'page')} and {counted(len(site.kits), 'kit')}"
    echo(f"\nWrote {what} to {site.folder} ({site.size / 1e6:,.1f} MB).")
    index = str(site.folder / "index.html")
    echo(f"Open {index}, or copy the whole folder to a website or a memory stick.", bold=index)
    if site.withheld:
        echo(f"The answers of {', '.join(site.withheld)} are left out. --answers publishes them.")
