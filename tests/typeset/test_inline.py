"""Emoji, a deck's pictures, and plain text that is easily misread."""

import pytest

import deckgen
from deckgen.typeset import InlinePicture, TextStyle, Typesetter, lone_emoji, parse_markup
from tests.typeset.pdfs import (
    LEFT,
    STYLE,
    TOP,
    color_at,
    font_names,
    lines_of,
    pdf_of,
    pdf_of_block,
    pdfium_text,
    picture,
)


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", "")


def inked(text, ink="color"):
    return pdf_of_block(Typesetter("en", ink=ink).set(text, TextStyle(60), 500))


def saturation(pdf):
    return picture(pdf).convert("HSV").getextrema()[1][1]


@pytest.mark.parametrize("emoji", ["🐶", "⭐", "❤️", "👍🏽", "🇫🇷", "1️⃣", "👩‍🔬", "🏃🏿‍♀️"])
def test_an_emoji_is_one_drawing_in_every_ink(emoji):
    color, low, mono = (inked(emoji, ink) for ink in ("color", "low", "mono"))
    assert saturation(color) > saturation(low) > saturation(mono) == 0
    assert picture(mono).convert("L").getextrema()[0] == 0
    assert pdfium_text(color) == lone_emoji(f" {emoji} ") == emoji
    assert Typesetter("en").measure(emoji, STYLE) < 1.3 * STYLE.size


def test_skin_tones_differ():
    assert len({picture(inked(f"👍{tone}")).tobytes() for tone in ("", "🏻", "🏿")}) == 3


def test_a_flag_has_its_colours():
    blue, red = (color_at(inked("🇫🇷"), LEFT + x, TOP - 38) for x in (12, 60))
    assert blue[2] > 120 > blue[0] and red[0] > 200 > red[2]


@pytest.mark.parametrize("text", ["♥", "♠", "↔", "©", "1", "🐶🐶", "a 🐶", ""])
def test_other_texts_are_no_lone_emoji(text):
    assert lone_emoji(text) is None


def test_signs_stay_text_without_the_emoji_selector():
    assert saturation(inked("♥ ♦ ↔ ©")) == 0 < saturation(inked("♥️"))


@pytest.mark.parametrize("name", ["my-cat", "star"])
@pytest.mark.parametrize("parse", [str, parse_markup])
def test_a_decks_picture_prints_for_its_name(name, parse):
    def draw(canvas, x, y, width, height):
        canvas.addLiteral(f"q 1 0 0 rg {x} {y} {width} {height} re f Q")

    typesetter = Typesetter("en", pictures={name: InlinePicture(2, draw)})
    pdf = pdf_of_block(typesetter.set(parse(f":{name}: at 1:30:00"), STYLE, 200))
    assert color_at(pdf, LEFT + 24, TOP - 8) == (255, 0, 0)
    assert pdfium_text(pdf).strip() == "at 1:30:00"


@pytest.mark.parametrize("arrow", ["->", "-->", "<->", "<=>"])
def test_a_typed_arrow_does_not_break(arrow):
    for width in range(30, 70, 2):
        lines = lines_of(Typesetter("en").set(f"CH4 {arrow} CO2", STYLE, width))
        assert any(arrow in line for line in lines)


@pytest.mark.parametrize(
    "address", ["https://example.org/internationalization", "internationalization@example.org"]
)
def test_an_address_breaks_with_nothing_added(address):
    lines = lines_of(Typesetter("en").fit(address, STYLE, 50, 200))
    assert len(lines) > 2 and "".join(lines) == address


def test_a_title_tells_an_o_from_a_zero():
    style = TextStyle(12, font="display")
    assert font_names(pdf_of("2O2", style=style)) == {"NotoSans-Bold"}
    assert font_names(pdf_of("202 Oaks", style=style)) == {"Rubik-ExtraBold"}


def test_a_bad_formula_is_reported_at_its_row(tmp_path):
    table = tmp_path / "sums.csv"
    table.write_text("Front,Back\nHalf,$\\frac{a}{b}$\nThird,$\\fraq{1}{3}$\n")
    with pytest.raises(deckgen.DeckError) as raised:
        deckgen.build(table, out=tmp_path / "kit")
    (error,) = [each for each in raised.value.diagnostics if each.code == "formula"]
    assert error.place.line == 3 and "`\\fraq`" in error.message
