"""Start a deck: from a commented example, from another deck, or from a spreadsheet."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from deckgen.authoring.json_schema import schema_text
from deckgen.bundled import TEMPLATES
from deckgen.deck.load import load_deck
from deckgen.deck.locate import DECK_FILES, deck_name, locate, title_from
from deckgen.diagnostics import OutputError, Problems, UsageError, suggest
from deckgen.files import is_inside, write_files
from deckgen.source.table import is_table
from deckgen.source.values import Entries, Items, Text, Value
from deckgen.source.yaml_reader import read_yaml_source

STARTERS = TEMPLATES / "starters"
KINDS = ("flash-cards", "matching", "action")
SCHEMA_FILE = "deck.schema.json"

_MODELINE = f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n"
_SIDE_FOLDERS = ("fonts", "locales", "templates")
_PICTURES = (".svg", ".png", ".jpg", ".jpeg")


def start_deck(
    folder: Path, kind: str | None = None, source: str | PathLike[str] | None = None
) -> list[str]:
    """Write a new deck, and return the names of the files written. No file is ever replaced.

    Raises UsageError, OutputError, or DeckError if `source` has errors.
    """
    files = starter_files(folder.resolve().name, kind, source)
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
    name: str, kind: str | None = None, source: str | PathLike[str] | None = None
) -> dict[str, bytes]:
    """The files of a new deck called `name`, by their paths in its folder. Nothing is written."""
    if kind and source is not None:
        raise UsageError("Start from a kind or from a deck, not from both.")
    if source is None:
        kind = kind or KINDS[0]
        if kind not in KINDS:
            raise UsageError(f"There is no kind of deck `{kind}`: {suggest(kind, KINDS)}")
        text, others = _example(kind, title=title_from(name)), {}
    else:
        path = locate(source)
        others = {f.relative_to(path.parent).as_posix(): _read(f) for f in _needed(path)}
        if is_table(path):
            text = _example("spreadsheet", title=title_from(deck_name(path)), cards=path.name)
        else:
            text = read_yaml_source(path, Problems()).text
            text = re.sub(r"(?m)^# *yaml-language-server:.*\n", "", text)
            del others[path.name]
            if "deck.yaml" in others:
                raise UsageError(
                    f"`{source}` extends a deck.yaml, so its copy cannot have that name."
                )
    own = {"deck.yaml": (_MODELINE + text).encode(), SCHEMA_FILE: schema_text().encode()}
    return own | {name: data for name, data in others.items() if name not in own}


def _example(kind: str, **values: str) -> str:
    text = (STARTERS / f"{kind}.yaml").read_text(encoding="utf-8")
    for key, value in values.items():
        is_plain = re.fullmatch(r"[^\W\d][\w .-]*", value)
        line = f"{key}: {value if is_plain else json.dumps(value, ensure_ascii=False)}"
        text = re.sub(f"(?m)^{key}:.*", line.replace("\\", r"\\"), text, count=1)
    return text


def _needed(path: Path) -> list[Path]:
    """The deck's file and the files that it uses. Whatever else lies beside them stays behind."""
    folder = path.parent
    deck = load_deck(path)
    found = {path}
    if not is_table(path):
        found |= {file for name in _SIDE_FOLDERS for file in (folder / name).rglob("*")}
    # Layouts and templates may use pictures too, so all those in a deck's own folder go along.
    if path.name in DECK_FILES:
        found |= {f for depth in ("*", "*/*") for f in folder.glob(depth) if f.suffix in _PICTURES}
    for text in _texts(deck.source):
        written_in = text.place.file.path
        named = text.replace("\\", "/")
        if re.fullmatch(r"[^\n\0]{1,200}\.\w{2,4}", named):
            found |= {written_in.parent / named, folder / named}
        found.add(written_in)
    top = folder.resolve()
    inside = (file.resolve() for file in found if os.path.isfile(file))  # noqa: PTH113
    return sorted({path} | {folder / f.relative_to(top) for f in inside if is_inside(f, top)})


def _texts(value: Value) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Entries | Items):
        for item in value.values() if isinstance(value, Entries) else value:
            yield from _texts(item)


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
