"""`deckgen export`: cards as pictures."""

from pathlib import Path
from typing import Any

import click

from deckgen.api import choose_reading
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
from deckgen.cli.table_options import show_readings, table_options
from deckgen.diagnostics import UsageError
from deckgen.export.folder import Export
from deckgen.faces.faces import Ink
from deckgen.kit.exporting import export_cards
from deckgen.translation.lookup import load_translation


@click.command("export", short_help="Save cards as pictures, or for Tabletop Simulator.")
@deck_argument
@click.option(
    "--to",
    type=click.Choice(["png", "tts"], case_sensitive=False),
    default="png",
    show_default=True,
    help="A PNG of each face, or Tabletop Simulator sheets with a saved object.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder to write to. [default: output/DECK-LANG-png, or -tts]",
)
@click.option("--dpi", type=int, metavar="N", help="Pixels an inch. [default: 300; 200 for tts]")
@click.option(
    "--bleed",
    type=float,
    default=0,
    metavar="MM",
    help="Add this much to every side of each PNG. For print shops, with poker cards at 300 dpi: "
    "3.175 gives 825 x 1125 pixels, and 3.048 gives 822 x 1122.",
)
@table_options
@variant_option
@lang_option
@with_option
@strict_option
@ink_option
@json_option
def command(
    deck: str,
    to: str,
    out: Path | None,
    dpi: int | None,
    bleed: float,
    variant: str | None,
    lang: str | None,
    with_lang: str | None,
    strict: bool,
    ink: Ink,
    as_json: bool,
    **reading: Any,
) -> None:
    """Save a deck's cards as pictures, for a print shop or for Tabletop Simulator.

    \b
    Examples:
      deckgen export DECK --to png --bleed 3.175
      deckgen export DECK --to tts
    """
    if to == "tts" and bleed:
        raise UsageError("Tabletop Simulator would show bleed as part of each card. Leave it out.")
    translation = load_translation(
        deck, variant, lang, strict, *choose_reading(**reading), second=with_lang
    )
    folder, export, manifest, diagnostics = export_cards(translation, to, out, dpi, bleed, ink)
    show_diagnostics(diagnostics)
    show_readings(translation.wording.deck, as_json)
    if as_json:
        print_json(manifest)
    else:
        echo(_summary(export, folder))


def _summary(export: Export, folder: Path) -> str:
    if export.to == "png":
        return (
            f"Wrote {counted(len(export.files), 'picture')} to {folder}.\n"
            "export.json lists each card's front, back and number of copies."
        )
    return (
        f"Wrote {counted(len(export.files), 'file')} to {folder}.\n"
        f"Copy {export.details['saved_object']} into Tabletop Simulator's Saves/Saved Objects "
        "folder, then choose Objects > Saved Objects in the game.\n"
        "Leave the pictures where they are. Other players see them only once you upload them."
    )
