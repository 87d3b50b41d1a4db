"""Decisions a second beside OpenSpiel, a check beside the first release, and what two jobs gain.

    python benchmarks/engine.py [openspiel] [release] [jobs]

Every figure is for a whole process, start-up included. Needs open_spiel: pip install -e .[peer]
"""

import compileall
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from processes import Timing, side_by_side

ROOT, RELEASE = Path(__file__).parent.parent, "3f3fc4e"
GAMES, ROUNDS = 20_000, 3
LEAST_AGAINST_OPENSPIEL, MOST_OF_RELEASE, LEAST_WITH_TWO_JOBS = 0.8, 0.5, 1.7

RUN_FROM = """
import runpy, sys
sys.path.insert(0, sys.argv.pop(1))
runpy.run_module("deckgen", run_name="__main__")
"""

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
    decisions = result if isinstance(result, int) else result["runs"][0]["decisions"]
    return decisions / timing.processor_seconds


def against_openspiel() -> bool:
    commands = {
        "OpenSpiel": ("-c", OPENSPIEL),
        "crazy-eights": check("crazy-eights", GAMES),
        "viral": check("viral", 800),
        "biotech": check("biotech", 400),
    }
    rates = {name: rate(timing) for name, timing in side_by_side(commands, ROUNDS).items()}
    for name, speed in rates.items():
        print(f"{name:13} {speed:9,.0f} decisions/s  {speed / rates['OpenSpiel']:.2f}× OpenSpiel")
    return rates["crazy-eights"] / rates["OpenSpiel"] >= LEAST_AGAINST_OPENSPIEL


def against_release() -> bool:
    usual = ("check", "biotech", "--jobs", 1, "--json")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        compileall.compile_dir(Path(folder, "deckgen"), quiet=1)
        commands = {
            name: ("-c", RUN_FROM, str(root), *usual)
            for name, root in (("release", folder), ("now", ROOT))
        }
        timings = side_by_side(commands, 1)
    games = {
        name: sum(run["games"] for run in json.loads(t.output)["runs"])
        for name, t in timings.items()
    }
    for name, timing in timings.items():
        print(f"check biotech, {name}: {games[name]:,} games, {timing.processor_seconds:.1f} s")
    share = timings["now"].processor_seconds / timings["release"].processor_seconds
    print(f"{share:.2f} of the release's time")
    return share <= MOST_OF_RELEASE and games["now"] >= games["release"]


def with_two_jobs() -> bool:
    long_runs = {str(jobs): check("viral", 3000, jobs, "greedy") for jobs in (1, 2)}
    one, two = side_by_side(long_runs, 2).values()
    gain = one.seconds / two.seconds
    print(f"3,000 greedy games of viral: {one.seconds:.1f} s, {gain:.2f}× as fast with two jobs")
    return gain >= LEAST_WITH_TWO_JOBS


if __name__ == "__main__":
    parts = {"openspiel": against_openspiel, "release": against_release, "jobs": with_two_jobs}
    results = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(results))
