"""Checks and means for rows that belong together, as the members of a family do."""

from collections import Counter
from difflib import get_close_matches
from typing import Annotated

from deckgen.deck.games.pieces import Batch, Piece
from deckgen.deck.games.rows import Row, grouped
from deckgen.deck.spreadsheet.card_ids import name_for
from deckgen.diagnostics import failure
from deckgen.source.cells import column_letters
from deckgen.source.schema import Id, Model, Raw, Word, between

# With fewer rows, it may be chance that no two share a group.
_TELLING_ROWS = 6
_MOST_COMPARED = 200


class Unfold(Model):
    """If every row has a group of its own, `more` are further members, each to have a row."""

    by: Id
    member: Id
    more: Id


def unfold(batch: Batch, options: Unfold) -> None:
    by, member, more = map(batch.column, (options.by, options.member, options.more))
    is_wide = any(len(row.lists[more]) > 1 for row in batch.rows)
    if is_wide and len(grouped(batch.rows, by)) == len(batch.rows):
        batch.looks_meant = batch.has_usual_heading(options.by)
        batch.rows = [
            Row(f"{row.id}-{n}", side.place, row.sides | {member: side}, {more: []})
            for row in batch.rows
            for n, side in enumerate([row.sides[member], *row.lists[more]], 1)
        ]
    for side in (side for row in batch.rows for side in row.lists[more][1:]):
        message = "a card has room for one further column, so this is not printed"
        mend = f"add `--leave-out {column_letters(side.place.cell)}` to end this warning."
        batch.problems.warn("ignored", message, side.place, mend)


class Grouping(Model):
    """Rows with one cell in the column `by` are a group, which messages call `a` something.

    With a `size`, groups should all be as large as each other, and usually of that size.
    """

    by: Id
    a: Word
    size: Annotated[int, between(2, 100)] | None = None
    most: Annotated[int, between(2, 100_000)] = 100_000


def check_groups(batch: Batch, options: Grouping) -> None:
    """Gives each row the number of its `group`, and that group's `size`."""
    by = batch.column(options.by)
    groups = grouped(batch.rows, by)
    _check_variety(batch, options, groups)
    sizes = Counter(len(group) for group in groups if len(group) > 1)
    usual = max(sizes, key=lambda size: (sizes[size], size == options.size, size), default=2)
    if options.size and options.size in sizes and usual < options.size:
        usual = options.size
    if options.size and usual != options.size:
        batch.looks_meant = False
    for number, group in enumerate(groups, 1):
        _check_size(batch, options, group, usual if options.size else None, groups)
        for row in group:
            row.sides[by] = group[0].sides[by]
            row.values |= {"group": number, "size": len(group)}
    fewest = 2 if options.size and sizes else 1
    batch.rows = [row for group in groups if len(group) >= fewest for row in group]
    batch.distinct.append([group[0].sides[by] for group in groups])


def _check_variety(batch: Batch, options: Grouping, groups: list[list[Row]]) -> None:
    side = groups[-1][0].sides[options.by]
    alone = sum(len(group) == 1 for group in groups)
    if len(batch.rows) >= _TELLING_ROWS and 2 * alone > len(batch.rows):
        message = f"most rows have a {options.a} of their own, as this one has {side.quoted}"
        mend = f"give each card a row, with its {options.a} in one column, or choose another game."
        raise failure("no-groups", message, side.place, mend)
    if len(groups) == 1:
        message = f"every row has the {options.a} {side.quoted}, so there is nothing to tell apart"
        batch.problems.warn("no-groups", message, side.place, f"add rows of another {options.a}.")


def _check_size(
    batch: Batch, options: Grouping, group: list[Row], usual: int | None, groups: list[list[Row]]
) -> None:
    side, count = group[-1].sides[options.by], len(group)
    only = "only " * (count < (usual or 2))
    has = f"the {options.a} {side.quoted} has {only}{count} row{'s' * (count > 1)}"
    if count > options.most:
        message = f"{has}, and a card can list only {options.most}"
        batch.problems.error("long-group", message, side.place, "divide it, or delete some rows.")
    elif usual and count > usual:
        message = f"{has}, where most have {usual}, so it is harder to collect"
        batch.problems.warn("long-group", message, side.place, f"delete {count - usual}.")
    elif count < (usual or 2):
        names = [each[0].sides[options.by].text or "" for each in groups if each is not group]
        close = get_close_matches((side.text or "")[:80], names[:_MOST_COMPARED], 1, 0.8)
        mend = f"did you mean `{close[0]}`? If not, add" if close else "add"
        is_left_out = usual and count == 1 and len(groups) < len(batch.rows)
        fate = ", so it is left out" if is_left_out else f", and needs {usual}" if usual else ""
        mend += f" {(usual or 2) - count} more to it."
        batch.problems.warn("short-group", has + fate, side.place, mend)


class Members(Model):
    """The column that groups are made `by`, and the one that `lists` their members."""

    by: Id
    lists: Id
    # For the groups in turn: whatever their cards' template wants as its `style`.
    styles: tuple[Raw, ...] = ()


def each_group(batch: Batch, options: Members) -> list[Piece]:
    """A piece for each group, with its `members`."""
    pieces = []
    for group in grouped(batch.rows, batch.column(options.by)):
        side = group[0].sides[options.by]
        members = [row.sides[batch.column(options.lists)] for row in group]
        name = name_for(side.text or side.picture or "")
        pieces.append(Piece(name, side.place, {options.by: side, "members": members}))
    return pieces


def each_member(batch: Batch, options: Members) -> list[Piece]:
    """A piece for each row, with its group's `members` as panels, and its own one marked."""
    pieces = []
    name, styles = batch.column(options.lists), options.styles or (None,)
    for number, group in enumerate(grouped(batch.rows, batch.column(options.by))):
        for row in group:
            members = [
                # A member that is only a picture is listed as that.
                each.sides[name].as_panel(marked=each is row, is_brief=True)
                for each in group
            ]
            values = row.parts | {"members": members, "style": styles[number % len(styles)]}
            pieces.append(Piece(row.id, row.place, values, frozenset([str(number)])))
    return pieces
