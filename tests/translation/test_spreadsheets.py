"""A catalogue goes out to a spreadsheet and comes back."""

import csv
from pathlib import Path

import openpyxl
import pytest

from tests.translation.support import (
    FLASH,
    GUIDED,
    card_text,
    edit,
    entry,
    run,
    translate,
    translated_deck,
)

FROG = "cards.frog.text"


def send(deck, name="de.csv", language="de"):
    assert run("translate", deck, language, "--export", name).exit_code == 0
    return name


def take(deck, name="de.csv", language="de"):
    return run("translate", deck, language, "--import", name)


def fill_in(key, name="de.csv", **cells):
    with Path(name).open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        # As a spreadsheet might save it: other separators, and columns and rows in another order.
        writer = csv.DictWriter(stream, sorted(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(row | cells if row["Key"] == key else row for row in reversed(rows))


@pytest.mark.parametrize("name", ["ar.csv", "ar.xlsx"])
@pytest.mark.parametrize("words", ["=1+1", "+2 ATP", "-x", "@home", "'=quoted", '007\n"a", b'])
def test_any_text_comes_back_as_it_went_and_is_no_formula(name, words):
    deck, path = translated_deck(FLASH, {"title": words}, language="ar")
    send(deck, name, "ar")
    if name.endswith("xlsx"):
        cells = [cell for row in openpyxl.load_workbook(name).active for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
    else:
        with Path(name).open(encoding="utf-8-sig", newline="") as stream:
            assert not any(c.startswith(tuple("=+-@")) for row in csv.reader(stream) for c in row)
    before = entry(path, "cards.nucleus.text").msgstr_plural
    path.unlink()
    assert take(deck, name, "ar").stderr == ""
    assert entry(path, "title").msgstr == words
    assert entry(path, "cards.nucleus.text").msgstr_plural == before


def test_an_edit_and_a_comment_are_taken_and_newer_work_in_the_catalogue_stays():
    deck, path = translated_deck(GUIDED)
    fill_in(FROG, send(deck), Translation="Er springt.", Comment="Oder hüpft?")
    translate(path, {"title": "Teich", FROG: "Er hopst."})
    assert "changed 1 text." in take(deck).stdout
    assert (entry(path, "title").msgstr, entry(path, FROG).msgstr) == ("Teich", "Er springt.")
    assert entry(path, FROG).tcomment == "Oder hüpft?\nEarlier translation: Er hopst."


def test_an_emptied_cell_erases_nothing():
    deck, _ = translated_deck(GUIDED)
    fill_in(FROG, send(deck), Translation="")
    take(deck)
    assert card_text(deck, "frog") == "§ It jumps."


def test_a_translation_of_words_that_have_since_changed_comes_back_stale():
    deck, path = translated_deck(GUIDED)
    fill_in(FROG, send(deck), Translation="Er springt.")
    edit(deck / "deck.yaml", "It jumps.", "It swims.")
    take(deck)
    found = entry(path, FROG)
    assert (found.msgstr, found.fuzzy, found.previous_msgid) == ("Er springt.", True, "It jumps.")


def test_a_stale_row_stays_stale_until_its_state_is_cleared():
    deck, path = translated_deck(GUIDED)
    edit(deck / "deck.yaml", "It jumps.", "It leaps.")
    take(deck, send(deck))
    assert entry(path, FROG).fuzzy
    fill_in(FROG, State="")
    take(deck)
    assert card_text(deck, "frog") == "§ It jumps."


def test_the_row_of_a_removed_card_is_kept_and_reported():
    deck, path = translated_deck(GUIDED)
    fill_in(FROG, send(deck), Translation="Er springt.")
    edit(deck / "deck.yaml", ", text: It jumps.", "")
    assert f"no text `{FROG}` with these words (row " in take(deck).stderr
    assert entry(path, FROG, obsolete=True).msgstr == "Er springt."


def test_an_export_never_covers_work_that_was_not_imported():
    deck, _ = translated_deck(GUIDED)
    fill_in(FROG, send(deck, send(deck)), Translation="Er springt.")
    assert run("translate", deck, "de", "--export", "de.csv").exit_code == 2
    take(deck)
    assert "Er springt." in Path(send(deck)).read_text(encoding="utf-8")


def test_another_spreadsheet_is_refused():
    deck, path = translated_deck(GUIDED)
    Path("marks.csv").write_text("name,mark\nAda,9\n")
    before, result = path.read_bytes(), take(deck, "marks.csv")
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "marks.csv:1:1: error: this has no rows under the headings" in result.stderr
