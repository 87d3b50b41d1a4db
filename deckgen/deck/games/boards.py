"""The means that deals rows into a square board for each pupil, and calls them to see who wins."""

from collections import Counter
from math import comb
from random import Random
from statistics import median_high
from typing import Annotated

from deckgen.deck.games.pieces import Batch, Piece
from deckgen.source.schema import Id, Model, between

USUAL_PUPILS = 30
SIMULATED_GAMES = 200
# The squares along a board's side, the fewest answers for it, and the longest that it can show.
_SIZES = ((5, 40, 16), (4, 22, 48), (3, 10, 10**6), (2, 4, 10**6), (1, 1, 10**6))
_TRIES = 40


class Boards(Model):
    """The column that `shows` in the squares, and the most squares `across`."""

    shows: Id
    across: Annotated[int, between(1, 5)] = 5


def boards(batch: Batch, options: Boards) -> list[Piece]:
    sides, random = batch.sides(options.shows), batch.random("boards")
    # Rows with one answer share a square.
    numbers = {look: n for n, look in enumerate(dict.fromkeys(side.look for side in sides))}
    squares = {numbers[side.look]: side for side in sides[::-1]}
    longest = max(len(side.text or "") for side in sides)
    count = batch.pupils or USUAL_PUPILS
    sizes = [
        size
        for size, fewest, letters in _SIZES
        if size <= options.across and len(squares) >= fewest and longest <= letters
    ]
    # The largest on which no two pupils need have the same answers.
    across = next((size for size in sizes if comb(len(squares), size**2) >= count), sizes[0])
    dealt = _deal(len(squares), across**2, count, random)
    _check_different(batch, dealt, len(squares))
    line, full = _calls_to_win(dealt, across, [numbers[side.look] for side in sides], random)
    batch.facts |= {"boards": count, "across": across, "line_calls": line, "full_calls": full}
    batch.facts["small"] = int(across < 4)
    return [
        Piece(str(n), sides[0].place, {"number": n, "squares": [squares[each] for each in board]})
        for n, board in enumerate(dealt, 1)
    ]


def _deal(answers: int, squares: int, count: int, random: Random) -> list[tuple[int, ...]]:
    """Boards differ in their answers while they can, and after that in where those lie."""
    dealt: dict[tuple[int, ...], None] = {}
    choices: set[frozenset[int]] = set()
    boards, uses = [], Counter[int]()
    for _ in range(count):
        # The answers that have had the fewest squares go first, so that every call counts.
        board = sorted(random.sample(range(answers), answers), key=uses.__getitem__)[:squares]
        while frozenset(board) in choices and len(choices) < comb(answers, squares):
            board = random.sample(range(answers), squares)
        for _ in range(_TRIES):
            random.shuffle(board)
            if tuple(board) not in dealt:
                break
        choices.add(frozenset(board))
        dealt[tuple(board)] = None
        boards.append(tuple(board))
        uses.update(board)
    return boards


def _check_different(batch: Batch, dealt: list[tuple[int, ...]], answers: int) -> None:
    count, squares = len(dealt), len(dealt[0])
    if (choices := len(set(map(frozenset, dealt)))) == count:
        return
    needed = next(more for more in range(1, count + 1) if comb(answers + more, squares) >= count)
    fate = "are the same" if len(set(dealt)) < count else "have the same answers in other places"
    message = (
        f"{answers} different answers can be chosen for a board in only {choices} "
        f"way{'s' * (choices != 1)}, so some of the {count} boards {fate}"
    )
    mend = f"add {needed} or more rows, or ask for fewer boards with `--pupils {choices}`."
    batch.problems.warn("too-few-rows", message, batch.rows[-1].place, mend)


def _calls_to_win(
    dealt: list[tuple[int, ...]], across: int, calls: list[int], random: Random
) -> tuple[int, int]:
    """The median calls before anyone has a line, and before anyone has a full board."""
    lines = [range(n * across, (n + 1) * across) for n in range(across)]
    lines += [range(n, across**2, across) for n in range(across)]
    diagonals = [[n * across + n for n in range(across)]]
    diagonals += [[n * across + across - 1 - n for n in range(across)]]
    winning = {frozenset(b[n] for n in line) for b in dealt for line in (*lines, *diagonals)}
    whole = set(map(frozenset, dealt))
    first_lines, first_boards = [], []
    for _ in range(SIMULATED_GAMES):
        order = random.sample(calls, len(calls))
        when = {answer: call for call, answer in reversed(list(enumerate(order, 1)))}.__getitem__
        first_lines.append(min(max(map(when, line)) for line in winning))
        first_boards.append(min(max(map(when, board)) for board in whole))
    return median_high(first_lines), median_high(first_boards)
