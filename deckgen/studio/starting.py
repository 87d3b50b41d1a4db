"""Start a deck from dropped files or pasted rows. One with errors is kept, to be mended."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from threading import Lock

from deckgen.authoring.starters import STARTERS
from deckgen.deck.locate import DECK_FILES, title_from
from deckgen.diagnostics import Problems, UsageError
from deckgen.kit.results import OUTPUT
from deckgen.source.picture_folder import natural_order
from deckgen.source.table import is_table, read_table
from deckgen.studio.decks import ListedDeck, new_deck_name, require_writable
from deckgen.studio.editing.deck_text import DeckText
from deckgen.studio.editing.grid import write_into
from deckgen.studio.editing.opening import open_grid
from deckgen.studio.editing.placing import (
    caption,
    is_picture,
    keep_picture,
    place_pictures,
    read_file_names_as_pictures,
)
from deckgen.studio.editing.table_grid import WORKING_ENDING, TableGrid, csv_bytes
from deckgen.studio.labels import _, label_language

# So that two requests cannot both find the same name free.
_STARTING = Lock()
_FONTS = (".ttf", ".otf", ".ttc", ".otc")


@contextmanager
def new_deck(home: Path, wish: str) -> Iterator[ListedDeck]:
    """A deck whose folder is still to be made. If that fails, nothing is left of it."""
    with _STARTING:
        name = new_deck_name(home, wish)
        require_writable(home / name, home)
        try:
            yield ListedDeck(name, home / name / DECK_FILES[0], home)
        except BaseException:
            shutil.rmtree(home / name, ignore_errors=True)
            raise


def start_from_rows(home: Path, title: str, rows: str) -> ListedDeck:
    """With no rows, the list has only its headings."""
    with new_deck(home, title.lower()) as deck:
        if rows.strip():
            _write_list(deck, title, "list.txt", rows.replace("\r\n", "\n").encode())
        else:
            _write_list(
                deck, title, f"list{WORKING_ENDING}", csv_bytes([{"1": "Front", "2": "Back"}])
            )
        _add_pictures(deck, {})
    return deck


def start_from_files(
    home: Path, files: Mapping[PurePosixPath, Path]
) -> tuple[ListedDeck, list[str]]:
    """Also returns the names of the files that were of no use."""
    if whole := min(
        (n for n in files if n.name in DECK_FILES), key=lambda n: len(n.parts), default=None
    ):
        return _copy_deck(home, whole, files), []
    pictures = {name: path for name, path in files.items() if is_picture(name.name)}
    fonts = {name: path for name, path in files.items() if name.suffix.lower() in _FONTS}
    table = _only_table(files)
    if not (table or pictures):
        raise UsageError(_("Give one spreadsheet or list, or some pictures."))
    name = (
        table.stem
        if table
        else os.path.commonpath([n.parent for n in pictures]).rpartition(os.sep)[2]
    )
    with new_deck(home, name or "pictures") as deck:
        title = title_from(name or _("Pictures"))
        write_into(deck, {deck.folder / "fonts" / n.name: p.read_bytes() for n, p in fonts.items()})
        if table:
            _write_list(deck, title, table.name, files[table].read_bytes())
            _add_pictures(deck, pictures)
        else:
            _write_list(
                deck, title, f"list{WORKING_ENDING}", csv_bytes([{"1": "Title", "2": "Picture"}])
            )
            _list_pictures(deck, pictures)
    return deck, [each.name for each in files if each not in (table, *pictures, *fonts)]


def _only_table(files: Mapping[PurePosixPath, Path]) -> PurePosixPath | None:
    tables = [name for name in files if is_table(name.name) and str(OUTPUT) not in name.parts]
    # Beside a spreadsheet, a text file is more likely a note.
    tables = [name for name in tables if name.suffix.lower() not in (".txt", ".json")] or tables
    if len(tables) > 1:
        names = ", ".join(f"`{name.name}`" for name in tables[:5])
        raise UsageError(
            _("Give one spreadsheet at a time. These came together: {names}.", names=names)
        )
    return next(iter(tables), None)


def _copy_deck(home: Path, file: PurePosixPath, files: Mapping[PurePosixPath, Path]) -> ListedDeck:
    inside = {
        n.relative_to(file.parent): p for n, p in files.items() if n.is_relative_to(file.parent)
    }
    with new_deck(home, file.parent.name) as deck:
        kept = {n: path for n, path in inside.items() if n.parts[0] != str(OUTPUT)}
        write_into(deck, {deck.folder / name: path.read_bytes() for name, path in kept.items()})
    return deck


def _write_list(deck: ListedDeck, title: str, name: str, data: bytes) -> None:
    """Raises DeckError if the list cannot be read at all."""
    text, problems = DeckText(STARTERS / "spreadsheet.yaml"), Problems()
    write_into(deck, {deck.folder / name: data})
    sheets = read_table(deck.folder / name, problems, label_language(), html=None)
    for key, value in {"title": title, "cards": name, "language": label_language()}.items():
        text.set([key], value)
    # A ready-made game, if one is chosen later, knows its own size.
    text.set(["size"], None)
    text.set(["table", "braces"], "yes")
    if any(each.code == "html" for each in problems.diagnostics):
        text.set(["table", "html"], "yes")
    # The grid shows how the lines were cut, and the form has the sign, so no warning is needed.
    if any(each.message.endswith("between the cells") for each in problems.diagnostics):
        text.set(["table", "separator"], sheets[0].separator)
    write_into(deck, {deck.path: text.as_bytes()})


def _add_pictures(deck: ListedDeck, pictures: Mapping[PurePosixPath, Path]) -> None:
    grid = open_grid(deck)
    assert isinstance(grid, TableGrid)
    read_file_names_as_pictures(grid)
    place_pictures(grid, pictures)
    grid.save()


def _list_pictures(deck: ListedDeck, pictures: Mapping[PurePosixPath, Path]) -> None:
    """A card for each. If they come in several folders, those are their categories."""
    grid, has_folders = open_grid(deck), len({name.parent for name in pictures}) > 1
    if has_folders:
        grid.set_cell(0, "3", "Category")
    for at, name in enumerate(
        sorted(pictures, key=lambda n: (n.parent, natural_order(Path(n.name)))), 1
    ):
        grid.set_cell(at, "1", caption(name))
        grid.set_cell(at, "2", keep_picture(grid, pictures[name]))
        if has_folders and name.parent.name:
            grid.set_cell(at, "3", name.parent.name)
    grid.save()
