"""The rows of a table as a game sees them: each has a side for each of the game's columns."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from deckgen.deck.games.columns import ID, PICTURE
from deckgen.deck.games.model import CELL_KEY
from deckgen.deck.games.schema import GameFile
from deckgen.deck.spreadsheet.card_ids import name_for
from deckgen.deck.spreadsheet.reading import SheetReading, TableColumn, TableReading
from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.cells import Cell, CellPlace, TableRow
from deckgen.source.schema import KeyedText
from deckgen.source.values import Text

_PICTURE_NAME = re.compile(r"(?i).+\.(png|jpe?g|svg|webp|gif|heic|avif|tiff?)")
_SPACE_BY_A_SIGN = re.compile(r"(?<=\W) | (?=\W)")


@dataclass(frozen=True)
class Side:
    """Words, a picture or both. `heading` is that of its column."""

    place: CellPlace
    text: Text | None = None
    picture: Text | None = None
    heading: Text | None = None
    cell: Cell | None = None

    @cached_property
    def look(self) -> tuple[str, str]:
        """The same for sides that a player cannot tell apart."""
        return as_read(self.text or ""), str(self.picture or "")

    @property
    def loose_look(self) -> tuple[str, str]:
        return self.look[0].casefold(), self.look[1]

    def as_panel(
        self, label: str | None = None, marked: bool = False, is_brief: bool = False
    ) -> dict[str, object]:
        """A brief one has its picture only if it has no words."""
        picture = None if is_brief and self.text else self.picture
        return {"title": self.text, "image": picture, "label": label, "marked": marked}

    @property
    def quoted(self) -> str:
        words = " ".join((self.text or self.picture or "").split())
        return f"`{words if len(words) <= 40 else words[:39] + '…'}`"


@dataclass(eq=False)
class Row:
    """`lists` has the sides of a column that takes `many`. Checks may add to `values`."""

    id: str
    place: CellPlace
    sides: dict[str, Side]
    lists: dict[str, list[Side]] = field(default_factory=dict)
    values: dict[str, object] = field(default_factory=dict)
    # For each figure that rows are compared in: a higher rank beats a lower.
    ranks: dict[str, int] = field(default_factory=dict)

    def cells(self, column: str) -> list[Side]:
        """Those that it has in a column, whether or not that takes `many`."""
        return [self.sides[column]] if column in self.sides else self.lists.get(column, [])

    def add(self, name: str, item: object) -> None:
        """To a list among its `values`."""
        items = self.values[name]
        assert isinstance(items, list)
        items.append(item)

    @property
    def named(self) -> str:
        sheet = f" of sheet “{self.place.sheet}”" if self.place.sheet else ""
        return f"row {self.place.row}{sheet}"

    @property
    def parts(self) -> dict[str, object]:
        """What a card's template can name."""
        return {**self.sides, **self.lists, **self.values}


@lru_cache(maxsize=1024)
def as_read(markup: str) -> str:
    """A text less what a player would not notice: emphasis, spacing and a last full stop."""
    text = re.sub(r"(?<!\w)(\*{1,3})(\S.*?)\1(?!\w)", r"\2", unicodedata.normalize("NFC", markup))
    text = " ".join(text.replace("−", "-").replace("’", "'").replace("$", " $").split())
    text = re.sub(r"^\$(.+)\$$", r"\1", text)
    return _SPACE_BY_A_SIGN.sub("", text).removesuffix(".")


def cell_text(text: str, place: Place) -> KeyedText:
    """Keyed by its words, so that one translation serves it on any card of any game."""
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
    return KeyedText.of(Text(text, place), CELL_KEY + digest)


def grouped(rows: Iterable[Row], column: str) -> list[list[Row]]:
    """The rows that share a cell in this column, in the order of their first."""
    groups: dict[object, list[Row]] = {}
    for row in rows:
        side = row.sides.get(column)
        groups.setdefault(side.loose_look if side else row, []).append(row)
    return list(groups.values())


def rows_of(table: TableReading, game: GameFile, problems: Problems) -> list[Row]:
    """The rows that have all that the game needs. Raises DeckError if a column is lacking."""
    rows: list[Row] = []
    taken = Counter[str]()
    for sheet in table.sheets:
        if group := part_in_headings(sheet, game):
            rows += _cells_as_rows(sheet, game, group, problems)
        else:
            _check_columns(sheet, table, game)
            found = (_row(sheet, row, game, problems) for row in _filled_down(sheet, game))
            rows += filter(None, found)
    for row in rows:
        taken[row.id] += 1
        row.id += f"-{taken[row.id]}" if taken[row.id] > 1 else ""
    return rows


def part_in_headings(sheet: SheetReading, game: GameFile) -> str | None:
    """The part that this sheet gives as the headings of its columns, if any."""
    for name, part in game.columns.items():
        if part.heads and not sheet.used_as(name) and len(sheet.used_as(part.heads)) > 1:
            return str(name)
    return None


