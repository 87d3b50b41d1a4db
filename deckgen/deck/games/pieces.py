"""What checks and means are given, what a means gives back, and how that fills a template."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from deckgen.deck.games.rows import Row, Side
from deckgen.deck.games.schema import GameFile, Use
from deckgen.deck.spreadsheet.headings import folded
from deckgen.diagnostics import Place, Problems, failure, suggest
from deckgen.source.schema import Model, Prose
from deckgen.source.validation import validate
from deckgen.source.values import Entries, Items, Text, Value, is_blank, placed

MAX_VALUES = 400_000
# As a key: merge in the mapping that it names.
SPREAD = "="

_Options = TypeVar("_Options", bound=Model)
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Piece:
    """What becomes one card. `values` are for its template.

    Pieces that share one of their `ties` are kept apart on the sheet. In a solution, a piece is
    turned by `turn` degrees, and a new line starts where `line` changes.
    """

    id: str
    place: Place
    values: Mapping[str, object]
    ties: frozenset[str] = frozenset()
    turn: int = 0
    line: int = 0


@dataclass
class Batch:
    """The rows of one set, or for a check those of the whole list.

    Whole numbers in `facts` fill the game's notes. All of `facts` can fill its templates.
    """

    game: GameFile
    rows: list[Row]
    problems: Problems
    seed: str
    language: str
    pupils: int | None = None
    # Whether the rows are in an order that must be kept.
    is_ordered: bool = False
    # A check may find that the table passes, but was hardly written for this game.
    looks_meant: bool = True
    facts: dict[str, object] = field(default_factory=dict)
    # Each list has sides that must stay different in a translation.
    distinct: list[list[Side]] = field(default_factory=list)

    def random(self, purpose: str) -> Random:
        return Random(f"{self.seed}/{purpose}")

    def column(self, name: Text) -> str:
        """The name, if it is one of the game's columns. Raises DeckError."""
        if name not in self.game.columns:
            mend = suggest(name, self.game.columns)
            raise failure("unknown-name", f"this game has no column `{name}`", name.place, mend)
        return str(name)

    def has_usual_heading(self, name: Text) -> bool:
        """Whether the table heads this column with one of the game's words for it."""
        heading = next((side.heading for row in self.rows for side in row.cells(name)), None)
        return folded(heading or "").startswith(
            tuple(map(folded, self.game.columns[name].headings))
        )

    def sides(self, name: Text) -> list[Side]:
        """Each row's side in a column that every row has. Raises DeckError."""
        column = self.game.columns[Text(self.column(name), name.place)]
        if column.many or column.optional:
            message = f"this needs a column with one cell in every row, and `{name}` is none"
            raise failure("invalid", message, name.place, "name another.")
        return [row.sides[name] for row in self.rows]


class NoOptions(Model):
    """For a check or a means that has no keys of its own."""


@dataclass(frozen=True)
class Tool(Generic[_Result]):
    """A check or a means, and the model of what it takes under `with`."""

    options: type[Model]
    run: Callable[[Batch, Any], _Result]


def tool(options: type[_Options], run: Callable[[Batch, _Options], _Result]) -> Tool[_Result]:
    return Tool(options, run)


def use(entry: Use, tools: Mapping[str, Tool[_Result]], batch: Batch) -> _Result:
    """Raises DeckError if the game's file is at fault."""
    if entry.use not in tools:
        mend = suggest(entry.use, tools)
        raise failure("unknown-name", f"there is no `{entry.use}` to use", entry.use.place, mend)
    chosen, found = tools[entry.use], Problems()
    options = validate(chosen.options, entry.options or Entries((), entry.place), found)
    if options is None:
        raise found.as_error()
    return chosen.run(batch, options)


class Filler:
    """Puts values into templates, where `=name.part` stands for them. Its work is bounded."""

    def __init__(self) -> None:
        self._left = MAX_VALUES

    def fill(self, template: Value, scope: Mapping[str, object], place: Place) -> Value | None:
        """None if it names something that this row lacks."""
        self._spend(place)
        if isinstance(template, Items):
            items = (self.fill(item, scope, place) for item in template)
            return Items((item for item in items if item is not None), template.place)
        if isinstance(template, Entries):
            return self._entries(template, scope, place)
        if template.startswith("="):
            return self._value(look_up(template, scope), place, as_panel=False)
        return template

    def _entries(self, template: Entries, scope: Mapping[str, object], place: Place) -> Entries:
        filled = Entries((), place)
        for key, item in template.items():
            if key == "panels":
                value = self._panels(item, scope, place)
            else:
                value = self.fill(item, scope, place)
            if key == SPREAD and isinstance(value, Entries):
                filled |= value
            elif value is not None and not is_blank(value):
                filled[key] = value
        return filled

    def _panels(self, template: Value, scope: Mapping[str, object], place: Place) -> Value | None:
        """Here a side brings its picture along, and a list gives one panel for each item."""
        if not isinstance(template, Entries):
            named = look_up(template, scope) if isinstance(template, Text) else None
            return self._value(named, place, as_panel=True)
        panels = Entries((), place)
        for key, item in template.items():
            if isinstance(item, Text) and item.startswith("="):
                value = self._value(look_up(item, scope), place, as_panel=True)
            else:
                value = self.fill(item, scope, place)
            if isinstance(value, Items):
                panels |= {Text(f"{key}-{n}", place): each for n, each in enumerate(value, 1)}
            elif value:
                panels[key] = value
        return panels

    def _value(self, found: object, place: Place, as_panel: bool) -> Value | None:
        self._spend(place)
        if found is None or isinstance(found, Text | Items | Entries):
            return found
        if isinstance(found, Side):
            return self._value(found.as_panel(), found.place, False) if as_panel else found.text
        if isinstance(found, Prose):
            forms = {"one": found.text, "other": found.plural, "count": found.count}
            return self._value(forms, place, False) if found.plural else found.text
        if isinstance(found, Mapping):
            values = ((k, self._value(v, place, as_panel)) for k, v in found.items())
            return Entries(((Text(k, place), v) for k, v in values if v is not None), place)
        if isinstance(found, list | tuple):
            items = (self._value(item, place, as_panel) for item in found)
            return Items((item for item in items if item is not None), place)
        return placed(("yes" if found else "no") if isinstance(found, bool) else found, place)

    def _spend(self, place: Place) -> None:
        self._left -= 1
        if self._left < 0:
            message = f"this game's cards have more than the limit of {MAX_VALUES:,} values"
            raise failure("limit", message, place, "use a shorter list, or fewer pupils.")


def look_up(reference: Text, scope: Mapping[str, object]) -> object:
    """What `=name.part` stands for, or None if this row lacks it. Raises DeckError."""
    first, *parts = reference.removeprefix("=").strip().split(".")
    if first not in scope:
        mend = suggest(first, scope)
        raise failure("unknown-name", f"there is nothing called `{first}`", reference.place, mend)
    found = scope[first]
    for part in parts:
        if isinstance(found, Side):
            found = {"text": found.text, "picture": found.picture, "heading": found.heading}
        if isinstance(found, list | tuple):
            found = {str(n): item for n, item in enumerate(found, 1)}
        found = found.get(part) if isinstance(found, Mapping) else None
    return found
