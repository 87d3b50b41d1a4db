"""Render the pictures of the ready-made games in docs/images: python scripts/game_pictures.py"""

import csv
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from deckgen.booklet.figures import draw_trimmed
from deckgen.deck.games.fitting import list_games
from deckgen.diagnostics import Problems
from deckgen.export.render import pixel_size
from deckgen.faces.faces import Drawing, Faces
from deckgen.kit.pipeline import lay_out
from deckgen.pdf.canvas import new_canvas
from deckgen.pdf.pixels import render_page
from deckgen.translation.lookup import load_translation
from deckgen.typeset import TextStyle

IMAGES = Path(__file__).parent.parent / "docs/images"
SAMPLES = {game.name: game.sample for game in list_games()}
BACKGROUND, GAP = "#d9dce6", 12
ROWS_SHOWN = 10


def faces_of(table: Path, game: str) -> Faces:
    return lay_out(load_translation(table, keys={"game": game}).wording, Problems())


def card(drawing: Drawing, height: int) -> Image.Image:
    size = pixel_size(drawing, 72 * height / drawing.height)
    stream = BytesIO()
    canvas = new_canvas(stream, size, title="", language="en")
    canvas.translate(size[0] / 2, size[1] / 2)
    draw_trimmed(canvas, drawing, (height - 1) / drawing.height)
    canvas.save()
    return render_page(stream.getvalue(), 0, 144, clear=True).resize(size, Image.LANCZOS)


def shown(faces: Faces, count: int) -> list[Drawing]:
    """A card of each layout, then the back that has an answer, and then any others."""
    cards = faces.wording.deck.cards
    first = list({each.front.layout: each for each in reversed(cards)}.values())
    drawings = [faces.front(each) for each in first]
    drawings += [faces.back(each) for each in first if each.back.flash]
    others = (each for each in cards if each not in first and each.set == "cards")
    return [*drawings, *map(faces.front, others)][:count]


def joined(pictures: list[Image.Image], down: bool = False) -> Image.Image:
    along, across = int(down), int(not down)
    size = [0, 0]
    size[along] = sum(picture.size[along] + GAP for picture in pictures) - GAP
    size[across] = max(picture.size[across] for picture in pictures)
    whole, at = Image.new("RGBA", (size[0], size[1])), [0, 0]
    for picture in pictures:
        at[across] = (size[across] - picture.size[across]) // 2
        whole.paste(picture, (at[0], at[1]))
        at[along] += picture.size[along] + GAP
    return whole


def save(picture: Image.Image, path: Path) -> None:
    whole = Image.new("RGB", (picture.width + 2 * GAP, picture.height + 2 * GAP), BACKGROUND)
    whole.paste(picture, (GAP, GAP), picture)
    path.parent.mkdir(exist_ok=True)
    whole.quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def spreadsheet(table: Path, faces: Faces) -> Image.Image:
    rows = list(csv.reader(table.read_text("utf-8").splitlines()))[:ROWS_SHOWN]
    widths, line = (120, 120, 70), 36
    stream = BytesIO()
    canvas = new_canvas(stream, (sum(widths), line * len(rows)), title="", language="en")
    canvas.setStrokeGray(0.75)
    for number, row in enumerate(rows):
        top, style = line * (len(rows) - number), TextStyle(15, bold=not number)
        for column, cell in enumerate(row):
            left = sum(widths[:column])
            canvas.setFillGray(1 if number else 0.92)
            canvas.rect(left, top - line, widths[column], line, fill=1)
            faces.typesetter.set(cell, style, widths[column]).draw(canvas, left + 8, top - 9)
    canvas.save()
    page = render_page(stream.getvalue(), 0, 144, clear=True)
    return page.resize((page.width // 2, page.height // 2), Image.LANCZOS)


def arrow() -> Image.Image:
    picture = Image.new("RGBA", (240, 200))
    points = [(20, 70), (130, 70), (130, 10), (230, 100), (130, 190), (130, 130), (20, 130)]
    ImageDraw.Draw(picture).polygon(points, fill="#1d2340")
    return picture.resize((60, 50), Image.LANCZOS)


def list_to_game() -> Image.Image:
    table = SAMPLES["pairs"]

    def cards(game: str, count: int, height: int) -> list[Image.Image]:
        return [card(each, height) for each in shown(faces_of(table, game), count)]

    faces = faces_of(table, "pairs")
    pair = [faces.wording.deck.by_id[f"{half}-the-frog"] for half in ("first", "second")]
    upper = joined([*(card(faces.front(each), 156) for each in pair), *cards("dominoes", 1, 156)])
    board = cards("bingo", 2, 190)[1]
    lower = joined([*cards("loop", 1, 190), *cards("jigsaw", 1, 190), board])
    listed = spreadsheet(table, faces)
    return joined([listed, arrow(), joined([upper, lower], down=True)])


for name, sample in SAMPLES.items():
    drawings = shown(faces_of(sample, name), 3)
    is_wide = any(each.width > 1.2 * each.height for each in drawings)
    height = 200 if drawings[0].height > drawings[0].width else 150
    row = joined([card(each, height) for each in drawings[: 2 if is_wide else 3]])
    save(row, IMAGES / "games" / f"{name}.png")
save(list_to_game(), IMAGES / "list-to-game.png")