def _cells_as_rows(
    sheet: SheetReading, game: GameFile, group: str, problems: Problems
) -> Iterator[Row]:
    member = str(game.columns[Text(group, game.place)].heads)
    many = [str(name) for name, part in game.columns.items() if part.many]
    for column in sheet.used_as(member):
        heading = heading_of(sheet, column)
        for side in filter(None, (_side(sheet, row, [column], problems) for row in sheet.rows)):
            sides = {member: replace(side, heading=None), group: Side(side.place, heading)}
            name = name_for(side.text or side.picture or "")
            yield Row(name, side.place, sides, {each: [] for each in many})


def _check_columns(sheet: SheetReading, table: TableReading, game: GameFile) -> None:
    first = sheet.headings or next(iter(sheet.rows), None)
    has_cloze = any(cell.revealed for row in sheet.rows for cell in row.cells.values())
    for name, part in game.columns.items():
        least = 0 if part.optional or part.same_as else part.least if part.many else 1
        if len(sheet.used_as(name)) < least and sheet.rows and not has_cloze:
            message = f"this game takes {game.takes}, and the table has no column for `{name}`"
            mend = "add that column, or choose another game: `deckgen list --games` shows them."
            place = first.place if first else Place(SourceFile(table.path))
            raise failure("missing-column", message, place, mend)


def _filled_down(sheet: SheetReading, game: GameFile) -> list[TableRow]:
    """A group's name may stand beside only the first of its rows."""
    rows = list(sheet.rows)
    names = [name for name, part in game.columns.items() if "repeats" in part.prefers]
    for number in (column.number for column in sheet.used_as(*names)):
        cells = [row.cells[number] for row in rows if number in row.cells]
        if 2 * len(cells) > len(rows) or len(set(cells)) < len(cells):
            continue
        for index, row in enumerate(rows[1:], 1):
            if number not in row.cells and (above := rows[index - 1].cells.get(number)):
                rows[index] = replace(row, cells={**row.cells, number: above})
    return rows


def _id(sheet: SheetReading, row: TableRow, game: GameFile) -> str:
    names = [name for name, part in game.columns.items() if "repeats" not in part.prefers]
    columns = [*sheet.used_as(ID), *sheet.used_as(*names)]
    cells = (row.cells[c.number] for c in columns if c.number in row.cells)
    return next((name_for(cell.strip() or cell.picture or "") for cell in cells), "row")


def _row(sheet: SheetReading, row: TableRow, game: GameFile, problems: Problems) -> Row | None:
    found = Row(_id(sheet, row, game), row.place, {})
    for part, entry in game.columns.items():
        columns = sheet.used_as(part)
        if entry.many:
            sides = (_side(sheet, row, [column], problems) for column in columns)
            found.lists[part] = [side for side in sides if side]
        elif side := _side(sheet, row, columns + sheet.used_as(part + PICTURE), problems):
            found.sides[part] = side
    for part, entry in game.columns.items():
        if entry.many or part in found.sides or entry.optional:
            continue
        if side := _cloze_answer(found):
            found.sides[part] = side
        elif entry.same_as in found.sides and not sheet.used_as(part):
            found.sides[part] = found.sides[str(entry.same_as)]
        else:
            column = next(iter(sheet.used_as(part)), None)
            where = f"`{column.name}`" if column and column.heading else f"its `{part}`"
            message = f"this row has nothing for {where}, so it is left out of the game"
            problems.warn("blank", message, row.place, "fill it in, or delete the row.")
            return None
    return found


def _cloze_answer(row: Row) -> Side | None:
    for side in row.sides.values():
        if side.cell and side.cell.revealed:
            return Side(side.place, cell_text(side.cell.revealed.strip(), side.place))
    return None


def _side(
    sheet: SheetReading, row: TableRow, columns: list[TableColumn], problems: Problems
) -> Side | None:
    cells = [(c, row.read(c.number, problems)) for c in columns]
    text = picture = first = None
    for column, cell in cells:
        if cell is None:
            continue
        first = cell if first is None else first
        words = Text(cell.strip(), cell.place)
        is_file = bool(_PICTURE_NAME.fullmatch(words))
        if is_file or (words and text and column.use.endswith(PICTURE)):
            picture = picture or words
        elif words:
            text = cell_text(words, cell.place)
        picture = picture or cell.picture
    if first is None or not (text or picture):
        return None
    return Side(first.place, text, picture, heading_of(sheet, columns[0]), first)


def heading_of(sheet: SheetReading, column: TableColumn) -> Text | None:
    cell = sheet.headings.cells.get(column.number) if sheet.headings else None
    if not cell:
        return None
    return cell_text(" ".join(cell.split()), cell.place)
