"""Decks to translate, and a translator who edits catalogues with polib, not with deckgen."""

import json
from functools import cache
from pathlib import Path

import polib
import pypdfium2
from click.testing import CliRunner

from deckgen.cli import main
from deckgen.deck.load import load_deck
from deckgen.translation.lookup import translation_for
from deckgen.translation.updating import WorkingCatalogue

FLASH = """\
title: Cells
numbers: {walls: 2}
fields: {cost: number}
cards:
  ribosome:
    title: Ribosome
    cost: 2
    text: "Gain **{cost}** :lightning: at once."
  nucleus:
    title: Nucleus
    text: {one: "It has {walls} wall.", other: "It has {walls} walls.", count: walls}
"""

GUIDED = """\
title: Pond
credits: [Drawn by the first class., Checked by the second class.]
guide: {aims: [Name three frogs.]}
cards:
  frog: {title: Frog, text: It jumps.}
"""

bundled = cache(load_deck)


def write_deck(text=FLASH, name="deck"):
    path = Path(name, "deck.yaml").absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path.parent


def update(deck, language="de"):
    working = WorkingCatalogue(load_deck(deck), language)
    working.update()
    return working.path


def translate(path, translations=(), otherwise=None):
    """`otherwise` makes a translation from the source of any entry not in `translations`."""
    po, translations = polib.pofile(str(path)), dict(translations)
    for entry in po:
        given = translations.get(entry.msgctxt)
        if given is None and otherwise and not entry.translated():
            sources = [entry.msgid_plural] * len(entry.msgstr_plural)
            given = [otherwise(each) for each in sources] or otherwise(entry.msgid)
        if isinstance(given, str):
            entry.msgstr = given
        elif given:
            entry.msgstr_plural = dict(enumerate(given))
    po.save()
    return path


def translated_deck(text=FLASH, translations=(), language="de"):
    """A deck with a complete catalogue, in which each text is its source after a section sign."""
    deck = write_deck(text)
    return deck, translate(update(deck, language), translations, lambda source: f"§ {source}")


def entry(path, key, obsolete=False):
    po = polib.pofile(str(path))
    (found,) = (each for each in po if each.msgctxt == key and bool(each.obsolete) == obsolete)
    return found


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def card_text(deck, card, language="de"):
    wording = translation_for(load_deck(deck), language).wording
    return wording.face(wording.deck.by_id[card], wording.deck.by_id[card].front).text


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def checked(deck, language="de"):
    """Each diagnostic's code, with the key of the entry on whose translation it is placed."""
    result = run("check", deck, "--lang", language, "--json")
    found = json.loads(result.stdout)["diagnostics"]
    return {(each["code"], key_at(Path(each["file"]), each["line"])) for each in found}


def key_at(path, number):
    lines = path.read_text(encoding="utf-8").split("\n")[:number]
    assert path.suffix == ".po"
    assert lines[-1].startswith(("msgstr", '"')), lines[-1]
    keys = [line.split('"')[1] for line in lines if line.startswith("msgctxt")]
    return keys[-1] if keys else "header"


def pdf_text(source):
    with pypdfium2.PdfDocument(source) as pdf:
        return "\n".join(page.get_textpage().get_text_range() for page in pdf)
