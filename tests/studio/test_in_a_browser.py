"""Each of the studio's four jobs, done in Chromium at a tablet's width."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import polib
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.studio.decks import POND, RACE, write_deck
from tests.studio.running import picture_after
from tests.studio.using import arrive, download, drop, press


def test_a_teacher_measures_a_printer_and_prints_with_the_keyboard(page, folder):
    write_deck(folder / "pond", POND)
    page.goto("/")
    arrive(page, "What shall we print?")
    expect(page.get_by_text("pH <7 & rising").first).to_be_visible()
    press(page, "link", "Pond <i>life</i>")
    arrive(page, "Print Pond <i>life</i>")
    page.get_by_label("Letter").press("Space")
    page.get_by_label("How many tables?").fill("3")
    expect(page.locator("#total")).to_contain_text("6 sheets of Letter card for 27 cards")
    back = page.locator(".through .back")
    first = picture_after(back)
    expect(back).to_have_css("transform", "matrix(-1, 0, 0, 1, 0, 0)")
    press(page, "button", "Next sheet")
    assert page.request.get(picture_after(back, first)).body() != page.request.get(first).body()

    press(page, "link", "Measure your printer")
    arrive(page, "Measure your printer")
    assert len(PdfReader(BytesIO(download(page, "Download the test sheet"))).pages) == 2
    press(page, "radio", "Long edge", "ArrowRight")
    for typed in ("1.5", "-2", "1.5", "Library"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    arrive(page, "Print Pond <i>life</i>")
    saved = json.loads((folder / ".config/printers.json").read_text())["printers"]
    assert saved == {"Library": {"short": {"x_mm": 1.5, "y_mm": -2, "skew_degrees": 0}}}
    expect(page.get_by_label("Which printer?")).to_have_value("Library")
    # The printer did the other flip, so the cards are laid out for that, and printed as tested.
    expect(back).to_have_css("transform", "matrix(1, 0, 0, -1, 0, 0)")
    expect(page.get_by_label("flipping on the long edge")).to_be_checked()
    expect(page.locator("#sheets")).to_contain_text("Flip on long edge")

    press(page, "button", "Make the PDFs")
    arrive(page, "Your PDFs are ready")
    cards = download(page, "cards.pdf")
    pdf = PdfReader(BytesIO(cards))
    assert (len(pdf.pages), list(pdf.pages[0].mediabox)) == (12, [0, 0, 612, 792])
    assert pdf.viewer_preferences["/Duplex"] == "/DuplexFlipLongEdge"
    assert "Has 4 legs." in pdf.pages[0].extract_text()
    moves = [args[4:] for args, name in pdf.pages[1].get_contents().operations if name == b"cm"]
    assert pytest.approx([1.5 * 72 / 25.4, -2 * 72 / 25.4], abs=0.01) in moves
    with ZipFile(BytesIO(download(page, "Download all as a zip"))) as archive:
        names = {
            f"pond-en/{n}" for n in ("cards.pdf", "inventory.pdf", "how-to-print.pdf", "kit.json")
        }
        assert (set(archive.namelist()), archive.read("pond-en/cards.pdf")) == (names, cards)


def test_the_gallery_follows_saves_and_outlasts_errors(page, folder):
    path = write_deck(folder / "draft", RACE)
    page.goto("/author?deck=draft")
    arrive(page, "Author Race")
    card, rules = page.locator('[data-key="front hare"]'), page.locator('[data-key="rules 1"]')
    rules.scroll_into_view_if_needed()
    card.scroll_into_view_if_needed()
    old = [picture_after(card), picture_after(rules)]
    pixels = [page.request.get(each).body() for each in old]
    path.write_text(RACE.replace("Hare", "pH <7 & rising"))
    new = [
        page.request.get(picture_after(*each)).body() for each in ((card, old[0]), (rules, old[1]))
    ]
    assert not set(pixels) & set(new)
    expect(page.locator("#gallery")).to_contain_text("pH <7 & rising")

    path.write_text(RACE.replace("Snail, copies", "Snail, copis"))
    expect(page.locator("#problems")).to_contain_text("draft/deck.yaml, line 4")
    expect(page.locator("#problems pre")).to_contain_text("snail: {title: Snail, copis: 3}")
    expect(page.locator("#gallery")).to_contain_text("pH <7 & rising")
    assert page.request.get(picture_after(card)).body() == new[0]
    path.write_text(RACE)
    expect(page.locator("#problems .notice")).to_have_count(0)

    drop(page.locator("h1"), {"cells.csv": b"Title,Text\nRibosome,Builds.\n"})
    arrive(page, "Author Cells")
    (folder / "cells/cells.csv").write_text("Title,Text\nNucleus,Keeps the DNA.\n")
    expect(page.locator("#gallery")).to_contain_text("Nucleus")


def test_a_translator_works_right_to_left_beside_another_editor(page, folder):
    path = write_deck(folder / "abroad", POND).parent / "locales/he.po"

    def saved(key):
        return polib.pofile(str(path)).find(key, by="msgctxt").msgstr

    page.goto("/translate?deck=abroad")
    arrive(page, "Translate Pond <i>life</i>")
    page.get_by_label("Into which language?").select_option(label="Hebrew")
    press(page, "button", "Start translating")
    arrive(page, "Translate Pond <i>life</i> into Hebrew")
    done = int(page.locator("#bar").get_attribute("value"))
    box, entry = page.get_by_label("Has {legs} legs."), page.locator('[data-key="cards.frog.text"]')
    assert (box.get_attribute("lang"), box.get_attribute("dir")) == ("he", "rtl")
    box.focus()
    card = page.get_by_alt_text("The card in Hebrew")
    untranslated = page.request.get(picture_after(card)).body()
    box.fill("יש לה רגליים.")
    expect(entry.locator(".error")).to_contain_text("{legs}")
    box.fill("{legs} " + "רגליים " * 250)
    expect(entry.locator(".error")).to_contain_text("does not fit")
    overflowing = picture_after(card)
    others = untranslated, page.request.get(overflowing).body()
    box.fill("יש לה {legs} רגליים.")
    expect(entry.locator(".error")).to_have_count(0)
    assert page.request.get(picture_after(card, overflowing)).body() not in others
    assert not path.exists()
    page.keyboard.press("Tab")
    expect(page.locator("#bar")).to_have_attribute("value", str(done + 1))
    assert saved("cards.frog.text") == "יש לה {legs} רגליים."

    elsewhere = polib.pofile(str(path))
    elsewhere.find("cards.frog.title", by="msgctxt").msgstr = "קרפדה"
    elsewhere.find("cards.newt.text", by="msgctxt").msgstr = "שוחה."
    elsewhere.save()
    title, entry = page.get_by_label("Frog"), page.locator('[data-key="cards.frog.title"]')
    title.fill("צפרדע")
    page.keyboard.press("Tab")
    expect(entry.locator(".warning")).to_contain_text("קרפדה")
    assert saved("cards.frog.title") == "קרפדה"
    entry.get_by_role("button", name="Replace it with mine").press("Enter")
    expect(entry.locator(".state")).to_have_text("Saved")
    assert (saved("cards.frog.title"), saved("cards.newt.text")) == ("צפרדע", "שוחה.")

    page.get_by_role("link", name="Print them").click()
    arrive(page, "Print Pond <i>life</i>")
    expect(page.get_by_label("Which language?")).to_have_value("he")
    press(page, "button", "Make the PDFs")
    arrive(page, "Your PDFs are ready")
    assert "צפרדע" in PdfReader(BytesIO(download(page, "cards.pdf"))).pages[0].extract_text()


def test_a_check_shows_progress_stops_and_steps_through_a_failing_game(page, folder):
    write_deck(folder / "race", RACE)
    page.goto("/check?deck=race&games=100000")
    arrive(page, "Check Race")
    press(page, "button", "Start the check")
    expect(page.locator("#progress")).to_contain_text(re.compile(r"played [\d,]+ of 200,\d+ games"))
    press(page, "button", "Stop")
    arrive(page, "The check did not finish")

    press(page, "link", "Check again")
    page.get_by_label("How many games?").fill("10")
    page.get_by_label("Which version").select_option(label="No way out")
    press(page, "button", "Start the check")
    arrive(page, "Not playable")
    expect(page.frame_locator(".report").locator("h1")).to_contain_text("playtest report")
    press(page, "link", "Step through this game")
    arrive(page, "A game that went wrong")
    hand = page.locator(".area", has_text="Player 1").locator("h3")
    expect(hand).to_have_text("Hand 2 cards")
    press(page, "button", "Next turn")
    expect(hand).to_have_text("Hand 1 card")
    laid = page.locator(".moved img")
    assert picture_after(laid)
    expect(page.locator("#told")).to_contain_text(f"puts {laid.get_attribute('alt')} on the")
    press(page, "button", "The end")
    expect(page.locator("#told")).to_contain_text("Player 1 has no legal move")
    expect(hand).to_have_text("Hand empty")
    assert json.loads(download(page, "Download this game"))["result"]["outcome"] == "stuck"
