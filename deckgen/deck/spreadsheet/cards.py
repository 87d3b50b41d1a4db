"""Put the cards of a spreadsheet into a deck's source, as if they had been written there."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from deckgen.deck.limits import MAX_CARDS, MAX_FIELDS, too_many_cards, too_many_fields
from deckgen.deck.spreadsheet.card_ids import card_ids, name_for, slug
from deckgen.deck.spreadsheet.headings import Headings, is_note
from deckgen.deck.spreadsheet.rows import RowReader
from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.cells import Worksheet
from deckgen.source.table import read_table
from deckgen.source.values import Entries, Items, Text, Value

_ADD_HEADINGS = "in a row above the cards, head the columns Title and Text, or Front and Back."


def read_cards(path: Path, deck: Entries, problems: Problems) -> Entries:
    """The table's `cards`, and its `kinds` and `sets` if `deck` declares none. Raises DeckError."""
    fields = _section(deck, "fields")
    types = {name: _part(entry, "type") for name, entry in fields.items()}
    types |= {name: name for name in _section(deck, "traits")}
    if len(types) > MAX_FIELDS:
        raise too_many_fields(deck.key_place("fields" if fields else "traits"))
    titles = {_part(e, "title"): name for name, e in fields.items() if isinstance(e, Entries)}
    headings = Headings(titles | {name: name for name in types})
    language = _part(deck, "language") or "en"
    sheets = read_table(path, problems, language, headings.is_heading)
    if sum(len(sheet.rows) for sheet in sheets) > MAX_CARDS + 100 * len(sheets):
        raise too_many_cards(sheets[-1].rows[-1].place)
    rows = list(_entries(sheets, RowReader(headings, types, problems)))
    start = Place(SourceFile(path))
    if not rows:
        mend = "type each card in a row of its own, under headings such as Title and Text."
        raise failure("missing-key", "this table has no cards", start, mend)
    cards = _by_id(rows, start, problems)
    found = Entries([(Text("cards", start), cards)], start)
    for key, section in (("kind", "kinds"), ("set", "sets")):
        if not _section(deck, section) and (declared := _declare(key, rows, start)):
            found[Text(section, start)] = declared
    groups = {"kind": _section(deck, "kinds"), "set": _section(deck, "sets")}
    groups |= {name: _section(_section(deck, "traits"), name) for name in types}
    for key, known in groups.items():
        # Any other field that holds names holds those of cards.
        names_cards = key in types and types[key] not in ("text", "number", "numbers", "yes-no")
        _match_names(key, rows, known or (cards if names_cards else {}))
    return found


def _entries(sheets: list[Worksheet], reader: RowReader) -> Iterator[Entries]:
    sheets = [sheet for sheet in sheets if not is_note(sheet.name)]
    headers = [None if sheet.hidden else reader.headings.find(sheet) for sheet in sheets]
    for sheet, header in zip(sheets, headers, strict=True):
        place = sheet.rows[0].place
        if header:
            yield from reader.entries(sheet, header)
        elif sheet.hidden or any(headers):
            why = "is hidden" if sheet.hidden else "has no headings"
            mend = "start its name with # to keep it as a note, or "
            mend += "unhide it." if sheet.hidden else _ADD_HEADINGS
            reader.problems.warn("ignored", f"this sheet {why}, so it is not printed", place, mend)
        else:
            message = "this table has no headings that say what goes where on a card"
            raise failure("missing-key", message, place, _ADD_HEADINGS)


def _by_id(rows: list[Entries], start: Place, problems: Problems) -> Entries:
    given = [row.pop("id", None) for row in rows]
    unnamed = [row for row, name in zip(rows, given, strict=True) if name is None]
    made = iter(card_ids(unnamed, [name for name in given if isinstance(name, Text)]))
    cards = Entries((), start)
    for row, written in zip(rows, given, strict=True):
        name = written if isinstance(written, Text) else Text(next(made), row.place)
        if name in cards:
            message = f"the id `{name}` is already given on line {cards[name].place.line}"
            problems.error("duplicate", message, name.place, "give each card its own id.")
        cards.setdefault(name, row)
    return cards


def _declare(key: str, rows: list[Entries], start: Place) -> Entries:
    """A kind or a set for each one that the rows name, with that name as its title."""
    declared = Entries((), start)
    for row in rows:
        if isinstance(title := row.get(key), Text):
            row[key] = name = Text(name_for(title), title.place)
            declared.setdefault(name, Entries([(Text("title", title.place), title)], title.place))
    return declared


def _match_names(key: str, rows: list[Entries], known: Mapping[str, Value]) -> None:
    """A cell may say `Red Card` for the id `red-card`, or give a title in place of an id."""
    spellings: dict[str, set[str]] = {}
    for name, entry in known.items():
        for spelling in (name, _part(entry, "title")):
            spellings.setdefault(slug(spelling), set()).add(name)

    def match(value: Value) -> Value:
        if isinstance(value, Items):
            return Items(map(match, value), value.place)
        if isinstance(value, Text) and value not in known and slug(value):
            names = spellings.get(slug(value), set())
            return Text(next(iter(names)), value.place) if len(names) == 1 else value
        return value

    for row in rows:
        if known and key in row:
            row[key] = match(row[key])


def _section(deck: Mapping[str, Value], key: str) -> Mapping[str, Value]:
    """The deck is not validated yet, so whatever has the wrong shape counts as empty."""
    value = deck.get(key)
    if isinstance(value, Items):
        return {item: item for item in value if isinstance(item, Text)}
    return value if isinstance(value, Entries) else {}


def _part(entry: Value, key: str) -> str:
    """The text under `key`, or the entry itself if it is written in its short form."""
    value = entry.get(key) if isinstance(entry, Entries) else entry
    return value if isinstance(value, Text) else ""
