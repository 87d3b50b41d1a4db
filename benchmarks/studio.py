"""How soon the studio shows a change to one card of 300. Run `python -m benchmarks.studio`."""

import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from deckgen.studio.app import create_app
from deckgen.studio.state import StudioState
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


def server_work(folder, deck, column, side):
    """The processor time of the two requests that one change takes: its save, and its picture."""
    app = create_app(StudioState(folder))
    client, form = app.test_client(), {"deck": deck, "token": app.jinja_env.globals["token"]}
    state = client.get(f"/author/grid?deck={deck}").json
    client.get(state["cards"]["4"][side])
    for number in range(CHANGES):
        was, start = state["rows"][4], time.process_time()
        changes = {"rows": [{"at": 4, "was": was, "now": was | {column: f"Tried {number}"}}]}
        state = client.post("/author/grid", data=form | {"changes": json.dumps(changes)}).json
        assert client.get(state["cards"]["4"][side]).status_code == 200
        yield time.process_time() - start


def delays(page, side, change):
    """For each change, the time until its picture shows."""
    image = page.locator("#card img").nth(side)
    for number in range(CHANGES):
        # The gallery has caught up when it has the same pictures.
        shown = picture_after(image)
        page.locator(f'#gallery img[src*="{shown.split("/")[-2]}"]').first.wait_for()
        time.sleep(SECONDS_BETWEEN)
        start = time.perf_counter()
        change(f"Changed {number}")
        picture_after(image, shown)
        yield time.perf_counter() - start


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


def report(name, found):
    seconds = list(found)
    print(
        f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_decks(home := Path(scratch))
        report("Processor time for a front", server_work(home, "list", "1", 0))
        report("Processor time for a back", server_work(home, "list", "2", 1))
        report("Processor time for a card of deck.yaml", server_work(home, "yaml", "title", 0))
        with serving(home) as address, browsing(find_chromium()) as browser:
            for name, found in measure(browser.new_page(base_url=address), home):
                report(name, found)
