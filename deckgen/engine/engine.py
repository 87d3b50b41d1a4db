"""A deck's rules, compiled once for any number of games."""

from collections.abc import Callable, Sequence

from deckgen.deck.model import Deck
from deckgen.diagnostics import failure
from deckgen.engine.board import Board, Needs
from deckgen.engine.codegen.module import Module
from deckgen.engine.codegen.program import compile_measures, compile_program
from deckgen.engine.cycles import Likeness
from deckgen.engine.machine import Machine
from deckgen.engine.table import Table
from deckgen.errors import UsageError
from deckgen.rules.kernel import Expr
from deckgen.rules.lowering.program import lower_rules


class Engine:
    def __init__(self, deck: Deck) -> None:
        if deck.rules is None:
            raise UsageError(f"`{deck.name}` has no rules, so there is nothing to play.")
        self.deck, self.checked, self.rules = deck, deck.rules, deck.rules.rules
        self.section = self.rules.section
        self.needs = Needs(deck)
        self._boards: dict[int, Board] = {}
        try:
            self.program = lower_rules(deck.rules)
            likeness = Likeness(self.program, len(self.rules.designs))
            self.compiled = compile_program(self.program, self._module(), likeness)
        except (RecursionError, SyntaxError):
            mend = "move some of the steps into `routines:`, and `run` them."
            message = "these rules are nested too deeply to be run"
            raise failure("limit", message, self.section.place, mend) from None

    def board(self, players: int) -> Board:
        counts = self.section.players.counts
        if players not in counts:
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            raise UsageError(f"`{self.deck.name}` is for {allowed} players, not {players}.")
        if players not in self._boards:
            self._boards[players] = Board(self.deck, self.program, players)
        return self._boards[players]

    def machine(self, players: int, seed: int) -> Machine:
        """A game that has yet to `start`."""
        return Machine(self.board(players), self.compiled, seed)

    def measures(self, measures: Sequence[Expr]) -> list[Callable[[Table, int], int]]:
        return compile_measures(measures, self._module())

    def _module(self) -> Module:
        cards = sum(design.copies for design in self.rules.designs)
        return Module(self.program, self.needs, cards, self.section.place)
