"""The tutorial and the reference say what the program does."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from deckgen.authoring.json_schema import describe
from deckgen.cli import main
from deckgen.deck import limits, schema, sets
from deckgen.deck.fields import MAX_NEEDED
from deckgen.deck.load import load_deck
from deckgen.deck.spreadsheet import vocabulary
from deckgen.rules.schema import Behaviour
from deckgen.source import cells, files, yaml_errors, yaml_reader
from deckgen.source.schema import MAX_NAME_LENGTH, MAX_NUMBER, Model
from deckgen.source.workbook import archive, grid
from tests.deck.support import write

DOCS = Path(__file__).parents[2] / "docs"
SECTIONS = {
    "The deck": schema.DeckFile,
    "A side of a card": schema.Appearance,
    "A card": schema.CardEntry,
    "A panel": schema.PanelEntry,
    "A table": schema.TableEntry,
    "Fonts": schema.FontsEntry,
    "A set": schema.SetEntry,
    "A field": schema.FieldEntry,
    "A variant": schema.VariantEntry,
    "The teacher's guide": schema.GuideEntry,
    "A question": schema.QuestionEntry,
    "A part of a lesson": schema.LessonPart,
    "A ruling": schema.RulingEntry,
}
LIMITS = {
    "Cards, counting copies": limits.MAX_CARDS,
    "Copies of one card": limits.MAX_COPIES,
    "Sets": sets.MAX_SETS,
    "Fields and traits": limits.MAX_FIELDS,
    "Cards listed in one field": MAX_NEEDED,
    "Any number": MAX_NUMBER,
    "Characters in a name": MAX_NAME_LENGTH,
    "Characters in one text": limits.MAX_TEXT_LENGTH,
    "Characters in all texts, as written plus as printed": limits.MAX_DECK_TEXT,
    "Placeholders behind one text": limits.MAX_PLACEHOLDERS,
    "Texts that a placeholder leads through": limits.MAX_PLACEHOLDER_DEPTH,
    "Decks that extend each other": limits.MAX_EXTENDS,
    "Bytes in a YAML file or a text table": files.MAX_FILE_BYTES,
    "Bytes in a workbook, with its pictures": files.MAX_WORKBOOK_BYTES,
    "Names and values in a YAML file": yaml_reader.MAX_VALUES,
    "Values repeated by aliases": yaml_reader.MAX_ALIASED_VALUES,
    "Levels of nesting": yaml_errors.MAX_DEPTH,
    "Cells in a spreadsheet": cells.MAX_CELLS,
    "Columns": cells.MAX_COLUMNS,
    "Sheets in a workbook": grid.MAX_SHEETS,
    "Bytes in an unpacked workbook, without its photos": archive.MAX_UNPACKED_BYTES,
    "Errors before reading stops": limits.MAX_ERRORS,
    "Rows with one error before reading stops": limits.MAX_ALIKE,
}


def blocks(page):
    """Each example's language, the name of its file if it has one, and its text."""
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", text)


def table(heading, page="deck-format.md"):
    text = (DOCS / page).read_text(encoding="utf-8")
    rows = re.search(rf"(?s)\n#+ {heading}\n.*?\|---\|\n(.*?)\n\n", text)[1]
    return dict(row[2:-2].split(" | ") for row in rows.split("\n"))


def own_keys(model):
    elsewhere = (
        [*schema.Appearance.names(), *Behaviour.names()] if model is schema.CardEntry else []
    )
    return [key for key in model.names() if key not in elsewhere]


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_reference_has_the_schemas_keys_and_descriptions(heading):
    model = SECTIONS[heading]
    assert table(heading) == {f"`{key}`": describe(model, key) for key in own_keys(model)}


def test_the_reference_has_every_part_of_the_schema():
    classes = [each for each in vars(schema).values() if isinstance(each, type)]
    models = {m for m in classes if issubclass(m, Model) and m.__module__ == schema.__name__}
    assert models == {*SECTIONS.values(), schema.Back, schema.SetFormat, schema.GameChoice}


def test_the_reference_has_the_real_headings_and_limits():
    assert table("Other words for them", "tables.md") == {
        f"`{key}`": words for key, words in vocabulary.SYNONYMS.items()
    }
    assert table("Limits") == {what: f"{limit:,}" for what, limit in LIMITS.items()}


def test_the_references_examples_are_sound_decks(tmp_path):
    counts = []
    for language, name, text in blocks("deck-format.md"):
        path = write(tmp_path, text, name or "deck.yaml")
        if language == "yaml":
            for variant in (None, *(each.id for each in load_deck(path).variants)):
                deck = load_deck(path, variant)
                assert deck.warnings == ()
                counts.append(sum(card.copies for card in deck.cards))
    assert counts == [4, 7, 7, 2, 5, 54, 52]


def test_the_tutorial_can_be_followed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = blocks("first-deck.md")
    for (language, name, text), following in zip(examples, [*examples[1:], None], strict=True):
        if name:
            write(tmp_path, text, name)
        said = following[2] if following and following[0] == "output" else ""
        for line in text.splitlines() if language == "sh" else ():
            result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
            assert result.exit_code == 0, result.output
            assert "warning" not in result.stderr
            assert set(said.splitlines()) <= set(result.stdout.splitlines())
    promised = re.findall(r"`(output/\S+)`", (DOCS / "first-deck.md").read_text(encoding="utf-8"))
    assert [Path(path).is_file() for path in promised] == [True, True]
