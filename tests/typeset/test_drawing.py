from dataclasses import replace

import pytest
import uharfbuzz as hb
from PIL import ImageChops
from pytest import approx

from deckgen.pdf.glyphs import Component, Composite, outline
from deckgen.typeset import Span, TextStyle, Typesetter, plain_text
from deckgen.typeset.font_files import bundled_font
from tests.typeset import pdfs
from tests.typeset.pdfs import LEFT, STYLE, TOP, ink_box, pdf_of


@pytest.mark.parametrize("font", ["body", "display"])
@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The **official** *fifty*: H~2~O, x^2^ and \u2068+2\u2069 → ≥ ♠ AVATAR"),
        ("pl", "Zażółć gęślą jaźń, e\u0301 é q\u0323\u0307"),
        ("vi", "Tiếng Việt: rút một lá bài"),
        ("el", "Τράβηξε μία κάρτα"),
        ("ru", "Возьмите *две* карты"),
        ("hi", "एक कार्ड खींचिए और क्षत्रिय की स्थिति देखें।"),
        ("th", "จั่วการ์ดหนึ่งใบแล้วทำตามคำสั่งน้ำที่ผู้เล่น"),
        ("ja", "カードを1引く。"),
        ("ar", "اسحب بطاقة من اللاعب التالي"),
        ("he", "שלוף קלף אחד"),
    ],
)
def test_text_extracts_exactly(language, text, font):
    pdf = pdf_of(text, language, replace(STYLE, font=font), folders=[pdfs.FONTS])
    assert pdfs.pdfium_text(pdf) == plain_text(text)
    if language != "ar":  # pypdf turns the letters of the lam-alef ligature round.
        assert pdfs.pypdf_text(pdf) == plain_text(text)


def test_lines_extract_in_order_without_break_hints():
    pdf = pdf_of("one tw\u00ado\u200b\nthree four", width=50)
    assert pdfs.pdfium_text(pdf) == pdfs.pypdf_text(pdf) == "one two\nthree\nfour"


@pytest.mark.parametrize(
    ("language", "text", "on_the_page"),
    [
        ("he", "אב \u2066+2 ATP\u2069 גד.", ".דג+2ATPבא"),
        ("en", "a אב 12 גד b", "aדג12באb"),
        ("he", "Not translated.", "Nottranslated."),
    ],
)
def test_mixed_directions(language, text, on_the_page):
    assert pdfs.left_to_right(pdf_of(text, language)) == on_the_page


def test_arabic_letters_join_even_across_a_change_of_colour():
    measure = Typesetter("ar").measure
    joined = measure("ببب", STYLE)
    assert joined < 0.7 * 3 * measure("ب", STYLE)
    assert measure([Span("ب"), Span("بب", color="#f00")], STYLE) == approx(joined, abs=0.3)


@pytest.mark.parametrize(
    ("font", "text"),
    [("Devanagari", "खींचिए"), ("Thai", "น้ำที่ผู้"), ("Arabic", "بِطَاقَةٌ"), ("Hebrew", "שָׁלוֹם")],
)
def test_marks_land_where_harfbuzz_puts_them(font, text):
    shaper = bundled_font(f"NotoSans{font}-Regular").shaper
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(shaper, buffer)
    block = Typesetter("en").set(text, TextStyle(100), 560)

    def draw_outlines(canvas):
        canvas.transform(0.1, 0, 0, 0.1, LEFT, TOP - block.baseline)
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            composite = Composite((Component(info.codepoint, at.x_offset, at.y_offset),), 0)
            canvas.addLiteral(outline(bundled_font(f"NotoSans{font}-Regular"), composite))
            canvas.translate(at.x_advance, 0)

    ours, theirs = pdfs.pdf_of_block(block), pdfs.pdf_drawn_by(draw_outlines)
    difference = ImageChops.difference(pdfs.picture(ours), pdfs.picture(theirs)).convert("L")
    assert difference.reduce(4).getextrema()[1] < 100


@pytest.mark.parametrize(
    ("language", "align", "share"),
    [
        ("en", "start", 0),
        ("en", "center", 0.5),
        ("en", "end", 1),
        ("ar", "start", 1),
        ("ar", "end", 0),
    ],
)
def test_alignment(language, align, share):
    block = Typesetter(language).set("HAVE :square: H", replace(STYLE, align=align), 300)
    left, _, right, _ = ink_box(pdfs.pdf_of_block(block))
    expected = LEFT + share * (300 - block.width)
    assert (left, right) == approx((expected + 1, expected + block.width - 1), abs=0.6)


@pytest.mark.parametrize("font", ["body", "display"])
@pytest.mark.parametrize("text", ["HE 47", ":square:"])
def test_capitals_and_icons_are_centred_in_their_line(font, text):
    _, bottom, _, top = ink_box(pdf_of(text, style=TextStyle(40, font=font)))
    assert (bottom + top) / 2 == approx(TOP - 25, abs=0.5)


def test_subscripts_sink_and_superscripts_rise():
    normal, sub, sup = (ink_box(pdf_of(text)) for text in ("H", "~H~", "^H^"))
    assert sub[1] < normal[1] - 1
    assert sup[3] > normal[3] + 1


def test_a_font_without_italics_is_slanted():
    upright, slanted = (ink_box(pdf_of(text, style=TextStyle(40))) for text in ("ו", "*ו*"))
    assert slanted[2] > upright[2] + 3


def test_colours_apply_and_do_not_leak():
    spans = [Span("H"), Span("H", color="#00f"), Span("", icon="square", color="#00ff00")]
    block = Typesetter("en").set(spans, TextStyle(60, color="#ff0000"), 500)

    def draw(canvas):
        block.draw(canvas, LEFT, TOP)
        canvas.rect(500, 0, 20, 20, stroke=0, fill=1)

    pdf = pdfs.pdf_drawn_by(draw)
    colors = {color for count, color in pdfs.picture(pdf).getcolors(99999) if count > 2000}
    assert colors == {(255, 255, 255), (255, 0, 0), (0, 0, 255), (0, 255, 0), (0, 0, 0)}
