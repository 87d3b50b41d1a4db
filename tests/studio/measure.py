"""How soon the Author page shows a saved change. Run `python -m tests.studio.measure`."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.studio.running import browsing, find_chromium, picture_after, serving

SAVES = 20
SECONDS_BETWEEN = 2.5


def delays(page, folder):
    page.goto("/author?deck=viral")
    page.get_by_role("button", name="Make a copy to edit").click()
    page.wait_for_url("**/author?deck=my-viral")
    path, image = folder / "my-viral/deck.yaml", page.locator('[data-key="front atp-2"]')
    source, shown = path.read_text(encoding="utf-8"), picture_after(image)
    for number in range(SAVES):
        time.sleep(SECONDS_BETWEEN)
        start = time.perf_counter()
        path.write_text(source.replace("title: Spark", f"title: Spark {number}"), encoding="utf-8")
        shown = picture_after(image, shown)
        yield time.perf_counter() - start


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        serving(Path(scratch)) as address,
        browsing(find_chromium()) as browser,
    ):
        seconds = list(delays(browser.new_page(base_url=address), Path(scratch)))
    print(f"{SAVES} saves: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")
