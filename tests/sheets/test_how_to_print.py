"""The page of instructions, checked against the PDFs that lie beside it."""

import re
from io import BytesIO

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import deckgen
from deckgen.cli.build import command
from deckgen.sheets.printers import Correction, save_printer
from tests.sheets.paper import texts
from tests.sheets.test_real_printers import assert_words_survive

RULES = f"""about: {"Frogs and newts live here. " * 70}
rules:
  players: 2
  piles:
    deck: {{seen_by: nobody}}
    hand: {{per: player, seen_by: owner}}
  setup: [{{shuffle: deck}}]
  turn: [{{draw: 1}}]
  win: count(me.hand) >= 3
"""
CARDS = "cards:\n  a: {title: Ant, copies: 9}\n"


@pytest.fixture
def build(tmp_path):
    def build(deck=RULES + CARDS, **options):
        (tmp_path / "deck.yaml").write_text(f"title: Pond\n{deck}", encoding="utf-8")
        kit = deckgen.build(
            tmp_path, out=tmp_path / "kit", no_check=True, **{"paper": "letter", **options}
        )
        return {file.path: file.data for file in kit.files}, kit

    return build


def page_of(pdfs, name="how-to-print.pdf"):
    [text] = texts(pdfs[name])
    return text.replace("\ufffe", "-")  # How pdfium gives a hyphen at the end of a line.


def sets(names):
    listed = "".join(f"  {name}: {{size: mini}}\n" for name in names)
    cards = "".join(f"  c{n}: {{title: Ant, set: {name}}}\n" for n, name in enumerate(names))
    return f"sets:\n{listed}cards:\n{cards}"


def test_a_single_pdf_needs_no_instructions(build):
    assert list(build(CARDS)[0]) == ["cards.pdf"]


@pytest.mark.parametrize(
    ("options", "card", "paper", "rules_sides"),
    [
        ({}, 4 + 2, 0, 2),
        ({"manual": True}, 4 + 2, 0, 1),
        ({"duplex": "none"}, 4 + 2, 0, 1),
        ({"duplex": "fold"}, 2, 6, 1),
    ],
)
def test_the_totals_are_those_of_the_printer_at_hand(build, options, card, paper, rules_sides):
    pdfs, kit = build(tables=2, box=True, **options)
    text, pages = page_of(pdfs), len(texts(pdfs["rules.pdf"]))
    rules = -(-pages // rules_sides)
    assert pages > 1 and f"Rules Letter paper {rules} 2 " in text
    assert f"{card} sheets of white Letter card" in text
    # Beside two copies of the rules: the checklist, and a quick reference for each table.
    assert f"{paper + 2 * rules + 1 + 2} sheets of ordinary Letter paper" in text
    assert all(name in text for name in pdfs)
    assert kit.manifest["files"][-1] == {"path": "how-to-print.pdf", "role": "instructions"}
    duplex = PdfReader(BytesIO(pdfs["rules.pdf"])).viewer_preferences["/Duplex"]
    assert (duplex == "/Simplex") == (rules_sides == 1)
    for pdf in pdfs.values():
        assert pdf.startswith(b"%PDF-1.7")
        assert_words_survive(pdf)


def test_the_terminal_gives_the_same_totals(build, tmp_path):
    text = page_of(build(tables=3, box=True, duplex="fold")[0])
    arguments = (
        f"--no-check --paper letter --tables 3 --box --duplex fold --out {tmp_path / 'again'}"
    )
    said = CliRunner().invoke(command, [str(tmp_path), *arguments.split()]).output
    [paper] = re.findall(r"\d+ sheets of ordinary Letter paper(?=\.)", text)
    assert f"In all: 3 sheets of Letter card and {paper}." in said
    assert "Load 9 sheets of Letter paper" in said and "sheets, 3 copies" in said


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"duplex": "short"}, "“Flip on short edge”. Fold"),
        ({"manual": True}, "over its long edge and"),
    ],
)
def test_a_folded_booklet_names_its_flip(build, options, words):
    pdfs, kit = build(booklet="folded", **options)
    assert words in page_of(pdfs)
    assert words in next(file.instruction for file in kit.files if file.role == "rules")
    assert_words_survive(pdfs["rules.pdf"])


def test_the_correction_and_its_printer_are_named(build, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CONFIG", str(tmp_path / "settings"))
    save_printer("library", "long", Correction(-1.5, 2, 0.25))
    text = page_of(build(CARDS, box=True, printer="library")[0])
    for words in ("1.5 mm left and 2 mm up", "0.25° anticlockwise", "the printer “library”"):
        assert words in text
    assert "for any printer" in page_of(build(CARDS, box=True)[0])


def test_a_set_of_the_same_name_keeps_it(build):
    pdfs, _ = build(sets(["How-To-Print", "more"]))
    assert "Sheet 1 of 1" in texts(pdfs["How-To-Print.pdf"])[0]
    assert "How-To-Print.pdf" in page_of(pdfs, "how-to-print-2.pdf")


@pytest.mark.parametrize(("count", "is_named"), [(12, True), (100, False)])
def test_the_largest_kits_still_take_one_page(build, count, is_named):
    names = [f"the-cards-for-lesson-number-{n}" for n in range(count)]
    pdfs, kit = build(sets(names), manual=True)
    text = page_of(pdfs)
    assert f"{count} sheets of white Letter card" in text and not kit.diagnostics
    assert all(name in text for name in pdfs) == is_named
    assert ("too many files to name" in text) != is_named
    assert_words_survive(pdfs["how-to-print.pdf"])


@pytest.mark.parametrize("options", [{}, {"duplex": "fold"}, {"box": True}])
def test_glue_is_asked_for_only_to_fold_cards_or_make_boxes(build, options):
    pdfs, _ = build(**options)
    assert ("A glue stick." in page_of(pdfs)) == bool(options)
