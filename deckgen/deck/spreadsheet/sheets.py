"""Read a table: which of its sheets are card lists, and which of their rows are cards."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckgen.deck.limits import MAX_CARDS, too_many_cards
from deckgen.deck.spreadsheet import vocabulary
from deckgen.deck.spreadsheet.columns import ColumnChooser
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.heading_row import find_headings, is_figure, mostly, usual_width
from deckgen.deck.spreadsheet.headings import folded, is_among, is_note
from deckgen.deck.spreadsheet.reading import FRONTS, NOTE, SheetReading, TableColumn, TableReading
from deckgen.diagnostics import Problems
from deckgen.source.cells import TableRow, Worksheet
from deckgen.source.table import read_table

# What a title above a table may be, to go in the margin of the printed sheets.
LONGEST_CAPTION = 60

_TOTALS = "total, sum, grand total, summe, gesamt, total cards, totale"

ChooserMaker = Callable[
    [Worksheet, TableRow | None, Sequence[TableRow], TableContext, Problems], ColumnChooser
]


@dataclass(frozen=True)
class _Draft:
    """A sheet as it would be read. Its problems count only if it turns out to be a card list."""

    sheet: Worksheet
    reading: SheetReading
    chooser: ColumnChooser
    problems: Problems


def read_sheets(
    path: Path, context: TableContext, game: ChooserMaker | None = None
) -> TableReading:
    """A `game` chooses the columns in its own way.

    Raises DeckError, or UsageError for an option that names no column.
    """
    options, problems = context.options, context.problems
    html = options.html if context.is_bare else bool(options.html)
    sheets = read_table(
        *(path, problems, context.language, context.headings.is_heading),
        separator=options.separator,
        html=html,
        row_separator=options.row_separator,
    )
    if sum(len(sheet.rows) for sheet in sheets) > MAX_CARDS + 100 * len(sheets):
        raise too_many_cards(sheets[-1].rows[-1].place)
    return read_worksheets(path, sheets, context, game)


def read_worksheets(
    path: Path, sheets: Sequence[Worksheet], context: TableContext, game: ChooserMaker | None
) -> TableReading:
    drafts, problems = [], context.problems
    for sheet in (sheet for sheet in sheets if not is_note(sheet.name)):
        if sheet.hidden:
            _leave_out(sheet, "is hidden", "unhide it.", problems)
        else:
            drafts.append(_draft(sheet, context, game))
    lists = _card_lists(_with_named_columns(drafts, context), context)
    for draft in drafts:
        if any(draft is each for each in lists):
            problems.extend(draft.problems.diagnostics)
        else:
            mend = "give it the headings of the other sheets, or Front and Back."
            _leave_out(draft.sheet, "does not look like a list of cards", mend, problems)
    return TableReading(path, tuple(d.reading for d in lists), tuple(sheets), context.options)


def _leave_out(sheet: Worksheet, why: str, mend: str, problems: Problems) -> None:
    mend = f"start its name with # to keep it as a note, or {mend}"
    problems.warn("ignored", f"this sheet {why}, so it is not printed", sheet.rows[0].place, mend)


def _with_named_columns(drafts: list[_Draft], context: TableContext) -> list[_Draft]:
    options = context.options
    sides = [name for name in (options.front, options.back) if name]
    for name in (*sides, *options.columns):
        having = [draft for draft in drafts if draft.chooser.find(name)]
        if drafts and not having and not (name is options.back and name.lower() == "none"):
            raise drafts[0].chooser.unknown(name)
        if name in sides:
            drafts = having or drafts
    return drafts


def _card_lists(drafts: list[_Draft], context: TableContext) -> list[_Draft]:
    """The sheets whose headings say that they are cards, and those shaped like the likeliest."""

    def says_so(reading: SheetReading) -> bool:
        known = [c for c in reading.columns if context.headings.key(c.heading) == c.use]
        if any(each.reading.has_answers for each in drafts) and _is_register(reading):
            return False
        return (
            any(column.use in FRONTS for column in known)
            or context.gives_fronts({column.use for column in known})
            or any(is_among(column.heading, vocabulary.LANGUAGES) for column in reading.columns)
        )

    def likelihood(reading: SheetReading) -> tuple[bool, bool, bool, int]:
        is_wide = bool(reading.rows) and usual_width(reading.rows) > 1
        return says_so(reading), not _is_register(reading), is_wide, len(reading.rows)

    def is_like(reading: SheetReading, main: SheetReading) -> bool:
        if reading.headings and main.headings:
            return folded(reading.columns[0].heading) == folded(main.columns[0].heading)
        if not (reading.rows and main.rows) or (says_so(main) and len(main.columns) == 1):
            return False
        is_alike = len(reading.columns) == len(main.columns) and not _is_register(reading)
        return is_alike and usual_width(reading.rows) == usual_width(main.rows)

    if len(drafts) < 2:
        return drafts
    main = max((draft.reading for draft in drafts), key=likelihood)
    return [
        d for d in drafts if d.reading is main or says_so(d.reading) or is_like(d.reading, main)
    ]


def _is_register(reading: SheetReading) -> bool:
    """Whether it is names and figures, as a class's marks are."""
    first, *others = reading.columns
    cells = [row.cells[c.number] for row in reading.rows for c in others if c.number in row.cells]
    has_names = is_among(first.heading, "name, student, pupil, surname, first name, last name")
    is_own = not any(column.use == "copies" for column in others)
    return has_names and is_own and mostly(is_figure, cells, 0.8)


