"""Authors' photos and paintings, however they were saved."""

import struct
import time
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pypdf
import pytest
from PIL import Image

from deckgen.deck.model import Picture
from deckgen.diagnostics import Place, Problems, SourceFile
from deckgen.faces.art import PictureCache
from deckgen.faces.drawing import BLEED, Drawing
from tests.faces.studio import at, front, ink_share, pdf_of, pixels, problems

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
SIZE = 635, 889


def quartered():
    image = Image.new("RGB", SIZE, WHITE)
    for color, box in (
        (RED, (0, 0, 318, 445)),
        (GREEN, (318, 0, 635, 445)),
        (BLUE, (0, 445, 318, 889)),
    ):
        image.paste(color, box)
    return image


def photo(size):
    noise = np.random.default_rng(1).integers(0, 256, (60, 40, 3), dtype=np.uint8)
    return Image.fromarray(noise).resize(size, Image.Resampling.BILINEAR)


def corners(page, inset):
    width, height = page.shape[1] / 4, page.shape[0] / 4
    places = [(x, y) for y in (inset, height - inset) for x in (inset, width - inset)]
    return np.array([at(page, x, y) for x, y in places])


def images_in(pdf):
    reader = pypdf.PdfReader(BytesIO(pdf))
    objects = (reader.get_object(n) for n in range(1, reader.trailer["/Size"]))
    return [each for each in objects if isinstance(each, dict) and each.get("/Subtype") == "/Image"]


@pytest.mark.parametrize(
    ("mode", "name"),
    [("RGB", "a.png"), ("P", "a.png"), ("RGBA", "a.png"), ("RGB", "a.jpg"), ("CMYK", "a.jpg")],
)
def test_a_picture_fills_the_card_and_its_edges_fill_the_bleed(studio, mode, name):
    quartered().convert(mode).save(studio.folder / name)
    faces = studio.picture_card(name)
    page = pixels(front(faces), margin=BLEED)
    assert problems(faces) == []
    for inset in (0.6, 5, 36):
        assert abs(corners(page, inset) - [RED, GREEN, BLUE, WHITE]).max() < 12


@pytest.mark.parametrize(
    ("orientation", "saved_as"),
    [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)],
)
def test_a_photo_is_turned_as_its_camera_says(studio, orientation, saved_as):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quartered().transpose(saved_as).save(studio.folder / "a.jpg", exif=exif)
    faces = studio.picture_card("a.jpg")
    assert problems(faces) == []
    assert abs(corners(pixels(front(faces)), 5) - [RED, GREEN, BLUE, WHITE]).max() < 12


def test_sixteen_bit_grey_is_not_burnt_out(studio):
    Image.new("I;16", SIZE, 0x8000).save(studio.folder / "a.png")
    assert at(pixels(front(studio.picture_card("a.png"))), 30, 40) == pytest.approx(
        [127] * 3, abs=1
    )


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_the_card_shows_through_a_transparent_picture(studio, mode):
    image = Image.new("RGBA", SIZE, (0, 0, 0, 0))
    image.paste((255, 255, 255, 255), (0, 0, 635, 400))
    image.convert(mode).save(studio.folder / "a.png")
    parts = "{a: {fill: '#00f', picture: image}}"
    studio.write("templates/layouts/mine.yaml", f"parts: {parts}")
    page = pixels(front(studio.picture_card("a.png", "mine")))
    assert (at(page, 30, 20), at(page, 30, 70)) == (WHITE, BLUE)


def test_a_phone_photo_is_embedded_once_at_the_size_of_its_largest_use(studio):
    photo((2860, 4000)).save(studio.folder / "a.jpg")
    faces = studio.faces("""
        cards:
          small: {title: Small, image: a.jpg}
          full: {layout: image, image: a.jpg, back: {image: a.jpg}}
    """)
    cards = faces.wording.deck.cards
    pdf = pdf_of(*map(faces.front, cards), *map(faces.back, cards))
    (image,) = images_in(pdf)
    assert image["/Width"] == pytest.approx(73.5 / 25.4 * 300, abs=3)
    assert len(pdf) < 500_000
    assert pdf == pdf_of(*map(faces.front, cards), *map(faces.back, cards))


def test_a_mono_photo_is_a_light_sketch(studio):
    photo(SIZE).save(studio.folder / "a.jpg")
    page = pixels(front(studio.picture_card("a.jpg", ink="mono")))
    assert 0.01 < ink_share(page) < 0.12
    assert np.ptp(page, axis=2).max() == 0


@pytest.mark.parametrize(("size", "code"), [((100, 140), "blurry"), ((900, 900), "cropped")])
def test_a_picture_that_will_look_wrong_gets_a_warning(studio, size, code):
    Image.new("RGB", size, RED).save(studio.folder / "a.png")
    faces = studio.picture_card("a.png")
    assert problems(faces) == [(code, "deck.yaml", 3)]
    assert not faces.problems.has_errors
    assert at(pixels(front(faces)), 1, 1) == RED


