"""Decisions a second beside OpenSpiel, and what a second process gains.

    python benchmarks/engine.py

Every figure is for a whole process, start-up included. Needs open_spiel: pip install -e .[peer]
"""

import json
import sys

from processes import Timing, side_by_side

GAMES = 20_000
LEAST_AGAINST_OPENSPIEL, LEAST_WITH_TWO_JOBS = 0.5, 1.7

# Every chance outcome of this game is equally likely, so the quick way to sample is right.
OPENSPIEL = f"""
import random, pyspiel
game, draw, decisions = pyspiel.load_game("crazy_eights(players=4)"), random.Random(0).random, 0
for _ in range({GAMES}):
    state = game.new_initial_state()
    while (player := state.current_player()) != -4:
        actions = state.legal_actions()
        state.apply_action(actions[int(draw() * len(actions))])
        decisions += player >= 0
print(decisions)
"""


def check(deck: str, games: int, jobs: int = 1, bots: str = "random") -> tuple[object, ...]:
    options = ("--players", 4, "--bots", bots, "--games", games, "--jobs", jobs, "--json")
    return "-m", "deckgen", "check", deck, *options


def rate(timing: Timing) -> float:
    result = json.loads(timing.output)
    return (result if isinstance(result, int) else result["runs"][0]["decisions"]) / timing.seconds


def main() -> int:
    commands = {
        "OpenSpiel": ("-c", OPENSPIEL),
        "crazy-eights": check("crazy-eights", GAMES),
        "viral": check("viral", 800),
        "biotech": check("biotech", 400),
    }
    rates = {name: rate(timing) for name, timing in side_by_side(commands, 3).items()}
    for name, speed in rates.items():
        print(f"{name:13} {speed:9,.0f} decisions/s  {speed / rates['OpenSpiel']:.2f}× OpenSpiel")

    long_runs = {str(jobs): check("viral", 3000, jobs, "greedy") for jobs in (1, 2)}
    one, two = side_by_side(long_runs, 2).values()
    gain = one.seconds / two.seconds
    print(f"3,000 greedy games of viral: {one.seconds:.1f} s, {gain:.2f}× as fast with two jobs")
    (usual,) = side_by_side({"usual": ("-m", "deckgen", "check", "viral")}, 2).values()
    print(f"deckgen check viral: {usual.seconds:.1f} s")
    against = rates["crazy-eights"] / rates["OpenSpiel"]
    return int(against < LEAST_AGAINST_OPENSPIEL or gain < LEAST_WITH_TWO_JOBS)


if __name__ == "__main__":
    sys.exit(main())
