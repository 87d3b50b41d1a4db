"""SVG prints as drawn, or is refused at its line."""

import base64
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from deckgen.bundled import DECKS
from deckgen.faces.art.raster import Raster
from deckgen.faces.art.svg_document import read_svg
from deckgen.faces.art.svg_render import SvgRendering
from deckgen.faces.art.svg_shapes import plain_shapes
from deckgen.faces.art.vector import Vector
from deckgen.faces.drawing import BLEED, Drawing
from tests.faces.studio import at, front, ink_share, pdf_of, pixels, problems

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">\n{body}\n</svg>'


def card(studio, body, **options):
    studio.write("a.svg", svg(body))
    return studio.picture_card("a.svg", **options)


PLAIN = [
    '<path d="M10 40a20 12 30 1 0 30 5a9 9 0 01-9 20A2 2 0 0 0 5 80z" '
    'stroke-width="4" stroke="red"/>',
    '<path d="m5 5 20 0q20 5 10 30t10 30c-9 9-20 9-20 0s-9-20-15 0v-9h-2z" stroke="#f00"/>',
    '<path d="M5 5H55V55H5zM15 15H45V45H15z" style="fill-rule:evenodd;fill:rgb(9,99,199)"/>',
    '<g transform="rotate(20 30 40) skewX(10) scale(.8,1.1)" color="red" fill="currentColor">'
    '<rect x="9" y="9" width="40" height="30" rx="8"/><circle cx="30" cy="60" r="9"/></g>',
    '<defs><polygon id="p" points="0,0 30,5 9,30"/></defs><use href="#p" x="9" y="20" fill="blue"/>'
    '<polyline points="5 60 30 80 50 60" fill="none" stroke="#000" stroke-width="5"/>',
]
ART = [DECKS / "viral/art/atp-12.svg", DECKS / "standard-pack/art/queen.svg"]


@pytest.mark.parametrize("data", [*(svg(body).encode() for body in PLAIN), *ART], ids=range(7))
def test_our_drawing_of_plain_svg_matches_resvgs(data, tmp_path):
    document = read_svg(data if isinstance(data, bytes) else data.read_bytes())
    ours = Vector(plain_shapes(document), document.view_box, "color")
    theirs = SvgRendering(document, tmp_path / "a.svg", None, "en")
    first, second = (
        pixels(Drawing(300, 300, (lambda canvas, art=art: art.draw(canvas, 0, 0, 300, 300),)))
        for art in (ours, Raster(theirs.size, theirs.load, "color"))
    )
    assert ink_share(first) > 0.03
    assert (abs(first - second).max(axis=2) > 128).mean() < 0.01


def test_bundled_art_loads_no_library_for_other_pictures():
    code = (
        "import sys; from tests.faces.studio import bundled, faces_of\n"
        "for name in 'viral', 'biotech', 'standard-pack': faces_of(bundled(name))\n"
        "print(bool({'resvg_py', 'psutil', 'tinycss2', 'pi_heif'} & set(sys.modules)))"
    )
    ran = subprocess.run([sys.executable, "-c", code], cwd=DECKS.parent, capture_output=True)
    assert ran.stdout.strip() == b"False"


def test_a_vector_pictures_edges_fill_the_bleed(studio):
    body = '<path d="M0 0H64V89H0z" fill="red"/><path d="M2 2H70V99H2z" fill="#00f"/>'
    page = pixels(front(card(studio, body)), margin=BLEED)
    assert [at(page, n, n) for n in (0.2, 4.9, 6.5, 8)] == [RED, RED, RED, BLUE]
    assert at(page, 73, 98) == BLUE


def test_flat_dark_art_becomes_outlines_in_mono(studio):
    body = '<rect x="5" y="5" width="50" height="70"/><circle cx="30" cy="30" r="9" fill="gold"/>'
    assert 0.01 < ink_share(pixels(front(card(studio, body, ink="mono")))) < 0.1


def test_gradients_transparency_styles_and_embedded_pictures_print(studio):
    image = Image.new("RGBA", (90, 90))
    image.paste((*BLUE, 255), (0, 20, 90, 90))
    image.save(png := BytesIO(), "PNG")
    embedded = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    body = f"""
        <style>.faint {{ fill: #000; fill-opacity: 0.5 }}</style>
        <linearGradient id="g">
          <stop offset="0" stop-color="#f00"/><stop offset="1" stop-color="#00f"/>
        </linearGradient>
        <rect width="63.5" height="30" fill="url(#g)"/>
        <rect class="faint" y="30" width="30" height="30"/>
        <image x="40" y="60" width="20" height="20" href="{embedded}"/>"""
    faces = card(studio, body)
    page = pixels(front(faces))
    assert problems(faces) == []
    assert at(page, 1, 15) == pytest.approx(RED, abs=15)
    assert at(page, 62.5, 15) == pytest.approx(BLUE, abs=15)
    assert at(page, 15, 45) == pytest.approx([128] * 3, abs=5)
    assert (at(page, 50, 70), at(page, 50, 61)) == (BLUE, WHITE)
    assert pdf_of(front(faces)) == pdf_of(front(card(studio, body)))


