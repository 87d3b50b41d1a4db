"""What to tell the user when cards do not fit, or a correction may not do its job."""

from collections.abc import Sequence
from dataclasses import replace
from math import radians, sin
from typing import TYPE_CHECKING

from deckgen.deck.model import CardSet
from deckgen.diagnostics import Problems
from deckgen.sheets.grid import best_grid, largest_card
from deckgen.sheets.options import PAPERS_MM, Correction, PrintOptions
from deckgen.sheets.paper import paper_name

if TYPE_CHECKING:
    from deckgen.sheets.plan import SheetFile


def report_misfit(card_set: CardSet, options: PrintOptions, problems: Problems) -> None:
    size = card_set.size_mm
    changes = {f"`--paper {paper}`": replace(options, paper=paper) for paper in PAPERS_MM}
    changes["`--bleed 0`"] = replace(options, bleed_mm=0)
    changes["`--margin 5`"] = replace(options, margin_mm=5)
    if options.duplex == "fold":
        changes["`--duplex long`"] = replace(options, duplex="long")
    fitting = [flag for flag, changed in changes.items() if best_grid(size, changed)]
    width, height = largest_card(size, options)
    mend = f"make the size {width} x {height} mm or less"
    mend += f", or print with {' or '.join(fitting)}." if fitting else "."
    how = "beside its back " if options.duplex == "fold" else ""
    message = (
        f"a card of {size[0]:g} × {size[1]:g} mm does not fit {how}on {paper_name(options.paper)} "
        "paper, with its bleed and crop marks"
    )
    problems.error("card-too-big", message, card_set.place, mend)


def check_corrections(files: Sequence["SheetFile"], problems: Problems) -> None:
    """`files` are those that hold backs, one for each set."""
    if files and files[0].options.corrections:
        _check_flips(files, files[0].options, problems)
        for file in files:
            _check_reach(file, problems)


def _check_reach(file: "SheetFile", problems: Problems) -> None:
    block, correction = file.grid.block, file.correction
    swing = sin(radians(abs(correction.skew_degrees))) / 2
    nearest = min(
        block.left - abs(correction.x_mm) - swing * block.height,
        block.bottom - abs(correction.y_mm) - swing * block.width,
    )
    if nearest < min(file.options.margin_mm, PrintOptions.margin_mm):
        message = (
            f"the correction moves the backs of `{file.card_set.id}` to {max(nearest, 0):.1f} mm "
            "from the paper's edge, where the printer may leave a white strip"
        )
        mend = "try one sheet first; if it does, widen `--margin` until this warning goes."
        problems.warn("backs-near-edge", message, file.card_set.place, mend)


def _check_flips(files: Sequence["SheetFile"], options: PrintOptions, problems: Problems) -> None:
    """A printer drifts differently for each flip, so one measurement cannot serve both."""
    for file in files:
        if file.flip not in options.corrections:
            message = (
                f"the set `{file.card_set.id}` flips on the {file.flip} edge, for which this "
                "printer has not been measured, so its backs are not corrected"
            )
            mend = (
                f"add `--duplex {next(iter(options.corrections))}`, or measure this flip too with "
                f"`deckgen calibrate --duplex {file.flip}`."
            )
            problems.warn("flip-not-measured", message, file.card_set.place, mend)
    other = next((file for file in files if file.flip != files[0].flip), None)
    if other and other.correction == files[0].correction != Correction():
        message = "one offset is used for both flips, but a printer drifts differently for each"
        mend = "add `--duplex long` or `--duplex short`, whichever you measured."
        problems.warn("offset-for-both-flips", message, other.card_set.place, mend)
