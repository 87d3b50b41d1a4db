"""The keys of game.yaml. docs/making-a-game.md explains each."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from deckgen.rules.schema import Ids
from deckgen.source.schema import Flag, Id, Model, Raw, Word, Words, as_list, between, short_form
from deckgen.source.values import Value

MAX_ROWS_IN_A_SET = 500

Phrases = Annotated[tuple[Word, ...], BeforeValidator(as_list)]
Paragraphs = Annotated[tuple[Words, ...], BeforeValidator(as_list)]
Preference = Literal["short", "pictures", "numbers", "words", "repeats"]
RowCount = Annotated[int, between(1, MAX_ROWS_IN_A_SET)]


class ColumnEntry(Model):
    """One part that a column of the teacher's table can play."""

    title: Words | None = None
    headings: Phrases = ()
    # It takes all the columns that the others leave: at least `least`, and at most `most`.
    many: Flag = False
    least: Annotated[int, between(0, 200)] = 1
    most: Annotated[int, between(1, 200)] = 200
    # A table with fewer of them is not told of this game.
    usual: Annotated[int, between(0, 200)] = 0
    # Only a heading gives a column this part.
    optional: Flag = False
    same_as: Id | None = None
    # A table may instead have a column of that part for each of these, with it as the heading.
    heads: Id | None = None
    pictured: Flag = False
    prefers: Annotated[tuple[Preference, ...], BeforeValidator(as_list)] = ()


class FinishedEntry(Model):
    """A table of finished cards, each with the last row's answer and the next question."""

    answer: Id
    question: Id
    answer_headings: Phrases
    question_headings: Phrases
    ends: Phrases = ()
    starts: Phrases = ()


class RowsEntry(Model):
    least: RowCount = 1
    enough: RowCount = 12
    most: RowCount = 60
    # The column whose equal cells stay in one set.
    together: Id | None = None
    # Whether sets take rows in turn, so that each has some from all through the list.
    spread: Flag = False
    # The most who share one set, and the rows that each of them needs.
    players: Annotated[int, between(1, 40)] | None = None
    each_player: RowCount = 1
    # With fewer, the game is printed but not played.
    to_play: RowCount = 1
    # Whether the whole class shares one set, and everybody needs a card.
    each_pupil: Flag = False


class Use(Model):
    """A check or a means by its name, and the keys of its own."""

    use: Id
    options: Raw | None = Field(None, alias="with")

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("use", value)


class MakeEntry(Use):
    card: Raw
    jumble: Flag = True


class NoteEntry(Model):
    text: Words
    having: Ids = Field((), alias="if")
    unless: Ids = ()


class SheetEntry(Model):
    """The rules sheet. A part that is left out is written from the deck's `rules`, if any."""

    players: Words | None = None
    goal: Words | None = None
    setup: Paragraphs = ()
    play: Paragraphs = ()
    ending: Paragraphs = ()
    tip: Words | None = None
    # For a game that the engine does not play: the seconds that each of some fact takes.
    seconds: Annotated[int, between(1, 3600)] | None = None
    for_each: Id | None = None


class KeyColumn(Model):
    shows: Word
    title: Raw | None = None

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("shows", value)


class KeyEntry(Model):
    text: Words | None = None
    of: Id | None = None
    columns: Annotated[tuple[KeyColumn, ...], BeforeValidator(as_list)] = ()
    # The cards to picture as they lie in the solution.
    pictures: Id | None = None


class GameFile(Model):
    name: Word | None = None
    extends: Word | None = None
    title: Words
    about: Words
    takes: Word
    order: Annotated[int, between(0, 1000)] = 1000
    square: Flag = False
    lower_wins: Phrases = ()
    columns: dict[Id, ColumnEntry]
    finished: FinishedEntry | None = None
    rows: RowsEntry
    checks: Annotated[tuple[Use, ...], BeforeValidator(as_list)] = ()
    words: dict[Id, Words] = Field(default_factory=dict)
    deck: Raw | None = None
    make: dict[Id, MakeEntry]
    sheet: SheetEntry
    notes: dict[Id, NoteEntry] = Field(default_factory=dict)
    key: KeyEntry | None = None

    @property
    def heading_words(self) -> list[str]:
        """Those that show a table's first row to be its headings."""
        words = [word for column in self.columns.values() for word in column.headings]
        if self.finished:
            words += [*self.finished.answer_headings, *self.finished.question_headings]
        return list(map(str, words))
