"""All that a bot is given: its own question, and worlds that fit what it knows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random
from typing import TypeAlias

from deckgen.engine.deductions import Designs
from deckgen.engine.ids import cards_in, counter_base
from deckgen.engine.machine import Machine, Site
from deckgen.engine.position import Option, scramble
from deckgen.rules import kernel as k

# The cards that a seat could not see, and the world that it imagined then.
Imagined: TypeAlias = tuple[list[list[int]], Machine]


def shown_options(machine: Machine) -> set[int]:
    """The cards that the player who is being asked has been given to choose among."""
    node = machine.site.node
    if not isinstance(node, k.Choose):
        return set(machine.purse)
    shown: set[int] = set()
    for branch, value in machine.options:
        if (values := node.branches[branch].values) == "card":
            shown.add(value)
        elif values:
            shown.update(cards_in(value, values))
    return shown


def unseen_cards(machine: Machine, seat: int) -> list[list[int]]:
    """The cards whose faces a seat does not know, in groups that look alike from behind."""
    board, bit = machine.board, 1 << seat
    known = {card for card, mask in machine.known.items() if mask & bit}
    if machine.player == seat:
        known |= shown_options(machine)
    where, is_hidden, families = machine.where, board.hidden_from[seat], machine.families.members
    unseen = [[c for c in family if is_hidden[where[c]] and c not in known] for family in families]
    return list(filter(None, unseen))


def resampled(
    machine: Machine, seat: int, random: Random, unseen: list[list[int]] | None = None
) -> Machine:
    """A copy in which all that the seat cannot know, future shuffles included, is drawn afresh."""
    world = machine.copy()
    world.seed, world.watch = random.getrandbits(64), None
    world.used = [set()] * machine.board.players
    world.face = face = machine.face[:]
    unseen = unseen_cards(machine, seat) if unseen is None else unseen
    allowed = _allowed(machine, seat, unseen) if machine.clues or machine.deduced else {}
    for cards in unseen:
        designs = sorted([face[card] for card in cards])
        scramble(designs, random)
        for card, design in zip(cards, designs, strict=True):
            face[card] = design
        if allowed:
            _fit(face, cards, allowed, random)
    for cell, (_, among, player) in machine.hidden.items():
        if player != seat:
            world.hide(cell, random.choice(among), among, player)
    for counter in machine.board.secret_counters:
        if not machine.board.sees_counter[counter] >> seat & 1:
            world.counters[counter] = _guess(world, counter, random)
    return _with_secrets_redone(world, random) if world.seal and world.player == seat else world


def _allowed(machine: Machine, seat: int, unseen: list[list[int]]) -> dict[int, Designs]:
    """The designs that some unseen cards must be among: by clues first, and then by deduction."""
    allowed = {card: designs for (card, told), designs in machine.clues.items() if told == seat}
    open_ = {card for cards in unseen for card in cards}
    for hand, deduction in machine.deduced.items():
        if machine.board.hidden_from[seat][hand]:
            cards = machine.piles[hand]
            sets = deduction.remaining(machine.face[card] for card in cards if card not in open_)
            takers = (card for card in cards if card in open_ and card not in allowed)
            allowed |= dict(zip(takers, sorted(sets, key=len), strict=False))
    return allowed


def _fit(face: list[int], cards: list[int], allowed: dict[int, Designs], random: Random) -> None:
    """Swap faces until each card has one that it is allowed: a matching, by augmenting paths."""
    fitted: set[int] = set()

    def swap(card: int, other: int) -> None:
        face[card], face[other] = face[other], face[card]

    def mend(card: int, tried: set[int]) -> bool:
        wanted = allowed[card]
        holders = [other for other in cards if face[other] in wanted and other not in tried]
        if willing := [o for o in holders if o not in fitted or face[card] in allowed[o]]:
            swap(card, random.choice(willing))
            return True
        tried.update(holders)
        for other in holders:
            swap(card, other)
            if mend(other, tried):
                return True
            swap(card, other)
        return False

    among = set(cards)
    for card in allowed:
        if card in among and (face[card] in allowed[card] or mend(card, {card})):
            fitted.add(card)


def _put_right(
    machine: Machine, unseen: list[list[int]], earlier: Imagined, random: Random
) -> list[int] | None:
    """An earlier world's faces, with those that have been seen since, if that is all the news."""
    were_unseen, world = earlier
    has_news = machine.clues or machine.deduced or machine.seal or machine.board.fronts
    if has_news or world.turns != machine.turns or len(unseen) != len(were_unseen):
        return None
    face, real = world.face[:], machine.face
    for cards, before in zip(unseen, were_unseen, strict=True):
        seen = [] if cards == before else sorted(set(before).difference(cards))
        if len(cards) + len(seen) != len(before):
            return None
        while seen:
            card = seen.pop()
            if face[card] != real[card]:
                holder = random.choice([c for c in cards + seen if face[c] == real[card]])
                face[card], face[holder] = face[holder], face[card]
    return face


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
        self._unseen: list[list[int]] | None = None

    @property
    def unseen(self) -> list[list[int]]:
        if self._unseen is None:
            self._unseen = unseen_cards(self._machine, self.seat)
        return self._unseen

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

    def imagine(self, random: Random, earlier: Imagined | None = None) -> Machine:
        """A world that this seat imagined earlier in the turn is put right, which is quicker."""
        faces = earlier and _put_right(self._machine, self.unseen, earlier, random)
        world = resampled(self._machine, self.seat, random, [] if faces else self.unseen)
        world.face = faces or world.face
        world.deduced, world.is_watched, world.ends_with_round = {}, False, True
        if world.board.fronts:
            _forget_backs(world, random)
        return world
