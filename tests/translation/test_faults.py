"""Each fault of a translation is reported at its line, and costs no more than its entry."""

import json

import pytest

from deckgen.deck.load import load_deck
from deckgen.translation.lookup import translation_for
from tests.translation.support import (
    FLASH,
    GUIDED,
    card_text,
    checked,
    edit,
    pdf_text,
    run,
    translate,
    translated_deck,
    update,
    write_deck,
)

TEXT, PLURAL = "cards.ribosome.text", "cards.nucleus.text"
LONG = "Donaudampfschiff fährt " * 70


@pytest.mark.parametrize(
    ("code", "key", "translation"),
    [
        ("placeholder", TEXT, "Nimm **{Kosten}** :lightning:."),
        ("placeholder", TEXT, "Nimm **2** :lightning:."),
        ("placeholder", TEXT, "Nimm **{cost}** :lightning: {."),
        ("placeholder", TEXT, "Nimm **{cost}** :lightning: {cost.__class__}."),
        ("placeholder", TEXT, ":lightning:" + "{cost}" * 50),
        ("markup", TEXT, "Nimm **{cost} :lightning:."),
        ("markup", TEXT, "Nimm **{cost}** :Blitz:."),
        ("limit", TEXT, "{cost} :lightning:" + "x" * 30_000),
        ("plural-forms", PLURAL, ["Eine Wand.", ""]),
        ("plural-forms", PLURAL, ["Eine Wand.", "{walls} Wände.", "{walls} Wände."]),
        ("placeholder", PLURAL, ["Eine Wand.", "Viele Wände."]),
    ],
    ids=range(11),
)
def test_a_broken_entry_is_located_and_prints_its_source(code, key, translation):
    deck, _ = translated_deck(FLASH, {key: translation})
    (fault,) = translation_for(load_deck(deck), "de").findings
    assert (fault.code, fault.severity) == (code, "error")
    assert fault.place.file.line(fault.place.line).startswith("msgstr")
    assert card_text(deck, key.split(".")[1]).startswith(("Gain", "It has"))


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("syntax", 'msgstr "§ Ribosome"', 'msgstr "§ Ribosome'),
        ("syntax", 'msgstr "§ Ribosome"', 'msgstr "Das "Ribosom""'),
        ("syntax", 'msgstr "§ Ribosome"', "msgstr “Ribosom”"),
        ("syntax", 'msgstr "§ Ribosome"', 'msgstr "Ribosom\\*"'),
        ("syntax", 'msgstr "§ Ribosome"', 'msgstr[0] "Ribosom"'),
        ("plural-forms", "(n != 1)", "__import__('os').getcwd()"),
        ("plural-forms", "(n != 1)", "1 / (n - 7)"),
        ("plural-forms", "(n != 1)", "n"),
        ("plural-forms", "(n != 1)", "(" * 300 + "n" + ")" * 300),
        ("plural-forms", "nplurals=2", "nplurals=999"),
    ],
    ids=range(10),
)
def test_a_broken_line_is_located_and_the_rest_is_used(code, old, new):
    deck, path = translated_deck()
    edit(path, old, new)
    (fault,) = translation_for(load_deck(deck), "de").findings
    assert fault.code == code
    assert new in fault.place.file.line(fault.place.line)
    assert card_text(deck, "nucleus") == "§ It has 2 walls."


def test_a_duplicate_and_a_newer_format_are_located():
    deck, path = translated_deck()
    with path.open("a") as stream:
        stream.write('\nmsgctxt "title"\nmsgid "Cells"\nmsgstr "Zellen"\n')
    assert checked(deck) == {("duplicate", "title")}
    edit(path, "X-Deckgen-Format: 1", "X-Deckgen-Format: 2")
    assert checked(deck) == {("format", "header")}


def test_a_file_in_the_charset_that_it_declares_is_read():
    deck, path = translated_deck(GUIDED, {"cards.frog.text": "Żaba skacze śmiało."})
    text = path.read_text(encoding="utf-8").replace("UTF-8", "ISO-8859-2")
    path.write_bytes(text.encode("iso-8859-2", errors="replace"))
    assert card_text(deck, "frog") == "Żaba skacze śmiało."


