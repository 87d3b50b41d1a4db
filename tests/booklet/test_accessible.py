"""What a screen reader gets from the documents, and what someone with little sight does."""

import os
import re
import shutil
from io import BytesIO

import pytest
from pypdf import PdfReader

import deckgen
from deckgen.bundled import TEMPLATES
from deckgen.typeset.maths.linear import linear
from tests.booklet.kits import POND, bundled, pond, write
from tests.booklet.tagged import failures, structure

DOCUMENTS = ("rules", "large-print", "reference", "guide", "key", "instructions", "manual-steps")
ABOUT = r"'Take $\frac{1}{2}$ of :coin::coin: and $x^2$ :fish: 🐸 שלום.'"
AWKWARD = {
    "Gather what your habitat needs.": ABOUT,
    "title: Pond Life": "title: Pond <Life> & co",
}


@pytest.fixture(scope="module")
def rules():
    return structure(write(bundled(POND)).pdf)


def headings(document):
    return [(each.role, each.words) for each in document.all("H1", "H2", "H3", "H4", "H5", "H6")]


def test_verapdf_passes_every_document(tmp_path):
    if not (verapdf := shutil.which("verapdf")):
        give_up = pytest.fail if os.environ.get("DECKGEN_REQUIRE_VERAPDF") else pytest.skip
        give_up("No veraPDF was found. Install it, and put it on the PATH.")
    builds = [("viral", {"lang": "ar", "booklet": "folded", "ink": "mono", "manual": True})]
    for code, options in {
        "en": {"large_print": True, "tables": 2},
        "es": {"ink": "low", "booklet": "folded", "duplex": "short"},
        "fr": {"ink": "mono", "paper": "letter"},
    }.items():
        (tmp_path / code).mkdir()
        pond(tmp_path / code, AWKWARD | {"ages:": f"language: {code}\nages:"})
        builds.append((tmp_path / code, options))
    builds.append((TEMPLATES / "games/dominoes/sample.csv", {"game": "dominoes"}))
    kits = [
        deckgen.build(deck, out=tmp_path / f"kit-{n}", no_check=True, **options)
        for n, (deck, options) in enumerate(builds)
    ]
    paths = [kit.folder / f.path for kit in kits for f in kit.files if f.role in DOCUMENTS]
    untagged = kits[1].folder / "cards.pdf"
    found = failures(verapdf, [*paths, untagged])
    assert found.pop(str(untagged))
    assert found == {str(path): [] for path in paths}


def test_headings_make_an_outline_without_gaps_or_badges(rules):
    found = headings(rules)
    assert found[:4] == [
        ("H1", "Pond Life"),
        ("H2", "Your goal"),
        ("H2", "In the box: 15 cards"),
        ("H3", "Food"),
    ]
    assert ("H3", "Go fishing") in found
    assert "2–4 players" in [each.words for each in rules.all("P")]


def test_lists_and_tables_have_their_parts(rules):
    first = rules.all("L")[0].kids[0]
    assert [kid.role for kid in first.kids] == ["Lbl", "LBody"]
    assert first.words == "1 With fewer than 3 players, leave 2 cards in the box: Pike."
    head, row, *_ = rules.all("Table")[0].kids
    assert {cell.entries["/A"]["/Scope"] for cell in head.kids} == {"/Column"}
    assert [cell.role for cell in row.kids[:2]] == ["TH", "TD"]
    assert (row.kids[0].words, row.kids[0].entries["/A"]["/Scope"]) == ("Marsh", "/Row")


def test_pictures_are_described_and_footers_are_not_read(rules):
    alts = [each.alt for each in rules.all("Figure")]
    assert {"Cards: Reed, Snail and Pike", "Card: Reed"} <= set(alts)
    assert any("The table for 3 players" in alt and "Hand: 3 cards" in alt for alt in alts)
    assert rules.words.count("Pond Life") == 1


def test_a_folded_booklet_is_read_in_the_order_of_its_pages(rules):
    folded = write(bundled(POND), "folded")
    assert len(folded.pages) >= 2
    assert structure(folded.pdf).words == rules.words


