"""What the commands share: arguments, and how results and problems are shown."""

import json
import os
from collections.abc import Iterable
from typing import NoReturn

import click

from deckgen.bundled import bundled_decks
from deckgen.diagnostics import DeckError, Diagnostic, OutputError, UsageError

MOST_SHOWN = 100

_JSON = "deckgen.json"


def _complete_deck(ctx: click.Context, param: click.Parameter, start: str) -> list[object]:
    from click.shell_completion import CompletionItem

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


def styled(text: str, color: str | None = None, bold: bool = False) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=color, bold=bold)


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2))


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    found = list(diagnostics)
    if len(found) > MOST_SHOWN:
        found.sort(key=lambda diagnostic: diagnostic.severity != "error")
    for diagnostic in found[:MOST_SHOWN]:
        word = f"{diagnostic.severity}:"
        color = "red" if diagnostic.severity == "error" else "yellow"
        click.echo(str(diagnostic).replace(word, styled(word, color, True), 1) + "\n", err=True)
    if len(found) > MOST_SHOWN:
        click.echo(f"… and {len(found) - MOST_SHOWN:,} more.\n", err=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def fail(ctx: click.Context, error: DeckError | OutputError | UsageError) -> NoReturn:
    """Exit with 2 for wrong usage, and otherwise with 1."""
    diagnostics = error.diagnostics if isinstance(error, DeckError) else ()
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    summary = f"Stopped by {counted(errors, 'error')}." if diagnostics else str(error)
    show_diagnostics(diagnostics)
    click.echo(summary if diagnostics else f"{styled('Error:', 'red', True)} {summary}", err=True)
    if ctx.meta.get(_JSON):
        verdict = {"playable": False, "runs": []} if diagnostics else {}
        found = [diagnostic.as_json() for diagnostic in diagnostics]
        print_json({"error": summary, **verdict, "diagnostics": found})
    ctx.exit(2 if isinstance(error, UsageError) else 1)
