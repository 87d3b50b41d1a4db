"""The public way to play a deck from Python. Seats count from 1."""

from dataclasses import replace
from os import PathLike

from deckgen.deck.load import load_deck
from deckgen.diagnostics import UsageError
from deckgen.engine.engine import Engine
from deckgen.engine.ids import Named, counter_values
from deckgen.engine.machine import Machine
from deckgen.engine.views import Move, View, moves_of, view_of


class Game:
    """A deck's rules, ready for any number of games. Raises DeckError if the deck has errors."""

    def __init__(self, deck: str | PathLike[str], *, variant: str | None = None) -> None:
        self._engine = Engine(load_deck(deck, variant))

    @property
    def player_counts(self) -> range:
        return self._engine.spec.players.counts

    def start(self, players: int | None = None, *, seed: int = 0) -> "State":
        """Set a game up, for the fewest players unless told. The seed fixes every shuffle."""
        count = self.player_counts[0] if players is None else players
        return State(self._engine.machine(count, seed).start())


class State:
    """One game in progress, as `Game.start` returns it."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine

    @property
    def player(self) -> int | None:
        """The seat that must choose now, which need not be the one whose turn it is."""
        return None if self.outcome else self._machine.player + 1

    @property
    def outcome(self) -> str | None:
        """None while the game goes on; then finished, stuck, endless or unfinished."""
        return self._machine.outcome

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat + 1 for seat in self._machine.winners)

    @property
    def turns(self) -> int:
        return self._machine.turns

    @property
    def counters(self) -> dict[str, Named]:
        return counter_values(self._machine)

    def legal_moves(self) -> list[Move]:
        """Of payments, only those with no card to spare are listed; `apply` takes any."""
        return list(moves_of(self._machine))

    def apply(self, move: Move) -> None:
        """Raises UsageError for an illegal move, and DeckError if a rule fails or runs away."""
        machine, moves = self._machine, moves_of(self._machine)
        if machine.options and isinstance(move.value, tuple | list):
            # Several cards may be named in any order.
            order = {design.id: n for n, design in enumerate(machine.board.rules.designs)}
            move = replace(move, value=tuple(sorted(move.value, key=lambda c: order.get(c, -1))))
        answer = moves.get(move) if move.name != "pay" or machine.options else self._payment(move)
        if answer is None:
            legal = ", ".join(map(str, list(moves)[:10])) or "none, as the game is over"
            raise UsageError(f"{move} is not a legal move. These are: {legal}.")
        try:
            if isinstance(answer, list):
                machine.pay(answer)
            else:
                machine.choose(answer)
        except BaseException:
            machine.outcome = "stuck"
            raise

    def copy(self) -> "State":
        """An independent game from here on, with the same shuffles to come."""
        return State(self._machine.copy())

    def view(self, seat: int) -> View:
        if seat - 1 not in self._machine.board.seats:
            raise UsageError(f"Seats go from 1 to {self._machine.board.players}, not {seat}.")
        return view_of(self._machine, seat - 1)

    def _payment(self, move: Move) -> list[int] | None:
        machine = self._machine
        if machine.outcome or not isinstance(move.value, tuple | list):
            return None
        purse, paid = machine.worths(), {}
        for name in move.value:
            card = next((c for c in purse if machine.board.id_of(machine.face[c]) == name), None)
            if card is None:
                return None
            paid[card] = purse.pop(card)
        return list(paid) if sum(paid.values()) >= machine.bill else None
