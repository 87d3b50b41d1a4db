"""Text that nobody would type on purpose takes bounded room, work and memory."""

import gc
import sys

import pytest

from deckgen.pdf.glyphs import Component, Composite
from deckgen.pdf.truetype import can_hold
from deckgen.typeset import DoesNotFit, MissingGlyph, TextStyle, Typesetter, paragraph
from deckgen.typeset.font_files import BUNDLED, bundled_font
from tests.typeset import pdfs
from tests.typeset.pdfs import FONTS, STYLE, TOP, lines_of

ABOVE, BELOW = "\u0301", "\u0323"
UNBROKEN = {
    "letters": ("en", "x"),
    "syllables": ("en", "international"),
    "soft hyphens": ("en", "ab\u00ad"),
    "two scripts": ("en", "aβ**c**"),
    "Thai": ("th", "ผู้เล่นเลือกการ์ด"),
    "one Thai letter": ("th", "ก"),
    "Chinese": ("zh", "直骨"),
    "Korean": ("ko", "카드를"),
    "Arabic": ("ar", "بطاقة"),
}


@pytest.mark.parametrize("letter", ["x", "ก", "ب", "直"])
def test_a_letter_with_hundreds_of_marks_is_refused(letter):
    with pytest.raises(MissingGlyph) as raised:
        Typesetter("en", [FONTS]).set(f"a {letter}{ABOVE * 200}", STYLE, 100)
    assert raised.value.characters == ABOVE
    assert "it has 200" in raised.value.advice


@pytest.mark.parametrize(("letter", "mark"), [("x", "\u0361"), ("ก", "\u0e47")])
def test_marks_that_pile_up_sideways_are_refused(letter, mark):
    assert Typesetter("en").set(letter + mark, STYLE, 100).line_count == 1
    with pytest.raises(MissingGlyph, match="it has 20"):
        Typesetter("en").set(letter + mark * 20, STYLE, 100)


@pytest.mark.parametrize(
    "text", ["x" + ABOVE * 30, "x" + BELOW * 30, f"x{ABOVE * 6}\nx{BELOW * 6}"]
)
def test_a_stack_of_accents_stays_inside_its_block(text):
    block = Typesetter("en").set(text, STYLE, 100)
    pdf = pdfs.pdf_of_block(block)
    _, bottom, _, top = pdfs.ink_box(pdf)
    assert TOP - block.height - 0.5 <= bottom < top <= TOP + 0.5
    assert top - bottom > 3 * STYLE.size
    assert pdfs.pypdf_text(pdf) == text


def test_a_stack_of_accents_that_is_taller_than_its_box_does_not_fit():
    with pytest.raises(DoesNotFit):
        Typesetter("en").fit("x" + ABOVE * 30, STYLE, 100, 30)


@pytest.mark.parametrize(
    "composite",
    [
        Composite((Component(40, 0, 0), Component(41, 0, 32500)), 500),
        Composite((Component(40, 0, 0), Component(41, -40000, 0)), 500),
        Composite((Component(40, 0, 0), Component(41, 0, 0)), 70000),
        Composite((Component(40, 0, 0),) * 100, 500),
    ],
    ids=["tall", "far left", "wide", "complex"],
)
def test_what_truetype_cannot_hold(composite):
    assert not can_hold(bundled_font("NotoSans-Regular"), composite)


def test_a_cluster_that_truetype_cannot_hold_is_drawn_in_outlines(tmp_path):
    font = bytearray((BUNDLED / "NotoSans-Regular.ttf").read_bytes())
    entry = font.index(b"GPOS")
    font[entry : entry + 4] = b"GPOT"  # HarfBuzz then stacks marks by the size of the em,
    entry = font.index(b"head")
    head = int.from_bytes(font[entry + 8 : entry + 12])
    font[head + 18 : head + 20] = (16384).to_bytes(2)  # and two of these ems fill 16 bits.
    (tmp_path / "fine.ttf").write_bytes(font)
    text = "ax" + ABOVE * 30
    block = Typesetter("en", [tmp_path], {"body": "fine.ttf"}).set(text, TextStyle(60), 500)
    pdf = pdfs.pdf_of_block(block)
    assert {font["/Subtype"] for font in pdfs.fonts_in(pdf)} == {"/Type0", "/Type3"}
    _, bottom, _, top = pdfs.ink_box(pdf)
    assert top - bottom > 2 * 60
    assert pdfs.pypdf_text(pdf) == text


def work_to_set(language, text, monkeypatch):
    """The characters shaped, and the lines of Python run."""
    shaped = steps = 0

    def shape(text, *others, real=paragraph.shape):
        nonlocal shaped
        shaped += len(text)
        return real(text, *others)

    def trace(*_):
        nonlocal steps
        steps += 1
        return trace

    typesetter, tracer = Typesetter(language, [FONTS]), sys.gettrace()
    with monkeypatch.context() as patch:
        patch.setattr(paragraph, "shape", shape)
        sys.settrace(trace)
        try:
            typesetter.set(text, STYLE, 60)
            with pytest.raises(DoesNotFit):
                typesetter.fit(text, STYLE, 60, 20, min_size=11)
        finally:
            sys.settrace(tracer)
    return shaped, steps


@pytest.mark.parametrize(("language", "unit"), UNBROKEN.values(), ids=UNBROKEN)
def test_work_grows_in_line_with_the_length_of_a_word(language, unit, monkeypatch):
    short = unit * (200 // len(unit))
    Typesetter(language, [FONTS]).set(unit * 20, STYLE, 60)  # Loads the dictionaries.
    little, much = (work_to_set(language, text, monkeypatch) for text in (short, short * 4))
    assert much[0] < 5 * little[0]
    assert much[1] < 5 * little[1]


@pytest.mark.parametrize(
    "text",
    [lambda n: "*a " * n + "a** " * n, lambda n: "x" * 20 + " \u2003" * n + "x" * 20],
    ids=["unpaired asterisks", "mixed spaces"],
)
def test_work_grows_in_line_with_the_number_of_marks_and_spaces(text, monkeypatch):
    little, much = (work_to_set("en", text(count), monkeypatch) for count in (100, 400))
    assert much[1] < 5 * little[1]


def test_a_long_word_loses_no_letter():
    word = "international" * 200
    block = Typesetter("en").set(word, STYLE, 100)
    assert block.width <= 100
    assert "".join(lines_of(block)).replace("-", "") == word


def test_a_typesetter_does_not_remember_every_text():
    def paragraphs():
        gc.collect()
        return sum(type(thing) is paragraph.Paragraph for thing in gc.get_objects())

    typesetter, before = Typesetter("en"), paragraphs()
    for number in range(2000):
        typesetter.measure(str(number), STYLE)
    assert paragraphs() - before < 1100
