"""Find a deck's file, and merge in its spreadsheet, what it extends and the chosen variant."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from os import PathLike
from pathlib import Path

from deckgen.bundled import bundled_decks
from deckgen.deck.games.columns import GameColumns
from deckgen.deck.games.making import MadeGame, choose_game, make_game
from deckgen.deck.limits import MAX_EXTENDS
from deckgen.deck.schema import FORMAT, GameChoice, TableEntry
from deckgen.deck.spreadsheet.cards import cards_of, use_titles
from deckgen.deck.spreadsheet.context import TableContext
from deckgen.deck.spreadsheet.reading import TableOptions, TableReading
from deckgen.deck.spreadsheet.sheets import read_sheets
from deckgen.diagnostics import Place, Problems, SourceFile, UsageError, failure, suggest
from deckgen.files import is_inside
from deckgen.source.files import find_beside
from deckgen.source.table import is_picture_folder, is_table
from deckgen.source.validation import validate
from deckgen.source.values import Entries, Text, merge, placed
from deckgen.source.yaml_reader import read_yaml

DECK_FILES = ("deck.yaml", "deck.yml")

# So that changing one key of `a: Ace` keeps its title.
_SHORT_FORMS = {
    **dict.fromkeys(("/cards/*", "/kinds/*", "/traits/*/*", "/back", "/*/*/back"), "title"),
    "/fields/*": "type",
}


@dataclass(frozen=True)
class Tables:
    """Reads a deck's spreadsheets, and keeps how. `options` come before those in the deck."""

    options: TableOptions = field(default_factory=TableOptions)
    # That of a table that is a deck by itself.
    language: str | None = None
    # The keys of the deck that options replace.
    keys: Mapping[str, str] = field(default_factory=dict)
    readings: list[TableReading] = field(default_factory=list)
    games: list[MadeGame] = field(default_factory=list)

    def cards(self, path: Path, deck: Entries, problems: Problems, is_bare: bool) -> Entries:
        options = self.options
        if "table" in deck:
            if (entry := validate(TableEntry, deck["table"], problems)) is None:
                raise problems.as_error()
            written = {key: value for key, value in entry if key != "braces"}
            options = options.over(TableOptions(**written))
        game = choose_game(deck, self.keys, deck.place.file.path.parent, problems)
        familiar = game.file.heading_words if game else ()
        context = TableContext(deck, options, problems, is_bare, familiar)
        if not game:
            self.readings.append(read_sheets(path, context))
            return cards_of(self.readings[-1], context)
        self.readings.append(read_sheets(path, context, partial(GameColumns, game.file)))
        self.games.append(make_game(game, self.readings[-1], context))
        found = Entries([(Text("cards", deck.place), self.games[-1].cards)], deck.place)
        use_titles(self.readings[-1], found, context)
        return found


def is_bare_table(path: Path) -> bool:
    """Whether what `locate` found is a deck with no YAML."""
    return is_table(path) or path.is_dir()


def locate(deck: str | PathLike[str]) -> Path:
    """The file for a file's path, a folder's path or a bundled deck's name.

    A folder of pictures is its own file.
    """
    try:
        path = Path(deck).expanduser()
        if path.is_file():
            return path.absolute()
        for candidate in (path / name for name in DECK_FILES):
            if candidate.is_file():
                _check_inside(candidate.absolute())
                return candidate.absolute()
        bundled = bundled_decks()
        if str(deck) in bundled:
            return bundled[str(deck)]
        if path.is_dir():
            mend = _alternative(path)
            if not mend and is_picture_folder(path):
                return path.resolve()
            mend = mend or "Start one with `deckgen new`."
            raise UsageError(f"The folder `{deck}` has no deck.yaml. {mend}")
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", error)
        raise UsageError(f"`{deck}` cannot be read: {reason}.") from None
    mend = suggest(str(deck), bundled, "name a deck's folder, YAML file or spreadsheet")
    raise UsageError(f"There is no deck `{deck}`: {mend}")


def _check_inside(path: Path) -> None:
    if not is_inside(path, path.parent):
        message = "this is a link to a file outside the deck's folder"
        raise failure("outside", message, Place(SourceFile(path)), "copy the file itself here.")


def _alternative(folder: Path) -> str:
    for file in sorted(folder.iterdir()):
        if file.name.lower().startswith(DECK_FILES):
            return f"Rename `{file.name}` to deck.yaml."
        if file.suffix.lower() in (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".xls", ".ods"):
            return f"Name the deck's file, as in `{file}`."
    return ""


