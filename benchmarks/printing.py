"""Whole builds, as multiples of the time that floor.py takes for the same plain cards.

python benchmarks/printing.py
"""

import sys
import tempfile
from pathlib import Path

import floor
from processes import side_by_side

MOST_MEBIBYTES, MOST_BYTES = 150, 1_000_000
ROWS = 30
_PAIRS = ["Term,Meaning", *(f"term {n},what term {n} means" for n in range(ROWS))]
# For each ready-made game, the lines of its table.
GAMES = {
    **dict.fromkeys(("pairs", "dominoes", "loop", "jigsaw", "bingo"), _PAIRS),
    "quiz": ["Question,A,B,C,Answer", *(f"Why {n}?,x,y,z,{'ABC'[n % 3]}" for n in range(ROWS))],
    "sort": ["Item,Category", *(f"item {n},group {n % 3}" for n in range(ROWS))],
    "quartets": ["Family,Member", *(f"family {n // 4},member {n}" for n in range(ROWS + 2))],
    "timeline": ["Event,Year", *(f"event {n},{1500 + 7 * n}" for n in range(ROWS))],
    "trumps": [
        "Name,Mass,Speed,Age,Length",
        *(f"beast {n},{n},{ROWS - n},{n * 7 % 31},{n * 11 % 31}" for n in range(ROWS)),
    ],
    "describe": ["Word,Forbidden", *(f'word {n},"one, two, three, four"' for n in range(ROWS))],
}
# Each build, the floor that it is compared with, and the most that it may take.
TARGETS = {
    "120 cards": ("floor 120", 3.5),
    "1200 cards": ("floor 1200", 3),
    "viral --no-check": ("floor 120", 10),
    "viral": ("floor 120", 14),
    "list": ("floor 120", 4),
    **{f"30-row {game}": ("floor 120", 14) for game in GAMES},
}


def write_deck(path: Path, designs: int, cards: int) -> None:
    lines = ["title: Plain cards", "cards:"]
    for design in range(designs):
        title, text = floor.words(design)
        lines += [f"  card-{design}:", f"    title: {title}", f"    text: {text}"]
        lines += [f"    copies: {floor.copies(design, designs, cards)}"]
    path.write_text("\n".join(lines), encoding="utf-8")


def main(folder: Path) -> int:
    def build(deck: object, *options: str) -> tuple[object, ...]:
        kit = folder / Path(str(deck)).stem
        return "-m", "deckgen", "build", deck, "--paper", "a4", "--out", kit, *options

    commands = {}
    for designs, cards in ((18, 120), (180, 1200)):
        write_deck(folder / f"plain-{cards}.yaml", designs, cards)
        commands[f"floor {cards}"] = (floor.__file__, designs, cards, folder / "floor.pdf")
        commands[f"{cards} cards"] = build(folder / f"plain-{cards}.yaml")
    commands["viral --no-check"] = build("viral", "--duplex", "long", "--no-check")
    commands["viral"] = build("viral", "--duplex", "long")
    commands["list"] = ("-m", "deckgen", "list")
    for game, lines in GAMES.items():
        (folder / f"{game}.csv").write_text("\n".join(lines), encoding="utf-8")
        commands[f"30-row {game}"] = build(folder / f"{game}.csv", "--game", game, "--pupils", "28")
    timings, misses = side_by_side(commands, 9), 0
    for name, timing in timings.items():
        line = f"{name:17} {timing.seconds:5.2f} s {timing.mebibytes:4.0f} MiB"
        if name in TARGETS:
            ratio, most = timing.seconds / timings[TARGETS[name][0]].seconds, TARGETS[name][1]
            line += f"  {ratio:4.1f}× the floor (target {most}×)"
            misses += ratio > most or timing.mebibytes > MOST_MEBIBYTES
        print(line)
    size = (folder / "viral" / "cards.pdf").stat().st_size
    print(f"viral's cards.pdf: {size / 1000:.0f} kB")
    return int(misses > 0 or size > MOST_BYTES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
