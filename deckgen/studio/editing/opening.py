"""Find where a deck's cards are written, and open the grid for that."""

from deckgen.diagnostics import Problems
from deckgen.files import is_inside
from deckgen.source.files import find_beside
from deckgen.source.table import is_picture_folder, is_table
from deckgen.source.values import Text
from deckgen.studio.decks import ListedDeck
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import Grid
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.editing.yaml_grid import YamlGrid


def open_grid(deck: ListedDeck) -> Grid:
    """Raises DeckError if deck.yaml, or the table that it names, cannot be read at all."""
    text, problems = DeckText(deck.path), Problems()
    name = text.source.get("cards")
    if not (isinstance(name, Text) and name):
        return YamlGrid(deck, text)
    if not is_table(name) and name[0].isalnum():
        folder = (deck.folder / name).resolve()
        if is_inside(folder, deck.folder) and is_picture_folder(folder):
            return TableGrid(deck, text, folder)
    if (file := find_beside(name, problems)) is None:
        raise problems.as_error()
    return TableGrid(deck, text, file)
