"""`deckgen calibrate`: make the test sheet, or save what was read from it."""

import shlex
from io import BytesIO
from pathlib import Path

import click

from deckgen.cli.common import echo, json_option, print_json
from deckgen.cli.print_options import option
from deckgen.diagnostics import UsageError
from deckgen.files import write_file
from deckgen.sheets.calibration import write_calibration
from deckgen.sheets.options import FLIPS, Flip, default_paper, paper_name, parse_offset
from deckgen.sheets.printers import measured_printers, printers_file, save_printer
from deckgen.translation.lookup import own_catalogue

SHEET = "calibration.pdf"


@click.command("calibrate", short_help="Measure a printer, so that backs line up with fronts.")
@option("paper")
@click.option(
    "--duplex",
    type=click.Choice(FLIPS, case_sensitive=False),
    help="The flip to test (long, unless given), or the one that the sheet showed.",
)
@click.option("--manual", is_flag=True, help="The readings are of a sheet turned over by hand.")
@click.option("--offset", metavar="A,B,C", help="The three numbers read from the sheet.")
@click.option("--printer", metavar="NAME", help="The name to save the readings under.")
@click.option("--list", "listing", is_flag=True, help="Show the saved printers.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default=Path("output"),
    metavar="DIR",
    help=f"The folder for {SHEET}. [default: output]",
)
@click.option("--lang", metavar="CODE", help="The language of the sheet. [default: en]")
@json_option
def command(
    paper: str | None,
    duplex: Flip | None,
    manual: bool,
    offset: str | None,
    printer: str | None,
    listing: bool,
    out: Path,
    lang: str | None,
    as_json: bool,
) -> None:
    """Measure a printer with one sheet and a pin, so that backs line up with fronts.

    \b
    1. Make the test sheet, print it and follow its steps:
         deckgen calibrate
    2. Save what you read from it:
         deckgen calibrate --printer library --duplex long --offset 1.5,-2,1
    3. Build kits for that printer:
         deckgen build DECK --printer library --duplex long
    """
    if listing and offset is not None:
        raise UsageError("`--list` only shows printers. Leave it out to save these readings.")
    if listing:
        result, text = _list_printers()
    elif offset is not None:
        result, text = _take_readings(offset, duplex, printer, manual)
    else:
        result, text = _make_sheet(paper or default_paper(), duplex or "long", printer, out, lang)
    if as_json:
        print_json(result)
    else:
        echo(text)


def _make_sheet(
    paper: str, flip: Flip, printer: str | None, out: Path, lang: str | None
) -> tuple[object, str]:
    stream = BytesIO()
    write_calibration(paper, flip, stream, own_catalogue(lang))
    path = out if out.suffix.lower() == ".pdf" else out / SHEET
    write_file(path, stream.getvalue())
    return {"path": str(path), "paper": paper, "flip": flip}, (
        f"Wrote {path}.\n"
        f"Print it on one sheet of {paper_name(paper)} card at 100% (actual size), on both sides, "
        f"with “Flip on {flip} edge”.\nFollow the steps on it, then save your three readings:\n"
        f"  deckgen calibrate --printer {_typed(printer or 'NAME')} --duplex {flip} --offset A,B,C"
    )


def _take_readings(
    offset: str, flip: Flip | None, printer: str | None, manual: bool
) -> tuple[object, str]:
    correction = parse_offset(offset)
    if flip is None:
        raise UsageError(
            "A printer drifts differently for each flip, so say which one these readings are for. "
            "Add `--duplex long` or `--duplex short`, whichever box on the sheet has the hole."
        )
    result = {"printer": printer, "flip": flip, "offset": correction.as_offset}
    if printer is None:
        return result, (
            f"These readings move the backs {correction}. Nothing was saved: add `--printer NAME` "
            f"for that, or build with:\n"
            f"  deckgen build DECK --duplex {flip} --offset {correction.as_offset}"
        )
    path = save_printer(printer, flip, correction, manual)
    return result, (
        f"Saved in {path}.\n"
        f"With a {flip}-edge flip, the backs will move {correction}. Build with:\n"
        f"  deckgen build DECK --duplex {flip}{' --manual' * manual} --printer {_typed(printer)}"
    )


def _list_printers() -> tuple[object, str]:
    printers = measured_printers()
    offsets = {
        name: {each.way: each.correction.as_offset for each in measured}
        for name, measured in printers.items()
    }
    lines = [
        f"{name}, {each.flip} edge{' by hand' * each.by_hand}: backs move {each.correction}"
        for name, measured in printers.items()
        for each in measured
    ]
    text = "\n".join([*lines, f"Saved in {printers_file()}."])
    return {"printers": offsets}, text if lines else "No printer is saved yet."


def _typed(name: str) -> str:
    """Double quotes work in every shell, Windows' included."""
    return name if shlex.quote(name) == name else f'"{name}"'
