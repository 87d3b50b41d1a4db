"""Each row of a spreadsheet becomes the entry that the same card would have in YAML."""

import re
from collections.abc import Mapping
from functools import cached_property

from deckgen.deck.spreadsheet.card_ids import slug
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.reading import (
    BACK,
    BACK_ROW,
    FRONT,
    NOTE,
    SheetReading,
    TableColumn,
)
from deckgen.messages import find_maths
from deckgen.source.cells import Cell, TableRow
from deckgen.source.values import Entries, Items, Text, Value

# One side of a flash card is its title up to this length, which translations are keyed by.
LONGEST_TITLE = 30

_TEX = re.compile(r"\\(?:[dt]?frac|sqrt|vec|overline) ?[{\[]|\\(?:times|div|cdot|pi|pm|theta)\b")
_NUMERIC = ("id", "copies", "min_players")


class RowReader:
    def __init__(
        self, sheet: SheetReading, fields: Mapping[int, str], context: TableContext
    ) -> None:
        """`fields` has the field for each column that is listed under its heading."""
        self.sheet, self.fields, self.context = sheet, fields, context
        self.problems = context.problems
        # Whole sides come last, to take whichever of title and text is still free.
        used = (column for column in sheet.columns if column.use != NOTE)
        self._columns = sorted(used, key=self._is_side)
        self._headed = [c for c in self._columns if context.headings.key(c.heading) == c.use]

    def entry(self, row: TableRow) -> Entries:
        cells = {
            c: row.read(c.number, self.problems) for c in self._columns if c.number in row.cells
        }
        front, back = Entries((), row.place), Entries((), row.place)
        for column, cell in cells.items():
            if cell and column.use in (FRONT, "title", "text") and cell.revealed:
                part = "title" if self._has(row, BACK) else _part_for(cell.revealed, back)
                back[Text(part, cell.place)] = Text(cell.revealed.strip(), cell.place)
        for column, cell in cells.items():
            if cell is not None and cell.strip():
                self._put(column, cell, front, back, row)
        for column, cell in cells.items():
            if cell is not None and cell.picture is not None:
                self._put_picture(column, cell.picture, cell, front, back)
        if self.sheet.has_answers:
            self._finish_answer(row, back)
        if self._is_flash and "flash" not in self.context.types:
            front[Text("flash", row.place)] = Text("yes", row.place)
        if back:
            front[Text("back", row.place)] = back
        return front

    def identity(self, row: TableRow) -> tuple[Entries, bool]:
        """What a card's id is made from: the columns with known headings, if those name it.

        So an id stays when a column of the teacher's own is added, changed or chosen as a side.
        Also returns whether they do.
        """
        for columns in (self._headed, self._columns):
            front, back = Entries((), row.place), Entries((), row.place)
            for column in columns:
                if (cell := row.cells.get(column.number)) and column.number not in self.fields:
                    side, name = self._target(column, cell, front, back)
                    side[name] = self._value(column.use, cell)
                elif cell is not None and cell.picture and column.use in (FRONT, "image"):
                    front["image"] = cell.picture
            if front.keys() & {"title", "text", "image", "corner"}:
                break
        return Entries(
            [*front.items(), *([("back", back)] if back else [])], row.place
        ), columns is self._headed

    @cached_property
    def _is_flash(self) -> bool:
        sheet = self.sheet
        if sheet.has_answers:
            return not (sheet.used_as("title") and sheet.used_as("text"))
        is_plain = not (self.context.is_played or sheet.used_as("title", "text"))
        return is_plain and any(map(self._is_side, sheet.used_as(FRONT)))

    def _is_side(self, column: TableColumn) -> bool:
        return column.use in (FRONT, BACK) and column.use not in self.context.types

    def _has(self, row: TableRow, *uses: str) -> bool:
        return any(column.number in row.cells for column in self.sheet.used_as(*uses))

    def _target(
        self, column: TableColumn, cell: Cell, front: Entries, back: Entries
    ) -> tuple[Entries, str]:
        if column.number in self.fields:
            return front, self.fields[column.number]
        side = back if column.use.partition(".")[0] == BACK else front
        if self._is_side(column):
            return side, _part_for(cell.strip(), side)
        return side, column.use.removeprefix("back.")

    def _put(
        self, column: TableColumn, cell: Cell, front: Entries, back: Entries, row: TableRow
    ) -> None:
        side, name = self._target(column, cell, front, back)
        if name == "image" and cell.picture is not None:
            message = f"`{cell.strip()}` is not printed, as its cell has a picture too"
            self.problems.warn("ignored", message, cell.place, "move it to a column of its own.")
            return
        if column.use == FRONT and "title" not in side and self._takes_text_from_kind(front):
            name = "title"
        if name in side:
            message = "this side of the card has a title and text already"
            self.problems.error("duplicate", message, cell.place, "empty one of the cells.")
        if "\\" in cell:
            self._report_bare_maths(cell)
        value = self._value(column.use, cell)
        if cell.revealed and column.use not in (FRONT, "title", "text"):
            value = Text(cell.revealed.strip(), cell.place)
        side[Text(name, cell.place)] = value

    def _report_bare_maths(self, cell: Cell) -> None:
        spans = find_maths(cell)
        for found in _TEX.finditer(cell):
            if not any(span.start <= found.start() < span.end for span in spans):
                message = f"`{found[0].rstrip('{[ ')}` is printed as it is typed"
                mend = "to print it as maths, put $ on each side of the formula."
                self.problems.warn("guess", message, cell.place, mend)
                return

    def _takes_text_from_kind(self, front: Entries) -> bool:
        kind = front.get("kind")
        return isinstance(kind, Text) and slug(kind) in self.context.kinds_with_text

    def _put_picture(
        self, column: TableColumn, picture: Text, cell: Cell, front: Entries, back: Entries
    ) -> None:
        sides = [back] if column.use.partition(".")[0] == BACK else [front]
        if column.use == BACK_ROW:
            sides = [back, front]
        if side := next(([each] for each in sides if "image" not in each), None):
            side[0][Text("image", cell.place)] = picture
        else:
            message = "this picture is not printed, as its side of the card has one already"
            self.problems.warn("ignored", message, cell.place, "delete one of them.")

    def _finish_answer(self, row: TableRow, back: Entries) -> None:
        if not back and not (self._has(row, BACK_ROW) and not self.sheet.used_as(BACK)):
            if "back" in self.context.deck and not self._has(row, BACK_ROW):
                return
            column = next(iter(self.sheet.used_as(BACK, "back.image", BACK_ROW)), None)
            where = f"under `{column.name}`" if column and column.heading else "for its back"
            message = f"this row has nothing {where}, so its card has no answer"
            self.problems.warn("blank", message, row.place, "fill it in, or delete the row.")
        back[Text("flash", row.place)] = Text("yes", row.place)

    def _value(self, key: str, cell: Cell) -> Value:
        type_ = self.context.types.get(key)
        is_number = key in _NUMERIC or type_ in ("number", "numbers")
        is_number |= type_ == "decimal" and not re.fullmatch(r"-?[\d.]+", cell)
        text = (is_number and cell.digits) or cell.strip()
        if type_ in ("numbers", "cards") or key == "stands_for":
            items = re.split(r"[,;\s]" if type_ == "numbers" else r"[,;\n]", text)
            return Items((Text(i.strip(), cell.place) for i in items if i.strip()), cell.place)
        return Text(text, cell.place)


def _part_for(text: str, side: Entries) -> str:
    is_short = len(text) <= LONGEST_TITLE and "\n" not in text
    return "title" if "title" not in side and (is_short or "text" in side) else "text"
