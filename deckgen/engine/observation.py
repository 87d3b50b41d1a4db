"""All that a bot is given: its own question, and worlds that fit what it knows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from deckgen.engine.ids import cards_in, counter_base
from deckgen.engine.machine import Machine, Site
from deckgen.engine.position import Option, scramble
from deckgen.rules import kernel as k


def shown_options(machine: Machine) -> set[int]:
    """The cards that the player who is being asked has been given to choose among."""
    node = machine.site.node
    if not isinstance(node, k.Choose):
        return set(machine.purse)
    return {c for n, value in machine.options for c in cards_in(value, node.branches[n].values)}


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
        if machine.clues:
            _fit_clues(world, seat, cards)
    for cell, (_, among, player) in machine.hidden.items():
        if player != seat:
            world.hide(cell, random.choice(among), among, player)
    for counter in machine.board.secret_counters:
        if not machine.board.sees_counter[counter] >> seat & 1:
            world.counters[counter] = _guess(world, counter, random)
    return _with_secrets_redone(world, random) if world.seal and world.player == seat else world


def _fit_clues(world: Machine, seat: int, cards: list[int]) -> None:
    """Give each card a face that fits what the seat was told: a matching, by augmenting paths."""
    allowed = {card: world.clues[card, seat] for card in cards if (card, seat) in world.clues}
    faces = [world.face[card] for card in cards]
    takers: dict[int, int] = {}

    def match(card: int, tried: set[int]) -> bool:
        fitting = [n for n, face in enumerate(faces) if face in allowed[card] and n not in tried]
        # Faces are in order, so start from a place that follows from the shuffle.
        fitting.sort(key=lambda n: (n in takers, hash((cards[n], card, world.seed))))
        for n in fitting:
            if n not in tried:
                tried.add(n)
                if n not in takers or match(takers[n], tried):
                    takers[n] = card
                    return True
        return False

    for card in allowed:
        match(card, set())
    matched = set(takers.values())
    others = (card for card in cards if card not in matched)
    for n, face in enumerate(faces):
        world.face[takers[n] if n in takers else next(others)] = face


def _guess(world: Machine, counter: int, random: Random) -> int:
    """Any value that a secret counter can have; for a number with no bounds, its first."""
    board = world.board
    base, rules = counter_base(board, counter), board.rules
    declared = rules.counters[board.program.counters[counter].name]
    if base in ("number", "decimal"):
        least, most = declared.min, declared.max
        return declared.start if least is None or most is None else random.randint(least, most)
    if base.startswith("trait:"):
        return random.randrange(len(rules.values_of(base.removeprefix("trait:"))))
    return random.randrange({"truth": 2, "player": board.players}.get(base, len(rules.designs)))


def _with_secrets_redone(world: Machine, random: Random) -> Machine:
    """Go back to where everyone began to choose at once, and have the others choose afresh."""
    assert world.seal
    seat, again = world.player, world.copy()
    own = [option for player, option in world.seal.answers if player == seat]
    again.frames, again.seal = (
        [frame[:] for frame in world.seal.frames],
        world.seal._replace(answers=()),
    )
    again.run(world.seal.block)
    while again.seal and again.player != k.NOTHING and (own or again.player != seat):
        is_own = again.player == seat and own[0] in again.options
        option = own[0] if is_own else random.choice(again.options)
        del own[: again.player == seat]
        again.choose(option)
    # Only a choice that depends on a peek can have come out differently.
    is_same = again.player == seat and (again.site, again.options) == (world.site, world.options)
    return again if is_same else world


def _forget_backs(world: Machine, random: Random) -> None:
    """To a bot, any card whose back has not been turned up may have the back of another like it."""
    board, face = world.board, world.face
    shows_back = [board.rules.piles[pile.name].side == "back" for pile in board.program.piles]
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for card, design in enumerate(face[:-1]):
        if design in board.fronts and not (shows_back[world.where[card]] or world.is_up(card)):
            alike[board.fronts[design]].append(card)
    for cards in alike.values():
        designs = sorted(face[card] for card in cards)
        scramble(cards, random)
        for card, design in zip(cards, designs, strict=True):
            face[card] = design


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
        world = resampled(self._machine, self.seat, random)
        if world.board.fronts:
            _forget_backs(world, random)
        return world
