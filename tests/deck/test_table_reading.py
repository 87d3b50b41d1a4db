"""How lists of many shapes are read, and the rule that no cell is lost in silence."""

import csv
import random
import re
from io import StringIO

import pytest
from openpyxl.styles import Font

from deckgen.deck.load import load_deck
from deckgen.deck.spreadsheet.headings import Headings
from tests.deck.printing import Printed
from tests.deck.support import assert_says, errors, load, write
from tests.source.workbooks import saved, workbook

# A table, with / between its rows; the row of its headings; each column's use; whether it warns.
LISTS = [
    ("France,Paris/Spain,Madrid/Peru,Lima", None, "front, back", False),
    ("7 × 8,56/6 × 9,54", None, "front, back", False),
    ("1,uno/2,dos/3,tres", None, "front, back", False),
    ("Battle of Hastings,1066/Magna Carta,1215", None, "front, back", False),
    ("because/friend/word/school", None, "front", False),
    ("der Hund,dog/die Frage,question/Word,Definition/das Haus,house", None, "front, back", False),
    ("barato,cheap/pie,foot/espalda,back,body part", None, "front, back, back row", False),
    ("1,dog,perro/2,cat,gato", None, "back row, front, back", False),
    ("das Wort,word/der Hund,dog/die Maus,mouse", None, "front, back", True),
    ("back,der Rücken/head,der Kopf", None, "front, back", True),
    ("English,anglais/French,français/German,allemand", None, "front, back", True),
    ("a half,0.5/2 ÷ 8,0.25/3 ÷ 4,0.75", None, "front, back", True),
    ("go,went,gone/see,saw,seen", None, "front, back, back row", True),
    ("Animals,/el perro,dog/el gato,cat", None, "front, back", True),
    ("Back,la espalda/Arm,el brazo", 1, "back, front", True),
    ("French Revolution,July 1789/Hastings,1066/Armada,1588", 1, "front, back", True),
    ("Mercury,none/Earth,1/Mars,2", 1, "front, back", True),
    ("Tier,Laut/dog,woof/cat,miaow", 1, "front, back", True),
    ("Topic,Question text,Reply/Cells,Why?,So/Cells,How?,Thus", 1, "back row, front, back", True),
    ("الكلمة,المعنى/كتاب,book", 1, "front, back", False),
    ("Unit 3,,/,,/Français,English,Gender/le stylo,pen,m", 3, "front, back, back row", False),
    ("#,English,Spanish/1,dog,perro", 1, "note, front, back", False),
    ("No.,English,Spanish/1,dog,perro/2,cat,gato", 1, "back row, front, back", False),
    ("english,german,correct/gamut,Skala,0", 1, "front, back, back row", False),
    (",Singular,Plural/mouse,souris,souris", 1, "front, back row, back row", False),
    ("Element,Symbol/Hydrogen,H/Helium,He", 1, "front, back", False),
    ("Title,Symbol/Storm,lightning", 1, "title, symbol", False),
    ("Colour,French/red,rouge/blue,bleu", 1, "front, back", False),
    ("Ingredient,Quantity/Flour,200 g/Milk,300 ml", 1, "front, back", False),
    ("Title,Amount/Wheat,4/Ore,12", 1, "title, copies", False),
    ("Title,Amount/Wheat,4/Ore,60", 1, "title, copies", True),
    ("Reaction,Equation/Burning,C + O2", 1, "front, back", False),
    ("River,Length (km)/Nile,6650", 1, "front, back row", False),
    ("Country,Capital,Currency/Peru,Lima,sol", 1, "front, back row, back row", False),
    ("Name,Title,Reign/Victoria,Queen,1837", 1, "title, front row, front row", False),
    ("ID,Term,Definition/1.1,Cell,Unit of life", 1, "back row, front, back", False),
    ("Organ,Description/Heart,Pumps blood", 1, "front, text", False),
    ("Word,Picture,Spanish/dog,🐶,perro", 1, "front, image, back", False),
    ("Title,QR/Film,example.org", 1, "title, qr", False),
    ("Title,Back,Cost/A,Spell,1/B,Spell,2", 1, "title, back, front row", False),
    (
        "Question,Choice 1,Choice 2,Correct/Why?,So,No,1",
        1,
        "front, front row, front row, back",
        False,
    ),
]


@pytest.mark.parametrize(("table", "headings", "uses", "warns"), LISTS)
def test_a_list_is_read_as_it_is_meant(tmp_path, table, headings, uses, warns):
    deck = load(tmp_path, table.replace("/", "\n"), "t.csv")
    (sheet,) = deck.tables[0].sheets
    assert (sheet.headings and sheet.headings.number) == headings
    assert ", ".join(column.use for column in sheet.columns) == uses
    assert bool(deck.warnings) == warns, deck.warnings


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        *{
            "Copys": "copies",
            "Tilte": "title",
            "Anwser": "answer",
            "Defintion": "definition",
        }.items(),
        *(
            (word, None)
            for word in [
                "No.",
                "Faction",
                "Build",
                "Battle",
                "Context",
                "Coins",
                "Quality",
                "Test",
                "Black",
            ]
        ),
    ],
)
def test_only_a_slip_is_a_near_miss(heading, meant):
    assert Headings({}).near_miss(heading) == meant


