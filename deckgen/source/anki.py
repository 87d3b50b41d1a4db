"""Anki's text export: the `#key:value` lines at its top say how to read the rest."""

import re
from dataclasses import dataclass, replace

from deckgen.diagnostics import Place, SourceFile, failure
from deckgen.source.cells import MAX_COLUMNS, TableRow, Worksheet, warn_of_cells
from deckgen.source.delimited import quoted_rows
from deckgen.source.separators import TextTable, named_separator

_NOTE_COLUMNS = ("guid column", "notetype column", "deck column", "tags column")
_SETTINGS = ("separator", "html", "columns", *_NOTE_COLUMNS)
_TOP_LINE = re.compile(r'[ \t]*\n|"?#(?:([a-zA-Z ]+):)?(.*)(?:\n|\Z)')
_PADDING = ' \t,;"'


@dataclass(frozen=True)
class AnkiHeader:
    settings: dict[str, re.Match[str]]
    end: int

    @classmethod
    def find(cls, file: SourceFile) -> "AnkiHeader | None":
        settings, end = {}, 0
        while line := _TOP_LINE.match(file.text, end):
            key = (line[1] or "").strip().lower()
            if key in _SETTINGS:
                settings[key] = line
            elif line[0].startswith('"') and key not in ("tags", "deck", "notetype"):
                break  # Anki quotes a first field that starts with #.
            end = line.end()
        return cls(settings, end) if settings else None

    @property
    def html(self) -> bool | None:
        return {"true": True, "false": False}.get(self._value("html").lower())

    def _value(self, key: str) -> str:
        """A spreadsheet pads these lines with empty cells when it saves them."""
        written = self.settings[key][2] if key in self.settings else ""
        return written.strip(_PADDING) or written[:1]

    def read(self, table: TextTable, separator: str | None) -> Worksheet:
        file = table.file
        separator = separator or self._separator(table)
        if len(separator) != 1:
            message = f"`{separator}` is not one of Anki's separators"
            mend = "use Comma, Semicolon, Tab, Space, Pipe or Colon."
            raise failure("syntax", message, Place(file), mend)
        first = file.text.count("\n", 0, self.end) + 1
        rows = self._without_comments(table, list(quoted_rows(file, separator, self.end, first)))
        notes = {
            int(number): key.removesuffix(" column")
            for key in _NOTE_COLUMNS
            if re.fullmatch(r"[1-9]\d{0,2}", number := self._value(key))
            and int(number) <= MAX_COLUMNS
        }
        headings = self._headings(file, separator)
        has_headings: bool | None = bool(headings)
        if not headings and rows and all(map(table.is_heading, rows[0].cells.values())):
            has_headings = None
        sheet = Worksheet("", (*headings, *rows), separator=separator)
        return replace(sheet, has_headings=has_headings, note_columns=notes)

    def _separator(self, table: TextTable) -> str:
        declared = named_separator(self._value("separator"))
        if len(declared) > 1 or (declared and declared in table.file.text[self.end :]):
            return declared
        # A spreadsheet that saves the file with another separator leaves the line as it was.
        found = table.best_usual(self.end)
        if declared and found in table.file.text[self.end :]:
            message = f"no row has the sign that #separator names, so `{found}` was taken instead"
            mend = "correct that line; or, to keep the rows whole, add --separator tab."
            table.problems.warn("separator", message, Place(table.file), mend)
        return found

    def _headings(self, file: SourceFile, separator: str) -> list[TableRow]:
        line = self.settings.get("columns")
        if line is None or not line[2].strip(_PADDING):
            return []
        number = file.text.count("\n", 0, line.start()) + 1
        return [next(quoted_rows(file, separator, line.start(2), number))]

    def _without_comments(self, table: TextTable, rows: list[TableRow]) -> list[TableRow]:
        lines = table.file.text.split("\n")
        comments = {row.number: row for row in rows if lines[row.place.line - 1].startswith("#")}
        message = "Anki takes a line that starts with # for a comment, so it is not printed"
        places = [row.place for row in comments.values() if len(row.cells) > 1]
        mend = 'to print it, put its first cell in "double quotes".'
        warn_of_cells(table.problems, "ignored", message, places, mend)
        return [row for row in rows if row.number not in comments]
