import json
import unicodedata

import pytest

from deckgen.deck.load import build_deck, load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.source.values import placed, plain
from tests.deck.support import assert_says, errors, load, printed, write
from tests.source.workbooks import saved, workbook

CLEAN = 'title,text,copies\nNo,"Builds, and\nmends",3\nŒuf à,pH <7 & rising,1\n'
CARDS = [("No", "Builds, and\nmends", 3, "Cells", ""), ("Œuf à", "pH <7 & rising", 1, "Cells", "")]
SEMICOLONS = 'title;text;copies\nNo;"Builds, and\nmends";3,0\nŒuf à;pH <7 & rising;1\n'
TABS = SEMICOLONS.replace(";", "\t")
ROWS = [["Title", "Text", "Qty"], ["No", "Builds, and\nmends", 3.0], ["Œuf à", "pH <7 & rising"]]

SAVED = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "unicode.txt": TABS.encode("utf-16"),
    "tabs.tsv": TABS,
    "tabs.csv": TABS,
    "semicolons.CSV": SEMICOLONS,
    "sep.csv": "sep=;\n" + SEMICOLONS,
    "crlf.csv": CLEAN.replace("\n", "\r\n").encode(),
    "decomposed.csv": unicodedata.normalize("NFD", CLEAN),
    "headings.csv": CLEAN.replace("title,text,copies", " TITLE , Text (short) ,Quantity:"),
    "synonyms.csv": CLEAN.replace("title,text,copies", "Card name,Description,Count"),
    "french.csv": CLEAN.replace("title,text,copies", "Titre,Texte,Quantité"),
    "titled.csv": "Cells, a deck for Year 7;;\n;;\n" + SEMICOLONS,
    "titled-name.csv": "Name\n\n" + CLEAN,
    "gaps.csv": CLEAN.replace(",3\n", ",3.0\n,,\n\n") + ",,\n",
    "spaces.csv": CLEAN.replace("No,", "No , ").replace(",1", ", 1 ,,"),
    "joined.csv": CLEAN.replace("Œuf", "\ufefftitle,text,copies\nŒuf"),
    "notes.csv": CLEAN.replace("copies", "copies,# checked").replace(",3", ",3,yes"),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "scientific.csv": CLEAN.replace(",3", ",3.00E+00"),
    "pasted.csv": CLEAN.replace("pH <7 & rising", "pH <7 & rising".replace(" ", "\u00a0")),
    "book.xlsx": saved(workbook(*ROWS)),
    "offset.xlsx": saved(workbook([None, "A deck"], [], *([None, *row] for row in ROWS))),
    "renamed.csv": saved(workbook(*ROWS)),
    "renamed.xlsx": CLEAN,
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_cards(tmp_path, name):
    deck = load(tmp_path, SAVED[name], "cells." + name.split(".")[1])
    assert (printed(deck), list(deck.by_id), deck.warnings) == (CARDS, ["no", "œuf-à"], ())


def test_the_code_page_is_that_of_the_decks_language(tmp_path):
    write(tmp_path, "title\nКлетка\n".encode("cp1251"), "cards.csv")
    deck = load(tmp_path, "title: T\nlanguage: ru\ncards: cards.csv")
    assert list(deck.by_id) == ["клетка"]
    assert_says(deck.warnings, "2:1 … Windows-1251")


@pytest.mark.parametrize("headings", ["Front,Back", "Questions,Answers", "Term,Definition"])
def test_a_side_of_a_flash_card_is_a_title_if_it_is_short(tmp_path, headings):
    long = "Which part of a cell holds its DNA?"
    deck = load(tmp_path, f"{headings}\n{long},Nucleus\nNucleus,{long}\n", "cards.csv")
    assert printed(deck) == [("", long, 1, "Nucleus", ""), ("Nucleus", "", 1, "", long)]