def deck_name(path: Path) -> str:
    name = path.parent.resolve().name if path.name in DECK_FILES else path.stem
    name = path.name if path.is_dir() else name
    # A file's name may hold bytes that are no letters at all.
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode()) or "deck"


def read_deck(
    path: Path, problems: Problems, tables: Tables | None = None, extended: tuple[Path, ...] = ()
) -> Entries:
    """A deck's source, which refers to no other file but for pictures. Raises DeckError."""
    tables = tables or Tables()
    if is_bare_table(path):
        return _table_alone(path, problems, tables)
    source = read_yaml(path, problems)
    _check_format(source)
    base = Entries((), source.place)
    if isinstance(name := source.get("extends"), Text) and name:
        file, chain = _find_base(name, problems), (*extended, path.resolve())
        if file in chain:
            raise failure("extends", "this deck extends itself", name.place, "remove this line.")
        if len(chain) > MAX_EXTENDS:
            message = f"decks extend each other more than the limit of {MAX_EXTENDS} times"
            raise failure("limit", message, name.place, "merge some of them.")
        if is_table(file):
            base = _table_alone(file, problems, tables, source)
        else:
            base = read_deck(file, problems, tables, chain)
    source = _with_table(source, merge(base, source), problems, tables)
    return Entries(merge(base, source, _SHORT_FORMS).items(), source.place)


def _check_format(source: Entries) -> None:
    version = source.get("format")
    if isinstance(version, Text) and version and not re.fullmatch(rf"0*{FORMAT}(\.0+)?", version):
        message = f"this deck has format {version}, and this deckgen reads format {FORMAT}"
        mend = "install a newer deckgen." if version.isdigit() else f"write `format: {FORMAT}`."
        raise failure("format", message, version.place, mend)


def _table_alone(
    path: Path, problems: Problems, tables: Tables, extender: Entries | None = None
) -> Entries:
    # A deck's folder is that of its file, so a folder of pictures is given one.
    start = Place(SourceFile(path / DECK_FILES[0] if path.is_dir() else path))
    written = {"title": title_from(deck_name(path)), "table": {"braces": "yes"}}
    deck = placed(written | ({"language": tables.language} if tables.language else {}), start)
    assert isinstance(deck, Entries)
    deck |= {k: v for k, v in (extender or {}).items() if v and k in ("table", *GameChoice.names())}
    return merge(deck, tables.cards(path, deck, problems, is_bare=True))


def title_from(name: str) -> str:
    """A deck's title, from the name of its file or folder."""
    words = " ".join(re.split(r"[-_\s]+", name)).strip() or "cards"
    return (words[0].upper() + words[1:]).replace("{", "{{").replace("}", "}}")


def _with_table(source: Entries, whole: Entries, problems: Problems, tables: Tables) -> Entries:
    """`source`, with the cards of any spreadsheet that it names. `whole` declares their fields."""
    name = source.get("cards")
    if not isinstance(name, Text) or not name:
        return source
    path = find_beside(name, problems) if is_table(name) else _picture_folder(name)
    if path is None:
        raise problems.as_error()
    return merge(source, tables.cards(path, whole, problems, is_bare=False))


def _picture_folder(name: Text) -> Path:
    home = name.place.file.path.parent.resolve()
    if re.fullmatch(r"\w[\w ./-]{0,200}", name):
        path = (home / name).resolve()
        if is_inside(path, home) and is_picture_folder(path):
            return path
    mend = "name a spreadsheet or a folder of pictures, or write the cards on the lines below."
    raise failure("invalid", f"`{name}` is not a spreadsheet", name.place, mend)


def _find_base(name: Text, problems: Problems) -> Path:
    bundled = bundled_decks()
    if name in bundled:
        return bundled[name]
    if not name.lower().endswith((".yaml", ".yml")) and not is_table(name):
        mend = suggest(name, bundled, "name a YAML file in this deck's folder")
        raise failure("extends", f"there is no deck `{name}`", name.place, mend)
    path = find_beside(name, problems)
    if path is None:
        raise problems.as_error()
    return path


def apply_variant(source: Entries, name: str) -> Entries:
    variants = source.get("variants")
    known = variants if isinstance(variants, Entries) else {}
    if name not in known:
        mend = suggest(name, known) if known else "it has no variants."
        raise UsageError(f"This deck has no variant `{name}`: {mend}")
    variant = known[name]
    change = variant.get("change") if isinstance(variant, Entries) else None
    return merge(source, change, _SHORT_FORMS) if isinstance(change, Entries) else source


def with_game(source: Entries, game: MadeGame) -> Entries:
    """A deck's source over what its ready-made game gives it."""
    return Entries(merge(game.base, source, _SHORT_FORMS).items(), source.place)
