"""The `rules:` section of a deck, and the keys with which a card takes part in them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from deckgen.diagnostics import Place
from deckgen.rules.accepting import Accepted
from deckgen.rules.steps import Expression, Script, Titled
from deckgen.source.schema import (
    Flag,
    Id,
    Model,
    Number,
    Word,
    Words,
    as_list,
    between,
    read_id,
    short_form,
)
from deckgen.source.values import Entries, Text, Value

MAX_PLAYERS = 40
MAX_MANY = 100
DEFAULT_TURN_LIMIT = 10_000

Ids = Annotated[tuple[Id, ...], BeforeValidator(as_list)]
PlayerCount = Annotated[int, between(1, MAX_PLAYERS)]


class Players(Model):
    min: PlayerCount
    max: PlayerCount

    @classmethod
    def expand(cls, value: Value) -> Value:
        if isinstance(value, Entries):
            return value
        return Entries([("min", value), ("max", value)], value.place)

    @property
    def counts(self) -> range:
        return range(self.min, self.max + 1)


class Limit(Model):
    """How many cards a pile may hold: of one kind or card, or else in all."""

    max: Expression
    of: Id | None = None
    when_full: Literal["forbid", "replace"] = "forbid"

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("max", value)


class Pile(Model):
    seen_by: Literal["everyone", "owner", "others", "nobody"]
    per: Id | None = None
    many: Annotated[int, between(2, MAX_MANY)] | None = None
    layout: Literal["stack", "row", "grid"] | None = None
    columns: Annotated[int, between(1, 100)] | None = None
    side: Literal["front", "back"] = "front"
    refill_from: Id | None = None
    refill_keeps: Annotated[int, between(0, 100)] = 0
    limit: Annotated[tuple[Limit, ...], BeforeValidator(as_list)] = ()
    title: Words | None = None
    text: Words | None = None

    @property
    def is_spread(self) -> bool:
        """Whether each card has a position that everyone can point to."""
        return self.layout in ("row", "grid") or self.seen_by == "others"


class Counter(Model):
    per: Id | None = None
    seen_by: Literal["everyone", "owner", "nobody"] = "everyone"
    lasts: Literal["game", "round"] = "game"
    holds: Id | None = None
    start: Number = 0
    min: Number | None = None
    max: Number | None = None
    title: Words | None = None
    text: Words | None = None


class Rank(Model):
    most: Expression | None = None
    fewest: Expression | None = None
    text: Words | None = None


class Advice(Model):
    """Something for bots to aim at. Each unit is worth `weight` hundredths of a step to winning."""

    most: Expression | None = None
    fewest: Expression | None = None
    weight: Annotated[int, between(1, 10_000)] = 10


class Adjustable(Model):
    """The range in which `deckgen balance` may move a number. `keep` fixes entries of a list."""

    min: Number
    max: Number
    keep: Annotated[tuple[Number, ...], BeforeValidator(as_list)] = ()
    in_proportion: Flag = False


class Condition(Model):
    when: Expression
    text: Words | None = None

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("when", value)


def _named_types(value: Value) -> Value:
    """`given: card` is short for `given: {card: card}`."""
    if isinstance(value, Entries):
        return value
    return Entries([(read_id(name), name) for name in as_list(value)], value.place)


Given = Annotated[dict[Id, Id], BeforeValidator(_named_types)]


class Definition(Model):
    """A named formula."""

    is_: Expression | None = Field(None, alias="is")
    cases: dict[Expression, Expression] = Field(default_factory=dict)
    given: Given = Field(default_factory=dict)
    title: Words | None = None
    text: Words | None = None

    @classmethod
    def expand(cls, value: Value) -> Value:
        return short_form("is", value)


class Routine(Titled):
    given: Given = Field(default_factory=dict)


class Rounds(Model):
    """With neither `count` nor `until`, there is one."""

    phases: dict[Id, Titled]
    count: Expression | None = None
    until: Expression | None = None
    dealer: Literal["left", "right", "stays"] = "left"


class RulesSection(Model):
    players: Players
    teams: Annotated[int, between(2, MAX_PLAYERS)] | None = None
    cooperative: Flag = False
    order: dict[Id, Ids] = Field(default_factory=dict)
    terms: dict[Id, Definition] = Field(default_factory=dict)
    piles: dict[Id, Pile]
    counters: dict[Id, Counter] = Field(default_factory=dict)
    setup: Script = ()
    first: Expression | None = None
    turn: Script = ()
    rounds: Rounds | None = None
    end_of_turn: Script = ()
    routines: dict[Id, Routine] = Field(default_factory=dict)
    win: Condition | None = None
    lose: Condition | None = None
    end: Condition | None = None
    ranking: Annotated[tuple[Rank, ...], BeforeValidator(as_list)] = ()
    advice: Annotated[tuple[Advice, ...], BeforeValidator(as_list)] = ()
    totals: dict[Id, Number] = Field(default_factory=dict)
    adjustable: dict[Word, Adjustable] = Field(default_factory=dict)
    accept: Accepted = Field(default_factory=dict)
    recorded_win: Annotated[tuple[Word, ...], BeforeValidator(as_list)] = ()
    goal: Words | None = None
    turn_limit: Annotated[int, between(1, 1_000_000)] = DEFAULT_TURN_LIMIT
    seconds_per_turn: Annotated[int, between(1, 3600)] | None = None
    lesson_minutes: Annotated[int, between(1, 1440)] | None = None

    @property
    def main_scripts(self) -> tuple[Script, ...]:
        """Those that run without being called."""
        return self.setup, self.turn, self.end_of_turn, *(p.do for p in self.phases.values())

    @property
    def phases(self) -> dict[Text, Titled]:
        return self.rounds.phases if self.rounds else {}

    @property
    def play_place(self) -> Place:
        """What to blame for a fault of the play as a whole."""
        return self.turn[0].place if self.turn else (self.rounds or self).place


class Reaction(Model):
    before: Ids = ()
    after: Ids = ()
    if_: Expression | None = Field(None, alias="if")
    do: Script


class Behaviour(Model):
    """What a card does. Kinds and traits may give any of these to their cards."""

    starts_in: Word | None = None
    discard_to: Word | None = None
    plays_to: Word | None = None
    min_players: PlayerCount | None = None
    stands_for: Ids = ()
    when_played: Script | None = None
    when_drawn: Script | None = None
    when_swapped: Script | None = None
    reaction: Reaction | None = None

    @property
    def first_pile(self) -> str:
        return self.starts_in or "deck"
