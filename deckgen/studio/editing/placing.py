"""Put dropped pictures where the cards will find them, and onto the cards that they are for."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePosixPath, PureWindowsPath

from deckgen.deck.spreadsheet.headings import folded
from deckgen.files import as_disks_see, free_name, is_inside
from deckgen.source.picture_folder import PICTURE_SUFFIXES
from deckgen.studio.editing.grid import Grid
from deckgen.studio.editing.table_grid import TableGrid
from deckgen.studio.editing.table_rows import PICTURES
from deckgen.studio.uploads import safe_path

_MOST_SPARE = 200


def is_picture(name: str | Path) -> bool:
    return str(name).lower().endswith(PICTURE_SUFFIXES)


def place_pictures(grid: Grid, pictures: Mapping[PurePosixPath, Path]) -> None:
    """Each goes to a cell that names its file, or else to a row that has its name as a text.

    Any other is kept among the spare pictures.
    """
    left = dict(pictures)
    for at, key, name in list(_named(grid)):
        wanted = PurePosixPath(name.replace("\\", "/"))
        found = _best_match(wanted, pictures)
        if found and not _exists(grid, name):
            left.pop(found, None)
            if wanted == safe_path(name):
                grid.files[grid.file.parent / wanted] = pictures[found].read_bytes()
            else:
                grid.set_cell(at, key, keep_picture(grid, pictures[found]))
        elif found and (grid.file.parent / wanted).read_bytes() == pictures[found].read_bytes():
            left.pop(found, None)
    by_words = {folded(name.stem): keep_picture(grid, path) for name, path in left.items()}
    for at, row in enumerate(list(grid.rows)):
        matches = (by_words.get(folded(text) or "-") for text in row.values())
        is_free = at != grid.heading_row and not any(map(is_picture, row.values()))
        if is_free and (picture := next(filter(None, matches), None)):
            grid.set_cell(at, grid.picture_column(), picture)


def put_on_rows(grid: Grid, at: int, key: str, names: list[str]) -> int:
    """From one row down. A new row gets its picture's name as its words. Returns the first row."""
    uses = {column.key: column.use for column in grid.columns}
    has_pictures = any(is_picture(row.get(key, "")) for row in grid.rows)
    key = key if has_pictures or uses.get(key, "").endswith("image") else grid.picture_column()
    words = next((k for k, use in uses.items() if k != key and not use.endswith("image")), None)
    at = min(len(grid.rows), at + 1 if at == grid.heading_row else at)
    for offset, name in enumerate(names):
        if at + offset >= len(grid.rows) and words:
            grid.set_cell(at + offset, words, caption(Path(name)))
        grid.set_cell(at + offset, key, name)
    return at


def caption(picture: Path | PurePosixPath) -> str:
    return picture.stem.replace("_", " ").strip() or picture.stem


def keep_picture(grid: Grid, upload: Path) -> str:
    """Returns its name for a cell. No picture that is there already is replaced."""
    folder, data = grid.file.parent / PICTURES, upload.read_bytes()

    def is_taken(name: str) -> bool:
        path = folder / name
        if path in grid.files or not os.path.lexists(path):
            return grid.files.get(path, data) != data
        return path.is_symlink() or not path.is_file() or path.read_bytes() != data

    name = upload.name
    name = free_name(upload.stem, "picture", is_taken, upload.suffix) if is_taken(name) else name
    grid.files[folder / name] = data
    return f"{PICTURES}/{name}"


def spare_pictures(grid: Grid) -> list[str]:
    """Those in the deck's folder of pictures that neither a cell nor deck.yaml names."""
    named = {as_disks_see(PureWindowsPath(name).name) for _, _, name in _named(grid)}
    files = sorted(islice((grid.file.parent / PICTURES).glob("*"), 10 * _MOST_SPARE))
    names = (file.name for file in files if is_picture(file) and file.name.isprintable())
    spare = (n for n in names if as_disks_see(n) not in named and n not in grid.text.text)
    return [f"{PICTURES}/{name}" for name in islice(spare, _MOST_SPARE)]


def missing_pictures(grid: Grid) -> list[str]:
    return list(dict.fromkeys(name for _, _, name in _named(grid) if not _exists(grid, name)))


def read_file_names_as_pictures(grid: TableGrid) -> None:
    """Whatever its heading, and even before the files have come."""
    for column in grid.columns:
        cells = [row[column.key] for row in grid.rows if column.key in row]
        uses = grid.uses.values()
        is_words = not column.use.endswith("image") and not grid.game
        if is_words and 2 * sum(map(is_picture, cells)) >= len(cells) > 0 and "image" not in uses:
            # Stating only this column leaves the sides to be worked out among the others.
            grid.state(column.key, "image")
            return


def _named(grid: Grid) -> Iterator[tuple[int, str, str]]:
    for at, row in enumerate(grid.rows):
        yield from (
            (at, key, text) for key, text in row.items() if is_picture(text) and text.isprintable()
        )


def _exists(grid: Grid, name: str) -> bool:
    # Refused unresolved: on Windows, merely looking at //host/file uses the network.
    if PureWindowsPath(name).anchor:
        return False
    path = grid.file.parent / name.replace("\\", "/")
    return path in grid.files or (is_inside(path, grid.deck.folder) and os.path.isfile(path))  # noqa: PTH113


def _best_match(
    wanted: PurePosixPath, pictures: Mapping[PurePosixPath, Path]
) -> PurePosixPath | None:
    """Of the files with its name, the one in the folder that it names."""
    name = as_disks_see(safe_path(wanted.name).name)
    alike = [each for each in pictures if as_disks_see(each.name) == name]
    return max(alike, key=lambda each: each.parent.name == wanted.parent.name, default=None)
