"""What one seat may know of a game, in the deck's own ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from deckgen.engine.ids import Named, cards_in, counter_values, holder_id, value_id
from deckgen.engine.machine import Machine
from deckgen.engine.payments import minimal_payments
from deckgen.engine.position import Option
from deckgen.rules import kernel as k


@dataclass(frozen=True)
class Move:
    """`value` is a card's id, a seat, a trait's value or a number; for several cards, their ids.

    `pile` says where the card is, when the same id could be chosen from two piles.
    """

    name: str
    value: Named | tuple[str, ...] = None
    pile: str | None = None


@dataclass(frozen=True)
class View:
    """`piles` run from the top, with None for a card that this seat does not know.

    Another player's hand has no order that one can see, so its known cards come first. `moves` is
    empty unless this seat is being asked; a view never says who else is.
    """

    seat: int
    turn_of: int
    turns: int
    piles: Mapping[str, tuple[str | None, ...]]
    counters: Mapping[str, Named]
    moves: tuple[Move, ...]
    # By pile and index in it: what a card that this seat does not know can be, from its hints.
    clues: Mapping[tuple[str, int], tuple[str, ...]] = field(default_factory=dict)


def moves_of(machine: Machine) -> dict[Move, Option | list[int]]:
    """Each legal move, and the option or the payment that it stands for."""
    if machine.outcome:
        return {}
    node, board = machine.site.node, machine.board
    if not isinstance(node, k.Choose):
        return {
            Move("pay", tuple(board.id_of(machine.face[card]) for card in cards)): cards
            for cards in minimal_payments(machine.bill, machine.worths())
        }
    named: dict[Move, list[Option]] = {}
    for number, value in dict.fromkeys(machine.options):
        branch = node.branches[number]
        if branch.values == "group":
            designs = sorted(machine.face[card] for card in cards_in(value, "group"))
            move = Move(branch.name, tuple(map(board.id_of, designs)))
        else:
            move = Move(branch.name, value_id(machine, value, branch.values))
        named.setdefault(move, []).append((number, value))
    moves: dict[Move, Option | list[int]] = {}
    for move, options in named.items():
        for option in options:
            cards_ = cards_in(option[1], node.branches[option[0]].values) if options[1:] else ()
            piles = (holder_id(board.program.piles[machine.where[card]]) for card in cards_)
            moves[Move(move.name, move.value, " ".join(piles) or None)] = option
    return moves


def _is_jumbled(machine: Machine, pile: int, seat: int) -> bool:
    """Whether it is a hand, whose order this seat cannot follow."""
    sees = machine.board.sees[pile]
    return bool(sees) and not sees >> seat & 1 and not machine.board.is_spread[pile]


def _clues(machine: Machine, seat: int) -> dict[tuple[str, int], tuple[str, ...]]:
    board = machine.board
    found: dict[tuple[str, int], tuple[str, ...]] = {}
    told = [
        (sorted(designs), card) for (card, who), designs in machine.clues.items() if who == seat
    ]
    for designs, card in sorted(told):
        if not machine.knows(seat, card):
            number = machine.where[card]
            name, cards = holder_id(board.program.piles[number]), machine.piles[number]
            index = cards[::-1].index(card)
            if _is_jumbled(machine, number, seat):
                index = sum(machine.knows(seat, each) for each in cards)
                index += sum(pile == name for pile, _ in found)
            found[name, index] = tuple(map(board.id_of, designs))
    return found


def seen_piles(machine: Machine, seat: int) -> dict[int, list[int | None]]:
    """The cards of each pile that is in use, top first, by its number."""
    board, piles = machine.board, {}
    for number, pile in enumerate(board.program.piles):
        if pile.seat < board.players:
            cards = [c if machine.knows(seat, c) else None for c in reversed(machine.piles[number])]
            if _is_jumbled(machine, number, seat):
                cards.sort(
                    key=lambda card: len(machine.face) if card is None else machine.face[card]
                )
            piles[number] = cards
    return piles


def view_of(machine: Machine, seat: int) -> View:
    board = machine.board
    piles = {
        holder_id(board.program.piles[number]): tuple(
            None if card is None else board.id_of(machine.face[card]) for card in cards
        )
        for number, cards in seen_piles(machine, seat).items()
    }
    moves = tuple(moves_of(machine)) if machine.player == seat else ()
    counters, clues = counter_values(machine, seat=seat), _clues(machine, seat)
    return View(seat + 1, machine.current + 1, machine.turns, piles, counters, moves, clues)