def _draft(sheet: Worksheet, context: TableContext, game: ChooserMaker | None) -> _Draft:
    problems = Problems()
    found = find_headings(sheet, context.headings, context.options.headings)
    header = found.row
    if found.doubted:
        _report_guess(found.doubted, header is not None, context, problems)
    start = sheet.rows.index(header) + 1 if header else _first_card(sheet, context)
    title = _read_above(sheet.rows[:start], header, context, problems)
    rows = _without_headings(sheet.rows[start:], header, problems)
    chooser = (game or ColumnChooser)(sheet, header, rows, context, problems)
    columns, has_answers = chooser.choose()
    rows = _cards_among(rows, columns, context, problems, game is not None)
    reading = SheetReading(sheet.name, title, header, columns, tuple(rows), has_answers)
    return _Draft(sheet, reading, chooser, problems)


def quoted(row: TableRow) -> str:
    """A row's first few cells, for a message."""
    cells = [" ".join(cell.split()) or "a picture" for cell in row.cells.values()]
    shown = [f"`{cell[:40]}{'…' * (len(cell) > 40)}`" for cell in cells[:4]]
    return ", ".join(shown) + ", …" * (len(cells) > len(shown))


def _report_guess(row: TableRow, taken: bool, context: TableContext, problems: Problems) -> None:
    what, other, answer = ("headings", "a card", "no") if taken else ("a card", "headings", "yes")
    settled = context.option("headings", "yes" if taken else "no")
    mend = f"if it is {other}, add `--headings {answer}`. If not, {settled} ends this warning."
    problems.warn("guess", f"this row is taken for {what}: {quoted(row)}", row.place, mend)


def _first_card(sheet: Worksheet, context: TableContext) -> int:
    """With no headings, a list may still start with its title, or with notes."""
    rows, is_wide = sheet.rows, usual_width(sheet.rows) > 1
    if sheet.has_headings is not None:
        return 0
    for index, row in enumerate(rows[:-1]):
        first, *others = row.cells.values()
        if others or first.picture or first.revealed:
            return index
        is_apart = first.is_wide or (index == 0 and rows[1].number > row.number + 1)
        is_title = is_wide and (is_apart or (index == 0 and context.options.headings is None))
        if not (is_title or (is_wide and is_note(first)) or first.is_wide):
            return index
    return len(rows) - 1


