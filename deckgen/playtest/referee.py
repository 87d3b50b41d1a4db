"""What is read off a table for the tally: roles, who is ahead, and how well a team did."""

from functools import lru_cache
from random import Random

from deckgen.diagnostics import DeckError
from deckgen.engine.machine import Machine
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.roles import RolePiles, is_cooperative

# Seats that share every result of so many games are partners.
_GAMES_TOGETHER = 16


class Referee:
    """What is worked out once from the rules, for counting up games."""

    def __init__(self, knowledge: BotKnowledge) -> None:
        self._knowledge, engine = knowledge, knowledge.engine
        self.is_cooperative, self.role_piles = is_cooperative(engine), RolePiles(engine)
        self._ranking = engine.measures(engine.program.ranking)
        self._sides: dict[int, list[tuple[int, ...]]] = {}

    def side_of(self, players: int, seat: int) -> tuple[int, ...]:
        """A seat's team. Rules may have partners without declaring teams, by scoring for both."""
        if players not in self._sides:
            board = self._knowledge.engine.board(players)
            declared = [board.team_of(each) for each in board.seats]
            self._sides[players] = (not board.rules.teams and self._partners(players)) or declared
        return self._sides[players][seat]

    def _partners(self, players: int) -> list[tuple[int, ...]] | None:
        """For each seat, those that win whenever it does, if everyone has partners and rivals."""
        seats = range(players)
        sides = [tuple(seats)] * players
        for seed in range(_GAMES_TOGETHER if players >= 4 else 0):
            try:
                game = self._knowledge.engine.machine(players, seed).start()
                self._knowledge.play_at_random(game, Random(~seed))
            except DeckError:
                return None
            won = [seat in game.winners for seat in seats]
            sides = [tuple(s for s in sides[seat] if won[s] == won[seat]) for seat in seats]
            if game.outcome != "finished" or any(len(side) == 1 for side in sides):
                return None
        return sides if len(sides[0]) < players else None

    def roles(self, machine: Machine) -> list[list[int]]:
        """For each seat, the designs that it has been given, where each player has just one."""
        board, names = machine.board, self.role_piles.starting
        rows = [machine.piles[board.pile(name) : board.pile(name, board.players)] for name in names]
        dealt = [row for row in rows if all(len(pile) == 1 for pile in row)]
        return [[machine.face[pile[0]] for pile in piles] for piles in zip(*dealt, strict=True)]

    def standing(self, machine: Machine, seat: int) -> list[float]:
        """By the ranking, if there is one, and else by how near the bots think a win is."""
        return [measure(machine, seat) for measure in self._ranking or [self._knowledge.aims.own]]

    def result(self, machine: Machine) -> tuple[bool, list[int]]:
        """How well a team did: whether it won, and then its score."""
        is_scored = machine.outcome == "finished"
        return bool(machine.winners), [m(machine, 0) for m in self._ranking if is_scored]


referee_of = lru_cache(2)(Referee)
