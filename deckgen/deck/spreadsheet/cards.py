"""Put the cards of a spreadsheet into a deck's source, as if they had been written there."""

from collections.abc import Mapping

from deckgen.deck.limits import MAX_FIELDS
from deckgen.deck.spreadsheet.card_ids import card_ids, name_for, slug
from deckgen.deck.spreadsheet.context import TableContext, section, text_of
from deckgen.deck.spreadsheet.reading import BACK_ROW, FRONT_ROW, SheetReading, TableReading
from deckgen.deck.spreadsheet.rows import RowReader
from deckgen.diagnostics import Place, SourceFile, failure
from deckgen.source.cells import CellPlace
from deckgen.source.values import Entries, Items, Text, Value, placed

# Starts the name of a field that a column declares, so that it clashes with none of the deck's.
COLUMN_FIELD = "column-"
_VALUES = ("text", "number", "numbers", "decimal", "yes-no")


def cards_of(table: TableReading, context: TableContext) -> Entries:
    """The table's `cards` and `fields`, and `kinds` and `sets` if the deck declares none.

    Raises DeckError.
    """
    deck, start = context.deck, Place(SourceFile(table.path))
    fields = Entries((), start)
    rows: list[Entries] = []
    identities: list[tuple[Entries, bool]] = []
    for sheet in table.sheets:
        reader = RowReader(sheet, _declare_fields(sheet, fields, context), context)
        rows += map(reader.entry, sheet.rows)
        identities += map(reader.identity, sheet.rows)
    if not rows:
        mend = "type each card in a row of its own, with its front and then its back."
        raise failure("missing-key", "this table has no cards", start, mend)
    cards = _by_id(rows, identities, start, context)
    found = Entries([(Text("cards", start), cards)], start)
    if fields:
        found[Text("fields", start)] = fields
    for key, name in (("kind", "kinds"), ("set", "sets")):
        if not section(deck, name) and (declared := _declare(key, rows, start)):
            found[Text(name, start)] = declared
    use_titles(table, found, context)
    types = context.types
    groups = {"kind": section(deck, "kinds"), "set": section(deck, "sets")}
    groups |= {name: section(section(deck, "traits"), name) for name in types}
    for key, known in groups.items():
        # Any other field that holds names holds those of cards.
        names_cards = key in types and types[key] not in _VALUES
        _match_names(key, rows, known or (cards if names_cards else {}))
    return found


def _declare_fields(sheet: SheetReading, fields: Entries, context: TableContext) -> dict[int, str]:
    """A field for each column that is listed under its heading. Sheets share those that agree."""
    names: dict[int, str] = {}
    for column in sheet.used_as(FRONT_ROW, BACK_ROW):
        cells = (r.cells.get(column.number) for r in (sheet.headings, *sheet.rows) if r)
        if (first := next((cell for cell in cells if cell is not None), None)) is None:
            continue
        title, side = " ".join(column.heading.split()), column.use.split()[0]
        entry = {"type": "text", "title": title, "print": side}
        name = COLUMN_FIELD + name_for(title or column.letter)
        while name in (*names.values(), *context.types) or fields.get(name, entry) != entry:
            name = f"{name[:60]}-{column.letter.lower()}{len(fields)}"
        if len(fields) + len(context.types) >= MAX_FIELDS:
            message = f"this table has more than the limit of {MAX_FIELDS} columns to print"
            mend = "choose the columns that matter, and start the other headings with #."
            raise failure("limit", message, first.place, mend)
        fields.setdefault(Text(name, first.place), placed(entry, first.place))
        names[column.number] = name
    return names


def use_titles(table: TableReading, found: Entries, context: TableContext) -> None:
    """A title above the table goes in the margin of the printed sheets, if that is free."""
    titles = [next(iter(sheet.title.cells.values())) for sheet in table.sheets if sheet.title]
    if titles and "sets" not in found and "sets" not in context.deck:
        title = titles[0]
        found[Text("sets", title.place)] = placed({"cards": {"title": title.strip()}}, title.place)
        titles = [other for other in titles if other != title]
    for title in titles:
        message = f"`{title.strip()}` stands above the table, and is not printed"
        context.problems.warn("ignored", message, title.place, "start it with # to make it a note.")


def _by_id(
    rows: list[Entries], identities: list[tuple[Entries, bool]], start: Place, context: TableContext
) -> Entries:
    given = [row.pop("id", None) for row in rows]
    unnamed = [each for each, name in zip(identities, given, strict=True) if name is None]
    taken: list[str] = [name for name in given if isinstance(name, Text)]
    # Cards that known headings name choose first, so that no other card takes an id from them.
    first_ids = card_ids([each for each, is_headed in unnamed if is_headed], taken)
    other_ids = card_ids([each for each, is_headed in unnamed if not is_headed], taken + first_ids)
    queues = {True: iter(first_ids), False: iter(other_ids)}
    made = iter([next(queues[is_headed]) for _, is_headed in unnamed])
    cards = Entries((), start)
    for row, written in zip(rows, given, strict=True):
        name = written if isinstance(written, Text) else Text(next(made), row.place)
        if name in cards:
            first = cards[name].place
            assert isinstance(first, CellPlace)
            message = f"the id `{name}` is already given in row {first.row}"
            context.problems.error("duplicate", message, name.place, "give each card its own id.")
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
        for spelling in (name, text_of(entry, "title")):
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
