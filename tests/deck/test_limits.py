"""A deck reads nothing outside its folder, and is refused by name when it passes a limit."""

import unicodedata

import pytest
from openpyxl.xml.constants import REL_NS

from deckgen.deck.load import load_deck
from tests.deck.support import assert_says, errors, load, write
from tests.source.workbooks import rewritten, saved, workbook

USES = ["cover: '{}.png'", "back: {{image: '{}.png'}}", "extends: '{}.yaml'", "cards: '{}.csv'"]


@pytest.fixture
def folder(tmp_path):
    """A deck's folder, beside files that it must not read."""
    for name, text in {"png": "", "yaml": "cards: {a: Secret}", "csv": "title\nSecret"}.items():
        write(tmp_path, text, f"secret.{name}")
    (tmp_path / "deck").mkdir()
    return tmp_path / "deck"


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("this account cannot make links")


def using(folder, use, name):
    cards = "" if use.startswith("cards") else "cards: {a: A}"
    return write(folder, f"{use.format(name)}\ntitle: T\n{cards}")


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("name", ["../secret", "..\\secret", "art/../../secret", "C:/secret", None])
def test_a_path_cannot_leave_the_folder(folder, use, name):
    path = using(folder, use, name or folder.parent / "secret")
    assert_says(errors(path), "1: … is outside the deck's folder")


@pytest.mark.parametrize("use", USES)
def test_a_link_cannot_leave_the_folder(folder, use):
    link(folder / "up", folder.parent)
    assert_says(errors(using(folder, use, "up/secret")), "1: … is outside the deck's folder")


def test_the_decks_own_file_cannot_be_a_link_out(folder):
    link(folder / "deck.yaml", folder.parent / "secret.yaml")
    assert_says(errors(folder), "1:1 this is a link to a file outside")


def test_a_loop_of_links_is_a_missing_file(folder):
    link(folder / "loop.png", folder / "loop.png")
    assert_says(errors(using(folder, USES[0], "loop")), "1:8 there is no file `loop.png`")


def test_a_cell_cannot_leave_the_folder(folder):
    assert_says(errors(write(folder, "image\n../secret.png", "t.csv")), "2:1 … is outside")


def test_a_picture_is_found_however_its_accents_are_stored(folder):
    write(folder, b"", unicodedata.normalize("NFD", "été.png"))
    assert load_deck(using(folder, USES[0], "été")).cover.path.is_file()


@pytest.mark.parametrize(
    "name",
    ["../x", "a/b", "a.b", "a:b", "a\u202eb", "a／b", "CON", "nul", "com1", "LPT²", "字" * 70],
)
def test_a_set_has_a_name_that_is_safe_for_a_file(tmp_path, name):
    path = write(tmp_path, f"sets: {{'{name}': {{}}}}\ntitle: T\ncards: {{a: A}}")
    assert_says(errors(path), "1:8 ")


def lines(template, count):
    return "".join(template.format(n=n, m=n + 1) + "\n" for n in range(count))


def listed(count):
    return str(list(range(count)))


def placeholder_bomb():
    rows = ["{" + "}{".join(f"c{row + 1}-{n}.title" for n in range(20)) + "}" for row in range(3)]
    cards = (f"  c{y}-{x}: '{row}'\n" for y, row in enumerate([*rows, " "]) for x in range(20))
    return "title: T\ncards:\n" + "".join(cards)


def in_sheet(xml):
    return rewritten(
        saved(workbook(["title"], ["A"])),
        lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"),
    )


def many_sheets():
    book = workbook(["title"])
    for _ in range(100):
        book.create_sheet()
    return saved(book)


