"""A bot against random play, in every bundled, example and ready-made game that has choices.

    python benchmarks/bots.py [--bot greedy] [--games 100] [--players N] [GAME ...]

One player or team is the bot, from a different seat in each game, and a shared win is split. Where
everyone is on one side, the bot's wins are compared with those of random play on the same deals.
It fails if the 95% interval does not lie above an even share, in a game where choices matter.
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
from deckgen.playtest.bots import BOT_NAMES, BotKnowledge, BotName
from deckgen.playtest.games import take_turn
from deckgen.playtest.referee import referee_of
from deckgen.playtest.tally import Share
from deckgen.rules.kernel import NOTHING

ROOT = Path(__file__).parent.parent
EXAMPLES = {path.stem: path for path in sorted(ROOT.glob("docs/examples/*.yaml"))}
READY_MADE = {path.parent.name: path for path in sorted(ROOT.glob("templates/games/*/sample.csv"))}
# In these, a player at most picks which end of the one chain to add to.
LUCK_ALONE = {"dominoes"}


def deck_of(name: str) -> Deck:
    if name in READY_MADE:
        return load_deck(READY_MADE[name], keys={"game": name})
    return load_deck(EXAMPLES.get(name, name))


def play(knowledge: BotKnowledge, names: list[BotName], seed: int) -> tuple[set[int], int]:
    """The winners, and the number of decisions with more than one option."""
    machine, random = knowledge.engine.machine(len(names), seed).start(), Random(f"bots {seed}")
    bots, choices = [knowledge.bot(name, random) for name in names], 0
    while machine.player != NOTHING:
        choices += len(machine.options) > 1
        take_turn(machine, bots[machine.player])
    return set(machine.winners), choices


def contest(knowledge: BotKnowledge, bot: BotName, players: int, games: int) -> tuple[Share, float]:
    """The bot's wins, and the share that it would have without skill."""
    board, wins = knowledge.engine.board(players), 0.0
    for number in range(games):
        side = referee_of(knowledge).side_of(players, number % players)
        names: list[BotName] = [bot if seat in side else "random" for seat in board.seats]
        winners, _ = play(knowledge, names, number)
        wins += len(winners.intersection(side)) / (len(winners) or 1)
    even = len(referee_of(knowledge).side_of(players, 0)) / players
    if even == 1:
        even = sum(bool(play(knowledge, ["random"] * players, n)[0]) for n in range(games)) / games
    return Share(int(wins + 1e-9), games), even


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("decks", nargs="*", default=[*bundled_decks(), *EXAMPLES, *READY_MADE])
    parser.add_argument("--bot", choices=BOT_NAMES, default="greedy")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--players", type=int, default=3, help="or the nearest that a game allows")
    options, failures = parser.parse_args(), 0
    for name in options.decks:
        if not (deck := deck_of(name)).rules:
            continue
        knowledge, start = BotKnowledge(Engine(deck)), time.process_time()
        players = min(deck.rules.spec.players.counts, key=lambda n: abs(n - options.players))
        if not any(play(knowledge, ["random"] * players, seed)[1] for seed in range(3)):
            print(f"{name:20} has no choices")
            continue
        won, even = contest(knowledge, options.bot, players, options.games)
        pace = (time.process_time() - start) / options.games * 1000
        print(f"{name:20} {players} players: {won}, even {even:.0%}, {pace:.0f} ms", flush=True)
        failures += won.interval[0] <= even and name not in LUCK_ALONE
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
