"""What `deckgen translate` writes, and what it keeps when the deck changes."""

import shutil
import subprocess
from pathlib import Path

import polib
import pytest

from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.translation.lookup import translation_for
from tests.translation.support import (
    FLASH,
    GUIDED,
    card_text,
    edit,
    entry,
    run,
    translate,
    translated_deck,
    update,
    write_deck,
)


def credits_of(deck):
    wording = translation_for(load_deck(deck), "de").wording
    return [wording.say(each) for each in wording.deck.credits]


def test_a_flash_deck_lists_its_cards_and_margins_but_no_rules():
    path = update(write_deck(), "pl")
    families = {each.msgctxt.split(".")[0] for each in polib.pofile(str(path))}
    assert families == {"title", "sets", "cards", "sheets", "faces", "site"}
    assert len(entry(path, "cards.nucleus.text").msgstr_plural) == 3
    note = " ".join(entry(path, "cards.ribosome.text").comment.split())
    assert "The text on the card ribosome. Room: " in note
    assert "{cost} (such as 2)" in note


def test_updating_an_unchanged_deck_changes_no_byte():
    deck, path = translated_deck()
    before = update(deck).read_bytes()
    assert update(deck).read_bytes() == before
    assert entry(path, "title").msgstr == "§ Cells"


def test_a_changed_number_needs_no_new_translation():
    deck, _ = translated_deck(FLASH, {"cards.ribosome.text": "Nimm **{cost}** :lightning:."})
    edit(deck / "deck.yaml", "cost: 2", "cost: 12")
    assert translation_for(load_deck(deck), "de", strict=True).findings == ()
    assert card_text(deck, "ribosome") == "Nimm **12** :lightning:."


def test_a_changed_source_is_stale_before_and_after_an_update():
    deck, path = translated_deck(GUIDED, {"cards.frog.text": "Er springt."})
    edit(deck / "deck.yaml", "It jumps.", "It swims.")
    assert card_text(deck, "frog") == "It swims."
    update(deck)
    edit(deck / "deck.yaml", "It swims.", "It dives.")
    changed = entry(update(deck), "cards.frog.text")
    assert (changed.msgstr, changed.fuzzy) == ("Er springt.", True)
    assert changed.previous_msgid == "It jumps."
    assert card_text(deck, "frog") == "It dives."
    edit(path, "#, fuzzy\n", "")
    assert card_text(deck, "frog") == "Er springt."


def test_an_inserted_paragraph_moves_no_translation():
    deck, path = translated_deck(GUIDED, {"credits.1": "Erste.", "credits.2": "Zweite."})
    edit(deck / "deck.yaml", "credits: [", "credits: [Thanks to all., ")
    assert credits_of(deck) == ["Thanks to all.", "Erste.", "Zweite."]
    edit(deck / "deck.yaml", "Checked by", "Checked twice by")
    update(deck)
    found = [entry(path, f"credits.{number}") for number in (1, 2, 3)]
    assert [(e.msgstr, e.fuzzy) for e in found] == [
        ("", False),
        ("Erste.", False),
        ("Zweite.", True),
    ]


def test_a_removed_card_gives_its_translation_to_no_other_and_gets_it_back():
    text = "title: T\ncards:\n  1: {title: Gain 2 ATP}\n"
    deck, path = translated_deck(text, {"cards.1.title": "Nimm 2 ATP"})
    write_deck("title: T\ncards:\n  2: {title: Gain 12 ATP}\n")
    assert entry(update(deck), "cards.2.title").msgstr == ""
    assert entry(path, "cards.1.title", obsolete=True).msgstr == "Nimm 2 ATP"
    write_deck(text)
    revived = entry(update(deck), "cards.1.title")
    assert (revived.msgstr, revived.fuzzy) == ("Nimm 2 ATP", False)


def test_a_renamed_card_is_offered_its_old_words():
    deck, _ = translated_deck(GUIDED, {"cards.frog.text": "Er springt."})
    edit(deck / "deck.yaml", "  frog:", "  toad:")
    renamed = entry(update(deck), "cards.toad.text")
    assert (renamed.msgstr, renamed.fuzzy) == ("Er springt.", True)


def test_each_variant_has_its_own_words_for_a_key():
    variant = "variants:\n  wet: {title: Wet, text: W., change: {cards: {frog: {text: It swims.}}}}"
    deck, _ = translated_deck(GUIDED + variant)
    for name, said in ((None, "§ It jumps."), ("wet", "§ It swims.")):
        wording = translation_for(load_deck(deck, name), "de", strict=True).wording
        assert wording.say(wording.deck.cards[0].front.text) == said


def test_a_file_with_a_mistake_of_syntax_is_left_alone():
    deck, path = translated_deck()
    edit(path, 'msgstr "§ Ribosome"', 'msgstr "§ Ribosome')
    before, result = path.read_bytes(), run("translate", deck, "de")
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "quotes on this line" in result.stderr


def test_a_bundled_deck_is_translated_in_the_users_folder_and_that_wins():
    shipped = {path: path.read_bytes() for path in DECKS.glob("*/locales/*")}
    assert run("translate", "viral", "es").exit_code == 0
    path = Path("locales/viral/es.po")
    assert polib.pofile(str(path)).untranslated_entries() == []
    assert entry(path, "booklet.setup").msgstr == "Preparación"
    translate(path, {"cards.fever.text": "Calentura."})
    assert card_text("viral", "fever", "es") == "Calentura."
    assert {path: path.read_bytes() for path in DECKS.glob("*/locales/*")} == shipped


def test_two_decks_in_one_folder_keep_their_catalogues_apart():
    Path("a.csv").write_text("title\nAnt\n")
    Path("b.csv").write_text("title\nBee\n")
    assert update("a.csv") == Path("locales/de.po").absolute()
    assert update("b.csv") == Path("locales/b/de.po").absolute()
    assert update("a.csv") == Path("locales/de.po").absolute()


def test_a_link_out_of_the_deck_is_neither_read_nor_written(tmp_path):
    deck, elsewhere = write_deck(), tmp_path / "elsewhere"
    elsewhere.mkdir()
    try:
        (deck / "locales").symlink_to(elsewhere)
    except OSError:
        pytest.skip("this system does not allow links")
    result = run("translate", deck, "de")
    assert (result.exit_code, list(elsewhere.iterdir())) == (1, [])


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_gettext_accepts_new_stale_and_obsolete_entries(tmp_path):
    deck, path = translated_deck(language="ar")
    write_deck(GUIDED.replace("frog:", "ribosome:"))
    update(deck, "ar")
    assert polib.pofile(str(path)).obsolete_entries()
    assert polib.pofile(str(path)).fuzzy_entries()
    subprocess.run(["msgfmt", "--check", "-o", tmp_path / "ar.mo", path], check=True)
