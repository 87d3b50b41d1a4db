"""Checks and means for rows with figures: putting them in order, and comparing them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from deckgen.deck.games.figures import read_figures
from deckgen.deck.games.pieces import Batch, Piece
from deckgen.deck.games.rows import Row, Side, cell_text
from deckgen.deck.games.schema import Phrases
from deckgen.deck.spreadsheet.headings import folded
from deckgen.diagnostics import Problems, failure, suggest
from deckgen.source.cells import column_letters
from deckgen.source.schema import Id, Model

_UNKNOWN = re.compile(r"(?i)[-–—?]*|n/?a|none|unknown")
_MOST_NOTES = 2
_HOW_TO_WRITE = "write a number or a date, such as `1066`, `44 BC` or `3.7`."


class InOrder(Model):
    """Sorts the rows by this `column`, and gives each its `rank`."""

    column: Id


def put_in_order(batch: Batch, options: InOrder) -> None:
    sides = batch.sides(options.column)
    values = read_figures(sides, batch.language, batch.problems, is_time=True)
    if _is_words(values):
        message = f"this game takes {batch.game.takes}, and {sides[0].quoted} is no number or date"
        mend = "name the column of numbers with `--back COLUMN`, or choose another game."
        raise failure("not-a-number", message, sides[values.index(None)].place, mend)
    first: dict[Fraction, Row] = {}
    for row, side, value in zip(batch.rows, sides, values, strict=True):
        if value is None:
            message = f"{side.quoted} cannot be put in order with the others"
            batch.problems.error("not-a-number", message, side.place, _HOW_TO_WRITE)
        elif first.setdefault(value, row) is not row:
            message = f"{side.quoted} ties with {first[value].named}, so either may come first"
            mend = "make one more exact, as by giving both their months, or delete one."
            batch.problems.warn("tied", message, side.place, mend)
    ranks = dict(zip(batch.rows, _ranks(values), strict=True))
    batch.rows.sort(key=ranks.__getitem__)
    for row, rank in ranks.items():
        row.values["rank"] = rank


class Figures(Model):
    """Each of these `columns` is a figure to compare, or else a note to print.

    `lower` has the words in a heading which say that its lowest figure wins.
    """

    columns: Id
    lower: Phrases = ()


def read_columns(batch: Batch, options: Figures) -> None:
    """Gives each row its `figures` to print, its `ranks` in them, and its `notes`."""
    name = batch.column(options.columns)
    columns: dict[str, dict[Row, Side]] = {}
    for row in batch.rows:
        row.values |= {"figures": [], "ranks": {}, "notes": []}
        for side in row.lists[name]:
            # The sheets of a workbook may have their columns in different orders.
            columns.setdefault(side.heading or column_letters(side.place.cell), {})[row] = side
    lowest = _lower_wins(batch, list(columns))
    everything = [side for cells in columns.values() for side in cells.values()]
    topics: dict[str, object] = {}
    notes = 0
    for heading, cells in sorted(columns.items(), key=lambda c: _first(c[1]).place.cell):
        known = {
            row: side for row, side in cells.items() if not _UNKNOWN.fullmatch(side.text or "")
        }
        found = Problems()
        values = read_figures(list(known.values()), batch.language, found, everything)
        if _is_words(values):
            _keep_as_notes(batch, cells, notes := notes + 1)
            continue
        batch.problems.extend(found.diagnostics)
        label, is_marked = _label(_first(cells), options.lower)
        is_lower, topic = is_marked or heading in lowest, f"figure-{len(topics) + 1}"
        topics[topic] = label
        signed = [-value if value and is_lower else value for value in values]
        ranks = dict(zip(known, _ranks(signed), strict=True))
        for row in batch.rows:
            _check_cell(batch, row, cells.get(row), label, ranks.get(row))
            text = cells[row].text if row in cells else "–"
            row.add("figures", {"label": label, "title": text, "marked": is_lower})
            row.ranks[topic] = ranks.get(row, 0)
        batch.facts["lower"] = int(is_lower or bool(batch.facts.get("lower")))
    if not topics:
        message = f"this game takes {batch.game.takes}, and no column has numbers"
        raise failure("not-a-number", message, batch.rows[0].place, "add some, or choose another.")
    for row in batch.rows:
        row.values["ranks"] = row.ranks
    batch.facts["topics"] = {topic: {"title": label} for topic, label in topics.items()}
    batch.facts["fields"] = {
        topic: {"type": "number", "title": label, "print": False} for topic, label in topics.items()
    }


class Compared(Model):
    """The column with the `name` of each row."""

    name: Id


def compared(batch: Batch, options: Compared) -> list[Piece]:
    """A piece for each row, with a warning for one that no other can beat, or that beats none."""
    topics = list(batch.rows[0].ranks)
    best, worst = (
        {topic: pick(row.ranks[topic] for row in batch.rows) for topic in topics}
        for pick in (max, min)
    )
    for row, side in zip(batch.rows, batch.sides(options.name), strict=True):
        if len(batch.rows) > 1 and row.ranks == worst:
            message = f"{side.quoted} can never win, as it beats no other card in anything"
            mend = "add a column in which it does well, or put (lower wins) in a heading."
            batch.problems.warn("never-wins", message, row.place, mend)
        elif len(batch.rows) > 1 and row.ranks == best:
            message = f"{side.quoted} beats all the others, as none is better in anything"
            mend = "add a column in which it does badly, or put (lower wins) in a heading."
            batch.problems.warn("always-wins", message, row.place, mend)
    return [Piece(row.id, row.place, row.parts) for row in batch.rows]


def _first(cells: dict[Row, Side]) -> Side:
    return next(iter(cells.values()))


def _is_words(values: Sequence[Fraction | None]) -> bool:
    return 2 * sum(value is not None for value in values) < max(1, len(values))


def _ranks(values: Sequence[Fraction | None]) -> list[int]:
    """From 1 for the lowest. Equal values share a rank, and None has 0."""
    order = sorted({value for value in values if value is not None})
    ranks: dict[Fraction | None, int] = {value: rank for rank, value in enumerate(order, 1)}
    return [ranks.get(value, 0) for value in values]


def _lower_wins(batch: Batch, headings: list[str]) -> list[str]:
    found = []
    for name in batch.game.lower_wins:
        spellings = ((h, (folded(h), folded(h.partition("(")[0]))) for h in headings)
        if not (heading := next((h for h, ways in spellings if folded(name) in ways), None)):
            message, mend = f"the table has no figure `{name}`", suggest(name, headings)
            raise failure("unknown-name", message, name.place, mend)
        found.append(heading)
    return found


def _label(side: Side, marks: Sequence[str]) -> tuple[str, bool]:
    """The heading without any word that lower wins, and whether it had one."""
    if not side.heading:
        return column_letters(side.place.cell), False
    words = "|".join(map(re.escape, marks)) or "$^"
    bare = re.sub(rf"(?i)\s*[(\[]\s*(?:{words})\s*[)\]]|[,;:]?\s*(?:{words})", "", side.heading)
    return cell_text(bare.strip() or side.heading, side.heading.place), bare != side.heading


def _keep_as_notes(batch: Batch, cells: dict[Row, Side], number: int) -> None:
    if number <= _MOST_NOTES:
        for row, side in cells.items():
            row.add("notes", side)
    else:
        place = _first(cells).place
        message = "this column has no figures, and the cards have no room for more words"
        mend = f"add `--leave-out {column_letters(place.cell)}` to end this warning."
        batch.problems.warn("ignored", f"{message}, so it is not printed", place, mend)


def _check_cell(batch: Batch, row: Row, side: Side | None, label: str, rank: int | None) -> None:
    if rank is None:
        message = f"this row has no figure for `{label}`, so it loses whenever that is chosen"
        place = side.place if side else row.place
        batch.problems.warn("blank", message, place, "fill it in.")
    elif side and not rank:
        message = f"{side.quoted} cannot be compared with the other figures in its column"
        batch.problems.error("not-a-number", message, side.place, _HOW_TO_WRITE)