def test_a_back_has_columns_of_its_own(tmp_path):
    write(tmp_path, b"", "art/b.png")
    table = "Question,Title,Back title,back.text,Back_Colour,Back picture\nWhy?,A,B,C,red,art/b.png"
    write(tmp_path, table, "data/cards.csv")
    deck = load(tmp_path, "title: T\ncards: data/cards.csv")
    assert printed(deck) == [("A", "Why?", 1, "B", "C")]
    assert (deck.cards[0].back.color, deck.cards[0].back.image.path.name) == ("#cf2b35", "b.png")


def test_columns_fill_the_decks_fields_and_match_its_names(tmp_path):
    table = """\
        Title,Kind,Count,Price in gold,Suit,Steps,Needs,Quick
        Old Map,Rare Thing,1 000,2.0,HEARTS,"1, 2","Key; key",Yes
        Key,,,,,,,"""
    write(tmp_path, table, "cards.csv")
    deck = load(
        tmp_path,
        """\
        title: T
        cards: cards.csv
        kinds: {rare: Rare Thing}
        traits: {suit: [hearts]}
        fields:
          count: number
          cost: {type: number, title: Price in gold}
          steps: numbers
          needs: cards
          quick: yes-no
        """,
    )
    facts = {"count": 1000, "cost": 2, "steps": (1, 2), "needs": ("key", "key"), "quick": True}
    card = deck.by_id["old-map"]
    assert (card.kind.id, card.copies, card.facts) == ("rare", 1, {"suit": "hearts", **facts})


def test_a_table_declares_its_own_kinds_and_sets(tmp_path):
    deck = load(tmp_path, "Title,Category,Set\nA,Cell part,Week 1\nB,cell part,\n", "t.csv")
    assert [Wording(deck).say(kind.title) for kind in deck.kinds.values()] == ["Cell part"]
    assert [(each.id, each.count) for each in deck.sets] == [("cards", 1), ("week-1", 1)]


def test_the_source_holds_the_table(tmp_path):
    table = write(tmp_path, saved(workbook(*ROWS)), "cards.xlsx")
    deck = load(tmp_path, "title: Cells\ncards: cards.xlsx")
    table.unlink()
    source = placed(json.loads(json.dumps(plain(deck.source))), deck.place)
    assert printed(build_deck(source, "cells", Problems(), pictures=False)) == CARDS


def test_yaml_can_refine_a_table_that_it_extends(tmp_path):
    write(tmp_path, CLEAN, "cells.csv")
    deck = load(tmp_path, "extends: cells.csv\ncards: {no: {copies: 5}}")
    assert [card.copies for card in deck.cards] == [5, 1]


def test_ids_do_not_move_when_rows_are_inserted(tmp_path):
    def ids(rows):
        deck = load(tmp_path, "Front,Back\n" + "\n".join(rows), "t.csv")
        assert len(deck.cards) == len(rows)
        return dict(zip(rows, deck.by_id, strict=True))

    long = "A long question that starts in the same way as another"
    rows = ["Bank,River", "Bank,Money", "C,a", "2+2,4", f"{long} one,x", "कोशिका,cell", "?,why"]
    inserted = ["bank,Tilt", "C++,b", "2×2,4", f"{long} two,x", "!,oh", "Same,row", "Same,row"]
    before, after = ids(rows), ids([*inserted, *reversed(rows)])
    assert before.items() <= after.items()
    assert (before["C,a"], before["कोशिका,cell"]) == ("c", "कोशिका")
    assert ids(["Bank,River"])["Bank,River"] not in before.values()


