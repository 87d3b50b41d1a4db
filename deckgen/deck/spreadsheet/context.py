"""What the reading of a table must know of its deck, which is not validated yet."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from deckgen.deck.limits import MAX_FIELDS, too_many_fields
from deckgen.deck.spreadsheet.card_ids import slug
from deckgen.deck.spreadsheet.headings import Headings
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.diagnostics import Problems
from deckgen.rules.schema import Behaviour
from deckgen.source.values import Entries, Items, Text, Value


class TableContext:
    def __init__(
        self,
        deck: Entries,
        options: TableOptions,
        problems: Problems,
        is_bare: bool = False,
        familiar: Sequence[str] = (),
    ) -> None:
        """`is_bare` says that the table is the whole deck, with no YAML.

        The words in `familiar` are usual headings for this deck, as those of its game are.
        """
        self.deck, self.options, self.problems, self.is_bare = deck, options, problems, is_bare
        self.language = text_of(deck, "language") or "en"
        self.is_played = isinstance(deck.get("rules"), Entries)
        fields = section(deck, "fields")
        # The type of each field that the deck declares.
        self.types = {name: text_of(entry, "type") for name, entry in fields.items()}
        self.types |= {name: name for name in section(deck, "traits")}
        if len(self.types) > MAX_FIELDS:
            raise too_many_fields(deck.key_place("fields" if fields else "traits"))
        titles = {text_of(e, "title"): name for name, e in fields.items() if isinstance(e, Entries)}
        idle = [] if self.is_played else [key for key in Behaviour.names() if key != "min_players"]
        idle += [] if "rules" in deck or "guide" in deck else ["about"]
        self.headings = Headings(titles | {name: name for name in self.types}, idle, familiar)

    def option(self, name: str, value: str) -> str:
        """How this deck's author would give an option."""
        in_yaml = "" if self.is_bare else f" (or `{name}: {value}` under `table:`)"
        return f"`--{name} {value}`{in_yaml}"

    def gives_fronts(self, uses: set[str]) -> bool:
        """Whether rows with these columns may take their fronts from elsewhere in the deck."""
        groups = {"kind": "kinds", "id": "extends"} | dict.fromkeys(self.types, "traits")
        return any(groups.get(use) in self.deck for use in uses)

    @cached_property
    def kinds_with_text(self) -> set[str]:
        """Each way of naming a kind that gives its cards their text."""
        return {
            slug(spelling)
            for name, kind in section(self.deck, "kinds").items()
            if isinstance(kind, Entries) and "text" in kind
            for spelling in (name, text_of(kind, "title") or name)
        }


def section(deck: Mapping[str, Value], key: str) -> Mapping[str, Value]:
    """Whatever has the wrong shape counts as empty."""
    value = deck.get(key)
    if isinstance(value, Items):
        return {item: item for item in value if isinstance(item, Text)}
    return value if isinstance(value, Entries) else {}


def text_of(entry: Value, key: str) -> str:
    """The text under `key`, or the entry itself if it is written in its short form."""
    value = entry.get(key) if isinstance(entry, Entries) else entry
    return value if isinstance(value, Text) else ""