DECK = "title: T\ncards:\n"
PAST_A_LIMIT = {
    "size.yaml": (lambda: "#" * 10_000_001, "10 MB"),
    "nesting.yaml": (lambda: "a: " + "[" * 100_000, "60 levels"),
    "nested-aliases.yaml": (lambda: "a0: &a0 []\n" + lines("a{m}: &a{m} [*a{n}]", 70), "60 levels"),
    "aliases.yaml": (
        lambda: "a0: &a0 []\n" + lines("a{m}: &a{m} [*a{n}, *a{n}]", 40),
        "100,000 values",
    ),
    "aliased-text.yaml": (lambda: f"a: &a {'x' * 10**6}\nb: [{'*a,' * 20}]", "100,000 values"),
    "values.yaml": (lambda: f"a: [{'1,' * 2_000_000}]", "400,000 names and values"),
    "copies.yaml": (lambda: DECK + lines("  c{n}: {{title: A, copies: 1000}}", 21), "20,000 cards"),
    "cards.yaml": (lambda: DECK + lines("  c{n}: A", 20_001), "20,000 cards"),
    "pattern.yaml": (
        lambda: (
            f"{DECK}  '{{a}}-{{b}}': {{for_each: [a, b]}}\ntraits: {{a: &x {listed(150)}, b: *x}}"
        ),
        "20,000 cards",
    ),
    "fields.yaml": (lambda: "fields:\n" + lines("  f{n}: text", 201), "200 fields"),
    "sets.yaml": (lambda: f"{DECK}  a: A\nsets:\n" + lines("  s{n}: {{}}", 101), "100 sets"),
    "name.yaml": (lambda: f"{DECK}  {'a' * 81}: A", "80 characters"),
    "text.yaml": (lambda: f"{DECK}  a: {'x' * 20_001}", "20,000 characters"),
    "filled.yaml": (
        lambda: f"{DECK}  a: {'x' * 19_000}\n  b: x{'{a.title}' * 2000}",
        "20,000 char",
    ),
    "all-text.yaml": (
        lambda: (
            f"kinds: {{k: {{text: {'x' * 19_000}}}}}\n{DECK}" + lines("  c{n}: {{kind: k}}", 900)
        ),
        "30,000,000 characters",
    ),
    "placeholders.yaml": (placeholder_bomb, "1,000 placeholders"),
    "errors.yaml": (lambda: DECK + lines("  c{n}: {{copies: x}}", 500), "200 errors"),
    "rows.csv": (lambda: "title\n" + "A\n" * 21_000, "20,000 cards"),
    "cells.csv": (lambda: "title\n" + "," * 5_000_000, "300,000 cells"),
    "columns.csv": (lambda: "title," * 251, "250 columns"),
    "bomb.xlsx": (lambda: in_sheet(b" " * 50_000_000), "50 MB"),
    "tags.xlsx": (lambda: in_sheet(b"<a/>" * 3_000_000), "XML tags"),
    "cells.xlsx": (lambda: in_sheet(b"<row>" + b"<c/>" * 300_000 + b"</row>"), "300,000 cells"),
    "columns.xlsx": (lambda: in_sheet(b'<row><c r="ZZ3"><v>1</v></c></row>'), "250 columns"),
    "sheets.xlsx": (many_sheets, "100 sheets"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_limit_is_named(tmp_path, name):
    make, limit = PAST_A_LIMIT[name]
    content = make()
    found = errors(write(tmp_path, content.encode() if isinstance(content, str) else content, name))
    assert any("limit" in error.message and limit in error.message for error in found), found[:2]


def test_a_workbook_cannot_define_entities(tmp_path):
    data = rewritten(in_sheet(b""), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml)
    assert_says(errors(write(tmp_path, data, "t.xlsx")), "1:1 this file is damaged")


def test_sheets_cannot_share_a_part(tmp_path):
    again = b'<sheet name="Again" sheetId="2" r:id="rId1" xmlns:r="%s"/></sheets>' % REL_NS.encode()
    data = rewritten(in_sheet(b""), lambda x: x.replace(b"</sheets>", again), "xl/workbook.xml")
    assert_says(errors(write(tmp_path, data, "t.xlsx")), "1:1 this file is damaged")


def test_one_string_cannot_fill_every_cell(tmp_path):
    book = workbook(["title", "text"], ["A", "x" * 30_000], *[["B"]] * 400)
    book.active.merge_cells("B2:B402")
    assert_says(errors(write(tmp_path, saved(book), "t.xlsx")), "1:1 … 10,000,000 characters")


def test_a_chain_of_extensions_is_bounded(tmp_path):
    for n in range(12):
        write(tmp_path, f"extends: {n + 1}.yaml" if n < 11 else f"{DECK}  a: A", f"{n}.yaml")
    assert len(load_deck(tmp_path / "1.yaml").cards) == 1
    assert_says(errors(tmp_path / "0.yaml"), "1:10 … limit of 10 times")


def test_a_deck_at_the_limit_loads(tmp_path):
    deck = load(tmp_path, DECK + lines("  c{n}: {{title: A, copies: 1000}}", 20))
    assert deck.sets[0].count == 20_000
