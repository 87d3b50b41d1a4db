import pytest
from pytest import approx

from deckgen.typeset import Span, Typesetter, draw_icon, icon_names
from scripts.vendor_icons import compile_icon
from tests.typeset.pdfs import STYLE, color_at, ink_box, pdf_drawn_by

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def pdf_of_svg(body):
    """Draw SVG from a 100-unit square at one point to the unit."""
    return pdf_drawn_by(lambda c: c.addLiteral(f".05 0 0 .05 0 0 cm {compile_icon(body, 100)}"))


def test_names():
    assert icon_names() >= {"lightning", "pill", "spade", "hand", "health-virus", "health-negative"}
    assert not [name for name in icon_names() if "logo" in name.split("-")]


def test_an_icon_fills_its_square():
    pdf = pdf_drawn_by(lambda canvas: draw_icon(canvas, "circle", 10, 20, 128, "#ff0000"))
    assert ink_box(pdf) == approx((22, 32, 126, 136), abs=0.5)
    assert color_at(pdf, 74, 84) == (255, 0, 0)


def test_icons_are_the_right_way_up():
    pdf = pdf_drawn_by(lambda canvas: draw_icon(canvas, "triangle", 0, 0, 100, "black"))
    assert (color_at(pdf, 20, 20), color_at(pdf, 20, 80)) == (BLACK, WHITE)


def test_an_unknown_icon_is_refused():
    with pytest.raises(ValueError, match="no icon called 'pil'"):
        pdf_drawn_by(lambda canvas: draw_icon(canvas, "pil", 0, 0, 10, "#000"))
    with pytest.raises(ValueError, match="no icon called 'pil'"):
        Typesetter("en").measure([Span("", icon="pil")], STYLE)


@pytest.mark.parametrize(("rule", "middle"), [("evenodd", WHITE), ("nonzero", BLACK)])
def test_fill_rules_are_inherited(rule, middle):
    pdf = pdf_of_svg(f'<g fill-rule="{rule}"><path d="M0 0h90v90H0zm30 30h30v30H30z"/></g>')
    assert (color_at(pdf, 10, 50), color_at(pdf, 45, 55)) == (BLACK, middle)


@pytest.mark.parametrize(
    ("path", "box"),
    [
        ("M10 50a40 20 0 0180 0z", (10, 50, 90, 70)),
        ("M10 50a1 1 0 0 0 80 0z", (10, 10, 90, 50)),
        ("M50 10a40 20 90 0 1 0 80z", (50, 10, 70, 90)),
        ("M50 10a40 40 0 1 0 40 40z", (10, 10, 90, 90)),
    ],
)
def test_arcs(path, box):
    assert ink_box(pdf_of_svg(f'<path d="{path}"/>')) == approx(box, abs=0.5)
