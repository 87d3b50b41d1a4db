import random
import subprocess
import sys

import pytest

from deckgen.messages import Message, fill
from deckgen.typeset import (
    BadFormula,
    DoesNotFit,
    MissingGlyph,
    Span,
    TextStyle,
    Typesetter,
    escape_markup,
    parse_markup,
)
from deckgen.typeset.maths import symbols
from deckgen.typeset.maths.boxes import glyph_number
from tests.typeset.pdfs import (
    LEFT,
    STYLE,
    TOP,
    ink_box,
    left_to_right,
    pdf_of,
    pdf_of_block,
    pdfium_text,
    picture,
    pypdf_text,
)

QUADRATIC = r"x = \frac{-b \pm \sqrt{b^2-4ac}}{2a}"
FORMULAS = [
    QUADRATIC,
    r"\sum_{i=1}^{n} i^2 = \frac{n(n+1)(2n+1)}{6}",
    r"\int_0^\infty e^{-x^2}\,dx",
    r"|x|=\begin{cases}x & \text{if } x\ge0\\-x&\text{otherwise}\end{cases}",
    r"\left(\frac{a}{b}\right)^n \sqrt[3]{8} \binom{n}{k}",
    r"\underbrace{\vec F+\overline{AB}}_{2} \boxed{x}",
    r"\ce{N2(g) + 3H2(g) <=>[Fe][450 °C] 2NH3(g)}",
]


def looks(text):
    return picture(pdf_of(text)).tobytes()


@pytest.mark.parametrize(
    ("text", "maths"),
    [("$x$", "inline"), (r"\(x\)", "inline"), ("$$x$$", "display"), (r"\[x\]", "display")],
)
def test_delimiters(text, maths):
    assert parse_markup(f"a {text} b") == (Span("a "), Span("x", maths=maths), Span(" b"))
    assert parse_markup(escape_markup(text)) == (Span(text),)


@pytest.mark.parametrize(
    "text",
    [
        *("$5 or $10", "$5-$10", "5$ or 10$", "5$/10$", "$$ or $$$", "$$ or $$", "$HOME/$USER"),
        *("=$A$1", "$5 is about 7 CA$", "dollars ($) or pesos ($)", "US$5\nNZ$", "$ x $"),
        *("a^2+b^2=c^2", "x^2-y^2", "x^n+y^n", "2^m*2^n", "(a^m)^n", "x^2y^3", "x^-1+y^-1"),
    ],
)
def test_money_and_bare_powers_print_as_typed(text):
    assert parse_markup(text) == (Span(text),)


@pytest.mark.parametrize(
    "text", ["Ca^2+^", "Na^+^Cl^-^", "x^2^y^3^", "^14^C", "a^n-1^b", "e^2x^dx"]
)
def test_paired_carets_still_raise(text):
    assert "^" not in "".join(span.text for span in parse_markup(text))


def test_braces_in_maths_are_placeholders_only_if_they_have_a_value():
    message = Message("", r"{name}: $\frac{cost}{b^{2}}$ {{")
    assert (message.placeholders, message.names_in_maths) == (("name",), ("cost",))
    assert fill(message.text, {"name": "A", "cost": 12}) == r"A: $\frac{12}{b^{2}}$ {"
    assert fill(r"$\text{mass}=\text{{mass}}$", {"mass": 2}) == r"$\text{mass}=\text{{2}}$"
    assert fill(message.text, {"name": "A"}) == r"A: $\frac{cost}{b^{2}}$ {"


@pytest.mark.parametrize(("low", "high"), [(1, 2), ("a", "b"), ("x^", "(y)")])
def test_a_dollar_before_a_placeholder_is_text(low, high):
    filled = fill("${low}+${high}", {"low": low, "high": high})
    assert parse_markup(filled) == (Span(f"${low}+${high}"),)


@pytest.mark.parametrize("source", FORMULAS)
def test_a_formula_stays_in_its_block_and_is_found_by_its_source(source):
    block = Typesetter("en").set(f"${source}$", TextStyle(20), 560)
    pdf = pdf_of_block(block)
    left, bottom, right, top = ink_box(pdf)
    assert LEFT - 1 <= left < right <= LEFT + block.width + 1
    assert TOP - block.height - 1 <= bottom < top <= TOP + 1
    assert pdfium_text(pdf).strip() == pypdf_text(pdf) == source


def test_a_formula_sits_on_the_baseline():
    assert ink_box(pdf_of("$1$"))[1::2] == pytest.approx(ink_box(pdf_of("1"))[1::2], abs=0.3)


def test_a_minus_is_a_sign_inside_bars_and_a_subtraction_after_them():
    assert looks("$|-3|-1$") == looks("$|{-}3| - 1$")


def test_only_the_line_with_a_tall_formula_makes_room():
    tall, plain = (Typesetter("en").set(f"a\nb {x}\nc", STYLE, 200) for x in (r"$\dfrac12$", "1"))
    assert tall.line_pitch == plain.line_pitch
    assert tall.height > plain.height + 0.7 * STYLE.size


