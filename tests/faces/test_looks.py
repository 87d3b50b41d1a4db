"""Flash cards' looks, labelled rows and QR codes, read from real PDFs."""

import itertools
import json
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from deckgen.deck.load import load_deck
from deckgen.faces.faces import BLEED
from deckgen.faces.looks import LOOKS
from tests.faces.studio import (
    PIXELS_PER_MM,
    at,
    back,
    faces_of,
    front,
    ink_share,
    letters,
    pdf_of,
    pixels,
    problems,
    texts,
    words,
)

MANUAL = (Path(__file__).parents[2] / "docs" / "looks.md").read_text(encoding="utf-8")
INKS = ("color", "low", "mono")
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z"/></svg>'
LINK = "https://example.org/écoute?leçon=7"
GLACIER = "A slow river of ice, formed where more snow falls in winter than can melt in summer."


def flash_cards(*pairs, keys=""):
    def side(text):
        return {"flash": "yes", "title" if len(text) <= 30 else "text": text}

    cards = {f"c{n}": side(a) | {"back": side(b)} for n, (a, b) in enumerate(pairs)}
    return f"{keys}\ncards: {json.dumps(cards, ensure_ascii=False)}"


def with_rows(values, side="front", keys="", **own):
    fields = {f"f{n}": {"type": "text", "title": k, "print": side} for n, k in enumerate(values)}
    card = {"title": "Heron", **dict(zip(fields, values.values(), strict=True)), **own}
    return f"{keys}\nfields: {json.dumps(fields)}\ncards: {json.dumps({'one': card})}"


def sizes(drawing):
    return {round(size, 2) for _, size, *_ in letters(drawing)}


def scanned(drawing):
    page = pypdfium2.PdfDocument(pdf_of(drawing))[0].render(150 / 72).to_pil()
    return [code.text for code in zxingcpp.read_barcodes(page)]


def test_the_manuals_examples_build(studio):
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        studio.write(name, text.replace("look: notebook", "look: mint"))
    faces = faces_of(load_deck(studio.folder))
    assert problems(faces) == []
    assert words(front(faces, "telescope")) == "Telescope First made in The Netherlands"
    assert words(back(faces, "telescope")).endswith("Year 1608")
    assert all(f"| `{look}`" in MANUAL for look in LOOKS)


@pytest.mark.parametrize("look", LOOKS)
def test_a_column_has_one_size_and_a_light_back_that_forgives_drift(studio, look):
    pairs = [("Glacier", GLACIER), ("Bay", "An inlet"), ("Sedimentation", "Grains settling")]
    faces = studio.faces(flash_cards(*pairs, keys=f"look: {look}"))
    assert problems(faces) == []
    for side in (front, back):
        assert len(set().union(*(sizes(side(faces, f"c{n}")) for n in range(3)))) == 1
    drawing = back(faces, "c0")
    assert min(sizes(drawing)) >= 13
    page = pixels(drawing, margin=BLEED)
    assert ink_share(page) < 0.08
    inside = 9 * PIXELS_PER_MM
    page[inside:-inside, inside:-inside] = 255
    assert page.min() > 170


@pytest.mark.parametrize("count", [3, 400])
def test_one_outlier_shrinks_alone(studio, count):
    pairs = [(f"word {n}", f"mot {n}") for n in range(count)]
    faces = studio.faces(flash_cards(("odd", GLACIER * 9), *pairs))
    assert max(sizes(back(faces, "c0"))) < 10
    assert sizes(back(faces, "c1")) == sizes(back(faces, f"c{count}"))
    assert min(sizes(back(faces, "c1"))) >= 16


def test_early_readers_get_larger_infant_letters(studio):
    usual = front(studio.faces(flash_cards(("bag", "sac"))), "c0")
    early = front(studio.faces(flash_cards(("bag", "sac"), keys="look: early")), "c0")
    assert min(sizes(early)) > 1.5 * max(sizes(usual))
    assert b"Andika" in pdf_of(early)
    assert b"Andika" not in pdf_of(usual)


def test_an_unknown_look_is_an_error_that_names_the_nearest(studio):
    (fault,) = studio.faces(flash_cards(("a", "b"), keys="look: notbook")).problems.diagnostics
    assert (fault.severity, fault.place.line) == ("error", 2)
    assert "`notebook`" in fault.mend


def test_a_decks_own_card_layout_beats_the_usual_look(studio):
    studio.write("templates/layouts/card.yaml", "extends: card\nparts: {border: {fill: '#f00'}}")
    assert at(pixels(front(studio.faces(flash_cards(("a", "b"))), "c0")), 1, 1) == (255, 0, 0)


