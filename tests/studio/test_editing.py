"""The grid and the form change what was asked, and nothing else."""

import json
import os
import re
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.comments import Comment

from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, UsageError
from deckgen.studio.editing.deck_text import DeckText
from tests.studio.decks import POND, files_in, picture, write_deck

TABLES = Path(__file__).parents[1] / "deck/tables"


def upload(post, files, address="/new", **form):
    return post(address, files=[(BytesIO(data), name) for name, data in files.items()], **form)


def change(post, deck, **changes):
    return post("/author/grid", deck=deck, changes=json.dumps(changes))


def rows_of(client, deck):
    return client.get(f"/author/grid?deck={deck}").json["rows"]


def printed(folder):
    deck = load_deck(folder)
    wording = Wording(deck)
    faces = [(card, face) for card in deck.cards for face in (card.front, card.back)]
    return [
        (
            card.copies,
            [wording.say(text, card) for text in face.messages],
            [(deck.fields[row].title.text, card.texts[row].text) for row in face.rows],
            face.image and (face.image.data or face.image.path.read_bytes()),
        )
        for card, face in faces
    ]


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("a: x  # Why\nb: y\n", "a", "1: 2", 'a: "1: 2"  # Why\nb: y\n'),
        ("a: |\n  x\n  y\n\n# Next\nb: y", "a", "z", "a: z\n\n# Next\nb: y"),
        ("a:\nb: y\n", "a", "é 😀", 'a: "é 😀"\nb: y\n'),
        ("😀: {é: x, b: y}\n", "😀.b", "l\u2028m", '😀: {é: x, b: "l\\u2028m"}\n'),
        ("a: {b: x}  # Why\n", "a.c", "y, z", 'a: {b: x, c: "y, z"}  # Why\n'),
        ("a: {b: x, c: y}\n", "a.b", None, "a: {c: y}\n"),
        ("a: {b: x, c: y}\n", "a.c", None, "a: {b: x}\n"),
        ("a: x  # Why\nb: y\n", "a", None, "# Why\nb: y\n"),
        ("a:\n b: [x] # W\n# N\n", "a.d.e", "z", "a:\n b: [x] # W\n d:\n   e: z\n# N\n"),
        ("a: Ace\n", "a.copies", "2", "a: {title: Ace, copies: 2}\n"),
        ("a: Ace\n", "a.title", "One", "a: One\n"),
        ("\ufeffa: x\r\n# End\r\n", "b", "y", "\ufeffa: x\r\n# End\r\nb: y\r\n"),
    ],
)
def test_one_value_of_a_yaml_file_changes(tmp_path, before, path, value, after):
    (file := tmp_path / "deck.yaml").write_bytes(before.encode())
    text = DeckText(file)
    text.set(path.split("."), value)
    assert text.as_bytes().decode() == after


def test_a_value_that_others_repeat_is_left_alone(tmp_path):
    text = DeckText(write_deck(tmp_path, "a: &same {title: x}\nb: *same\n"))
    with pytest.raises(UsageError, match="cannot change safely"):
        text.set(["b", "title"], "y")


def test_every_card_of_a_real_deck_is_retitled_and_its_comments_stay(client, post, home):
    shutil.copytree(DECKS / "viral", home / "mine")
    before = (home / "mine/deck.yaml").read_text(encoding="utf-8")
    rows = rows_of(client, "mine")[:8]
    changes = [{"at": n, "was": r, "now": r | {"title": f"No. {n}"}} for n, r in enumerate(rows)]
    changes.append({"at": 99, "was": {}, "now": {"title": "Brand new", "copies": "0"}})
    assert change(post, "mine", rows=changes).status_code == 200
    after, deck = (home / "mine/deck.yaml").read_text(encoding="utf-8"), load_deck(home / "mine")
    assert re.findall("#.*", after) == re.findall("#.*", before)
    assert [card.front.title.text for card in deck.cards[:8]] == [f"No. {n}" for n in range(8)]
    assert deck.by_id["brand-new"].copies == 0


@pytest.mark.parametrize("table", sorted(p.name for p in TABLES.glob("*.*")))
def test_the_working_copy_of_any_table_prints_the_same_cards(client, post, home, table):
    data = (TABLES / table).read_bytes()
    name = upload(post, {table: data}).location.partition("=")[2]
    try:
        before = printed(home / name)
    except DeckError:
        assert rows_of(client, name)
        return
    rows = rows_of(client, name)
    reply = change(post, name, rows=[{"at": len(rows), "was": {}, "now": {"1": "x"}}])
    change(post, name, rows=[{"at": len(rows), "was": {"1": "x"}, "now": None}])
    assert reply.status_code == 200 or "Change them in Anki" in reply.text
    assert printed(home / name) == before
    assert (home / name / table).read_bytes() == data