def test_a_short_formula_shrinks_and_a_long_one_breaks():
    fit = Typesetter("en").fit
    short = fit("$E=mc^2$", TextStyle(30), 60, 200)
    assert short.line_count == 1 and short.size < 30
    long = fit(r"\ce{6CO2 + 6H2O -> C6H12O6 + 6O2}", TextStyle(12), 130, 200)
    assert (long.line_count, long.size) == (2, 12) and long.width <= 130
    with pytest.raises(DoesNotFit):
        fit(r"$\frac{" + "x+" * 40 + "1}{2}$", STYLE, 130, 200)


def test_a_formula_reads_from_the_left_in_arabic():
    (line,) = Typesetter("ar").set("قبل $a=b+c$ بعد", STYLE, 300).lines
    assert [f.style.inline.text for f in line.fragments if f.style.inline] == ["a=b+c", "", ""]
    order = left_to_right(pdf_of("قبل $x$ نحن", "ar"))
    assert order.index("ح") < order.index("x") < order.index("ق")


@pytest.mark.parametrize(
    ("chemistry", "latex"),
    [
        ("2H2O", r"2\,\mathrm{H_2O}"),
        ("Fe3+", r"\mathrm{Fe^{3+}}"),
        ("NH4+", r"\mathrm{NH_4{}^+}"),
        ("SO4^2-(aq)", r"\mathrm{SO_4{}^{2-}(aq)}"),
        ("CuSO4.5H2O", r"\mathrm{CuSO_4\,{\cdot}\,5\,H_2O}"),
        ("H2+O2->X", r"\rm H_2+O_2\xrightarrow{}X"),
        ("^14_6C", r"\prescript{14}{6}{\mathrm C}"),
        ("HC#CH", r"\mathrm{HC{\equiv}CH}"),
    ],
)
def test_chemistry(chemistry, latex):
    assert looks(rf"\ce{{{chemistry}}}") == looks(f"${latex}$")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"\fraq{1}{2}", r"did you mean `\frac`"),
        (r"\frac{1}", r"missing after `\frac`"),
        (r"\sqrt{2", "`}` is missing"),
        ("x}", "`}` is out of place"),
        ("x^2^3", "follows another"),
        (r"\left(x", r"`\right` is missing"),
        (r"\begin{cases}x", "has no end"),
        (r"\text{\LaTeX}", "cannot stand inside"),
        (r"\ce{SO42-}", "4^2-"),
        (r"\ce{H2\foo}", "no command"),
        ("{" * 500 + "}" * 500, "too deeply"),
        (r"\sqrt" * 300 + "2", "too deeply"),
        ("x" + "^2'" * 600, "follows another"),
        ("x+" * 1001, "limit of 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_latex_is_an_error(source, words):
    with pytest.raises(BadFormula) as raised:
        Typesetter("en").set(f"${source}$", STYLE, 100)
    assert words in str(raised.value) and raised.value.characters == source


def test_the_font_has_every_sign_that_is_stretched():
    tables = symbols.ACCENTS, symbols.LONG_ARROWS, symbols.OVER_ARROWS
    signs = [*symbols.DELIMITERS, *(sign for table in tables for sign in table.values())]
    assert [sign for sign in signs if not glyph_number(sign)] == []


def test_every_named_sign_prints(monkeypatch):
    monkeypatch.setenv("DECKGEN_SYSTEM_FONTS", "")
    typesetter = Typesetter("en")
    for name in symbols.SIGNS.keys() - set("{}$&_\\"):
        assert typesetter.measure([Span(name, maths="inline")], STYLE) > 0, name


def test_any_formula_is_set_or_refused():
    parts = [*"{}{}[]^_&$'x2,+-=( .é中", "\\", r"\\", r"\frac", r"\sqrt", r"\left(", r"\right."]
    parts += [r"\ce{", r"\text{", r"\vec", r"\begin{cases}", r"\end{cases}", "->", "{}", r"\over"]
    parts += [r"\overbrace", r"\!", r"\sum", r"\limits", r"\not", "\n", "\u0301", "م", "\u2066"]
    chance, typesetter, outcomes = random.Random(1), Typesetter("en"), set()
    for _ in range(1500):
        source = "".join(chance.choices(parts, k=chance.randint(1, 6)))
        for each in (source, rf"\ce{{{source}}}"):
            try:
                outcomes.add(type(typesetter.set([Span(each, maths="inline")], STYLE, 50)).__name__)
            except MissingGlyph:
                outcomes.add("refused")
    assert outcomes == {"Block", "refused"}


def test_plain_text_loads_neither_maths_nor_emoji():
    script = """if True:
        import sys
        from deckgen.typeset import TextStyle, Typesetter, emoji
        emoji.bundled_font = None
        Typesetter("en").set("Café → $5 ≤ ♠", TextStyle(9), 99)
        assert "deckgen.typeset.maths" not in sys.modules and "places" not in vars(emoji.ARCHIVE)
    """
    subprocess.run([sys.executable, "-c", script], check=True)
