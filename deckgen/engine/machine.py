"""Runs generated code: blocks that each return the next one, over a stack of frames."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any, NamedTuple, Self, TypeAlias

from deckgen.diagnostics import Place
from deckgen.engine.cycles import CardEquivalence
from deckgen.engine.faults import MAX_DEPTH, fault
from deckgen.engine.position import Option, Position
from deckgen.engine.setup import Setup
from deckgen.rules import kernel as k
from deckgen.rules.kernel import NOTHING

# A frame holds the block to return to, and then the procedure's slots.
Frame: TypeAlias = list[Any]
# Called with the machine, the top frame, and the piles, counters and faces.
Code: TypeAlias = Callable[["Machine", Frame, list[list[int]], list[int], list[int]], Any]
# The turns for which random play does not look for a repeated position.
_EARLY = 100


@dataclass(frozen=True, eq=False)
class Site:
    """A point at which a player is asked, and the block that goes on from each branch."""

    node: k.Choose | k.Pay
    blocks: tuple[Code, ...]
    # How a branch that was taken is noted in `Machine.used`.
    marks: tuple[int, ...]
    # By each branch that is a blind pick: what lists the cards at its positions.
    blind: dict[int, Code]


@dataclass(frozen=True, eq=False)
class Compiled:
    setup: Code
    next_turn: Code
    frame_size: int
    sites: tuple[Site, ...]
    equivalence: CardEquivalence
    source: str


class Seal(NamedTuple):
    """Where some secret choices began, and those made since, each with its player."""

    frames: list[Frame]
    block: Code
    answers: tuple[tuple[int, Option], ...] = ()


class Machine(Position):
    """Until the game has an outcome, it rests at a `site`, waiting for `player`.

    At a choice there are `options`. At a payment there are none, but a `bill` and a `purse`.
    """

    __slots__ = (
        *("compiled", "frames", "site", "player", "options", "bill", "purse", "chosen"),
        *(
            "used",
            "imagined",
            "ends_with_round",
            "takes_notes",
            "unasked",
            "luck",
            "sections",
            "seal",
        ),
    )

    site: Site
    luck: Callable[[], float]

    def __init__(self, board: Setup, compiled: Compiled, seed: int) -> None:
        super().__init__(board, compiled.equivalence, seed)
        self.compiled = compiled
        self.frames: list[Frame] = [[0] * compiled.frame_size]
        self.player, self.bill = NOTHING, 0
        self.options: Sequence[Option] = ()
        self.purse: Sequence[int] = ()
        self.chosen: Any = None
        # For each seat, the designs that it has used, and the marks of the branches it has taken.
        self.used: list[set[int]] = [set() for _ in board.seats]
        # An imagined game stops before the next move or turn, and skips surprises.
        self.imagined = False
        # Whether it stops before another round would begin.
        self.ends_with_round = False
        # The choices that are to be made by `luck`, without coming to rest. Negative for all.
        self.unasked = 0
        # Asking is cheaper than a call that does nothing.
        self.takes_notes = type(self).note is not Machine.note
        # Those that are open: the level of each, its number of frames, and the block at its end.
        self.sections: tuple[tuple[k.Level, int, Code], ...] = ()
        self.seal: Seal | None = None

    def start(self) -> Self:
        self.run(self.compiled.setup)
        return self

    def copy(self) -> "Machine":
        """The copy shares `used`, which only a playtest reads."""
        other = Machine.__new__(Machine)
        self.copy_into(other)
        other.compiled, other.used, other.imagined = self.compiled, self.used, self.imagined
        # A list in a slot is replaced, never changed, so frames need no deeper copy.
        other.frames = list(map(list.copy, self.frames))
        other.player, other.options = self.player, self.options
        other.bill, other.purse = self.bill, self.purse
        other.sections, other.seal, other.unasked = self.sections, self.seal, 0
        other.ends_with_round, other.takes_notes = self.ends_with_round, False
        if self.player != NOTHING:
            other.site = self.site
        return other

    def worths(self) -> dict[int, int]:
        """What each card in the purse pays."""
        node, face = self.site.node, self.face
        assert isinstance(node, k.Pay)
        return {card: node.worth[face[card]] for card in self.purse}

    def blind_picks(self) -> dict[Option, int]:
        """The card that each option would pick by its position."""
        picks = {}
        for branch, lister in self.site.blind.items():
            for card in lister(self, self.frames[-1], self.piles, self.counters, self.face):
                picks[branch, self.position(card)] = card
        return {option: picks[option] for option in self.options if option in picks}

    def choose(self, option: Option) -> None:
        branch, self.chosen = option
        if self.seal:
            self.seal = self.seal._replace(answers=(*self.seal.answers, (self.player, option)))
        self.run(self.site.blocks[branch])

    def choose_at_random(self, luck: Callable[[], float], most: int) -> int:
        """As `choose`, at least once, and at most so many times in a row. Counts the choices.

        Who has seen which card is no longer kept track of.
        """
        option = self.options[floor(luck() * len(self.options))]
        # A machine of any other class takes note of each choice.
        unasked = most - 1 if type(self) is Machine else 0
        self.luck, self.unasked = luck, unasked
        self.choose(option)
        made, self.unasked = 1 + unasked - self.unasked, 0
        return made

    def pay(self, cards: Sequence[int]) -> None:
        self.chosen = cards
        self.used[self.player].update(map(self.face.__getitem__, cards))
        self.run(self.site.blocks[0])

    def run(self, block: Code | None) -> None:
        frames, piles, counters, face = self.frames, self.piles, self.counters, self.face
        self.player = NOTHING
        while block:
            block = block(self, frames[-1], piles, counters, face)

    def _repeats(self, player: int) -> bool:
        """Most games end before a search could pay, so one that nobody records begins it late."""
        is_early = self.unasked and self.turns < _EARLY and 10 * self.turns < self.board.turn_limit
        return not is_early and super()._repeats(player)

    def call(self, frame: Frame, place: Place) -> None:
        self.frames.append(frame)
        self.fuel -= 1
        self.work -= 60
        if len(self.frames) > MAX_DEPTH or self.fuel < 0:
            fault("steps" if self.fuel < 0 else "depth", place)
        if self.work < 0:
            fault("work", place)

    def note(self, landmark: int) -> None:
        """Only a game that a playtest watches takes any notice."""

    def open(self, level: k.Level, name: str, end: Code) -> None:
        self.sections += ((level, len(self.frames), end),)

    def leave(self, level: k.Level) -> Code | None:
        """The block at the end of the innermost section of this level, which closes it."""
        for index in reversed(range(len(self.sections))):
            found, depth, end = self.sections[index]
            if found == level:
                del self.frames[depth:]
                self.sections, self.announced = self.sections[: index + 1], 0
                return end
        return None

    def begin_secrets(self, block: Code) -> Code:
        self.seal = Seal([frame[:] for frame in self.frames], block)
        return block

    def end_secrets(self) -> None:
        self.seal = None

    def end_phase(self) -> Code:
        del self.frames[1:]
        self.announced = 0
        following: Code = self.frames[0][0]
        return following
