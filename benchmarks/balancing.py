"""Whether `deckgen balance` alone, from flat costs, makes Going Viral! as fair as it ships.

    python benchmarks/balancing.py [--games N] [--confirm N] [--seed N] [--jobs N]

Every stage cost but the one that the source gives is set to 30. The costs that the search finds and
the shipped ones are then played on the same seeds, which the search never saw.
"""

import argparse
import time
from math import sqrt

from deckgen.deck.load import load_deck
from deckgen.diagnostics import Problems
from deckgen.playtest.balance.knobs import adjusted, find_knobs
from deckgen.playtest.balance.search import Aim, balance, gaps
from deckgen.playtest.games import Run
from deckgen.playtest.workers import Job, Workers, knowledge_from

FLAT = 30
MINUTES = 18


def fairness(name: str, source: object, games: int, jobs: int) -> None:
    knowledge = knowledge_from(source)
    runs = [Job(Run(n, "greedy", games, seed=2027)) for n in knowledge.engine.spec.players.counts]
    with Workers(knowledge, jobs) as workers:
        list(workers.play(runs))
    each = [[100 * gap for gap in gaps(job).values()] for job in runs]
    widest = ", ".join(f"{max(map(abs, row)):.1f}" for row in each)
    typical = sqrt(sum(gap**2 for row in each for gap in row) / sum(map(len, each)))
    print(f"{name}: widest gap by player count {widest}; root mean square {typical:.1f}")
    for job, row in zip(runs, each, strict=True):
        print(
            f"  {job.run.players}:", *(f"{gap:+.1f}" for gap in row), job.tally.length(0.5), "turns"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"games": 1500, "confirm": 3000, "seed": 0, "jobs": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    deck = load_deck("viral")
    knobs = find_knobs(deck, Problems())
    flat = [tuple(FLAT if n in k.free else old for n, old in enumerate(k.numbers)) for k in knobs]
    start, knowledge = time.process_time(), knowledge_from(adjusted(deck, knobs, flat))
    aim = Aim("greedy", asked.games, MINUTES, asked.seed, asked.jobs)
    found = balance(knowledge, aim, lambda played, planned: None)
    print(f"The search took {time.process_time() - start:.0f} s in this process.")
    for knob, value in zip(knobs, found.values, strict=True):
        print(f"  {knob.name}: {list(value)}", flush=True)
    widest = (max(map(abs, gaps(job).values())) for job in found.before if job.run.bots == "greedy")
    print("flat: widest gap by player count", ", ".join(f"{100 * gap:.1f}" for gap in widest))
    fairness("found", adjusted(deck, knobs, found.values), asked.confirm, asked.jobs)
    fairness(
        "shipped", adjusted(deck, knobs, [k.numbers for k in knobs]), asked.confirm, asked.jobs
    )


if __name__ == "__main__":
    main()