def test_check_lists_every_kind_of_fault_at_once():
    wrong = {
        "cards.frog.text": LONG,
        "cards.frog.title": "蛙",
        "guide.aims.1": "目的",
        "booklet.credits": "",
        "sheets.caption.short": LONG + "{paper}",
        "sheets.steps.hold": LONG,
        "sheets.steps.long": LONG,
        "sheets.box.glue": "糊",
        "sheets.caption.front": "Bogen {number}",
    }
    deck, _ = translated_deck(GUIDED, wrong)
    edit(deck / "deck.yaml", "first class", "third class")
    assert checked(deck) == {
        ("does-not-fit", "cards.frog.text"),
        ("missing-glyph", "cards.frog.title"),
        ("missing-glyph", "guide.aims.1"),
        ("untranslated", "booklet.credits"),
        ("does-not-fit", "sheets.caption.short"),
        ("does-not-fit", "sheets.steps.hold"),
        ("does-not-fit", "sheets.steps.long"),
        ("missing-glyph", "sheets.box.glue"),
        ("placeholder", "sheets.caption.front"),
        ("stale", "credits.1"),
    }


@pytest.mark.parametrize("key", ["cards.frog.text", "sheets.caption.front", "guide.aims.1"])
def test_a_build_names_the_line_and_the_font_to_get(key):
    words = "蛙 {number} {total}" if key.startswith("sheets") else "蛙"
    deck, path = translated_deck(GUIDED, {key: words}, language="ja")
    result = run("build", deck, "--lang", "ja", "--json")
    (error,) = json.loads(result.stdout)["diagnostics"]
    assert "蛙" in path.read_text(encoding="utf-8").split("\n")[error["line"] - 1]
    assert "Noto Sans" in error["mend"]


def test_a_missing_letter_is_blamed_on_the_text_that_fills_a_placeholder():
    text = "title: T\ncards:\n  a: {title: Ant}\n  b: {title: Bee, text: 'Eats {a.title}.'}"
    deck, _ = translated_deck(text, {"cards.a.title": "蟻"})
    assert checked(deck) == {("missing-glyph", "cards.a.title")}


def test_translations_that_multiply_each_other_are_dropped():
    cards = "\n".join(f"  {a}: {{title: 'See {{{b}.title}}'}}" for a, b in ("ab", "bc", "cd"))
    wrong = {f"cards.{a}.title": f"{{{b}.title}}" * 3 for a, b in ("ab", "bc", "cd")}
    deck, _ = translated_deck(
        f"title: T\ncards:\n{cards}\n  d: End", wrong | {"cards.d.title": LONG}
    )
    found = translation_for(load_deck(deck), "de")
    assert [each.code for each in found.findings] == ["limit"]
    assert found.wording.title(found.wording.deck.by_id["a"]).startswith("See ")


def test_a_build_falls_back_and_says_so_once_and_strict_refuses(tmp_path):
    deck = write_deck()
    translate(update(deck), {"cards.ribosome.title": "Ribosom!", TEXT: "**Kaputt"})
    refused = run("build", deck, "--lang", "de", "--strict")
    assert (refused.exit_code, (tmp_path / "output").exists()) == (1, False)
    result = run("build", deck, "--lang", "de")
    assert (result.exit_code, result.stderr.count("warning:")) == (0, 2)
    assert "have no translation, and stay in English" in result.stderr
    printed = pdf_text("output/deck-de/cards.pdf")
    assert "Ribosom!" in printed
    assert "Gain 2" in printed


def test_the_proof_shows_both_languages_and_marks_what_does_not_fit():
    deck, _ = translated_deck(
        FLASH, {"cards.nucleus.title": "Zellkern", TEXT: LONG + "{cost} :lightning:"}
    )
    assert run("translate", deck, "de", "--proof").exit_code == 1
    printed = pdf_text("output/deck-de-proof.pdf")
    assert all(words in printed for words in ("Nucleus", "Zellkern", "text: does not fit"))
