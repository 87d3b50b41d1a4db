"""Decide whether a sheet has headings, and in which row."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import median_high

from deckgen.deck.spreadsheet import vocabulary
from deckgen.deck.spreadsheet.headings import Headings, folded, is_among, is_note
from deckgen.source.cells import TableRow, Worksheet

_SEARCHED_ROWS = 30
_LONGEST_HEADING = 40
# A number with any currency, unit or era, or a date or time in digits.
_FIGURE = re.compile(r"(?:c\. ?|AD )?[-−+~<>≈]?[$£€¥]? ?\d[\d\s.,:/'’–-]*[^\d\s]{0,6}(?: \w{1,3})?")
# No list of vocabulary is likely to start with one of these, in small letters.
_PLAIN_KEYS = ("title", "text", "id", "copies", "qty", "image")


@dataclass(frozen=True)
class HeadingRow:
    """`doubted` is a row that may be headings or a card, whichever it was taken for."""

    row: TableRow | None
    doubted: TableRow | None = None


def is_figure(text: str) -> bool:
    return len(text) < 40 and _FIGURE.fullmatch(text.strip()) is not None


def mostly(test: Callable[[str], object], cells: Iterable[str], share: float = 0.5) -> bool:
    passed = [bool(test(cell)) for cell in cells]
    return sum(passed) > share * len(passed)


def usual_width(rows: Sequence[TableRow]) -> int:
    """How many cells a card's row has."""
    return median_high(len(row.cells) for row in rows[: 2 * _SEARCHED_ROWS])


def find_headings(sheet: Worksheet, headings: Headings, wanted: bool | None) -> HeadingRow:
    """`wanted` is the author's word on whether there are any."""
    if wanted is False or (wanted is None and sheet.has_headings is False):
        return HeadingRow(None)
    if sheet.has_headings:
        return HeadingRow(sheet.rows[0])
    rows = _candidates(sheet.rows, headings)
    judges = [_Judge(row, _below(sheet, row), headings) for row in rows]
    # Rows of several cells are lost above headings, so those must be beyond doubt.
    sure = [j for j in judges if j.is_sure() and (j is judges[0] or j.is_plain_to_see())]
    if sure:
        best = max(sure, key=lambda judge: (judge.known, len(judge.row.cells)))
        return HeadingRow(best.row, best.row if not wanted and best.may_be_a_card() else None)
    if not judges or wanted:
        return HeadingRow(judges[-1].row if judges else sheet.rows[0])
    return judges[0].guess()


def _below(sheet: Worksheet, row: TableRow) -> list[TableRow]:
    return [each for each in sheet.rows[: 3 * _SEARCHED_ROWS] if each.number > row.number]


def _candidates(rows: Sequence[TableRow], headings: Headings) -> list[TableRow]:
    """The rows down to the first full one, less titles. Nothing lower is ever headings."""
    top = rows[:_SEARCHED_ROWS]
    width, widest = usual_width(rows), max(len(row.cells) for row in top)
    found = []
    for row, following in zip(top, [*top[1:], None], strict=True):
        first, *others = row.cells.values()
        known = sum(map(headings.is_heading, row.cells.values()))
        is_set_apart = following is not None and following.number > row.number + 1
        is_narrow = following is not None and len(following.cells) > 1
        if not others:
            is_title = row is top[0] and not known and (is_set_apart or first.is_wide)
            # The columns before it may have no heading, as an index has none.
            is_inset = known and following is not None and min(following.cells) < min(row.cells)
            if (
                (width > 1 and not is_inset)
                or is_title
                or is_note(first)
                or (is_narrow and not known)
            ):
                continue
        found.append(row)
        # As in `Class:` and `7B`, or a remark that starts with #.
        is_label = (first.rstrip().endswith(":") or is_note(first)) and known < 2 and len(found) < 5
        is_full = len(row.cells) >= width and 2 * len(row.cells) > widest
        if (is_full and not is_label) or len(found) > 5:
            break
    return found


