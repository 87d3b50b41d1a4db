"""What sentences need from a deck in some language, and the outline that they form."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

from deckgen.messages import Catalogue
from deckgen.source.schema import Prose


@dataclass(frozen=True)
class OutlineItem:
    """One item of a nested list, in card markup. A move or routine also has a title."""

    text: str
    children: tuple["OutlineItem", ...] = ()
    title: str = ""
    # With these headings, the children are the rows of a table: each a text and then a title.
    columns: tuple[str, ...] = ()
    # Whether it is one generated sentence with no condition, which can be run on from another.
    is_simple: bool = field(default=False, compare=False)


Outline: TypeAlias = tuple[OutlineItem, ...]


def flatten(outline: Iterable[OutlineItem], depth: int = 0) -> Iterator[str]:
    """An outline as lines of card text, with bullets below the top level."""
    for line in outline:
        bullet = "\u2003" * (depth - 1) + "• " if depth else ""
        yield bullet + (f"**{line.title}** {line.text}" if line.title else line.text).strip()
        yield from flatten(line.children, depth + 1)


class Voice(Protocol):
    catalogue: Catalogue

    def prose(self, prose: Prose, card: str | None = None) -> str:
        """An author's text from the rules, with the placeholders of this card filled in."""

    def label(self, name: str, trait: str | None = None) -> str:
        """The title of a card, a kind or a trait's value."""

    def name_as_title(self, name: str) -> str:
        """The title of a move or routine that was given none."""

    def field_title(self, name: str) -> str: ...

    def written_title(self, field: str) -> str | None:
        """A field's title in the deck's own language, or None if there is no such field."""

    def holder_title(self, name: str) -> str:
        """The title of a pile or a counter."""

    def fact(self, card: str, name: str) -> str | int | None:
        """A card's field as printed, or None if it has no such field."""
