"""Find a deck's file, and merge in what it extends and the chosen variant."""

from os import PathLike
from pathlib import Path

from deckgen.bundled import bundled_decks
from deckgen.deck.schema import FORMAT
from deckgen.diagnostics import Problems, failure, suggest
from deckgen.errors import UsageError
from deckgen.source.files import find_beside
from deckgen.source.values import Entries, Text, merge
from deckgen.source.yaml_reader import read_yaml

DECK_FILES = ("deck.yaml", "deck.yml")


def locate(deck: str | PathLike[str]) -> Path:
    """The YAML file for a file's path, a folder's path or a bundled deck's name."""
    path = Path(deck).expanduser()
    for candidate in (path, *(path / name for name in DECK_FILES)):
        try:
            if candidate.is_file():
                return candidate.absolute()
        except OSError as error:
            raise UsageError(f"`{deck}` cannot be read: {error.strerror}.") from None
    bundled = bundled_decks()
    if str(deck) in bundled:
        return bundled[str(deck)]
    if path.is_dir():
        raise UsageError(f"The folder `{deck}` has no deck.yaml. Name the deck's YAML file.")
    mend = suggest(str(deck), bundled, "name a deck's folder or YAML file")
    raise UsageError(f"There is no deck `{deck}`: {mend}")


def deck_name(path: Path) -> str:
    return path.resolve().parent.name if path.name in DECK_FILES else path.stem


def read_deck(path: Path, problems: Problems, extended: tuple[Path, ...] = ()) -> Entries:
    source = read_yaml(path, problems)
    version = source.get("format")
    if isinstance(version, Text) and version and version != str(FORMAT):
        message = f"this deck has format {version}, and this deckgen reads format {FORMAT}"
        raise failure("format", message, version.place, "install a newer deckgen.")
    name = source.get("extends")
    if not isinstance(name, Text) or not name:
        return source
    base = _find_base(name, problems)
    chain = (*extended, path.resolve())
    if base in chain:
        raise failure("extends", "this deck extends itself", name.place, "remove this line.")
    return Entries(merge(read_deck(base, problems, chain), source).items(), source.place)


def _find_base(name: Text, problems: Problems) -> Path:
    bundled = bundled_decks()
    if name in bundled:
        return bundled[name]
    if not name.endswith((".yaml", ".yml")):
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
    return merge(source, change.without(["variants"])) if isinstance(change, Entries) else source