def test_a_workbook_of_several_sheets_is_edited_in_a_copy(client, post, home):
    book = Workbook()
    for row in (["Term", "Definition", "Marks"], ["Sum", "=1+1", 3], ["Zero", "007", 1]):
        book.active.append(row)
    book.active["B2"].data_type, book.active["A2"].comment = "s", Comment("Check", "")
    book.active.column_dimensions["C"].hidden = True
    for row in (["Definition", "Term"], ["After one", "Two"]):
        book["Later"].append(row) if "Later" in book else book.create_sheet("Later").append(row)
    book.save(stream := BytesIO())
    upload(post, {"sums.xlsx": stream.getvalue()})
    before, rows = printed(home / "sums"), rows_of(client, "sums")
    change(post, "sums", rows=[{"at": 1, "was": rows[1], "now": rows[1] | {"3": "4"}}])
    assert (len(before), printed(home / "sums")) == (6, before)
    assert '"=""=1+1"""' in (home / "sums/sums-edited.csv").read_text(encoding="utf-8")
    assert (home / "sums/sums.xlsx").read_bytes() == stream.getvalue()


def test_a_chosen_use_follows_its_column_when_the_heading_changes(client, post, home):
    post("/new", title="Pets", rows="English\tSpanish\tHint\ncat\tgato\tpurrs\ndog\tperro\tbarks")
    change(post, "pets", uses={"3": "note"})
    change(post, "pets", uses={"2": "front"})
    headings = rows_of(client, "pets")[0]
    change(post, "pets", rows=[{"at": 0, "was": headings, "now": headings | {"2": "Español"}}])
    assert [texts + rows for _, texts, rows, _ in printed(home / "pets")[:2]] == [["gato"], ["cat"]]


def test_a_change_finds_its_row_after_another_page_has_moved_it(client, post, home):
    post("/new", title="Pets", rows="cat\tgato\ndog\tperro\nowl\tbúho")
    cat, dog, _ = rows_of(client, "pets")
    change(post, "pets", rows=[{"at": 0, "was": cat, "now": None}])
    moved = {"at": 1, "was": dog, "now": dog | {"2": "can"}}
    gone = {"at": 0, "was": cat, "now": cat | {"2": "gata"}}
    assert change(post, "pets", rows=[moved, gone]).json["placed"] == [0, None]
    assert rows_of(client, "pets") == [{"1": "dog", "2": "can"}, {"1": "owl", "2": "búho"}]


def test_a_list_with_errors_becomes_a_deck_with_each_at_its_cell(client, post):
    upload(post, {"cells.csv": b"title,copies\n" + b"".join(b"C%d,many\n" % n for n in range(5))})
    problems = client.get("/author/grid?deck=cells").json["problems"]
    assert [(each["at"], each["key"]) for each in problems] == [(n, "2") for n in range(1, 6)]


def test_folders_of_pictures_arrive_in_parts_and_become_categories(post, home):
    upload(post, {"Zoo/Birds/emu.png": picture("a"), "Zoo/.DS_Store": b""}, "/uploads", drop="d")
    upload(
        post,
        {"Zoo/Cats/snow_leopard.png": picture("b"), "Zoo/Cats/emu.png": picture("c")},
        drop="d",
    )
    cards = load_deck(home / "Zoo").cards
    found = [
        (c.front.title.text, c.kind.title.text, c.front.image.path.read_bytes()) for c in cards
    ]
    assert found == [
        ("emu", "Birds", picture("a")),
        ("emu", "Cats", picture("c")),
        ("snow leopard", "Cats", picture("b")),
    ]


def test_pictures_find_the_rows_that_have_their_names(post, home):
    files = {"pets.csv": b"cat,gato\nguinea pig,cobaya\n", "Guinea_Pig.JPG": picture("a")}
    upload(post, files)
    images = [image for *_, image in printed(home / "pets")]
    assert images == [None, None, picture("a"), None]


def test_a_dropped_deck_is_copied_whole(post, home):
    upload(post, {"pond/deck.yaml": POND.encode(), "pond/art/a.png": b"x", "pond/output/k": b""})
    assert {path.name for path in files_in(home / "pond-2")} == {"deck.yaml", "a.png"}


def test_a_change_to_the_original_after_it_was_copied_is_pointed_out(client, post, home):
    upload(post, {"pets.csv": b"cat,gato\ndog,perro\n"})
    change(post, "pets", rows=[{"at": 2, "was": {}, "now": {"1": "owl", "2": "búho"}}])
    assert "has been changed" not in client.get("/author?deck=pets").text
    later = (home / "pets/pets-edited.csv").stat().st_mtime + 5
    os.utime(home / "pets/pets.csv", (later, later))
    assert "has been changed" in client.get("/author?deck=pets").text
