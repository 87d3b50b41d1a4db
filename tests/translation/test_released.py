"""A catalogue that the first release wrote, with each text translated as its source after a §."""

import shutil
import subprocess
from pathlib import Path

import polib
import pytest

from deckgen.messages import placeholders_in
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.lookup import translation_for
from tests.translation.support import (
    FLASH,
    bundled,
    card_text,
    edit,
    entry,
    pdf_text,
    run,
    translated_deck,
    update,
    write_deck,
)

STORED = Path(__file__).parent / "stored" / "crazy-eights-tl.po"
CAPTION = "sheets.caption.front"


def forms(each):
    return list(each.msgstr_plural.values()) or [each.msgstr]


@pytest.mark.parametrize("updates", [0, 2])
def test_nothing_is_lost_and_every_sentence_that_can_be_filled_is_printed(updates):
    path = Path("locales/crazy-eights/tl.po")
    path.parent.mkdir(parents=True)
    shutil.copy(STORED, path)
    for _ in range(updates):
        update("crazy-eights", "tl")
    now = polib.pofile(str(path))
    assert now.metadata["Plural-Forms"] == "nplurals=2; plural=(n != 1);"
    kept = {form for each in now for form in forms(each)}
    catalogue = translation_for(bundled("crazy-eights"), "tl").wording.catalogue
    listed = {
        each.msgctxt
        for each in polib.pofile(str(update("crazy-eights", "tl")))
        if not each.obsolete
    }
    printed = 0
    for old in polib.pofile(str(STORED)):
        assert forms(old)[-1] in kept
        message = builtin_messages().get(old.msgctxt) if old.msgctxt in listed else None
        if message and set(placeholders_in(forms(old)[-1])) <= set(message.placeholders):
            assert catalogue.form(message, 5) == forms(old)[-1]
            printed += 1
    assert printed > 80


def with_earlier_caption(source, translation):
    deck, path = translated_deck()
    po = polib.pofile(str(path))
    (old,) = (each for each in po if each.msgctxt == CAPTION)
    old.msgid, old.msgstr = source, translation
    po.save()
    return deck, path


def test_a_reworded_sentence_is_printed_before_and_after_an_update():
    deck, path = with_earlier_caption("Page {number}", "Bogen {number}")
    for _ in range(2):
        assert run("build", deck, "--lang", "de", "--strict", "--out", "kit").exit_code == 0
        assert "Bogen 1" in pdf_text("kit/cards.pdf")
        kept = entry(update(deck), CAPTION)
        assert (kept.fuzzy, kept.previous_msgid) == (False, "Page {number}")
    assert "reworded" in kept.comment
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "--check", "-o", "de.mo", path], check=True, capture_output=True)


def test_one_that_can_no_longer_be_filled_is_kept_as_stale():
    deck, _ = with_earlier_caption("Page {leaf}", "Bogen {leaf}")
    assert "stale" in run("build", deck, "--lang", "de").stderr
    kept = entry(update(deck), CAPTION)
    assert (kept.fuzzy, kept.msgstr) == (True, "Bogen {leaf}")


@pytest.mark.parametrize(("language", "singular"), [("tl", [0, 1, 2, 3, 5]), ("vi", [0, 1])])
def test_a_new_catalogue_has_cldrs_plurals(language, singular):
    deck, _ = translated_deck(FLASH, {"cards.nucleus.text": ["A {walls}", "B {walls}"]}, language)
    for walls in range(7):
        write_deck(FLASH.replace("walls: 2", f"walls: {walls}"))
        assert card_text(deck, "nucleus", language) == f"{'BA'[walls in singular]} {walls}"


@pytest.mark.parametrize("header", ['"Plural-Forms: nplurals=1; plural=0;\\n"\n', ""])
def test_vietnamese_with_its_earlier_single_form_still_prints(header):
    deck = write_deck()
    (deck / "locales").mkdir()
    path = deck / "locales" / "vi.po"
    path.write_text(
        f'msgid ""\nmsgstr ""\n{header}\nmsgctxt "cards.nucleus.text"\n'
        'msgid "It has {walls} wall."\nmsgid_plural "It has {walls} walls."\nmsgstr[0] "X"\n'
    )
    edit(path, '"X"', '"Có {walls} vách."')
    assert card_text(deck, "nucleus", "vi") == "Có 2 vách."
    update(deck, "vi")
    assert card_text(deck, "nucleus", "vi") == "Có 2 vách."