def test_the_deck_can_say_what_each_column_is(tmp_path):
    write(tmp_path, "Name,Size,Type,Notes\nOtter,3,Mammal,Ask Sam", "t.csv")
    columns = "{Size: copies, Type: row, D: note}"
    (card,) = load(tmp_path, f"title: T\ncards: t.csv\ntable: {{columns: {columns}}}").cards
    assert (card.copies, card.kind, [m.text for m in card.texts.values()]) == (3, None, ["Mammal"])


def test_a_name_in_braces_is_typed_in_a_bare_table_and_an_error_under_yaml(tmp_path):
    table = write(tmp_path, "Title,Text\nSet,{x} and {copies} {title}", "t.csv")
    Printed(table, tmp_path).has("fronts", "{x}and1Set")
    assert_says(
        errors(write(tmp_path, "title: T\ncards: t.csv")), "2:5 there is nothing called `x`"
    )


def test_a_column_of_ones_own_changes_no_id(tmp_path):
    plain = load(tmp_path, "Text,Back\nBank,River\nBank,Money\nBank,Money", "t.csv")
    more = load(tmp_path, "Who,Text,Back\na,Bank,River\nb,Bank,Money\nc,Bank,Money", "t.csv")
    assert list(plain.by_id) == list(more.by_id)


def test_a_game_is_given_no_backs_that_would_give_its_cards_away(tmp_path):
    write(tmp_path, "Word,Habitat\nOtter,River\nFox,Wood", "t.csv")
    piles = "{deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}"
    rules = f"{{players: 2, piles: {piles}, turn: {{draw: 1}}, win: count(me.hand) == 1}}"
    first, second = load(tmp_path, f"title: T\ncards: t.csv\nrules: {rules}").cards
    assert (first.back is second.back, len(first.front.rows)) == (True, 1)


def test_sheets_that_are_not_card_lists_are_left_out(tmp_path):
    book = workbook(["Print these on card."], ["Then cut them out."])
    sheets = {
        "Week 1": [["English", "Spanish"], ["dog", "perro"]],
        "Week 2": [["cat", "gato"], ["cow", "vaca"]],
        "Marks": [["Name", "Test 1"], ["A", 7], ["B", 9], ["C", 4]],
    }
    for name, rows in sheets.items():
        list(map(book.create_sheet(name).append, rows))
    deck = load_deck(write(tmp_path, saved(book), "t.xlsx"))
    assert list(deck.by_id) == ["dog", "cat", "cow"]
    assert sorted(warning.place.sheet for warning in deck.warnings) == ["Marks", "Sheet"]


HEADINGS = [
    *("Title", "Text", "Front", "Back", "Word", "Answer", "Name", "Category", "Subtitle", "Topic"),
    *("English", "Deutsch", "Habitat", "Mass (kg)", "No.", "Copys", "Symbol", "Notes", "A", "B"),
]


def random_table(rng):
    """Rows, and the cells that must not be lost. No cell is part of another."""
    serial = iter(range(100, 999))

    def cell(is_number):
        letters = "".join(rng.choices("bcdghkmnpsv", k=3))
        return f"{next(serial)}.25" if is_number else f"{rng.choice('Qq')}{letters}{next(serial)}z"

    width = rng.randint(1, 5)
    numeric = [column > 0 and rng.random() < 0.25 for column in range(width)]
    rows = [
        [cell(each) if row == 0 or rng.random() < 0.88 else "" for each in numeric]
        for row in range(rng.randint(2, 6))
    ]
    if width > 1 and rng.random() < 0.2:
        rng.choice(rows[1:])[1] = "word"
    cells = [cell for row in rows for cell in row if cell]
    if rng.random() < 0.7:
        headings = rng.sample(HEADINGS, width)
        # A side has room for a title and a text, and a third is an error.
        if not {"Title", "Name"} & {*headings} or "Text" not in headings:
            rows.insert(0, headings)
    if width > 1 and rng.random() < 0.25:
        cells.append(cell(False))
        rows[:0] = [[cells[-1]], []]
    return rows, cells


def rows_in(warning):
    yield warning.place.row
    for first, last in re.findall(r"(\d+)(?:–(\d+))?", warning.message.rpartition(" rows")[2]):
        if "The same goes" in warning.message:
            yield from range(int(first), int(last or first) + 1)


@pytest.mark.parametrize("seed", range(60))
def test_every_cell_is_printed_used_or_named_in_a_warning(tmp_path, seed):
    rng = random.Random(seed)
    rows, cells = random_table(rng)
    if rng.random() < 0.25:
        book = workbook(*([cell or None for cell in row] for row in rows))
        for cell in book.active[1] if rows[0][0] in HEADINGS else ():
            cell.font = Font(bold=True)
        path = write(tmp_path, saved(book), "list.xlsx")
    else:
        csv.writer(text := StringIO(), delimiter=rng.choice(",;\t")).writerows(rows)
        path = write(tmp_path, text.getvalue().encode(), "list.csv")
    printed = Printed(path, tmp_path)
    (sheet,) = printed.kit.tables[0].sheets
    told = printed.everything + printed.warnings + printed.kit.tables[0].summary
    # A warning about a row, or about several, names all that is in them.
    skipped = [n for n, row in enumerate(rows, 1) if any(c not in told for c in row if c in cells)]
    named = {n for each in printed.kit.diagnostics if each.code == "ignored" for n in rows_in(each)}
    assert set(skipped) <= named, (rows, printed.warnings)
    above = rows[: sheet.headings.number - 1] if sheet.headings else []
    assert all(len(row) < 2 for row in above)
    assert printed.count == len(sheet.rows)
