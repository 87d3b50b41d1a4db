"""From the plain values of a command line or a form to checked PrintOptions."""

from collections.abc import Iterable
from typing import cast

from deckgen.sheets.options import (
    FLIPS,
    BadOptions,
    Correction,
    Duplex,
    Flip,
    PrintOptions,
    default_paper,
    parse_offset,
)


def choose_printing(
    *,
    duplex: str | None = None,
    manual: bool = False,
    paper: str | None = None,
    tables: int = PrintOptions.tables,
    only: str | Iterable[str] = (),
    offset: str | None = None,
    printer: str | None = None,
    bleed: float = PrintOptions.bleed_mm,
    gutter: float = PrintOptions.gutter_mm,
    margin: float = PrintOptions.margin_mm,
    box: bool = False,
    thickness: float = PrintOptions.thickness_mm,
) -> PrintOptions:
    """Each argument is the command-line option of that name. Raises BadOptions.

    Pass None, not an empty string, for an option that was not given.
    """
    return PrintOptions(
        paper=default_paper() if paper is None else paper.strip().lower(),
        duplex=None if duplex is None else cast(Duplex, duplex.strip().lower()),
        manual=manual,
        corrections=_corrections(offset, printer),
        tables=tables,
        only=_requests([only] if isinstance(only, str) else list(only)),
        bleed_mm=bleed,
        gutter_mm=gutter,
        margin_mm=margin,
        thickness_mm=thickness,
        box=box,
    )


def _corrections(offset: str | None, printer: str | None) -> dict[Flip, Correction]:
    if offset is not None and printer is not None:
        raise BadOptions(
            "`--offset` and `--printer` both say how far to move the backs. Give only one. To save "
            "an offset under a name, pass both to `deckgen calibrate`."
        )
    if printer is not None:
        from deckgen.sheets.printers import load_printer

        return load_printer(printer)
    return {} if offset is None else dict.fromkeys(FLIPS, parse_offset(offset))


def _requests(lists: list[str]) -> tuple[str, ...]:
    requests = tuple(part.strip() for each in lists for part in each.split(",") if part.strip())
    # Taking an empty list to mean every card would print the whole kit by mistake.
    if lists and not requests:
        raise BadOptions("`--only` names no card. Give ids with commas between, or leave it out.")
    return requests
