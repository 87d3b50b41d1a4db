import re
import shutil

import pytest

from deckgen.booklet.documents import template_messages
from deckgen.diagnostics import Problems
from deckgen.messages import Catalogue, Translated
from deckgen.typeset import Typesetter
from tests.booklet.kits import FONTS, POND, WRITERS, bundled, pond, write
from tests.booklet.test_documents import PLAYED, assert_inside_margins

_WORD = re.compile(r"(\{[^}]*\})|[A-Za-z]+")


class Rewritten(Catalogue):
    """Translates every word that is asked for, and notes the keys."""

    def __init__(self, language, word):
        super().__init__(language)
        vars(self).update(word=word, asked=set())

    def form(self, message, count):
        self.asked.add(message.key)
        return _WORD.sub(lambda m: m[1] or self.word(m[0]), super().form(message, count))


def longer_greek(word):
    return "λ" * round(len(word) * 1.35)


@pytest.mark.parametrize("document", WRITERS)
def test_every_word_is_a_listed_message(document):
    deck, catalogue = bundled(POND), Rewritten("el", longer_greek)
    facts = {"minutes": PLAYED["minutes"]}
    written = write(deck, document, catalogue=catalogue, facts=facts, tables=2)
    typed_by_users = {"cards", "pdf", "variant", "drought", "A"}
    assert set(re.findall("[A-Za-z]+", written.text)) <= typed_by_users
    problems = Problems()
    listed = {message.key for message in template_messages(deck, problems)}
    assert {key for key in catalogue.asked if key.startswith("booklet.")} <= listed
    assert not problems.diagnostics


@pytest.mark.parametrize(
    ("language", "word"),
    [("el", longer_greek), ("ar", lambda word: "بطاقة"), ("th", lambda word: "ผู้เล่น")],
)
@pytest.mark.parametrize("document", ["folded", "reference"])
def test_a_whole_game_fits_in_other_scripts(language, word, document):
    written = write(bundled("viral"), document, catalogue=Rewritten(language, word))
    assert not written.diagnostics
    assert_inside_margins(written)


def test_japanese_wraps_without_spaces(tmp_path):
    (tmp_path / "fonts").mkdir()
    shutil.copy(FONTS / "cjk-jp.otf", tmp_path / "fonts")
    deck = pond(tmp_path, {"Gather what your habitat needs.": "直" * 200})
    rules = write(deck, catalogue=Catalogue("ja"))
    assert rules.text.count("直") == 200
    assert_inside_margins(rules)


@pytest.mark.parametrize("language", ["en", "he"])
def test_right_to_left_mirrors_the_layout(language):
    page = write(bundled(POND), "reference", catalogue=Catalogue(language))
    pairs = [("fishing", "friend"), ("Marsh", "Pike")]
    mirrored = {page.boxes(first)[0][0] > page.boxes(second)[0][0] for first, second in pairs}
    assert mirrored == {Typesetter(language).right_to_left}


def test_a_missing_glyph_is_reported_where_it_was_typed(tmp_path):
    deck = pond(tmp_path, {"Made for these tests.": "Made in 東京."})
    (error,) = write(deck).diagnostics
    assert error.code == "missing-glyph"
    assert error.place.file.line(error.place.line)[error.place.column - 1] == "東"


def test_a_missing_glyph_in_a_translation_names_its_key():
    catalogue = Catalogue("ja", {"booklet.goal": Translated(("目的",))})
    (error,) = write(bundled(POND), catalogue=catalogue).diagnostics
    assert "`booklet.goal`" in error.message
