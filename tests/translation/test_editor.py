"""Editing one entry at a time."""

import pytest

from deckgen.deck.load import load_deck
from deckgen.diagnostics import UsageError
from deckgen.translation.editor import CatalogueEditor, Conflict
from tests.translation.support import (
    GUIDED,
    bundled,
    edit,
    entry,
    translate,
    translated_deck,
    write_deck,
)


def by_key(editor):
    return {item.key: item for item in editor.items()}


def test_listing_writes_nothing_and_shows_what_a_build_would_print():
    editor = CatalogueEditor(bundled("viral"), "ar")
    items = editor.items()
    assert {item.state for item in items} == {"translated"}
    assert not editor.path.exists()
    assert [item.variant for item in items if item.key == "credits.2"] == [None, "short"]
    found = by_key(editor)
    assert (found["cards.fever.text"].card, found["back.title"].on_back) == ("fever", True)
    assert found["booklet.count"].form_labels[:3] == ("0", "1", "2")


def test_a_stale_item_has_the_source_that_was_translated():
    deck, _ = translated_deck(GUIDED)
    edit(deck / "deck.yaml", "It jumps.", "It swims.")
    item = by_key(CatalogueEditor(load_deck(deck), "de"))["cards.frog.text"]
    assert (item.state, item.previous, item.forms) == ("stale", "It jumps.", ("§ It jumps.",))


@pytest.mark.parametrize(
    ("key", "draft", "codes"),
    [
        ("cards.frog.text", "Er springt.", []),
        ("cards.frog.text", "Er **springt.", ["markup"]),
        ("cards.frog.text", "Er springt. " * 150, ["does-not-fit"]),
        ("credits.1", "蛙", ["missing-glyph"]),
        ("sheets.caption.fold", "{paper} " + "falten " * 90, ["does-not-fit"]),
    ],
    ids=range(5),
)
def test_a_draft_is_checked_without_being_saved(key, draft, codes):
    editor = CatalogueEditor(load_deck(write_deck(GUIDED)), "de")
    tried = editor.try_draft(by_key(editor)[key].id, [draft])
    assert [problem.code for problem in tried.problems] == codes
    assert (key in tried.wording.catalogue.translations) == (codes != ["markup"])
    assert not editor.path.exists()


def test_saving_keeps_other_changes_and_refuses_to_cover_one():
    deck, path = translated_deck(GUIDED)
    editor = CatalogueEditor(load_deck(deck), "de")
    listed = by_key(editor)
    translate(path, {"title": "Teich"})
    edit(path, 'msgctxt "credits.1"', '# Ask the head.\nmsgctxt "credits.1"')
    frog, title = listed["cards.frog.text"], listed["title"]
    assert editor.save(frog.id, ["Er\r\nspringt."], frog.revision).forms == ("Er\nspringt.",)
    with pytest.raises(Conflict) as refused:
        editor.save(title.id, ["Weiher"], title.revision)
    assert refused.value.item.forms == (entry(path, "title").msgstr,) == ("Teich",)
    assert entry(path, "credits.1").tcomment == "Ask the head."
    with pytest.raises(UsageError, match="no longer has"):
        editor.save("gone", ["x"], "")


def test_the_first_save_leaves_every_other_revision_valid():
    editor = CatalogueEditor(load_deck(write_deck(GUIDED)), "es")
    before = by_key(editor)
    editor.save(before["title"].id, ["Charca"], before["title"].revision)
    changed = [key for key, item in by_key(editor).items() if item.revision != before[key].revision]
    assert changed == ["title"]
