"""Problems in a spreadsheet's terms: rows and columns, and one message for many rows alike."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from deckgen.diagnostics import Diagnostic, Problems
from deckgen.source.cells import CellPlace, column_letters, with_address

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


@dataclass(frozen=True)
class MergedDiagnostic(Diagnostic):
    """One message for the same problem in many cells. `parts` has that of each."""

    parts: tuple[Diagnostic, ...] = field(default=(), compare=False)


def each_cell(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The opposite of `in_table_terms`, for showing each problem at its cell."""
    groups = (each.parts if isinstance(each, MergedDiagnostic) else [each] for each in diagnostics)
    return [_reworded(part) for group in groups for part in group]


def sort_of(diagnostic: Diagnostic) -> Hashable:
    """What is the same for the same problem in another cell."""
    place = diagnostic.place
    if not isinstance(place, CellPlace):
        return diagnostic
    message = _PARTICULARS.sub("", diagnostic.message.removesuffix(f" ({place.address})"))
    return diagnostic.severity, diagnostic.code, message, place.file.path, place.sheet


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
    places = [each.place for each in alike if isinstance(each.place, CellPlace)]
    rows, columns = sorted({p.row for p in places}), sorted({p.cell for p in places})
    first = _reworded(alike[0])
    if len(columns) > 1:
        where = f"row{'s' * (len(rows) > 1)} {_ranges(rows)}"
        letters = _ranges(columns, column_letters)
        more = f"The same goes for {len(alike) - 1:,} more cells, in {where}, columns {letters}."
    elif len(rows) > MOST_APART:
        more = f"The same goes for {len(rows) - 1:,} more rows: {_ranges(rows[1:])}."
    else:
        return list(map(_reworded, alike))
    message = f"{first.message}. {more}"
    parts = tuple(alike)
    return [MergedDiagnostic(first.severity, first.code, message, first.place, first.mend, parts)]


def _ranges(numbers: list[int], spell: Callable[[int], str] = str) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    shown = ", ".join("–".join(map(spell, run)) for run in runs[:_MOST_RANGES])
    return shown + " and others" * (len(runs) > _MOST_RANGES)