def test_group_opacity_is_not_lost(studio):
    faces = card(studio, '<g opacity=".5"><rect width="50" height="50"/></g>')
    assert at(pixels(front(faces)), 20, 20) == pytest.approx([128] * 3, abs=5)


def test_text_in_a_font_that_we_lack_prints_with_a_warning(studio):
    faces = card(studio, '<text x="5" y="40" font-size="20" font-family="Fancy">Œuf</text>')
    assert problems(faces) == [("picture-differs", "deck.yaml", 3)]
    assert ink_share(pixels(front(faces))) > 0.01
    assert b"Helvetica" not in pdf_of(front(faces))


BOMB = '<g id="g0"><path d="M0 0h9v9z"/></g>' + "".join(
    f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(12)
)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ('<image href="../other.png"/>', "not in the deck's folder"),
        ('<image href="https://example.invalid/a.png"/>', "not in the deck's folder"),
        ('<use xmlns:x="http://www.w3.org/1999/xlink" x:href="b.svg#a"/>', "outside itself"),
        ('<path style="fill: URL( b.svg#a)"/>', "outside itself"),
        ('<style>@import "b.css";</style>', "outside itself"),
        ('<image href="data:image/png;base64,AAAA"/>', "picture inside it"),
        ("<text>細胞</text>", "no font has"),
        ('<g id="a"><use href="#a"/></g>', "contains itself"),
        (BOMB, "limit"),
        ("<g></path>", "damaged"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_printed_is_refused_at_its_line(studio, body, said):
    faces = card(studio, body)
    assert problems(faces) == [("picture", "a.svg", 2)]
    assert said in str(faces.problems.diagnostics[0])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "b.txt">]><svg>&a;</svg>', "entities"),
        ('<!DOCTYPE svg [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><svg>&b;</svg>', "limit"),
        ("<html/>", "not an SVG"),
        ("", "damaged"),
        ("<svg/>", "how big"),
        ('<svg width="5cm" height="2in"/>', "nothing in it"),
    ],
)
def test_a_file_that_is_no_drawing_is_refused(studio, text, said):
    studio.write("a.svg", text)
    (refusal,) = studio.picture_card("a.svg").problems.diagnostics
    assert said in refusal.message


BOX = '<rect x="10" y="10" width="40" height="40" %s/>'
HALF_BLUE = 128, 128, 255
# Each has a point, in millimetres, and the colour that Chromium gives it.
AS_IN_A_BROWSER = {
    "marker": (
        '<marker id="m" overflow="visible"><circle r="9" fill="red"/></marker>'
        '<path d="M0 30H30" stroke="#000" style="marker:url(#m)"/>',
        (33, 35),
        RED,
    ),
    "mask": (
        '<mask id="m"><rect width="20" height="99" fill="#fff"/></mask>' + BOX % 'mask="url(#m)"',
        (30, 30),
        WHITE,
    ),
    "filter": (
        '<filter id="f"><feFlood flood-color="red"/></filter>' + BOX % 'filter="url(#f)"',
        (30, 30),
        RED,
    ),
    "group opacity": (f'<g opacity=".5" fill="blue">{BOX % "" * 2}</g>', (30, 30), HALF_BLUE),
    "paint order": (
        BOX % 'fill="red" stroke="blue" stroke-width="9" paint-order="stroke"',
        (12, 30),
        RED,
    ),
    "square corners": (BOX % 'fill="red" rx="0" ry="20"', (11, 11), RED),
    "origin": (BOX % 'fill="red" transform="scale(-1)" transform-origin="center"', (30, 70), RED),
    "css transform": (BOX % 'fill="red" style="transform:translateY(30px)"', (30, 70), RED),
    "variables": (
        "<style>:root{--a:light-dark(red,blue)} rect:not(.b){fill:var(--a)}</style>" + BOX % "",
        (30, 30),
        RED,
    ),
    "cascade": (
        "<style>rect{fill:red!important} @media (prefers-color-scheme:dark){*{opacity:0}}</style>"
        + BOX % 'style="fill:blue"',
        (30, 30),
        RED,
    ),
    "modern colour": (BOX % 'fill="rgb(0 0 255 / 50%)"', (30, 30), HALF_BLUE),
    "hairline": (
        '<path d="M0 3H9" stroke="red" transform="scale(10)" vector-effect="non-scaling-stroke"/>',
        (30, 33),
        WHITE,
    ),
    "slip in a path": ('<path d="M0 0H60V60L5" fill="red"/><use href="#lost"/>', (50, 9), RED),
}


