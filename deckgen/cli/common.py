"""What the commands share: arguments, and how results and problems are shown."""

import json
import os
from collections.abc import Iterable
from typing import NoReturn

import click
from click.shell_completion import CompletionItem

from deckgen.bundled import bundled_decks
from deckgen.diagnostics import DeckError, Diagnostic, OutputError, UsageError, inert, summed_up

MOST_SHOWN = 100

_JSON = "deckgen.json"


def _complete_deck(ctx: click.Context, param: click.Parameter, start: str) -> list[object]:
    names = [CompletionItem(name) for name in bundled_decks() if name.startswith(start)]
    return [*names] if names else [CompletionItem(start, type="file")]


def _note_json(ctx: click.Context, param: click.Parameter, wanted: bool) -> bool:
    ctx.meta[_JSON] = wanted
    return wanted


deck_argument = click.argument("deck", shell_complete=_complete_deck)
variant_option = click.option("--variant", metavar="NAME", help="Use one of the deck's variants.")
lang_option = click.option(
    "--lang", metavar="CODE", help="A language such as es or pt-BR. [default: the deck's own]"
)
with_option = click.option(
    "--with", "with_lang", metavar="CODE", help="A second language to print on each card."
)
strict_option = click.option(
    "--strict", is_flag=True, help="Refuse a translation with missing, stale or broken texts."
)
ink_option = click.option(
    "--ink",
    type=click.Choice(["color", "low", "mono"], case_sensitive=False),
    default="color",
    help="Full colour, little ink, or black and white.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_note_json, help="Print the result as JSON."
)


def echo(
    text: str = "", *, err: bool = False, nl: bool = True, bold: str = "", color: str | None = None
) -> None:
    """The one way to the terminal. The first `bold` in the text stands out, in `color` if given."""
    text, bold = inert(text), inert(bold)
    if bold and not os.environ.get("NO_COLOR"):
        text = text.replace(bold, click.style(bold, fg=color, bold=True), 1)
    click.echo(text, nl=nl, err=err)


def print_json(result: object) -> None:
    echo(json.dumps(result, indent=2))


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    found = summed_up(diagnostics)
    if len(found) > MOST_SHOWN:
        found.sort(key=lambda diagnostic: diagnostic.severity != "error")
    for diagnostic in found[:MOST_SHOWN]:
        color = "red" if diagnostic.severity == "error" else "yellow"
        echo(f"{diagnostic}\n", err=True, bold=f"{diagnostic.severity}:", color=color)
    if len(found) > MOST_SHOWN:
        echo(f"… and {len(found) - MOST_SHOWN:,} more.\n", err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def table(rows: list[list[str]], text_columns: int = 1) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def fail(ctx: click.Context, error: DeckError | UsageError) -> NoReturn:
    """Exit with 2 for wrong usage, and otherwise with 1."""
    diagnostics = error.diagnostics if isinstance(error, DeckError) else ()
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    summary = f"Stopped by {counted(errors, 'error')}." if diagnostics else str(error)
    show_diagnostics(diagnostics)
    echo(summary if diagnostics else f"Error: {summary}", err=True, bold="Error:", color="red")
    if ctx.meta.get(_JSON):
        verdict = {"playable": False, "runs": []} if diagnostics else {}
        found = [diagnostic.as_json() for diagnostic in diagnostics]
        print_json({"error": summary, **verdict, "diagnostics": found})
    ctx.exit(1 if isinstance(error, DeckError | OutputError) else 2)
