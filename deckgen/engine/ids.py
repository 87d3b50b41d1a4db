"""The engine's numbers as the deck's own ids, which outlast any change to the numbering."""

from decimal import Decimal
from typing import TypeAlias, cast

from deckgen.engine.position import Position
from deckgen.engine.setup import Setup
from deckgen.rules.kernel import NOTHING, Holder

Named: TypeAlias = str | int | bool | None


def holder_id(holder: Holder) -> str:
    """`deck`, `hand:2` for a seat's, or `dial:king` for a trait value's."""
    owner = holder.value if holder.seat == NOTHING else holder.seat + 1
    return holder.name if owner is None else f"{holder.name}:{owner}"


def copy_id(board: Setup, card: int) -> str:
    design = board.face[card]
    return f"{board.id_of(design)}#{card - board.first_copy[design] + 1}"


def cards_in(value: int, base: str) -> tuple[int, ...]:
    """The cards that an option shows. That of a `group` is really a tuple of them."""
    return cast("tuple[int, ...]", value) if base == "group" else (value,) if base == "card" else ()


def value_id(position: Position, value: int, base: str) -> Named:
    """`base` is the value's type in the rules."""
    board = position.board
    if base in ("number", "position", "die"):
        return int(value)
    if base in ("truth", "verdict"):
        return bool(value)
    if base == "decimal":
        return f"{Decimal(f'{value}e-{board.rules.places}'):f}".rstrip("0").rstrip(".")
    if value == NOTHING or not base:
        return None
    if base == "player":
        return value + 1
    if base in ("card", "design"):
        return board.id_of(position.face[value] if base == "card" else value)
    if base == "pile":
        return holder_id(board.program.piles[value])
    return str(board.rules.values_of(base.removeprefix("trait:"))[value])


def counter_base(board: Setup, counter: int) -> str:
    holds = board.rules.counters[board.program.counters[counter].name].holds or "number"
    if holds in board.rules.traits:
        return f"trait:{holds}"
    return {"yes-no": "truth", "card": "design"}.get(holds, holds)


def counter_values(
    position: Position, shared_only: bool = False, seat: int | None = None
) -> dict[str, Named]:
    """Given a `seat`, without those that are kept secret from it."""
    board = position.board
    return {
        holder_id(holder): value_id(
            position, position.counters[number], counter_base(board, number)
        )
        for number, holder in enumerate(board.program.counters)
        if holder.seat < (0 if shared_only else board.players)
        and (seat is None or board.sees_counter[number] >> seat & 1)
    }


def result_of(position: Position) -> dict[str, object]:
    """How a game stands, as `play --json` prints it. One that was broken off is unfinished."""
    return {
        "outcome": position.outcome or "unfinished",
        "winners": [seat + 1 for seat in position.winners],
        "turns": position.turns,
        "counters": counter_values(position, shared_only=True),
    }