def test_a_full_card_drops_its_ornaments_before_it_fails(studio):
    faces = studio.faces(flash_cards((GLACIER * 13, GLACIER * 13)))
    assert problems(faces) == []
    assert words(front(faces, "c0")).count("summer") == 13


def test_an_answer_is_never_shown_as_a_pile(studio):
    faces = studio.faces(flash_cards(*zip("abcd", ["True", "False"] * 2, strict=True)))
    assert [words(front(faces, f"c{n}", show_pile=True)) for n in range(4)] == list("abcd")


@pytest.mark.parametrize("layout", [*(f"look-{look}" for look in LOOKS), "card", "profile", "back"])
def test_every_mix_of_content_is_printed(studio, layout):
    """No case of a bundled layout hides anything, whatever else is on the card."""
    studio.write("square.svg", SQUARE)
    options = {
        "title": "Tt",
        "text": "Xx",
        "subtitle": "Ss",
        "flavor": "Ff",
        "mass": "Mm",
        "image": "square.svg",
        "qr": "q",
    }
    mixes = [mix for n in (1, 2, 3, 7) for mix in itertools.combinations(options, n)]
    mixes = [mix for mix in mixes if {"title", "text", "image", "qr"} & set(mix)]
    cards = {
        f"c{n}": {"layout": layout, **{key: options[key] for key in mix}}
        for n, mix in enumerate(mixes)
    }
    for size, ink in zip(("tarot", "tarot landscape", "90 x 90 mm"), INKS, strict=True):
        fields = "fields: {mass: {type: text, title: Ll, print: front}}"
        faces = studio.faces(f"size: {size}\n{fields}\ncards: {json.dumps(cards)}", ink=ink)
        assert not faces.problems.diagnostics
        printed = texts(pdf_of(*(front(faces, name) for name in cards)))
        for mix, text in zip(mixes, printed, strict=True):
            wanted = {options[key] for key in mix if key not in ("image", "qr")}
            assert set(text.split()) == wanted | ({"Ll"} if "mass" in mix else set())


@pytest.mark.parametrize("keys", ["", "look: bright", "look: early\nsize: mini landscape"])
def test_rows_keep_their_labels_decimals_and_units(studio, keys):
    values = {"Mass (kg)": "1.50", "Wingspan (m)": "1.85", "Coldest (°C)": "-20"}
    faces = studio.faces(with_rows(values, keys=keys))
    assert words(front(faces)) == "Heron " + " ".join(" ".join(row) for row in values.items())


def test_a_field_printed_behind_is_on_no_front(studio):
    studio.write("templates/layouts/all.yaml", "parts: {a: {text: title, top: 5}, b: {text: f0}}")
    faces = studio.faces(with_rows({"Year": "1608"}, "back", layout="all"))
    assert words(front(faces, show_pile=True)) == "Heron"
    assert "Year 1608" in words(back(faces))


def test_rows_and_codes_that_a_layout_lacks_are_warned_of(studio):
    studio.write("templates/layouts/bare.yaml", "parts: {a: {text: title, top: 5}, b: {text: f0}}")
    deck = with_rows({"Placed": "yes", "Lost": "no"}, layout="bare", qr=LINK)
    found = studio.faces(deck).problems.diagnostics
    assert {(d.code, re.search("the `(.*?)` of", d.message)[1]) for d in found} == {
        ("not-printed", "f1"),
        ("not-printed", "qr code"),
    }


def test_too_many_rows_are_one_error_at_the_card(studio):
    faces = studio.faces(with_rows({f"Measure {n}": str(n) for n in range(40)}, flash="yes"))
    assert problems(faces) == [("does-not-fit", "deck.yaml", 3)]
    assert "fewer fields" in faces.problems.diagnostics[0].mend


def test_a_tables_columns_are_each_printed_or_named(studio):
    names = [f"c{n}x" for n in range(40)]
    cells = ["\u0f40", GLACIER * 30, *(f"v{n}x" for n in range(2, 40))]
    quoted = ",".join(f'"{cell}"' for cell in cells)
    studio.write("wide.csv", f"Title,{','.join(names)}\nHeron,{quoted}\n")
    fields = {name: {"type": "text", "title": name, "print": "front"} for name in names}
    faces = studio.faces(f"fields: {json.dumps(fields)}\ncards: wide.csv")
    assert set(problems(faces)) == {("ignored", "wide.csv", 2)}
    named = {re.search("`(.*?)`", each.message)[1] for each in faces.problems.diagnostics}
    printed = set(words(front(faces, "heron")).split()) & set(names)
    assert printed == set(names[2 : 2 + len(printed)]) == set(names) - named
    assert len(printed) > 5


