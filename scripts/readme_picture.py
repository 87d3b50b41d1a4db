"""Render docs/images/kit.png from real kits: python scripts/readme_picture.py"""

import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

HEIGHT, GAP = 560, 16
# The deck, the file, the page from 0, and the turn that makes it upright.
PAGES = [("viral", "cards.pdf", 26, 90), ("viral", "rules.pdf", 0, 0)]

pictures = []
with tempfile.TemporaryDirectory() as folder:
    for deck, name, number, turn in PAGES:
        build = ["build", deck, "--paper", "a4", "--out", folder]
        subprocess.run([sys.executable, "-m", "deckgen", *build], check=True)
        document = pypdfium2.PdfDocument(Path(folder, name).read_bytes())
        page = document[number].render(scale=3, rotation=turn).to_pil()
        pictures.append(page.resize((page.width * HEIGHT // page.height, HEIGHT), Image.LANCZOS))

width = sum(picture.width + GAP for picture in pictures) + GAP
whole, x = Image.new("RGB", (width, HEIGHT + 2 * GAP), "#d9dce6"), GAP
for picture in pictures:
    whole.paste(picture, (x, GAP))
    x += picture.width + GAP
whole.save(Path(__file__).parent.parent / "docs/images/kit.png", optimize=True)
