"""From a pasted list or dropped files to a deck, and from a deck to a game, in Chromium."""

import csv
import json
import re

from playwright.sync_api import expect

from deckgen.deck.load import load_deck
from deckgen.engine.records import Replay
from tests.studio.decks import RACE, picture, write_deck
from tests.studio.running import picture_after, visiting
from tests.studio.using import LateReply, arrive, cell, download, drag_in, drop, press, saved

LIST = "title: Words\ncards: words.csv  # Mine\n"


def rows_in(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def pictures_of(folder):
    return [card.front.image and card.front.image.path.name for card in load_deck(folder).cards]


def test_a_pasted_list_is_edited_with_the_keyboard_from_right_to_left(browser, address, folder):
    with visiting(browser, address, locale="ar") as page:
        page.goto("/")
        arrive(page, "ماذا نطبع؟")
        expect(page.locator("html")).to_have_attribute("dir", "rtl")
        press(page, "textbox", "الصق قائمتك", "End")
        page.keyboard.insert_text("قطة\tcat\nكلب\tdog\nحصان\thorse")
        page.keyboard.press("Tab")
        page.keyboard.insert_text("حيوانات")
        page.keyboard.press("Enter")
        arrive(page, "تحرير حيوانات")
        expect(page.locator("#grid select").first).to_have_value("front")
        front = page.locator("#card img").first
        before = page.request.get(picture_after(front)).body()
        press(page, "radio", "أزرق", "ArrowDown")
        press(page, "combobox", " A", "ArrowDown")
        expect(page.locator("#grid select").last).to_have_value("front")
        press(page, "textbox", "A 1", "Escape")
        page.keyboard.press("Enter")
        for typed in ("سمكة", "fish"):
            page.keyboard.insert_text(typed)
            page.keyboard.press("Tab")
        expect(page.locator("#gallery")).to_contain_text("fish")
        assert page.request.get(picture_after(front)).body() != before
        arrive(page, "تحرير حيوانات")
        deck = load_deck(folder / "حيوانات")
        sides = [(card.front.title.text, card.back.title.text) for card in deck.cards]
        assert sides == [("cat", "قطة"), ("dog", "كلب"), ("horse", "حصان"), ("fish", "سمكة")]
        assert (deck.language, deck.source["color"]) == ("ar", "teal")

        page.locator(".labels summary").press("Enter")
        press(page, "button", "Français")
        arrive(page, "Modifier حيوانات")


def test_the_grid_outlasts_late_and_lost_replies_and_another_editor(page, folder):
    path = write_deck(folder / "words", LIST)
    original = "# From unit 3\nEnglish;Spanish;# Source\ncat;gato;p. 4\ndog;perro;\n"
    (folder / "words/words.csv").write_text(original)
    copy = folder / "words/words-edited.csv"
    page.goto("/author?deck=words")
    late = LateReply(page, "/author/grid", "POST")
    cell(page, "A 5").fill("fi")
    late.wait()
    cell(page, "A 5").fill("fish")
    cell(page, "B 5").fill("pez")
    late.lose()
    saved(page)
    late = LateReply(page, "/author/grid", "POST")
    cell(page, "B 3").fill("ga")
    late.wait()
    cell(page, "B 3").fill("gata")
    page.get_by_label("Title").fill("Pets: #1")
    late.deliver()
    saved(page)
    expect(cell(page, "B 3")).to_have_value("gata")
    assert rows_in(copy) == [
        ["# From unit 3", "", ""],
        ["English", "Spanish", "# Source"],
        ["cat", "gata", "p. 4"],
        ["dog", "perro", ""],
        ["fish", "pez", ""],
    ]
    assert (folder / "words/words.csv").read_text() == original
    assert path.read_text().startswith('title: "Pets: #1"\ncards: words-edited.csv  # Mine\n')

    cell(page, "B 4").fill("perro " * 400)
    expect(cell(page, "B 4")).to_have_accessible_description(re.compile("does not fit"))
    page.get_by_role("button", name="Delete this row").click()
    expect(cell(page, "A 4")).to_have_value("fish")
    page.get_by_role("button", name="Bring it back").click()
    expect(cell(page, "A 5")).to_have_value("fish")
    cell(page, "A 4").evaluate("""(box) => {
        const clipboardData = new DataTransfer();
        const rows = 'hen\\t"la\\ngallina"\\r\\nowl\\tbúho\\r\\nbee\\tabeja\\r\\n';
        clipboardData.setData("text/plain", rows);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    saved(page)
    backs = [(card.back.title or card.back.text).text for card in load_deck(path).cards]
    assert backs == ["gata", "la\ngallina", "búho", "abeja"]

    late = LateReply(page, r"/author/grid\?")
    late.wait()
    copy.write_bytes(copy.read_bytes().replace(b"abeja", b"avispa"))
    cell(page, "B 6").fill("abejorro")
    late.deliver()
    page.get_by_role("button", name="Add mine as a new row").click()
    saved(page)
    assert rows_in(copy)[-2:] == [["bee", "avispa", ""], ["bee", "abejorro", ""]]


def test_a_dropped_folder_or_late_pictures_make_a_deck_with_its_pictures(page, folder, tmp_path):
    (photos := tmp_path / "Farm/photos").mkdir(parents=True)
    for name in ("hen", "Cow", "logo"):
        (photos / f"{name}.png").write_bytes(picture(name))
    (tmp_path / "Farm/plan.docx").write_bytes(b"x")
    (tmp_path / "Farm/farm.csv").write_text(
        "Word,Meaning,Zeichnung\nHen,lays,hen.png\nOx,moos,cow.png\n"
    )
    write_deck(folder / "race", RACE)
    page.goto("/author?deck=race")
    saved(page)
    drag_in(page, tmp_path / "Farm")
    arrive(page, "Author Farm")
    expect(page.locator("main")).to_contain_text("were not copied: plan.docx")
    assert pictures_of(folder / "farm") == ["hen.png", "cow.png"]
    page.get_by_role("button", name="logo.png").click()
    expect(cell(page, "C 4")).to_have_value("pictures/logo.png")

    drop(page.locator("h1"), {"zoo.csv": b"Word,Meaning,Snap\nEmu,runs,art/emu.png\nYak,hums,\n"})
    arrive(page, "Author zoo")
    expect(page.locator("#missing")).to_contain_text("art/emu.png")
    expect(cell(page, "C 2")).to_have_attribute("aria-invalid", "true")
    drop(page.locator("h1"), {"emu.png": picture("emu")})
    expect(page.locator("#missing")).to_be_hidden()
    drop(cell(page, "A 3"), {"IMG_1.png": picture("yak")})
    expect(page.locator("#problems .notice")).to_have_count(0)
    expect(cell(page, "C 3")).to_have_value("pictures/IMG_1.png")
    assert pictures_of(folder / "zoo") == ["emu.png", "IMG_1.png"]


def test_a_list_becomes_a_game_from_its_tile(page, folder):
    path = write_deck(folder / "words", LIST + "table: {front: B}\n")
    rows = "".join(f"{n} + {n},{2 * n}\n" for n in range(1, 7))
    (folder / "words/words.csv").write_text(f"Sum,Total\n{rows}2 × 2,4\n", encoding="utf-8")
    page.goto("/author?deck=words")
    saved(page)
    press(page, "link", "Choose a game")
    tile = page.locator('[data-address$="game=loop"]')
    expect(tile).to_contain_text(re.compile(r"does not fit.*\b4\b", re.DOTALL))
    assert picture_after(page.locator('[data-address$="game=quiz"] img').first)
    arrive(page, "Choose a game")
    tile.get_by_role("button", name="Choose it, and mend the list").press("Enter")
    expect(page.locator("#grid select").first).to_have_value("question")
    expect(page.locator("#grid [aria-invalid]")).to_have_count(1)
    cell(page, "A 8").fill("3 × 3")
    cell(page, "B 8").fill("9")
    expect(page.locator("#gallery img").first).to_be_visible()
    saved(page)
    deck = load_deck(path)
    assert (deck.game.name, len(deck.cards), "# Mine" in path.read_text()) == ("loop", 7, True)


def test_a_copy_is_made_once_and_a_wrong_total_is_shown_on_saving(page, folder):
    page.goto("/author?deck=clock")
    page.get_by_role("button", name="Make a copy to edit").dblclick()
    page.wait_for_url("**/author?deck=my-clock")
    assert [path.name for path in folder.glob("my-*")] == ["my-clock"]

    text = RACE.replace("  setup:", "  totals: {cards: 6}  # As in the box\n  setup:")
    path = write_deck(folder / "race", text)
    page.goto("/author?deck=race")
    cell(page, "Copies 2").fill("4")
    expect(page.locator("#problems")).to_contain_text("declared as 6, but there are 7")
    assert path.read_text() == text.replace("Snail, copies: 3", "Snail, copies: 4")
    page.get_by_role("navigation").get_by_role("link", name="Print").click()
    expect(page.locator("#sheets")).to_contain_text("declared as 6, but there are 7")
    page.get_by_role("button", name="Make the PDFs").click()
    arrive(page, "Nothing was made")
    expect(page.locator("main")).to_contain_text("declared as 6")
    expect(page.locator("main")).not_to_contain_text("played to its end")


def test_a_game_is_played_taken_back_and_saved_with_the_keyboard(page, folder, tmp_path):
    write_deck(folder / "race", RACE)
    page.goto("/play?deck=race")
    arrive(page, "Try Race")
    press(page, "button", "Deal")
    mine, theirs = (page.locator(f'[data-seat="{seat}"]') for seat in (1, 2))
    expect(mine).to_contain_text("2 cards")
    expect(theirs.locator("img")).to_have_attribute("alt", "A card, face down")
    assert picture_after(mine.locator("img").first)

    def choose():
        page.wait_for_load_state()
        press(page, "button", re.compile("Lay|Hare|Snail"))

    choose()
    expect(page.locator("#told")).to_contain_text("Player 2")
    arrive(page, "Try Race")
    press(page, "link", "Take back my move")
    expect(mine).to_contain_text("2 cards")
    choose()
    expect(mine).to_contain_text("1 card")
    choose()
    expect(page.locator("#question")).to_have_text("Player 1 wins.")
    (record := tmp_path / "game.json").write_bytes(download(page, "Save the record"))
    assert list(Replay(record).play().winners) == [0]
    assert json.loads(record.read_bytes())["result"]["outcome"] == "finished"
