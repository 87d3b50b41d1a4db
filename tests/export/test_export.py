"""`deckgen export`, checked in the pictures that it writes."""

import json
import re
import unicodedata
from collections import Counter
from io import BytesIO
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from click.testing import CliRunner
from PIL import Image

from deckgen.cli import main
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems, UsageError
from deckgen.export.folder import FileNames, write_export
from deckgen.export.render import check_export, render_face
from deckgen.export.tts import tts_export
from tests.sheets.kits import DottedFaces, dot_color, ground_color, numbered_deck, typesetter

DECK = """\
title: Cells
cards:
  ribosome: {title: Ribosome, copies: 3}
  Ribosome: {title: Another ribosome}
  nucleus: {title: Nucleus, back: {title: Organelle}}
"""


@pytest.fixture
def export(tmp_path):
    def run(*arguments, deck=DECK):
        (tmp_path / "cells").mkdir(exist_ok=True)
        (tmp_path / "cells/deck.yaml").write_text(deck, encoding="utf-8")
        command = ["export", tmp_path / "cells", "--out", tmp_path / "out", *arguments]
        return CliRunner().invoke(main, list(map(str, command)))

    return run


def picture(path):
    with Image.open(path) as image:
        return image.copy()


def dotted_faces(*arguments, **more):
    return DottedFaces(Wording(numbered_deck(*arguments, **more)), typesetter("en"), Problems())


def test_a_png_of_each_face(export, tmp_path):
    manifest = json.loads(export("--to", "png", "--json").stdout)
    assert [(card["front"], card["back"], card["copies"]) for card in manifest["cards"]] == [
        ("ribosome-front.png", "cards-back.png", 3),
        ("Ribosome-2-front.png", "cards-back.png", 1),
        ("nucleus-front.png", "nucleus-back.png", 1),
    ]
    images = [picture(path) for path in (tmp_path / "out").glob("*.png")]
    assert len({image.tobytes() for image in images}) == 5
    assert {(image.size, round(image.info["dpi"][0])) for image in images} == {((750, 1050), 300)}


def test_bleed_surrounds_the_same_card():
    faces = dotted_faces(1)
    face = faces.front(faces.wording.deck.cards[0])
    plain, bled = render_face(face, 200), render_face(face, 200, 3.175)
    assert (plain.size, bled.size) == ((500, 700), (550, 750))
    assert bled.getpixel((0, 0)) == bled.getpixel((549, 749)) == ground_color(1, "front")
    assert bled.getpixel((275, 375 - 51)) == plain.getpixel((250, 350 - 51))
    assert plain.getpixel((250, 350 - 51)) == dot_color(1, "front", "up")


@pytest.mark.parametrize("size", [(825, 1125), (822, 1122)])
def test_the_help_gives_the_print_shops_sizes(export, tmp_path, size):
    advice = " ".join(export("--help").output.split())
    export("--bleed", re.search(rf"([\d.]+) (?:gives|for) {size[0]} x {size[1]}", advice)[1])
    pictures = (BytesIO(path.read_bytes()) for path in (tmp_path / "out").glob("*.png"))
    assert {Image.open(picture).size for picture in pictures} == {size}


def test_a_new_export_removes_only_its_own_outdated_files(export, tmp_path):
    export("--dpi", 30)
    (tmp_path / "out/mine.png").write_text("mine")
    (tmp_path / "outside.png").write_text("mine")
    manifest = json.loads((tmp_path / "out/export.json").read_text())
    manifest["files"].append("../outside.png")
    (tmp_path / "out/export.json").write_text(json.dumps(manifest))
    export("--dpi", 30, deck="title: Cells\ncards:\n  wall: {title: Wall}\n")
    left = {path.name for path in (tmp_path / "out").iterdir()}
    assert left == {"wall-front.png", "wall-back.png", "export.json", "mine.png"}
    assert (tmp_path / "outside.png").exists()


def test_names_stay_in_the_folder_and_apart():
    accented = [unicodedata.normalize(form, "é") for form in ("NFC", "NFD")]
    ids = ["../up", "..\\up", "/up", "C:up", "up", "UP", "up-2", "..", "", "con", "ß", "SS"]
    ids += [*accented, "語" * 80, "語" * 81]
    names = FileNames()
    taken = [names.take(each, "-front.png") for each in ids]
    assert len({unicodedata.normalize("NFC", name).casefold() for name in taken}) == len(ids)
    for name in taken:
        assert not set(name.removesuffix(".png")) & set("./\\:")
        assert len(name.encode()) < 200


