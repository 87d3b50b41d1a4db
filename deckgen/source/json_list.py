"""A JSON list becomes a sheet: its items are the rows, and their keys the headings."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.cells import (
    MAX_CELLS,
    MAX_COLUMNS,
    Cell,
    CellPlace,
    TableRow,
    Worksheet,
    too_many_cells,
    too_many_columns,
)
from deckgen.source.values import Entries, Items, Text, Value

_SCALAR = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s,:\[\]{}]+')
_UNPRINTABLE = re.compile("[\0\ud800-\udfff]")
_EXAMPLE = 'write a list, such as [{"front": "el perro", "back": "the dog"}].'


def read_json_list(file: SourceFile, problems: Problems) -> Worksheet:
    try:
        items = _items(_JsonReader(file, problems).read(), problems)
        has_headings = any(isinstance(item, Entries) for item in items)
        rows = _keyed_rows(items) if has_headings else _plain_rows(items)
    except json.JSONDecodeError as error:
        mend = 'look for a missing or extra comma, bracket or "double quote" here.'
        place = Place(file, error.lineno, error.colno)
        raise failure("syntax", "this is not valid JSON", place, mend) from None
    except RecursionError:
        raise failure("limit", "this JSON is nested too deeply", Place(file), _EXAMPLE) from None
    # A list of lists may start with its headings, as a CSV file may.
    return Worksheet("", tuple(row for row in rows if row.cells), has_headings=has_headings or None)


def is_json_deck(data: bytes) -> bool:
    """JSON is also YAML, so a whole deck may be written in it."""
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return bool(re.search(rb"(?m)^(cards|extends):", data))
    if not isinstance(value, dict):
        return False
    cards = value.get("cards")
    is_named_table = isinstance(cards, str) and "." in cards
    return isinstance(cards, dict) or is_named_table or bool(value.keys() & {"extends", "rules"})


class _JsonReader:
    """The json module tells no places, but yields its scalars in the order of the text."""

    def __init__(self, file: SourceFile, problems: Problems) -> None:
        self.file, self.problems = file, problems
        self.scalars = enumerate(_SCALAR.finditer(file.text))
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", file.text))]

    def read(self) -> Value:
        if sum(map(self.file.text.count, "[{")) > MAX_CELLS:
            raise too_many_cells(Place(self.file))
        # Numbers stay as they were written: 2.50 is not 2.5.
        options: dict[str, Any] = {"parse_int": str, "parse_float": str, "parse_constant": str}
        text = self.file.text.strip() and self.file.text
        return self._placed(
            json.loads(text or "[]", object_pairs_hook=tuple, strict=False, **options)
        )

    def _placed(self, value: Any) -> Value:
        start = Place(self.file)
        if isinstance(value, list):
            items = [self._placed(item) for item in value]
            return Items(items, items[0].place if items else start)
        if not isinstance(value, tuple):
            return self._text(value)
        pairs = [(self._text(key), self._placed(item)) for key, item in value]
        entries = Entries((), pairs[0][0].place if pairs else start)
        for key, item in pairs:
            if key in entries:
                message = f"`{key}` is given twice, and only the last is printed"
                self.problems.warn("duplicate", message, key.place, "rename or delete one.")
            entries[key] = item
        return entries

    def _text(self, value: str | bool | None) -> Text:
        count, found = next(self.scalars)
        line = bisect_right(self.line_starts, found.start())
        place = Place(self.file, line, found.start() - self.line_starts[line - 1] + 1)
        if count > 2 * MAX_CELLS:
            raise too_many_cells(place)
        text = found[0] if isinstance(value, bool) else value or ""
        if _UNPRINTABLE.search(text):
            message = "this text has a \\u code that stands for no letter"
            raise failure("encoding", message, place, "delete it, or type the letter itself.")
        return Text(unicodedata.normalize("NFC", text.replace("\r\n", "\n")), place)


def _items(value: Value, problems: Problems) -> list[Value]:
    if isinstance(value, Text):
        raise failure("syntax", "this JSON holds no list of cards", value.place, _EXAMPLE)
    if isinstance(value, Items):
        return value
    lists = [key for key, item in value.items() if isinstance(item, Items) and item]
    if len(lists) == 1:
        if others := [f"`{key}`" for key in value if key not in lists]:
            message = f"the cards are taken from `{lists[0]}`, without {', '.join(others[:8])}"
            problems.warn("ignored", message, value.place, "keep only the list in the file.")
        return _items(value[lists[0]], problems)
    # A dictionary, from each word to its meaning or its particulars.
    items: list[Value] = []
    for key, item in value.items():
        assert isinstance(key, Text)
        if isinstance(item, Entries):
            heading = "key" if "name" in item else "name"
            items.append(Entries([(Text(heading, key.place), key), *item.items()], key.place))
        elif isinstance(item, Items) and any(isinstance(part, Entries) for part in item):
            message = f"this JSON holds several lists, such as `{lists[0]}` and `{lists[-1]}`"
            raise failure("syntax", message, key.place, "give each list a file of its own.")
        else:
            items.append(Items([key, item], key.place))
    return items


def _plain_rows(items: list[Value]) -> list[TableRow]:
    rows = (item if isinstance(item, Items) else [item] for item in items)
    return [_row(number, dict(enumerate(row, 1))) for number, row in enumerate(rows, 1)]


def _keyed_rows(items: list[Value]) -> list[TableRow]:
    columns: dict[Text, int] = {}
    rows = []
    for number, item in enumerate(items, 2):
        if not isinstance(item, Entries):
            message = "this item has no keys, as the others in the list have"
            raise failure("syntax", message, item.place, "write it like the others, or delete it.")
        values = {columns.setdefault(key, len(columns) + 1): v for key, v in _flattened(item)}
        rows.append(_row(number, values))
    return [_row(1, {column: key for key, column in columns.items()}), *rows]


def _flattened(entries: Entries, prefix: str = "") -> Iterator[tuple[Text, Value]]:
    for key, value in entries.items():
        if isinstance(value, Entries):
            yield from _flattened(value, f"{prefix}{key} ")
        else:
            yield Text(prefix + key, key.place if isinstance(key, Text) else value.place), value


def _row(number: int, values: dict[int, Value]) -> TableRow:
    cells = {}
    for column, value in sorted(values.items()):
        place = CellPlace(value.place.file, value.place.line, value.place.column, number, column)
        if column > MAX_COLUMNS:
            raise too_many_columns(place)
        if (text := _words(value)).strip():
            cells[column] = Cell(text, place)
    return TableRow(number, cells)


def _words(value: Value) -> str:
    if isinstance(value, Text):
        return value
    if isinstance(value, Entries):
        return ", ".join(f"{key}: {_words(item)}" for key, item in value.items())
    parts = [words for item in value if (words := _words(item))]
    return ("\n" if any("," in part for part in parts) else ", ").join(parts)
