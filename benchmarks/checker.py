"""Whether `deckgen check` catches planted mistakes, and leaves sound games alone.

    python benchmarks/checker.py planted [--seed N] [--games N] [--part 1/2] [NAME...]
    python benchmarks/checker.py sound [--seeds 0:20] [--games N] [--part 1/2] [NAME...]

`planted` makes each slip of mistakes.py in each bundled or example game that it fits, and checks
the result with the fewest players. `sound` checks those games, the ready-made ones and those in
games/, unchanged, at one player count for each seed, in rotation. `--games 0` plays as many as a
plain check. Every case is seeded by itself, so a long run can be made in parts.
"""

import argparse
import copy
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from random import Random

import yaml
from mistakes import SLIPS

import deckgen
from deckgen.bundled import TEMPLATES, bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces, typesetter_of
from deckgen.kit.unprinted import unprinted_values
from deckgen.playtest.check import Plan, check_deck
from deckgen.playtest.games import Run
from deckgen.playtest.proofs.outline import Outline
from deckgen.playtest.verdict import flaws
from deckgen.playtest.workers import Job

EXAMPLES = Path(__file__).resolve().parents[1] / "docs/examples"
GAMES = {name: path for name, path in bundled_decks().items() if name != "standard-pack"}
OTHERS = {p.stem: p for p in sorted(Path(__file__).resolve().parent.glob("games/*.yaml"))}
GAMES |= {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}


class Unskilled(Plan):
    """A check without its games against random play, which measure skill and find no flaws."""

    def runs(self, counts: Sequence[int]) -> list[Run]:
        return [run for run in super().runs(counts) if not run.challenge]


def planted_decks(names: list[str], seed: int) -> Iterator[tuple[str, str, str, str]]:
    """The game, the slip, the finding that it should get, and the deck's text."""
    for name in names or GAMES:
        sound = yaml.load(GAMES[name].read_text(encoding="utf-8"), yaml.BaseLoader)
        for code, slip in SLIPS:
            deck = copy.deepcopy(sound)
            if slip(deck, Random(f"{seed} {name} {slip.__name__}")):
                yield name, slip.__name__, code, yaml.dump(deck, sort_keys=False, width=1000)


def planted(asked: argparse.Namespace) -> None:
    tried, right, alone = Counter[str](), Counter[str](), 0
    cases = list(planted_decks(asked.names, asked.seed))
    cases = [case for case in cases if not asked.slip or case[1] in asked.slip]
    for name, slip, code, text in cases[asked.part]:
        home = Path(tempfile.mkdtemp(dir="."))
        if GAMES[name].parent != EXAMPLES:
            shutil.copytree(GAMES[name].parent, home, dirs_exist_ok=True)
        (home / "deck.yaml").write_text(text, encoding="utf-8")
        deck = load_deck(home)
        playtest = check_deck(
            deck, Unskilled(deck.rules.spec.players.min, games=asked.games or None, seed=asked.seed)
        )
        wording = Wording(deck)
        on_paper = unprinted_values(Faces(wording, typesetter_of(wording), Problems()))
        codes = [each.code for each in playtest.adding(on_paper).findings]
        tried[code] += 1
        right[code] += code in codes
        alone += codes == [code]
        print("right" if code in codes else "WRONG", name, slip, *codes, flush=True)
    for code in tried:
        print(f"{code}: {right[code]} of {tried[code]}")
    print(f"In all: {right.total()} of {tried.total()}, and {alone} with no other finding.")


def sound(asked: argparse.Namespace) -> None:
    ready = {f"ready-made {p.parent.name}": p for p in sorted(TEMPLATES.glob("games/*/sample.csv"))}
    games = {
        name: path
        for name, path in (GAMES | ready | OTHERS).items()
        if not asked.names or name.split()[-1] in asked.names
    }
    checks = played = accused = 0
    for name, path in list(games.items())[asked.part]:
        keys = {"game": path.parent.name} if name in ready else {}
        deck = load_deck(path, keys=keys)
        # What is on the paper does not depend on the seed, so one whole check covers that.
        found = list(deckgen.check(path, games=1, **keys).diagnostics)
        counts = deck.rules.spec.players.counts if deck.rules else ()
        pooled: dict[tuple[int, str], Job] = {}
        for seed in range(*asked.seeds) if counts else ():
            plan = Unskilled(counts[seed % len(counts)], games=asked.games or None, seed=seed)
            playtest = check_deck(deck, plan)
            found += playtest.findings
            checks, played = checks + 1, played + playtest.games
            for job in playtest.runs:
                pooled.setdefault((job.run.players, job.run.bots), Job(job.run)).tally.add(
                    job.tally
                )
        if pooled:
            # More games make a finding likelier, so all the seeds' are also judged together.
            outline = Outline(playtest.knowledge.engine)
            found += deck.unaccepted(flaws(outline, list(pooled.values()), is_shuffled=True))
        accused += len(found)
        print(
            name,
            *(f"\n  {each.code}: {each.message}" for each in found),
            "" if found else "clean",
            flush=True,
        )
    print(f"{checks} checks, {played:,} games, {accused} findings.")


def part(text: str) -> slice:
    number, of = map(int, text.split("/"))
    return slice(number - 1, None, of)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["planted", "sound"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--seeds", type=lambda text: list(map(int, text.split(":"))), default=[0, 20]
    )
    parser.add_argument("--slip", action="append")
    parser.add_argument("--part", type=part, default=slice(None))
    asked = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        (planted if asked.what == "planted" else sound)(asked)


if __name__ == "__main__":
    main()