@pytest.mark.parametrize(("body", "point", "color"), AS_IN_A_BROWSER.values(), ids=AS_IN_A_BROWSER)
def test_svg_prints_as_a_browser_shows_it(studio, body, point, color):
    faces = card(studio, body)
    assert problems(faces) == []
    assert at(pixels(front(faces)), *point) == pytest.approx(color, abs=4)


@pytest.mark.parametrize("ink", ["color", "low", "mono"])
def test_words_print_in_every_ink_and_script(studio, ink):
    words = "α helix", "خلية", "कोशिका"
    body = "".join(
        f'<text y="{20 + 25 * n}" font-size="14">{w}</text>' for n, w in enumerate(words)
    )
    faces = card(studio, body, ink=ink)
    page = pixels(front(faces))
    assert problems(faces) == []
    assert all(ink_share(page[top : top + 100]) > 0.01 for top in (0, 100, 200))


def test_a_drawio_label_prints_wrapped_in_its_box_and_without_the_apology(studio):
    needs = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
    body = f"""<switch><foreignObject width="100%" height="100%" {needs}>
        <div xmlns="http://www.w3.org/1999/xhtml" style="display:flex; align-items:unsafe center;
        justify-content:center; width:30px; height:1px; padding-top:30px; margin-left:20px">
        <div style="font-size:8px">warm <b>sea</b> water</div></div></foreignObject>
        <text y="80">wa...</text></switch>
        <switch><g {needs}/><text y="80">Not SVG</text></switch>"""
    rows, columns = (pixels(front(card(studio, body))).min(axis=2) < 128).nonzero()
    assert 20 < columns.min() / 4 < columns.max() / 4 < 50
    assert (rows.min() / 4, rows.max() / 4) == pytest.approx((19, 43), abs=3)


def test_illustrators_entities_are_read(studio):
    studio.write("a.svg", '<!DOCTYPE svg [<!ENTITY s "fill:red">]>' + svg(BOX % 'style="&s;"'))
    assert at(pixels(front(studio.picture_card("a.svg"))), 30, 30) == RED


def test_a_linked_picture_prints_only_from_inside_the_deck(studio):
    for folder in studio.folder, studio.folder.parent:
        Image.new("RGB", (60, 60), RED).save(folder / "b.png")
    studio.write("words.svg", svg('<text y="85" font-size="20">Words</text>'))
    studio.write("art/a.svg", svg('<image href="../b.png"/><image href="../words.svg"/>'))
    page = pixels(front(studio.picture_card("art/a.svg")))
    assert at(page, 30, 30) == RED
    assert ink_share(page[260:]) > 0.05
    for address in "../b.png", studio.folder.parent / "b.png":
        for body in (
            '<image href="{}"/>',
            '<filter id="f"><feImage href="{}"/></filter><g filter="url(#f)"/>',
        ):
            assert problems(card(studio, body.format(address))) == [("picture", "a.svg", 2)]


SLOW_FILTER = '<filter id="f"><feMorphology radius="30"/></filter>' + BOX % 'filter="url(#f)"'


@pytest.mark.parametrize(
    ("limit", "value", "body", "said"),
    [
        (
            "svg_styles.MAX_SECONDS",
            0.2,
            f"<style>x {'g ' * 14} rect {{fill:red}}</style>{'<g>' * 40}{BOX % ''}{'</g>' * 40}",
            "too intricate",
        ),
        ("svg_render.MAX_SECONDS", 0.3, SLOW_FILTER, "seconds"),
        ("svg_render.MAX_MEMORY", 5_000_000, SLOW_FILTER, "memory"),
    ],
    ids=["selector", "time", "memory"],
)
def test_an_svg_that_would_never_finish_is_stopped(studio, monkeypatch, limit, value, body, said):
    monkeypatch.setattr(f"deckgen.faces.art.{limit}", value)
    (refusal,) = card(studio, body).problems.diagnostics
    assert said in refusal.message


def test_hindi_is_shaped_alike_after_an_english_word(studio):
    text = '<text x="60" y="40" font-size="14" text-anchor="end">{}कोशिका</text>'
    alone, after = (pixels(front(card(studio, text.format(lead)))) for lead in ("", "a "))
    assert (abs(alone - after)[:, 100:].max(axis=2) > 128).mean() < 0.001


def test_a_line_that_resvg_may_misshape_gets_a_warning(studio):
    faces = card(studio, '<text y="40" font-size="9">Việt → ∑</text>')
    assert problems(faces) == [("picture-differs", "deck.yaml", 3)]


@pytest.mark.parametrize(
    "text", ['<?xml-stylesheet href="a.css"?>' + svg(BOX % ""), svg(BOX % 'opacity="0"')]
)
def test_a_drawing_that_lacks_something_still_builds_with_a_warning(studio, text):
    studio.write("a.svg", text)
    assert problems(studio.picture_card("a.svg")) == [("picture-differs", "deck.yaml", 3)]
