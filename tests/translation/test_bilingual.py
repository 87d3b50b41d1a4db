"""Cards in two languages, read back from the PDF."""

import json
import re
from pathlib import Path

import pypdfium2
import pytest

import deckgen
from tests.translation.support import pdf_text, run, translate, update, write_deck

WORDS = {"cards.cloud.title": "سحابة", "cards.river.title": "نهر"}
ESSAY = "The heart pumps blood around the body, and back to the lungs again. " * 9


def found(path, words):
    """The height of the middle of the words on the page, and the size of their type."""
    with pypdfium2.PdfDocument(path) as pdf:
        page = pdf[0].get_textpage()
        start, _ = page.search(words).get_next()
        _, bottom, _, top = page.get_charbox(start)
        return (bottom + top) / 2, pypdfium2.raw.FPDFText_GetFontSize(page, start)


def word_list():
    Path("words.csv").write_text("Term,Definition\nCloud,It floats\nRiver,It flows\nSea,Salty\n")
    translate(update("words.csv", "ar"), WORDS)


@pytest.mark.parametrize(("lang", "second"), [("en", "ar"), ("ar", "en")])
def test_the_second_language_is_smaller_and_under_the_first(lang, second):
    word_list()
    kit = deckgen.build("words.csv", lang=lang, with_lang=second, size="100x140mm", paper="letter")
    assert (kit.folder.name, kit.manifest["with"]) == (f"words-{lang}-with-{second}", second)
    path, words = kit.folder / "cards.pdf", {"en": "Cloud", "ar": "سحابة"}
    assert found(path, words[lang])[1] > 1.25 * found(path, words[second])[1]
    # What has no translation is printed once.
    assert pdf_text(path).count("Sea") == 1


def test_a_gap_in_the_second_language_is_not_filled_with_a_third():
    word_list()
    translate(
        update("words.csv", "de"), otherwise=lambda source: "§" + source.replace("Sea", "See")
    )
    result = run("build", "words.csv", "--lang", "de", "--with", "ar", "--out", "kit")
    assert "Sea" not in pdf_text("kit/cards.pdf")
    assert "cards.sea.title" in result.stderr
    assert "sets.cards.title" not in result.stderr
    assert run("build", "words.csv", "--lang", "de", "--with", "ar", "--strict").exit_code == 1


def test_a_list_in_arabic_is_given_english():
    Path("w.csv").write_text("title\nسحابة\n", encoding="utf-8")
    assert "--written-in" in run("translate", "w.csv", "en").stderr
    run("translate", "w.csv", "en", "--written-in", "ar")
    assert run("translate", "w.csv", "en").exit_code == 0
    translate(Path("locales/en.po"), otherwise=lambda source: "Cloud")
    kit = deckgen.build("w.csv", with_lang="en")
    assert (kit.manifest["lang"], kit.diagnostics) == ("ar", ())
    assert deckgen.build("w.csv", lang="en", with_lang="ar").diagnostics == ()
    assert all(each in pdf_text(kit.folder / "cards.pdf") for each in ("Cloud", "سحابة"))


@pytest.mark.parametrize(
    ("name", "lang", "second"), [("viral", "en", "ar"), ("biotech", "ar", "en")]
)
def test_the_science_games_fit_as_they_are(name, lang, second):
    kit = deckgen.build(name, lang=lang, with_lang=second, strict=True, no_check=True)
    assert kit.diagnostics == ()
    printed = pdf_text(kit.folder / "cards.pdf")
    assert len(re.findall("[a-z]{4,}", printed)) > 300 < len(re.findall("[ا-ي]{4,}", printed))
    if lang == "en":
        assert "second language on the cards is a machine" in " ".join(
            pdf_text(kit.folder / "rules.pdf").split()
        )


@pytest.mark.parametrize("sets", ["", "sets: {big: {size: bridge}}\n"])
def test_what_does_not_fit_names_a_size_that_does(sets):
    cards = f"  a: {{title: Heart, text: '{ESSAY}'}}\n"
    cards += f"  b: {{title: Blood, set: big, text: '{ESSAY}!'}}\n" if sets else ""
    deck = write_deck(f"title: T\n{sets}cards:\n{cards}")
    translate(update(deck), otherwise=lambda source: source.replace("heart", "Herzmuskel"))
    assert run("build", deck).exit_code == 0
    (error,) = json.loads(run("build", deck, "--with", "de", "--json").stdout)["diagnostics"]
    options = re.search("`(--size .*)`", error["mend"])[1].split()
    assert (error["code"], len(options)) == ("does-not-fit", 4 if sets else 2)
    assert run("build", deck, "--with", "de", *options, "--out", "kit").exit_code == 0
    assert pdf_text("kit/cards.pdf").count("Herzmuskel") == 9
    assert run("export", deck, "--with", "de", *options, "--dpi", 50).exit_code == 0


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--with", "en"], "in English already"),
        (["--with", "sw"], "no translation into Swahili"),
        (["--size", "bigcards=tarot"], "did you mean `big-cards`"),
    ],
)
def test_wrong_usage(options, said):
    result = run("build", "viral", *options)
    assert (result.exit_code, said in result.stderr) == (2, True)
