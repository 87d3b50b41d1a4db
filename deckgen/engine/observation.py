"""All that a bot is given: its own question, and worlds that fit what it knows."""

from collections.abc import Sequence
from random import Random

from deckgen.engine.machine import Machine, Site
from deckgen.engine.position import Option, scramble
from deckgen.rules import kernel as k


def shown_options(machine: Machine) -> set[int]:
    """The cards that the player who is being asked has been given to choose among."""
    node = machine.site.node
    if not isinstance(node, k.Choose):
        return set(machine.purse)
    return {value for n, value in machine.options if node.branches[n].values == "card"}


def unseen_cards(machine: Machine, seat: int) -> list[list[int]]:
    """The cards whose faces a seat does not know, in groups that look alike from behind."""
    board, bit = machine.board, 1 << seat
    known = {card for card, mask in machine.known.items() if mask & bit}
    if machine.player == seat:
        known |= shown_options(machine)
    where, is_hidden, families = machine.where, board.hidden_from[seat], machine.families.members
    unseen = ([card for card in family if is_hidden[where[card]]] for family in families)
    return [[c for c in cards if c not in known] if known else cards for cards in unseen if cards]


def resampled(machine: Machine, seat: int, random: Random) -> Machine:
    """A copy in which all that the seat cannot know, future shuffles included, is drawn afresh."""
    world = machine.copy()
    world.seed, world.watch = random.getrandbits(64), None
    world.used = [set()] * machine.board.players
    world.face = face = machine.face[:]
    for cards in unseen_cards(machine, seat):
        designs = sorted([face[card] for card in cards])
        scramble(cards, random)
        for card, design in zip(cards, designs, strict=True):
            face[card] = design
    return world


class Observation:
    """The view of whichever player is being asked."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def seat(self) -> int:
        return self._machine.player

    @property
    def options(self) -> Sequence[Option]:
        return self._machine.options

    @property
    def site(self) -> Site:
        return self._machine.site

    @property
    def bill(self) -> int:
        return self._machine.bill

    def worths(self) -> dict[int, int]:
        return self._machine.worths()

    def faces(self) -> dict[int, int]:
        """The design of each card in the purse."""
        return {card: self._machine.face[card] for card in self._machine.purse}

    def imagine(self, random: Random) -> Machine:
        return resampled(self._machine, self.seat, random)
