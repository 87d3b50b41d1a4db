"""How a table was read, and what an author may say about that. Plain values, with no cards yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

from deckgen.source.cells import TableRow, Worksheet, column_letters

# A whole side of a flash card, which is a title if it is short and otherwise text.
FRONT, BACK = "front", "back"
# A column in the teacher's own words, which a side lists under its heading.
FRONT_ROW, BACK_ROW = "front row", "back row"
NOTE = "note"
# Any one of these is enough for a card.
FRONTS = (FRONT, "title", "text", "image", "corner", "qr")

_SAID = {
    **{FRONT_ROW: "listed in front", BACK_ROW: "listed behind", NOTE: "left out"},
    **{"image": "picture", "kind": "category", "qr": "QR code", "color": "colour"},
}
_MOST_NAMED = 8


@dataclass(frozen=True)
class TableOptions:
    """The keys of `table:`. A column is named by its heading or its letter; None leaves it open."""

    front: str | None = None
    back: str | None = None
    headings: bool | None = None
    separator: str | None = None
    row_separator: str | None = None
    html: bool | None = None
    # For a column, what to read it as: a heading that deckgen knows, `row` or `note`.
    columns: Mapping[str, str] = field(default_factory=dict)

    def over(self, others: "TableOptions") -> "TableOptions":
        given = {f.name: v for f in fields(self) if (v := getattr(self, f.name)) is not None}
        return replace(replace(others, **given), columns={**others.columns, **self.columns})


@dataclass(frozen=True)
class TableColumn:
    """`use` is a key of a card (`title`, `back.image`), a field, or one of the names above."""

    number: int
    heading: str
    use: str

    @property
    def letter(self) -> str:
        return column_letters(self.number)

    @property
    def name(self) -> str:
        words = " ".join(self.heading.split()) or f"column {self.letter}"
        return words if len(words) <= 60 else f"{words[:59]}…"


@dataclass(frozen=True)
class SheetReading:
    """`rows` are those that give cards. `title` is a row that stands alone above them."""

    name: str
    title: TableRow | None
    headings: TableRow | None
    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...]
    # Whether each card's back is its own answer, rather than the name of a pile.
    has_answers: bool

    def used_as(self, *uses: str) -> list[TableColumn]:
        return [column for column in self.columns if column.use in uses]

    @property
    def summary(self) -> str:
        parts = [f"headings in row {self.headings.number}" if self.headings else "no headings"]
        for use in dict.fromkeys(column.use for column in self.columns):
            names = [column.name for column in self.used_as(use)]
            if len(names) > _MOST_NAMED:
                names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
            said = " ".join(_SAID.get(part, part) for part in use.split("."))
            parts.append(f"{said}: {', '.join(names)}")
        return "; ".join(parts)


@dataclass(frozen=True)
class TableReading:
    """`sheets` are those that give cards."""

    path: Path
    sheets: tuple[SheetReading, ...]
    # What it was read from, so that it can be tried in other ways.
    worksheets: tuple[Worksheet, ...] = field(default=(), repr=False)
    options: TableOptions = field(default_factory=TableOptions)

    @property
    def summary(self) -> str:
        """One line."""
        count = sum(len(sheet.rows) for sheet in self.sheets)
        start = f"Read {count:,} row{'s' * (count != 1)} of {self.path.name}"
        ways: dict[str, list[str]] = {}
        for sheet in self.sheets:
            ways.setdefault(sheet.summary, []).append(f"“{sheet.name}”")
        if len(self.sheets) == 1:
            return f"{start}, with {self.sheets[0].summary}."
        return f"{start}. " + " ".join(f"{', '.join(n)}: {way}." for way, n in ways.items())
