"""Means that make one piece from each row: by itself, or linked to the next in a closed chain."""

from deckgen.deck.games.finished import ENDS
from deckgen.deck.games.pieces import Batch, NoOptions, Piece
from deckgen.source.schema import Id, Model


class EachRow(Model):
    """Rows that share a cell in the column `apart` lie apart on the sheet, or else neighbours."""

    apart: Id | None = None


def each_row(batch: Batch, options: EachRow) -> list[Piece]:
    ties = [{row.id, batch.rows[index - 1].id} for index, row in enumerate(batch.rows)]
    if options.apart:
        ties = [{str(side.loose_look)} for side in batch.sides(options.apart)]
    return [
        Piece(row.id, row.place, row.parts | {"number": index + 1}, frozenset(ties[index]))
        for index, row in enumerate(batch.rows)
    ]


def chain(batch: Batch, _: NoOptions) -> list[Piece]:
    """Each piece has a row and the `previous` one. The list's own order would give it away."""
    rows = list(batch.rows)
    if batch.is_ordered:
        rows = rows[1:] + rows[:1]
    else:
        batch.random("chain").shuffle(rows)
    batch.facts[ENDS] = int(any(row.values.get(ENDS) for row in rows))
    pieces = []
    for index, row in enumerate(rows):
        before = rows[index - 1]
        previous = before.parts | {"number": (index - 1) % len(rows) + 1}
        values = {ENDS: False} | row.parts | {"number": index + 1, "previous": previous}
        pieces.append(Piece(row.id, row.place, values, frozenset([row.id, before.id])))
    return pieces
