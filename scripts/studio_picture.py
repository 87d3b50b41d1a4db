"""Take docs/images/studio.png in a real studio: python -m scripts.studio_picture"""

import tempfile
from pathlib import Path

from tests.studio.running import PROJECT, browsing, find_chromium, picture_after, serving

ROWS = """\
English	Spanish	Picture
the fox	el zorro	🦊
the owl	el búho	🦉
the frog	la rana	🐸
the bee	la abeja	🐝
the whale	la ballena	🐳
the turtle	la tortuga	🐢
the snail	el caracol	🐌
the hedgehog	el erizo	🦔
"""

with (
    tempfile.TemporaryDirectory() as folder,
    serving(Path(folder)) as address,
    browsing(find_chromium()) as browser,
):
    page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 780}, locale="en")
    page.goto("/")
    page.get_by_label("Paste your list").fill(ROWS)
    page.get_by_label("Title").fill("Animals in Spanish")
    page.get_by_role("button", name="Make cards").click()
    images = page.locator("#card img")
    first = picture_after(images.last)
    page.get_by_role("textbox", name="B 3", exact=True).focus()
    picture_after(images.last, first)
    picture_after(images.first, first.replace("back", "front"))
    page.screenshot(path=PROJECT / "docs/images/studio.png")
