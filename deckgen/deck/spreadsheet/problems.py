"""Problems in a spreadsheet's terms: rows and columns, and one message for many rows alike."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace

from deckgen.diagnostics import Diagnostic, Problems
from deckgen.source.cells import CellPlace, with_address

MOST_APART = 3

_MOST_RANGES = 12
_PARTICULARS = re.compile(r"(?:`[^`]*`|“[^”]*”|U\+\w+|\d[\d.,]*)(?:, …|,? and |, )?")
_REWORDED = {
    r"the card `[^`]+`": "this row's card",
    r"\b(on|of|and) `[^`]+`(?=$| has none| past)": r"\1 this row's card",
    r"^`[^`]+` has no (`[^`]+`) to print": r"this row has no \1 to print",
    r"give it a `title:`": "fill in its title, or delete the row",
    r"give the card `([^`]+):`": r"fill in its `\1`",
    r"a larger `size:?`(?: of card)?": "a larger card, as with `--size tarot`",
}


def sort_of(diagnostic: Diagnostic) -> Hashable:
    """What is the same for the same problem in another row."""
    place = diagnostic.place
    if not isinstance(place, CellPlace):
        return diagnostic
    message = _PARTICULARS.sub("", diagnostic.message.removesuffix(f" ({place.address})"))
    return diagnostic.severity, diagnostic.code, message, place.file.path, place.sheet, place.cell


def in_table_terms(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Those that are not about cells stay as they are."""
    sorts: dict[Hashable, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        sorts.setdefault(sort_of(diagnostic), []).append(diagnostic)
    found = Problems()
    for alike in sorts.values():
        found.extend(map(_reworded, alike) if len(alike) <= MOST_APART else _merged(alike))
    return found.diagnostics


class TableProblems(Problems):
    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return in_table_terms(super().diagnostics)


def _reworded(diagnostic: Diagnostic) -> Diagnostic:
    place = diagnostic.place
    if not isinstance(place, CellPlace) or f"({place.address})." in diagnostic.message:
        return diagnostic
    message, mend = diagnostic.message.removesuffix(f" ({place.address})"), diagnostic.mend
    for pattern, words in _REWORDED.items():
        message, mend = re.sub(pattern, words, message), re.sub(pattern, words, mend)
    return with_address(replace(diagnostic, message=message, mend=mend))


def _merged(alike: list[Diagnostic]) -> list[Diagnostic]:
    rows = sorted({each.place.row for each in alike if isinstance(each.place, CellPlace)})
    if len(rows) <= MOST_APART:
        return list(map(_reworded, alike))
    first = _reworded(alike[0])
    more = f"The same goes for {len(rows) - 1:,} more rows: {_ranges(rows[1:])}."
    return [replace(first, message=f"{first.message}. {more}")]


def _ranges(rows: list[int]) -> str:
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][-1] == row - 1:
            runs[-1][1:] = [row]
        else:
            runs.append([row])
    shown = ", ".join("–".join(map(str, run)) for run in runs[:_MOST_RANGES])
    return shown + " and others" * (len(runs) > _MOST_RANGES)