@pytest.mark.parametrize("name", ["a.png", "a.jpg"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.5])
def test_a_damaged_picture_is_an_error_where_it_is_named(studio, name, kept):
    path = studio.folder / name
    photo(SIZE).save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    assert problems(studio.picture_card(name)) == [("picture", "deck.yaml", 3)]


@pytest.mark.parametrize("side", [8000, 100_000])
def test_too_many_pixels_are_refused_at_once(studio, side):
    path = studio.folder / "a.png"
    Image.new("RGB", (1, 1)).save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    start = time.process_time()
    (refusal,) = studio.picture_card("a.png").problems.diagnostics
    assert "limit of 50 million pixels" in refusal.message
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("mode", "name", "orientation"),
    [("RGB", "a.avif", 6), ("RGBA", "a.avif", 1), ("RGB", "a.tif", 6), ("CMYK", "a.tiff", 1)],
)
def test_avif_and_tiff_print_upright(studio, mode, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    image = quartered().rotate(90 * (orientation == 6), expand=True).convert(mode)
    image.save(studio.folder / name, exif=exif, speed=10)
    faces = studio.picture_card(name)
    assert problems(faces) == []
    assert abs(corners(pixels(front(faces)), 5) - [RED, GREEN, BLUE, WHITE]).max() < 12


def test_a_phones_heic_prints_upright_and_one_cut_short_is_an_error(studio):
    # The quartered picture, three times as large, stored on its side.
    data = (Path(__file__).parent / "sideways.heic").read_bytes()
    (studio.folder / "a.heic").write_bytes(data)
    faces = studio.picture_card("a.heic")
    assert problems(faces) == []
    assert abs(corners(pixels(front(faces)), 5) - [RED, GREEN, BLUE, WHITE]).max() < 12
    (studio.folder / "a.heic").write_bytes(data[: len(data) * 2 // 3])
    assert problems(studio.picture_card("a.heic")) == [("picture", "deck.yaml", 3)]


@pytest.mark.parametrize(
    ("mode", "grey"), [("I;16", 0x8000), ("I;16B", 0x8080), ("F", 0.5), ("LAB", (137, 128, 128))]
)
def test_a_scientists_tiff_keeps_its_tones(studio, mode, grey):
    Image.new(mode, SIZE, grey).save(studio.folder / "a.tif")
    page = pixels(front(studio.picture_card("a.tif")))
    assert at(page, 30, 40) == pytest.approx([127] * 3, abs=2)


def test_the_first_of_many_pages_prints_with_a_warning(studio):
    first, second = (Image.new("RGB", SIZE, color) for color in (RED, BLUE))
    first.save(studio.folder / "a.tif", save_all=True, append_images=[second])
    faces = studio.picture_card("a.tif")
    assert problems(faces) == [("picture-pages", "deck.yaml", 3)]
    assert at(pixels(front(faces)), 30, 40) == RED


@pytest.mark.parametrize(
    ("key", "warnings", "cut_at"),
    [("image_bleed: 3.175 mm", [], 5), ("", ["own-bleed"], 5), ("image_bleed: 0", [], 7.96)],
)
def test_art_with_its_own_bleed_is_trimmed_where_its_maker_meant(studio, key, warnings, cut_at):
    image = Image.new("RGB", (1650, 2250), BLUE)
    image.paste(GREEN, (40, 40, 1610, 2210))
    image.paste(RED, (75, 75, 1575, 2175))
    image.save(studio.folder / "a.png")
    faces = studio.faces(f"cards:\n  one: {{layout: image, image: a.png, {key}}}")
    page = pixels(front(faces), margin=BLEED)
    assert [code for code, _, _ in problems(faces)] == warnings
    seen = [at(page, 36, y) for y in (0.3, cut_at - 0.6, cut_at + 0.6, 98.9 - cut_at + 0.6)]
    assert abs(np.array(seen) - [BLUE, GREEN, RED, GREEN]).max() < 30


def test_a_pasted_picture_needs_no_file(tmp_path):
    quartered().save(png := BytesIO(), "PNG")
    book, found = tmp_path / "list.xlsx", Problems()
    picture = Picture(book / "image1.png", Place(SourceFile(book)), data=png.getvalue())
    art = PictureCache(found, "color").get(picture)
    page = pixels(Drawing(180, 252, (lambda canvas: art.draw(canvas, 0, 0, 180, 252),)))
    assert not found.diagnostics
    assert abs(corners(page, 5) - [RED, GREEN, BLUE, WHITE]).max() < 12
