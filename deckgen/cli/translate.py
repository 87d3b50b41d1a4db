"""`deckgen translate`: start or update a translation, trade it with a spreadsheet, proof it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import click

from deckgen.cli.common import (
    counted,
    deck_argument,
    echo,
    json_option,
    print_json,
    show_diagnostics,
    variant_option,
)
from deckgen.cli.print_options import option
from deckgen.deck.load import load_deck
from deckgen.deck.locate import is_bare_table, locate
from deckgen.deck.model import Deck
from deckgen.diagnostics import DeckError, Problems, SourceFile, UsageError
from deckgen.files import write_file
from deckgen.kit.results import default_path
from deckgen.sheets.options import default_paper
from deckgen.translation.languages import is_known, name_of, read_code
from deckgen.translation.lookup import translation_for
from deckgen.translation.paths import is_maintained, recorded_language, table_file
from deckgen.translation.po import PoFile
from deckgen.translation.progress import PartProgress
from deckgen.translation.proof import write_proof
from deckgen.translation.spreadsheets import export_spreadsheet, import_spreadsheet
from deckgen.translation.updating import WorkingCatalogue, update_own_catalogue

_FILE = click.Path(path_type=Path, dir_okay=False)


@click.command("translate", short_help="Start or update a deck's translation.")
@deck_argument
@click.argument("language", metavar="LANG")
@click.option("--export", "export", type=_FILE, help="Also write it as an .xlsx or .csv file.")
@click.option("--import", "taken", type=_FILE, help="Take in its changes: .xlsx, .ods or .csv.")
@click.option("--proof", is_flag=True, help="Write a PDF of every card in both languages.")
@click.option(
    "--written-in", metavar="CODE", help="The language of a table with no YAML. [default: en]"
)
@click.option("--game", metavar="NAME", help="Also the words of this table as a ready-made game.")
@variant_option
@option("paper")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder for the proof. [default: output]",
)
@json_option
def command(
    deck: str,
    language: str,
    export: Path | None,
    taken: Path | None,
    proof: bool,
    written_in: str | None,
    game: str | None,
    variant: str | None,
    paper: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Write a file of everything that a deck prints, for you to translate.

    LANG is a code such as de or pt-BR. Run it again after the deck changes: nothing is lost.
    --variant, --paper and --out apply to the proof.

    \b
    Examples:
      deckgen translate DECK de                    a PO file, for Poedit or Weblate
      deckgen translate DECK de --export de.xlsx   or a spreadsheet
      deckgen translate DECK de --import de.xlsx   and back
      deckgen translate DECK de --proof            see the cards
    """
    if not proof and (variant or paper or out):
        raise UsageError("--variant, --paper and --out apply to the proof sheet. Add --proof.")
    if is_bare_table(file := locate(deck)):
        written_in = read_code(written_in) if written_in else recorded_language(table_file(file))
    elif written_in:
        raise UsageError("--written-in is for a table. This deck gives its own `language:`.")
    load = partial(load_deck, deck, language=written_in, keys={"game": game} if game else {})
    loaded, problems = load(), Problems()
    shipped = is_maintained(loaded.place.file.path) and Path(deck).expanduser().exists()
    as_cards = None
    if game and is_bare_table(file):
        with suppress(DeckError):
            as_cards = load(keys={})
    working = WorkingCatalogue(loaded, language, shipped=shipped, as_cards=as_cards)
    problems.extend(working.read().diagnostics)
    done: dict[str, object] = {}
    if taken:
        done["imported"] = import_spreadsheet(working, taken, problems)
    counts = _counts(working.update())
    catalogue = working.read()
    progress = working.progress(catalogue)
    repeats = sum(each[-1].is_repeat for each in working.offered(catalogue).values() if each)
    counts["translated"] += repeats
    counts["missing"] -= repeats
    if export:
        export_spreadsheet(working, export)
        done["spreadsheet"] = str(export)
    if shipped:
        path, own = update_own_catalogue(working.language)
        done["own_words"] = {"path": SourceFile(path).name, **_counts(own)}
    if proof:
        done["proof"] = str(_write_proof(load(variant), working.language, paper, out, problems))
    show_diagnostics(problems.diagnostics)
    if as_json:
        found = [diagnostic.as_json() for diagnostic in problems.diagnostics]
        parts = [each.as_json() for each in progress]
        where = {"lang": working.language, "path": SourceFile(working.path).name}
        print_json({**where, **counts, **done, "parts": parts, "diagnostics": found})
    else:
        echo("\n".join(_summary(deck, working, counts, progress, done)))
    click.get_current_context().exit(problems.has_errors)


def _counts(document: PoFile) -> dict[str, int]:
    counts = dict.fromkeys(("translated", "missing", "stale", "obsolete"), 0)
    for entry in document.entries:
        state = (
            "missing" if not entry.is_translated else "stale" if entry.is_fuzzy else "translated"
        )
        counts["obsolete" if entry.obsolete else state] += 1
    return counts


def _write_proof(
    loaded: Deck,
    language: str,
    paper: str | None,
    out: Path | None,
    problems: Problems,
) -> Path:
    stream = BytesIO()
    translation = translation_for(loaded, language)
    problems.extend(translation.warnings)
    source = translation_for(loaded).wording
    write_proof(source, translation.wording, paper or default_paper(), problems, stream)
    if out is None:
        path = default_path(loaded, f"{language}-proof.pdf")
    else:
        path = out if out.suffix.lower() == ".pdf" else out / f"{loaded.name}-{language}-proof.pdf"
    write_file(path, stream.getvalue())
    return path


def _summary(
    deck: str,
    working: WorkingCatalogue,
    counts: dict[str, int],
    progress: Sequence[PartProgress],
    done: dict[str, object],
) -> list[str]:
    code, name = working.language, f'"{deck}"' if " " in deck else deck
    lines = [f"{name_of(code)}, in {SourceFile(working.path).name}: {_tally(counts)}."]
    lines += [f"  {each}" for each in progress]
    if not is_known(code):
        lines.append(
            f"deckgen does not know the language `{code}`, and gives it English plurals. Check the "
            "code: it names a language, not a country, so Japanese is `ja`."
        )
    if isinstance(own := done.get("own_words"), dict):
        lines.append(f"deckgen's own words, in {own['path']}: {_tally(own)}.")
    if isinstance(imported := done.get("imported"), int):
        lines.append(f"The spreadsheet changed {counted(imported, 'text')}.")
    if "proof" in done:
        lines.append(f"Wrote the proof sheet to {done['proof']}.")
    game = working.deck.game
    again = f" --game {game.name}" if game and is_bare_table(working.deck.place.file.path) else ""
    if sheet := done.get("spreadsheet"):
        lines.append(f"Fill in the Translation column of {sheet}, then run:")
        return [*lines, f'  deckgen translate {name} {code}{again} --import "{sheet}"']
    if counts["missing"] or counts["stale"]:
        lines.append("Open it in Poedit, or add `--export FILE.xlsx` for a spreadsheet. Then run:")
    return [
        *lines,
        f"  deckgen check {name} --lang {code}{again}",
        f"  deckgen build {name} --lang {code}{again}",
    ]


def _tally(counts: dict[str, int]) -> str:
    said = {"translated": "translated", "missing": "to translate", "stale": "stale"}
    said["obsolete"] = "no longer used"
    return ", ".join(f"{counts[state]:,} {said[state]}" for state in said if counts[state])
