"""Each bot against random ones, in every bundled, example and ready-made game.

    python benchmarks/bots.py [--bot greedy] [--games 200] [--players N] [GAME ...]

One side plays as the bot, from a different seat in each game, and a shared win is split. In a
cooperative game or one for a single player, the bot's table is compared with a random table.
"""

import argparse
import sys
import time
from pathlib import Path
from random import Random

from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.model import Deck
from deckgen.engine.engine import Engine
from deckgen.engine.machine import Machine
from deckgen.playtest.bots import BotKnowledge, BotName
from deckgen.playtest.games import take_turn
from deckgen.playtest.tally import Share
from deckgen.rules.kernel import NOTHING

ROOT = Path(__file__).parents[1]
EXAMPLES = {p.stem: p for p in sorted(ROOT.glob("docs/examples/*.yaml"))}
READY_MADE = {p.parent.name: p for p in sorted(ROOT.glob("templates/games/*/sample.csv"))}


def deck_of(name: str) -> Deck:
    if name in READY_MADE:
        return load_deck(READY_MADE[name], keys={"game": name})
    return load_deck(EXAMPLES.get(name, name))


def play(knowledge: BotKnowledge, names: list[BotName], seed: int) -> tuple[Machine, int]:
    """The finished game, and the number of real choices in it."""
    machine, random = knowledge.engine.machine(len(names), seed).start(), Random(f"bots {seed}")
    bots, choices = [knowledge.bot(name, random) for name in names], 0
    while machine.player != NOTHING:
        choices += len(machine.options) > 1
        take_turn(machine, bots[machine.player])
    return machine, choices


def contest(knowledge: BotKnowledge, bot: BotName, players: int, games: int) -> tuple[Share, Share]:
    """The bot's wins, and those of a random bot in its place."""
    board, wins = knowledge.engine.board(players), [0.0, 0.0]
    is_together = len(board.team_of(0)) == players
    for number in range(games):
        side = board.team_of(number % players)
        names: list[BotName] = [bot if seat in side else "random" for seat in board.seats]
        winners = play(knowledge, names, number)[0].winners
        wins[0] += len(set(winners) & set(side)) / (len(winners) or 1)
        if is_together:
            wins[1] += bool(play(knowledge, ["random"] * players, number)[0].winners)
    even = wins[1] if is_together else games * len(board.team_of(0)) / players
    return Share(wins[0], games), Share(even, games)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("decks", nargs="*", default=[*bundled_decks(), *EXAMPLES, *READY_MADE])
    parser.add_argument("--bot", default="greedy")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int)
    options = parser.parse_args()
    for name in options.decks:
        deck = deck_of(name)
        if not deck.rules:
            continue
        knowledge, start = BotKnowledge(Engine(deck)), time.process_time()
        counts = deck.rules.spec.players.counts
        players = options.players or min(counts, key=lambda count: abs(count - 3))
        won, even = contest(knowledge, options.bot, players, options.games)
        low, high = won.interval
        pace = (time.process_time() - start) / options.games * 1000
        shares = f"{won.rate:4.0%} ({low:.0%}–{high:.0%}), even {even.rate:.0%}"
        print(f"{name:20} {players} players: {shares}, {pace:.0f} ms a game", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
