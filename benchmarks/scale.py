"""Check that a build's time and memory grow in line with its deck.

    python benchmarks/scale.py [yaml] [csv] [xlsx]

Builds 1,200 and 12,000 flash cards, each with its own front and back, in fresh processes. Growth in
line with the deck is a ratio of 10, or less for what start-up costs. Needs Linux or macOS.
"""

import csv
import sys
import tempfile
from pathlib import Path

from openpyxl import Workbook
from processes import timed

SIZES = (1_200, 12_000)
WORST_RATIO = 13


def write_deck(folder: Path, form: str, count: int) -> Path:
    path = folder / f"cards-{count}.{form}"
    rows = [
        (
            f"Card {n}",
            f"What is **{n}** times {n % 12}, and how do you know?",
            f"It is {n * (n % 12)}, from {n}.",
        )
        for n in range(count)
    ]
    table = [("Title", "Text", "Back text"), *rows]
    if form == "yaml":
        entry = "  c{}:\n    title: {}\n    text: {}\n    back:\n      text: {}\n"
        cards = "".join(entry.format(n, *row) for n, row in enumerate(rows))
        path.write_text(f"title: Scale\ncards:\n{cards}", encoding="utf-8")
    elif form == "csv":
        with path.open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(table)
    else:
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
        book.save(path)
    return path


def build(deck: Path) -> tuple[float, float]:
    """Seconds of processor time, which other programs disturb least, and peak MiB."""
    timing = timed("-m", "deckgen", "build", deck, "--out", deck.with_suffix(".kit"))
    return timing.processor_seconds, timing.mebibytes


def main() -> int:
    ratios = []
    for form in sys.argv[1:] or ("yaml", "csv", "xlsx"):
        with tempfile.TemporaryDirectory() as folder:
            small, large = (build(write_deck(Path(folder), form, size)) for size in SIZES)
        for unit, few, many in zip(("s", "MiB"), small, large, strict=True):
            ratios.append(many / few)
            print(f"{form:5} {few:7.1f} {unit:3} -> {many:7.1f} {unit:3}  ×{many / few:.1f}")
    return int(max(ratios) > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
