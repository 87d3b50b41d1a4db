"""Small decks for the studio to work on."""

from io import BytesIO
from pathlib import Path
from zlib import crc32

from PIL import Image

POND = """\
title: Pond <i>life</i>
subtitle: pH <7 & rising
numbers: {legs: 4}
cards:
  frog:
    title: Frog
    text: Has {legs} legs.
    copies: 8
  newt:
    title: <img src=x onerror=alert(1)>
    text: Swims.
    back: {title: Amphibian}
"""

# Each player lays their two cards. In the variant nobody wins by that, so the next turn is stuck.
RACE = """\
title: Race
cards:
  hare: {title: Hare, copies: 3}
  snail: {title: Snail, copies: 3}
rules:
  players: {min: 2, max: 2}
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    discard: {seen_by: everyone}
  setup:
    - shuffle: deck
    - deal: 2
  turn:
    one_of:
      lay:
        - {choose: laid, among: me.hand}
        - discard: laid
  win: count(me.hand) == 0
variants:
  stuck:
    title: No way out
    text: Nobody can win.
    change:
      rules: {win: count(me.hand) == 3}
"""


def write_deck(folder: Path, text: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "deck.yaml"
    path.write_text(text, encoding="utf-8")
    return path


def picture(seed: str) -> bytes:
    stream = BytesIO()
    Image.new("RGB", (600, 600), crc32(seed.encode()) % 2**24).save(stream, "PNG")
    return stream.getvalue()


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
