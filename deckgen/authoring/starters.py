"""Start a deck: from a commented example, from another deck, or from a spreadsheet."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from os import PathLike
from pathlib import Path

from deckgen.authoring.json_schema import schema_text
from deckgen.bundled import TEMPLATES
from deckgen.deck.load import load_deck
from deckgen.deck.locate import DECK_FILES, deck_name, is_bare_table, locate, title_from
from deckgen.deck.model import Deck
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.diagnostics import OutputError, Problems, UsageError, suggest
from deckgen.files import is_inside, write_files
from deckgen.source.picture_folder import PICTURE_SUFFIXES
from deckgen.source.values import texts_in
from deckgen.source.yaml_reader import read_yaml_source

STARTERS = TEMPLATES / "starters"
KINDS = ("flash-cards", "matching", "action")
SCHEMA_FILE = "deck.schema.json"

# Further files to go along with a deck that is copied, by their paths in the copy.
MoreFiles = Callable[[Deck], dict[str, bytes]]

_MODELINE = f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n"
_SIDE_FOLDERS = ("fonts", "locales", "templates")
# Where a folder of pictures is copied to.
_PHOTOS = "pictures"


def start_deck(
    folder: Path,
    kind: str | None = None,
    source: str | PathLike[str] | None = None,
    table: TableOptions | None = None,
    keys: Mapping[str, str] | None = None,
    more: MoreFiles = lambda deck: {},
) -> list[str]:
    """Write a new deck, and return the names of the files written. No file is ever replaced.

    `table` and `keys` are saved in a deck that starts from a table.
    Raises UsageError, OutputError, or DeckError if `source` has errors.
    """
    files = starter_files(folder.resolve().name, kind, source, table, keys, more)
    try:
        if folder.exists() and not folder.is_dir():
            raise UsageError(f"`{folder}` is a file. Name a folder for the new deck.")
        # A spreadsheet and its pictures may be in the folder already.
        files = {name: data for name, data in files.items() if not _holds(folder / name, data)}
    except OSError as error:
        raise OutputError(f"{folder} cannot be used: {error.strerror}.") from None
    for name in (*DECK_FILES, *files):
        if os.path.lexists(folder / name):
            raise UsageError(f"`{folder / name}` exists, and was left as it is. Name a new folder.")
    _write(folder, files)
    return list(files)


def starter_files(
    name: str,
    kind: str | None = None,
    source: str | PathLike[str] | None = None,
    table: TableOptions | None = None,
    keys: Mapping[str, str] | None = None,
    more: MoreFiles = lambda deck: {},
) -> dict[str, bytes]:
    """The files of a new deck called `name`, by their paths in its folder. Nothing is written."""
    if kind and source is not None:
        raise UsageError("Start from a kind or from a deck, not from both.")
    table, keys = table or TableOptions(), keys or {}
    if source is not None and is_bare_table(path := locate(source)):
        text, others = _from_table(path, table, keys, more)
    elif keys or table != TableOptions():
        raise UsageError("These options are for a table. Name one with --from, or leave them out.")
    elif source is None:
        kind = kind or KINDS[0]
        if kind not in KINDS:
            raise UsageError(f"There is no kind of deck `{kind}`: {suggest(kind, KINDS)}")
        text, others = _example(kind, title=title_from(name)), {}
    else:
        path = locate(source)
        deck = load_deck(path)
        others = _needed(path, deck) | more(deck)
        text = read_yaml_source(path, Problems()).text
        text = re.sub(r"(?m)^# *yaml-language-server:.*\n", "", text)
        del others[path.name]
        if "deck.yaml" in others:
            raise UsageError(f"`{source}` extends a deck.yaml, so its copy cannot have that name.")
    own = {"deck.yaml": (_MODELINE + text).encode(), SCHEMA_FILE: schema_text().encode()}
    return own | {name: data for name, data in others.items() if name not in own}


def _from_table(
    path: Path, table: TableOptions, keys: Mapping[str, str], more: MoreFiles
) -> tuple[str, dict[str, bytes]]:
    """A deck.yaml that reads the table just as it is read by itself, and the files it needs."""
    deck = load_deck(path, table=table, keys=keys)
    files, cards = _needed(path, deck), path.name
    if path.is_dir():
        files, cards = {f"{_PHOTOS}/{name}": data for name, data in files.items()}, _PHOTOS
    kind = "game" if deck.game else "spreadsheet"
    if deck.game:
        own = (
            f for each in deck.game.folders for f in each.rglob("*") if is_inside(f, deck.folder)
        )
        games = (f for f in own if f.is_file() and not f.is_relative_to(TEMPLATES))
        files |= {file.relative_to(deck.folder).as_posix(): _read(file) for file in games}
        keys = {**keys, "game": deck.game.name, "color": deck.color}
    text = _example(kind, title=title_from(deck_name(path)), cards=cards, **keys)
    options = {key: value for key, value in asdict(table).items() if value not in (None, {})}
    if any("--html" in warning.mend for warning in deck.warnings):
        options["html"] = True
    rows = (row for sheet in deck.tables[0].sheets for row in sheet.rows)
    if any("{" in cell for row in rows for cell in row.cells.values()):
        options["braces"] = True
    if options:
        text += "\n# How the table is read.\ntable:\n"
        text += "".join(f"  {k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in options.items())
    return text, files | more(deck)


def _example(kind: str, **values: str) -> str:
    text = (STARTERS / f"{kind}.yaml").read_text(encoding="utf-8")
    for key, value in values.items():
        is_plain = re.fullmatch(r"[^\W\d][\w .-]*|[1-9]\d*", value)
        line = f"{key}: {value if is_plain else json.dumps(value, ensure_ascii=False)}"
        text = re.sub(f"(?m)^(# )?{key}:.*", line.replace("\\", r"\\"), text, count=1)
    return text


def _needed(path: Path, deck: Deck) -> dict[str, bytes]:
    """The deck's file and the files that it uses. Whatever else lies beside them stays behind."""
    folder = deck.folder
    found = {path}
    if not is_bare_table(path):
        found |= {file for name in _SIDE_FOLDERS for file in (folder / name).rglob("*")}
    # Layouts and templates may use pictures too, so all those in a deck's own folder go along.
    if path.name in DECK_FILES:
        near = (file for depth in ("*", "*/*") for file in folder.glob(depth))
        found |= {file for file in near if file.suffix.lower() in PICTURE_SUFFIXES}
    for text in texts_in(deck.source):
        written_in = text.place.file.path
        named = text.replace("\\", "/")
        if re.fullmatch(r"[^\n\0]{1,200}\.\w{2,4}", named):
            found |= {written_in.parent / named, folder / named}
        found.add(written_in)
    top = folder.resolve()
    inside = (file.resolve() for file in found if os.path.isfile(file))  # noqa: PTH113
    files = {folder / file.relative_to(top) for file in inside if is_inside(file, top)}
    files |= set() if path.is_dir() else {path}
    return {file.relative_to(folder).as_posix(): _read(file) for file in sorted(files)}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UsageError(f"`{path}` cannot be read: {error.strerror}.") from None


def _holds(path: Path, data: bytes) -> bool:
    return path.name not in DECK_FILES and path.is_file() and path.read_bytes() == data


def _write(folder: Path, files: dict[str, bytes]) -> None:
    """All of the files, or none of them and no empty folder either."""
    needed = {parent for name in files for parent in (folder / name).parents}
    missing = sorted(parent for parent in needed if not os.path.lexists(parent))
    try:
        for parent in missing:
            try:
                parent.mkdir(exist_ok=True)
            except OSError as error:
                mend = "Choose a folder that you may write to."
                raise OutputError(f"{parent} cannot be made: {error.strerror}. {mend}") from None
        write_files(folder, files)
    except BaseException:
        for parent in reversed(missing):
            with suppress(OSError):
                parent.rmdir()
        raise
