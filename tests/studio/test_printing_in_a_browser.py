"""Printers, remembered answers, kits and checks, in Chromium."""

import json
import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.studio.decks import POND, RACE, write_deck
from tests.studio.running import picture_after
from tests.studio.using import LateReply, arrive, download, press

LONG_NAME = "Second_floor_" * 6
SPANISH = 'msgctxt "cards.frog.title"\nmsgid "Frog"\nmsgstr "Rana"\n'


def save_printers(folder, *names):
    readings = {"long": {"x_mm": 2, "y_mm": 1, "skew_degrees": 0}}
    (folder / ".config").mkdir(exist_ok=True)
    document = {"format": 1, "printers": dict.fromkeys(names, readings)}
    (folder / ".config/printers.json").write_text(json.dumps(document))


def measure(page, hole, reading):
    page.get_by_role("link", name="Measure your printer").click()
    page.get_by_label(hole).check()
    for letter in "ABC":
        page.get_by_label(letter, exact=True).fill(reading)
    page.get_by_label("What do you call").fill("Hall")
    page.keyboard.press("Enter")
    arrive(page, "Print Pond <i>life</i>")


def test_a_late_preview_undoes_no_choice_and_the_kit_is_kept(page, folder):
    write_deck(folder / "pond", POND)
    save_printers(folder, "Library", LONG_NAME)
    page.goto("/print?deck=pond")
    arrive(page, "Print Pond <i>life</i>")
    late = LateReply(page, r"/print\?")
    page.get_by_label("Black only").check()
    late.wait()
    page.get_by_label("Which printer?").select_option(LONG_NAME)
    page.get_by_label("How many tables?").fill("2")
    late.deliver()
    expect(page.locator("#total")).to_contain_text("for 18 cards")
    expect(page.get_by_label("Which printer?")).to_have_value(LONG_NAME)
    for wrong in ("0", "2.5"):
        page.get_by_label("How many tables?").fill(wrong)
        expect(page.locator("#sheets")).to_contain_text("a whole number from 1 to 99")
    page.get_by_label("How many tables?").fill("2")
    page.get_by_role("button", name="Make the PDFs").dblclick()
    arrive(page, "Your PDFs are ready")
    expect(page.locator(".facts")).to_contain_text(f"Printer: {LONG_NAME}")
    assert [path.name for path in (folder / "output").iterdir()] == ["pond-en"]
    back = PdfReader(folder / "output/pond-en/cards.pdf").pages[1]
    moves = [args[4:] for args, name in back.get_contents().operations if name == b"cm"]
    assert any(abs(x - 2 * 72 / 25.4) + abs(y - 72 / 25.4) < 0.02 for x, y in moves)

    page.goto("/print?deck=pond")
    expect(page.get_by_label("Black only")).to_be_checked()
    expect(page.get_by_label("Which printer?")).to_have_value(LONG_NAME)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "link", "Saved printers")
    arrive(page, "Saved printers")
    press(page, "button", f"Delete {LONG_NAME}")
    expect(page.locator("h2")).to_have_text(["Library"])
    press(page, "link", "Back to Print")
    expect(page.get_by_label("Which printer?")).to_have_value("")

    press(page, "link", "Kits")
    arrive(page, "Kits")
    expect(page.locator(".facts")).to_contain_text(re.compile(r"Black only\s*2 tables"))
    (folder / "output/pond-en/my notes.txt").write_text("Mine")
    press(page, "button", "Delete pond-en")
    expect(page.locator("main")).to_contain_text("There is no kit yet")
    assert [path.name for path in (folder / "output/pond-en").iterdir()] == ["my notes.txt"]


def test_readings_keep_the_way_of_printing_that_was_tested(page, folder):
    write_deck(folder / "pond", POND)
    page.goto("/print?deck=pond")
    measure(page, "Long edge", "1")
    page.get_by_label("I will turn the sheets over").check()
    expect(page.locator("#sheets")).to_contain_text("not been measured for this way")
    measure(page, "Short edge", "-3")
    expect(page.get_by_label("I will turn the sheets over")).to_be_checked()
    expect(page.locator(".through")).to_have_class("through short")
    stored = json.loads((folder / ".config/printers.json").read_text())
    assert stored["printers"]["Hall"]["long"]["x_mm"] == 1
    assert stored["by_hand"]["Hall"]["short"]["x_mm"] == -3
    page.get_by_role("button", name="Make the PDFs").click()
    arrive(page, "Your PDFs are ready")
    expect(page.locator(".files")).to_contain_text("Turn the printed stack over its long edge")
    files = json.loads((folder / "output/pond-en/kit.json").read_text())["files"]
    assert (files[1]["role"], files[1]["flip"]) == ("backs", "short")


def test_two_tabs_reprint_and_export_bilingual_cards_at_once(page, folder):
    (write_deck(folder / "pond", POND).parent / "locales").mkdir()
    (folder / "pond/locales/es.po").write_text(SPANISH)
    page.goto("/print?deck=pond&tables=3")
    first = page.locator(".sides > figure > .front")
    picture_after(first)
    other = page.context.new_page()
    for tables in range(1, 9):
        other.request.get(f"/print?deck=pond&tables={tables}")
    old = picture_after(first)
    page.get_by_role("button", name="Next sheet").click()
    assert picture_after(first, old)

    page.get_by_text("More choices").click()
    page.get_by_label("A second language").select_option("es")
    press(page, "link", "Reprint lost cards")
    arrive(page, "Reprint Pond <i>life</i>")
    page.get_by_label("For which table?").select_option("2")
    page.get_by_label("Frog").fill("2")
    other.goto("/print?deck=pond&with=es")
    other.get_by_text("Export the cards").click()
    other.get_by_role("button", name="Export").click()
    page.keyboard.press("Enter")
    arrive(page, "Your PDFs are ready")
    arrive(other, "Your pictures are ready")
    assert "Rana" in PdfReader(BytesIO(download(page, "cards.pdf"))).pages[0].extract_text()
    kit = json.loads((folder / "output/pond-en-with-es-reprint/kit.json").read_text())
    assert kit["files"][0]["cards"] == 2
    assert len(list((folder / "output/pond-en-with-es-png").glob("*.png"))) == 4


def test_checks_in_two_tabs_both_end_and_go_out_of_date(page, folder):
    path = write_deck(folder / "race", RACE)
    page.goto("/check?deck=race&games=100000")
    page.get_by_role("button", name="Start the check").click()
    arrive(page, "Checking the deck")
    other = page.context.new_page()
    other.goto("/check?deck=race&games=5")
    other.get_by_role("button", name="Start the check").click()
    arrive(other, "Playable")
    page.reload()
    expect(page.locator("h1")).to_have_text(re.compile("Checking the deck|Playable"))
    page.request.post(page.url, form={"token": page.locator("body").get_attribute("data-token")})

    path.write_text(RACE.replace("Hare", "Rabbit"))
    other.goto("/check?deck=race")
    expect(other.locator("h2")).to_have_text("Outdated: Playable")
    expect(other.locator("section")).to_contain_text(re.compile(r"Checked on \d+ \w+ 20\d\d"))
    expect(other.locator("section")).to_contain_text("Numbers of players tried: 2.")
    press(other, "link", "See the last check")
    arrive(other, "Outdated: Playable")
