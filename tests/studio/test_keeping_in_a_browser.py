"""Nothing typed is lost: to another editor, a broken file, a lost reply or a restart."""

import re

import polib
from playwright.sync_api import expect

from tests.studio.decks import POND, write_deck
from tests.studio.running import picture_after, serving, visiting
from tests.studio.using import LateReply, arrive, cell, press, saved


def entry(page, key):
    return page.locator(f'[data-key="cards.{key}"]')


def translate(page, key, text, state="Saved"):
    entry(page, key).locator("textarea").fill(text)
    page.keyboard.press("Tab")
    expect(entry(page, key).locator(".state")).to_have_text(state)


def stored(path, key):
    return polib.pofile(str(path)).find(f"cards.{key}", by="msgctxt").msgstr


def test_an_overwritten_or_broken_catalogue_loses_nothing(page, folder):
    path = write_deck(folder / "pond", POND).parent / "locales/de.po"
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/translate?deck=pond&lang=de")
    translate(page, "frog.title", "Frosch")
    older = path.read_bytes()
    translate(page, "newt.text", "Schwimmt.")
    path.write_bytes(older)
    newt = entry(page, "newt.text")
    expect(newt).to_contain_text("another program has written over it")
    page.reload()
    expect(newt.locator(".state")).to_have_text("Not saved yet")
    expect(page.locator("#waiting")).to_be_visible()
    newt.get_by_role("button", name="Save mine again").click()
    expect(newt.locator(".state")).to_have_text("Saved")
    assert stored(path, "newt.text") == "Schwimmt."

    sound = path.read_bytes()
    path.write_bytes(sound + b'\nmsgid "broken\n')
    translate(page, "frog.title", "Kröte", "Not saved yet")
    expect(entry(page, "frog.title").locator(".error")).to_contain_text("de.po")
    page.reload()
    expect(page.get_by_label("Frog")).to_have_value("Kröte")
    path.write_bytes(sound)
    expect(entry(page, "frog.title").locator(".state")).to_have_text("Saved")
    assert stored(path, "frog.title") == "Kröte"

    late = LateReply(page, r"/translate/state")
    late.wait()
    translate(page, "frog.title", "Unke", "Not saved yet")
    translate(page, "newt.text", "Taucht.", "Not saved yet")
    late.deliver()
    expect(newt.locator(".state")).to_have_text("Saved")
    assert (stored(path, "frog.title"), stored(path, "newt.text")) == ("Unke", "Taucht.")


def test_each_box_tells_the_truth_in_a_narrow_window(page, folder):
    write_deck(folder / "pond", POND + "about: A pond.\nrules: Swim about.\n")
    page.set_viewport_size({"width": 683, "height": 650})
    page.goto("/translate?deck=pond&lang=de")
    arrive(page, "Translate Pond <i>life</i> into German")
    translate(page, "frog.title", "Frosch")
    booklet = page.locator('[data-key="rules"]')
    booklet.locator("textarea").fill("Schwimm \U00013000.")
    page.keyboard.press("Tab")
    expect(booklet.locator(".state")).to_have_text("To mend")
    page.reload()
    expect(booklet.locator(".state")).to_have_text("To mend")
    expect(booklet).to_contain_text("No font has")
    expect(page.locator("#bar")).to_have_attribute("value", "1")

    frog, state = page.get_by_label("Frog"), entry(page, "frog.title").locator(".state")
    frog.fill("Frosc")
    expect(state).to_have_text("Not saved yet")
    frog.fill("Frosch")
    expect(state).to_have_text("Saved")
    translate(page, "frog.title", "", "To do")
    expect(page.locator("#bar")).to_have_attribute("value", "0")

    entry(page, "newt.text").locator("textarea").focus()
    card = page.get_by_alt_text("The card in German")
    picture_after(card)
    page.evaluate("scrollBy(0, 1500)")
    expect(card).to_be_in_viewport(ratio=1)
    page.get_by_role("navigation").get_by_role("link", name="Print").click()
    expect(page.get_by_label("Which language?")).to_have_value("de")


def test_open_pages_carry_on_after_a_restart(browser, tmp_path):
    path = write_deck(tmp_path / "pond", POND)
    first = serving(tmp_path)
    address = first.__enter__()
    with visiting(browser, address) as page:
        try:
            author, printer = page.context.new_page(), page.context.new_page()
            page.goto("/translate?deck=pond&lang=de")
            author.goto("/author?deck=pond")
            saved(author)
            printer.goto("/calibrate?deck=pond&a=1&b=1&c=1&name=Hall")
        finally:
            first.__exit__(None, None, None)
        translate(page, "frog.title", "Frosch", "Not saved yet")
        cell(author, "Copies 1").fill("5")
        press(printer, "button", "Save this printer")
        for each in (page, author, printer):
            expect(each.locator("#lost")).to_be_visible()
        author.close()

        with serving(tmp_path, port=re.search(r":(\d+)", address)[1]):
            expect(entry(page, "frog.title").locator(".state")).to_have_text("Saved")
            assert stored(tmp_path / "pond/locales/de.po", "frog.title") == "Frosch"
            press(printer, "button", "Save this printer")
            expect(printer.get_by_label("Which printer?")).to_have_value("Hall")
            page.goto("/author?deck=pond")
            expect(page.locator("#tally")).to_contain_text("6 cards")
            assert path.read_text() == POND.replace("copies: 8", "copies: 5")
