"""A game that notes all that happens in it, for records and for narration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from deckgen.engine.engine import Engine
from deckgen.engine.machine import Code, Machine
from deckgen.engine.position import Option
from deckgen.rules import kernel as k


@dataclass(frozen=True, slots=True)
class TurnBegan:
    number: int
    seat: int


@dataclass(frozen=True, slots=True)
class Chose:
    seat: int
    node: k.Choose
    branch: k.Branch
    value: int


@dataclass(frozen=True, slots=True)
class Paid:
    seat: int
    bill: int
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Moved:
    card: int
    source: int
    target: int
    seen_by: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    pile: int
    cards: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Picked:
    value: int
    values: str


@dataclass(frozen=True, slots=True)
class Revealed:
    cards: tuple[int, ...]
    seen_by: int


@dataclass(frozen=True, slots=True)
class Counted:
    counter: int
    value: int


@dataclass(frozen=True, slots=True)
class Prevented:
    pass


@dataclass(frozen=True, slots=True)
class Lost:
    seat: int


@dataclass(frozen=True, slots=True)
class Began:
    """A round, or the phase of this name."""

    level: k.Level
    name: str


@dataclass(frozen=True, slots=True)
class TrickWon:
    seat: int


@dataclass(frozen=True, slots=True)
class Flipped:
    cards: tuple[int, ...]
    up: bool


@dataclass(frozen=True, slots=True)
class Told:
    """Some players learn that a card is one of these designs."""

    card: int
    designs: tuple[int, ...]
    seen_by: int


Event: TypeAlias = (
    TurnBegan
    | Chose
    | Paid
    | Moved
    | Shuffled
    | Picked
    | Revealed
    | Counted
    | Prevented
    | Lost
    | Began
    | TrickWon
    | Flipped
    | Told
)


class Fate:
    """May overrule chance, by answering with something other than None."""

    def order(self, cards: Sequence[int]) -> list[int] | None:
        """The cards of a shuffled pile, bottom first."""
        return None

    def pick(self, among: Sequence[int], values: str) -> int | None:
        return None


class _Counters(list[int]):
    note: Callable[[Event], None]

    def __setitem__(self, counter: Any, value: Any) -> None:
        if value != self[counter]:
            self.note(Counted(counter, value))
        super().__setitem__(counter, value)


class EventLog(Machine):
    """Its copies are plain machines, so what bots imagine is not noted."""

    def __init__(self, engine: Engine, players: int, seed: int, fate: Fate | None = None) -> None:
        super().__init__(engine.board(players), engine.compiled, seed)
        self.fate = fate or Fate()
        # What all the chance in the game follows from, unless it is overruled.
        self.first_seed = None if fate else seed
        self.events: list[Event] = []
        # Choices that are made at once wait here until all are.
        self.withheld: list[Event] = []
        self.counters = counters = _Counters(self.counters)
        counters.note = self.events.append

    def choose(self, option: Option) -> None:
        node = self.site.node
        assert isinstance(node, k.Choose)
        events = self.withheld if self.seal else self.events
        events.append(Chose(self.player, node, node.branches[option[0]], option[1]))
        super().choose(option)

    def end_secrets(self) -> None:
        self.events += self.withheld
        self.withheld.clear()
        super().end_secrets()

    def open(self, level: k.Level, name: str, end: Code) -> None:
        if level == "trick":
            self.events.append(TrickWon(self.next))
        elif level != "turn":
            self.events.append(Began(level, name))
        super().open(level, name, end)

    def flip(self, cards: Sequence[int], up: bool) -> None:
        if turned := tuple(card for card in cards if self.is_up(card) != up):
            self.events.append(Flipped(turned, up))
        super().flip(cards, up)

    def tell(self, card: int, designs: Sequence[int], players: Sequence[int]) -> None:
        self.events.append(Told(card, tuple(designs), sum({1 << player for player in players})))
        super().tell(card, designs, players)

    def pay(self, cards: Sequence[int]) -> None:
        self.events.append(Paid(self.player, self.bill, tuple(cards)))
        super().pay(cards)

    def move(self, card: int, pile: int) -> None:
        source = self.where[card]
        super().move(card, pile)
        self.events.append(
            Moved(card, source, pile, self.board.sees[pile] | self.known.get(card, 0))
        )

    def shuffle(self, pile: int) -> None:
        super().shuffle(pile)
        cards = self.piles[pile]
        if len(cards) > 1:
            cards[:] = self.fate.order(cards) or cards
            if pile in self.board.grids:
                self.lay_out(cards)
            self.events.append(Shuffled(pile, tuple(cards)))

    def pick(self, among: Sequence[int], values: str) -> int:
        value = super().pick(among, values)
        if len(among) > 1:
            fated = self.fate.pick(among, values)
            value = value if fated is None else fated
            (self.withheld if self.seal else self.events).append(Picked(value, values))
        return value

    def reveal(self, cards: Sequence[int], players: Sequence[int]) -> None:
        viewers = sum({1 << player for player in players})
        if news := tuple(card for card in cards if viewers & ~self.board.sees[self.where[card]]):
            self.events.append(Revealed(news, viewers))
        super().reveal(cards, players)

    def prevent(self) -> None:
        self.events.append(Prevented())
        super().prevent()

    def lose(self, player: int) -> None:
        self.events.append(Lost(player))
        super().lose(player)

    def pass_turn(self) -> bool:
        if goes_on := super().pass_turn():
            self.events.append(TurnBegan(self.turns, self.current))
        return goes_on