class _Judge:
    def __init__(self, row: TableRow, below: Sequence[TableRow], headings: Headings) -> None:
        self.row, self.headings = row, headings
        # Each cell of the row, and those under it.
        self.columns = [
            (cell.strip(), [text for each in below if (text := each.cells.get(n, "").strip())])
            for n, cell in row.cells.items()
        ]
        self.cells = [cell for cell, _ in self.columns]
        self.known = sum(map(headings.is_heading, self.cells))
        self.familiar = sum(headings.is_familiar(c) or is_note(c) for c in self.cells)

    def is_plain_to_see(self) -> bool:
        return self.row.is_styled or self.familiar > 1 or self._is_above_figures()

    def is_sure(self) -> bool:
        if self.row.is_styled or self.known > 1:
            return True
        if self._lists_languages() or any(cell.picture for cell in self.row.cells.values()):
            return False
        if self.familiar >= min(2, len(self.cells)) and 3 * self.familiar >= len(self.cells):
            return True
        if self._is_above_figures():
            # A row such as `a half, 0.5` may well be the first of the sums.
            return bool(self.known) or (self._is_brief() and not any(map(is_figure, self.cells)))
        return any(
            self.headings.is_heading(cell) and not self._blends_in(cell, under)
            for cell, under in self.columns
        )

    def may_be_a_card(self) -> bool:
        """Whether a row that passes for headings is written as none would be."""
        if self.row.is_styled or self.familiar > 1 or len(self.cells) != 2:
            return False
        first, second = self.cells
        has_odd_capitals = first[:1].isupper() and second[:1].islower()
        if not self._is_above_figures():
            # As in `Back, la espalda`.
            return has_odd_capitals
        # As in `French Revolution, July 1789`. Digits in brackets belong to a unit.
        has_digits = any(map(str.isdigit, second.partition("(")[0]))
        return not self.familiar and (has_odd_capitals or has_digits or len(second) == 1)

    def guess(self) -> HeadingRow:
        if self._is_brief() and not self._lists_languages():
            is_capitalised = all(not cell[:1].islower() for cell in self.cells)
            is_terse = all(len(cell.split()) < 4 for cell in self.cells)
            # As in `name, el nombre`.
            has_article = any(re.match(r"[a-z]{1,3}[ ']", cell) for cell in self.cells)
            is_a_fact = len(self.cells) == 2 and is_figure(self.cells[1])
            if (self.headings.is_heading(self.cells[0]) and not has_article) or (
                is_capitalised
                and is_terse
                and not is_a_fact
                and (self.familiar or self._stands_out())
            ):
                return HeadingRow(self.row, self.row)
        has_signs = self.familiar or self._is_above_figures()
        could_be = self._is_brief() and not any(map(is_figure, self.cells))
        could_be = could_be and (len(self.cells) > 2 or self._stands_out())
        return HeadingRow(None, self.row if has_signs or could_be else None)

    def _blends_in(self, cell: str, under: list[str]) -> bool:
        """Whether a heading word may be just one more word of a list, as in `das Wort, word`."""
        if folded(cell) in _PLAIN_KEYS and cell == self.cells[0]:
            return False
        return not self._is_brief() or (cell.islower() and mostly(lambda c: c[0].islower(), under))

    def _is_brief(self) -> bool:
        """Whether every cell could be a heading: none is a sentence, a sum or a gap to fill."""
        return any(map(str.isalpha, "".join(self.cells))) and not any(
            len(cell) > _LONGEST_HEADING
            or re.search(r"[=\\]|__|\d ?[+×*÷] ?\d", cell)
            or (cell.endswith(("?", ".", "!")) and len(cell.split()) > 2)
            for cell in self.cells
        )

    def _is_above_figures(self) -> bool:
        return any(
            any(map(str.isalpha, cell)) and not is_figure(cell) and mostly(is_figure, under, 0.74)
            for cell, under in self.columns
        )

    def _lists_languages(self) -> bool:
        return any(
            mostly(lambda text: is_among(text, vocabulary.LANGUAGES), [cell, *under], 0.6)
            for cell, under in self.columns
            if is_among(cell, vocabulary.LANGUAGES) and under
        )

    def _stands_out(self) -> bool:
        """Whether some column's first cell is unlike all the others."""
        return any(
            (cell[:1].isupper() and all(text[0].islower() for text in under))
            or (
                len(cell) > 3
                and all(map(str.isupper, self.cells))
                and not mostly(str.isupper, under)
            )
            or (len(cell.split()) < 3 and all(len(text.split()) > 4 for text in under))
            or (cell not in under and len(under) > 3 and 2 * len(set(under)) <= len(under))
            for cell, under in self.columns
            if len(under) > 1
        )