def _read_above(
    rows: Sequence[TableRow], header: TableRow | None, context: TableContext, problems: Problems
) -> TableRow | None:
    """The table's title, if it has one. Whatever else stands above the cards is reported."""
    title = None
    for row in rows:
        first, *others = row.cells.values()
        if row is header or is_note(first):
            continue
        if not (title or others or "\n" in first.strip()) and 0 < len(first) <= LONGEST_CAPTION:
            title = row
            if not (header or first.is_wide):
                message = f"{quoted(row)} is taken for the list's title, and not for a card"
                mend = "if it is a card, fill in the rest of its row. If not, start it with #."
                problems.warn("guess", message, row.place, mend)
        else:
            where = (
                f"the headings are in row {header.number}" if header else "the cards start lower"
            )
            mend = "put the headings above every card, and start any note above them with #."
            problems.warn("ignored", f"{where}, so {quoted(row)} is not printed", row.place, mend)
    return title


def _without_headings(
    rows: Sequence[TableRow], header: TableRow | None, problems: Problems
) -> list[TableRow]:
    headings = [*header.cells.values()] if header else []
    kept = []
    for row in rows:
        first, *others = cells = [*row.cells.values()]
        if first.is_wide and not others:
            _skip(row, "looks like a heading, merged across the table", problems)
        elif cells != headings:
            kept.append(row)
    return kept


def _cards_among(
    rows: list[TableRow],
    columns: Sequence[TableColumn],
    context: TableContext,
    problems: Problems,
    is_game: bool,
) -> list[TableRow]:
    used = {column.number for column in columns if column.use != NOTE}
    fronts = [column for column in columns if column.use in FRONTS]
    needs_front = not context.gives_fronts({column.use for column in columns})
    if is_game:  # It says for itself what a row lacks.
        fronts, needs_front = [c for c in columns if c.number in used][:1], False
    kept = []
    for row in rows:
        has_picture = any(cell.picture for n, cell in row.cells.items() if n in used)
        if used.isdisjoint(row.cells):
            continue
        if row is rows[-1] and _is_total(rows, columns, fronts):
            _skip(row, "looks like the total of the rows above", problems)
        elif needs_front and not has_picture and not any(c.number in row.cells for c in fronts):
            where = f"nothing under `{fronts[0].name}`" if fronts else "nothing for a front"
            if fronts and not fronts[0].heading:
                where = f"nothing in {fronts[0].name}"
            _skip(row, f"has {where}", problems)
        else:
            kept.append(row)
    if hidden := next((row for row in kept if row.hidden), None):
        mend = "to leave a card out, delete its row or give it 0 copies."
        problems.warn("hidden", "hidden rows are printed too", hidden.place, mend)
    return kept


def _skip(row: TableRow, why: str, problems: Problems) -> None:
    message = f"this row {why}, so it is not printed: {quoted(row)}"
    problems.warn("ignored", message, row.place, "delete the row, or make it a card.")


def _is_total(
    rows: list[TableRow], columns: Sequence[TableColumn], fronts: Sequence[TableColumn]
) -> bool:
    """Whether the last row has no name or that of a total, and some column adds up to it."""
    last = rows[-1]
    is_named = any(column.number in last.cells for column in fronts)
    if is_named and not is_among(next(iter(last.cells.values())), _TOTALS):
        return False
    for column in columns:
        cells = [row.cells.get(column.number) for row in rows]
        texts = ["0" if cell is None else cell.digits or cell.strip(" $£€") for cell in cells]
        if all(re.fullmatch(r"\d{1,9}([.,]\d{1,2})?", text) for text in texts):
            *above, total = [float(text.replace(",", ".")) for text in texts]
            is_enough = len(above) > 1 or column.use == "copies"
            if is_enough and total > 0 and abs(total - sum(above)) < 0.005:
                return True
    return False
