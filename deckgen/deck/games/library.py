"""Find a ready-made game's folder, and read its game.yaml."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from deckgen.bundled import TEMPLATES
from deckgen.deck.games.schema import GameFile
from deckgen.diagnostics import Problems, UsageError, failure, suggest
from deckgen.files import is_inside
from deckgen.messages import Message
from deckgen.source.schema import KeyedText, read_prose
from deckgen.source.validation import validate
from deckgen.source.values import Entries, Items, Text, Value, merge
from deckgen.source.yaml_reader import read_yaml

FOLDER = "templates/games"
BUNDLED = TEMPLATES / "games"
GAME_FILE, SAMPLE = "game.yaml", "sample.csv"
KEY_PREFIX = "games."

_COMMON = BUNDLED / "common.yaml"
_MOST_EXTENDED = 5
# Where a game's file has words for players, rather than names.
_WORDS = re.compile(
    r"title|about|words\.[^.]+|columns\.[^.]+\.title|notes\.[^.]+\.text|key\.text"
    r"|sheet\.(players|goal|setup|play|ending|tip)"
)


def game_files(home: Path | None = None) -> dict[str, Path]:
    """Each game's file. One in the folder `home` hides a bundled one of its name."""
    own = sorted((home / FOLDER).glob(f"*/{GAME_FILE}")) if home else []
    inside = (path for path in own if home and is_inside(path, home))
    paths = [*sorted(BUNDLED.glob(f"*/{GAME_FILE}")), *inside]
    return {path.parent.name.lower(): path for path in paths}


def find_game(name: str, home: Path | None) -> Path:
    """Raises DeckError if `name` was written in a file, and otherwise UsageError."""
    files = game_files(home)
    if path := files.get(name.strip().lower()):
        return path
    message, mend = f"here is no ready-made game `{name}`", suggest(name[:80], files)
    if isinstance(name, Text):
        raise failure("unknown-name", f"t{message}", name.place, mend)
    raise UsageError(f"T{message}: {mend}")


def read_game(path: Path, problems: Problems, changes: Entries | None = None) -> GameFile:
    """`changes` are a deck's, to the game's keys. Raises DeckError."""
    source = _source(path, problems, ())
    if changes:
        source = merge(source, _keyed(changes, "game"))
    found = Problems()
    game = validate(GameFile, source, found)
    problems.extend(found.diagnostics)
    if game is None:
        raise found.as_error()
    return game


def folders_of(path: Path) -> tuple[Path, ...]:
    """The folder of a game that has been read, then those of the games that it extends."""
    base = _base_of(path, _own_source(path, Problems()))
    return path.parent, *(folders_of(base) if base.name == GAME_FILE else ())


def game_messages() -> list[Message]:
    """The words of every bundled game."""
    files = sorted([*BUNDLED.glob("*.yaml"), *BUNDLED.glob(f"*/{GAME_FILE}")])
    return [message for path in files for message in messages_in(_bundled(path))]


def messages_in(value: Value) -> Iterator[Message]:
    if (isinstance(value, Entries) and isinstance(value.get("one"), KeyedText)) or isinstance(
        value, KeyedText
    ):
        yield read_prose(value).message("")
    elif not isinstance(value, Text):
        for item in value.values() if isinstance(value, Entries) else value:
            yield from messages_in(item)


def _source(path: Path, problems: Problems, extending: tuple[Path, ...]) -> Entries:
    source = _own_source(path, problems)
    if path == _COMMON:
        return source
    file = _base_of(path, source)
    if file in (*extending, path) or len(extending) > _MOST_EXTENDED:
        place = source.key_place("extends")
        raise failure("extends", "this game extends itself", place, "remove this line.")
    base = _source(file, problems, (*extending, path))
    return Entries(merge(base, source).items(), source.place)


def _own_source(path: Path, problems: Problems) -> Entries:
    return _bundled(path) if path.is_relative_to(BUNDLED) else _read(path, problems)


def _base_of(path: Path, source: Entries) -> Path:
    name = source.get("extends")
    if not (isinstance(name, Text) and name):
        return _COMMON
    shared = {file.stem: file for file in BUNDLED.glob("*.yaml")}
    # A game that extends its own name gets the bundled one.
    is_bundled = path.is_relative_to(BUNDLED) or name.lower() == path.parent.name.lower()
    return shared.get(name) or find_game(name, None if is_bundled else path.parents[3])


@cache
def _bundled(path: Path) -> Entries:
    return _read(path, Problems())


def _read(path: Path, problems: Problems) -> Entries:
    name = path.parent.name if path.name == GAME_FILE else path.stem
    return _keyed(read_yaml(path, problems), KEY_PREFIX + name)


def _keyed(source: Entries, prefix: str) -> Entries:
    """Give each of a game's words a key of its own, so that one translation serves every list."""

    def keyed(value: Value, path: str, is_words: bool) -> Value:
        is_words = is_words or bool(_WORDS.fullmatch(path))
        if isinstance(value, Text):
            return KeyedText.of(value, f"{prefix}.{path}") if is_words and value else value
        if isinstance(value, Items):
            items = (keyed(item, f"{path}.{n}", is_words) for n, item in enumerate(value, 1))
            return Items(items, value.place)
        if is_words:
            one = {"one": keyed(value["one"], path, True)} if "one" in value else {}
            return Entries((value | one).items(), value.place)
        parts = ((k, keyed(v, f"{path}.{k}".lstrip("."), False)) for k, v in value.items())
        return Entries(parts, value.place)

    found = keyed(source, "", False)
    assert isinstance(found, Entries)
    return found
