"""Cards come first, each part shows its progress, and a repeated text is typed once."""

import csv
import json
import shutil
import subprocess
from itertools import groupby
from pathlib import Path

import openpyxl
import polib
import pytest

from deckgen.deck.load import load_deck
from deckgen.translation.editor import CatalogueEditor
from deckgen.translation.lookup import translation_for
from tests.translation.support import card_text, entry, run, translate, update, write_deck

HOLDS = "title: T\ncards:\n" + "".join(f"  {n}: {{title: {n}{n}, text: Hold}}\n" for n in "abc")


def test_translating_the_first_part_alone_translates_every_card():
    path = update("viral")
    po = polib.pofile(str(path))
    parts = [each.comment.split("\n")[0] for each in po]
    assert [part for part, _ in groupby(parts)] == [
        *("Part 1: Cards.", "Part 2: Rules.", "Part 3: Guide.", "Part 4: The rest."),
    ]
    cards = [each for each in po if each.comment.startswith("Part 1")]
    typed = [each for each in cards if "Repeats" not in each.comment]
    assert len(typed) < len(cards) < 100
    for each in typed:
        each.msgstr = f"§ {each.msgid}"
        each.msgstr_plural = dict.fromkeys(each.msgstr_plural, f"§ {each.msgid_plural}")
    po.save()
    wording = translation_for(load_deck("viral"), "de").wording
    for card in wording.deck.cards:
        for face in (card.front, card.back):
            said = vars(wording.face(card, face)).values()
            assert [text for text in said if any(map(str.isalpha, text)) and "§" not in text] == []
    said = run("translate", "viral", "de", "--export", "de.xlsx").stdout
    assert f"Cards: {len(cards)} of {len(cards)} translated" in said
    assert "Guide: 0 of " in said
    rows = list(openpyxl.load_workbook("de.xlsx").active.values)
    assert rows[1][rows[0].index("Part")] == f"1 Cards: {len(cards)} of {len(cards)} translated"


def test_check_sums_up_gaps_and_locates_what_is_broken():
    deck = write_deck(HOLDS)
    translate(update(deck), {"cards.a.title": "{x}"})
    result = run("check", deck, "--lang", "de")
    assert (result.stderr.count("warning:"), result.stderr.count("error:")) == (1, 1)
    assert "Cards: 0 of 7 translated, 1 broken" in result.stdout
    listed = json.loads(run("check", deck, "--lang", "de", "--json").stdout)["diagnostics"]
    gaps = [each for each in listed if each["code"] == "untranslated"]
    assert f"{len(gaps)} texts have no translation" in result.stderr
    assert len({each["line"] for each in gaps}) == len(gaps) > 20
    assert run("check", deck, "--lang", "de", "--strict").stderr.count("error:") == 2


def test_a_repeated_text_follows_the_first_until_it_is_given_its_own():
    deck = write_deck(HOLDS)
    path = translate(update(deck), {"cards.a.text": "Halten", "cards.c.text": "Warten"})
    assert [card_text(deck, card) for card in "abc"] == ["Halten", "Halten", "Warten"]
    translate(update(deck), {"cards.a.text": "Behalten"})
    assert [card_text(deck, card) for card in "abc"] == ["Behalten", "Behalten", "Warten"]
    items = {item.key: item for item in CatalogueEditor(load_deck(deck), "de").items()}
    repeat = items["cards.b.text"]
    assert (repeat.state, repeat.forms, repeat.repeated) == ("translated", ("",), ("Behalten",))
    run("translate", deck, "de", "--export", "de.csv")
    with Path("de.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert {r["Key"]: r["State"] for r in csv.DictReader(stream)}["cards.b.text"] == "repeat"
    assert "changed 0 texts" in run("translate", deck, "de", "--import", "de.csv").stdout
    assert entry(path, "cards.b.text").msgstr == ""


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_spreadsheet_that_libreoffice_saved_as_ods_is_imported(tmp_path):
    deck, words = write_deck(HOLDS), "=2  Züge\nwarten"
    run("translate", deck, "de", "--export", "de.xlsx")
    book = openpyxl.load_workbook("de.xlsx")
    cell = next(row[2] for row in book.active if row[0].value == "cards.a.text")
    cell.value, cell.data_type = words, "s"
    book.save("de.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", "--headless", profile, "--convert-to", "ods", "de.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert "changed 1 text." in run("translate", deck, "de", "--import", "de.ods").stdout
    assert card_text(deck, "a") == words