@pytest.mark.parametrize(
    ("arguments", "size", "mend"),
    [
        (("--dpi", 0), "poker", "from 10 to 1200"),
        (("--bleed", 6), "poker", "from 0 to 5 mm"),
        (("--dpi", 1200), "30 x 40 cm", "Use `--dpi 65"),
        (("--to", "tts", "--bleed", 3), "poker", "Leave it out"),
        (("--to", "tts", "--dpi", 600), "poker", "Use `--dpi 585` or less"),
    ],
)
def test_bad_options_write_nothing(export, tmp_path, arguments, size, mend):
    result = export(*arguments, deck=f"size: {size}\n{DECK}")
    assert (result.exit_code, mend in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "out").exists()


def test_a_card_that_does_not_fit_stops_the_export(export, tmp_path):
    result = export(deck=f"title: Long\ncards:\n  a: {{title: A, text: {'word ' * 900}}}\n")
    assert (result.exit_code, "deck.yaml:3" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


def from_url(url):
    return picture(Path(url2pathname(urlparse(url).path)))


@pytest.mark.parametrize(("count", "dpi", "sheets"), [(1, 30, 1), (73, 30, 2), (9, 400, 2)])
def test_tabletop_simulator_finds_each_cards_own_face_and_back(tmp_path, count, dpi, sheets):
    folder = tmp_path / "my games"
    export = tts_export(dotted_faces(count, copies=2), folder, dpi)
    write_export(export, folder)
    [pile] = json.loads((folder / export.details["saved_object"]).read_text())["ObjectStates"]
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
    assert Counter(Counter(pile["DeckIDs"]).values()) == {2: count}
    for key, sheet in pile["CustomDeck"].items():
        columns, rows = sheet["NumWidth"], sheet["NumHeight"]
        assert 2 <= columns <= 10 and 2 <= rows <= 7
        for side, url in (("front", sheet["FaceURL"]), ("back", sheet["BackURL"])):
            image = from_url(url)
            assert max(image.size) <= 4096
            grid = (columns, rows) if side == "front" or sheet["UniqueBack"] else (1, 1)
            for card in (c for c in pile["ContainedObjects"] if c["CardID"] // 100 == int(key)):
                row, column = divmod(card["CardID"] % 100, grid[0])
                spot = (column + 0.5) * image.width / grid[0], (row + 0.5) * image.height / grid[1]
                number = int(card["Nickname"].removeprefix("Front ").rstrip("."))
                assert image.getpixel(spot) == dot_color(number, side, "centre")
    assert len(pile["CustomDeck"]) == sheets


def test_a_shared_back_is_one_picture_and_a_lone_card_is_no_deck(export, tmp_path):
    deck = (
        "title: Cells\nsets: {big: {size: tarot}}\n"
        "cards:\n  a: {title: A}\n  b: {title: B}\n  c: {title: C, set: big}\n"
    )
    assert "cells-tts.json" in export("--to", "tts", "--dpi", 100, deck=deck).stdout
    pile, lone = json.loads((tmp_path / "out/cells-tts.json").read_text())["ObjectStates"]
    assert (pile["Name"], lone["Name"], lone["CardID"]) == ("DeckCustom", "Card", 200)
    assert pile["CustomDeck"]["1"]["UniqueBack"] is False
    assert from_url(pile["CustomDeck"]["1"]["BackURL"]).size == (250, 350)


def test_an_edited_picture_is_never_deleted(export, tmp_path):
    export("--dpi", 30)
    manifest = json.loads((tmp_path / "out/export.json").read_text())
    assert list(manifest["sha256"]) == manifest["files"]
    (tmp_path / "out/nucleus-front.png").write_text("retouched")
    export("--dpi", 30, deck="title: Cells\ncards:\n  wall: {title: Wall}\n")
    assert (tmp_path / "out/nucleus-front.png").read_text() == "retouched"
    assert not (tmp_path / "out/nucleus-back.png").exists()


def test_an_export_too_large_to_finish_is_refused():
    deck = numbered_deck(500, "150 x 200 mm")
    with pytest.raises(UsageError, match="`--dpi 927` or less"):
        check_export(deck, 1200)
    check_export(deck, 927)
