"""A position: where each card is, who knows it, and whose turn it is."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Literal, Self, TypeAlias

from deckgen.diagnostics import Place
from deckgen.engine.cycles import CardEquivalence, Watch
from deckgen.engine.deductions import Deduction
from deckgen.engine.faults import MAX_STEPS_PER_TURN, MAX_WORK, WORK_PER_TURN, fault
from deckgen.engine.setup import Setup, seating
from deckgen.rules.kernel import NOTHING
from deckgen.rules.schema import MAX_PLAYERS

Outcome: TypeAlias = Literal["finished", "stuck", "endless", "unfinished"]
# A branch of the choice being asked, and its value if it has one.
Option: TypeAlias = tuple[int, int]

_MASK = 2**64 - 1
# Finding a card this near the bottom of its pile is part of the price of moving it.
_NEAR = 30
# Among the players who know a card, this bit says that it has been turned up.
FACE_UP = 1 << MAX_PLAYERS


def scramble(cards: list[int], random: Random) -> None:
    """Uses only `random()`, the one method whose results Python promises to keep."""
    # Each card's key is the next number. Unlike a lambda, this makes no Python call for a card.
    cards.sort(key=partial(next, iter(random.random, None)))


class Position:
    """Cards are numbered tokens, and `face` says which design each one is.

    Nothing else depends on a token's number, so a hidden world is resampled by permuting faces:
    tokens held in frames and pending choices stay valid.
    """

    __slots__ = (
        *("board", "equivalence", "piles", "where", "face", "known", "counters", "seating"),
        *("current", "next", "turns", "fuel", "seed", "announced", "stirred", "watch"),
        *("outcome", "winners", "blame", "families", "work", "clues", "spots", "hidden"),
        *("deduced", "is_watched"),
    )

    def __init__(self, board: Setup, equivalence: CardEquivalence, seed: int) -> None:
        self.board, self.equivalence, self.seed = board, equivalence, seed & _MASK
        # The top of a pile is its last card.
        self.piles = list(map(list.copy, board.piles))
        self.where, self.face = board.where[:], board.face
        # Who knows a card, besides those who see its pile.
        self.known: dict[int, int] = {}
        # By card and seat: the designs that it has been told the card is among. Never changed.
        self.clues: dict[tuple[int, int], frozenset[int]] = {}
        # The position of each card in a grid, where one that leaves makes a gap. Never changed.
        self.spots = {c: n for grid in board.grids for n, c in enumerate(self.piles[grid], 1)}
        # By cell: a secret choice, what else it might have been, and who made it. Never changed.
        self.hidden: dict[int, tuple[int, tuple[int, ...], int]] = {}
        # By hidden hand: what the table has worked out about it. Never changed.
        self.deduced: dict[int, Deduction] = {}
        # Whether anybody is working such things out. Nobody can test what only backs show.
        self.is_watched = not board.fronts
        self.families = board.families
        self.counters = board.counters[:]
        self.seating = board.seating
        self.current = self.turns = 0
        self.next = NOTHING
        # The steps that the turn has left, and the work that the game has.
        self.fuel, self.work = MAX_STEPS_PER_TURN, MAX_WORK
        # A stack of bits: whether each card that is being announced has been prevented.
        self.announced = 0
        # Whether a choice or chance has had a say since the turn began.
        self.stirred = True
        self.watch: Watch | None = None
        self.outcome: Outcome | None = None
        self.winners: tuple[int, ...] = ()
        # The rule at which a player had no move.
        self.blame: Place | None = None

    def copy_into(self, other: Self) -> None:
        other.board, other.equivalence, other.face = self.board, self.equivalence, self.face
        other.piles = list(map(list.copy, self.piles))
        other.where, other.known, other.counters = self.where[:], {**self.known}, self.counters[:]
        other.seating, other.current, other.next = self.seating, self.current, self.next
        other.turns, other.fuel, other.seed = self.turns, self.fuel, self.seed
        other.announced, other.stirred, other.watch = self.announced, self.stirred, self.watch
        other.outcome, other.winners, other.blame = self.outcome, self.winners, self.blame
        other.families, other.work, other.clues = self.families, self.work, self.clues
        other.spots, other.hidden = self.spots, self.hidden
        other.deduced, other.is_watched = self.deduced, self.is_watched

    def spend(self, work: int, place: Place) -> None:
        """The methods below have no place to blame, so they leave the test to the next loop."""
        self.work -= work
        if self.work < 0:
            fault("work", place)

    def knows(self, seat: int, card: int) -> bool:
        return bool((self.board.sees[self.where[card]] | self.known.get(card, 0)) >> seat & 1)

    def move(self, card: int, pile: int) -> None:
        where, piles = self.where, self.piles
        source = where[card]
        where[card] = pile
        cards = piles[source]
        if cards[-1] == card:
            cards.pop()
        else:
            del cards[index := cards.index(card)]
            if index > _NEAR:
                self.work -= index >> 1
        piles[pile].append(card)
        if self.known or self.board.needs_following[source][pile] or self.clues or self.deduced:
            self._follow(card, source, pile)

    def _fill_gap(self, card: int, grid: int) -> None:
        self.work -= len(self.spots)
        taken = {self.spots[other] for other in self.piles[grid] if other != card}
        self.spots = self.spots | {card: next(n for n in count(1) if n not in taken)}

    def position(self, card: int) -> int:
        """From 1, at the bottom of its pile or the start of its row."""
        pile = self.where[card]
        if pile in self.board.grids:
            return self.spots[card]
        self.work -= len(self.piles[pile]) >> 2
        return self.piles[pile].index(card) + 1

    def move_under(self, card: int, pile: int) -> None:
        self.move(card, pile)
        self.piles[pile].insert(0, self.piles[pile].pop())

    def insert(self, card: int, pile: int, index: int) -> None:
        self.move(card, pile)
        self.piles[pile].insert(index, self.piles[pile].pop())

    def _follow(self, card: int, source: int, pile: int) -> None:
        known, board = self.known, self.board
        saw, sees = board.sees[source], board.sees[pile]
        if pile in board.grids:
            self._fill_gap(card, pile)
        if source in self.deduced:
            self._note_leaving(card, source, sees | known.get(card, 0))
        if not (known or saw & ~sees or self.clues):
            return
        before = known.pop(card, 0) & ~FACE_UP
        if saw and saw != board.everyone and not board.is_spread[source]:
            self._lose_track(card, source, before, sees)
            before = 0
        if remember := (saw | before) & ~sees:
            known[card] = remember

    def _note_leaving(self, card: int, hand: int, watchers: int) -> None:
        is_shown = watchers & self.board.everyone == self.board.everyone
        deduction = self.deduced[hand].losing(card, self.face[card] if is_shown else NOTHING)
        self.deduced = self.deduced | {hand: deduction}
        if not (self.piles[hand] and deduction.sets):
            del self.deduced[hand]

    def deduce(self, hand: int, designs: Sequence[int], has: bool) -> None:
        """The table learns that the hand has a card of one of these designs, or has none."""
        before, some = self.deduced.get(hand, Deduction()), frozenset(designs)
        cards, every = len(self.piles[hand]), self.board.designs
        after = before.having(some) if has else before.lacking(some, cards, every)
        self.deduced = self.deduced | {hand: after}

    def _lose_track(self, card: int, hand: int, knew: int, watchers: int) -> None:
        """From outside a hand, nobody can tell which of its cards has left, except by its face."""
        known, face, look = self.known, self.face, self.families.look
        self.work -= 2 * len(self.piles[hand])
        if watchers != self.board.everyone:
            self.families = self.families.mixing([card, *self.piles[hand]])
        if self.clues:
            self._forget_clues([card, *self.piles[hand]])
        fooled = watchers & ~knew
        for other in self.piles[hand]:
            if other not in known or (mask := known[other]) >= FACE_UP:
                continue
            if look[other] == look[card]:
                mask &= watchers
            if face[other] == face[card]:
                mask, fooled = mask & ~fooled, fooled & ~mask
            if mask:
                known[other] = mask
            else:
                del known[other]

    def reveal(self, cards: Sequence[int], players: Sequence[int]) -> None:
        self.work -= 5 * (len(cards) + len(players))
        viewers = sum({1 << player for player in players})
        for card in cards:
            if new := viewers & ~self.board.sees[self.where[card]]:
                self.known[card] = self.known.get(card, 0) | new
        if self.deduced and viewers == self.board.everyone:
            shown = {card: self.face[card] for card in cards}
            self.deduced = {hand: each.showing(shown) for hand, each in self.deduced.items()}

    def flip(self, cards: Sequence[int], up: bool) -> None:
        """Everyone remembers a card that has been turned back."""
        self.work -= 5 * len(cards)
        for card in cards:
            if up:
                self.known[card] = FACE_UP | self.board.everyone
            elif card in self.known:
                self.known[card] &= ~FACE_UP

    def is_up(self, card: int) -> bool:
        return self.known.get(card, 0) >= FACE_UP

    def tell(self, card: int, designs: Sequence[int], players: Sequence[int]) -> None:
        self.work -= len(self.clues) + len(players) * len(designs)
        self.clues, told = {**self.clues}, frozenset(designs)
        for seat in players:
            self.clues[card, seat] = told & self.clues.get((card, seat), told)

    def hide(self, cell: int, value: int, among: Sequence[int], player: int) -> None:
        self.work -= len(among) + len(self.hidden)
        self.hidden = self.hidden | {cell: (value, tuple(among), player)}

    def _forget_clues(self, cards: Sequence[int]) -> None:
        self.work -= len(self.clues) + len(cards)
        lost = set(cards)
        self.clues = {key: designs for key, designs in self.clues.items() if key[0] not in lost}

    def shuffle(self, pile: int) -> None:
        cards = self.piles[pile]
        if len(cards) > 1:
            self.work -= 250 + 30 * len(cards)
            scramble(cards, Random(self._roll()))
            self.families = self.families.mixing(cards)
            for card in cards if self.known else ():
                self.known.pop(card, None)
            if self.clues:
                self._forget_clues(cards)
            if pile in self.board.grids:
                self.lay_out(cards)

    def lay_out(self, grid: Sequence[int]) -> None:
        """Put a grid's cards, in their new order, back into the same positions."""
        self.spots = self.spots | dict(zip(grid, sorted(self.spots[c] for c in grid), strict=True))

    def pick(self, among: Sequence[int], values: str) -> int:
        return among[self._roll() * len(among) >> 64] if len(among) > 1 else among[0]

    def _roll(self) -> int:
        """SplitMix64, whose whole state is one integer, so that a copy costs nothing."""
        self.stirred = True
        mixed = self.seed = (self.seed + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31

    def distinct(self, cards: Sequence[int]) -> Sequence[int]:
        """One of each design from each pile."""
        if len(cards) < 2:
            return cards
        self.work -= 5 * len(cards)
        face, where = self.face, self.where
        first: dict[tuple[int, int], int] = {}
        for card in cards:
            if (key := (face[card], where[card])) not in first:
                first[key] = card
        return list(first.values())

    def distinct_groups(self, groups: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """One of each mix of designs."""
        first: dict[object, tuple[int, ...]] = {}
        for group in groups:
            self.work -= 10 + 5 * len(group)
            first.setdefault(tuple(sorted((self.face[c], self.where[c]) for c in group)), group)
        return list(first.values())

    def prevent(self) -> None:
        self.announced |= 1

    def lose(self, player: int) -> None:
        self.work -= self.board.players
        self.seating = seating(self.board.players, frozenset(self.seating.opponents[player]))

    def finish(self, winners: Iterable[int]) -> None:
        self.outcome, self.winners = "finished", tuple(sorted(set(winners)))

    def get_stuck(self, place: Place) -> None:
        self.outcome, self.blame = "stuck", place

    def begin_turn(self, player: int, follows_on: bool) -> bool:
        """As `pass_turn`, in a phase. Turns of different steps are never taken for a repeat."""
        self.next, self.stirred = player, self.stirred or not follows_on
        return self.pass_turn()

    def pass_turn(self) -> bool:
        """Begin the next turn, unless the game has run too long or is seen to repeat."""
        turns = self.turns
        if self.next == NOTHING:
            player = self.seating.left[self.current] if turns else self.seating.players[0][0]
        else:
            player, self.next = self.seating.players[self.next][0], NOTHING
        if self.stirred:
            self.stirred, self.watch = False, None
        elif self._repeats(player):
            return False
        if turns >= self.board.turn_limit:
            self.outcome = "unfinished"
            return False
        if self.work < MAX_WORK - WORK_PER_TURN:
            self.spend(0, self.board.rules.spec.play_place)
            self.work += WORK_PER_TURN
        self.current, self.fuel, self.turns = player, MAX_STEPS_PER_TURN, turns + 1
        return True

    def _repeats(self, player: int) -> bool:
        piles, watch = self.piles, self.watch
        sizes = list(map(len, piles))
        if watch:
            if not watch.cards_moved and piles != watch.piles:
                watch = self.watch = watch._replace(cards_moved=True)
            is_alike = sizes == watch.sizes and self._key(player) == watch.key
            self.work -= 3 * len(self.face) if is_alike else 0
            if is_alike and self._classes(piles) == self._classes(watch.piles):
                self.outcome = "endless" if watch.cards_moved else "stuck"
                return True
        if not watch or self.turns >= watch.until:
            span = 2 * watch.span if watch else 2
            snapshot = list(map(list.copy, piles))
            self.watch = Watch(snapshot, sizes, self._key(player), span, self.turns + span)
        return False

    def _key(self, player: int) -> object:
        up = [card for card, mask in self.known.items() if mask >= FACE_UP] if self.known else []
        counters = list(map(self.counters.__getitem__, self.equivalence.counters))
        return player, self.seating, counters, sorted(up)

    def _classes(self, piles: list[list[int]]) -> list[int]:
        classes, face = self.equivalence.classes, self.face
        return [classes[face[card]] for pile in piles for card in pile]
