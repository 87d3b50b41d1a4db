"""Write a deck into a folder, and load it."""

from pathlib import Path
from textwrap import dedent

import pytest

from deckgen.deck.load import load_deck
from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Diagnostic


def write(folder: Path, content: str | bytes, name: str = "deck.yaml") -> Path:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
    return path


def load(folder: Path, content: str | bytes, name: str = "deck.yaml") -> Deck:
    return load_deck(write(folder, content, name))


def errors(path: Path, variant: str | None = None) -> list[Diagnostic]:
    with pytest.raises(DeckError) as raised:
        load_deck(path, variant)
    return [found for found in raised.value.diagnostics if found.severity == "error"]


def said(diagnostic: Diagnostic) -> str:
    """`LINE:COLUMN message | mend`."""
    place = diagnostic.place
    return f"{place.line}:{place.column} {diagnostic.message} | {diagnostic.mend}"


def assert_says(found: list[Diagnostic] | tuple[Diagnostic, ...], expected: str) -> None:
    """There is one diagnostic: it starts with the first part of `a … b`, and has the others."""
    texts = [said(diagnostic) for diagnostic in found]
    start, *parts = expected.split(" … ")
    assert len(texts) == 1, texts
    assert texts[0].startswith(start), texts[0]
    assert all(part in texts[0] for part in parts), texts[0]


def printed(deck: Deck) -> list[tuple[str, str, int, str, str]]:
    """Each card's title, text and copies, and its back's title and text."""
    wording = Wording(deck)
    faces = [(c, wording.face(c, c.front), wording.face(c, c.back)) for c in deck.cards]
    return [(front.title, front.text, c.copies, back.title, back.text) for c, front, back in faces]
