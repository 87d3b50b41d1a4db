"""The engine's numbers as the deck's own ids, which outlast any change to the numbering."""

from typing import TypeAlias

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


def value_id(position: Position, value: int, base: str) -> Named:
    """`base` is the value's type in the rules."""
    board = position.board
    if base in ("number", "truth"):
        return int(value) if base == "number" else bool(value)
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
    return {"number": "number", "yes-no": "truth", "player": "player"}.get(holds, f"trait:{holds}")


def counter_values(position: Position, shared_only: bool = False) -> dict[str, Named]:
    board = position.board
    return {
        holder_id(holder): value_id(
            position, position.counters[number], counter_base(board, number)
        )
        for number, holder in enumerate(board.program.counters)
        if holder.seat < (0 if shared_only else board.players)
    }


def result_of(position: Position) -> dict[str, object]:
    """How a game stands, as `play --json` prints it. One that was broken off is unfinished."""
    return {
        "outcome": position.outcome or "unfinished",
        "winners": [seat + 1 for seat in position.winners],
        "turns": position.turns,
        "counters": counter_values(position, shared_only=True),
    }
