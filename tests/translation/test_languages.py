"""Which catalogue a language code finds."""

import json
from pathlib import Path

import pypdf
import pytest

from deckgen.deck.load import load_deck
from deckgen.translation import languages
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.lookup import translation_for
from deckgen.translation.paths import languages_of
from deckgen.translation.plurals import read_plurals
from tests.translation.support import (
    FLASH,
    GUIDED,
    card_text,
    edit,
    pdf_text,
    run,
    translate,
    translated_deck,
    update,
    write_deck,
)


@pytest.mark.parametrize(("typed", "code"), [("pt_BR", "pt-BR"), ("pt-br", "pt-BR"), ("no", "no")])
def test_codes_in_any_spelling_build_a_pdf_that_declares_its_language(typed, code):
    deck, path = translated_deck(language=typed)
    assert path.name == f"{code}.po"
    path.rename(path.with_stem(typed))
    result = run("build", deck, "--lang", typed, "--strict", "--json")
    assert (json.loads(result.stdout)["lang"], result.stderr) == (code, "")
    assert pypdf.PdfReader(f"output/deck-{code}/cards.pdf").root_object["/Lang"] == code


def test_a_region_falls_back_to_its_language_text_by_text():
    deck = write_deck()
    regional = translate(update(deck, "pt-BR"), {"cards.nucleus.text": ["Uma.", "{walls} BR."]})
    translate(update(deck, "pt"), otherwise=lambda source: f"§ {source}")
    assert card_text(deck, "nucleus", "pt-BR") == "2 BR."
    assert card_text(deck, "ribosome", "pt-BR").startswith("§ Gain")
    regional.unlink()
    assert card_text(deck, "nucleus", "pt-BR") == "§ It has 2 walls."


def test_no_language_falls_back_to_another_script():
    assert "zh" not in languages.fallbacks("zh-TW") + languages.fallbacks("zh-Hant-HK")
    assert languages.fallbacks("sr-Latn-RS") == ["sr-Latn-RS", "sr-Latn"]


@pytest.mark.parametrize("code", ["../es", "es/../../x", "", "e", "es.po", "es\n-MX", "Spanish"])
def test_what_is_no_code_is_refused_and_writes_nothing(code, tmp_path):
    result = run("translate", write_deck(), code)
    assert (result.exit_code, list(tmp_path.rglob("*.po"))) == (2, [])
    assert "is not a language code" in result.stderr


def test_a_language_with_no_catalogue_says_what_there_is():
    result = run("build", "viral", "--lang", "de")
    assert result.exit_code == 2
    assert "no translation into German. It has: en, ar, es, fr." in result.stderr


def test_every_plural_rule_in_the_table_can_be_used():
    assert all(read_plurals(languages.usual_plural_forms(code)) for code in languages._table())
    arabic = read_plurals(languages.usual_plural_forms("ar"))
    assert [arabic.form(n) for n in (0, 1, 2, 3, 11, 100, -2)] == [0, 1, 2, 3, 4, 5, 2]


def test_a_deck_written_in_spanish_gets_spanish_margins_and_credits():
    result = run("build", write_deck("language: es\n" + GUIDED), "--out", "kit")
    assert result.stderr == ""
    assert "Hoja 1 de 1, anverso" in pdf_text("kit/cards.pdf")
    assert "Los títulos, las frases estándar" in pdf_text("kit/guide.pdf")


def test_a_deck_in_an_unshipped_language_translates_only_deckgens_words():
    deck = write_deck("language: de\n" + FLASH)
    (warning,) = translation_for(load_deck(deck)).findings
    assert (warning.code, warning.place.line) == ("untranslated", 1)
    path = translate(update(deck), otherwise=lambda source: f"§ {source}")
    assert "Ribosome" not in path.read_text(encoding="utf-8")
    assert run("build", deck, "--strict", "--out", "kit").exit_code == 0
    assert "§ Sheet 1 of 1" in pdf_text("kit/cards.pdf")


@pytest.mark.parametrize(("language", "heading"), [("en", "Credits"), ("de", "Créditos")])
def test_a_spanish_deck_falls_back_to_spanish_words_except_in_english(language, heading):
    deck = write_deck("language: es\n" + GUIDED)
    update(deck, language)
    wording = translation_for(load_deck(deck), language).wording
    assert wording.say(builtin_messages()["booklet.credits"]) == heading


def test_a_deck_that_extends_another_inherits_what_it_did_not_change():
    deck = write_deck("extends: viral\ncards:\n  fever: {text: Miss a turn.}")
    assert languages_of(load_deck(deck)) == ["en", "ar", "es", "fr"]
    assert card_text(deck, "fever", "es") == "Miss a turn."
    assert card_text(deck, "atp-2", "es").startswith("Gasta")
    path = translate(update(deck, "es"), {"cards.fever.text": "Pierde un turno."})
    assert translation_for(load_deck(deck), "es", strict=True).wording.catalogue.credits
    edit(path, "X-Deckgen-Machine-Translation", "X-Reviewed")
    assert translation_for(load_deck(deck), "es").wording.catalogue.credits == ()


def test_an_untranslated_build_reads_no_catalogue(monkeypatch):
    monkeypatch.setattr("deckgen.translation.layers.read_catalogue", None)
    monkeypatch.setattr("deckgen.translation.lookup.own_layers", None)
    assert translation_for(load_deck(write_deck())).wording.catalogue.language == "en"


def test_a_translation_cannot_change_a_game_and_a_replay_can_be_translated():
    play = ("play", "viral", "--auto", "--seed", 3, "--record")
    assert "Turno 1" in run(*play, "es.json", "--lang", "es").stdout
    run(*play, "en.json")
    assert Path("es.json").read_bytes() == Path("en.json").read_bytes()
    assert "Joueur\xa01 pioche" in run("replay", "en.json", "--lang", "fr").stdout


def test_the_printer_test_comes_in_the_shipped_languages():
    for language in ("ar", "es", "fr"):
        assert run("calibrate", "--lang", language, "--paper", "letter").exit_code == 0
    assert "Test de l’imprimante" in pdf_text("output/calibration.pdf")
    assert run("calibrate", "--lang", "de").exit_code == 2
