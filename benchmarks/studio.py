"""How soon the studio shows a change to one card of 300. Run `python -m benchmarks.studio`."""

import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

from tests.studio.running import browsing, find_chromium, picture_after, serving

DESIGNS, CHANGES = 300, 10
SECONDS_BETWEEN = 1
WORDS = "cell water light energy root leaf salt acid force mass wave heat gene bone blood air"


def write_decks(folder):
    random = Random(1)
    rows = [(f"Term {n}", " ".join(random.choices(WORDS.split(), k=9))) for n in range(DESIGNS)]
    table = "Term,Definition\n" + "".join(f"{term},{text}\n" for term, text in rows)
    cards = "".join(f"  c{n}: {{title: {a}, text: {b}}}\n" for n, (a, b) in enumerate(rows))
    files = {
        "list/list-edited.csv": table,
        "list/deck.yaml": "title: List\ncards: list-edited.csv\n",
        "yaml/deck.yaml": f"title: Cards\ncards:\n{cards}",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def delays(page, side, change):
    """For each change, the time until its picture shows, and the server's processor time."""
    server = next(p for p in psutil.Process().children() if "serve" in p.cmdline())
    image = page.locator("#card img").nth(side)
    for number in range(CHANGES):
        # The gallery has caught up when it has the same pictures.
        same = picture_after(image).split("/")[-2]
        page.locator(f'#gallery img[src*="{same}"]').first.wait_for()
        time.sleep(SECONDS_BETWEEN)
        shown, start, work = picture_after(image), time.perf_counter(), sum(server.cpu_times()[:2])
        change(f"Changed {number}")
        picture_after(image, shown)
        yield time.perf_counter() - start, sum(server.cpu_times()[:2]) - work


def measure(page, folder):
    def typing(deck, cell):
        page.goto(f"/author?deck={deck}")
        box = page.get_by_role("textbox", name=cell, exact=True).element_handle()
        box.focus()
        return box.fill

    yield "A front, typed in the grid", delays(page, 0, typing("list", "A 5"))
    yield "A back, typed in the grid", delays(page, 1, typing("list", "B 5"))
    yield "A card of deck.yaml, typed in the grid", delays(page, 0, typing("yaml", "Title 5"))
    path = folder / "yaml/deck.yaml"
    text = path.read_text(encoding="utf-8")

    def save(title):
        path.write_text(text.replace("Term 0,", f"{title},"), encoding="utf-8")

    typing("yaml", "Title 1")
    yield "A card of deck.yaml, saved by another program", delays(page, 0, save)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch)) as address,
        browsing(find_chromium()) as browser,
    ):
        write_decks(Path(scratch))
        tab = browser.new_page(base_url=address, bypass_csp=True)
        for name, found in measure(tab, Path(scratch)):
            seconds, work = zip(*found, strict=True)
            print(
                f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s; "
                f"the server works {statistics.median(work):.2f} s"
            )
