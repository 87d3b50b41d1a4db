"""An author's own layouts, and the manual's examples."""

import random
import re
from pathlib import Path

import pytest

from deckgen.deck.load import load_deck
from deckgen.faces.drawing import BLEED
from deckgen.faces.layout_schema import Part
from deckgen.faces.layouts import BUNDLED
from deckgen.messages import Catalogue
from tests.faces.studio import at, faces_of, front, pdf_of, pixels, problems, texts, words

MANUAL = (Path(__file__).parents[2] / "docs" / "layouts.md").read_text(encoding="utf-8")
MINE = "templates/layouts/mine.yaml"
CARD = "cards: {one: {title: Cell, layout: mine}}"
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def test_the_manuals_examples_build(studio):
    for name, text in re.findall(r"```yaml\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        studio.write(name, text)
    deck = (studio.folder / "deck.yaml").read_text(encoding="utf-8")
    for layout in ("card", "ticket"):
        studio.write("deck.yaml", deck.replace("newt: {", f"newt: {{layout: {layout}, "))
        for ink in ("color", "mono"):
            faces = faces_of(load_deck(studio.folder), ink)
            assert problems(faces) == []
            assert "Regrows a lost leg." in words(front(faces, "newt"))


def test_the_manual_lists_every_key():
    table = MANUAL.partition("| Key | Meaning |")[2].partition("\n\n")[0]
    cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", cells)) == sorted(Part.names())


def test_bundled_layouts_pass_the_checks_on_an_authors(studio):
    for path in BUNDLED.iterdir():
        studio.write(f"templates/layouts/{path.name}", path.read_text(encoding="utf-8"))
    faces = studio.faces("fields: {quick: yes-no, pips: number}\ncards: {one: {title: Cell}}")
    assert problems(faces) == []


def test_parts_lie_where_they_say_bleed_and_mirror(studio):
    studio.write(
        MINE,
        """
        omits: title
        parts:
          band: {left: 0, width: 10, fill: "#f00"}
          spot: {right: 10, top: 50%, width: 4 mm, height: 4, fill: "#00f"}
        """,
    )
    page = pixels(front(studio.faces(CARD)), margin=BLEED)
    assert [at(page, x, 0.2) for x in (0.2, 14.5, 15.5)] == [RED, RED, WHITE]
    assert [at(page, x, 51) for x in (54, 55, 58, 59)] == [WHITE, BLUE, BLUE, WHITE]
    mirrored = pixels(front(studio.faces(CARD, catalogue=Catalogue("he"))))
    assert (at(mirrored, 60, 1), at(mirrored, 12, 46)) == (RED, BLUE)


def test_a_layout_overrides_and_extends_its_namesake(studio):
    studio.write("templates/layouts/card.yaml", "extends: card\nparts: {border: {fill: '#f00'}}")
    faces = studio.faces("cards: {one: {title: Cell, text: It divides., layout: profile}}")
    assert at(pixels(front(faces)), 1, 1) == RED
    assert words(front(faces)) == "Cell It divides."


def test_a_layout_shows_fields_and_the_decks_own_pictures(studio):
    studio.write("art/logo.svg", '<svg viewBox="0 0 9 9"><path d="M0 0H9V9H0z" fill="red"/></svg>')
    parts = "{logo: {picture: art/logo.svg}, mass: {text: mass}}"
    studio.write(MINE, f"omits: title\nparts: {parts}")
    faces = studio.faces("fields: {mass: number}\ncards: {one: {title: T, layout: mine, mass: 0}}")
    assert words(front(faces)) == "0"
    assert at(pixels(front(faces)), 30, 30) == RED


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("b: {colour: red}", "did you mean `color`"),
        ("b: {text: titel}", "did you mean `title`"),
        ("b: {if: landscap}", "did you mean `landscape`"),
        ("b: {in: c}", "no part `c`"),
        ("b: {in: b}", "inside itself"),
        ("b: {width: wide}", "not a length"),
        ("b: {padding: 1 2 3}", "cannot have 3"),
        ("b: {size: 5}", "from 7"),
        ("b: {fill: darkish card}", "a shade first"),
        ("b: {icon: starr}", "did you mean `star`"),
        ("b: {icon: star, text: title}", "cannot show both"),
        ("b: {picture: ../secret.png}", "outside the deck's folder"),
        ("b: {picture: nothing.png}", "no file"),
        ("b: {text: [title}", "not closed"),
    ],
)
def test_a_fault_in_a_layout_is_reported_at_its_line(studio, line, said):
    studio.write(MINE, f"parts:\n  a: {{text: title}}\n  {line}\n")
    faces = studio.faces(CARD)
    assert [place for _, *place in problems(faces)] == [["mine.yaml", 3]]
    assert said in str(faces.problems.diagnostics[0])


@pytest.mark.parametrize("base", ["mine", "../../../other", "nothing"])
def test_a_layout_extends_only_another_layout(studio, base):
    studio.write("../other.yaml", "parts: {a: {text: title}}")
    studio.write(MINE, f"extends: {base}")
    assert [place for _, *place in problems(studio.faces(CARD))] == [["mine.yaml", 1]]


def test_a_layout_cannot_be_linked_from_outside(studio):
    (studio.folder / MINE).parent.mkdir(parents=True)
    (studio.folder / MINE).symlink_to(BUNDLED / "card.yaml")
    assert {code for code, _, _ in problems(studio.faces(CARD))} == {"outside"}


LENGTHS = ["0", "0.1", "3", "40", "999", "2 mm", "50%", "300%"]
CHOICES = {
    **dict.fromkeys(["left", "right", "top", "bottom"], (*LENGTHS, "-9")),
    **dict.fromkeys(["width", "height"], (*LENGTHS, "fit", "auto")),
    **dict.fromkeys(["min_height", "max_height", "gap", "padding", "radius"], LENGTHS),
    "grow": [0, 1, 5],
    "arrange": ["row", "column"],
    "shape": ["oval", "burst", "ribbon"],
    "pattern": ["rays", "dots"],
    "repeat": ["rows", "tables"],
}
SHOWN = ["text: title", "text: text", "icon: star", "pips: n", "picture: image", "fill: red"]


def test_any_layout_prints_its_text_or_says_why_not(studio):
    studio.write("a.svg", '<svg viewBox="0 0 9 5"><path d="M0 0H9V9z"/></svg>')
    studio.faces("""
        fields: {n: number, of: cards}
        cards: {one: {title: Cell, text: It divides in two., image: a.svg, symbol: star, n: 12,
                      of: one, layout: mine}}
    """)
    deck, chance, clean = load_deck(studio.folder), random.Random(1), 0
    for _ in range(150):
        lines = ["omits: [title, image]", "parts:"]
        for n in range(6):
            keys = [f"{k}: {chance.choice(CHOICES[k])}" for k in chance.sample(list(CHOICES), 2)]
            keys += [f"in: p{chance.randrange(n)}"] if n and chance.random() < 0.7 else []
            shown = [
                "text: text" if n == 3 else chance.choice(SHOWN),
                *(["fit: cover"] if n % 2 else []),
            ]
            lines.append(f"  p{n}: {{{', '.join(keys + shown)}}}")
        studio.write(MINE, "\n".join(lines))
        faces = faces_of(deck)
        pdf = pdf_of(front(faces))
        if not any("`one`" in each.message for each in faces.problems.diagnostics):
            clean += 1
            assert "divides" in texts(pdf)[0], lines
    assert clean > 20
