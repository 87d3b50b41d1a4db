"""A deck's rules, compiled once for any number of games."""

from collections.abc import Callable, Sequence

from deckgen.deck.model import Deck
from deckgen.diagnostics import UsageError, failure
from deckgen.engine.codegen.module import Module
from deckgen.engine.codegen.program import compile_measures, compile_program
from deckgen.engine.cycles import CardEquivalence
from deckgen.engine.machine import Machine
from deckgen.engine.position import Position
from deckgen.engine.setup import Needs, Setup
from deckgen.rules.kernel import Expr
from deckgen.rules.lowering.program import lower_rules


class Engine:
    def __init__(self, deck: Deck) -> None:
        if deck.rules is None:
            raise UsageError(f"`{deck.name}` has no rules, so there is nothing to play.")
        self.deck, self.checked, self.rules = deck, deck.rules, deck.rules.rules
        self.spec = self.rules.spec
        self.needs = Needs(deck)
        self._boards: dict[int, Setup] = {}
        try:
            self.program = lower_rules(deck.rules)
            equivalence = CardEquivalence(self.program, len(self.rules.designs))
            self.compiled = compile_program(self.program, self._module(), equivalence)
        except (RecursionError, SyntaxError):
            mend = "move some of the steps into `routines:`, and `run` them."
            message = "these rules are nested too deeply to be run"
            raise failure("limit", message, self.spec.place, mend) from None

    def board(self, players: int) -> Setup:
        counts = self.spec.players.counts
        if players not in counts:
            allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else str(counts[0])
            raise UsageError(f"`{self.deck.name}` is for {allowed} players, not {players}.")
        if players not in self._boards:
            self._boards[players] = Setup(self.deck, self.program, players)
        return self._boards[players]

    def machine(self, players: int, seed: int) -> Machine:
        """A game that has yet to `start`."""
        return Machine(self.board(players), self.compiled, seed)

    def measures(self, measures: Sequence[Expr]) -> list[Callable[[Position, int], int]]:
        return compile_measures(measures, self._module())

    def _module(self) -> Module:
        return Module(self.program, self.needs, self.rules)
