"""Step through 1,000 games each of Hearts, Goofspiel and Fireworks beside OpenSpiel.

    python -m benchmarks.peers

Any difference in the player to move, the legal moves or the scores stops it. Needs open_spiel:
pip install -e .[peer]
"""

import pyspiel

from tests.games import peers

GAMES = 1000

if __name__ == "__main__":
    for play, what in (
        (peers.goofspiel, "games with a tied bid"),
        (peers.fireworks, "games that scored"),
        (peers.hearts, "games in which the moon was shot"),
    ):
        count = sum(bool(play(pyspiel, seed)) for seed in range(GAMES))
        print(f"{play.__name__}: {GAMES:,} games agree, with {count:,} {what}", flush=True)
