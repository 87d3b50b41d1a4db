"""Take docs/images/studio.png in a real studio: python -m scripts.studio_picture"""

import tempfile
from pathlib import Path

from tests.studio.running import PROJECT, browsing, find_chromium, picture_after, serving

ART = PROJECT / "decks/viral/art"
ROWS = """\
Term,Definition,Picture
Receptor,Where a virus takes hold of a cell,receptor.svg
Influenza,A virus that changes every winter,influenza.svg
Fever,The body turns up its heat,fever.svg
Antibiotic,Kills bacteria but no virus,antibiotic.svg
Replication,The cell copies the virus,replicate.svg
Budding,New viruses leave the cell,budding.svg
Retrovirus,Writes itself into our DNA,retrovirus.svg
Resistance,When a medicine stops working,resistance.svg
"""

with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder)) as address,
    browsing(find_chromium()) as browser,
):
    page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 780}, locale="en")
    page.goto("/")
    (table := Path(folder, "Viruses.csv")).write_text(ROWS)
    pictures = [ART / row.rpartition(",")[2] for row in ROWS.splitlines()[1:]]
    page.set_default_timeout(120_000)
    page.get_by_label("Choose files").set_input_files([table, *pictures])
    images = page.locator("#card img")
    first = picture_after(images.last)
    page.get_by_role("textbox", name="B 3", exact=True).focus()
    picture_after(images.last, first)
    picture_after(images.first, first.replace("back", "front"))
    page.screenshot(path=PROJECT / "docs/images/studio.png")
