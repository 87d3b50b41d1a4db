"""Any mutation of a deck or a table gives a deck or a located diagnostic.

DECKGEN_MUTATIONS sets how many are tried for each file, for a longer campaign.
"""

import os
from datetime import date
from random import Random

import pytest

from deckgen.authoring.starters import KINDS, start_deck
from deckgen.bundled import bundled_decks
from deckgen.deck.load import load_deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import DeckError, Problems
from deckgen.rules.lowering.program import lower_rules
from deckgen.source.values import plain
from deckgen.source.yaml_reader import read_yaml
from tests.deck.mutations import mutate_bytes, mutate_text, mutate_workbook
from tests.deck.reshaping import reshape
from tests.deck.support import write
from tests.source.workbooks import saved, workbook

COUNT = int(os.environ.get("DECKGEN_MUTATIONS", "12"))
TABLE = """\
Cells;;
id;Title;Text;Qty;Back;Category;Colour
a;Ribosome;"Builds; and
mends";3,0;Organelle;Part;red
;Œuf à;{a.title} too;1;A long answer that is more than a title;;
;Total;;4;;;
"""


def sample_workbook() -> bytes:
    book = workbook(["Title", "Text", "Qty"], ["A", date(2020, 1, 2), 2], ["B"], [0.5, True, 1])
    book.active.merge_cells("B2:B3")
    book.active["A4"].number_format = "0.0%"
    return saved(book)


def use(path):
    """Do with a deck all that relies on its being valid, and return what was said of it."""
    try:
        deck = load_deck(path)
        wording = Wording(deck)
        for card in deck.cards:
            wording.face(card, card.front)
            wording.face(card, card.back)
        if deck.rules:
            lower_rules(deck.rules)
    except DeckError as error:
        assert any(found.severity == "error" for found in error.diagnostics)
        return error.diagnostics
    return deck.warnings


def check(path, mutate, count):
    for seed in range(count):
        path.write_bytes(mutate(Random(seed)))
        try:
            for found in use(path):
                assert found.place.file.path.is_file()
                assert min(found.place.line, found.place.column) >= 1
                assert found.mend and str(found).startswith(f"{found.place}: ")
        except Exception as error:
            error.add_note(f"seed {seed}, left in {path}")
            raise


@pytest.mark.parametrize("name", [*bundled_decks(), *KINDS])
def test_a_mutated_deck(tmp_path, name):
    start_deck(tmp_path, **{"kind" if name in KINDS else "source": name})
    path = tmp_path / "deck.yaml"
    text = path.read_text(encoding="utf-8")
    check(path, lambda random: mutate_text(text, random).encode(), COUNT)
    path.write_text(text, encoding="utf-8")
    data = plain(read_yaml(path, Problems()))
    check(path, lambda random: reshape(data, random).encode(), COUNT)


@pytest.mark.parametrize(("name", "is_refused"), [("it", True), ("self", False)])
def test_a_rule_may_choose_an_awkward_name(tmp_path, name, is_refused):
    deck = f"""\
        title: T
        cards: {{a: A}}
        rules:
          players: 2
          piles: {{deck: {{seen_by: nobody}}}}
          turn: [{{choose: {name}, among: players, where: {name} != me}}, win: me]
        """
    said = [found.message for found in use(write(tmp_path, deck))]
    assert said == ["`it` already means something else"] * is_refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_mutated_table(tmp_path, encoding):
    def mutate(random):
        data = mutate_text(TABLE, random).encode(encoding, "replace")
        return mutate_bytes(data, random) if data and random.random() < 0.2 else data

    path = write(tmp_path, TABLE, "cards.csv")
    assert len(load_deck(path).cards) == 2
    check(path, mutate, 5 * COUNT)


@pytest.mark.parametrize("mutate", [mutate_workbook, mutate_bytes])
def test_a_mutated_workbook(tmp_path, mutate):
    data = sample_workbook()
    path = write(tmp_path, data, "cards.xlsx")
    assert len(load_deck(path).cards) == 3
    check(path, lambda random: mutate(data, random), 2 * COUNT)