def test_an_id_column_wins_over_titles(tmp_path):
    deck = load(
        tmp_path, saved(workbook(["id", "title"], [7.0, "A"], ["a", "B"], [None, "A"])), "t.xlsx"
    )
    assert list(deck.by_id)[:2] == ["7", "a"]
    assert list(deck.by_id)[2].startswith("a-")


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('title,qty\n"A\nB",1\nC,three\n', "4:3 `three` is not a whole number (row 3, column B)"),
        ("title,qty\nA,2.5\n", "2:3 `2.5` is not a whole number"),
        ("title;qty\nA;1.000\n", "2:3 `1.000` is unclear … (row 2, column B)"),
        ("title,qty\nA,-1\n", "2:3 -1 is less than 0"),
        ("title,text\nA,one, two\n", "2:7 this cell has no heading (row 2, column C) … quotes"),
        ("id,title\na,A\na,B\n", "3:1 the id `a` is already given in row 2"),
        ("id,title\na b,A\n", "2:1 `a b` cannot be used as a name … `a-b`"),
        ("title,qty\n,2\n", "1:1 this table has no cards"),
        ("title,text,front\nA,B,C\n", "2:5 this side of the card has a title and text already"),
        ("title,image\nA,gone.png\n", "2:3 there is no file `gone.png` (row 2, column B)"),
        ("title,text\n", "1:1 this table has no cards"),
        ("", "1:1 this table has no cards"),
    ],
)
def test_a_fault_names_its_cause_row_and_column(tmp_path, table, expected):
    assert_says(errors(write(tmp_path, table, "t.csv")), expected)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("title,Copeis\nA,2\n", "1:7 `Copeis` is taken for … did you mean `copies`?"),
        (",title\n0,A\n", "2:1 this column has no heading"),
        ("Name:,Ms Lee\ntitle,qty\nA,1\n", "1:1 the headings are in row 2"),
        ("title,qty\nA,2\nTotal,2\n", "3:1 this row looks like the total"),
    ],
)
def test_nothing_is_left_out_in_silence(tmp_path, table, expected):
    deck = load(tmp_path, table, "t.csv")
    assert list(deck.by_id) == ["a"]
    assert_says(deck.warnings, expected)


def test_every_sheet_with_headings_gives_cards(tmp_path):
    book = workbook(["Read me first"])
    sheets = {"Week 1": "A", "Week 2": "B", "# Drafts": "C", "Old": "D"}
    for name, title in sheets.items():
        for row in (["Title"], [title]):
            (book[name] if name in book else book.create_sheet(name)).append(row)
    book["Old"].sheet_state = "hidden"
    book["Week 2"].row_dimensions[2].hidden = True
    deck = load(tmp_path, saved(book), "t.xlsx")
    assert list(deck.by_id) == ["a", "b"]
    assert sorted(warning.message for warning in deck.warnings) == [
        "hidden rows are printed too (sheet “Week 2”, row 2, column A)",
        "this sheet does not look like a list of cards, so it is not printed "
        "(sheet “Sheet”, row 1, column A)",
        "this sheet is hidden, so it is not printed (sheet “Old”, row 1, column A)",
    ]


def test_merged_cells_cover_their_rows(tmp_path):
    book = workbook(["Title", "Text", "Qty"], ["Part one"], ["A", "Shared", 1000], ["B"])
    book.active.merge_cells("A2:C2")
    book.active.merge_cells("B3:B4")
    book.active["C3"].number_format = "#,##0"
    deck = load(tmp_path, saved(book), "t.xlsx")
    assert [card[:3] for card in printed(deck)] == [("A", "Shared", 1000), ("B", "Shared", 1)]
    assert_says(deck.warnings, "2:1 this row looks like a heading")


def test_a_workbooks_error_quotes_its_cell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = workbook(["Title", "# Sum", "Qty"], ["A", "#REF!", "three"])
    (error,) = errors(write(tmp_path, saved(book), "t.xlsx"))
    assert str(error).split("\n")[:3] == [
        "t.xlsx:2:3: error: `three` is not a whole number (row 2, column C)",
        "  2 |   three",
        "        ^",
    ]


def test_a_table_can_be_named_by_a_relative_path(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, CLEAN, "cell_biology.csv").parent)
    deck = load_deck("cell_biology.csv")
    assert (deck.name, deck.title.text, deck.folder) == ("cell_biology", "Cell biology", tmp_path)
