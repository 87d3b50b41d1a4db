"""Text fits, or is reported."""

import shutil
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pypdf
import pytest

from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Place, Problems, SourceFile
from deckgen.faces.faces import Faces, typesetter_for
from deckgen.messages import Catalogue, Translated
from deckgen.typeset.font_files import BUNDLED
from tests.faces.studio import (
    back,
    bundled,
    faces_of,
    front,
    letters,
    pdf_of,
    pixels,
    problems,
    words,
)
from tests.sheets.kits import deck_from

SENTENCE = "Cells divide, and then they grow until it is time to divide again. "
SIZES = ["poker", "mini", "tarot", "square", "landscape", "mini landscape", "5 x 7 in", "5 x 12 cm"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("image", ["", "image: fever.svg,"])
def test_no_letter_leaves_the_card_or_lies_on_another(studio, size, image):
    shutil.copy(bundled("viral").by_id["fever"].front.image.path, studio.folder)
    faces = studio.faces(f"""
        size: {size}
        kinds: {{event: {{}}}}
        cards:
          one: {{kind: event, title: Cell Division, corner: 12, corner_unit: ATP, label: Hold,
                {image} text: "{SENTENCE}", flavor: And again.}}
    """)
    drawing = front(faces)
    found = letters(drawing, table=10)
    assert problems(faces) == []
    assert SENTENCE.strip() in words(drawing)
    for _, size, left, bottom, right, top in found:
        assert size >= 7
        assert min(left, bottom) > 1
        assert right < drawing.width / 72 * 25.4 - 1
        assert top < drawing.height / 72 * 25.4 - 1
    for one, other in combinations(found, 2):
        across = min(one[4], other[4]) - max(one[2], other[2])
        up = min(one[5], other[5]) - max(one[3], other[3])
        assert min(across, up) < 0.4


def test_longer_text_is_set_smaller(studio):
    cards = "".join(f"\n  c{n}: {{title: T, text: '{SENTENCE * n}'}}" for n in (1, 5, 10))
    faces = studio.faces(f"cards:{cards}")
    sizes = [letters(front(faces, f"c{n}"))[-1][1] for n in (1, 5, 10)]
    assert problems(faces) == []
    assert sizes[0] > sizes[1] > sizes[2] >= 7


def test_every_fault_is_reported_at_once_at_its_own_line(studio):
    faces = studio.faces(f"""
        cards:
          wordy:
            title: Fine
            text: {SENTENCE * 40}
          foreign:
            title: 细胞
            symbol: lightnin
          hidden:
            layout: playing-card
            text: Nobody will see this.
          blank: {{title: Blank, layout: image}}
          lost: {{title: Lost, layout: profil}}
    """)
    assert [(code, line) for code, _, line in problems(faces)] == [
        ("does-not-fit", 5),
        ("missing-glyph", 7),
        ("unknown-name", 8),
        ("not-printed", 11),
        ("missing-key", 12),
        ("unknown-name", 13),
    ]
    wordy, foreign, symbol, hidden, _, lost = faces.problems.diagnostics
    assert "`wordy`" in wordy.message
    assert "characters to about" in wordy.mend
    assert "`foreign`" in foreign.message
    assert "`lightning`" in symbol.mend
    assert hidden.severity == "warning"
    assert "`profile`" in lost.mend


def test_too_many_rows_are_an_error(studio):
    others = "".join(f"\n  c{n}: {{title: Part {n}}}" for n in range(40))
    needs = ", ".join(f"c{n}" for n in range(40))
    faces = studio.faces(
        f"fields: {{needs: cards}}\ncards:\n  one: {{title: All, needs: [{needs}]}}{others}"
    )
    assert ("does-not-fit", "deck.yaml", 4) in problems(faces)


@pytest.mark.parametrize("key", ["cards.fever.text", "cards.fever.title", "cards.fever.label"])
def test_a_translator_is_told_about_how_much_fits(key):
    deck = bundled("viral")
    (use,) = faces_of(deck).text_uses()[key]
    assert (use.card.id, use.fault) == ("fever", None)
    for share, fits in ((0.9, True), (4, False)):
        text = (SENTENCE * 90)[: int(use.characters * share)]
        (tried,) = faces_of(
            deck, catalogue=Catalogue("es", {key: Translated((text,))})
        ).text_uses()[key]
        assert (tried.fault is None) == fits


def test_flash_card_backs_are_answers_and_not_piles(studio):
    cards = "".join(f"\n  c{n}: {{title: Q{n}, kind: q, answer: A{n}}}" for n in range(6))
    faces = studio.faces(
        f"fields: {{answer: text}}\nkinds: {{q: {{back: {{text: '{{answer}}'}}}}}}\ncards:{cards}"
    )
    assert [words(back(faces, card)) for card in ("c0", "c5")] == ["A0", "A5"]
    assert front(faces, "c0", show_pile=True) is front(faces, "c0")


def test_backs_written_alike_fill_a_formula_from_their_own_cards(studio):
    faces = studio.faces(
        "fields: {side: number}\nkinds: {q: {back: {text: '$x = {side}$'}}}\n"
        "cards: {a: {title: A, kind: q, side: 3}, b: {title: B, kind: q, side: 7}}"
    )
    assert [words(back(faces, card)) for card in "ab"] == ["x = {3}", "x = {7}"]


def test_piles_with_no_names_of_their_own_are_numbered(studio):
    colors = ["red", "red", "blue", "blue"]
    cards = "".join(f"\n  c{n}: {{title: Q, back: {{color: {c}}}}}" for n, c in enumerate(colors))
    faces = studio.faces(f"cards:{cards}")
    shown = [words(front(faces, f"c{n}", show_pile=True)) for n in range(4)]
    assert shown == ["Q Pile 1", "Q Pile 1", "Q Pile 2", "Q Pile 2"]


def test_a_translation_cannot_tell_like_backs_apart(studio):
    faces = studio.faces(
        "cards:\n  one: {title: A, back: Deed}\n  two: {title: B, back: Deed}",
        catalogue=Catalogue("es", {"cards.one.back.title": Translated(("Acto",))}),
    )
    assert words(back(faces, "two")) == "Acto"


def test_only_quick_cards_have_the_burst_and_kinds_get_symbols(studio):
    faces = studio.faces(
        """
        fields: {quick: yes-no}
        kinds: {a: {title: Kind}, b: {title: Kind}}
        cards:
          plain: {title: T, kind: a}
          slow: {title: T, kind: a, quick: no}
          fast: {title: T, kind: a, quick: yes}
          other: {title: T, kind: b}
        """,
        ink="mono",
    )
    plain, slow, fast, other = map(pixels, map(faces.front, faces.wording.deck.cards))
    assert (plain == slow).all()
    assert (plain != fast).any()
    assert (plain != other).any()


def fonts_used(drawing):
    (form,) = pypdf.PdfReader(BytesIO(pdf_of(drawing))).pages[0]["/Resources"]["/XObject"].values()
    fonts = form.get_object()["/Resources"]["/Font"].values()
    return {font.get_object()["/BaseFont"].partition("+")[2] for font in fonts}


@pytest.mark.parametrize("name", ["Noto Sans Math", "mine.ttf"])
def test_a_deck_chooses_its_fonts(studio, name):
    (studio.folder / "fonts").mkdir()
    shutil.copy(BUNDLED / "NotoSansMath-Regular.ttf", studio.folder / "fonts" / "mine.ttf")
    cards = "cards: {one: {title: Cell, text: It divides.}}"
    assert fonts_used(front(studio.faces(cards))) == {"Rubik-ExtraBold", "NotoSans-Regular"}
    faces = studio.faces(f"fonts: {{titles: noto sans, text: {name}}}\n{cards}")
    assert fonts_used(front(faces)) == {"NotoSans-Bold", "NotoSansMath-Regular"}


def test_an_unknown_font_is_an_error_at_its_line(studio):
    with pytest.raises(DeckError, match=r"(?s)deck.yaml:2:17: .*did you mean `Rubik`"):
        studio.faces("fonts: {titles: Rubic}\ncards: {one: {title: Cell}}")


@pytest.mark.parametrize("link", ["fonts", "fonts/linked.ttf"])
def test_fonts_cannot_be_linked_from_outside(studio, link):
    target = BUNDLED / "Rubik-ExtraBold.ttf" if Path(link).suffix else BUNDLED
    (studio.folder / link).parent.mkdir(exist_ok=True)
    (studio.folder / link).symlink_to(target)
    with pytest.raises(DeckError, match="does not lead to a file in the deck's folder"):
        studio.faces("cards: {one: {title: Cell}}")


@pytest.mark.parametrize(
    ("text", "said"),
    [("بطاقة " * 400, "does not fit"), ("a" + "\u0301" * 5000, "too many marks")],
    ids=["long", "accents"],
)
def test_an_authors_own_words_are_not_blamed_on_a_translation(text, said):
    deck = deck_from(f"title: Own\nlanguage: ar\ncards:\n  a:\n    text: {text}\n")
    elsewhere = Place(SourceFile(Path("ar.po")))
    wording = Wording(
        deck, Catalogue("ar", {"booklet.card": Translated(("بطاقة",), place=elsewhere)})
    )
    faces = Faces(wording, typesetter_for(deck), Problems())
    faces.check()
    (error,) = faces.problems.diagnostics
    assert said in error.message
    assert (error.place.file, error.place.line) == (deck.place.file, 5)
