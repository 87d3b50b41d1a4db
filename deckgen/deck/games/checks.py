"""Checks that cells differ from those of other rows, and that a row lists enough."""

import re

from deckgen.deck.games.figures import amount
from deckgen.deck.games.pieces import Batch, NoOptions
from deckgen.deck.games.rows import Row, Side, cell_text
from deckgen.rules.schema import Ids
from deckgen.source.schema import Flag, Id, Model, Word


class Different(Model):
    """No two rows may share a cell in one of these `columns`. `so` says what would go wrong.

    With `across`, a cell that is in another of the columns in another row gets a warning.
    With `amounts`, so does one with the value of another, as 0.5 has that of 1/2.
    """

    columns: Ids
    so: Word
    warn: Flag = False
    across: Flag = False
    amounts: Flag = False


def check_different(batch: Batch, options: Different) -> None:
    drop_repeats(batch)
    report = batch.problems.warn if options.warn else batch.problems.error
    earlier: dict[tuple[str, str], Row] = {}
    for name in options.columns:
        exact: dict[tuple[str, str], Row] = {}
        loose: dict[tuple[str, str], Row] = {}
        amounts: dict[object, Row] = {}
        for row, side in zip(batch.rows, sides := batch.sides(name), strict=True):
            same, alike = exact.setdefault(side.look, row), loose.setdefault(side.loose_look, row)
            value = options.amounts and not side.picture and amount(side.text or "", batch.language)
            equal = amounts.setdefault(value or row, row)
            if same is not row:
                message = f"{side.quoted} is in {same.named} too, so {options.so}"
                mend = "change one of the two rows so that they differ, or delete one."
                report("same-answer", message, side.place, mend)
            elif alike is not row:
                differs = f"{side.quoted} differs from {alike.named} only in its capitals"
                _warn_of_likeness(batch, differs, side, options)
            elif equal is not row:
                differs = f"{side.quoted} is the same amount as {equal.sides[name].quoted}"
                _warn_of_likeness(batch, f"{differs} in {equal.named}", side, options)
            elif options.across and (other := earlier.get(side.look, row)) is not row:
                differs = f"{side.quoted} is in {other.named} too, in the other column"
                _warn_of_likeness(batch, differs, side, options)
        earlier |= exact
        if not options.warn:
            batch.distinct.append(sides)


def _warn_of_likeness(batch: Batch, differs: str, side: Side, options: Different) -> None:
    message = f"{differs}; if players mix them up, {options.so}"
    batch.problems.warn("same-answer", message, side.place, "reword one, unless it is meant.")


def drop_repeats(batch: Batch, _: NoOptions | None = None) -> None:
    first: dict[object, Row] = {}
    for row in batch.rows:
        sides = (*row.sides.values(), *(side for each in row.lists.values() for side in each))
        if (same := first.setdefault(tuple(side.look for side in sides), row)) is not row:
            message = f"this row repeats {same.named}, so it is left out"
            batch.problems.warn("same-answer", message, row.place, "delete it.")
    batch.rows = list(first.values())


class Listed(Model):
    """The `column` takes many cells, or one with commas. A row should have some if others do."""

    column: Id
    of: Word


def check_listed(batch: Batch, options: Listed) -> None:
    name = batch.column(options.column)
    if all(len(row.lists[name]) < 2 for row in batch.rows):
        for row in batch.rows:
            row.lists[name] = [item for side in row.lists[name] for item in _items(side)]
    if any(row.lists[name] for row in batch.rows):
        batch.looks_meant = batch.has_usual_heading(options.column)
        for row in (row for row in batch.rows if not row.lists[name]):
            message = f"this row has no {options.of}, so it is easier than the others"
            batch.problems.warn("blank", message, row.place, "add some.")


def _items(side: Side) -> list[Side]:
    if side.picture or not side.text or re.search(r"[$(]", side.text):
        return [side]
    items = filter(None, map(str.strip, re.split(r"[;،\n]|,(?!\d)", side.text)))
    return [Side(side.place, cell_text(item, side.place)) for item in items]
