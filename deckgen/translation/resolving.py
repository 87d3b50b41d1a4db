"""Choose the translation of each of a deck's texts, and say what is missing, stale or broken."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from deckgen.deck.model import Card, Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Diagnostic, Place, Problems, SourceFile
from deckgen.messages import Catalogue, Message, Translated
from deckgen.source.schema import Invalid
from deckgen.translation.catalogue_file import CatalogueFile
from deckgen.translation.extraction import SourceText, credit_texts, texts_of
from deckgen.translation.languages import ENGLISH, fallbacks
from deckgen.translation.layers import (
    Offer,
    State,
    credits_for,
    deck_layers,
    lent_layers,
    offers_with_repeats,
    own_layers,
    own_translations,
)
from deckgen.translation.matching import has_source
from deckgen.translation.paths import font_folders
from deckgen.translation.progress import Part, PartProgress, progress_of

_GENERATED = ("sentence.", "phrase.")


def source_language(text: SourceText) -> str:
    return ENGLISH if text.is_own else text.deck.language


def translate_command(deck: Deck, language: str) -> str:
    """The command that makes or updates this deck's catalogue."""
    words = ["deckgen translate DECK", language]
    if deck.tables and deck.place.file.path.suffix.lower() not in (".yaml", ".yml"):
        words += [f"--written-in {language}"] if deck.language == language else []
        words += [f"--game {deck.game.name}"] if deck.game else []
    return " ".join(words)


def state_of(offered: Sequence[Offer]) -> State:
    return next((each.state for each in offered if each.state != "missing"), "missing")


def resolve(
    deck: Deck, language: str, files: list[Path], folder: Path | None, only: Part | None = None
) -> tuple[Wording, tuple[Diagnostic, ...], tuple[PartProgress, ...]]:
    """With `only`, nothing is said about the other parts."""
    lent = lent_layers(deck, language, folder)
    layers = [*deck_layers(files, language, folder), *lent, *own_layers(language)]
    top = layers[0].file if layers else deck.place.file
    texts, credits = texts_of(deck), credit_texts(deck)
    offered = offers_with_repeats([text.message for text in (*texts, *credits)], layers)
    if literal := _for_first_release(deck, offered, layers):
        texts = literal
        offered = offers_with_repeats([text.message for text in (*texts, *credits)], layers)
    chosen = {m.key: found[-1] for m, found in offered.items() if found and found[-1].translated}
    translations = _last_resort(deck, language)
    translations |= {key: each.translated for key, each in chosen.items() if each.translated}
    used = {chosen[t.message.key].catalogue for t in texts if t.message.key in chosen}
    fonts = font_folders(files, folder)
    catalogue = Catalogue(language, translations, credits_for(list(used)), fonts)
    wording = Wording(deck, replace(catalogue, is_literal=bool(literal)))

    problems, states = Problems(), []
    problems.extend(each for layer in layers for each in layer.diagnostics)
    for text in (text for text in texts if only in (None, text.part)):
        state, finding = _judge(text, offered[text.message], top, language)
        problems.extend([finding] if finding else [])
        states.append((text.part, state))
    for place in _drop_overgrown(wording, translations, texts):
        message = "with its placeholders filled in, this translation is too long to print"
        problems.error("limit", message, place, "shorten it, or the texts that it names.")
    return wording, problems.diagnostics, progress_of(states)


def _for_first_release(
    deck: Deck, offered: Mapping[Message, Sequence[Offer]], layers: Sequence[CatalogueFile]
) -> list[SourceText]:
    """The texts with literal sentences, if the catalogues predate the plain ones and have those."""
    plain = [found for m, found in offered.items() if m.key.startswith(_GENERATED)]
    if all(plain):
        return []
    texts = texts_of(deck, is_literal=True)
    generated = [text.message for text in texts if text.message.key.startswith(_GENERATED)]
    literal = list(offers_with_repeats(generated, layers).values())
    return texts if _share_translated(literal) > _share_translated(plain) else []


def _share_translated(offered: Sequence[Sequence[Offer]]) -> float:
    return sum(bool(found and found[-1].translated) for found in offered) / len(offered)


def _last_resort(deck: Deck, language: str) -> dict[str, Translated]:
    """Own words that a translation lacks come in the deck's language, as its texts do."""
    if ENGLISH in fallbacks(language):
        return {}
    return own_translations(deck.language) | own_translations(language)


def _judge(
    text: SourceText, offered: Sequence[Offer], top: SourceFile, language: str
) -> tuple[State, Diagnostic | None]:
    """An empty entry leaves the text to the next catalogue; a faulty one is reported as well."""
    first = next((each for each in offered if each.state != "missing"), None)
    if first and first.state == "stale":
        return "stale", _stale(text, first)
    if first:
        return first.state, first.fault
    # A regional catalogue need only hold what differs from the source.
    if source_language(text) in fallbacks(language):
        return "translated", None
    message = f"{_named(text)} has no translation, so the source is printed"
    if offered:
        return "missing", Diagnostic(
            "warning", "untranslated", message, offered[0].place, "translate it."
        )
    mend = (
        f"run `{translate_command(text.deck, language)}` to add it to this file, and translate it."
    )
    return "missing", Diagnostic("warning", "untranslated", message, Place(top), mend)


def _stale(text: SourceText, stale: Offer) -> Diagnostic:
    entry = stale.entry
    if has_source(entry, text.message) and entry.is_fuzzy:
        why = "its source has changed" if entry.previous else "it is marked as needing work"
        mend = "correct it, and turn off “Needs work” (in a text editor, delete `fuzzy` above it)."
    else:
        why = "its source has changed" if entry.key == text.message.key else "its text has moved"
        mend = "run `deckgen translate` again to bring this file up to date, then correct it."
    message = f"the translation of {_named(text)} is stale and is not printed: {why}"
    return Diagnostic("warning", "stale", message, stale.place, mend)


def _named(text: SourceText) -> str:
    words = " ".join(text.message.text.split())
    return f"`{text.message.key}` (“{words if len(words) <= 40 else words[:39] + '…'}”)"


def _drop_overgrown(
    wording: Wording, translations: dict[str, Translated], texts: Sequence[SourceText]
) -> list[Place]:
    """Take out translations until every text is within the deck's limits, as its source is."""
    dropped = []
    for text in (text for text in texts if text.message.placeholders):
        for card in text.said_with:
            while translations and _is_overgrown(wording, text, card):
                key = text.message.key
                if key not in translations:
                    key = max(
                        translations, key=lambda each: max(map(len, translations[each].forms))
                    )
                dropped.append(translations.pop(key).place or wording.deck.place)
    return dropped


def _is_overgrown(wording: Wording, text: SourceText, card: Card | None) -> bool:
    try:
        wording.say(text.message, card)
    except Invalid:
        return True
    return False
