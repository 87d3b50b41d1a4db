"""The grid of a deck whose cards are written in its deck.yaml."""

from collections.abc import Mapping

from deckgen.deck.model import Card
from deckgen.deck.schema import Appearance
from deckgen.deck.spreadsheet.card_ids import slug
from deckgen.deck.spreadsheet.context import section
from deckgen.diagnostics import Place, UsageError
from deckgen.files import free_name
from deckgen.source.values import Entries, Text, Value
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import Column, Grid, Row
from deckgen.studio.labels import _

ID = "id"
_ALWAYS = ("title", "text", "copies", "image")
_SIDE = [name for name in Appearance.names() if name not in ("flash", "panels")]


class YamlGrid(Grid):
    """What a card does, and whatever else is more than one text, is not shown and is left alone."""

    def __init__(self, deck: ListedDeck, text: DeckText) -> None:
        super().__init__(deck, text)
        self.file = self.working_file = deck.path
        source = text.source
        cards = section(source, "cards")
        self._values = [{ID: name, **_flattened(card)} for name, card in cards.items()]
        known = [*_SIDE, *(f"back.{name}" for name in _SIDE), "kind", "set", "about"]
        known += [*section(source, "traits"), *section(source, "fields")]
        written = {key for card in self._values for key, v in card.items() if isinstance(v, Text)}
        keys = list(dict.fromkeys([*_ALWAYS, *(key for key in known if key in written), ID]))
        self.columns = [Column(str(key), str(key)) for key in keys]
        self.rows = [
            {key: v.strip() for key in keys if isinstance(v := card.get(key), str) and v.strip()}
            for card in self._values
        ]
        self.locked = {
            at: [ID, *(key for key in keys if not isinstance(card.get(key, ""), str))]
            for at, card in enumerate(self._values)
        }
        self._rows_by_id = {name: at for at, name in enumerate(cards)}
        self._cells = {
            (value.place.line, value.place.column): (at, key)
            for at, card in enumerate(self._values)
            for key, value in card.items()
            if key in keys and isinstance(value, Text)
        }

    def cell_at(self, place: Place) -> tuple[int, str] | None:
        if place.file.path != self.file:
            return None
        before = (
            start for start in self._cells if start[0] == place.line and start[1] <= place.column
        )
        start = max(before, default=None)
        return self._cells[start] if start else None

    def row_of(self, card: Card) -> int | None:
        """A card that `for_each` made has the place of the entry that made it."""
        if card.id in self._rows_by_id:
            return self._rows_by_id[card.id]
        return cell[0] if (cell := self.cell_at(card.place)) else None

    def picture_column(self) -> str:
        return "image"

    def _put(self, at: int, row: Row) -> None:
        old = self.rows[at]
        for key in (c.key for c in self.columns if c.key not in self.locked.get(at, [ID])):
            if row.get(key) != old.get(key):
                self.text.set(["cards", old[ID], *key.split(".")], row.get(key))
        self.rows[at] = row | {ID: old[ID]}

    def _insert(self, at: int, row: Row) -> int:
        taken = {each[ID] for each in self.rows}
        wish = slug(row.get("title", ""))
        # The first letters of a title would make a poor id, and it is saved as it is typed.
        name = free_name(
            wish if len(wish) > 3 else f"card-{len(taken) + 1}", "card", taken.__contains__
        )
        self.rows.append({ID: name})
        self._put(len(self.rows) - 1, row)
        return len(self.rows) - 1

    def _delete(self, at: int) -> None:
        raise UsageError(_("To leave this card out, give it 0 copies."))

    def _typed(self, row: Row) -> Row:
        return {key: text for key, text in row.items() if key != ID}


def _flattened(card: Value) -> dict[str, Value | str]:
    entry = _in_full(card)
    back = _in_full(entry["back"]) if "back" in entry else {}
    return {**entry, **{f"back.{key}": value for key, value in back.items()}}


def _in_full(entry: Value) -> Mapping[str, Value]:
    return entry.without([ID]) if isinstance(entry, Entries) else {"title": entry}
