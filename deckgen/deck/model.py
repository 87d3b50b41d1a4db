"""A validated deck."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from deckgen.deck.games.model import ReadyMade
from deckgen.deck.spreadsheet.reading import TableReading
from deckgen.diagnostics import Diagnostic, Place
from deckgen.messages import Message
from deckgen.rules.accepting import Acceptance, acceptance_of
from deckgen.rules.checks import CheckedRules
from deckgen.rules.model import Fact
from deckgen.source.values import Entries, Text

Flip: TypeAlias = Literal["long", "short"]


def is_emoji(text: str) -> bool:
    """Whether it is pictures from the keyboard, which no file's name is."""
    sorts = set(map(unicodedata.category, text[:40]))
    return "So" in sorts and sorts <= {"So", "Sk", "Mn", "Me", "Cf", "Zs"}


@dataclass(frozen=True)
class Picture:
    """A file that exists inside its deck's folder, and the place that names it."""

    path: Path
    place: Place
    # How far it reaches past each edge of the card, if it brings its own bleed.
    bleed_mm: float | None = None
    # A picture that was pasted into a workbook is here, and has no file of its own.
    data: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Panel:
    name: str
    title: Message | None
    label: Message | None
    image: Picture | None
    marked: bool
    # One that stands in for a picture.
    emoji: str | None = None


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a card. Cards that share a back share the object."""

    place: Place
    color: str
    layout: Text | None = None
    symbol: Text | None = None
    image: Picture | None = None
    # As it was written, which is known even if the deck was read without its pictures.
    image_name: Text | None = None
    title: Message | None = None
    subtitle: Message | None = None
    text: Message | None = None
    flavor: Message | None = None
    label: Message | None = None
    corner: Message | None = None
    corner_unit: Message | None = None
    qr: Text | None = None
    # Whether it is a side of a flash card, whose words are its title if short and else its text.
    flash: bool = False
    # The fields that it lists, each with its title.
    rows: tuple[str, ...] = ()
    panels: tuple[Panel, ...] = ()

    @property
    def messages(self) -> list[Message]:
        inner = (each for panel in self.panels for each in (panel.title, panel.label))
        return [value for value in (*vars(self).values(), *inner) if isinstance(value, Message)]


@dataclass(frozen=True, eq=False)
class Group:
    """A kind of card, or one value of a trait."""

    id: str
    title: Message
    about: Message | None
    color: str
    symbol: Text | None


@dataclass(frozen=True)
class Field:
    """`per` names the kind whose cards label a list of numbers, one each, in order."""

    id: str
    type: str
    title: Message
    per: str | None = None
    reverse: str | None = None
    print: Literal["front", "back", "no"] | None = None
    unit: str | None = None


@dataclass(frozen=True, eq=False)
class Card:
    """One design. `about` is for the booklet; below `min_players` the card stays in the box."""

    id: str
    place: Place
    copies: int
    set: str
    kind: Group | None
    front: Face
    back: Face
    about: Message | None
    facts: Mapping[str, Fact]
    texts: Mapping[str, Message]
    min_players: int | None


@dataclass(frozen=True, eq=False)
class CardSet:
    """Cards of one size, which print as one PDF named after the set."""

    id: str
    place: Place
    title: Message
    size_mm: tuple[float, float]
    flip: Flip
    cards: tuple[Card, ...]
    # Whether it is printed once for the whole class, on one side of ordinary paper.
    is_handout: bool = False

    @property
    def count(self) -> int:
        return sum(card.copies for card in self.cards)


@dataclass(frozen=True)
class Ruling:
    """A gap in a game's source: what the source says, what we play, and why."""

    source: Message
    play: Message
    why: Message | None


@dataclass(frozen=True)
class Guide:
    """For the teacher. `science` is where the game bends it; `invented`, the numbers we made up."""

    aims: tuple[Message, ...]
    introduction: tuple[Message, ...]
    # Minutes, and what to do in them.
    lesson: tuple[tuple[int, Message], ...]
    questions: tuple[Message, ...]
    science: tuple[Message, ...]
    invented: tuple[Message, ...]
    notes: tuple[Message, ...]
    # For each question, its answer if it has one.
    answers: tuple[Message | None, ...] = ()


@dataclass(frozen=True)
class Variant:
    id: str
    title: Message
    text: Message


@dataclass(frozen=True, eq=False)
class Deck:
    name: str
    place: Place
    language: str
    title: Message
    subtitle: Message | None
    about: Message | None
    ages: Message | None
    cover: Picture | None
    color: str
    # The font chosen for `titles` and for `text`, if any.
    fonts: Mapping[str, Text]
    credits: tuple[Message, ...]
    guide: Guide | None
    cards: tuple[Card, ...]
    sets: tuple[CardSet, ...]
    kinds: Mapping[str, Group]
    traits: Mapping[str, Mapping[str, Group]]
    fields: Mapping[str, Field]
    numbers: Mapping[str, int]
    rules: CheckedRules | None
    rulings: tuple[Ruling, ...]
    variants: tuple[Variant, ...]
    # The variant whose changes this deck already has.
    variant: Variant | None
    # The deck as written, with what it extends and its variant merged in.
    source: Entries
    warnings: tuple[Diagnostic, ...] = ()
    # Rules that are plain words: they are printed, and not played.
    rules_text: Message | None = None
    # How each of its spreadsheets was read.
    tables: tuple[TableReading, ...] = ()
    # Whether a `{name}` in a cell prints as typed if it names nothing.
    braces: bool = False
    look: Text | None = None
    icons: Mapping[str, Picture] = field(default_factory=dict)
    game: ReadyMade | None = None

    @property
    def folder(self) -> Path:
        return self.place.file.path.parent

    @cached_property
    def by_id(self) -> dict[str, Card]:
        return {card.id: card for card in self.cards}

    def acceptance(self, found: Diagnostic) -> Acceptance | None:
        """The entry under `accept:` that covers a warning."""
        return acceptance_of(found, self.rules.spec.accept, self.source) if self.rules else None

    def unaccepted(self, found: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
        return tuple(each for each in found if self.acceptance(each) is None)

    def of_kind(self, kind: str | None) -> list[Card]:
        return list(self._by_kind.get(kind, ()))

    @cached_property
    def _by_kind(self) -> dict[str | None, list[Card]]:
        found: dict[str | None, list[Card]] = {}
        for card in self.cards:
            found.setdefault(card.kind.id if card.kind else None, []).append(card)
        return found
