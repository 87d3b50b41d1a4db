"""veraPDF's verdict on the documents of every bundled deck and ready-made game.

python benchmarks/accessibility.py
"""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

import deckgen
from deckgen.api import INKS
from deckgen.bundled import TEMPLATES
from deckgen.discovery import describe, find_decks

ROLES = ("rules", "large-print", "reference", "guide", "key", "instructions", "manual-steps")
# So that each way of printing is met, without a kit for every combination.
OPTIONS = {
    "color": {"large_print": True},
    "low": {"booklet": "folded", "no_check": True},
    "mono": {"manual": True, "paper": "letter", "no_check": True},
}


def main(folder: Path) -> int:
    paths = []
    for name, path in find_decks(folder).items():
        for code, ink in product(describe(name, path)["languages"], INKS):
            out = folder / f"{name}-{code}-{ink}"
            kit = deckgen.build(name, out=out, lang=code, ink=ink, **OPTIONS[ink])
            paths += [out / file.path for file in kit.files if file.role in ROLES]
    for sample in sorted((TEMPLATES / "games").glob("*/sample.csv")):
        for code, ink in zip(("en", "es", "ar"), INKS, strict=True):
            game, out = sample.parent.name, folder / f"{sample.parent.name}-{code}"
            kit = deckgen.build(sample, game=game, out=out, lang=code, ink=ink, **OPTIONS[ink])
            paths += [out / file.path for file in kit.files if file.role in ROLES]
    command = ["verapdf", "--flavour", "ua1", "--format", "text", *paths]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    failed = [line for line in lines if not line.startswith("PASS")]
    passed = len(lines) - len(failed)
    print(*failed, f"{passed} of {len(paths)} documents pass as PDF/UA-1.", sep="\n")
    return int(passed < len(paths))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
