"""The catalogues that come with deckgen, and what any complete translation must achieve."""

import pkgutil
import re
import shutil
import subprocess
from importlib import import_module
from io import BytesIO

import pytest

import deckgen
from deckgen.booklet.context import KitFacts
from deckgen.booklet.documents import write_guide, write_rules
from deckgen.bundled import DECKS
from deckgen.deck.load import load_deck
from deckgen.diagnostics import Problems
from deckgen.engine.engine import Engine
from deckgen.kit.pipeline import KitOptions, check_kit, lay_out, make_kit
from deckgen.messages import Message
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.example import example_of_play
from deckgen.rules.sentences.literal_messages import RETIRED_PHRASES, RETIRED_SENTENCES
from deckgen.sheets.options import PrintOptions
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.catalogue_file import MACHINE_HEADER, read_catalogue
from deckgen.translation.extraction import texts_with_variants
from deckgen.translation.layers import offers
from deckgen.translation.lookup import translation_for
from deckgen.translation.paths import OWN_LOCALES
from tests.translation.support import GUIDED, bundled, pdf_text, translate, update, write_deck

SCIENCE, LANGUAGES = ("viral", "biotech"), ("ar", "es", "fr")
CATALOGUES = [OWN_LOCALES, *(DECKS / name / "locales" for name in SCIENCE)]
EDITIONS = [(n, v) for n in SCIENCE for v in (None, *(str(v.id) for v in bundled(n).variants))]


def kit_of(deck, language, options):
    return make_kit(translation_for(deck, language, strict=True), options)


@pytest.mark.parametrize("name", ["deckgen", *SCIENCE])
def test_the_shipped_catalogues_translate_exactly_todays_texts(name):
    if name == "deckgen":
        folder, messages = OWN_LOCALES, list(builtin_messages().values())
    else:
        folder, texts = DECKS / name / "locales", texts_with_variants(bundled(name))
        messages = [text.message for text in texts if not text.is_own]
    assert tuple(sorted(path.stem for path in folder.iterdir())) == LANGUAGES
    for language in LANGUAGES:
        catalogue = read_catalogue(folder / f"{language}.po", language)
        mend = f"run `deckgen translate decks/NAME {language}`, and translate what changed"
        offered = offers(messages, [catalogue])
        gaps = [m.key for m, found in offered.items() if not (found and found[0].translated)]
        assert (gaps, catalogue.diagnostics) == ([], ()), mend
        live = [(e.key, e.source) for e in catalogue.document.entries if not e.obsolete]
        assert sorted(live) == sorted((m.key, m.text) for m in messages), mend
        assert catalogue.document.header(MACHINE_HEADER)


def test_the_messages_of_every_module_are_found():
    names = (each.name for each in pkgutil.walk_packages(deckgen.__path__, "deckgen."))
    modules = (import_module(name) for name in names if not name.endswith(("__main__", "_process")))
    values = [value for module in modules for value in vars(module).values()]
    values += [each for value in values if isinstance(value, dict) for each in value.values()]
    defined = {value for value in values if isinstance(value, Message)}
    assert len(defined) > 100
    # Only released catalogues translate the retired ones, so no new catalogue is asked for them.
    retired = {*RETIRED_PHRASES.values(), *RETIRED_SENTENCES.values()}
    assert defined - set(builtin_messages().values()) == retired


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
def test_gettext_has_no_complaint(tmp_path):
    for path in (path for folder in CATALOGUES for path in folder.iterdir()):
        command = ["msgfmt", "--check", "-o", tmp_path / "out.mo", path]
        result = subprocess.run(command, capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "variant"), EDITIONS)
def test_every_edition_builds_strictly_with_no_warning(name, variant, language):
    kit = kit_of(bundled(name, variant), language, KitOptions())
    assert kit.diagnostics == bundled(name, variant).warnings == ()
    label = {"es": "Ningún hablante nativo", "fr": "Aucun locuteur natif", "ar": "يراجعها ناطق"}
    if variant is None:
        printed = pdf_text(kit.contents["rules.pdf"])
        assert all(word in printed for word in label[language].split())


GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβςδεφγηιξκλμνοπθρστυωψχϊζΑΒΞΔΕΦΓΗΙΪΚΛΜΝΟΠΘΡΣΤΥΩΨΧΫΖ",
)
KEPT = re.compile(r"(\{[^{}]*\}|:[a-z-]+:)")


def pseudo(source):
    """Greek letters throughout, so that any Latin on a page is untranslated; 35% longer."""
    pieces = KEPT.split(source)
    pieces[::2] = [piece.translate(GREEK) for piece in pieces[::2]]
    more = (
        -(-len("".join(pieces[::2])) * 35 // 100) if re.search(r"\w", "".join(pieces[::2])) else 0
    )
    return "".join(pieces) + ("ος λόγια" * 100)[:more].rstrip()


def as_after_a_playtest(kit):
    """The documents with playing times and an example of play, from one game instead of many."""
    wording, problems, pdfs = kit.wording, Problems(), {}
    example = example_of_play(BotKnowledge(Engine(wording.deck)), wording)
    facts = KitFacts(kit.printing, [], {2: (9, 12), 3: (11, 15)}, example)
    faces = lay_out(wording, problems)
    for write in (write_rules, write_guide):
        stream = BytesIO()
        write(faces, facts, problems, stream)
        pdfs[write.__name__] = stream.getvalue()
    assert example
    assert problems.diagnostics == ()
    return pdfs


@pytest.mark.parametrize("name", SCIENCE)
def test_a_language_35_percent_longer_fits_and_leaves_nothing_in_english(name):
    translate(update(name, "el"), otherwise=pseudo)
    printing = PrintOptions(manual=True, tables=2, box=True)
    kit = kit_of(bundled(name), "el", KitOptions(printing))
    assert kit.diagnostics == ()
    # What is typed is the same in every language: files, options, ids and the paper.
    typed = {file.path for file in kit.files} | {"--variant", "--only", "A4", "5a", "5b"}
    typed |= {str(each.id) for each in (*kit.wording.deck.cards, *kit.wording.deck.variants)}
    allowed = "|".join(map(re.escape, sorted(typed, key=len, reverse=True)))
    pdfs = {file.path: file.data for file in kit.files} | as_after_a_playtest(kit)
    for name, data in pdfs.items():
        printed = re.sub("[\ufffe\x02]|-\r\n", "-", pdf_text(data))
        assert re.search("[α-ω]", printed)
        assert re.findall("[A-Za-z]+", re.sub(allowed, "", printed)) == [], name


@pytest.mark.parametrize("language", LANGUAGES)
def test_deckgens_words_fit_with_any_printing_options(language):
    deck = load_deck(write_deck(f"language: {language}\n{GUIDED}"))
    translation = translation_for(deck, strict=True)
    assert translation.wording.catalogue.translations.keys() == builtin_messages().keys()
    assert check_kit(translation, None).diagnostics == ()
