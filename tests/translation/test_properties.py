"""Whatever happens to a catalogue or its deck, nothing crashes and nothing is lost."""

from dataclasses import replace
from pathlib import Path
from random import Random

import polib
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.deck.load import load_deck
from deckgen.deck.proofread import authored_messages
from deckgen.diagnostics import DeckError, SourceFile
from deckgen.kit.pipeline import lay_out
from deckgen.messages import Message
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.translation.catalogue_file import CatalogueFile, usual_plurals
from deckgen.translation.lookup import translation_for
from deckgen.translation.merging import merge
from deckgen.translation.po import Entry, PoFile, parse
from tests.translation.support import FLASH, translated_deck

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

DEBRIS = [
    *(b'"', b"\\", b"{", b"}", b"{cost}", b"**", b"\n", b"\n\n", b"#~ ", b"#| ", b"#, fuzzy\n"),
    *(b"msgid ", b"msgstr[7] ", b'msgid_plural "x"\n', b"\0", b"\xff", b"\r", b"\\r", b"%", b"9"),
    *("蛙".encode(), "\u202e".encode(), "\u2028".encode(), b"charset=hex"),
]


def mutated(data, random):
    for _ in range(random.randint(1, 4)):
        lines = data.split(b"\n")
        # The header and the deck's own texts come first.
        number = random.randrange(min(len(lines), random.choice([70, 1000])))
        line, kind = lines[number], random.randrange(6)
        at = random.randint(0, len(line))
        lines[number : None if kind == 5 and random.random() < 0.2 else number + 1] = [
            [line[:at] + random.choice(DEBRIS) + line[at:]],
            [line[:at] + line[at + random.randint(1, 5) :]],
            [line, line],
            [random.choice(lines)],
            [],
            [line[:at]],
        ][kind]
        data = b"\n".join(lines)
    return data


def test_any_damage_gives_a_wording_or_a_located_diagnostic():
    folder, path = translated_deck(FLASH, language="pl")
    deck, sound, random, codes = load_deck(folder), path.read_bytes(), Random(6), set()
    for _ in range(120):
        path.write_bytes(mutated(sound, random))
        try:
            translation = translation_for(deck, "pl")
        except DeckError as error:
            found = error.diagnostics
        else:
            wording, problems = translation.wording, translation.problems()
            assert all(wording.say(*each) for each in authored_messages(deck, wording))
            for message in builtin_messages().values():
                assert wording.catalogue.say(message, **dict.fromkeys(message.placeholders, 5))
            lay_out(wording, problems)
            found = problems.diagnostics
        for each in found:
            assert each.place.file.path == path, each
            assert 1 <= each.place.line <= each.place.file.text.count("\n") + 1
        codes |= {each.code for each in found}
    assert codes >= {"syntax", "placeholder", "stale", "untranslated", "plural-forms", "encoding"}


texts = st.text('ab "\\\n\t#é蛙{}', min_size=1, max_size=120)
entries = st.builds(
    Entry,
    key=st.text("ab.1", min_size=1),
    source=texts,
    forms=st.tuples(texts),
    comments=st.lists(st.sampled_from(["Why?", "a: b", '"x"']), max_size=2).map(tuple),
    flags=st.sampled_from([(), ("fuzzy",), ("fuzzy", "no-wrap")]),
    previous=st.none() | texts,
    obsolete=st.booleans(),
)


def reread(document):
    return parse(SourceFile(Path("de.po"), document.as_bytes().decode()))


@seeded
@given(st.lists(entries, max_size=3))
def test_what_is_written_reads_back_here_and_in_polib(written):
    document = PoFile(entries=tuple(written)).with_headers({"Language": "de"})
    assert reread(document) == document
    theirs = polib.pofile(document.as_bytes().decode())
    assert [(e.msgid, e.msgstr) for e in theirs] == [(e.source, e.forms[0]) for e in written]


KEYS = ["credits.1", "credits.2", "credits.3", "cards.1.text", "cards.2.text", "cards.a.title"]
SOURCES = ["Gain 2 ATP", "Gain 12 ATP", "Lose a turn", "Lose a card", "Hello"]
messages = st.builds(
    Message, st.sampled_from(KEYS), st.sampled_from(SOURCES), st.sampled_from([None, None, "Many"])
)
decks = st.lists(messages, max_size=6, unique_by=lambda message: (message.key, message.text))


def merged(document, deck):
    catalogue = CatalogueFile(SourceFile(Path("de.po")), document, usual_plurals("de"))
    return reread(merge(catalogue, dict.fromkeys(deck, ())))


@seeded
@given(st.lists(decks, min_size=2, max_size=5))
def test_no_history_of_a_deck_loses_or_misplaces_anything(history):
    document = PoFile(Entry(None, "", comments=("By Ada.",)), closing=("# The end.",))
    document = document.with_headers({"X-Team": "blue"})
    origins = {}
    for age, deck in enumerate(history):
        document = merged(document, deck)
        assert merged(document, deck) == document
        assert all(words in document.as_bytes().decode() for words in origins)
        names = [(entry.key, entry.source) for entry in document.entries]
        assert len(set(names)) == len(names)
        worked = []
        for number, entry in enumerate(document.entries):
            if entry.forms[0] and not entry.obsolete:
                key, source = origins[entry.forms[0]]
                assert entry.is_fuzzy or source == entry.source
                assert key == entry.key or key.startswith("credits") or entry.is_fuzzy
            elif not entry.obsolete:
                forms = tuple(f"<{age}.{number}.{form}>" for form in range(len(entry.forms)))
                entry = replace(entry, forms=forms, comments=(*entry.comments, f"({age}.{number})"))
                origins |= dict.fromkeys((*forms, entry.comments[-1]), (entry.key, entry.source))
            worked.append(entry)
        document = replace(document, entries=tuple(worked))
    assert (document.header("X-Team"), document.head.comments) == ("blue", ("By Ada.",))
    assert document.closing == ("# The end.",)