@pytest.mark.parametrize(
    ("keys", "ink"),
    [*zip(("look: bright", "look: notebook", ""), INKS, strict=True), ("language: he", "color")],
)
def test_a_qr_code_scans_from_either_side(studio, keys, ink):
    side = {"title": "Listen", "qr": LINK}
    cards = json.dumps({"one": side | {"back": side}}, ensure_ascii=False)
    faces = studio.faces(f"{keys}\ncards: {cards}", ink=ink)
    assert problems(faces) == []
    assert scanned(front(faces)) == scanned(back(faces)) == [LINK]


def test_a_qr_code_has_its_margin_on_any_ground(studio):
    layout = "parts: {ground: {fill: '#000'}, code: {picture: qr code, width: 29, height: 29}}"
    studio.write("templates/layouts/dark.yaml", layout)
    page = pixels(front(studio.faces("cards: {one: {layout: dark, qr: A}}")))
    assert [at(page, x, 34.5)[0] for x in (16.5, 17.8, 20.8, 21.8)] == [0, 255, 255, 0]


@pytest.mark.parametrize(("length", "code"), [(1500, "small-qr"), (4000, "limit")])
def test_a_qr_code_that_would_not_scan_is_reported(studio, length, code):
    faces = studio.faces(f"cards:\n  one:\n    qr: {'x' * length}")
    assert problems(faces) == [(code, "deck.yaml", 4)]


def test_art_with_its_own_bleed_fills_the_card_unasked(studio):
    art = np.full((700, 500, 3), (255, 0, 0), np.uint8)
    art[30:-30, 30:-30] = (0, 0, 255)
    Image.fromarray(art).save(studio.folder / "face.png")
    deck = "size: 44 x 64 mm\ncards: {one: {image: face.png, image_bleed: 3 mm}}"
    page = pixels(front(studio.faces(deck)), margin=BLEED)
    assert [at(page, x, 30)[0] > 200 for x in (0.5, 4.4, 5.6)] == [True, True, False]


def test_conditional_steps_hang_further_in_than_the_others(studio):
    faces = studio.faces("""
cards:
  one:
    title: Bet
    copies: 8
    when_played:
      - if: me.score > 2
        then:
          - add: {me.score: 5}
          - {if: me.score > 3, then: [{add: {me.score: 6}}, {shuffle: deck}]}
      - add: {me.score: 7}
rules:
  players: 2
  piles:
    deck: {seen_by: nobody}
    discard: {seen_by: everyone}
    hand: {per: player, seen_by: owner}
  counters: {score: {per: player}}
  setup: [{shuffle: deck}, {deal: 4}]
  turn: {play: me.hand}
  end: all(players, count(it.hand) == 0)
  ranking: [{most: me.score}]
""")
    left = {text: x for text, _, x, *_ in letters(front(faces))}
    assert left["7"] + 2 < left["5"] < left["6"] - 2


def coloured_share(drawing):
    page = pixels(drawing)
    return (page.max(axis=2) - page.min(axis=2) > 60).mean()


def test_one_emoji_alone_is_the_picture(studio):
    deck = flash_cards(("🍎", "apple"), ("an 🍎", "apple"), keys="look: plain\ncolor: '#000'")
    faces = studio.faces(deck)
    assert problems(faces) == []
    assert coloured_share(front(faces, "c0")) > 0.15 > 10 * coloured_share(front(faces, "c1"))
    assert coloured_share(front(studio.faces(deck, ink="mono"), "c0")) == 0


def test_a_decks_own_picture_is_an_icon_in_text_in_the_kits_ink(studio):
    studio.write("gem.svg", SQUARE.replace("<path", '<path fill="#f00"'))
    deck = "color: '#000'\nicons: {gem: gem.svg}\ncards: {one: {text: 'Pay 2 :gem: now'}}"
    drawing = front(studio.faces(deck))
    assert "gem" not in words(drawing)
    assert (pixels(drawing) == (255, 0, 0)).all(axis=2).sum() > 100
    assert coloured_share(front(studio.faces(deck, ink="mono"))) == 0


def test_wide_formulas_leave_the_words_of_their_column_large(studio):
    wide = r"$\frac{a+b+c+d+e+f+g+h+i}{2}$"
    faces = studio.faces(flash_cards(("a", wide), ("b", wide.replace("2", "3")), ("c", "none")))
    assert problems(faces) == []
    assert min(sizes(back(faces, "c2"))) >= 14