def test_what_runs_over_pages_is_one_element_with_one_row_of_headings(tmp_path):
    rows = "".join(f"| {n} | |\n" for n in range(70))
    deck = pond(tmp_path, rules=f"### A\n{'Words run on. ' * 900}\n\n| N | Notes |\n|-|-|\n{rows}")
    written = write(deck)
    document = structure(written.pdf)
    assert written.text.count("Notes") > 1
    assert [kid.role for kid in document.kids] == ["H1", "P", "Table"]
    assert document.kids[1].words == ("Words run on. " * 900).strip()
    assert [len(row.kids) for row in document.all("TR")] == [2] * 71


def test_formulas_and_icons_are_read_in_their_place(tmp_path):
    document = structure(write(pond(tmp_path, AWKWARD)).pdf)
    about = next(each for each in document.all("P") if each.all("Formula"))
    assert about.words.startswith("Take 1/2 of coin coin and x² Food 🐸")
    assert [each.entries.get("/Lang") for each in about.all("Figure")] == ["en", None]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (r"\frac{a+b}{2} \le \sqrt[3]{x^{n+1}}", "(a+b)/2 ≤ ³√(x^(n+1))"),
        (r"3\frac12 \times 10^{-3}", "3 1/2 × 10⁻³"),
        (r"\ce{2H2 + O2 -> 2H2O}", "2H2 + O2 → 2H2O"),
        (r"\sin\left(90^\circ\right)\,\text{km-h}", "sin (90°) km-h"),
        (r"\begin{pmatrix}a_1 & b\\c & d\end{pmatrix}", "a₁ b; c d"),
    ],
)
def test_a_formula_on_one_line(source, said):
    assert linear(source) == said


def test_a_translated_kit_is_described_in_its_language(tmp_path):
    pond(tmp_path, {"ages:": "language: ar\nages:", "title: Reed": "title: قصب"})
    kit = deckgen.build(tmp_path, out=tmp_path / "kit", no_check=True)
    pdf = next(file.data for file in kit.files if file.role == "rules")
    reader, document = PdfReader(BytesIO(pdf)), structure(pdf)
    assert reader.root_object["/Lang"] == "ar"
    assert reader.xmp_metadata.dc_title["x-default"] == reader.metadata.title
    assert "بطاقة: قصب" in [each.alt for each in document.all("Figure")]
    assert ("H2", "هدفك") in headings(document)


def test_a_key_and_the_tiles_of_a_game_are_read_by_their_words(tmp_path):
    rows = "".join(f"word{n},mot{n}\n" for n in range(12))
    (tmp_path / "list.csv").write_text(f"English,French\n{rows}", "utf-8")
    kit = deckgen.build(tmp_path / "list.csv", game="dominoes", out=tmp_path / "kit", no_check=True)
    pdfs = {file.role: file.data for file in kit.files}
    assert PdfReader(BytesIO(pdfs["key"])).metadata.title == "List – Answer key"
    assert len(structure(pdfs["key"]).all("TR")) == 13
    assert re.match(
        r"Cards?: (word|mot)\d+ \| (word|mot)\d+", structure(pdfs["rules"]).all("Figure")[0].alt
    )


def test_each_copy_of_the_quick_reference_can_be_read():
    document = structure(write(bundled(POND), "reference", tables=2).pdf)
    assert [each.words for each in document.all("H1")] == ["Pond Life"] * 2


def test_large_print_says_the_same_in_18_points_or_more(tmp_path, rules):
    kit = deckgen.build(POND, out=tmp_path, no_check=True, large_print=True)
    pdfs = {file.path: file.data for file in kit.files}
    assert structure(pdfs["rules-large-print.pdf"]).words == rules.words
    for page in PdfReader(BytesIO(pdfs["rules-large-print.pdf"])).pages:
        operations = page.get_contents().operations
        assert min(operands[1] for operands, name in operations if name == b"Tf") >= 18
    assert "rules-large-print.pdf Rules in large print" in structure(pdfs["how-to-print.pdf"]).words
